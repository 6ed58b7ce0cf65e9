//! Ronald de Man's tables of three and four pieces, and KBPPvK.

use std::path::Path;

use pgn2_core::rules::{Bitboard, Color, Position};
use pgn2_core::syzygy::{ProbeError, Tablebase, Wdl};

use super::oracle::Oracle;
use super::random_position;
use crate::files::corpus;

pub fn table_names(folder: &Path) -> Vec<String> {
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> =
        files.filter_map(|file| Some(file.strip_suffix(".rtbw")?.to_owned())).collect();
    names.sort();
    names
}

#[test]
fn agrees_with_the_oracle_on_100_000_positions() {
    let Some(folder) = corpus("syzygy") else { return };
    let (tables, oracle) = (Tablebase::open([&folder]).unwrap(), Oracle::open(&folder));
    let mut random = fastrand::Rng::with_seed(6);
    let mut five_piece_dtz = 0;
    for name in table_names(&folder).iter().cycle().take(100_000) {
        let position = random_position(&mut random, name);
        let fen = position.fen();
        assert_eq!(Some(tables.wdl(&position).unwrap() as i8), oracle.wdl(&position), "{fen}");
        match (tables.dtz(&position), oracle.dtz(&position)) {
            (Ok(ours), Some(theirs)) => {
                assert_eq!(ours, theirs, "{fen}");
                five_piece_dtz += usize::from(name == "KBPPvK");
            }
            (Ok(_), None) => assert_eq!(name, "KBPPvK", "{fen}"),
            (Err(ProbeError::MissingTable(..)), None) => {
                assert_eq!(name, "KBPPvK", "{fen}");
                let promotes = |color| position.board.pawns(color).intersects(Bitboard::seventh_rank(color));
                assert!(promotes(Color::White) || promotes(Color::Black), "{fen}");
            }
            (Err(error), _) => panic!("{fen}: {error}"),
        }
    }
    assert!(five_piece_dtz > 1000, "{five_piece_dtz}");
}

#[test]
fn agrees_with_the_oracle_on_en_passant() {
    let Some(folder) = corpus("syzygy") else { return };
    let (tables, oracle) = (Tablebase::open([&folder]).unwrap(), Oracle::open(&folder));
    let mut random = fastrand::Rng::with_seed(9);
    let positions = std::iter::repeat_with(|| random_position(&mut random, "KPvKP"));
    for position in positions.filter(|position| position.legal_en_passant().is_some()).take(1000) {
        let ours = (tables.wdl(&position).unwrap() as i8, tables.dtz(&position).unwrap());
        assert_eq!(Some(ours), oracle.wdl(&position).zip(oracle.dtz(&position)), "{}", position.fen());
    }
}

#[test]
fn main_lines_mate_within_the_fifty_move_rule_and_the_loser_holds_out() {
    let Some(folder) = corpus("syzygy") else { return };
    let tables = Tablebase::open([&folder]).unwrap();
    let mut random = fastrand::Rng::with_seed(7);
    let names = table_names(&folder);
    for name in names.iter().filter(|name| name.len() < 6).cycle().take(700) {
        let start = random_position(&mut random, name);
        let (wdl, dtz) = (tables.wdl(&start).unwrap(), tables.dtz(&start).unwrap());
        let line: Vec<_> = tables.main_line(&start).map(Result::unwrap).collect();
        if wdl == Wdl::Draw {
            assert!(line.is_empty());
            let best = tables.best_move(&start).unwrap();
            assert!(best.is_none_or(|best| tables.wdl(&start.after(best.mv)).unwrap() == Wdl::Draw));
            continue;
        }
        let mut position = start;
        let mut first_phase = None;
        for (plies, &mv) in (1..).zip(&line) {
            position.play(mv);
            assert!(position.halfmove <= 100, "{}", start.fen());
            first_phase =
                first_phase.or((position.halfmove == 0 || position.is_checkmate()).then_some(plies));
        }
        assert!(position.is_checkmate(), "{}", start.fen());
        assert_eq!(position.turn == start.turn, wdl == Wdl::Loss, "{}", start.fen());
        assert!(first_phase.is_none_or(|plies: i32| plies.abs_diff(dtz.abs()) <= 1), "{}", start.fen());
    }
}

#[test]
fn threads_share_a_tablebase_from_its_first_use() {
    let Some(folder) = corpus("syzygy") else { return };
    let mut random = fastrand::Rng::with_seed(8);
    let names = table_names(&folder);
    let positions: Vec<Position> = names.iter().map(|name| random_position(&mut random, name)).collect();
    let answers = |tables: &Tablebase| -> Vec<_> { positions.iter().map(|it| tables.dtz(it).ok()).collect() };
    let (alone, shared) = (Tablebase::open([&folder]).unwrap(), Tablebase::open([&folder]).unwrap());
    let expected = answers(&alone);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(answers(&shared), expected));
        }
    });
}
