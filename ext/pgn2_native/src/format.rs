//! `PGN::Native::Format`: the edits of `PGN.format`, and the run that makes them.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use magnus::typed_data::Obj;
use magnus::{Error, Module, Object, RHash, RModule, RString, Ruby, TryConvert};
use pgn2_core::bulk::format::{Addition, Edits, Format, MovetextEdits, Names, TagEdits, Writer};
use pgn2_core::cpu::Cpu;
use pgn2_core::pgn::Language;
use pgn2_core::pgn::write::{Notation, Parts, Style, WIDTH};

use crate::bulk::NativeBulk;
use crate::errors;
use crate::position::NativePosition;
use crate::reader::NativeReader;
use crate::run::Run;

#[magnus::wrap(class = "PGN::Native::Format")]
struct NativeFormat {
    edits: Arc<Edits>,
    has_renamed: Arc<AtomicBool>,
}

/// The keywords, as `Bulk::Format::Edits` has checked them.
struct Settings<'a>(&'a Ruby, RHash);

impl Settings<'_> {
    fn get<T: TryConvert>(&self, key: &str) -> Result<T, Error> {
        self.1.aref(self.0.to_symbol(key))
    }

    fn refuse(&self, reason: impl Display) -> Error {
        errors::named(self.0, "InvalidArgumentError", reason)
    }

    fn refuse_word<T>(&self, word: &str, meaning: &str, known: &[(&str, T)]) -> Error {
        let known: Vec<_> = known.iter().map(|entry| entry.0).collect();
        self.refuse(format!("{word:?} is not {meaning}: one of {}", known.join(", ")))
    }

    fn tags(&self) -> Result<TagEdits, Error> {
        let mut tags = TagEdits::default();
        for (name, value) in self.get::<Vec<(String, String)>>("set_tag")? {
            tags.set(&name, &value).map_err(|reason| self.refuse(reason))?;
        }
        tags.drop(&self.get::<Vec<_>>("drop_tag")?).map_err(|reason| self.refuse(reason))?;
        if let Some(names) = self.get::<Option<Vec<_>>>("keep_tags")? {
            tags.keep_only(&names).map_err(|reason| self.refuse(reason))?;
        }
        if let Some((path, bytes)) = self.get::<Option<(String, RString)>>("table")? {
            // SAFETY: the bytes are used before Ruby runs again.
            let names = Names::read(unsafe { bytes.as_slice() });
            tags.names = names.map_err(|error| self.refuse(format!("{path}:{error}")))?;
        }
        for (old, new) in self.get::<Vec<(String, String)>>("names")? {
            tags.names.add(&old, &new).map_err(|reason| self.refuse(reason))?;
        }
        Ok(tags)
    }

    fn additions(&self) -> Result<Vec<Addition>, Error> {
        let refuse = |name| self.refuse_word(name, "a tag to add", &Addition::ALL);
        self.get::<Vec<String>>("add")?
            .iter()
            .map(|name| Addition::named(name).ok_or_else(|| refuse(name)))
            .collect()
    }

    fn movetext(&self) -> Result<MovetextEdits, Error> {
        Ok(MovetextEdits {
            parts: Parts {
                variations: self.get("variations")?,
                annotations: self.get("annotations")?,
                plies: self.get("plies")?,
            },
            comments: self.get("comments")?,
            clocks: self.get("clocks")?,
            evals: self.get("evals")?,
        })
    }

    fn style(&self) -> Result<Style, Error> {
        let (notation, language): (String, String) = (self.get("notation")?, self.get("language")?);
        let refuse = || self.refuse_word(&notation, "a notation", &Notation::ALL);
        Ok(Style {
            notation: Notation::named(&notation).ok_or_else(refuse)?,
            language: Language::named(&language).ok_or_else(|| self.refuse("unknown language"))?,
        })
    }
}

fn new(ruby: &Ruby, settings: RHash) -> Result<NativeFormat, Error> {
    let settings = Settings(ruby, settings);
    let edits = Edits {
        tags: settings.tags()?,
        additions: settings.additions()?,
        fixes_results: settings.get("fix_results")?,
        movetext: settings.movetext()?,
        mark: settings.get("mark")?,
        repairs: settings.get("repair")?,
        style: settings.style()?,
        width: settings.get("width")?,
        keeps_line_breaks: settings.get("keep_line_breaks")?,
    };
    Ok(NativeFormat { edits: Arc::new(edits), has_renamed: Arc::default() })
}

fn drops(_: &Ruby, this: &NativeFormat, tag: String) -> Result<bool, Error> {
    Ok(this.edits.drops(&tag))
}

/// Whether the table of names had a name of any game that was written.
fn has_renamed(_: &Ruby, this: &NativeFormat) -> Result<bool, Error> {
    Ok(this.has_renamed.load(Ordering::Relaxed))
}

fn is_accelerated(_: &Ruby) -> Result<bool, Error> {
    Ok(Cpu::detect().accelerates())
}

/// With `by_reference`, the run's text is for `PGN::Serializer` to write.
fn start(
    ruby: &Ruby,
    this: &NativeFormat,
    search: &NativeBulk,
    reader: Obj<NativeReader>,
    threads: usize,
    by_reference: bool,
    split_tag: Option<String>,
) -> Result<Run, Error> {
    let writer = if by_reference { Writer::Reference } else { Writer::Native };
    let output =
        Format { edits: Arc::clone(&this.edits), query: Arc::clone(&search.query), writer, split_tag };
    let has_renamed = Arc::clone(&this.has_renamed);
    search.start(ruby, (reader, threads), output, move |_, is_renamed, _| {
        has_renamed.fetch_or(is_renamed, Ordering::Relaxed);
        Ok(())
    })
}

/// A line of moves in this format's notation and language.
fn names(
    ruby: &Ruby,
    this: &NativeFormat,
    start: &NativePosition,
    line: Vec<String>,
) -> Result<Vec<String>, Error> {
    let mut position = start.0;
    let name = |text: &String| {
        let mv = position
            .parse_move(text)
            .map_err(|reason| errors::illegal_move(ruby, &position, text, reason))?;
        let name = this.edits.style.name(&position, mv);
        position.play(mv);
        Ok(name.into())
    };
    line.iter().map(name).collect()
}

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = crate::classes::define::<NativeFormat>(ruby, native, "Format")?;
    class.const_set("WIDTH", WIDTH)?;
    class.define_singleton_method("new", function!(new, 1))?;
    class.define_singleton_method("accelerated?", function!(is_accelerated, 0))?;
    class.define_method("start", method!(start, 5))?;
    class.define_method("drops?", method!(drops, 1))?;
    class.define_method("renamed?", method!(has_renamed, 0))?;
    class.define_method("names", method!(names, 2))
}
