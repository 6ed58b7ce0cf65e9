//! King and pawn against king. Solving it takes about a millisecond.

use std::sync::LazyLock;

use super::{away_from, lone_piece_wins};
use crate::rules::attacks::{king_attacks, king_steps, pawn_attacks};
use crate::rules::{Bitboard, Color, PieceKind, Position, Rank, Square};

/// For one square of the pawn: by the side to move and then White's king, where Black's king loses.
type Wins = [[Bitboard; 64]; 2];

const WHITE: usize = Color::White.index();
const BLACK: usize = Color::Black.index();
const NO_WINS: Wins = [[Bitboard::EMPTY_BOARD; 64]; 2];

static WINS: LazyLock<Vec<Wins>> = LazyLock::new(|| {
    let mut by_pawn = vec![NO_WINS; 64];
    for pawn in Square::iter().rev().filter(|&pawn| pawn.rank() != Rank::ONE) {
        by_pawn[pawn.index()] =
            if pawn.rank() == Rank::EIGHT { promoted(pawn) } else { solve(pawn, &by_pawn) };
    }
    by_pawn
});

/// Whether the pawn wins, or `None` if this is another ending.
#[inline(always)]
pub fn is_won(position: &Position) -> Option<bool> {
    if position.board.occupied().population() != 3 {
        return None;
    }
    position.board.kind(PieceKind::Pawn).lsb().map(|pawn| look_up(position, pawn))
}

fn look_up(position: &Position, pawn: Square) -> bool {
    let owner = if position.board.color(Color::White).intersects(pawn) { Color::White } else { Color::Black };
    let [pawn, king, defender] =
        [pawn, position.king(owner), position.king(owner.opponent())].map(|it| it.rank_relative_to(owner));
    WINS[pawn.index()][usize::from(position.turn != owner)][king.index()].intersects(defender)
}

/// Just after the promotion. Where a queen would stalemate, a rook may win.
fn promoted(square: Square) -> Wins {
    let mut wins = NO_WINS;
    for king in Square::iter().filter(|&king| king != square) {
        wins[BLACK][king.index()] =
            lone_piece_wins(PieceKind::Queen, square, king) | lone_piece_wins(PieceKind::Rook, square, king);
    }
    wins
}

/// `by_pawn` must hold the squares further up the board.
fn solve(pawn: Square, by_pawn: &[Wins]) -> Wins {
    let (mut wins, checks) = (NO_WINS, pawn_attacks(pawn, Color::White));
    loop {
        let before = wins;
        for king in Square::iter().filter(|&king| king != pawn) {
            let (places, free) = (away_from(king) & !pawn.bitboard(), away_from(king) & !checks);
            let steps = king_attacks(king).into_iter().map(|to| wins[BLACK][to.index()]);
            let won = steps.fold(pushes(pawn, king, by_pawn), |all, wins| all | wins) & places & !checks;
            wins[WHITE][king.index()] = won;
            // A pawn cannot mate, so a king with no move is stalemated.
            wins[BLACK][king.index()] = places & king_steps(free) & !king_steps(free & !won);
        }
        if wins == before {
            return wins;
        }
    }
}

/// Where Black's king loses to a move of the pawn.
fn pushes(pawn: Square, king: Square, by_pawn: &[Wins]) -> Bitboard {
    let after = |to: Bitboard| by_pawn[to.lsb_unchecked().index()][BLACK][king.index()];
    let next = pawn.bitboard().north();
    let may_go_twice = pawn.rank() == Rank::TWO && !next.intersects(king);
    if may_go_twice { after(next) | after(next.north()) & !next } else { after(next) }
}
