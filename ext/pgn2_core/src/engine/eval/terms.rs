//! The features that the evaluation counts. A term is a run of weights, named by its first index.

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident: $length:expr,)*) => {
        terms!(@ 0, $($(#[$doc])* $name: $length,)*);
    };
    (@ $start:expr,) => { pub const COUNT: usize = $start; };
    (@ $start:expr, $(#[$doc:meta])* $name:ident: $length:expr, $($rest:tt)*) => {
        $(#[$doc])* pub const $name: usize = $start;
        terms!(@ $name + $length, $($rest)*);
    };
}

/// Where a man stands from a king: 15 differences of rank, by 8 distances of file.
pub const OFFSETS: usize = 15 * 8;

terms! {
    /// Having the move, then not having it.
    TEMPO: 2,
    /// By kind.
    MATERIAL: 5,
    /// By kind, then square, mirrored if the own king is on the queen's side.
    SQUARE: 6 * 64,
    /// By kind, then offset.
    FROM_OWN_KING: 5 * OFFSETS,
    FROM_ENEMY_KING: 5 * OFFSETS,
    /// By kind from the knight on, then the squares that it reaches and no enemy pawn guards, up to 15.
    MOBILITY: 4 * 16,
    BISHOP_PAIR: 1,
    /// For each own pawn on a bishop's shade, then for each of those that is blocked.
    BISHOP_PAWNS: 2,
    /// A knight or a bishop, held by a pawn where no pawn can drive it off.
    OUTPOST: 2,
    /// A knight or a bishop just behind a pawn.
    SHIELDED: 2,
    /// With no own pawn on it, then with no pawn at all.
    ROOK_FILE: 2,
    /// For each square of the enemy's half that we attack and they do not.
    SPACE: 1,
    /// On a file with an enemy pawn, then on one without.
    ISOLATED: 2,
    /// The same for a pawn behind its neighbours, with an enemy pawn guarding the way.
    BACKWARD: 2,
    DOUBLED: 1,
    /// For each pawn that can advance.
    FREE_PAWN: 1,
    /// By rank: defended by a pawn.
    SUPPORTED: 8,
    /// By rank: beside a pawn.
    PHALANX: 8,
    /// By rank: no enemy pawn is ahead on its file, and its neighbours are as many as those beside the way.
    CANDIDATE: 8,
    /// By rank, then its way: blocked, guarded at once, guarded further on, or clear.
    PASSER: 8 * 4,
    /// By rank: its next square is defended.
    ESCORTED_PASSER: 8,
    /// The own, then the enemy king's distance from a passer, times how far it has come.
    PASSER_KING_DISTANCE: 2,
    /// A passer that the enemy king cannot catch, and no piece is left to.
    RUNAWAY: 1,
    /// By the victim's kind, for the side to move and then for the other.
    PAWN_THREAT: 2 * 5,
    MINOR_THREAT: 2 * 5,
    ROOK_THREAT: 2 * 5,
    /// The same for a man that is attacked and not defended.
    HANGING: 2 * 5,
    /// A piece that a safe pawn push would attack, for the side to move and then for the other.
    PUSH_THREAT: 2,
    /// The same for each safe square from which a knight, bishop or rook would attack the queen.
    QUEEN_THREAT: 2,
    /// By kind: an enemy man that is pinned to his king.
    PIN: 5,
    /// A man of ours that would uncover a check.
    DISCOVERY: 1,
    /// A man of either side that alone stands between a bishop or rook and the enemy queen.
    QUEEN_BLOCKER: 1,
    /// For the king's file, then each beside it: ranks to the nearest own pawn in front, or 0 for none.
    SHELTER: 2 * 5,
    /// The same for the nearest enemy pawn.
    STORM: 2 * 5,
    /// For each right to castle.
    CASTLING: 1,
    /// By kind from the knight on, then the squares by the enemy king that it attacks, up to 3.
    KING_PRESSURE: 4 * 4,
    /// By kind from the knight on: a check from an unguarded square.
    SAFE_CHECK: 4,
    /// The same for a check from a guarded one.
    UNSAFE_CHECK: 4,
    /// For each attacked square by the enemy king that only he defends.
    KING_WEAKNESS: 1,
    /// For each square from which a queen would see the enemy king.
    EXPOSURE: 1,
    /// For each square that he can step to.
    FLIGHT: 1,
    /// For each of his pawns beside him, then each of his knights and bishops.
    BODYGUARD: 2,
    /// For each file by him that has none of his pawns.
    OPEN_FILE: 1,
    /// For each square of his wing and half that we attack, then that we attack twice, then that he guards.
    WING: 3,
}
