//! Every way of reading one input must agree. The fuzzer shares this file.

use std::io::{self, Cursor, Read};
use std::sync::Arc;

use pgn2_core::bulk::{Interest, Job, Pipeline};
use pgn2_core::cpu::Cpu;
use pgn2_core::pgn::{Event, Fault, Game, Options, Reader};

/// Gives at most `size` bytes for each read.
pub struct Trickle(pub Cursor<Vec<u8>>, pub usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.1.min(buffer.len());
        self.0.read(&mut buffer[..size])
    }
}

/// All that a user can see of a good game.
fn describe(game: &Game) -> String {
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
    format!("{text} {described:?} {:?} {}", game.validate(Cpu::detect()), game.source().len())
}

/// The good games, and the errors.
pub type Reading = (Vec<String>, Vec<String>);

pub fn read(mut reader: Reader, skim: bool) -> Reading {
    let mut reading = Reading::default();
    while if skim { reader.skim() } else { reader.advance() }.unwrap() {
        reader.read_moves();
        let game = reader.game();
        match game.fault() {
            None => reading.0.push(describe(&game)),
            Some(fault) => reading.1.push(game.error(fault).to_string()),
        }
    }
    reading
}

struct Describe;

impl Job for Describe {
    type Output = Vec<String>;

    fn looks_at_tags_first(&self) -> bool {
        true
    }

    fn interest(&self, _: &Game) -> Interest {
        Interest::Moves
    }

    fn visit(&self, game: &Game, output: &mut Vec<String>) -> Result<(), Fault> {
        output.push(describe(game));
        Ok(())
    }
}

pub fn read_in_batches(reader: Reader, threads: usize, batch_bytes: usize) -> Reading {
    let mut pipeline =
        Pipeline::new(Arc::new(Describe), reader, threads).unwrap().with_batch_bytes(batch_bytes);
    let mut reading = Reading::default();
    while let Some(report) = pipeline.next_blocking().unwrap() {
        reading.0.extend(report.output);
        reading.1.extend(report.errors.iter().map(ToString::to_string));
    }
    reading
}

pub fn assert_readings_agree(bytes: &[u8], options: Options, chunk: usize) {
    let whole = |options| Reader::from_bytes(bytes.to_vec(), options);
    let chunked = || Reader::new(Box::new(Trickle(Cursor::new(bytes.to_vec()), chunk)), options);
    let expected = read(whole(options), false);
    let input = bytes.escape_ascii();
    let is_foreign = expected.1.iter().any(|error| error.contains("not PGN"));
    let others = [
        ("on the portable path", read(whole(Options { cpu: Cpu::PORTABLE, ..options }), true)),
        ("skimmed", read(whole(options), true)),
        ("in chunks", read(chunked(), false)),
        ("in batches", read_in_batches(chunked(), 1, 4 * chunk)),
    ];
    for (way, reading) in others {
        assert_eq!(reading.1, expected.1, "{way} ({chunk}): {input}");
        assert_eq!(reading.0, expected.0, "{way} ({chunk}): {input}");
    }

    let (mut reader, mut joined) = (whole(options), Vec::new());
    while reader.advance().unwrap() {
        let game = reader.game();
        joined.extend_from_slice(game.bytes());
        if game.fault().is_none() {
            assert_eq!(describe(&game.keep(&options).view()), describe(&game), "kept: {input}");
        }
    }
    assert!(joined == bytes || joined.is_empty() && !is_foreign, "the games do not join up: {input}");
}
