//! Usage: perft LIBRARY DEPTH FEN. Prints the number of paths, with the last ply counted in bulk.

use std::env;
use std::error::Error;

use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess};

/// cozy-chess has no perft of its own. Its moves come as sets, so the last ply is a population count.
fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut paths = 0;
    match depth {
        0 => return 1,
        1 => board.generate_moves(|moves| {
            paths += moves.len() as u64;
            false
        }),
        _ => board.generate_moves(|moves| {
            for mv in moves {
                let mut child = board.clone();
                child.play_unchecked(mv);
                paths += cozy_perft(&child, depth - 1);
            }
            false
        }),
    };
    paths
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [library, depth, fen] = &arguments[..] else { return Err("usage: perft LIBRARY DEPTH FEN".into()) };
    let paths = match library.as_str() {
        "shakmaty" => {
            let position: Chess = fen.parse::<Fen>()?.into_position(CastlingMode::Standard)?;
            shakmaty::perft(&position, depth.parse()?)
        }
        "cozy-chess" => cozy_perft(&fen.parse().map_err(|error| format!("{error}"))?, depth.parse()?),
        _ => return Err("the library is shakmaty or cozy-chess".into()),
    };
    println!("{paths}");
    Ok(())
}
