//! Exports and their files.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Cursor;
use std::ops::ControlFlow;

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use pgn2_core::bulk::Output;
use pgn2_core::bulk::export::{self, MoveColumn, Rows, Syntax, Table};
use pgn2_core::cancel::Cancel;
use pgn2_core::cpu::Cpu;
use pgn2_core::openings;
use pgn2_core::output::{FileNames, Packing, last_game, seam};
use pgn2_core::pgn::{Options, Reader};
use pgn2_core::rules::Position;
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

use crate::support::random_game;

/// Games with some tags and comments, of which a few have an illegal move.
fn random_games(random: &mut fastrand::Rng, count: usize) -> Reader {
    let mut text = String::new();
    for number in 0..count {
        text += &format!("[White \"Zoë {number}\"]\n[WhiteElo \"{}\"]\n\n", ["?", "2500"][number % 2]);
        let plies = random.usize(..200);
        for (position, mv) in random_game(random, Position::start(), plies) {
            let (san, lan) = (position.san(mv), position.lan(mv));
            // Most games are in SAN that may have a needless hint, or lack or misplace a sign.
            text += &match random.u8(..if number % 4 == 0 { 9 } else { 8 }) {
                0 => san.replace(['+', '#'], ""),
                1 => san.replace('#', "+"),
                2 if san.starts_with(['N', 'R', 'Q', 'K']) => san.replace('x', ""),
                3 if san.starts_with(['N', 'B', 'R', 'Q']) => lan.replace('-', ""),
                8 => lan.to_string(),
                _ => san.to_string(),
            };
            let notes = [" ", " ", "!? ", " {[%clk 0:01:07.3] [%eval -0.5]} ", " {[%eval #2] \"so\"} "];
            text += random.choice(notes).unwrap();
        }
        text += if number % 10 == 0 { "Ka1 Ka1 *\n\n" } else { "*\n\n" };
    }
    Reader::from_bytes(text.into(), Options::default())
}

fn table(syntax: Syntax, rows: Rows) -> Table {
    Table::new(syntax, rows, ["White", "WhiteElo", "Opening"].map(String::from).into(), "a.pgn".into())
}

#[test]
fn a_row_that_is_written_while_validating_is_the_plain_one() {
    let (mut games, table) =
        (random_games(&mut fastrand::Rng::with_seed(1), 300), table(Syntax::Csv, Rows::Games));
    while games.advance().unwrap() {
        let (game, mut quick, mut plain, mut item) = (games.game(), Vec::new(), Vec::new(), None);
        let last = table.validate(&game, Cpu::PORTABLE, &mut quick, &mut item);
        assert_eq!(last, game.validate(Cpu::PLAIN));
        assert_eq!((item.is_some(), &quick), (table.take(&game, &mut plain).is_ok(), &plain));
        let mut names = Vec::new();
        let replayed = game.each_ply(|ply| {
            names.push(ply.before.san(ply.mv).to_string());
            ControlFlow::Continue(())
        });
        if replayed.is_ok() {
            let opening = openings::of_game(&game, Cpu::PLAIN).unwrap();
            let opening = opening.map(|opening| format!("{:?}", opening.name)).unwrap_or_default();
            let ending = format!(",{opening},{},\"{}\"\n", names.len(), names.join(" "));
            assert!(quick.ends_with(ending.as_bytes()), "{}", game.source());
        }
    }
}

#[test]
fn parquet_holds_the_rows_of_json_lines() {
    let text_in = |syntax| {
        let table = table(syntax, Rows::Moves(MoveColumn::ALL.into()));
        let (mut games, mut text) = (random_games(&mut fastrand::Rng::with_seed(2), 30), Vec::new());
        while games.advance().unwrap() {
            if games.game().validate(Cpu::PLAIN).is_ok() {
                table.take(&games.game(), &mut text).unwrap();
            }
        }
        (table, text)
    };
    let ((table, cells), (_, lines)) = (text_in(Syntax::Cells), text_in(Syntax::JsonLines));
    let lines = String::from_utf8(lines).unwrap();
    let expected: Vec<Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    // Enough for two row groups, whose border falls inside a row.
    let (mut encoder, copies) =
        (export::parquet::encoder(table.columns()).unwrap(), 20_000_000 / cells.len());
    encoder.push(&cells.repeat(copies));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, encoder.finish(&Cancel::default()).unwrap()).unwrap();

    let reader = SerializedFileReader::new(File::open(&file).unwrap()).unwrap();
    assert_eq!(reader.num_row_groups(), 2);
    assert_eq!(reader.metadata().file_metadata().num_rows() as usize, copies * expected.len());
    for (row, expected) in reader.into_iter().zip(expected.iter().cycle()) {
        for (name, field) in row.unwrap().into_columns() {
            let value = match field {
                Field::Long(number) => json!(number),
                Field::Double(number) => json!(number),
                Field::Str(text) => json!(text),
                Field::Null => Value::Null,
                other => panic!("{name} holds {other:?}"),
            };
            assert_eq!(Some(&value), expected.get(&name));
        }
    }
}

