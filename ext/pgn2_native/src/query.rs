//! `PGN::Native::Query`: the criteria of a `PGN::Query`, which has checked them.

use std::sync::Arc;

use magnus::{Error, Module, Object, RArray, RModule, Ruby, Symbol, TryConvert};
use pgn2_core::bulk::Query;
use pgn2_core::bulk::query::{Ending, Material, Name, PositionTest, TagCriterion, Target, Trait};
use pgn2_core::bulk::tag_values::Eco;
use pgn2_core::pgn::spellings;
use pgn2_core::rules::Color;

use crate::{errors, selection};

#[magnus::wrap(class = "PGN::Native::Query", free_immediately, frozen_shareable)]
pub struct NativeQuery(pub Arc<Query>);

/// Each criterion is `[kind, *operands]`.
fn new(ruby: &Ruby, criteria: RArray) -> Result<NativeQuery, Error> {
    let mut query = Query::default();
    for criterion in criteria {
        add(ruby, &mut query, RArray::try_convert(criterion)?)?;
    }
    Ok(NativeQuery(Arc::new(query)))
}

fn add(ruby: &Ruby, query: &mut Query, criterion: RArray) -> Result<(), Error> {
    let (text, texts) = (|| criterion.entry::<String>(1), || criterion.entry::<Vec<String>>(1));
    match &*criterion.entry::<Symbol>(0)?.name()? {
        "plies" => query.plies = Some(criterion.entry(1)?..=criterion.entry(2)?),
        "fen" => query.positions.push(PositionTest::Is(target(ruby, &text()?)?.into())),
        "material" => query.positions.push(PositionTest::Has(material(ruby, &text()?)?)),
        "ends" => {
            let wanted = texts()?;
            let endings = Ending::NAMES.iter().filter(|(name, _)| wanted.iter().any(|one| one == name));
            query.endings.extend(endings.map(|(_, ending)| ending));
        }
        "unique_by" => query.unique_by.extend(texts()?.into_iter().map(|name| match name.as_str() {
            "start" => Trait::Start,
            "moves" => Trait::Moves,
            _ => Trait::Tag(name),
        })),
        "limit" => query.limit = Some(criterion.entry(1)?),
        kind => query.tags.push(tag_criterion(kind, criterion)?),
    }
    Ok(())
}

fn tag_criterion(kind: &str, criterion: RArray) -> Result<TagCriterion, Error> {
    let player = |side| criterion.entry::<String>(1).map(|part| TagCriterion::Player(side, Name::new(&part)));
    let eco = |code: &str| Eco::try_from(code.as_bytes()).unwrap_or_default();
    Ok(match kind {
        "player" => player(None)?,
        "white" => player(Some(Color::White))?,
        "black" => player(Some(Color::Black))?,
        "ratings" => TagCriterion::Ratings(criterion.entry(1)?..=criterion.entry(2)?),
        "days" => TagCriterion::Days(criterion.entry(1)?..=criterion.entry(2)?),
        "result" => {
            let results: Vec<String> = criterion.entry(1)?;
            TagCriterion::Results(
                results.iter().filter_map(|text| spellings::result(text.as_bytes())).collect(),
            )
        }
        "eco" => {
            let ranges: Vec<(String, String)> = criterion.entry(1)?;
            TagCriterion::Openings(ranges.iter().map(|(first, last)| eco(first)..=eco(last)).collect())
        }
        _ => {
            let tests = criterion.entry::<RArray>(2)?.into_iter();
            let tests = tests.map(|test| selection::tag_test(RArray::try_convert(test)?));
            TagCriterion::Tag(criterion.entry(1)?, tests.collect::<Result<_, _>>()?)
        }
    })
}

pub fn target(ruby: &Ruby, fen: &str) -> Result<Target, Error> {
    Target::from_fen(fen).map_err(|reason| errors::invalid_position(ruby, fen, reason))
}

fn material(ruby: &Ruby, name: &str) -> Result<Material, Error> {
    Material::parse(name).ok_or_else(|| {
        let message = format!("{name:?} is not a balance of material, such as KRPvKR");
        errors::named(ruby, "InvalidArgumentError", message)
    })
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    native.define_class("Query", ruby.class_object())?.define_singleton_method("new", function!(new, 1))
}
