//! `PGN::Native::Setup`: any arrangement of pieces. Its queries are also `PGN::Native::Position`'s.

use magnus::value::ReprValue;
use magnus::{Error, Module, Object, RArray, RClass, RModule, Ruby, TryConvert, TypedData, Value};
use pgn2_core::rules::{Color, Problem, Setup, Square, fen};
use pgn2_core::variants::VariantSetup;

use crate::bitboard::{side, square_at};
use crate::position::NativePosition;
use crate::{board, errors, variant};

#[magnus::wrap(class = "PGN::Native::Setup", free_immediately, size, frozen_shareable, wb_protected)]
pub struct NativeSetup(VariantSetup);

/// A `Native::Setup` or a `Native::Position`.
struct AnySetup(VariantSetup);

impl TryConvert for AnySetup {
    fn try_convert(value: Value) -> Result<AnySetup, Error> {
        if value.is_kind_of(NativePosition::class(&Ruby::get_with(value))) {
            return Ok(AnySetup(<&NativePosition>::try_convert(value)?.0.setup()));
        }
        Ok(AnySetup(<&NativeSetup>::try_convert(value)?.0))
    }
}

fn from_fen(
    ruby: &Ruby,
    text: String,
    chess960: bool,
    variant: Option<String>,
) -> Result<NativeSetup, Error> {
    VariantSetup::parse(&text, variant::named(ruby, variant)?, chess960)
        .map(NativeSetup)
        .map_err(|reason| errors::invalid_position(ruby, &text, reason))
}

/// The variant's FEN with this one's pockets and checks, and the six standard fields of `text`.
fn fen_with(ruby: &Ruby, setup: AnySetup, text: String) -> Result<String, Error> {
    let fields = fen::parse(&text, setup.0.chess960)
        .map_err(|reason| errors::invalid_position(ruby, &text, reason))?;
    Ok(setup.0.with_fields(fields).fen())
}

fn squares(ruby: &Ruby, setup: AnySetup) -> Result<RArray, Error> {
    Ok(board::to_squares(ruby, &setup.0.board))
}

fn castling_field(setup: &Setup) -> String {
    let mut field = Vec::new();
    fen::write_castling(setup, &mut field);
    field.into_iter().map(char::from).collect()
}

fn problems(setup: &VariantSetup) -> Vec<&'static str> {
    let fatal = setup.problems().into_iter().map(|problem| match problem {
        Problem::NoKing(Color::White) => "no_white_king",
        Problem::NoKing(Color::Black) => "no_black_king",
        Problem::TooManyKings(Color::White) => "too_many_white_kings",
        Problem::TooManyKings(Color::Black) => "too_many_black_kings",
        Problem::PawnOnBackRank => "pawn_on_back_rank",
        Problem::OpponentInCheck => "opponent_in_check",
        Problem::Other(problem) => problem.name,
    });
    let stale =
        [(setup.has_stale_castling(), "stale_castling"), (setup.has_stale_en_passant(), "stale_en_passant")];
    fatal.chain(stale.into_iter().filter_map(|(holds, name)| holds.then_some(name))).collect()
}

fn piece_bitboard(setup: &Setup, letter: char) -> Option<u64> {
    fen::piece_lettered(letter).map(|piece| setup.board.piece(piece).inner())
}

/// Binds a method that cannot fail, written as a closure on the set-up and its arguments.
macro_rules! query {
    ($class:ident, $name:literal, $arity:tt, |$setup:ident $(, $argument:ident: $type:ty)*| $body:expr) => {
        $class.define_method(
            $name,
            method!(|_: &Ruby, AnySetup($setup): AnySetup $(, $argument: $type)*| Ok::<_, Error>($body), $arity),
        )?
    };
}

pub fn define_queries(class: RClass) -> Result<(), Error> {
    query!(class, "fen", 0, |setup| setup.fen());
    query!(class, "standard_fen", 0, |setup| setup.standard.fen());
    query!(class, "shredder_fen", 0, |setup| setup.shredder_fen());
    query!(class, "mirrored_fen", 0, |setup| setup.mirror().fen());
    query!(class, "chess960_number", 0, |setup| setup.chess960_number());
    query!(class, "piece_at", 1, |setup, square: u8| setup
        .board
        .piece_at(square_at(square))
        .map(|piece| piece.char()));
    query!(class, "shows?", 1, |setup, squares: Value| board::shows(&setup.board, squares));
    query!(class, "chess960?", 0, |setup| setup.chess960);
    query!(class, "white_to_move?", 0, |setup| setup.turn.is_white());
    query!(class, "live_castling", 0, |setup| castling_field(&Setup {
        castling: setup.live_castling(),
        ..*setup
    }));
    query!(class, "en_passant", 0, |setup| setup.en_passant.map(Square::to_uci));
    query!(class, "halfmove", 0, |setup| setup.halfmove);
    query!(class, "fullmove", 0, |setup| setup.fullmove);
    query!(class, "problems", 0, |setup| problems(&setup));
    query!(class, "key", 0, |setup| setup.key());
    query!(class, "zobrist", 0, |setup| setup.identity_key());
    query!(class, "same_position?", 1, |setup, other: AnySetup| setup.is_same_position(&other.0));
    query!(class, "checkers", 0, |setup| setup.checking_pieces().inner());
    query!(class, "pinned", 1, |setup, white: bool| setup.pinned_pieces(side(white)).inner());
    query!(class, "pin_ray", 1, |setup, square: u8| setup.pin_ray(square_at(square)).inner());
    query!(class, "attacks", 1, |setup, square: u8| setup.attacks_from(square_at(square)).inner());
    query!(class, "attackers", 2, |setup, square: u8, white: bool| {
        setup.attackers_of(square_at(square), side(white)).inner()
    });
    query!(class, "push_mask", 0, |setup| setup.push_mask().inner());
    query!(class, "capture_mask", 0, |setup| setup.capture_mask().inner());
    query!(class, "side_bitboard", 1, |setup, white: bool| setup.board.color(side(white)).inner());
    query!(class, "piece_bitboard", 1, |setup, letter: char| piece_bitboard(&setup, letter));
    query!(class, "material", 0, |setup| setup.material());
    query!(class, "cannot_mate?", 1, |setup, white: bool| setup.cannot_win(side(white)));
    query!(class, "insufficient_material?", 0, |setup| setup.is_insufficient_material());
    query!(class, "variant", 0, |setup| setup.variant.symbol());
    query!(class, "pocket", 1, |setup, white: bool| setup.extras.pockets[side(white).index()].to_vec());
    query!(class, "promoted", 0, |setup| setup.extras.promoted.inner());
    query!(class, "remaining_checks", 1, |setup, white: bool| {
        setup.variant.counts_checks().then(|| setup.extras.remaining_checks[side(white).index()])
    });
    class.define_method("fen_with", method!(fen_with, 1))?;
    query!(class, "identical?", 1, |setup, other: AnySetup| setup == other.0);
    class.define_method("squares", method!(squares, 0))
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativeSetup>(ruby, native, "Setup")?;
    class.define_singleton_method("from_fen", function!(from_fen, 3))?;
    define_queries(class)
}
