//! Sorting games by their tags.
