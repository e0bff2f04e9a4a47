//! The game in a browser. `../web/game.js` draws it.

use std::cell::OnceCell;
use std::time::Duration;

use minesweeper::{Command, Position, Settings, Size, Status};
use play_console::web::{Played, WebGame};
use serde::{Deserialize, Serialize};

use crate::Preset;
use crate::session::{Session, Sight};

pub struct WebMinesweeper {
    session: Session,
    /// The last cell that was revealed, from which the page spreads the chain reaction.
    origin: Option<[usize; 2]>,
    /// The cells as text, cached between clock ticks since a grid may have a million.
    cells: OnceCell<String>,
}

/// What the page sends. A cell is `[column, row]`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Reveal([usize; 2]),
    Flag([usize; 2]),
    Undo,
    Redo,
    Second,
    /// A new game. With no preset, the current settings are kept.
    New(Option<Preset>),
    /// What `New` is recorded as, so that a replay can skip earlier actions.
    Start {
        size: [usize; 2],
        mines: usize,
        seed: u64,
    },
}

#[derive(Serialize)]
struct View<'a> {
    columns: usize,
    rows: usize,
    /// One character per cell, row by row.
    cells: &'a str,
    origin: Option<[usize; 2]>,
    preset: Option<Preset>,
    /// A string, because JavaScript would round a large number.
    seed: String,
    status: &'static str,
    mines_left: isize,
    seconds: u64,
    is_clock_running: bool,
}

impl WebMinesweeper {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            origin: None,
            cells: OnceCell::new(),
        }
    }

    /// The cell, if it is on the grid. Another tab may have resized the grid since the click.
    fn on_the_grid(&self, [column, row]: [usize; 2]) -> Option<Position> {
        Some(Position { column, row }).filter(|&cell| self.session.terrain.size().contains(cell))
    }

    fn start(&mut self, settings: Settings, seed: u64) -> Played<Action> {
        self.session.restart(settings, seed);
        Played::NewGame(Action::Start {
            size: [settings.size().columns, settings.size().rows],
            mines: settings.mines(),
            seed,
        })
    }
}

impl WebGame for WebMinesweeper {
    type Action = Action;

    fn act(&mut self, action: Action) -> Played<Action> {
        if action != Action::Second {
            (self.origin, self.cells) = (None, OnceCell::new());
        }
        match action {
            Action::Reveal(cell) => {
                if let Some(position) = self.on_the_grid(cell) {
                    self.session.reveal(position);
                    self.origin = Some(cell);
                }
            }
            Action::Flag(cell) => {
                if let Some(position) = self.on_the_grid(cell) {
                    self.session.apply(Command::Flag(position));
                }
            }
            Action::Undo => self.session.apply(Command::Undo),
            Action::Redo => self.session.apply(Command::Redo),
            Action::Second => self.session.pass(Duration::from_secs(1)),
            Action::New(preset) => {
                let settings = preset.map_or(self.session.settings, Preset::settings);
                return self.start(settings, self.session.next_seed());
            }
            Action::Start { size, mines, seed } => {
                let [columns, rows] = size;
                if let Ok(settings) = Settings::new(Size { columns, rows }, mines) {
                    return self.start(settings, seed);
                }
            }
        }
        Played::Move
    }

    fn view(&self) -> impl Serialize {
        let (session, size) = (&self.session, self.session.terrain.size());
        let cells = || {
            size.positions()
                .map(|cell| symbol(session.sight(cell)))
                .collect()
        };
        View {
            columns: size.columns,
            rows: size.rows,
            cells: self.cells.get_or_init(cells),
            origin: self.origin,
            preset: (Preset::ALL.into_iter()).find(|preset| preset.settings() == session.settings),
            seed: session.seed.to_string(),
            status: match session.status {
                Status::Playing => "playing",
                Status::Won => "won",
                Status::Lost => "lost",
            },
            mines_left: session.mines_left,
            seconds: session.seconds(),
            is_clock_running: session.is_clock_running(),
        }
    }
}

/// A cell's character: the tests' notation, with two more for a game that is over.
fn symbol(sight: Sight) -> char {
    match sight {
        Sight::Hidden => '#',
        Sight::Flag => 'F',
        Sight::Empty => '.',
        Sight::Number(count @ ..10) => char::from(b'0' + count as u8),
        Sight::Number(_) => '?',
        Sight::Mine => '*',
        Sight::Exploded => '@',
        Sight::WrongFlag => 'x',
    }
}

#[cfg(test)]
mod tests {
    use play_console::Credits;
    use serde_json::{Value, json};

    use super::*;

    fn played(actions: Value) -> (Value, Vec<Played<Action>>) {
        let mut game =
            WebMinesweeper::new(Session::new(Settings::BEGINNER, 7, &Credits::default()));
        let actions: Vec<Action> = serde_json::from_value(actions).unwrap();
        let played = actions.into_iter().map(|action| game.act(action)).collect();
        (json!(game.view()), played)
    }

    #[test]
    fn a_new_game_is_replayed_from_one_action() {
        let (view, mut log) = played(json!([{"new": "expert"}, {"reveal": [3, 3]}, {"new": null}]));
        let Some(Played::NewGame(start)) = log.pop() else {
            panic!("a new game must cut the log");
        };
        assert_eq!(
            (&view["preset"], &view["seed"]),
            (&json!("expert"), &json!("9"))
        );
        assert_eq!(played(json!([start])).0, view);
    }

    #[test]
    fn the_clock_waits_for_a_click_on_the_grid() {
        let idle = json!(["second", {"reveal": [9, 0]}, {"flag": [0, 9]}, "undo", "second"]);
        assert_eq!(played(idle).0, played(json!([])).0);
        assert_eq!(
            played(json!([{"reveal": [0, 0]}, "second"])).0["seconds"],
            1
        );
    }
}
