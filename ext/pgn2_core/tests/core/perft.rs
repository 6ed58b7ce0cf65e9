use pgn2_core::cancel::Cancel;
use pgn2_core::perft::{Kernel, MAX_DEPTH, Perft};
use pgn2_core::rules::{Bitboard, Board, Color, Piece, PieceKind, Position, Rank, Setup, Square};

use crate::support::random_game;

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";

fn plain_perft(position: &Position, depth: u32) -> u64 {
    if depth == 1 {
        return position.legal_moves().len() as u64;
    }
    position.legal_moves().iter().map(|&mv| plain_perft(&position.after(mv), depth - 1)).sum()
}

fn assert_every_kernel_counts(position: &Position, depth: u32, paths: u64) {
    for kernel in Kernel::available() {
        let counted = Perft { threads: 1, kernel, cancel: &Cancel::default() }.count(position, depth);
        assert_eq!(counted, paths, "{kernel:?} at depth {depth} in {}", position.fen());
    }
}

/// Pieces thrown at a board, which gives the checks, pins and castling that games seldom reach.
fn scattered(random: &mut fastrand::Rng) -> Option<Position> {
    let mut board = Board::new();
    let mut put = |color, kind, bit| {
        board.clear(Square::from_bits_unchecked(bit));
        board.place(Piece::new(color, kind), Square::from_bits_unchecked(bit));
    };
    for _ in 0..random.usize(..30) {
        let kind = PieceKind::all()[random.usize(..7).saturating_sub(2)];
        let bit = if kind == PieceKind::Pawn { random.u8(8..56) } else { random.u8(..64) };
        put(Color::from_bool(random.bool()), kind, bit);
    }
    for color in Color::all() {
        let home = 8 * Rank::first(color).inner();
        put(color, PieceKind::Rook, home + random.u8(..8));
        put(color, PieceKind::Rook, home + random.u8(..8));
        put(color, PieceKind::King, if random.bool() { home + random.u8(..8) } else { random.u8(..64) });
    }
    let turn = Color::from_bool(random.bool());
    Setup { turn, castling: Bitboard::BACK_RANKS, chess960: true, ..Setup::new(board) }.into_position().ok()
}

#[test]
fn counts_equal_the_chess_programming_wikis() {
    assert_every_kernel_counts(&Position::start(), 4, 197_281);
    for (fen, depth, paths) in [
        (KIWIPETE, 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 4, 2_103_487),
    ] {
        assert_every_kernel_counts(&Position::from_fen(fen, false).unwrap(), depth, paths);
    }
}

#[test]
fn counts_equal_chessies_in_random_games() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..30 {
        let number = random.usize(..960);
        let mut reference = chessie::Game::from_960(number);
        for (position, mv) in random_game(&mut random, Position::chess960_start(number).unwrap(), 120) {
            let replies = |mv| reference.with_move_made(mv).get_legal_moves().len() as u64;
            assert_every_kernel_counts(
                &position,
                2,
                reference.get_legal_moves().into_iter().map(replies).sum(),
            );
            reference.make_move(mv);
        }
    }
}

#[test]
fn counts_equal_the_plain_rules_on_scattered_boards() {
    let mut random = fastrand::Rng::with_seed(4);
    let positions = std::iter::repeat_with(|| scattered(&mut random)).flatten();
    for (round, position) in positions.take(5000).enumerate() {
        let depth = if round % 25 == 0 { 3 } else { 2 };
        assert_every_kernel_counts(&position, depth, plain_perft(&position, depth));
    }
}

#[test]
fn a_board_full_of_queens_fits_the_batch() {
    let fen = "QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -";
    let position = Position::from_fen(fen, false).unwrap();
    assert!(position.legal_moves().len() > 218);
    assert_every_kernel_counts(&position, 4, plain_perft(&position, 4));
}

#[test]
fn threads_divide_the_same_paths() {
    let position = Position::from_fen(KIWIPETE, false).unwrap();
    let perft = Perft { threads: 3, kernel: Kernel::detect(), cancel: &Cancel::default() };
    let counts = perft.divide(&position, 3);
    assert_eq!(counts.len(), 48);
    for (mv, paths) in counts {
        assert_eq!(paths, plain_perft(&position.after(mv), 2));
    }
    assert_eq!(perft.count(&position, 4), 4_085_603);
}

#[test]
fn a_cancelled_count_returns_from_any_depth() {
    let cancel = Cancel::default();
    cancel.request();
    for kernel in Kernel::available() {
        assert_eq!(Perft { threads: 2, kernel, cancel: &cancel }.count(&Position::start(), MAX_DEPTH), 0);
    }
}
