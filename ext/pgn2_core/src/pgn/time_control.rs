//! The `TimeControl` tag, and the speed that it gives a game.

use super::Tags;

const DAY: f64 = 86_400.0;
/// How long a game is taken to be when its increments are added up.
const TYPICAL_MOVES: f64 = 40.0;

/// `seconds` for so many `moves`, or for the rest of the game. Each move adds the `increment`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Period {
    pub moves: Option<u32>,
    pub seconds: f64,
    pub increment: f64,
    pub sandclock: bool,
}

/// The periods in the order of play. A game without clocks has none.
#[derive(Clone, Debug, PartialEq)]
pub struct TimeControl(pub Vec<Period>);

impl TimeControl {
    /// Reads `180+2`, `40/7200:3600`, `*60`, `30/move`, `3 days per move` or `-`.
    pub fn parse(text: &str) -> Option<TimeControl> {
        let text = without_spaces(text)?;
        if text == "-" {
            return Some(TimeControl(Vec::new()));
        }
        let periods = text.split(':').map(period).collect::<Option<_>>()?;
        (!is_clock_face(&text)).then_some(TimeControl(periods))
    }

    /// By the first period.
    pub fn speed(&self) -> Speed {
        let Some(first) = self.0.first() else { return Speed::Correspondence };
        let for_each_move =
            first.increment + first.moves.map_or(0.0, |moves| first.seconds / f64::from(moves));
        match first.seconds + TYPICAL_MOVES * first.increment {
            _ if for_each_move >= DAY => Speed::Correspondence,
            ..30.0 => Speed::Ultrabullet,
            ..180.0 => Speed::Bullet,
            ..480.0 => Speed::Blitz,
            ..1500.0 => Speed::Rapid,
            _ => Speed::Classical,
        }
    }
}

/// From the fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    Ultrabullet,
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Correspondence,
}

impl Speed {
    pub const ALL: [Speed; 6] = {
        use Speed::*;
        [Ultrabullet, Bullet, Blitz, Rapid, Classical, Correspondence]
    };

    pub fn name(self) -> &'static str {
        ["ultrabullet", "bullet", "blitz", "rapid", "classical", "correspondence"][self as usize]
    }

    /// In any case.
    pub fn named(name: &str) -> Option<Speed> {
        Speed::ALL.into_iter().find(|speed| speed.name().eq_ignore_ascii_case(name))
    }

    pub fn of<'a>(game: &impl Tags<'a>) -> Option<Speed> {
        Some(TimeControl::parse(&game.tag("TimeControl")?)?.speed())
    }
}

/// `None` where a space parts two digits: `90 30` is not 9030.
fn without_spaces(text: &str) -> Option<String> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let mut joined = String::with_capacity(text.len());
    for word in text.split([' ', '\t', '\n', '\u{B}', '\u{C}', '\r']) {
        if joined.ends_with(is_digit) && word.starts_with(is_digit) {
            return None;
        }
        joined.push_str(word);
    }
    joined.make_ascii_lowercase();
    Some(joined)
}

fn period(field: &str) -> Option<Period> {
    let one_move = |seconds| Period { moves: Some(1), seconds, ..Period::default() };
    if let Some(seconds) = field.strip_prefix('*') {
        return Some(Period { seconds: number(seconds)?, sandclock: true, ..Period::default() });
    }
    if let Some(seconds) = field.strip_suffix("/move") {
        return number(seconds).map(one_move);
    }
    if let Some(days) = field.strip_suffix("dayspermove").or_else(|| field.strip_suffix("daypermove")) {
        return count(days).map(|days| one_move(DAY * f64::from(days)));
    }
    let (moves, clock) = match field.split_once('/') {
        Some((moves, clock)) => (Some(count(moves).filter(|_| !moves.starts_with('0'))?), clock),
        None => (None, field),
    };
    let (seconds, increment) = clock.split_once('+').unwrap_or((clock, "0"));
    Some(Period { moves, seconds: number(seconds)?, increment: number(increment)?, sandclock: false })
}

fn is_digits(text: &str, most: usize) -> bool {
    (1..=most).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn count(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| is_digits(text, 9))
}

fn number(text: &str) -> Option<f64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    text.parse().ok().filter(|_| is_digits(whole, 12) && is_digits(fraction, 9))
}

/// `1:30:00`, `90:00+30` and `40/2:30` are times as a clock shows them. Their units are not known.
fn is_clock_face(text: &str) -> bool {
    text.split(':').zip(text.split(':').skip(1)).enumerate().any(|(index, (before, after))| {
        let (digits, rest) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
        let has_leading_zero = digits.len() > 1 && digits.starts_with('0');
        let follows_hours = before.rsplit('/').next().is_some_and(|hours| is_digits(hours, 2));
        let is_minutes = follows_hours && digits.len() == 2 && digits < "60";
        let follows_whole_game = index == 0 && !before.contains('/') && is_digits(digits, 2);
        has_leading_zero || !rest.starts_with('/') && (is_minutes || follows_whole_game)
    })
}
