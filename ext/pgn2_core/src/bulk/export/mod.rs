//! The outputs of `pgn2 export`: tables of games or of moves, lists of positions, and training data.

mod annotations;
mod at_match;
mod cells;
mod main_line;
mod notes;
pub mod parquet;
mod positions;
mod row;
mod table;
mod training;

pub use annotations::MoveColumn;
pub use at_match::{AtMatch, PerPosition};
pub use positions::Positions;
pub use row::{Column, Syntax, write_csv};
pub use table::{Rows, Table};
pub use training::{RECORD_BYTES, TrainingData};
