//! A playable position, and making a move in it.

use std::hint::select_unpredictable;
use std::ops::Deref;
use std::sync::LazyLock;

use chessie::{Bitboard, Color, Move, Piece, PieceKind, Square};

use super::attacks::{attackers, pinned};
use super::{CastlingSide, FenError, Setup, fen};

/// The null move, which PGN writes as `--`.
pub const PASS: Move = Move::illegal();

/// A set-up with one king a side, no pawn on a back rank, no stale right, and no king to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position(Setup);

impl Deref for Position {
    type Target = Setup;

    #[inline(always)]
    fn deref(&self) -> &Setup {
        &self.0
    }
}

impl Position {
    pub(super) fn from_sound_setup(setup: Setup) -> Position {
        Position(setup)
    }

    pub fn start() -> Position {
        static START: LazyLock<Position> = LazyLock::new(|| {
            Position::from_fen(chessie::FEN_STARTPOS, false).expect("the starting position is sound")
        });
        *START
    }

    /// Reads FEN, X-FEN or Shredder-FEN. See [`fen::parse`].
    pub fn from_fen(text: &str, chess960: bool) -> Result<Position, FenError> {
        Ok(fen::parse(text, chess960)?.into_position()?)
    }

    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        self.board.king(color).lsb_unchecked()
    }

    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        attackers(&self.board, self.king(self.turn), self.turn.opponent(), self.board.occupied())
    }

    #[inline(always)]
    pub fn in_check(&self) -> bool {
        self.checkers().is_nonempty()
    }

    #[inline(always)]
    pub fn pinned(&self, color: Color) -> Bitboard {
        pinned(&self.board, self.king(color), color)
    }

    /// Whether the mover's king is safe once a piece goes `from` `to` and `victim` is emptied.
    #[inline(always)]
    pub(super) fn is_safe(&self, from: Square, to: Square, victim: Square) -> bool {
        let king = self.king(self.turn);
        let king = select_unpredictable(king == from, to, king);
        let occupied = self.board.occupied() & !from.bitboard() & !victim.bitboard() | to.bitboard();
        (attackers(&self.board, king, self.turn.opponent(), occupied) & !victim.bitboard()).is_empty()
    }

    /// The pawns that may legally capture en passant.
    #[inline(always)]
    pub fn en_passant_capturers(&self) -> Bitboard {
        let mut capturers = Bitboard::EMPTY_BOARD;
        if let Some(to) = self.en_passant {
            for from in chessie::pawn_attacks(to, self.turn.opponent()) & self.board.pawns(self.turn) {
                if self.is_safe(from, to, en_passant_victim(to)) {
                    capturers |= from;
                }
            }
        }
        capturers
    }

    /// The en passant square if the capture is legal, which is when it counts for repetition.
    #[inline]
    pub fn legal_en_passant(&self) -> Option<Square> {
        self.en_passant.filter(|_| self.en_passant_capturers().is_nonempty())
    }

    /// Whether the two count as one position for repetition.
    pub fn repeats(&self, other: &Position) -> bool {
        self.board == other.board
            && self.turn == other.turn
            && self.castling == other.castling
            && self.legal_en_passant() == other.legal_en_passant()
    }

    /// The position after `mv`, which must be legal here.
    #[inline(always)]
    #[must_use]
    pub fn after(&self, mv: Move) -> Position {
        let mut next = *self;
        next.play(mv);
        next
    }

    /// Makes `mv`, which must be legal here. [`PASS`] is legal when not in check.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) {
        self.0.make(mv);
    }

    /// [`Position::play`] with few branches, for a legal move that is not castling, en passant or promotion.
    #[inline(always)]
    pub(super) fn shift(&mut self, kind: PieceKind, from: Square, to: Square, is_double_push: bool) {
        let Setup { board, turn, castling, en_passant, halfmove, fullmove, .. } = &mut self.0;
        let (us, path) = (*turn, from.bitboard() | to.bitboard());
        *halfmove = select_unpredictable(kind == PieceKind::Pawn, 0, halfmove.saturating_add(1));
        if let Some(victim) = board[to] {
            board[victim.kind()] ^= to.bitboard();
            board[us.opponent()] ^= to.bitboard();
            *halfmove = 0;
        }
        board[us] ^= path;
        board[kind] ^= path;
        board[from] = None;
        board[to] = Some(Piece::new(us, kind));
        if castling.is_nonempty() {
            let home = select_unpredictable(kind == PieceKind::King, Bitboard::first_rank(us), path);
            *castling &= !(path | home);
        }
        *en_passant = select_unpredictable(is_double_push, Some(en_passant_victim(to)), None);
        *fullmove = fullmove.saturating_add(us.index() as u32);
        *turn = us.opponent();
    }
}

impl Setup {
    /// The square of the piece that `mv` captures.
    #[inline(always)]
    pub fn victim_square(&self, mv: Move) -> Option<Square> {
        let square = if mv.is_en_passant() { en_passant_victim(mv.to()) } else { mv.to() };
        mv.is_capture().then_some(square)
    }

    /// What a move does to the board, the rights and the counters, whether or not it is legal.
    #[inline(always)]
    pub(crate) fn make(&mut self, mv: Move) {
        let (us, from, to) = (self.turn, mv.from(), mv.to());
        self.en_passant = None;
        self.halfmove = self.halfmove.saturating_add(1);
        self.fullmove = self.fullmove.saturating_add(us.index() as u32);
        self.turn = us.opponent();
        if mv == PASS {
            return;
        }
        let Some(mut piece) = self.board.take(from) else { return };
        self.castling &= !(from.bitboard() | to.bitboard());
        if piece.is_king() {
            self.castling &= !Bitboard::first_rank(us);
        }
        if let Some(side) = CastlingSide::of(mv) {
            self.board.clear(to);
            self.board.place(piece, side.king_target(us));
            self.board.place(Piece::new(us, PieceKind::Rook), side.rook_target(us));
            return;
        }
        if mv.is_capture() {
            self.board.clear(if mv.is_en_passant() { en_passant_victim(to) } else { to });
            self.halfmove = 0;
        }
        if piece.is_pawn() {
            self.halfmove = 0;
            if mv.is_pawn_double_push() {
                self.en_passant = Some(Square::from_bits_unchecked((from.inner() + to.inner()) / 2));
            } else if let Some(kind) = mv.promotion() {
                piece = Piece::new(us, kind);
            }
        }
        self.board.place(piece, to);
    }
}

/// The third and fourth ranks differ in one bit of the square, and so do the sixth and fifth.
#[inline(always)]
pub fn en_passant_victim(target: Square) -> Square {
    Square::from_bits_unchecked(target.inner() ^ 8)
}
