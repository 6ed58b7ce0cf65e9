//! Opening names, against the text of the table that `esca` is built from.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use pgn2_core::cpu::Cpu;
use pgn2_core::rules::{Color, Position};
use pgn2_core::{openings, polyglot};

use crate::support::random_game;

fn table_folder() -> PathBuf {
    let rustc = String::from_utf8(Command::new("rustc").arg("-vV").output().unwrap().stdout).unwrap();
    let host = rustc.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
    let metadata = Command::new(env!("CARGO"))
        .args(["metadata", "--format-version=1", "--filter-platform", host])
        .output();
    let metadata: serde_json::Value = serde_json::from_slice(&metadata.unwrap().stdout).unwrap();
    let esca = metadata["packages"].as_array().unwrap().iter().find(|package| package["name"] == "esca");
    Path::new(esca.unwrap()["manifest_path"].as_str().unwrap()).with_file_name("data/openings")
}

/// The code, name and position of each row.
fn table() -> Vec<(String, String, Position)> {
    let folder = table_folder();
    let volumes =
        ["a", "b", "c", "d", "e"].map(|name| fs::read_to_string(folder.join(format!("{name}.tsv"))).unwrap());
    let row = |line: &str| {
        let [eco, name, moves] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let moves = moves.split(' ').filter(|word| !word.ends_with('.'));
        let position =
            moves.fold(Position::start(), |position, san| position.after(position.parse_move(san).unwrap()));
        (eco.to_owned(), name.to_owned(), position)
    };
    volumes.iter().flat_map(|volume| volume.lines().skip(1).map(row)).collect()
}

/// With `PGN2_REWRITE=1` it writes the index, as is needed after a new version of `esca`.
#[test]
fn the_index_lists_the_whole_table() {
    let mut positions: Vec<_> = table().into_iter().map(|row| row.2).collect();
    positions.sort_by_key(polyglot::key);
    let mut index = Vec::new();
    for position in &positions {
        let unmoved =
            |color, rank: u32| (position.board.pawns(color).inner() >> (8 * rank) & 0xff).count_ones() as u8;
        index.extend(polyglot::key(position).to_le_bytes());
        index.extend(position.board.occupied().inner().to_le_bytes());
        index.push(unmoved(Color::White, 1) + unmoved(Color::Black, 6));
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/openings/named.bin");
    if env::var_os("PGN2_REWRITE").is_some() {
        fs::write(&path, &index).unwrap();
    }
    assert_eq!(positions.len(), esca::openings::count());
    assert!(fs::read(path).unwrap() == index, "named.bin is not that of this table");
}

/// `PGN2_REWRITE=1` writes this list too.
#[test]
fn the_list_of_names_is_that_of_the_table() {
    let names: BTreeSet<_> = table().into_iter().map(|row| row.1).collect();
    if env::var_os("PGN2_REWRITE").is_some() {
        let text: String = names.iter().flat_map(|name| [name, "\n"]).collect();
        return fs::write(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/openings/names.txt"), text)
            .unwrap();
    }
    assert!(openings::names().eq(&names), "names.txt is not that of this table");
}

#[test]
fn each_row_names_its_position_and_the_index_agrees_on_the_positions_after() {
    let mut random = fastrand::Rng::with_seed(18);
    for (eco, name, position) in table() {
        for cpu in [Cpu::PLAIN, Cpu::PORTABLE] {
            let opening = openings::of_with(&position, cpu).unwrap();
            assert_eq!((opening.eco, opening.name), (&*eco, &*name));
        }
        for (later, _) in random_game(&mut random, position, 6) {
            let [plain, fast] = [Cpu::PLAIN, Cpu::PORTABLE].map(|cpu| openings::of_with(&later, cpu));
            assert_eq!(plain, fast, "{}", later.fen());
        }
    }
}
