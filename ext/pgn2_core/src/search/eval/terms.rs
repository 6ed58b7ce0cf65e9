//! The features that the evaluation counts. A term is a run of weights, named by its first index.

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident: $length:expr,)*) => {
        terms!(@ 0, $($(#[$doc])* $name: $length,)*);
        /// Each term's name, first index and length.
        pub const ALL: &[(&str, usize, usize)] = &[$((stringify!($name), $name, $length)),*];
    };
    (@ $start:expr,) => { pub const COUNT: usize = $start; };
    (@ $start:expr, $(#[$doc:meta])* $name:ident: $length:expr, $($rest:tt)*) => {
        $(#[$doc])* pub const $name: usize = $start;
        terms!(@ $name + $length, $($rest)*);
    };
}

terms! {
    /// Having the move.
    TEMPO: 1,
    /// By kind.
    MATERIAL: 6,
    /// By kind, then rank.
    RANK: 6 * 8,
    /// By kind, then files from the edge.
    FILE: 6 * 4,
    /// By kind, for each square that no enemy pawn guards.
    MOBILITY: 5,
    /// By kind, for each such square short of four.
    CRAMPED: 5,
    BISHOP_PAIR: 1,
    /// For each own pawn on a bishop's shade.
    BISHOP_PAWNS: 1,
    /// A knight or a bishop, held by a pawn where no pawn can drive it off.
    OUTPOST: 2,
    /// With no own pawn on it, then with no pawn at all.
    ROOK_FILE: 2,
    ISOLATED: 1,
    DOUBLED: 1,
    /// Behind its neighbours, with an enemy pawn guarding the way.
    BACKWARD: 1,
    /// By rank: defended by a pawn.
    SUPPORTED: 8,
    /// By rank: beside a pawn.
    PHALANX: 8,
    /// By rank.
    PASSER: 8,
    /// By rank: its next square is empty and not attacked.
    FREE_PASSER: 8,
    /// By rank: its next square is occupied.
    BLOCKED_PASSER: 8,
    /// The own, then the enemy king's distance from a passer, times how far it has come.
    PASSER_KING_DISTANCE: 2,
    /// A passer that the enemy king cannot catch, and no piece is left to.
    RUNAWAY: 1,
    /// By the victim's kind.
    PAWN_THREAT: 5,
    MINOR_THREAT: 5,
    ROOK_THREAT: 5,
    /// An enemy man that is attacked and not defended.
    HANGING: 1,
    /// A piece that a safe pawn push would attack.
    PUSH_THREAT: 1,
    /// For each file by the king: ranks to the nearest own pawn in front, or 0 for none.
    SHELTER: 5,
    /// The same for the nearest enemy pawn.
    STORM: 5,
    /// For each square from which a queen would see the king past its own men.
    EXPOSURE: 1,
    /// By kind, for each attacked square by the enemy king.
    KING_PRESSURE: 5,
    /// By how many pieces attack there, for a side with a queen.
    KING_ATTACKERS: 5,
    /// For each attacked square by the enemy king that only he defends.
    KING_WEAKNESS: 1,
    /// By kind: a check from an unguarded square.
    SAFE_CHECK: 5,
}
