//! Builds the arrays of `PGN::MoveText` from a game's tree events.

use magnus::value::{LazyId, ReprValue};
use magnus::{Error, RArray, RString, Ruby, Value};
use pgn2_core::pgn::{Event, Game};

use crate::objects::{self, ANNOTATION, Appender, COMMENT, STARTING_COMMENT, VARIATIONS};

pub fn build(ruby: &Ruby, game: &Game) -> Result<RArray, Error> {
    // A Ruby array, so that the collector sees the lines that wait for a variation to end.
    let outer_lines = ruby.ary_new();
    let mut line = Appender::new(ruby.ary_new_capa(game.main_line().count()));
    let mut last = ruby.qnil().as_value();
    game.each_event(|event| {
        match event {
            Event::Move(notation) => {
                last = objects::move_text(ruby, notation);
                line.push(last)?;
            }
            Event::Annotation(text) => {
                objects::push(list(ruby, last, &ANNOTATION), objects::utf8(text.as_bytes()))
            }
            Event::Comment(text) => join(ruby, last, &COMMENT, text),
            Event::StartingComment(text) => join(ruby, last, &STARTING_COMMENT, text),
            Event::EnterVariation => {
                let variation = ruby.ary_new();
                objects::push(outer_lines, line.switch_to(variation)?);
                objects::push(list(ruby, last, &VARIATIONS), variation);
            }
            Event::LeaveVariation => {
                let outer: RArray = outer_lines.pop()?;
                line.switch_to(outer)?;
                last = outer.entry(-1)?;
            }
        }
        Ok::<(), Error>(())
    })?;
    line.flush()
}

fn list(ruby: &Ruby, object: Value, name: &LazyId) -> RArray {
    RArray::from_value(objects::get(ruby, object, name)).unwrap_or_else(|| {
        let list = ruby.ary_new();
        objects::set(ruby, object, name, list.as_value());
        list
    })
}

fn join(ruby: &Ruby, object: Value, name: &LazyId, text: &str) {
    match RString::from_value(objects::get(ruby, object, name)) {
        None => objects::set(ruby, object, name, objects::utf8(text.as_bytes())),
        Some(earlier) => {
            earlier.cat(if earlier.is_empty() || text.is_empty() { "" } else { " " });
            earlier.cat(text);
            earlier.enc_coderange_clear();
        }
    }
}
