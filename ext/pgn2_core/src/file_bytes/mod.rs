//! The bytes of a book or a table, for random access.

#[cfg(unix)]
mod bus_error;
mod mapping;

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use mapping::Mapping;

/// Files up to this size are copied, so that overwriting one cannot harm its readers.
const LARGEST_COPIED: u64 = 2 << 20;

/// Why a binary file is of no use.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("{}: {reason}", path.display())]
    Corrupt { path: PathBuf, reason: Cow<'static, str> },
}

impl From<FileError> for io::Error {
    fn from(error: FileError) -> io::Error {
        io::Error::other(error)
    }
}

impl FileError {
    pub fn io(path: &Path, source: io::Error) -> FileError {
        FileError::Io { path: path.to_owned(), source }
    }

    pub fn corrupt(path: &Path, reason: impl Into<Cow<'static, str>>) -> FileError {
        FileError::Corrupt { path: path.to_owned(), reason: reason.into() }
    }
}

#[derive(Debug)]
pub(crate) enum FileBytes {
    Copied(Vec<u8>),
    Mapped(Mapping),
}

impl FileBytes {
    pub fn open(path: &Path) -> Result<FileBytes, FileError> {
        let failed = |source| FileError::io(path, source);
        // Opening a named pipe would wait for a writer.
        let metadata = fs::metadata(path).map_err(failed)?;
        if !metadata.is_file() && !metadata.is_dir() {
            return Err(FileError::corrupt(path, "not a regular file"));
        }
        let mut file = File::open(path).map_err(failed)?;
        if metadata.len() <= LARGEST_COPIED {
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes).map_err(failed)?;
            return Ok(FileBytes::Copied(bytes));
        }
        Mapping::new(&file).map(FileBytes::Mapped).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => FileError::corrupt(path, "the file was cut short while open"),
            _ => failed(error),
        })
    }

    /// Ask this after reading, and trust nothing that was read unless it holds: a file that is cut short reads as zeros.
    #[inline]
    pub fn is_intact(&self) -> bool {
        match self {
            FileBytes::Copied(_) => true,
            FileBytes::Mapped(map) => map.is_intact(),
        }
    }
}

impl Deref for FileBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            FileBytes::Copied(bytes) => bytes,
            FileBytes::Mapped(map) => map,
        }
    }
}
