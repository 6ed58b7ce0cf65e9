//! The walk of one subtree: by the plain rules, down to the positions whose moves need only be counted.

use super::batch::Batch;
use super::leaf::Leaf;
use super::{Kernel, plain};
use crate::bits::{lowest_bit, mask_if, without_lowest_bit};
use crate::cancel::Cancel;
use crate::rules::{Bitboard, Move, MoveKind, MoveList, MoveSink, Position, Square};

pub fn count(position: &Position, depth: u32, kernel: Kernel, cancel: &Cancel) -> u64 {
    if depth < 2 || !kernel.cpu.accelerates() {
        return plain::count(position, depth, cancel);
    }
    let last_mover = if depth % 2 == 1 { position.turn } else { position.turn.opponent() };
    let mut walk = Walk { batch: Batch::new(position, last_mover), paths: 0, kernel, cancel };
    walk.descend(position, depth);
    walk.count_batch();
    walk.paths
}

struct Walk<'a> {
    batch: Box<Batch>,
    paths: u64,
    kernel: Kernel,
    cancel: &'a Cancel,
}

impl Walk<'_> {
    fn descend(&mut self, position: &Position, depth: u32) {
        match depth {
            2 => self.gather(position),
            _ if self.cancel.is_requested() => {}
            _ => {
                let mut moves = MoveList::new();
                position.list_moves(Bitboard::FULL_BOARD, &mut moves);
                for &mv in &moves {
                    self.descend(&position.after(mv), depth - 1);
                }
            }
        }
    }

    /// Puts the position after each move in the batch.
    #[inline(never)]
    fn gather(&mut self, position: &Position) {
        self.paths += self.kernel.cpu.run(
            #[inline(always)]
            || {
                let before = Leaf::new(position, position.turn.opponent());
                let mut children =
                    Children { position, before, batch: &mut self.batch, en_passant_replies: 0 };
                position.generate(Bitboard::FULL_BOARD, &mut children);
                children.en_passant_replies
            },
        );
        if self.batch.is_full() {
            self.count_batch();
        }
    }

    fn count_batch(&mut self) {
        self.paths += self.batch.drain(|batch| self.kernel.count_moves(batch));
    }
}

/// Plays each move on a [`Leaf`], where the side that moves now is "theirs".
struct Children<'a> {
    position: &'a Position,
    before: Leaf<u64>,
    batch: &'a mut Batch,
    /// A leaf has no en passant square, so these few are counted by the plain rules.
    en_passant_replies: u64,
}

impl Leaf<u64> {
    /// With their piece gone from `from`, and one in the given sets standing on `to`.
    #[inline(always)]
    fn with_move(&self, from: u64, to: u64, [pawn, knight, diagonal, orthogonal]: [bool; 4]) -> Leaf<u64> {
        let update = |set: u64, joins: bool| set & !from & !to | to & mask_if(joins);
        Leaf {
            ours: self.ours & !to,
            theirs: self.theirs & !from | to,
            pawns: update(self.pawns, pawn),
            knights: update(self.knights, knight),
            diagonal: update(self.diagonal, diagonal),
            orthogonal: update(self.orthogonal, orthogonal),
            // A captured rook's right stays, but counts only for a piece of ours.
            castling: self.castling,
        }
    }
}

const PAWN: [bool; 4] = [true, false, false, false];
const KNIGHT: [bool; 4] = [false, true, false, false];
const BISHOP: [bool; 4] = [false, false, true, false];
const ROOK: [bool; 4] = [false, false, false, true];
const QUEEN: [bool; 4] = [false, false, true, true];

impl MoveSink for Children<'_> {
    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        let (before, from) = (self.before, from.bitboard().inner());
        let sets =
            [false, before.knights & from != 0, before.diagonal & from != 0, before.orthogonal & from != 0];
        for to in bits(targets) {
            self.batch.push(before.with_move(from, to, sets));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) {
        let before = self.before;
        let origin = |to: u64| to.rotate_right(step as u32);
        for to in bits(targets & !Bitboard::BACK_RANKS) {
            self.batch.push(before.with_move(origin(to), to, PAWN));
        }
        for to in bits(targets & Bitboard::BACK_RANKS) {
            for piece in [QUEEN, ROOK, BISHOP, KNIGHT] {
                self.batch.push(before.with_move(origin(to), to, piece));
            }
        }
        if step.abs() == 16 {
            let capturers = Bitboard::new(before.ours & before.pawns);
            for to in targets & (capturers.east() | capturers.west()) {
                let from = Square::from_bits_unchecked(to.inner().wrapping_sub(step as u8));
                let child = self.position.after(Move::new(from, to, MoveKind::PawnDoublePush));
                self.en_passant_replies += u64::from(child.en_passant_capturers().population());
            }
        }
    }

    #[inline(always)]
    fn special(&mut self, mv: Move) {
        let child = self.position.after(mv);
        self.batch.push(Leaf::new(&child, child.turn));
    }
}

/// Each square as a bitboard of its own.
#[inline(always)]
fn bits(squares: Bitboard) -> impl Iterator<Item = u64> {
    let mut rest = squares.inner();
    std::iter::from_fn(move || {
        let lowest = lowest_bit(rest);
        rest = without_lowest_bit(rest);
        (lowest != 0).then_some(lowest)
    })
}
