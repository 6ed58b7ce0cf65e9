//! What the reader guessed or passed over in a game that it did not refuse.

use super::{Cause, Fault, GameResult, Language};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    /// About an archive's member, or the bytes after compressed data.
    #[error("{0}")]
    Container(String),
    #[error("the movetext ends in {}, but the Result tag says {}", token.as_str(), tag.as_str())]
    ResultAgainstTag { token: GameResult, tag: GameResult },
    #[error("the result is {}, but {mated} is checkmated", result.as_str())]
    ResultAgainstMate { result: GameResult, mated: &'static str },
    #[error("the result is {}, but the variant's own rule makes it {}", result.as_str(), due.as_str())]
    ResultAgainstVariant { result: GameResult, due: GameResult },
    #[error("the game has no result token, so it may be cut off")]
    NoResult,
    #[error(
        "the last move has the number {written}, but is move {counted}: some may be missing, or games joined"
    )]
    Numbering { written: u64, counted: u64 },
    #[error("the piece letters are taken for {0}")]
    Language(Language),
    #[error("the piece letters are taken for {taken}, but in {rival} they give another legal game")]
    TwoLanguages { taken: Language, rival: Language },
    #[error("the text is not UTF-8, and is taken for {0}")]
    Encoding(&'static str),
    #[error("the text is partly UTF-8, and the rest is taken for {0}")]
    MixedEncodings(&'static str),
    #[error("text between games is passed over, though it looks like moves: {0:?}")]
    SkippedMoves(String),
    #[error("text between games is passed over, though it holds a tag or a position: {0:?}")]
    SkippedTag(String),
    #[error("binary or compressed data after plain text is passed over")]
    CompressedData,
    #[error("the {0} tag comes again, so a new game is taken to start here")]
    SplitAtTag(String),
    #[error("move 1 comes again, so a new game is taken to start here")]
    SplitAtFirstMove,
    #[error("the {0} tag comes again, and only the first is kept")]
    RepeatedTag(String),
    #[error("the tags after a blank line are taken to belong with those before it")]
    JoinedTags,
    #[error("the moves after a blank line are taken to belong with those before it")]
    JoinedMoves,
    #[error("this comment ends in a tag, which may be the next game's first")]
    TagInComment,
    #[error("this comment seems to hold a game")]
    GameInComment,
    #[error("this comment holds moves and a second '{{', so it may have lost its '}}'")]
    MovesInComment,
    #[error("the braces in this comment are taken to nest")]
    NestedComment,
}

impl Warning {
    /// Whether moves or games may be missing from what was read.
    pub fn is_loss(&self) -> bool {
        matches!(
            self,
            Warning::SkippedMoves(_)
                | Warning::SkippedTag(_)
                | Warning::CompressedData
                | Warning::Container(_)
        )
    }

    pub(super) fn at(self, offset: usize) -> Fault {
        Fault { offset, cause: Cause::Warning(self) }
    }
}
