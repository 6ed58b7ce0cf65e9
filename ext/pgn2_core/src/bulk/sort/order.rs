//! The order of games by their tags, as a key for each game that sorts byte by byte.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::values::{self, Date, is_digits, is_known, without_zeros};
use crate::bulk::{Output, copy};
use crate::pgn::{Fault, Game, GameResult, Tags, names};

// What a part of a key starts with. Descending order inverts every byte but `UNKNOWN`, which so stays last.
const END: u8 = 1;
const NEGATIVE: u8 = 2;
const NUMBER: u8 = 3;
const TEXT: u8 = 4;
const UNKNOWN: u8 = u8::MAX;

/// The tags to sort by. Its text for a game is the key, and then the game.
#[derive(Clone)]
pub struct Order(Arc<[Field]>);

pub struct KeyLength(pub(super) usize);

struct Field {
    tag: String,
    kind: Kind,
    is_descending: bool,
    is_seen: AtomicBool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    DatePlayed,
    Date,
    Round,
    Time,
    Rating,
    Result,
    Other,
}

impl Kind {
    fn of(tag: &str) -> Kind {
        match tag.to_ascii_lowercase().as_str() {
            "date" => Kind::DatePlayed,
            "result" => Kind::Result,
            "board" => Kind::Round,
            "time" | "utctime" | "starttime" | "endtime" => Kind::Time,
            tag if tag.ends_with("date") => Kind::Date,
            tag if tag.ends_with("round") => Kind::Round,
            tag if tag.ends_with("elo") => Kind::Rating,
            _ => Kind::Other,
        }
    }
}

impl Order {
    /// Takes each tag's name, and whether it descends.
    pub fn new(tags: impl IntoIterator<Item = (String, bool)>) -> Order {
        let field = |(tag, is_descending): (String, bool)| Field {
            kind: Kind::of(&tag),
            tag,
            is_descending,
            is_seen: AtomicBool::new(false),
        };
        Order(tags.into_iter().map(field).collect())
    }

    pub fn write_key<'a>(&self, game: &impl Tags<'a>, bytes: &mut Vec<u8>) {
        for field in self.0.iter() {
            let is_found = field.write(game, &mut Key { bytes, is_descending: field.is_descending });
            if is_found && !field.is_seen.load(Ordering::Relaxed) {
                field.is_seen.store(true, Ordering::Relaxed);
            }
        }
    }

    /// The names of the tags that a key may be made from.
    pub fn reads(&self) -> impl Iterator<Item = &str> {
        let stand_in = self.0.iter().any(|field| field.kind == Kind::DatePlayed).then_some("UTCDate");
        self.0.iter().map(|field| field.tag.as_str()).chain(stand_in)
    }

    /// The tags that no game so far has had, which may be slips.
    pub fn absent_tags(&self) -> Vec<String> {
        self.0
            .iter()
            .filter(|field| !field.is_seen.load(Ordering::Relaxed))
            .map(|field| field.tag.clone())
            .collect()
    }
}

impl Output for Order {
    type Item = KeyLength;
    const WRITES: bool = false;

    fn take(&self, game: &Game, text: &mut Vec<u8>) -> Result<KeyLength, Fault> {
        let start = text.len();
        self.write_key(game, text);
        let length = KeyLength(text.len() - start);
        copy::detach(game, text);
        Ok(length)
    }
}

impl Field {
    /// Tells whether the game has the tag, or something that stands in for it.
    fn write<'a>(&self, game: &impl Tags<'a>, key: &mut Key) -> bool {
        let tagged = game.tag(&self.tag);
        let value = tagged.as_deref().unwrap_or_default().trim();
        let start = key.bytes.len();
        match self.kind {
            Kind::DatePlayed => key.date(values::date_played(game)),
            Kind::Date => key.date(values::date(game, &self.tag)),
            Kind::Result if game.result() != GameResult::Unknown => key.text(game.result().as_str()),
            Kind::Round => key.round(value),
            // The hour may have one digit, and the minutes may be unknown.
            Kind::Time => key.round(&value.replace(':', ".")),
            // Many programs write 0 for an unrated player.
            Kind::Rating => match Number::parse(value) {
                Some(rating) if !rating.is_zero() => key.number(&rating),
                _ => key.unknown(),
            },
            Kind::Other if is_known(value.as_bytes()) => match Number::parse(value) {
                Some(number) => key.number(&number),
                None => key.text(value),
            },
            Kind::Result | Kind::Other => key.unknown(),
        }
        tagged.is_some() || key.bytes[start] != UNKNOWN
    }
}

/// A decimal of any length.
struct Number<'a> {
    is_negative: bool,
    whole: &'a str,
    fraction: &'a str,
}

impl Number<'_> {
    fn parse(text: &str) -> Option<Number<'_>> {
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        (!whole.is_empty() && is_digits(whole) && is_digits(fraction)).then(|| Number {
            is_negative: text.starts_with('-'),
            whole: without_zeros(whole),
            fraction: fraction.trim_end_matches('0'),
        })
    }

    fn is_zero(&self) -> bool {
        self.whole == "0" && self.fraction.is_empty()
    }
}

struct Key<'a> {
    bytes: &'a mut Vec<u8>,
    is_descending: bool,
}

impl Key<'_> {
    fn push(&mut self, bytes: impl IntoIterator<Item = u8>) {
        self.bytes.extend(bytes.into_iter().map(|byte| if self.is_descending { !byte } else { byte }));
    }

    fn unknown(&mut self) {
        self.bytes.push(UNKNOWN);
    }

    fn date(&mut self, date: Date) {
        date.into_iter().for_each(|digit| if digit == b'?' { self.unknown() } else { self.push([digit]) });
    }

    fn round(&mut self, round: &str) {
        // Two bytes tell `?` from `?.1`, since no field may begin with the whole of another.
        if !is_known(round.as_bytes()) {
            return self.bytes.extend([UNKNOWN, UNKNOWN]);
        }
        for part in values::round_parts(round) {
            let Some(part) = part else {
                self.bytes.extend([UNKNOWN, END]);
                continue;
            };
            // `10a` and `Game 10` have a number too.
            let mut start = 0;
            for chunk in
                part.as_bytes().chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit())
            {
                let chunk = &part[start..start + chunk.len()];
                start += chunk.len();
                match Number::parse(chunk) {
                    Some(number) => self.number(&number),
                    None => self.text(chunk),
                }
            }
        }
        self.push([END]);
    }

    fn number(&mut self, number: &Number) {
        let is_negative = number.is_negative && !number.is_zero();
        let length = (number.whole.len() as u32).to_be_bytes();
        let size = length.into_iter().chain(number.whole.bytes()).chain(number.fraction.bytes()).chain([END]);
        self.push([if is_negative { NEGATIVE } else { NUMBER }]);
        self.push(size.map(|byte| if is_negative { !byte } else { byte }));
    }

    fn text(&mut self, text: &str) {
        self.push([TEXT]);
        self.push(names::fold(text).bytes().map(|byte| byte.max(END + 1)).chain([END]));
    }
}
