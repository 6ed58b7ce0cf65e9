//! Folding names, so that the ways in which people spell one compare equal.

use unicode_normalization::char::decompose_compatible;

/// In lower case and without accents: `Hübner, R.` is `hubner, r.`.
///
/// Each letter is folded on its own, so a part of a text folds to a part of the folded text.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    // Some keyboards give `´` for an apostrophe, and Unicode would take it apart into a space and an accent.
    for letter in text.chars().map(|letter| if letter == '´' { '\'' } else { letter }).flat_map(fold_case) {
        decompose_compatible(letter, |part| fold_case(part).for_each(|part| push_plain(part, &mut folded)));
    }
    folded
}

/// The folded words: `vachier`, `lagrave` and `m` for `Vachier-Lagrave,M.`, and `okelly` for `O'Kelly`.
pub fn words(text: &str) -> Vec<String> {
    phrase(text).split_terminator(' ').map(String::from).collect()
}

/// The [`words`], with single spaces between them.
pub fn phrase(text: &str) -> String {
    let mut phrase = String::with_capacity(text.len());
    for letter in fold(text).chars().filter(|letter| !matches!(letter, '\'' | '`')) {
        if !separates_words(letter) {
            phrase.push(letter);
        } else if !phrase.is_empty() && !phrase.ends_with(' ') {
            phrase.push(' ');
        }
    }
    phrase.truncate(phrase.trim_end().len());
    phrase
}

/// Other signs, such as `_` and `+`, belong to the names of accounts and programs.
fn separates_words(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | '.' | '-' | ':' | ';' | '/' | '(' | ')' | '"')
}

/// Going by way of the capitals makes `ß` match `ss`, and the two sigmas each other.
fn fold_case(letter: char) -> impl Iterator<Item = char> {
    letter.to_uppercase().flat_map(char::to_lowercase)
}

/// Drops an accent, and respells the letters that Unicode does not take apart.
fn push_plain(letter: char, folded: &mut String) {
    match letter {
        '\u{300}'..='\u{36F}' | '\u{AD}' => {}
        'æ' => folded.push_str("ae"),
        'œ' => folded.push_str("oe"),
        'ß' => folded.push_str("ss"),
        'þ' => folded.push_str("th"),
        'ə' => folded.push('a'),
        'đ' | 'ð' => folded.push('d'),
        'ħ' => folded.push('h'),
        'ł' => folded.push('l'),
        'ŋ' => folded.push('n'),
        'ø' => folded.push('o'),
        'ŧ' => folded.push('t'),
        '‘' | '’' | 'ʻ' | 'ʼ' => folded.push('\''),
        '‐' | '–' | '—' => folded.push('-'),
        _ => folded.push(letter),
    }
}
