//! Streams games from an input, holding little more than the current one.

use std::io;

use super::foreign::{self, SIGNATURE_BYTES};
use super::input::Input;
use super::outline::Outline;
use super::scan::{Detail, Preamble, Start, scan};
use super::{Cause, Fault, Game, Options, ParseError, Place};

const READ_BYTES: usize = 256 << 10;
/// Room past the limit for the start of the next game, which is how a game's end is known.
pub(super) const LOOKAHEAD: usize = 1 << 20;
/// Up to this size, an unfinished game is scanned again as soon as any more of it arrives.
const SMALL_GAME: usize = 16 << 10;
/// Past this size, a game's end is found before its tokens are stored.
const HUGE_GAME: usize = 4 << 20;

pub struct Reader {
    /// `None` once it has ended, or its current member has.
    pub(super) input: Option<Input>,
    pub(super) later_members: Option<Input>,
    pub(super) member_start: u64,
    pub(super) notices: Vec<ParseError>,
    /// Why the input ended early.
    pub(super) breakage: Option<String>,
    pub(super) options: Options,
    pub(super) buffer: Vec<u8>,
    /// The current game starts here, and the bytes after `filled` mean nothing.
    pub(super) start: usize,
    pub(super) filled: usize,
    pub(super) place: Place,
    pub(super) outline: Outline,
    pub(super) state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    /// No game yet: the input may still turn out not to be PGN.
    Opening(Preamble),
    /// `outline` describes the game at `start`.
    OnGame,
    BetweenGames,
}

impl Reader {
    pub fn new(input: impl Into<Input>, options: Options) -> Reader {
        Reader { input: Some(input.into()), ..Reader::from_bytes(Vec::new(), options) }
    }

    /// Reads uncompressed UTF-8 or Windows-1252.
    pub fn from_bytes(buffer: Vec<u8>, options: Options) -> Reader {
        Reader {
            input: None,
            later_members: None,
            member_start: 0,
            notices: Vec::new(),
            breakage: None,
            options,
            start: 0,
            filled: buffer.len(),
            buffer,
            place: Place::default(),
            outline: Outline::default(),
            state: State::Opening(Preamble::Nothing),
        }
    }

    /// For an input that starts `offset` bytes into its file.
    #[must_use]
    pub fn starting_at(mut self, offset: u64) -> Reader {
        self.place.offset = offset;
        self
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Steps to the next game, good or bad. Only a failure of the input itself is an error.
    pub fn advance(&mut self) -> io::Result<bool> {
        self.step(Detail::Moves)
    }

    /// Steps to the next game, but may leave its moves unread until [`Reader::read_moves`].
    pub fn skim(&mut self) -> io::Result<bool> {
        self.step(Detail::Skim)
    }

    pub fn read_moves(&mut self) {
        if self.outline.skimmed && !self.outline.fault.as_ref().is_some_and(|fault| fault.cause.is_limit()) {
            // A batch may lack the text that showed where the game ends, so its bounds must stay.
            let (body, extent) = (self.outline.body.clone(), self.outline.extent);
            let ends_member = self.outline.ends_member;
            let text = &self.buffer[self.start..self.start + body.end];
            scan(text, Start::Known(body.start), true, Detail::Moves, &self.options, &mut self.outline);
            (self.outline.extent, self.outline.ends_member) = (extent, ends_member);
        }
    }

    /// The game that the last step reached.
    #[inline(always)]
    pub fn game(&self) -> Game<'_> {
        Game::new(&self.buffer[self.start..self.start + self.outline.extent], &self.outline, self.place)
    }

    pub(super) fn pending(&self) -> &[u8] {
        &self.buffer[self.start..self.filled]
    }

    pub(super) fn has_ended(&self) -> bool {
        self.input.is_none()
    }

    pub(super) fn is_broken(&self) -> bool {
        self.breakage.is_some()
    }

