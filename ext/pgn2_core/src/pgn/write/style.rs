//! How moves are spelled.

use super::Word;
use crate::cpu::Cpu;
use crate::pgn::Language;
use crate::rules::spelling::piece_kind;
use crate::rules::{Move, MovePattern, Mover, Position, Setup};
use crate::variants::{AnyMove, AnyPosition};

/// Print uses White's figurines for both sides.
const FIGURINES: [&str; 6] = ["♙", "♘", "♗", "♖", "♕", "♔"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    San,
    Lan,
    Uci,
    Figurine,
}

impl Notation {
    pub const ALL: [(&str, Notation); 4] = [
        ("san", Notation::San),
        ("lan", Notation::Lan),
        ("uci", Notation::Uci),
        ("figurine", Notation::Figurine),
    ];

    pub fn named(name: &str) -> Option<Notation> {
        Notation::ALL.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|found| found.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub notation: Notation,
    /// Of the piece letters, which figurines do not have, and UCI only in drops.
    pub language: Language,
}

impl Style {
    pub const STANDARD: Style = Style { notation: Notation::San, language: Language::ENGLISH };

    /// The name of `mv`, which must be legal in `position`.
    pub fn name(self, position: &AnyPosition, mv: AnyMove) -> Word {
        let english = match self.notation {
            Notation::San | Notation::Figurine => position.san(mv),
            Notation::Lan => position.lan(mv),
            Notation::Uci => position.uci(mv),
        };
        english.bytes().fold(Word::default(), |name, letter| {
            let is_translated = self != Style::STANDARD && letter.is_ascii_uppercase();
            match is_translated.then(|| piece_kind(letter)).flatten() {
                Some(kind) if self.notation == Notation::Figurine => name.and(FIGURINES[kind.index()]),
                Some(kind) => name.and(self.language.letter(kind)),
                None => name.and_byte(letter),
            }
        })
    }
}

/// An accelerator for [`Style::name`]: SAN that has no hint and hides no capture is canonical if it is legal, but for
/// its check sign. Gives the well-formed SAN in the first `length` bytes of `text` without that, if it is such.
#[inline(always)]
pub(super) fn unsigned_name(
    text: &[u8],
    length: usize,
    pattern: MovePattern,
    before: &Setup,
) -> Option<Word> {
    // Which piece moves is unpredictable, so none of these tests is a branch of its own.
    let has_no_hint =
        (pattern.mover == Mover::Pawn) | (pattern.files & pattern.ranks == MovePattern::ANYWHERE);
    let castles = matches!(pattern.mover, Mover::ShortCastle | Mover::LongCastle);
    let hides_capture = !pattern.capture & !castles & before.board.occupied().intersects(pattern.to);
    if !has_no_hint | hides_capture | (pattern.mover == Mover::Pass) {
        return None;
    }
    without_sign(text, length)
}

/// The same for most other SAN, once it has been played: a capture by the b-pawn, or a piece's move that needs its file.
pub(super) fn hinted_name(
    text: &[u8],
    length: usize,
    pattern: MovePattern,
    (before, mv, after): (&Position, Move, &Setup),
    cpu: Cpu,
) -> Option<Word> {
    let needs_file = || {
        let is_piece = matches!(pattern.mover, Mover::Knight | Mover::Bishop | Mover::Rook | Mover::Queen);
        // The hint picked one piece, so no rival is on its file.
        let rival = MovePattern { files: !pattern.files, ..pattern };
        is_piece && pattern.ranks == MovePattern::ANYWHERE && pattern.capture == mv.is_capture() && {
            *before
        }
        .play_written(rival, cpu)
        .is_ok()
    };
    (pattern.is_canonical(mv, after) || needs_file()).then(|| without_sign(text, length))?
}

#[inline(always)]
fn without_sign(text: &[u8], length: usize) -> Option<Word> {
    let has_sign = matches!(text[length - 1], b'+' | b'#');
    Some(Word::start_of(*text.first_chunk()?, length - usize::from(has_sign)))
}

#[inline(always)]
pub(super) fn with_check_sign(name: Word, after: &AnyPosition) -> Word {
    after.check_sign().map_or(name, |sign| name.and_byte(sign as u8))
}
