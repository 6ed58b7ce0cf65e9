//! Mending any text, and writing what is left.

use pgn2_core::cpu::Cpu;
use pgn2_core::pgn::write::{Draft, Parts, Style, WIDTH};
use pgn2_core::pgn::{Fault, Game, Options, Reader};
use pgn2_core::rules::Position;

const WORDS: &str = "1. e4|1. e4 e5|1. d4|2. Nf3|2. Sf3|Nc6|e5|3.|Ke3|Zz9|0-0|--|(|(|)|)|{|}|{é}|; a\n|$1|!|+-|*|1-0|\n|\n\n|\
                     [Event \"a\"]\n|[Result \"1-0\"]\n|[Bad\n|%\n|\u{1}";

fn fault_of(game: &Game) -> Option<Fault> {
    game.fault().or_else(|| game.validate(Cpu::PLAIN).err())
}

fn written(game: &Game, cpu: Cpu) -> Vec<u8> {
    let mut text = Vec::new();
    Draft::of(game, Style::STANDARD, cpu, |_| {}).unwrap().write(WIDTH, &mut text);
    text
}

#[test]
fn a_mended_game_is_written_as_one_good_game() {
    let (mut random, words, mut mended) =
        (fastrand::Rng::with_seed(1), WORDS.split('|').collect::<Vec<_>>(), 0);
    for _ in 0..30_000 {
        let gap = if random.u8(..4) == 0 { "" } else { " " };
        let text: String =
            (0..random.usize(1..14)).flat_map(|_| [random.choice(&words).unwrap(), gap]).collect();
        let options = Options { strict: random.u8(..5) == 0, ..Options::default() };
        let plies = random.bool().then(|| random.usize(..3));
        let wanted = Parts { variations: random.bool(), annotations: random.bool(), plies };
        let mut reader = Reader::from_bytes(format!("1. e4 *\n\n{text}").into(), options);
        while reader.advance().unwrap() {
            let Some(fault) = fault_of(&reader.game()) else { continue };
            if reader.mend(fault, wanted, random.bool()).is_err() {
                continue;
            }
            mended += 1;
            assert_eq!(fault_of(&reader.game()), None, "{text:?}");
            let output = written(&reader.game(), Cpu::detect());
            assert_eq!(output, written(&reader.game(), Cpu::PLAIN), "{text:?}");
            let mut again = Reader::from_bytes(output, Options::default());
            assert!(again.advance().unwrap() && fault_of(&again.game()).is_none(), "{text:?}");
            assert!(!again.advance().unwrap(), "{text:?}");
        }
    }
    assert!(mended > 5_000, "{mended}");
}

#[test]
fn a_hint_is_copied_only_where_san_needs_it() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..1_000 {
        let (mut position, mut given, mut expected) = (Position::start(), String::new(), Vec::new());
        while let Some(&mv) = random.choice(position.legal_moves().iter()).filter(|_| expected.len() < 150) {
            let (san, from) = (position.san(mv).to_string(), mv.from().to_string());
            let hint = random.choice(["", &from[..1], &from[1..]]).unwrap();
            let capture = if mv.is_capture() && random.u8(..9) > 0 { "x" } else { "" };
            let other = format!("{}{hint}{capture}{}", &san[..1], mv.to());
            let is_usable =
                san.starts_with(['N', 'B', 'R', 'Q', 'K']) && position.parse_move(&other) == Ok(mv);
            given.extend([if is_usable { &other } else { &san }, " "]);
            expected.push(san);
            position.play(mv);
        }
        let mut reader = Reader::from_bytes(format!("1. {given} *\n\n\n\n").into(), Options::default());
        assert!(reader.advance().unwrap());
        let output = String::from_utf8(written(&reader.game(), Cpu::detect())).unwrap();
        let words = output.split_once("\n\n").unwrap().1.split_whitespace();
        assert_eq!(words.filter(|word| !word.ends_with(['.', '*'])).collect::<Vec<_>>(), expected, "{given}");
    }
}

#[test]
fn the_check_sign_agrees_with_the_legal_moves() {
    let (mut random, mut mates) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..300 {
        let mut position = Position::start();
        for _ in 0..200 {
            let moves = position.legal_moves();
            for next in moves.iter().map(|&mv| position.after(mv)) {
                let sign = next.in_check().then(|| if next.is_checkmate() { '#' } else { '+' });
                assert_eq!(next.check_sign(), sign, "{}", next.fen());
                mates += usize::from(sign == Some('#'));
            }
            let Some(&mv) = random.choice(moves.iter()) else { break };
            position.play(mv);
        }
    }
    assert!(mates > 100, "{mates}");
}
