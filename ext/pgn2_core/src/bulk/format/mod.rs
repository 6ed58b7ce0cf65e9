//! Rewriting and editing games.
