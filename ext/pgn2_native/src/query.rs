//! `PGN::Native::Query`: the core's table of criteria, and the query that some of them make.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use magnus::{Class, Error, ExceptionClass, Module, Object, RArray, RModule, Ruby, TryConvert, Value};
use pgn2_core::query::{
    CRITERIA, Criterion, Deduplicator, Expression, NearestNames, Query, QueryError, Refusal, UnseenTags,
};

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
        Refusal::Query(mistake) => query_error(ruby, &mistake).unwrap_or_else(|error| error),
        Refusal::Because(reason) => errors::named(ruby, "InvalidArgumentError", reason),
        Refusal::IsNot(meaning) => {
            let quoted: String = value.chars().take(80).collect();
            errors::named(ruby, "InvalidArgumentError", format!("{quoted:?} is not {meaning}"))
        }
    }
}

fn query_error(ruby: &Ruby, mistake: &QueryError) -> Result<Error, Error> {
    let class: ExceptionClass =
        ruby.class_object().const_get::<_, RModule>("PGN")?.const_get("QueryError")?;
    class.new_instance((mistake.to_string(), mistake.line, mistake.column)).map(Error::from)
}

fn has_position_test(_: &Ruby, this: &NativeQuery) -> Result<bool, Error> {
    Ok(this.0.has_position_test())
}

fn unknown_openings(_: &Ruby, this: &NativeQuery) -> Result<Vec<(String, Vec<&'static str>)>, Error> {
    Ok(this.0.unknown_openings())
}

/// The standard spelling of a criterion's value.
fn spell(ruby: &Ruby, name: String, value: String) -> Result<String, Error> {
    let reading = (criterion(ruby, &name)?.read)(&value);
    reading.map(|(_, spelling)| spelling).map_err(|refusal| refuse(ruby, &value, refusal))
}

/// Some criteria's names, each with its values.
type Criteria = Vec<(String, Vec<String>)>;

/// `tags` is `[[name, [test, ...]], ...]`. A tag must pass one of its tests.
/// Every game must reach the FEN `reaching`, even if the query is inverted. One that `pools` keeps to one variant.
fn new(
    ruby: &Ruby,
    criteria: Criteria,
    tags: RArray,
    reaching: Option<String>,
    (finds_slips, pools): (bool, bool),
) -> Result<NativeQuery, Error> {
    let refusal = |(value, refusal)| refuse(ruby, value, refusal);
    let given = criteria.iter().map(|(name, values)| Ok((criterion(ruby, name)?, &values[..])));
    let given = given.collect::<Result<Vec<_>, Error>>()?;
    let tags = tags.into_iter().map(tag_expression).collect::<Result<_, _>>()?;
    let mut query = Query::of(&given, tags).map_err(refusal)?;
    if let Some(fen) = reaching {
        query.add_position(&fen).map_err(|reason| refuse(ruby, &fen, reason))?;
    }
    if pools {
        query.keep_to_one_variant().map_err(|reason| refuse(ruby, "", reason))?;
    }
    if finds_slips {
        query.unseen_tags = UnseenTags::of(&query.expression);
        query.nearest_names = NearestNames::to_those_in(&query.expression);
    }
    Ok(NativeQuery(Arc::new(query)))
}

fn tag_expression(entry: Value) -> Result<Expression, Error> {
    let (name, tests) = <(String, RArray)>::try_convert(entry)?;
    let tests = tests.into_iter().map(|test| tag_tests::expression(&name, RArray::try_convert(test)?));
    tests.collect::<Result<_, _>>().map(Expression::any)
}

/// The fields of a `PGN::Reader::Outcome`.
pub type Outcome = (u64, u64, Vec<(String, Vec<String>)>, Vec<String>, u64);

/// To be called once all games are in. Another shard may have the tags and names that this one lacks.
pub fn finish(ruby: &Ruby, query: &Query, counts: &Deduplicator, is_whole: bool) -> Result<Outcome, Error> {
    if let Some(name) = query.absent_tag(counts).filter(|_| is_whole) {
        let message = format!("none of the games has a tag named {name}, so it cannot tell them apart");
        return Err(errors::named(ruby, "InvalidArgumentError", message));
    }
    let (names, tags) = if is_whole {
        (query.unmatched_names(counts), query.unmatched_tags(counts))
    } else {
        Default::default()
    };
    Ok((counts.chosen(), counts.duplicates(), names, tags, query.other_variants.load(Ordering::Relaxed)))
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativeQuery>(ruby, native, "Query")?;
    class.define_singleton_method("criteria", function!(criteria, 0))?;
    class.define_singleton_method("spell", function!(spell, 2))?;
    class.define_method("position_test?", method!(has_position_test, 0))?;
    class.define_method("unknown_openings", method!(unknown_openings, 0))?;
    class.define_singleton_method("new", function!(new, 4))
}
