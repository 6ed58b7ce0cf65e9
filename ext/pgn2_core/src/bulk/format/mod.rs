//! Rewriting and editing games: the output of `pgn2 format`.
//!
//! Every edit is made on a game's [`Draft`], so that it is the same for both writers.

mod movetext;
mod names;
mod tags;

use std::sync::Arc;

pub use movetext::MovetextEdits;
pub use names::{Names, NamesError, NamesFault};
pub use tags::{TagEdits, TagRefusal};

use super::Output;
use crate::cpu::Cpu;
use crate::openings::{self, Opening};
use crate::pgn::write::{Draft, Style};
use crate::pgn::{Fault, Game, GameResult, Reader};
use crate::query::{Expression, LineTest, Query, Trait};
use crate::variants::AnyPosition;

/// A tag that follows from the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Addition {
    Eco,
    Opening,
    PlyCount,
}

impl Addition {
    pub const ALL: [(&str, Addition); 3] =
        [("eco", Addition::Eco), ("opening", Addition::Opening), ("plycount", Addition::PlyCount)];

    pub fn named(name: &str) -> Option<Addition> {
        Addition::ALL.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|found| found.1)
    }
}

#[derive(Debug)]
pub struct Edits {
    pub tags: TagEdits,
    pub additions: Vec<Addition>,
    pub fixes_results: bool,
    pub movetext: MovetextEdits,
    /// A comment for where the query's position test first holds.
    pub mark: Option<String>,
    pub repairs: bool,
    pub style: Style,
    pub width: usize,
    pub keeps_line_breaks: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writer {
    Native,
    /// The text is a line of JSON for each game, from which `PGN::Serializer` writes it.
    Reference,
}

pub struct Format {
    pub edits: Arc<Edits>,
    pub query: Arc<Query>,
    pub writer: Writer,
    /// A tag that is left out, but that the splitter needs to see first.
    pub split_tag: Option<String>,
}

impl Format {
    /// Gives what [`Game::validate`] does, and whether the table of names had any of the game's.
    fn write(&self, game: &Game, cpu: Cpu, text: &mut Vec<u8>) -> Result<(Option<AnyPosition>, bool), Fault> {
        let edits = &*self.edits;
        let style = if self.writer == Writer::Native { edits.style } else { Style::STANDARD };
        let wants_opening = edits.additions.iter().any(|&addition| addition != Addition::PlyCount);
        // Only the moves that are written name the opening.
        let mut plies_left = if wants_opening { edits.movetext.parts.plies.unwrap_or(usize::MAX) } else { 0 };
        let mut candidates = Vec::with_capacity(plies_left.min(24));
        let with_breaks = edits.keeps_line_breaks.then(|| game.keeping_line_breaks());
        let mut draft = Draft::of(
            with_breaks.as_ref().unwrap_or(game),
            style,
            cpu,
            #[inline(always)]
            |position| {
                if plies_left > 0 && openings::may_be_named(position, cpu) {
                    candidates.push(*position);
                }
                plies_left = plies_left.saturating_sub(1);
            },
        )?;
        let start = draft.start.as_ref().filter(|_| wants_opening);
        let opening =
            candidates.iter().rev().chain(start).find_map(|position| openings::of_with(position, cpu));
        let marked_ply = match edits.mark {
            Some(_) => self.query.matching_plies(game, cpu)?.first(),
            None => None,
        };
        let has_new_count = edits.edit_moves(&mut draft, marked_ply);
        edits.tags.leave_out(&mut draft, self.split_tag.as_deref());
        let is_renamed = edits.tags.rename(&mut draft);
        edits.add_tags(&mut draft, opening, has_new_count);
        match self.writer {
            Writer::Native => draft.write(edits.width, text),
            Writer::Reference => draft.store(text),
        }
        Ok((draft.last, is_renamed))
    }
}

impl Edits {
    /// Whether no game is written with this tag.
    pub fn drops(&self, tag: &str) -> bool {
        self.tags.drops(tag) && !Addition::named(tag).is_some_and(|added| self.additions.contains(&added))
    }

    /// Settles the result too. Tells whether the main line lost any moves.
    fn edit_moves(&self, draft: &mut Draft, marked_ply: Option<usize>) -> bool {
        let was_cut = draft.unread.is_some();
        let is_shortened = self.movetext.shorten(draft);
        self.movetext.leave_out(draft);
        if let Some((ply, mark)) = marked_ply.zip(self.mark.as_ref()) {
            draft.add_comment(ply, mark);
        }
        if draft.is_mended {
            self.movetext.comment_unread(draft);
        }
        if is_shortened {
            tags::reopen(draft);
        } else if self.fixes_results
            && let Some(result) = draft.last.as_ref().and_then(result_on_board)
        {
            tags::correct_result(draft, result);
        }
        is_shortened || was_cut
    }

    fn add_tags<'a>(&'a self, draft: &mut Draft<'a>, opening: Option<Opening>, has_new_count: bool) {
        let has_stale_count = has_new_count && draft.tag("PlyCount").is_some();
        for addition in self.additions.iter().chain(has_stale_count.then_some(&Addition::PlyCount)) {
            let (name, value) = match (addition, opening) {
                (Addition::Eco, Some(opening)) => ("ECO", opening.eco.into()),
                (Addition::Opening, Some(opening)) => ("Opening", opening.name.into()),
                (Addition::PlyCount, _) => ("PlyCount", draft.main_line().count().to_string().into()),
                (_, None) => continue,
            };
            tags::put(draft, name.into(), value);
        }
        self.tags.set_values(draft);
    }
}

/// The result of mate, of stalemate or of a variant's own rule.
fn result_on_board(last: &AnyPosition) -> Option<GameResult> {
    last.end().map(GameResult::from).or_else(|| last.is_stalemate().then_some(GameResult::Draw))
}

impl Output for Format {
    /// Whether the table of names had any of the game's.
    type Item = bool;

    fn take(&self, game: &Game, text: &mut Vec<u8>) -> Result<bool, Fault> {
        Ok(self.write(game, Cpu::detect(), text)?.1)
    }

    fn validate(
        &self,
        game: &Game,
        cpu: Cpu,
        text: &mut Vec<u8>,
        item: &mut Option<bool>,
    ) -> Result<Option<AnyPosition>, Fault> {
        if !cpu.accelerates() {
            return game.validate(cpu);
        }
        let (last, is_renamed) = self.write(game, cpu, text)?;
        *item = Some(is_renamed);
        Ok(last)
    }

    fn mend(&self, reader: &mut Reader, fault: Fault) -> Result<Option<Fault>, Fault> {
        let (mut checked, query) = (self.edits.movetext.parts, &*self.query);
        // What is left of a game must not be chosen or refused in place of the whole.
        if has_test(&query.expression, |_| true) || query.unique_by.contains(&Trait::Moves) {
            checked.plies = None;
        }
        checked.variations |= has_test(&query.expression, |test| matches!(test, LineTest::Comment(_)));
        reader.mend(fault, checked, self.edits.repairs)
    }
}

fn has_test(expression: &Expression, counts: fn(&LineTest) -> bool) -> bool {
    match expression {
        Expression::And(parts) | Expression::Or(parts) => parts.iter().any(|part| has_test(part, counts)),
        Expression::Not(part) => has_test(part, counts),
        Expression::MainLine(test) => counts(test),
        _ => false,
    }
}
