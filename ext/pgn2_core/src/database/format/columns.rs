//! Tags in columns: each tag's different values, and which of them each game has.

use std::collections::HashMap;
use std::io;

use memchr::memmem;
use once_cell::race::OnceBox;

use super::bytes::{Cursor, put_bytes, put_number};
use super::file::{BlockWriter, Extent};
use crate::pgn::{Game, names};

/// A game with a tag that finds no room is irregular.
const MOST_COLUMNS: usize = 64;
/// What a value costs while its column is built, besides its bytes.
const VALUE_OVERHEAD: usize = 64;

pub struct Column {
    text: String,
    /// Where each value ends, after a 0.
    ends: Vec<u32>,
    /// For each game, the number of its value from 1, or 0 if it lacks the tag.
    pub ids: Vec<u32>,
    /// The values as names, each on a line, and where each line starts.
    phrases: OnceBox<(String, Vec<usize>)>,
}

impl Column {
    pub fn parse(bytes: &[u8], games: u32) -> Option<Column> {
        let mut cursor = Cursor(bytes);
        let (mut text, mut ends) = (String::new(), vec![0]);
        for _ in 0..cursor.number::<u32>()? {
            text.push_str(cursor.text()?);
            ends.push(text.len().try_into().ok()?);
        }
        let mut ids = vec![0; games as usize];
        for shift in shifts(ends.len()) {
            ids.iter_mut()
                .zip(cursor.take(games as usize)?)
                .for_each(|(id, &byte)| *id |= u32::from(byte) << shift);
        }
        let highest = ids.iter().fold(0, |highest, &id| id.max(highest));
        ((highest as usize) < ends.len()).then_some(Column { text, ends, ids, phrases: OnceBox::new() })
    }

    /// How many numbers there are, with 0.
    pub fn id_count(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn value(&self, id: u32) -> Option<&str> {
        let start = self.ends[id.checked_sub(1)? as usize];
        Some(&self.text[start as usize..self.ends[id as usize] as usize])
    }

    /// The numbers of the values whose [`names::phrase`] contains `word`.
    pub fn ids_with(&self, word: &str) -> impl Iterator<Item = u32> {
        let (text, starts) = self.phrases.get_or_init(|| {
            let (mut text, mut starts) = (String::new(), Vec::new());
            for value in self.values() {
                starts.push(text.len());
                text.extend([&names::phrase(value), "\n"]);
            }
            Box::new((text, starts))
        });
        memmem::find_iter(text.as_bytes(), word).map(|at| starts.partition_point(|&start| start <= at) as u32)
    }

    pub fn values(&self) -> impl Iterator<Item = &str> {
        (1..self.id_count() as u32).filter_map(|id| self.value(id))
    }
}

/// The numbers are written a byte at a time, the lowest of them all first, which packs best.
fn shifts(id_count: usize) -> impl Iterator<Item = u32> {
    (0..u32::BITS).step_by(8).filter(move |&shift| (id_count - 1) >> shift > 0)
}

pub fn put_tags(out: &mut Vec<u8>, game: &Game) {
    for tag in game.tags() {
        put_bytes(out, &game.tag_name(tag));
        put_bytes(out, &game.tag_bytes(tag));
    }
}

#[derive(Default)]
struct ColumnBuilder {
    name: Vec<u8>,
    /// As they are written.
    values: Vec<u8>,
    known: HashMap<Box<[u8]>, u32>,
    /// Games in a row share most of their tags.
    last: (Vec<u8>, u32),
    ids: Vec<u32>,
}

impl ColumnBuilder {
    fn id(&mut self, value: &[u8], bytes_held: &mut usize) -> u32 {
        if self.last.1 == 0 || self.last.0 != value {
            let id = self.known.get(value).copied().unwrap_or_else(|| {
                let id = self.known.len() as u32 + 1;
                self.known.insert(value.into(), id);
                put_bytes(&mut self.values, value);
                *bytes_held += 2 * value.len() + VALUE_OVERHEAD;
                id
            });
            value.clone_into(&mut self.last.0);
            self.last.1 = id;
        }
        self.last.1
    }
}

#[derive(Default)]
pub struct ColumnsBuilder {
    columns: Vec<ColumnBuilder>,
    games: usize,
    pub bytes_held: usize,
}

impl ColumnsBuilder {
    /// Takes what [`put_tags`] wrote, and tells whether the columns have it all.
    pub fn add(&mut self, tags: &[u8]) -> bool {
        let (mut cursor, mut has_all, mut likeliest) = (Cursor(tags), true, 0);
        while let Some((name, value)) = cursor.bytes().zip(cursor.bytes()) {
            match self.column(name, likeliest).filter(|&index| self.columns[index].ids.len() <= self.games) {
                Some(index) => {
                    let column = &mut self.columns[index];
                    let id = column.id(value, &mut self.bytes_held);
                    column.ids.resize(self.games, 0);
                    column.ids.push(id);
                    likeliest = index + 1;
                }
                None => has_all = false,
            }
        }
        self.games += 1;
        has_all
    }

    fn column(&mut self, name: &[u8], likeliest: usize) -> Option<usize> {
        if self.columns.get(likeliest).is_some_and(|column| column.name == name) {
            return Some(likeliest);
        }
        self.columns.iter().position(|column| column.name.eq_ignore_ascii_case(name)).or_else(|| {
            let index = Some(self.columns.len()).filter(|&index| index < MOST_COLUMNS)?;
            self.columns.push(ColumnBuilder { name: name.into(), ..ColumnBuilder::default() });
            Some(index)
        })
    }

    pub fn finish(self, writer: &mut BlockWriter) -> io::Result<Vec<(String, Extent)>> {
        let write = |mut column: ColumnBuilder| {
            let mut bytes = Vec::new();
            put_number(&mut bytes, column.known.len() as u64);
            bytes.extend(column.values);
            column.ids.resize(self.games, 0);
            for shift in shifts(column.known.len() + 1) {
                bytes.extend(column.ids.iter().map(|id| (id >> shift) as u8));
            }
            Ok((String::from_utf8_lossy(&column.name).into(), writer.pack(&bytes)?))
        };
        self.columns.into_iter().map(write).collect()
    }
}
