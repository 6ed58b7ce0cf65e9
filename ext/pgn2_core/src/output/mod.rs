//! The bytes and the names of output files: compressing, appending, splitting, and putting them in place.

mod append;
mod commit;
mod encoder;
mod file_names;
mod packing;
mod split;
mod zip_member;

pub use append::{last_game, seam};
pub use commit::rename_all;
pub use encoder::{Encode, Encoder, Sink};
pub use file_names::FileNames;
pub use packing::{Packing, unpack};
pub use split::{Split, Splitter};
pub use zip_member::ZipMember;

/// A reason, in words for the user, why a file's contents are of no use.
fn unfit(reason: impl Into<String>) -> std::io::Error {
    std::io::Error::new(std::io::ErrorKind::InvalidData, reason.into())
}
