//! A player's name, as people type it.

use std::cmp::Reverse;

use crate::pgn::names;

/// A shorter word is taken for an initial or a whole surname, so `So, W` does not find `Wilson`.
const SHORTEST_INNER_WORD: usize = 3;

/// Part of a name, or its words in any order, whatever their case and accents.
#[derive(Clone, Debug)]
pub struct Name {
    given: String,
    folded: String,
    /// The words as given, with single spaces between them.
    phrase: String,
    /// The longest first.
    words: Vec<String>,
}

impl Name {
    pub fn new(given: &str) -> Name {
        let mut words = names::words(given);
        words.sort_by_cached_key(|word| (Reverse(word.len()), word.clone()));
        Name { given: given.into(), folded: names::fold(given), phrase: names::phrase(given), words }
    }

    pub fn as_given(&self) -> &str {
        &self.given
    }

    pub(super) fn words(&self) -> &[String] {
        &self.words
    }

    /// What the [`names::phrase`] of every name that it matches contains.
    pub fn longest_word(&self) -> Option<&str> {
        self.words.first().map(String::as_str)
    }

    #[inline]
    pub fn matches(&self, name: &str) -> bool {
        match self.words.first() {
            Some(longest) if is_plain(name.as_bytes()) => {
                let mut windows = name.as_bytes().windows(longest.len());
                windows.any(|window| window.eq_ignore_ascii_case(longest.as_bytes()))
                    && (self.folded == *longest || self.matches_folded(name))
            }
            _ => self.matches_folded(name),
        }
    }

    fn matches_folded(&self, name: &str) -> bool {
        if names::fold(name).contains(&self.folded) {
            return true;
        }
        let mut unused = format!(" {} ", names::phrase(name));
        !self.words.is_empty()
            && (unused.contains(&self.phrase) || self.words.iter().all(|word| use_up(word, &mut unused)))
    }
}

/// Whether folding the name would change only its case.
#[inline]
pub(super) fn is_plain(name: &[u8]) -> bool {
    name.iter().fold(true, |is_plain, &byte| is_plain & byte.is_ascii() & (byte != b'\'') & (byte != b'`'))
}

/// Blots `word` out of `name`, so that the `R` of `Rapport, R` is not found in `Rapport`.
fn use_up(word: &str, name: &mut String) -> bool {
    let starts_word = || name.find(&format!(" {word} ")).or_else(|| name.find(&format!(" {word}")));
    let inside = || name.find(word).filter(|_| word.chars().count() >= SHORTEST_INNER_WORD);
    let Some(start) = starts_word().map(|space| space + 1).or_else(inside) else { return false };
    name.replace_range(start..start + word.len(), ".");
    true
}
