//! The static evaluation, and the file of its weights.

use pgn2_core::cpu::Cpu;
use pgn2_core::engine::eval::weights::{BUILT_IN, WeightsError};
use pgn2_core::engine::eval::{Accumulators, Weights, evaluate};
use pgn2_core::engine::exchange::value;
use pgn2_core::rules::Position;

use super::{at, random_positions};

fn worth(position: &Position) -> i32 {
    evaluate(position, &Weights::built_in().unwrap(), &mut Accumulators::default(), Cpu::detect())
}

#[test]
fn the_evaluation_is_the_same_with_the_colours_exchanged() {
    let swap_case = |text: &str| -> String {
        text.chars()
            .map(|it| if it.is_lowercase() { it.to_ascii_uppercase() } else { it.to_ascii_lowercase() })
            .collect()
    };
    for position in random_positions(20, 3) {
        let fen = position.fen();
        let ranks: Vec<_> = fen.split(' ').next().unwrap().rsplit('/').map(swap_case).collect();
        let (turn, castling) = (position.turn.opponent().to_uci(), swap_case(fen.split(' ').nth(2).unwrap()));
        let mirrored = format!("{} {turn} {castling} -", ranks.join("/"));
        let mirrored = Position::from_fen(&mirrored, position.chess960).unwrap();
        assert_eq!(worth(&position), worth(&mirrored), "{fen}");
    }
}

#[test]
fn the_accelerated_evaluation_agrees_with_the_plain_one_whatever_it_saw_before() {
    let weights = Weights::built_in().unwrap();
    let crowded = at("7k/6pp/8/QQQQ4/QQQQQQ2/QQQQQQ2/QQQQQQ2/KQQQQQ2 b - - 0 1");
    let full = at("qqqqkqqq/qqqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ w - - 0 1");
    let mut accumulators = [(); 3].map(|()| Accumulators::default());
    for position in [crowded, full].into_iter().chain(random_positions(20, 1)).chain(random_positions(20, 7))
    {
        let mut cpus = [Cpu::PLAIN, Cpu::PORTABLE, Cpu::detect()].into_iter();
        let [plain, portable, fastest] =
            accumulators.each_mut().map(|it| evaluate(&position, &weights, it, cpus.next().unwrap()));
        assert_eq!([portable, fastest], [plain; 2], "{}", position.fen());
    }
}

#[test]
fn the_weights_are_written_as_they_were_read() {
    assert!(Weights::built_in().unwrap().to_bytes() == BUILT_IN);
}

#[test]
fn damaged_weights_are_refused() {
    let (length, refusal) = (BUILT_IN.len(), |file: &[u8]| Weights::from_bytes(file).err());
    let flipped = |index: usize| {
        let mut file = BUILT_IN.to_vec();
        file[index] ^= 2;
        refusal(&file)
    };
    assert_eq!(refusal(&[]), Some(WeightsError::NoHeader));
    assert_eq!(refusal(&BUILT_IN[..20]), Some(WeightsError::NoHeader));
    assert_eq!(refusal(&BUILT_IN[..length - 2]), Some(WeightsError::Length(length - 2)));
    assert_eq!(refusal(&[BUILT_IN, &[0]].concat()), Some(WeightsError::Length(length + 1)));
    assert_eq!(flipped(0), Some(WeightsError::NoHeader));
    assert_eq!(flipped(8), Some(WeightsError::Version(3)));
    assert!(matches!(flipped(12), Some(WeightsError::Counts(_))));
    for index in [20, 24, length / 2, length - 1] {
        assert_eq!(flipped(index), Some(WeightsError::Checksum));
    }
}

#[test]
fn the_evaluation_favours_a_side_that_is_far_ahead_in_material() {
    let (mut lopsided, mut favoured) = (0, 0);
    for position in random_positions(200, 5) {
        let lead: i32 = position
            .board
            .iter()
            .map(|(_, man)| value(man.kind()) * if man.color() == position.turn { 1 } else { -1 })
            .sum();
        if lead.abs() >= 1200 {
            lopsided += 1;
            favoured += i32::from(worth(&position) * lead.signum() > 300);
        }
    }
    // Random moves leave the odd king in mortal danger.
    assert!(lopsided > 100 && 100 * favoured > 95 * lopsided, "{favoured} of {lopsided}");
}
