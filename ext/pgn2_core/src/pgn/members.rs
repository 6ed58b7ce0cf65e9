//! Reading each member of an archive as a file of its own, so that no game runs from one into the next.

use super::input::Piece;
use super::reader::State;
use super::scan::Preamble;
use super::{Cause, Game, ParseError, Place, Reader, Warning};

impl Game<'_> {
    /// Whether only the end of an archive's member ends the game, so that a copy of it could run into the next.
    pub fn is_ended_by_member(&self) -> bool {
        self.outline.ends_member && !self.has_result_token()
    }
}

impl Reader {
    /// Warnings of what the input passed over before the current game, or before its end.
    pub fn take_notices(&mut self) -> Vec<ParseError> {
        std::mem::take(&mut self.notices)
    }

    #[inline]
    pub fn has_notices(&self) -> bool {
        !self.notices.is_empty()
    }

    pub(super) fn accept(&mut self, piece: Piece) {
        match piece {
            Piece::Text(length) => self.filled += length,
            Piece::Notice(message) if self.options.warns => self.note(message),
            Piece::Notice(_) => {}
            Piece::Damage(reason) => (self.later_members, self.breakage) = (self.input.take(), Some(reason)),
            Piece::EndOfMember => self.later_members = self.input.take(),
            Piece::End => self.input = None,
        }
    }

    /// A notice comes between members, and is placed where the next one starts.
    fn note(&mut self, message: String) {
        let Place { offset, line, column, game_number } = self.place.after(self.pending());
        let (cause, text) = (Cause::Warning(Warning::Container(message)), Vec::new());
        self.notices.push(ParseError {
            cause,
            line,
            column,
            game_number,
            offset,
            text,
            text_is_whole: false,
        });
    }

    pub(super) fn is_at_end_of_member(&self) -> bool {
        self.later_members.is_some() && self.outline.extent == self.pending().len()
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
