//! `PGN::Native::Spelling`: what a move's text says without a position, for `PGN::Move` and pictures.

use magnus::{Error, Module, Object, RModule, Ruby};
use pgn2_core::rules::{Color, MovePattern, Mover, PieceKind, spelling};

/// The piece (or `O-O`, or `O-O-O`), the origin's hints, the destination, the promotion, and whether it captures.
type Parts = (String, String, Option<String>, Option<char>, bool);

fn parts(_: &Ruby, text: String) -> Result<Option<Parts>, Error> {
    Ok(parse(&text).and_then(take_apart))
}

/// The origin and the destination, as far as the text gives them, or `nil` for what is no move.
fn squares(_: &Ruby, text: String, by_white: bool) -> Result<Option<Vec<String>>, Error> {
    let color = if by_white { Color::White } else { Color::Black };
    Ok(parse(&text).map(|pattern| {
        pattern.origin().into_iter().chain(pattern.destination(color)).map(|square| square.to_uci()).collect()
    }))
}

fn parse(text: &str) -> Option<MovePattern> {
    spelling::parse_given(text)
}

fn take_apart(pattern: MovePattern) -> Option<Parts> {
    let castling = |name: &str| Some((name.to_owned(), String::new(), None, None, false));
    let kind = match pattern.mover {
        Mover::ShortCastle => return castling("O-O"),
        Mover::LongCastle => return castling("O-O-O"),
        Mover::Drop => {
            let piece = pattern.promotion?.char().to_ascii_uppercase();
            return Some((piece.into(), String::new(), Some(pattern.to.to_uci()), None, false));
        }
        Mover::PawnOrBishop => PieceKind::Pawn,
        mover => mover.kind()?,
    };
    let is_push = kind == PieceKind::Pawn && pattern.files == 1 << pattern.to.file().inner();
    let hint = |bits: u8, first: u8| {
        (bits != MovePattern::ANYWHERE).then(|| char::from(first + bits.trailing_zeros() as u8))
    };
    let hints = hint(pattern.files, b'a').filter(|_| !is_push).into_iter().chain(hint(pattern.ranks, b'1'));
    let letter = |kind: PieceKind| kind.char().to_ascii_uppercase();
    let promotion = pattern.promotion.map(letter);
    Some((letter(kind).into(), hints.collect(), Some(pattern.to.to_uci()), promotion, pattern.capture))
}

pub fn define(native: RModule) -> Result<(), Error> {
    let module = native.define_module("Spelling")?;
    module.define_singleton_method("parts", function!(parts, 1))?;
    module.define_singleton_method("squares", function!(squares, 2))
}
