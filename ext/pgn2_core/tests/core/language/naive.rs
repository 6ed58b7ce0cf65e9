//! Random queries, each made together with its meaning: the manual's words, one square and one ply at a time.

use fastrand::Rng;
use pgn2_core::cpu::Cpu;
use pgn2_core::rules::{Bitboard, CastlingSide, Color, Move, PASS, Position, Square};

use super::games::{Line, Moment, random_line};
use super::{plies, query};

/// How tightly each operator binds.
const SEQUENCE: u8 = 0;
const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
const FOR: u8 = 4;
const COMPARISON: u8 = 5;
const SUM: u8 = 6;
const EITHER: u8 = 7;
const BOTH: u8 = 8;
const ATTACK: u8 = 9;
const TIGHTEST: u8 = 10;

#[derive(Clone, Copy)]
struct At<'a> {
    line: &'a Line,
    view: usize,
    ply: usize,
}

impl<'a> At<'a> {
    fn moments(self) -> &'a [Moment] {
        &self.line.views[self.view]
    }

    fn now(self) -> &'a Moment {
        &self.moments()[self.ply]
    }

    fn position(self) -> &'a Position {
        &self.now().position
    }

    fn before(self) -> At<'a> {
        At { ply: self.ply - 1, ..self }
    }

    fn later(self, plies: usize) -> Option<At<'a>> {
        (self.ply + plies < self.moments().len()).then_some(At { ply: self.ply + plies, ..self })
    }

    fn san(self) -> Option<String> {
        self.now().mv.map(|mv| self.before().position().san(mv).to_string())
    }
}

struct Node<T> {
    text: String,
    precedence: u8,
    value: Box<dyn Fn(At) -> T>,
}

fn node<T>(text: impl Into<String>, precedence: u8, value: impl Fn(At) -> T + 'static) -> Node<T> {
    Node { text: text.into(), precedence, value: Box::new(value) }
}

impl<T> Node<T> {
    /// Its text, in brackets only if it binds more loosely than this.
    fn within(&self, precedence: u8) -> String {
        if self.precedence < precedence { format!("({})", self.text) } else { self.text.clone() }
    }

    fn joined<U>(&self, operator: &str, precedence: u8, right: &Node<U>) -> String {
        let to_right = u8::from(precedence == SEQUENCE);
        format!(
            "{} {operator} {}",
            self.within(precedence + to_right),
            right.within(precedence + 1 - to_right)
        )
    }
}

fn squares(text: &str, holds: impl Fn(&Position, Square) -> bool + 'static) -> Node<Bitboard> {
    node(text, TIGHTEST, move |at| only(Bitboard::FULL_BOARD, |square| holds(at.position(), square)))
}

fn only(squares: Bitboard, holds: impl Fn(Square) -> bool) -> Bitboard {
    squares.iter().filter(|&square| holds(square)).fold(Bitboard::EMPTY_BOARD, |all, square| all | square)
}

fn designator(random: &mut Rng) -> Node<Bitboard> {
    let letters: String =
        (0..random.usize(..3)).map(|_| char::from(random.choice(*b"PNBRQKpnbrqkAaAa_").unwrap())).collect();
    let mut span = |first: u8| {
        let (low, high) = if random.bool() { (0, 7) } else { (random.u8(..8), random.u8(..8)) };
        let name = |index| char::from(first + index);
        if low < high {
            (format!("{}-{}", name(low), name(high)), low..=high)
        } else {
            (name(low).into(), low..=low)
        }
    };
    let areas: Vec<_> = (0..2).map(|_| (span(b'a'), span(b'1'))).collect();
    let areas = areas[..random.usize(usize::from(letters.is_empty())..3)].to_vec();
    let names: Vec<_> = areas.iter().map(|((files, _), (ranks, _))| format!("{files}{ranks}")).collect();
    let listed = |text: String, count| if count > 1 { format!("[{text}]") } else { text };
    let text = listed(letters.clone(), letters.len()) + &listed(names.join(","), names.len());
    squares(&text, move |position, square| {
        let is_named = match position.board.piece_at(square) {
            Some(piece) => letters.contains([piece.char(), if piece.color().is_white() { 'A' } else { 'a' }]),
            None => letters.contains('_'),
        };
        let (file, rank) = (square.file().inner(), square.rank().inner());
        let is_inside =
            areas.iter().any(|((_, files), (_, ranks))| files.contains(&file) && ranks.contains(&rank));
        (letters.is_empty() || is_named) && (areas.is_empty() || is_inside)
    })
}

