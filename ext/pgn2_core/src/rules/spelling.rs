//! Reading a move's text: well-formed SAN, and every other way that people write one.

use chessie::{File, PieceKind, Rank, Square};

use super::{MovePattern, Mover};

/// Every character that people use for a hyphen.
pub const DASHES: &[char] = &[
    '-', '\u{2010}', '\u{2011}', '\u{2012}', '–', '—', '\u{2015}', '\u{2212}', '\u{FE58}', '\u{FE63}',
    '\u{FF0D}',
];

const FIGURINES: &[(&str, char)] =
    &[("♔♚", 'K'), ("♕♛", 'Q'), ("♖♜", 'R'), ("♗♝", 'B'), ("♘♞", 'N'), ("♙♟", 'P')];

const NULL_MOVES: &[&str] = &["--", "Z0", "z0", "0000", "<>"];

/// Endings that say nothing which the position does not.
const IGNORED_ENDINGS: &[&str] = &["+", "#", "†", "‡", "e.p.", "e.p", "ep", " "];

/// No spelling is longer than this, in bytes.
pub const LONGEST: usize = 32;

pub fn piece_kind(letter: u8) -> Option<PieceKind> {
    b"PNBRQK".iter().position(|&known| known == letter).map(|index| PieceKind::all()[index])
}

