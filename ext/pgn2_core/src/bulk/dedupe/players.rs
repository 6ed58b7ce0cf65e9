//! Telling a player's surname from the first names, however the name is written.
//!
//! Without a comma the surname may come last or first, and may be several words. Such a name is read in the way that
//! fits a plainer name among the games that it is compared with.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::io;

use super::check;
use super::column::Strings;
use crate::bulk::sort::values::is_known;
use crate::cancel::Cancel;
use crate::pgn::names;

/// The surname, the first and second of the first names, and the rest of those.
pub const PARTS: usize = 4;

/// No surname is looked for that has more words.
const LONGEST_SURNAME: usize = 6;

const PARTICLES: [&str; 25] = [
    "al", "bin", "da", "das", "de", "del", "della", "den", "der", "di", "do", "dos", "du", "el", "la", "le",
    "mac", "mc", "op", "st", "ten", "ter", "van", "von", "zu",
];

/// One side's player in each game of a family.
pub struct Players {
    spellings: Strings,
    /// Which of its [`readings`] each name has.
    choices: Vec<u8>,
}

impl Players {
    pub fn new<'a>(count: usize, name: impl Fn(usize) -> &'a str, cancel: &Cancel) -> io::Result<Players> {
        let spellings = Strings::new(count, |game, out| {
            if !cancel.is_requested() {
                out.extend(spelling(name(game)).bytes());
            }
        });
        let mut players = Players { spellings, choices: Vec::new() };
        players.choices = players.choose(cancel)?;
        Ok(players)
    }

    fn spelling(&self, game: usize) -> &str {
        str::from_utf8(self.spellings.get(game)).unwrap_or_default()
    }

    /// The names with the fewest readings go first. Each takes a reading that fits an earlier name, in full if it can.
    /// Or else it takes one that a later name has too, as `Le Quang Liem` and `Quang Liem Le` do, or its likeliest.
    fn choose(&self, cancel: &Cancel) -> io::Result<Vec<u8>> {
        let mut choices = vec![0; self.spellings.count()];
        let mut games: Vec<(u8, u32)> =
            (0..choices.len()).map(|game| (readings(self.spelling(game)).len() as u8, game as u32)).collect();
        if games.iter().all(|&(readings, _)| readings == 1) {
            return Ok(choices);
        }
        let spelling = |&(_, game): &(u8, u32)| self.spellings.get(game as usize);
        games.sort_unstable_by_key(|game| (game.0, spelling(game)));
        let names = || games.chunk_by(|left, right| spelling(left) == spelling(right));
        let mut all_readings = Vec::new();
        for namesakes in names() {
            check(cancel)?;
            all_readings
                .extend(readings(self.spelling(namesakes[0].1 as usize)).iter().map(Reading::full_hash));
        }
        all_readings.sort_unstable();
        let shared: Vec<u64> =
            all_readings.chunk_by(u64::eq).filter(|equal| equal.len() > 1).map(|equal| equal[0]).collect();
        drop(all_readings);
        let is_shared = |reading: &Reading| shared.binary_search(&reading.full_hash()).is_ok();
        let mut initials_by_surname = HashMap::<[u8; 8], u32>::new();
        for namesakes in names() {
            check(cancel)?;
            let readings = readings(self.spelling(namesakes[0].1 as usize));
            let fits = |reading: &Reading| {
                initials_by_surname
                    .get(&reading.surname_hash())
                    .is_some_and(|seen| seen & reading.initials() != 0)
            };
            let choice = (0..readings.len())
                .min_by_key(|&index| (!fits(&readings[index]), !is_shared(&readings[index])))
                .unwrap_or(0);
            *initials_by_surname.entry(readings[choice].surname_hash()).or_default() |=
                readings[choice].initials();
            namesakes.iter().for_each(|&(_, game)| choices[game as usize] = choice as u8);
        }
        Ok(choices)
    }

    /// A value for a column. A surname and a number are closed with a dot, since they must be equal in full.
    pub fn write_part(&self, game: usize, part: usize, out: &mut Vec<u8>) {
        let reading = readings(self.spelling(game))[usize::from(self.choices[game])];
        if part == 0 {
            return out.extend(reading.surname_letters().chain([b'.']));
        }
        let words = reading.first_names.split([' ', '-']).skip(part - 1);
        for word in words.take(if part == PARTS - 1 { usize::MAX } else { 1 }) {
            out.extend(
                word.bytes().chain(word.ends_with(|last: char| last.is_ascii_digit()).then_some(b'.')),
            );
        }
    }
}

