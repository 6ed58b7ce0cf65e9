//! What a DTZ table's stored values mean.

use super::Wdl;
use super::cursor::Cursor;
use super::error::Damage;
use crate::rules::Color;

const BLACK_TO_MOVE: u8 = 1;
const MAPPED: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
/// Some seven-piece distances do not fit in a byte.
const WIDE: u8 = 16;

#[derive(Debug)]
pub(super) struct DtzMap {
    flags: u8,
    /// The distance for each stored value: of wins, losses, cursed wins and blessed losses.
    distances: Option<[Vec<u16>; 4]>,
}

impl DtzMap {
    pub fn read(header: &mut Cursor, flags: u8) -> Result<DtzMap, Damage> {
        if flags & MAPPED == 0 {
            return Ok(DtzMap { flags, distances: None });
        }
        let wide = flags & WIDE != 0;
        if wide {
            header.align(2)?;
        }
        let mut number = || if wide { header.u16() } else { header.u8().map(u16::from) };
        let mut list = || (0..number()?).map(|_| number()).collect::<Result<Vec<_>, _>>();
        Ok(DtzMap { flags, distances: Some([list()?, list()?, list()?, list()?]) })
    }

    /// A DTZ table holds the positions of only one side to move.
    pub fn mover(&self) -> Color {
        if self.flags & BLACK_TO_MOVE == 0 { Color::White } else { Color::Black }
    }

    /// The DTZ that `stored` means in a position that is not drawn. Only damage gives `None`.
    pub fn dtz(&self, stored: u16, wdl: Wdl) -> Option<i32> {
        let (list, in_plies) = match wdl {
            Wdl::Win => (0, self.flags & WINS_IN_PLIES != 0),
            Wdl::Loss => (1, self.flags & LOSSES_IN_PLIES != 0),
            Wdl::CursedWin => (2, false),
            Wdl::BlessedLoss | Wdl::Draw => (3, false),
        };
        let distance = match &self.distances {
            Some(lists) => *lists[list].get(usize::from(stored))?,
            None => stored,
        };
        let plies = i32::from(distance) * if in_plies { 1 } else { 2 };
        Some(wdl.zeroing_dtz() + plies * wdl.zeroing_dtz().signum())
    }
}
