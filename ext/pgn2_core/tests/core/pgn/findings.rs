//! Inputs that once made two ways of reading disagree, or made one panic.

use pgn2_core::pgn::{Options, Reader};

use super::agreement::{assert_readings_agree, read};

const FINDINGS: &[&[u8]] = &[
    // Control bytes made the text after a game look like a binary file.
    b"1. e4 *\n[\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\n",
    b"1. e4 *\ne4 e5 \x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01\x01",
    // A game ended before a last line that then proved to be no game.
    b"[A \"\n\n[b]",
    b"1. e4\n\n1. Round",
    // A kept game read its trailer again, without the tag that had made it a banner.
    b"1. e4 1/2 e5 [A \"a\"][B \"b\"]",
    // A kept game's last line became a banner without its trailer.
    b"[A \"a\"]\n\n1\xC2\xBD: \"",
];

#[test]
fn every_finding_reads_the_same_every_way() {
    for (bytes, chunk) in FINDINGS.iter().flat_map(|bytes| [1, 2, 3, 7, 40].map(|chunk| (bytes, chunk))) {
        assert_readings_agree(bytes, Options::default(), chunk);
        assert_readings_agree(bytes, Options { strict: true, ..Options::default() }, chunk);
    }
}

#[test]
fn an_indented_first_move_starts_a_game_wherever_it_falls_in_a_block() {
    for (padding, indent) in
        (0..70).flat_map(|padding| ["", " ", "   ", "\t"].map(|indent| (padding, indent)))
    {
        let (spaces, rest) = (" ".repeat(padding), "1. c4 c5 *\n\n".repeat(8));
        let text = format!("[Event \"a\"]\n\n1. e4 {spaces}e5 2. Nf3\n\n{indent}1. d4 d5 1-0\n\n{rest}");
        let (games, errors) = read(Reader::from_bytes(text.clone().into(), Options::default()), false);
        assert_eq!((games.len(), errors), (10, vec![]), "{text}");
        assert_readings_agree(text.as_bytes(), Options::default(), 40);
    }
}

#[test]
fn reading_a_skimmed_games_moves_stays_within_that_game() {
    let parts: &[&[u8]] = &[
        b"[Event \"a\"]\n1. e4 *J\x14\n1. Sf3 Sf6 2.\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF",
        b"\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF",
        b"\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF",
        b"\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF",
        b"\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF",
        b"\xFF Sc3 Sc6 1-0\n\n1.`d4 *[\"b\"] [Site \"?Variant \"S{andard C\x0B\x0B\x0B\x0B\x0B\x0B\x0B",
        b"\x0B\xF5\xF4\xF4\xFC\x0B\x0B\x0B\n\n1.\x0B\x0B\x0B\x0B\x0B\x0B\x0B\x0B\x0B\x0B\x0B\x0B\x0B",
        b"\x0B\x0B\x0B\x0B\x0B]\n1. e4 *[\x14\n1. Sf3 Sf6 Sf3 Sf6 2. Sc3 Sc6 1-0\n\n1.`d4 *[Variant",
        b" \"S{a]. e4 {ooo\x00\x00\x00: 1-0 [Event \"b\"] [Site \"?\"] [Date \"?\"] [\x14\n1. Sf3 S",
        b"f6 2. Sc3 Sc6 1-0\n\n1.`d4 *[*Variant\n1. e4 *[\x14\n1. Sf3 Sf6 Sf3 Sf6 2. Sc3 Sc6 1-0\n\n",
        b"1.`d4 *[Var  S{andard C\x0B\x0B\x0B\x0B\x0B\x0B\x0B\x0B\xF52. Sc3 Sc6 1-0\n\n1.`d4 *[Vari",
        b"ant  S{andard C\x0B\x0B\x0B\x0B\x0B\x0B\x0B\x0B\xF5\xF4\xF4\xFC\x0B\x0B\x0B\x0B",
    ];
    let bytes = parts.concat();
    assert_readings_agree(&bytes, Options { max_depth: 8, ..Options::default() }, 1 + bytes.len() / 5);
}

#[test]
fn a_game_that_ends_in_mid_line_makes_no_quotation_mark_of_what_follows() {
    for text in ["1. e4 *>\r", "1. e4 * >> 1. d4 *\n", "> 1. e4 *\n>\n> 1. d4 *\n"] {
        for strict in [false, true] {
            assert_readings_agree(text.as_bytes(), Options { strict, ..Options::default() }, 3);
        }
    }
}

#[test]
fn a_heading_is_not_parted_from_the_tags_that_show_it_to_be_one() {
    let game = "[Event \"a\"]\n[Site \"b\"]\n[White \"c\"]\n[Black \"d\"]\n\n1. e4 e5 1-0\n\n";
    for ending in [" 2. Ne2", "\nRound 1", "\n\nRound 2", "\n* * * *"] {
        for label in ["Sicilian:", "The Sicilian,"] {
            let text = format!("{game}{label} 1. e4 c5{ending}\n\n").repeat(6) + game;
            assert_eq!(read(Reader::from_bytes(text.clone().into(), Options::default()), false).0.len(), 7);
            for chunk in [7, 40, 90] {
                assert_readings_agree(text.as_bytes(), Options::default(), chunk);
            }
        }
    }
}

#[test]
fn a_kept_game_has_its_moves_though_its_emphasis_closes_after_it() {
    let paragraph = b"*1. e4 e5 1-0\n1. d4 d5 0-1*\n";
    let mut reader = Reader::from_bytes(paragraph.to_vec(), Options::default());
    assert!(reader.advance().unwrap());
    assert_eq!(reader.game().keep(&Options::default()).view().plies(), 2);
    for text in [&paragraph[..], b"*1-0*\"]\n[g\""] {
        assert_readings_agree(text, Options::default(), 3);
    }
}

#[test]
fn a_skimmed_game_with_moves_after_its_result_keeps_its_warnings() {
    let text = b"2. Ne5 a5  h1=B *\n 5. 6. c3 - O-O08/8/8/7p/8 w\"]\n\n1. a8=K h1=B *\n";
    assert_readings_agree(text, Options::default(), 14);
}
