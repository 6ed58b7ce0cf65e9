//! One fact about every game of a family, such as the year or White's first name.
//!
//! A value is some bytes, and two values agree if one begins with the other. So an empty one is unknown, and agrees
//! with all. Values are numbered in their sorted order, where those that begin with a value come straight after it.

use std::ops::Range;

/// Many byte strings in one allocation.
#[derive(Default)]
pub struct Strings {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Strings {
    /// `write` appends the string with a given index.
    pub fn new(count: usize, mut write: impl FnMut(usize, &mut Vec<u8>)) -> Strings {
        let mut strings = Strings { bytes: Vec::new(), ends: Vec::with_capacity(count) };
        for index in 0..count {
            write(index, &mut strings.bytes);
            strings.ends.push(strings.bytes.len());
        }
        strings
    }

    pub fn push(&mut self, string: &[u8]) {
        self.bytes.extend_from_slice(string);
        self.ends.push(self.bytes.len());
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, index: usize) -> &[u8] {
        &self.bytes[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
    }
}

pub struct Column {
    /// The number of each game's value.
    pub values: Vec<u32>,
    /// For each value, the first later one that does not begin with it.
    ends: Vec<u32>,
}

impl Column {
    /// `None` if all the values agree, and so tell no games apart.
    pub fn new(strings: &Strings) -> Option<Column> {
        let all = || (0..strings.count()).map(|game| strings.get(game));
        let longest = all().max_by_key(|value| value.len())?;
        if all().all(|value| longest.starts_with(value)) {
            return None;
        }
        let mut games: Vec<u32> = (0..strings.count() as u32).collect();
        games.sort_unstable_by_key(|&game| strings.get(game as usize));
        let (mut numbering, mut values) = (Numbering::default(), vec![0; games.len()]);
        for game in games {
            values[game as usize] = numbering.number(strings.get(game as usize));
        }
        numbering.finish(values)
    }

    /// The value and those that begin with it. Two values agree exactly if their spans overlap.
    pub fn span(&self, value: u32) -> Range<u32> {
        value..self.ends[value as usize].min(self.ends.len() as u32)
    }
}

/// How the games spread over a column's values.
pub struct Census {
    /// For each value, and one past the last, the games with a lower one.
    lower: Vec<u32>,
    /// For each value, the games with a shorter one that it begins with.
    vaguer: Vec<u32>,
}

impl Census {
    pub fn of(column: &Column) -> Census {
        let mut lower = vec![0; column.ends.len() + 1];
        column.values.iter().for_each(|&value| lower[value as usize + 1] += 1);
        let (mut vaguer, mut beginnings) = (Vec::with_capacity(column.ends.len()), Vec::new());
        for (value, &end) in column.ends.iter().enumerate() {
            while beginnings.pop_if(|&mut (end, _)| end as usize <= value).is_some() {}
            vaguer.push(beginnings.last().map_or(0, |&(_, games)| games));
            beginnings.push((end, vaguer[value] + lower[value + 1]));
            lower[value + 1] += lower[value];
        }
        Census { lower, vaguer }
    }

    /// Of the games that agree with a value from `low` to `high`, the share that agree on both sides of `cut`.
    pub fn straddling(&self, low: u32, cut: u32, high: u32) -> f64 {
        let (low, high) = (low as usize, high as usize);
        let agreeing = self.vaguer[low] + (self.lower[high + 1] - self.lower[low]);
        f64::from(self.vaguer[cut as usize]) / f64::from(agreeing)
    }
}

/// Numbers values as they come, in sorted order, and holds only the last.
#[derive(Default)]
pub struct Numbering {
    last: Vec<u8>,
    /// The length and number of each value that the last begins with, itself included.
    beginnings: Vec<(usize, u32)>,
    ends: Vec<u32>,
}

impl Numbering {
    pub fn number(&mut self, value: &[u8]) -> u32 {
        let next = self.ends.len() as u32;
        if next > 0 && self.last == value {
            return next - 1;
        }
        while let Some((_, ended)) =
            self.beginnings.pop_if(|(length, _)| !value.starts_with(&self.last[..*length]))
        {
            self.ends[ended as usize] = next;
        }
        self.beginnings.push((value.len(), next));
        self.ends.push(u32::MAX);
        value.clone_into(&mut self.last);
        next
    }

    /// As [`Column::new`]. It is then ready for other values.
    pub fn finish(&mut self, values: Vec<u32>) -> Option<Column> {
        let all_agree = self.beginnings.len() == self.ends.len();
        self.beginnings.clear();
        let ends = std::mem::take(&mut self.ends);
        (!all_agree).then_some(Column { values, ends })
    }
}
