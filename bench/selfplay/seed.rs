//! The weights that fitting starts from: the textbook piece values, and rules of thumb as plain formulas.

use pgn2_core::search::eval::Weights;
use pgn2_core::search::eval::terms::{self, *};

pub fn weights() -> Weights {
    let mut weights = [(0, 0); COUNT];
    for &(_, term, length) in terms::ALL {
        for index in 0..length {
            weights[term + index] = weight(term, index as i16);
        }
    }
    weights
}

fn weight(term: usize, index: i16) -> (i16, i16) {
    let listed = |values: &[i16]| values[index as usize];
    let both = |value| (value, value);
    // Where the index is a pawn's rank: 0, 0, 1, 4, 9, 16, 25.
    let advance = (index - 1).max(0).pow(2);
    match term {
        TEMPO => both(15),
        MATERIAL => (listed(&[80, 300, 300, 420, 900, 0]), listed(&[100, 300, 300, 520, 950, 0])),
        RANK => rank(index / 8, index % 8),
        FILE => file(index / 4, index % 4),
        MOBILITY => (listed(&[0, 4, 4, 2, 1]), listed(&[0, 4, 4, 4, 3])),
        CRAMPED => both(-6),
        BISHOP_PAIR => (25, 50),
        BISHOP_PAWNS => (-2, -5),
        OUTPOST => (20, 10),
        ROOK_FILE => (15 + 15 * index, 5),
        ISOLATED | BACKWARD => (-8, -10),
        DOUBLED => (-8, -20),
        SUPPORTED | PHALANX => both(5 + 2 * advance),
        PASSER => (2 * advance, 10 + 3 * advance),
        FREE_PASSER => (0, 2 * advance),
        BLOCKED_PASSER => (0, -advance),
        PASSER_KING_DISTANCE => (0, listed(&[-4, 7])),
        RUNAWAY => (0, 200),
        PAWN_THREAT => both(listed(&[0, 50, 50, 50, 50])),
        MINOR_THREAT => both(listed(&[5, 20, 20, 40, 40])),
        ROOK_THREAT => both(listed(&[5, 10, 10, 0, 40])),
        HANGING | PUSH_THREAT => both(15),
        SHELTER => (listed(&[-15, 15, 5, 0, -5]), 0),
        STORM => (listed(&[-5, 0, -15, -5, 0]), 0),
        EXPOSURE => (-3, 0),
        KING_PRESSURE => (3, 0),
        KING_ATTACKERS => (5 * index * index, 0),
        KING_WEAKNESS => (10, 0),
        SAFE_CHECK => (listed(&[0, 40, 20, 40, 20]), 5),
        _ => unreachable!("every term has a seed"),
    }
}

/// Men like the centre, except that the king hides until the ending.
fn rank(kind: i16, rank: i16) -> (i16, i16) {
    let central = rank.min(7 - rank);
    match kind {
        0 => (2 * rank, 2 * rank),
        1 => (8 * central - 10, 8 * central - 10),
        2 => (10 * central.min(1) - 5, 3 * central),
        3 => (15 * i16::from(rank == 6), 2 * rank),
        4 => (0, 5 * central),
        _ => (-20 * rank.min(4), 12 * central),
    }
}

fn file(kind: i16, central: i16) -> (i16, i16) {
    match kind {
        0 => (5 * central - 5, 0),
        1 => (8 * central - 10, 8 * central - 10),
        2 | 4 => (central, 3 * central),
        3 => (4 * central, 0),
        _ => ([20, 30, 0, -10][central as usize], 12 * central),
    }
}
