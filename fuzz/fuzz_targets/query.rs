//! Any text is refused with a place inside it, or gives a query that can be run.
#![no_main]

use pgn2_core::cpu::Cpu;
use pgn2_core::pgn::{Options, Reader};
use pgn2_core::query::{self, Query};

/// With castling, en passant, a promotion, a null move, a variation and comments, in more than one block of plies.
const GAME: &str = r#"[White "Réti"] [Date "1923.??.??"] [WhiteElo "2600"] [TimeControl "180+2"]
    1. e4 {[%eval 0.3] [%clk 0:03:00]} Nf6 (1... e5) 2. e5 d5 3. exd6 {[%eval #3]} g6 4. dxc7 Bg7 5. cxb8=Q O-O
    6. Nf3 -- 7. Ng1 -- 8. Qxc8 Qxd2+ 9. Bxd2 Re8 1-0"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match query::parse(text) {
        Ok(expression) => {
            let query = Query { expression, ..Query::default() };
            let mut reader = Reader::from_bytes(GAME.into(), Options::default());
            assert!(reader.advance().unwrap());
            let plies = |cpu| query.matching_plies(&reader.game(), cpu).unwrap().iter().collect::<Vec<_>>();
            let found = plies(Cpu::detect());
            assert!(found.iter().all(|&ply| ply <= reader.game().plies() && query.has_position_test()));
            assert_eq!(found, plies(Cpu::PLAIN));
        }
        Err(error) => {
            assert!(error.line + error.column <= text.len() + 2);
            let message = error.to_string();
            assert!(message.lines().count() == 3 && message.ends_with('^'));
        }
    }
});
