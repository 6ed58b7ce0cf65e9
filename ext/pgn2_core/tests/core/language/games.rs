//! Random games that are rich in what a query can ask about, with every fact written down.

use std::fmt::Write;

use fastrand::Rng;
use pgn2_core::rules::{Move, PASS, Position};

const STARTS: &[(&str, bool)] = &[
    ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", false),
    ("r3k2r/pPp2ppp/2n5/3pP3/1b4Q1/2N2n2/PpP2P1P/R3K2R w KQkq d6 0 9", false),
    ("1rk3r1/pp1p1ppp/2q5/4P3/2p2B2/8/PP1P1PPP/1R3KR1 b GBgb - 3 12", true),
    ("r5kr/1pp2p1p/8/p2P2p1/1P2p3/8/P1P2P1P/R5KR w HAha - 0 1", true),
    ("7k/8/4Q1K1/8/8/8/8/8 w - - 0 70", false),
    ("8/1P6/8/8/8/1k6/2q5/K7 b - - 0 70", false),
];

/// One position of a game.
#[derive(Clone)]
pub struct Moment {
    pub position: Position,
    /// The move that led here.
    pub mv: Option<Move>,
    pub eval: Option<f64>,
    pub clock: Option<f64>,
}

pub struct Line {
    pub pgn: String,
    /// As played, and with the colours swapped.
    pub views: [Vec<Moment>; 2],
}

pub fn random_line(random: &mut Rng) -> Line {
    let (fen, chess960) = STARTS[random.usize(..STARTS.len())];
    let mut position = Position::from_fen(fen, chess960).unwrap();
    let mut pgn =
        format!("[Variant \"{}\"] [FEN \"{fen}\"]\n", if chess960 { "Chess960" } else { "Standard" });
    let mut moments = vec![Moment { position, mv: None, eval: None, clock: None }];
    let (is_annotated, has_variations) = (random.bool(), random.u8(..4) == 0);
    for _ in 0..random.usize(..70) {
        let Some(mv) = random_move(random, &moments) else { break };
        write!(pgn, " {}", position.san(mv)).unwrap();
        if let Some(other) = random.choice(position.legal_moves()).filter(|_| has_variations && random.bool())
        {
            write!(pgn, " ({} {{[%eval 9.99] [%clk 0:00:09]}})", position.san(other)).unwrap();
        }
        position.play(mv);
        let eval = (is_annotated && random.bool()).then(|| f64::from(random.i8(-3..=3)));
        let clock = (is_annotated && random.bool()).then(|| f64::from(random.u8(..8)) / 2.0);
        pgn.extend(eval.map(|centipawns| format!(" {{[%eval {:.2}]}}", centipawns / 100.0)));
        pgn.extend(clock.map(|seconds| format!(" {{[%clk 0:00:0{seconds}]}}")));
        moments.push(Moment { position, mv: Some(mv), eval, clock });
    }
    let mirrored = moments.iter().map(mirror).collect();
    Line { pgn: pgn + " *", views: [moments, mirrored] }
}

fn random_move(random: &mut Rng, moments: &[Moment]) -> Option<Move> {
    let position = moments.last()?.position;
    let legal = position.legal_moves();
    let earlier = moments.len().checked_sub(2).and_then(|ply| moments[ply].mv);
    let goes_back =
        |mv: &Move| earlier.is_some_and(|earlier| (mv.from(), mv.to()) == (earlier.to(), earlier.from()));
    let is_rare = |mv: &Move| mv.is_castle() || mv.is_en_passant() || position.after(*mv).count_moves() == 0;
    let preferred = match random.u8(..12) {
        0 if !position.in_check() => return Some(PASS),
        1 if legal.is_empty() && !position.in_check() => return Some(PASS),
        1..=4 => legal.iter().copied().find(goes_back),
        5..=8 => legal.iter().copied().find(is_rare),
        _ => None,
    };
    preferred.or_else(|| random.choice(legal))
}

fn mirror(moment: &Moment) -> Moment {
    let flipped = |mv: Move| Move::new(mv.from().flipped_rank(), mv.to().flipped_rank(), mv.kind());
    Moment {
        position: moment.position.mirror().into_position().unwrap(),
        mv: moment.mv.map(|mv| if mv == PASS { mv } else { flipped(mv) }),
        eval: moment.eval.map(|eval| -eval),
        clock: moment.clock,
    }
}
