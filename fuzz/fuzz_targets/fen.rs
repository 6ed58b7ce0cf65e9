//! In any variant, any text is refused or gives a position that can be written, read again and played.
#![no_main]

use pgn2_core::variants::{AnyPosition, Variant, VariantSetup};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for (variant, chess960) in
        Variant::ALL.into_iter().flat_map(|variant| [(variant, false), (variant, true)])
    {
        let Ok(setup) = VariantSetup::parse(text, variant, chess960) else { continue };
        assert_eq!(setup.mirror().mirror(), setup);
        drop((setup.shredder_fen(), setup.key(), setup.identity_key(), setup.is_insufficient_material()));
        let Ok(position) = setup.into_position() else { continue };
        assert_eq!(AnyPosition::from_fen(&position.fen(), variant, position.chess960), Ok(position));
        // Every move of every variant would leave time for few inputs.
        let (moves, step) = (position.legal_moves(), if variant.is_standard() { 1 } else { 7 });
        for &mv in moves.iter().skip(text.len() % step).step_by(step) {
            assert_eq!(position.parse_move(&position.san(mv)), Ok(mv));
            assert_eq!(position.parse_move(&position.uci(mv)), Ok(mv));
            let after = position.after(mv);
            assert_eq!(after.setup().into_position(), Ok(after));
        }
    }
});
