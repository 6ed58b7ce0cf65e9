//! A word of movetext that is not plain SAN: a move in another spelling, annotations, or both.

use arrayvec::ArrayVec;

use super::{Scanner, Source};
use crate::pgn::language::names_square;
use crate::pgn::text::decode_letters;
use crate::pgn::vocabulary::{GLYPHS, IGNORED_WORDS, SUFFIXES, is_wide_space, leading_result};
use crate::pgn::{Cause, Game, Language, Place, TokenKind};
use crate::rules::spelling::{self, DASHES};
use crate::rules::{MovePattern, Mover};
use crate::variants::Variant;

/// What a word holds, each part with its length in characters.
pub struct Word {
    pub written_move: Option<(MovePattern, usize)>,
    /// As in `!?±`. A part without a kind says nothing.
    signs: ArrayVec<(Option<TokenKind>, usize), 3>,
}

pub fn classify(word: &str) -> Option<Word> {
    // Most words of prose are known by their first letters, which spares trying them as moves.
    let is_prose =
        || word.bytes().take_while(|&byte| byte.is_ascii_alphabetic() && byte | 0x20 != b'o').count() > 2;
    if word.len() > spelling::LONGEST || word.contains(['"', '[', ']']) || is_prose() && !names_square(word) {
        return None;
    }
    let word: String =
        word.chars().map(|letter| if DASHES.contains(&letter) { '-' } else { letter }).collect();
    // The longest move wins, so `Nf3+-` is tried as `Nf3+` and `-` before `Nf3` and `+-`.
    let ends = word.char_indices().map(|(index, letter)| index + letter.len_utf8()).rev();
    let may_be_move = names_square(&word) || word.starts_with(['O', 'o', 'О', '0', '-', 'Z', 'z', '<']);
    let with_move = ends.filter(|&end| may_be_move && !splits_glyph(&word, end)).find_map(|end| {
        let (written, rest) = word.split_at(end);
        let pattern = Language::parse_any(written)?;
        // Letters after a move are a slip of the pen, not a symbol; and `--` begins several.
        let is_doubtful = rest.starts_with(|next: char| next.is_ascii_alphanumeric())
            || pattern.mover == Mover::Pass && rest.starts_with(['-', '+']);
        let signs = signs(rest).filter(|_| !is_doubtful)?;
        Some(Word { written_move: Some((pattern, written.chars().count())), signs })
    });
    with_move.or_else(|| novelty(&word)).or_else(|| Some(Word { written_move: None, signs: signs(&word)? }))
}

/// `Nf3+=` is `Nf3` and `+=`, not a check and `=`.
fn splits_glyph(word: &str, end: usize) -> bool {
    word[..end].ends_with('+') && word[end..].starts_with('=')
}

/// `Nf3N`, where the letter cannot be a promotion.
fn novelty(word: &str) -> Option<Word> {
    let written = word.strip_suffix('N')?;
    let pattern = spelling::parse_san(written.as_bytes())?;
    Some(Word { written_move: Some((pattern, written.len())), signs: signs("N")? })
}

fn signs(mut text: &str) -> Option<ArrayVec<(Option<TokenKind>, usize), 3>> {
    let mut signs = ArrayVec::new();
    while !text.is_empty() {
        let suffixes = SUFFIXES.iter().map(|sign| (Some(TokenKind::Annotation), *sign));
        let glyphs = GLYPHS
            .iter()
            .flat_map(|&(nag, signs)| signs.iter().map(move |sign| (Some(TokenKind::Glyph(nag)), *sign)));
        let ignored = IGNORED_WORDS.iter().map(|sign| (None, *sign));
        let known = suffixes.chain(glyphs).chain(ignored).filter(|(_, sign)| text.starts_with(sign));
        let (kind, sign) = known.max_by_key(|(_, sign)| sign.len())?;
        signs.try_push((kind, sign.chars().count())).ok()?;
        text = &text[sign.len()..];
        if sign.ends_with(char::is_alphabetic) && text.starts_with(char::is_alphabetic) {
            return None;
        }
    }
    Some(signs)
}

