//! All that a game's row says of its main line, from one replay.

use std::ops::ControlFlow;

use crate::cpu::Cpu;
use crate::openings::{self, Opening};
use crate::pgn::{Fault, Game, Ply, TokenKind};
use crate::variants::{AnyPosition, Variant};

/// The longest move in SAN has seven letters.
const WORD_BYTES: usize = 8;

#[derive(Default)]
pub(super) struct MainLine {
    pub plies: i64,
    /// In SAN, with spaces between them.
    pub moves: Vec<u8>,
    pub opening: Option<Opening>,
    /// A diagram has none.
    pub last: Option<AnyPosition>,
}

impl MainLine {
    pub fn of(game: &Game, names_opening: bool, cpu: Cpu) -> Result<MainLine, Fault> {
        if game.is_diagram() {
            return Ok(MainLine::default());
        }
        let (mut plies, mut moves) = (0, Vec::with_capacity(WORD_BYTES * (game.tokens().len() + 1)));
        let mut opening =
            if names_opening { openings::of_with(&game.starting_position()?, cpu) } else { None };
        let copies_moves = cpu.accelerates()
            && game.variant() == Some(Variant::Standard)
            && game.respelled_moves().is_none();
        let last = cpu.run(
            #[inline(always)]
            || {
                game.replay(
                    #[inline(always)]
                    |ply| {
                        plies += 1;
                        if !(copies_moves && copy_san(game, &ply, &mut moves)) {
                            moves.extend_from_slice(ply.before.san(ply.mv).as_bytes());
                        }
                        moves.push(b' ');
                        if names_opening {
                            opening = openings::of_with(ply.after, cpu).or(opening);
                        }
                        ControlFlow::Continue(())
                    },
                )
            },
        )?;
        moves.pop();
        Ok(MainLine { plies, moves, opening, last: Some(last) })
    }
}

/// An accelerator for [`Position::san`], in a game whose moves are all well-formed. Tells whether it could.
#[inline(always)]
fn copy_san(game: &Game, ply: &Ply, moves: &mut Vec<u8>) -> bool {
    let token = &game.tokens()[ply.token_index];
    let is_canonical =
        matches!(token.kind, TokenKind::Move(pattern) if pattern.is_canonical(ply.mv.on_board(), ply.after));
    let word = game.bytes()[token.span.range().start..].first_chunk::<WORD_BYTES>();
    let Some(word) = word.filter(|_| is_canonical) else { return false };
    let written = game.raw(token.span);
    let end = moves.len() + written.len() - usize::from(matches!(written, [.., b'+' | b'#']));
    // A copy of a fixed size needs no call.
    moves.extend_from_slice(word);
    moves.truncate(end);
    if let Some(sign) = ply.after.check_sign() {
        moves.push(sign as u8);
    }
    true
}
