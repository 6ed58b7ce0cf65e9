//! The tokenizer. It outlines one game of a text, and finds where the next begins.
//!
//! A fault never moves a boundary: the first one is noted, and scanning goes on as usual. That is
//! why one bad game cannot cost another.
//!
//! `lane`, `skim` and `proofread` are accelerators for `movetext`, and `plain_tags` is one for `tags`.

/// Runs `$work` compiled for the CPU, with `$avx2` the proof of AVX2 or else `None`, known to the compiler.
macro_rules! tuned {
    ($cpu:expr, |$avx2:ident| $work:expr) => {
        if let Some(proof) = $cpu.avx2() {
            $cpu.run(
                #[inline(always)]
                || {
                    let $avx2 = Some(proof);
                    $work
                },
            )
        } else {
            let $avx2 = None;
            $work
        }
    };
}

mod between;
mod block;
mod comments;
pub mod cut;
mod emphasis;
mod ending;
mod labels;
mod landmarks;
mod lane;
pub(super) mod lines;
mod looks;
mod markup;
mod movetext;
mod plain_tags;
pub(super) mod proofread;
mod result;
mod sections;
mod skim;
pub(super) mod skipped;
mod source;
mod strict;
mod tags;
mod words;

pub(super) use between::Preamble;
use sections::TagNames;
use source::Source;

use super::outline::Outline;
use super::translation::translate;
use super::{Cause, Fault, Options, Span, Token, TokenKind, Warning};

/// More warnings than this about one game would say nothing new.
const MOST_WARNINGS: usize = 4;

/// How much of a game to outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Detail {
    /// The tags and the result. Plain movetext is passed over.
    Skim,
    Moves,
}

pub(super) struct Scan {
    /// `Err` when the text holds no game, with what it holds instead.
    pub found: Result<(), Preamble>,
    /// More text could change the answer.
    pub starved: bool,
}

/// How to find the start of a text's first game.
#[derive(Clone, Copy)]
pub(super) enum Start {
    OfInput,
    AfterGame,
    /// An earlier scan found it here.
    Known(usize),
}

/// Outlines the first game of `text`, which is all the rest of the input if `is_final`.
pub(super) fn scan(
    text: &[u8],
    start: Start,
    is_final: bool,
    detail: Detail,
    options: &Options,
    outline: &mut Outline,
) -> Scan {
    outline.reset();
    let mut scanner = Scanner {
        source: Source::new(text, options.strict).on(options.cpu),
        is_final,
        options,
        outline,
        at: 0,
        open_variations: Vec::new(),
        move_number: None,
        tokens_before_moves: 0,
        tag_names: None,
        emphasis: 0,
        has_pockets: None,
    };
    scanner.source.starts_line = matches!(start, Start::OfInput);
    let found = match start {
        Start::OfInput => scanner.source.first_game(),
        Start::AfterGame => scanner.source.next_game(0),
        Start::Known(start) => Ok(start),
    };
    if let (Start::AfterGame, Ok(start @ 1..)) = (start, found) {
        scanner.refuse_leftover(start);
    }
    let found = found.map(|start| scanner.game(start, detail));
    let starved = !is_final && (found.is_err() || scanner.source.is_starved());
    // Where such a game ends can hang on the moves before its result.
    if outline.fault.as_ref().is_some_and(|fault| outline.skimmed && fault.cause == Cause::MovesAfterResult) {
        return scan(text, start, is_final, Detail::Moves, options, outline);
    }
    Scan { starved, found }
}

struct Scanner<'a> {
    source: Source<'a>,
    is_final: bool,
    options: &'a Options,
    outline: &'a mut Outline,
    at: usize,
    /// Where each variation that is still open began.
    open_variations: Vec<usize>,
    /// A move number that no move has followed yet.
    move_number: Option<Span>,
    /// This many tokens are known to hold no move.
    tokens_before_moves: usize,
    tag_names: Option<TagNames>,
    /// How many asterisks have opened Markdown emphasis.
    emphasis: usize,
    /// Whether the game may have drops, once one has come up.
    has_pockets: Option<bool>,
}

impl Scanner<'_> {
    fn game(&mut self, start: usize, detail: Detail) {
        self.at = start;
        self.outline.body = start..start;
        self.outline.movetext = start;
        if self.tag_section() {
            let skims =
                detail == Detail::Skim && self.options.cpu.accelerates() && self.outline.fault.is_none();
            let found = if skims { tuned!(self.options.cpu, |avx2| self.skim(avx2)) } else { None };
            self.outline.skimmed |= found.is_some();
            if found.is_none_or(|(result, place)| self.result(result, place.start, place.end).is_continue()) {
                self.movetext();
            }
        }
        self.check_ending();
        // The start of the next game must be in sight, or a result may yet turn out to be longer.
        if self.outline.extent + 8 > self.source.len() {
            self.source.starve();
        }
        if self.outline.body.len() > self.options.game_limit() {
            self.outline.overrule(Fault { offset: start, cause: Cause::TooLong(self.options.game_limit()) });
        }
        if !self.outline.skimmed && !self.outline.is_bad() {
            translate(self.source.text, self.options, self.outline);
        }
    }

    /// Ends the game, with the next one starting at `next_game`.
    fn end(&mut self, next_game: usize) {
        self.outline.extent = next_game;
    }

    /// Moves on to `end`, past something that belongs to the game.
    #[inline(always)]
    fn consume(&mut self, end: usize) {
        self.at = end;
        self.outline.body.end = end;
    }

    #[inline(always)]
    fn push(&mut self, kind: TokenKind, start: usize, end: usize) {
        self.outline.tokens.push(Token { kind, span: Span::new(start, end) });
    }

    #[cold]
    fn fault(&mut self, offset: usize, cause: impl FnOnce() -> Cause) {
        if self.outline.fault.is_none() {
            let fault = Fault { offset, cause: cause() };
            if fault.cause.is_damage() {
                self.outline.fault = Some(fault);
            } else {
                self.outline.misspelling.get_or_insert_with(|| fault.into());
            }
        }
    }

    #[cold]
    fn warn(&mut self, offset: usize, warning: Warning) {
        if self.outline.warnings.len() < MOST_WARNINGS {
            self.outline.warnings.push(warning.at(offset));
        }
    }

    /// Notes a spelling that the standard lacks, which only strict reading refuses.
    fn nonstandard(&mut self, start: usize, end: usize) {
        if self.options.strict {
            let quoted = self.source.excerpt(start, end);
            self.fault(start, || Cause::NotStandard(format!("{quoted:?}")));
        }
    }
}
