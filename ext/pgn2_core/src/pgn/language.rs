//! The piece letters of other languages: those of the PGN standard's section 17, and Russian.

use std::fmt;

use crate::rules::{MovePattern, PieceKind, spelling};

struct Alphabet {
    name: &'static str,
    /// ISO 639-1.
    codes: &'static [&'static str],
    /// For pawn, knight, bishop, rook, queen and king, with commas between the ways to write one.
    letters: [&'static str; 6],
}

const fn alphabet(
    name: &'static str,
    codes: &'static [&'static str],
    letters: [&'static str; 6],
) -> Alphabet {
    Alphabet { name, codes, letters }
}

/// Of several that fit a game equally well, the first is taken. Dutch comes before English,
/// because a `P` is far more often its knight than an English pawn.
const ALPHABETS: &[Alphabet] = &[
    alphabet("Dutch", &["nl"], ["O", "P", "L", "T", "D", "K"]),
    alphabet("English", &["en"], ["P", "N", "B", "R", "Q", "K"]),
    alphabet("German", &["de"], ["B", "S", "L", "T", "D", "K"]),
    alphabet("French", &["fr"], ["P", "C", "F", "T", "D", "R"]),
    alphabet("Spanish", &["es"], ["P", "C", "A", "T", "D", "R"]),
    alphabet("Italian", &["it"], ["P", "C", "A", "T", "D", "R"]),
    alphabet("Portuguese", &["pt"], ["P", "C", "B", "T", "D", "R"]),
    // Also in the Latin letters that look the same, and as the tokenizer sees Windows-1251.
    alphabet("Russian", &["ru"], ["П,п", "К,K,Ê", "С,C,Ñ", "Л,Ë", "Ф,Ô", "Кр,Kp,Кp,Kр,Êð,КР"]),
    alphabet("Polish", &["pl"], ["P", "S", "G", "W", "H", "K"]),
    alphabet("Czech", &["cs"], ["P", "J", "S", "V", "D", "K"]),
    alphabet("Danish", &["da"], ["B", "S", "L", "T", "D", "K"]),
    alphabet("Norwegian", &["no", "nb", "nn"], ["B", "S", "L", "T", "D", "K"]),
    alphabet("Swedish", &["sv"], ["B", "S", "L", "T", "D", "K"]),
    alphabet("Hungarian", &["hu"], ["G", "H", "F", "B", "V", "K"]),
    alphabet("Romanian", &["ro"], ["P", "C", "N", "T", "D", "R"]),
    alphabet("Finnish", &["fi"], ["P", "R", "L", "T", "D", "K"]),
    alphabet("Estonian", &["et"], ["P", "R", "O", "V", "L", "K"]),
    alphabet("Icelandic", &["is"], ["P", "R", "B", "H", "D", "K"]),
];

/// The Cyrillic letters that are typed for the files and the capture sign that look like them,
/// and then the same as the tokenizer sees them in Windows-1251.
const LOOKALIKES: [(char, char); 8] =
    [('а', 'a'), ('с', 'c'), ('е', 'e'), ('х', 'x'), ('à', 'a'), ('ñ', 'c'), ('å', 'e'), ('õ', 'x')];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language(u8);

impl Language {
    pub const ENGLISH: Language = Language(1);

    pub fn all() -> impl Iterator<Item = Language> {
        (0..ALPHABETS.len() as u8).map(Language)
    }

    /// By its English name or its code, in any case.
    pub fn named(name: &str) -> Option<Language> {
        Language::all().find(|language| {
            let Alphabet { name: known, codes, .. } = language.alphabet();
            codes.iter().chain([known]).any(|known| known.eq_ignore_ascii_case(name))
        })
    }

    pub fn code(self) -> &'static str {
        self.alphabet().codes[0]
    }

    /// How this language writes a piece.
    pub fn letter(self, kind: PieceKind) -> &'static str {
        let ways = self.alphabet().letters[kind.index()];
        if ways.len() == 1 { ways } else { ways.split_once(',').map_or(ways, |(first, _)| first) }
    }

    fn alphabet(self) -> &'static Alphabet {
        &ALPHABETS[usize::from(self.0)]
    }

    /// Reads a move in any accepted spelling, unless it has a piece letter that this language lacks.
    pub fn parse(self, word: &str) -> Option<MovePattern> {
        if self == Language::ENGLISH || !names_square(word) {
            return spelling::parse(word);
        }
        let (piece, rest) = match self.leading_piece(word) {
            Some((piece, length)) => (Some(piece), &word[length..]),
            // Sites write a pawn's drop so, whatever the language.
            None if word.starts_with("P@") => return spelling::parse(word),
            None if word.starts_with(|first: char| first.is_ascii_uppercase() || "nrqkp".contains(first)) => {
                return None;
            }
            None => (None, word),
        };
        let (squares, ending) = rest.split_at(rest.rfind(|letter| matches!(letter, '1'..='8'))? + 1);
        let latin = |letter| {
            LOOKALIKES
                .iter()
                .find(|pair| pair.0 == letter && self.code() == "ru")
                .map_or(letter, |pair| pair.1)
        };
        let english: String = piece.into_iter().chain(squares.chars().map(latin)).collect();
        spelling::parse(&(english + &self.english_ending(ending)?))
    }

    /// The English letter for the piece that starts `text`, and the length of this language's.
    fn leading_piece(self, text: &str) -> Option<(char, usize)> {
        let pieces = self.alphabet().letters.iter().zip("PNBRQK".chars());
        let spelled = pieces.flat_map(|(ways, piece)| ways.split(',').map(move |letter| (piece, letter)));
        spelled
            .filter(|(_, letter)| text.starts_with(letter))
            .map(|(piece, letter)| (piece, letter.len()))
            .max_by_key(|found| found.1)
    }

    /// What follows the last square, with any promotion in English. That of UCI is the same in every language.
    fn english_ending(self, ending: &str) -> Option<String> {
        let Some(at) = ending.find(char::is_alphabetic) else { return Some(ending.into()) };
        let (signs, rest) = ending.split_at(at);
        if !signs.ends_with(['=', '(', '/']) && rest.starts_with(|letter: char| letter.is_ascii_lowercase()) {
            return Some(ending.into());
        }
        let rest = rest.to_uppercase();
        let (piece, length) = self.leading_piece(&rest)?;
        Some(format!("{signs}{piece}{}", &rest[length..]))
    }

    /// Reads a move in the first language that can. Which one is meant shows only when the game is replayed.
    pub(super) fn parse_any(word: &str) -> Option<MovePattern> {
        let may_be_move = word.len() <= spelling::LONGEST && names_square(word);
        let may_be_foreign =
            || word.contains(|letter: char| letter.is_uppercase() || !letter.is_ascii() || letter == '=');
        let foreign = || Language::all().find_map(|language| language.parse(word));
        spelling::parse(word).or_else(|| (may_be_move && may_be_foreign()).then(foreign)?)
    }
}

/// Whether a file's letter stands before a rank's digit anywhere in `word`.
pub(super) fn names_square(word: &str) -> bool {
    let is_file = |letter| matches!(letter, 'a'..='h') || LOOKALIKES.iter().any(|pair| pair.0 == letter);
    word.chars().zip(word.chars().skip(1)).any(|(file, rank)| matches!(rank, '1'..='8') && is_file(file))
}

impl fmt::Display for Language {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.alphabet().name)
    }
}
