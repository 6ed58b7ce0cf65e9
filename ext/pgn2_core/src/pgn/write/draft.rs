//! A game that is about to be written: replayed, spelled, and open to edits.

use std::borrow::Cow;
use std::convert::Infallible;

use super::Word;
use super::style::{Style, hinted_name, unsigned_name, with_check_sign};
use crate::cpu::Cpu;
use crate::pgn::commands::add_text;
use crate::pgn::events::join_comments;
use crate::pgn::{Event, Fault, Game, GameResult, Tag, TokenKind};
use crate::variants::AnyPosition;

pub struct Draft<'a> {
    /// In source order. Of two with one name, the first counts.
    pub tags: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    pub result: GameResult,
    /// `None` for a diagram.
    pub start: Option<AnyPosition>,
    /// Where the main line led before any edit.
    pub last: Option<AnyPosition>,
    /// Before the first move.
    pub comment: Option<String>,
    /// Every line, depth first.
    pub steps: Vec<Step>,
    /// The text of a mended game from where its main line was cut.
    pub unread: Option<String>,
    pub is_mended: bool,
    pub keeps_line_breaks: bool,
}

pub enum Step {
    Move(Played),
    /// A line that is played instead of the last move. It is never empty.
    OpenVariation,
    CloseVariation,
}

pub struct Played {
    pub name: Word,
    pub notes: Option<Box<Notes>>,
}

#[derive(Default)]
pub struct Notes {
    pub starting_comment: Option<String>,
    pub annotations: Vec<String>,
    pub comment: Option<String>,
    /// The text that mending cut out of a variation after this move.
    pub unread: Option<String>,
}

impl Played {
    pub fn notes_mut(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }
}

