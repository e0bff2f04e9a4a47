//! The running field, with its plots and its controls.

use std::collections::VecDeque;
use std::time::Duration;

use field::{Animal, Field};
use play_console::{Button, Input, Screen, escape};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Sparkline, Widget};

use crate::cast::Cast;
use crate::forecast::{self, Climate};
use crate::knobs::{self, Knobs};
use crate::map::{self, Map};
use crate::setup::Setup;

/// Steps a second.
const PACES: [u32; 6] = [1, 2, 5, 10, 20, 50];
/// How many steps the plots look back.
const HISTORY: usize = 120;

pub struct FieldScreen {
    setup: Setup,
    cast: Cast,
    field: Field,
    climate: Option<Climate>,
    step: u64,
    pause_at: Option<u64>,
    is_paused: bool,
    /// An index into `PACES`.
    pace: usize,
    waited: Duration,
    /// For each recent step, the count of grass and then of each species.
    history: VecDeque<Vec<u64>>,
    /// The species that a click adds, as an index into the cast.
    in_hand: usize,
    knobs: Knobs,
    map: Map,
}

impl FieldScreen {
    pub fn new(setup: Setup, cast: Cast, pause_at: Option<u64>) -> Self {
        let mut screen = Self {
            field: setup.field(&cast),
            climate: setup.climate(),
            setup,
            cast,
            step: 0,
            pause_at,
            is_paused: pause_at == Some(0),
            pace: 2,
            waited: Duration::ZERO,
            history: VecDeque::new(),
            in_hand: 0,
            knobs: Knobs::default(),
            map: Map::default(),
        };
        screen.record();
        screen
    }

    fn advance(&mut self) {
        forecast::step(&mut self.field, self.climate.as_mut());
        self.step += 1;
        self.is_paused |= self.pause_at == Some(self.step);
        self.record();
    }

    fn record(&mut self) {
        let animals = self
            .cast
            .members
            .iter()
            .map(|member| member.count(&self.field));
        let counts = [self.field.grass_count()].into_iter().chain(animals);
        self.history
            .push_back(counts.map(|count| count as u64).collect());
        if self.history.len() > HISTORY {
            self.history.pop_front();
        }
    }

    /// Counts again after the player has added animals.
    fn recount(&mut self) {
        self.history.pop_back();
        self.record();
    }

    fn release(&mut self, index: usize) {
        if let Some(member) = self.cast.members.get(index) {
            self.in_hand = index;
            self.field.release(member.species);
            self.recount();
        }
    }

    fn restart(&mut self) {
        self.setup.parameters = self.field.parameters;
        self.setup.seed = self.setup.seed.wrapping_add(1);
        (self.field, self.step) = (self.setup.field(&self.cast), 0);
        self.climate = self.setup.climate();
        self.history.clear();
        self.record();
    }

    fn mouse(&mut self, button: Button, point: Position) {
        if self.knobs.select_at(point) {
            let is_up = matches!(button, Button::Left | Button::WheelUp);
            self.knobs
                .turn(&mut self.field.parameters, if is_up { 1 } else { -1 });
        } else if let (Button::Left, Some(cell), Some(member)) = (
            button,
            self.map.cell_at(point),
            self.cast.members.get(self.in_hand),
        ) {
            self.field
                .add(cell, Animal::new(member.species, &self.field.parameters));
            self.recount();
        }
    }

