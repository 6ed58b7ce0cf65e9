//! Finding a game's warnings.

use super::encoding::Legacy;
use super::scan::skipped;
use super::{Checking, Fault, Game, GameResult, Token, TokenKind, Warning};
use crate::cpu::Cpu;
use crate::variants::AnyPosition;

/// What fits between games in so few bytes cannot matter.
const SHORTEST_SKIPPED: usize = 5;

impl Game<'_> {
    /// The warnings about where the game starts and ends, which matter even if it is bad or unwanted.
    #[inline]
    pub fn structure_warnings(&self, warnings: &mut Vec<Fault>) {
        let body = &self.outline.body;
        if !self.outline.warnings.is_empty() || body.start > 0 || self.trailer().len() >= SHORTEST_SKIPPED {
            self.boundary_warnings(warnings);
        }
    }

    #[cold]
    fn boundary_warnings(&self, warnings: &mut Vec<Fault>) {
        let body = &self.outline.body;
        // Input that is refused as a whole has no body.
        if !body.is_empty() {
            warnings.extend(skipped::warning(self.bytes(), 0..body.start));
            warnings.extend_from_slice(&self.outline.warnings);
            warnings.extend(skipped::warning(self.bytes(), body.end..self.bytes().len()));
        }
    }

    /// The warnings about a good game. `last` is where its main line leads, if it was replayed.
    #[inline]
    pub fn content_warnings(
        &self,
        checking: Checking,
        last: Option<&AnyPosition>,
        warnings: &mut Vec<Fault>,
    ) {
        let reads_moves = checking >= Checking::Spelling;
        let text = if reads_moves {
            self.body()
        } else {
            &self.bytes()[self.outline.body.start..self.outline.movetext]
        };
        if !is_ascii(text) {
            warnings.extend(self.encoding_warning());
        }
        if reads_moves {
            warnings.extend(self.outline.language.as_deref().cloned());
            if let Some(warning) = self.numbering_warning(last) {
                warnings.push(warning);
            }
        }
        if let Some(warning) = self.result_warning(last) {
            warnings.push(warning.at(self.last_word()));
        }
    }

    #[cold]
    fn encoding_warning(&self) -> Option<Fault> {
        let first_stray = str::from_utf8(self.body()).err()?.valid_up_to();
        Some(Legacy::detect(self.body()).warning()?.at(self.outline.body.start + first_stray))
    }

    #[inline]
    fn result_warning(&self, last: Option<&AnyPosition>) -> Option<Warning> {
        let tagged = self.tagged_result();
        let has_movetext = self.outline.body.end > self.outline.movetext;
        match (self.outline.result, tagged) {
            (Some(token), Some(tag)) if token != tag => {
                return Some(Warning::ResultAgainstTag { token, tag });
            }
            (None, _) if (tagged.is_some() || !has_movetext) && self.outline.warnings.is_empty() => {
                return Some(Warning::NoResult);
            }
            _ => {}
        }
        let (last, result) = (last?, self.outline.result.or(tagged)?);
        if let Some(due) = last.variant_end().map(GameResult::from) {
            return (result != due && result != GameResult::Unknown)
                .then_some(Warning::ResultAgainstVariant { result, due });
        }
        let (mated, due) = if last.turn.is_white() {
            ("White", GameResult::BlackWins)
        } else {
            ("Black", GameResult::WhiteWins)
        };
        (result != due && result != GameResult::Unknown && last.is_checkmate())
            .then_some(Warning::ResultAgainstMate { result, mated })
    }

    /// Move numbers mean nothing to the reader, but one that is wrong at the end shows that something was lost.
    #[inline]
    fn numbering_warning(&self, last: Option<&AnyPosition>) -> Option<Fault> {
        let (tokens, mut depth, mut later_moves) = (self.tokens(), 0, 0);
        let (written, offset) = 'found: {
            for (index, token) in tokens.iter().enumerate().rev() {
                match token.kind {
                    TokenKind::CloseVariation => depth += 1,
                    TokenKind::OpenVariation => depth -= 1,
                    TokenKind::Move(_) if depth == 0 => {
                        match self.number_before(token, tokens[..index].last()) {
                            Some(found) => break 'found found,
                            None if later_moves == 0 => later_moves = 1,
                            None => return None,
                        }
                    }
                    _ => {}
                }
            }
            return None;
        };
        let plies_before = |last: &AnyPosition| {
            (2 * u64::from(last.fullmove)).saturating_sub(1 + u64::from(last.turn.is_white()))
        };
        let plies = last.map_or_else(|| self.plies() as u64, plies_before);
        let counted = plies.saturating_sub(later_moves).div_ceil(2);
        // The moves from a position are numbered in many ways.
        (written != counted && self.find_tag("FEN").is_none())
            .then(|| Warning::Numbering { written, counted }.at(offset))
    }

    /// The number that is written before a move, and its place.
    #[inline]
    fn number_before(&self, token: &Token, previous: Option<&Token>) -> Option<(u64, usize)> {
        let from = previous.map_or(self.outline.movetext, |previous| previous.span.range().end);
        let mut text = self.bytes().get(from..token.span.range().start)?;
        while let [rest @ .., b'.' | b' ' | b'\n' | b'\r'] = text {
            text = rest;
        }
        let digits = text.iter().rev().take(9).take_while(|byte| byte.is_ascii_digit()).count();
        let start = text.len() - digits;
        let number = text[start..].iter().fold(0, |number, digit| 10 * number + u64::from(digit - b'0'));
        (digits > 0).then_some((number, from + start))
    }

    /// Where the body's last word starts.
    #[cold]
    fn last_word(&self) -> usize {
        self.outline.body.start
            + self.body().iter().rposition(u8::is_ascii_whitespace).map_or(0, |space| space + 1)
    }
}

/// `is_ascii`, in the widest registers that the CPU has.
#[inline]
fn is_ascii(text: &[u8]) -> bool {
    let Some(last) = text.last_chunk::<128>() else { return text.is_ascii() };
    Cpu::detect().run(
        #[inline(always)]
        || {
            let mut seen = *last;
            for chunk in text.as_chunks::<128>().0 {
                seen.iter_mut().zip(chunk).for_each(|(seen, byte)| *seen |= byte);
            }
            seen.iter().fold(0, |all, byte| all | byte) < 0x80
        },
    )
}
