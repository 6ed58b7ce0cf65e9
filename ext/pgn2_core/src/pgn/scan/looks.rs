//! What a line of text looks like: movetext, a banner or a rule.

use super::words::{Word, classify};
use crate::pgn::language::names_square;
use crate::pgn::text::decode;
use crate::pgn::vocabulary;
use crate::rules::{Mover, spelling};

/// What one word of a line looks like, for telling movetext from a banner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Number,
    Move,
    /// An annotation, a result or a null move, which prose has too.
    Sign,
    Prose,
}

pub fn looks(line: &str) -> impl Iterator<Item = Look> {
    let is_dot = |letter| matches!(letter, '.' | '…');
    let words = line.split(|letter: char| letter.is_whitespace() || "{}();$,*<>[`_".contains(letter));
    words.filter(|word| !word.is_empty()).map(move |word| {
        if names_square(word) && spelling::parse_san(word.as_bytes()).is_some() {
            return Look::Move;
        }
        let unnumbered =
            word.trim_start_matches(|letter: char| letter.is_ascii_digit()).trim_start_matches(is_dot);
        match classify(word).or_else(|| classify(Some(unnumbered).filter(|&rest| rest != word)?)) {
            _ if unnumbered.is_empty() => Look::Number,
            Some(Word { written_move: Some((pattern, _)), .. }) if pattern.mover != Mover::Pass => {
                if vocabulary::result(word.as_bytes()).is_some() {
                    Look::Sign
                } else {
                    Look::Move
                }
            }
            Some(_) => Look::Sign,
            None if vocabulary::result(word.as_bytes()).is_some() => Look::Sign,
            None if resembles_move(unnumbered) => Look::Move,
            None => Look::Prose,
        }
    })
}

/// `Zf3` and `P-K4` cannot be read, but a line of them is a game to report and no banner to drop.
fn resembles_move(word: &str) -> bool {
    let mut letters = word.trim_end_matches(['+', '#', '!', '?']).chars();
    let (piece, rest) = (letters.next(), letters.as_str());
    let is_descriptive = matches!(rest.as_bytes(), [b'-', b'K' | b'Q', .., b'1'..=b'8']);
    piece.is_some_and(char::is_uppercase)
        && (is_descriptive || spelling::parse_san(format!("N{rest}").as_bytes()).is_some())
}

pub fn starts_with_move_number(line: &[u8]) -> bool {
    let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0 && line.get(digits) == Some(&b'.')
}

/// A line such as `* * *` or `=== Round 2 ===`.
pub fn is_rule(line: &[u8]) -> bool {
    let is_ornament = |byte: &u8| b"-=*_#~ ".contains(byte);
    // As in `-- *`, which is a null move and a result.
    let ends_game = line.ends_with(b" *") && !line.starts_with(b"*");
    matches!(line, b"---" | b"___")
        || line.first_chunk::<4>().is_some_and(|start| start.iter().all(is_ornament))
            && !ends_game
            && (line.iter().all(is_ornament) || is_banner(line))
}

pub fn is_banner(line: &[u8]) -> bool {
    // A remark may follow a result, as in `1-0 on time`.
    let starts_with_result = !line.starts_with(b"*") && vocabulary::leading_result(line).is_some();
    if starts_with_move_number(line) || starts_with_result || vocabulary::glyph_forfeit(line).is_some() {
        return false;
    }
    let text = decode(line);
    let (first_word, last_word) = (text.split(' ').next().unwrap_or_default(), text.rsplit(' ').next());
    let may_be_mistyped_move = first_word.contains(|letter: char| letter.is_ascii_digit())
        && first_word.starts_with(char::is_alphabetic);
    let ends_in_result = last_word.is_some_and(|word| vocabulary::result(word.as_bytes()).is_some());
    !may_be_mistyped_move
        && (!ends_in_result || first_word == "*")
        && !line.iter().any(|byte| matches!(byte, b'{' | b'}' | b'"'))
        && looks(&text).all(|look| look != Look::Move)
        && looks(&text).any(|look| look == Look::Prose)
}

/// Whether a line has a numbered move, or `least` of any kind: prose may name the odd square.
pub fn holds_moves(line: &[u8], least: usize) -> bool {
    const PUNCTUATION: [char; 8] = ['.', ':', '"', '\'', '[', ']', '“', '”'];
    let (mut previous, mut moves) = (Look::Prose, 0);
    let text = decode(line);
    let is_numbered = |word: &str| starts_with_move_number(word.as_bytes()) && looks(word).eq([Look::Move]);
    text.split(' ').any(is_numbered)
        || text.split(' ').flat_map(|word| looks(word.trim_matches(PUNCTUATION))).any(|look| {
            moves += usize::from(look == Look::Move);
            std::mem::replace(&mut previous, look) == Look::Number && look == Look::Move || moves >= least
        })
}
