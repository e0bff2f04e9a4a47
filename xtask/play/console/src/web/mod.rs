//! A game in a browser. The host (`xtask/play/host`) runs this program, and gives it the page's
//! actions. After a save it starts the new program and gives it the same actions again.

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

/// A game as a page plays it.
///
/// The same options, seed and actions must give the same game, so it reads no clock. Time passes
/// through actions that the page sends.
pub trait WebGame {
    /// What the page sends. One that does not fit the game as it is now must not panic: it may
    /// have been made for other code.
    type Action: Serialize + DeserializeOwned;

    /// Plays one action.
    fn act(&mut self, action: Self::Action) -> Played<Self::Action>;

    /// All that the page draws. It must be whole, because a page may miss any earlier view.
    fn view(&self) -> impl Serialize;

    /// A text that the page asks for by `name`, such as the game as a script.
    fn document(&self, _name: &str) -> Option<String> {
        None
    }
}

/// What an action means for the next replay.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Played<A> {
    /// It comes after the earlier ones.
    Move,
    /// The earlier ones no longer count: this action alone brings a new program to this state.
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

/// Plays the game that `start` builds. If it refuses, the page shows why until a save mends it.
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

/// They are read on a thread of their own, so that the program ends with its host, even while a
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
    // A step may have left a line open. If this fails the host is gone, and so will we be.
    let _ = io::stdout().write_all(format!("\n{MARK}{head}\t{value}\n").as_bytes());
}
