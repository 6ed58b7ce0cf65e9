//! What the variants add to a FEN: pockets and promoted pieces, and the checks that are left.

use super::{Extras, Variant, VariantSetup};
use crate::rules::{Bitboard, Color, FenError, Piece, PieceKind, Square, fen};

const CHECKS_TO_WIN: u8 = 3;
/// More could never all be dropped.
const LARGEST_POCKETS: usize = 62;

impl VariantSetup {
    /// [`fen::parse`] in a variant. Pockets may be in brackets or a ninth rank, and the checks may be those that are
    /// left, as `3+3`, or those that were given, as `+0+0`.
    pub fn parse(text: &str, variant: Variant, chess960: bool) -> Result<VariantSetup, FenError> {
        if variant.is_standard() {
            return fen::parse(text, chess960)
                .map(VariantSetup::from)
                .map_err(|error| with_hint(error, text));
        }
        let (mut fields, mut extras) = (Vec::from_iter(text.split_whitespace()), Extras::default());
        let board;
        if variant.has_pockets() && !fields.is_empty() {
            board = take_marks(take_pockets(fields[0], &mut extras)?, &mut extras.promoted);
            fields[0] = &board;
        }
        if variant.counts_checks() {
            let place = fields.iter().skip(1).position(|field| field.contains('+'));
            extras.remaining_checks =
                place.map_or(Ok([CHECKS_TO_WIN; 2]), |place| checks(fields.remove(place + 1)))?;
        }
        let standard = fen::parse(&fields.join(" "), chess960).map_err(without_standard_problems)?;
        let promotable = standard.board.occupied()
            ^ standard.board.kind(PieceKind::Pawn)
            ^ standard.board.kind(PieceKind::King);
        if !extras.promoted.is_subset(promotable) {
            return Err(FenError::Addition("a ~ marks a pawn or a king as promoted".into()));
        }
        Ok(VariantSetup { standard, variant, extras })
    }

    /// The variant that a FEN's own form shows, if it has pockets or checks. A ninth rank may be a slip.
    pub fn variant_shown_by(text: &str) -> Option<Variant> {
        let mut fields = text.split_whitespace();
        let board = fields.next()?;
        if board.ends_with(']') || board.contains('~') {
            return Some(Variant::Crazyhouse);
        }
        fields.any(|field| checks(field).is_ok()).then_some(Variant::ThreeCheck)
    }

    pub fn fen(&self) -> String {
        let mut text = Vec::with_capacity(96);
        self.write_fen(&mut text);
        String::from_utf8(text).expect("FEN is ASCII")
    }

    /// The FEN with each live castling right as its rook's file.
    pub fn shredder_fen(&self) -> String {
        let live = crate::rules::Setup { castling: self.live_castling(), ..self.standard };
        let (fen, shredder) = (self.fen(), live.shredder_fen());
        let mut fields: Vec<_> = fen.split(' ').zip(shredder.split(' ').chain([""])).collect();
        fields[2].0 = fields[2].1;
        Vec::from_iter(fields.into_iter().map(|(field, _)| field)).join(" ")
    }

    pub fn write_fen(&self, out: &mut Vec<u8>) {
        self.write_epd(out);
        fen::write_counters(self, out);
    }

    /// Appends all but the counters.
    pub fn write_epd(&self, out: &mut Vec<u8>) {
        let start = out.len();
        fen::write_four_fields(self, self.en_passant, out);
        if self.variant.has_pockets() {
            let fields = out.split_off(start);
            let (board, rest) = fields.split_at(fields.iter().position(|&byte| byte == b' ').unwrap_or(0));
            self.write_marked_board(board, out);
            out.extend_from_slice(rest);
        }
        if self.variant.counts_checks() {
            let [white, black] = self.extras.remaining_checks;
            out.extend([b' ', b'0' + white, b'+', b'0' + black]);
        }
    }

    fn write_marked_board(&self, board: &[u8], out: &mut Vec<u8>) {
        let mut squares =
            Bitboard::new(self.board.occupied().inner().swap_bytes()).iter().map(|it| it.flipped_rank());
        for &letter in board {
            out.push(letter);
            if letter.is_ascii_alphabetic()
                && squares.next().is_some_and(|it| self.extras.promoted.intersects(it))
            {
                out.push(b'~');
            }
        }
        out.push(b'[');
        for side in Color::all() {
            for kind in PieceKind::all().into_iter().rev() {
                let count = self.extras.pockets[side.index()][kind.index()];
                out.extend(std::iter::repeat_n(Piece::new(side, kind).char() as u8, count.into()));
            }
        }
        out.push(b']');
    }
}

#[cold]
fn with_hint(error: FenError, text: &str) -> FenError {
    let shown =
        VariantSetup::variant_shown_by(text).filter(|&shown| VariantSetup::parse(text, shown, false).is_ok());
    let hint =
        |shown: Variant| format!("it is a FEN of {}, which must be named as the variant", shown.title());
    shown.map_or(error, |shown| FenError::Addition(hint(shown)))
}

/// Gives the board before them.
fn take_pockets<'a>(field: &'a str, extras: &mut Extras) -> Result<&'a str, FenError> {
    let bracketed = field.strip_suffix(']').and_then(|rest| rest.split_once('['));
    let ninth_rank = || field.rsplit_once('/').filter(|_| field.matches('/').count() == 8);
    let Some((board, letters)) = bracketed.or_else(ninth_rank) else { return Ok(field) };
    if letters.len() > LARGEST_POCKETS {
        return Err(FenError::Addition(format!("the pockets hold more than {LARGEST_POCKETS} pieces")));
    }
    for letter in letters.chars().filter(|_| letters != "-") {
        let piece = fen::piece_lettered(letter).filter(|piece| !piece.is_king());
        let piece = piece.ok_or_else(|| FenError::Addition(format!("{letter:?} cannot be in a pocket")))?;
        extras.pockets[piece.color().index()][piece.kind().index()] += 1;
    }
    Ok(board)
}

/// Gives the board without the `~` after each promoted piece. Any other stays, to be refused.
fn take_marks(board: &str, promoted: &mut Bitboard) -> String {
    let (mut plain, mut place, mut follows_piece) = (String::new(), 0_u32, false);
    for letter in board.chars() {
        if letter == '~' && follows_piece && place <= 64 {
            *promoted |= Square::from_bits_unchecked(place as u8 - 1).flipped_rank();
        } else {
            plain.push(letter);
            place = place.saturating_add(letter.to_digit(10).unwrap_or(u32::from(letter != '/')));
        }
        follows_piece = letter.is_ascii_alphabetic();
    }
    plain
}

fn checks(field: &str) -> Result<[u8; 2], FenError> {
    match *field.as_bytes() {
        [white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => Ok([white, black].map(|left| left - b'0')),
        [b'+', white @ b'0'..=b'3', b'+', black @ b'0'..=b'3'] => {
            Ok([white, black].map(|given| CHECKS_TO_WIN - (given - b'0')))
        }
        _ => Err(FenError::Addition(format!("{field:?} is not a count of checks, from 0+0 to 3+3"))),
    }
}

/// A bad field brings up all else that is wrong in standard chess, which a variant may allow.
fn without_standard_problems(error: FenError) -> FenError {
    let FenError::Several(mut faults) = error else { return error };
    faults.retain(|fault| !matches!(fault, FenError::Unplayable(_)));
    if faults.len() == 1 { faults.remove(0) } else { FenError::Several(faults) }
}
