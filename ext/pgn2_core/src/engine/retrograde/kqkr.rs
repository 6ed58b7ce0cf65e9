//! Queen against rook. The best defence holds out for 31 moves, so a few inexact ones reach the fifty-move rule.
//!
//! Each step of the solving finds the wins that take one move more, so it can be spread over several searches.

use std::time::Duration;

use super::{away_from, lone_piece_wins};
use crate::rules::PieceKind::{Queen, Rook};
use crate::rules::attacks::{bishop_attacks, king_attacks, king_steps, ray_between, rook_attacks};
use crate::rules::{Bitboard, Position, Square};

/// The board is mirrored so that White's king is in the quarter round a1.
const PLACEMENTS: usize = 16 * 64 * 64;
const NONE: Bitboard = Bitboard::EMPTY_BOARD;
const DISTANCE_BITS: usize = 6;
/// About what it takes to make a solver, or for one step. Neither can be interrupted.
pub const STEP_TIME: Duration = Duration::from_millis(12);

/// Each list has a bitboard for each [`Placement`].
pub struct Solver {
    /// With White to move, where Black's king may stand and is not known to lose.
    holding: Vec<Bitboard>,
    /// With Black to move, where he may stand, is not stalemated, and is not known to lose.
    open: Vec<Bitboard>,
    /// With Black to move, where he loses.
    lost: Vec<Bitboard>,
    /// For those, each bit of the count of White's moves to mate or to win the rook.
    distances: Vec<[Bitboard; DISTANCE_BITS]>,
    steps: u32,
    is_done: bool,
}

/// Whether the side to move has the queen in this ending.
pub fn is_to_be_won(position: &Position) -> bool {
    let board = &position.board;
    board.occupied().population() == 4
        && board.queens(position.turn).is_nonempty()
        && board.rooks(position.turn.opponent()).is_nonempty()
}

impl Default for Solver {
    fn default() -> Solver {
        let [mut holding, mut open, lost] = [(); 3].map(|()| vec![NONE; PLACEMENTS]);
        for men in Placement::all() {
            holding[men.index()] = men.places() & !men.queen_attacks();
        }
        for men in Placement::all() {
            let is_not_stalemate = men.queen_attacks() | men.escapes(&holding);
            open[men.index()] = men.places() & men.shelters() & is_not_stalemate;
        }
        let distances = vec![[NONE; DISTANCE_BITS]; PLACEMENTS];
        let mut solver = Solver { holding, open, lost, distances, steps: 0, is_done: false };
        // The mates must be known from the start, as they are no further off than taking the rook.
        solver.step();
        solver
    }
}

impl Solver {
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// For the position after a move of the queen's side: its further moves to mate or to win the rook. It is
    /// `None` if there is no win, or none has been found yet.
    pub fn distance(&self, position: &Position) -> Option<u32> {
        let (board, defender) = (&position.board, position.king(position.turn));
        let (king, queen) = (position.king(position.turn.opponent()), board.kind(Queen).lsb()?);
        let Some(rook) = board.kind(Rook).lsb() else {
            return lone_piece_wins(Queen, queen, king).intersects(defender).then_some(0);
        };
        let (men, mirror) = Placement { king, queen, rook }.mirrored();
        let has = |squares: Bitboard| mirror.squares(squares).intersects(defender);
        let bits = self.distances[men.index()].iter().rev();
        has(self.lost[men.index()]).then(|| bits.fold(0, |distance, &bit| 2 * distance + u32::from(has(bit))))
    }

    pub fn step(&mut self) {
        self.is_done = true;
        for men in Placement::all() {
            let index = men.index();
            let newly_lost =
                if self.open[index] == NONE { NONE } else { self.open[index] & !men.escapes(&self.holding) };
            self.open[index] ^= newly_lost;
            self.lost[index] |= newly_lost;
            for bit in (0..DISTANCE_BITS).filter(|bit| self.steps >> bit & 1 == 1) {
                self.distances[index][bit] |= newly_lost;
            }
            self.is_done &= newly_lost == NONE;
        }
        for men in Placement::all() {
            if self.holding[men.index()] != NONE {
                self.holding[men.index()] &= !men.wins(&self.lost);
            }
        }
        self.steps += 1;
    }
}

