//! What is compared of a game: its line, which is the start and the moves, and its other facts.

use std::ops::ControlFlow;

use super::Place;
use crate::bulk::sort::values;
use crate::bulk::{Output, copy};
use crate::cpu::Cpu;
use crate::pgn::{Fault, Game, GameResult, Tag, TokenKind, tag_values};
use crate::rules::endings::Decisive;
use crate::variants::{AnyPosition, Variant};

/// With fewer half-moves, two games may begin alike, or even be alike, by chance.
pub(super) const TELLING_PLIES: u32 = 20;

/// It is in no UTF-8 text, so it can end one.
const SEPARATOR: u8 = u8::MAX;

/// Its text for a game is the line, the facts, and the game itself unless that is only to be compared with.
pub struct Summarise {
    pub is_elsewhere: bool,
    pub cpu: Cpu,
}

pub struct Lengths {
    line: usize,
    facts: usize,
}

impl Lengths {
    pub(super) fn split<'a>(&self, text: &'a [u8]) -> (&'a [u8], &'a [u8], &'a [u8]) {
        let (line, rest) = text.split_at(self.line);
        (line, &rest[..self.facts], &rest[self.facts..])
    }
}

impl Summarise {
    fn write(&self, game: &Game, text: &mut Vec<u8>) -> Result<(Lengths, Option<AnyPosition>), Fault> {
        let start = text.len();
        let last = write_line(game, self.cpu, text)?;
        let line = text.len() - start;
        write_facts(game, text);
        let facts = text.len() - start - line;
        if !self.is_elsewhere {
            copy::detach(game, text);
        }
        Ok((Lengths { line, facts }, last))
    }
}

impl Output for Summarise {
    type Item = Lengths;
    const WRITES: bool = false;

    fn take(&self, game: &Game, text: &mut Vec<u8>) -> Result<Lengths, Fault> {
        self.write(game, text).map(|(lengths, _)| lengths)
    }

    fn validate(
        &self,
        game: &Game,
        cpu: Cpu,
        text: &mut Vec<u8>,
        item: &mut Option<Lengths>,
    ) -> Result<Option<AnyPosition>, Fault> {
        if game.has_variations() || !cpu.accelerates() {
            return game.validate(cpu);
        }
        let (lengths, last) = self.write(game, text)?;
        *item = Some(lengths);
        Ok(last)
    }
}

/// The start without its move counters, and two bytes for each move. Gives the last position, which a diagram lacks.
fn write_line(game: &Game, cpu: Cpu, out: &mut Vec<u8>) -> Result<Option<AnyPosition>, Fault> {
    if game.is_diagram() {
        out.extend(game.tag("FEN").unwrap_or_default().trim().bytes().chain([SEPARATOR]));
        return Ok(None);
    }
    let start = game.starting_position()?;
    if !start.repeats(&Variant::Standard.start()) {
        out.extend([start.variant().symbol(), &start.setup().key()].concat().bytes());
    }
    out.push(SEPARATOR);
    let last = cpu.run(
        #[inline(always)]
        || {
            game.replay(
                #[inline(always)]
                |ply| {
                    out.extend_from_slice(&ply.mv.code().to_le_bytes());
                    ControlFlow::Continue(())
                },
            )
        },
    );
    last.map(Some)
}

/// Only a short game is told apart by its month, day and round, so a longer one leaves them unknown.
fn write_facts(game: &Game, out: &mut Vec<u8>) {
    let plies = game.plies() as u32;
    let is_short = plies < TELLING_PLIES;
    let known_tags = game.tags().iter().filter(|tag| is_known(game, tag)).count() as u32;
    out.extend_from_slice([plies, annotations(game, plies), known_tags].map(u32::to_le_bytes).as_flattened());
    let result = game.result();
    out.push(if result == GameResult::Unknown { 0 } else { 1 + result as u8 });
    let [year, month, day] = match tag_values::days(game) {
        Some(days) if !is_short => [(days.start() / 10_000) as u16, 0, 0],
        _ => {
            let date = values::date_played(game);
            let number = |digits| str::from_utf8(digits).ok().and_then(|text| text.parse().ok()).unwrap_or(0);
            [&date[..4], &date[4..6], &date[6..]].map(number)
        }
    };
    out.extend_from_slice(&year.to_le_bytes());
    out.extend_from_slice(&if is_short { [month as u8, day as u8] } else { [0, 0] });
    for name in &["White", "Black", "Round"][..if is_short { 3 } else { 2 }] {
        if let Some(tag) = game.find_tag(name) {
            out.extend_from_slice(&game.tag_bytes(tag));
        }
        out.push(SEPARATOR);
    }
}

/// Each comment, each NAG and each move of a variation counts once.
fn annotations(game: &Game, plies: u32) -> u32 {
    let counted = game.tokens().iter().filter(|token| match token.kind {
        TokenKind::Move(_) | TokenKind::Annotation | TokenKind::Glyph(_) => true,
        TokenKind::Comment(_) => !game.raw(token.span).trim_ascii().is_empty(),
        TokenKind::OpenVariation | TokenKind::CloseVariation => false,
    });
    counted.count() as u32 - plies
}

/// Many programs write 0 for an unrated player, and zeros for an unknown date.
fn is_known(game: &Game, tag: &Tag) -> bool {
    let (name, value) = (game.raw(tag.name), game.raw(tag.value));
    let is_zero = || value.iter().all(|byte| b"0.".contains(byte));
    values::is_known(value) && !(is_zero() && (name.ends_with(b"Elo") || name.ends_with(b"Date")))
}

/// A game's place, and then what `write_facts` wrote.
#[derive(Clone, Copy)]
pub(super) struct Facts<'a>(pub &'a [u8]);

impl<'a> Facts<'a> {
    fn number(self, index: usize) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[index])
    }

    pub fn place(self) -> Place {
        self.number(0)
    }

    pub fn plies(self) -> u32 {
        self.number(1)
    }

    /// The best copy has the greatest.
    pub fn merit(self) -> [u32; 3] {
        [1, 2, 3].map(|index| self.number(index))
    }

    /// The result, the year, the month and the day. An unknown one is empty.
    pub fn result_and_date(self) -> [&'a [u8]; 4] {
        let known = |bytes: &'a [u8]| if bytes.iter().all(|&byte| byte == 0) { &[] } else { bytes };
        [16..17, 17..19, 19..20, 20..21].map(|range| known(&self.0[range]))
    }

    fn text(self, index: usize) -> &'a str {
        let bytes = self.0[21..].split(|&byte| byte == SEPARATOR).nth(index).unwrap_or_default();
        str::from_utf8(bytes).unwrap_or_default()
    }

    pub fn white(self) -> &'a str {
        self.text(0)
    }

    pub fn black(self) -> &'a str {
        self.text(1)
    }

    pub fn round(self) -> &'a str {
        self.text(2)
    }
}
