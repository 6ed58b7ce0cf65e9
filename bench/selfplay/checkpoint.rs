//! The files from which a run goes on after it was stopped.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use twox_hash::XxHash3_64;

use crate::Outcome;

pub struct Checkpoints {
    /// Without one, nothing is kept.
    folder: Option<PathBuf>,
}

impl Checkpoints {
    pub const NONE: Checkpoints = Checkpoints { folder: None };

    /// `fingerprint` stands for the way in which the code plays and fits. Another version's work is refused.
    pub fn open(folder: &Path, fingerprint: u32) -> Outcome<Checkpoints> {
        let checkpoints = Checkpoints { folder: Some(folder.into()) };
        fs::create_dir_all(folder).map_err(|error| located(folder, error))?;
        if checkpoints.resume("fingerprint", "", || fingerprint.to_le_bytes().into())?
            != fingerprint.to_le_bytes()
        {
            return Err(
                format!("{} holds the work of another version of the engine", folder.display()).into()
            );
        }
        Ok(checkpoints)
    }

    /// What was kept under `name`, or else what `make` gives, which is then kept. `origin` names all that it depends
    /// on. A file that is cut short, damaged or of another origin is made again.
    pub fn resume(&self, name: &str, origin: &str, make: impl FnOnce() -> Vec<u8>) -> Outcome<Vec<u8>> {
        let Some(path) = self.folder.as_ref().map(|folder| folder.join(name)) else { return Ok(make()) };
        let checksum = |content: &[u8]| {
            XxHash3_64::oneshot_with_seed(XxHash3_64::oneshot(origin.as_bytes()), content).to_le_bytes()
        };
        let file = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            other => other.map_err(|error| located(&path, error))?,
        };
        if let Some((content, _)) =
            file.split_last_chunk().filter(|(content, stored)| checksum(content) == **stored)
        {
            return Ok(content.into());
        }
        let content = make();
        self.write(name, &[&content[..], &checksum(&content)].concat())?;
        Ok(content)
    }

    pub fn write(&self, name: &str, content: &[u8]) -> Outcome {
        let Some(path) = self.folder.as_ref().map(|folder| folder.join(name)) else { return Ok(()) };
        Ok(fs::write(&path, content).map_err(|error| located(&path, error))?)
    }
}

fn located(path: &Path, error: io::Error) -> String {
    format!("{}: {error}", path.display())
}