impl<'a> Draft<'a> {
    /// Finds the faults that [`Game::validate`] does. `visit` sees the main line's position after each move.
    #[inline(always)]
    pub fn of(
        game: &Game<'a>,
        style: Style,
        cpu: Cpu,
        visit: impl FnMut(&AnyPosition),
    ) -> Result<Draft<'a>, Fault> {
        let start = match game.starting_position() {
            Err(_) if game.is_diagram() => None,
            start => Some(start?),
        };
        // One check of the whole game spares one for each tag.
        game.utf8_body();
        let name = |tag: &Tag| match tag.verbatim {
            true => game.text(tag.name),
            false => String::from_utf8_lossy(&game.tag_name(tag)).into_owned().into(),
        };
        let mut draft = Draft {
            tags: game.tags().iter().map(|tag| (name(tag), game.tag_value(tag))).collect(),
            result: game.result(),
            start,
            last: None,
            comment: game.opening_comment(),
            steps: Vec::with_capacity(game.tokens().len()),
            unread: None,
            is_mended: !game.outline.unread.is_empty(),
            keeps_line_breaks: game.keeps_line_breaks,
        };
        if let Some(start) = start {
            draft.last = Some(cpu.run(
                #[inline(always)]
                || draft.play_moves(game, start, style, cpu, visit),
            )?);
        }
        if draft.steps.len() < game.tokens().len() {
            draft.build_tree(game);
        }
        draft.take_unread(game);
        Ok(draft)
    }

    /// Adds a step for each move of every line, and gives the main line's last position.
    #[inline(always)]
    fn play_moves(
        &mut self,
        game: &Game,
        mut position: AnyPosition,
        style: Style,
        cpu: Cpu,
        mut visit: impl FnMut(&AnyPosition),
    ) -> Result<AnyPosition, Fault> {
        let copies_names = cpu.accelerates()
            && style == Style::STANDARD
            && !game.outline.odd_moves
            && position.standard().is_some();
        let (mut before, mut outer_lines, has_variations) = (position, Vec::new(), game.has_variations());
        for token in game.tokens() {
            match token.kind {
                TokenKind::Move(pattern) => {
                    let text = &game.bytes()[token.span.range().start..];
                    let copied = if copies_names {
                        unsigned_name(text, token.span.len(), pattern, &position)
                    } else {
                        None
                    };
                    if has_variations || copied.is_none() {
                        before = position;
                    }
                    let mv = game.play(&mut position, pattern, token, cpu)?;
                    let copied = match copied {
                        None if copies_names => before.standard().and_then(|before| {
                            hinted_name(
                                text,
                                token.span.len(),
                                pattern,
                                (before, mv.on_board(), &position),
                                cpu,
                            )
                        }),
                        _ => copied,
                    };
                    let name = match copied {
                        Some(name) => with_check_sign(name, &position),
                        None => style.name(&before, mv),
                    };
                    self.steps.push(Step::Move(Played { name, notes: None }));
                    if outer_lines.is_empty() {
                        visit(&position);
                    }
                }
                TokenKind::OpenVariation => {
                    outer_lines.push((before, position));
                    position = before;
                }
                TokenKind::CloseVariation => {
                    (before, position) = outer_lines.pop().expect("an open variation")
                }
                _ => {}
            }
        }
        Ok(position)
    }

    /// Gives the moves their notes, and puts the bounds of the variations between them.
    fn build_tree(&mut self, game: &Game) {
        let mut moves =
            std::mem::replace(&mut self.steps, Vec::with_capacity(game.tokens().len())).into_iter();
        let (mut last_move, mut outer_moves) = (0, Vec::new());
        let Ok(()) = game.each_event(|event| {
            match event {
                Event::Move(_) => {
                    last_move = self.steps.len();
                    self.steps.extend(moves.next());
                }
                Event::Annotation(word) => self.notes_at(last_move).annotations.push(word.into()),
                Event::Comment(text) => join_comments(&mut self.notes_at(last_move).comment, text),
                Event::StartingComment(text) => {
                    join_comments(&mut self.notes_at(last_move).starting_comment, text)
                }
                Event::EnterVariation => {
                    outer_moves.push(last_move);
                    self.steps.push(Step::OpenVariation);
                }
                Event::LeaveVariation => {
                    last_move = outer_moves.pop().expect("an open variation");
                    self.steps.push(Step::CloseVariation);
                }
            }
            Ok::<(), Infallible>(())
        });
    }

    fn take_unread(&mut self, game: &Game) {
        for unread in &game.outline.unread {
            let text = game.text(unread.text);
            let Some(offset) = unread.after_move else {
                self.unread = Some(text.into());
                continue;
            };
            let earlier = game.tokens().iter().take_while(|token| token.span.range().start < offset);
            let number = earlier.filter(|token| matches!(token.kind, TokenKind::Move(_))).count();
            if let Some(played) = self.moves_mut().nth(number) {
                join_comments(&mut played.notes_mut().unread, &text);
            }
        }
    }

    fn notes_at(&mut self, index: usize) -> &mut Notes {
        match &mut self.steps[index] {
            Step::Move(played) => played.notes_mut(),
            _ => unreachable!("notes follow a move"),
        }
    }

    /// The moves of every line.
    pub fn moves_mut(&mut self) -> impl Iterator<Item = &mut Played> {
        self.steps
            .iter_mut()
            .filter_map(|step| if let Step::Move(played) = step { Some(played) } else { None })
    }

    /// The places of the main line's moves among the steps.
    pub fn main_line(&self) -> impl Iterator<Item = usize> {
        let mut depth = 0_usize;
        self.steps.iter().enumerate().filter_map(move |(index, step)| {
            match step {
                Step::Move(_) => return (depth == 0).then_some(index),
                Step::OpenVariation => depth += 1,
                Step::CloseVariation => depth -= 1,
            }
            None
        })
    }

    /// Adds to the comment after so many half-moves of the main line, if it has as many.
    pub fn add_comment(&mut self, plies: usize, text: &str) {
        match plies.checked_sub(1).map(|number| self.main_line().nth(number)) {
            None => add_text(self.comment.get_or_insert_default(), text),
            Some(Some(index)) => add_text(self.notes_at(index).comment.get_or_insert_default(), text),
            Some(None) => {}
        }
    }

    /// The value of the tag with this name, or failing that, with this name in another case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let exact = self.tags.iter().find(|tag| tag.0 == name);
        exact.or_else(|| self.tags.iter().find(|tag| tag.0.eq_ignore_ascii_case(name))).map(|tag| &*tag.1)
    }
}

impl Notes {
    /// Makes what mending cut out the end of the comment.
    pub fn comment_unread(&mut self, as_comment: impl FnOnce(&str) -> String) {
        if let Some(text) = self.unread.take() {
            add_text(self.comment.get_or_insert_default(), &as_comment(&text));
        }
    }
}
