//! What the words mean, on games small enough to check by eye.

use std::io;
use std::sync::Arc;

use pgn2_core::cpu::Cpu;
use pgn2_core::pgn::{Checking, Options, Reader};
use pgn2_core::query::{Host, Selected, Selection, Selector};

use super::{plies, query};

struct NoHost;

impl Host for NoHost {
    type Error = io::Error;

    fn passes(&mut self, _: usize, _: &str) -> io::Result<bool> {
        unreachable!("the language has no hosted tests")
    }
}

/// `Err` if the game is bad.
fn judge(text: &str, pgn: &str) -> Result<bool, ()> {
    let selector = Selector::new(Arc::new(query(text)), Checking::Notation);
    match Selection::new(Reader::from_bytes(pgn.into(), Options::default()), selector)
        .next(&mut NoHost)
        .unwrap()
    {
        Some(Selected::Problem(_)) => Err(()),
        selected => Ok(selected.is_some()),
    }
}

#[track_caller]
fn check(pgn: &str, holding: &[&str], failing: &[&str]) {
    for (texts, expected) in [(holding, true), (failing, false)] {
        for text in texts {
            assert_eq!(judge(text, pgn), Ok(expected), "{text}");
        }
    }
}

#[track_caller]
fn check_plies(pgn: &str, cases: &[(&str, &[usize])]) {
    for (test, expected) in cases {
        assert_eq!(plies(&query(&format!("position({test})")), pgn, Cpu::detect()), *expected, "{test}");
    }
}

