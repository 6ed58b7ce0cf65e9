//! The criteria that need a game's moves, and the one replay that answers them all.

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use regex::Regex;

use super::timeline::{Condition, Plies, Recording, Timeline};
use super::{Expression, PositionTest};
use crate::cpu::Cpu;
use crate::openings::{self, Opening};
use crate::pgn::{Cause, Fault, Game, Ply, TokenKind};
use crate::rules::endings::{Ending, Standing};
use crate::rules::packed::PackedLine;
use crate::variants::{AnyMove, AnyPosition, PositionRef};

#[derive(Clone, Debug)]
pub enum LineTest {
    Plies(RangeInclusive<u64>),
    /// In any position, the first included.
    Reaches(PositionTest),
    /// Likewise.
    Position(Arc<Condition>),
    Final(Arc<Condition>),
    Ends(Ending),
    /// Of the last named position. A game without one fails it.
    Opening(OpeningTest),
    /// In any comment, those of variations too.
    Comment(Regex),
}

impl LineTest {
    /// Whether it holds at some plies rather than of the game as a whole.
    pub(super) fn is_of_positions(&self) -> bool {
        matches!(self, LineTest::Reaches(_) | LineTest::Position(_) | LineTest::Final(_))
    }

    pub(crate) fn reads_comments(&self) -> bool {
        match self {
            LineTest::Position(condition) | LineTest::Final(condition) => condition.reads_comments(),
            other => matches!(other, LineTest::Comment(_)),
        }
    }

    fn needs_timeline(&self) -> bool {
        match self {
            LineTest::Position(_) | LineTest::Final(_) => true,
            LineTest::Ends(ending) => !matches!(
                ending,
                Ending::VariantEnd
                    | Ending::Checkmate
                    | Ending::Stalemate
                    | Ending::InsufficientMaterial
                    | Ending::SeventyFiveMoves
            ),
            _ => false,
        }
    }
}

#[derive(Clone)]
pub struct OpeningTest {
    pub(super) accepts: Arc<dyn Fn(&Opening) -> bool + Send + Sync>,
    /// What the user typed, if the test looks for that among the names.
    pub(super) sought: Option<String>,
}

impl fmt::Debug for OpeningTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("OpeningTest")
    }
}

/// Where a main line's moves come from.
#[derive(Clone, Copy)]
pub(crate) enum Line<'a, 'g> {
    Read(&'a Game<'g>),
    /// It has no comments.
    Packed(&'a PackedLine<'g>),
}

impl<'a, 'g> Line<'a, 'g> {
    fn game(self) -> Option<&'a Game<'g>> {
        if let Line::Read(game) = self { Some(game) } else { None }
    }

    fn plies(self) -> usize {
        match self {
            Line::Read(game) => game.plies(),
            Line::Packed(line) => line.plies(),
        }
    }
}

/// What one replay of a game has shown.
pub(crate) struct Replay<'a, 'g> {
    line: Line<'a, 'g>,
    /// `None` for a diagram.
    pub last: Option<AnyPosition>,
    reached: Vec<(&'a PositionTest, Plies)>,
    opening: Option<Opening>,
    timeline: Option<Timeline<'a, 'g>>,
}

impl<'a, 'g> Replay<'a, 'g> {
    /// Checks every line, so that a bad game is found whether or not it matches.
    pub fn of(line: Line<'a, 'g>, expression: &'a Expression, cpu: Cpu) -> Result<Self, Fault> {
        let (mut reached, mut needs_opening, mut needs_timeline) = (Vec::new(), false, false);
        expression.each_leaf(&mut |leaf| match leaf {
            Expression::MainLine(LineTest::Reaches(test)) => reached.push((test, Plies::default())),
            Expression::MainLine(LineTest::Opening(_)) => needs_opening = true,
            Expression::MainLine(test) => needs_timeline |= test.needs_timeline(),
            _ => {}
        });
        let (mut opening, mut recording) = (None, needs_timeline.then(Recording::new));
        // Nearly every query asks for one thing, and then gets a loop that does nothing else.
        let end = match (&mut reached[..], needs_opening, &mut recording) {
            ([], false, None) => match line {
                Line::Read(game) => game.validate(cpu)?.map(|last| (0, last)),
                Line::Packed(_) => each_position(line, cpu, |_, _, _| {})?,
            },
            ([], false, Some(recording)) => each_position(
                line,
                cpu,
                #[inline(always)]
                |ply, position, mv| recording.record(ply, position, mv),
            )?,
            ([(test, plies)], false, None) => each_position(
                line,
                cpu,
                #[inline(always)]
                |ply, position, _| note(test, ply, position, plies),
            )?,
            (reached, _, recording) => each_position(
                line,
                cpu,
                #[inline(always)]
                |ply, position, mv| {
                    for (test, plies) in reached.iter_mut() {
                        note(test, ply, position, plies);
                    }
                    if needs_opening && let Some(named) = openings::of_with(position, cpu) {
                        opening = Some(named);
                    }
                    if let Some(recording) = recording {
                        recording.record(ply, position, mv);
                    }
                },
            )?,
        };
        let timeline = recording
            .zip(end)
            .map(|(recording, (ply, last))| Timeline::new(line.game(), cpu, recording, ply, last));
        Ok(Replay { line, last: end.map(|(_, last)| last), reached, opening, timeline })
    }

