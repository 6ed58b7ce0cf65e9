//! Forsyth-Edwards Notation, with the X-FEN and Shredder spellings of castling.

use chessie::{Bitboard, Board, Color, File, Piece, PieceKind, Rank, Square};

use super::spelling::{piece_kind, square_named};
use super::{CastlingSide, Problems, Setup};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenError {
    #[error("the FEN is empty")]
    Empty,
    #[error("the board has {0} ranks instead of 8")]
    RankCount(usize),
    #[error("rank {rank} has {squares} squares instead of 8")]
    RankWidth { rank: u8, squares: usize },
    #[error("{0:?} on the board is not a piece")]
    Piece(char),
    #[error("the side to move is {0:?} instead of w or b")]
    Turn(String),
    #[error("{0:?} is not a castling field")]
    Castling(String),
    #[error("{0:?} is not an en passant square")]
    EnPassant(String),
    #[error("{0:?} is not a halfmove clock")]
    Halfmove(String),
    #[error("{0:?} is not a move number")]
    Fullmove(String),
    #[error("{0:?} follows the last field")]
    ExtraField(String),
    /// In what a variant adds to a FEN.
    #[error("{0}")]
    Addition(String),
    #[error(transparent)]
    Unplayable(#[from] Problems),
    #[error("{}", .0.iter().map(FenError::to_string).collect::<Vec<_>>().join("; "))]
    Several(Vec<FenError>),
}

/// Reads a FEN, filling in missing fields after the board. An error gives every fault.
///
/// A castling field that names a rook's file turns `chess960` on.
pub fn parse(text: &str, chess960: bool) -> Result<Setup, FenError> {
    let mut fields = text.split_whitespace();
    let board = parse_board(fields.next().ok_or(FenError::Empty)?);
    let mut setup = Setup { chess960, ..Setup::new(*board.as_ref().unwrap_or(&Board::new())) };
    let has_board = board.is_ok();
    let outcomes = [
        board.map(drop),
        parse_turn(fields.next()).map(|turn| setup.turn = turn),
        parse_castling(&mut setup, fields.next().unwrap_or("-")),
        parse_en_passant(fields.next()).map(|square| setup.en_passant = square),
        parse_counter(fields.next(), FenError::Halfmove).map(|plies| setup.halfmove = plies),
        parse_counter(fields.next(), FenError::Fullmove).map(|number| setup.fullmove = number.max(1)),
        fields.next().map_or(Ok(()), |extra| Err(FenError::ExtraField(extra.into()))),
    ];
    let mut faults: Vec<FenError> = outcomes.into_iter().filter_map(Result::err).collect();
    if faults.is_empty() {
        return Ok(setup);
    }
    if has_board && !faults.iter().any(|fault| matches!(fault, FenError::Turn(_))) {
        faults.extend(setup.into_position().err().map(FenError::from));
    }
    // Text without eight ranks is no FEN at all, and its other words mean nothing.
    let stands_alone = faults.len() == 1 || matches!(faults[0], FenError::RankCount(_));
    Err(if stands_alone { faults.swap_remove(0) } else { FenError::Several(faults) })
}

fn parse_turn(field: Option<&str>) -> Result<Color, FenError> {
    match field {
        None | Some("w" | "W") => Ok(Color::White),
        Some("b" | "B") => Ok(Color::Black),
        Some(other) => Err(FenError::Turn(other.into())),
    }
}

fn parse_en_passant(field: Option<&str>) -> Result<Option<Square>, FenError> {
    match field {
        None | Some("-") => Ok(None),
        Some(name) => square_named(name.as_bytes()).map(Some).ok_or_else(|| FenError::EnPassant(name.into())),
    }
}

fn parse_counter(field: Option<&str>, error: fn(String) -> FenError) -> Result<u32, FenError> {
    match field {
        None | Some("-") => Ok(0),
        Some(digits) => digits.parse().map_err(|_| error(digits.into())),
    }
}

pub fn parse_board(field: &str) -> Result<Board, FenError> {
    let rank_count = field.split('/').count();
    if rank_count != 8 {
        return Err(FenError::RankCount(rank_count));
    }
    let mut board = Board::new();
    for (row, rank) in field.split('/').zip(Rank::iter().rev()) {
        let mut squares = 0;
        for letter in row.chars() {
            if let Some(gap @ 1..=9) = letter.to_digit(10) {
                squares += gap as usize;
                continue;
            }
            let piece = piece_lettered(letter).ok_or(FenError::Piece(letter))?;
            if squares < 8 {
                board.place(piece, Square::new(File::new_unchecked(squares as u8), rank));
            }
            squares += 1;
        }
        if squares != 8 {
            return Err(FenError::RankWidth { rank: rank.inner() + 1, squares });
        }
    }
    Ok(board)
}

/// The piece with this FEN letter.
pub fn piece_lettered(letter: char) -> Option<Piece> {
    let kind = piece_kind(u8::try_from(letter).ok()?.to_ascii_uppercase())?;
    Some(Piece::new(Color::from_case(letter), kind))
}

/// Sets the castling rights of `setup`, whose board must be in place, from a FEN's third field.
pub fn parse_castling(setup: &mut Setup, field: &str) -> Result<(), FenError> {
    setup.castling = Bitboard::EMPTY_BOARD;
    setup.chess960 |= field.bytes().any(|letter| matches!(letter, b'A'..=b'H' | b'a'..=b'h'));
    for letter in field.chars().filter(|&letter| letter != '-') {
        let color = Color::from_case(letter);
        setup.castling |= match letter.to_ascii_lowercase() {
            'k' => rook_for(setup, color, CastlingSide::Short),
            'q' => rook_for(setup, color, CastlingSide::Long),
            file @ 'a'..='h' => Square::new(File::new_unchecked(file as u8 - b'a'), Rank::first(color)),
            _ => return Err(FenError::Castling(field.into())),
        };
    }
    Ok(())
}

/// The rook that `K` or `Q` stands for: in Chess960 the outermost, otherwise the corner's.
fn rook_for(setup: &Setup, color: Color, side: CastlingSide) -> Square {
    let corner = if side == CastlingSide::Short { Square::H1 } else { Square::A1 };
    let king = setup.king_at_home(color).filter(|_| setup.chess960);
    king.and_then(|king| side.outermost(king, setup.board.rooks(color)))
        .unwrap_or(corner.rank_relative_to(color))
}

/// Appends all six fields. The text is ASCII.
pub fn write(setup: &Setup, out: &mut Vec<u8>) {
    write_four_fields(setup, setup.en_passant, out);
    write_counters(setup, out);
}

#[inline(always)]
pub fn write_counters(setup: &Setup, out: &mut Vec<u8>) {
    for counter in [setup.halfmove, setup.fullmove] {
        out.push(b' ');
        write_number(counter, out);
    }
}

/// Appends the fields that FEN shares with EPD, showing the given en passant square.
pub fn write_four_fields(setup: &Setup, en_passant: Option<Square>, out: &mut Vec<u8>) {
    write_board(&setup.board, out);
    out.extend_from_slice(if setup.turn.is_white() { b" w " } else { b" b " });
    write_castling(setup, out);
    match en_passant {
        Some(square) => {
            out.extend_from_slice(&[b' ', square.file().char() as u8, square.rank().char() as u8])
        }
        None => out.extend_from_slice(b" -"),
    }
}

pub fn write_board(board: &Board, out: &mut Vec<u8>) {
    let mut text = [0; 128];
    // It starts as if after a rank above the board, and ends as if before one below.
    let (mut length, mut last) = (0, 7);
    let mut append = |place: usize, letter: u8| {
        let (gap, gap_length) = &GAPS[last % 8][place - last - 1];
        text[length..length + gap.len()].copy_from_slice(gap);
        length += usize::from(*gap_length);
        text[length] = letter;
        (length, last) = (length + 1, place);
    };
    for flipped in Bitboard::new(board.occupied().inner().swap_bytes()) {
        let piece = board.piece_at(flipped.flipped_rank());
        append(8 + flipped.index(), piece.map_or(b'?', |piece| b"PNBRQKpnbrqk"[piece.index()]));
    }
    append(72, 0);
    out.extend_from_slice(&text[1..length - 2]);
}

/// What stands between two men in reading order, by the first one's file and the empty squares after it.
static GAPS: [[([u8; 17], u8); 65]; 8] = {
    let mut gaps = [[([0; 17], 0); 65]; 8];
    let mut index = 0;
    while index < 8 * 65 {
        let (text, length) = &mut gaps[index / 65][index % 65];
        let (mut file, mut empty) = (index / 65 + 1, index % 65);
        loop {
            let run = if file + empty < 8 { empty } else { 8 - file };
            if run > 0 && *length < 17 {
                text[*length as usize] = b'0' + run as u8;
                *length += 1;
            }
            if file + empty < 8 || *length == 17 {
                break;
            }
            text[*length as usize] = b'/';
            (*length, file, empty) = (*length + 1, 0, empty - run);
        }
        index += 1;
    }
    gaps
};

/// Appends X-FEN castling: `KQkq`, or the rook's file where another rook stands outside it.
pub fn write_castling(setup: &Setup, out: &mut Vec<u8>) {
    write_rights(setup, out, |color, rook| {
        if rook == rook_for(setup, color, CastlingSide::Short) {
            PieceKind::King.char()
        } else if rook == rook_for(setup, color, CastlingSide::Long) {
            PieceKind::Queen.char()
        } else {
            rook.file().char()
        }
    });
}

#[inline(always)]
fn write_rights(setup: &Setup, out: &mut Vec<u8>, letter_for: impl Fn(Color, Square) -> char) {
    if setup.castling.is_empty() {
        return out.push(b'-');
    }
    for color in Color::all() {
        let mut rooks = (setup.castling & Bitboard::first_rank(color)).inner();
        while let Some(bit) = rooks.checked_ilog2() {
            rooks ^= 1 << bit;
            let letter = letter_for(color, Square::from_bits_unchecked(bit as u8)) as u8;
            out.push(if color.is_white() {
                letter.to_ascii_uppercase()
            } else {
                letter.to_ascii_lowercase()
            });
        }
    }
}

#[inline(always)]
fn write_number(number: u32, out: &mut Vec<u8>) {
    for &digit in itoa::Buffer::new().format(number).as_bytes() {
        out.push(digit);
    }
}

impl Setup {
    pub fn fen(&self) -> String {
        let mut text = Vec::with_capacity(96);
        write(self, &mut text);
        String::from_utf8(text).expect("FEN is ASCII")
    }

    /// The FEN with each live castling right as its rook's file.
    pub fn shredder_fen(&self) -> String {
        let mut rights = Vec::new();
        write_rights(&Setup { castling: self.live_castling(), ..*self }, &mut rights, |_, rook| {
            rook.file().char()
        });
        let (fen, rights) = (self.fen(), String::from_utf8_lossy(&rights));
        let mut fields: Vec<&str> = fen.split(' ').collect();
        fields[2] = &rights;
        fields.join(" ")
    }
}
