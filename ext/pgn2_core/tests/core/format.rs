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
