//! Choosing games by names, numbers and samples.
