//! Fathom, an independent prober that is right on intact files.

use std::ffi::CString;
use std::path::Path;
use std::ptr;
use std::sync::{Mutex, MutexGuard, PoisonError};

// Its safe wrapper takes `char` for signed, and so does not compile on ARM Linux.
use fathom_syzygy_sys as fathom;
use pgn2_core::rules::{Color, PieceKind, Position};

pub struct Oracle {
    /// It allows one set of tables in a process, so tests take turns.
    _turn: MutexGuard<'static, ()>,
}

impl Oracle {
    pub fn open(folder: &Path) -> Oracle {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = CString::new(folder.to_str().unwrap()).unwrap();
        // SAFETY: the path is a C string, which Fathom copies, and it is our turn.
        assert!(unsafe { fathom::tb_init(folder.as_ptr().cast()) });
        Oracle { _turn }
    }

    pub fn wdl(&self, position: &Position) -> Option<i8> {
        let ([white, black, k, q, r, b, n, p], en_passant, turn) = arguments(position);
        // SAFETY: the position is playable, and the tables are open.
        let result = unsafe { fathom::tb_probe_wdl(white, black, k, q, r, b, n, p, 0, 0, en_passant, turn) };
        (result != fathom::TB_RESULT_FAILED).then(|| wdl_of(result))
    }

    /// `None` if the position, or that after any of its moves, needs a table that is missing.
    pub fn dtz(&self, position: &Position) -> Option<i32> {
        let ([white, black, k, q, r, b, n, p], en_passant, turn) = arguments(position);
        // SAFETY: as for `wdl`, and a null pointer asks for no list of moves.
        let result = unsafe {
            fathom::tb_probe_root(white, black, k, q, r, b, n, p, 0, 0, en_passant, turn, ptr::null_mut())
        };
        match result {
            fathom::TB_RESULT_FAILED => None,
            fathom::TB_RESULT_CHECKMATE => Some(-1),
            fathom::TB_RESULT_STALEMATE => Some(0),
            _ => Some((result >> fathom::TB_RESULT_DTZ_SHIFT) as i32 * i32::from(wdl_of(result).signum())),
        }
    }
}

fn wdl_of(result: u32) -> i8 {
    (result & fathom::TB_RESULT_WDL_MASK) as i8 - 2
}

fn arguments(position: &Position) -> ([u64; 8], u32, u8) {
    let [p, n, b, r, q, k] = PieceKind::all().map(|kind| position.board.kind(kind).inner());
    let [white, black] = [Color::White, Color::Black].map(|color| position.board.color(color).inner());
    let en_passant = position.legal_en_passant().map_or(0, |square| square.inner().into());
    ([white, black, k, q, r, b, n, p], en_passant, position.turn.is_white().into())
}
