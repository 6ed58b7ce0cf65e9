//! A file whose checksums vouch for nonsense may give any answer, but no panic. The fuzzer shares this file.

use std::io;
use std::path::Path;
use std::sync::Arc;

use pgn2_core::bulk::sort::Order;
use pgn2_core::bulk::{Copying, Count, Explore, Explored, Job, Output, Pipeline};
use pgn2_core::database::{Database, Encode, Import, Search, SegmentLimits};
use pgn2_core::pgn::{Gap, Options, Reader};
use pgn2_core::query::{Criterion, Deduplicator, Host, Name, Query, Source, Target};

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Every kind of move and of start, and a line that is common enough to have totals.
pub fn games() -> String {
    let unusual = r#"[White "Réti"] [WhiteElo "2600"] [white "b"]
        1. e4 {[%eval 0.3]} Nf6 (1... e5) 2. e5 d5 3. exd6 g6 4. dxc7 Bg7 5. cxb8=Q O-O 6. Nf3 -- 7. Ng1 -- 1-0

[FEN "4k3/P6p/8/3pP3/8/8/p6P/1R2K2R w KQ d6 0 30"] [Variant "Chess960"] 30. O-O-O a1=N 31. a8=R+ Kf7 *

[FEN "8/8/8/3Q4/8/8/8/8 w - - 0 1"] *

[Variant "Crazyhouse"] 1. e4 d5 2. exd5 Qxd5 3. @e4 *

"#;
    unusual.to_owned() + &"[Black \"Tal\"] 1. e4 0-1\n\n".repeat(130)
}

pub struct NoHost;

impl Host for NoHost {
    type Error = io::Error;

    fn passes(&mut self, _: usize, _: &str) -> io::Result<bool> {
        Ok(true)
    }
}

pub fn query(criteria: &[(&str, &str)]) -> Arc<Query> {
    let values: Vec<_> = criteria.iter().map(|(_, value)| [value.to_string()]).collect();
    let named = criteria.iter().map(|(name, _)| Criterion::named(name).unwrap());
    let given: Vec<_> = named.zip(values.iter().map(|value| &value[..])).collect();
    Arc::new(Query::of(&given, Vec::new()).unwrap_or_else(|_| panic!("{criteria:?} is refused")))
}

/// Gives how many games were chosen, and the moves of those that a database added up.
pub fn run<O: Output>(
    source: impl Into<Source>,
    query: &Arc<Query>,
    output: O,
    mut keep: impl FnMut(O::Item, &[u8]),
) -> io::Result<(u64, Explored)> {
    let mut pipeline = Pipeline::new(Job::new(Arc::clone(query), output, false), source, 1);
    let (mut counts, mut explored) = (Deduplicator::new(query), Explored::default());
    while let Some(report) = pipeline.next(&mut NoHost, |report| Ok(report.recv().ok()))? {
        report.totals.moves.iter().for_each(|(before, mv, played)| explored.add_totals(before, *mv, played));
        report.deliver(&mut counts, &mut keep, |_| {});
    }
    Ok((counts.chosen(), explored))
}

pub fn import(path: &Path, text: &str, limits: SegmentLimits) {
    std::fs::write(path, []).unwrap();
    let mut import = Import::begin(path, false, limits, || Ok(())).unwrap();
    let reader = Reader::from_bytes(text.into(), Options::default());
    run(reader, &query(&[]), Encode(Gap::None), |game, text| import.add(&game, text).unwrap()).unwrap();
    import.commit().unwrap();
}

pub fn search(database: &Arc<Database>, options: Options) -> Source {
    Source::Stored(Box::new(Search::new(Arc::clone(database), 0..u64::MAX, options, || Ok(()))))
}

/// Tells whether every question got an answer.
pub fn ask_everything(path: &Path) -> bool {
    let Ok(database) = Database::open_unverified(path).map(Arc::new) else { return false };
    let source = || search(&database, Options::default());
    let of_moves = r#"position(move "O-O" or stalemate or repetitions > 1 or captured p or #pinned > 0 or eval > 0) or final(mate)"#;
    let questions: [&[_]; 5] = [
        &[("fen", START)],
        &[("fen", START), ("player", "tal"), ("since", "2000"), ("invert", "true")],
        &[("fen", "4k3/P6p/8/3pP3/8/8/p6P/1R2K2R"), ("material", "KRRPPPvKPPP")],
        &[("where", of_moves), ("ends", "threefold_repetition"), ("invert", "true")],
        &[("opening", "alekhine"), ("min_elo", "1")],
    ];
    let mut outcomes = vec![run(source(), &query(&[]), Copying::Sealed, |_, _| {}).is_ok()];
    for query in questions.map(query) {
        outcomes.push(run(source(), &query, Count, |_, _| {}).is_ok());
        outcomes.push(run(source(), &query, Explore(Target::from_fen(START).unwrap()), |_, _| {}).is_ok());
    }
    let (numbers, order) = ([0, 1, 2, 40], Order::new([("White".into(), true)]));
    outcomes.push(database.games(&numbers, || Ok(())).is_ok());
    outcomes.push(database.first_in_order(&numbers, &order, 2, || Ok(())).is_ok());
    outcomes.push(database.players(&Name::new("tal"), || Ok(())).is_ok());
    outcomes.push(database.verify(|| Ok(())).is_ok());
    outcomes.into_iter().all(|is_ok| is_ok)
}
