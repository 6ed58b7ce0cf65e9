//! Dealing games into parts, which wait in one scratch file, so that only one output is ever open.

use std::collections::{HashMap, VecDeque};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::num::NonZeroU64;
use std::path::Path;

use crate::bulk::copy::{Joiner, detach};
use crate::pgn::text::BOM;
use crate::pgn::{Game, Options, Reader};

/// How much text is held in memory, in all and for one part.
const HELD_BYTES: usize = 32 << 20;
const PART_BYTES: usize = 1 << 20;
const FASTEST: i32 = 1;

pub enum Split {
    ByTag(String),
    Every(NonZeroU64),
}

#[derive(Default)]
struct Part {
    value: Option<String>,
    /// The offset and length of each compressed run of its games in the scratch file.
    stored: VecDeque<(u64, usize)>,
    /// The games after those.
    held: Vec<u8>,
    joiner: Joiner,
}

pub struct Splitter {
    split: Split,
    drops_tag: bool,
    games: u64,
    parts: Vec<Part>,
    by_value: HashMap<Option<String>, usize>,
    held_bytes: usize,
    scratch: File,
    compressor: zstd::bulk::Compressor<'static>,
}

impl Splitter {
    /// The scratch file has no name, and takes its room in `folder`.
    pub fn new(split: Split, folder: &Path) -> io::Result<Splitter> {
        let (scratch, compressor) = (tempfile::tempfile_in(folder)?, zstd::bulk::Compressor::new(FASTEST)?);
        let (parts, by_value) = Default::default();
        Ok(Splitter {
            split,
            drops_tag: false,
            games: 0,
            parts,
            by_value,
            held_bytes: 0,
            scratch,
            compressor,
        })
    }

    /// Leaves the tag that it goes by out of the games, which must be in export format.
    pub fn drop_tag(&mut self) {
        self.drops_tag = true;
    }

    /// Takes whole games as they were written, so that it sees their tags after any editing.
    pub fn add(&mut self, games: &[u8]) -> io::Result<()> {
        let options = Options { max_game_bytes: usize::MAX, max_depth: usize::MAX, ..Options::default() };
        let mut reader = Reader::from_bytes(games.strip_prefix(BOM).unwrap_or(games).to_vec(), options);
        while reader.skim()? {
            if !reader.game().has_result_token() {
                reader.read_moves();
            }
            self.add_game(&reader.game())?;
        }
        Ok(())
    }

    /// Each part's value of the tag, in the order of their first games.
    pub fn values(&self) -> impl Iterator<Item = Option<&str>> {
        self.parts.iter().map(|part| part.value.as_deref())
    }

    /// Gives up the next of a part's text.
    pub fn take(&mut self, part: usize) -> io::Result<Option<Vec<u8>>> {
        let Some(part) = self.parts.get_mut(part) else { return Ok(None) };
        let Some((offset, length)) = part.stored.pop_front() else {
            self.held_bytes -= part.held.len();
            return Ok(Some(std::mem::take(&mut part.held)).filter(|text| !text.is_empty()));
        };
        self.scratch.seek(SeekFrom::Start(offset))?;
        zstd::decode_all((&self.scratch).take(length as u64)).map(Some)
    }

    fn add_game(&mut self, game: &Game) -> io::Result<()> {
        let index = self.part_of(game);
        self.games += 1;
        if index == self.parts.len() {
            self.parts.push(Part { value: self.value_of(game), ..Part::default() });
        }
        let Part { held, joiner, .. } = &mut self.parts[index];
        let (start, mut detached) = (held.len(), Vec::new());
        detach(game, &mut detached);
        joiner.append(&detached, false, held);
        if self.drops_tag
            && let Split::ByTag(name) = &self.split
        {
            remove_tag(held, start, name);
        }
        self.held_bytes += held.len() - start;
        if held.len() >= PART_BYTES {
            self.store(index)?;
        }
        if self.held_bytes >= HELD_BYTES {
            (0..self.parts.len()).try_for_each(|index| self.store(index))?;
        }
        Ok(())
    }

    fn part_of(&mut self, game: &Game) -> usize {
        match self.split {
            Split::Every(games) => (self.games / games) as usize,
            Split::ByTag(_) => *self.by_value.entry(self.value_of(game)).or_insert(self.parts.len()),
        }
    }

    fn value_of(&self, game: &Game) -> Option<String> {
        match &self.split {
            Split::ByTag(name) if name.eq_ignore_ascii_case("Result") => Some(game.result().as_str().into()),
            Split::ByTag(name) => game.tag(name).map(String::from),
            Split::Every(_) => None,
        }
    }

    fn store(&mut self, index: usize) -> io::Result<()> {
        let part = &mut self.parts[index];
        let text = std::mem::take(&mut part.held);
        if !text.is_empty() {
            let packed = self.compressor.compress(&text)?;
            part.stored.push_back((self.scratch.seek(SeekFrom::End(0))?, packed.len()));
            self.held_bytes -= text.len();
            self.scratch.write_all(&packed)?;
        }
        Ok(())
    }
}

/// From the game that starts at `at`, where each tag has a line of its own.
fn remove_tag(text: &mut Vec<u8>, mut at: usize, name: &str) {
    while text.get(at) == Some(&b'[')
        && let Some(length) = memchr::memchr(b'\n', &text[at..])
    {
        let found = text[at + 1..].split(|&byte| byte == b' ').next();
        match found.is_some_and(|found| found.eq_ignore_ascii_case(name.as_bytes())) {
            true => drop(text.drain(at..=at + length)),
            false => at += length + 1,
        }
    }
}
