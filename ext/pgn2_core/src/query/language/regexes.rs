//! Compiling a query's regular expressions within one budget, since `\w{99}` alone takes megabytes.

use regex::{Error, Regex, RegexBuilder};

use super::Parsed;
use super::lexer::Token;

/// A regular expression is charged the least of these sizes that it fits in.
const SIZES: [usize; 4] = [4 << 10, 64 << 10, 1 << 20, 16 << 20];
const BUDGET: usize = 128 << 20;
/// The compiler recurses, and may be running on a fiber's small stack.
const MAX_NESTING: u32 = 50;

#[derive(Default)]
pub struct Regexes {
    spent: usize,
}

impl Regexes {
    /// It ignores case, and runs in time linear in the text.
    pub fn compile(&mut self, token: &Token) -> Parsed<Regex> {
        let mut builder = RegexBuilder::new(&token.string("a regular expression")?);
        builder.case_insensitive(true).nest_limit(MAX_NESTING);
        for size in SIZES {
            match builder.size_limit(size).build() {
                Ok(regex) if self.spent + size <= BUDGET => {
                    self.spent += size;
                    return Ok(regex);
                }
                Ok(_) => return Err(token.mistake("the query's regular expressions are too large together")),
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
}
