//! The laws of chess, on chessie's board and attack tables.
//!
//! A [`Setup`] is any arrangement of pieces. It becomes a playable [`Position`] through one
//! check, so that no later code asks again. Castling is encoded as the king taking its rook.

pub mod attacks;
mod castling;
mod chess960;
pub mod endings;
pub mod fen;
pub mod geometry;
mod illegal;
mod inspection;
mod legality;
mod lines;
mod movegen;
mod notation;
pub mod packed;
mod pattern;
mod position;
mod pseudo_legal;
mod quick;
pub mod quick_san;
mod resolve;
mod retraction;
mod setup;
pub mod spelling;
pub mod zobrist;

pub use castling::CastlingSide;
pub use chessie::{Bitboard, Board, Color, File, Move, MoveKind, Piece, PieceKind, Rank, Square};
pub use fen::FenError;
pub use illegal::IllegalMove;
pub(crate) use legality::Legality;
pub use movegen::{MoveList, MoveSink};
pub use notation::MoveName;
pub(crate) use notation::Naming;
pub use pattern::{MovePattern, Mover};
pub use position::{PASS, Position, en_passant_victim};
pub use pseudo_legal::pawn_pushes;
pub(crate) use pseudo_legal::pseudo_legal_moves;
pub(crate) use resolve::Resolving;
pub use setup::{OtherProblem, Problem, Problems, Setup};
