//! Writing a legal move: SAN, long algebraic and UCI.

use arrayvec::ArrayString;
use chessie::{Move, PieceKind, Square};

use super::{CastlingSide, PASS, Position};

/// Room for the longest, such as `e7xd8=Q#`.
pub type MoveName = ArrayString<8>;

impl Position {
    pub fn san(&self, mv: Move) -> MoveName {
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

    pub fn lan(&self, mv: Move) -> MoveName {
        self.algebraic(mv, |name, _| {
            push_square(name, mv.from());
            if !mv.is_capture() {
                name.push('-');
            }
        })
    }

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
        let after = self.after(mv);
        if after.in_check() {
            name.push(if after.count_moves() == 0 { '#' } else { '+' });
        }
        name
    }
}

fn push_square(name: &mut MoveName, square: Square) {
    name.push(square.file().char());
    name.push(square.rank().char());
}
