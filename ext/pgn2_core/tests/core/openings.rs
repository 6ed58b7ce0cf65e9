//! Opening names.
