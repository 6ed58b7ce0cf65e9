//! `PGN::Native::Tablebase`: the tables behind a `PGN::Syzygy`.

use std::path::PathBuf;

use magnus::{Error, Module, Object, RArray, RModule, Ruby};
use pgn2_core::rules::Position;
use pgn2_core::syzygy::{ProbeError, RankedMove, Tablebase};

use crate::errors;
use crate::open_file::{Closable, file_error};
use crate::position::NativePosition;

#[magnus::wrap(class = "PGN::Native::Tablebase", free_immediately, frozen_shareable, wb_protected)]
pub struct NativeTablebase(Closable<Tablebase>);

impl NativeTablebase {
    /// A probe takes microseconds, far less than giving up the GVL would.
    fn probe<T>(
        &self,
        ruby: &Ruby,
        position: &NativePosition,
        question: impl FnOnce(&Tablebase, &Position) -> Result<T, ProbeError>,
    ) -> Result<T, Error> {
        let (tables, position) = (self.0.get(ruby)?, position.standard(ruby, "tablebases")?);
        question(&tables, position).map_err(|error| probe_error(ruby, &tables, position, error))
    }
}

fn probe_error(ruby: &Ruby, tables: &Tablebase, position: &Position, error: ProbeError) -> Error {
    let (pieces, most) = (usize::from(position.board.occupied().population()), tables.max_pieces());
    let hint = match error {
        ProbeError::File(error) => return file_error(ruby, error),
        ProbeError::MissingTable(..) if most == 0 => " (the folders hold no .rtbw file)".to_owned(),
        ProbeError::MissingTable(..) if pieces > most => {
            format!(" (too many pieces: the position has {pieces}, and these tables hold at most {most})")
        }
        ProbeError::TooManyPieces(_) if position.castling.is_nonempty() => {
            ", without castling rights".to_owned()
        }
        _ => String::new(),
    };
    errors::named(ruby, "MissingTableError", format!("cannot probe {}: {error}{hint}", position.fen()))
}

fn open(ruby: &Ruby, folders: RArray) -> Result<NativeTablebase, Error> {
    let tables = Tablebase::open(folders.to_vec::<PathBuf>()?).map_err(|error| file_error(ruby, error))?;
    Ok(NativeTablebase(Closable::new("tablebase", tables)))
}

fn max_pieces(ruby: &Ruby, tables: &NativeTablebase) -> Result<usize, Error> {
    Ok(tables.0.get(ruby)?.max_pieces())
}

fn wdl(ruby: &Ruby, tables: &NativeTablebase, position: &NativePosition, clock: bool) -> Result<i8, Error> {
    Ok(tables.probe(ruby, position, if clock { Tablebase::wdl_on_the_clock } else { Tablebase::wdl })? as i8)
}

fn dtz(ruby: &Ruby, tables: &NativeTablebase, position: &NativePosition) -> Result<i32, Error> {
    tables.probe(ruby, position, Tablebase::dtz)
}

fn best_move(
    ruby: &Ruby,
    tables: &NativeTablebase,
    position: &NativePosition,
) -> Result<Option<String>, Error> {
    Ok(tables
        .probe(ruby, position, Tablebase::best_move)?
        .map(|best| position.0.uci(best.mv.into()).to_string()))
}

/// Each move as `[uci, san, wdl, dtz]`. The last two are `nil` if its table is missing.
fn moves(ruby: &Ruby, tables: &NativeTablebase, position: &NativePosition) -> Result<RArray, Error> {
    let (ranked, unknown) = tables.probe(ruby, position, Tablebase::partial_ranking)?;
    let ranked = ranked.into_iter().map(|RankedMove { mv, wdl, dtz, .. }| (mv, Some(wdl as i8), Some(dtz)));
    let rows = ranked.chain(unknown.into_iter().map(|(mv, _)| (mv, None, None)));
    let at = position.standard(ruby, "tablebases")?;
    Ok(ruby
        .ary_from_iter(rows.map(|(mv, wdl, dtz)| (at.uci(mv).to_string(), at.san(mv).to_string(), wdl, dtz))))
}

fn main_line(ruby: &Ruby, tables: &NativeTablebase, start: &NativePosition) -> Result<Vec<String>, Error> {
    let start = start.standard(ruby, "tablebases")?;
    let (tables, mut position) = (tables.0.get(ruby)?, *start);
    let mut line = Vec::new();
    for mv in tables.main_line(start) {
        let mv = mv.map_err(|error| probe_error(ruby, &tables, &position, error))?;
        line.push(position.uci(mv).to_string());
        position.play(mv);
        // A long line in large tables on a slow disk can take a while.
        ruby.thread_check_ints()?;
    }
    Ok(line)
}

fn close(_: &Ruby, tables: &NativeTablebase) -> Result<(), Error> {
    tables.0.close();
    Ok(())
}

fn is_closed(_: &Ruby, tables: &NativeTablebase) -> Result<bool, Error> {
    Ok(tables.0.is_closed())
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativeTablebase>(ruby, native, "Tablebase")?;
    class.define_singleton_method("open", function!(open, 1))?;
    class.define_method("max_pieces", method!(max_pieces, 0))?;
    class.define_method("wdl", method!(wdl, 2))?;
    class.define_method("dtz", method!(dtz, 1))?;
    class.define_method("best_move", method!(best_move, 1))?;
    class.define_method("moves", method!(moves, 1))?;
    class.define_method("main_line", method!(main_line, 1))?;
    class.define_method("close", method!(close, 0))?;
    class.define_method("closed?", method!(is_closed, 0))
}
