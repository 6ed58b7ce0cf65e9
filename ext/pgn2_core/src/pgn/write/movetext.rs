//! A draft's moves, each word followed by a space. Only a comment that keeps its line breaks ends a line.

use std::borrow::Cow;

use super::{Draft, Notes, Step, Word};
use crate::pgn::standard::is_nag;
use crate::pgn::text::by_lines;
use crate::pgn::vocabulary::SUFFIX_NAGS;

/// A longer run of parentheses gets a space, where a line can break.
const LONGEST_CLOSING: &[u8] = b")))))))) ";

static MOVE_NUMBERS: [Word; 256] = {
    let (mut words, mut number) = ([Word::move_number(1); 256], 1);
    while number < words.len() {
        words[number] = Word::move_number(number);
        number += 1;
    }
    words
};

pub(super) fn of(draft: &Draft) -> Vec<u8> {
    let mut text = Vec::with_capacity(8 * draft.steps.len() + 32);
    let keeps_breaks = draft.keeps_line_breaks;
    if let Some(comment) = &draft.comment {
        push_comment(&mut text, comment, keeps_breaks);
    }
    let mut ply =
        draft.start.map_or(0, |start| 2 * (u64::from(start.fullmove) - 1) + start.turn.index() as u64);
    // Black's move needs its number only at the start of a line, or when something stands before it.
    let (mut is_numbered, mut outer_plies) = (true, Vec::new());
    for step in &draft.steps {
        match step {
            Step::Move(played) => {
                let notes = played.notes.as_deref();
                if let Some(comment) = notes.and_then(|notes| notes.starting_comment.as_ref()) {
                    push_comment(&mut text, comment, keeps_breaks);
                }
                if is_numbered || ply.is_multiple_of(2) {
                    push_number(&mut text, ply);
                }
                played.name.append_to(&mut text);
                text.push(b' ');
                is_numbered = notes.is_some_and(|notes| push_notes(&mut text, notes, keeps_breaks));
                ply += 1;
            }
            Step::OpenVariation => {
                text.push(b'(');
                outer_plies.push(ply);
                (ply, is_numbered) = (ply - 1, true);
            }
            Step::CloseVariation => {
                if !text.ends_with(LONGEST_CLOSING) {
                    text.pop();
                }
                text.extend_from_slice(b") ");
                (ply, is_numbered) = (outer_plies.pop().expect("a variation was opened"), true);
            }
        }
    }
    text
}

#[inline(always)]
fn push_number(text: &mut Vec<u8>, ply: u64) {
    let number = ply / 2 + 1;
    match usize::try_from(number).ok().and_then(|number| MOVE_NUMBERS.get(number)) {
        Some(word) => word.append_to(text),
        None => text.extend(format!("{number}.").bytes()),
    }
    if ply % 2 == 1 {
        text.extend_from_slice(b"..");
    }
    text.push(b' ');
}

/// Tells whether there were any. A NAG above 255 is kept as the start of the comment.
fn push_notes(text: &mut Vec<u8>, notes: &Notes, keeps_breaks: bool) -> bool {
    let mut too_large = String::new();
    for word in &notes.annotations {
        if let Some(&(_, nag)) = SUFFIX_NAGS.iter().find(|(suffix, _)| suffix == word) {
            text.extend([b"$", itoa::Buffer::new().format(nag).as_bytes(), b" "].into_iter().flatten());
        } else if is_nag(word) {
            text.extend(word.bytes().chain(*b" "));
        } else {
            too_large.extend([word, " "]);
        }
    }
    match &notes.comment {
        _ if !too_large.is_empty() => {
            push_comment(text, &(too_large + notes.comment.as_deref().unwrap_or("")), keeps_breaks)
        }
        Some(comment) => push_comment(text, comment, keeps_breaks),
        None => return !notes.annotations.is_empty(),
    }
    true
}

fn push_comment(text: &mut Vec<u8>, comment: &str, keeps_breaks: bool) {
    text.extend_from_slice(b"{ ");
    if is_plain(comment) {
        text.extend_from_slice(comment.as_bytes());
    } else if keeps_breaks {
        text.extend(by_lines(comment, plain).bytes());
    } else {
        text.extend(plain(comment).bytes());
    }
    text.extend_from_slice(b" } ");
}

fn plain(comment: &str) -> Cow<'_, str> {
    let words = comment.split(|letter: char| letter == ' ' || letter.is_ascii_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").replace('{', "(").replace('}', ")").into()
}

/// Whether it can stand between braces as it is.
fn is_plain(comment: &str) -> bool {
    let (mut is_plain, mut after_space) = (true, true);
    for byte in comment.bytes() {
        is_plain &= !matches!(byte, ..b' ' | b'{' | b'}' | 0x7F) & !(after_space & (byte == b' '));
        after_space = byte == b' ';
    }
    is_plain && !after_space
}
