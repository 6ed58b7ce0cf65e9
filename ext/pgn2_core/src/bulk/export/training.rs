//! Training data: a record of fixed size for each move of the main line. `docs/training-data.md` has the layout.

use std::ops::ControlFlow;

use super::PerPosition;
use crate::bulk::Output;
use crate::cpu::Cpu;
use crate::pgn::{Fault, Game, GameResult, Ply};
use crate::rules::{CastlingSide, Color, PASS, PieceKind};
use crate::variants::AnyPosition;

pub const RECORD_BYTES: usize = 120;
/// More than most batches have, so that their records are not moved as they grow.
const BATCH_RECORDS: usize = 3000;
const NO_SQUARE: u8 = -1_i8 as u8;
/// Far from the three results, so that a model cannot quietly learn it as a draw.
const UNFINISHED: i8 = i8::MIN;

pub struct TrainingData;

impl TrainingData {
    /// Gives the last position, which a diagram lacks.
    fn write_game(
        game: &Game,
        cpu: Cpu,
        out: &mut Vec<u8>,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<Option<AnyPosition>, Fault> {
        if game.is_diagram() {
            return Ok(None);
        }
        let result = match game.result() {
            GameResult::WhiteWins => 1,
            GameResult::Draw => 0,
            GameResult::BlackWins => -1,
            GameResult::Unknown => UNFINISHED,
        };
        if out.is_empty() {
            out.reserve(BATCH_RECORDS * RECORD_BYTES);
        }
        let mut number = 0_u32;
        let last = cpu.run(
            #[inline(always)]
            || {
                game.replay(
                    #[inline(always)]
                    |ply| {
                        number += 1;
                        if !wanted(number as usize - 1) {
                            return ControlFlow::Continue(());
                        }
                        // Filled in place: copying a record that was just written field by field would stall.
                        out.extend_from_slice(&[0; RECORD_BYTES]);
                        fill(out.last_chunk_mut().expect("it was just added"), &ply, number, result);
                        ControlFlow::Continue(())
                    },
                )
            },
        );
        last.map(Some)
    }
}

impl Output for TrainingData {
    type Item = ();

    fn is_bulky(&self) -> bool {
        true
    }

    fn take(&self, game: &Game, text: &mut Vec<u8>) -> Result<(), Fault> {
        self.take_where(game, text, every_position)
    }

    fn validate(
        &self,
        game: &Game,
        cpu: Cpu,
        text: &mut Vec<u8>,
        item: &mut Option<()>,
    ) -> Result<Option<AnyPosition>, Fault> {
        if game.has_variations() || !cpu.accelerates() {
            return game.validate(cpu);
        }
        TrainingData::write_game(game, cpu, text, every_position).inspect(|_| *item = Some(()))
    }
}

impl PerPosition for TrainingData {
    fn take_where(
        &self,
        game: &Game,
        text: &mut Vec<u8>,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<(), Fault> {
        TrainingData::write_game(game, Cpu::detect(), text, wanted).map(drop)
    }
}

fn every_position(_: usize) -> bool {
    true
}

#[inline(always)]
fn fill(record: &mut [u8; RECORD_BYTES], ply: &Ply, number: u32, result: i8) {
    let position = ply.before;
    let counter = |count: u32| u16::try_from(count).unwrap_or(u16::MAX).to_le_bytes();
    let [piece, from, to, promotion] = move_fields(ply);
    for (side, color) in [Color::White, Color::Black].into_iter().enumerate() {
        for (index, kind) in PieceKind::all().into_iter().enumerate() {
            let pieces = position.board.piece_parts(color, kind);
            record[8 * (6 * side + index)..][..8].copy_from_slice(&pieces.inner().to_le_bytes());
        }
    }
    record[96..104].copy_from_slice(&position.castling.inner().to_le_bytes());
    record[104..108].copy_from_slice(&number.to_le_bytes());
    record[108..110].copy_from_slice(&counter(position.halfmove));
    record[110..112].copy_from_slice(&counter(position.fullmove));
    record[112] = position.turn.is_white().into();
    record[113] = position.legal_en_passant().map_or(NO_SQUARE, |to| to.inner());
    record[114] = position.chess960.into();
    record[115..].copy_from_slice(&[piece, from, to, promotion, result as u8]);
}

/// The piece, its two squares as UCI has them, and its promotion. A null move is all zeros.
#[inline(always)]
fn move_fields(&Ply { before, mv: whole, .. }: &Ply) -> [u8; 4] {
    let mv = whole.on_board();
    if mv == PASS {
        return [0; 4];
    }
    let code = |kind: Option<PieceKind>| kind.map_or(0, |kind| kind.index() as u8 + 1);
    let two_steps = CastlingSide::of(mv).filter(|_| !before.chess960);
    let to = two_steps.map_or(mv.to(), |side| side.king_target(before.turn));
    [
        code(whole.dropped().or(before.board.kind_at(mv.from()))),
        mv.from().inner(),
        to.inner(),
        code(whole.promotion()),
    ]
}
