//! Knowing a file that is not PGN by its first bytes.

use super::text::BOM;

/// Enough bytes to know any of them.
pub const SIGNATURE_BYTES: usize = 32;

const WEB_PAGE: &str = "it is a web page";
const PICTURE: &str = "it is a picture";
const CHESSBASE: &str = "it is a ChessBase database, which ChessBase can export as PGN";
const ARCHIVE: &str = "it is an xz, 7z or RAR archive, which must be unpacked first";

const SIGNATURES: &[(&[u8], &str)] = &[
    (
        b"pgn2 database\0",
        "it is a pgn2 database, which is read from its own file, not packed or through a pipe",
    ),
    (b"<!doctype", WEB_PAGE),
    (b"<html", WEB_PAGE),
    (b"<head", WEB_PAGE),
    (b"<body", WEB_PAGE),
    (b"<?xml", "it is XML"),
    (b"[{\"", "it is JSON"),
    (b"[\n  {", "it is JSON"),
    (b"<svg", PICTURE),
    (b"\x89PNG", PICTURE),
    (b"\xFF\xD8\xFF", PICTURE),
    (b"GIF8", PICTURE),
    (b"%PDF-", "it is a PDF document"),
    (b"{\\rtf", "it is an RTF document, which must be saved as plain text"),
    (b"\xD0\xCF\x11\xE0", "it is an Office document"),
    (b"\0\0\x2C\0\x2E\x01", CHESSBASE),
    (b"\0\0\x24\0\x2E\x01", CHESSBASE),
    (b"\xFD7zXZ\0", ARCHIVE),
    (b"7z\xBC\xAF", ARCHIVE),
    (b"Rar!\x1A", ARCHIVE),
];

/// What the file that starts with `head` is, if it is known not to be PGN.
pub fn identify(head: &[u8]) -> Option<&'static str> {
    let head = &head[..head.len().min(SIGNATURE_BYTES)];
    let head = head.strip_prefix(BOM).unwrap_or(head).trim_ascii_start();
    let starts_with =
        |start: &[u8]| head.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start));
    SIGNATURES.iter().find(|(signature, _)| starts_with(signature)).map(|&(_, kind)| kind)
}
