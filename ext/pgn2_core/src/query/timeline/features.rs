//! Pawn structure, pins and attacks, in each position of a block.

use super::block::{Block, LANES, Squares, each_lane};
use crate::cpu::Cpu;
use crate::perft::directions::{
    EAST, NORTH, NORTH_EAST, NORTH_WEST, knight_attacks, pawn_attacks, slide, step,
};
use crate::rules::attacks::{attacks_for, blockers};
use crate::rules::{Bitboard, Color, Piece, PieceKind};

#[inline(always)]
pub fn passed(block: &Block) -> Squares {
    of_pawns(block, |white, black| {
        white & !below(black | beside(black)) | black & !above(white | beside(white))
    })
}

#[inline(always)]
pub fn isolated(block: &Block) -> Squares {
    let alone = |pawns| pawns & !beside(pawns | above(pawns) | below(pawns));
    of_pawns(block, |white, black| alone(white) | alone(black))
}

#[inline(always)]
pub fn doubled(block: &Block) -> Squares {
    let stacked = |pawns| pawns & (above(pawns) | below(pawns));
    of_pawns(block, |white, black| stacked(white) | stacked(black))
}

#[inline(always)]
fn of_pawns(block: &Block, choose: impl Fn(u64, u64) -> u64) -> Squares {
    let pawns = |color, lane| block.pieces(color, PieceKind::Pawn, lane);
    each_lane(
        #[inline(always)]
        |lane| choose(pawns(Color::White, lane), pawns(Color::Black, lane)),
    )
}

#[inline(always)]
fn beside(squares: u64) -> u64 {
    step(squares, EAST) | step(squares, -EAST)
}

#[inline(always)]
fn above(squares: u64) -> u64 {
    slide(squares, u64::MAX, NORTH)
}

#[inline(always)]
fn below(squares: u64) -> u64 {
    slide(squares, u64::MAX, -NORTH)
}

#[inline(always)]
pub fn pinned(block: &Block) -> Squares {
    let mut pinned = [0; LANES];
    for (lane, pinned) in pinned.iter_mut().enumerate() {
        for color in Color::all() {
            let Some(king) = Bitboard::new(block.pieces(color, PieceKind::King, lane)).lsb() else {
                continue;
            };
            let enemy = |kind| Bitboard::new(movers(block, kind, lane) & block.color(color.opponent(), lane));
            let occupied = Bitboard::new(block.occupied(lane));
            let shields = blockers(king, enemy(PieceKind::Bishop), enemy(PieceKind::Rook), occupied);
            *pinned |= shields.inner() & block.color(color, lane);
        }
    }
    pinned
}

/// One piece for each way of attacking. Only a pawn's colour matters.
const WAYS: [Piece; 6] = [
    Piece::new(Color::White, PieceKind::Pawn),
    Piece::new(Color::Black, PieceKind::Pawn),
    Piece::new(Color::White, PieceKind::Knight),
    Piece::new(Color::White, PieceKind::Bishop),
    Piece::new(Color::White, PieceKind::Rook),
    Piece::new(Color::White, PieceKind::King),
];

/// Those of the pieces `among` some squares that attack one of the `targets`.
#[inline(always)]
pub fn attackers(block: &Block, among: &Squares, targets: &Squares, cpu: Cpu) -> Squares {
    let mut found = [0; LANES];
    for way in WAYS {
        let Some(pieces) = attacking_as(block, way, among) else { continue };
        // A piece attacks a square if the opponent's like piece would attack it from there.
        let origins = attacks(block, Piece::new(way.color().opponent(), way.kind()), targets, cpu);
        found = each_lane(|lane| found[lane] | pieces[lane] & origins[lane]);
    }
    found
}

/// The squares that the pieces on `origins` attack.
#[inline(always)]
pub fn attacked(block: &Block, origins: &Squares, cpu: Cpu) -> Squares {
    let mut found = [0; LANES];
    for way in WAYS {
        let Some(pieces) = attacking_as(block, way, origins) else { continue };
        let targets = attacks(block, way, &pieces, cpu);
        found = each_lane(|lane| found[lane] | targets[lane]);
    }
    found
}

/// The pieces `among` some squares that attack as `way` does, unless no lane has any.
#[inline(always)]
fn attacking_as(block: &Block, way: Piece, among: &Squares) -> Option<Squares> {
    let pieces = match way.kind() {
        PieceKind::Pawn => each_lane(|lane| among[lane] & block.pieces(way.color(), PieceKind::Pawn, lane)),
        kind => each_lane(|lane| among[lane] & movers(block, kind, lane)),
    };
    (pieces.iter().fold(0, |all, lane| all | lane) != 0).then_some(pieces)
}

/// A queen moves as a bishop and as a rook.
#[inline(always)]
fn movers(block: &Block, kind: PieceKind, lane: usize) -> u64 {
    let slides = matches!(kind, PieceKind::Bishop | PieceKind::Rook);
    block.kind(kind, lane) | if slides { block.kind(PieceKind::Queen, lane) } else { 0 }
}

/// What `piece` would attack from all the `origins` at once: an accelerator for [`plain_attacks`].
#[inline(always)]
fn attacks(block: &Block, piece: Piece, origins: &Squares, cpu: Cpu) -> Squares {
    match piece.kind() {
        _ if !cpu.accelerates() => plain_attacks(block, piece, origins),
        PieceKind::Pawn if piece.color().is_white() => each_lane(|lane| pawn_attacks(origins[lane], NORTH)),
        PieceKind::Pawn => each_lane(|lane| pawn_attacks(origins[lane], -NORTH)),
        PieceKind::Knight => each_lane(|lane| knight_attacks(origins[lane])),
        PieceKind::Bishop => slides::<NORTH_EAST, NORTH_WEST>(block, origins),
        PieceKind::Rook => slides::<NORTH, EAST>(block, origins),
        _ => each_lane(|lane| {
            let row = origins[lane] | beside(origins[lane]);
            beside(origins[lane]) | step(row, NORTH) | step(row, -NORTH)
        }),
    }
}

/// Both ways along two lines.
#[inline(always)]
fn slides<const ONE: i32, const OTHER: i32>(block: &Block, origins: &Squares) -> Squares {
    each_lane(
        #[inline(always)]
        |lane| {
            let (from, empty) = (origins[lane], !block.occupied(lane));
            slide(from, empty, ONE)
                | slide(from, empty, -ONE)
                | slide(from, empty, OTHER)
                | slide(from, empty, -OTHER)
        },
    )
}

#[cold]
fn plain_attacks(block: &Block, piece: Piece, origins: &Squares) -> Squares {
    each_lane(|lane| {
        let from = |origin| attacks_for(piece, origin, Bitboard::new(block.occupied(lane))).inner();
        Bitboard::new(origins[lane]).iter().fold(0, |all, origin| all | from(origin))
    })
}
