//! The operators: how tightly each binds, which types it takes, and what it builds.

use super::lexer::{Level, Token};
use super::words::fact;
use super::{Mistake, Parsed};
use crate::query::timeline::{Condition, Fact, Link, Set, Step, Sum, Term};
use crate::query::{Comparator, Expression};

pub enum Value {
    Game(Expression),
    /// Of a position.
    Test(Condition),
    Set(Set),
    Number(Sum),
}

pub struct Operand {
    pub value: Value,
    /// Where its text starts.
    pub at: usize,
}

impl Operand {
    fn mismatch(&self, operator: &str, wanted: &str, advice: &str) -> Mistake {
        let found = match self.value {
            Value::Game(_) | Value::Test(_) => "a test",
            Value::Set(_) => "a set of squares",
            Value::Number(_) => "a number",
        };
        Mistake::new(self.at, format!("\"{operator}\" takes {wanted}, but this is {found}{advice}"))
    }

    pub fn into_test(self, operator: &str) -> Parsed<Condition> {
        match self.value {
            Value::Test(condition) => Ok(condition),
            Value::Set(set) => Ok(Condition::Fact(Fact::IsNotEmpty(set))),
            _ => Err(self.mismatch(operator, "a test", "; compare it, as in ply > 20")),
        }
    }

    fn into_set(self, operator: &str) -> Parsed<Set> {
        let advice = match (&self.value, operator) {
            (_, "#" | "moved" | "captured") => "",
            (Value::Number(_), _) => "; bracket the whole set, as in #(P & passed)",
            (_, "&" | "|") => {
                "; join tests with \"and\" or \"or\", or bracket the set, as in moved (N & light)"
            }
            _ => "; bracket the whole set, as in moved (N attacks k)",
        };
        match self.value {
            Value::Set(set) => Ok(set),
            _ => Err(self.mismatch(operator, "a set of squares", advice)),
        }
    }

    fn into_number(self, operator: &str) -> Parsed<Sum> {
        match self.value {
            Value::Number(sum) => Ok(sum),
            Value::Set(_) => Err(self.mismatch(operator, "a number", "; \"#\" counts a set, as in #R")),
            _ => Err(self.mismatch(operator, "a number", "")),
        }
    }
}

/// From the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Sequence,
    Or,
    And,
    Not,
    For,
    Comparison,
    Sum,
    Sign,
    Either,
    Both,
    Attack,
    Tightest,
}

#[derive(Clone, Copy)]
pub enum Prefix {
    Not,
    Plus,
    Minus,
    Count,
    Moved,
    Captured,
}

impl Prefix {
    pub fn of(token: &Token, level: Level) -> Option<Prefix> {
        Some(match token.text {
            "not" => Prefix::Not,
            _ if level == Level::Game => return None,
            "+" => Prefix::Plus,
            "-" => Prefix::Minus,
            "#" => Prefix::Count,
            "moved" => Prefix::Moved,
            "captured" => Prefix::Captured,
            _ => return None,
        })
    }

    pub fn precedence(self) -> Precedence {
        match self {
            Prefix::Not => Precedence::Not,
            Prefix::Plus | Prefix::Minus => Precedence::Sign,
            Prefix::Count | Prefix::Moved | Prefix::Captured => Precedence::Tightest,
        }
    }

    /// `name` is the operator as written.
    pub fn apply(self, name: &str, operand: Operand) -> Parsed<Value> {
        Ok(match self {
            Prefix::Not => match operand.value {
                Value::Game(expression) => Value::Game(!expression),
                _ => Value::Test(!operand.into_test(name)?),
            },
            Prefix::Plus => Value::Number(operand.into_number(name)?),
            Prefix::Minus => Value::Number(operand.into_number(name)?.negated()),
            Prefix::Count => Value::Number(Sum::of(Term::Count(operand.into_set(name)?))),
            Prefix::Moved => fact(Fact::Moved(operand.into_set(name)?)),
            Prefix::Captured => fact(Fact::Captured(operand.into_set(name)?)),
        })
    }
}

#[derive(Clone, Copy)]
pub enum Infix {
    Link(Link),
    Or,
    And,
    Compare(Comparator),
    Plus,
    Minus,
    Set(Step),
}

impl Infix {
    pub fn of(token: &Token, level: Level) -> Option<Infix> {
        Some(match token.text {
            "or" => Infix::Or,
            "and" => Infix::And,
            _ if level == Level::Game => return None,
            "next" => Infix::Link(Link::Next),
            "then" => Infix::Link(Link::Then),
            "+" => Infix::Plus,
            "-" => Infix::Minus,
            "|" => Infix::Set(Step::Either),
            "&" => Infix::Set(Step::Both),
            "attacks" => Infix::Set(Step::Attacks),
            "attackedby" => Infix::Set(Step::AttackedBy),
            symbol => Infix::Compare(Comparator::from_symbol(symbol)?),
        })
    }

    pub fn precedence(self) -> Precedence {
        match self {
            Infix::Link(_) => Precedence::Sequence,
            Infix::Or => Precedence::Or,
            Infix::And => Precedence::And,
            Infix::Compare(_) => Precedence::Comparison,
            Infix::Plus | Infix::Minus => Precedence::Sum,
            Infix::Set(Step::Either) => Precedence::Either,
            Infix::Set(Step::Both) => Precedence::Both,
            Infix::Set(_) => Precedence::Attack,
        }
    }

    pub fn apply(self, name: &str, left: Operand, right: Operand) -> Parsed<Value> {
        if let (Value::Game(_), Value::Game(_)) = (&left.value, &right.value) {
            let (left, right) = (left.value.into_expression(), right.value.into_expression());
            return Ok(Value::Game(if matches!(self, Infix::And) {
                left.and(right)
            } else {
                left.or(right)
            }));
        }
        Ok(match self {
            Infix::Link(link) => Value::Test(left.into_test(name)?.followed_by(link, right.into_test(name)?)),
            Infix::Or => Value::Test(left.into_test(name)?.or(right.into_test(name)?)),
            Infix::And => Value::Test(left.into_test(name)?.and(right.into_test(name)?)),
            Infix::Compare(comparator) => {
                let difference = left.into_number(name)?.plus(right.into_number(name)?.negated());
                fact(Fact::Compares(difference, comparator))
            }
            Infix::Plus => Value::Number(left.into_number(name)?.plus(right.into_number(name)?)),
            Infix::Minus => Value::Number(left.into_number(name)?.plus(right.into_number(name)?.negated())),
            Infix::Set(step) => Value::Set(left.into_set(name)?.join(step, right.into_set(name)?)),
        })
    }
}

impl Value {
    pub fn into_expression(self) -> Expression {
        match self {
            Value::Game(expression) => expression,
            _ => unreachable!("outside position() and final(), every operand tests a game"),
        }
    }
}
