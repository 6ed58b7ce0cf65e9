//! Changing one part of a comment, and leaving the rest as it was. An empty result means no comment.

use std::borrow::Cow;
use std::time::Duration;

use super::values::has_known_colour;
use super::{EngineNote, Readings, all_marks, bracketed, commands};
use crate::pgn::text::squeeze;

/// The comment without its commands.
pub fn prose(comment: &str) -> String {
    squeeze(replace_commands(comment, |_| " ".into()).into()).into_owned()
}

/// The prose goes first, and the commands follow in their order.
pub fn with_prose(comment: &str, prose: &str) -> String {
    // Comments have no escapes, so a space keeps prose from being read as a command.
    let prose = replace_commands(&squeeze(prose.into()), |text| text.replacen("[%", "[ %", 1));
    join(
        [prose.as_str()]
            .into_iter()
            .chain(commands(comment.as_bytes()).map(|command| &comment[command.range])),
    )
}

/// Adds text at the end, after a comma if an engine's note needs one to stay what it is.
pub fn add_text(comment: &mut String, text: &str) {
    let note = |comment: &str| {
        let start = Readings::read(comment.as_bytes()).1;
        EngineNote::at(comment.as_bytes(), start).map(|note| (note.eval, note.elapsed))
    };
    let (end, before) = (comment.len(), note(comment));
    append(comment, text);
    if before.is_some() && note(comment) != before {
        comment.insert(end, ',');
    }
}

/// Replaces the first such command and drops any others, or adds one at the end. With no value, the
/// comment of a move no longer says it in any way.
pub fn with_command(comment: &str, name: &str, value: Option<&str>) -> String {
    let comment = if value.is_none() { without_engines(comment, name) } else { comment.into() };
    let items: Vec<_> = value.map(Cow::from).into_iter().chain(unknown_marks(&comment, name)).collect();
    let mut unwritten = (!items.is_empty()).then(|| format!("[%{name} {}]", items.join(",")));
    let (mut parts, mut part, mut at) = (Vec::new(), String::new(), 0);
    for command in commands(comment.as_bytes()).filter(|command| command.name == name.as_bytes()) {
        part.push_str(&comment[at..command.range.start]);
        match unwritten.take() {
            Some(text) => part.push_str(&text),
            None => parts.push(std::mem::take(&mut part)),
        }
        at = command.range.end;
    }
    parts.push(part + &comment[at..]);
    join(parts.iter().chain(&unwritten).map(String::as_str))
}

/// The comment without the commands of these names, even those whose values cannot be read, and without what an
/// engine's note says in their place, if it is `after_move`. `None` if it has nothing of the kind.
pub fn without_commands(comment: &str, names: &[&str], after_move: bool) -> Option<String> {
    let is_unwanted = |inside: &str| {
        let name = inside.split(|letter: char| !letter.is_ascii_alphabetic() && letter != '_').next();
        names.iter().any(|known| name.is_some_and(|name| known.eq_ignore_ascii_case(name)))
    };
    let (mut kept, mut at, mut breaks) = (String::new(), 0, 0);
    for range in bracketed(comment.as_bytes()) {
        if is_unwanted(&comment[range.start + 2..range.end]) {
            append_after(&mut breaks, &mut kept, &comment[at..range.start]);
            at = range.end;
        }
    }
    let mut edited = (at > 0).then(|| {
        append_after(&mut breaks, &mut kept, &comment[at..]);
        kept
    });
    // The time goes first, or taking the score would leave it as a command.
    for name in ["emt", "eval"].into_iter().filter(|name| after_move && names.contains(name)) {
        if let Cow::Owned(rest) = without_engines(edited.as_deref().unwrap_or(comment), name) {
            edited = Some(rest);
        }
    }
    edited
}

/// Marks in an unknown colour are never shown to the caller, so no edit may drop them.
fn unknown_marks<'a>(comment: &'a str, name: &str) -> impl Iterator<Item = Cow<'a, str>> {
    all_marks(comment.as_bytes(), name).filter(|mark| !has_known_colour(mark)).map(String::from_utf8_lossy)
}

/// Takes from an engine's note what stands for the command `name`.
fn without_engines<'a>(comment: &'a str, name: &str) -> Cow<'a, str> {
    let (readings, start) = Readings::read(comment.as_bytes());
    let Some(note) = EngineNote::at(comment.as_bytes(), start) else { return comment.into() };
    let start = note.range.start;
    let after = comment[note.range.end..].trim_ascii_start();
    let after = after.strip_prefix(',').unwrap_or(after);
    let rest = match name {
        // A time such as `48s` would be prose on its own, so it becomes a command.
        "eval" if note.eval.is_some() => {
            note.elapsed.filter(|_| readings.elapsed.is_none()).map_or(String::new(), emt_command)
        }
        "emt" if note.elapsed.is_some() => lone_score(&comment[start..note.score_end], after),
        _ => return comment.into(),
    };
    join([&comment[..start], &rest, after].into_iter()).into()
}

fn emt_command(time: Duration) -> String {
    let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
    let fraction = format!(".{:09}", time.subsec_nanos());
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("[%emt {}:{:02}:{seconds:02}{fraction}]", minutes / 60, minutes % 60)
}

/// With the sign and the comma that a note needs when it has no time.
fn lone_score(score: &str, after: &str) -> String {
    if score.is_empty() {
        return String::new();
    }
    let sign = if score.starts_with(['+', '-']) { "" } else { "+" };
    let comma = if after.is_empty() || after.starts_with('[') { "" } else { "," };
    format!("{sign}{score}{comma}")
}

fn replace_commands(comment: &str, replacement: impl Fn(&str) -> String) -> String {
    let (mut text, mut at) = (String::with_capacity(comment.len()), 0);
    for command in commands(comment.as_bytes()) {
        text.push_str(&comment[at..command.range.start]);
        text.push_str(&replacement(&comment[command.range.clone()]));
        at = command.range.end;
    }
    text + &comment[at..]
}

fn join<'a>(parts: impl Iterator<Item = &'a str>) -> String {
    let mut text = String::new();
    parts.for_each(|part| append(&mut text, part));
    text
}

fn append(text: &mut String, part: &str) {
    let part = part.trim_ascii();
    if !text.is_empty() && !part.is_empty() {
        text.push(' ');
    }
    text.push_str(part);
}

/// Like [`append`], but line breaks on either side of a cut stay. `breaks` counts those that are still owed.
fn append_after(breaks: &mut usize, text: &mut String, part: &str) {
    let leading = part[..part.len() - part.trim_ascii_start().len()].matches('\n').count();
    *breaks = leading.max(*breaks);
    if part.trim_ascii().is_empty() {
        return;
    }
    match *breaks {
        1.. if !text.is_empty() => text.extend([&"\n".repeat(*breaks), part.trim_ascii()]),
        _ => append(text, part),
    }
    *breaks = part[part.trim_ascii_end().len()..].matches('\n').count();
}