/// The pawns for which it is `wanted` or not that some other is a friend or not, so many files away, and ahead.
fn pawns(text: &str, wanted: bool, other: fn(bool, u8, bool) -> bool) -> Node<Bitboard> {
    squares(text, move |position, square| {
        let Some(color) = Color::iter().find(|&color| position.board.pawns(color).intersects(square)) else {
            return false;
        };
        let others = (position.board.pawns(color) | position.board.pawns(color.opponent())) ^ square;
        let rank = |square: Square| square.rank_relative_to(color).rank().inner();
        let is_friend = |pawn| position.board.color_at(pawn) == Some(color);
        others
            .iter()
            .any(|pawn| other(is_friend(pawn), pawn.distance_files(square), rank(pawn) > rank(square)))
            == wanted
    })
}

fn set(random: &mut Rng, depth: usize) -> Node<Bitboard> {
    if depth == 0 {
        let is_light = |square: Square| (square.file().inner() + square.rank().inner()) % 2 == 1;
        return match random.u8(..18) {
            0 => squares("light", move |_, square| is_light(square)),
            1 => squares("dark", move |_, square| !is_light(square)),
            2 => pawns("passed", false, |is_friend, files, is_ahead| !is_friend && files <= 1 && is_ahead),
            3 => pawns("isolated", false, |is_friend, files, _| is_friend && files == 1),
            4 => pawns("doubled", true, |is_friend, files, _| is_friend && files == 0),
            5 => squares("pinned", |position, square| position.pin_ray(square).is_nonempty()),
            _ => designator(random),
        };
    }
    let [left, right] = [(); 2]
        .map(|()| (random.usize(..depth), random.fork()))
        .map(|(depth, mut random)| set(&mut random, depth));
    let operators = [("&", BOTH), ("|", EITHER), ("attacks", ATTACK), ("attackedby", ATTACK)];
    let (operator, precedence) = random.choice(operators).unwrap();
    node(left.joined(operator, precedence, &right), precedence, move |at| {
        let (x, y, position) = ((left.value)(at), (right.value)(at), at.position());
        only(x | y, |square| match operator {
            "|" => true,
            _ if !x.intersects(square) => false,
            "&" => y.intersects(square),
            "attacks" => position.attacks_from(square).intersects(y),
            _ => y.iter().any(|from| position.attacks_from(from).intersects(square)),
        })
    })
}

fn any_set(random: &mut Rng) -> Node<Bitboard> {
    let depth = random.usize(..3);
    set(random, depth)
}

fn number(random: &mut Rng) -> Node<Option<f64>> {
    match random.u8(..12) {
        0 => node("ply", TIGHTEST, |at| Some(at.ply as f64)),
        1 => node("material", TIGHTEST, |at| Some(at.position().material().into())),
        2 => node("eval", TIGHTEST, |at| at.now().eval),
        3 => node("clock", TIGHTEST, |at| at.now().clock),
        4 => node("repetitions", TIGHTEST, |at| {
            let so_far = at.moments()[..=at.ply].iter();
            Some(so_far.filter(|moment| moment.position.repeats(at.position())).count() as f64)
        }),
        5 | 6 => {
            let set = any_set(random);
            node(format!("#{}", set.within(TIGHTEST)), TIGHTEST, move |at| {
                Some((set.value)(at).population().into())
            })
        }
        7 | 8 => {
            let (left, right, (operator, sign)) =
                (number(random), number(random), random.choice([("+", 1.0), ("-", -1.0)]).unwrap());
            node(left.joined(operator, SUM, &right), SUM, move |at| {
                Some((left.value)(at)? + sign * (right.value)(at)?)
            })
        }
        _ => {
            let constant = random.choice([-3.0, -1.0, 0.0, 1.0, 1.5, 2.0, 3.0, 16.0]).unwrap();
            node(constant.to_string(), TIGHTEST, move |_| Some(constant))
        }
    }
}

fn comparison(random: &mut Rng) -> Node<bool> {
    let (left, right) = (number(random), number(random));
    let operator = random.choice(["=", "==", "!=", "<", "<=", ">", ">="]).unwrap();
    node(left.joined(operator, COMPARISON, &right), COMPARISON, move |at| {
        (left.value)(at).zip((right.value)(at)).is_some_and(|(left, right)| match operator {
            "!=" => left != right,
            _ if left < right => operator.contains('<'),
            _ if left > right => operator.contains('>'),
            _ => operator.contains('='),
        })
    })
}

