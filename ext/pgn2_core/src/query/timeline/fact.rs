//! The tests of one position, and of the move that led to it.

use super::block::{Block, LANES, Mask, keep_lanes, lanes_where};
use super::{Plies, Set, Sum, Timeline};
use crate::query::Comparator;
use crate::rules::{CastlingSide, Color, Move, MovePattern, Mover, PASS, PieceKind, Square, spelling};

#[derive(Clone, Debug)]
pub enum Fact {
    IsNotEmpty(Set),
    /// With zero.
    Compares(Sum, Comparator),
    Turn(Color),
    /// With [`Set::checked_kings`], which will do for standard chess.
    Check(Set),
    Mate,
    Stalemate,
    Played(San),
    Moved(Set),
    Captured(Set),
    Promoted,
    Castled,
    EnPassant,
}

impl Fact {
    pub(super) fn size(&self) -> usize {
        match self {
            Fact::IsNotEmpty(set) | Fact::Check(set) | Fact::Moved(set) | Fact::Captured(set) => set.size(),
            Fact::Compares(sum, _) => 1 + sum.size(),
            _ => 1,
        }
    }

    /// Keeps the plies where it holds. It is never inlined, because its caller's frames must stay small.
    #[inline(never)]
    pub(super) fn narrow(&self, timeline: &Timeline, flipped: bool, plies: &mut Plies) {
        let mut stack = Vec::new();
        timeline.cpu.run(
            #[inline(always)]
            || {
                for (index, wanted) in plies.0.iter_mut().enumerate() {
                    if *wanted != 0 {
                        *wanted &= self.lanes(timeline, (index, *wanted), flipped, &mut stack);
                    }
                }
            },
        );
    }

    /// Where it holds in the block at `index`. Only the `wanted` lanes are sure to be right.
    #[inline(always)]
    fn lanes(
        &self,
        timeline: &Timeline,
        (index, wanted): (usize, Mask),
        flipped: bool,
        stack: &mut Vec<[u64; LANES]>,
    ) -> Mask {
        let (block, first, cpu) = (&timeline.blocks()[index], index * LANES, timeline.cpu);
        match self {
            Fact::Check(_) if !timeline.is_standard() => {
                keep_lanes(wanted, |lane| timeline.position(first + lane).is_some_and(|it| it.in_check()))
            }
            Fact::IsNotEmpty(set) | Fact::Check(set) => {
                let squares = set.find(block, flipped, cpu, stack);
                lanes_where(|lane| squares[lane] != 0)
            }
            Fact::Compares(sum, comparator) => {
                let values = sum.find(timeline, (index, wanted), flipped, stack);
                lanes_where(|lane| comparator.accepts_numbers(values[lane], 0.0))
            }
            Fact::Turn(color) => lanes_where(|lane| (timeline.turn(first + lane) == *color) != flipped),
            Fact::Mate => {
                keep_lanes(wanted, |lane| first + lane == timeline.last_ply && timeline.last.is_checkmate())
            }
            Fact::Stalemate => keep_lanes(wanted, |lane| is_stalemate(timeline, first + lane)),
            Fact::Played(san) => {
                let san = if flipped { san.flipped() } else { *san };
                let candidates = if timeline.is_standard() { san.candidates(block) } else { wanted };
                keep_lanes(wanted & candidates, |lane| san.led_to(timeline, first + lane))
            }
            Fact::Moved(set) => {
                let squares = set.find(block, flipped, cpu, stack);
                let possible =
                    wanted & lanes_where(|lane| (squares[lane] != 0) & (block.moves[lane] != PASS));
                keep_lanes(possible, |lane| has(squares[lane], landing(block.moves[lane])))
            }
            Fact::Captured(set) => {
                let captures = wanted & lanes_where(|lane| block.moves[lane].is_capture());
                if captures == 0 {
                    return 0;
                }
                // The victim stood in the lane before, which for the first lane is in the block before.
                let mut before = [0; LANES];
                before[1..].copy_from_slice(&set.find(block, flipped, cpu, stack)[..LANES - 1]);
                if captures & 1 == 1 {
                    before[0] = set.find(&timeline.blocks()[index - 1], flipped, cpu, stack)[LANES - 1];
                }
                keep_lanes(captures, |lane| has(before[lane], victim(block.moves[lane])))
            }
            Fact::Promoted => lanes_where(|lane| block.moves[lane].is_promotion()),
            Fact::Castled => lanes_where(|lane| block.moves[lane].is_castle()),
            Fact::EnPassant => lanes_where(|lane| block.moves[lane].is_en_passant()),
        }
    }
}

