//! The database file, where the specs cannot reach: packed moves, full segments and forged files.

mod forgery;

use std::fs;
use std::sync::Arc;

use fastrand::Rng;
use forgery::{START, ask_everything, import, query, run, search};
use pgn2_core::bulk::{Count, Explore};
use pgn2_core::cpu::Cpu;
use pgn2_core::database::{Database, SegmentLimits};
use pgn2_core::pgn::{Options, Reader};
use pgn2_core::query::{Source, Target};
use pgn2_core::rules::Position;
use pgn2_core::rules::packed::{self, PackedLine, PackedMoves};

use crate::support::random_game;

#[test]
fn packed_moves_replay_as_they_were_played() {
    let mut random = Rng::with_seed(1);
    let starts = [(START, false), ("1r2k1r1/pPpp1ppp/8/4P3/3p4/8/PpP1PPPP/1R2K1R1 w GBgb - 0 1", true)];
    for (fen, chess960) in starts.into_iter().cycle().take(400) {
        let start = Position::from_fen(fen, chess960).unwrap();
        let (game, mut moves) = (random_game(&mut random, start, 200), PackedMoves::default());
        for (before, mv) in &game {
            assert_eq!(before.unpack(packed::pack(*mv)), Some(*mv), "{}", before.fen());
            moves.push(packed::pack(*mv));
        }
        let mut replayed = Vec::new();
        let line = PackedLine { start: Some(start), moves: &moves.0 };
        line.replay(Cpu::detect(), |_, after, mv| replayed.push((*after, mv))).unwrap();
        assert!(replayed[1..].iter().copied().eq(game.iter().map(|(before, mv)| (before.after(*mv), *mv))));
    }
}

#[test]
fn full_segments_answer_as_a_scan_does() {
    let (mut random, mut text, mut fens) = (Rng::with_seed(2), String::new(), Vec::new());
    for _ in 0..1500 {
        text += &format!("[WhiteElo \"{}\"]\n[BlackElo \"2000\"]\n\n", random.u32(1900..2100));
        let plies = random.usize(..160);
        let game = random_game(&mut random, Position::start(), plies);
        game.iter().for_each(|(before, mv)| text += &format!("{} ", before.san(*mv)));
        text += random.choice(["1-0\n\n", "0-1\n\n", "*\n\n"]).unwrap();
        let ply = random.usize(..160) >> random.u32(..8);
        fens.extend(game.get(ply).map(|(before, _)| before.fen()));
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgndb");
    import(&path, &text, SegmentLimits { games: 700, index_entries: 60_000, ..SegmentLimits::default() });
    let database = Arc::new(Database::open(&path).unwrap());

    for (fen, least) in fens.iter().take(40).zip([None, Some("2000")].into_iter().cycle()) {
        let query =
            query(&Vec::from_iter([("fen", &fen[..])].into_iter().chain(least.map(|elo| ("min_elo", elo)))));
        let answers = |source: &dyn Fn() -> Source| {
            let mut choices = Vec::new();
            let explore = Explore(Target::from_fen(fen).unwrap());
            let (_, mut explored) = run(source(), &query, explore, |choice, _| choices.push(choice)).unwrap();
            choices.into_iter().for_each(|choice| explored.add(choice));
            (run(source(), &query, Count, |_, _| {}).unwrap().0, format!("{:?}", explored.0))
        };
        let scanned = answers(&|| Reader::from_bytes(text.clone().into(), Options::default()).into());
        for cpu in [Cpu::detect(), Cpu::PLAIN] {
            assert_eq!(
                answers(&|| search(&database, Options { cpu, ..Options::default() })),
                scanned,
                "{fen}"
            );
        }
    }
}

#[test]
fn a_forged_file_causes_no_panic() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgndb");
    import(&path, &forgery::games(), SegmentLimits::default());
    assert!(ask_everything(&path));

    let (whole, mut random) = (fs::read(&path).unwrap(), Rng::with_seed(3));
    let refusals = (0..600).filter(|_| {
        let mut forged = whole.clone();
        forged[random.usize(..whole.len())] = random.u8(..);
        fs::write(&path, forged).unwrap();
        !ask_everything(&path)
    });
    assert!(refusals.count() > 100);
}
