//! `PGN::Native::Board`: between FEN's first field and the `[file][rank]` arrays of a `PGN::Board`.

use magnus::value::ReprValue;
use magnus::{Error, Module, Object, RArray, RModule, RString, Ruby, Value};
use pgn2_core::rules::{Board, File, Piece, Rank, Square, fen};

use crate::bitboard::square_at;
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

fn is_letter(entry: Value, letter: u8) -> bool {
    // SAFETY: the bytes are compared at once.
    RString::from_value(entry).is_some_and(|text| unsafe { text.as_slice() } == [letter])
}

/// Whether `array` has `length` entries that all pass `test`, which must not allocate or run Ruby code.
unsafe fn all_entries(array: Value, length: usize, test: impl Fn(usize, Value) -> bool) -> bool {
    let Some(array) = RArray::from_value(array) else { return false };
    // SAFETY: nothing can change or move the array meanwhile.
    let entries = unsafe { array.as_slice() };
    entries.len() == length && entries.iter().enumerate().all(|(index, &entry)| test(index, entry))
}

/// Whether `squares` holds exactly this board. It runs before each query on a position whose board was taken.
pub fn shows(board: &Board, squares: Value) -> bool {
    let holds = |file: usize, rank: usize, entry: Value| {
        let piece = board.piece_at(square_at((rank * 8 + file) as u8));
        piece.map_or(entry.is_nil(), |piece| is_letter(entry, piece.char() as u8))
    };
    // SAFETY: the tests only read.
    unsafe {
        all_entries(squares, 8, |file, column| all_entries(column, 8, |rank, entry| holds(file, rank, entry)))
    }
}

/// Whether `letters` are the characters of `field`, one each: `join` and `==` without their cost.
fn spells(_: &Ruby, letters: Value, field: RString) -> Result<bool, Error> {
    // SAFETY: the test only reads.
    Ok(unsafe {
        let field = field.as_slice();
        all_entries(letters, field.len(), |index, entry| is_letter(entry, field[index]))
    })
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
