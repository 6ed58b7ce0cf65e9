//! What is refused, where the caret stands, and what the message says.

use pgn2_core::query::{MAX_QUERY_BYTES, parse};

/// Each query has `‸` where the caret belongs.
const MISTAKES: &[(&str, &str)] = &[
    ("‸", "expected a test, but the query ends"),
    ("‸// only a comment", "the query ends"),
    ("position(‸chek)", "unknown word \"chek\"; did you mean \"check\"?"),
    ("position(‸checkmate)", "did you mean \"mate\"?"),
    ("position(‸xylophone)", "the nearest known word is"),
    ("‸plys > 1", "did you mean \"plies\"?"),
    ("‸positon(check)", "did you mean \"position\"?"),
    ("‸Position(check)", "did you mean \"position\"?"),
    ("‸whiteelo > 2000", "did you mean \"WhiteElo\"?"),
    ("position(N ‸atacks k)", "did you mean \"attacks\"?"),
    ("plies > 1 ‸AND plies < 9", "did you mean \"and\"?"),
    ("plies > 1 ‸&& plies < 9", "did you mean \"and\"?"),
    ("plies > 1 ‸Round = 1", "expected \"and\" or \"or\", not \"Round\""),
    ("speed = ‸\"blits\"", "did you mean \"blitz\"?"),
    ("‸check", "belongs in position(...)"),
    ("‸Nd5 and plies > 1", "belongs in position(...)"),
    ("position(check) ‸then position(mate)", "belongs in position(...)"),
    ("position(‸WhiteElo > 1)", "belongs outside"),
    ("position(‸final(mate))", "belongs outside"),
    ("position ‸check", "expected \"(\" after \"position\""),
    ("position(check‸ ", "expected \")\", but the query ends"),
    ("position(check)‸)", "closes nothing"),
    ("position(‸)", "expected a test, a set or a number"),
    ("position(check and ‸or mate)", "not \"or\""),
    ("WhiteElo ‸2600", "expected one of = != < <= > >= ~"),
    ("WhiteElo >=‸", "the query ends"),
    ("Event = ‸blitz", "in double quotes"),
    ("Event = ‸'blitz'", "straight double quotes"),
    ("Event = ‸\"blitz\\\"", "never closed"),
    ("Event ~ ‸5", "expected a regular expression"),
    ("Event ~ ‸\"(a\"", "unclosed group"),
    ("Event ~ ‸\"(a)\\1\"", "backreferences are not supported"),
    ("Event ~ ‸\"((a{999}){999}){999}\"", "too large"),
    ("Result = ‸1-0", "a result in double quotes"),
    ("Result = ‸\"won\"", "not a result"),
    ("Result = ‸\"0-0\"", "not a result"),
    ("Result != ‸\"won\"", "not a result"),
    ("eco != ‸\"B9\"", "not an ECO code"),
    ("Date > ‸\"last year\"", "not a date"),
    ("eco = ‸\"B9\"", "not an ECO code"),
    ("plies ‸~ \"1\"", "expected one of"),
    ("plies > ‸\"1\"", "a whole number"),
    ("comment ‸= \"x\"", "expected \"~\""),
    ("position(‸ply)", "takes a test, but this is a number"),
    ("position(not not ‸material)", "takes a test"),
    ("position(‸R == 2)", "\"#\" counts a set"),
    ("position(‸1 < ply < 9)", "takes a number, but this is a test"),
    ("position(#‸check > 1)", "takes a set of squares"),
    ("position(‸#P & passed > 1)", "#(P & passed)"),
    ("position(‸moved N attacks k)", "moved (N attacks k)"),
    ("position(‸wtm & check)", "join tests with"),
    ("position(check for ‸0)", "from 1"),
    ("position(check for ‸1.5)", "a whole number"),
    ("position(ply > ‸1.2.3)", "expected a number"),
    ("position(‸Nd9)", "such as Nd5"),
    ("position(R‸h-a7)", "goes upwards"),
    ("position([R‸X])", "expected pieces"),
    ("position([‸])", "expected pieces"),
    ("position(p[c1,‸e])", "expected squares"),
    ("position(move ‸\"e2e4\")", "not a move in SAN"),
    ("position(move ‸\"e8\")", "not a move in SAN"),
    ("position(move ‸e4)", "a move in double quotes"),
    ("Event = \"é\" and ‸é", "unknown symbol"),
];

#[test]
fn a_mistake_is_named_and_placed() {
    for (marked, reason) in MISTAKES {
        let error = parse(&marked.replace('‸', "")).expect_err(marked);
        let column = 1 + marked.chars().position(|letter| letter == '‸').unwrap();
        assert!(
            error.reason.contains(reason) && (error.line, error.column) == (1, column),
            "{marked}\n{error}"
        );
    }
}

#[test]
fn the_caret_stands_under_the_place_in_its_own_line() {
    let error = parse("// Checks\r\nplies > 1 and\r\n\tposition(chek)\r\n").unwrap_err();
    let lines = [
        "line 3, column 11: unknown word \"chek\"; did you mean \"check\"?",
        "   position(chek)",
        "            ^",
    ];
    assert_eq!(error.to_string(), lines.join("\n"));
}

#[test]
fn a_long_line_is_shown_around_the_place() {
    let padding = "plies > 1 and ".repeat(100);
    let message = parse(&format!("{padding}$ {padding}")).unwrap_err().to_string();
    let [_, line, caret] = message.lines().collect::<Vec<_>>()[..] else { panic!("{message}") };
    assert!(line.len() < 130 && line.find('$') == caret.find('^'), "{message}");
}

#[test]
fn a_query_has_limits() {
    let deep = |brackets| format!("position{}K{}", "(".repeat(brackets), ")".repeat(brackets));
    assert!(parse(&deep(100)).is_ok());
    assert!(parse(&deep(101)).unwrap_err().reason.contains("100 brackets"));
    let longest = format!("plies > 1{}", " ".repeat(MAX_QUERY_BYTES - 9));
    assert!(parse(&longest).is_ok());
    assert!(parse(&(longest + " ")).unwrap_err().reason.contains("64 KiB"));
    let wide = format!("Event ~ \"{}\"", r"[\s\S]".repeat(10_000));
    assert!(parse(&wide).unwrap_err().reason.contains("too large together"));
    assert!(parse(&format!("White ~ \"{}x\"", "m[uü]ller|".repeat(1000))).is_ok());
    let heavy = "Event ~ \"\\w{99}\" or ".repeat(99) + "plies > 1";
    assert!(parse(&heavy).unwrap_err().reason.contains("too large together"));
}
