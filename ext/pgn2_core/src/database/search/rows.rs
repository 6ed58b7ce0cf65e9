//! Columns in the place of a game's tags, so that the query's own tests can be made of them.

use std::borrow::Cow;
use std::convert::Infallible;

use super::game_set::GameSet;
use crate::database::Result;
use crate::database::format::columns::Column;
use crate::database::format::facts::Facts;
use crate::database::format::segment::Segment;
use crate::pgn::{GameResult, Tags};
use crate::query::{Expression, Reads, TagCriterion};

/// The columns of some tags. Any other tag reads as missing.
pub struct View<'a> {
    columns: Vec<(&'a str, &'a Column)>,
    facts: &'a Facts,
}

impl<'a> View<'a> {
    pub fn new(segment: &'a Segment, names: impl IntoIterator<Item = &'a str>) -> Result<View<'a>> {
        let mut view = View { columns: Vec::new(), facts: segment.facts()? };
        for name in names {
            if view.column(name).is_none() {
                view.columns.extend(segment.column(name)?.map(|column| (name, column)));
            }
        }
        Ok(view)
    }

    pub fn row(&self, game: u32) -> Row<'_> {
        Row { view: self, game }
    }

    fn column(&self, name: &str) -> Option<&'a Column> {
        self.columns.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, column)| column)
    }
}

pub struct Row<'a> {
    view: &'a View<'a>,
    game: u32,
}

impl<'a> Row<'a> {
    fn value(&self, name: &str) -> Option<&'a str> {
        let column = self.view.column(name)?;
        column.value(column.ids[self.game as usize])
    }
}

impl<'a> Tags<'a> for Row<'a> {
    fn tag(&self, name: &str) -> Option<Cow<'a, str>> {
        self.value(name).map(Cow::Borrowed)
    }

    fn raw_tag(&self, name: &str) -> Option<&'a [u8]> {
        self.value(name).map(str::as_bytes)
    }

    fn result(&self) -> GameResult {
        self.view.facts.of(self.game).result()
    }
}

/// A game whose every tag has this value.
pub struct Uniform<'a>(pub Option<&'a str>);

impl<'a> Tags<'a> for Uniform<'a> {
    fn tag(&self, _: &str) -> Option<Cow<'a, str>> {
        self.0.map(Cow::Borrowed)
    }

    fn raw_tag(&self, _: &str) -> Option<&'a [u8]> {
        self.0.map(str::as_bytes)
    }

    fn result(&self) -> GameResult {
        GameResult::Unknown
    }
}

/// Those of `among` that pass a `test` of tags, which is made about once for each different value.
pub fn passing(segment: &Segment, test: &Expression, reads: Reads, among: &GameSet) -> Result<GameSet> {
    match reads {
        Reads::One(name) => Ok(by_value(segment.column(name)?, test, among)),
        Reads::Both([one, other]) => {
            Ok(by_value(segment.column(other)?, test, &by_value(segment.column(one)?, test, among)))
        }
        Reads::Either([one, other]) => {
            let mut passing = by_value(segment.column(one)?, test, among);
            passing.add(&by_value(segment.column(other)?, test, among));
            Ok(passing)
        }
        Reads::Together(names) => {
            let view = View::new(segment, names)?;
            let columns = names.map(|name| view.column(name));
            let id = |column: Option<&Column>, game| column.map_or(0, |column| column.ids[game as usize]);
            // For each value of the first tag: the last value of the second that came with it, and the answer.
            let mut answers = vec![(u32::MAX, false); columns[0].map_or(1, Column::id_count)];
            Ok(among.filtered(|game| {
                let (one, other) = (id(columns[0], game), id(columns[1], game));
                let answer = &mut answers[one as usize];
                if answer.0 != other {
                    *answer = (other, passes(test, &view.row(game)));
                }
                answer.1
            }))
        }
        Reads::Result => {
            let (view, mut answers) = (View::new(segment, [])?, [None; 4]);
            Ok(among.filtered(|game| {
                let row = view.row(game);
                *answers[row.result() as usize].get_or_insert_with(|| passes(test, &row))
            }))
        }
    }
}

fn by_value(column: Option<&Column>, test: &Expression, among: &GameSet) -> GameSet {
    let Some(column) = column else {
        return if passes(test, &Uniform(None)) { among.clone() } else { among.emptied() };
    };
    let (answer, ids) = (|id| passes(test, &Uniform(column.value(id))), column.id_count());
    if among.len() < ids as u64 {
        return among.filtered(|game| answer(column.ids[game as usize]));
    }
    let mut answers = vec![false; ids];
    let word =
        if let Expression::Tags(TagCriterion::Player(_, name)) = test { name.longest_word() } else { None };
    let mut settle = |id| answers[id as usize] = answer(id);
    match word {
        Some(word) => column.ids_with(word).for_each(settle),
        None => (0..ids as u32).for_each(&mut settle),
    }
    among.filtered_by(&column.ids, &answers)
}

#[inline(never)]
fn passes<'a>(test: &Expression, tags: &impl Tags<'a>) -> bool {
    let Ok(answer) = test.evaluate::<Infallible>(tags, &mut |_, _| Ok(None), &mut |_| Ok(None));
    answer == Some(true)
}
