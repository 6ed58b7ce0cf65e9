//! Cutting a query into tokens.

use super::error::quoted;
use super::{Mistake, Parsed, designator};
use crate::query::timeline::Designator;

/// A longer symbol comes before its start.
const SYMBOLS: [&str; 17] =
    ["==", "!=", "<=", ">=", "&&", "||", "=", "<", ">", "~", "(", ")", "&", "|", "+", "-", "#"];

/// What the words at a place in a query are about. `B` is a tag in one, and a bishop in the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Game,
    Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Designator(Designator),
    /// Digits and dots, so it may be a date.
    Number,
    String,
    Symbol,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    /// As written, so a string has its quotes.
    pub text: &'a str,
    pub at: usize,
}

impl Token<'_> {
    pub fn mistake(&self, reason: impl Into<String>) -> Mistake {
        Mistake::new(self.at, reason)
    }

    pub fn is_not(&self, expected: &str) -> Mistake {
        self.mistake(match self.kind {
            Kind::End => format!("expected {expected}, but the query ends"),
            Kind::String => format!("expected {expected}, not a string"),
            _ => format!("expected {expected}, not {}", quoted(self.text)),
        })
    }

    /// What a string says. A backslash stays unless it is before a quote or another backslash.
    pub fn string(&self, expected: &str) -> Parsed<String> {
        if self.kind != Kind::String {
            return Err(self.is_not(&format!("{expected} in double quotes")));
        }
        let mut letters = self.text[1..self.text.len() - 1].chars().peekable();
        let unescaped = std::iter::from_fn(|| {
            let letter = letters.next()?;
            Some(letters.next_if(|next| letter == '\\' && matches!(next, '"' | '\\')).unwrap_or(letter))
        });
        Ok(unescaped.collect())
    }

    pub fn number(&self) -> Parsed<f64> {
        let number =
            self.text.parse().ok().filter(|number: &f64| self.kind == Kind::Number && number.is_finite());
        number.ok_or_else(|| self.is_not("a number"))
    }

    /// No number can matter past 64 bits.
    pub fn whole_number(&self) -> Parsed<u64> {
        let is_whole = self.kind == Kind::Number && !self.text.contains('.');
        is_whole.then(|| self.text.parse().unwrap_or(u64::MAX)).ok_or_else(|| self.is_not("a whole number"))
    }
}

pub struct Lexer<'a> {
    text: &'a str,
    /// The end of the last token.
    at: usize,
    pub level: Level,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Lexer<'a> {
        Lexer { text, at: 0, level: Level::Game }
    }

    pub fn next(&mut self) -> Parsed<Token<'a>> {
        let rest = without_blanks(&self.text[self.at..]);
        if rest.is_empty() {
            return Ok(Token { kind: Kind::End, text: "", at: self.at });
        }
        let at = self.text.len() - rest.len();
        let (kind, length) = self.measure(rest, at)?;
        self.at = at + length;
        Ok(Token { kind, text: &rest[..length], at })
    }

    fn measure(&self, rest: &str, at: usize) -> Parsed<(Kind, usize)> {
        if self.level == Level::Position
            && let Some((designator, length)) = designator::read(rest, at)?
        {
            return Ok((Kind::Designator(designator), length));
        }
        if let Some(symbol) = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
            return Ok((Kind::Symbol, symbol.len()));
        }
        let length_of =
            |is_part: fn(char) -> bool| rest.find(|letter| !is_part(letter)).unwrap_or(rest.len());
        let (word, number) = (length_of(is_in_word), length_of(|letter| matches!(letter, '0'..='9' | '.')));
        let reason = match rest.chars().next().unwrap_or(' ') {
            '"' => match string_length(rest) {
                Some(length) => return Ok((Kind::String, length)),
                None => "this string is never closed".into(),
            },
            _ if number > 0 && number >= word => return Ok((Kind::Number, number)),
            _ if word > 0 => return Ok((Kind::Word, word)),
            '\'' | '“' | '”' | '‘' | '’' => "a string goes in straight double quotes".into(),
            '!' => "unknown symbol \"!\"; did you mean \"not\" or \"!=\"?".into(),
            '[' if self.level == Level::Game => {
                "pieces and squares belong in position(...) or final(...)".into()
            }
            other => format!("unknown symbol \"{}\"", other.escape_debug()),
        };
        Err(Mistake::new(at, reason))
    }
}

pub fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// Passes over whitespace, comments and a byte order mark.
fn without_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{FEFF}');
        if !text.starts_with("//") {
            return text;
        }
        text = text.trim_start_matches(|letter| !matches!(letter, '\n' | '\r'));
    }
}

fn string_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate().skip(1);
    loop {
        match bytes.next()? {
            (index, b'"') => return Some(index + 1),
            (_, b'\\') => _ = bytes.next(),
            _ => {}
        }
    }
}
