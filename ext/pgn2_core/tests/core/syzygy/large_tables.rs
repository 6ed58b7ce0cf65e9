//! Every encoding up to seven pieces, on synthetic tables.

use std::collections::BTreeSet;

use pgn2_core::rules::Position;
use pgn2_core::syzygy::{ProbeError, Tablebase, Wdl};

use super::oracle::Oracle;
use super::random_position;
use super::synthetic::{Content, Synthetic};

/// Every way to give one side `count` pieces beside its king, the best first.
fn sides(count: usize) -> Vec<String> {
    (0..count).fold(vec!["K".to_owned()], |sides, _| {
        let extend = |side: &String| -> Vec<String> {
            let weakest = "QRBNP".find(side.chars().last().unwrap()).unwrap_or(0);
            "QRBNP"[weakest..].chars().map(|letter| format!("{side}{letter}")).collect()
        };
        sides.iter().flat_map(extend).collect()
    })
}

fn table_names(pieces: usize) -> Vec<String> {
    let mut names = Vec::new();
    for weaker in 0..pieces / 2 {
        let stronger = pieces - 2 - weaker;
        for (rank, white) in sides(stronger).iter().enumerate() {
            let blacks = sides(weaker).into_iter().skip(if stronger == weaker { rank } else { 0 });
            names.extend(blacks.map(|black| format!("{white}v{black}")));
        }
    }
    names
}

fn has_capture(position: &Position) -> bool {
    position.legal_moves().iter().any(|mv| mv.is_capture())
}

#[test]
fn all_1511_tables_are_named_and_indexed_as_the_oracle_does() {
    let names: Vec<String> = (3..=7).flat_map(table_names).collect();
    assert_eq!(names.len(), 1511);
    let folder = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for name in &names {
        let contents = &[Content::Noise([0, 1, 2, 4]), Content::Noise([0, 2, 3, 4])];
        Synthetic { name, contents, dtz_flags: None }.write(folder.path(), &mut random);
    }
    let (tables, oracle) = (Tablebase::open([folder.path()]).unwrap(), Oracle::open(folder.path()));
    assert_eq!(tables.max_pieces(), 7);
    for name in &names {
        let mut seen = BTreeSet::new();
        for _ in 0..60 {
            let position = random_position(&mut random, name);
            // Noise is no true result, so probers may differ where only en passant is legal.
            if position.legal_en_passant().is_none() || position.count_moves() > 2 {
                let wdl = tables.wdl(&position).unwrap();
                assert_eq!(Some(wdl as i8), oracle.wdl(&position), "{}", position.fen());
                seen.insert(wdl);
            }
            if !has_capture(&position) {
                let missing = Tablebase::default().wdl(&position).unwrap_err();
                assert_eq!(missing.to_string(), format!("the table {name}.rtbw is missing"));
            }
        }
        assert!(seen.len() > 1, "{name}");
    }
}

#[test]
fn a_forced_en_passant_capture_is_no_stalemate() {
    let folder = tempfile::tempdir().unwrap();
    // The table calls the stalemate a draw. After the capture, the side with the queen wins.
    for (name, stored) in [("KQPvKP", [2, 2]), ("KQvKP", [4, 0]), ("KQvK", [4, 0])] {
        let contents = &stored.map(Content::Constant);
        Synthetic { name, contents, dtz_flags: None }.write(folder.path(), &mut fastrand::Rng::with_seed(1));
    }
    let tables = Tablebase::open([folder.path()]).unwrap();
    let at = |square| Position::from_fen(&format!("k7/2Q5/8/8/6Pp/7K/8/8 b - {square}"), false).unwrap();
    assert!(at("-").is_stalemate());
    assert_eq!([at("-"), at("g3")].map(|position| tables.wdl(&position).unwrap()), [Wdl::Draw, Wdl::Loss]);
    assert_eq!(tables.dtz(&at("g3")).unwrap(), -1);
}

#[test]
fn distances_are_read_as_the_oracle_does_with_every_flag() {
    let folder = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(2);
    let names = ["KQRvKR", "KNNvKP", "KRRvKPP", "KRBvKNN", "KQRBvKPP", "KRRNvKRR", "KQQQvKNN", "KRBNvKQN"];
    let mut longest = 0;
    // Bit 0 is the stored side, 1 a map, 2 and 3 wins and losses in plies, and 4 a wide map.
    for (flags, spoiled) in
        [(0, false), (1, true), (2, true), (3, false), (6, false), (11, false), (18, true), (31, false)]
    {
        // All else is drawn, and White wins these.
        for name in &(3..=7).flat_map(table_names).collect::<Vec<_>>() {
            let lead = if names.contains(&name.as_str()) { 2 - u8::from(spoiled) } else { 0 };
            let contents = &[Content::Constant(2 + lead), Content::Constant(2 - lead)];
            if lead > 0 || flags == 0 {
                Synthetic { name, contents, dtz_flags: None }.write(folder.path(), &mut random);
            }
        }
        for name in names {
            let contents = &[Content::Noise([0, 1, 2, 3])];
            Synthetic { name, contents, dtz_flags: Some(flags) }.write(folder.path(), &mut random);
        }
        let (tables, oracle) = (Tablebase::open([folder.path()]).unwrap(), Oracle::open(folder.path()));
        let mut compared = 0;
        for name in names.iter().cycle().take(400) {
            let position = random_position(&mut random, name);
            // The oracle overflows on a win that no move keeps, which these tables are full of.
            let keeps_win = |at: &Position| {
                at.legal_moves().iter().any(|&mv| tables.wdl(&at.after(mv)).unwrap() < Wdl::Draw)
            };
            let sound = |at: &Position| {
                at.count_moves() > 0 && (tables.wdl(at).unwrap() <= Wdl::Draw || keeps_win(at))
            };
            if !sound(&position) || !position.legal_moves().iter().all(|&mv| sound(&position.after(mv))) {
                continue;
            }
            let ours = tables.dtz(&position).map_err(|error: ProbeError| error.to_string());
            assert_eq!(ours, Ok(oracle.dtz(&position).unwrap()), "flags {flags}: {}", position.fen());
            longest = longest.max(ours.unwrap().abs());
            compared += 1;
        }
        assert!(compared > 150, "{compared}");
    }
    assert!(longest > 1000);
}
