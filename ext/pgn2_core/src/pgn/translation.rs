//! Finding the language of a game's piece letters, by which alphabet replays it.

use super::outline::Outline;
use super::text::{decode_letters, excerpt};
use super::{Cause, Fault, Game, Language, Options, Place, Token, TokenKind, Warning};
use crate::rules::{MovePattern, Mover};
use crate::variants::{AnyMove, AnyPosition};

/// A game's moves in one language.
struct Reading {
    language: Language,
    patterns: Vec<MovePattern>,
    /// Up to the first that is illegal.
    played: Vec<AnyMove>,
    fault: Option<Fault>,
}

/// Gives the outline's moves their meaning in the language that `options` name, or else in the one that fits.
#[inline]
pub(super) fn translate(text: &[u8], options: &Options, outline: &mut Outline) {
    if options.language.is_some()
        || !options.strict && (outline.odd_moves || !moves_show_english(&outline.tokens))
    {
        translate_now(text, options.language, outline);
    }
}

/// No other language has a `Q`, or both an `N` and a `B`.
#[inline(always)]
pub(super) fn shows_english(knight: bool, bishop: bool, queen: bool) -> bool {
    knight & bishop | queen
}

#[inline]
fn moves_show_english(tokens: &[Token]) -> bool {
    let mut movers = 0;
    tokens.iter().any(|token| {
        if let TokenKind::Move(pattern) = token.kind {
            movers |= 1 << pattern.mover as u32;
        }
        let has = |mover| movers & 1 << mover as u32 != 0;
        shows_english(has(Mover::Knight), has(Mover::Bishop), has(Mover::Queen))
    })
}

#[inline(never)]
fn translate_now(text: &[u8], language: Option<Language>, outline: &mut Outline) {
    outline.given_language = language;
    let game = Game::new(text, outline, Place::default());
    let Ok(start) = game.starting_position() else { return };
    let stands_as_written = language.is_none_or(|given| given == Language::ENGLISH) && !outline.odd_moves;
    if stands_as_written && (language.is_some() || is_sound(&game, start)) {
        return;
    }
    let moves = Moves::of(&game, start);
    let chosen = match language {
        Some(language) => moves.in_given(language).map(|reading| (reading, None)),
        None => moves.in_likeliest(),
    };
    match chosen {
        Err(fault) => outline.misspelling = Some(fault.into()),
        Ok((reading, warning)) => {
            outline.language = warning.map(Box::new);
            let Some(reading) = reading else { return };
            let slots = outline.tokens.iter_mut().filter(|token| matches!(token.kind, TokenKind::Move(_)));
            slots.zip(reading.patterns).for_each(|(token, pattern)| token.kind = TokenKind::Move(pattern));
            outline.odd_moves = true;
        }
    }
}

/// Whether the game needs no second look: it is legal, or has too few piece moves to show another language.
fn is_sound(game: &Game, start: AnyPosition) -> bool {
    let is_piece_move =
        |token: &&Token| matches!(token.kind, TokenKind::Move(pattern) if pattern.mover != Mover::Pawn);
    let play = |position: &mut AnyPosition, pattern, token: &Token| {
        game.play(position, pattern, token, crate::cpu::Cpu::detect()).map(|_| true)
    };
    game.tokens().iter().filter(is_piece_move).nth(1).is_none() || game.walk(start, play).is_ok()
}

struct Moves<'a> {
    game: &'a Game<'a>,
    start: AnyPosition,
    words: Vec<(&'a Token, String)>,
}

impl<'a> Moves<'a> {
    fn of(game: &'a Game<'a>, start: AnyPosition) -> Moves<'a> {
        let moves = game.tokens().iter().filter(|token| matches!(token.kind, TokenKind::Move(_)));
        let words =
            moves.map(|token| (token, decode_letters(game.raw(token.span)).map(|found| found.0).collect()));
        Moves { game, start, words: words.collect() }
    }

    /// The error is the index of the first word that the language cannot spell.
    fn patterns(&self, language: Language) -> Result<Vec<MovePattern>, usize> {
        self.words.iter().enumerate().map(|(index, (_, word))| language.parse(word).ok_or(index)).collect()
    }

    fn replay(&self, language: Language, patterns: Vec<MovePattern>) -> Reading {
        let mut played = Vec::new();
        let walked = self.game.walk(self.start, |position, _, token| {
            let mv = position
                .resolve(patterns[played.len()])
                .map_err(|reason| self.game.illegal(position, token, reason))?;
            position.play(mv);
            played.push(mv);
            Ok(true)
        });
        Reading { language, patterns, played, fault: walked.err() }
    }

    fn unknown_word(&self, index: usize) -> Fault {
        let span = self.words[index].0.span;
        Fault { offset: span.range().start, cause: Cause::UnknownWord(excerpt(self.game.raw(span))) }
    }

    /// Moves that are not English must be legal: kept as written, they would later be read as English.
    fn in_given(&self, language: Language) -> Result<Option<Reading>, Fault> {
        let patterns = self.patterns(language).map_err(|index| self.unknown_word(index))?;
        if language == Language::ENGLISH {
            return Ok(None);
        }
        let mut reading = self.replay(language, patterns);
        reading.fault.take().map_or(Ok(Some(reading)), Err)
    }

    /// The reading, which is `None` for English, and what to say of it.
    fn in_likeliest(&self) -> Result<(Option<Reading>, Option<Fault>), Fault> {
        let english = self.patterns(Language::ENGLISH);
        let first_foreign = english.as_ref().err().copied().or_else(|| {
            self.words.iter().position(|(_, word)| word.starts_with('P') && !word.starts_with("P@"))
        });
        if first_foreign.is_none() && is_sound(self.game, self.start) {
            return Ok((None, None));
        }
        let mut readings: Vec<Reading> = Vec::new();
        for language in Language::all() {
            let unseen = |patterns: &Vec<_>| readings.iter().all(|known| known.patterns != *patterns);
            // A language that spells the game as English does adds nothing.
            let is_new =
                |patterns: &Vec<_>| language == Language::ENGLISH || english.as_ref() != Ok(patterns);
            let patterns = self.patterns(language).ok().filter(unseen).filter(is_new);
            readings.extend(patterns.map(|patterns| self.replay(language, patterns)));
        }
        let differences = |reading: &Reading| {
            english.iter().flatten().zip(&reading.patterns).filter(|(a, b)| a != b).count()
        };
        if first_foreign.is_none() {
            // English letters are taken for others only on strong evidence, or a slip would pass for a language.
            readings.retain(|reading| reading.fault.is_none() && differences(reading) >= 2);
        }
        readings.sort_by_key(|reading| std::cmp::Reverse(reading.played.len()));
        let mut readings = readings.into_iter();
        let Some(mut best) =
            readings.next().filter(|best| first_foreign.is_none_or(|first| best.played.len() > first))
        else {
            return english.map(|_| (None, None)).map_err(|index| self.unknown_word(index));
        };
        let rival = readings
            .find(|other| other.fault.is_none() && other.played != best.played)
            .map(|other| other.language);
        let offset = self.words[first_foreign.unwrap_or(0)].0.span.range().start;
        let warning = match rival {
            Some(rival) => Some(Warning::TwoLanguages { taken: best.language, rival }.at(offset)),
            None => (best.language != Language::ENGLISH).then(|| Warning::Language(best.language).at(offset)),
        };
        match best.fault.take() {
            _ if best.language == Language::ENGLISH => Ok((None, warning)),
            Some(fault) => Err(fault),
            None => Ok((Some(best), warning)),
        }
    }
}
