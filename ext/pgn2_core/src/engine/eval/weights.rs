//! The evaluation's weights, and the file that the recipe in `bench/selfplay` makes of them.
//!
//! The header is `PGN2EVAL`, then four bytes each for the format's version, the counts of the handcrafted and of the
//! network's weights, and the CRC-32 of the rest. Two bytes for each weight follow. All numbers are little-endian.

use std::array::from_fn;
use std::sync::{Arc, LazyLock};

use super::{handcrafted, nnue};

const MAGIC: &[u8; 8] = b"PGN2EVAL";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = MAGIC.len() + 4 * size_of::<u32>();
const COUNTS: [u32; 2] = [(size_of::<handcrafted::Rows>() / 2) as u32, (size_of::<nnue::Rows>() / 2) as u32];
const FILE_BYTES: usize = HEADER_BYTES + size_of::<handcrafted::Rows>() + size_of::<nnue::Rows>();

pub const BUILT_IN: &[u8] = include_bytes!("weights.bin");

#[derive(Debug, PartialEq, Eq)]
pub struct Weights {
    pub(super) handcrafted: Box<handcrafted::Rows>,
    pub(super) nnue: Box<nnue::Rows>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("the weights do not start with a PGN2EVAL header")]
    NoHeader,
    #[error("the weights are in format {0}, not {VERSION}")]
    Version(u32),
    #[error("the file has {0:?} weights, and this evaluation needs {COUNTS:?}")]
    Counts([u32; 2]),
    #[error("the weights are {0} bytes long, not {FILE_BYTES}")]
    Length(usize),
    #[error("the weights do not match their checksum")]
    Checksum,
}

impl Weights {
    /// An error here is no compile error, so that the recipe still builds when the evaluation changes its shape.
    pub fn built_in() -> Result<Arc<Weights>, WeightsError> {
        static LOADED: LazyLock<Result<Arc<Weights>, WeightsError>> =
            LazyLock::new(|| Weights::from_bytes(BUILT_IN).map(Arc::new));
        LOADED.clone()
    }

    pub fn from_bytes(file: &[u8]) -> Result<Weights, WeightsError> {
        let Some((header, body)) = file.split_at_checked(HEADER_BYTES).filter(|_| file.starts_with(MAGIC))
        else {
            return Err(WeightsError::NoHeader);
        };
        let fields = header[MAGIC.len()..].as_chunks().0;
        let [version, counts @ .., checksum] = from_fn::<_, 4, _>(|index| u32::from_le_bytes(fields[index]));
        if version != VERSION {
            Err(WeightsError::Version(version))
        } else if counts != COUNTS {
            Err(WeightsError::Counts(counts))
        } else if file.len() != FILE_BYTES {
            Err(WeightsError::Length(file.len()))
        } else if crc32fast::hash(body) != checksum {
            Err(WeightsError::Checksum)
        } else {
            Ok(Weights::from_numbers(body.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes))))
        }
    }

    /// In the order of the file. It panics if there are too few.
    pub fn from_numbers(mut numbers: impl Iterator<Item = i16>) -> Weights {
        fn boxed<Row: std::fmt::Debug, const ROWS: usize>(row: impl FnMut(usize) -> Row) -> Box<[Row; ROWS]> {
            (0..ROWS).map(row).collect::<Vec<_>>().try_into().expect("there are as many as ROWS")
        }
        let mut next = |_| numbers.next().expect("there is a number for each weight");
        Weights {
            handcrafted: boxed(|_| handcrafted::Row(from_fn(&mut next))),
            nnue: boxed(|_| nnue::Row(from_fn(&mut next))),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers =
            self.handcrafted.iter().flat_map(|row| row.0).chain(self.nnue.iter().flat_map(|row| row.0));
        let body: Vec<u8> = numbers.flat_map(i16::to_le_bytes).collect();
        let fields = [VERSION, COUNTS[0], COUNTS[1], crc32fast::hash(&body)].map(u32::to_le_bytes);
        [MAGIC, fields.as_flattened(), &body].concat()
    }
}
