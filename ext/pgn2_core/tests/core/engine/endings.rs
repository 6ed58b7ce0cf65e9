//! The endings that the engine solves for itself, against the Syzygy tables.

use std::iter::repeat_with;

use pgn2_core::engine::retrograde::{kpk, kqkr};
use pgn2_core::engine::{Control, Engine, Game, Limits};
use pgn2_core::rules::{Board, Color, Piece, PieceKind, Position, Setup, Square};
use pgn2_core::syzygy::{Tablebase, Wdl};

use super::{at, search};
use crate::files::corpus;
use crate::syzygy::random_position;

fn tables() -> Option<Tablebase> {
    corpus("syzygy").map(|folder| Tablebase::open([folder]).unwrap())
}

fn seeded_positions(name: &str) -> impl Iterator<Item = Position> {
    let mut random = fastrand::Rng::with_seed(24);
    repeat_with(move || random_position(&mut random, name))
}

fn depth(plies: u32) -> Limits {
    Limits { depth: Some(plies), ..Limits::default() }
}

#[test]
fn every_king_and_pawn_against_king_has_the_result_of_the_tables() {
    let Some(tables) = tables() else { return };
    let (mut positions, mut wins) = (0, 0);
    for bits in 0..1_u32 << 19 {
        let mut board = Board::new();
        let men = [Piece::WHITE_KING, Piece::BLACK_KING, Piece::WHITE_PAWN];
        for (index, man) in men.into_iter().enumerate() {
            let square = Square::from_bits_unchecked((bits >> (6 * index)) as u8 & 63);
            if !board.has(square) {
                board.place(man, square);
            }
        }
        let setup = Setup { turn: Color::all()[bits as usize >> 18], ..Setup::new(board) };
        let Some(position) = setup.into_position().ok().filter(|_| board.occupied().population() == 3) else {
            continue;
        };
        let is_won = tables.wdl(&position).unwrap() != Wdl::Draw;
        let mirrored = setup.mirror().into_position().unwrap();
        assert_eq!([position, mirrored].map(|it| kpk::is_won(&it)), [Some(is_won); 2], "{}", position.fen());
        (positions, wins) = (positions + 1, wins + u32::from(is_won));
    }
    assert_eq!((positions, wins), (163_328 + 168_024, 124_960 + 97_604));
}

#[test]
fn king_and_pawn_against_king_scores_nothing_if_drawn_and_much_if_won() {
    let Some(tables) = tables() else { return };
    for (position, plies) in seeded_positions("KPvK").zip((1..=10).cycle()).take(3000) {
        let (score, result) =
            (search(position, 1, depth(plies)).lines[0].score, tables.wdl(&position).unwrap());
        match result {
            Wdl::Draw => assert_eq!(score, 0, "{}", position.fen()),
            _ => assert!(score * (result as i32).signum() > 500, "{score} in {}", position.fen()),
        }
    }
}

#[test]
fn a_trade_into_a_drawn_pawn_ending_is_seen_as_a_draw() {
    // After Rxd2+ Kxd2, the king gets in front of the pawn.
    let position = at("2k5/3r4/8/8/8/8/P2R4/3K4 b - - 0 1");
    assert_eq!(search(position, 1, depth(4)).lines[0].score, 0);
}

#[test]
fn queen_against_rook_has_the_distances_of_the_tables() {
    let Some(tables) = tables() else { return };
    let mut solver = kqkr::Solver::default();
    while !solver.is_done() {
        solver.step();
    }
    let defends = |position: &Position| position.board.rooks(position.turn).is_nonempty();
    let mut longest = 0;
    for position in seeded_positions("KQvKR").filter(defends).take(20_000) {
        // The tables count plies, and give 1 for a checkmate.
        let plies = tables.dtz(&position).unwrap();
        let expected = (plies < 0).then_some(plies.unsigned_abs() / 2);
        assert_eq!(solver.distance(&position), expected, "{}", position.fen());
        longest = longest.max(expected.unwrap_or(0));
    }
    assert!(longest >= 30, "{longest}");
}

#[test]
fn a_queen_beats_a_perfectly_played_rook_from_the_longest_wins() {
    let Some(tables) = tables() else { return };
    let mut engine = Engine::new(1).unwrap();
    let is_hard = |position: &Position| kqkr::is_to_be_won(position) && tables.dtz(position).unwrap() > 50;
    for start in seeded_positions("KQvKR").filter(is_hard).take(10) {
        let (mut game, limits) = (Game::new(start), Limits { nodes: Some(5000), ..Limits::default() });
        while !game.position().is_checkmate() {
            let position = *game.position();
            assert!(!game.is_drawn() && !position.is_stalemate(), "{} from {}", position.fen(), start.fen());
            game.play(match position.turn == start.turn {
                true => engine.search(&game, &limits, &Control::default(), &mut |_| {}).best_move().unwrap(),
                false => tables.best_move(&position).unwrap().unwrap().mv,
            });
        }
        assert!(
            game.position().board.kind(PieceKind::Queen).is_nonempty() && game.position().turn != start.turn
        );
    }
}

#[test]
fn several_lines_start_with_the_soonest_win_of_the_rook() {
    let Some(tables) = tables() else { return };
    let mut engine = Engine::new(1).unwrap();
    engine.lines = 3;
    let is_long = |position: &Position| kqkr::is_to_be_won(position) && tables.dtz(position).unwrap() > 20;
    for position in seeded_positions("KQvKR").filter(is_long).take(30) {
        let report = engine.search(&Game::new(position), &depth(4), &Control::default(), &mut |_| {});
        let next = position.after(report.best_move().unwrap());
        assert_eq!(tables.dtz(&next).unwrap(), 1 - tables.dtz(&position).unwrap(), "{}", position.fen());
        assert!(report.lines.is_sorted_by_key(|line| -line.score), "{}", position.fen());
    }
}

#[test]
fn a_won_pawn_ending_never_scores_as_a_draw_by_a_repetition_in_the_search() {
    for fen in [
        "8/8/8/8/8/k2P4/3K4/8 b - - 0 1",
        "8/2k5/8/8/8/8/5P2/4K3 w - - 0 1",
        "8/8/8/8/7k/4P3/8/4K3 w - - 0 1",
    ] {
        let for_white = i32::from(at(fen).turn.negation_multiplier());
        assert!(for_white * search(at(fen), 1, depth(8)).lines[0].score > 500, "{fen}");
    }
}
