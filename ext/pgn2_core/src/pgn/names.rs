//! How people's names are folded for comparing.
