//! All that a worker can make of one game for the file.

use std::collections::BTreeSet;

use crate::bulk::Output;
use crate::cpu::Cpu;
use crate::database::format::facts::GameFacts;
use crate::database::format::index_builder::Entry;
use crate::database::format::keys::{self, State};
use crate::database::format::{columns, lines, texts};
use crate::pgn::{Checking, Fault, Game, Gap, Shape, TokenKind, tag_values};
use crate::query::Material;
use crate::rules::packed::PackedMoves;
use crate::rules::{Board, Color, Move, PASS, PieceKind, Position, packed};
use crate::variants::{AnyMove, AnyPosition, PositionRef};

/// Takes the games of one input, after each of which there is at least this gap.
pub struct Encode(pub Gap);

/// Its text is the game's record, its line and its tags.
pub struct Encoded {
    pub(super) record_bytes: usize,
    pub(super) line_bytes: usize,
    pub(super) body_bytes: usize,
    pub(super) depth: usize,
    pub(super) facts: GameFacts,
    pub(super) line_key: u64,
    pub(super) entries: Vec<Entry>,
}

impl Output for Encode {
    type Item = Encoded;
    const CHECKING: Checking = Checking::Legality;
    const WRITES: bool = false;

    fn take(&self, game: &Game, text: &mut Vec<u8>) -> Result<Encoded, Fault> {
        self.encode(game, Cpu::detect(), text).map(|(encoded, _)| encoded)
    }

    fn validate(
        &self,
        game: &Game,
        cpu: Cpu,
        text: &mut Vec<u8>,
        item: &mut Option<Encoded>,
    ) -> Result<Option<AnyPosition>, Fault> {
        if !cpu.accelerates() {
            return game.validate(cpu);
        }
        let (encoded, last) = self.encode(game, cpu, text)?;
        *item = Some(encoded);
        Ok(last)
    }
}

impl Encode {
    /// Also gives the last position, which a diagram lacks.
    fn encode(
        &self,
        game: &Game,
        cpu: Cpu,
        text: &mut Vec<u8>,
    ) -> Result<(Encoded, Option<AnyPosition>), Fault> {
        let start = match game.starting_position() {
            Err(_) if game.is_diagram() => None,
            start => Some(start?),
        };
        let (mut line, mut last) = (Line::with_room(game.tokens().len()), None);
        if let Some(start) = start {
            match start.standard() {
                Some(start) => line.note(start, true),
                None => line.note_variant(&start.board),
            }
            let (_, end) = game.validate_from(
                start,
                cpu,
                #[inline(always)]
                |_, position, mv| match position {
                    PositionRef::Standard(position) => line.play(mv.on_board(), position),
                    PositionRef::Variant(position) => line.play_variant(mv, &position.board),
                },
            )?;
            last = Some(end);
        }
        let line_key = keys::line(&line.moves.0);
        line.entries.push(Entry::new(line_key, State::default()));

        let (shape, origin) = (game.shape()?, text.len());
        texts::put_game(text, &Shape { gap: shape.gap.max(self.0), ..shape }, game.bytes());
        let record_bytes = text.len() - origin;
        let standard = start.as_ref().and_then(AnyPosition::standard);
        lines::put_line(text, standard, if standard.is_some() { &line.moves.0 } else { &[] });
        let line_bytes = text.len() - origin - record_bytes;
        columns::put_tags(text, game);

        let ratings = Color::all().map(|color| tag_values::rating(game, color));
        let has_comments = game.tokens().iter().any(|token| matches!(token.kind, TokenKind::Comment(_)));
        let facts = GameFacts::new(game.result(), ratings, has_comments);
        let facts = if start.is_some() && standard.is_none() { facts.of_variant() } else { facts };
        let (body_bytes, depth, entries) = (game.body().len(), depth(game), line.entries);
        Ok((Encoded { record_bytes, line_bytes, body_bytes, depth, facts, line_key, entries }, last))
    }
}

/// How deeply its variations are nested.
fn depth(game: &Game) -> usize {
    let (mut depth, mut deepest) = (0_usize, 0);
    for token in game.tokens().iter().take_while(|_| game.has_variations()) {
        match token.kind {
            TokenKind::OpenVariation => depth += 1,
            TokenKind::CloseVariation => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

/// A main line so far.
struct Line {
    moves: PackedMoves,
    entries: Vec<Entry>,
    /// The entry of the last position, which is still without its next move.
    waiting: Option<usize>,
    /// The first entry that a position could repeat.
    repeatable: usize,
    /// The positions past those that are compared one by one.
    later: BTreeSet<u128>,
    pawns: u64,
}

impl Line {
    /// So many positions without a capture or a pawn's move are compared one by one.
    const COMPARED: usize = 64;

    fn with_room(plies: usize) -> Line {
        let (moves, entries) = (PackedMoves(Vec::with_capacity(2 * plies)), Vec::with_capacity(plies + 32));
        Line { moves, entries, waiting: None, repeatable: 0, later: BTreeSet::new(), pawns: 0 }
    }

    #[inline(always)]
    fn play(&mut self, mv: Move, after: &Position) {
        let packed = packed::pack(mv);
        self.moves.push(packed);
        if let Some(index) = self.waiting.take() {
            self.entries[index].set_next_move(packed);
        }
        self.note(after, mv != PASS && (mv.is_capture() || mv.is_promotion()));
    }

    #[inline(never)]
    fn play_variant(&mut self, mv: AnyMove, after: &Board) {
        self.moves.0.extend(mv.code().to_le_bytes());
        self.note_variant(after);
    }

    fn note_variant(&mut self, board: &Board) {
        self.entries.push(Entry::new(keys::variant_board(board), State::default()));
    }

    #[inline(always)]
    fn note(&mut self, position: &Position, has_new_material: bool) {
        let (board, pawns) = (&position.board, position.board.kind(PieceKind::Pawn).inner());
        let is_irreversible = has_new_material || pawns != self.pawns;
        if has_new_material {
            self.entries.push(Entry::new(keys::material(Material::sides_on(board)), State::default()));
        }
        if is_irreversible {
            (self.repeatable, self.pawns) = (self.entries.len(), pawns);
        }
        if keys::has_own_key(board) {
            let entry = Entry::new(keys::board(board), State::of(position));
            if !self.repeats(entry) {
                self.waiting = Some(self.entries.len());
                self.entries.push(entry);
            }
        } else if is_irreversible {
            self.entries.push(Entry::new(keys::structure(board), State::default()));
        }
    }

    #[inline(always)]
    fn repeats(&mut self, entry: Entry) -> bool {
        let earlier = &self.entries[self.repeatable..];
        let first = &earlier[..earlier.len().min(Line::COMPARED)];
        first.iter().any(|known| known.position() == entry.position())
            || first.len() == Line::COMPARED && !self.later.insert(entry.position())
    }
}
