//! What a comment says besides prose: `[%name value]` commands, and the notes of engine matches.
//!
//! A known command with a malformed value counts as prose, so it is never read, replaced or hidden.

mod edit;
mod engine_note;
mod score;
mod values;

use std::ops::Range;
use std::time::Duration;

use memchr::{memchr, memchr2};

pub use edit::{add_text, prose, with_command, with_prose, without_commands};
use engine_note::EngineNote;
pub use score::{Eval, Score, View};
use values::{is_space, trim};

/// All of a comment's numbers. The first sound command of each kind counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Readings {
    /// What the mover has left.
    pub clock: Option<Duration>,
    /// What the move took.
    pub elapsed: Option<Duration>,
    pub eval: Option<Eval>,
}

impl Readings {
    /// Of the comment after a move, where an engine's note gives what the commands do not.
    #[inline]
    pub fn after_move(comment: &[u8]) -> Readings {
        let (mut readings, prose_start) = Readings::read(comment);
        if let Some(note) = EngineNote::at(comment, prose_start) {
            readings.eval = readings.eval.or(note.eval);
            readings.elapsed = readings.elapsed.or(note.elapsed);
        }
        readings
    }

    /// Of the comment before a game's first move, which has no mover for an engine's note to be about.
    pub fn before_game(comment: &[u8]) -> Readings {
        Readings::read(comment).0
    }

    /// Also gives where the first prose begins.
    #[inline]
    fn read(comment: &[u8]) -> (Readings, usize) {
        let (mut readings, mut prose_start) = (Readings::default(), skip_spaces(comment, 0));
        for command in commands(comment) {
            if command.range.start == prose_start {
                prose_start = skip_spaces(comment, command.range.end);
            }
            match command.value {
                Value::Clock(time) => _ = readings.clock.get_or_insert(time),
                Value::Elapsed(time) => _ = readings.elapsed.get_or_insert(time),
                Value::Eval(eval) => _ = readings.eval.get_or_insert(eval),
                Value::Marks(_) | Value::Unknown => {}
            }
        }
        (readings, prose_start)
    }
}

/// The arrows of every `cal` command or the squares of every `csl`, such as `Ge2e4` and `Rd5`.
/// Those in an unknown colour are left out.
pub fn marks<'a>(comment: &'a [u8], name: &str) -> impl Iterator<Item = &'a [u8]> {
    all_marks(comment, name).filter(|mark| values::has_known_colour(mark))
}

/// The same in any colour.
pub fn all_marks<'a>(comment: &'a [u8], name: &str) -> impl Iterator<Item = &'a [u8]> {
    let lists = commands(comment).filter_map(move |command| match command.value {
        Value::Marks(list) if command.name == name.as_bytes() => Some(list),
        _ => None,
    });
    lists.flat_map(values::list_items)
}

struct Command<'a> {
    /// With its brackets.
    range: Range<usize>,
    name: &'a [u8],
    value: Value<'a>,
}

enum Value<'a> {
    Clock(Duration),
    Elapsed(Duration),
    Eval(Eval),
    Marks(&'a [u8]),
    Unknown,
}

/// The sound commands, known or not.
#[inline]
fn commands(comment: &[u8]) -> impl Iterator<Item = Command<'_>> {
    bracketed(comment).filter_map(|range| {
        let (name, value) = parse(&comment[range.start + 2..range.end - 1])?;
        Some(Command { range, name, value })
    })
}

/// Where each `[%...]` stands, whatever is in it.
#[inline]
fn bracketed(comment: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let open = at + memchr(b'[', &comment[at..])?;
            at = open + 1 + memchr2(b'[', b']', &comment[open + 1..])?;
            if let [b'[', b'%', .., b']'] = &comment[open..=at] {
                return Some(open..at + 1);
            }
        }
    })
}

/// Some programs leave out the space after a known name, as in `[%calRg8f6]`.
#[inline]
fn parse(inside: &[u8]) -> Option<(&[u8], Value<'_>)> {
    let (length, value) = match inside {
        [b'c', b'l', b'k', rest @ ..] => (3, values::clock(trim(rest)).map(Value::Clock)),
        [b'e', b'm', b't', rest @ ..] => (3, values::time(trim(rest)).map(Value::Elapsed)),
        [b'e', b'v', b'a', b'l', rest @ ..] => (4, Eval::parse(trim(rest)).map(Value::Eval)),
        [b'c', b'a', b'l', rest @ ..] => (3, values::is_mark_list(rest, 2).then_some(Value::Marks(rest))),
        [b'c', b's', b'l', rest @ ..] => (3, values::is_mark_list(rest, 1).then_some(Value::Marks(rest))),
        _ => (0, None),
    };
    if let Some(value) = value {
        return Some((&inside[..length], value));
    }
    let name = inside.split(|&byte| is_space(byte)).next()?;
    let is_word = name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    (is_word && name.len() > length).then_some((name, Value::Unknown))
}

#[inline]
fn skip_spaces(text: &[u8], from: usize) -> usize {
    from + text[from..].iter().take_while(|&&byte| is_space(byte)).count()
}
