//! The columns that can be added to the rows of moves.

use std::convert::Infallible;

use super::row::Cell;
use crate::pgn::vocabulary::SUFFIX_NAGS;
use crate::pgn::{Event, Game};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveColumn {
    Nags,
    Comment,
}

impl MoveColumn {
    pub const ALL: [MoveColumn; 2] = [MoveColumn::Nags, MoveColumn::Comment];

    pub fn name(self) -> &'static str {
        match self {
            MoveColumn::Nags => "nags",
            MoveColumn::Comment => "comment",
        }
    }
}

/// What is written beside one move.
#[derive(Default)]
pub(super) struct Annotations {
    /// Such as `$1 $18`. With the signs, no program takes the column for one of numbers.
    nags: Option<String>,
    comment: Option<String>,
}

impl Annotations {
    pub fn of_main_line(game: &Game) -> Vec<Annotations> {
        let (mut moves, mut depth) = (Vec::new(), 0_usize);
        let Ok(()) = game.each_event(|event| {
            match (event, moves.last_mut().filter(|_| depth == 0)) {
                (Event::EnterVariation, _) => depth += 1,
                (Event::LeaveVariation, _) => depth -= 1,
                (Event::Move(_), _) if depth == 0 => moves.push(Annotations::default()),
                (Event::Annotation(word), Some(last)) => Annotations::add_nag(last, word),
                (Event::Comment(text), Some(last)) => add_words(&mut last.comment, text),
                _ => {}
            }
            Ok::<(), Infallible>(())
        });
        moves
    }

    pub fn cell(&self, column: MoveColumn) -> Cell<'_> {
        let text = if column == MoveColumn::Nags { &self.nags } else { &self.comment };
        text.as_deref().map_or(Cell::Null, Cell::Text)
    }

    fn add_nag(&mut self, word: &str) {
        let suffix = SUFFIX_NAGS.iter().find(|(suffix, _)| *suffix == word).map(|&(_, nag)| u32::from(nag));
        let Some(number) = suffix.or_else(|| word.strip_prefix('$')?.parse().ok()) else { return };
        let nag = format!("${number}");
        if !self.nags.as_ref().is_some_and(|nags| nags.split(' ').any(|known| known == nag)) {
            add_words(&mut self.nags, &nag);
        }
    }
}

fn add_words(joined: &mut Option<String>, words: &str) {
    if !words.is_empty() {
        let joined = joined.get_or_insert_default();
        joined.extend((!joined.is_empty()).then_some(' '));
        joined.push_str(words);
    }
}
