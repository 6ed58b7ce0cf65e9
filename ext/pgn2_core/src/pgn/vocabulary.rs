//! The accepted spellings of everything but moves. A new one is a line to add here.

use super::GameResult;
use super::text::{decode_letters, first_char};
use crate::rules::spelling::DASHES;

/// Annotations that are kept as written, longest first.
pub const SUFFIXES: &[&str] = &["!!", "??", "!?", "?!", "!", "?"];

/// The NAG that each of the [`SUFFIXES`] means.
pub const SUFFIX_NAGS: &[(&str, u8)] = &[("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6)];

/// Symbols that are read as a NAG. Any dash stands for the hyphen.
pub const GLYPHS: &[(u8, &[&str])] = &[
    (3, &["‼"]),
    (4, &["⁇"]),
    (5, &["⁉"]),
    (6, &["⁈"]),
    (7, &["□"]),
    (10, &["=", "=="]),
    (13, &["∞", "~"]),
    (14, &["⩲", "+=", "+/="]),
    (15, &["⩱", "=+", "=/+"]),
    (16, &["±", "+/-"]),
    (17, &["∓", "-/+"]),
    (18, &["+-"]),
    (19, &["-+"]),
    (20, &["+--", "++-"]),
    (21, &["--+", "-++"]),
    (22, &["⨀", "⊙"]),
    (26, &["○"]),
    (32, &["⟳"]),
    (36, &["↑"]),
    (40, &["→"]),
    (44, &["=/∞", "=∞", "∞/=", "~/=", "=/~", "⯹"]),
    (132, &["⇆", "⇄"]),
    (138, &["⨁", "⊕"]),
    (140, &["∆", "Δ"]),
    (141, &["∇"]),
    (142, &["⌓"]),
    (143, &["≤", "<="]),
    (145, &["RR"]),
    (146, &["N", "TN"]),
];

/// Words after a move that add nothing to it.
pub const IGNORED_WORDS: &[&str] = &["e.p.", "e.p", "ep", "ep.", "E.P.", "EP", "+", "++", "#"];

/// The quotes that may stand round a tag's value.
pub const QUOTES: &[char] = &['"', '“', '”', '„', '‟', '«', '»'];

/// Values of the `Variant` tag, in lower case with only their letters and digits.
pub const STANDARD_VARIANTS: &[&str] = &[
    "",
    "standard",
    "standardchess",
    "chess",
    "normal",
    "classical",
    "classic",
    "orthodox",
    "regular",
    "fromposition",
    "fromfen",
    "setup",
    "custom",
    "odds",
    "oddschess",
    "thematic",
    "none",
];
pub const CHESS960_VARIANTS: &[&str] = &[
    "chess960",
    "960",
    "fischerandom",
    "fischerrandom",
    "fischerrandomchess",
    "fischerandomchess",
    "frc",
    "dfrc",
    "doublefischerrandom",
    "freestyle",
    "freestylechess",
    "chess9lx",
    "wildfr",
];

/// One player's score in half points, longest first.
const SCORES: &[(&[u8], u8)] = &[
    (b"1/2", 1),
    (b"0.5", 1),
    (b"0,5", 1),
    ("½".as_bytes(), 1),
    (b"\xBD", 1),
    ("1⁄2".as_bytes(), 1),
    (b"1", 2),
    (b"0", 0),
];

/// Forfeits as pairing programs write them.
const FORFEITS: &[(&[u8], GameResult)] = &[
    (b"+:-", GameResult::WhiteWins),
    (b"-:+", GameResult::BlackWins),
    (b"-:-", GameResult::Unknown),
    (b"=:=", GameResult::Draw),
    (b"1F-0F", GameResult::WhiteWins),
    (b"0F-1F", GameResult::BlackWins),
];

/// Forfeits that are evaluations too, when they follow a move.
const GLYPH_FORFEITS: &[(&str, GameResult)] = &[
    ("+/-", GameResult::WhiteWins),
    ("-/+", GameResult::BlackWins),
    ("+-", GameResult::WhiteWins),
    ("-+", GameResult::BlackWins),
    ("+--", GameResult::WhiteWins),
    ("--+", GameResult::BlackWins),
    ("-/-", GameResult::Unknown),
];

/// What may follow a score to say that no game was played, longest first.
const FORFEIT_WORDS: &[&str] = &["forfeit", "kampflos", "default", "w.o.", "w/o", "def", "ff", "wo", "f"];

/// Whether a character that is not ASCII separates words.
pub(super) fn is_wide_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{FEFF}' | '\u{200B}')
}

/// The result that starts `text`, with its length. A `0-0` forfeit is `Unknown`, like `*`.
pub(super) fn leading_result(text: &[u8]) -> Option<(GameResult, usize)> {
    if text.first() == Some(&b'*') {
        return Some((GameResult::Unknown, 1));
    }
    let Some((white, after_white)) = leading_score(text) else { return leading_forfeit(text) };
    let (result, rest) = match (white, skip_separator(after_white).and_then(leading_score)) {
        (2, Some((0, rest))) => (GameResult::WhiteWins, rest),
        (0, Some((2, rest))) => (GameResult::BlackWins, rest),
        (1, Some((1, rest))) => (GameResult::Draw, rest),
        (0, Some((0, rest))) => (GameResult::Unknown, rest),
        (1, _) => (GameResult::Draw, after_white),
        _ => return leading_forfeit(text),
    };
    let rest = match rest {
        [b' ', b'f' | b'F', b'f' | b'F', after @ ..]
            if !after.first().is_some_and(u8::is_ascii_alphanumeric) =>
        {
            after
        }
        _ => skip_forfeit_word(rest),
    };
    let goes_on = |next: char| next.is_ascii_alphanumeric() || next == '/' || DASHES.contains(&next);
    (!first_char(rest).is_some_and(|(next, _)| goes_on(next))).then_some((result, text.len() - rest.len()))
}

fn leading_forfeit(text: &[u8]) -> Option<(GameResult, usize)> {
    let &(spelling, result) = FORFEITS.iter().find(|(spelling, _)| text.starts_with(spelling))?;
    Some((result, spelling.len()))
}

fn skip_forfeit_word(text: &[u8]) -> &[u8] {
    if !text.first().is_some_and(u8::is_ascii_alphabetic) {
        return text;
    }
    let is_next = |word: &&&str| {
        text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
    };
    &text[FORFEIT_WORDS.iter().find(is_next).map_or(0, |word| word.len())..]
}

/// The result that all of `text` spells.
pub fn result(text: &[u8]) -> Option<GameResult> {
    let text = text.trim_ascii();
    leading_result(text).filter(|&(_, length)| length == text.len()).map(|(result, _)| result)
}

/// The result that a `Result` tag names. There, a forfeit can be nothing else.
pub(super) fn tagged_result(value: &[u8]) -> Option<GameResult> {
    let before_remark = || result(&value[..memchr::memchr(b'(', value)?]);
    respelled_result(value).or_else(before_remark)
}

/// The same, if the standard's spelling says all that the tag does.
pub(super) fn respelled_result(value: &[u8]) -> Option<GameResult> {
    let value = value.trim_ascii();
    let Some((result, length)) = leading_result(value) else { return glyph_forfeit(value) };
    let remark = value[length..].trim_ascii_start();
    let remark = remark.strip_prefix(b"(").and_then(|inside| inside.strip_suffix(b")")).unwrap_or(remark);
    matches!(skip_forfeit_word(remark), [] | [b'.']).then_some(result)
}

/// The forfeit that `text` spells, whatever its spaces and dashes.
pub(super) fn glyph_forfeit(text: &[u8]) -> Option<GameResult> {
    let letters = decode_letters(text).map(|found| found.0).filter(|&letter| letter != ' ').take(4);
    let plain: String = letters.map(|letter| if DASHES.contains(&letter) { '-' } else { letter }).collect();
    GLYPH_FORFEITS
        .iter()
        .find(|(spelling, _)| *spelling == plain)
        .map(|found| found.1)
        .or_else(|| FORFEITS.iter().find(|(spelling, _)| *spelling == plain.as_bytes()).map(|found| found.1))
}

fn leading_score(text: &[u8]) -> Option<(u8, &[u8])> {
    SCORES.iter().find_map(|&(spelling, score)| Some((score, text.strip_prefix(spelling)?)))
}

fn skip_separator(text: &[u8]) -> Option<&[u8]> {
    let text = skip_gap(text);
    let (_, length) = first_char(text).filter(|(mark, _)| *mark == ':' || DASHES.contains(mark))?;
    Some(skip_gap(&text[length..]))
}

/// Wrapped text may break a spaced result across lines.
fn skip_gap(mut text: &[u8]) -> &[u8] {
    for _ in 0..4 {
        match first_char(text) {
            Some((letter, length)) if letter.is_whitespace() => text = &text[length..],
            _ => break,
        }
    }
    text
}

/// Whether a tag's name may hold this byte.
#[inline(always)]
pub fn is_name_byte(byte: u8) -> bool {
    static NAME_BYTES: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0_u8;
        while byte < 128 {
            table[byte as usize] =
                byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'+' | b'#' | b'=' | b':' | b'-');
            byte += 1;
        }
        table
    };
    NAME_BYTES[usize::from(byte)]
}
