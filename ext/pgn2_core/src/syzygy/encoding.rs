//! Turns a placing of pieces into its index in a table.
//!
//! The pieces form groups: a leading one that fixes the board's symmetry, then the other side's
//! pawns, then each run of like pieces. The index has a digit for each group, in mixed radix.

use arrayvec::ArrayVec;

use super::error::Damage;
use super::numbering::{self, KING_PAIRS, TRIPLES, choose, file, on_diagonal, pawn_number, rank};
use super::{MAX_PIECES, Material};
use crate::rules::Piece;

pub(super) type Pieces = ArrayVec<Piece, MAX_PIECES>;

const BAD_ORDER: Damage = "the table lists its pieces in an impossible order";
const PAWN_SQUARES: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lead {
    Kings,
    Triple,
    Pawns,
}

#[derive(Clone, Copy, Debug)]
struct Group {
    start: usize,
    length: usize,
    /// Squares that the group cannot use at the start of the board: the first rank, for pawns.
    first_square: u8,
    placings: u64,
    factor: u64,
}

#[derive(Debug)]
pub(super) struct Encoding {
    /// The order in which [`Encoding::index`] wants the squares.
    pub pieces: Pieces,
    /// One more than the largest index.
    pub size: u64,
    lead: Lead,
    groups: ArrayVec<Group, MAX_PIECES>,
}

impl Encoding {
    /// `digits` gives the places in the index of the leading group and of the other side's pawns.
    /// `pawn_file` is the leading pawn's, from 0 to 3.
    pub fn new(pieces: Pieces, digits: &[u8], pawn_file: u8) -> Result<Encoding, Damage> {
        let material = Material::from_pieces(pieces.iter().copied());
        let run = |start: usize| pieces[start..].iter().take_while(|&&piece| piece == pieces[start]).count();
        let (lead, length, placings) = match (material.has_pawns(), material.unique_pieces()) {
            (true, _) => (Lead::Pawns, run(0), numbering::pawn_placings(run(0), pawn_file, 7)),
            (false, 2) => (Lead::Kings, 2, KING_PAIRS),
            (false, _) => (Lead::Triple, 3, TRIPLES),
        };
        let mut groups = ArrayVec::new();
        groups.push(Group { start: 0, length, first_square: 0, placings, factor: 0 });
        let mut start = length;
        while start < pieces.len() {
            let length = run(start);
            let (first_square, squares) = if pieces[start].is_pawn() { (8, PAWN_SQUARES) } else { (0, 64) };
            let placings = choose(squares - start, length);
            groups.push(Group { start, length, first_square, placings, factor: 0 });
            start += length;
        }
        // Each side's pawns must be one group, at the front, with its own digit.
        let pawn_groups = if lead == Lead::Pawns { digits.len() } else { 0 };
        if groups.iter().enumerate().any(|(n, group)| pieces[group.start].is_pawn() != (n < pawn_groups)) {
            return Err(BAD_ORDER);
        }
        let size = assign_factors(&mut groups, digits)?;
        Ok(Encoding { pieces, size, lead, groups })
    }

    /// The index of the pieces on `squares`, which are changed. Only damage gives `None`.
    pub fn index(&self, squares: &mut [u8]) -> Option<u64> {
        let (lead, others) = self.groups.split_first()?;
        let mut index = self.lead_number(squares, lead.length)? * lead.factor;
        for group in others {
            let (placed, rest) = squares.split_at_mut(group.start);
            let members = &mut rest[..group.length];
            members.sort_unstable();
            for (nth, &square) in members.iter().enumerate() {
                let taken = placed.iter().filter(|&&other| other < square).count();
                index += choose(usize::from(square - group.first_square) - taken, nth + 1) * group.factor;
            }
        }
        (index < self.size).then_some(index)
    }

    /// Turns the board until the leading group is in its standard place, and numbers that group.
    fn lead_number(&self, squares: &mut [u8], length: usize) -> Option<u64> {
        if self.lead == Lead::Pawns {
            return Some(lead_pawns_number(squares, length));
        }
        let mirror = if file(squares[0]) > 3 { 7 } else { 0 } | if rank(squares[0]) > 3 { 56 } else { 0 };
        turn(squares, |square| square ^ mirror);
        let off_diagonal = squares[..length].iter().find(|&&square| !on_diagonal(square));
        if off_diagonal.is_some_and(|&square| rank(square) > file(square)) {
            turn(squares, |square| 8 * file(square) + rank(square));
        }
        match self.lead {
            Lead::Kings => numbering::king_pair(squares[0], squares[1]),
            _ => numbering::triple(squares[0], squares[1], squares[2]),
        }
    }
}

fn lead_pawns_number(squares: &mut [u8], count: usize) -> u64 {
    if squares[..count].iter().max_by_key(|&&pawn| pawn_number(pawn)).is_some_and(|&pawn| file(pawn) > 3) {
        turn(squares, |square| square ^ 7);
    }
    squares[..count].sort_unstable_by_key(|&pawn| pawn_number(pawn));
    let leader = squares[count - 1];
    let followers = squares[..count - 1].iter().zip(1..).map(|(&pawn, nth)| choose(pawn_number(pawn), nth));
    numbering::pawn_placings(count, file(leader), rank(leader)) + followers.sum::<u64>()
}

fn turn(squares: &mut [u8], symmetry: impl Fn(u8) -> u8) {
    for square in squares {
        *square = symmetry(*square);
    }
}

/// Gives the first groups the places in `digits`, and the rest the free places in turn.
fn assign_factors(groups: &mut [Group], digits: &[u8]) -> Result<u64, Damage> {
    let mut unplaced = digits.len()..groups.len();
    let mut size = 1;
    for place in 0..groups.len() {
        let chosen = digits.iter().position(|&digit| usize::from(digit) == place);
        let group = &mut groups[chosen.or_else(|| unplaced.next()).ok_or(BAD_ORDER)?];
        group.factor = size;
        size *= group.placings;
    }
    Ok(size)
}
