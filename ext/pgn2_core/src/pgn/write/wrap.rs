//! Breaking movetext into lines.

use memchr::memchr;

use crate::pgn::text::BOM;

/// How far past a line's end the `]` of a command is looked for.
const LOOKAHEAD: usize = 24;

/// The line breaks that `text` has stay.
pub(super) fn wrap(mut text: &[u8], width: usize, out: &mut Vec<u8>) {
    while let Some(end) = memchr(b'\n', text) {
        wrap_line(&text[..end], width, out);
        text = &text[end + 1..];
    }
    wrap_line(text, width, out);
}

fn wrap_line(mut text: &[u8], width: usize, out: &mut Vec<u8>) {
    let mut room = width;
    if !may_start_line(text) {
        out.push(b' ');
        room = width.saturating_sub(1);
    }
    while width > 0
        && text.len() > room
        && let Some(space) = line_break(text, room)
    {
        out.extend_from_slice(&text[..space]);
        text = &text[space + 1..];
        if may_start_line(text) {
            out.push(b'\n');
            room = width;
        } else {
            // Comments in a row are joined on reading, so this break ends one and opens the next.
            out.extend_from_slice(b" }\n{ ");
            room = width.saturating_sub(2);
        }
    }
    out.extend_from_slice(text);
    out.push(b'\n');
}

fn line_break(text: &[u8], room: usize) -> Option<usize> {
    let window = &text[..text.len().min(room + LOOKAHEAD)];
    let spaces = |last: usize| (0..=last).rev().filter(|&at| window[at] == b' ');
    let safe_spaces = || spaces(room).filter(|&at| may_start_line(&window[at + 1..]));
    let good = safe_spaces().find(|&at| !ends_command(&window[at + 1..]));
    good.or_else(|| safe_spaces().next())
        .or_else(|| spaces(room.saturating_sub(2)).next())
        .or_else(|| memchr(b' ', text))
}

/// Other programs take a line that starts with `%` for an escape, and one with `[` for a tag.
/// A tag may also follow a byte-order mark.
fn may_start_line(text: &[u8]) -> bool {
    !matches!(text, [b'[' | b'%', ..]) && !text.starts_with(BOM)
}

/// Whether the first word is the value of something like `[%clk 0:01:00]`, which is better left whole.
fn ends_command(text: &[u8]) -> bool {
    text.iter().find(|byte| matches!(byte, b' ' | b'[' | b']')) == Some(&b']')
}
