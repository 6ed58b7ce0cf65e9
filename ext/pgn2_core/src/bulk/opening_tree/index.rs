//! Finding the games that stood in a position.

use super::Figures;
use super::visits::{Visit, Visits, key};
use crate::rules::MoveList;
use crate::variants::{AnyMove, AnyPosition};

/// A hash table over the visits. Each bucket has its own in the order of the input.
pub(super) struct Index {
    log: Visits,
    /// One less than the number of buckets, which is a power of two.
    mask: usize,
    /// Where each bucket starts in `order`, and then where the last one ends.
    starts: Vec<u32>,
    order: Vec<u32>,
}

impl Index {
    /// A counting sort.
    pub fn new(log: Visits) -> Index {
        let mask = (log.visits.len() / 4).next_power_of_two() - 1;
        let mut starts = vec![0; mask + 2];
        for visit in &log.visits {
            starts[visit.key as usize & mask] += 1;
        }
        for bucket in 1..starts.len() {
            starts[bucket] += starts[bucket - 1];
        }
        let mut order = vec![0; log.visits.len()];
        for (at, visit) in log.visits.iter().enumerate().rev() {
            let start = &mut starts[visit.key as usize & mask];
            *start -= 1;
            order[*start as usize] = at as u32;
        }
        Index { log, mask, starts, order }
    }

    fn visits(&self, key: u64) -> impl Iterator<Item = &Visit> {
        let bucket = key as usize & self.mask;
        let places = &self.order[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
        places.iter().map(|&at| &self.log.visits[at as usize]).filter(move |visit| visit.key == key)
    }

    /// Each game counts once, for the move that it played there first.
    pub fn moves_from(&self, position: &AnyPosition) -> Vec<(AnyMove, Figures)> {
        let (mut moves, mut last_game) = (Vec::<(AnyMove, Figures)>::new(), None);
        for visit in self.visits(key(position)) {
            if last_game.replace(visit.game) == Some(visit.game) {
                continue;
            }
            let index = moves.iter().position(|(mv, _)| *mv == visit.mv).unwrap_or_else(|| {
                moves.push((visit.mv, Figures::default()));
                moves.len() - 1
            });
            moves[index].1.add(&self.log.games[visit.game as usize], position.turn);
        }
        // Two positions could share a key, and an illegal move must never be played.
        moves.retain(|(mv, _)| can_play(position, *mv));
        moves
    }
}

fn can_play(position: &AnyPosition, mv: AnyMove) -> bool {
    if mv == AnyMove::PASS {
        return position.parse_move("--").is_ok();
    }
    let (Some(position), AnyMove::Usual(mv)) = (position.standard(), mv) else {
        return position.legal_moves().contains(&mv);
    };
    let mut legal = MoveList::new();
    position.list_moves(mv.to().bitboard(), &mut legal);
    legal.contains(&mv)
}
