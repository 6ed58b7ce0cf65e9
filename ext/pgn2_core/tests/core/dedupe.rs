//! Finding the copies of games, against a reference that compares every pair.

use std::cmp::Reverse;

use fastrand::Rng;
use pgn2_core::bulk::Output;
use pgn2_core::bulk::dedupe::{Collection, Summarise};
use pgn2_core::cancel::Cancel;
use pgn2_core::cpu::Cpu;
use pgn2_core::pgn::{Options, Reader};
use pgn2_core::rules::Position;

use crate::support::random_game;

/// As written, the surname, and the first names.
type Name = (&'static str, &'static str, &'static [&'static str]);

const NAMES: [Name; 17] = [
    ("Rapport,R", "rapport", &["r"]),
    ("Rapport, Richard", "rapport", &["richard"]),
    ("Rapport, Robert", "rapport", &["robert"]),
    ("Richárd RAPPORT", "rapport", &["richard"]),
    ("Rapport", "rapport", &[]),
    ("R. J. Rapport", "rapport", &["r", "j"]),
    ("Rapport, Richard Karl", "rapport", &["richard", "karl"]),
    ("Rapport R", "rapport", &["r"]),
    ("Rapport, RK", "rapport", &["r", "k"]),
    ("Rapp, R", "rapp", &["r"]),
    ("Van Wely,L", "van wely", &["l"]),
    ("Loek van Wely", "van wely", &["loek"]),
    ("Ding, Liren", "ding", &["liren"]),
    ("Ding Liren", "ding", &["liren"]),
    ("NN", "nn", &[]),
    ("?", "", &[]),
    ("", "", &[]),
];

#[derive(Clone, Debug)]
struct Sketch {
    id: usize,
    moves: Vec<String>,
    players: [Name; 2],
    /// The year, month, day, round and game in the round. Zero is unknown.
    numbers: [u32; 5],
    result: &'static str,
    comments: usize,
    has_event: bool,
}

