//! The running field, with its plots and its controls.

use std::time::Duration;

use play_console::{Button, Input, Screen, digit, escape, tr, tr_const};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Sparkline, Widget};

use crate::forecast::sky_label;
use crate::map::{self, Map};
use crate::session::{HISTORY, PACES, Session};
use crate::table::{self, Table};

pub struct FieldScreen {
    session: Session,
    waited: Duration,
    /// The species that a click adds, as an index into the cast.
    in_hand: usize,
    table: Table,
    map: Map,
}

impl FieldScreen {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            waited: Duration::ZERO,
            in_hand: 0,
            table: Table::default(),
            map: Map::default(),
        }
    }

    fn release(&mut self, index: usize) {
        if index < self.session.cast.members.len() {
            self.in_hand = index;
            self.session.release(index);
        }
    }

    fn turn(&mut self, notches: i32) {
        let parameters = &mut self.session.field.parameters;
        self.table.selected.turn(parameters, notches);
    }

    fn mouse(&mut self, button: Button, point: Position) {
        if self.table.select_at(point) {
            let is_up = matches!(button, Button::Left | Button::WheelUp);
            self.turn(if is_up { 1 } else { -1 });
        } else if let (Button::Left, Some(cell)) = (button, self.map.cell_at(point)) {
            self.session.add(self.in_hand, cell);
        }
    }

    /// Draws a separate plot for each population, since lines that cross cannot be told apart
    /// without colour. A population that is zero throughout gets only its label.
    fn draw_plots(&self, area: Rect, buffer: &mut Buffer) {
        let animals = self
            .session
            .cast
            .members
            .iter()
            .zip(1..)
            .map(|(member, key)| {
                let label = format!(
                    "{key} {} {}",
                    member.look.letter.to_uppercase(),
                    member.look.name
                );
                (
                    escape(&label),
                    map::colour(member.look.colour),
                    member.author,
                )
            });
        let grass = (
            format!("  \" {}", tr!("grass")),
            Color::Green,
            self.session.cast.grass_author,
        );
        let series: Vec<_> = [grass].into_iter().chain(animals).collect();
        let counts = |index| self.session.series(index);
        let is_present = |index| counts(index).iter().any(|&count| count > 0);
        let plots = (0..series.len())
            .filter(|&index| is_present(index))
            .count()
            .max(1) as u16;
        let plot_height = area.height.saturating_sub(series.len() as u16) / plots;

        let mut rest = area;
        for (index, (label, colour, author)) in series.into_iter().enumerate() {
            let height = if is_present(index) { plot_height } else { 0 };
            let [title, plot, below] = rest.layout(&Layout::vertical([
                Constraint::Length(1),
                Constraint::Length(height),
                Constraint::Fill(1),
            ]));
            let counts = counts(index);
            let text = format!(
                "{label:14.14}{:>6} {}",
                counts.last().unwrap_or(&0),
                author.label()
            );
            Line::from(text).fg(colour).render(title, buffer);
            let bars = counts.chunks(HISTORY.div_ceil(area.width.into()));
            // Means in hundredths, so that a handful of animals still shows.
            let means = bars.map(|bar| 100 * bar.iter().sum::<u64>() / bar.len() as u64);
            Sparkline::default()
                .data(means)
                .fg(colour)
                .render(plot, buffer);
            rest = below;
        }
    }
}

impl Screen for FieldScreen {
    const KEYS: &str = tr_const!("space pause  s step  < > speed  arrows + - tune  1-9 let in");
    const HELP: &str = tr_const!(
        "\
In each step animals eat, age, have young, and walk to the nearest food.
A capital letter is a healthy animal, and a small letter a weak one.

space          pause, or go on
s              one step
< >            slower, faster
arrows         choose a parameter
+ -            change it at once; a lifespan above 50 is endless
1 to 9         let in a herd of that species
r              start again with these parameters and the next seed

left click     on the field: add one animal of the species last let in
               on a parameter: raise it; the right button lowers it

Each plot shows 120 steps on its own scale. The chance is to grow or breed.
Once the grass is your own, the field starts with your species alone."
    );

