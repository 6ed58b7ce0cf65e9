//! What the lane and the skim both find in a block: comments, and the places where a game may start.

use super::block::{Block, following, spread};

/// What one block's last byte means for the next block's first.
#[derive(Default)]
pub struct Landmarks {
    after_feed: u64,
    after_return: u64,
    /// All ones while a comment is open.
    in_comment: u64,
}

pub struct Lines {
    pub ends: u64,
    /// Without a tag or a label to show it, a game can start only after a blank line.
    /// That is taken broadly here, as any line that starts with whitespace.
    pub game_may_start: u64,
}

pub struct Comments {
    /// From each `{` up to its `}`.
    pub inside: u64,
    pub closes: u64,
    /// What only the plain code can judge: a brace out of turn, an escape, a quoted tag or a line's end.
    pub unusual: u64,
}

impl Landmarks {
    #[inline(always)]
    pub fn lines(&mut self, block: Block) -> Lines {
        let (feeds, returns) = (block.equal(b'\n'), block.equal(b'\r'));
        let after_feeds = following(feeds, &mut self.after_feed);
        let starts = after_feeds | following(returns, &mut self.after_return);
        Lines {
            ends: feeds | returns,
            game_may_start: (returns | block.equal(b' ')) & starts | feeds & after_feeds,
        }
    }

    /// `None` if the block is free of comments, though it may hold a stray `}`.
    #[inline(always)]
    pub fn comments(&mut self, block: Block, lines: &Lines) -> Option<Comments> {
        let opens = block.equal(b'{');
        if opens | self.in_comment == 0 {
            return None;
        }
        let closes = block.equal(b'}');
        let inside = spread(opens | closes) ^ self.in_comment;
        self.in_comment = ((inside as i64) >> 63) as u64;
        let escapes_or_quotes = block.equal(b'\\') | block.equal(b'"');
        Some(Comments {
            inside,
            closes,
            unusual: opens & !inside | (closes | lines.ends | escapes_or_quotes) & inside,
        })
    }
}
