//! `PGN::Native::Board`: between FEN's first field and the `[file][rank]` arrays of a `PGN::Board`.

use magnus::value::ReprValue;
use magnus::{Error, Module, Object, RArray, RModule, RString, Ruby, Value};
use pgn2_core::rules::{Board, File, Piece, Rank, Square, fen};

use crate::errors;

pub fn to_squares(ruby: &Ruby, board: &Board) -> RArray {
    let letter = |file, rank| board.piece_at(Square::new(file, rank)).map(|piece| piece.char());
    ruby.ary_from_iter(
        File::iter().map(|file| ruby.ary_from_iter(Rank::iter().map(|rank| letter(file, rank)))),
    )
}

fn piece_named(letter: Value) -> Option<Piece> {
    let letter = RString::from_value(letter).filter(|letter| letter.len() == 1)?;
    fen::piece_lettered(letter.to_char().ok()?)
}

fn from_squares(ruby: &Ruby, squares: Value) -> Result<Board, Error> {
    let invalid =
        |reason: String| errors::named(ruby, "InvalidPositionError", format!("invalid board: {reason}"));
    let eight = |value| {
        let array = RArray::from_value(value).filter(|array| array.len() == 8);
        array.ok_or_else(|| invalid("the squares are not 8 files of 8 ranks".into()))
    };
    let mut board = Board::new();
    for (file, column) in File::iter().zip(eight(squares)?) {
        for (rank, letter) in Rank::iter().zip(eight(column)?).filter(|(_, letter)| !letter.is_nil()) {
            let square = Square::new(file, rank);
            let piece = piece_named(letter);
            board.place(
                piece.ok_or_else(|| invalid(format!("{square} holds neither a FEN letter nor nil")))?,
                square,
            );
        }
    }
    Ok(board)
}

/// Whether `squares` holds exactly this board. It runs before each query on a position whose board was taken.
pub fn shows(board: &Board, squares: Value) -> bool {
    let eight = |value| RArray::from_value(value).filter(|array| array.len() == 8);
    // SAFETY: nothing here allocates or runs Ruby code.
    let holds = |square, entry: Value| match board.piece_at(square) {
        Some(piece) => RString::from_value(entry)
            .is_some_and(|letter| unsafe { letter.as_slice() } == [piece.char() as u8]),
        None => entry.is_nil(),
    };
    // SAFETY: likewise.
    let shows_file = |file, column: RArray| {
        Rank::iter()
            .zip(unsafe { column.as_slice() })
            .all(|(rank, &entry)| holds(Square::new(file, rank), entry))
    };
    // SAFETY: likewise.
    eight(squares).is_some_and(|columns| {
        let mut files = File::iter().zip(unsafe { columns.as_slice() });
        files.all(|(file, &column)| eight(column).is_some_and(|column| shows_file(file, column)))
    })
}

/// Whether `letters` are the characters of `field`, one each: `join` and `==` without their cost.
fn spells(_: &Ruby, letters: RArray, field: RString) -> Result<bool, Error> {
    // SAFETY: nothing here allocates or runs Ruby code.
    let (letters, field) = unsafe { (letters.as_slice(), field.as_slice()) };
    // SAFETY: likewise.
    let is = |(&entry, &byte)| {
        RString::from_value(entry).is_some_and(|letter| unsafe { letter.as_slice() } == [byte])
    };
    Ok(letters.len() == field.len() && letters.iter().zip(field).all(is))
}

fn field(ruby: &Ruby, squares: Value) -> Result<RString, Error> {
    let mut text = Vec::with_capacity(72);
    fen::write_board(&from_squares(ruby, squares)?, &mut text);
    Ok(ruby.enc_str_new(text, ruby.utf8_encoding()))
}

fn squares(ruby: &Ruby, field: String) -> Result<RArray, Error> {
    let board = fen::parse_board(&field).map_err(|reason| errors::invalid_position(ruby, &field, reason))?;
    Ok(to_squares(ruby, &board))
}

pub fn define(native: RModule) -> Result<(), Error> {
    let module = native.define_module("Board")?;
    module.define_singleton_method("field", function!(field, 1))?;
    module.define_singleton_method("spells?", function!(spells, 2))?;
    module.define_singleton_method("squares", function!(squares, 1))
}
