//! `PGN::Native::Position`: the immutable, playable value behind a `PGN::Position`.

use magnus::{Error, Module, Object, RArray, RModule, RString, Ruby, StaticSymbol};
use pgn2_core::rules::{CastlingSide, MoveName, Piece, Position, Square};
use pgn2_core::variants::{AnyMove, AnyPosition, End};

use crate::bitboard::square_at;
use crate::{errors, perft, setup, variant};

#[magnus::wrap(class = "PGN::Native::Position", free_immediately, size, frozen_shareable, wb_protected)]
pub struct NativePosition(pub AnyPosition);

impl NativePosition {
    /// The legal move that `text` means, or the exception that says why there is none.
    pub fn parse_move(&self, ruby: &Ruby, text: &str) -> Result<AnyMove, Error> {
        self.0.parse_move(text).map_err(|reason| errors::illegal_move(ruby, &self.0, text, reason))
    }

    /// `what` is the plural of something that only standard chess has.
    pub fn standard(&self, ruby: &Ruby, what: &str) -> Result<&Position, Error> {
        self.0.standard().ok_or_else(|| {
            let message =
                format!("{what} are for standard chess only, and this is {}", self.0.variant().title());
            errors::named(ruby, "InvalidPositionError", message)
        })
    }
}

fn from_fen(
    ruby: &Ruby,
    fen: String,
    chess960: bool,
    variant: Option<String>,
) -> Result<NativePosition, Error> {
    let position = AnyPosition::from_fen(&fen, variant::named(ruby, variant)?, chess960);
    position.map(NativePosition).map_err(|reason| errors::invalid_position(ruby, &fen, reason))
}

fn start(ruby: &Ruby, variant: Option<String>) -> Result<NativePosition, Error> {
    Ok(NativePosition(variant::named(ruby, variant)?.start()))
}

fn chess960_start(_: &Ruby, number: usize) -> Result<Option<NativePosition>, Error> {
    Ok(Position::chess960_start(number).map(|start| NativePosition(start.into())))
}

fn after(ruby: &Ruby, position: &NativePosition, text: String) -> Result<NativePosition, Error> {
    Ok(NativePosition(position.0.after(position.parse_move(ruby, &text)?)))
}

fn san(ruby: &Ruby, position: &NativePosition, text: String) -> Result<RString, Error> {
    Ok(ruby.str_new(&position.0.san(position.parse_move(ruby, &text)?)))
}

fn lan(ruby: &Ruby, position: &NativePosition, text: String) -> Result<RString, Error> {
    Ok(ruby.str_new(&position.0.lan(position.parse_move(ruby, &text)?)))
}

fn uci(ruby: &Ruby, position: &NativePosition, text: String) -> Result<RString, Error> {
    Ok(ruby.str_new(&position.0.uci(position.parse_move(ruby, &text)?)))
}

fn is_legal(_: &Ruby, position: &NativePosition, text: String) -> Result<bool, Error> {
    Ok(position.0.parse_move(&text).is_ok_and(|mv| mv != AnyMove::PASS))
}

fn promotes(_: &Ruby, position: &NativePosition, from: u8, to: u8) -> Result<bool, Error> {
    Ok(position.0.promotes(square_at(from), square_at(to)))
}

/// The members of `PGN::Position::MoveDescription`, in order.
fn describe(ruby: &Ruby, native: &NativePosition, text: String) -> Result<Vec<Option<String>>, Error> {
    let (position, mv) = (&native.0, native.parse_move(ruby, &text)?);
    let us = position.turn;
    let played = (mv != AnyMove::PASS).then(|| mv.on_board());
    let letter = |kind| Piece::new(us, kind).char().to_string();
    let (from, side) =
        (played.filter(|_| mv.dropped().is_none()).map(|mv| mv.from()), played.and_then(CastlingSide::of));
    let victim = played.and_then(|mv| position.victim_square(mv));
    let letter_on = |square: Square| position.board.piece_at(square).map(|piece| piece.char().to_string());
    let castling_letter = |side| match (side, us.is_white()) {
        (CastlingSide::Short, true) => "K",
        (CastlingSide::Long, true) => "Q",
        (CastlingSide::Short, false) => "k",
        (CastlingSide::Long, false) => "q",
    };
    Ok(vec![
        from.map(Square::to_uci),
        played.map(|mv| side.map_or(mv.to(), |side| side.king_target(us)).to_uci()),
        from.and_then(letter_on).or(mv.dropped().map(letter)),
        victim.and_then(letter_on),
        victim.map(Square::to_uci),
        mv.promotion().map(letter),
        side.map(|side| castling_letter(side).to_owned()),
        Some(position.san(mv).to_string()),
        Some(position.uci(mv).to_string()),
    ])
}