impl Sketch {
    fn tags(&self) -> [(&'static str, String); 7] {
        let [year, month, day, round, board] = self.numbers;
        let field = |number, width| if number == 0 { "?".repeat(width) } else { format!("{number:0width$}") };
        [
            ("Id", self.id.to_string()),
            ("Event", if self.has_event { "Open" } else { "?" }.into()),
            ("Date", format!("{}.{}.{}", field(year, 4), field(month, 2), field(day, 2))),
            ("Round", if board == 0 { field(round, 1) } else { format!("{}.{board}", field(round, 1)) }),
            ("White", self.players[0].0.into()),
            ("Black", self.players[1].0.into()),
            ("Result", self.result.into()),
        ]
    }

    fn text(&self) -> String {
        let tags = self.tags().map(|(name, value)| format!("[{name} \"{value}\"]\n")).concat();
        format!("{tags}\n{}{} {}\n\n", "{note} ".repeat(self.comments), self.moves.join(" "), self.result)
    }

    fn merit(&self) -> [usize; 3] {
        let known = self.tags().iter().filter(|(_, value)| value.contains(char::is_alphanumeric)).count();
        [self.moves.len(), self.comments, known]
    }

    fn is_same(&self, other: &Sketch) -> bool {
        let is_short = self.moves.len().min(other.moves.len()) < 20;
        let matches = |(left, right): (&Name, &Name)| {
            left.1 == right.1 && left.2.iter().zip(right.2).all(|(a, b)| a.starts_with(b) || b.starts_with(a))
        };
        let mut numbers = self.numbers.into_iter().zip(other.numbers).take(if is_short { 5 } else { 1 });
        self.moves.iter().zip(&other.moves).all(|(left, right)| left == right)
            && (!is_short || self.moves.len() == other.moves.len())
            && self.players.iter().zip(&other.players).all(matches)
            && numbers.all(|(left, right)| left == right || left == 0 || right == 0)
            && (self.result == other.result || self.result == "*" || other.result == "*")
    }
}

/// The ids of the games to keep, in their order.
fn reference(games: &[Sketch], elsewhere: &[Sketch]) -> Vec<usize> {
    let mut games: Vec<_> =
        games.iter().filter(|game| !elsewhere.iter().any(|old| old.is_same(game))).collect();
    games.sort_by_cached_key(|game| Reverse(game.merit()));
    let fits = |game: &Sketch, group: &[&Sketch]| group.iter().all(|member| member.is_same(game));
    let mut groups: Vec<Vec<&Sketch>> = Vec::new();
    for game in games {
        match groups.iter_mut().filter(|group| fits(game, group)).min_by_key(|group| group[0].id) {
            Some(group) => group.push(game),
            None => groups.push(vec![game]),
        }
    }
    groups.sort_by_key(|group| group.iter().map(|game| game.id).min());
    let best = |group: &Vec<&Sketch>| {
        let is_clear =
            |game: &Sketch| !groups.iter().any(|other| other[0].id != group[0].id && fits(game, other));
        group.iter().find(|game| game.merit() == group[0].merit() && is_clear(game)).unwrap_or(&group[0]).id
    };
    groups.iter().map(best).collect()
}

fn collect(text: &str, is_elsewhere: bool, collection: &mut Collection) {
    let mut reader = Reader::from_bytes(text.into(), Options::default());
    let summarise = Summarise { is_elsewhere, cpu: Cpu::detect() };
    while reader.advance().unwrap() {
        let (game, mut plain, mut fused, mut item) = (reader.game(), Vec::new(), Vec::new(), None);
        let lengths = summarise.take(&game, &mut plain).unwrap();
        let last = summarise.validate(&game, summarise.cpu, &mut fused, &mut item).unwrap();
        assert_eq!(last.map(|last| last.fen()), game.validate(summarise.cpu).unwrap().map(|last| last.fen()));
        assert!(item.is_none() || fused == plain);
        collection.add(lengths, &plain).unwrap();
    }
}

/// The text that is kept, and the text that is dropped.
fn dedupe(games: &str, elsewhere: &str, run_bytes: usize) -> [String; 2] {
    let mut collection = Collection::new(run_bytes);
    collect(elsewhere, true, &mut collection);
    collect(games, false, &mut collection);
    let mut deduped = collection.dedupe(&Cancel::default()).unwrap();
    [true, false].map(|is_kept| {
        let pieces =
            std::iter::repeat_with(|| if is_kept { deduped.next_kept() } else { deduped.next_dropped() });
        String::from_utf8(
            pieces.map(Result::unwrap).take_while(|piece| !piece.is_empty()).flatten().collect(),
        )
        .unwrap()
    })
}

/// Lines that share their first 20 half-moves, and fork after that.
fn lines(random: &mut Rng, count: usize) -> Vec<Vec<String>> {
    let mut games = vec![random_game(random, Position::start(), 26)];
    while games.len() < count {
        let mut game = random.choice(&games).unwrap().clone();
        let fork = random.usize(20..26).min(game.len() - 1);
        let rest = random_game(random, game[fork].0, 26 - fork);
        game.splice(fork.., rest);
        games.push(game);
    }
    games.iter().map(|game| game.iter().map(|(before, mv)| before.san(*mv).to_string()).collect()).collect()
}

fn sketches(random: &mut Rng, lines: &[Vec<String>], count: usize, variety: usize) -> Vec<Sketch> {
    let sketch = |id| {
        let (line, plies) = (random.choice(lines).unwrap(), random.choice([0, 19, 19, 20, 23, 26]).unwrap());
        Sketch {
            id,
            moves: line[..plies.min(line.len())].to_vec(),
            players: [NAMES[random.usize(..variety)], NAMES[random.usize(..variety.div_ceil(4))]],
            numbers: [2001, 1, 1, 1, 1].map(|first| random.choice([0, first, first, first + 1]).unwrap()),
            result: random.choice(["1-0", "1-0", "1/2-1/2", "*"]).unwrap(),
            comments: random.usize(..5) / 3,
            has_event: random.bool(),
        }
    };
    (0..count).map(sketch).collect()
}

#[test]
fn it_keeps_what_comparing_every_pair_keeps() {
    let (mut random, mut drops) = (Rng::with_seed(19), 0);
    for round in 0..300 {
        let (lines, variety) = (lines(&mut random, 1 + round % 6), 1 + round % NAMES.len());
        let games = sketches(&mut random, &lines, if round % 10 == 0 { 600 } else { round % 40 }, variety);
        let elsewhere = sketches(&mut random, &lines, (round % 7).saturating_sub(3), variety);
        let text = |games: &[Sketch]| games.iter().map(Sketch::text).collect::<String>();
        let [kept, dropped] = dedupe(&text(&games), &text(&elsewhere), 1 << random.usize(8..20));

        let ids = reference(&games, &elsewhere);
        let best: Vec<_> = ids.iter().map(|&id| games[id].clone()).collect();
        let rest: Vec<_> = games.iter().filter(|game| !ids.contains(&game.id)).cloned().collect();
        assert!(kept == text(&best) && dropped == text(&rest), "round {round}");
        for game in &rest {
            let stands_in = |kept: &Sketch| kept.is_same(game) && kept.merit() >= game.merit();
            assert!(best.iter().any(stands_in) || elsewhere.iter().any(|old| old.is_same(game)));
        }
        drops += rest.len();
    }
    assert!(drops > 10_000);
}

fn players_match(left: &str, right: &str) -> bool {
    let game = |name| format!("[White \"{name}\"]\n\n1. e4 *\n\n");
    let verdicts = [[left, right], [right, left]]
        .map(|pair| !dedupe(&pair.map(game).concat(), "", 1 << 10)[1].is_empty());
    assert_eq!(verdicts[0], verdicts[1], "{left} and {right}");
    verdicts[0]
}

#[test]
fn the_spellings_of_one_name_match() {
    let people: [&[&str]; 11] = [
        &[
            "Rapport,R",
            "Rapport, Richard",
            "Richard Rapport",
            "Rapport Richard",
            "R. Rapport",
            "RAPPORT R.",
            "Rapport",
        ],
        &["Van Wely,L", "Loek van Wely", "L. van Wely", "Van Wely Loek", "van Wely", "VanWely, Loek"],
        &["Vachier-Lagrave,M", "Vachier Lagrave, Maxime", "Maxime Vachier-Lagrave", "Maxime Vachier Lagrave"],
        &["Ding Liren", "Liren Ding", "Ding, Liren", "Ding,L", "DING Liren", "Ding, Li Ren", "Ding"],
        &["Le Quang Liem", "Le, Quang Liem", "Quang Liem Le", "Le,QL"],
        &[
            "Capablanca, Jose Raul",
            "José Raúl Capablanca",
            "Capablanca, J.R.",
            "Capablanca,JR",
            "J. R. Capablanca",
        ],
        &["Hübner, Robert", "HUBNER, ROBERT", "Hubner,Rob", "Hubner, ?", "Hubner,"],
        &["O'Kelly de Galway, Alberic", "Albéric O’Kelly de Galway", "OKelly de Galway,A"],
        &["Карпов, Анатолий", "Анатолий Карпов", "КАРПОВ А."],
        &["NN", "N.N.", "nn"],
        &["?", "", " ", "??", "-"],
    ];
    for (person, spellings) in people.iter().enumerate() {
        for left in *spellings {
            for (other, right) in
                people.iter().enumerate().flat_map(|(at, all)| all.iter().map(move |one| (at, one)))
            {
                assert_eq!(players_match(left, right), person == other, "{left} and {right}");
            }
        }
    }
}

#[test]
fn a_name_that_fits_in_full_beats_one_that_fits_by_its_initial() {
    let game = |white, black| format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n1. e4 *\n\n");
    let games = [game("Wang Hao", "Ding"), game("Wang, Hao", "Ding"), game("Hao, W", "Giri")];
    let [_, dropped] = dedupe(&games.concat(), "", 1 << 10);
    assert_eq!(dropped.trim_end(), games[1].trim_end());
}

#[test]
fn a_particle_may_follow_the_first_name() {
    for other in ["Van Wely,L", "Loek van Wely", "Wely, Loek"] {
        assert!(players_match("Wely, Loek van", other), "{other}");
    }
}

#[test]
fn names_that_are_only_alike_do_not_match() {
    for (left, right) in [
        ("Polgar, Judit", "Polgar, Sofia"),
        ("Anna Smith", "Anna Smithson"),
        ("Karpov, A", "Karpova, A"),
        ("Wang Hao", "Wang Yue"),
        ("Martin, Andrew D", "Martin,AJ"),
        ("Bukal,V jr", "Bukal,V sr"),
        ("Paul, Peter", "Peter, Paul"),
        ("Van Dijk, H", "Dijk, H"),
        ("player1", "player12"),
        ("Player 1", "Player 12"),
        ("Player, 1", "Player, 12"),
        ("Stockfish 16", "Stockfish 17"),
        ("LI, YU", "Li, Ying"),
    ] {
        assert!(!players_match(left, right), "{left} and {right}");
    }
}

#[test]
fn it_stops_when_it_is_cancelled() {
    let (mut collection, cancel) = (Collection::new(1 << 10), Cancel::default());
    collect("1. e4 *\n\n1. e4 *\n", false, &mut collection);
    cancel.request();
    assert!(collection.dedupe(&cancel).is_err());
}