/// Only a null move can follow a stalemate.
#[inline(always)]
fn is_stalemate(timeline: &Timeline, ply: usize) -> bool {
    if ply == timeline.last_ply {
        return timeline.last.is_stalemate();
    }
    timeline.move_to(ply + 1) == PASS
        && timeline.position(ply).is_some_and(|position| position.is_stalemate())
}

#[inline(always)]
fn has(squares: u64, square: Square) -> bool {
    squares >> square.index() & 1 == 1
}

/// Where the piece that moved now stands. Castling is encoded as the king taking its rook.
#[inline(always)]
fn landing(mv: Move) -> Square {
    CastlingSide::of(mv)
        .map_or(mv.to(), |side| Square::new(side.king_target(Color::White).file(), mv.to().rank()))
}

#[inline(always)]
fn victim(capture: Move) -> Square {
    if capture.is_en_passant() {
        Square::new(capture.to().file(), capture.from().rank())
    } else {
        capture.to()
    }
}

/// A move as a query names it. It must have the check sign only if one is given, and a mate is a check too.
#[derive(Clone, Copy, Debug)]
pub struct San {
    pattern: MovePattern,
    /// One of these must end the move's SAN, unless there are none.
    signs: &'static [char],
}

impl San {
    /// `None` unless `text` is the SAN of a move in some position. Castling may be written with zeros.
    pub fn parse(text: &str) -> Option<San> {
        let lettered = spelling::lettered_castling(text);
        let pattern = spelling::parse_san(lettered.as_deref().unwrap_or(text).as_bytes())?;
        let is_possible = match pattern.mover {
            Mover::Pawn | Mover::PawnOrBishop => {
                let file = pattern.files.trailing_zeros() as u8;
                pattern.promotion.is_some() == matches!(pattern.to.rank().inner(), 0 | 7)
                    && file.abs_diff(pattern.to.file().inner()) == u8::from(pattern.capture)
            }
            Mover::King => pattern.files & pattern.ranks == MovePattern::ANYWHERE,
            _ => true,
        };
        let signs: &[char] = match text.as_bytes() {
            [.., b'+'] => &['+', '#'],
            [.., b'#'] => &['#'],
            _ => &[],
        };
        is_possible.then_some(San { pattern, signs })
    }

    fn has_squares(self) -> bool {
        !matches!(self.pattern.mover, Mover::ShortCastle | Mover::LongCastle | Mover::Pass)
    }

    fn flipped(mut self) -> San {
        if self.has_squares() {
            self.pattern.to = self.pattern.to.flipped_rank();
            self.pattern.ranks = self.pattern.ranks.reverse_bits();
        }
        self
    }

    /// The few lanes whose move is worth writing out.
    #[inline(always)]
    fn candidates(self, block: &Block) -> Mask {
        let MovePattern { mover, to, promotion, capture, .. } = self.pattern;
        if !self.has_squares() {
            let side = mover.castling_side();
            let is_alike = |mv| if side.is_some() { CastlingSide::of(mv) == side } else { mv == PASS };
            return lanes_where(|lane| is_alike(block.moves[lane]));
        }
        let kind = promotion.or(mover.kind()).unwrap_or(PieceKind::Pawn);
        let lands =
            lanes_where(|lane| (block.moves[lane].to() == to) & (block.moves[lane].is_capture() == capture));
        keep_lanes(lands, |lane| has(block.kind(kind, lane), to))
    }

    fn led_to(self, timeline: &Timeline, ply: usize) -> bool {
        let Some(before) = ply.checked_sub(1).and_then(|ply| timeline.position(ply)) else { return false };
        let san = before.san(timeline.whole_move_to(ply));
        spelling::parse_san(san.as_bytes()) == Some(self.pattern)
            && (self.signs.is_empty() || san.ends_with(self.signs))
    }
}
