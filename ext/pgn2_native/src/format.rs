//! Rewriting games, for `PGN::Native::Bulk`.

use magnus::{Error, RModule, Ruby};

pub fn define(_: &Ruby, _: RModule) -> Result<(), Error> {
    Ok(())
}