/// The men other than Black's king. He may block a line, so a move along one leaves out the squares between.
#[derive(Clone, Copy)]
struct Placement {
    king: Square,
    queen: Square,
    rook: Square,
}

impl Placement {
    fn all() -> impl Iterator<Item = Placement> {
        let square = |index: usize| Square::from_bits_unchecked(index as u8 & 63);
        (0..PLACEMENTS)
            .map(move |index| {
                let king = square((index >> 14) * 8 + (index >> 12) % 4);
                Placement { king, queen: square(index >> 6), rook: square(index) }
            })
            .filter(|men| men.king != men.queen && men.king != men.rook && men.queen != men.rook)
    }

    #[inline(always)]
    fn index(self) -> usize {
        ((4 * self.king.rank().index() + self.king.file().index()) * 64 + self.queen.index()) * 64
            + self.rook.index()
    }

    #[inline(always)]
    fn mirrored(self) -> (Placement, Mirror) {
        let mirror = Mirror { files: self.king.file().index() >= 4, ranks: self.king.rank().index() >= 4 };
        (
            Placement {
                king: mirror.square(self.king),
                queen: mirror.square(self.queen),
                rook: mirror.square(self.rook),
            },
            mirror,
        )
    }

    #[inline(always)]
    fn occupied(self) -> Bitboard {
        self.king.bitboard() | self.queen | self.rook
    }

    fn places(self) -> Bitboard {
        away_from(self.king) & !self.occupied()
    }

    #[inline(always)]
    fn queen_attacks(self) -> Bitboard {
        bishop_attacks(self.queen, self.occupied()) | rook_attacks(self.queen, self.occupied())
    }

    /// Where Black's king leaves White's out of check.
    fn shelters(self) -> Bitboard {
        let is_in_line = rook_attacks(self.rook, self.occupied()).intersects(self.king);
        if is_in_line { ray_between(self.rook, self.king) } else { Bitboard::FULL_BOARD }
    }

    /// Where Black can take the queen, or move to a position that is `holding`.
    #[inline(always)]
    fn escapes(self, holding: &[Bitboard]) -> Bitboard {
        let mut escapes = king_steps(holding[self.index()] | away_from(self.king) & self.queen);
        for rook in rook_attacks(self.rook, self.occupied()) & !self.king.bitboard() {
            let after = if rook == self.queen { !NONE } else { holding[Placement { rook, ..self }.index()] };
            escapes |= after & !ray_between(self.rook, rook);
        }
        escapes
    }

    /// Where White can take the rook and win, or move to a position that is `lost`.
    #[inline(always)]
    fn wins(self, lost: &[Bitboard]) -> Bitboard {
        let mut wins = NONE;
        for queen in self.queen_attacks() & !self.king.bitboard() {
            let after = match queen == self.rook {
                true => lone_piece_wins(Queen, queen, self.king),
                false => lost[Placement { queen, ..self }.index()],
            };
            wins |= after & !ray_between(self.queen, queen);
        }
        for king in king_attacks(self.king) & !self.queen.bitboard() {
            let (men, mirror) = Placement { king, ..self }.mirrored();
            wins |= if king == self.rook {
                lone_piece_wins(Queen, self.queen, king)
            } else {
                mirror.squares(lost[men.index()])
            };
        }
        wins
    }
}

/// A mirroring of the board, which is its own inverse.
#[derive(Clone, Copy)]
struct Mirror {
    files: bool,
    ranks: bool,
}

impl Mirror {
    #[inline(always)]
    fn square(self, square: Square) -> Square {
        Square::from_bits_unchecked(square.inner() ^ (7 * u8::from(self.files)) ^ (56 * u8::from(self.ranks)))
    }

    #[inline(always)]
    fn squares(self, squares: Bitboard) -> Bitboard {
        let bits = if self.files { squares.inner().reverse_bits().swap_bytes() } else { squares.inner() };
        Bitboard::new(if self.ranks { bits.swap_bytes() } else { bits })
    }
}
