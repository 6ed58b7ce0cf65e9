use std::io::Cursor;

use fastrand::Rng;
use pgn2_core::pgn::{Options, Reader, first_cut};
use pgn2_core::rules::Position;

use super::agreement::{assert_readings_agree, read, read_in_batches};
use crate::support::random_game;

const COMMENTS: &[&str] = &[
    "{ [%clk 0:01:02] }",
    "{a}",
    "{ two\nlines }",
    "{ a {nested} one }",
    "{\n\n[Event \"Quoted\"]\n\n1-0\n}",
    "; to the end {\n",
    "$1",
    "!?",
    "±",
];

const DEBRIS: &[&str] = &[
    "{",
    "}",
    "(",
    ")",
    "[",
    "]",
    "\"",
    "\\",
    "\n",
    "\n\n",
    "\r",
    ";",
    "%",
    "*",
    "1-0",
    "0-0",
    "1/2",
    "1.",
    "-",
    "\u{FEFF}",
    "\0",
    "½",
    "…",
    "[Event \"x\"]",
    "\n\n-----\n\n",
    "\n\nRound two\n\n",
    "\n\n 1. d4 ",
    "e4",
    " ",
    "**",
    "_",
    "<br />",
    "[pgn]",
    "&nbsp;",
    "\nGame 2: 1. d4 ",
    "\n\n1 d4 ",
    "0.5",
    "+/-",
    "+:-",
    "Sf3",
    "Pf3",
    "\t",
    "[Event \"y\"]\n[Site \"y\"]\n[Date \"y\"]\n",
];

fn game_text(random: &mut Rng) -> String {
    let names = ["Event", "Site", "Date", "Round", "White", "Black", "ECO"];
    let mut text: String = names[..*random.choice(&[1, 4, 7, 7, 7]).unwrap()]
        .iter()
        .map(|name| format!("[{name} \"{}\"]\n", random.u16(..)))
        .collect();
    text += "\n";
    let (plies, chatter) = (random.usize(..40), random.choice([0.0, 0.1, 1.0]).unwrap());
    for (position, mv) in random_game(random, Position::start(), plies) {
        let number =
            if position.turn.is_white() { format!("{}. ", position.fullmove) } else { String::new() };
        text += &format!("{number}{}{}", position.san(mv), if random.u8(..12) == 0 { "\n" } else { " " });
        if random.f64() < chatter {
            text +=
                &format!("{} ", COMMENTS[if chatter == 1.0 { 0 } else { random.usize(..COMMENTS.len()) }]);
        }
        if random.u8(..30) == 0 {
            text += &format!("({number}{}) ", position.san(mv));
        }
    }
    text + random.choice(["1-0", "0-1", "1/2-1/2", "*"]).unwrap() + "\n\n"
}

fn file_text(random: &mut Rng, games: usize) -> Vec<u8> {
    let text: String = (0..games).map(|_| game_text(random)).collect();
    text.replace('\n', random.choice(["\n", "\n", "\r\n", "\r"]).unwrap()).into_bytes()
}

#[test]
fn sound_files_read_without_an_error_every_way() {
    let mut random = Rng::with_seed(3);
    for _ in 0..60 {
        let bytes = file_text(&mut random, 5);
        let (games, errors) = read(Reader::from_bytes(bytes.clone(), Options::default()), false);
        assert_eq!((games.len(), errors), (5, vec![]), "{}", bytes.escape_ascii());
        assert_readings_agree(&bytes, Options::default(), random.usize(1..200));
    }
}

#[test]
fn damaged_files_read_the_same_every_way() {
    let mut random = Rng::with_seed(4);
    for round in 0..1500 {
        let mut bytes = file_text(&mut random, 3);
        for _ in 0..random.usize(1..6) {
            let start = random.usize(..=bytes.len());
            let end = bytes.len().min(start + random.choice([0, 0, 1, 40]).unwrap());
            bytes.splice(start..end, random.choice(DEBRIS).unwrap().bytes());
        }
        assert_readings_agree(
            &bytes,
            Options { strict: round % 8 == 0, ..Options::default() },
            random.usize(1..200),
        );
    }
}

/// Without comments or variations, and now and then with the numbers and spaces of a master collection.
fn bare_game(random: &mut Rng) -> String {
    let (after_number, plies) = (random.choice([".", ". "]).unwrap(), random.usize(..60));
    let mut text = format!(
        "[Event \"{}\"]\n[{} \"?\"]\n\n",
        "e".repeat(random.usize(..70)),
        "S".repeat(random.usize(1..40))
    );
    for (position, mv) in random_game(random, Position::start(), plies) {
        if position.turn.is_white() {
            text += &format!("{}{after_number}", position.fullmove);
        }
        text += &format!("{}{}", position.san(mv), if random.u8(..12) == 0 { "\n" } else { " " });
    }
    text + random.choice(["1-0", " 0-1", "1/2-1/2", "*"]).unwrap() + "\n\n"
}

#[test]
fn a_wrong_letter_reads_the_same_every_way() {
    const LETTERS: &[u8] = b"abhiq01589NBRQKPSDTxO-+#=!?.@ \n\r{}\"]";
    let mut random = Rng::with_seed(8);
    for _ in 0..2500 {
        let text = bare_game(&mut random).replace('\n', random.choice(["\n", "\r\n"]).unwrap());
        // The accelerators keep away from the input's end.
        let mut bytes = text.repeat(2).into_bytes();
        for _ in 0..random.usize(..3) {
            let start = random.usize(..text.len());
            let letters: Vec<_> = (0..random.usize(..3)).map(|_| *random.choice(LETTERS).unwrap()).collect();
            bytes.splice(start..start + random.usize(..2), letters);
        }
        assert_readings_agree(&bytes, Options::default(), random.usize(50..200));
    }
}

#[test]
fn threads_change_nothing() {
    let mut bytes = file_text(&mut Rng::with_seed(5), 200);
    bytes.insert(bytes.len() / 2, b'}');
    let reader = || Reader::new(Box::new(Cursor::new(bytes.clone())), Options::default());
    for threads in [1, 2, 7] {
        assert_eq!(read_in_batches(reader(), threads, 1000), read(reader(), false));
    }
}

#[test]
fn a_cut_is_always_where_a_game_starts() {
    let bytes = file_text(&mut Rng::with_seed(6), 100);
    let mut reader = Reader::from_bytes(bytes.clone(), Options::default());
    let starts: Vec<_> =
        std::iter::from_fn(|| reader.advance().unwrap().then(|| reader.game().place().offset)).collect();
    let cuts: Vec<_> =
        (0..bytes.len()).step_by(97).filter_map(|from| first_cut(&bytes, from, true)).collect();
    assert!(cuts.len() > 100);
    assert!(cuts.iter().all(|&cut| starts.contains(&(cut as u64))));
}
