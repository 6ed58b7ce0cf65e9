//! `PGN::Native::Input`: the text of an EPD file that is compressed, archived or in UTF-16.

use std::sync::Arc;

use magnus::value::Opaque;
use magnus::{
    DataTypeFunctions, Error, Module, Object, RModule, RString, Ruby, Symbol, TypedData, Value, gc,
};
use pgn2_core::pgn::input::{self, Charset, Content, Input, Piece};

use crate::source;
use crate::under_gvl::UnderGvl;

const READ_BYTES: usize = 64 << 10;

#[derive(TypedData)]
#[magnus(class = "PGN::Native::Input", mark)]
pub struct NativeInput {
    origin: Opaque<Value>,
    input: UnderGvl<Input>,
}

impl DataTypeFunctions for NativeInput {
    fn mark(&self, marker: &gc::Marker) {
        marker.mark(self.origin);
    }
}

fn is_plain(_: &Ruby, head: RString) -> Result<bool, Error> {
    // SAFETY: Ruby does not run while the bytes are borrowed.
    Ok(input::is_plain(unsafe { head.as_slice() }))
}

fn new(ruby: &Ruby, origin: Value) -> Result<NativeInput, Error> {
    let (input, _) = source::open(ruby, origin, Charset::Detect, Arc::default())?;
    Ok(NativeInput { origin: origin.into(), input: UnderGvl::new(input.with_content(Content::Epd)) })
}

/// `[:text, bytes]`, `[:notice, message]`, `[:damage, message]` or `[:end_of_member, '']`, or `nil` at the end.
fn next(ruby: &Ruby, this: &NativeInput) -> Result<Option<(Symbol, RString)>, Error> {
    let mut buffer = vec![0; READ_BYTES];
    let piece = this.input.borrow(ruby)?.read(&mut buffer).map_err(|failure| source::error(ruby, failure))?;
    let (kind, content) = match piece {
        Piece::Text(length) => ("text", ruby.str_from_slice(&buffer[..length])),
        Piece::EndOfMember => ("end_of_member", ruby.str_new("")),
        Piece::Notice(message) => ("notice", ruby.str_new(&message)),
        Piece::Damage(message) => ("damage", ruby.str_new(&message)),
        Piece::End => return Ok(None),
    };
    Ok(Some((ruby.to_symbol(kind), content)))
}

fn close(ruby: &Ruby, this: &NativeInput) -> Result<(), Error> {
    drop(this.input.take(ruby));
    Ok(())
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativeInput>(ruby, native, "Input")?;
    class.define_singleton_method("plain?", function!(is_plain, 1))?;
    class.define_singleton_method("new", function!(new, 1))?;
    class.define_method("next", method!(next, 0))?;
    class.define_method("close", method!(close, 0))
}
