//! The parts of the file. The manual's page on the database format describes the same bytes.
//!
//! Files of every released version must keep opening, so no meaning here may change without a new version.

mod buckets;
pub mod bytes;
pub mod columns;
pub mod directory;
pub mod facts;
pub mod file;
pub mod header;
pub mod index;
pub mod index_builder;
pub mod keys;
pub mod lines;
pub mod segment;
pub mod texts;
