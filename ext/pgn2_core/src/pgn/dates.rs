//! Dates as people write them, in the standard's form `YYYY.MM.DD`.

use super::tag_values::parse_days;

const UNKNOWN: &str = "????.??.??";
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// The same date, unless it is ambiguous, impossible, or holds more than a date.
pub fn respell(text: &str) -> Option<String> {
    let is_separator = |letter: char| letter.is_whitespace() || ".-/,".contains(letter);
    let fields: Vec<&str> = text.split(is_separator).filter(|field| !field.is_empty()).take(4).collect();
    match fields[..] {
        [] => Some(UNKNOWN.into()),
        [digits] if digits.len() == 8 && digits.is_ascii() && digits.starts_with(['1', '2']) => {
            date(&digits[..4], &digits[4..6], &digits[6..])
        }
        [year] => date(year, "?", "?"),
        [first, second] => date(first, second, "?").or_else(|| date(second, first, "?")),
        [first, second, third] => date(first, second, third).or_else(|| {
            match (date(third, second, first), date(third, first, second)) {
                (Some(day_first), Some(month_first)) if day_first != month_first => None,
                (day_first, month_first) => day_first.or(month_first),
            }
        }),
        _ => None,
    }
}

/// What a search by date makes of the text, or else its only year.
pub fn known_part(text: &str) -> String {
    if let Some(days) = parse_days(text.trim().as_bytes()) {
        let shared = |unit: u32| match days.start() / unit {
            first if first == days.end() / unit => format!("{:02}", first % 100),
            _ => "??".into(),
        };
        return format!("{:04}.{}.{}", days.start() / 10_000, shared(100), shared(1));
    }
    let mut years = text.split(|letter: char| !letter.is_ascii_digit()).filter(|digits| digits.len() == 4);
    match (years.next().and_then(|year| date(year, "?", "?")), years.next()) {
        (Some(date), None) => date,
        _ => UNKNOWN.into(),
    }
}

fn date(year: &str, month: &str, day: &str) -> Option<String> {
    let year = field(year, 4, 9999).filter(|_| year.len() == 4 || is_question_marks(year))?;
    Some(format!("{year}.{}.{}", field(month, 2, 12).or_else(|| named_month(month))?, field(day, 2, 31)?))
}

fn is_question_marks(text: &str) -> bool {
    text.bytes().all(|byte| byte == b'?')
}

/// Zero stands for unknown. A field that is partly known, such as `19??`, stays as it is.
fn field(text: &str, width: usize, most: u32) -> Option<String> {
    if is_question_marks(text) {
        return Some("?".repeat(width));
    }
    if text.len() > width || !text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'?') {
        return None;
    }
    match text.parse::<u32>() {
        Ok(0) => Some("?".repeat(width)),
        Ok(number) => (number <= most).then(|| format!("{number:0width$}")),
        Err(_) => (text.len() == width).then(|| text.into()),
    }
}

fn named_month(text: &str) -> Option<String> {
    let name = text.to_ascii_lowercase();
    let index = MONTHS.iter().position(|month| name.len() >= 3 && month.starts_with(&name))?;
    Some(format!("{:02}", index + 1))
}
