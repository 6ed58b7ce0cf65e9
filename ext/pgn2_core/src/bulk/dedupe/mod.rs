//! Finding the copies of a game, and keeping the best.
