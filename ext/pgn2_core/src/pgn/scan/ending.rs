//! What can be known about a game only once all of it is outlined.

use super::Scanner;
use crate::pgn::outline::Outline;
use crate::pgn::{Cause, Fault, TokenKind, vocabulary};

impl Scanner<'_> {
    pub(super) fn check_ending(&mut self) {
        if let Some(&open) = self.open_variations.last() {
            self.fault(open, || Cause::UnclosedVariation);
        }
        if let Some(number) = self.move_number.map(|span| span.range()) {
            let quoted = self.source.excerpt(number.start, number.end);
            self.fault(number.start, || Cause::CutOff(quoted));
        }
        if !self.outline.skimmed
            && let Some(Fault { offset, cause }) = self.outline.missing_move()
        {
            self.fault(offset, || cause);
        }
        if self.options.strict {
            self.check_standard_words();
            self.check_standard_result();
        }
    }

    fn check_standard_result(&mut self) {
        let (text, end) = (self.source.text, self.outline.body.end);
        let Some(result) = self.outline.result else {
            return self.fault(end, || Cause::NotStandard("a game without a result token".into()));
        };
        let tag = self.outline.tags.iter().find(|tag| text[tag.name.range()] == *b"Result");
        if let Some(value) = tag
            .map(|tag| tag.value.range())
            .filter(|value| text[value.clone()] != *result.as_str().as_bytes())
        {
            match vocabulary::result(&text[value.clone()]) {
                Some(tagged) if tagged != result => {
                    self.fault(value.start, || {
                        Cause::NotStandard("a Result tag unlike the result token".into())
                    });
                }
                _ => self.nonstandard(value.start, value.end),
            }
        }
    }
}

impl Outline {
    /// Variations and annotations need a move to belong to. An annotation may come before its move.
    #[inline]
    pub(in crate::pgn) fn missing_move(&self) -> Option<Fault> {
        let (mut has_move, mut orphan) = (false, None);
        for token in &self.tokens {
            let offset = token.span.range().start;
            match token.kind {
                TokenKind::Move(_) if !self.has_variations => return None,
                TokenKind::Move(_) => (has_move, orphan) = (true, None),
                TokenKind::Annotation | TokenKind::Glyph(_) if !has_move => orphan = orphan.or(Some(offset)),
                TokenKind::OpenVariation if !has_move => {
                    return Some(Fault { offset, cause: Cause::VariationWithoutMove });
                }
                TokenKind::OpenVariation => has_move = false,
                TokenKind::CloseVariation if orphan.is_some() => break,
                TokenKind::CloseVariation => has_move = true,
                _ => {}
            }
        }
        orphan.map(|offset| Fault { offset, cause: Cause::AnnotationWithoutMove })
    }
}
