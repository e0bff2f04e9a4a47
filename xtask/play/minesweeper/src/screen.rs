//! A game of Minesweeper: the player's inputs, turned into calls of the steps.

use std::time::Duration;

use minesweeper::s06_terrain_mine::random_terrain;
use minesweeper::s07_game_end::{left_click, mines_left, right_click, status};
use minesweeper::s08_safe_first_click::safe_terrain;
use minesweeper::s09_chord::chord;
use minesweeper::s10_undo::History;
use minesweeper::{Command, Dice, Settings, Status, TerrainMine};
use play_console::{Author, Button, Credits, Input, Screen};
use rand::SeedableRng;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::board::Board;

pub struct Minesweeper {
    settings: Settings,
    seed: u64,
    credits: Credits,
    terrain: TerrainMine,
    /// None until the first click, which may lay the mines again, and while its step cannot run.
    history: Option<History>,
    board: Board,
    /// Both are kept, because working them out reads every cell.
    status: Status,
    mines_left: isize,
    /// The time played, from the first click.
    clock: Option<Duration>,
}

impl Minesweeper {
    pub fn new(settings: Settings, seed: u64, credits: &Credits) -> Self {
        let terrain = random_terrain(settings, &mut Dice::seed_from_u64(seed));
        Self {
            settings,
            seed,
            credits: credits.clone(),
            status: status(&terrain),
            mines_left: mines_left(&terrain),
            terrain,
            history: None,
            board: Board::new(settings.size()),
            clock: None,
        }
    }

    fn has(&self, step: &str) -> bool {
        self.credits.author(&[step]) != Author::Unwritten
    }

    fn reveal(&mut self) {
        let cursor = self.board.cursor;
        if self.clock.is_none() && !self.terrain.case(cursor).base().is_flagged() {
            self.clock = Some(Duration::ZERO);
            if self.has("safe_first_click") {
                self.move_the_mines();
            }
            self.history = self.credits.is_ready("undo").then(History::default);
        }
        if !self.terrain.case(cursor).base().is_hidden() && self.has("chord") {
            self.apply(Command::Chord(cursor));
        } else {
            self.apply(Command::Open(cursor));
        }
    }

    /// Lays the mines again around the first click, under the same flags.
    fn move_the_mines(&mut self) {
        let mut safe = safe_terrain(
            self.settings,
            self.board.cursor,
            &mut Dice::seed_from_u64(self.seed),
        );
        for position in safe.size().positions() {
            if self.terrain.case(position).base().is_flagged() {
                safe.case_mut(position).base_mut().toggle_flag();
            }
        }
        self.terrain = safe;
    }

    fn flag(&mut self) {
        self.apply(Command::Flag(self.board.cursor));
    }

    fn apply(&mut self, command: Command) {
        let terrain = &mut self.terrain;
        match (&mut self.history, command) {
            (Some(history), _) => History::apply(history, terrain, command),
            (None, Command::Open(position)) => left_click(terrain, position),
            (None, Command::Flag(position)) => right_click(terrain, position),
            (None, Command::Chord(position)) => chord(terrain, position),
            (None, Command::Undo | Command::Redo) => {}
        }
        self.status = status(&self.terrain);
        self.mines_left = mines_left(&self.terrain);
    }

    fn restart(&mut self, settings: Settings) {
        *self = Self::new(settings, self.seed.wrapping_add(1), &self.credits);
    }

    fn walk(&mut self, right: isize, down: isize) {
        let (cursor, size) = (&mut self.board.cursor, self.settings.size());
        cursor.column = cursor
            .column
            .saturating_add_signed(right)
            .min(size.columns - 1);
        cursor.row = cursor.row.saturating_add_signed(down).min(size.rows - 1);
    }
}

impl Screen for Minesweeper {
    const LEAST_SIZE: Size = Size::new(64, 16);
    const KEYS: &str = "arrows move  space reveal  f flag  n new game";
    const HELP: &str = "\
Reveal every cell that has no mine. A number counts the mines
in the eight cells around it.

left click, space, enter   reveal; on a number whose flags are
                           all planted, reveal around it
right click, f             plant or remove a flag
arrows, h j k l            move; page up, page down, home and
                           end move by ten
u, r, n                    undo, redo (with step 10); new game
1, 2, 3                    beginner, intermediate, expert

■ hidden  · empty  F flag  * mine  @ exploded  x wrong flag";

