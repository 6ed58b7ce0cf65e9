//! The questions that variants answer differently. Each default is standard chess's answer.

use super::{AnyMove, VariantPosition, VariantSetup};
use crate::rules::attacks::attackers;
use crate::rules::{Bitboard, Board, Color, IllegalMove, PieceKind, Problem, Square};

/// How a variant's own rule has ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Win(Color),
    Draw,
}

impl End {
    /// By which sides have reached their goal.
    #[inline(always)]
    pub(super) fn by(has_won: impl Fn(Color) -> bool) -> Option<End> {
        match Color::all().map(has_won) {
            [true, true] => Some(End::Draw),
            [true, false] => Some(End::Win(Color::White)),
            [false, true] => Some(End::Win(Color::Black)),
            [false, false] => None,
        }
    }

    pub fn winner(self) -> Option<Color> {
        if let End::Win(side) = self { Some(side) } else { None }
    }
}

/// A piece's move that its own way of moving allows.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub from: Square,
    pub to: Square,
    /// The square that a capture would empty.
    pub victim: Square,
}

impl Step {
    #[inline(always)]
    pub fn occupied_after(self, board: &Board) -> Bitboard {
        board.occupied() & !self.from.bitboard() & !self.victim.bitboard() | self.to
    }
}

pub(super) trait Rules {
    fn start(&self) -> &'static str {
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
    }

    fn has_castling(&self) -> bool {
        true
    }

    /// Whether captured pieces come back. No position is then past repeating, and no count of moves draws.
    fn has_pockets(&self) -> bool {
        false
    }

    fn counts_checks(&self) -> bool {
        false
    }

    /// If not, a king is a piece like any other, and a pawn may become one.
    fn has_royal_kings(&self) -> bool {
        true
    }

    /// Whether only the goal differs from standard chess.
    fn has_standard_moves(&self) -> bool {
        false
    }

    /// The squares that a side's pawns may pass in a double push.
    fn passable(&self, side: Color) -> Bitboard {
        Bitboard::third_rank(side)
    }

    fn problems(&self, setup: &VariantSetup) -> Vec<Problem> {
        setup.standard.problems()
    }

    /// Whether an attack on the king of `side`, where it stands, would be a check.
    fn can_check(&self, _board: &Board, _side: Color) -> bool {
        self.has_royal_kings()
    }

    /// The pieces that would check a king of `side` on `square`, if exactly `occupied` blocked the sliders.
    #[inline(always)]
    fn checkers(&self, board: &Board, square: Square, side: Color, occupied: Bitboard) -> Bitboard {
        attackers(board, square, side.opponent(), occupied)
    }

    fn allows(&self, setup: &VariantSetup, step: Step) -> bool {
        self.keeps_king_safe(setup, step)
    }

    /// Why [`Rules::allows`] does not, unless it is that the king would be in check.
    fn refusal(&self, _setup: &VariantSetup, _step: Step) -> Option<IllegalMove> {
        None
    }

    /// Why the mover may not drop this piece there.
    fn refuses_drop(&self, _setup: &VariantSetup, _kind: PieceKind, _to: Square) -> Option<IllegalMove> {
        Some(IllegalMove::NoDrops)
    }

    fn play(&self, setup: &mut VariantSetup, mv: AnyMove) {
        setup.make(mv);
    }

    /// An end after which no move may be played.
    fn end(&self, _setup: &VariantSetup) -> Option<End> {
        None
    }

    /// An end that comes of having no move, in place of stalemate.
    fn end_without_moves(&self, _position: &VariantPosition) -> Option<End> {
        None
    }

    /// Whether the material rules out a win by `side`, even with the opponent's help.
    fn cannot_win(&self, setup: &VariantSetup, side: Color) -> bool {
        setup.cannot_mate(side)
    }

    #[inline(always)]
    fn keeps_king_safe(&self, setup: &VariantSetup, step: Step) -> bool {
        let (board, us) = (&setup.board, setup.turn);
        board.king(us).lsb().is_none_or(|king| {
            let king = if king == step.from { step.to } else { king };
            (self.checkers(board, king, us, step.occupied_after(board)) & !step.victim.bitboard()).is_empty()
        })
    }
}

/// For set-ups. A playable position of standard chess never asks.
pub(super) struct Standard;

impl Rules for Standard {}
