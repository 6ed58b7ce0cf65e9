//! What the reader guessed or passed over in a game that it did not refuse.

use super::{Cause, Fault, GameResult};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    /// About an archive's member, or the bytes after compressed data.
    #[error("{0}")]
    Container(String),
    #[error("the movetext ends in {}, but the Result tag says {}", token.as_str(), tag.as_str())]
    ResultAgainstTag { token: GameResult, tag: GameResult },
    #[error("the result is {}, but {mated} is checkmated", result.as_str())]
    ResultAgainstMate { result: GameResult, mated: &'static str },
}

impl Warning {
    pub(super) fn at(self, offset: usize) -> Fault {
        Fault { offset, cause: Cause::Warning(self) }
    }
}
