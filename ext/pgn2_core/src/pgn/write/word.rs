//! A few bytes of text in one number.

/// At most 15 bytes of UTF-8, and then their count. It is built in registers and copied whole, which is much faster
/// than a copy of unknown length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Word(u128);

const COUNT_SHIFT: u32 = 120;

impl Word {
    /// The first `length` of `bytes`, which must be fewer than all.
    #[inline(always)]
    pub(super) fn start_of(bytes: [u8; 8], length: usize) -> Word {
        let text = u64::from_le_bytes(bytes) & !(u64::MAX << (8 * length));
        Word(u128::from(text) | (length as u128) << COUNT_SHIFT)
    }

    #[inline(always)]
    const fn length(self) -> usize {
        (self.0 >> COUNT_SHIFT) as usize
    }

    #[inline(always)]
    #[must_use]
    pub(super) const fn and_byte(self, byte: u8) -> Word {
        assert!(self.length() < 15);
        Word((self.0 | (byte as u128) << (8 * self.length())) + (1 << COUNT_SHIFT))
    }

    #[must_use]
    pub(super) fn and(self, text: &str) -> Word {
        text.bytes().fold(self, Word::and_byte)
    }

    /// `12.`, for a number under 1,000.
    pub(super) const fn move_number(number: usize) -> Word {
        let (mut word, mut unit) = (Word(0), 100);
        while unit > 0 {
            if number >= unit {
                word = word.and_byte(b'0' + (number / unit % 10) as u8);
            }
            unit /= 10;
        }
        word.and_byte(b'.')
    }

    #[inline(always)]
    pub(super) fn append_to(self, text: &mut Vec<u8>) {
        let end = text.len() + self.length();
        text.extend_from_slice(&self.0.to_le_bytes());
        text.truncate(end);
    }
}

impl From<Word> for String {
    fn from(word: Word) -> String {
        String::from_utf8_lossy(&word.0.to_le_bytes()[..word.length()]).into()
    }
}
