//! What a job takes from each chosen game.

use crate::cpu::Cpu;
use crate::pgn::{Checking, Fault, Game, Reader};
use crate::query::Wanted;
use crate::variants::AnyPosition;

pub trait Output: Send + Sync + 'static {
    type Item: Send + 'static;

    /// The least that a game must have passed for [`Output::take`] to work on it.
    const CHECKING: Checking = Checking::Notation;
    /// Whether the text is output, and not only room for an item's strings.
    const WRITES: bool = true;

    /// Whether it writes a line for each move, which is some twenty times the game's size.
    fn is_bulky(&self) -> bool {
        false
    }

    /// What a database may give in place of games, as an accelerator.
    fn wanted(&self) -> Wanted {
        Wanted::Games
    }

    /// May append to `text`, which is dropped again if the game turns out to be a duplicate.
    fn take(&self, game: &Game, text: &mut Vec<u8>) -> Result<Self::Item, Fault>;

    /// [`Game::validate`]. As an accelerator, it may do the work of [`Output::take`] in the same replay, and fill `item`.
    #[inline]
    fn validate(
        &self,
        game: &Game,
        cpu: Cpu,
        _text: &mut Vec<u8>,
        _item: &mut Option<Self::Item>,
    ) -> Result<Option<AnyPosition>, Fault> {
        game.validate(cpu)
    }

    /// A second chance for a bad game. It may cut parts out of the reader's game, which is then judged again,
    /// and gives the fault that is still to be reported, if any.
    fn mend(&self, _reader: &mut Reader, fault: Fault) -> Result<Option<Fault>, Fault> {
        Err(fault)
    }

    /// Output that the item holds in place of text.
    fn wide_rows(_item: &mut Self::Item) -> Option<WideRows> {
        None
    }
}

/// Rows that all end alike. Written out, they could be thousands of times their game's size.
pub struct WideRows {
    pub starts: Vec<Vec<u8>>,
    pub ending: Vec<u8>,
}

/// Takes nothing, because the deduplicator counts.
pub struct Count;

impl Output for Count {
    type Item = ();
    const CHECKING: Checking = Checking::Tags;

    fn wanted(&self) -> Wanted {
        Wanted::Count
    }

    fn take(&self, _: &Game, _: &mut Vec<u8>) -> Result<(), Fault> {
        Ok(())
    }
}
