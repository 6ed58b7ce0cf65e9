//! Any text is refused or gives a position that can be written, read again and played.
#![no_main]

use pgn2_core::rules::{Position, fen};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for chess960 in [false, true] {
        if let Ok(setup) = fen::parse(text, chess960) {
            setup.fen();
        }
        let Ok(position) = Position::from_fen(text, chess960) else { continue };
        assert_eq!(Position::from_fen(&position.fen(), position.chess960), Ok(position));
        for mv in position.legal_moves() {
            assert_eq!(position.parse_move(&position.san(mv)), Ok(mv));
            assert_eq!(position.parse_move(&position.uci(mv)), Ok(mv));
            let after = position.after(mv);
            assert_eq!(after.into_position(), Ok(after));
        }
    }
});
