//! The `go` command.

use std::num::IntErrorKind;
use std::time::Duration;

use crate::engine::{Clock, Limits};
use crate::rules::{Color, spelling};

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
    pub fn parse(words: &[&str]) -> (Go, Vec<String>) {
        let (mut go, mut problems) = (Go::default(), Vec::new());
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            match word {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => {
                    while let Some(name) = words.next_if(|name| spelling::parse(name).is_some()) {
                        go.search_moves.push(name.to_owned());
                    }
                }
                _ => {
                    let value = words.peek().and_then(|value| number(value));
                    words.next_if(|_| value.is_some());
                    if value.and_then(|value| go.set(word, value)).is_none() && problems.is_empty() {
                        problems.push(format!("go: '{word}' is not a limit with a whole number after it"));
                    }
                }
            }
        }
        (go, problems)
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

/// A negative number counts as 0, since GUIs send one for a clock that has run over.
fn number(word: &str) -> Option<u64> {
    match word.parse::<i64>() {
        Ok(number) => Some(number.max(0) as u64),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(u64::MAX),
        Err(_) => None,
    }
}
