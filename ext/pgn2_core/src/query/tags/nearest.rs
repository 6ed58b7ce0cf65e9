//! The names that are nearest to one that matches no game.
//!
//! A pipe cannot be read twice, so they are gathered on the way. That stops at a name's first match, and until then
//! most players are passed over by their pairs of letters, or as seen before.

use std::cmp::Reverse;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::name::is_plain;
use super::{Name, TagCriterion};
use crate::pgn::{Game, names};
use crate::query::Expression;

const NAMES_KEPT: usize = 5;
const SEEN_SLOTS: usize = 1 << 15;
/// Comparing two words takes the product of their lengths.
pub const LONGEST_NAME: usize = 100;
/// From 0 to 1: how alike two words must be for one to be a slip for the other.
const LEAST_SIMILARITY: f64 = 0.6;

#[derive(Debug, Default)]
pub struct NearestNames {
    wanted: Vec<Wanted>,
    /// The hashes of names that have been compared already. A new one may push out an old one.
    seen: Vec<AtomicU64>,
}

#[derive(Debug)]
struct Wanted {
    name: Name,
    has_matched: AtomicBool,
    /// For each letter, a bit for each letter that follows it in the name.
    letter_pairs: [u32; 32],
    least_pairs: usize,
    /// The best first, with its similarity in thousandths.
    nearest: Mutex<Vec<(Reverse<u32>, String)>>,
}

impl NearestNames {
    /// For each name that `expression` looks for.
    pub fn to_those_in(expression: &Expression) -> NearestNames {
        let mut names = Vec::new();
        expression.each_leaf(&mut |leaf| {
            if let Expression::Tags(TagCriterion::Player(_, name)) = leaf
                && names.iter().all(|known: &&Name| known.as_given() != name.as_given())
            {
                names.push(name);
            }
        });
        let slots = if names.is_empty() { 0 } else { SEEN_SLOTS };
        NearestNames {
            wanted: names.into_iter().map(Wanted::new).collect(),
            seen: (0..slots).map(|_| AtomicU64::default()).collect(),
        }
    }

    /// Takes every game, chosen or not, in any order.
    #[inline]
    pub fn note<'a>(&self, game: impl FnOnce() -> Game<'a>) {
        if self.is_looking() {
            self.note_players(&game());
        }
    }

    #[inline]
    pub fn is_looking(&self) -> bool {
        self.unmatched().next().is_some()
    }

    /// Takes a value of a `White` or `Black` tag in place of a game.
    pub fn note_name(&self, player: &str) {
        self.unmatched().for_each(|wanted| wanted.compare(player));
    }

    /// Each name that no player has had, and the nearest that some have.
    pub fn report(&self) -> Vec<(String, Vec<String>)> {
        let nearest = |wanted: &Wanted| {
            let nearest = wanted.nearest.lock().unwrap_or_else(PoisonError::into_inner);
            nearest.iter().map(|(_, name)| name.clone()).collect()
        };
        self.unmatched().map(|wanted| (wanted.name.as_given().into(), nearest(wanted))).collect()
    }

    #[inline]
    fn unmatched(&self) -> impl Iterator<Item = &Wanted> {
        self.wanted.iter().filter(|wanted| !wanted.has_matched.load(Relaxed))
    }

    fn note_players(&self, game: &Game) {
        for tag in [game.find_tag("White"), game.find_tag("Black")].into_iter().flatten() {
            let raw = game.raw(tag.value);
            if tag.verbatim && is_plain(raw) && !self.unmatched().any(|wanted| wanted.may_be_near(raw)) {
                continue;
            }
            let player = game.tag_value(tag);
            let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&player);
            let slot = &self.seen[hash as usize % SEEN_SLOTS];
            if slot.load(Relaxed) != hash {
                slot.store(hash, Relaxed);
                self.note_name(&player);
            }
        }
    }
}

impl Wanted {
    fn new(name: &Name) -> Wanted {
        let mut letter_pairs = [0; 32];
        for pair in name.words().iter().flat_map(|word| word.as_bytes().windows(2)) {
            letter_pairs[usize::from(pair[0] % 32)] |= 1 << (pair[1] % 32);
        }
        // A match has every pair of the longest word, and a slip spoils two or three.
        let pairs = name.words().first().map_or(0, |longest| longest.len() - 1);
        let least_pairs = (pairs / 2).max(2).min(pairs);
        let (has_matched, nearest) = Default::default();
        Wanted { name: name.clone(), has_matched, letter_pairs, least_pairs, nearest }
    }

    #[inline]
    fn may_be_near(&self, player: &[u8]) -> bool {
        let shared = |pair: &[u8]| self.letter_pairs[usize::from(pair[0] % 32)] >> (pair[1] % 32) & 1;
        player.windows(2).map(shared).sum::<u32>() as usize >= self.least_pairs
    }

    fn compare(&self, player: &str) {
        if self.name.matches(player) {
            return self.has_matched.store(true, Relaxed);
        }
        let is_short = player.len().max(self.name.as_given().len()) <= LONGEST_NAME;
        if !is_short || is_plain(player.as_bytes()) && !self.may_be_near(player.as_bytes()) {
            return;
        }
        let Some(similarity) = similarity(self.name.words(), &names::words(player)) else { return };
        let entry = (Reverse((1000.0 * similarity) as u32), player.to_owned());
        let mut nearest = self.nearest.lock().unwrap_or_else(PoisonError::into_inner);
        if let Err(place) = nearest.binary_search(&entry) {
            nearest.insert(place, entry);
            nearest.truncate(NAMES_KEPT);
        }
    }
}

/// How much of the given words is in a name, from 0 to 1. `None` if none of them is near, initials aside.
pub fn similarity(given: &[String], name: &[String]) -> Option<f64> {
    let (mut found, mut letters, mut is_near) = (0.0, 0.0, false);
    for word in given {
        let spelled = name.iter().map(|other| strsim::normalized_damerau_levenshtein(word, other));
        let best = spelled.fold(0.0, f64::max);
        is_near |= best >= LEAST_SIMILARITY && (word.len() > 1 || given.len() == 1);
        let is_shortened = name.iter().any(|other| word.starts_with(other) || other.starts_with(word));
        found += word.len() as f64 * if is_shortened { best.max(LEAST_SIMILARITY) } else { best };
        letters += word.len() as f64;
    }
    is_near.then(|| found / letters)
}
