//! Every way of reading one input must agree with the plain code. The fuzzer shares this file.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use pgn2_core::bulk::{Delivery, Job, Output, Pipeline};
use pgn2_core::cpu::Cpu;
use pgn2_core::pgn::{Checking, Event, Fault, Game, Options, OwnedGame, Reader, StoredGame};
use pgn2_core::query::{Deduplicator, Expression, Host, Query, Selected, Selection, Selector};

/// Gives at most `size` bytes for each read.
pub struct Trickle(pub Cursor<Vec<u8>>, pub usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.1.min(buffer.len());
        self.0.read(&mut buffer[..size])
    }
}

/// All that a user can see of a good game.
fn describe(game: &Game, cpu: Cpu) -> String {
    let tags: Vec<_> = game
        .tags()
        .iter()
        .map(|tag| (game.tag_name(tag).escape_ascii().to_string(), game.tag_value(tag)))
        .collect();
    let mut text =
        format!("{} {tags:?} {:?} {:?}", game.place().offset, game.result(), game.opening_comment());
    let described = game.each_event(|event: Event| {
        text += &format!(" {event:?}");
        Ok::<(), ()>(())
    });
    format!("{text} {described:?} {:?} {}", game.validate(cpu), game.source().len())
}

/// The good games, and the errors and warnings.
pub type Reading = (Vec<String>, Vec<String>);

/// Passes every tag.
struct Lenient;

impl Host for Lenient {
    type Error = io::Error;

    fn passes(&mut self, _: usize, _: &str) -> io::Result<bool> {
        Ok(true)
    }
}

/// It chooses every game. With `skim` it first looks at the tags, so that the moves are read afterwards.
fn every_game(skim: bool) -> Arc<Query> {
    let has_event = Expression::Hosted(0, "Event".into());
    let always = Expression::Or(vec![has_event.clone(), Expression::Not(has_event.into())]);
    Arc::new(Query { expression: if skim { always } else { Expression::default() }, ..Query::default() })
}

fn select(reader: Reader, selector: Selector, describe: impl Fn(&OwnedGame) -> String) -> Reading {
    let (mut selection, mut reading) = (Selection::new(reader, selector), Reading::default());
    while let Some(selected) = selection.next(&mut Lenient).unwrap() {
        match selected {
            Selected::Game(game) => reading.0.push(describe(&game)),
            Selected::Problem(problem) => reading.1.push(problem.to_string()),
            Selected::Duplicate(_) => unreachable!("no query asks for duplicates"),
        }
    }
    reading
}

pub fn read(reader: Reader, skim: bool) -> Reading {
    let cpu = reader.options().cpu;
    select(reader, Selector::new(every_game(skim), Checking::Notation), |game| describe(&game.view(), cpu))
}

/// The moves of a good game may be left unread until it is described, as they are for Ruby.
fn read_lazily(reader: Reader) -> Reading {
    let cpu = reader.options().cpu;
    select(reader, Selector::new(Arc::default(), Checking::Spelling), |game| describe(&game.view(), cpu))
}

/// What counting sees of the games.
fn count(reader: Reader) -> Reading {
    select(reader, Selector::new(Arc::default(), Checking::Tags), |game| {
        format!("{:?} {:?}", game.tags_view().place(), game.tags_view().result())
    })
}

struct Describe;

impl Output for Describe {
    type Item = String;

    fn take(&self, game: &Game, _: &mut Vec<u8>) -> Result<String, Fault> {
        Ok(describe(game, Cpu::detect()))
    }
}

pub fn read_in_batches(reader: Reader, threads: usize, batch_bytes: usize) -> Reading {
    let job = Job::new(every_game(true), Describe, false);
    let mut pipeline = Pipeline::new(job, reader, threads).with_batch_bytes(batch_bytes);
    let (mut games, mut problems, mut deduplicator) = (vec![], vec![], Deduplicator::new(&Query::default()));
    while let Some(report) = pipeline.next(&mut Lenient, |report| Ok(report.recv().ok())).unwrap() {
        report.deliver(
            &mut deduplicator,
            |game, _| games.push(game),
            |delivery| {
                if let Delivery::Problem(problem) = delivery {
                    problems.push(problem.to_string());
                }
            },
        );
    }
    (games, problems)
}

/// A database keeps each good game without the text around it, or else refuses it.
fn assert_reads_alone(game: &Game) {
    let Some(shape) = game.fault().is_none().then(|| game.shape().ok()).flatten() else { return };
    let (text, stored) = (game.bytes().escape_ascii(), StoredGame { number: 0, start: 0, shape });
    let mut reader = Reader::from_bytes(game.bytes().into(), Options::default());
    reader.stand_on(&stored);
    let alone = reader.game();
    assert_eq!(alone.fault(), None, "{text}");
    assert_eq!(
        (alone.tags(), alone.tokens(), alone.result()),
        (game.tags(), game.tokens(), game.result()),
        "{text}"
    );
}

pub fn assert_readings_agree(bytes: &[u8], options: Options, chunk: usize) {
    let options = Options { warns: true, ..options };
    let whole = |cpu| Reader::from_bytes(bytes.to_vec(), Options { cpu, ..options });
    let chunked = || Reader::new(Box::new(Trickle(Cursor::new(bytes.to_vec()), chunk)), options);
    let (read_plainly, counted_plainly) = (read(whole(Cpu::PLAIN), false), count(whole(Cpu::PLAIN)));
    // Looking for warnings needs every token.
    let unwarned = |cpu| Reader::from_bytes(bytes.to_vec(), Options { cpu, warns: false, ..options });
    let (read_unwarned, input) = (read(unwarned(Cpu::PLAIN), false), bytes.escape_ascii());
    let others = [
        ("proofread", read_lazily(unwarned(options.cpu)), &read_unwarned),
        ("accelerated", read(whole(options.cpu), false), &read_plainly),
        ("on the portable path", read(whole(Cpu::PORTABLE), true), &read_plainly),
        ("skimmed", read(whole(options.cpu), true), &read_plainly),
        ("in chunks", read(chunked(), false), &read_plainly),
        ("in batches", read_in_batches(chunked(), 1, 4 * chunk), &read_plainly),
        ("counted", count(whole(options.cpu)), &counted_plainly),
    ];
    for (way, reading, expected) in others {
        assert_eq!(reading.1, expected.1, "{way} ({chunk}): {input}");
        assert_eq!(reading.0, expected.0, "{way} ({chunk}): {input}");
    }

    let (mut reader, mut joined) = (whole(options.cpu), Vec::new());
    while reader.advance().unwrap() {
        joined.extend_from_slice(reader.game().bytes());
        assert_reads_alone(&reader.game());
    }
    let is_foreign = read_plainly.1.iter().any(|error| error.contains("not PGN"));
    assert!(joined == bytes || joined.is_empty() && !is_foreign, "the games do not join up: {input}");
}
