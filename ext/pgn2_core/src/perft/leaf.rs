//! Counts the legal moves of several positions at once, en passant aside.
//!
//! Two moves in one direction never share a target, because the piece in front blocks the one behind.
//! So the moves in a direction are one bitboard, and its population is their number.

use super::directions::{
    EAST, NORTH, NORTH_EAST, NORTH_WEST, king_zone, knight_attacks, pawn_attacks, slide, step,
};
use super::lanes::Lanes;
use crate::rules::attacks::ray_between;
use crate::rules::{Bitboard, CastlingSide, Color, Position};

/// A position, seen by the side to move. A queen is in both sets of sliders, and a king in no set of pieces.
#[derive(Clone, Copy, Default)]
pub struct Leaf<L> {
    pub ours: L,
    pub theirs: L,
    pub pawns: L,
    pub knights: L,
    pub diagonal: L,
    pub orthogonal: L,
    pub castling: L,
}

/// What castling on one side needs. While the right lasts the king and rook stay put, so this never changes.
#[derive(Clone, Copy, Default)]
pub struct CastlingPath {
    rook: u64,
    empty: u64,
    safe: u64,
}

impl CastlingPath {
    pub fn new(position: &Position, color: Color, side: CastlingSide) -> CastlingPath {
        let king = position.king(color);
        let rook = side.outermost(king, position.castling & Bitboard::first_rank(color));
        let Some(rook) = rook else { return CastlingPath::default() };
        let (king_target, rook_target) = (side.king_target(color), side.rook_target(color));
        let safe = ray_between(king, king_target) | king | king_target;
        let empty = (safe | ray_between(rook, rook_target) | rook_target) & !(king.bitboard() | rook);
        CastlingPath { rook: rook.bitboard().inner(), empty: empty.inner(), safe: safe.inner() }
    }
}

/// What the enemy does to our king.
struct Threats<L> {
    king: L,
    empty: L,
    attacked: L,
    checkers: L,
}

impl<L: Lanes> Threats<L> {
    /// Adds what `sliders` do along one axis. Returns the squares that both they and the king see on it:
    /// a piece there is pinned, and an empty square would block a check.
    #[inline(always)]
    fn add_axis(&mut self, sliders: L, axis: i32) -> L {
        self.add_direction(sliders, axis) | self.add_direction(sliders, -axis)
    }

    #[inline(always)]
    fn add_direction(&mut self, sliders: L, direction: i32) -> L {
        let attacks = slide(sliders, self.empty, direction);
        let kings_view = slide(self.king, self.empty, -direction);
        let behind_king = step(attacks & self.king, direction);
        self.attacked = self.attacked | attacks | behind_king;
        self.checkers = self.checkers | kings_view & sliders;
        attacks & kings_view
    }
}

impl<L: Lanes> Leaf<L> {
    /// The number of moves in all lanes together. `FORWARD` is the way that our pawns go.
    #[inline(always)]
    pub fn count_moves<const FORWARD: i32>(&self, castling_paths: &[CastlingPath; 2]) -> u64 {
        let Leaf { ours, theirs, pawns, knights, diagonal, orthogonal, castling } = *self;
        let kings = !(pawns | knights | diagonal | orthogonal);
        let (king, empty) = (ours & kings, !(ours | theirs));
        let mut threats = Threats {
            king,
            empty,
            attacked: pawn_attacks(theirs & pawns, -FORWARD)
                | knight_attacks(theirs & knights)
                | king_zone(theirs & kings),
            checkers: theirs & (pawn_attacks(king, FORWARD) & pawns | knight_attacks(king) & knights),
        };
        let on_file = threats.add_axis(theirs & orthogonal, NORTH);
        let on_rank = threats.add_axis(theirs & orthogonal, EAST);
        let on_rising = threats.add_axis(theirs & diagonal, NORTH_EAST);
        let on_falling = threats.add_axis(theirs & diagonal, NORTH_WEST);
        let Threats { attacked, checkers, .. } = threats;

        let in_line = on_file | on_rank | on_rising | on_falling;
        let answers = (in_line & empty | checkers) & checkers.without_lowest().if_empty();
        let targets = !ours & (checkers.if_empty() | answers);
        let mut moves = Moves { empty, targets, tally: (king_zone(king) & !ours & !attacked).tally() };

        let free = ours & !in_line;
        let [file, rank, rising, falling] =
            [free | ours & on_file, free | ours & on_rank, free | ours & on_rising, free | ours & on_falling];
        let ahead = FORWARD.signum();
        let pushes = step(file & pawns, FORWARD) & empty;
        let third_rank = L::splat(if FORWARD > 0 { Bitboard::RANK_3 } else { Bitboard::RANK_6 }.inner());
        let pushes = pushes | step(pushes & third_rank, FORWARD) & empty;
        let rising_captures = step(rising & pawns, ahead * NORTH_EAST) & theirs;
        let falling_captures = step(falling & pawns, ahead * NORTH_WEST) & theirs;
        moves.add_axis(file & orthogonal, FORWARD, pushes);
        moves.add_axis(rank & orthogonal, EAST, L::splat(0));
        moves.add_axis(rising & diagonal, ahead * NORTH_EAST, rising_captures);
        moves.add_axis(falling & diagonal, ahead * NORTH_WEST, falling_captures);
        moves.add_leaps(free & knights);

        // Each promotion was counted once, and has three more pieces to choose from.
        let last_rank =
            targets & L::splat(if FORWARD > 0 { Bitboard::RANK_8 } else { Bitboard::RANK_1 }.inner());
        let promotions = pushes & last_rank
            | (rising_captures & last_rank).shift(-FORWARD)
            | (falling_captures & last_rank).shift(-2 * FORWARD);
        let promotions = promotions.tally();

        // In Chess960 a pinned rook would uncover the king's target as it castled.
        let mut castling_rooks = L::splat(0);
        for path in castling_paths {
            let obstacles = L::splat(path.empty) & !empty | L::splat(path.safe) & attacked;
            castling_rooks = castling_rooks | L::splat(path.rook) & obstacles.if_empty();
        }
        let castles = (castling_rooks & castling & free).tally();
        moves
            .tally
            .wrapping_add(castles)
            .wrapping_add(promotions)
            .wrapping_add(promotions)
            .wrapping_add(promotions)
            .total()
    }
}

/// A running count of the moves of pieces other than the king.
struct Moves<L> {
    empty: L,
    targets: L,
    tally: L,
}

impl<L: Lanes> Moves<L> {
    #[inline(always)]
    fn add(&mut self, reached: L) {
        self.tally = self.tally.wrapping_add((reached & self.targets).tally());
    }

    /// Both ways along an axis, with the pawns that move in `direction` too.
    #[inline(always)]
    fn add_axis(&mut self, sliders: L, direction: i32, pawn_moves: L) {
        self.add(slide(sliders, self.empty, direction) | pawn_moves);
        self.add(slide(sliders, self.empty, -direction));
    }

    #[inline(always)]
    fn add_leaps(&mut self, knights: L) {
        self.add_up_and_down(step(knights, EAST), 2 * NORTH);
        self.add_up_and_down(step(knights, -EAST), 2 * NORTH);
        self.add_up_and_down(step(knights, 2 * EAST), NORTH);
        self.add_up_and_down(step(knights, -2 * EAST), NORTH);
    }

    #[inline(always)]
    fn add_up_and_down(&mut self, halfway: L, distance: i32) {
        self.add(halfway.shift(distance));
        self.add(halfway.shift(-distance));
    }
}
