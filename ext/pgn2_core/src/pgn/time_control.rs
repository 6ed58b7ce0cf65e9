//! The `TimeControl` tag.
