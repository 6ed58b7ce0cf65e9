//! A set of tables in some folders, each opened on first use.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::error::Damage;
use super::table::Table;
use super::{MAX_PIECES, Material, Metric, ProbeError};
use crate::file_bytes::{FileBytes, FileError};
use crate::rules::Position;

#[derive(Debug)]
struct TableFile {
    path: PathBuf,
    table: OnceLock<Result<Box<Table>, Damage>>,
}

#[derive(Debug, Default)]
pub struct Tablebase {
    /// For each metric, by colourless material.
    files: [BTreeMap<Material, TableFile>; 2],
    max_pieces: usize,
}

impl Tablebase {
    /// Lists the tables in `folders`, and reads none. Of two with one name, the first is used.
    pub fn open(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Tablebase, FileError> {
        let mut tablebase = Tablebase::default();
        for folder in folders {
            let failed = |source| FileError::io(folder.as_ref(), source);
            for entry in fs::read_dir(&folder).map_err(failed)? {
                // The working directory may change before the table is first used.
                tablebase.add(std::path::absolute(entry.map_err(failed)?.path()).map_err(failed)?);
            }
        }
        Ok(tablebase)
    }

    /// The most pieces in any WDL table, kings included, or 0 if there is none.
    pub fn max_pieces(&self) -> usize {
        self.max_pieces
    }

    /// A quick test of whether a probe is worth trying. Its table may still be missing.
    #[inline]
    pub fn covers(&self, position: &Position) -> bool {
        piece_count(position) <= self.max_pieces && position.castling.is_empty()
    }

    fn add(&mut self, path: PathBuf) {
        let Some(material) = path.file_stem().and_then(|stem| Material::from_name(stem.to_str()?)) else {
            return;
        };
        let named = |metric: &Metric| path.extension().is_some_and(|ending| ending == metric.extension());
        let Some(metric) = Metric::BOTH.into_iter().find(named).filter(|_| material.pieces() > 2) else {
            return;
        };
        if metric == Metric::Wdl {
            self.max_pieces = self.max_pieces.max(material.pieces());
        }
        let file = TableFile { path, table: OnceLock::new() };
        self.files[metric as usize].entry(material.colorless()).or_insert(file);
    }

    /// Asks `question` of the table that holds `position`.
    pub(super) fn look_up<T>(
        &self,
        position: &Position,
        metric: Metric,
        question: impl FnOnce(&Table, Material) -> Result<T, Damage>,
    ) -> Result<T, ProbeError> {
        let material = Material::of(&position.board);
        let file = self.files[metric as usize].get(&material.colorless());
        let file = file.ok_or(ProbeError::MissingTable(material, metric))?;
        let table = match file.table.get() {
            Some(table) => table,
            None => {
                // A failure to read is not remembered, because it may pass.
                let bytes = FileBytes::open(&file.path)?;
                file.table.get_or_init(|| Table::parse(bytes, material, metric).map(Box::new))
            }
        };
        let answer = table
            .as_ref()
            .map_err(|&damage| damage)
            .and_then(|table| table.confirm(question(table, material)));
        Ok(answer.map_err(|damage| FileError::corrupt(&file.path, damage))?)
    }

    /// The error for values that cannot all be true. It names the table of `position`.
    pub(super) fn contradiction(&self, position: &Position) -> ProbeError {
        let material = Material::of(&position.board);
        match self.files.iter().rev().find_map(|files| files.get(&material.colorless())) {
            Some(file) => {
                FileError::corrupt(&file.path, "this table, or one that it leads to, is damaged").into()
            }
            None => ProbeError::MissingTable(material, Metric::Wdl),
        }
    }
}

pub(super) fn piece_count(position: &Position) -> usize {
    position.board.occupied().population().into()
}

/// Refuses the positions that no Syzygy table holds.
pub(super) fn admit(position: &Position) -> Result<(), ProbeError> {
    match piece_count(position) {
        count if count > MAX_PIECES => Err(ProbeError::TooManyPieces(count)),
        _ if position.castling.is_nonempty() => Err(ProbeError::CastlingRights),
        _ => Ok(()),
    }
}
