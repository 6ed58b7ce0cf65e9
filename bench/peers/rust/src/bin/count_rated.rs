//! Usage: count_rated ELO FILE. Counts the games whose players both have that rating, skipping the moves.

use std::ops::ControlFlow::{self, Break, Continue};
use std::{env, error::Error, fs::File};

use pgn_reader::{RawTag, Reader, Visitor};

struct Rated {
    least: u32,
}

impl Visitor for Rated {
    /// How many of the players are strong enough.
    type Tags = u32;
    type Movetext = ();
    type Output = bool;

    fn begin_tags(&mut self) -> ControlFlow<bool, u32> {
        Continue(0)
    }

    fn tag(&mut self, strong: &mut u32, name: &[u8], value: RawTag<'_>) -> ControlFlow<bool> {
        if name == b"WhiteElo" || name == b"BlackElo" {
            let rating = str::from_utf8(value.as_bytes()).ok().and_then(|text| text.parse::<u32>().ok());
            *strong += u32::from(rating.is_some_and(|rating| rating >= self.least));
        }
        Continue(())
    }

    fn begin_movetext(&mut self, strong: u32) -> ControlFlow<bool> {
        Break(strong == 2)
    }

    fn end_game(&mut self, (): ()) -> bool {
        unreachable!("begin_movetext always answers")
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut rated = Rated { least: env::args().nth(1).ok_or("give a rating")?.parse()? };
    let mut reader = Reader::new(File::open(env::args().nth(2).ok_or("name a file")?)?);
    let mut count = 0_u64;
    while let Some(matches) = reader.read_game(&mut rated)? {
        count += u64::from(matches);
    }
    println!("{count}");
    Ok(())
}
