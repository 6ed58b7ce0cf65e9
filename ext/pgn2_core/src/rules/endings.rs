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
    /// By a variant's own rule.
    VariantEnd,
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
    pub const NAMES: [(&str, Ending); 9] = [
        ("checkmate", Ending::Checkmate),
        ("stalemate", Ending::Stalemate),
        ("insufficient_material", Ending::InsufficientMaterial),
        ("seventyfive_moves", Ending::SeventyFiveMoves),
        ("fivefold_repetition", Ending::FivefoldRepetition),
        ("fifty_moves", Ending::FiftyMoves),
        ("threefold_repetition", Ending::ThreefoldRepetition),
        ("ongoing", Ending::Ongoing),
        ("variant_end", Ending::VariantEnd),
    ];
}

/// What the endings ask of a position. The variants give other answers.
pub trait Decisive {
    /// What ends the game on the board alone, whatever the counters and the earlier positions.
    fn ending(&self) -> Option<Ending>;

    /// The plies that count towards the rules of fifty and seventy-five moves.
    fn idle_plies(&self) -> u32;

    fn repeats(&self, other: &Self) -> bool;

    fn zobrist(&self) -> u64;
}

impl Decisive for Position {
    fn ending(&self) -> Option<Ending> {
        match () {
            () if self.is_checkmate() => Some(Ending::Checkmate),
            () if self.is_stalemate() => Some(Ending::Stalemate),
            () => self.is_insufficient_material().then_some(Ending::InsufficientMaterial),
        }
    }

    fn idle_plies(&self) -> u32 {
        self.halfmove
    }

    fn repeats(&self, other: &Position) -> bool {
        Position::repeats(self, other)
    }

    fn zobrist(&self) -> u64 {
        Position::zobrist(self)
    }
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
    pub fn new(last: &impl Decisive, occurrences: usize) -> Standing {
        let halfmove = last.idle_plies();
        let status = last.ending().unwrap_or(match () {
            () if halfmove >= SEVENTY_FIVE_MOVES => Ending::SeventyFiveMoves,
            () if occurrences >= 5 => Ending::FivefoldRepetition,
            () => Ending::Ongoing,
        });
        Standing { status, halfmove, occurrences }
    }

    /// `earlier` must hold at least the positions of [`repetition_window`].
    pub fn after<P: Decisive>(earlier: &[P], last: &P) -> Standing {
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

/// `variant_end`, `checkmate`, `stalemate` or `draw`, where a draw that could be claimed counts as made.
pub fn outcome(last: &impl Decisive, earlier_threefold: impl FnOnce() -> bool) -> Option<&'static str> {
    match last.ending() {
        Some(Ending::VariantEnd) => Some("variant_end"),
        Some(Ending::Checkmate) => Some("checkmate"),
        Some(Ending::Stalemate) => Some("stalemate"),
        other => {
            (other.is_some() || is_fifty_moves(last.idle_plies()) || earlier_threefold()).then_some("draw")
        }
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
pub fn has_threefold<P: Decisive>(positions: &[P]) -> bool {
    let mut by_key: HashMap<u64, Vec<&P>> = HashMap::new();
    positions.iter().any(|position| {
        let alike = by_key.entry(position.zobrist()).or_default();
        alike.push(position);
        is_threefold(alike.iter().filter(|other| other.repeats(position)).count())
    })
}

/// How many of the positions before one with this halfmove clock can change its [`Standing`] by being the same.
/// None comes back after a capture or a pawn move.
pub fn repetition_window(halfmove: u32) -> usize {
    if (SHORTEST_THREEFOLD..SEVENTY_FIVE_MOVES).contains(&halfmove) { halfmove as usize } else { 0 }
}

impl Position {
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
