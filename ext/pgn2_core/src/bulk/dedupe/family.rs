//! The games that could be copies of each other, by their moves, and which of them are.
//!
//! Being the same is not transitive: `Rapport,R` may be Richard or Robert. So the games are taken from the best to the
//! worst, and each joins a group in which it is the same as every member, or else founds one.

use std::cmp::Reverse;
use std::io;

use super::column::{Column, Numbering, Strings};
use super::groups::Groups;
use super::summary::{Facts, TELLING_PLIES};
use super::{ELSEWHERE, Place, check, players, too_many_games};
use crate::bulk::sort::values::round_parts;
use crate::cancel::Cancel;
use crate::pgn::names;

/// All the games with one short line, or those that begin with the whole of one long enough.
#[derive(Default)]
pub struct Family {
    shortest_line: Vec<u8>,
    facts: Strings,
    lines: Vec<u32>,
    numbering: Numbering,
}

/// A game without one stays where it is. For one place, `Keep` comes last.
pub enum Verdict {
    Drop {
        game: Place,
        is_elsewhere: bool,
    },
    /// The game there is kept, at an earlier place.
    Vacate(Place),
    Keep {
        game: Place,
        at: Place,
    },
}

impl Family {
    /// Lines must come in sorted order.
    pub fn admits(&self, line: &[u8]) -> bool {
        match line.strip_prefix(&self.shortest_line[..]) {
            _ if self.lines.is_empty() => true,
            Some(rest) => rest.is_empty() || self.facts(0).plies() >= TELLING_PLIES,
            None => false,
        }
    }

    pub fn add(&mut self, line: &[u8], facts: &[u8]) -> io::Result<()> {
        if self.lines.is_empty() {
            line.clone_into(&mut self.shortest_line);
        }
        u32::try_from(self.lines.len() + 1).map_err(|_| too_many_games())?;
        self.lines.push(self.numbering.number(line));
        self.facts.push(facts);
        Ok(())
    }

    fn facts(&self, game: usize) -> Facts<'_> {
        Facts(self.facts.get(game))
    }

    /// Leaves the family empty.
    pub fn judge(&mut self, give: &mut impl FnMut(Verdict), cancel: &Cancel) -> io::Result<()> {
        let lines = self.numbering.finish(std::mem::take(&mut self.lines));
        if self.facts.count() > 1 {
            let mut columns = Vec::from_iter(lines);
            self.add_columns(&mut columns, cancel)?;
            let mut groups = Groups::new(&columns, self.facts.count(), cancel)?;
            let mut members = self.group(&mut groups, give, cancel)?;
            members.sort_by_key(|&(group, _)| group);
            for members in
                members.chunk_by(|left, right| left.0 == right.0).filter(|members| members.len() > 1)
            {
                check(cancel)?;
                self.keep_best(members, &groups, give);
            }
        }
        self.facts.clear();
        Ok(())
    }

    fn add_columns(&self, columns: &mut Vec<Column>, cancel: &Cancel) -> io::Result<()> {
        let count = self.facts.count();
        let mut add = |write: &dyn Fn(usize, &mut Vec<u8>)| {
            columns.extend(Column::new(&Strings::new(count, write)));
            check(cancel)
        };
        let varies = |text: &dyn Fn(Facts) -> &str| {
            (1..count).any(|game| text(self.facts(game)) != text(self.facts(0)))
        };
        for name in [(|facts| facts.white()) as fn(Facts) -> &str, |facts| facts.black()] {
            if varies(&name) {
                let players = players::Players::new(count, |game| name(self.facts(game)), cancel)?;
                (0..players::PARTS)
                    .try_for_each(|part| add(&|game, out| players.write_part(game, part, out)))?;
            }
        }
        if varies(&|facts| facts.round()) {
            add(&|game, out| write_round(round_parts(self.facts(game).round()).take(1), out))?;
            add(&|game, out| write_round(round_parts(self.facts(game).round()).skip(1), out))?;
        }
        if (1..count).any(|game| self.facts(game).result_and_date() != self.facts(0).result_and_date()) {
            (0..4).try_for_each(|part| {
                add(&|game, out| out.extend(self.facts(game).result_and_date()[part]))
            })?;
        }
        Ok(())
    }

    /// Gives the group and the number of each game that the user does not have elsewhere, from the best to the worst.
    fn group(
        &self,
        groups: &mut Groups,
        give: &mut impl FnMut(Verdict),
        cancel: &Cancel,
    ) -> io::Result<Vec<(u32, u32)>> {
        let place = |game: usize| self.facts(game).place();
        let mut games: Vec<u32> = (0..self.facts.count() as u32).collect();
        games.sort_unstable_by_key(|&game| {
            let facts = self.facts(game as usize);
            (facts.place() != ELSEWHERE, Reverse(facts.merit()), facts.place())
        });
        let mut members = Vec::new();
        for game in games.into_iter().map(|game| game as usize) {
            check(cancel)?;
            if place(game) == ELSEWHERE {
                groups.found(game, ELSEWHERE);
                continue;
            }
            match groups.find(game, None) {
                Some(group) if place(group) == ELSEWHERE => {
                    give(Verdict::Drop { game: place(game), is_elsewhere: true })
                }
                Some(group) => {
                    groups.join(game, group);
                    members.push((group as u32, game as u32));
                }
                None => {
                    groups.found(game, place(game));
                    members.push((game as u32, game as u32));
                }
            }
        }
        Ok(members)
    }

    /// Among equally good copies it keeps the first, unless that could be another group's game and a later one cannot.
    fn keep_best(&self, members: &[(u32, u32)], groups: &Groups, give: &mut impl FnMut(Verdict)) {
        let (founder, games) = (members[0].0 as usize, members.iter().map(|&(_, game)| game as usize));
        let best = games
            .clone()
            .take_while(|&game| self.facts(game).merit() == self.facts(founder).merit())
            .find(|&game| groups.find(game, Some(founder)).is_none());
        let best = self.facts(best.unwrap_or(founder)).place();
        let places = games.map(|game| self.facts(game).place());
        for place in places.clone() {
            give(if place == best {
                Verdict::Vacate(place)
            } else {
                Verdict::Drop { game: place, is_elsewhere: false }
            });
        }
        give(Verdict::Keep { game: best, at: places.min().unwrap_or(best) });
    }
}

/// As far as the parts are known.
fn write_round<'a>(parts: impl Iterator<Item = Option<&'a str>>, out: &mut Vec<u8>) {
    for part in parts.map_while(|part| part) {
        out.extend(names::fold(part).bytes().chain([b'.']));
    }
}
