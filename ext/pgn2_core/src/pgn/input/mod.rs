//! From any container and encoding to the bytes that the tokenizer reads.

mod charset;
mod gzip;
mod zip;

use std::io::{self, BufReader, Cursor, Read};

pub use charset::Charset;

/// An archive inside an archive is plausible. Many layers are not.
const MOST_LAYERS: usize = 3;
const COMPRESSED_BUFFER_BYTES: usize = 128 << 10;
/// `zstd --long` needs a window of up to 2 GB, which the decoder allocates only when a frame asks.
const LARGEST_ZSTD_WINDOW_LOG: u32 = 31;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Container {
    Gzip,
    Zstd,
    Bzip2,
    Zip,
}

impl Container {
    fn of(head: &[u8]) -> Option<Container> {
        match head {
            [0x1F, 0x8B, ..] => Some(Container::Gzip),
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => Some(Container::Zstd),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Container::Bzip2),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Container::Zip),
            _ => None,
        }
    }

    fn unpack(self, packed: Box<dyn Read>) -> io::Result<Box<dyn Read>> {
        let packed = BufReader::with_capacity(COMPRESSED_BUFFER_BYTES, packed);
        let (name, stream): (_, Box<dyn Read>) = match self {
            Container::Gzip => ("gzip", Box::new(gzip::Members::new(packed))),
            Container::Bzip2 => ("bzip2", Box::new(bzip2::bufread::MultiBzDecoder::new(packed))),
            Container::Zip => ("zip", Box::new(zip::Members::new(packed))),
            Container::Zstd => {
                let mut decoder = zstd::Decoder::with_buffer(packed)?;
                decoder.window_log_max(LARGEST_ZSTD_WINDOW_LOG)?;
                ("zstd", Box::new(decoder))
            }
        };
        Ok(Box::new(Blamed { stream, name: Some(name) }))
    }
}

/// Whether a file that starts with `head` is read as it lies, so that its offsets are the games' own.
pub fn is_plain(head: &[u8]) -> bool {
    Container::of(head).is_none() && charset::utf16_of(head).is_none()
}

/// Unpacks and decodes `source`, which it knows by its first bytes.
pub fn open(source: Box<dyn Read>, charset: Charset) -> io::Result<Box<dyn Read>> {
    let (mut head, mut stream) = peek(Box::new(Blamed { stream: source, name: None }));
    for _ in 0..MOST_LAYERS {
        let Some(container) = Container::of(&head) else { break };
        (head, stream) = peek(container.unpack(stream)?);
    }
    Ok(charset.decode(&head, stream))
}

/// The first bytes of `stream`, and all of it again. A failure waits its turn behind them.
fn peek(mut stream: Box<dyn Read>) -> (Vec<u8>, Box<dyn Read>) {
    let mut head = Vec::new();
    if let Err(error) = stream.by_ref().take(4).read_to_end(&mut head) {
        stream = Box::new(Failed(Some(error)));
    }
    (head.clone(), Box::new(Cursor::new(head).chain(stream)))
}

struct Failed(Option<io::Error>);

impl Read for Failed {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

/// Why reading stopped.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    /// The file or stream itself failed, which is no fault of its content.
    #[error(transparent)]
    Source(io::Error),
    #[error("{0}")]
    Damage(String),
}

pub(super) fn classify(error: io::Error) -> Failure {
    error.downcast().unwrap_or_else(Failure::Source)
}

/// Says whose fault an error is, before the layers above can take it for their own.
struct Blamed {
    stream: Box<dyn Read>,
    /// The container's name, or `None` for the source itself.
    name: Option<&'static str>,
}

impl Read for Blamed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer).map_err(|error| {
            io::Error::other(match (error.downcast(), self.name) {
                (Ok(known), _) => known,
                (Err(error), None) => Failure::Source(error),
                (Err(error), Some(name)) if error.kind() == io::ErrorKind::UnexpectedEof => {
                    Failure::Damage(format!("the {name} stream is cut off (truncated)"))
                }
                (Err(error), Some(name)) => {
                    Failure::Damage(format!("the {name} stream cannot be read: {error}"))
                }
            })
        })
    }
}
