//! What strict reading refuses inside tags, comments and NAGs that are otherwise well formed.

use super::Scanner;
use crate::pgn::{Span, Token, TokenKind, standard};

impl Scanner<'_> {
    pub(super) fn check_standard_words(&mut self) {
        let bytes = |span: Span| &self.source.text[span.range()];
        // The rules turn on ASCII alone, so the game's encoding does not matter.
        let text = |span| String::from_utf8_lossy(bytes(span));
        let is_standard = |token: &&Token| match token.kind {
            TokenKind::Annotation if bytes(token.span).starts_with(b"$") => {
                standard::is_nag(&text(token.span))
            }
            TokenKind::Comment(_) => standard::is_comment(bytes(token.span)),
            _ => true,
        };
        let tag = self.outline.tags.iter().find(|tag| !standard::is_tag(&text(tag.name), &text(tag.value)));
        // A tag is quoted up to its closing quote.
        let found = tag.map(|tag| tag.name.range().start..tag.value.range().end + 1);
        let token = || self.outline.tokens.iter().find(|token| !is_standard(token));
        if let Some(place) = found.or_else(|| Some(token()?.span.range())) {
            self.nonstandard(place.start, place.end);
        }
    }
}
