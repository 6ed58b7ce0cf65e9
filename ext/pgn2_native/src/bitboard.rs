//! `PGN::Native::Bitboard`: the attack tables. A square is its bit, and a colour is whether it is White.

use magnus::{Error, Module, Object, RModule, Ruby};
use pgn2_core::rules::attacks::{attacks_for, ray_between, ray_containing};
use pgn2_core::rules::{self, Bitboard, Color, Square, fen, geometry};

pub fn square_at(bit: u8) -> Square {
    Square::from_bits_unchecked(bit % 64)
}

pub fn side(white: bool) -> Color {
    if white { Color::White } else { Color::Black }
}

fn attacks(_: &Ruby, letter: char, square: u8, occupied: u64) -> Result<Option<u64>, Error> {
    let piece = fen::piece_lettered(letter);
    Ok(piece.map(|piece| attacks_for(piece, square_at(square), Bitboard::new(occupied)).inner()))
}

fn pawn_pushes(_: &Ruby, square: u8, white: bool, occupied: u64) -> Result<u64, Error> {
    Ok(rules::pawn_pushes(square_at(square), side(white), Bitboard::new(occupied)).inner())
}

fn ray(_: &Ruby, from: u8, to: u8) -> Result<u64, Error> {
    let (from, to) = (square_at(from), square_at(to));
    let line = ray_containing(from, to);
    Ok(if from != to && line.intersects(to) { (ray_between(from, to) | to).inner() } else { 0 })
}

fn distance(_: &Ruby, from: u8, to: u8) -> Result<u8, Error> {
    Ok(geometry::distance(square_at(from), square_at(to)))
}

fn manhattan_distance(_: &Ruby, from: u8, to: u8) -> Result<u8, Error> {
    Ok(geometry::manhattan_distance(square_at(from), square_at(to)))
}

fn knight_distance(_: &Ruby, from: u8, to: u8) -> Result<u8, Error> {
    Ok(geometry::knight_distance(square_at(from), square_at(to)))
}

/// Sorted by name, which is file by file.
fn names(_: &Ruby, squares: u64) -> Result<Vec<String>, Error> {
    let mut names: Vec<_> = Bitboard::new(squares).iter().map(Square::to_uci).collect();
    names.sort_unstable();
    Ok(names)
}

pub fn define(native: RModule) -> Result<(), Error> {
    let module = native.define_module("Bitboard")?;
    module.define_singleton_method("attacks", function!(attacks, 3))?;
    module.define_singleton_method("pawn_pushes", function!(pawn_pushes, 3))?;
    module.define_singleton_method("ray", function!(ray, 2))?;
    module.define_singleton_method("distance", function!(distance, 2))?;
    module.define_singleton_method("manhattan_distance", function!(manhattan_distance, 2))?;
    module.define_singleton_method("knight_distance", function!(knight_distance, 2))?;
    module.define_singleton_method("names", function!(names, 1))
}
