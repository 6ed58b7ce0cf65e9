//! Rewriting games.
