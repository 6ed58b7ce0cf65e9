//! Syzygy probing, against published values and against Fathom.

mod damage;
mod large_tables;
mod oracle;
mod real_tables;
mod synthetic;

use pgn2_core::rules::{Board, Color, Piece, Position, Setup, Square, fen};

/// The pieces of a table such as `KRvKP`.
fn pieces(name: &str) -> Vec<Piece> {
    let (white, black) = name.split_once('v').unwrap();
    white
        .chars()
        .chain(black.to_lowercase().chars())
        .map(|letter| fen::piece_lettered(letter).unwrap())
        .collect()
}

/// A playable position with a table's pieces, in either colouring. Each symmetry has rare cases on
/// the long diagonals, so those squares are favoured, and so is en passant.
pub fn random_position(random: &mut fastrand::Rng, name: &str) -> Position {
    let (swapped, diagonals) = (random.bool(), random.u8(..4) == 0);
    'attempt: loop {
        let mut board = Board::new();
        for piece in pieces(name) {
            let on_diagonal = diagonals && random.u8(..4) > 0;
            let square =
                Square::from_bits_unchecked(if on_diagonal { 9 * random.u8(..8) } else { random.u8(..64) });
            if board.has(square) {
                continue 'attempt;
            }
            let color = if swapped { piece.color().opponent() } else { piece.color() };
            board.place(Piece::new(color, piece.kind()), square);
        }
        let mut setup = Setup::new(board);
        setup.turn = if random.bool() { Color::White } else { Color::Black };
        if let Ok(position) = setup.into_position() {
            let pushes = position.legal_moves().into_iter().filter(|mv| mv.is_pawn_double_push());
            let mut pushed = pushes.map(|push| position.after(push));
            return pushed.find(|next| next.legal_en_passant().is_some()).unwrap_or(position);
        }
    }
}
