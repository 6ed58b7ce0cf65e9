//! The walk through an input's containers, from one text to the next.

use std::collections::{HashSet, VecDeque};
use std::fs::File;
use std::io::{self, Read};

use super::compressed::Compressed;
use super::container::{Container, Damage, Layer, Next, Poll};
use super::content::{self, Content};
use super::format::Format;
use super::stream::Stream;
use super::tar::Tar;
use super::zip::Zip;
use super::{Charset, HEAD_BYTES, Piece};

/// A compressed file in a zip in a compressed tar is plausible. An archive that holds itself is not.
const MOST_LAYERS: usize = 6;
/// Notices wait in memory until a game is found, and a small archive can hold millions of members.
const MOST_NOTICES: usize = 1000;

/// Where a stream of bytes stands in the input.
#[derive(Clone)]
enum Origin {
    /// The input itself, or what it unpacks to.
    Whole,
    /// In the archive at `depth`. The name starts with those of any members around it.
    Member { name: String, depth: usize },
    /// After the end of a container, which had this origin.
    After(Format, Box<Origin>),
}

struct Level {
    layer: Layer,
    format: Format,
    origin: Origin,
    /// Of the members that were read.
    names: HashSet<String>,
}

pub struct Walk {
    pub charset: Charset,
    pub content: Content,
    pub poll: Poll,
    /// What the source reads, if it is a whole file.
    pub file: Option<File>,
    /// The notices and damage that have been met, for the reader to take.
    pub pieces: VecDeque<Piece>,
    /// Whether a zip or tar archive has been entered.
    pub has_archive: bool,
    unopened: Option<(Stream, Origin)>,
    /// The open containers, from the outermost.
    levels: Vec<Level>,
    notices: usize,
    last_damage: Option<String>,
    has_text: bool,
    /// The format of an archive whose member was skipped.
    skipped_in: Option<Format>,
}

impl Origin {
    fn name(&self) -> Option<&str> {
        match self {
            Origin::Whole => None,
            Origin::Member { name, .. } => Some(name),
            Origin::After(_, origin) => origin.name(),
        }
    }
}

