//! A game of Ants vs. SomeBees on the screen.

use std::path::PathBuf;
use std::time::Duration;

use ants::{Move, Outcome};
use play_console::{Button, Input, Screen, digit, tr, tr_const};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use crate::board::Board;
use crate::palette::Palette;
use crate::plan::Plan;
use crate::session::{LogLine, Session};
use crate::words::{self, Tone};

const TURN_TIME: Duration = Duration::from_secs(2);
const FLIGHT_TIME: Duration = Duration::from_millis(600);

pub struct AntsScreen {
    session: Session,
    palette: Palette,
    board: Board,
    /// A refusal, or where the game was saved. It stays until the next input.
    notice: Option<Span<'static>>,
    since_turn: Duration,
    save_in: PathBuf,
}

impl AntsScreen {
    pub fn new(plan: Plan) -> Self {
        let session = Session::new(plan);
        Self {
            palette: Palette::new(session.game.catalogue().profiles().collect()),
            board: Board::new(),
            session,
            notice: None,
            since_turn: Duration::ZERO,
            save_in: PathBuf::new(),
        }
    }

    fn next_turn(&mut self) {
        if self.session.next_turn() {
            self.since_turn = Duration::ZERO;
        }
    }

    fn play(&mut self, chosen: Move) {
        if let Err(refusal) = self.session.play(chosen) {
            self.notice = Some(tr!("Refused: {reason}.", reason = refusal).red().bold());
        }
    }

    fn deploy(&mut self) {
        self.play(Move::Deploy(
            self.palette.selected().name,
            self.board.cursor,
        ));
    }

    fn save(&mut self) {
        self.notice = Some(match self.session.save(&self.save_in) {
            Ok(path) => tr!(
                "Saved. Replay it with: cargo xtask play ants --script {file}",
                file = path.display()
            )
            .green(),
            Err(error) => tr!(
                "The game could not be saved in this folder: {error}",
                error = error
            )
            .red()
            .bold(),
        });
    }

    fn walk(&mut self, right: isize, down: isize) {
        let (cursor, layout) = (&mut self.board.cursor, self.session.game.colony.layout());
        cursor.place = cursor
            .place
            .saturating_add_signed(right)
            .min(layout.length - 1);
        cursor.tunnel = cursor
            .tunnel
            .saturating_add_signed(down)
            .min(layout.tunnels - 1);
    }

    fn status(&self) -> Line<'static> {
        let game = &self.session.game;
        let state = match game.outcome() {
            Some(Outcome::Won) => tr!("You won! r plays again, w saves.").green().bold(),
            Some(Outcome::Lost) => tr!("You lost. r plays again, w saves.").red().bold(),
            Some(Outcome::Unfinished) => tr!("Time is up. r plays again, w saves.").bold(),
            None if self.session.is_paused => tr!("Paused: space starts, n plays one turn.").into(),
            None => tr!("A turn every 2 seconds.").into(),
        };
        let figures = tr!(
            "Turn {turn}   Food {food}   Bees {bees}",
            turn = game.turn().0,
            food = game.colony.food().0,
            bees = game.bees_left()
        );
        Line::from(vec![figures.bold(), "   ".into(), state])
    }

    /// The progress of the shots in the air, from 0 to 1. `None` once they have landed.
    fn flight(&self) -> Option<f64> {
        let progress = self.since_turn.div_duration_f64(FLIGHT_TIME);
        (progress < 1.0 && !self.session.shots.is_empty()).then_some(progress)
    }
}

fn log_line(line: &LogLine) -> Line<'_> {
    let text = line.text.as_str();
    let text = match line.tone {
        Tone::Plain => text.into(),
        Tone::Warning => text.yellow(),
        Tone::Gain => text.green(),
        Tone::Loss | Tone::Refusal => text.red(),
        Tone::Defeat => text.red().bold(),
        Tone::Insect => text.cyan(),
    };
    Line::from(vec![format!("{:>3}  ", line.turn).dark_gray(), text])
}

