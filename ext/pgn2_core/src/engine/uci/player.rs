//! The thread that owns the engine and carries out a session's commands in order.

use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;
use std::{env, io, thread};

use super::go::Go;
use super::options::{self, DEFAULT_HASH, DEFAULT_OVERHEAD, Setting};
use super::position;
use super::replies::Replies;
use crate::engine::{Control, Engine, Game, Limits};
use crate::polyglot::Book;
use crate::rules::{Move, PASS, Position};
use crate::syzygy::Tablebase;

/// A book move is searched this far, only to give it a score and a reply to ponder on.
const BOOK_DEPTH: u32 = 4;
/// How often a search that has ended early looks for its `stop` or `ponderhit`.
const POLL_INTERVAL: Duration = Duration::from_millis(1);

pub enum Task {
    Introduce,
    Confirm,
    Complain(String),
    SetOption(String),
    NewGame,
    SetPosition(String),
    Search(Box<Go>, Arc<Control>),
}

impl Task {
    /// Carries out a task that needs no engine.
    pub fn reply(&self, replies: &Replies) {
        match self {
            Task::Introduce => replies.introduce(),
            Task::Confirm => replies.say("readyok"),
            Task::Complain(problem) => replies.complain(problem),
            _ => {}
        }
    }
}

pub struct Player {
    engine: Engine,
    game: Game,
    replies: Replies,
    book: Option<Book>,
    own_book: bool,
    is_analysing: bool,
    chess960: bool,
}

impl Player {
    pub fn new(replies: Replies) -> io::Result<Player> {
        let mut engine = Engine::new(DEFAULT_HASH)?;
        engine.move_overhead = Duration::from_millis(DEFAULT_OVERHEAD as u64);
        let game = Game::new(Position::start());
        Ok(Player { engine, game, replies, book: None, own_book: true, is_analysing: false, chess960: false })
    }

    pub fn serve(mut self, tasks: Receiver<Task>) {
        for task in tasks {
            let outcome = match task {
                Task::SetOption(text) => options::parse(&text).and_then(|setting| self.apply(setting)),
                Task::NewGame => self.apply(Setting::ClearHash),
                Task::SetPosition(text) => self.set_position(&text),
                Task::Search(go, control) => {
                    self.go(&go, &control);
                    continue;
                }
                _ => {
                    task.reply(&self.replies);
                    continue;
                }
            };
            if let Err(problem) = outcome {
                self.replies.complain(&problem);
            }
        }
    }

    fn set_position(&mut self, text: &str) -> Result<(), String> {
        let (game, skipped) = position::parse(text, self.chess960)
            .map_err(|problem| format!("the position is unchanged: {problem}"))?;
        self.game = game;
        if !skipped.is_empty() {
            self.replies.complain(&format!("position: skipped '{}'", skipped.join(" ")));
        }
        Ok(())
    }

    /// A setting that fails leaves the old value.
    fn apply(&mut self, setting: Setting) -> Result<(), String> {
        let engine = &mut self.engine;
        match setting {
            Setting::Hash(size) => {
                engine.resize_table(size).map_err(|_| format!("no memory for a Hash of {size} MB"))?
            }
            Setting::ClearHash => engine.forget(),
            Setting::Threads(threads) => engine.threads = threads,
            Setting::MultiPv(lines) => engine.lines = lines,
            Setting::MoveOverhead(time) => engine.move_overhead = Duration::from_millis(time as u64),
            Setting::Ponder => {}
            Setting::Chess960(flag) => self.chess960 = flag,
            Setting::AnalyseMode(flag) => self.is_analysing = flag,
            Setting::OwnBook(flag) => self.own_book = flag,
            Setting::BookFile(path) if path.is_empty() => self.book = None,
            Setting::BookFile(path) => {
                self.book = Some(Book::open(path).map_err(|error| format!("BookFile: {error}"))?)
            }
            Setting::SyzygyPath(paths) if paths.is_empty() => engine.tables = None,
            Setting::SyzygyPath(paths) => engine.tables = Some(open_tables(&paths)?),
        }
        Ok(())
    }

    fn go(&mut self, go: &Go, control: &Control) {
        if !go.ponder {
            control.start_clock();
        }
        let limits = self.limits(go);
        // A search that no clock decides is repeatable, whatever came before it.
        if !limits.is_timed() && !limits.is_unlimited() {
            self.engine.forget();
        }
        let Player { engine, game, replies, .. } = self;
        let search =
            || engine.search(game, &limits, control, &mut |report| replies.report(game.position(), report));
        // A GUI waits for ever for a missing `bestmove`.
        let line = catch_unwind(AssertUnwindSafe(search)).map(|mut report| report.lines.swap_remove(0).moves);
        let line =
            line.inspect_err(|_| replies.complain("a bug in pgn2 ended the search")).unwrap_or_default();
        while !control.stop.is_requested() && (go.infinite || control.elapsed().is_none()) {
            thread::sleep(POLL_INTERVAL);
        }
        // This tells the session that the search is over, before the GUI can know it.
        control.stop.request();
        replies.best_move(game.position(), &line);
    }

    fn limits(&self, go: &Go) -> Limits {
        let position = self.game.position();
        let mut limits = if go.infinite { Limits::default() } else { go.limits(position.turn) };
        for name in &go.search_moves {
            match position.parse_move(name) {
                Ok(mv) if mv != PASS => limits.moves.push(mv),
                _ => self.replies.complain(&format!("searchmoves: {name} is not a legal move")),
            }
        }
        if let Some(mv) = self.book_move(&limits) {
            self.replies.say("info string book move");
            limits = Limits { moves: vec![mv], depth: Some(BOOK_DEPTH), ..limits };
        }
        limits
    }

    /// Timed play varies by the book's weights, and other searches take its heaviest move.
    fn book_move(&self, limits: &Limits) -> Option<Move> {
        let is_question = self.is_analysing
            || self.engine.lines > 1
            || limits.is_unlimited()
            || limits.mate.is_some()
            || !limits.moves.is_empty();
        let (book, position) =
            (self.book.as_ref().filter(|_| self.own_book && !is_question)?, self.game.position());
        let entry = match limits.is_timed() {
            true => book.sample(position, RandomState::new().hash_one(())),
            false => book.best(position),
        };
        Some(entry.inspect_err(|error| self.replies.complain(&format!("BookFile: {error}"))).ok()??.mv)
    }
}

fn open_tables(paths: &str) -> Result<Tablebase, String> {
    let folders = env::split_paths(paths).filter(|folder| !folder.as_os_str().is_empty());
    let tables = Tablebase::open(folders).map_err(|error| format!("SyzygyPath: {error}"))?;
    if tables.max_pieces() == 0 {
        return Err(format!("SyzygyPath: there are no tables in {paths}"));
    }
    Ok(tables)
}