fn fact(random: &mut Rng, line: &Line) -> Node<bool> {
    let of_position =
        |text, holds: fn(&Position) -> bool| node(text, TIGHTEST, move |at| holds(at.position()));
    let of_move = |text, holds: fn(&Move) -> bool| {
        node(text, TIGHTEST, move |at| at.now().mv.as_ref().is_some_and(holds))
    };
    let set = any_set(random);
    match random.u8(..22) {
        0 => of_position("wtm", |position| position.turn.is_white()),
        1 => of_position("btm", |position| position.turn.is_black()),
        2 => of_position("check", Position::in_check),
        3 => of_position("mate", Position::is_checkmate),
        4 => of_position("stalemate", Position::is_stalemate),
        5 => of_move("promoted", Move::is_promotion),
        6 => of_move("castled", Move::is_castle),
        7 => of_move("enpassant", Move::is_en_passant),
        8 | 9 => {
            let at = At { line, view: random.usize(..2), ply: random.usize(..line.views[0].len()) };
            let bare = at.san().unwrap_or("--".into()).replace(['+', '#'], "");
            let text = format!("move \"{bare}\"");
            node(text, TIGHTEST, move |at| {
                at.san().is_some_and(|san| san.trim_end_matches(['+', '#']) == bare)
            })
        }
        10 | 11 => node(format!("moved {}", set.within(TIGHTEST)), TIGHTEST, move |at| {
            let king = at.position().king(at.position().turn.opponent());
            let landing = |mv| if CastlingSide::of(mv).is_some() { king } else { mv.to() };
            at.now().mv.is_some_and(|mv| mv != PASS && (set.value)(at).intersects(landing(mv)))
        }),
        12 | 13 => node(format!("captured {}", set.within(TIGHTEST)), TIGHTEST, move |at| {
            let victim = at.now().mv.and_then(|mv| at.before().position().victim_square(mv));
            victim.is_some_and(|victim| (set.value)(at.before()).intersects(victim))
        }),
        14..=16 => node(set.text.clone(), set.precedence, move |at| (set.value)(at).is_nonempty()),
        _ => comparison(random),
    }
}

fn test(random: &mut Rng, line: &Line, depth: usize) -> Node<bool> {
    if depth == 0 {
        return fact(random, line);
    }
    let lesser = random.usize(..depth);
    let [p, q] = if random.bool() { [depth - 1, lesser] } else { [lesser, depth - 1] }
        .map(|depth| test(random, line, depth));
    match random.u8(..7) {
        0 => node(p.joined("and", AND, &q), AND, move |at| (p.value)(at) && (q.value)(at)),
        1 => node(p.joined("or", OR, &q), OR, move |at| (p.value)(at) || (q.value)(at)),
        2 => node(format!("not {}", p.within(NOT)), NOT, move |at| !(p.value)(at)),
        3 => {
            let length = random.choice([1, 2, 3, 18]).unwrap();
            let text = format!("{} for {length}", p.within(FOR));
            node(text, FOR, move |at| (0..length).all(|plies| at.later(plies).is_some_and(&p.value)))
        }
        4 => node(p.joined("next", SEQUENCE, &q), SEQUENCE, move |at| {
            (p.value)(at) && at.later(1).is_some_and(&q.value)
        }),
        5 => node(p.joined("then", SEQUENCE, &q), SEQUENCE, move |at| {
            (p.value)(at) && (1..).map_while(|plies| at.later(plies)).any(&q.value)
        }),
        _ => node(format!("flipcolor({})", p.text), TIGHTEST, move |at| {
            (0..2).any(|view| (p.value)(At { view, ..at }))
        }),
    }
}

#[test]
fn random_queries_hold_where_a_naive_evaluator_says() {
    let (mut random, mut telling) = (Rng::with_seed(18), 0);
    for _ in 0..600 {
        let line = random_line(&mut random);
        let length = line.views[0].len();
        for round in 0..20 {
            let test = test(&mut random, &line, round % 4);
            let expected: Vec<_> =
                (0..length).filter(|&ply| (test.value)(At { line: &line, view: 0, ply })).collect();
            let cpu = random.choice([Cpu::detect(), Cpu::PORTABLE, Cpu::PLAIN]).unwrap();
            let found = |word| plies(&query(&format!("{word}({})", test.text)), &line.pgn, cpu);
            assert_eq!(found("position"), expected, "{} in {}", test.text, line.pgn);
            let last: Vec<_> = expected.iter().copied().filter(|&ply| ply == length - 1).collect();
            assert_eq!(found("final"), last, "{} at the end of {}", test.text, line.pgn);
            telling += usize::from((1..length).contains(&expected.len()));
        }
    }
    assert!(telling > 2000, "only {telling} queries held at some plies and failed at others");
}
