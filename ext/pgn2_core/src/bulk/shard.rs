//! Where a plain file may be cut, so that shards which never meet agree on their borders.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use crate::cancel::Cancel;
use crate::pgn::{Cause, Options, Reader, first_cut, input};

/// Each place is judged from the block that holds it and the margins around that, whoever asks.
const BLOCK: u64 = 128 << 10;
const MARGIN: u64 = 128 << 10;
/// A file with no game this near its start is not cut, so that no shard reads another's part to find one.
const HEAD: u64 = 4 << 20;

/// The bytes of the games that belong to `share`, or `None` if the file cannot be cut.
///
/// Shares that tile the file give ranges that tile it. Only the file's head and the bytes near the two borders are read.
pub fn games_in(path: &Path, share: Range<u64>, cancel: &Cancel) -> io::Result<Option<Range<u64>>> {
    let Some(first_game) = first_game(path)? else { return Ok(None) };
    let mut file = File::open(path)?;
    let size = file.metadata()?.len();
    // What precedes the first game stays with it.
    let mut cut_in = |from: u64, to| next_cut(&mut file, from.max(first_game + 1)..to, cancel);
    let start = if share.start == 0 { Some(0) } else { cut_in(share.start, share.end)? };
    let Some(start) = start.filter(|_| !share.is_empty()) else { return Ok(Some(0..0)) };
    Ok(Some(start..cut_in(share.end, size)?.unwrap_or(size)))
}

fn first_game(path: &Path) -> io::Result<Option<u64>> {
    let mut head = Vec::new();
    File::open(path)?.take(input::HEAD_BYTES as u64).read_to_end(&mut head)?;
    let mut reader = Reader::new(Box::new(File::open(path)?.take(HEAD)), Options::default());
    if !input::is_plain(&head) || !reader.skim()? {
        return Ok(None);
    }
    let game = reader.game();
    let is_foreign = game.fault().is_some_and(|fault| matches!(fault.cause, Cause::NotPgn(_)));
    Ok((!is_foreign).then(|| game.place().offset))
}

fn next_cut(
    file: &mut File,
    Range { mut start, end }: Range<u64>,
    cancel: &Cancel,
) -> io::Result<Option<u64>> {
    let mut window = Vec::new();
    while start < end && !cancel.is_requested() {
        let block = start - start % BLOCK;
        let origin = block.saturating_sub(MARGIN);
        window.clear();
        file.seek(SeekFrom::Start(origin))?;
        file.take(block + BLOCK + MARGIN - origin).read_to_end(&mut window)?;
        let is_final = (window.len() as u64) < block + BLOCK + MARGIN - origin;
        let cut = first_cut(&window, (start - origin) as usize, is_final).map(|index| origin + index as u64);
        start = block + BLOCK;
        if cut.is_some_and(|cut| cut < start.min(end)) {
            return Ok(cut);
        }
    }
    Ok(None)
}
