//! Putting several finished drafts in place: all of them, or none.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// Renames each draft to its target. After a failure, which comes with its index, every target is as it was.
pub fn rename_all(renames: &[(PathBuf, PathBuf)]) -> Result<(), (usize, io::Error)> {
    let mut backups = Vec::new();
    for (index, (draft, target)) in renames.iter().enumerate() {
        // Nothing can fail after the last.
        let needs_backup = index + 1 < renames.len() && target.is_file();
        let backup = needs_backup.then(|| draft.with_extension("old"));
        if let Err(error) = replace(draft, target, backup.as_deref()) {
            for (backup, (_, target)) in backups.into_iter().zip(renames) {
                restore(target, backup);
            }
            return Err((index, error));
        }
        backups.push(backup);
    }
    backups.into_iter().flatten().for_each(|backup| drop(fs::remove_file(backup)));
    Ok(())
}

fn replace(draft: &Path, target: &Path, backup: Option<&Path>) -> io::Result<()> {
    let Some(backup) = backup else { return fs::rename(draft, target) };
    // A link leaves no moment without the file, but not every file system has links.
    fs::hard_link(target, backup).or_else(|_| fs::rename(target, backup))?;
    fs::rename(draft, target).inspect_err(|_| restore(target, Some(backup.into())))
}

fn restore(target: &Path, backup: Option<PathBuf>) {
    match backup {
        // Renaming one link of a file to another leaves both.
        Some(backup) => drop(fs::rename(&backup, target).and_then(|()| fs::remove_file(backup))),
        None => drop(fs::remove_file(target)),
    }
}