/// The names of `moves`, sorted. A name fits a big-endian word, and words sort faster than strings.
fn sorted_names(ruby: &Ruby, moves: &[AnyMove], name: impl Fn(AnyMove) -> MoveName) -> Result<RArray, Error> {
    let word = |name: MoveName| {
        name.bytes().zip((0..8).rev()).map(|(byte, place)| u64::from(byte) << (8 * place)).sum()
    };
    let mut words: Vec<u64> = moves.iter().map(|&mv| word(name(mv))).collect();
    words.sort_unstable();
    Ok(ruby.ary_from_iter(words.iter().map(|word| {
        let length = 8 - word.trailing_zeros() as usize / 8;
        ruby.enc_str_new(&word.to_be_bytes()[..length], ruby.utf8_encoding())
    })))
}

fn legal_moves(ruby: &Ruby, position: &NativePosition) -> Result<RArray, Error> {
    sorted_names(ruby, &position.0.legal_moves(), |mv| position.0.uci(mv))
}

fn legal_moves_from(ruby: &Ruby, position: &NativePosition, square: u8) -> Result<RArray, Error> {
    let mut moves = position.0.legal_moves();
    moves.retain(|mv| mv.dropped().is_none() && mv.on_board().from() == square_at(square));
    sorted_names(ruby, &moves, |mv| position.0.uci(mv))
}

fn legal_moves_san(ruby: &Ruby, position: &NativePosition) -> Result<RArray, Error> {
    sorted_names(ruby, &position.0.legal_moves(), |mv| position.0.san(mv))
}

fn pseudo_legal_moves(ruby: &Ruby, position: &NativePosition) -> Result<RArray, Error> {
    sorted_names(ruby, &position.0.pseudo_legal_moves(), |mv| position.0.uci(mv))
}

fn is_checkmate(_: &Ruby, position: &NativePosition) -> Result<bool, Error> {
    Ok(position.0.is_checkmate())
}

fn is_stalemate(_: &Ruby, position: &NativePosition) -> Result<bool, Error> {
    Ok(position.0.is_stalemate())
}

fn is_variant_end(_: &Ruby, position: &NativePosition) -> Result<bool, Error> {
    Ok(position.0.variant_end().is_some())
}

fn variant_winner(ruby: &Ruby, position: &NativePosition) -> Result<Option<StaticSymbol>, Error> {
    let winner = position.0.variant_end().and_then(End::winner);
    Ok(winner.map(|side| ruby.sym_new(if side.is_white() { "white" } else { "black" })))
}

fn has_impossible_check(_: &Ruby, position: &NativePosition) -> Result<bool, Error> {
    Ok(position.0.has_impossible_check())
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativePosition>(ruby, native, "Position")?;
    class.define_singleton_method("from_fen", function!(from_fen, 3))?;
    class.define_singleton_method("start", function!(start, 1))?;
    class.define_singleton_method("chess960_start", function!(chess960_start, 1))?;
    class.define_method("after", method!(after, 1))?;
    class.define_method("san", method!(san, 1))?;
    class.define_method("lan", method!(lan, 1))?;
    class.define_method("uci", method!(uci, 1))?;
    class.define_method("legal?", method!(is_legal, 1))?;
    class.define_method("promotes?", method!(promotes, 2))?;
    class.define_method("describe", method!(describe, 1))?;
    class.define_method("legal_moves", method!(legal_moves, 0))?;
    class.define_method("legal_moves_from", method!(legal_moves_from, 1))?;
    class.define_method("legal_moves_san", method!(legal_moves_san, 0))?;
    class.define_method("pseudo_legal_moves", method!(pseudo_legal_moves, 0))?;
    class.define_method("checkmate?", method!(is_checkmate, 0))?;
    class.define_method("stalemate?", method!(is_stalemate, 0))?;
    class.define_method("impossible_check?", method!(has_impossible_check, 0))?;
    class.define_method("variant_end?", method!(is_variant_end, 0))?;
    class.define_method("variant_winner", method!(variant_winner, 0))?;
    perft::define(class)?;
    setup::define_queries(class)
}