#[test]
fn packed_bytes_do_not_depend_on_how_the_text_arrives() {
    let mut random = fastrand::Rng::with_seed(3);
    let text: Vec<u8> = (0..200_000).map(|_| random.u8(b'a'..=b'h')).collect();
    for (_, packing) in Packing::EXTENSIONS {
        let packed = |piece_bytes| {
            let (mut encoder, mut bytes) = (packing.encoder("a.pgn").unwrap(), Vec::new());
            for piece in text.chunks(piece_bytes) {
                encoder.push(piece);
                bytes.extend(encoder.encode(&Cancel::default()).unwrap());
            }
            [bytes, encoder.finish(&Cancel::default()).unwrap()].concat()
        };
        assert!(packed(777) == packed(text.len()), "{packing:?}");
    }
}

#[test]
fn a_seam_keeps_the_games_of_any_messy_file_that_it_accepts() {
    let summaries = |text: &[u8]| {
        let (mut reader, mut games) = (Reader::from_bytes(text.into(), Options::default()), Vec::new());
        while reader.advance().unwrap() {
            let game = reader.game();
            games.push((game.tags().len(), game.plies(), game.result(), game.fault().is_some()));
        }
        games
    };
    let pieces = [
        "[Event \"a\"]\n",
        "[Result \"1-0\"]",
        "1. e4 ",
        "e5",
        " *",
        "\n",
        "\r\n",
        "{",
        "}",
        "(",
        "; ",
        "Part 1",
    ];
    let next = b"[Event \"b\"]\n[Site \"c\"]\n\n1. d4 {so} d5 0-1\n";
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(4), 0);
    for _ in 0..5_000 {
        let text: String = (0..random.usize(1..9)).map(|_| random.choice(pieces).unwrap()).collect();
        let Ok(Some(last)) = last_game(Box::new(Cursor::new(text.clone()))) else { continue };
        let Ok(seam) = seam(&last, next) else { continue };
        let joined = summaries(&[text.as_bytes(), &seam, next].concat());
        assert_eq!(joined, [summaries(text.as_bytes()), summaries(next)].concat(), "{text:?}");
        accepted += 1;
    }
    assert!(accepted > 1_000);
}

#[test]
fn each_value_keeps_a_file_of_its_own_from_run_to_run() {
    let long = "x".repeat(75);
    let pieces =
        ["a", "A", "é", "e\u{301}", "\u{301}", "ß", "SS", ".", "/", " ", "%", "2F", "~", "_", "con", &long];
    let mut random = fastrand::Rng::with_seed(5);
    let (mut name_of, mut value_in) = (HashMap::<String, String>::new(), HashMap::new());
    for _ in 0..10 {
        // An older macOS gives its names back decomposed.
        let present: Vec<String> = name_of.values().map(|name| name.nfd().collect()).collect();
        let mut names = FileNames::new(String::new(), ".pgn".into(), present);
        for _ in 0..500 {
            let value: String = (0..random.usize(..4)).map(|_| random.choice(pieces).unwrap()).collect();
            let name = names.stem(Some(&value)) + ".pgn";
            assert!(name.len() <= 255 && !name.starts_with('.') && !name.contains('/'), "{name}");
            let folded: String = name.to_uppercase().nfd().collect();
            assert_eq!(value_in.entry(folded).or_insert_with(|| value.clone()), &value);
            assert_eq!(name_of.entry(value).or_insert_with(|| name.clone()), &name);
        }
    }
}
