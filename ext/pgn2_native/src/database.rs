//! `PGN::Native::Database`: the file behind a `PGN::Database`, and behind a command's input.

use std::path::PathBuf;
use std::sync::Arc;

use magnus::{Error, Module, Object, RArray, RModule, RString, Ruby};
use pgn2_core::bulk::sort::Order;
use pgn2_core::database::{self, Database, Numbers};
use pgn2_core::query::Name;

use crate::bulk::{Input, NativeBulk};
use crate::game::NativeGame;
use crate::open_file::{Closable, file_error};
use crate::run::Run;
use crate::source::hear_interrupts;

#[magnus::wrap(class = "PGN::Native::Database", free_immediately, frozen_shareable, wb_protected)]
pub struct NativeDatabase(Closable<Database>);

impl NativeDatabase {
    /// As it was when its size was last asked.
    pub fn known(&self, ruby: &Ruby) -> Result<Arc<Database>, Error> {
        self.0.get(ruby)
    }

    fn current(&self, ruby: &Ruby) -> Result<Arc<Database>, Error> {
        let database = self.known(ruby)?.refreshed().map_err(|error| file_error(ruby, error))?;
        self.0.replace(Arc::clone(&database));
        Ok(database)
    }
}

fn starts_one(_: &Ruby, head: RString, is_so_named: bool) -> Result<bool, Error> {
    // SAFETY: Ruby does not run while the bytes are borrowed.
    Ok(database::is_database(unsafe { head.as_slice() }, is_so_named))
}

fn open(ruby: &Ruby, path: PathBuf) -> Result<NativeDatabase, Error> {
    let database = Database::open(&path).map_err(|error| file_error(ruby, error))?;
    Ok(NativeDatabase(Closable::new("database", database)))
}

fn follow(ruby: &Ruby, this: &NativeDatabase, path: PathBuf) -> Result<(), Error> {
    this.0.replace(Arc::new(this.known(ruby)?.reopened(&path).map_err(|error| file_error(ruby, error))?));
    Ok(())
}

fn size(ruby: &Ruby, this: &NativeDatabase) -> Result<u64, Error> {
    Ok(this.current(ruby)?.size())
}

fn verify(ruby: &Ruby, this: &NativeDatabase) -> Result<u64, Error> {
    this.current(ruby)?.verify(hear_interrupts).map_err(|error| file_error(ruby, error))
}

fn games(ruby: &Ruby, this: &NativeDatabase, numbers: Vec<u64>) -> Result<RArray, Error> {
    let games =
        this.known(ruby)?.games(&numbers, hear_interrupts).map_err(|error| file_error(ruby, error))?;
    Ok(ruby.ary_from_iter(games.into_iter().map(|game| NativeGame::new(ruby, game))))
}

fn players(ruby: &Ruby, this: &NativeDatabase, name: String, most: usize) -> Result<RArray, Error> {
    let players = this.current(ruby)?.players(&Name::new(&name), hear_interrupts);
    Ok(ruby.ary_from_iter(players.map_err(|error| file_error(ruby, error))?.into_iter().take(most)))
}

/// Starts a run whose games [`page`] can then list.
fn list(ruby: &Ruby, search: &NativeBulk, reader: Input, threads: usize) -> Result<Run, Error> {
    search.start(ruby, (reader, threads), Numbers, |sums, number, _| {
        sums.numbers.extend(number);
        Ok(())
    })
}

/// The numbers `from...to` of the games that `search` has listed, and the tags of the order that none of them has.
fn page(
    ruby: &Ruby,
    this: &NativeDatabase,
    search: &NativeBulk,
    order: Vec<(String, bool)>,
    (from, to): (usize, usize),
) -> Result<(Vec<u64>, Vec<String>), Error> {
    let (mut numbers, mut absent_tags) = (search.take_numbers(), Vec::new());
    numbers.sort_unstable();
    numbers.truncate(search.query.limit.map_or(usize::MAX, |limit| limit as usize));
    if !order.is_empty() && !numbers.is_empty() {
        let order = Order::new(order);
        let first = this.known(ruby)?.first_in_order(&numbers, &order, to, hear_interrupts);
        (numbers, absent_tags) = (first.map_err(|error| file_error(ruby, error))?, order.absent_tags());
    }
    Ok((numbers.into_iter().take(to).skip(from).collect(), absent_tags))
}

fn close(_: &Ruby, this: &NativeDatabase) -> Result<(), Error> {
    this.0.close();
    Ok(())
}

fn is_closed(_: &Ruby, this: &NativeDatabase) -> Result<bool, Error> {
    Ok(this.0.is_closed())
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativeDatabase>(ruby, native, "Database")?;
    class.const_set("HEAD_BYTES", database::HEAD_BYTES)?;
    class.define_singleton_method("starts_one?", function!(starts_one, 2))?;
    class.define_singleton_method("open", function!(open, 1))?;
    class.define_singleton_method("list", function!(list, 3))?;
    class.define_method("follow", method!(follow, 1))?;
    class.define_method("size", method!(size, 0))?;
    class.define_method("verify", method!(verify, 0))?;
    class.define_method("games", method!(games, 1))?;
    class.define_method("players", method!(players, 2))?;
    class.define_method("page", method!(page, 3))?;
    class.define_method("close", method!(close, 0))?;
    class.define_method("closed?", method!(is_closed, 0))
}
