//! The search and the clock. UCI is tested through `pgn2 uci`, in the specs.

mod endings;
mod evaluation;

use std::time::Duration;

use pgn2_core::engine::exchange::nets_at_least;
use pgn2_core::engine::score::moves_to_mate;
use pgn2_core::engine::{Budget, Clock, Control, Engine, Game, Limits, Report};
use pgn2_core::rules::{Move, Position};

use crate::support::random_game;

fn at(fen: &str) -> Position {
    Position::from_fen(fen, false).unwrap()
}

fn search(position: Position, lines: usize, limits: Limits) -> Report {
    let mut engine = Engine::new(1).unwrap();
    engine.lines = lines;
    engine.search(&Game::new(position), &limits, &Control::default(), &mut |_| {})
}

/// Every `step`th position of seeded random games, half of them Chess960.
fn random_positions(games: u64, step: usize) -> impl Iterator<Item = Position> {
    let shuffled =
        Position::from_fen("rk2r3/pppq1ppp/2n2n2/8/8/2N2N2/PPPQ1PPP/RK2R3 w AEae - 0 1", true).unwrap();
    (0..games).flat_map(move |seed| {
        let start = if seed % 2 == 0 { Position::start() } else { shuffled };
        let game = random_game(&mut fastrand::Rng::with_seed(seed), start, 100);
        game.into_iter().step_by(step).map(|(position, _)| position)
    })
}

/// The definition of a forced mate, with no ordering, table or shortcut.
fn mates(position: &Position, mv: Move, moves: u32) -> bool {
    let next = position.after(mv);
    let is_answered = |&defence: &Move| {
        let reached = next.after(defence);
        reached.legal_moves().iter().any(|&answer| mates(&reached, answer, moves - 1))
    };
    next.is_checkmate() || moves > 1 && !next.is_stalemate() && next.legal_moves().iter().all(is_answered)
}

#[test]
fn the_mate_search_finds_exactly_the_moves_that_brute_force_does() {
    let mut found = [0; 3];
    for position in random_positions(30, 13) {
        let report = search(position, 512, Limits { mate: Some(2), ..Limits::default() });
        assert_eq!(report.lines.len(), position.legal_moves().len());
        for line in report.lines {
            let expected = (1..=2).find(|&moves| mates(&position, line.moves[0], moves));
            let claimed = moves_to_mate(line.score).filter(|moves| (1..=2).contains(moves));
            assert_eq!(claimed.map(i32::unsigned_abs), expected, "{} in {}", line.moves[0], position.fen());
            found[expected.unwrap_or(0) as usize] += 1;
        }
    }
    assert!(found.iter().all(|&count| count > 0), "{found:?}");
}

#[test]
fn every_line_is_legal_and_the_best_comes_first() {
    for position in random_positions(8, 7) {
        let report = search(position, 3, Limits { depth: Some(4), ..Limits::default() });
        assert!(report.lines.is_sorted_by_key(|line| -line.score), "{}", position.fen());
        for line in report.lines {
            line.moves.iter().fold(position, |reached, mv| {
                assert!(reached.legal_moves().contains(mv), "{mv} in {}", reached.fen());
                reached.after(*mv)
            });
        }
    }
}

#[test]
fn a_limit_on_nodes_ends_even_a_first_iteration_of_endless_captures() {
    let queens = at("qqqqkqqq/qqqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ w - - 0 1");
    let report = search(queens, 1, Limits { nodes: Some(2000), ..Limits::default() });
    assert!(queens.legal_moves().contains(&report.best_move().unwrap()));
    assert!(report.nodes < 3000, "{}", report.nodes);
}

#[test]
fn a_search_by_depth_ends_on_a_board_full_of_queens() {
    let queens = at("rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR w - - 0 1");
    let report = search(queens, 1, Limits { depth: Some(1), nodes: Some(3_000_000), ..Limits::default() });
    assert!(report.nodes < 3_000_000, "{}", report.nodes);
}

#[test]
fn an_exchange_nets_what_counting_the_captures_gives() {
    for (fen, name, net) in [
        ("4k3/8/8/3p4/8/8/8/3RK3 w - -", "Rxd5", 100),
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "Rxd5", -400),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", 100),
        ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", -400),
        ("4k3/8/4p3/3n4/8/2N5/8/3RK3 w - -", "Nxd5", 100),
        ("4k3/5p2/8/8/2B5/8/8/4K3 w - -", "Bxf7+", -200),
        ("4k3/5p2/8/6N1/2B5/8/8/4K3 w - -", "Bxf7+", 100),
        ("3rk3/8/8/3pP3/8/8/8/3RK3 w - d6", "exd6", 100),
        ("7r/P7/8/8/8/2k5/8/2K5 w - -", "a8=Q", -100),
        ("4k3/8/2p5/8/8/2N5/8/4K3 w - -", "Nd5", -300),
        ("4k3/8/8/8/8/8/8/4K2R w K -", "O-O", 0),
    ] {
        let position = at(fen);
        let mv = position.parse_move(name).unwrap();
        assert!(
            nets_at_least(&position, mv, net) && !nets_at_least(&position, mv, net + 1),
            "{name} in {fen}"
        );
    }
}

#[test]
fn a_clock_outlasts_a_game_in_which_every_move_takes_all_that_it_may() {
    let (overhead, lag) = (Duration::from_millis(30), Duration::from_millis(5));
    for (seconds, increment, period) in
        [(2, 20, None), (60, 0, None), (0, 1000, None), (5, 0, Some(40)), (1, 0, Some(1))]
    {
        let allowance = Duration::from_secs(seconds).max(2 * overhead);
        let mut clock =
            Clock { remaining: allowance, increment: Duration::from_millis(increment), moves_to_go: period };
        // Without an increment or a new period, the lag alone ends a long game.
        let lag = if increment == 0 { Duration::ZERO } else { lag };
        for _ in 0..300 {
            let budget = Budget::new(&Limits { clock: Some(clock), ..Limits::default() }, overhead);
            assert!(budget.soft <= budget.hard && budget.hard + overhead <= clock.remaining, "{clock:?}");
            clock.remaining = clock.remaining - budget.hard - lag + clock.increment;
            clock.moves_to_go = clock.moves_to_go.map(|moves| moves - 1);
            if clock.moves_to_go == Some(0) {
                (clock.remaining, clock.moves_to_go) = (clock.remaining + allowance, period);
            }
        }
    }
}

#[test]
fn more_time_goes_to_a_move_with_an_increment_or_a_time_control_to_come() {
    let soft = |clock| Budget::new(&Limits { clock: Some(clock), ..Limits::default() }, Duration::ZERO).soft;
    let plain = Clock { remaining: Duration::from_secs(60), ..Clock::default() };
    assert!(soft(plain) > Duration::from_secs(1));
    assert!(soft(Clock { increment: Duration::from_secs(2), ..plain }) > soft(plain));
    assert!(soft(Clock { moves_to_go: Some(5), ..plain }) > soft(plain));
}