    pub fn passes(&self, test: &LineTest) -> bool {
        match test {
            LineTest::Plies(plies) => plies.contains(&(self.line.plies() as u64)),
            LineTest::Reaches(_) | LineTest::Position(_) | LineTest::Final(_) => !self.plies(test).is_empty(),
            LineTest::Ends(ending) => self.last.as_ref().is_some_and(|last| {
                let occurrences = self.timeline.as_ref().map_or(1, Timeline::final_repetitions);
                Standing::new(last, occurrences).holds(*ending)
            }),
            LineTest::Opening(test) => self.opening.is_some_and(|opening| (test.accepts)(&opening)),
            LineTest::Comment(regex) => self.line.game().is_some_and(|game| {
                game.tokens().iter().any(|token| {
                    matches!(token.kind, TokenKind::Comment(_)) && regex.is_match(&game.comment(token))
                })
            }),
        }
    }

    /// Where a test of positions holds.
    pub fn plies(&self, test: &LineTest) -> Plies {
        match (test, &self.timeline) {
            (LineTest::Reaches(test), _) => {
                let found = self.reached.iter().find(|(other, _)| std::ptr::eq(*other, test));
                found.map(|(_, plies)| plies.clone()).unwrap_or_default()
            }
            (LineTest::Position(condition), Some(timeline)) => {
                condition.among(timeline, timeline.every_ply())
            }
            (LineTest::Final(condition), Some(timeline)) => condition.among(timeline, timeline.final_ply()),
            _ => Plies::default(),
        }
    }
}

#[inline(always)]
fn note(test: &PositionTest, ply: usize, position: PositionRef, plies: &mut Plies) {
    if test.accepts(position) {
        plies.insert(ply);
    }
}

/// Validates the game, and shows `visit` each ply of its main line with the move that led there, from the start on.
/// Gives the last ply and position, which a diagram lacks.
#[inline(always)]
fn each_position(
    line: Line,
    cpu: Cpu,
    mut visit: impl FnMut(usize, PositionRef, AnyMove),
) -> Result<Option<(usize, AnyPosition)>, Fault> {
    let game = match line {
        Line::Read(game) => game,
        Line::Packed(PackedLine { start: None, .. }) => return Ok(None),
        Line::Packed(line) => {
            let impossible = || Fault { offset: 0, cause: Cause::BrokenStream("an impossible move".into()) };
            let last = line.replay(
                cpu,
                #[inline(always)]
                |ply, position, mv| visit(ply, position.into(), mv.into()),
            );
            return Ok(Some((line.plies(), last.ok_or_else(impossible)?.into())));
        }
    };
    let start = match game.starting_position() {
        Err(_) if game.is_diagram() => return Ok(None),
        start => start?,
    };
    visit(0, (&start).into(), AnyMove::PASS);
    game.validate_from(start, cpu, visit).map(Some)
}

/// Replays the whole main line in code for this CPU, and gives its last position.
#[inline(always)]
pub(super) fn each_ply(game: &Game, cpu: Cpu, mut visit: impl FnMut(Ply)) -> Result<AnyPosition, Fault> {
    cpu.run(
        #[inline(always)]
        || {
            game.replay(
                #[inline(always)]
                |ply| {
                    visit(ply);
                    ControlFlow::Continue(())
                },
            )
        },
    )
}
