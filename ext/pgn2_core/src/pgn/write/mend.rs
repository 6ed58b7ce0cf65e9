//! Making a good game of a bad one, by cutting out what cannot be read or played.
//!
//! Only a game's first fault is known. So the part that holds it is blanked in a copy of the text, and the copy is
//! scanned again. Every offset stays, and the new outline fits the game's own bytes.

use std::ops::Range;

use crate::pgn::outline::Unread;
use crate::pgn::scan::{Detail, Start, scan, skipped};
use crate::pgn::{Cause, Fault, Game, Reader, Span, Token, TokenKind, Warning};

/// Each cut costs a scan. After so many in variations, the next takes the main line too.
const MOST_CUTS: usize = 100;
/// A shorter game may be taken for another language, and so show a new fault.
const MOST_ROUNDS: usize = MOST_CUTS + 8;

/// What is wanted of a game's movetext, besides its comments.
#[derive(Clone, Copy, Debug)]
pub struct Parts {
    pub variations: bool,
    pub annotations: bool,
    /// Of the main line.
    pub plies: Option<usize>,
}

/// Where a fault stands among the lines.
struct Site {
    /// The variations round it from the outermost: where each opens among the tokens, and its last move so far.
    variations: Vec<(usize, Option<usize>)>,
    /// How many tokens and main-line moves come before it.
    tokens: usize,
    plies: usize,
    last_main_move: Option<usize>,
}

impl Reader {
    /// Cuts out of the current game, which has `fault`, the faults in what is not `wanted`, and if it `repairs`, all
    /// others. Gives the first of those others. An error is the fault for which the game stays bad.
    pub fn mend(&mut self, fault: Fault, wanted: Parts, repairs: bool) -> Result<Option<Fault>, Fault> {
        let leaves_out = !wanted.variations || !wanted.annotations || wanted.plies.is_some();
        // Damage may hide other games, so it counts wherever it stands.
        let mut reported = self.game().damage().map(|_| fault.clone());
        if !repairs && (!leaves_out || reported.is_some())
            || !self.game().damage().is_none_or(|it| is_local(&it))
        {
            return Err(fault);
        }
        self.read_moves();
        let mut copy = self.game().bytes()[..self.outline.body.end].to_vec();
        for round in 0..MOST_ROUNDS {
            let game = self.game();
            let Some(found) = game.fault().or_else(|| game.validate(self.options.cpu).err()) else {
                let repaired = |fault: Fault| Fault { cause: Cause::Repaired(fault.cause.into()), ..fault };
                return if round == 0 { Err(fault) } else { Ok(reported.map(repaired)) };
            };
            if !is_local(&found) || found.offset < self.outline.movetext {
                break;
            }
            let site = Site::of(game.tokens(), found.offset);
            let unwanted = unwanted_parts(&game, &found, &site, wanted);
            if unwanted.is_empty() {
                if wanted.plies.is_none_or(|plies| !site.is_past(plies)) {
                    if !repairs {
                        return Err(found);
                    }
                    reported.get_or_insert(found);
                }
                let unread = site.rest_of_line(&game, round >= MOST_CUTS);
                cut(&game, unread, &mut copy);
                self.outline
                    .unread
                    .retain(|earlier| !unread.text.range().contains(&earlier.text.range().start));
                self.outline.unread.push(unread);
            }
            unwanted.into_iter().for_each(|part| blank(&mut copy[part]));
            if !self.scan_again(&copy) {
                break;
            }
        }
        Err(fault)
    }

    /// Takes the tokens and faults of `copy`, and tells whether it is still one game.
    fn scan_again(&mut self, copy: &[u8]) -> bool {
        let mut found = Default::default();
        scan(copy, Start::Known(self.outline.body.start), true, Detail::Moves, &self.options, &mut found);
        let outline = &mut self.outline;
        (outline.tokens, outline.fault, outline.misspelling) = (found.tokens, found.fault, found.misspelling);
        (outline.language, outline.odd_moves) = (found.language, found.odd_moves);
        found.extent == copy.len()
    }
}

/// Whether the game's text is all there, and the fault spoils only what follows it.
fn is_local(fault: &Fault) -> bool {
    !fault.cause.is_limit()
        && !matches!(
            fault.cause,
            Cause::Variant(_)
                | Cause::StartingPosition(_)
                | Cause::BrokenTag(_)
                | Cause::MixedUtf16
                | Cause::NotPgn(_)
                | Cause::BrokenStream(_)
        )
}

