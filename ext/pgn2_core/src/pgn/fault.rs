//! What can be wrong with a game, and where.

use super::Warning;
use crate::rules::{FenError, IllegalMove};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error("{} {number}{} {text}: {reason}", reason.headline(), if *black { "..." } else { "." })]
    IllegalMove { number: u32, black: bool, text: String, reason: IllegalMove },
    #[error("{0:?} is not a move")]
    UnknownWord(String),
    #[error("the drop {0} needs the tag [Variant \"Crazyhouse\"]")]
    Drop(String),
    #[error("the variant {0} is not supported")]
    Variant(String),
    #[error("invalid starting position in the FEN tag: {0}")]
    StartingPosition(FenError),
    #[error("malformed or cut-off tag {0}")]
    BrokenTag(String),
    #[error("unclosed comment")]
    UnclosedComment,
    #[error("unclosed variation")]
    UnclosedVariation,
    #[error("'}}' closes no comment")]
    StrayBrace,
    #[error("')' closes no variation")]
    StrayParenthesis,
    #[error("a variation with no move before it")]
    VariationWithoutMove,
    #[error("an annotation with no move")]
    AnnotationWithoutMove,
    #[error("the game is cut off after the move number {0}")]
    CutOff(String),
    #[error("moves follow the result")]
    MovesAfterResult,
    #[error("UTF-16 text inside a file of another encoding")]
    MixedUtf16,
    #[error("{0} is not standard PGN, which strict reading requires")]
    NotStandard(String),
    #[error("the game is longer than max_game_bytes ({0})")]
    TooLong(usize),
    #[error("variations are nested deeper than max_depth ({0})")]
    TooDeep(usize),
    #[error("this is not PGN: {0}")]
    NotPgn(&'static str),
    #[error("{0}")]
    BrokenStream(String),
    #[error("what the game means hangs on the text after it, so it cannot be stored alone")]
    NotStorable,
    /// The game is kept up to this fault.
    #[error("{0} (repaired)")]
    Repaired(Box<Cause>),
    /// The game is not refused for it.
    #[error("warning: {0}")]
    Warning(Warning),
}

impl Cause {
    pub fn is_limit(&self) -> bool {
        matches!(self, Cause::TooLong(_) | Cause::TooDeep(_))
    }

    /// Whether this is damage to the file, which matters even in a game that nobody asked for.
    pub fn is_damage(&self) -> bool {
        !matches!(
            self,
            Cause::IllegalMove { .. }
                | Cause::UnknownWord(_)
                | Cause::Drop(_)
                | Cause::VariationWithoutMove
                | Cause::AnnotationWithoutMove
                | Cause::Variant(_)
                | Cause::StartingPosition(_)
        )
    }
}

/// A cause, at an offset in a game's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub offset: usize,
    pub cause: Cause,
}

/// A bad game or a warning, with its place in the input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: game {game_number}: {cause}")]
pub struct ParseError {
    pub cause: Cause,
    pub line: u64,
    pub column: u64,
    pub game_number: u64,
    /// Where the game starts in the input, in bytes.
    pub offset: u64,
    /// The game's bytes, as written.
    pub text: Vec<u8>,
    /// False when part of the bad input was never held, so that `text` cannot stand in for it.
    pub text_is_whole: bool,
}