impl Screen for AntsScreen {
    const KEYS: &str = tr_const!("tab ant  enter deploy  x remove  n turn  space pause  w save");
    const HELP: &str = tr_const!(
        "\
Bees fly in from the right, towards the queen. Deploy ants to stop them all.
Each turn, a wave enters, you move, the ants act, and then the bees.

H harvester  1 food a turn            T thrower  hits 0 to 3 places ahead
W wall       armor 4                  U hungry   eats a bee, digests 3 turns
F fire       burns its place at death S scuba    a thrower that swims
N ninja      cuts all that fly past   G bodyguard  shields an ant
Q queen      doubles her neighbours' damage; a bee in her place wins
C, L         throw short, or far      Z, K       slow a bee, or stun it

B3 is a bee with armor 3; z is slowed, ! stunned, and B3 +6 a crowd of seven.
G(T)2+ is a guard with armor 2 around a thrower; + is boosted. ~ is water.

click an ant, tab, 1 to 9    choose an ant; a cost in brackets is too high
left click, enter            deploy it
right click, x               remove the outer ant
arrows                       move, and read what a place holds
space, n                     start or pause; play one turn
w, r                         save the game as a script; start again"
    );

    fn title(&self) -> String {
        let setup = self.session.plan.setup;
        tr!(
            "Ants vs. SomeBees  {hive} hive  seed {seed}",
            hive = setup.hive,
            seed = setup.seed
        )
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        let game = &self.session.game;
        let palette_height = self.palette.height(area.width);
        // The log keeps at least three lines, and takes what the board leaves.
        let board_height = Board::height(&game.colony).min(area.height - palette_height - 6);
        let heights = [1, 1, palette_height, board_height, 1].map(Constraint::Length);
        let rows = Layout::vertical(heights.into_iter().chain([Constraint::Fill(1)]));
        let [status, waves, palette, board, notice, log] = area.layout(&rows);

        self.status().render(status, buffer);
        tr!("Waves  {waves}", waves = words::waves(game))
            .yellow()
            .render(waves, buffer);
        self.palette.draw(game.colony.food(), palette, buffer);
        self.board.draw(&self.session, board, buffer);
        if let Some(progress) = self.flight() {
            for &shot in &self.session.shots {
                self.board.draw_shot(shot, progress, buffer);
            }
        }
        let described = || words::described(game.colony.place(self.board.cursor)).bold();
        self.notice
            .clone()
            .unwrap_or_else(described)
            .render(notice, buffer);
        let recent = self.session.latest_lines(log.height.into()).iter();
        Paragraph::new(recent.map(log_line).collect::<Vec<_>>()).render(log, buffer);
    }

    fn input(&mut self, input: Input) {
        self.notice = None;
        match input {
            Input::Key(KeyCode::Left) => self.walk(-1, 0),
            Input::Key(KeyCode::Right) => self.walk(1, 0),
            Input::Key(KeyCode::Up) => self.walk(0, -1),
            Input::Key(KeyCode::Down) => self.walk(0, 1),
            Input::Key(KeyCode::Tab) | Input::Mouse(Button::WheelDown, _) => self.palette.turn(1),
            Input::Key(KeyCode::BackTab) | Input::Mouse(Button::WheelUp, _) => {
                self.palette.turn(-1)
            }
            Input::Key(KeyCode::Enter) => self.deploy(),
            Input::Key(KeyCode::Char('x') | KeyCode::Delete | KeyCode::Backspace) => {
                self.play(Move::Remove(self.board.cursor))
            }
            Input::Key(KeyCode::Char(' ')) => self.session.is_paused = !self.session.is_paused,
            Input::Key(KeyCode::Char('n')) => {
                self.session.is_paused = true;
                self.next_turn();
            }
            Input::Key(KeyCode::Char('w')) => self.save(),
            Input::Key(KeyCode::Char('r')) => *self = Self::new(self.session.plan.again()),
            Input::Key(KeyCode::Char(key)) => {
                if let Some(number @ 1..) = digit(key) {
                    self.palette.select(number - 1);
                }
            }
            Input::Key(_) => {}
            Input::Mouse(button, point) => match self.board.place_at(point) {
                Some(place) => {
                    self.board.cursor = place;
                    match button {
                        Button::Left => self.deploy(),
                        _ => self.play(Move::Remove(place)),
                    }
                }
                None => self.palette.select_at(point),
            },
        }
    }

    fn tick(&mut self, elapsed: Duration) -> bool {
        let was_flying = self.flight().is_some();
        // While paused, time passes only until the shots have landed.
        if was_flying || !self.session.is_paused {
            self.since_turn += elapsed;
        }
        let is_due = !self.session.is_paused
            && self.since_turn >= TURN_TIME
            && self.session.game.outcome().is_none();
        if is_due {
            self.next_turn();
        }
        was_flying || is_due
    }
}

#[cfg(test)]
mod tests;
