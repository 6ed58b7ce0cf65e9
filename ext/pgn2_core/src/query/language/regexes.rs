//! Compiling a query's regular expressions within one budget, since `\w{99}` alone takes megabytes.

use regex::{Error, Regex, RegexBuilder};

use super::Parsed;
use super::lexer::Token;

/// A regular expression is charged the least of these sizes that it fits in.
const SIZES: [usize; 4] = [4 << 10, 64 << 10, 1 << 20, 16 << 20];
const BUDGET: usize = 128 << 20;
/// Folding the case of a class such as `[\s\S]` visits a million characters, and cannot be interrupted.
const WIDE_CLASS: usize = BUDGET / 200;
/// The compiler recurses, and may be running on a fiber's small stack.
const MAX_NESTING: u32 = 50;

#[derive(Default)]
pub struct Regexes {
    spent: usize,
}

impl Regexes {
    /// It ignores case, and runs in time linear in the text.
    pub fn compile(&mut self, token: &Token) -> Parsed<Regex> {
        let pattern = token.string("a regular expression")?;
        self.spend(WIDE_CLASS.saturating_mul(wide_classes(&pattern)), token)?;
        let mut builder = RegexBuilder::new(&pattern);
        builder.case_insensitive(true).nest_limit(MAX_NESTING);
        for size in SIZES {
            match builder.size_limit(size).build() {
                Ok(regex) => return self.spend(size, token).map(|()| regex),
                Err(Error::CompiledTooBig(_)) => {}
                Err(error) => {
                    // The lines before the last repeat the text, with a caret of their own.
                    let message = error.to_string();
                    let reason = message.lines().last().unwrap_or("").trim_start_matches("error: ");
                    return Err(token.mistake(format!("this is not a regular expression: {reason}")));
                }
            }
        }
        Err(token.mistake("this regular expression is too large"))
    }

    fn spend(&mut self, cost: usize, token: &Token) -> Parsed<()> {
        self.spent = self.spent.saturating_add(cost);
        if self.spent > BUDGET {
            return Err(token.mistake("the query's regular expressions are too large together"));
        }
        Ok(())
    }
}

/// At least the number of classes, and operations on them, that span much of Unicode.
fn wide_classes(pattern: &str) -> usize {
    let count = |marks: &[&str]| marks.iter().map(|mark| pattern.matches(mark).count()).sum();
    let widens = count(&["[^", "[:^", r"\S", r"\D", r"\W", r"\x", r"\u", r"\U"]) > 0
        || pattern.chars().any(|letter| letter > '\u{FFFF}');
    if widens { count(&["[", "&&", "--", "~~"]) } else { 0 }
}
