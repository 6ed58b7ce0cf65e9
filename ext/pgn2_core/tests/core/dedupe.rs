//! Finding the copies of games.
