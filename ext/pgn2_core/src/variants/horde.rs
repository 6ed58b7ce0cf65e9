//! Horde: a crowd of pawns without a king must mate before it is captured to the last man.

use super::{AnyMove, End, Rules, VariantSetup};
use crate::rules::{Bitboard, Board, Color, OtherProblem, PieceKind, Problem};

const KINGS: OtherProblem =
    OtherProblem { name: "not_one_king", reason: "Horde has one king, and the other side has none" };

pub struct Horde;

impl Rules for Horde {
    fn start(&self) -> &'static str {
        "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1"
    }

    fn passable(&self, side: Color) -> Bitboard {
        Bitboard::second_rank(side) | Bitboard::third_rank(side)
    }

    /// Either side may be the horde, whose pawns may stand on its first rank.
    fn problems(&self, setup: &VariantSetup) -> Vec<Problem> {
        let board = &setup.board;
        let is_misplaced = |side: Color| {
            let barred = if board.king(side).is_empty() {
                Bitboard::first_rank(side.opponent())
            } else {
                Bitboard::BACK_RANKS
            };
            board.pawns(side).intersects(barred)
        };
        let mut problems = setup.standard.problems();
        problems.retain(|&problem| match problem {
            Problem::PawnOnBackRank => Color::iter().any(is_misplaced),
            other => other == Problem::OpponentInCheck,
        });
        problems.extend((board.kind(PieceKind::King).population() != 1).then_some(Problem::Other(&KINGS)));
        problems
    }

    /// A double push from the first rank cannot be captured en passant.
    fn play(&self, setup: &mut VariantSetup, mv: AnyMove) {
        setup.make(mv);
        if Bitboard::BACK_RANKS.intersects(mv.on_board().from()) {
            setup.standard.en_passant = None;
        }
    }

    fn end(&self, setup: &VariantSetup) -> Option<End> {
        End::by(|side| setup.board.color(side.opponent()).is_empty())
    }

    /// The king can always capture the horde.
    fn cannot_win(&self, setup: &VariantSetup, side: Color) -> bool {
        let board = &setup.board;
        board.king(side).is_empty() && !can_mate(Army::of(board, side), Army::of(board, side.opponent()))
    }
}

/// One side's men, without a king.
#[derive(Clone, Copy, Default)]
struct Army {
    pawns: u8,
    knights: u8,
    /// By the shade of their squares.
    bishops: [u8; 2],
    rooks: u8,
    queens: u8,
}

impl Army {
    fn of(board: &Board, side: Color) -> Army {
        let count = |kind| board.piece_parts(side, kind).population();
        let bishops = board.piece_parts(side, PieceKind::Bishop);
        Army {
            pawns: count(PieceKind::Pawn),
            knights: count(PieceKind::Knight),
            bishops: [Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES]
                .map(|shade| (bishops & shade).population()),
            rooks: count(PieceKind::Rook),
            queens: count(PieceKind::Queen),
        }
    }

    fn all_bishops(self) -> u8 {
        self.bishops[0] + self.bishops[1]
    }

    fn size(self) -> u8 {
        self.pawns + self.knights + self.all_bishops() + self.rooks + self.queens
    }
}

/// A small horde mates only a king in a corner, hemmed in by `blockers` that can neither capture nor come between.
fn can_mate(mut horde: Army, blockers: Army) -> bool {
    // A third bishop on one shade adds nothing.
    horde.bishops = horde.bishops.map(|count| count.min(2));
    let has_pair = horde.bishops.iter().all(|&count| count > 0);
    let shade = usize::from(horde.bishops[0] == 0);
    let (Army { pawns, knights, rooks, queens, .. }, other_shade) = (blockers, blockers.bishops[1 - shade]);
    let not_on_shade = blockers.size() - blockers.bishops[shade];
    match (horde.size(), horde) {
        (0, _) => false,
        (1, Army { pawns: 1, .. }) => {
            can_mate(Army { queens: 1, ..Army::default() }, blockers)
                || can_mate(Army { knights: 1, ..Army::default() }, blockers)
        }
        (1, Army { queens: 1, .. }) => pawns + rooks > 0 || blockers.bishops.iter().any(|&count| count > 1),
        (1, Army { rooks: 1, .. }) => pawns > 1 || pawns.min(1) + knights.min(1) + rooks.min(1) > 1,
        (1, Army { knights: 1, .. }) => can_smother(blockers),
        (1, _) => pawns + other_shade > 1,
        (2, Army { rooks: 1, .. }) if horde.all_bishops() == 1 => not_on_shade > 0,
        (size, _) if size > 3 || horde.pawns + horde.rooks + horde.queens > 0 => true,
        (2, Army { knights: 2, .. }) => pawns + knights + blockers.all_bishops() > 0,
        (2, Army { knights: 1, .. }) => pawns + other_shade > 0 || not_on_shade > 1,
        (2, _) if has_pair => pawns + blockers.all_bishops() > 0 || knights > 0 && rooks + queens > 0,
        (2, _) => pawns + knights + other_shade > 1,
        _ => has_pair || horde.knights > 1 || blockers.size() > 0,
    }
}

/// A lone knight needs three blockers, of which two cannot capture it, and two at most stand on one shade.
fn can_smother(blockers: Army) -> bool {
    let Army { pawns, knights, rooks, bishops, .. } = blockers;
    let harmless = pawns + knights + rooks.min(1) + blockers.all_bishops().min(1);
    blockers.size() > 2
        && harmless > 1
        && bishops.iter().all(|&count| count < 2 || blockers.size() - count > 1)
}
