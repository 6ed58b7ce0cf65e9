//! One `.rtbw` or `.rtbz` file: its header, and the value that it stores for a position.

use arrayvec::ArrayVec;

use super::cursor::Cursor;
use super::dtz_map::DtzMap;
use super::encoding::{Encoding, Pieces};
use super::error::Damage;
use super::numbering::edge_distance;
use super::values::{Blocks, Section, Values};
use super::{MAX_PIECES, Material, Wdl};
use crate::file_bytes::FileBytes;
use crate::rules::{Color, Piece, PieceKind, Position};

const CHECKSUM_BYTES: usize = 16;
const CONSTANT: u8 = 0x80;
const OTHER_PIECES: Damage = "the table's pieces are not those in its name";
const BAD_DATA: Damage = "the table's data is damaged";

/// What a table stores: the result, or the distance to a capture or a pawn move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Wdl,
    Dtz,
}

impl Metric {
    pub(super) const BOTH: [Metric; 2] = [Metric::Wdl, Metric::Dtz];

    pub(super) fn extension(self) -> &'static str {
        if self == Metric::Wdl { "rtbw" } else { "rtbz" }
    }

    fn magic(self) -> [u8; 4] {
        if self == Metric::Wdl { [0x71, 0xE8, 0x23, 0x5D] } else { [0xD7, 0x66, 0x0C, 0xA5] }
    }
}

/// The positions with one side to move and the leading pawn, if any, on one file.
#[derive(Debug)]
struct Part {
    encoding: Encoding,
    flags: u8,
    values: Values,
}

#[derive(Debug)]
pub(super) struct Table {
    bytes: FileBytes,
    /// With the colours that the file uses.
    material: Material,
    /// Parts for each pawn file: one, or one for each side to move.
    sides: usize,
    parts: Vec<Part>,
    /// One for each part of a DTZ table.
    maps: Vec<DtzMap>,
}

/// How a position looks to a table.
struct View {
    colors_swapped: bool,
    mover: Color,
    pawn_file: usize,
}

impl Table {
    pub fn parse(bytes: FileBytes, named: Material, metric: Metric) -> Result<Table, Damage> {
        let mut file = Cursor::new(contents(&bytes, metric)?);
        let [.., layout] = file.array::<5>()?;
        if layout & 3 != u8::from(!named.is_symmetric()) | u8::from(named.has_pawns()) << 1 {
            return Err(OTHER_PIECES);
        }
        let sides = if metric == Metric::Wdl && !named.is_symmetric() { 2 } else { 1 };
        let (material, encodings) = read_encodings(&mut file, named, sides)?;
        file.align(2)?;
        let parts = encodings.into_iter().map(|encoding| Part::read(&mut file, encoding, metric));
        let mut parts = parts.collect::<Result<Vec<_>, _>>()?;
        let mut maps = Vec::new();
        if metric == Metric::Dtz {
            maps = parts.iter().map(|part| DtzMap::read(&mut file, part.flags)).collect::<Result<_, _>>()?;
            file.align(2)?;
        }
        for section in Section::ALL {
            parts.iter_mut().try_for_each(|part| part.values.locate(section, &mut file))?;
        }
        Ok(Table { bytes, material, sides, parts, maps })
    }

    /// An answer from this table, unless its file was cut short before the answer was complete.
    #[inline]
    pub fn confirm<T>(&self, answer: Result<T, Damage>) -> Result<T, Damage> {
        if self.bytes.is_intact() {
            answer
        } else {
            Err("the table was cut short while open, or overwritten")
        }
    }

    /// The stored result, which may be too low where a capture is best. En passant is ignored.
    pub fn wdl(&self, position: &Position, material: Material) -> Result<Wdl, Damage> {
        let view = self.view(position, material);
        let stored = self.stored(position, &view, view.pawn_file * self.sides + view.mover.index())?;
        Wdl::ALL.get(usize::from(stored)).copied().ok_or(BAD_DATA)
    }

    /// The stored DTZ, or `None` if the table holds only the other side's moves.
    pub fn dtz(&self, position: &Position, material: Material, wdl: Wdl) -> Result<Option<i32>, Damage> {
        let view = self.view(position, material);
        let map = &self.maps[view.pawn_file];
        if map.mover() != view.mover && !material.is_symmetric() {
            return Ok(None);
        }
        map.dtz(self.stored(position, &view, view.pawn_file)?, wdl).map(Some).ok_or(BAD_DATA)
    }

