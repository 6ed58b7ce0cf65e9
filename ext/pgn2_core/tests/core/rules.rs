use pgn2_core::rules::{Move, Position, fen};

use crate::support::random_game;

fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<String> {
    let mut names: Vec<_> =
        moves.into_iter().map(|mv| format!("{}{} {:?}", mv.from(), mv.to(), mv.kind())).collect();
    names.sort();
    names
}

#[test]
fn moves_and_boards_equal_chessies_in_random_games() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..300 {
        let chess960 = round % 2 == 1;
        let mut reference = chessie::Game::from_960(if chess960 { random.usize(..960) } else { 518 });
        let fen = if chess960 { reference.to_960_fen() } else { reference.to_fen() };
        for (position, mv) in random_game(&mut random, Position::from_fen(&fen, chess960).unwrap(), 150) {
            assert_eq!(&position.board, reference.board());
            assert_eq!(
                sorted(position.legal_moves()),
                sorted(reference.get_legal_moves()),
                "{}",
                position.fen()
            );
            assert_eq!(position.count_moves() as usize, reference.get_legal_moves().len());
            if !chess960 {
                assert_eq!(position.fen(), reference.to_fen());
            }
            assert_eq!(Position::from_fen(&position.fen(), chess960), Ok(position));
            reference.make_move(mv);
        }
    }
}

#[test]
fn every_notation_reads_back_as_its_move() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..40 {
        let start = Position::from_fen(&chessie::Position::from_960(round * 24).to_960_fen(), true).unwrap();
        let start = if round % 2 == 0 { Position::start() } else { start };
        for (position, _) in random_game(&mut random, start, 200) {
            for mv in position.legal_moves() {
                for name in [position.san(mv), position.lan(mv), position.uci(mv)] {
                    assert_eq!(position.parse_move(&name), Ok(mv), "{name} in {}", position.fen());
                }
            }
        }
    }
}

#[test]
fn a_board_of_any_density_is_written_as_chessie_writes_it() {
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..2000 {
        let mut board = chessie::Board::new();
        for square in chessie::Square::iter().filter(|_| random.usize(..64) < round % 65).collect::<Vec<_>>()
        {
            board.place(random.choice(chessie::Piece::all()).unwrap(), square);
        }
        let mut text = Vec::new();
        fen::write_board(&board, &mut text);
        assert_eq!(String::from_utf8(text).unwrap(), board.to_fen());
    }
}