    fn title(&self) -> String {
        let size = self.settings.size();
        format!(
            "Minesweeper  {} by {}  seed {}",
            size.columns, size.rows, self.seed
        )
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        let [top, grid] = area.layout(&Layout::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
        ]));
        let seconds = self.clock.unwrap_or_default().as_secs();
        let outcome = match self.status {
            Status::Playing => "".into(),
            Status::Won => "   You won! Press n to play again.".green().bold(),
            Status::Lost => "   You lost. Press n to try again.".red().bold(),
        };
        let figures = format!(
            "Mines {}   Time {}:{:02}",
            self.mines_left,
            seconds / 60,
            seconds % 60
        );
        Line::from(vec![figures.into(), outcome])
            .centered()
            .render(top, buffer);
        self.board.draw(&self.terrain, self.status, grid, buffer);
    }

    fn input(&mut self, input: Input) {
        match input {
            Input::Key(KeyCode::Left | KeyCode::Char('h')) => self.walk(-1, 0),
            Input::Key(KeyCode::Right | KeyCode::Char('l')) => self.walk(1, 0),
            Input::Key(KeyCode::Up | KeyCode::Char('k')) => self.walk(0, -1),
            Input::Key(KeyCode::Down | KeyCode::Char('j')) => self.walk(0, 1),
            Input::Key(KeyCode::Home) => self.walk(-10, 0),
            Input::Key(KeyCode::End) => self.walk(10, 0),
            Input::Key(KeyCode::PageUp) | Input::Mouse(Button::WheelUp, _) => self.walk(0, -10),
            Input::Key(KeyCode::PageDown) | Input::Mouse(Button::WheelDown, _) => self.walk(0, 10),
            Input::Key(KeyCode::Enter | KeyCode::Char(' ')) => self.reveal(),
            Input::Key(KeyCode::Char('f')) => self.flag(),
            Input::Key(KeyCode::Char('u')) => self.apply(Command::Undo),
            Input::Key(KeyCode::Char('r')) => self.apply(Command::Redo),
            Input::Key(KeyCode::Char('n')) => self.restart(self.settings),
            Input::Key(KeyCode::Char('1')) => self.restart(Settings::BEGINNER),
            Input::Key(KeyCode::Char('2')) => self.restart(Settings::INTERMEDIATE),
            Input::Key(KeyCode::Char('3')) => self.restart(Settings::EXPERT),
            Input::Key(_) => {}
            Input::Mouse(button, point) => {
                if let Some(cell) = self.board.cell_at(point) {
                    self.board.cursor = cell;
                    match button {
                        Button::Left => self.reveal(),
                        _ => self.flag(),
                    }
                }
            }
        }
    }

    fn tick(&mut self, elapsed: Duration) -> bool {
        let Some(clock) = self
            .clock
            .as_mut()
            .filter(|_| self.status == Status::Playing)
        else {
            return false;
        };
        let shown = clock.as_secs();
        *clock += elapsed;
        clock.as_secs() != shown
    }
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;
    use play_console::Frame;

    use super::*;

    fn game(settings: Settings, credits: &str) -> Frame<Minesweeper> {
        let credits = Credits::parse(credits);
        Frame::new(Minesweeper::new(settings, 7, &credits), credits)
    }

    fn reveal_every(frame: &mut Frame<Minesweeper>, mined: bool) {
        for position in frame.screen.settings.size().positions() {
            if frame.screen.terrain.case(position).is_mined() == mined {
                frame.screen.board.cursor = position;
                frame.type_keys(" ");
            }
        }
    }

    #[test]
    fn the_mouse_and_the_keys_play_the_same_game() {
        let mut by_keys = game(Settings::BEGINNER, "case_vide=yours");
        by_keys.type_keys("kkkkhhhhfjjjjllll ");
        let mut by_mouse = game(Settings::BEGINNER, "case_vide=yours");
        by_mouse.text(64, 16);
        by_mouse.input(Input::Mouse(Button::Right, (24, 4).into()));
        by_mouse.input(Input::Mouse(Button::Left, (32, 8).into()));
        by_mouse.input(Input::Mouse(Button::Left, (0, 0).into()));
        assert_eq!(by_mouse.text(64, 16), by_keys.text(64, 16));
        by_keys.tick(Duration::from_secs(65));
        assert_snapshot!(by_keys.text(64, 16));
    }

    #[test]
    fn victory_stops_the_clock() {
        let mut frame = game(Settings::BEGINNER, "");
        frame.type_keys(" ");
        frame.tick(Duration::from_secs(9));
        reveal_every(&mut frame, false);
        frame.tick(Duration::from_secs(30));
        assert_snapshot!(frame.text(64, 16));
    }

    #[test]
    fn defeat_shows_the_mines() {
        let mut frame = game(Settings::BEGINNER, "");
        frame.type_keys(" ");
        reveal_every(&mut frame, true);
        assert_snapshot!(frame.text(64, 16));
    }

    #[test]
    fn a_loss_can_be_undone_once_its_step_is_written() {
        for (credits, undone) in [("", Status::Playing), ("undo=unwritten", Status::Lost)] {
            let mut frame = game(Settings::BEGINNER, credits);
            frame.type_keys(" ");
            reveal_every(&mut frame, true);
            frame.type_keys("u");
            assert_eq!(frame.screen.status, undone);
            frame.type_keys("r");
            assert_eq!(frame.screen.status, Status::Lost);
        }
    }

    #[test]
    fn a_large_grid_scrolls_with_the_cursor() {
        let size = minesweeper::Size {
            columns: 100,
            rows: 100,
        };
        let mut frame = game(Settings::new(size, 1500).unwrap(), "");
        frame.type_keys(" lllljjj");
        assert_snapshot!(frame.text(64, 16));
    }

    #[test]
    fn a_small_terminal_holds_the_game_until_it_grows() {
        let mut frame = game(Settings::BEGINNER, "");
        let before = frame.text(64, 16);
        assert!(frame.text(0, 0).is_empty());
        assert!(
            frame
                .text(60, 9)
                .starts_with("The terminal is too small: 60 by 9.")
        );
        frame.type_keys(" ");
        assert_eq!(frame.text(64, 16), before);
    }

    #[test]
    fn the_help_fits_and_leads_to_the_credits() {
        let mut frame = game(
            Settings::BEGINNER,
            "case_vide=yours game_end=reference chord=unwritten",
        );
        frame.type_keys("?");
        let help = frame.text(64, 16);
        frame.type_keys("?");
        assert_snapshot!(help + &frame.text(64, 16));
    }
}
