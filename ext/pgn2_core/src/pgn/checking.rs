//! How much of a game is checked. Each level includes those before it.

use super::{Fault, Reader};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Checking {
    /// Damage to the file, such as a broken tag or an unclosed comment. It matters even in an unwanted game.
    Structure,
    /// The variant and the starting position.
    Tags,
    /// Every word of the movetext has a meaning.
    Notation,
    /// Every move of every line can be played.
    Legality,
}

impl Reader {
    /// Reads as much of the current game as `checking` needs, and gives its fault. The replay is the caller's.
    #[inline(always)]
    pub fn check(&mut self, checking: Checking) -> Option<Fault> {
        match checking {
            Checking::Structure => self.game().damage(),
            Checking::Tags => {
                if self.game().refused_start().is_none() {
                    return self.game().damage();
                }
                // Only the moves tell a diagram from a game that cannot start.
                self.read_moves();
                if self.game().is_diagram() { self.game().damage() } else { self.game().fault() }
            }
            Checking::Notation | Checking::Legality => {
                self.read_moves();
                self.game().fault()
            }
        }
    }
}