impl Source<'_> {
    pub fn word_end(&self, start: usize) -> usize {
        let mut at = start;
        while let Some((letter, length)) = self.char(at) {
            let is_promotion = || {
                matches!(self.text[start..at], [.., b'1' | b'8'] | [.., b'1' | b'8', b'='])
                    && self
                        .byte(at + 1)
                        .is_some_and(|piece| piece.is_ascii_uppercase() || b"qrbn".contains(&piece))
                    && self.byte(at + 2) == Some(b')')
            };
            let ends_word = match letter {
                '(' if is_promotion() => {
                    at += 2;
                    false
                }
                '\0'..=' ' | '{' | '}' | '(' | ')' | '[' | ';' | '$' | '*' | ',' | '_' | '`' => true,
                '<' | '&' => self.markup(at).is_some(),
                '0'..='9' | '½' if at > start => self.is_glued_number(start, at) || self.is_glued_result(at),
                _ => is_wide_space(letter),
            };
            if ends_word && at > start {
                break;
            }
            at += length;
        }
        at
    }

    /// As in `e52.Nf3`, which is what joining lines leaves.
    fn is_glued_number(&self, start: usize, at: usize) -> bool {
        let follows_move = matches!(
            self.text[start..at],
            [.., b'a'..=b'h', b'1'..=b'8'] | [.., b'+' | b'#' | b'!' | b'?'] | [.., b'-', b'O']
        );
        follows_move && self.byte(self.skip(at, |byte| byte.is_ascii_digit())) == Some(b'.')
    }

    /// As in `Qxf7#1-0`. After a letter, the digit is a rank.
    fn is_glued_result(&self, at: usize) -> bool {
        matches!(self.text[at - 1], b'#' | b'+' | b'!' | b'?' | b'1'..=b'8')
            && leading_result(&self.text[at..]).is_some()
    }
}

impl Scanner<'_> {
    pub(super) fn word(&mut self, start: usize) {
        let end = self.source.word_end(start);
        let bytes = &self.source.text[start..end];
        self.consume(end);
        if let Some(pattern) = spelling::parse_san(bytes) {
            return self.push_move(pattern, start, end);
        }
        if self.outline.is_bad() && self.has_moves() {
            // The game is lost, and no more of its words can move its end.
            return self.pass_unknown_word(bytes);
        }
        let text: String = decode_letters(bytes).map(|found| found.0).take(2 * spelling::LONGEST).collect();
        // After a move number, `N f3` is a knight's move with a space in it, and no novelty.
        let Some(word) = classify(&text).filter(|_| bytes != b"N" || self.move_number.is_none()) else {
            let quoted = self.source.excerpt(start, end);
            self.pass_unknown_word(bytes);
            return self.fault(start, || Cause::UnknownWord(quoted));
        };
        let mut letters = decode_letters(bytes).map(|found| found.1);
        let mut at = start;
        let mut take = |count: usize| {
            let from = at;
            at += letters.by_ref().take(count).sum::<usize>();
            (from, at)
        };
        if let Some((pattern, length)) = word.written_move {
            let (from, to) = take(length);
            if spelling::parse_san(&self.source.text[from..to]).is_none() {
                self.outline.odd_moves = true;
                self.nonstandard(from, to);
            }
            self.push_move(pattern, from, to);
        }
        for (kind, length) in word.signs {
            let (from, to) = take(length);
            if kind != Some(TokenKind::Annotation) {
                self.nonstandard(from, to);
            }
            match kind {
                Some(kind) => self.push(kind, from, to),
                None => self.outline.odd_moves = true,
            }
        }
    }

    /// A mistyped move still follows its number. The mere start of one does not, since it shows a cut-off game.
    fn pass_unknown_word(&mut self, word: &[u8]) {
        if !word.iter().all(|byte| b"NBRQKabcdefghxO-".contains(byte)) {
            self.move_number = None;
        }
    }

    fn push_move(&mut self, pattern: MovePattern, start: usize, end: usize) {
        if pattern.mover == Mover::Pass {
            self.nonstandard(start, end);
        }
        self.move_number = None;
        if pattern.mover == Mover::Drop && !self.has_pockets() {
            let quoted = self.source.excerpt(start, end);
            return self.fault(start, || Cause::Drop(quoted));
        }
        self.push(TokenKind::Move(pattern), start, end);
    }

    fn has_pockets(&mut self) -> bool {
        let variant = || Game::new(self.source.text, self.outline, Place::default()).variant();
        *self.has_pockets.get_or_insert_with(|| variant().is_some_and(Variant::has_pockets))
    }
}
