//! `PGN::Native::Selection`: the chosen games of one input, one at a time.

use std::sync::Arc;

use magnus::typed_data::Obj;
use magnus::value::Opaque;
use magnus::{
    DataTypeFunctions, Error, IntoValue, Module, Object, RArray, RModule, Ruby, TypedData, Value, gc,
};
use pgn2_core::pgn::Checking;
use pgn2_core::query::{Selected, Selection, Selector};

use crate::game::NativeGame;
use crate::query::{self, NativeQuery};
use crate::reader::{NativeReader, error_fields};
use crate::tag_tests::RubyHost;
use crate::under_gvl::UnderGvl;

#[derive(TypedData)]
#[magnus(class = "PGN::Native::Selection", mark)]
pub struct NativeSelection {
    /// It keeps alive the Ruby object that the selection reads from.
    reader: Opaque<Obj<NativeReader>>,
    selection: UnderGvl<Selection>,
}

impl DataTypeFunctions for NativeSelection {
    fn mark(&self, marker: &gc::Marker) {
        marker.mark(self.reader);
    }
}

/// Takes over `reader`.
fn new(
    ruby: &Ruby,
    reader: Obj<NativeReader>,
    query: Option<&NativeQuery>,
    validate: bool,
) -> Result<NativeSelection, Error> {
    let query = query.map_or_else(Arc::default, |query| Arc::clone(&query.0));
    let selector = Selector::new(query, if validate { Checking::Legality } else { Checking::Notation });
    let selection = UnderGvl::new(Selection::new(reader.take(ruby)?, selector));
    Ok(NativeSelection { reader: reader.into(), selection })
}

/// The next chosen game, the fields of the next error or warning, or `nil` at the end.
fn next(ruby: &Ruby, this: &NativeSelection, hosted_tests: RArray) -> Result<Option<Value>, Error> {
    let mut selection = this.selection.borrow(ruby)?;
    match selection.next(&mut RubyHost::new(ruby, hosted_tests)).map_err(|stop| stop.into_error(ruby))? {
        Some(Selected::Game(game)) => Ok(Some(NativeGame::new(ruby, game).into_value_with(ruby))),
        Some(Selected::Problem(problem)) => Ok(Some(error_fields(ruby, &problem))),
        None => query::check_unique_by(ruby, selection.absent_tag()).map(|()| None),
    }
}

fn close(ruby: &Ruby, this: &NativeSelection) -> Result<(), Error> {
    drop(this.selection.take(ruby));
    Ok(())
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = native.define_class("Selection", ruby.class_object())?;
    class.define_singleton_method("new", function!(new, 3))?;
    class.define_method("next", method!(next, 1))?;
    class.define_method("close", method!(close, 0))
}
