//! Any arrangement of pieces, and what can be wrong with one.

use std::fmt;

use chessie::{Bitboard, Board, Color, PieceKind, Rank, Square};

use super::attacks::{attackers, has_several};
use super::{CastlingSide, Position};

/// The fields of a FEN, unchecked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub board: Board,
    pub turn: Color,
    /// The squares of the rooks that may still castle.
    pub castling: Bitboard,
    /// The square behind a pawn that has just made a double push.
    pub en_passant: Option<Square>,
    pub halfmove: u32,
    pub fullmove: u32,
    pub chess960: bool,
}

/// A fault that makes a set-up unplayable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("{} has no king", side_name(*.0))]
    NoKing(Color),
    #[error("{} has more than one king", side_name(*.0))]
    TooManyKings(Color),
    #[error("a pawn stands on the first or eighth rank")]
    PawnOnBackRank,
    #[error("the side that is not to move is in check")]
    OpponentInCheck,
    #[error("{}", .0.reason)]
    Other(&'static OtherProblem),
}

/// One that only a variant has.
#[derive(Debug, PartialEq, Eq)]
pub struct OtherProblem {
    /// In snake case.
    pub name: &'static str,
    pub reason: &'static str,
}

/// Everything that makes one set-up unplayable.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Problems(pub Vec<Problem>);

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reasons: Vec<String> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&reasons.join("; "))
    }
}

pub(super) fn side_name(color: Color) -> &'static str {
    if color.is_white() { "White" } else { "Black" }
}

impl Setup {
    /// `board` with White to move, no rights and fresh counters.
    pub fn new(board: Board) -> Setup {
        Setup {
            board,
            turn: Color::White,
            castling: Bitboard::EMPTY_BOARD,
            en_passant: None,
            halfmove: 0,
            fullmove: 1,
            chess960: false,
        }
    }

    /// The playable position, with stale castling rights and en passant square dropped.
    pub fn into_position(mut self) -> Result<Position, Problems> {
        let problems = self.problems();
        if !problems.is_empty() {
            return Err(Problems(problems));
        }
        self.castling = self.live_castling();
        self.en_passant = self.live_en_passant();
        Ok(Position::from_sound_setup(self))
    }

    /// Material that no game could produce is no problem: composers use it.
    pub fn problems(&self) -> Vec<Problem> {
        let board = &self.board;
        let mut problems = Vec::new();
        for color in Color::all() {
            if board.king(color).is_empty() {
                problems.push(Problem::NoKing(color));
            } else if has_several(board.king(color)) {
                problems.push(Problem::TooManyKings(color));
            }
        }
        if board.kind(PieceKind::Pawn).intersects(Bitboard::BACK_RANKS) {
            problems.push(Problem::PawnOnBackRank);
        }
        let mut waiting_kings = board.king(self.turn.opponent()).iter();
        if waiting_kings.any(|king| attackers(board, king, self.turn, board.occupied()).is_nonempty()) {
            problems.push(Problem::OpponentInCheck);
        }
        problems
    }

    /// The castling rights whose king and rook are at home, at most one on each side of a king.
    pub fn live_castling(&self) -> Bitboard {
        let mut live = Bitboard::EMPTY_BOARD;
        for color in Color::all() {
            let Some(king) = self.king_at_home(color) else { continue };
            let mut rooks = self.castling & self.board.rooks(color);
            if !self.chess960 {
                rooks &= Bitboard::CORNERS;
            }
            for side in CastlingSide::BOTH {
                live |= Bitboard::from_option(side.outermost(king, rooks));
            }
        }
        live
    }

    pub(super) fn king_at_home(&self, color: Color) -> Option<Square> {
        let home = match self.chess960 {
            true => Bitboard::first_rank(color),
            false => Square::E1.rank_relative_to(color).bitboard(),
        };
        (self.board.king(color) & home).lsb()
    }

    /// The en passant square, if a pawn can just have passed it.
    pub fn live_en_passant(&self) -> Option<Square> {
        let passed = self.en_passant.filter(|square| square.rank() == Rank::sixth(self.turn))?;
        let origin = passed.forward_by(self.turn, 1)?;
        let pawn = passed.backward_by(self.turn, 1)?;
        let path_is_clear = !self.board.has(passed) && !self.board.has(origin);
        (path_is_clear && self.board.pawns(self.turn.opponent()).intersects(pawn)).then_some(passed)
    }
}
