//! Truncated and altered tables give an answer or an error that names the file, and never panic.

use std::fs;
use std::path::Path;

use pgn2_core::file_bytes::FileError;
use pgn2_core::syzygy::{ProbeError, Tablebase};

use super::random_position;
use super::real_tables::table_names;
use super::synthetic::{Content, Synthetic};
use crate::files::{corpus, damaged};

/// Damages one table of `intact` at a time. Gives how many copies were found to be corrupt.
fn probe_damaged_copies(intact: &Path, copies: usize) -> usize {
    let mut random = fastrand::Rng::with_seed(3);
    let scratch = tempfile::tempdir().unwrap();
    let mut detected = 0;
    for name in table_names(intact).iter().cycle().take(copies) {
        let file = format!("{name}.{}", if random.bool() { "rtbw" } else { "rtbz" });
        let path = scratch.path().join(&file);
        fs::write(&path, damaged(&mut random, fs::read(intact.join(&file)).unwrap())).unwrap();
        let tables = Tablebase::open([scratch.path(), intact]).unwrap();
        let mut errors = Vec::new();
        for _ in 0..20 {
            errors.extend(tables.dtz(&random_position(&mut random, name)).err());
        }
        if random.u8(..10) == 0 {
            errors.extend(tables.main_line(&random_position(&mut random, name)).find_map(Result::err));
        }
        let names_it = |error: &ProbeError| matches!(error, ProbeError::File(FileError::Corrupt { path: named, .. }) if *named == path);
        detected += usize::from(errors.iter().any(names_it));
        fs::remove_file(path).unwrap();
    }
    detected
}

#[test]
fn real_tables_survive_damage() {
    let Some(folder) = corpus("syzygy") else { return };
    assert!(probe_damaged_copies(&folder, 4000) > 1000);
}

#[test]
fn synthetic_tables_survive_damage() {
    let folder = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(4);
    for name in ["KRvK", "KRRvKNN", "KPPvKPP", "KPPPPPvK", "KQRBvKRP"] {
        let noise = Content::Noise([0, 1, 2, 3]);
        Synthetic { name, contents: &[noise; 2], dtz_flags: None }.write(folder.path(), &mut random);
        Synthetic { name, contents: &[noise], dtz_flags: Some(18) }.write(folder.path(), &mut random);
    }
    assert!(probe_damaged_copies(folder.path(), 2000) > 400);
}

#[test]
fn a_table_cut_short_anywhere_is_refused() {
    let Some(folder) = corpus("syzygy") else { return };
    let scratch = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(5);
    for name in table_names(&folder) {
        let bytes = fs::read(folder.join(format!("{name}.rtbw"))).unwrap();
        let mut positions = std::iter::repeat_with(|| random_position(&mut random, &name));
        let position = positions.find(|it| it.legal_moves().iter().all(|mv| !mv.is_capture())).unwrap();
        for length in [0, 3, 16, bytes.len() / 2, bytes.len() - 64, bytes.len() - 16, bytes.len() - 1] {
            fs::write(scratch.path().join(format!("{name}.rtbw")), &bytes[..length]).unwrap();
            let answer = Tablebase::open([scratch.path()]).unwrap().wdl(&position);
            assert!(matches!(answer, Err(ProbeError::File(FileError::Corrupt { .. }))), "{name} at {length}");
        }
    }
}
