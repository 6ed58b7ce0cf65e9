//! A position as the fit sees it: its features, and the points that its evaluation should predict.

use pgn2_core::engine::eval::{
    FULL_SCALE, OPENING_PHASE, Tally, count_features, is_special_ending, phase, scale_factor,
};
use pgn2_core::rules::Position;

use crate::record::Record;

/// The lead, in centipawns, that multiplies the odds of winning by e.
const SCALE: f32 = 170.0;
/// How much of a position's target comes from the ply after it. The result alone is too noisy, and the
/// search's own score teaches nothing that lies beyond its horizon.
const TD_LAMBDA: f32 = 0.91;

#[derive(Default)]
struct Counts(Vec<(u16, i16)>);

impl Tally for Counts {
    fn add(&mut self, feature: usize, count: i32) {
        self.0.extend((count != 0).then_some((feature as u16, count as i16)));
    }
}

/// What comes in twos is the mover's, then the opponent's.
pub struct Sample {
    /// Each feature that is there, with its count.
    pub features: [Box<[(u16, i16)]>; 2],
    pub middlegame_share: f32,
    pub scale_factor: [f32; 2],
    /// The mover's expected points.
    pub target: f32,
}

impl Sample {
    /// `target` is White's.
    pub fn new(position: &Position, target: f32) -> Sample {
        let (mut ours, mut theirs) = (Counts::default(), Counts::default());
        count_features(position, &mut ours, &mut theirs);
        Sample {
            features: [ours.0[..].into(), theirs.0[..].into()],
            middlegame_share: phase(position) as f32 / OPENING_PHASE as f32,
            scale_factor: [position.turn, position.turn.opponent()]
                .map(|color| scale_factor(position, color) as f32 / FULL_SCALE as f32),
            target: if position.turn.is_white() { target } else { 1.0 - target },
        }
    }
}

/// The positions of whole games that the weights must explain, each with its target for White.
pub fn targets(records: &[Record]) -> Vec<(Position, f32)> {
    let ply = |record: &Record| 2 * record.position.fullmove as i32 + record.position.turn.index() as i32;
    let mut targets = Vec::new();
    for game in records.chunk_by(|one, next| ply(one) < ply(next)) {
        let last = &game[game.len() - 1];
        let (mut target, mut later) = (last.points as f32, ply(last) + 1);
        for record in game.iter().rev() {
            let carried = TD_LAMBDA.powi(later - ply(record));
            target = carried * target + (1.0 - carried) * expectation(record.score as f32);
            later = ply(record);
            targets.extend((!is_special_ending(&record.position)).then_some((record.position, target)));
        }
    }
    targets
}

pub fn expectation(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / SCALE).exp())
}