/// The folded name, with one space between words, `-` between the parts of a word, and a comma only after a surname.
fn spelling(name: &str) -> String {
    let has_small_letters = name.chars().any(char::is_lowercase);
    let spell = |text: &str| {
        let words = text.split(|letter: char| letter.is_whitespace() || ".,".contains(letter));
        let words = words.map(|word| spell_word(word, has_small_letters)).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join(" ")
    };
    match name.split_once(',').map(|(surname, first_names)| (spell(surname), spell(first_names))) {
        Some((surname, first_names)) if !first_names.is_empty() => format!("{surname},{first_names}"),
        _ => spell(name),
    }
}

/// The initials of `Short, ND` are two parts, and so is `Sergey1`, whose number tells namesakes apart.
fn spell_word(word: &str, is_among_small_letters: bool) -> String {
    let is_initials = (2..=3).contains(&word.len())
        && word.bytes().all(|letter| letter.is_ascii_uppercase())
        && (word.len() == 2 && is_among_small_letters || !word.contains(['A', 'E', 'I', 'O', 'U', 'Y']));
    let mut spelled = String::new();
    for part in names::words(word).iter().filter(|part| is_known(part.as_bytes())) {
        let mut before = None;
        for letter in part.chars() {
            let starts_part = is_initials
                || before.is_none_or(|before: char| before.is_ascii_digit() != letter.is_ascii_digit());
            spelled.extend((starts_part && !spelled.is_empty()).then_some('-'));
            spelled.push(letter);
            before = Some(letter);
        }
    }
    spelled
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Reading<'a> {
    /// Those of the surname that were written apart from it, as in `Wely, Loek van`.
    particles: &'a str,
    surname: &'a str,
    first_names: &'a str,
}

impl Reading<'_> {
    fn surname_letters(&self) -> impl Iterator<Item = u8> {
        self.particles.bytes().chain(self.surname.bytes()).filter(|letter| !b" -".contains(letter))
    }

    /// It only chooses among a name's readings, so a collision could not make different names match.
    fn surname_hash(&self) -> [u8; 8] {
        let mut hasher = DefaultHasher::new();
        self.surname_letters().for_each(|letter| hasher.write_u8(letter));
        hasher.finish().to_le_bytes()
    }

    fn full_hash(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        hasher.write(&self.surname_hash());
        hasher.write(self.first_names.as_bytes());
        hasher.finish()
    }

    /// A bit for each letter that the first name may start with.
    fn initials(&self) -> u32 {
        self.first_names.chars().next().map_or(u32::MAX, |initial| 1 << (u32::from(initial) % 32))
    }
}

/// The ways to read a [`spelling`], with the likeliest first.
fn readings(name: &str) -> Vec<Reading<'_>> {
    let reading = |surname, first_names| Reading { particles: "", surname, first_names };
    if let Some((surname, first_names)) = name.split_once(',') {
        let cuts = cuts_from_end(first_names).take_while(|(_, tail)| tail.split(' ').all(is_particle));
        let moved = cuts.last().map(|(first_names, particles)| Reading { particles, surname, first_names });
        return [reading(surname, first_names)].into_iter().chain(moved).collect();
    }
    let surname_last = cuts_from_end(name).map(|(head, tail)| reading(tail, head));
    let surname_first =
        name.match_indices(' ').take(LONGEST_SURNAME).map(|(at, _)| reading(&name[..at], &name[at + 1..]));
    let mut readings: Vec<Reading> = surname_last.chain(surname_first).chain([reading(name, "")]).collect();
    readings.retain(|reading| !reading.surname.split(' ').any(is_initial));
    // A particle most likely goes with the word after it, as in `Loek van Wely` and `van Wely`.
    let is_likely = |reading: &Reading| {
        let head = if name.starts_with(reading.surname) { reading.surname } else { reading.first_names };
        !head.rsplit(' ').next().is_some_and(is_particle)
    };
    match readings.iter().position(is_likely) {
        _ if readings.is_empty() => readings.push(reading(name, "")),
        Some(likeliest) => readings[..=likeliest].rotate_right(1),
        None => {}
    }
    readings
}

/// The text before and after each of the last few spaces.
fn cuts_from_end(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.rmatch_indices(' ').take(LONGEST_SURNAME).map(|(at, _)| (&text[..at], &text[at + 1..]))
}

fn is_particle(word: &str) -> bool {
    PARTICLES.contains(&word)
}

fn is_initial(word: &str) -> bool {
    word.chars().count() == 1 && word.chars().all(char::is_lowercase)
}
