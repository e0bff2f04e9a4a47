//! The game in a terminal.

use std::time::Duration;

use minesweeper::{Command, Settings, Status};
use play_console::{Button, Credits, Input, Screen, digit, tr, tr_const};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::Preset;
use crate::board::Board;
use crate::session::Session;

pub struct Minesweeper {
    session: Session,
    board: Board,
}

impl Minesweeper {
    pub fn new(settings: Settings, seed: u64, credits: &Credits) -> Self {
        Self {
            session: Session::new(settings, seed, credits),
            board: Board::new(settings.size()),
        }
    }

    fn reveal(&mut self) {
        self.session.reveal(self.board.cursor);
    }

    fn flag(&mut self) {
        self.session.apply(Command::Flag(self.board.cursor));
    }

    fn restart(&mut self, settings: Settings) {
        self.session.restart(settings, self.session.next_seed());
        self.board = Board::new(settings.size());
    }

    fn walk(&mut self, right: isize, down: isize) {
        let (cursor, size) = (&mut self.board.cursor, self.session.settings.size());
        cursor.column = cursor
            .column
            .saturating_add_signed(right)
            .min(size.columns - 1);
        cursor.row = cursor.row.saturating_add_signed(down).min(size.rows - 1);
    }
}

impl Screen for Minesweeper {
    const LEAST_SIZE: Size = Size::new(64, 16);

    const KEYS: &str = tr_const!("arrows move  space reveal  f flag  n new game");
    const HELP: &str = tr_const!(
        "\
Reveal every cell that has no mine. A number counts the mines
in the eight cells around it.

left click, space, enter   reveal; on a number whose flags are
                           all planted, reveal around it
right click, f             plant or remove a flag
arrows, h j k l            move; page up, page down, home and
                           end move by ten
u, r, n                    undo, redo (with step 10); new game
1, 2, 3                    beginner, intermediate, expert

■ hidden  · empty  F flag  * mine  @ exploded  x wrong flag"
    );

    fn title(&self) -> String {
        let size = self.session.settings.size();
        tr!(
            "Minesweeper  {columns} by {rows}  seed {seed}",
            columns = size.columns,
            rows = size.rows,
            seed = self.session.seed
        )
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        let [top, grid] = area.layout(&Layout::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
        ]));
        let seconds = self.session.seconds();
        let outcome = match self.session.status {
            Status::Playing => None,
            Status::Won => Some(tr!("You won! Press n to play again.").green().bold()),
            Status::Lost => Some(tr!("You lost. Press n to try again.").red().bold()),
        };
        let mut line = Line::from(tr!(
            "Mines {mines}   Time {time}",
            mines = self.session.mines_left,
            time = format!("{}:{:02}", seconds / 60, seconds % 60)
        ));
        if let Some(outcome) = outcome {
            line.extend(["   ".into(), outcome]);
        }
        line.centered().render(top, buffer);
        self.board.draw(&self.session, grid, buffer);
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
            Input::Key(KeyCode::Char('u')) => self.session.apply(Command::Undo),
            Input::Key(KeyCode::Char('r')) => self.session.apply(Command::Redo),
            Input::Key(KeyCode::Char('n')) => self.restart(self.session.settings),
            Input::Key(KeyCode::Char(key)) => {
                if let Some(number @ 1..=3) = digit(key) {
                    self.restart(Preset::ALL[number - 1].settings());
                }
            }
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
        let shown = self.session.seconds();
        self.session.pass(elapsed);
        self.session.seconds() != shown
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
        for position in frame.screen.session.settings.size().positions() {
            if frame.screen.session.terrain.case(position).is_mined() == mined {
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
    fn the_presets_need_no_shift_on_azerty() {
        let mut frame = game(Settings::EXPERT, "");
        for (key, preset) in ["&", "é", "\"", "1", "2", "3"]
            .into_iter()
            .zip(Preset::ALL.repeat(2))
        {
            frame.type_keys(key);
            assert_eq!(frame.screen.session.settings, preset.settings(), "{key}");
        }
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
    fn undoing_a_win_takes_back_the_flags_that_it_planted() {
        let mut frame = game(Settings::BEGINNER, "");
        frame.type_keys(" ");
        reveal_every(&mut frame, false);
        frame.type_keys("u");
        let text = frame.text(64, 16);
        assert!(text.contains("Mines 10") && !text.contains('F'), "{text}");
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
            assert_eq!(frame.screen.session.status, undone);
            frame.type_keys("r");
            assert_eq!(frame.screen.session.status, Status::Lost);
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
