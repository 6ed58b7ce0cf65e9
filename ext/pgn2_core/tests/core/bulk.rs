use std::collections::HashMap;
use std::fs;

use pgn2_core::bulk::{Ranking, shard};
use pgn2_core::cancel::Cancel;
use pgn2_core::pgn::{Options, Reader};

#[test]
fn a_ranking_over_its_budget_keeps_the_frequent_names_within_its_shortfall() {
    let (mut random, mut ranking) = (fastrand::Rng::with_seed(1), Ranking::within(100_000));
    let mut truth = HashMap::<String, u64>::new();
    for turn in 0..100_000 {
        let name =
            if turn % 10 == 0 { format!("regular {}", random.u8(..20)) } else { random.u16(..).to_string() };
        ranking.add(name.as_bytes());
        *truth.entry(name).or_default() += 1;
    }
    let kept = ranking.top(usize::MAX);
    assert!(kept.len() < 2_000 && (1..300).contains(&ranking.shortfall()));
    assert!(kept[..20].iter().all(|(name, _)| name.starts_with("regular")));
    assert!(kept.iter().all(|(name, count)| (*count..=count + ranking.shortfall()).contains(&truth[name])));
}

#[test]
fn a_shard_does_not_read_far_for_the_first_game() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let is_cut_after = |lines| {
        fs::write(&file, "no game here\n".repeat(lines) + "\n[Event \"a\"]\n\n1. e4 *\n").unwrap();
        shard::games_in(file.path(), 0..100, &Cancel::default()).unwrap().is_some()
    };
    assert!(is_cut_after(1_000) && !is_cut_after(400_000));
}

/// Each game's text, and whether it is bad.
fn games(text: &[u8]) -> Vec<(Vec<u8>, bool)> {
    let (mut reader, mut games) = (Reader::from_bytes(text.to_vec(), Options::default()), Vec::new());
    while reader.advance().unwrap() {
        games.push((reader.game().bytes().to_vec(), reader.game().fault().is_some()));
    }
    games
}

#[test]
fn shards_of_a_messy_file_hold_the_games_of_the_whole() {
    const TAGS: &str = "[Event \"a\"]\n[Site \"b\"]\n[White \"c\"]\n[Black \"d\"]\n\n";
    let game = format!("{TAGS}1. e4 e5 1-0\n\n");
    let pieces = [
        &*game,
        &game,
        &game,
        TAGS,
        "[Event \"x\"]\n\n",
        "1. d4 *\n\n",
        "1. c4 ",
        "{",
        "}",
        "(",
        "; ",
        "Part 1\n\n",
        "\n",
    ];
    let (mut random, mut cuts) = (fastrand::Rng::with_seed(2), 0);
    let file = tempfile::NamedTempFile::new().unwrap();
    for _ in 0..1_000 {
        let text: String = (0..random.usize(1..20)).map(|_| random.choice(pieces).unwrap()).collect();
        fs::write(&file, &text).unwrap();
        let (size, count) = (text.len() as u64, random.u64(2..12));
        let part = |number| {
            let share = size * number / count..size * (number + 1) / count;
            shard::games_in(file.path(), share, &Cancel::default()).unwrap()
        };
        let Some(parts) = (0..count).map(part).collect::<Option<Vec<_>>>() else { continue };
        cuts += parts.iter().filter(|part| part.start > 0).count();
        let joined: Vec<_> = parts
            .iter()
            .flat_map(|part| games(&text.as_bytes()[part.start as usize..part.end as usize]))
            .collect();
        assert!(joined == games(text.as_bytes()), "{count} shards of {text:?}");
    }
    assert!(cuts > 500);
}
