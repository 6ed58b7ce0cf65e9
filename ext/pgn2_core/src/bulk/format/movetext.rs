//! The edits of a draft's moves and comments.

use crate::pgn::commands::{with_prose, without_commands};
use crate::pgn::write::{Draft, Parts, Step};

/// The four commands about time of the PGN standard's supplement, and then the evaluation.
const COMMANDS: [&str; 5] = ["clk", "emt", "egt", "mct", "eval"];

#[derive(Clone, Debug)]
pub struct MovetextEdits {
    pub parts: Parts,
    pub comments: bool,
    pub clocks: bool,
    pub evals: bool,
}

impl MovetextEdits {
    /// Tells whether the main line lost any of its moves to the limit.
    pub(super) fn shorten(&self, draft: &mut Draft) -> bool {
        let Some(plies) = self.parts.plies.filter(|&plies| plies <= draft.main_line().count()) else {
            return false;
        };
        let first_lost = draft.main_line().nth(plies);
        draft.steps.truncate(first_lost.unwrap_or(usize::MAX));
        draft.unread.take().is_some() || first_lost.is_some()
    }

    pub(super) fn leave_out(&self, draft: &mut Draft) {
        if !self.parts.variations {
            drop_variations(draft);
        }
        if self.comments && self.clocks && self.evals && self.parts.annotations {
            return;
        }
        self.edit_comment(&mut draft.comment, false);
        for notes in draft.moves_mut().filter_map(|played| played.notes.as_deref_mut()) {
            self.edit_comment(&mut notes.starting_comment, false);
            self.edit_comment(&mut notes.comment, true);
            if !self.parts.annotations {
                notes.annotations.clear();
            }
        }
    }

    /// Makes comments of what was cut out of a repaired game. They stay even if all others go.
    pub(super) fn comment_unread(&self, draft: &mut Draft) {
        // The commands of later moves must not be read as those of the last good one.
        let as_comment =
            |text: &str| with_prose("", &self.without_commands(text, false).unwrap_or_else(|| text.into()));
        for notes in draft.moves_mut().filter_map(|played| played.notes.as_deref_mut()) {
            notes.comment_unread(as_comment);
        }
        if let Some(text) = draft.unread.take().map(|text| as_comment(&text)).filter(|text| !text.is_empty())
        {
            draft.add_comment(draft.main_line().count(), &text);
        }
    }

    fn edit_comment(&self, comment: &mut Option<String>, after_move: bool) {
        if !self.comments {
            *comment = None;
        } else if let Some(edited) =
            comment.as_deref().and_then(|text| self.without_commands(text, after_move))
        {
            *comment = Some(edited).filter(|text| !text.is_empty());
        }
    }

    /// `None` if there is nothing to drop.
    fn without_commands(&self, comment: &str, after_move: bool) -> Option<String> {
        let (clocks, evals) = COMMANDS.split_at(4);
        let names = match (self.clocks, self.evals) {
            (true, true) => return None,
            (false, true) => clocks,
            (true, false) => evals,
            (false, false) => &COMMANDS,
        };
        without_commands(comment, names, after_move)
    }
}

fn drop_variations(draft: &mut Draft) {
    let mut depth = 0_usize;
    draft.steps.retain(|step| {
        match step {
            Step::Move(_) => return depth == 0,
            Step::OpenVariation => depth += 1,
            Step::CloseVariation => depth -= 1,
        }
        false
    });
}