impl Walk {
    pub fn new(source: Option<Stream>) -> Walk {
        Walk {
            charset: Charset::Detect,
            content: Content::Pgn,
            poll: || Ok(()),
            file: None,
            pieces: VecDeque::new(),
            has_archive: false,
            unopened: source.map(|source| (source, Origin::Whole)),
            levels: Vec::new(),
            notices: 0,
            last_damage: None,
            has_text: false,
            skipped_in: None,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.unopened.is_none() && self.levels.is_empty()
    }

    /// The next text, decoded. Gives `None` at the end, and early when there is damage to report.
    pub fn next_text(&mut self) -> io::Result<Option<Box<dyn Read>>> {
        while !self.has_ended() && !matches!(self.pieces.back(), Some(Piece::Damage(_))) {
            let outcome = match self.unopened.take() {
                Some((stream, origin)) => self.open(stream, origin),
                None => self.next_member().map(|()| None),
            };
            match outcome {
                Ok(None) => {}
                Ok(text) => return Ok(text),
                Err(error) => self.fail(error)?,
            }
        }
        if let Some(format) = self.skipped_in.take().filter(|_| !self.has_text && self.last_damage.is_none())
        {
            let (format, content) = (format.name(), self.content.name());
            self.pieces.push_back(Piece::Damage(format!("the {format} archive holds no {content} file")));
        }
        Ok(None)
    }

    /// Reports damage, and leaves the containers that cannot go on. Any other failure is given back.
    pub fn fail(&mut self, error: io::Error) -> io::Result<()> {
        let Some(damage) = Damage::of(&error) else {
            self.levels.clear();
            return Err(error);
        };
        self.levels.truncate(damage.depth + usize::from(damage.is_passable));
        self.leave_compression();
        // An archive that is cut off inside a member fails again in the same way when asked for the next.
        if self.last_damage.replace(damage.message.clone()).as_ref() != Some(&damage.message) {
            self.pieces.push_back(Piece::Damage(damage.message.clone()));
        }
        Ok(())
    }

    /// A compressed stream is of no more use once the archive inside it is lost.
    fn leave_compression(&mut self) {
        while self.levels.pop_if(|level| matches!(level.format, Format::Compressed(_))).is_some() {}
    }

    fn notify(&mut self, message: String) {
        self.notices += 1;
        if self.notices <= MOST_NOTICES {
            self.pieces.push_back(Piece::Notice(message));
        } else if self.notices == MOST_NOTICES + 1 {
            self.pieces.push_back(Piece::Notice("further warnings about this archive are left out".into()));
        }
    }

    fn skip(&mut self, name: &str, reason: &str) {
        self.skipped_in = self.skipped_in.or(self.levels.last().map(|level| level.format));
        self.notify(format!("the archive member {name:?} is skipped: {reason}"));
    }

    /// Skips a member that cannot be read, which is an error if its name promises games.
    fn refuse(&mut self, name: &str, reason: &str) {
        if !self.content.is_named_by(name) {
            return self.skip(name, reason);
        }
        self.has_text = true;
        self.pieces.push_back(Piece::Damage(format!("the archive member {name:?} cannot be read: {reason}")));
    }

    fn next_member(&mut self) -> io::Result<()> {
        let depth = self.levels.len() - 1;
        let level = &self.levels[depth];
        let in_full = |name| level.origin.name().map(|outer| format!("{outer}/{name}")).unwrap_or(name);
        match level.layer.next_member()? {
            Next::Member { name, .. } | Next::Link(name) if content::is_clutter(&name) => {}
            Next::Link(name) => self.skip(&in_full(name), "it is a link"),
            Next::Member { name, obstacle: Some(obstacle) } => self.refuse(&in_full(name), &obstacle),
            Next::Member { name, obstacle: None } => {
                let stream = Stream::new(Box::new(level.layer.clone()));
                self.unopened = Some((stream, Origin::Member { name: in_full(name), depth }));
            }
            Next::End { mut rest, remarks } => {
                let origin = Origin::After(level.format, Box::new(level.origin.clone()));
                self.levels.pop();
                remarks.into_iter().for_each(|remark| self.notify(remark));
                if rest.skip_padding()? {
                    self.unopened = Some((Stream::new(Box::new(rest)), origin));
                }
            }
        }
        Ok(())
    }

    /// Gives the stream as text, enters it as a container, or passes over it.
    fn open(&mut self, mut stream: Stream, origin: Origin) -> io::Result<Option<Box<dyn Read>>> {
        let format = Format::detect(&mut stream)?;
        let file = self.file.take();
        if let Some(format) = format.filter(|_| !origin.name().is_some_and(content::is_document)) {
            return self.enter(format, stream, origin, file).map(|()| None);
        }
        let head = stream.head(if matches!(origin, Origin::Whole) { 0 } else { HEAD_BYTES })?;
        let head = head[..head.len().min(HEAD_BYTES)].to_vec();
        let charset = match origin {
            Origin::Whole => self.charset.clone(),
            Origin::Member { name, depth } if !self.admits(&name, depth, &head, &mut stream)? => {
                return Ok(None);
            }
            Origin::After(format, origin) if !self.content.starts(&head) => {
                let length = io::copy(&mut stream, &mut io::sink())?;
                let place = origin.name().map(|name| format!(" of {name:?}")).unwrap_or_default();
                self.notify(format!("{length} bytes after the {} data{place} are skipped", format.name()));
                return Ok(None);
            }
            _ => self.charset.for_member(&head),
        };
        self.has_text = true;
        Ok(Some(charset.decode(&head, stream)))
    }

    fn enter(
        &mut self,
        format: Format,
        stream: Stream,
        origin: Origin,
        file: Option<File>,
    ) -> io::Result<()> {
        let origin = if let Origin::After(_, origin) = origin { *origin } else { origin };
        self.has_archive |= !matches!(format, Format::Compressed(_));
        let depth = self.levels.len();
        if depth == MOST_LAYERS {
            let message = format!("archives and compressed files are nested more than {MOST_LAYERS} deep");
            self.leave_compression();
            self.has_text = true;
            self.pieces.push_back(Piece::Damage(message));
            return Ok(());
        }
        let container: Box<dyn Container> = match format {
            Format::Compressed(method) => Box::new(Compressed::new(stream, method)?),
            Format::Zip => Box::new(Zip::new(stream, file.as_ref())?),
            Format::Tar => Box::new(Tar::new(stream)),
        };
        let layer = Layer::new(container, format, origin.name(), depth, self.poll);
        if let Format::Compressed(_) = format {
            self.unopened = Some((Stream::new(Box::new(layer.clone())), origin.clone()));
        }
        self.levels.push(Level { layer, format, origin, names: HashSet::new() });
        Ok(())
    }

    /// Whether a member of the archive at `depth` is to be read.
    fn admits(&mut self, name: &str, depth: usize, head: &[u8], stream: &mut Stream) -> io::Result<bool> {
        let kind = content::foreign_kind(head);
        if self.content.starts(head) || self.content.is_named_by(name) && kind.is_none() {
            if !self.levels[depth].names.insert(name.to_owned()) {
                self.notify(format!("the archive has another member named {name:?}, and both are read"));
            }
            return Ok(true);
        }
        let reason = match stream.peek(1) {
            Ok([]) => None,
            Ok(_) => Some(
                kind.map_or_else(|| format!("it does not look like {}", self.content.name()), String::from),
            ),
            Err(error) if Damage::of(&error).is_some() => Some("it is damaged".to_owned()),
            Err(error) => return Err(error),
        };
        self.levels.truncate(depth + 1);
        reason.inspect(|reason| self.refuse(name, reason));
        Ok(false)
    }
}
