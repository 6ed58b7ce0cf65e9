//! Polyglot books: counting in bounded memory, choosing moves, and damaged files.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use pgn2_core::polyglot::{Book, Compiler, Ledger, Overlap, PlayedMove, Record, key};
use pgn2_core::rules::Position;

use crate::files::{corpus, damaged};
use crate::support::random_game;

fn bytes_of(mut compiler: Compiler) -> Vec<u8> {
    std::iter::from_fn(|| compiler.next_bytes().unwrap()).flatten().collect()
}

fn random_played_moves(random: &mut fastrand::Rng) -> Vec<PlayedMove> {
    let moves: Vec<_> = (0..8000).flat_map(|_| random_game(random, Position::start(), 5)).collect();
    let played = |(position, mv)| PlayedMove {
        key: key(&position),
        code: Record::code_of(mv),
        points: random.u8(..3),
    };
    moves.into_iter().map(played).collect()
}

fn book_of(played_moves: &[PlayedMove], capacity: usize, min_games: u64) -> Vec<u8> {
    let mut ledger = Ledger::new(capacity);
    ledger.add(played_moves).unwrap();
    bytes_of(ledger.into_book(min_games).unwrap())
}

#[test]
fn a_book_is_the_same_however_often_its_counts_are_spilled() {
    let played_moves = random_played_moves(&mut fastrand::Rng::with_seed(1));
    let mut counts = BTreeMap::<_, (u32, u16)>::new();
    for played in &played_moves {
        let count = counts.entry((played.key, played.code)).or_default();
        *count = (count.0 + 1, count.1 + u16::from(played.points));
    }
    counts.retain(|_, &mut (games, weight)| games >= 2 && weight > 0);
    let record = |((key, code), (_, weight))| Record { key, code, weight, learn: 0 };
    let mut records: Vec<Record> = counts.into_iter().map(record).collect();
    records.sort_by_key(|record| (record.key, u16::MAX - record.weight));
    let expected: Vec<u8> = records.into_iter().flat_map(Record::to_bytes).collect();
    assert!(expected.len() > 30_000);
    for capacity in [1, 100, 5000, usize::MAX] {
        assert!(book_of(&played_moves, capacity, 2) == expected, "capacity {capacity}");
    }
}

#[test]
fn each_roll_picks_a_move_as_often_as_its_weight() {
    let start = Position::start();
    let file = tempfile::NamedTempFile::new().unwrap();
    let record = |(name, weight)| {
        Record { key: key(&start), code: Record::code_of(start.parse_move(name).unwrap()), weight, learn: 0 }
            .to_bytes()
    };
    fs::write(&file, [("g4", 0), ("d4", 1), ("e4", 2)].map(record).as_flattened()).unwrap();
    let book = Book::open(&file).unwrap();
    let picks =
        [0, 1, 2, 3].map(|roll| start.san(book.sample(&start, roll).unwrap().unwrap().mv).to_string());
    assert_eq!(picks, ["e4", "e4", "d4", "e4"]);
    assert_eq!(book.best(&start).unwrap().unwrap().weight, 2);
}

/// Follows the book's best line, and merges it. Gives whether it was refused.
fn is_refused(path: &Path) -> bool {
    let Ok(book) = Book::open(path) else { return true };
    let mut position = Position::start();
    for _ in 0..20 {
        let Some(entry) = book.best(&position).unwrap() else { break };
        assert!(position.legal_moves().contains(&entry.mv));
        position.play(entry.mv);
    }
    assert!(bytes_of(Compiler::merge(vec![book], Overlap::Sum).unwrap()).len().is_multiple_of(Record::SIZE));
    false
}

#[test]
fn books_survive_damage() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut books = vec![(book_of(&random_played_moves(&mut random), usize::MAX, 10), 2000)];
    for (name, copies) in [("polyglot/lasker-trap.bin", 1000), ("polyglot/performance.bin", 30)] {
        books.extend(corpus(name).map(|path| (fs::read(path).unwrap(), copies)));
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    for (book, copies) in books {
        let refused = (0..copies).filter(|_| {
            fs::write(&file, damaged(&mut random, book.clone())).unwrap();
            is_refused(file.path())
        });
        assert!((copies / 5..copies).contains(&refused.count()));
    }
}

/// The specs cut books too, but only this runs on ARM, where it tries the SIGBUS handler.
#[test]
#[cfg(unix)]
fn a_mapped_book_that_is_cut_short_is_an_error() {
    // Rising keys, each with e2e4 at a weight of 1. At 4 MiB the file is mapped, not copied.
    let records = (1..=1u128 << 18).flat_map(|key| (key << 64 | 0x031C_0001 << 32).to_be_bytes());
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, records.collect::<Vec<u8>>()).unwrap();
    let book = Book::open(file.path()).unwrap();
    assert!(book.entries(&Position::start()).unwrap().is_empty());

    file.as_file().set_len(16).unwrap();
    let error = book.entries(&Position::start()).err().unwrap();
    assert!(error.to_string().contains("cut short"), "{error}");
}
