//! A draft in the form in which `PGN::Game` is stored, so that `PGN::Serializer` can write it.

use serde_json::{Value, json};

use super::{Draft, Notes, Step};

impl Draft<'_> {
    /// Appends one line of JSON. The tags are pairs, and the reference spells the moves again, so they must be in SAN.
    pub fn store(&self, out: &mut Vec<u8>) {
        let lines = self.stored_lines();
        let game = json!({ "tags": self.tags, "result": self.result.as_str(), "comment": self.comment, "lines": lines });
        out.extend_from_slice(game.to_string().as_bytes());
        out.push(b'\n');
    }

    /// The main line comes first, and a move names its variations by their places.
    fn stored_lines(&self) -> Vec<Vec<Value>> {
        let (mut lines, mut line, mut outer_lines) = (vec![Vec::<Value>::new()], 0, Vec::new());
        let no_notes = Notes::default();
        for step in &self.steps {
            match step {
                Step::Move(played) => {
                    let notes = played.notes.as_deref().unwrap_or(&no_notes);
                    lines[line].push(json!([
                        String::from(played.name),
                        notes.annotations,
                        notes.comment,
                        notes.starting_comment,
                        []
                    ]));
                }
                Step::OpenVariation => {
                    let variation = lines.len();
                    let places = lines[line].last_mut().and_then(|last| last[4].as_array_mut());
                    places.expect("a move before the variation").push(variation.into());
                    lines.push(Vec::new());
                    outer_lines.push(std::mem::replace(&mut line, variation));
                }
                Step::CloseVariation => line = outer_lines.pop().expect("a variation was opened"),
            }
        }
        lines
    }
}
