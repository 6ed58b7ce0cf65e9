//! The Universal Chess Interface, as lines in and lines out.
//!
//! A [`Session`] takes commands without ever blocking. It acts at once on those that steer a search, and
//! queues the rest for a thread that carries them out in order.

mod go;
mod options;
mod player;
mod position;
mod replies;

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use go::Go;
use player::{Player, Task};
use replies::Replies;

use super::Control;
use super::analysis::STACK_BYTES;

const COMMANDS: [&str; 11] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
];

/// A search that is queued or running.
struct Search {
    control: Arc<Control>,
    /// Only another command would end it.
    is_endless: bool,
}

pub struct Session {
    /// Gone once the session has ended, which closes the receiver after the last reply.
    channels: Option<(Sender<Task>, Replies)>,
    searches: Vec<Search>,
}

impl Session {
    /// The session, and the lines that it prints.
    pub fn start() -> io::Result<(Session, Receiver<String>)> {
        let ((tasks, queue), (lines, output)) = (mpsc::channel(), mpsc::channel());
        let replies = Replies(lines);
        let player = Player::new(replies.clone())?;
        thread::Builder::new()
            .name("pgn2 search".into())
            .stack_size(STACK_BYTES)
            .spawn(|| player.serve(queue))?;
        Ok((Session { channels: Some((tasks, replies)), searches: Vec::new() }, output))
    }

    pub fn command(&mut self, line: &str) {
        self.searches.retain(|search| !search.control.stop.is_requested());
        let line = line.trim_start_matches('\u{feff}');
        let words: Vec<_> = line.split_whitespace().collect();
        // The protocol says to skip unknown words and read on.
        let start = words.iter().position(|word| COMMANDS.contains(word)).unwrap_or(words.len());
        if start > 0 {
            self.answer(Task::Complain(format!("unknown command '{}'", words[0])));
        }
        let Some((&command, arguments)) = words[start..].split_first() else { return };
        // A path may hold any spaces, so this is cut from the line rather than joined from its words.
        let rest = || split_at_word(line, command).map_or("", |(_, rest)| rest).to_owned();
        match command {
            "uci" => self.answer(Task::Introduce),
            "isready" => self.answer(Task::Confirm),
            "setoption" => self.queue(Task::SetOption(rest())),
            "ucinewgame" => self.queue(Task::NewGame),
            "position" => self.queue(Task::SetPosition(rest())),
            "go" => self.go(arguments),
            "stop" => self.stop(),
            "ponderhit" => self.searches.iter().take(1).for_each(|search| search.control.start_clock()),
            "quit" => self.quit(),
            _ => {}
        }
    }

    /// Ends the session once its queue is done, as at the end of a script. Endless searches are stopped.
    pub fn finish(&mut self) {
        self.searches
            .iter()
            .filter(|search| search.is_endless)
            .for_each(|search| search.control.stop.request());
        self.channels = None;
    }

    pub fn quit(&mut self) {
        self.stop();
        self.finish();
    }

    fn stop(&self) {
        self.searches.iter().for_each(|search| search.control.stop.request());
    }

    fn go(&mut self, arguments: &[&str]) {
        let (go, problem) = Go::parse(arguments);
        if let Some(problem) = problem {
            self.answer(Task::Complain(problem));
        }
        let control = Arc::new(Control::default());
        let is_endless = go.infinite || go.ponder || !go.has_limit();
        self.searches.push(Search { control: Arc::clone(&control), is_endless });
        self.queue(Task::Search(Box::new(go), control));
    }

    /// Replies in order if it can, but does not wait for a search.
    fn answer(&self, task: Task) {
        match &self.channels {
            Some((_, replies)) if !self.searches.is_empty() => task.reply(replies),
            _ => self.queue(task),
        }
    }

    fn queue(&self, task: Task) {
        if let Some((tasks, _)) = &self.channels {
            // The player outlives this sender.
            let _ = tasks.send(task);
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The text before and after the first `word` that stands alone.
fn split_at_word<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    let is_apart = |neighbour: Option<char>| neighbour.is_none_or(char::is_whitespace);
    text.match_indices(word)
        .map(|(at, _)| (&text[..at], &text[at + word.len()..]))
        .find(|(before, after)| is_apart(before.chars().next_back()) && is_apart(after.chars().next()))
}
