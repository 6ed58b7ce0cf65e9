//! `PGN::Native::Query`: the core's table of criteria, and the query that some of them make.

use std::sync::Arc;

use magnus::{Error, Module, Object, RArray, RModule, Ruby, TryConvert};
use pgn2_core::query::{CRITERIA, Clause, Criterion, Expression, Query, Refusal, Target};

use crate::{errors, tag_tests};

#[magnus::wrap(class = "PGN::Native::Query", free_immediately, frozen_shareable)]
pub struct NativeQuery(pub Arc<Query>);

/// `[name, kind of values, argument, help]` for each criterion.
fn criteria(ruby: &Ruby) -> Result<RArray, Error> {
    let row = |one: &Criterion| (one.name, format!("{:?}", one.values), one.argument, one.help.to_vec());
    Ok(ruby.ary_from_iter(CRITERIA.iter().map(row)))
}

fn criterion(ruby: &Ruby, name: &str) -> Result<&'static Criterion, Error> {
    Criterion::named(name).ok_or_else(|| refuse(ruby, name, Refusal::IsNot("a criterion".into())))
}

fn refuse(ruby: &Ruby, value: &str, refusal: Refusal) -> Error {
    match refusal {
        Refusal::Position(reason) => errors::invalid_position(ruby, value, reason),
        Refusal::IsNot(meaning) => {
            let quoted: String = value.chars().take(80).collect();
            errors::named(ruby, "InvalidArgumentError", format!("{quoted:?} is not {meaning}"))
        }
    }
}

/// The standard spelling of a criterion's value.
fn spell(ruby: &Ruby, name: String, value: String) -> Result<String, Error> {
    let reading = (criterion(ruby, &name)?.read)(&value);
    reading.map(|(_, spelling)| spelling).map_err(|refusal| refuse(ruby, &value, refusal))
}

/// `tags` is `[[name, [test, ...]], ...]`. A tag must pass one of its tests.
fn new(ruby: &Ruby, criteria: Vec<(String, Vec<String>)>, tags: RArray) -> Result<NativeQuery, Error> {
    let mut query = Query::default();
    for (name, values) in &criteria {
        let clauses = criterion(ruby, name)?.clauses(values);
        for clause in clauses.map_err(|(value, refusal)| refuse(ruby, value, refusal))? {
            query.add(clause);
        }
    }
    for entry in tags {
        let (name, tests) = <(String, RArray)>::try_convert(entry)?;
        let tests = tests.into_iter().map(|test| tag_tests::expression(&name, RArray::try_convert(test)?));
        query.add(Clause::Test(Expression::any(tests.collect::<Result<_, _>>()?)));
    }
    Ok(NativeQuery(Arc::new(query)))
}

pub fn target(ruby: &Ruby, fen: &str) -> Result<Target, Error> {
    Target::from_fen(fen).map_err(|reason| errors::invalid_position(ruby, fen, reason))
}

/// To be called once all games are in.
pub fn check_unique_by(ruby: &Ruby, absent_tag: Option<&str>) -> Result<(), Error> {
    absent_tag.map_or(Ok(()), |name| {
        let message = format!("none of the games has a tag named {name}, so it cannot tell them apart");
        Err(errors::named(ruby, "InvalidArgumentError", message))
    })
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = native.define_class("Query", ruby.class_object())?;
    class.define_singleton_method("criteria", function!(criteria, 0))?;
    class.define_singleton_method("spell", function!(spell, 2))?;
    class.define_singleton_method("new", function!(new, 2))
}
