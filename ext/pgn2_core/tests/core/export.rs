//! Exports and their files.
