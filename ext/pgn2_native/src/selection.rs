//! `PGN::Native::Selection`: the chosen games of one input after another, one at a time.

use std::sync::Arc;

use magnus::typed_data::Obj;
use magnus::value::Opaque;
use magnus::{
    DataTypeFunctions, Error, IntoValue, Module, Object, RArray, RModule, Ruby, TypedData, Value, gc,
};
use pgn2_core::bulk::{Copying, Output};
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
    keeps_duplicates: bool,
) -> Result<NativeSelection, Error> {
    let query = query.map_or_else(Arc::default, |query| Arc::clone(&query.0));
    let checking = query.checking(if validate { Checking::Legality } else { Checking::Spelling });
    let selection = Selection::new(reader.take(ruby)?, Selector::new(query, checking));
    let selection = UnderGvl::new(selection.keeping_duplicates(keeps_duplicates));
    Ok(NativeSelection { reader: reader.into(), selection })
}

/// Takes over `reader`, and all that this selection has counted and kept.
fn followed_by(
    ruby: &Ruby,
    this: &NativeSelection,
    reader: Obj<NativeReader>,
) -> Result<NativeSelection, Error> {
    this.selection.borrow(ruby)?.open_input(reader.take(ruby)?);
    let selection = this.selection.take(ruby).expect("a selection that could be borrowed");
    Ok(NativeSelection { reader: reader.into(), selection: UnderGvl::new(selection) })
}

/// The next chosen game, the text of a duplicate, the fields of an error or warning, or `nil` at the end.
fn next(ruby: &Ruby, this: &NativeSelection, hosted_tests: RArray) -> Result<Option<Value>, Error> {
    let mut selection = this.selection.borrow(ruby)?;
    let selected = selection.next(&mut RubyHost::new(ruby, hosted_tests));
    Ok(selected.map_err(|stop| stop.into_error(ruby))?.map(|selected| match selected {
        Selected::Game(game) => NativeGame::new(ruby, game).into_value_with(ruby),
        Selected::Duplicate(game) => {
            let mut text = Vec::new();
            Copying::Sealed.take(&game.view(), &mut text).expect("copying cannot fail");
            ruby.enc_str_new(&text[..], ruby.utf8_encoding()).into_value_with(ruby)
        }
        Selected::Problem(problem) => error_fields(ruby, &problem),
    }))
}

/// Once all inputs have been read: the sample's next game and the number of its input, or `nil` after the last.
fn release(ruby: &Ruby, this: &NativeSelection) -> Result<Option<(NativeGame, usize)>, Error> {
    let sampled = this.selection.borrow(ruby)?.next_sampled();
    Ok(sampled.map(|(game, input)| (NativeGame::new(ruby, game), input)))
}

fn is_full(ruby: &Ruby, this: &NativeSelection) -> Result<bool, Error> {
    Ok(!this.selection.borrow(ruby)?.deduplicator().wants_more())
}

fn finish(ruby: &Ruby, this: &NativeSelection, is_whole: bool) -> Result<query::Outcome, Error> {
    let selection = this.selection.borrow(ruby)?;
    query::finish(ruby, selection.query(), selection.deduplicator(), is_whole)
}

fn close_input(ruby: &Ruby, this: &NativeSelection) -> Result<(), Error> {
    if let Ok(mut selection) = this.selection.borrow(ruby) {
        selection.close_input();
    }
    Ok(())
}

fn close(ruby: &Ruby, this: &NativeSelection) -> Result<(), Error> {
    drop(this.selection.take(ruby));
    Ok(())
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativeSelection>(ruby, native, "Selection")?;
    class.define_singleton_method("new", function!(new, 4))?;
    class.define_method("followed_by", method!(followed_by, 1))?;
    class.define_method("next", method!(next, 1))?;
    class.define_method("release", method!(release, 0))?;
    class.define_method("full?", method!(is_full, 0))?;
    class.define_method("finish", method!(finish, 1))?;
    class.define_method("close_input", method!(close_input, 0))?;
    class.define_method("close", method!(close, 0))
}
