//! Writing games in the export format.
