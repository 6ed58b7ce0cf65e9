//! The readable part of a bad game: its tags, and its movetext up to the first fault.

use super::outline::Outline;
use super::scan::{Detail, Start, scan};
use super::translation::translate;
use super::{Cause, Game, Options, OwnedGame, Place, Span, Token, TokenKind};

/// `text` and `is_whole` are those of a [`super::ParseError`], and `options` those that it was read with.
/// Every move of the result is legal.
pub fn readable_part(text: &[u8], is_whole: bool, options: &Options) -> Option<OwnedGame> {
    let text = if is_whole { text } else { without_last_word(text) };
    let mut outline = Outline::default();
    [Start::OfInput, Start::AfterGame]
        .into_iter()
        .find(|&start| scan(text, start, true, Detail::Moves, options, &mut outline).found.is_ok())?;
    if outline.fault.as_ref().is_some_and(|fault| matches!(fault.cause, Cause::TooLong(_))) {
        return None;
    }
    // The scanner settles the language only of a game without faults, and that may show an earlier one.
    while let Some(offset) = take_first_fault(&mut outline) {
        cut(&mut outline, offset);
        translate(text, options, &mut outline);
    }
    if let Err(fault) = view(text, &outline).validate(options.cpu) {
        cut(&mut outline, fault.offset);
    }
    let game = view(text, &outline);
    let is_empty = game.tags().is_empty() && game.tokens().is_empty();
    (!is_empty && game.validate(options.cpu).is_ok()).then(|| game.keep(options))
}

fn view<'a>(text: &'a [u8], outline: &'a Outline) -> Game<'a> {
    Game::new(text, outline, Place::default())
}

/// Where a stream broke, `O-O` may be the start of `O-O-O`, and the last byte half a letter.
fn without_last_word(text: &[u8]) -> &[u8] {
    let ends_word = |byte: &u8| byte.is_ascii_whitespace() || b"])}".contains(byte);
    &text[..text.iter().rposition(ends_word).map_or(0, |last| last + 1)]
}

fn take_first_fault(outline: &mut Outline) -> Option<usize> {
    // The scanner looks for a missing move last, so a fault further on may have been noted in its place.
    let faults =
        [outline.missing_move(), outline.fault.take(), outline.misspelling.take().map(|fault| *fault)];
    faults.into_iter().flatten().map(|fault| fault.offset).min()
}

/// Drops the movetext from `offset` on, and closes the variations that this leaves open.
fn cut(outline: &mut Outline, offset: usize) {
    let tokens = &mut outline.tokens;
    tokens.truncate(tokens.iter().take_while(|token| token.span.range().end <= offset).count());
    // The comments of a variation that has lost all its moves would pass to the move before it.
    let is_note = |kind| matches!(kind, TokenKind::Comment(_) | TokenKind::Annotation | TokenKind::Glyph(_));
    while let Some(last) = tokens.iter().rposition(|token| !is_note(token.kind))
        && tokens[last].kind == TokenKind::OpenVariation
    {
        tokens.truncate(last);
    }
    let count = |kind| tokens.iter().filter(|token| token.kind == kind).count();
    let unclosed = count(TokenKind::OpenVariation).saturating_sub(count(TokenKind::CloseVariation));
    let close = Token { kind: TokenKind::CloseVariation, span: Span::new(offset, offset) };
    tokens.extend(std::iter::repeat_n(close, unclosed));
    outline.result = None;
}
