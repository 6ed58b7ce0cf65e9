//! Which of an archive's members are read, and which are worth a warning when they are not.

use super::charset::utf16_of;
use crate::pgn::foreign;
use crate::pgn::text::BOM;

/// What an input is read for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Content {
    #[default]
    Pgn,
    Epd,
}

const COMPRESSED_ENDINGS: [&str; 4] = [".gz", ".bz2", ".zst", ".zstd"];
/// These are zip archives too, but nobody means their members.
const DOCUMENT_ENDINGS: [&str; 8] = [".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".epub", ".jar"];

fn file_name(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase()
}

/// A folder, or a file that macOS or Windows leaves in one.
pub fn is_clutter(path: &str) -> bool {
    let name = file_name(path);
    name.starts_with("._") || matches!(name.as_str(), "" | ".ds_store" | "thumbs.db" | "desktop.ini")
}

pub fn is_document(path: &str) -> bool {
    let name = file_name(path);
    DOCUMENT_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// What a file is, if it is known to be something else.
pub fn foreign_kind(head: &[u8]) -> Option<&'static str> {
    foreign::identify(head).or_else(|| foreign::identify(&narrow(head)))
}

/// `head` in an encoding that has ASCII in it.
fn narrow(head: &[u8]) -> Vec<u8> {
    utf16_of(head).map_or_else(|| head.to_vec(), |encoding| encoding.decode(head).0.as_bytes().to_vec())
}

impl Content {
    pub(super) fn name(self) -> &'static str {
        if self == Content::Pgn { "PGN" } else { "EPD" }
    }

    /// Whether the name is that of such a file, compressed or not.
    pub(super) fn is_named_by(self, path: &str) -> bool {
        let name = file_name(path);
        let name = COMPRESSED_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(&name);
        match self {
            Content::Pgn => name.ends_with(".pgn"),
            Content::Epd => name.ends_with(".epd") || name.ends_with(".fen"),
        }
    }

    /// Whether a file starts with a tag, or with a board.
    pub(super) fn starts(self, head: &[u8]) -> bool {
        let head = narrow(head);
        let head = head.strip_prefix(BOM).unwrap_or(&head).trim_ascii_start();
        match (self, head) {
            (Content::Pgn, [b'[', b'A'..=b'Z', rest @ ..]) => {
                rest.iter().find(|byte| b"\"]\n".contains(byte)) == Some(&b'"')
            }
            (Content::Pgn, _) => false,
            (Content::Epd, _) => {
                let board = head.iter().take_while(|byte| b"12345678pnbrqkPNBRQK/".contains(byte));
                board.filter(|&&byte| byte == b'/').count() == 7
            }
        }
    }
}
