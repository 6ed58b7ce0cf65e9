//! Sets of squares, and the piece designators that name them.

use super::block::{Block, LANES, Squares, each_lane};
use super::features;
use crate::cpu::Cpu;
use crate::rules::{Color, PieceKind};

/// In postfix order, so that a set of any length is worked out without recursion.
#[derive(Clone, Debug)]
pub struct Set(Vec<Step>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Designator(Designator),
    Passed,
    Isolated,
    Doubled,
    Pinned,
    /// These four join the two sets before them.
    Both,
    Either,
    Attacks,
    AttackedBy,
}

/// Those of some `squares` that hold one of some pieces, such as `[RQ]a-h7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Designator {
    /// For White and for Black, a bit for each [`PieceKind`].
    pub kinds: [u8; Color::COUNT],
    pub empty: bool,
    pub squares: u64,
}

impl Designator {
    pub const EVERY_KIND: u8 = (1 << PieceKind::COUNT) - 1;
    pub const NOTHING: Designator = Designator { kinds: [0; 2], empty: false, squares: u64::MAX };

    /// Whatever stands on them.
    pub const fn of_squares(squares: u64) -> Designator {
        Designator { kinds: [Designator::EVERY_KIND; 2], empty: true, squares }
    }

    fn flipped(self) -> Designator {
        Designator { kinds: [self.kinds[1], self.kinds[0]], squares: self.squares.swap_bytes(), ..self }
    }

    #[inline(always)]
    fn find(self, block: &Block) -> Squares {
        let mut found = if self.empty { each_lane(|lane| !block.occupied(lane)) } else { [0; LANES] };
        for (kinds, side) in self.kinds.into_iter().zip(&block.colors) {
            if kinds == Designator::EVERY_KIND {
                found = each_lane(|lane| found[lane] | side[lane]);
                continue;
            }
            let mut rest = kinds;
            while let Some(pieces) = block.kinds.get(rest.trailing_zeros() as usize) {
                found = each_lane(|lane| found[lane] | side[lane] & pieces[lane]);
                rest &= rest - 1;
            }
        }
        each_lane(|lane| found[lane] & self.squares)
    }
}

impl Set {
    pub fn new(step: Step) -> Set {
        Set(vec![step])
    }

    #[must_use]
    pub fn join(mut self, operator: Step, other: Set) -> Set {
        self.0.extend(other.0);
        self.0.push(operator);
        self
    }

    pub(super) fn size(&self) -> usize {
        self.0.len()
    }

    /// The kings that are in check.
    pub fn checked_kings() -> Set {
        let pieces = |kinds| Set::new(Step::Designator(Designator { kinds, ..Designator::NOTHING }));
        let (king, all) = (1 << PieceKind::King.index(), Designator::EVERY_KIND);
        let white = pieces([king, 0]).join(Step::AttackedBy, pieces([0, all]));
        white.join(Step::Either, pieces([0, king]).join(Step::AttackedBy, pieces([all, 0])))
    }

    /// `stack` is only room to work in.
    #[inline(always)]
    pub(super) fn find(&self, block: &Block, flipped: bool, cpu: Cpu, stack: &mut Vec<Squares>) -> Squares {
        match self.0[..] {
            [Step::Designator(one)] => if flipped { one.flipped() } else { one }.find(block),
            _ => self.work_out(block, flipped, cpu, stack),
        }
    }

    #[inline(never)]
    fn work_out(&self, block: &Block, flipped: bool, cpu: Cpu, stack: &mut Vec<Squares>) -> Squares {
        cpu.run(
            #[inline(always)]
            || {
                for &step in &self.0 {
                    let squares = step.take(block, flipped, cpu, stack);
                    stack.push(squares);
                }
                pop(stack)
            },
        )
    }
}

#[inline(always)]
fn pop(stack: &mut Vec<Squares>) -> Squares {
    stack.pop().expect("a set's operands come before its operators")
}

impl Step {
    #[inline(always)]
    fn take(self, block: &Block, flipped: bool, cpu: Cpu, stack: &mut Vec<Squares>) -> Squares {
        match self {
            Step::Designator(one) => if flipped { one.flipped() } else { one }.find(block),
            Step::Passed => features::passed(block),
            Step::Isolated => features::isolated(block),
            Step::Doubled => features::doubled(block),
            Step::Pinned => features::pinned(block),
            Step::Both | Step::Either | Step::Attacks | Step::AttackedBy => {
                let (right, left) = (pop(stack), pop(stack));
                let right = match self {
                    Step::Either => return each_lane(|lane| left[lane] | right[lane]),
                    Step::Attacks => features::attackers(block, &left, &right, cpu),
                    Step::AttackedBy => features::attacked(block, &right, cpu),
                    _ => right,
                };
                each_lane(|lane| left[lane] & right[lane])
            }
        }
    }
}
