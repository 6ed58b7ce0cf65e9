//! What a site asks for besides a query's answer: games by number, numbers in an order, and players' names.

use std::collections::HashMap;

use super::format::segment::Segment;
use super::search::{Uniform, View};
use super::{Database, Result};
use crate::bulk::Output;
use crate::bulk::sort::Order;
use crate::cpu::Cpu;
use crate::pgn::input::Poll;
use crate::pgn::{Checking, Fault, Game, OwnedGame, tag_values};
use crate::query::{Name, Wanted};
use crate::rules::Color;

/// Takes each game's number in its database.
pub struct Numbers;

impl Output for Numbers {
    type Item = Option<u64>;
    const CHECKING: Checking = Checking::Tags;

    fn wanted(&self) -> Wanted {
        Wanted::Numbers
    }

    fn take(&self, game: &Game, _: &mut Vec<u8>) -> Result<Option<u64>, Fault> {
        Ok(game.stored_number())
    }
}

impl Database {
    /// The games with these numbers, in the same order, without those that it does not have.
    pub fn games(&self, numbers: &[u64], poll: Poll) -> Result<Vec<OwnedGame>> {
        let mut places: Vec<_> = (0..numbers.len()).collect();
        places.sort_by_key(|&place| numbers[place]);
        places.dedup_by_key(|place| numbers[*place]);
        let sorted: Vec<_> = places.iter().map(|&place| numbers[place]).collect();
        let mut games = Vec::new();
        for (first, segment, own) in self.by_segment(&sorted) {
            segment.each_game(own, poll, |game, number| {
                games.push((places[games.len()], game.keep_as(first + u64::from(number))));
                Ok(())
            })?;
        }
        games.sort_by_key(|(place, _)| *place);
        Ok(games.into_iter().map(|(_, game)| game).collect())
    }

    /// The first `count` of some rising `numbers`, in the order that sorting their games would give.
    pub fn first_in_order(
        &self,
        numbers: &[u64],
        order: &Order,
        count: usize,
        poll: Poll,
    ) -> Result<Vec<u64>> {
        let (mut keys, mut games) = (Vec::new(), Vec::with_capacity(numbers.len()));
        for (first, segment, own) in self.by_segment(numbers) {
            segment.blocks.poll(poll)?;
            let (view, (regular, irregular)) = (View::new(segment, order.reads())?, divide(segment, own)?);
            for game in regular {
                let start = keys.len();
                order.write_key(&view.row(game), &mut keys);
                games.push((start..keys.len(), first + u64::from(game)));
            }
            segment.each_game(irregular, poll, |game, number| {
                let start = keys.len();
                order.write_key(game, &mut keys);
                games.push((start..keys.len(), first + u64::from(number)));
                Ok(())
            })?;
        }
        let mut games: Vec<_> = games.into_iter().map(|(key, number)| (&keys[key], number)).collect();
        if count < games.len() {
            games.select_nth_unstable(count);
            games.truncate(count);
        }
        games.sort_unstable();
        Ok(games.into_iter().map(|(_, number)| number).collect())
    }

    /// Each player whom `name` finds, and how many games they have: the most first, and then by name.
    pub fn players(&self, name: &Name, poll: Poll) -> Result<Vec<(String, u64)>> {
        let mut players = HashMap::<String, u64>::new();
        let mut add = |player: &str, games| *players.entry(player.into()).or_default() += games;
        for (_, segment) in &self.segments {
            segment.blocks.poll(poll)?;
            let (regular, irregular) = divide(segment, 0..segment.head.games)?;
            count_players(segment, &regular, name, &mut add)?;
            segment.each_game(irregular, poll, |game, _| {
                let [white, black] = Color::all().map(|color| tag_values::player(game, color));
                let both = white.iter().chain(black.iter().filter(|_| black != white));
                both.filter(|player| name.matches(player)).for_each(|player| add(player, 1));
                Ok(())
            })?;
        }
        let mut players: Vec<_> = players.into_iter().collect();
        players.sort_unstable_by(|one, other| other.1.cmp(&one.1).then_with(|| one.0.cmp(&other.0)));
        Ok(players)
    }

    /// Each segment with the number of its first game, and its own numbers for those of some rising `numbers`.
    fn by_segment<'a>(
        &'a self,
        numbers: &'a [u64],
    ) -> impl Iterator<Item = (u64, &'a Segment, impl Iterator<Item = u32>)> {
        self.segments.iter().filter_map(move |&(first, ref segment)| {
            let [start, end] = [first, first + u64::from(segment.head.games)]
                .map(|border| numbers.partition_point(|&number| number < border));
            let own = numbers[start..end].iter().map(move |number| (number - first) as u32);
            (start < end).then_some((first, &**segment, own))
        })
    }
}

/// Into the games whose tags the columns may stand in for, and the others.
fn divide(segment: &Segment, games: impl Iterator<Item = u32>) -> Result<(Vec<u32>, Vec<u32>)> {
    let (facts, accelerates) = (segment.facts()?, Cpu::detect().accelerates());
    Ok(games.partition(|&game| accelerates && !facts.of(game).is_irregular()))
}

/// A game against oneself counts once.
fn count_players(
    segment: &Segment,
    games: &[u32],
    name: &Name,
    add: &mut impl FnMut(&str, u64),
) -> Result<()> {
    let white = segment.column("White")?;
    for (column, earlier) in [(white, None), (segment.column("Black")?, white)] {
        let Some(column) = column else { continue };
        let is_found = |id| {
            tag_values::player(&Uniform(column.value(id)), Color::White)
                .is_some_and(|player| name.matches(&player))
        };
        let mut counts: Vec<_> = (0..column.id_count() as u32).map(|id| is_found(id).then_some(0)).collect();
        for &game in games {
            let id = column.ids[game as usize];
            if let Some(count) = &mut counts[id as usize] {
                let white = earlier.and_then(|white| white.value(white.ids[game as usize]));
                *count += u64::from(white != column.value(id));
            }
        }
        for (player, count) in column.values().zip(&counts[1..]) {
            count.filter(|&count| count > 0).into_iter().for_each(|count| add(player, count));
        }
    }
    Ok(())
}
