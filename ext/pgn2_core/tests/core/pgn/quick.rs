//! The tuned paths against the plain ones.

use pgn2_core::rules::{Position, quick_san, spelling};

use crate::support::random_game;

#[test]
fn quick_san_reads_only_what_plain_san_reads() {
    const LETTERS: &[u8] = b"abhi18NKPx+#=Q-O9";
    let mut accepted = 0;
    for length in 1..=5 {
        for code in 0..LETTERS.len().pow(length as u32) {
            let mut word = *b"e4 e5 Nf";
            for (index, letter) in word[..length].iter_mut().enumerate() {
                *letter = LETTERS[code / LETTERS.len().pow(index as u32) % LETTERS.len()];
            }
            if let Some(pattern) = quick_san::parse_san(u64::from_le_bytes(word), length) {
                assert_eq!(Some(pattern), spelling::parse_san(&word[..length]), "{}", word.escape_ascii());
                accepted += 1;
            }
        }
    }
    assert!(accepted > 500);
}

#[test]
fn quick_san_refuses_words_that_outrun_its_eight_bytes() {
    for length in 7..=64 {
        for word in [b"e4e4e4e4", b"Nf3xNxf3", b"Nbxd2+e4"] {
            assert_eq!(quick_san::parse_san(u64::from_le_bytes(*word), length), None);
        }
    }
}

#[test]
fn playing_a_written_move_equals_resolving_and_playing_it() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut written = Vec::new();
    for _ in 0..150 {
        for (position, mv) in random_game(&mut random, Position::start(), 200) {
            let san = position.san(mv);
            written.extend([san.replace('x', ""), position.lan(mv).to_string(), san.to_string()]);
            // Recent moves are often almost legal, which is where the two could differ.
            for text in written.iter().rev().take(40) {
                let pattern = spelling::parse(text).unwrap();
                let mut played = position;
                let outcome = played.play_written(pattern, pgn2_core::cpu::Cpu::PORTABLE);
                assert_eq!(outcome, position.resolve(pattern), "{text} in {}", position.fen());
                assert_eq!(
                    played,
                    outcome.map_or(position, |mv| position.after(mv)),
                    "{text} in {}",
                    position.fen()
                );
            }
        }
    }
}