    fn step(&mut self, detail: Detail) -> io::Result<bool> {
        while !self.step_in_member(detail)? {
            if !self.enter_next_member() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn step_in_member(&mut self, detail: Detail) -> io::Result<bool> {
        self.leave_game()?;
        if self.state == State::Opening(Preamble::Nothing) {
            self.fill_to(SIGNATURE_BYTES)?;
            if let Some(kind) = foreign::identify(self.pending()) {
                self.input = None;
                return Ok(self.refuse_rest(Cause::NotPgn(kind)));
            }
        }
        let most = self.options.game_limit() + LOOKAHEAD;
        loop {
            let text = &self.buffer[self.start..self.filled.min(self.start.saturating_add(2 * most))];
            let (length, is_final) = (text.len(), self.input.is_none() && text.len() == self.pending().len());
            let first_pass = if length > HUGE_GAME { Detail::Skim } else { detail };
            let start =
                if self.place.offset == self.member_start { Start::OfInput } else { Start::AfterGame };
            let scanned = scan(text, start, is_final, first_pass, &self.options, &mut self.outline);
            match scanned.found {
                Ok(()) if scanned.starved && length < most && self.outruns_limit(length)? => {
                    self.cut_short(self.pending().len().min(most));
                }
                _ if scanned.starved && length < most => {
                    self.fill_to(if length < SMALL_GAME { length + 1 } else { most.min(2 * length) })?;
                    continue;
                }
                Err(preamble) if scanned.starved => {
                    self.note_preamble(preamble);
                    self.discard_lines(length);
                    continue;
                }
                Err(preamble) => return Ok(self.finish(preamble)),
                Ok(()) if scanned.starved && self.outline.body.start > LOOKAHEAD / 2 => {
                    self.discard(self.outline.body.start);
                    continue;
                }
                Ok(()) if scanned.starved => self.cut_short(length),
                Ok(()) if detail != first_pass => self.read_moves(),
                Ok(()) => {}
            }
            self.state = State::OnGame;
            self.blame_breakage();
            return Ok(true);
        }
    }

    pub(super) fn pass_game(&mut self) {
        self.discard(self.outline.extent);
        self.place.game_number += 1;
        self.state = State::BetweenGames;
    }

    fn leave_game(&mut self) -> io::Result<()> {
        if self.state == State::OnGame {
            self.pass_game();
        }
        self.outline.extent = 0;
        self.pass_truncated()
    }

    /// A stream that broke inside a game spoils that game.
    fn blame_breakage(&mut self) {
        let is_last = self.outline.extent == self.pending().len();
        if let Some(reason) = self.breakage.take_if(|_| is_last && self.outline.result.is_none()) {
            self.outline.overrule(Fault { offset: self.outline.extent, cause: Cause::BrokenStream(reason) });
        }
    }

    fn note_preamble(&mut self, preamble: Preamble) {
        if let State::Opening(earlier) = self.state {
            self.state = State::Opening(earlier.max(preamble));
        }
    }

    /// With no game left, reports what is wrong with the input as a whole.
    fn finish(&mut self, preamble: Preamble) -> bool {
        self.note_preamble(preamble);
        match (self.breakage.take(), self.state) {
            (Some(reason), _) => self.refuse_rest(Cause::BrokenStream(reason)),
            (None, State::Opening(Preamble::Binary)) => self.refuse_rest(Cause::NotPgn("it is binary data")),
            (None, State::Opening(Preamble::Prose)) => {
                self.refuse_rest(Cause::NotPgn("it has no tags or moves"))
            }
            _ => false,
        }
    }

    fn refuse_rest(&mut self, cause: Cause) -> bool {
        self.outline.reset();
        self.outline.extent = self.pending().len();
        self.outline.fault = Some(Fault { offset: 0, cause });
        self.state = State::OnGame;
        true
    }

    pub(super) fn discard(&mut self, length: usize) {
        self.place = self.place.after(&self.pending()[..length]);
        self.start += length;
    }

    /// Discards about `length` bytes, but keeps a line's end, so that what follows is known to start a line.
    pub(super) fn discard_lines(&mut self, length: usize) {
        let nearby = length.saturating_sub(LOOKAHEAD / 8).max(1);
        let text = &self.pending()[..length];
        let last_word =
            memchr::memrchr2(b'\n', b'\r', &text[nearby..]).map(|end| text[..nearby + end].trim_ascii_end());
        self.discard(last_word.map_or(length, |text| text.len().saturating_sub(1).max(nearby)));
    }

    /// Reads until `wanted` bytes are pending, or the input ends.
    pub(super) fn fill_to(&mut self, wanted: usize) -> io::Result<()> {
        while let Some(input) = self.input.as_mut().filter(|_| self.filled - self.start < wanted) {
            if self.start > 0 {
                self.buffer.copy_within(self.start..self.filled, 0);
                (self.start, self.filled) = (0, self.filled - self.start);
            }
            // Small inputs are common, so the buffer grows to its working size only as it is used.
            let room =
                wanted.max(READ_BYTES.min(4 * self.place.offset as usize)).max(self.filled + SMALL_GAME);
            if self.buffer.len() < room {
                self.buffer.resize(room, 0);
            }
            let piece = input.read(&mut self.buffer[self.filled..room])?;
            self.accept(piece);
        }
        Ok(())
    }
}
