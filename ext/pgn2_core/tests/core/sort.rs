//! Sorting games.

use std::cmp::Reverse;

use fastrand::Rng;
use pgn2_core::bulk::Output;
use pgn2_core::bulk::sort::{Order, Unsorted};
use pgn2_core::pgn::{Options, Reader};

fn sort(text: &str, tags: &[(&str, bool)], run_bytes: usize) -> String {
    let order = Order::new(tags.iter().map(|&(tag, is_descending)| (tag.into(), is_descending)));
    let (mut reader, mut games) =
        (Reader::from_bytes(text.into(), Options::default()), Unsorted::new(run_bytes));
    while reader.advance().unwrap() {
        let mut text = Vec::new();
        games.add(order.take(&reader.game(), &mut text).unwrap(), &text).unwrap();
    }
    let mut sorted = games.sort().unwrap();
    let pieces = std::iter::repeat_with(|| sorted.next_piece().unwrap());
    String::from_utf8(pieces.take_while(|piece| !piece.is_empty()).flatten().collect()).unwrap()
}

#[test]
fn it_is_a_stable_sort_however_much_is_spilled() {
    let mut random = Rng::with_seed(5);
    for round in 0..60 {
        // Zero stands for a missing tag.
        let mut games: Vec<_> = (0..round * 7).map(|id| (random.u8(..4), random.u32(..12), id)).collect();
        let text = |games: &[(u8, u32, usize)]| -> String {
            let tag =
                |name, value: u32| if value == 0 { String::new() } else { format!("[{name} \"{value}\"]\n") };
            let game = |&(first, second, id): &(u8, u32, usize)| {
                let comment = "x".repeat(if id % 50 == 49 { 5_000 } else { id });
                format!(
                    "[Id \"{id}\"]\n{}{}\n{{{comment}}} 1. e4 *\n\n",
                    tag("A", first.into()),
                    tag("B", second)
                )
            };
            games.iter().map(game).collect()
        };
        let sorted = sort(&text(&games), &[("a", false), ("B", true)], 1 << (6 + round % 14));
        games.sort_by_key(|&(first, second, _)| (first == 0, first, Reverse(second)));
        assert!(sorted == text(&games), "round {round}");
    }
}

/// Each list is in the wanted order, with `|` between its values.
fn assert_order(tag: &str, rising: &str, falling: &str) {
    let text = |values: &[&str]| {
        values.iter().map(|value| format!("[{tag} \"{value}\"]\n\n*\n\n")).collect::<String>()
    };
    for (wanted, is_descending) in [(rising, false), (falling, true)] {
        let wanted: Vec<&str> = wanted.split('|').collect();
        let backwards: Vec<&str> = wanted.iter().rev().copied().collect();
        assert_eq!(sort(&text(&backwards), &[(tag, is_descending)], 1 << 10), text(&wanted));
    }
}

#[test]
fn a_date_comes_after_those_that_say_more() {
    assert_order(
        "Date",
        "1996.??.??|1997.2.3|1997.02.10|1997.02.??|25.12.1997|1997|19??.??.??|2001-01-01|????.??.??",
        "2001-01-01|25.12.1997|1997.02.10|1997.2.3|1997.02.??|1997|1996.??.??|19??.??.??|????.??.??",
    );
}

#[test]
fn a_round_is_numbers() {
    assert_order("Round", "1|2|2.9|2.10|2.?|03|9b|10a|Final|?.1|?", "Final|10a|9b|03|2.10|2.9|2|2.?|1|?.1|-");
}

#[test]
fn a_time_of_day_is_numbers() {
    assert_order(
        "UTCTime",
        "9:05:00|10:00:00|10:??:??|23:00:00|??:??:??",
        "23:00:00|10:00:00|10:??:??|9:05:00|??:??:??",
    );
}

#[test]
fn numbers_come_before_text() {
    assert_order(
        "Any",
        "-10|-9.5|-9|0|0.25|0.5|+7|12|99999999999999999999999|a|Ab|Åc|b|?",
        "b|Åc|Ab|a|99999999999999999999999|12|+7|0.5|0.25|0|-9|-9.5|-10|",
    );
}

#[test]
fn a_rating_of_zero_is_unknown() {
    assert_order("WhiteElo", "950|2700|0", "2700|950|unrated");
}
