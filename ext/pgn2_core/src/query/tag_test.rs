//! What `where:` can ask of one tag's value.

use std::ops::{Bound, RangeBounds};

#[derive(Clone, Debug, PartialEq)]
pub enum TagTest {
    Absent,
    Equals(String),
    Numbers(Bound<f64>, Bound<f64>),
    /// In the order of their bytes, which suits dates and ECO codes.
    Texts(Bound<String>, Bound<String>),
}

impl TagTest {
    /// An unknown value, such as `?`, lies in no range.
    pub fn accepts(&self, value: Option<&str>) -> bool {
        let Some(value) = value else { return *self == TagTest::Absent };
        match self {
            TagTest::Absent => false,
            TagTest::Equals(text) => value == text,
            TagTest::Numbers(low, high) => value
                .trim()
                .parse()
                .is_ok_and(|number: f64| number.is_finite() && (*low, *high).contains(&number)),
            TagTest::Texts(low, high) => {
                let range = (low.as_ref().map(String::as_str), high.as_ref().map(String::as_str));
                !value.is_empty() && !value.starts_with('?') && RangeBounds::<str>::contains(&range, value)
            }
        }
    }
}
