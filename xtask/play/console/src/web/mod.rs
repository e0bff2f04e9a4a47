//! Runs a game for a browser. The host (`xtask/play/host`) starts this program, and passes on the
//! page's actions. When the student saves, the host starts the new build and replays those actions.

mod runaway;
pub(crate) mod wire;

use std::io::{self, BufRead, Write};
use std::process::{self, ExitCode};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::guard::{self, guarded};
use crate::{Credits, output, refuse};
pub use runaway::{Site, checkpoint};
use wire::{Answer, MARK, Order, Reply, SEED_VARIABLE};

/// A game that a web page can play.
///
/// The same options, seed and actions must give the same game, so a game must not read a clock.
/// Time passes through actions that the page sends.
pub trait WebGame {
    /// What the page sends. An action that does not fit the game's state must not cause a panic: it
    /// may be replayed from an earlier build.
    type Action: Serialize + DeserializeOwned;

    /// Plays one action.
    fn act(&mut self, action: Self::Action) -> Played<Self::Action>;

    /// Everything that the page draws. A view must be complete, as a page may miss earlier ones.
    fn view(&self) -> impl Serialize;

    /// A text that the page asks for by `name`, such as the game as a script.
    fn document(&self, _name: &str) -> Option<String> {
        None
    }
}

/// What an action means for the next replay.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Played<A> {
    /// An ordinary move, to replay after the earlier actions.
    Move,
    /// A new game. The earlier actions are dropped, and this one alone restores the state.
    NewGame(A),
}

/// Whether `cargo xtask play --web` started this program.
pub fn is_wanted() -> bool {
    seed().is_some()
}

/// The seed that the host drew, which is the same after each save.
pub(crate) fn seed() -> Option<u64> {
    std::env::var(SEED_VARIABLE).ok()?.parse().ok()
}

/// Plays the game that `start` builds. If `start` fails, the page shows why until a save fixes it.
pub fn run<G: WebGame>(start: impl FnOnce(&Credits) -> Result<G, String> + Send) -> ExitCode {
    output::keep_prints();
    let orders = orders();
    let played = thread::scope(|scope| {
        let game = guard::roomy_thread().spawn_scoped(scope, move || {
            runaway::watch_this_thread();
            if let Err(crash) = guarded(|| play(start, &orders)) {
                reply(Answer::Crashed(crash.into()), "");
            }
        });
        game.map(drop)
    });
    played.map_or_else(refuse, |()| ExitCode::SUCCESS)
}

/// Reads the host's orders on a separate thread, so that the program ends with its host even if a
/// step never returns.
fn orders() -> Receiver<Order> {
    let (sender, orders) = mpsc::channel();
    thread::spawn(move || {
        for line in io::stdin().lock().lines().map_while(Result::ok) {
            let order = serde_json::from_str(&line).expect("the host wrote this order");
            let _ = sender.send(order);
        }
        process::exit(0);
    });
    orders
}

fn play<G: WebGame>(start: impl FnOnce(&Credits) -> Result<G, String>, orders: &Receiver<Order>) {
    let mut game = match runaway::limited(|| start(&Credits::from_environment())) {
        Ok(game) => game,
        Err(reason) => return reply(Answer::Refused(reason), ""),
    };
    reply(Answer::Done, "");
    for order in orders {
        let (answer, json) = runaway::limited(|| obey(&mut game, order));
        reply(answer, &json);
    }
}

fn obey<G: WebGame>(game: &mut G, order: Order) -> (Answer, String) {
    match order {
        Order::Act(action) => match serde_json::from_str(&action).map(|action| game.act(action)) {
            Ok(Played::Move) => (Answer::Done, String::new()),
            Ok(Played::NewGame(action)) => (Answer::NewGame, json(&action)),
            Err(error) => (Answer::Refused(error.to_string()), String::new()),
        },
        Order::View => (Answer::Done, json(&game.view())),
        Order::Document(name) => (Answer::Done, json(&game.document(&name))),
    }
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a game's data can be written as JSON")
}

fn reply(answer: Answer, value: &str) {
    let printed = output::take_prints();
    let head = json(&Reply { answer, printed });
    // The first newline ends any line that a step left open. A failed write means that the host is
    // gone, and this process is about to end too.
    let _ = io::stdout().write_all(format!("\n{MARK}{head}\t{value}\n").as_bytes());
}
