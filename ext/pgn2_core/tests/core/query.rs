use std::io;
use std::sync::Arc;

use fastrand::Rng;
use pgn2_core::pgn::{Checking, Options, Reader};
use pgn2_core::query::{Criterion, Expression, Host, Query, Selected, Selection, Selector};

const GAMES: &str = "[White \"a\"] 1. e4 e5 1-0 [White \"b\"] 1. f3 e5 2. g4 Qh4# 0-1 \
                     [White \"a\"] 1. d4 0-1 [White \"b\"] 1. e4 c5 2. Nf3 *";

/// Each criterion, with a bit for each game that meets it.
const LEAVES: &[(&str, &str, u8)] = &[
    ("white", "a", 0b0101),
    ("result", "0-1", 0b0110),
    ("min_plies", "3", 0b1010),
    ("ends", "checkmate", 0b0010),
    ("fen", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR", 0b1001),
    ("fen", "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR", 0b0100),
];

struct WantsB;

impl Host for WantsB {
    type Error = io::Error;

    fn passes(&mut self, _: usize, value: &str) -> io::Result<bool> {
        Ok(value == "b")
    }
}

fn leaf(name: &str, value: &str) -> Expression {
    Query::of(&[(Criterion::named(name).unwrap(), &[value.into()])], Vec::new()).unwrap().expression
}

fn random_expression(random: &mut Rng, depth: usize) -> (Expression, u8) {
    if depth == 0 {
        let Some(&(name, value, games)) = LEAVES.get(random.usize(..=LEAVES.len())) else {
            return (Expression::Hosted(0, "White".into()), 0b1010);
        };
        return (leaf(name, value), games);
    }
    let [(left, in_left), (right, in_right)] =
        [depth - 1, random.usize(..depth)].map(|depth| random_expression(random, depth));
    match random.u8(..3) {
        0 => (Expression::And(vec![left, right]), in_left & in_right),
        1 => (Expression::Or(vec![left, right]), in_left | in_right),
        _ => (Expression::Not(left.into()), !in_left & 0b1111),
    }
}

/// A bit for each game that is chosen, and the number of errors.
fn select(text: &str, expression: Expression) -> (u8, usize) {
    let selector = Selector::new(Arc::new(Query { expression, ..Query::default() }), Checking::Notation);
    let mut selection = Selection::new(Reader::from_bytes(text.into(), Options::default()), selector);
    let (mut chosen, mut errors) = (0, 0);
    while let Some(selected) = selection.next(&mut WantsB).unwrap() {
        match selected {
            Selected::Game(game) => chosen |= 1 << (game.view().place().game_number - 1),
            _ => errors += 1,
        }
    }
    (chosen, errors)
}

#[test]
fn and_or_and_not_choose_as_sets_do() {
    let mut random = Rng::with_seed(1);
    for round in 0..500 {
        let (expression, games) = random_expression(&mut random, round % 5);
        assert_eq!(select(GAMES, expression.clone()), (games, 0), "{expression:?}");
    }
}

#[test]
fn a_game_that_its_tags_decide_is_not_replayed() {
    let illegal = "[White \"a\"] 1. e5 * [White \"b\"] 1. e5 *";
    let parts = || vec![leaf("min_plies", "1"), leaf("white", "a")];
    assert_eq!(select(illegal, Expression::Or(parts())), (0b01, 1));
    assert_eq!(select(illegal, Expression::And(parts())), (0, 1));
}
