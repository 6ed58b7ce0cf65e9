//! `PGN::Native::Selection`: the tests of `where:` for one reading, made before any Ruby object is.

use std::cell::RefCell;
use std::ops::Bound;
use std::sync::Arc;

use magnus::value::{Opaque, ReprValue};
use magnus::{
    DataTypeFunctions, Error, Module, Object, RArray, RModule, RString, Ruby, Symbol, TryConvert, TypedData,
    Value, gc,
};
use pgn2_core::bulk::{Query, Sieve};
use pgn2_core::cpu::Cpu;
use pgn2_core::pgn::{Fault, Game, TagTest};

use crate::query::NativeQuery;

/// A number is a place in `Selection::objects`.
enum Test {
    Native(TagTest),
    /// Ruby's own engine matches it, against one string that is used again and again.
    Regexp(usize),
    /// Anything else with `===`.
    Case(usize),
}

/// A game is wanted if each tag passes one of its tests, and the query chooses it.
#[derive(TypedData)]
#[magnus(class = "PGN::Native::Selection", mark, free_immediately)]
pub struct Selection {
    tags: Vec<(String, Vec<Test>)>,
    query: Arc<Query>,
    sieve: RefCell<Sieve>,
    objects: Opaque<RArray>,
    scratch: Opaque<RString>,
}

impl DataTypeFunctions for Selection {
    fn mark(&self, marker: &gc::Marker) {
        marker.mark(self.scratch);
        marker.mark(self.objects);
    }
}

impl Selection {
    pub fn accepts(&self, ruby: &Ruby, game: &Game) -> Result<bool, Error> {
        'tags: for (name, tests) in &self.tags {
            let value = game.tag(name);
            for test in tests {
                if self.passes(ruby, test, value.as_deref())? {
                    continue 'tags;
                }
            }
            return Ok(false);
        }
        Ok(self.query.accepts_tags(game))
    }

    /// The last word on a game that [`Selection::accepts`], once its moves are read.
    pub fn chooses(&self, game: &Game, cpu: Cpu) -> Result<bool, Fault> {
        let matches = !self.query.needs_moves() || self.query.accepts_moves(game, cpu)?;
        Ok(matches && self.sieve.borrow_mut().admit(self.query.fingerprint(game, cpu)?))
    }

    pub fn is_full(&self) -> bool {
        self.sieve.borrow().is_full()
    }

    fn passes(&self, ruby: &Ruby, test: &Test, value: Option<&str>) -> Result<bool, Error> {
        let object = |index: &usize| ruby.get_inner(self.objects).entry::<Value>(*index as isize);
        match (test, value) {
            (Test::Native(test), _) => Ok(test.accepts(value)),
            (_, None) => Ok(false),
            (Test::Case(index), Some(value)) => object(index)?.funcall("===", (value,)),
            (Test::Regexp(index), Some(value)) => {
                let scratch = ruby.get_inner(self.scratch);
                scratch.funcall::<_, _, Value>("clear", ())?;
                scratch.cat(value);
                scratch.enc_coderange_clear();
                object(index)?.funcall("match?", (scratch,))
            }
        }
    }
}

fn bounds<T: TryConvert>(test: RArray) -> Result<(Bound<T>, Bound<T>), Error> {
    let upper = if test.entry(3)? { Bound::Excluded } else { Bound::Included };
    let (low, high): (Option<T>, Option<T>) = (test.entry(1)?, test.entry(2)?);
    Ok((low.map_or(Bound::Unbounded, Bound::Included), high.map_or(Bound::Unbounded, upper)))
}

/// A test that needs no Ruby.
pub fn tag_test(test: RArray) -> Result<TagTest, Error> {
    Ok(match &*test.entry::<Symbol>(0)?.name()? {
        "absent" => TagTest::Absent,
        "numbers" => bounds(test).map(|(low, high)| TagTest::Numbers(low, high))?,
        "texts" => bounds(test).map(|(low, high)| TagTest::Texts(low, high))?,
        _ => TagTest::Equals(test.entry(1)?),
    })
}

fn test(test: RArray, objects: RArray) -> Result<Test, Error> {
    let keep = || objects.push(test.entry::<Value>(1)?).map(|()| objects.len() - 1);
    Ok(match &*test.entry::<Symbol>(0)?.name()? {
        "regexp" => Test::Regexp(keep()?),
        "case" => Test::Case(keep()?),
        _ => Test::Native(tag_test(test)?),
    })
}

/// `tags` is `[[name, [[kind, *operands], ...]], ...]`, as `PGN::Where` writes it.
fn new(ruby: &Ruby, tags: RArray, query: Option<&NativeQuery>) -> Result<Selection, Error> {
    let objects = ruby.ary_new();
    let parse = |entry| {
        let (name, tests) = <(String, RArray)>::try_convert(entry)?;
        Ok((
            name,
            tests
                .into_iter()
                .map(|one| test(RArray::try_convert(one)?, objects))
                .collect::<Result<_, _>>()?,
        ))
    };
    let tags = tags.into_iter().map(parse).collect::<Result<_, Error>>()?;
    let query = query.map_or_else(Arc::default, |query| Arc::clone(&query.0));
    let sieve = Sieve::new(&query).into();
    Ok(Selection { tags, query, sieve, objects: objects.into(), scratch: ruby.str_new("").into() })
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    native.define_class("Selection", ruby.class_object())?.define_singleton_method("new", function!(new, 2))
}
