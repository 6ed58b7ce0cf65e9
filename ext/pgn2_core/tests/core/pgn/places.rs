use pgn2_core::pgn::Place;

#[test]
fn a_place_counts_each_kind_of_line_end_once() {
    let mut random = fastrand::Rng::with_seed(7);
    for length in 0..300 {
        let text: String = (0..length).map(|_| random.choice(['a', 'é', '\n', '\r']).unwrap()).collect();
        let unified = text.replace("\r\n", "\n").replace('\r', "\n");
        let lines: Vec<_> = unified.split('\n').collect();
        let expected = (lines.len() as u64, lines[lines.len() - 1].chars().count() as u64 + 1);
        let place = Place::default().after(text.as_bytes());
        assert_eq!((place.line, place.column), expected, "{text:?}");
    }
}
