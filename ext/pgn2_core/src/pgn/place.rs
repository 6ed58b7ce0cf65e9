//! Lines and columns, with LF, CRLF or CR for a line's end.

use memchr::{memchr_iter, memrchr2};

use super::text::BOM;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// In bytes from 0, after decompression.
    pub offset: u64,
    pub line: u64,
    /// In characters from 1.
    pub column: u64,
    pub game_number: u64,
}

impl Default for Place {
    fn default() -> Place {
        Place { offset: 0, line: 1, column: 1, game_number: 1 }
    }
}

impl Place {
    /// The place just past `text`, which starts here.
    #[must_use]
    pub fn after(mut self, text: &[u8]) -> Place {
        self.offset += text.len() as u64;
        let mut last_line = text;
        if let Some(line_end) = memrchr2(b'\n', b'\r', text) {
            let lone_returns = memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
            self.line += (memchr_iter(b'\n', text).count() + lone_returns.count()) as u64;
            self.column = 1;
            last_line = &text[line_end + 1..];
        }
        let last_line = last_line.strip_prefix(BOM).unwrap_or(last_line);
        self.column += str::from_utf8(last_line).map_or(last_line.len(), |line| line.chars().count()) as u64;
        self
    }
}
