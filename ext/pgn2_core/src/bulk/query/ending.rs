//! How a game stands in its last position, as `Game#status` and `Game#claimable_draws` have it.

use super::each_ply;
use crate::cpu::Cpu;
use crate::pgn::{Fault, Game};
use crate::rules::Position;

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

pub(super) fn is_one_of(game: &Game, endings: &[Ending], cpu: Cpu) -> Result<bool, Fault> {
    let last = each_ply(game, cpu, |_| {})?;
    let occurrences = occurrences(game, &last, cpu)?;
    let status = match () {
        () if last.is_checkmate() => Ending::Checkmate,
        () if last.is_stalemate() => Ending::Stalemate,
        () if last.is_insufficient_material() => Ending::InsufficientMaterial,
        () if last.halfmove >= 150 => Ending::SeventyFiveMoves,
        () if occurrences >= 5 => Ending::FivefoldRepetition,
        () => Ending::Ongoing,
    };
    Ok(endings.iter().any(|&ending| match ending {
        Ending::FiftyMoves => status == Ending::Ongoing && last.halfmove >= 100,
        Ending::ThreefoldRepetition => status == Ending::Ongoing && occurrences >= 3,
        _ => ending == status,
    }))
}

fn occurrences(game: &Game, last: &Position, cpu: Cpu) -> Result<usize, Fault> {
    let mut count = 1;
    // No position comes back after a capture or a pawn move, nor in under four plies.
    if last.halfmove >= 4 {
        each_ply(game, cpu, |ply| count += usize::from(ply.before.repeats(last)))?;
    }
    Ok(count)
}
