//! Playing a game's moves under the rules.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::text::excerpt;
use super::{Cause, Fault, Game, Token, TokenKind};
use crate::cpu::Cpu;
use crate::rules::{IllegalMove, MovePattern, Position, Setup, spelling};
use crate::variants::{AnyMove, AnyPosition, PositionRef};

/// One move of the main line.
pub struct Ply<'a> {
    pub before: &'a AnyPosition,
    pub after: &'a AnyPosition,
    pub mv: AnyMove,
    /// The move's place in [`Game::tokens`]. Its annotations and comments follow it.
    pub token_index: usize,
}

impl<'a> Game<'a> {
    /// The moves of the main line, each with its place in [`Game::tokens`].
    #[inline(always)]
    pub fn main_line(&self) -> impl Iterator<Item = (usize, MovePattern)> + use<'a> {
        let mut depth = 0_usize;
        self.tokens().iter().enumerate().filter_map(move |(index, token)| {
            match token.kind {
                TokenKind::Move(pattern) if depth == 0 => return Some((index, pattern)),
                TokenKind::OpenVariation => depth += 1,
                TokenKind::CloseVariation => depth = depth.saturating_sub(1),
                _ => {}
            }
            None
        })
    }

    /// The length of the main line.
    #[inline]
    pub fn plies(&self) -> usize {
        if self.outline.has_variations {
            return self.main_line().count();
        }
        self.tokens().iter().filter(|token| matches!(token.kind, TokenKind::Move(_))).count()
    }

    /// Replays the main line until `visit` breaks, and gives the position reached.
    #[inline(always)]
    pub fn replay(&self, mut visit: impl FnMut(Ply) -> ControlFlow<()>) -> Result<AnyPosition, Fault> {
        let mut position = self.starting_position()?;
        let cpu = Cpu::detect();
        for (token_index, pattern) in self.main_line() {
            let before = position;
            let mv = self.play(&mut position, pattern, &self.tokens()[token_index], cpu)?;
            if visit(Ply { before: &before, after: &position, mv, token_index }).is_break() {
                break;
            }
        }
        Ok(position)
    }

    /// [`Game::replay`] for a caller that wants only the moves, of which a diagram has none.
    #[inline(always)]
    pub fn each_ply(&self, visit: impl FnMut(Ply) -> ControlFlow<()>) -> Result<(), Fault> {
        self.replay(visit).map(drop).or_else(|fault| if self.is_diagram() { Ok(()) } else { Err(fault) })
    }

    /// Replays every line, variations too. Gives the main line's last position, which a diagram lacks.
    pub fn validate(&self, cpu: Cpu) -> Result<Option<AnyPosition>, Fault> {
        let start = match self.starting_position() {
            Err(_) if self.is_diagram() => return Ok(None),
            start => start?,
        };
        match start {
            AnyPosition::Standard(start) if !self.outline.has_variations && cpu.accelerates() => {
                self.play_only_line(start, cpu, |_, _, _| {}).map(|(_, last)| Some(last))
            }
            _ => self.walk(start, |position, pattern, token| {
                self.play(position, pattern, token, cpu).map(|_| true)
            }),
        }
    }

    /// [`Game::validate`] from the game's `start`, which also shows `visit` each move of the main line: its ply,
    /// the position after it, and the move. Gives the last ply and position.
    #[inline(always)]
    pub fn validate_from(
        &self,
        start: AnyPosition,
        cpu: Cpu,
        mut visit: impl FnMut(usize, PositionRef, AnyMove),
    ) -> Result<(usize, AnyPosition), Fault> {
        if let AnyPosition::Standard(start) = start
            && !self.outline.has_variations
            && cpu.accelerates()
        {
            return self.play_only_line(start, cpu, visit);
        }
        let mut main_line = (1..).zip(self.main_line()).peekable();
        let last = self.walk(start, |position, pattern, token| {
            let mv = self.play(position, pattern, token, cpu)?;
            if let Some((ply, _)) =
                main_line.next_if(|(_, (index, _))| self.tokens()[*index].span == token.span)
            {
                visit(ply, (&*position).into(), mv);
            }
            Ok(true)
        })?;
        Ok((self.plies(), last.expect("no line was left")))
    }

    /// An accelerator for [`Game::walk`], in a game of standard chess without variations.
    #[inline(always)]
    fn play_only_line(
        &self,
        start: Position,
        cpu: Cpu,
        mut visit: impl FnMut(usize, PositionRef, AnyMove),
    ) -> Result<(usize, AnyPosition), Fault> {
        cpu.run(
            #[inline(always)]
            || {
                let (mut ply, mut position) = (0, start);
                for token in self.tokens() {
                    if let TokenKind::Move(pattern) = token.kind {
                        let played = position.play_written(pattern, Cpu::PORTABLE);
                        let mv = played.map_err(|reason| self.illegal(&position, token, reason))?;
                        ply += 1;
                        visit(ply, (&position).into(), mv.into());
                    }
                }
                Ok((ply, position.into()))
            },
        )
    }

    /// The canonical SAN of every move, in source order, or `None` if all are well-formed as written.
    ///
    /// Reading is structural, so an illegal move and the rest of its line stay as they are.
    pub fn respelled_moves(&self) -> Option<Vec<Cow<'a, str>>> {
        let start = self.outline.odd_moves.then(|| self.starting_position().ok()).flatten()?;
        let moves = || self.tokens().iter().filter(|token| matches!(token.kind, TokenKind::Move(_)));
        let mut names: Vec<_> = moves().map(|token| self.unplayed_name(token)).collect();
        let mut slots = moves().zip(&mut names);
        let walked = self.walk(start, |position, pattern, token| {
            let Ok(mv) = position.resolve(pattern) else { return Ok(false) };
            if let Some((_, name)) = slots.find(|(known, _)| known.span == token.span) {
                *name = position.san(mv).to_string().into();
            }
            position.play(mv);
            Ok(true)
        });
        walked.ok().map(|_| names)
    }

    fn unplayed_name(&self, token: &Token) -> Cow<'a, str> {
        let written = super::text::decode(self.raw(token.span));
        match token.kind {
            TokenKind::Move(pattern) => {
                spelling::squareless_name(pattern, &written).map_or(written, Cow::Owned)
            }
            _ => written,
        }
    }

    /// Hands every move of every line to `play`, which makes it, or gives `false` to leave that line.
    /// Gives the main line's last position, unless that line was left.
    pub(super) fn walk(
        &self,
        start: AnyPosition,
        mut play: impl FnMut(&mut AnyPosition, MovePattern, &Token) -> Result<bool, Fault>,
    ) -> Result<Option<AnyPosition>, Fault> {
        let (mut before, mut current) = (None, Some(start));
        let mut outer_lines = Vec::new();
        for token in self.tokens() {
            match token.kind {
                TokenKind::Move(pattern) => {
                    if self.outline.has_variations {
                        before = current;
                    }
                    if let Some(position) = &mut current
                        && !play(position, pattern, token)?
                    {
                        current = None;
                    }
                }
                TokenKind::OpenVariation => {
                    outer_lines.push((before, current));
                    current = before;
                }
                TokenKind::CloseVariation => (before, current) = outer_lines.pop().unwrap_or_default(),
                _ => {}
            }
        }
        Ok(current)
    }

    #[inline(always)]
    pub(super) fn play(
        &self,
        position: &mut AnyPosition,
        pattern: MovePattern,
        token: &Token,
        cpu: Cpu,
    ) -> Result<AnyMove, Fault> {
        position.play_written(pattern, cpu).map_err(|reason| self.illegal(position, token, reason))
    }

    #[cold]
    pub(super) fn illegal(&self, position: &Setup, token: &Token, reason: IllegalMove) -> Fault {
        let (number, black, text) =
            (position.fullmove, position.turn.is_black(), excerpt(self.raw(token.span)));
        Fault { offset: token.span.range().start, cause: Cause::IllegalMove { number, black, text, reason } }
    }
}
