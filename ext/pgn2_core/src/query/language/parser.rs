//! Operator precedence by the shunting-yard algorithm, whose stacks are on the heap: no query can overflow them.

use super::lexer::{Kind, Level, Lexer, Token};
use super::operators::{Infix, Operand, Precedence, Prefix, Value};
use super::regexes::Regexes;
use super::{MAX_BRACKETS, Parsed, game_tests, words};
use crate::query::timeline::{Condition, Fact, San, Set, Step, Sum};
use crate::query::{Expression, LineTest};

/// What still waits for the operand to its right.
enum Waiting {
    Prefix(Prefix),
    Infix(Operand, Infix),
    /// Its token is the bracket itself, or the word before it.
    Bracket,
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    waiting: Vec<(Waiting, Token<'a>)>,
    brackets: usize,
    regexes: Regexes,
}

pub fn parse(text: &str) -> Parsed<Expression> {
    let mut parser =
        Parser { lexer: Lexer::new(text), waiting: Vec::new(), brackets: 0, regexes: Regexes::default() };
    let mut operand = parser.operand()?;
    loop {
        let token = parser.lexer.next()?;
        let level = parser.lexer.level;
        operand = match (token.text, Infix::of(&token, level)) {
            (_, Some(infix)) => parser.infix(operand, infix, token)?,
            ("for", _) if level == Level::Position => parser.lasting(operand)?,
            (")", _) => parser.close(operand, token)?,
            ("", _) => return parser.finish(operand),
            _ => return Err(words::not_an_operator(&token, level, parser.brackets > 0)),
        };
    }
}

impl<'a> Parser<'a> {
    /// Reads up to the end of the next operand. The prefixes and brackets before it are left waiting.
    fn operand(&mut self) -> Parsed<Operand> {
        loop {
            let (token, level) = (self.lexer.next()?, self.lexer.level);
            match (token.text, level, Prefix::of(&token, level)) {
                ("-", ..) if matches!(self.waiting.last(), Some((Waiting::Prefix(Prefix::Minus), _))) => {
                    return Err(token.is_not("a number"));
                }
                (.., Some(prefix)) => self.waiting.push((Waiting::Prefix(prefix), token)),
                ("(", ..) | ("position" | "final", Level::Game, _) | ("flipcolor", Level::Position, _) => {
                    self.open(token)?;
                }
                (_, Level::Game, _) => {
                    let test = game_tests::read(token, &mut self.lexer, &mut self.regexes)?;
                    return Ok(Operand { value: Value::Game(test), at: token.at });
                }
                (_, Level::Position, _) => {
                    return Ok(Operand { value: self.in_position(token)?, at: token.at });
                }
            }
        }
    }

    fn in_position(&mut self, token: Token) -> Parsed<Value> {
        match token.kind {
            Kind::Designator(designator) => Ok(Value::Set(Set::new(Step::Designator(designator)))),
            Kind::Number => Ok(Value::Number(Sum::constant(token.number()?))),
            Kind::Word if token.text == "move" => {
                let name = self.lexer.next()?;
                let san = San::parse(&name.string("a move")?);
                let refusal =
                    || name.mistake("this is not a move in SAN, such as \"Nf3\", \"exd8=Q+\" or \"O-O\"");
                Ok(words::fact(Fact::Played(san.ok_or_else(refusal)?)))
            }
            _ => words::in_position(token.text).ok_or_else(|| words::not_an_operand(&token, Level::Position)),
        }
    }

    fn open(&mut self, token: Token<'a>) -> Parsed<()> {
        if token.kind == Kind::Word {
            self.lexer.level = Level::Position;
            let bracket = self.lexer.next()?;
            if bracket.text != "(" {
                return Err(bracket.is_not(&format!("\"(\" after \"{}\"", token.text)));
            }
        }
        self.brackets += 1;
        if self.brackets > MAX_BRACKETS {
            return Err(token.mistake(format!("a query may be at most {MAX_BRACKETS} brackets deep")));
        }
        self.waiting.push((Waiting::Bracket, token));
        Ok(())
    }

    fn infix(&mut self, left: Operand, infix: Infix, token: Token<'a>) -> Parsed<Operand> {
        // `next` and `then` group to the right, so they leave each other waiting.
        let left = self.reduce(left, infix.precedence().max(Precedence::Or))?;
        self.waiting.push((Waiting::Infix(left, infix), token));
        self.operand()
    }

    fn lasting(&mut self, operand: Operand) -> Parsed<Operand> {
        let operand = self.reduce(operand, Precedence::For)?;
        let (at, test, count) = (operand.at, operand.into_test("for")?, self.lexer.next()?);
        match count.whole_number()? {
            0 => Err(count.is_not("a number of positions from 1")),
            length => {
                Ok(Operand { value: Value::Test(test.lasting(length.try_into().unwrap_or(usize::MAX))), at })
            }
        }
    }

    fn close(&mut self, operand: Operand, token: Token) -> Parsed<Operand> {
        let inside = self.reduce(operand, Precedence::Sequence)?;
        let (_, opening) = self.waiting.pop().ok_or_else(|| token.mistake("this bracket closes nothing"))?;
        self.brackets -= 1;
        let value = match opening.text {
            "(" => inside.value,
            "flipcolor" => Value::Test(Condition::FlipColor(inside.into_test(opening.text)?.into())),
            name => {
                self.lexer.level = Level::Game;
                let test = if name == "final" { LineTest::Final } else { LineTest::Position };
                Value::Game(Expression::MainLine(test(inside.into_test(name)?.into())))
            }
        };
        Ok(Operand { value, at: opening.at })
    }

    fn finish(mut self, operand: Operand) -> Parsed<Expression> {
        let whole = self.reduce(operand, Precedence::Sequence)?;
        if self.brackets > 0 {
            return Err(self.lexer.next()?.is_not("\")\""));
        }
        Ok(whole.value.into_expression())
    }

    /// Gives `operand` to the waiting operators that bind at least as tightly as `least`, back to the last bracket.
    fn reduce(&mut self, mut operand: Operand, least: Precedence) -> Parsed<Operand> {
        let binds = |(waiting, _): &mut (Waiting, Token)| match waiting {
            Waiting::Prefix(prefix) => prefix.precedence() >= least,
            Waiting::Infix(_, infix) => infix.precedence() >= least,
            Waiting::Bracket => false,
        };
        loop {
            operand = match self.waiting.pop_if(binds) {
                Some((Waiting::Prefix(prefix), token)) => {
                    Operand { at: token.at, value: prefix.apply(token.text, operand)? }
                }
                Some((Waiting::Infix(left, infix), token)) => {
                    Operand { at: left.at, value: infix.apply(token.text, left, operand)? }
                }
                _ => return Ok(operand),
            };
        }
    }
}
