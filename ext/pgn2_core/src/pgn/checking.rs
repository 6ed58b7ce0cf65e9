//! How much of a game is checked. Each level includes those before it.

use super::scan::proofread;
use super::{Fault, GameResult, Reader};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Checking {
    /// Damage to the file, such as a broken tag or an unclosed comment. It matters even in an unwanted game.
    Structure,
    /// The variant and the starting position.
    Tags,
    /// Every word of the movetext has a meaning. The tokens may be left for whoever keeps the game to find.
    Spelling,
    /// The tokens are there.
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
            Checking::Spelling if self.is_plainly_good() => None,
            Checking::Spelling | Checking::Notation | Checking::Legality => {
                self.read_moves();
                self.game().fault()
            }
        }
    }

    /// Whether reading the moves of a skimmed game would find nothing to report.
    fn is_plainly_good(&self) -> bool {
        let (outline, options, game) = (&self.outline, &self.options, self.game());
        let Some(result) = outline.result.filter(|_| outline.skimmed).map(GameResult::as_str) else {
            return false;
        };
        !options.warns
            && options.language.is_none()
            && game.fault().is_none()
            && game.body().ends_with(result.as_bytes())
            && proofread::is_sound(
                self.pending(),
                outline.movetext..outline.body.end - result.len(),
                options.cpu,
            )
    }
}
