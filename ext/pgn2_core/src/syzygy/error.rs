//! Why a position has no answer.

use super::{MAX_PIECES, Material, Metric};
use crate::file_bytes::FileError;

#[derive(Debug, thiserror::Error)]
pub enum ProbeError {
    #[error("too many pieces: the position has {0}, and Syzygy tables hold at most {MAX_PIECES}")]
    TooManyPieces(usize),
    #[error("Syzygy tables hold no position with castling rights")]
    CastlingRights,
    /// The table may be that of a capture or a promotion.
    #[error("the table {} is missing", .0.file_name(*.1))]
    MissingTable(Material, Metric),
    #[error(transparent)]
    File(#[from] FileError),
}

/// What is wrong inside a table, before its path is known.
pub(super) type Damage = &'static str;
