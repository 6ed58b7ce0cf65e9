//! Positions one ply from the end, gathered so that their moves can be counted several at a time.

use super::directions::NORTH;
use super::lanes::Lanes;
use super::leaf::{CastlingPath, Leaf};
use crate::rules::{CastlingSide, Color, PieceKind, Position};

/// Enough that padding the last vector costs little, and few enough to stay in the first cache.
const FULL: usize = 256;
const WIDEST_VECTOR: usize = 8;
/// One more position's moves must fit in a batch that is nearly full.
const CAPACITY: usize = FULL + 512 + WIDEST_VECTOR;

#[repr(align(64))]
struct Column([u64; CAPACITY]);

/// A column for each field of a [`Leaf`], so that one load takes that field from several positions.
pub struct Batch {
    columns: Leaf<Column>,
    length: usize,
    turn: Color,
    castling_paths: [CastlingPath; 2],
}

impl Leaf<u64> {
    /// `position` as `color` would see it, were that side to move.
    #[inline(always)]
    pub fn new(position: &Position, color: Color) -> Leaf<u64> {
        let kind = |kind| position.board.kind(kind).inner();
        Leaf {
            ours: position.board.color(color).inner(),
            theirs: position.board.color(color.opponent()).inner(),
            pawns: kind(PieceKind::Pawn),
            knights: kind(PieceKind::Knight),
            diagonal: kind(PieceKind::Bishop) | kind(PieceKind::Queen),
            orthogonal: kind(PieceKind::Rook) | kind(PieceKind::Queen),
            castling: position.castling.inner(),
        }
    }
}

impl Batch {
    /// For positions that arise from `root`, with `turn` to move.
    pub fn new(root: &Position, turn: Color) -> Box<Batch> {
        let [ours, theirs, pawns, knights, diagonal, orthogonal, castling] =
            [(); 7].map(|()| Column([0; CAPACITY]));
        Box::new(Batch {
            columns: Leaf { ours, theirs, pawns, knights, diagonal, orthogonal, castling },
            length: 0,
            turn,
            castling_paths: CastlingSide::BOTH.map(|side| CastlingPath::new(root, turn, side)),
        })
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.length >= FULL
    }

    #[inline(always)]
    pub fn push(&mut self, leaf: Leaf<u64>) {
        let (columns, index) = (&mut self.columns, self.length);
        columns.ours.0[index] = leaf.ours;
        columns.theirs.0[index] = leaf.theirs;
        columns.pawns.0[index] = leaf.pawns;
        columns.knights.0[index] = leaf.knights;
        columns.diagonal.0[index] = leaf.diagonal;
        columns.orthogonal.0[index] = leaf.orthogonal;
        columns.castling.0[index] = leaf.castling;
        self.length = index + 1;
    }

    /// Empties the batch, and gives what `count` makes of it.
    pub fn drain(&mut self, count: impl FnOnce(&Batch) -> u64) -> u64 {
        // A side with no pieces has no moves, so the rest of the last vector adds nothing.
        self.columns.ours.0[self.length..][..WIDEST_VECTOR].fill(0);
        let moves = count(self);
        self.length = 0;
        moves
    }

    #[inline(always)]
    pub fn count_moves<L: Lanes>(&self) -> u64 {
        if self.turn.is_white() {
            self.count_going::<L, NORTH>()
        } else {
            self.count_going::<L, { -NORTH }>()
        }
    }

    #[inline(always)]
    fn count_going<L: Lanes, const FORWARD: i32>(&self) -> u64 {
        let mut moves = 0;
        for index in (0..self.length).step_by(L::WIDTH) {
            let leaf = Leaf {
                ours: L::load(&self.columns.ours.0[index..]),
                theirs: L::load(&self.columns.theirs.0[index..]),
                pawns: L::load(&self.columns.pawns.0[index..]),
                knights: L::load(&self.columns.knights.0[index..]),
                diagonal: L::load(&self.columns.diagonal.0[index..]),
                orthogonal: L::load(&self.columns.orthogonal.0[index..]),
                castling: L::load(&self.columns.castling.0[index..]),
            };
            moves += leaf.count_moves::<FORWARD>(&self.castling_paths);
        }
        moves
    }
}