#[test]
fn tags_compare_as_numbers_or_as_text() {
    check(
        r#"[Event "Wijk \"A\" \\ Ü"] [Round "10"] [WhiteElo "2700"] [WhiteRatingDiff "-7"] 1. e4 1-0"#,
        &[
            "Round > 9",
            r#"Round < "9""#,
            "WHITEELO == 2700",
            "Whiteelo != 2700.5",
            "WhiteRatingDiff <= -7",
            r#"Event = "Wijk \"A\" \\ Ü""#,
            r#"Event ~ "^wijk\s.*ü$""#,
            r#"Result = "1-0""#,
            r#"Result != "½-½""#,
            r#"not Result = "draw""#,
        ],
        &["Round < 10", r#"Event = "wijk""#, "Event != 1", r#"Result = "*""#, r#"Event ~ "//""#],
    );
}

#[test]
fn a_missing_or_unknown_value_fails_every_comparison() {
    let pgn =
        r#"[Site "?"] [Round ""] [Date "????.??.??"] [WhiteElo "0"] [BlackElo "-"] [TimeControl "?"] *"#;
    let tests = [
        r#"Event != "x""#,
        r#"Site != "x""#,
        r#"Site ~ """#,
        r#"Round < "x""#,
        r#"Date != "1997""#,
        r#"Date ~ ".""#,
        "WhiteElo < 2000",
        "BlackElo != 1",
        r#"WhiteElo < "2000""#,
        r#"BlackElo != "1""#,
        r#"speed != "blitz""#,
        r#"opening != "x""#,
        r#"eco != "A00""#,
        "position(eval != 0)",
        "position(clock - clock != 1)",
    ];
    check(pgn, &[&format!("not {}", tests.join(" and not "))], &tests);
}

#[test]
fn a_date_compares_so_only_if_each_day_that_it_may_be_does() {
    check(
        r#"[Date "1997.05.??"] [EventDate "1997.05.03"] *"#,
        &[
            "Date >= 1997",
            "Date <= 1997",
            "Date = 1997.05",
            r#"Date > "1997-04-30""#,
            r#"Date != "1997.06""#,
            r#"Date < "1998""#,
            "EventDate < 1997.05.04",
        ],
        &[
            "Date > 1997",
            "Date >= 1997.05.11",
            "Date < 1997.05.11",
            "Date = 1997.05.11",
            "Date != 1997.05.11",
        ],
    );
    check(r#"[Date "????.??.??"] [UTCDate "2020.01.02"] *"#, &["Date = 2020"], &[]);
}

#[test]
fn the_other_tests_of_a_game() {
    check(
        r#"[White "Hübner, Robert"] [ECO "A00"] [TimeControl "180+2"]
           1. Nf3 c5 2. e4 d6 (2... Nc6 {a side
           line}) 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 6. Kd2 *"#,
        &[
            r#"player "robert hubner""#,
            "plies = 11",
            "plies > 10",
            "plies < 12",
            "plies != 0",
            r#"eco = "b90""#,
            r#"opening = "Sicilian Defense: Najdorf Variation""#,
            r#"opening ~ "najdorf""#,
            r#"opening != "Sicilian Defense" and not opening != "Sicilian Defense: Najdorf Variation""#,
            r#"eco >= "B2""#,
            r#"speed = "Blitz""#,
            r#"speed < "rapid""#,
            r#"speed ~ "^b""#,
            r#"comment ~ "SIDE line""#,
            "plies = 0 and plies = 1 or plies = 11",
            "not not plies = 11 // a comment",
        ],
        &[
            "plies > 11",
            "plies < 11",
            "plies != 11",
            "plies < 0",
            r#"eco = "A00""#,
            r#"speed != "blitz""#,
            r#"comment ~ "Nc6""#,
            "position(nc6)",
            "plies = 0 and (plies = 1 or plies = 11)",
            "not plies = 0 and plies = 0",
        ],
    );
}

#[test]
fn a_bad_game_is_found_unless_its_tags_decide() {
    for pgn in [r#"[Round "1"] 1. e4 Ke7 *"#, r#"[Round "1"] 1. e4 (1. e5) *"#] {
        assert_eq!(judge("position(ply = 0)", pgn), Err(()));
        assert_eq!(judge("position(check) or Round = 1", pgn), Ok(true));
        assert_eq!(judge("position(check) and Round = 2", pgn), Ok(false));
    }
}

#[test]
fn a_diagram_has_no_positions() {
    check(r#"[FEN "8/8/8/3N4/8/8/8/8 w - - 0 1"] *"#, &["not position(N)"], &["position(N)", "final(not N)"]);
}

#[test]
fn the_king_moves_in_castling_even_if_it_stays() {
    check_plies(
        r#"[Variant "Chess960"] [FEN "rk6/8/8/8/8/8/8/6KR w Ha - 0 1"] 1. O-O O-O-O *"#,
        &[
            ("moved Kg1", &[1]),
            ("moved kc8", &[2]),
            ("moved [Rr]", &[]),
            ("captured [Aa_]", &[]),
            (r#"move "0-0""#, &[1]),
        ],
    );
}

#[test]
fn a_victim_is_judged_where_it_stood_and_a_mover_as_it_stands() {
    check_plies(
        r#"[FEN "r3k3/1P6/8/3pP3/8/8/8/4K3 w - d6 0 30"] 30. exd6 -- 31. bxa8=N *"#,
        &[
            ("captured pd5", &[1]),
            ("captured d6", &[]),
            ("captured (p & passed)", &[1]),
            ("captured r", &[3]),
            ("moved P", &[1]),
            ("moved Na8", &[3]),
            ("moved a-h1-8", &[1, 3]),
            (r#"move "--""#, &[2]),
            ("ply = 0", &[0]),
        ],
    );
}

#[test]
fn a_move_needs_its_check_sign_only_if_the_query_has_one() {
    check_plies(
        "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qf7 1-0",
        &[
            (r#"move "Qxf7""#, &[7]),
            (r#"move "Qxf7+""#, &[7]),
            (r#"move "Qxf7#""#, &[7]),
            (r#"move "Qf7""#, &[]),
            (r#"move "Qh5+""#, &[]),
            (r#"move "Ngf6""#, &[]),
            (r#"flipcolor(move "Nc3")"#, &[4]),
        ],
    );
}

#[test]
fn a_mate_is_beyond_every_other_eval() {
    check_plies(
        "{[%eval 0.2]} 1. f3 {[%eval -0.5]} e5 {+150.00/20 0.1s} 2. g4 {[%eval #-1]} Qh4# {[%eval #0]} 0-1",
        &[
            ("eval = -50", &[1]),
            ("eval = -15000", &[2]),
            ("eval = -99999", &[3]),
            ("eval = -100000", &[4]),
            ("eval > 0", &[]),
            ("flipcolor(eval > 20000)", &[3, 4]),
        ],
    );
}

#[test]
fn a_clock_keeps_its_fraction() {
    check_plies(
        "1. e4 {[%clk 0:01:01.1]} e5 {[%clk 0:00:00.3]} *",
        &[("clock = 61.1", &[1]), ("clock <= 0.3", &[2]), ("clock - 0.1 = +0.2", &[2])],
    );
}

#[test]
fn a_stalemate_may_be_passed_out_of() {
    check_plies(
        r#"[FEN "7k/8/4Q1K1/8/8/8/8/8 w - - 0 1"] 1. Qf7 -- 2. Qf8# *"#,
        &[("stalemate", &[1]), ("mate", &[3])],
    );
}

#[test]
fn a_square_is_not_a_bishop_and_a_hyphen_is_not_always_a_range() {
    check_plies(
        "1. e4 b6 2. d4 Bb7 *",
        &[
            ("b7", &[0, 1, 2, 3, 4]),
            ("bb7", &[4]),
            ("#aa-h7 == 7", &[2, 3]),
            ("#b-1 = #a-15 and [ A ][ e4, h5 ]", &[1, 2, 3, 4]),
        ],
    );
}

#[test]
fn the_matching_plies_are_those_that_helped_to_choose_the_game() {
    let cases: [(&str, bool, &[usize]); 6] = [
        ("position(moved P) and final(wtm)", true, &[1, 4]),
        ("position(moved P) and Round = 2 or position(moved N)", true, &[3]),
        ("position(moved N) and not position(check)", true, &[3]),
        ("not (not position(moved N) or Round = 2)", true, &[3]),
        ("Round = 1 or position(check)", true, &[]),
        ("plies > 1 and not position(check)", false, &[]),
    ];
    for (text, has_position_test, expected) in cases {
        assert_eq!(query(text).has_position_test(), has_position_test, "{text}");
        assert_eq!(
            plies(&query(text), r#"[Round "1"] 1. e4 e5 2. Nf3 Nc6 *"#, Cpu::detect()),
            expected,
            "{text}"
        );
    }
}

/// A time that grew faster than the query and the game would never end here.
#[test]
fn the_longest_and_deepest_queries_run_on_a_small_stack() {
    let nested = |open: &str, inside| format!("position({}{inside}{})", open.repeat(99), ")".repeat(99));
    let chain = |link: &str, last| format!("position({}{last})", link.repeat(65_000 / link.len()));
    let texts = [
        chain("not not ", "K"),
        chain("K and ", "K"),
        chain("_a1 or ", "K"),
        chain("K&", "K"),
        chain("ply+", "1>0"),
        chain("A attacks ", "A"),
        chain("K next ", "K") + " or position(K)",
        chain("K then ", "K") + " or position(K)",
        format!("position(K{})", " for 1".repeat(9000)),
        nested("flipcolor(ply < 0 or K and ", "K"),
        nested("(K next _a1 or K and not ", "K") + " or position(K)",
        nested("(A | A & A attacks ", "A"),
        "not ".repeat(16_000) + "plies > 0",
        "(plies = 0 or plies > 0 and not ".repeat(100) + "plies > 0" + &")".repeat(100),
    ];
    let pgn = "Nf3 Nf6 Ng1 Ng8 ".repeat(30) + "*";
    let run =
        move || texts.iter().for_each(|text| assert_eq!(judge(text, &pgn), Ok(true), "{}", &text[..40]));
    std::thread::Builder::new().stack_size(200 << 10).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_long_game_takes_linear_time() {
    let pgn = "Nf3 Nf6 Ng1 Ng8 ".repeat(50_000) + "*";
    check_plies(
        &pgn,
        &[
            ("repetitions = 50001", &[200_000]),
            ("K for 200000", &[0, 1]),
            ("ply = 9 then ply = 200000", &[9]),
        ],
    );
}

#[test]
fn a_slow_query_can_be_interrupted_after_any_game() {
    struct Interrupting;

    impl Host for Interrupting {
        type Error = io::Error;

        fn passes(&mut self, _: usize, _: &str) -> io::Result<bool> {
            unreachable!("the language has no hosted tests")
        }

        fn poll(&mut self) -> io::Result<()> {
            Err(io::ErrorKind::Interrupted.into())
        }
    }

    let is_interrupted = |attacks| {
        let text = format!("position({}a and mate)", "A attacks ".repeat(attacks));
        let selector = Selector::new(Arc::new(query(&text)), Checking::Notation);
        let reader = Reader::from_bytes("1. e4 *".into(), Options::default());
        Selection::new(reader, selector).next(&mut Interrupting).is_err()
    };
    assert_eq!([1, 500].map(is_interrupted), [false, true]);
}
