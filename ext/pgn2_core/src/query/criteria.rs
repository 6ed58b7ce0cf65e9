//! The criteria that users can name. Ruby's keywords and the commands' options are both made from this table.

use super::{Clause, Expression, LineTest, Name, QueryError, Speed, TagCriterion, Trait};
use crate::pgn::tag_values::{Day, Eco};
use crate::pgn::{GameResult, names, variant_named, vocabulary};
use crate::rules::endings::Ending;
use crate::rules::{Color, FenError};
use crate::variants::Variant;

pub struct Criterion {
    pub name: &'static str,
    pub values: Values,
    /// What a command's help calls the value.
    pub argument: &'static str,
    pub help: &'static [&'static str],
    /// Gives the clause of one value, and that value's standard spelling.
    pub read: fn(&str) -> Result<(Clause, String), Refusal>,
}

/// What a criterion takes, and how several values combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    Flag,
    Number,
    Date,
    /// Texts, each of which must hold.
    All,
    /// Words with commas between them, one of which must hold.
    Any,
    /// The same, of words from a fixed list.
    AnyName,
    /// Files, each of whose texts must hold. The caller reads them.
    Files,
    /// A line from the starting position. The caller plays it, and gives the FEN.
    Moves,
    /// Numbers and ranges of them, with commas between.
    Ranges,
    /// Tag names, each with its tests. Those are more than text, so the caller builds their nodes.
    Tags,
}

#[derive(Debug)]
pub enum Refusal {
    /// What the value should have been.
    IsNot(String),
    Position(FenError),
    Query(QueryError),
    /// Why some criteria do not go together.
    Because(&'static str),
}

type Reading = Result<(Clause, String), Refusal>;

macro_rules! criteria {
    ($($name:literal, $values:ident, $argument:literal, $help:expr, $read:expr;)*) => {
        &[$(Criterion { name: $name, values: Values::$values, argument: $argument, help: &$help, read: $read }),*]
    };
}

pub const CRITERIA: &[Criterion] = criteria! {
    "where", All, "TEXT", ["A query, such as 'WhiteElo >= 2600 and position(Nd5)'"], query;
    "where_file", Files, "FILE", ["The query in this file"], query;
    "player", All, "NAME", ["Either player's name has these words, in any order or case"],
        |text| player(None, text);
    "white", All, "NAME", ["White's name has them"], |text| player(Some(Color::White), text);
    "black", All, "NAME", ["Black's name has them"], |text| player(Some(Color::Black), text);
    "opponent", All, "NAME", ["With one of those three: the other side's name has them"],
        |text| Ok((Clause::Opponent, text.into()));
    "min_elo", Number, "N", ["Both players are rated at least N"],
        |text| of_tags(TagCriterion::Ratings(number(text)?..=u64::MAX), text);
    "max_elo", Number, "N", ["Both players are rated at most N"],
        |text| of_tags(TagCriterion::Ratings(0..=number(text)?), text);
    "result", Any, "RESULT", ["1-0, 0-1, 1/2-1/2 or *, or several with commas"], result;
    "since", Date, "DATE", ["Played in or after 1997, 1997.05 or 1997.05.11"],
        |text| period(text).and_then(|(first, _, date)| of_tags(TagCriterion::Days(first..=Day::MAX), &date));
    "until", Date, "DATE", ["Played in or before that year, month or day"],
        |text| period(text).and_then(|(_, last, date)| of_tags(TagCriterion::Days(0..=last), &date));
    "event", All, "TEXT", ["Part of the event's name"],
        |text| of_tags(TagCriterion::Event(names::fold(text)), text);
    "speed", AnyName, "SPEED", [
        "ultrabullet, bullet, blitz, rapid, classical or",
        "correspondence, or several with commas",
    ], speed;
    "variant", AnyName, "NAME", [
        "standard, chess960, crazyhouse, atomic, antichess, horde,",
        "king_of_the_hill, three_check or racing_kings, or several",
    ], variant;
    "tag", Tags, "NAME=VALUE", ["The tag has exactly this value"],
        |text| Ok((Clause::Test(Expression::default()), tag_name(text)?.into()));
    "eco", Any, "CODES", ["Such as B90, B2 or B20-B99, or several with commas"], eco;
    "opening", All, "TEXT", ["Part of the opening's name, going by the moves"], opening;
    "moves", Moves, "MOVES", ["The main line reaches the position after these moves"], position;
    "fen", All, "FEN", ["The main line reaches this position, by any move order"], position;
    "material", All, "MEN", ["The main line reaches this material, such as KRPvKR"], material;
    "min_plies", Number, "N", ["The main line has at least N half-moves"],
        |text| of_moves(LineTest::Plies(number(text)?..=u64::MAX), text);
    "max_plies", Number, "N", ["The main line has at most N half-moves"],
        |text| of_moves(LineTest::Plies(0..=number(text)?), text);
    "ends", AnyName, "HOW", [
        "checkmate, stalemate, insufficient_material, ongoing,",
        "threefold_repetition, fivefold_repetition, fifty_moves,",
        "seventyfive_moves or variant_end, or several with commas",
    ], ending;
    "games", Ranges, "LIST", ["By number in the input, from 1, such as 3,100-200"], games;
    "invert", Flag, "", ["The games that fail the tests above instead"],
        |text| Ok((Clause::Invert, text.into()));
    "unique", Flag, "", ["Only the first of games with the same players, start", "and moves. It works within a shard"],
        |text| Ok((Clause::UniqueBy(vec![Trait::Players, Trait::Start, Trait::Moves]), text.into()));
    "unique_by", Any, "LIST", ["The same, by any of players, start, moves and tag names"], unique_by;
    "sample", Number, "N", ["N of them, evenly at random, in their order"],
        |text| Ok((Clause::Sample(number(text)?), text.into()));
    "seed", Number, "N", ["Another number draws another sample (default: 0)"], seed;
    "limit", Number, "N", ["Stop after N games. It works within a shard"],
        |text| Ok((Clause::Limit(number(text)?), text.into()));
};

impl Criterion {
    pub fn named(name: &str) -> Option<&'static Criterion> {
        CRITERIA.iter().find(|criterion| criterion.name == name)
    }

