//! The tests of a tag's value, as `PGN::Reader::Where` writes them: `[kind, *operands]`.

use std::io;
use std::ops::Bound;

use magnus::value::ReprValue;
use magnus::{Error, RArray, RRegexp, RString, Ruby, Symbol, TryConvert, Value};
use pgn2_core::query::{Expression, Host, TagCriterion, TagTest};

use crate::source;

/// The node for one test. One that needs Ruby is given by its place among the query's hosted tests.
pub fn expression(tag: &str, test: RArray) -> Result<Expression, Error> {
    let test = match &*test.entry::<Symbol>(0)?.name()? {
        "hosted" => return Ok(Expression::Hosted(test.entry(1)?, tag.into())),
        "absent" => TagTest::Absent,
        "numbers" => bounds(test).map(|(low, high)| TagTest::Numbers(low, high))?,
        "texts" => bounds(test).map(|(low, high)| TagTest::Texts(low, high))?,
        _ => TagTest::Equals(test.entry(1)?),
    };
    Ok(Expression::Tags(TagCriterion::Tag(tag.into(), test)))
}

fn bounds<T: TryConvert>(test: RArray) -> Result<(Bound<T>, Bound<T>), Error> {
    let upper = if test.entry(3)? { Bound::Excluded } else { Bound::Included };
    let (low, high): (Option<T>, Option<T>) = (test.entry(1)?, test.entry(2)?);
    Ok((low.map_or(Bound::Unbounded, Bound::Included), high.map_or(Bound::Unbounded, upper)))
}

/// Makes the tests that only Ruby can. It lives on the stack for one call, where the collector sees it.
pub struct RubyHost<'a> {
    ruby: &'a Ruby,
    tests: RArray,
    /// A regular expression is matched against this one string again and again.
    scratch: Option<RString>,
}

/// Why reading stopped.
pub enum Stop {
    Input(io::Error),
    Ruby(Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Input(error)
    }
}

impl Stop {
    pub fn into_error(self, ruby: &Ruby) -> Error {
        match self {
            Stop::Input(failure) => source::error(ruby, failure),
            Stop::Ruby(raised) => raised,
        }
    }
}

impl<'a> RubyHost<'a> {
    pub fn new(ruby: &'a Ruby, tests: RArray) -> RubyHost<'a> {
        RubyHost { ruby, tests, scratch: None }
    }

    fn call(&mut self, test: usize, value: &str) -> Result<bool, Error> {
        let test = self.tests.entry::<Value>(test as isize)?;
        if RRegexp::from_value(test).is_none() {
            return test.funcall("===", (value,));
        }
        let scratch = match self.scratch {
            Some(scratch) => {
                scratch.funcall::<_, _, Value>("clear", ())?;
                scratch.cat(value);
                scratch.enc_coderange_clear();
                scratch
            }
            None => *self.scratch.insert(self.ruby.str_new(value)),
        };
        test.funcall("match?", (scratch,))
    }
}

impl Host for RubyHost<'_> {
    type Error = Stop;

    fn passes(&mut self, test: usize, value: &str) -> Result<bool, Stop> {
        self.call(test, value).map_err(Stop::Ruby)
    }

    fn poll(&mut self) -> Result<(), Stop> {
        self.ruby.thread_check_ints().map_err(Stop::Ruby)
    }
}
