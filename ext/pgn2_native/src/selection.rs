//! `PGN::Native::Selection`: the tag tests of `where:`, made before any Ruby object is.

use std::ops::Bound;

use magnus::value::{Opaque, ReprValue};
use magnus::{
    DataTypeFunctions, Error, Module, Object, RArray, RModule, RString, Ruby, Symbol, TryConvert, TypedData,
    Value, gc,
};
use pgn2_core::pgn::{Game, TagTest};

/// A number is a place in `Selection::objects`.
enum Test {
    Native(TagTest),
    /// Ruby's own engine matches it, against one string that is used again and again.
    Regexp(usize),
    /// Anything else with `===`.
    Case(usize),
}

/// A game is wanted if each tag passes one of its tests.
#[derive(TypedData)]
#[magnus(class = "PGN::Native::Selection", mark, free_immediately)]
pub struct Selection {
    tags: Vec<(String, Vec<Test>)>,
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
        Ok(true)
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

fn test(test: RArray, objects: RArray) -> Result<Test, Error> {
    let keep = || objects.push(test.entry::<Value>(1)?).map(|()| objects.len() - 1);
    Ok(match &*test.entry::<Symbol>(0)?.name()? {
        "absent" => Test::Native(TagTest::Absent),
        "equals" => Test::Native(TagTest::Equals(test.entry(1)?)),
        "numbers" => Test::Native(bounds(test).map(|(low, high)| TagTest::Numbers(low, high))?),
        "texts" => Test::Native(bounds(test).map(|(low, high)| TagTest::Texts(low, high))?),
        "regexp" => Test::Regexp(keep()?),
        _ => Test::Case(keep()?),
    })
}

/// `tags` is `[[name, [[kind, *operands], ...]], ...]`, as `PGN::Where` writes it.
fn new(ruby: &Ruby, tags: RArray) -> Result<Selection, Error> {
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
    Ok(Selection { tags, objects: objects.into(), scratch: ruby.str_new("").into() })
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    native.define_class("Selection", ruby.class_object())?.define_singleton_method("new", function!(new, 1))
}
