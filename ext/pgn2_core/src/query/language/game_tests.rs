//! Reading the tests of a game that have no brackets: tags, `player`, `plies`, `opening` and the like.

use super::lexer::{Kind, Level, Lexer, Token};
use super::regexes::Regexes;
use super::{Parsed, words};
use crate::query::comparison::{TextTest, ValueTest};
use crate::query::criteria::{named_result, period};
use crate::query::{Clause, Comparator, Criterion, Expression, LineTest, Refusal, Speed, TagComparison};

/// `None` stands for `~`.
type Operator = Option<Comparator>;

/// Reads the rest of the test that starts with `name`.
pub fn read(name: Token, lexer: &mut Lexer, regexes: &mut Regexes) -> Parsed<Expression> {
    let mut reader = Reader { name, lexer, regexes };
    match name.text {
        "player" => reader.player(),
        "plies" => reader.plies(),
        "opening" => reader.opening(),
        "eco" => reader.eco(),
        "speed" => reader.speed(),
        "comment" => reader.comment(),
        word if word.starts_with(|first: char| first.is_ascii_uppercase()) => reader.tag(),
        _ => Err(words::not_an_operand(&name, Level::Game)),
    }
}

struct Reader<'a, 'b> {
    name: Token<'a>,
    lexer: &'a mut Lexer<'b>,
    regexes: &'a mut Regexes,
}

impl<'b> Reader<'_, 'b> {
    fn player(&mut self) -> Parsed<Expression> {
        let token = self.lexer.next()?;
        let option = Criterion::named("player").expect("it is one of the criteria");
        match (option.read)(&token.string("a name")?) {
            Ok((Clause::Test(test), _)) => Ok(test),
            _ => Err(token.mistake("this is not a name")),
        }
    }

    fn plies(&mut self) -> Parsed<Expression> {
        let symbol = self.lexer.next()?;
        let comparator =
            Comparator::from_symbol(symbol.text).ok_or_else(|| symbol.is_not("one of = != < <= > >="))?;
        let count = self.lexer.next()?.whole_number()?;
        let within = |plies| Expression::MainLine(LineTest::Plies(plies));
        let range = |less, greater| if less { 0 } else { count }..=if greater { u64::MAX } else { count };
        let Comparator { less, equal, greater } = comparator;
        Ok(if equal { within(range(less, greater)) } else { !within(range(!less, !greater)) })
    }

    fn opening(&mut self) -> Parsed<Expression> {
        let (operator, value) = self.comparison()?;
        let (test, sought) = (self.text_test(operator, &value, "a name")?, value.string("a name")?);
        Ok(match test {
            TextTest::Compares(comparator, _) if comparator.orders() => {
                Expression::opening(move |opening| test.accepts(opening.name))
            }
            // As the opposite of `=`, so that a misspelt name is reported here too.
            TextTest::Compares(Comparator { equal: false, .. }, other) => {
                let is_other = Expression::opening_named(&sought, move |name| name == other);
                Expression::opening(|_| true).and(!is_other)
            }
            _ => Expression::opening_named(&sought, move |name| test.accepts(name)),
        })
    }

    fn eco(&mut self) -> Parsed<Expression> {
        let (operator, value) = self.comparison()?;
        let mut test = self.text_test(operator, &value, "a code")?;
        if let TextTest::Compares(comparator, code) = &mut test {
            code.make_ascii_uppercase();
            if !comparator.orders() && !matches!(code.as_bytes(), [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9']) {
                return Err(
                    value.mistake("this is not an ECO code, such as \"B90\"; for several, use eco ~ \"^B9\"")
                );
            }
        }
        Ok(Expression::opening(move |opening| test.accepts(opening.eco)))
    }

    fn speed(&mut self) -> Parsed<Expression> {
        let (operator, value) = self.comparison()?;
        let mut speeds = Speed::ALL.to_vec();
        match self.text_test(operator, &value, "a speed")? {
            TextTest::Compares(comparator, name) => {
                let names = Speed::ALL.map(Speed::name).into_iter();
                let named = Speed::named(&name).ok_or_else(|| words::unknown(&value, &name, names))?;
                speeds.retain(|speed| comparator.accepts(speed.cmp(&named)));
            }
            test => speeds.retain(|speed| test.accepts(speed.name())),
        }
        Ok(Expression::any(speeds.into_iter().map(Expression::Speed).collect()))
    }

    fn comment(&mut self) -> Parsed<Expression> {
        let symbol = self.lexer.next()?;
        if symbol.text != "~" {
            return Err(symbol.is_not("\"~\" after \"comment\""));
        }
        Ok(Expression::MainLine(LineTest::Comment(self.regexes.compile(&self.lexer.next()?)?)))
    }

    fn tag(&mut self) -> Parsed<Expression> {
        let name = self.name.text;
        let (operator, value) = self.comparison()?;
        let test = match operator {
            Some(comparator) if holds_date(name) => date(comparator, &value)?,
            Some(comparator) if name.eq_ignore_ascii_case("Result") => result(comparator, &value)?,
            Some(comparator) if value.kind == Kind::Number => ValueTest::Number(comparator, value.number()?),
            Some(comparator) if matches!(value.text, "-" | "+") => {
                let number = self.lexer.next()?.number()?;
                ValueTest::Number(comparator, if value.text == "-" { -number } else { number })
            }
            _ => ValueTest::Text(self.text_test(operator, &value, "a number, or text")?),
        };
        Ok(Expression::Compares(TagComparison { name: name.into(), test }.into()))
    }

    /// An operator, and the token after it.
    fn comparison(&mut self) -> Parsed<(Operator, Token<'b>)> {
        let symbol = self.lexer.next()?;
        match Comparator::from_symbol(symbol.text) {
            None if symbol.text != "~" && self.name.text.starts_with(char::is_uppercase) => {
                Err(words::not_a_tag(&self.name, &symbol))
            }
            None if symbol.text != "~" => Err(symbol.is_not("one of = != < <= > >= ~")),
            operator => Ok((operator, self.lexer.next()?)),
        }
    }

    fn text_test(&mut self, operator: Operator, value: &Token, expected: &str) -> Parsed<TextTest> {
        Ok(match operator {
            Some(comparator) => TextTest::Compares(comparator, value.string(expected)?),
            None => TextTest::Matches(self.regexes.compile(value)?),
        })
    }
}

/// `Candidate` does not.
fn holds_date(tag: &str) -> bool {
    let known = ["Date", "UTCDate", "EventDate", "EndDate"];
    tag.ends_with("Date") || known.iter().any(|name| name.eq_ignore_ascii_case(tag))
}

/// A date needs no quotes, since no tag of dates holds a plain number.
fn date(comparator: Comparator, value: &Token) -> Parsed<ValueTest> {
    let text = if value.kind == Kind::Number { value.text.into() } else { value.string("a date")? };
    match period(&text) {
        Ok((first, last, _)) => Ok(ValueTest::Date(comparator, first..=last)),
        Err(Refusal::IsNot(meaning)) => Err(value.mistake(format!("this is not {meaning}"))),
        Err(_) => Err(value.is_not("a date")),
    }
}

fn result(comparator: Comparator, value: &Token) -> Parsed<ValueTest> {
    let text = value.string("a result")?;
    let standard = match named_result(&text) {
        Some(result) => result.as_str().into(),
        None if comparator.orders() => text,
        None => {
            return Err(value.mistake("this is not a result: one of \"1-0\", \"0-1\", \"1/2-1/2\" and \"*\""));
        }
    };
    Ok(ValueTest::Text(TextTest::Compares(comparator, standard)))
}
