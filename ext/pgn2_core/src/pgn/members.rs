//! Reading each member of an archive as a file of its own, so that no game runs from one into the next.

use super::Reader;
use super::input::Piece;
use super::reader::State;
use super::scan::Preamble;

/// Something that the input passed over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// Where it would have stood in the text.
    pub offset: u64,
    pub message: String,
}

impl Reader {
    /// The notices so far. The reader looks ahead, so they may lie past the current game.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    pub(super) fn accept(&mut self, piece: Piece) {
        match piece {
            Piece::Text(length) => self.filled += length,
            Piece::Notice(message) => {
                self.notices
                    .push(Notice { offset: self.place.offset + self.pending().len() as u64, message });
            }
            Piece::Damage(reason) => (self.later_members, self.breakage) = (self.input.take(), Some(reason)),
            Piece::EndOfMember => self.later_members = self.input.take(),
            Piece::End => self.input = None,
        }
    }

    /// Leaves a member that has no more games, and tells whether the input goes on.
    pub(super) fn enter_next_member(&mut self) -> bool {
        let Some(input) = self.later_members.take() else { return false };
        self.discard(self.pending().len());
        (self.input, self.member_start) = (Some(input), self.place.offset);
        self.state = State::Opening(Preamble::Nothing);
        true
    }
}
