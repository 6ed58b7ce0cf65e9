//! The work on a batch of candidates: replaying their stored moves, and reading the texts that are still needed.

use std::sync::Arc;

use super::rows::View;
use super::shortcut::{Candidate, Standing, add_moves};
use crate::database::Result;
use crate::database::format::index_builder::Tally;
use crate::database::format::lines::LineReader;
use crate::database::format::segment::Segment;
use crate::database::format::texts::TextReader;
use crate::pgn::{Fault, Gap, Options, StoredBatch};
use crate::query::{Fetched, Line, LineTest, Replay, Request, Target, Totals, Wanted};
use crate::rules::Position;

/// What all the batches of one segment share.
pub struct Work {
    pub segment: Arc<Segment>,
    /// The number of its first game.
    pub first: u64,
    /// See [`Planner::numbering`](super::plan::Planner::numbering).
    pub numbering: u64,
    /// How many games the imports before the last one added.
    pub earlier_games: u64,
    pub request: Request,
    pub options: Options,
}

impl Work {
    pub fn fetch(&self, mut candidates: Vec<Candidate>, mut totals: Totals) -> Result<Fetched> {
        let mut lines = LineReader::new(&self.segment);
        self.decide(&mut candidates, &mut lines)?;
        let mut games: Vec<_> = candidates.iter().map(|candidate| candidate.game).collect();
        // The games keep their order only if all are counted here, or none.
        if candidates.iter().all(|candidate| candidate.standing == Standing::Passes) {
            let counted = if matches!(self.request.wanted, Wanted::Games) {
                Vec::new()
            } else {
                std::mem::take(&mut games)
            };
            totals.games += counted.len() as u64;
            match &self.request.wanted {
                Wanted::Games | Wanted::Count => {}
                Wanted::Numbers => {
                    totals.numbers.extend(counted.iter().map(|&game| self.first + u64::from(game)))
                }
                Wanted::Moves(target) => self.add_next_moves(&counted, target, &mut lines, &mut totals)?,
            }
        }
        Ok(Fetched { batch: self.read(&games)?, totals })
    }

    /// Drops the open candidates that fail by their moves, and settles the others where it can.
    fn decide(&self, candidates: &mut Vec<Candidate>, lines: &mut LineReader) -> Result<()> {
        if !candidates.iter().any(|candidate| candidate.standing == Standing::Open) {
            return Ok(());
        }
        let (query, mut reads) = (&self.request.query, Vec::new());
        query.expression.each_leaf(&mut |leaf| reads.extend(leaf.reads()));
        let view = View::new(&self.segment, reads.iter().flat_map(|reads| reads.names()).copied())?;
        let (facts, mut left) = (self.segment.facts()?, Vec::with_capacity(candidates.len()));
        for &Candidate { game, standing } in candidates.iter() {
            if standing != Standing::Open {
                left.push(Candidate { game, standing });
                continue;
            }
            let (line, mut replay) = (lines.read(game)?, None);
            let number = self.numbering.wrapping_add(game.into());
            let mut by_host = |_, tag: &str| Ok(tag.is_empty().then(|| query.leaves_out(number)));
            let mut by_moves = |test: &LineTest| -> Result<_, Fault> {
                if facts.of(game).has_comments() && test.reads_comments() {
                    return Ok(None);
                }
                let replay = match &mut replay {
                    Some(replay) => replay,
                    none => {
                        none.insert(Replay::of(Line::Packed(&line), &query.expression, self.options.cpu)?)
                    }
                };
                Ok(Some(replay.passes(test)))
            };
            let answer = query.expression.evaluate(&view.row(game), &mut by_host, &mut by_moves);
            match answer.map_err(|_| self.segment.damaged())? {
                Some(false) => {}
                Some(true) => left.push(Candidate { game, standing: Standing::Passes }),
                None => left.push(Candidate { game, standing: Standing::NeedsText }),
            }
        }
        *candidates = left;
        Ok(())
    }

    fn add_next_moves(
        &self,
        games: &[u32],
        target: &Target,
        lines: &mut LineReader,
        totals: &mut Totals,
    ) -> Result<()> {
        let mut tallies = Vec::<(Position, Tally)>::new();
        for &game in games {
            let (line, mut found) = (lines.read(game)?, None);
            line.replay(self.options.cpu, |ply, position, _| {
                if found.is_none() && target.accepts(position) {
                    found = Some((ply, *position));
                }
            });
            let Some((ply, before)) = found else { continue };
            let Some(packed) = line.get(ply) else { continue };
            let is_same =
                |(known, _): &(Position, Tally)| known.repeats(&before) && known.chess960 == before.chess960;
            let index = tallies.iter().position(is_same).unwrap_or_else(|| {
                tallies.push((before, Tally::default()));
                tallies.len() - 1
            });
            self.segment.facts()?.of(game).add_to(tallies[index].1.of(packed), before.turn);
        }
        tallies.iter().try_for_each(|(before, tally)| add_moves(&self.segment, before, &tally.0, totals))
    }

    fn read(&self, games: &[u32]) -> Result<StoredBatch> {
        let mut batch = StoredBatch { options: self.options, ..StoredBatch::default() };
        TextReader::default().read(&self.segment, games, &mut batch)?;
        for game in &mut batch.games {
            game.number += self.first;
            if game.number < self.earlier_games {
                game.shape.gap = Gap::Input;
            }
        }
        Ok(batch)
    }
}
