//! How a game ends, and which draws may be claimed, by the FIDE laws.

use std::collections::HashMap;

use chessie::{Bitboard, Color, PieceKind};

use super::attacks::has_several;
use super::{Position, Setup};

const FIFTY_MOVES: u32 = 100;
const SEVENTY_FIVE_MOVES: u32 = 150;
/// No position stands a third time in fewer plies, even with null moves.
const SHORTEST_THREEFOLD: u32 = 4;

/// How a game stands. `FiftyMoves` and `ThreefoldRepetition` are draws that a player may claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Checkmate,
    Stalemate,
    InsufficientMaterial,
    SeventyFiveMoves,
    FivefoldRepetition,
    Ongoing,
    FiftyMoves,
    ThreefoldRepetition,
}

impl Ending {
    pub const NAMES: [(&str, Ending); 8] = [
        ("checkmate", Ending::Checkmate),
        ("stalemate", Ending::Stalemate),
        ("insufficient_material", Ending::InsufficientMaterial),
        ("seventyfive_moves", Ending::SeventyFiveMoves),
        ("fivefold_repetition", Ending::FivefoldRepetition),
        ("fifty_moves", Ending::FiftyMoves),
        ("threefold_repetition", Ending::ThreefoldRepetition),
        ("ongoing", Ending::Ongoing),
    ];
}

/// The endings that hold in a game's last position: one status, and the claims that it leaves open.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    status: Ending,
    halfmove: u32,
    occurrences: usize,
}

impl Standing {
    /// `occurrences` is how often `last` has stood on the board, this time included.
    pub fn new(last: &Position, occurrences: usize) -> Standing {
        let status = match () {
            () if last.is_checkmate() => Ending::Checkmate,
            () if last.is_stalemate() => Ending::Stalemate,
            () if last.is_insufficient_material() => Ending::InsufficientMaterial,
            () if last.halfmove >= SEVENTY_FIVE_MOVES => Ending::SeventyFiveMoves,
            () if occurrences >= 5 => Ending::FivefoldRepetition,
            () => Ending::Ongoing,
        };
        Standing { status, halfmove: last.halfmove, occurrences }
    }

    /// `earlier` must hold at least the positions of [`Position::repetition_window`].
    pub fn after(earlier: &[Position], last: &Position) -> Standing {
        Standing::new(last, 1 + earlier.iter().filter(|position| position.repeats(last)).count())
    }

    pub fn holds(&self, ending: Ending) -> bool {
        match ending {
            Ending::FiftyMoves => self.status == Ending::Ongoing && is_fifty_moves(self.halfmove),
            Ending::ThreefoldRepetition => self.status == Ending::Ongoing && is_threefold(self.occurrences),
            _ => ending == self.status,
        }
    }
}

/// `checkmate`, `stalemate` or `draw`, where a draw that could be claimed counts as made.
pub fn outcome(last: &Position, earlier_threefold: impl FnOnce() -> bool) -> Option<&'static str> {
    match () {
        () if last.is_checkmate() => Some("checkmate"),
        () if last.is_stalemate() => Some("stalemate"),
        () => (last.is_drawn_in_itself() || earlier_threefold()).then_some("draw"),
    }
}

/// Whether each side has made fifty moves without a capture or a pawn move.
#[inline(always)]
pub fn is_fifty_moves(halfmove: u32) -> bool {
    halfmove >= FIFTY_MOVES
}

pub fn is_threefold(occurrences: usize) -> bool {
    occurrences >= 3
}

/// Whether any of a game's positions has stood three times, claimed or not.
pub fn has_threefold(positions: &[Position]) -> bool {
    let mut by_key: HashMap<u64, Vec<&Position>> = HashMap::new();
    positions.iter().any(|position| {
        let alike = by_key.entry(position.zobrist()).or_default();
        alike.push(position);
        is_threefold(alike.iter().filter(|other| other.repeats(position)).count())
    })
}

impl Position {
    /// How many of the positions before this one can change its [`Standing`] by being the same.
    /// None comes back after a capture or a pawn move.
    pub fn repetition_window(&self) -> usize {
        if (SHORTEST_THREEFOLD..SEVENTY_FIVE_MOVES).contains(&self.halfmove) {
            self.halfmove as usize
        } else {
            0
        }
    }

    /// Whether a draw holds or may be claimed, whatever came before: by fifty moves or too little material.
    #[inline(always)]
    pub fn is_drawn_in_itself(&self) -> bool {
        self.is_fifty_move_draw() || self.is_insufficient_material()
    }

    /// A mate on the fiftieth move stands.
    #[inline(always)]
    pub fn is_fifty_move_draw(&self) -> bool {
        is_fifty_moves(self.halfmove) && !self.is_checkmate()
    }

    pub fn is_checkmate(&self) -> bool {
        self.in_check() && self.count_moves() == 0
    }

    pub fn is_stalemate(&self) -> bool {
        !self.in_check() && self.count_moves() == 0
    }
}

impl Setup {
    pub fn is_insufficient_material(&self) -> bool {
        self.cannot_mate(Color::White) && self.cannot_mate(Color::Black)
    }

    /// Whether the material rules out a mate by `color`, even with the opponent's help.
    pub fn cannot_mate(&self, color: Color) -> bool {
        let board = &self.board;
        let kind = |kind| board.kind(kind);
        let ours = board.color(color) & !kind(PieceKind::King);
        if ours.intersects(kind(PieceKind::Pawn) | kind(PieceKind::Rook) | kind(PieceKind::Queen)) {
            return false;
        }
        if ours.intersects(kind(PieceKind::Knight)) {
            // A lone knight mates only a king hemmed in by its own men, and a queen would take the knight.
            let blockers = board.color(color.opponent()) & !kind(PieceKind::King) & !kind(PieceKind::Queen);
            return !has_several(ours) && blockers.is_empty();
        }
        let bishops = kind(PieceKind::Bishop);
        let one_shade =
            bishops.is_subset(Bitboard::LIGHT_SQUARES) || bishops.is_subset(Bitboard::DARK_SQUARES);
        ours.is_empty() || one_shade && (kind(PieceKind::Pawn) | kind(PieceKind::Knight)).is_empty()
    }
}
