//! The lines that the engine prints.

use std::sync::mpsc::Sender;

use super::options::OPTIONS;
use crate::engine::Report;
use crate::engine::score::moves_to_mate;
use crate::rules::{Move, Position};

/// A complaint quotes its input, which may be of any length.
const LONGEST_COMPLAINT: usize = 400;

#[derive(Clone)]
pub struct Replies(pub Sender<String>);

impl Replies {
    pub fn say(&self, line: impl Into<String>) {
        // With nobody listening there is nobody to tell.
        let _ = self.0.send(line.into());
    }

    pub fn introduce(&self) {
        self.say(concat!("id name pgn2 ", env!("CARGO_PKG_VERSION")));
        self.say("id author the pgn2 project");
        OPTIONS.iter().for_each(|(name, kind)| self.say(format!("option name {name} type {kind}")));
        self.say("uciok");
    }

    pub fn complain(&self, problem: &str) {
        let printable = problem.chars().map(|char| if char.is_control() { ' ' } else { char });
        self.say(format!("info string error: {}", printable.take(LONGEST_COMPLAINT).collect::<String>()));
    }

    pub fn report(&self, position: &Position, report: &Report) {
        let Report { depth, deepest_ply, nodes, tablebase_hits, time, .. } = report;
        let (speed, milliseconds) =
            (u128::from(*nodes) * 1_000_000 / time.as_micros().max(1), time.as_millis());
        for (rank, line) in (1..).zip(&report.lines) {
            let score = moves_to_mate(line.score)
                .map_or(format!("cp {}", line.score), |moves| format!("mate {moves}"));
            let moves = if line.moves.is_empty() {
                String::new()
            } else {
                format!(" pv {}", spell(position, &line.moves).join(" "))
            };
            self.say(format!(
                "info depth {depth} seldepth {deepest_ply} multipv {rank} score {score} nodes {nodes} \
                 nps {speed} tbhits {tablebase_hits} time {milliseconds}{moves}"
            ));
        }
    }

    pub fn best_move(&self, position: &Position, line: &[Move]) {
        self.say(match spell(position, line).as_slice() {
            [] => "bestmove (none)".into(),
            [best] => format!("bestmove {best}"),
            [best, reply, ..] => format!("bestmove {best} ponder {reply}"),
        });
    }
}

fn spell(start: &Position, line: &[Move]) -> Vec<String> {
    let mut position = *start;
    let spell_and_play = |&mv| {
        let name = position.uci(mv).to_string();
        position.play(mv);
        name
    };
    line.iter().map(spell_and_play).collect()
}