pub fn square_named(name: &[u8]) -> Option<Square> {
    match *name {
        [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => {
            Some(Square::new(File::new_unchecked(file - b'a'), Rank::new_unchecked(rank - b'1')))
        }
        _ => None,
    }
}

/// Reads well-formed SAN, with or without a check sign, and `--`.
#[inline]
pub fn parse_san(text: &[u8]) -> Option<MovePattern> {
    let text = match text {
        [rest @ .., b'+' | b'#'] => rest,
        _ => text,
    };
    match *text {
        [b'a'..=b'h', ..] => parse_pawn_san(text),
        [b'@', _, _] | [b'P' | b'N' | b'B' | b'R' | b'Q', b'@', _, _] => parse_drop(text),
        [letter @ (b'N' | b'B' | b'R' | b'Q' | b'K'), ref hints @ .., file, rank] => {
            let mut pattern = MovePattern::new(piece_kind(letter)?.into(), square_named(&[file, rank])?);
            pattern.capture = hints.last() == Some(&b'x');
            with_hints(pattern, &hints[..hints.len() - usize::from(pattern.capture)])
        }
        [b'O', b'-', b'O'] => Some(MovePattern::new(Mover::ShortCastle, Square::A1)),
        [b'O', b'-', b'O', b'-', b'O'] => Some(MovePattern::new(Mover::LongCastle, Square::A1)),
        [b'-', b'-'] => Some(MovePattern::new(Mover::Pass, Square::A1)),
        _ => None,
    }
}

#[inline]
fn parse_pawn_san(text: &[u8]) -> Option<MovePattern> {
    let (text, promotion) = match *text {
        [ref rest @ .., b'=', letter @ (b'N' | b'B' | b'R' | b'Q' | b'K')] => (rest, piece_kind(letter)),
        _ => (text, None),
    };
    let (to, capture) = match text {
        [_, b'x', to @ ..] => (square_named(to)?, true),
        to => (square_named(to)?, false),
    };
    let mover = if capture && text[0] == b'b' { Mover::PawnOrBishop } else { Mover::Pawn };
    Some(MovePattern { files: 1 << (text[0] - b'a'), promotion, capture, ..MovePattern::new(mover, to) })
}

/// A pawn may go without its letter.
#[cold]
fn parse_drop(text: &[u8]) -> Option<MovePattern> {
    let (kind, square) = match text {
        [b'@', square @ ..] => (PieceKind::Pawn, square),
        [letter, b'@', square @ ..] => (piece_kind(letter.to_ascii_uppercase())?, square),
        _ => return None,
    };
    Some(MovePattern::drop(kind, square_named(square)?))
}

#[inline]
fn with_hints(mut pattern: MovePattern, mut hints: &[u8]) -> Option<MovePattern> {
    if let [file @ b'a'..=b'h', ref rest @ ..] = *hints {
        (pattern.files, hints) = (1 << (file - b'a'), rest);
    }
    if let [rank @ b'1'..=b'8', ref rest @ ..] = *hints {
        (pattern.ranks, hints) = (1 << (rank - b'1'), rest);
    }
    hints.is_empty().then_some(pattern)
}

/// Reads a move in any accepted spelling, without `!` or `?`.
pub fn parse(text: &str) -> Option<MovePattern> {
    parse_san(text.as_bytes()).or_else(|| parse_uci(text.as_bytes())).or_else(|| parse_odd(text))
}

/// [`parse`] for a move as a user gives it, with any space around it and `!` or `?` after it.
pub fn parse_given(text: &str) -> Option<MovePattern> {
    parse(text.trim().trim_end_matches(['!', '?']))
}

/// Reads plain UCI, where a null move is `0000`.
pub fn parse_uci(text: &[u8]) -> Option<MovePattern> {
    let promotion = match *text {
        [b'0', b'0', b'0', b'0'] => return Some(MovePattern::new(Mover::Pass, Square::A1)),
        [_, _, _, _] => None,
        [_, _, _, _, letter @ (b'n' | b'b' | b'r' | b'q' | b'k')] => piece_kind(letter.to_ascii_uppercase()),
        _ => return None,
    };
    Some(MovePattern::between(square_named(&text[..2])?, square_named(&text[2..4])?, promotion))
}

#[cold]
fn parse_odd(text: &str) -> Option<MovePattern> {
    if text.len() > LONGEST {
        return None;
    }
    let plain: String = text.chars().filter_map(plain_letter).collect();
    // The check sign may stand before the promotion.
    let plain = plain.replace("+=", "=").replace("#=", "=");
    let mut text = plain.as_str();
    while let Some(shorter) = IGNORED_ENDINGS.iter().find_map(|ending| text.strip_suffix(ending)) {
        text = shorter;
    }
    if NULL_MOVES.contains(&text) {
        return Some(MovePattern::new(Mover::Pass, Square::A1));
    }
    match text.replace(['0', 'o', 'О'], "O").as_str() {
        "O-O" | "OO" if text != "00" => Some(MovePattern::new(Mover::ShortCastle, Square::A1)),
        "O-O-O" | "OOO" if text != "000" => Some(MovePattern::new(Mover::LongCastle, Square::A1)),
        _ => parse_squares(text.as_bytes()).or_else(|| parse_drop(text.as_bytes())),
    }
}

fn plain_letter(letter: char) -> Option<char> {
    match letter {
        // Variation selectors follow figurines that were typed as emoji.
        '\u{FE0E}' | '\u{FE0F}' => None,
        '×' | ':' | 'X' => Some('x'),
        _ if DASHES.contains(&letter) => Some('-'),
        _ if letter.is_ascii() => Some(letter),
        _ => Some(FIGURINES.iter().find(|(drawn, _)| drawn.contains(letter)).map_or(letter, |entry| entry.1)),
    }
}

/// Reads `[piece][file][rank][x or -]square[promotion]`.
fn parse_squares(text: &[u8]) -> Option<MovePattern> {
    let (text, promotion) = match *text {
        [ref rest @ .., b'(', letter, b')'] | [ref rest @ .., b'=' | b'/', letter] => {
            (rest.strip_suffix(b"=").unwrap_or(rest), Some(piece_kind(letter.to_ascii_uppercase())?))
        }
        [.., b'1' | b'8', letter] if letter.is_ascii_alphabetic() && letter != b'x' => {
            (&text[..text.len() - 1], Some(piece_kind(letter.to_ascii_uppercase())?))
        }
        _ => (text, None),
    };
    let (text, trailing_capture) =
        text.strip_suffix(b"x").filter(|rest| rest.len() > 2).map_or((text, false), |rest| (rest, true));
    let (origin, to) = text.split_at_checked(text.len().checked_sub(2)?)?;
    let (origin, capture) = match origin {
        [rest @ .., mark @ (b'x' | b'-')] if !rest.is_empty() => (rest, *mark == b'x'),
        _ => (origin, trailing_capture),
    };
    let to = square_named(to)?;
    let (mover, hints) = match *origin {
        [b'a'..=b'h', b'1'..=b'8'] => (Mover::Any, origin),
        [b'b'] if matches!(to.file(), File::A | File::C) => (Mover::PawnOrBishop, origin),
        [] | [b'a' | b'c'..=b'h'] => (Mover::Pawn, origin),
        [letter, ref hints @ ..] => (piece_kind(letter.to_ascii_uppercase())?.into(), hints),
    };
    let mut pattern = with_hints(MovePattern { promotion, capture, ..MovePattern::new(mover, to) }, hints)?;
    if mover == Mover::Pawn && hints.is_empty() && !capture {
        pattern.files = 1 << to.file().inner();
    }
    let may_promote = matches!(mover, Mover::Pawn | Mover::PawnOrBishop | Mover::Any);
    (promotion.is_none() || may_promote).then_some(pattern)
}

/// The SAN of castling or a pass, which needs no position. The check sign comes from `written`.
pub fn squareless_name(pattern: MovePattern, written: &str) -> Option<String> {
    let name = match pattern.mover {
        Mover::ShortCastle => "O-O",
        Mover::LongCastle => "O-O-O",
        Mover::Pass => "--",
        _ => return None,
    };
    Some(name.chars().chain(written.chars().last().filter(|sign| matches!(sign, '+' | '#'))).collect())
}

/// A move as a user may give it, without the check signs and the `!` or `?` at its end.
pub fn without_signs(text: &str) -> &str {
    text.trim_end_matches(['+', '#', '!', '?'])
}

/// Castling in any spelling, as SAN has it and with its signs as they are.
pub fn lettered_castling(text: &str) -> Option<String> {
    if !text.starts_with(['0', 'o', 'O', 'О']) {
        return None;
    }
    let bare = without_signs(text);
    let pattern = parse(bare).filter(|pattern| pattern.mover.castling_side().is_some())?;
    let signs = &text[bare.trim_end_matches(['†', '‡']).len()..];
    Some(squareless_name(pattern, "")? + signs)
}