    /// A labelled plot for each population, since lines that cross cannot be told apart without
    /// colour. One that has been absent all along gets only its label.
    fn draw_plots(&self, area: Rect, buffer: &mut Buffer) {
        let animals = self.cast.members.iter().zip(1..).map(|(member, key)| {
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
            "  \" grass".to_string(),
            Color::Green,
            self.cast.grass_author,
        );
        let series: Vec<_> = [grass].into_iter().chain(animals).collect();
        let counts = |index: usize| {
            self.history
                .iter()
                .map(|counts| counts[index])
                .collect::<Vec<_>>()
        };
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
    const KEYS: &str = "space pause  s step  < > speed  arrows + - tune  1-9 let in";
    const HELP: &str = "\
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
Once the grass is your own, the field starts with your species alone.";

    fn title(&self) -> String {
        let pace = if self.is_paused {
            "paused".to_string()
        } else {
            format!("{} a second", PACES[self.pace])
        };
        let sky = self.climate.as_ref().and_then(|climate| climate.sky);
        let sky = sky.map_or(String::new(), |sky| format!("  {sky:?}").to_lowercase());
        format!(
            "Field  seed {}  step {}{sky}  {pace}",
            self.setup.seed, self.step
        )
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        // The plots take the room that the field leaves.
        let spare = area
            .width
            .saturating_sub(self.field.size().width as u16 * 2 + 2);
        let side = Constraint::Length(spare.clamp(knobs::WIDTH + 2, 62));
        let [field, side] = area.layout(&Layout::horizontal([Constraint::Fill(1), side]));
        let [plots, table] = side.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(knobs::HEIGHT + 2),
        ]));
        self.map = Map::draw(&self.field, field, buffer);
        let mut boxed = |title, area| {
            let block = Block::bordered().title(title);
            (&block).render(area, buffer);
            block.inner(area)
        };
        let (plots, table) = (boxed(" Populations ", plots), boxed(" Parameters ", table));
        self.draw_plots(plots, buffer);
        self.knobs.draw(self.field.parameters, table, buffer);
    }

    fn input(&mut self, input: Input) {
        let key = match input {
            Input::Mouse(button, point) => return self.mouse(button, point),
            Input::Key(key) => key,
        };
        match key {
            KeyCode::Char(' ') => self.is_paused = !self.is_paused,
            KeyCode::Char('s') => {
                self.is_paused = true;
                self.advance();
            }
            KeyCode::Char('<') => self.pace = self.pace.saturating_sub(1),
            KeyCode::Char('>') => self.pace = (self.pace + 1).min(PACES.len() - 1),
            KeyCode::Char('+' | '=') => self.knobs.turn(&mut self.field.parameters, 1),
            KeyCode::Char('-') => self.knobs.turn(&mut self.field.parameters, -1),
            KeyCode::Char('r') => self.restart(),
            KeyCode::Char(digit @ '1'..='9') => self.release(digit as usize - '1' as usize),
            KeyCode::Left => self.knobs.walk(-1, 0),
            KeyCode::Right => self.knobs.walk(1, 0),
            KeyCode::Up => self.knobs.walk(0, -1),
            KeyCode::Down => self.knobs.walk(0, 1),
            _ => {}
        }
    }

    fn tick(&mut self, elapsed: Duration) -> bool {
        self.waited += elapsed;
        let is_due = !self.is_paused && self.waited >= Duration::from_secs(1) / PACES[self.pace];
        if is_due {
            // No catching up: a field too large for its pace must still answer the keys.
            self.waited = Duration::ZERO;
            self.advance();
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
    use crate::setup::Options;

    const GRASS: &str = "grass_creation=yours grass_evolve=yours grass_eaten=yours";
    const ANIMALS: &str =
        "animal_life=yours animal_eat=yours animal_reproduce=yours animal_move=yours";

    fn game(options: &str, credits: &str) -> Frame<FieldScreen> {
        let options = Options::parse_from(format!("play --seed 3 {options}").split_whitespace());
        let credits = Credits::parse(credits);
        let setup = Setup::new(&options, &credits).unwrap();
        Frame::new(
            FieldScreen::new(setup, Cast::new(&credits), options.steps),
            credits,
        )
    }

    fn present(frame: &Frame<FieldScreen>) -> Vec<&'static str> {
        let members = frame.screen.cast.members.iter();
        members
            .filter(|m| m.count(&frame.screen.field) > 0)
            .map(|m| m.look.name)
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
                .cast
                .members
                .is_empty()
        );
    }

    #[test]
    fn time_passes_at_the_chosen_pace_until_a_pause() {
        let mut frame = game("--steps 2", "");
        assert!(!frame.tick(Duration::from_millis(150)));
        frame.type_keys(">");
        let ticks = [0, 100, 100].map(|millis| frame.tick(Duration::from_millis(millis)));
        assert_eq!((ticks, frame.screen.step), ([true, true, false], 2));
    }

    #[test]
    fn parameters_stay_in_their_ranges() {
        let mut frame = game("", "");
        frame.type_keys(&"+".repeat(200));
        frame.input(Input::Key(KeyCode::Down));
        frame.type_keys(&"+".repeat(200));
        let grass = frame.screen.field.parameters.grass;
        assert_eq!(
            (grass.lifespan, grass.probability),
            (Lifespan::Endless, Probability::percent(100))
        );
        frame.input(Input::Key(KeyCode::Up));
        frame.type_keys(&"-".repeat(200));
        assert_eq!(
            frame.screen.field.parameters.grass.lifespan,
            Lifespan::Steps(1)
        );
    }
}
