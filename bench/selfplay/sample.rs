//! A position as the fit keeps it, with the points that its evaluation should predict.

use pgn2_core::engine::eval::is_special_ending;
use pgn2_core::engine::eval::nnue::man;
use pgn2_core::engine::score::is_decisive;
use pgn2_core::rules::{Bitboard, Board, Color, Piece, PieceKind, Position, Setup};

use crate::record::{Record, Turn};

/// The lead, in centipawns, that multiplies the odds of winning by e.
const SCALE: f32 = 170.0;

/// A fifth of the size of a position, since tens of millions are held at once.
#[derive(Clone, Copy)]
pub struct Sample {
    occupied: Bitboard,
    /// Four bits for each occupied square, in order.
    men: [u8; 16],
    /// The rooks' files, for White and for Black.
    castling: [u8; 2],
    turn: Color,
    /// The mover's expected points.
    pub target: f32,
}

impl Sample {
    /// `target` is White's.
    fn new(position: &Position, target: f32) -> Sample {
        let (occupied, mut men) = (position.board.occupied(), [0; 16]);
        for (index, square) in occupied.into_iter().enumerate() {
            men[index / 2] |= (position.board.piece_at(square).map_or(0, man) as u8) << (index % 2 * 4);
        }
        let [white, .., black] = position.castling.inner().to_le_bytes();
        let target = if position.turn.is_white() { target } else { 1.0 - target };
        Sample { occupied, men, castling: [white, black], turn: position.turn, target }
    }

    #[inline(always)]
    pub fn position(&self) -> Position {
        let (mut board, mut men) = (Board::new(), u128::from_le_bytes(self.men));
        for square in self.occupied {
            let man = men as usize & 15;
            board.place(Piece::new(Color::all()[man % 2], PieceKind::all()[man / 2]), square);
            men >>= 4;
        }
        let castling = Bitboard::new(u64::from(self.castling[0]) | u64::from(self.castling[1]) << 56);
        let setup = Setup { turn: self.turn, castling, chess960: true, ..Setup::new(board) };
        setup.into_position().expect("it was a position")
    }
}

/// The positions of a game that the weights must explain.
pub fn samples(game: &Record, lambda: f32) -> Vec<Sample> {
    let (mut samples, mut target) = (Vec::new(), game.points);
    for Turn { position, mv, score } in game.turns.iter().rev() {
        target = lambda * target + (1.0 - lambda) * expectation(*score as f32);
        let is_quiet = !(position.in_check() || mv.is_capture() || mv.is_promotion() || is_decisive(*score));
        if is_quiet && !is_special_ending(position) {
            samples.push(Sample::new(position, target));
        }
    }
    samples
}

/// The logistic curve. `exp` differs from one maths library to the next, so (1 + x/256)^256 stands in for it.
#[inline(always)]
pub fn expectation(centipawns: f32) -> f32 {
    let exponent = (centipawns.abs() * (1.0 / SCALE)).min(20.0);
    let odds = (0..8).fold(1.0 + exponent / 256.0, |power, _| power * power);
    let of_loser = 1.0 / (1.0 + odds);
    if centipawns < 0.0 { of_loser } else { 1.0 - of_loser }
}
