//! Syzygy endgame tablebases, for up to seven pieces.
//!
//! A [`Tablebase`] is `Send` and `Sync`, takes no lock to probe, and opens each table on first use.
//! A search asks [`Tablebase::covers`] and then [`Tablebase::wdl`]; its root asks
//! [`Tablebase::best_move`]. A damaged file gives an error or a wrong value, never a panic.

mod cursor;
mod dtz_map;
mod encoding;
mod error;
mod material;
mod moves;
mod numbering;
mod probe;
mod symbols;
mod table;
mod tablebase;
mod values;
mod wdl;

pub use error::ProbeError;
pub use material::Material;
pub use moves::{PartialRanking, RankedMove};
pub use table::Metric;
pub use tablebase::Tablebase;
pub use wdl::Wdl;

/// The most pieces, kings included, that the format holds.
pub const MAX_PIECES: usize = 7;
