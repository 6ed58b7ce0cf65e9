//! `pyrrhic-rs`, an independent prober that is right on intact files.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use pgn2_core::rules::{Bitboard, Color, PieceKind, Position, Square};
use pyrrhic_rs::{DtzProbeValue, EngineAdapter, TableBases};

#[derive(Clone)]
struct Attacks;

fn square(index: u64) -> Square {
    Square::from_bits_unchecked(index as u8)
}

impl EngineAdapter for Attacks {
    fn pawn_attacks(color: pyrrhic_rs::Color, from: u64) -> u64 {
        let color = if color == pyrrhic_rs::Color::White { Color::White } else { Color::Black };
        chessie::pawn_attacks(square(from), color).inner()
    }

    fn knight_attacks(from: u64) -> u64 {
        chessie::knight_attacks(square(from)).inner()
    }

    fn bishop_attacks(from: u64, occupied: u64) -> u64 {
        chessie::bishop_attacks(square(from), Bitboard::new(occupied)).inner()
    }

    fn rook_attacks(from: u64, occupied: u64) -> u64 {
        chessie::rook_attacks(square(from), Bitboard::new(occupied)).inner()
    }

    fn queen_attacks(from: u64, occupied: u64) -> u64 {
        Self::bishop_attacks(from, occupied) | Self::rook_attacks(from, occupied)
    }

    fn king_attacks(from: u64) -> u64 {
        chessie::king_attacks(square(from)).inner()
    }
}

pub struct Oracle {
    tables: TableBases<Attacks>,
    /// It allows one set of tables in a process, so tests take turns.
    _turn: MutexGuard<'static, ()>,
}

impl Oracle {
    pub fn open(folder: &Path) -> Oracle {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        Oracle { tables: TableBases::new(folder.to_str().unwrap()).unwrap(), _turn }
    }

    pub fn wdl(&self, position: &Position) -> Option<i8> {
        let ([white, black, k, q, r, b, n, p], en_passant, turn) = arguments(position);
        Some(self.tables.probe_wdl(white, black, k, q, r, b, n, p, en_passant, turn).ok()? as i8 - 2)
    }

    /// `None` if the position, or that after any of its moves, needs a table that is missing.
    pub fn dtz(&self, position: &Position) -> Option<i32> {
        let ([white, black, k, q, r, b, n, p], en_passant, turn) = arguments(position);
        match self.tables.probe_root(white, black, k, q, r, b, n, p, 0, en_passant, turn).ok()?.root {
            DtzProbeValue::DtzResult(result) => {
                Some(i32::from(result.dtz) * (result.wdl as i32 - 2).signum())
            }
            DtzProbeValue::Checkmate => Some(-1),
            DtzProbeValue::Stalemate => Some(0),
            DtzProbeValue::Failed => None,
        }
    }
}

fn arguments(position: &Position) -> ([u64; 8], u32, bool) {
    let [p, n, b, r, q, k] = PieceKind::all().map(|kind| position.board.kind(kind).inner());
    let [white, black] = [Color::White, Color::Black].map(|color| position.board.color(color).inner());
    let en_passant = position.legal_en_passant().map_or(0, |square| square.inner().into());
    ([white, black, k, q, r, b, n, p], en_passant, position.turn.is_white())
}
