//! A game's tokens as a tree: each comment and annotation with the move that it belongs to.

use std::borrow::Cow;
use std::convert::Infallible;

use super::{Game, Token, TokenKind};

/// Everything but a move is about the last move given in the current line, which always has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    Move(&'a str),
    Annotation(&'a str),
    Comment(&'a str),
    /// Written before the first move of a variation.
    StartingComment(&'a str),
    EnterVariation,
    LeaveVariation,
}

impl<'a> Game<'a> {
    /// The comments before the first move, joined.
    pub fn opening_comment(&self) -> Option<String> {
        let opening = self.tokens().iter().take_while(|token| !matches!(token.kind, TokenKind::Move(_)));
        let mut comments = opening.filter(|token| matches!(token.kind, TokenKind::Comment(_))).peekable();
        comments.peek()?;
        let texts: Vec<_> =
            comments.map(|token| self.comment(token)).filter(|text| !text.is_empty()).collect();
        Some(texts.join(" "))
    }

    /// The comments of the main line's move at `token_index`, joined, as [`Game::each_event`] assigns them: those
    /// after its variations are its own, and so are those in a variation that has no moves.
    #[inline]
    pub fn comment_after(&self, token_index: usize) -> Option<Cow<'a, [u8]>> {
        let (mut joined, mut depth) = (None::<Cow<[u8]>>, 0_usize);
        let tokens = &self.tokens()[token_index + 1..];
        let mut is_in_empty_variation = false;
        for (index, token) in tokens.iter().enumerate() {
            match token.kind {
                TokenKind::Move(_) if depth == 0 => break,
                TokenKind::Comment(_) if depth == 0 || is_in_empty_variation => match &mut joined {
                    None => joined = Some(self.raw(token.span).into()),
                    Some(earlier) => earlier.to_mut().extend(b" ".iter().chain(self.raw(token.span))),
                },
                TokenKind::OpenVariation => {
                    let mut inside = tokens[index + 1..].iter().map(|token| token.kind);
                    let first = inside.find(|kind| !matches!(kind, TokenKind::Comment(_)));
                    is_in_empty_variation = depth == 0 && first == Some(TokenKind::CloseVariation);
                    depth += 1;
                }
                TokenKind::CloseVariation => {
                    (depth, is_in_empty_variation) = (depth.saturating_sub(1), false)
                }
                _ => {}
            }
        }
        joined
    }

    /// Gives the tree of a game that has no fault, depth first. A variation without moves is left out.
    pub fn each_event<E>(&self, mut give: impl FnMut(Event) -> Result<(), E>) -> Result<(), E> {
        let tokens = self.tokens();
        // One check of the whole game spares one for each token.
        self.utf8_body();
        let mut respelled = self.respelled_moves().map(Vec::into_iter);
        // Where a line that has had no move yet began.
        let mut line_start = Some(0);
        for (index, token) in tokens.iter().enumerate() {
            match (token.kind, line_start) {
                (TokenKind::Move(_), _) => {
                    let waiting = line_start.take().map_or(&[][..], |start| &tokens[start..index]);
                    let in_variation =
                        waiting.first().is_some_and(|first| first.kind == TokenKind::OpenVariation);
                    if in_variation {
                        give(Event::EnterVariation)?;
                    }
                    let name = respelled.as_mut().and_then(Iterator::next);
                    give(Event::Move(&name.unwrap_or_else(|| self.text(token.span))))?;
                    for early in waiting {
                        match early.kind {
                            TokenKind::Comment(_) if in_variation => {
                                give(Event::StartingComment(&self.comment(early)))?
                            }
                            TokenKind::Comment(_) | TokenKind::OpenVariation => {}
                            _ => give(Event::Annotation(&self.annotation(early)))?,
                        }
                    }
                }
                (TokenKind::OpenVariation, _) => line_start = Some(index),
                (TokenKind::CloseVariation, None) => give(Event::LeaveVariation)?,
                (TokenKind::CloseVariation, Some(start)) => {
                    for comment in &tokens[start + 1..index] {
                        give(Event::Comment(&self.comment(comment)))?;
                    }
                    line_start = None;
                }
                (_, Some(_)) => {}
                (TokenKind::Comment(_), None) => give(Event::Comment(&self.comment(token)))?,
                (_, None) => give(Event::Annotation(&self.annotation(token)))?,
            }
        }
        Ok(())
    }

    /// The comments that run over several lines, with their line breaks, joined as the tree has them.
    pub fn comments_with_line_breaks(&self) -> Vec<String> {
        let game = self.keeping_line_breaks();
        let mut comments: Vec<_> = game.opening_comment().into_iter().collect();
        // What stands before and after the last move of each open line.
        let mut open = vec![[None, None]];
        let Ok(()) = game.each_event(|event| {
            let last = open.last_mut().expect("the main line is open");
            match event {
                Event::StartingComment(text) => join_comments(&mut last[0], text),
                Event::Comment(text) => join_comments(&mut last[1], text),
                Event::Move(_) => comments.extend(std::mem::take(last).into_iter().flatten()),
                Event::EnterVariation => open.push([None, None]),
                Event::LeaveVariation => comments.extend(open.pop().into_iter().flatten().flatten()),
                Event::Annotation(_) => {}
            }
            Ok::<(), Infallible>(())
        });
        comments.extend(open.into_iter().flatten().flatten());
        comments.retain(|comment| comment.contains('\n'));
        comments
    }

    fn annotation(&self, token: &Token) -> Cow<'a, str> {
        match token.kind {
            TokenKind::Glyph(nag) => format!("${nag}").into(),
            _ => self.text(token.span),
        }
    }
}

/// Comments in a row are one.
pub(super) fn join_comments(comment: &mut Option<String>, text: &str) {
    let comment = comment.get_or_insert_default();
    if !comment.is_empty() && !text.is_empty() {
        comment.push(' ');
    }
    comment.push_str(text);
}
