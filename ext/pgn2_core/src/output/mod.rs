//! Compressed and split output.
