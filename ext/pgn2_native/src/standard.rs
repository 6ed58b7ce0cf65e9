//! `PGN::Native::Standard`: what export format may write.

use magnus::{Error, Module, Object, RModule, Ruby};
use pgn2_core::pgn::standard;

fn is_tag(_: &Ruby, name: String, value: String) -> Result<bool, Error> {
    Ok(standard::is_tag(&name, &value))
}

fn tag_name(_: &Ruby, name: String) -> Result<String, Error> {
    Ok(standard::tag_name(&name).into_owned())
}

/// The value, and whether it leaves out some of the original.
fn tag_value(_: &Ruby, name: String, value: String) -> Result<(String, bool), Error> {
    let value = standard::tag_value(&name, &value);
    Ok((value.text.into_owned(), value.is_partial))
}

fn printable(_: &Ruby, text: String) -> Result<String, Error> {
    Ok(standard::printable(&text).into_owned())
}

fn is_nag(_: &Ruby, word: String) -> Result<bool, Error> {
    Ok(standard::is_nag(&word))
}

pub fn define(native: RModule) -> Result<(), Error> {
    let module = native.define_module("Standard")?;
    module.define_singleton_method("tag?", function!(is_tag, 2))?;
    module.define_singleton_method("tag_name", function!(tag_name, 1))?;
    module.define_singleton_method("tag_value", function!(tag_value, 2))?;
    module.define_singleton_method("printable", function!(printable, 1))?;
    module.define_singleton_method("nag?", function!(is_nag, 1))
}
