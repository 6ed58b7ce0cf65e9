//! Tables with a row for each game, or for each move.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::annotations::Annotations;
use super::main_line::MainLine;
use super::row::{Cell, Kind, Row};
use super::{Column, MoveColumn, PerPosition, Syntax, notes};
use crate::bulk::{Output, WideRows};
use crate::cpu::Cpu;
use crate::openings::{self, Opening};
use crate::pgn::{Fault, Game, tag_values};
use crate::variants::AnyPosition;

const GAME_COLUMN: (&str, Kind) = ("game", Kind::Text);
const GAME_COLUMNS_AFTER_TAGS: [(&str, Kind); 2] = [("plies", Kind::Integer), ("moves", Kind::Text)];
const MOVE_COLUMNS: [(&str, Kind); 7] = [
    ("ply", Kind::Integer),
    ("fen_before", Kind::Text),
    ("san", Kind::Text),
    ("uci", Kind::Text),
    ("clock_seconds", Kind::Seconds),
    ("eval_cp", Kind::Integer),
    ("eval_mate", Kind::Integer),
];
/// Tags whose values are whole numbers.
const NUMBER_SUFFIXES: [&str; 4] = ["Elo", "RatingDiff", "FideId", "PlyCount"];

/// Tag columns that are wider than this are held once for a game, and not once for each of its moves.
const WIDE_BYTES: usize = 1024;

pub enum Rows {
    Games,
    /// With these columns added.
    Moves(Vec<MoveColumn>),
}

struct TagColumn {
    name: String,
    kind: Kind,
    /// What it holds in a game that lacks the tag.
    by_moves: Option<fn(Opening) -> &'static str>,
}

impl TagColumn {
    fn new(name: String) -> TagColumn {
        let is_number = NUMBER_SUFFIXES.iter().any(|suffix| name.ends_with(suffix));
        let by_moves: Option<fn(Opening) -> &'static str> = match name.to_ascii_lowercase().as_str() {
            "eco" => Some(|opening| opening.eco),
            "opening" => Some(|opening| opening.name),
            _ => None,
        };
        TagColumn { name, kind: if is_number { Kind::Integer } else { Kind::Text }, by_moves }
    }

    fn needs_opening(&self, game: &Game) -> bool {
        self.by_moves.is_some() && tag_values::known(game, &self.name).is_none()
    }

    fn value<'a>(&self, game: &Game<'a>, opening: Option<Opening>) -> Option<Cow<'a, str>> {
        match (self.by_moves, opening) {
            (Some(part), Some(opening)) if self.needs_opening(game) => Some(part(opening).into()),
            _ if self.name == "Result" => Some(game.result().as_str().into()),
            _ => game.tag(&self.name),
        }
    }
}

pub struct Table {
    syntax: Syntax,
    rows: Rows,
    tags: Vec<TagColumn>,
    columns: Vec<Column>,
    /// The input's name, which starts each game's.
    file: String,
}

impl Table {
    pub fn new(syntax: Syntax, rows: Rows, tags: Vec<String>, file: String) -> Table {
        let tags: Vec<_> = tags.into_iter().map(TagColumn::new).collect();
        let tag_columns = tags.iter().map(|tag| (tag.name.as_str(), tag.kind));
        let mut columns = vec![GAME_COLUMN];
        match &rows {
            Rows::Games => columns.extend(tag_columns.chain(GAME_COLUMNS_AFTER_TAGS)),
            Rows::Moves(added) => {
                let added = added.iter().map(|column| (column.name(), Kind::Text));
                columns.extend(MOVE_COLUMNS.into_iter().chain(added).chain(tag_columns));
            }
        }
        let column = |(index, (name, kind))| Column::new(syntax, name, kind, index == 0);
        let columns = columns.into_iter().enumerate().map(column).collect();
        Table { syntax, rows, tags, columns, file }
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
        row.push(Cell::Label(&format!(
            "{}:{}",
            self.file,
            game.stored_number().unwrap_or_else(|| game.place().offset)
        )));
    }

    fn needs_opening(&self, game: &Game) -> bool {
        self.tags.iter().any(|tag| tag.needs_opening(game))
    }

    fn push_tags(&self, game: &Game, opening: Option<Opening>, row: &mut Row) {
        for tag in &self.tags {
            row.push(match &tag.value(game, opening) {
                None => Cell::Null,
                Some(value) if tag.kind == Kind::Integer => {
                    value.trim().parse().map_or(Cell::Null, Cell::Integer)
                }
                Some(value) => Cell::Text(value),
            });
        }
    }

    /// Gives the last position, which a diagram lacks.
    fn write_game(&self, game: &Game, cpu: Cpu, out: &mut Vec<u8>) -> Result<Option<AnyPosition>, Fault> {
        let line = MainLine::of(game, self.needs_opening(game), cpu)?;
        let mut row = Row::new(self.syntax, &self.columns, out);
        self.push_name(game, &mut row);
        self.push_tags(game, line.opening, &mut row);
        row.push(Cell::Integer(line.plies));
        row.push(Cell::Moves(&line.moves));
        row.end();
        Ok(line.last)
    }

    fn write_moves(
        &self,
        game: &Game,
        added: &[MoveColumn],
        out: &mut Vec<u8>,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<Option<WideRows>, Fault> {
        let opening = if self.needs_opening(game) { openings::of_game(game, Cpu::detect())? } else { None };
        let head = self.cells(0, |row| self.push_name(game, row));
        let tail = self.cells(self.columns.len() - self.tags.len(), |row| {
            self.push_tags(game, opening, row);
            row.end();
        });
        let annotations = if added.is_empty() { Vec::new() } else { Annotations::of_main_line(game) };
        let (mut plies, mut starts) = (0.., Vec::new());
        game.each_ply(|ply| {
            let Some(index) = plies.next().filter(|&index| wanted(index)) else {
                return ControlFlow::Continue(());
            };
            let row_start = out.len();
            out.extend_from_slice(&head);
            let mut row = Row::new(self.syntax, &self.columns[1..], out);
            row.push(Cell::Integer(index as i64 + 1));
            row.push(Cell::Fen(ply.before));
            row.push(Cell::Move(ply.before.san(ply.mv)));
            row.push(Cell::Move(ply.before.uci(ply.mv)));
            notes::push(game, &ply, &mut row);
            added.iter().for_each(|&column| row.push(annotations[index].cell(column)));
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
        matches!(self.rows, Rows::Moves(_))
    }

    fn take(&self, game: &Game, text: &mut Vec<u8>) -> Result<Option<WideRows>, Fault> {
        self.take_where(game, text, |_| true)
    }

    fn validate(
        &self,
        game: &Game,
        cpu: Cpu,
        text: &mut Vec<u8>,
        item: &mut Option<Option<WideRows>>,
    ) -> Result<Option<AnyPosition>, Fault> {
        if self.is_bulky() || game.has_variations() || !cpu.accelerates() {
            return game.validate(cpu);
        }
        self.write_game(game, cpu, text).inspect(|_| *item = Some(None))
    }

    fn wide_rows(item: &mut Option<WideRows>) -> Option<WideRows> {
        item.take()
    }
}

/// A move's row is that of the position in which it was played.
impl PerPosition for Table {
    fn take_where(
        &self,
        game: &Game,
        text: &mut Vec<u8>,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<Option<WideRows>, Fault> {
        match &self.rows {
            Rows::Games => self.write_game(game, Cpu::detect(), text).map(|_| None),
            Rows::Moves(added) => self.write_moves(game, added, text, wanted),
        }
    }
}