    fn view(&self, position: &Position, material: Material) -> View {
        let colors_swapped =
            if material.is_symmetric() { position.turn.is_black() } else { material != self.material };
        let recolor = |color: Color| if colors_swapped { color.opponent() } else { color };
        let lead_pawns = position.board.pawns(recolor(self.parts[0].encoding.pieces[0].color()));
        let pawn_file = lead_pawns.iter().map(|pawn| edge_distance(pawn.inner())).min().unwrap_or(0);
        View { colors_swapped, mover: recolor(position.turn), pawn_file: pawn_file.into() }
    }

    fn stored(&self, position: &Position, view: &View, part: usize) -> Result<u16, Damage> {
        let Part { encoding, values, .. } = &self.parts[part];
        let board = &position.board;
        // Pawns that change colour must change direction too.
        let mirror = if view.colors_swapped && self.material.has_pawns() { 56 } else { 0 };
        let mut unplaced = board.occupied();
        let mut squares = ArrayVec::<u8, MAX_PIECES>::new();
        for piece in &encoding.pieces {
            let color = if view.colors_swapped { piece.color().opponent() } else { piece.color() };
            let square =
                (unplaced & board.color(color) & board.kind(piece.kind())).lsb().ok_or(OTHER_PIECES)?;
            unplaced ^= square;
            squares.push(square.inner() ^ mirror);
        }
        encoding.index(&mut squares).and_then(|index| values.get(&self.bytes, index)).ok_or(BAD_DATA)
    }
}

impl Part {
    fn read(header: &mut Cursor, encoding: Encoding, metric: Metric) -> Result<Part, Damage> {
        let flags = header.u8()?;
        let values = if flags & CONSTANT == 0 {
            Values::Compressed(Blocks::read(header, encoding.size)?)
        } else {
            let value = header.u8()?;
            Values::Constant(if metric == Metric::Wdl { value.into() } else { 0 })
        };
        Ok(Part { encoding, flags, values })
    }
}

/// The file without its checksum, if it starts as a table does and has a table's length.
fn contents(file: &[u8], metric: Metric) -> Result<&[u8], Damage> {
    if file.is_empty() {
        Err("the table is empty")
    } else if file.iter().zip(metric.magic()).any(|(&byte, magic)| byte != magic) {
        Err(if metric == Metric::Wdl { "not a Syzygy WDL table" } else { "not a Syzygy DTZ table" })
    } else if file.len() % 64 != CHECKSUM_BYTES {
        Err("the table is cut short, or has bytes added")
    } else {
        Ok(&file[..file.len() - CHECKSUM_BYTES])
    }
}

/// Each byte here describes White to move in its low half, and Black to move in its high half.
fn read_encodings(
    header: &mut Cursor,
    named: Material,
    sides: usize,
) -> Result<(Material, Vec<Encoding>), Damage> {
    let both_have_pawns = named.pawns(Color::White) > 0 && named.pawns(Color::Black) > 0;
    let mut material = None;
    let mut encodings = Vec::new();
    for pawn_file in 0..if named.has_pawns() { 4 } else { 1 } {
        let (digits, codes) = (header.take(1 + usize::from(both_have_pawns))?, header.take(named.pieces())?);
        for side in 0..sides {
            let half = |byte: &u8| (byte >> (4 * side)) & 15;
            let pieces: Pieces =
                codes.iter().map(half).map(piece_coded).collect::<Option<_>>().ok_or(OTHER_PIECES)?;
            let listed = Material::from_pieces(pieces.iter().copied());
            if listed.colorless() != named.colorless() || listed != *material.get_or_insert(listed) {
                return Err(OTHER_PIECES);
            }
            encodings.push(Encoding::new(pieces, &digits.iter().map(half).collect::<Vec<_>>(), pawn_file)?);
        }
    }
    Ok((material.unwrap_or(named), encodings))
}

/// 1 to 6 are White's pawn to king, and 9 to 14 are Black's.
fn piece_coded(code: u8) -> Option<Piece> {
    let kind = *PieceKind::all().get(usize::from(code & 7).checked_sub(1)?)?;
    Some(Piece::new(if code < 8 { Color::White } else { Color::Black }, kind))
}
