//! `PGN::Native::Game`: a game as it was read, from which Ruby's objects are built on first use.

use magnus::value::ReprValue;
use magnus::{DataTypeFunctions, Error, Module, RArray, RHash, RModule, RString, Ruby, TypedData, Value};
use pgn2_core::pgn::{Game, OwnedGame};

use crate::position::NativePosition;
use crate::{errors, move_texts, objects};

#[derive(TypedData)]
#[magnus(class = "PGN::Native::Game", free_immediately, size, frozen_shareable, wb_protected)]
pub struct NativeGame(OwnedGame);

impl NativeGame {
    /// Tells the collector about the game's memory, or streaming large games would pile them up.
    pub fn new(ruby: &Ruby, game: OwnedGame) -> NativeGame {
        ruby.gc_adjust_memory_usage(game.heap_bytes() as isize);
        NativeGame(game)
    }

    pub fn view(&self) -> Game<'_> {
        self.0.view()
    }
}

impl DataTypeFunctions for NativeGame {
    fn free(self: Box<Self>) {
        if let Ok(ruby) = Ruby::get() {
            ruby.gc_adjust_memory_usage(-(self.0.heap_bytes() as isize));
        }
    }

    fn size(&self) -> usize {
        size_of::<Self>() + self.0.heap_bytes()
    }
}

fn tags(ruby: &Ruby, this: &NativeGame) -> Result<RHash, Error> {
    const AT_ONCE: usize = 32;
    let (game, hash) = (this.0.tags_view(), ruby.hash_new());
    let pair = |tag| [objects::tag_name(ruby, &game.tag_name(tag)), objects::utf8(&game.tag_bytes(tag))];
    // Each bulk insertion rebuilds the whole table, so only the first is cheap.
    let (first, rest) = game.tags().split_at(game.tags().len().min(AT_ONCE));
    // On the stack, where the collector sees them.
    let mut pairs = [[ruby.qnil().as_value(); 2]; AT_ONCE];
    pairs.iter_mut().zip(first).for_each(|(slot, tag)| *slot = pair(tag));
    hash.bulk_insert::<Value>(pairs[..first.len()].as_flattened())?;
    rest.iter().map(pair).try_for_each(|[name, value]| hash.aset(name, value))?;
    if hash.len() < game.tags().len() {
        // The first of two equal names wins.
        game.tags().iter().rev().map(pair).try_for_each(|[name, value]| hash.aset(name, value))?;
    }
    Ok(hash)
}

fn moves(ruby: &Ruby, this: &NativeGame) -> Result<RArray, Error> {
    move_texts::build(ruby, &this.view())
}

fn comment(ruby: &Ruby, this: &NativeGame) -> Result<Option<RString>, Error> {
    Ok(this.view().opening_comment().map(|comment| ruby.str_new(&comment)))
}

fn comments_with_line_breaks(_: &Ruby, this: &NativeGame) -> Result<Vec<String>, Error> {
    Ok(this.view().comments_with_line_breaks())
}

fn result(_: &Ruby, this: &NativeGame) -> Result<&'static str, Error> {
    Ok(this.0.tags_view().result().as_str())
}

fn source(ruby: &Ruby, this: &NativeGame) -> Result<RString, Error> {
    Ok(ruby.str_new(&this.0.tags_view().source()))
}

fn place(_: &Ruby, this: &NativeGame) -> Result<(Option<u64>, u64), Error> {
    let game = this.0.tags_view();
    let place = game.place();
    Ok((game.stored_number().is_none().then_some(place.line), place.game_number))
}

fn starting_position(ruby: &Ruby, this: &NativeGame) -> Result<NativePosition, Error> {
    let position = this.0.tags_view().starting_position();
    position.map(NativePosition).map_err(|fault| errors::named(ruby, "InvalidPositionError", fault.cause))
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativeGame>(ruby, native, "Game")?;
    class.define_method("tags", method!(tags, 0))?;
    class.define_method("moves", method!(moves, 0))?;
    class.define_method("comment", method!(comment, 0))?;
    class.define_method("comments_with_line_breaks", method!(comments_with_line_breaks, 0))?;
    class.define_method("result", method!(result, 0))?;
    class.define_method("source", method!(source, 0))?;
    class.define_method("place", method!(place, 0))?;
    class.define_method("starting_position", method!(starting_position, 0))
}
