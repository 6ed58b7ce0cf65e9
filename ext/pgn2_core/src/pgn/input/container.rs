//! What the formats have in common, and whose fault it is when one cannot be read.

use std::cell::RefCell;
use std::io::{self, ErrorKind, Read};
use std::rc::Rc;

use super::format::Format;
use super::stream::Stream;

/// The most that is unpacked between two polls.
const POLL_BYTES: usize = 256 << 10;

/// Called now and then while data is unpacked. An error from it stops the reading.
pub type Poll = fn() -> io::Result<()>;

/// Reading it gives the current member's bytes.
pub trait Container: Read {
    /// Passes over what is left of the current member.
    fn next_member(&mut self) -> io::Result<Next>;

    /// Whether the next member can be found after damage to the current one.
    fn outlives_damage(&self) -> bool {
        false
    }
}

pub enum Next {
    Member {
        name: String,
        /// Why it cannot be read, as in "it is encrypted".
        obstacle: Option<String>,
    },
    /// A member that only points to another file.
    Link(String),
    /// `rest` is what follows the container, and `remarks` are warnings about it as a whole.
    End { rest: Stream, remarks: Vec<String> },
}

/// A fault in the content, as opposed to a failure of the file or stream itself.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Damage {
    /// How many containers lie around the damaged one.
    pub depth: usize,
    /// Whether that container can go on to its next member.
    pub is_passable: bool,
    pub message: String,
}

impl Damage {
    pub fn of(error: &io::Error) -> Option<&Damage> {
        error.get_ref()?.downcast_ref()
    }
}

/// A failure of the file or stream, marked so that no container takes it for its own.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct SourceFailure(pub io::Error);

pub struct Marked(pub Box<dyn Read>);

impl Read for Marked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| io::Error::other(SourceFailure(error)))
    }
}

/// An open container. Its clones share it, so that its member can be read as a stream of its own.
#[derive(Clone)]
pub struct Layer(Rc<RefCell<Open>>);

struct Open {
    container: Box<dyn Container>,
    /// As in "the zip stream".
    title: String,
    depth: usize,
    poll: Poll,
    /// Each further read of the member gives it again.
    damage: Option<Damage>,
}

impl Layer {
    /// `name` is that of the container, if it is itself a member.
    pub fn new(
        container: Box<dyn Container>,
        format: Format,
        name: Option<&str>,
        depth: usize,
        poll: Poll,
    ) -> Layer {
        let place = name.map(|name| format!(" of {name:?}")).unwrap_or_default();
        let title = format!("the {} stream{place}", format.name());
        Layer(Rc::new(RefCell::new(Open { container, title, depth, poll, damage: None })))
    }

    pub fn next_member(&self) -> io::Result<Next> {
        let open = &mut *self.0.borrow_mut();
        open.poll()?;
        open.damage = None;
        open.container.next_member().map_err(|error| open.blame(error, false))
    }
}

impl Open {
    fn poll(&self) -> io::Result<()> {
        (self.poll)().map_err(|error| io::Error::other(SourceFailure(error)))
    }

    fn blame(&mut self, error: io::Error, is_in_member: bool) -> io::Error {
        if error.get_ref().is_some_and(|inner| inner.is::<SourceFailure>()) {
            return error;
        }
        let damage = Damage::of(&error).cloned().unwrap_or_else(|| Damage {
            depth: self.depth,
            is_passable: is_in_member && self.container.outlives_damage(),
            message: match error.kind() {
                ErrorKind::UnexpectedEof => format!("{} is cut off (truncated)", self.title),
                _ => format!("{} cannot be read: {error}", self.title),
            },
        });
        self.damage = Some(damage.clone());
        io::Error::other(damage)
    }
}

impl Read for Layer {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let open = &mut *self.0.borrow_mut();
        open.poll()?;
        match (&open.damage, buffer.len().min(POLL_BYTES)) {
            (Some(damage), _) => Err(io::Error::other(damage.clone())),
            (None, 0) => Ok(0),
            (None, room) => open.container.read(&mut buffer[..room]).map_err(|error| open.blame(error, true)),
        }
    }
}
