//! `PGN::Native::Variant`: the names of the variants.

use magnus::{Error, Module, Object, RModule, Ruby};
use pgn2_core::pgn::variant_named;
use pgn2_core::variants::{Variant, VariantSetup};

use crate::errors;

/// `None` is standard chess.
pub fn named(ruby: &Ruby, name: Option<String>) -> Result<Variant, Error> {
    name.map_or(Ok(Variant::Standard), |name| {
        Variant::named(&name).ok_or_else(|| errors::named(ruby, "InvalidArgumentError", "no such variant"))
    })
}

/// The symbol of the variant that a `Variant` tag names, and whether that says Chess960.
fn of_tag(_: &Ruby, value: String) -> Result<Option<(&'static str, bool)>, Error> {
    Ok(variant_named(&value).ok().map(|(variant, chess960)| (variant.symbol(), chess960)))
}

/// The symbol of the variant whose pockets or checks a FEN has.
fn shown_by(_: &Ruby, fen: String) -> Result<Option<&'static str>, Error> {
    Ok(VariantSetup::variant_shown_by(&fen).map(Variant::symbol))
}

/// Each variant's symbol, and the value of its tag.
fn titles(_: &Ruby) -> Result<Vec<(&'static str, &'static str)>, Error> {
    Ok(Variant::ALL.map(|variant| (variant.symbol(), variant.title())).into())
}

pub fn define(native: RModule) -> Result<(), Error> {
    let module = native.define_module("Variant")?;
    module.define_singleton_method("of_tag", function!(of_tag, 1))?;
    module.define_singleton_method("shown_by", function!(shown_by, 1))?;
    module.define_singleton_method("titles", function!(titles, 0))
}
