//! `PGN::Native::TreeVisits` gathers games, and grows a `PGN::Native::OpeningTree` from them.

use std::fmt;
use std::sync::{Arc, Mutex};

use magnus::{Error, Module, Object, RModule, Ruby};
use pgn2_core::bulk::opening_tree::{LeftOut, OpeningTree, TreeError, Visiting, Visits};

use crate::bulk::{Input, NativeBulk, lock};
use crate::position::NativePosition;
use crate::run::Run;
use crate::{errors, gvl};

/// Each run shares the visits, and adds its batches with the GVL held.
#[magnus::wrap(class = "PGN::Native::TreeVisits", free_immediately)]
pub struct TreeVisits {
    visits: Arc<Mutex<Visits>>,
    fen: String,
    depth: usize,
}

#[magnus::wrap(class = "PGN::Native::OpeningTree", free_immediately)]
pub struct NativeTree(OpeningTree);

fn refusal(ruby: &Ruby, error: TreeError) -> Error {
    errors::named(ruby, "InvalidArgumentError", error)
}

fn new(_: &Ruby, fen: String, depth: usize) -> Result<TreeVisits, Error> {
    Ok(TreeVisits { visits: Arc::default(), fen, depth })
}

fn start(
    ruby: &Ruby,
    this: &TreeVisits,
    bulk: &NativeBulk,
    reader: Input,
    threads: usize,
) -> Result<Run, Error> {
    let (visits, output) =
        (Arc::clone(&this.visits), Visiting::new(bulk.target(ruby, &this.fen)?, this.depth));
    bulk.start(ruby, (reader, threads), output, move |_, game, _| {
        lock(&visits).add(game);
        Ok(())
    })
}

fn left_out(_: &Ruby, this: &TreeVisits) -> Result<(u64, u64, u64), Error> {
    let LeftOut { elsewhere, unfinished, unrated } = lock(&this.visits).left_out;
    Ok((elsewhere, unfinished, unrated))
}

/// Uses the visits up.
fn grow(ruby: &Ruby, this: &TreeVisits, min_games: u64) -> Result<NativeTree, Error> {
    let (visits, depth) = (std::mem::take(&mut *lock(&this.visits)), this.depth);
    let tree = gvl::run(ruby, |cancel| OpeningTree::grow(visits, depth, min_games, cancel))?;
    tree.map(NativeTree).map_err(|error| refusal(ruby, error))
}

fn root(_: &Ruby, tree: &NativeTree) -> Result<Option<NativePosition>, Error> {
    Ok(tree.0.root().copied().map(NativePosition))
}

fn is_empty(_: &Ruby, tree: &NativeTree) -> Result<bool, Error> {
    Ok(tree.0.is_empty())
}

fn text(tree: &NativeTree, write: fn(&OpeningTree, &mut String) -> fmt::Result) -> String {
    let mut text = String::new();
    write(&tree.0, &mut text).expect("a String takes any text");
    text
}

fn json(_: &Ruby, tree: &NativeTree) -> Result<String, Error> {
    Ok(text(tree, OpeningTree::write_json))
}

fn movetext(_: &Ruby, tree: &NativeTree) -> Result<String, Error> {
    Ok(text(tree, OpeningTree::write_movetext))
}

fn table(_: &Ruby, tree: &NativeTree) -> Result<String, Error> {
    Ok(text(tree, OpeningTree::write_table))
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let visits = crate::classes::define::<TreeVisits>(ruby, native, "TreeVisits")?;
    visits.define_singleton_method("new", function!(new, 2))?;
    visits.define_method("start", method!(start, 3))?;
    visits.define_method("left_out", method!(left_out, 0))?;
    visits.define_method("grow", method!(grow, 1))?;
    let tree = crate::classes::define::<NativeTree>(ruby, native, "OpeningTree")?;
    tree.define_method("root", method!(root, 0))?;
    tree.define_method("empty?", method!(is_empty, 0))?;
    tree.define_method("json", method!(json, 0))?;
    tree.define_method("movetext", method!(movetext, 0))?;
    tree.define_method("table", method!(table, 0))
}
