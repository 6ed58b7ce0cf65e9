//! Scores, in centipawns for the side to move, with the top of the range kept for proven wins.

pub type Score = i32;

/// No line is searched further than this from the root.
pub const MAX_PLY: usize = 128;

pub const DRAW: Score = 0;
/// No evaluation goes beyond this, however many queens there are.
pub const LARGEST_ESTIMATE: Score = 15_000;
/// A tablebase win, less one for each ply from the root.
pub const TABLEBASE_WIN: Score = 20_000;
/// Checkmate, less one for each ply from the root.
pub const MATE: Score = 32_000;
pub const INFINITE: Score = MATE + 1;

pub fn mate_at(ply: usize) -> Score {
    MATE - ply as Score
}

/// Whether the score is a mate or a tablebase result, for either side.
pub fn is_decisive(score: Score) -> bool {
    score.abs() > LARGEST_ESTIMATE
}

pub fn is_loss(score: Score) -> bool {
    score < -LARGEST_ESTIMATE
}

/// The moves to mate, negative when being mated.
pub fn moves_to_mate(score: Score) -> Option<i32> {
    (score.abs() > TABLEBASE_WIN).then(|| score.signum() * ((MATE - score.abs() + 1) / 2))
}

/// The same result when its distance is counted from `plies` further down the line.
pub fn nearer_by(score: Score, plies: i32) -> Score {
    if is_decisive(score) { score + score.signum() * plies } else { score }
}
