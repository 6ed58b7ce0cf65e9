//! How rows travel from the workers to the Parquet writer: each cell is its length and then its bytes.

use std::ops::Range;

const LENGTH_BYTES: usize = size_of::<u32>();
/// No cell is this long, since no game is.
const NULL: u32 = u32::MAX;

pub(super) fn push_null(out: &mut Vec<u8>) {
    out.extend_from_slice(&NULL.to_le_bytes());
}

#[inline(always)]
pub(super) fn push_with(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    push_null(out);
    let start = out.len();
    write(out);
    let length = (out.len() - start) as u32;
    out[start - LENGTH_BYTES..start].copy_from_slice(&length.to_le_bytes());
}

/// Steps over the cell at `at`, if all of it is there, and gives the place of its bytes unless it is null.
#[inline]
pub(super) fn next(rows: &[u8], at: &mut usize) -> Option<Option<Range<usize>>> {
    let length = u32::from_le_bytes(*rows.get(*at..)?.first_chunk()?);
    let start = *at + LENGTH_BYTES;
    let cell = (length != NULL).then(|| start..start + length as usize);
    *at = cell.as_ref().map_or(start, |cell| cell.end);
    (*at <= rows.len()).then_some(cell)
}

/// Where each whole row starts, and where the last of them ends.
pub(super) fn whole_rows(rows: &[u8], columns: usize) -> (Vec<usize>, usize) {
    let (mut starts, mut end, mut at) = (Vec::new(), 0, 0);
    while (0..columns).all(|_| next(rows, &mut at).is_some()) && at > end {
        starts.push(std::mem::replace(&mut end, at));
    }
    (starts, end)
}
