//! The outputs of `pgn2 export`: tables of games or of moves, lists of positions, and training data.

mod notes;
mod row;
mod training;

use std::ops::ControlFlow;

use row::{Cell, Row};
pub use row::{Column, Syntax};
pub use training::TrainingData;

use super::{Output, WideRows};
use crate::pgn::{Fault, Game};
use crate::rules::{Setup, fen};

const MOVE_COLUMNS: [&str; 8] =
    ["game", "ply", "fen_before", "san", "uci", "clock_seconds", "eval_cp", "eval_mate"];
/// Tags whose values are whole numbers.
const NUMBER_SUFFIXES: [&str; 4] = ["Elo", "RatingDiff", "FideId", "PlyCount"];

/// Tag columns that are wider than this are held once for a game, and not once for each of its moves.
const WIDE_BYTES: usize = 1024;

pub struct Table {
    syntax: Syntax,
    per_move: bool,
    tags: Vec<String>,
    columns: Vec<Column>,
    /// The input's name, which starts each game's.
    file: String,
}

impl Table {
    pub fn new(syntax: Syntax, per_move: bool, tags: Vec<String>, file: String) -> Table {
        let (before, after): (&[_], &[_]) =
            if per_move { (&MOVE_COLUMNS, &[]) } else { (&["game"], &["plies", "moves"]) };
        let names =
            before.iter().copied().chain(tags.iter().map(String::as_str)).chain(after.iter().copied());
        let columns = names.enumerate().map(|(index, name)| Column::new(syntax, name, index == 0)).collect();
        Table { syntax, per_move, tags, columns, file }
    }

    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The cells from column `first` on, written once for all the rows of a game.
    fn cells(&self, first: usize, fill: impl FnOnce(&mut Row)) -> Vec<u8> {
        let mut text = Vec::new();
        fill(&mut Row::new(self.syntax, &self.columns[first..], &mut text));
        text
    }

    fn push_name(&self, game: &Game, row: &mut Row) {
        row.push(Cell::Label(&format!("{}:{}", self.file, game.place().offset)));
    }

    fn push_tags(&self, game: &Game, row: &mut Row) {
        for name in &self.tags {
            let value = if name == "Result" { Some(game.result().as_str().into()) } else { game.tag(name) };
            row.push(match &value {
                None => Cell::Null,
                Some(value) if NUMBER_SUFFIXES.iter().any(|suffix| name.ends_with(suffix)) => {
                    value.trim().parse().map_or(Cell::Null, Cell::Integer)
                }
                Some(value) => Cell::Text(value),
            });
        }
    }

    fn write_game(&self, game: &Game, out: &mut Vec<u8>) -> Result<(), Fault> {
        let (mut plies, mut moves) = (0, String::with_capacity(6 * game.tokens().len()));
        game.each_ply(|ply| {
            plies += 1;
            moves.push_str(&ply.before.san(ply.mv));
            moves.push(' ');
            ControlFlow::Continue(())
        })?;
        let mut row = Row::new(self.syntax, &self.columns, out);
        self.push_name(game, &mut row);
        self.push_tags(game, &mut row);
        row.push(Cell::Integer(plies));
        row.push(Cell::Text(moves.trim_end()));
        row.end();
        Ok(())
    }

    fn write_moves(&self, game: &Game, out: &mut Vec<u8>) -> Result<Option<WideRows>, Fault> {
        let head = self.cells(0, |row| self.push_name(game, row));
        let tail = self.cells(MOVE_COLUMNS.len(), |row| {
            self.push_tags(game, row);
            row.end();
        });
        let (mut number, mut starts) = (0, Vec::new());
        game.each_ply(|ply| {
            number += 1;
            let row_start = out.len();
            out.extend_from_slice(&head);
            let mut row = Row::new(self.syntax, &self.columns[1..], out);
            row.push(Cell::Integer(number));
            row.push(Cell::Fen(ply.before));
            row.push(Cell::Move(ply.before.san(ply.mv)));
            row.push(Cell::Move(ply.before.uci(ply.mv)));
            notes::push(game, &ply, &mut row);
            if tail.len() > WIDE_BYTES {
                starts.push(out.split_off(row_start));
            } else {
                out.extend_from_slice(&tail);
            }
            ControlFlow::Continue(())
        })?;
        Ok((!starts.is_empty()).then_some(WideRows { starts, ending: tail }))
    }
}

impl Output for Table {
    type Item = Option<WideRows>;

    fn is_bulky(&self) -> bool {
        self.per_move
    }

    fn take(&self, game: &Game, text: &mut Vec<u8>) -> Result<Option<WideRows>, Fault> {
        if self.per_move { self.write_moves(game, text) } else { self.write_game(game, text).map(|()| None) }
    }

    fn wide_rows(item: &mut Option<WideRows>) -> Option<WideRows> {
        item.take()
    }
}

/// A line for each position of the main line, the first included. A diagram has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Positions {
    Fen,
    Epd,
}

impl Output for Positions {
    type Item = ();

    fn is_bulky(&self) -> bool {
        true
    }

    fn take(&self, game: &Game, text: &mut Vec<u8>) -> Result<(), Fault> {
        let mut write = |position: &Setup| {
            match self {
                Positions::Fen => fen::write(position, text),
                Positions::Epd => fen::write_four_fields(position, position.en_passant, text),
            }
            text.push(b'\n');
            ControlFlow::Continue(())
        };
        let diagram = game.is_diagram().then(|| fen::parse(&game.tag("FEN")?, false).ok()).flatten();
        let last = match diagram {
            Some(board) => board,
            None => *game.replay(|ply| write(ply.before))?,
        };
        let _ = write(&last);
        Ok(())
    }
}
