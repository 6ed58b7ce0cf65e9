//! Writing a legal move: SAN, long algebraic and UCI.

use arrayvec::ArrayString;
use chessie::{Move, PieceKind, Square, king_attacks};

use super::lines::is_attacked;
use super::{CastlingSide, Legality, MovePattern, Mover, PASS, Position, Resolving, Setup};

/// Room for the longest, such as `e7xd8=Q#`.
pub type MoveName = ArrayString<8>;

impl<P: Legality> Naming for P {}

/// Names without their check signs.
pub(crate) trait Naming: Resolving {
    fn unsigned_san(&self, mv: Move) -> MoveName {
        self.algebraic(mv, |name, kind| {
            let from = mv.from();
            let others = self.board.piece_parts(self.turn, kind) ^ from;
            let rivals = self.legal_movers(kind, others, mv.to());
            if kind == PieceKind::Pawn {
                if mv.is_capture() {
                    name.push(from.file().char());
                }
            } else if rivals.is_nonempty() {
                let shares_file = rivals.intersects(from.file());
                if !shares_file || rivals.intersects(from.rank()) {
                    name.push(from.file().char());
                }
                if shares_file {
                    name.push(from.rank().char());
                }
            }
        })
    }

    fn unsigned_lan(&self, mv: Move) -> MoveName {
        self.algebraic(mv, |name, _| {
            push_square(name, mv.from());
            if !mv.is_capture() {
                name.push('-');
            }
        })
    }
}

impl Setup {
    /// Castling is `e1g1`, but king takes rook in Chess960. A pass is `0000`.
    pub fn uci(&self, mv: Move) -> MoveName {
        let mut name = MoveName::new();
        if mv == PASS {
            name.push_str("0000");
            return name;
        }
        let castling = CastlingSide::of(mv).filter(|_| !self.chess960);
        push_square(&mut name, mv.from());
        push_square(&mut name, castling.map_or(mv.to(), |side| side.king_target(self.turn)));
        if let Some(piece) = mv.promotion() {
            name.push(piece.char().to_ascii_lowercase());
        }
        name
    }

    fn algebraic(&self, mv: Move, push_origin: impl FnOnce(&mut MoveName, PieceKind)) -> MoveName {
        let mut name = MoveName::new();
        let Some(kind) = self.board.kind_at(mv.from()).filter(|_| mv != PASS) else {
            name.push_str("--");
            return name;
        };
        match CastlingSide::of(mv) {
            Some(CastlingSide::Short) => name.push_str("O-O"),
            Some(CastlingSide::Long) => name.push_str("O-O-O"),
            None => {
                if kind != PieceKind::Pawn {
                    name.push(kind.char().to_ascii_uppercase());
                }
                push_origin(&mut name, kind);
                if mv.is_capture() {
                    name.push('x');
                }
                push_square(&mut name, mv.to());
                if let Some(piece) = mv.promotion() {
                    name.push('=');
                    name.push(piece.char().to_ascii_uppercase());
                }
            }
        }
        name
    }
}

impl Position {
    pub fn san(&self, mv: Move) -> MoveName {
        self.signed(self.unsigned_san(mv), mv)
    }

    pub fn lan(&self, mv: Move) -> MoveName {
        self.signed(self.unsigned_lan(mv), mv)
    }

    fn signed(&self, mut name: MoveName, mv: Move) -> MoveName {
        if let Some(sign) = self.after(mv).check_sign() {
            name.push(sign);
        }
        name
    }

    /// What ends the name of a move that leads here.
    #[inline(always)]
    pub fn check_sign(&self) -> Option<char> {
        // It is asked after each move of a file, which leaves no room in the cache for the tables of `in_check`.
        let (board, king, them) = (&self.board, self.king(self.turn), self.turn.opponent());
        let (enemies, occupied) = (board.color(them), board.occupied() ^ king);
        if !is_attacked(board, king, them, enemies, occupied) {
            return None;
        }
        for to in king_attacks(king) & !board.color(self.turn) {
            if !is_attacked(board, to, them, enemies, occupied) {
                return Some('+');
            }
        }
        Some(if self.count_moves() == 0 { '#' } else { '+' })
    }
}

impl MovePattern {
    /// For accelerators of [`Position::san`]: whether the well-formed SAN that this was read from is the name of
    /// `mv`, but for its check sign. A move that was found without a hint has no rival.
    #[inline(always)]
    pub fn is_canonical(self, mv: Move, after: &Setup) -> bool {
        let needs_no_hint = match self.mover {
            Mover::PawnOrBishop => after.board.kind_at(mv.to()) == Some(PieceKind::Pawn),
            Mover::Any | Mover::Pass | Mover::Drop => false,
            mover => {
                matches!(mover, Mover::Pawn | Mover::ShortCastle | Mover::LongCastle)
                    | (self.files & self.ranks == MovePattern::ANYWHERE)
            }
        };
        needs_no_hint & (self.capture == mv.is_capture())
    }
}

fn push_square(name: &mut MoveName, square: Square) {
    name.push(square.file().char());
    name.push(square.rank().char());
}
