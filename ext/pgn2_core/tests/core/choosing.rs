//! Choosing games by names, numbers and samples.

use std::collections::HashMap;

use fastrand::Rng;
use pgn2_core::pgn::names;
use pgn2_core::query::{Name, Query, Sample};

#[test]
fn folding_drops_case_and_accents_however_they_are_encoded() {
    for (name, folded) in [
        ("Hübner, R.", "hubner, r."),
        ("HU\u{308}BNER", "hubner"),
        ("Łukasz Cyborowski", "lukasz cyborowski"),
        ("SØRENSEN", "sorensen"),
        ("Đurić", "duric"),
        ("Weiß WEIẞ", "weiss weiss"),
        ("Kjær Þórðarson", "kjaer thordarson"),
        ("Lê Quang Liêm, Nguyễn", "le quang liem, nguyen"),
        ("İpek Yılmaz", "ipek yilmaz"),
        ("ΠΑΠΆΣ Παπάς", "παπασ παπασ"),
        ("Алёхин", "алехин"),
        ("丁立人", "丁立人"),
    ] {
        assert_eq!(names::fold(name), folded);
    }
    assert_eq!(names::words(" Vachier–Lagrave,M. "), ["vachier", "lagrave", "m"]);
    assert_eq!(names::words("O’Kelly de\u{A0}Galway"), ["okelly", "de", "galway"]);
}

#[test]
fn each_word_given_must_be_in_the_name_once() {
    for (given, name, matches) in [
        ("Rapport, R", "Rapport,R", true),
        ("R. Rapport", "Rapport, Richard", true),
        ("Rapport, R", "Rapport,Jovana", false),
        ("Rapport, R", "Rapport, Peter", false),
        ("Richard Rapport", "Rapport,R", false),
        ("magnus carlsen", "MagnusCarlsen", true),
        ("maxime vachier lagrave", "Vachier-Lagrave, Maxime", true),
        ("okelly", "O'Kelly de Galway", true),
        ("O'Kelly", "O`Kelly, A", true),
        ("O`Kelly", "O´Kelly, A", true),
        ("So, W", "Wilson, J", false),
        ("Li Li", "Li, Chao", false),
        ("li lin", "Lin, Li", true),
        ("Hübner", "Hubner,R", true),
        ("C++", "Carlsen", false),
        (".", "Tal, M", false),
    ] {
        assert_eq!(Name::new(given).matches(name), matches, "{given} in {name}");
    }
}

#[test]
fn any_part_of_a_name_matches_it_in_any_case() {
    let letters: Vec<char> = "abelsAS ,.-'’_ßẞüÜłØİıςΣǅﬁ\u{308}".chars().collect();
    let mut random = Rng::with_seed(1);
    for _ in 0..20_000 {
        let pool = &letters[..random.usize(5..=letters.len())];
        let name: Vec<char> = (0..random.usize(1..10)).map(|_| *random.choice(pool).unwrap()).collect();
        let start = random.usize(..name.len());
        let part = String::from_iter(&name[start..random.usize(start..=name.len())]);
        let name = String::from_iter(name);
        for given in [part.to_uppercase(), part.to_lowercase(), part] {
            assert!(Name::new(&given).matches(&name), "{given:?} in {name:?}");
        }
    }
}

fn draw(size: u64, seed: u64, games: u64) -> Vec<u64> {
    let mut sample = Sample::of(&Query { sample: Some(size), seed, ..Query::default() }).unwrap();
    (1..=games).for_each(|number| sample.offer(number, || number));
    std::iter::from_fn(|| sample.release()).collect()
}

#[test]
fn a_sample_has_its_size_and_keeps_the_order() {
    for (size, games) in [(0, 5), (1, 1), (5, 3), (7, 1_000), (u64::MAX, 10)] {
        let drawn = draw(size, 3, games);
        assert!(drawn.len() as u64 == size.min(games) && drawn.is_sorted_by(|a, b| a < b), "{drawn:?}");
    }
}

#[test]
fn every_set_of_games_is_as_likely_as_another() {
    let mut times = HashMap::<_, f64>::new();
    (0..20_000).for_each(|seed| *times.entry(draw(3, seed, 6)).or_default() += 1.0);
    let chi_squared: f64 = times.values().map(|times| (times - 1_000.0).powi(2) / 1_000.0).sum();
    // An even draw of the 20 sets passes 43.8 once in a thousand tries.
    assert!(times.len() == 20 && chi_squared < 43.8, "{chi_squared}");
}