    /// The clauses that `values` make together, or the first value that is refused.
    pub fn clauses<'a>(&self, values: &'a [String]) -> Result<Vec<Clause>, (&'a str, Refusal)> {
        let (mut clauses, mut choices, mut ranges) = (Vec::new(), Vec::new(), Vec::new());
        for value in values {
            match (self.read)(value).map_err(|refusal| (value.as_str(), refusal))?.0 {
                Clause::Test(test) if matches!(self.values, Values::Any | Values::AnyName) => {
                    choices.push(test)
                }
                Clause::Games(more) => ranges.extend(more),
                clause => clauses.push(clause),
            }
        }
        clauses.extend((!choices.is_empty()).then(|| Clause::Test(Expression::any(choices))));
        clauses.extend((!ranges.is_empty()).then_some(Clause::Games(ranges)));
        Ok(clauses)
    }
}

fn of_tags(criterion: TagCriterion, spelling: &str) -> Reading {
    Ok((Clause::Test(Expression::Tags(criterion)), spelling.into()))
}

fn of_moves(test: LineTest, spelling: &str) -> Reading {
    Ok((Clause::Test(Expression::MainLine(test)), spelling.into()))
}

fn is_not(meaning: &str) -> Refusal {
    Refusal::IsNot(meaning.into())
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// No number can matter past 64 bits.
fn number(text: &str) -> Result<u64, Refusal> {
    let is_number = !text.is_empty() && is_digits(text);
    is_number.then(|| text.parse().unwrap_or(u64::MAX)).ok_or_else(|| is_not("a whole number from 0"))
}

fn query(text: &str) -> Reading {
    Ok((Clause::Test(super::parse(text).map_err(Refusal::Query)?), text.into()))
}

fn speed(text: &str) -> Reading {
    let names = || Speed::ALL.map(|speed| speed.name()).join(", ");
    let speed = Speed::named(text).ok_or_else(|| is_not(&format!("a speed: one of {}", names())))?;
    Ok((Clause::Test(Expression::Speed(speed)), speed.name().into()))
}

/// Case, accents and punctuation do not count, so `kings indian defence` is part of `King's Indian Defense`.
fn opening(text: &str) -> Reading {
    let part = names::phrase(text).replace("defenc", "defens");
    let accepts = move |name: &str| {
        names::phrase(name).contains(&part) || spoken_name(name).is_some_and(|name| name.contains(&part))
    };
    Ok((Clause::Test(Expression::opening_named(text, accepts)), text.into()))
}

/// Players say `sicilian najdorf` for `Sicilian Defense: Najdorf Variation`.
fn spoken_name(name: &str) -> Option<String> {
    let (family, variation) = name.split_once(':')?;
    let short = [" Defense", " Opening", " Game"].iter().find_map(|word| family.strip_suffix(word))?;
    Some(names::phrase(&format!("{short}{variation}")))
}

fn player(side: Option<Color>, part: &str) -> Reading {
    of_tags(TagCriterion::Player(side, Name::new(part)), part)
}

pub(super) fn named_result(text: &str) -> Option<GameResult> {
    // A `0-0` forfeit is read as `*`, but it would be a surprising name for all unfinished games.
    let spelled =
        vocabulary::result(text.as_bytes()).filter(|&result| result != GameResult::Unknown || text == "*");
    spelled.or((text == "draw").then_some(GameResult::Draw))
}

fn result(text: &str) -> Reading {
    let result = named_result(text).ok_or_else(|| is_not("a result: one of 1-0, 0-1, 1/2-1/2, *"))?;
    of_tags(TagCriterion::Result(result), result.as_str())
}

/// The first and last day of a year, month or day, and its spelling.
pub(super) fn period(text: &str) -> Result<(Day, Day, String), Refusal> {
    let field = |text: &str, lengths: [usize; 2], most: Day| {
        let number = text.parse().ok().filter(|_| lengths.contains(&text.len()) && is_digits(text));
        number.filter(|&number| number <= most && (number > 0 || text.len() == 4))
    };
    let fields = match text.split(['.', '/', '-']).collect::<Vec<_>>()[..] {
        [year] | [year, "??"] | [year, "??", "??"] => [Some(year), None, None],
        [year, "??", day] if field(day, [1, 2], 31).is_some() => [Some(year), None, None],
        [year, month] | [year, month, "??"] => [Some(year), Some(month), None],
        [year, month, day] => [Some(year), Some(month), Some(day)],
        _ => [None; 3],
    };
    let read = || {
        let year = field(fields[0]?, [4, 4], 9999)?;
        let optional =
            |text: Option<&str>, most| text.map_or(Some(None), |text| field(text, [1, 2], most).map(Some));
        let (month, day) = (optional(fields[1], 12)?, optional(fields[2], 31)?);
        let bound =
            |or_month, or_day| 10_000 * year + 100 * month.unwrap_or(or_month) + day.unwrap_or(or_day);
        let rest: String = month.iter().chain(&day).map(|number| format!(".{number:02}")).collect();
        Some((bound(1, 1), bound(12, 31), format!("{year:04}{rest}")))
    };
    read().ok_or_else(|| is_not("a date, such as 1997, 1997.05 or 1997.05.11"))
}

fn eco(text: &str) -> Reading {
    let code = |start: &str, filler: u8| -> Option<Eco> {
        let mut code = [filler; 3];
        code.get_mut(..start.len())?.copy_from_slice(start.to_ascii_uppercase().as_bytes());
        matches!(code, [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9']).then_some(code)
    };
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let codes = code(first, b'0').zip(code(last, b'9')).filter(|(first, last)| first <= last);
    let (first, last) = codes.ok_or_else(|| is_not("an ECO code or range, such as B20-B99"))?;
    Ok((Clause::Test(Expression::eco(first..=last)), text.into()))
}

fn position(fen: &str) -> Reading {
    Ok((Clause::Position(fen.into()), fen.into()))
}

fn material(name: &str) -> Reading {
    Ok((Clause::Material(name.into()), name.into()))
}

fn variant(text: &str) -> Reading {
    let names = || Variant::ALL.map(Variant::symbol).join(", ");
    match variant_named(text).ok().filter(|_| text.contains(char::is_alphanumeric)) {
        Some((_, true)) => of_tags(TagCriterion::Chess960, "chess960"),
        Some((variant, _)) => of_tags(TagCriterion::Variant(variant), variant.symbol()),
        None => Err(is_not(&format!("a variant: one of {}, chess960", names()))),
    }
}

fn ending(text: &str) -> Reading {
    let wanted = text.to_lowercase().replace('-', "_");
    let names = || Ending::NAMES.map(|(name, _)| name).join(", ");
    let found = Ending::NAMES.into_iter().find(|(name, _)| *name == wanted);
    let (name, ending) = found.ok_or_else(|| is_not(&format!("an ending: one of {}", names())))?;
    of_moves(LineTest::Ends(ending), name)
}

fn games(text: &str) -> Reading {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.is_empty() { Ok(u64::MAX) } else { number(last.trim()) };
    match (number(first.trim()), last) {
        (Ok(first), Ok(last)) if (1..=last).contains(&first) => {
            Ok((Clause::Games(vec![first..=last]), text.into()))
        }
        _ => Err(is_not("a game's number from 1, or a range such as 100-200")),
    }
}

/// Unlike other numbers, two that are very large must not be taken for one.
fn seed(text: &str) -> Reading {
    let seed = text.parse().map_err(|_| is_not("a seed: a whole number of at most 64 bits"))?;
    Ok((Clause::Seed(seed), text.into()))
}

fn unique_by(text: &str) -> Reading {
    let named = [("players", Trait::Players), ("start", Trait::Start), ("moves", Trait::Moves)];
    let (name, one) = match named.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
        Some(known) => known,
        None if text.eq_ignore_ascii_case("Result") => (text, Trait::Result),
        None => (text, Trait::Tag(tag_name(text)?.into())),
    };
    Ok((Clause::UniqueBy(vec![one]), name.into()))
}

pub fn tag_name(text: &str) -> Result<&str, Refusal> {
    let is_name = text.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '_')
        && text.bytes().all(vocabulary::is_name_byte);
    is_name.then_some(text).ok_or_else(|| is_not("the name of a tag"))
}
