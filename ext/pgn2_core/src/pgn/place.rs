//! Lines and columns, with LF, CRLF or CR for a line's end.

use memchr::memrchr2;

use super::scan::lines;
use super::text::BOM;
use crate::cpu::Cpu;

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
        if text.is_empty() {
            return self;
        }
        self.offset += text.len() as u64;
        self.line += lines::count(text, Cpu::detect());
        if let [.., b'\n' | b'\r'] = text {
            return Place { column: 1, ..self };
        }
        let mut last_line = text;
        if let Some(line_end) = memrchr2(b'\n', b'\r', text) {
            (self.column, last_line) = (1, &text[line_end + 1..]);
        }
        let last_line = last_line.strip_prefix(BOM).unwrap_or(last_line);
        self.column += str::from_utf8(last_line).map_or(last_line.len(), |line| line.chars().count()) as u64;
        self
    }
}
