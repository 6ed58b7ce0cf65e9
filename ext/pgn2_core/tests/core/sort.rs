//! Sorting games.