/// All the variations or all the annotations, if they are not wanted and the fault is theirs.
fn unwanted_parts(game: &Game, fault: &Fault, site: &Site, wanted: Parts) -> Vec<Range<usize>> {
    let tokens = game.tokens();
    let mut parts = Vec::new();
    if !wanted.variations && (!site.variations.is_empty() || fault.cause == Cause::VariationWithoutMove) {
        let mut next = 0;
        while let Some(open) = (next..tokens.len()).find(|&at| tokens[at].kind == TokenKind::OpenVariation)
            && let Some(close) = closing(tokens, open)
        {
            parts.push(tokens[open].span.range().start..tokens[close].span.range().end);
            next = close;
        }
    } else if !wanted.annotations && fault.cause == Cause::AnnotationWithoutMove {
        let is_annotation =
            |token: &&Token| matches!(token.kind, TokenKind::Annotation | TokenKind::Glyph(_));
        parts.extend(tokens.iter().filter(is_annotation).map(|token| token.span.range()));
    }
    parts
}

/// Where the variation that opens at the token `open` closes.
fn closing(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..tokens.len()).find(|&at| {
        depth += i64::from(tokens[at].kind == TokenKind::OpenVariation);
        depth -= i64::from(tokens[at].kind == TokenKind::CloseVariation);
        depth == 0
    })
}

fn cut(game: &Game, unread: Unread, copy: &mut Vec<u8>) {
    if unread.after_move.is_some() {
        return blank(&mut copy[unread.text.range()]);
    }
    copy.truncate(unread.text.range().start);
    // Without a result after it, a last `0-0` or `+-` could pass for one.
    copy.extend([b"\n", game.result().as_str().as_bytes()].concat());
}

/// The scanner passes over dots. Spaces alone could make a blank line, after which another game may start.
fn blank(text: &mut [u8]) {
    text.fill(b' ');
    if let [_, inside @ .., _] = text {
        inside.fill(b'.');
    }
}

impl Site {
    fn of(tokens: &[Token], offset: usize) -> Site {
        let mut site = Site { variations: Vec::new(), tokens: 0, plies: 0, last_main_move: None };
        for token in tokens.iter().take_while(|token| token.span.range().end <= offset) {
            let at = Some(token.span.range().start);
            match (token.kind, site.variations.last_mut()) {
                (TokenKind::Move(_), Some((_, last_move))) => *last_move = at,
                (TokenKind::Move(_), None) => (site.plies, site.last_main_move) = (site.plies + 1, at),
                (TokenKind::OpenVariation, _) => site.variations.push((site.tokens, None)),
                (TokenKind::CloseVariation, _) => drop(site.variations.pop()),
                _ => {}
            }
            site.tokens += 1;
        }
        site
    }

    /// The variations on the last move that is kept are kept with it.
    fn is_past(&self, plies: usize) -> bool {
        self.plies > plies || self.plies == plies && self.variations.is_empty()
    }

    /// From the fault to the end of its line. A variation that is left with no move goes whole.
    fn rest_of_line(&self, game: &Game, takes_main_line: bool) -> Unread {
        let tokens = game.tokens();
        // Variations inside one that never closes are of no use.
        if let Some(&(outermost, _)) = self.variations.first()
            && (takes_main_line || closing(tokens, outermost).is_none())
        {
            return rest_of_game(game, outermost);
        }
        let span = |at: usize| tokens[at].span.range();
        let close = |open| span(closing(tokens, open).expect("the variation round it closes"));
        let lost = self.variations.iter().rposition(|line| line.1.is_some()).map_or(0, |kept| kept + 1);
        let kept = self.variations[..lost].last();
        let after_move = kept.map_or(self.last_main_move, |line| line.1);
        let text = match (self.variations.get(lost), kept) {
            (Some(&(open, _)), _) if after_move.is_none() => return rest_of_game(game, open),
            (Some(&(open, _)), _) => Span::new(span(open).start, close(open).end),
            (None, Some(&(open, _))) => Span::new(end_of_first(game, self.tokens), close(open).start),
            (None, None) => return rest_of_game(game, self.tokens),
        };
        Unread { after_move, text }
    }
}

/// All that follows the first `tokens`, but for a result that the game keeps.
fn rest_of_game(game: &Game, tokens: usize) -> Unread {
    let (start, end) = (end_of_first(game, tokens), game.outline.body.end);
    // Damage can bring out a result too early, and then the moves after it are passed over.
    let after_result = skipped::warning(game.bytes(), end..game.bytes().len()).map(|found| found.cause);
    if matches!(after_result, Some(Cause::Warning(Warning::SkippedMoves(_)))) {
        return Unread { after_move: None, text: Span::new(start, game.bytes().len()) };
    }
    let result = game.outline.result.map_or("", |result| result.as_str()).as_bytes();
    let text = &game.bytes()[start.min(end)..end];
    Unread {
        after_move: None,
        text: Span::new(start, start + text.strip_suffix(result).unwrap_or(text).len()),
    }
}

/// Where the text of the first `tokens` ends, with a comment's brace.
fn end_of_first(game: &Game, tokens: usize) -> usize {
    let end = game.tokens()[..tokens].last().map_or(0, |last| {
        let end = last.span.range().end;
        end + usize::from(matches!(last.kind, TokenKind::Comment(_)) && game.bytes().get(end) == Some(&b'}'))
    });
    end.max(game.outline.movetext)
}
