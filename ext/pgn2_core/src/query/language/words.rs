//! The words of the language, and what to say about one that is unknown or out of place.

use super::error::quoted;
use super::lexer::{Kind, Level, Token};
use super::operators::Value;
use super::{Mistake, designator};
use crate::query::timeline::{Condition, Designator, Fact, Set, Step, Sum, Term};
use crate::rules::{Bitboard, Color};

const GAME_WORDS: [&str; 8] = ["position", "final", "player", "plies", "opening", "eco", "speed", "comment"];
const POSITION_PREFIXES: [&str; 4] = ["move", "moved", "captured", "flipcolor"];
const GAME_OPERATORS: [&str; 2] = ["and", "or"];
const POSITION_OPERATORS: [&str; 5] = ["attacks", "attackedby", "for", "next", "then"];
/// Those that a user may have meant by a word in lower case.
const COMMON_TAGS: [&str; 11] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "WhiteElo",
    "BlackElo",
    "TimeControl",
    "Termination",
];
/// The nearest in spelling would mislead.
const SYNONYMS: [(&str, &str); 3] = [("checkmate", "mate"), ("&&", "and"), ("||", "or")];

type Meaning = fn() -> Value;

/// The words that mean something in a position all by themselves.
const POSITION_WORDS: [(&str, Meaning); 19] = [
    ("light", || squares(Bitboard::LIGHT_SQUARES)),
    ("dark", || squares(Bitboard::DARK_SQUARES)),
    ("passed", || Value::Set(Set::new(Step::Passed))),
    ("isolated", || Value::Set(Set::new(Step::Isolated))),
    ("doubled", || Value::Set(Set::new(Step::Doubled))),
    ("pinned", || Value::Set(Set::new(Step::Pinned))),
    ("ply", || Value::Number(Sum::of(Term::Ply))),
    ("material", || Value::Number(Sum::of(Term::Material))),
    ("repetitions", || Value::Number(Sum::of(Term::Repetitions))),
    ("eval", || Value::Number(Sum::of(Term::Eval))),
    ("clock", || Value::Number(Sum::of(Term::Clock))),
    ("wtm", || fact(Fact::Turn(Color::White))),
    ("btm", || fact(Fact::Turn(Color::Black))),
    ("check", || fact(Fact::Check(Set::checked_kings()))),
    ("mate", || fact(Fact::Mate)),
    ("stalemate", || fact(Fact::Stalemate)),
    ("promoted", || fact(Fact::Promoted)),
    ("castled", || fact(Fact::Castled)),
    ("enpassant", || fact(Fact::EnPassant)),
];

fn squares(squares: Bitboard) -> Value {
    Value::Set(Set::new(Step::Designator(Designator::of_squares(squares.inner()))))
}

pub fn fact(fact: Fact) -> Value {
    Value::Test(Condition::Fact(fact))
}

pub fn in_position(word: &str) -> Option<Value> {
    POSITION_WORDS.iter().find(|(name, _)| *name == word).map(|(_, meaning)| meaning())
}

fn position_words() -> impl Iterator<Item = &'static str> {
    POSITION_WORDS.iter().map(|(name, _)| *name).chain(POSITION_PREFIXES)
}

fn belongs_in_position(token: &Token) -> Mistake {
    token.mistake(format!("{} belongs in position(...) or final(...)", quoted(token.text)))
}

fn is_designator(word: &str) -> bool {
    matches!(designator::read(word, 0), Ok(Some(_)))
}

/// For a token that stands where a test should.
pub fn not_an_operand(token: &Token, level: Level) -> Mistake {
    let word = token.text;
    if level == Level::Game
        && (word == "#" || is_designator(word) || position_words().any(|known| known == word))
    {
        return belongs_in_position(token);
    }
    if token.kind != Kind::Word || GAME_OPERATORS.contains(&word) || POSITION_OPERATORS.contains(&word) {
        return token.is_not(if level == Level::Game { "a test" } else { "a test, a set or a number" });
    }
    if level == Level::Game {
        // A word that fits here comes first: `plys` is nearer to `ply`, but means `plies`.
        let fitting = || GAME_WORDS.into_iter().chain(["not"]).chain(COMMON_TAGS);
        let may_be_misplaced = !fitting().any(|known| is_near(word, known));
        return unknown(token, word, fitting().chain(position_words().filter(|_| may_be_misplaced)));
    }
    if GAME_WORDS.contains(&word) || COMMON_TAGS.contains(&word) {
        return token.mistake(format!(
            "{} tests a game, so it belongs outside position(...) and final(...)",
            quoted(word)
        ));
    }
    let is_like_designator =
        word.len() <= 2 && word.starts_with(char::is_uppercase) || word.ends_with(char::is_numeric);
    if is_like_designator {
        return token.is_not("pieces and squares, such as Nd5, [RQ]a-h7 or pd1-8");
    }
    unknown(token, word, position_words().chain(["not"]))
}

/// For a token that follows a whole test.
pub fn not_an_operator(token: &Token, level: Level, is_in_brackets: bool) -> Mistake {
    let word = token.text;
    let (in_game, in_position) = (GAME_OPERATORS.into_iter(), POSITION_OPERATORS.into_iter());
    if level == Level::Game && POSITION_OPERATORS.contains(&word) {
        return belongs_in_position(token);
    }
    let starts_test = word == "not"
        || GAME_WORDS.into_iter().chain(position_words()).any(|known| known == word)
        || word.starts_with(char::is_uppercase) && !in_game.clone().any(|known| is_near(word, known));
    if token.kind == Kind::Word && !starts_test || matches!(word, "&&" | "||") {
        return unknown(token, word, in_game.chain(in_position.filter(|_| level == Level::Position)));
    }
    token.is_not(if is_in_brackets { "\"and\", \"or\" or \")\"" } else { "\"and\" or \"or\"" })
}

/// For a word with a capital that no comparison follows, and that so may be no tag at all.
pub fn not_a_tag(name: &Token, next: &Token) -> Mistake {
    let keywords = || GAME_WORDS.into_iter().chain(["not"]).chain(position_words());
    if COMMON_TAGS.contains(&name.text)
        || !is_designator(name.text) && !keywords().any(|known| is_near(name.text, known))
    {
        return next.is_not(&format!("one of = != < <= > >= ~ after the tag {}", quoted(name.text)));
    }
    if is_designator(name.text) { belongs_in_position(name) } else { unknown(name, name.text, keywords()) }
}

/// For a `word` that is none of the `known` ones, of which there must be some.
pub fn unknown(token: &Token, word: &str, known: impl Iterator<Item = &'static str>) -> Mistake {
    let synonym = SYNONYMS.iter().find(|(other, _)| *other == word).map(|(_, known)| *known);
    let nearest = synonym.or_else(|| known.min_by_key(|known| distance(word, known))).unwrap_or_default();
    token.mistake(if synonym.is_some() || is_near(word, nearest) {
        format!("unknown word {}; did you mean \"{nearest}\"?", quoted(word))
    } else {
        format!("unknown word {}; the nearest known word is \"{nearest}\"", quoted(word))
    })
}

fn distance(word: &str, known: &str) -> usize {
    let start: String = word.chars().take(40).collect();
    strsim::osa_distance(&start.to_lowercase(), &known.to_lowercase())
}

fn is_near(word: &str, known: &str) -> bool {
    distance(word, known) <= known.len().div_ceil(3)
}
