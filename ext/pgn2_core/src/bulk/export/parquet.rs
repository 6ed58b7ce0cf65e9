//! Parquet files, from rows in [`Syntax::Cells`](super::Syntax::Cells).

use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical, ZstdLevel};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

use super::cells;
use super::row::{Column, Kind};
use crate::output::{Encode, Encoder, Sink};

/// A row group is held in memory. This is some 120,000 moves, which is the size that DuckDB writes.
const GROUP_BYTES: usize = 16 << 20;

struct Parquet {
    writer: SerializedFileWriter<Sink>,
    kinds: Vec<Kind>,
    /// The rows of the next group, of which the last may be incomplete.
    rows: Vec<u8>,
}

pub fn encoder(columns: &[Column]) -> io::Result<Encoder> {
    let fields = columns.iter().map(field).collect::<Result<_>>()?;
    let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
    // What is known of each page would stay in memory until the end of the file.
    let properties = WriterProperties::builder()
        .set_compression(Compression::ZSTD(ZstdLevel::default()))
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_offset_index_disabled(true);
    Encoder::new(|sink| {
        let writer = SerializedFileWriter::new(sink, schema.into(), properties.build().into())?;
        let kinds = columns.iter().map(|column| column.kind).collect();
        Ok(Box::new(Parquet { writer, kinds, rows: Vec::new() }))
    })
}

fn field(column: &Column) -> Result<Arc<Type>> {
    let (physical, logical) = match column.kind {
        Kind::Integer => (Physical::INT64, None),
        Kind::Seconds => (Physical::DOUBLE, None),
        Kind::Text => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
    };
    let field = Type::primitive_type_builder(&column.name, physical).with_logical_type(logical);
    field.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
}

impl Parquet {
    fn write_group(&mut self) -> Result<()> {
        let (mut starts, end) = cells::whole_rows(&self.rows, self.kinds.len());
        if starts.is_empty() {
            return Ok(());
        }
        let rest = self.rows.split_off(end);
        let rows = ByteArray::from(std::mem::replace(&mut self.rows, rest));
        let mut group = self.writer.next_row_group()?;
        for kind in &self.kinds {
            let column = group.next_column()?.expect("a field for each column");
            // Each row's start moves on to its next cell.
            let cells = starts.iter_mut().map(|start| cells::next(rows.data(), start).flatten());
            let word = |cell| <[u8; 8]>::try_from(&rows.data()[cell]).unwrap_or_default();
            match kind {
                Kind::Integer => write::<Int64Type, _>(column, cells, |cell| i64::from_le_bytes(word(cell))),
                Kind::Seconds => write::<DoubleType, _>(column, cells, |cell| f64::from_le_bytes(word(cell))),
                Kind::Text => {
                    write::<ByteArrayType, _>(column, cells, |cell| rows.slice(cell.start, cell.len()))
                }
            }?;
        }
        group.close().map(drop)
    }
}

fn write<T: DataType, C>(
    mut column: SerializedColumnWriter,
    cells: impl Iterator<Item = Option<C>>,
    value_of: impl Fn(C) -> T::T,
) -> Result<()> {
    let (mut values, mut is_present) = (Vec::new(), Vec::new());
    for cell in cells {
        is_present.push(cell.is_some().into());
        values.extend(cell.map(&value_of));
    }
    column.typed::<T>().write_batch(&values, Some(&is_present), None)?;
    column.close()
}

impl Write for Parquet {
    fn write(&mut self, rows: &[u8]) -> io::Result<usize> {
        self.rows.extend_from_slice(rows);
        if self.rows.len() >= GROUP_BYTES {
            self.write_group()?;
        }
        Ok(rows.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Encode for Parquet {
    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.write_group()?;
        Ok(self.writer.close().map(drop)?)
    }
}
