//! The `go` command.

use std::time::Duration;

use crate::engine::{Clock, Limits};
use crate::rules::{Color, spelling};

/// The search for a `go` whose limits cannot be read. Without one, its `bestmove` would never come.
const FALLBACK_NODES: u64 = 50_000;

#[derive(Debug, Default)]
pub struct Go {
    pub infinite: bool,
    pub ponder: bool,
    pub search_moves: Vec<String>,
    limits: Limits,
    /// White's, then Black's.
    remaining: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_to_go: Option<u32>,
}

impl Go {
    /// All that can be read, and what is wrong with the rest.
    pub fn parse(words: &[&str]) -> (Go, Option<String>) {
        let (mut go, mut problem) = (Go::default(), None);
        let (mut wants_limit, mut lists_moves) = (false, false);
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            match word {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => lists_moves = true,
                _ if lists_moves && spelling::parse(word).is_some() => go.search_moves.push(word.to_owned()),
                _ => {
                    wants_limit = true;
                    let value = words.peek().and_then(|value| number(value));
                    words.next_if(|_| value.is_some());
                    if value.and_then(|value| go.set(word, value)).is_none() {
                        problem.get_or_insert_with(|| {
                            format!("go: '{word}' is not a limit with a whole number after it")
                        });
                    }
                }
            }
        }
        if wants_limit && !go.infinite && !go.has_limit() {
            go.limits.nodes = Some(FALLBACK_NODES);
            problem.get_or_insert_with(|| "go: a clock needs wtime or btime".into());
        }
        (go, problem)
    }

    pub fn has_limit(&self) -> bool {
        !self.limits(Color::White).is_unlimited()
    }

    pub fn limits(&self, mover: Color) -> Limits {
        let remaining = self.remaining[mover.index()].or(self.remaining[mover.opponent().index()]);
        let increment = self.increments[mover.index()];
        let clock = remaining.map(|remaining| Clock { remaining, increment, moves_to_go: self.moves_to_go });
        Limits { clock, ..self.limits.clone() }
    }

    fn set(&mut self, limit: &str, value: u64) -> Option<()> {
        let (count, time) = (u32::try_from(value).unwrap_or(u32::MAX), Duration::from_millis(value));
        match limit {
            "depth" => self.limits.depth = Some(count),
            "nodes" => self.limits.nodes = Some(value),
            "mate" => self.limits.mate = Some(count),
            "movetime" => self.limits.move_time = Some(time),
            "wtime" => self.remaining[0] = Some(time),
            "btime" => self.remaining[1] = Some(time),
            "winc" => self.increments[0] = time,
            "binc" => self.increments[1] = time,
            "movestogo" => self.moves_to_go = Some(count).filter(|&moves| moves > 0),
            _ => return None,
        }
        Some(())
    }
}

/// A negative number counts as 0, since GUIs send one for a clock that has run over. A fraction is dropped.
fn number(word: &str) -> Option<u64> {
    // The cast saturates at both ends.
    word.parse::<f64>()
        .ok()
        .filter(|_| word.ends_with(|last: char| last.is_ascii_digit()))
        .map(|it| it as u64)
}