    fn title(&self) -> String {
        let pace = if self.session.is_paused {
            tr!("paused")
        } else {
            tr!("{steps} a second", steps = PACES[self.session.pace])
        };
        let run = tr!(
            "Field  seed {seed}  step {step}",
            seed = self.session.setup.seed,
            step = self.session.step
        );
        match self.session.sky() {
            Some(sky) => format!("{run}  {}  {pace}", sky_label(sky)),
            None => format!("{run}  {pace}"),
        }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        // The plots take the room that the field leaves.
        let spare = area
            .width
            .saturating_sub(self.session.field.size().width as u16 * 2 + 2);
        let side = Constraint::Length(spare.clamp(table::WIDTH + 2, 62));
        let [field, side] = area.layout(&Layout::horizontal([Constraint::Fill(1), side]));
        let [plots, table] = side.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(table::HEIGHT + 2),
        ]));
        self.map = Map::draw(&self.session.field, field, buffer);
        let mut boxed = |title: String, area| {
            let block = Block::bordered().title(format!(" {title} "));
            (&block).render(area, buffer);
            block.inner(area)
        };
        let plots = boxed(tr!("Populations"), plots);
        let table = boxed(tr!("Parameters"), table);
        self.draw_plots(plots, buffer);
        self.table
            .draw(self.session.field.parameters, table, buffer);
    }

    fn input(&mut self, input: Input) {
        let key = match input {
            Input::Mouse(button, point) => return self.mouse(button, point),
            Input::Key(key) => key,
        };
        match key {
            KeyCode::Char(' ') => self.session.is_paused = !self.session.is_paused,
            KeyCode::Char('s') => self.session.single_step(),
            KeyCode::Char('<') => self.session.set_pace(self.session.pace.saturating_sub(1)),
            KeyCode::Char('>') => self.session.set_pace(self.session.pace + 1),
            KeyCode::Char('+' | '=') => self.turn(1),
            KeyCode::Char('-') => self.turn(-1),
            KeyCode::Char('r') => self.session.restart(self.session.next_seed()),
            KeyCode::Char(key) => {
                if let Some(number @ 1..) = digit(key) {
                    self.release(number - 1);
                }
            }
            KeyCode::Left => self.table.walk(-1, 0),
            KeyCode::Right => self.table.walk(1, 0),
            KeyCode::Up => self.table.walk(0, -1),
            KeyCode::Down => self.table.walk(0, 1),
            _ => {}
        }
    }

    fn tick(&mut self, elapsed: Duration) -> bool {
        self.waited += elapsed;
        let is_due = !self.session.is_paused
            && self.waited >= Duration::from_secs(1) / PACES[self.session.pace];
        if is_due {
            // No catching up: a field too large for its pace must still answer the keys.
            self.waited = Duration::ZERO;
            self.session.advance();
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use field::{Lifespan, Probability};
    use insta::assert_snapshot;
    use play_console::{Credits, Frame};

    use super::*;
    use crate::setup::{Options, Setup};

    const GRASS: &str = "grass_creation=yours grass_evolve=yours grass_eaten=yours";
    const ANIMALS: &str =
        "animal_life=yours animal_eat=yours animal_reproduce=yours animal_move=yours";

    fn game(options: &str, credits: &str) -> Frame<FieldScreen> {
        let options = Options::parse_from(format!("play --seed 3 {options}").split_whitespace());
        let credits = Credits::parse(credits);
        let setup = Setup::new(&options, &credits).unwrap();
        Frame::new(FieldScreen::new(Session::new(setup, &credits)), credits)
    }

    fn present(frame: &Frame<FieldScreen>) -> Vec<&'static str> {
        let session = &frame.screen.session;
        (session.cast.members.iter().zip(&session.counts()[1..]))
            .filter(|&(_, &count)| count > 0)
            .map(|(member, _)| member.look.name)
            .collect()
    }

    #[test]
    fn the_default_field_fits_a_small_terminal() {
        let mut frame = game("", "");
        frame.type_keys(&"s".repeat(30));
        assert_snapshot!(frame.text(80, 24));
    }

    #[test]
    fn a_small_field_is_drawn_cell_by_cell_and_takes_clicks() {
        let mut frame = game(
            "--width 12 --height 6 --sheep 3 --wolves 0 --grass-probability 0.3",
            "",
        );
        frame.type_keys("s2");
        frame.text(80, 24);
        frame.input(Input::Mouse(Button::Left, (3, 9).into()));
        frame.input(Input::Mouse(Button::Right, (46, 18).into()));
        assert_snapshot!(frame.text(80, 24));
    }

    #[test]
    fn the_field_starts_with_what_the_student_has_built() {
        assert_eq!(present(&game("", "")), ["sheep", "wolf"]);
        assert_eq!(present(&game("", GRASS)), [""; 0]);
        assert_eq!(present(&game("", &format!("{GRASS} {ANIMALS}"))), ["sheep"]);
        let all = format!("{GRASS} {ANIMALS} wolf=yours predator=yours");
        assert_eq!(present(&game("", &all)), ["sheep", "wolf", "bear"]);
        assert_eq!(
            present(&game("--with Fast-Sheep --wolves 1", GRASS)),
            ["wolf", "fast sheep"]
        );
        assert!(
            game("", "animal_eat=unwritten")
                .screen
                .session
                .cast
                .members
                .is_empty()
        );
    }

    #[test]
    fn the_top_row_of_an_azerty_keyboard_lets_herds_in_without_shift() {
        let mut frame = game("", GRASS);
        frame.type_keys("é'");
        assert_eq!(present(&frame), ["wolf", "fast sheep"]);
    }

    #[test]
    fn time_passes_at_the_chosen_pace_until_a_pause() {
        let mut frame = game("--steps 2", "");
        assert!(!frame.tick(Duration::from_millis(150)));
        frame.type_keys(">");
        let ticks = [0, 100, 100].map(|millis| frame.tick(Duration::from_millis(millis)));
        assert_eq!((ticks, frame.screen.session.step), ([true, true, false], 2));
    }

    #[test]
    fn parameters_stay_in_their_ranges() {
        let mut frame = game("", "");
        frame.type_keys(&"+".repeat(200));
        frame.input(Input::Key(KeyCode::Down));
        frame.type_keys(&"+".repeat(200));
        let grass = frame.screen.session.field.parameters.grass;
        assert_eq!(
            (grass.lifespan, grass.probability),
            (Lifespan::Endless, Probability::percent(100))
        );
        frame.input(Input::Key(KeyCode::Up));
        frame.type_keys(&"-".repeat(200));
        assert_eq!(
            frame.screen.session.field.parameters.grass.lifespan,
            Lifespan::Steps(1)
        );
    }
}
