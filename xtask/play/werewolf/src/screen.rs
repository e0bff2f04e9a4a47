//! The werewolf game in a terminal: the players, the story so far, and the human player's choices.

use play_console::{Button, Input, Screen, tr, tr_const};
use rand::SeedableRng;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Paragraph, Widget, Wrap};
use werewolf::{Ask, Camp, Card, Dice, Game, Seat, Setup, known_card};

use crate::story::{self, name, role};

/// The choices are laid out in this many columns.
const COLUMNS: usize = 3;

pub struct Table {
    setup: Setup,
    seed: u64,
    /// `None` while the human player chooses a role.
    game: Option<Game>,
    selected: usize,
    /// How many lines the story is scrolled up from its end.
    scrolled: usize,
    buttons: Vec<Rect>,
}

#[derive(Clone, Copy)]
enum Choice {
    Deal(Option<Card>),
    Answer(Option<Seat>),
    Again,
}

impl Table {
    pub fn new(setup: Setup, seed: u64) -> Self {
        Self {
            setup,
            seed,
            game: None,
            selected: 0,
            scrolled: 0,
            buttons: Vec::new(),
        }
    }

    pub fn deal(&mut self, card: Option<Card>) {
        let game = Game::new(Setup { card, ..self.setup }, Dice::seed_from_u64(self.seed));
        let reason = tr!("`deck` gave no cards for this many players, or none for your role");
        self.game = Some(game.expect(&reason));
        self.play_until_asked();
    }

    /// Plays on until the human player must choose. If they are dead, pauses at each death instead.
    fn play_until_asked(&mut self) {
        let Some(game) = &mut self.game else { return };
        let living = game.village().living().len();
        while game.winner().is_none() && game.question(game.person()).is_none() {
            if !game.village().is_alive(game.person()) && game.village().living().len() < living {
                break;
            }
            game.advance(None);
        }
    }

    fn menu(&self) -> (String, Vec<(String, Choice)>) {
        let Some(game) = &self.game else {
            let cards = [
                Card::Peasant,
                Card::FortuneTeller,
                Card::LittleGirl,
                Card::WereWolf,
            ];
            let deal =
                |card: Option<Card>| (card.map_or_else(|| tr!("any"), role), Choice::Deal(card));
            return (
                tr!("Which role will you play?"),
                cards
                    .map(Some)
                    .into_iter()
                    .chain([None])
                    .map(deal)
                    .collect(),
            );
        };
        if let Some(camp) = game.winner() {
            let is_wolf = game.village().card(game.person()) == Card::WereWolf;
            let prompt = if is_wolf == (camp == Camp::Wolves) {
                tr!("Your camp has won!")
            } else {
                tr!("Your camp has lost.")
            };
            return (prompt, vec![(tr!("play again"), Choice::Again)]);
        }
        let Some(question) = game.question(game.person()) else {
            return (
                tr!("You are dead."),
                vec![(tr!("watch on"), Choice::Answer(None))],
            );
        };
        let label = |answer: Option<Seat>| match (question.ask, answer) {
            (Ask::Spy, Some(_)) => tr!("spy"),
            (Ask::Spy, None) => tr!("sleep"),
            (_, Some(seat)) => name(game, seat),
            (_, None) => tr!("nobody"),
        };
        let prompt = match question.ask {
            Ask::Look => tr!("Whose card do you look at?"),
            Ask::Hunt => tr!("Whom does the pack attack?"),
            Ask::Spy => tr!("Do you spy on the wolves? They may catch you."),
            Ask::Accuse => tr!("Whom do you accuse of being a wolf?"),
            Ask::Vote => tr!("Whom do you vote against?"),
        };
        let choices = question
            .choices
            .iter()
            .map(|&answer| (label(answer), Choice::Answer(answer)));
        (prompt, choices.collect())
    }

    fn choose(&mut self, index: usize) {
        let Some(&(_, choice)) = self.menu().1.get(index) else {
            return;
        };
        (self.selected, self.scrolled) = (0, 0);
        // Until the next redraw, a click on an old button would pick the wrong choice.
        self.buttons.clear();
        match (choice, &mut self.game) {
            (Choice::Deal(card), _) => self.deal(card),
            (Choice::Answer(answer), Some(game)) => {
                let was_alive = game.village().is_alive(game.person());
                game.advance(answer);
                if was_alive == game.village().is_alive(game.person()) {
                    self.play_until_asked();
                }
            }
            _ => *self = Self::new(self.setup, self.seed.wrapping_add(1)),
        }
    }

    fn walk(&mut self, by: isize) {
        self.selected = self
            .selected
            .saturating_add_signed(by)
            .min(self.menu().1.len().saturating_sub(1));
    }

    fn players(&self) -> Vec<Line<'static>> {
        let Some(game) = &self.game else {
            return Vec::new();
        };
        let (village, seen) = (game.village(), game.seen_by(game.person()));
        let line = |seat| {
            let card = known_card(&seen, seat).or(game.winner().map(|_| village.card(seat)));
            let text = format!("{:11}{}", name(game, seat), card.map_or("?".into(), role));
            match (village.is_alive(seat), card) {
                (false, _) => Line::from(format!("† {text}").dark_gray()),
                (true, Some(Card::WereWolf)) => Line::from(format!("  {text}").red()),
                (true, _) => Line::from(format!("  {text}")),
            }
        };
        village.seats().into_iter().map(line).collect()
    }

    fn draw_story(&mut self, area: Rect, buffer: &mut Buffer) {
        let lines = self
            .game
            .as_ref()
            .map_or_else(|| vec![Line::from(introduction())], story::lines);
        let block = Block::bordered().title(format!(" {} ", tr!("The story")));
        let inner = block.inner(area);
        let story = Paragraph::new(lines).wrap(Wrap { trim: true });
        let hidden = story
            .line_count(inner.width)
            .saturating_sub(inner.height.into());
        self.scrolled = self.scrolled.min(hidden);
        story
            .scroll(((hidden - self.scrolled) as u16, 0))
            .block(block)
            .render(area, buffer);
    }
}

fn introduction() -> String {
    tr!(
        "Werewolves hide in the village, and each night they take a victim. Each morning the \
         village votes to eliminate one suspect. A camp wins when the other is gone."
    )
}

impl Screen for Table {
    const KEYS: &str = tr_const!("arrows choose  enter or click confirm  PgUp PgDn story");
    const HELP: &str = tr_const!(
        "\
Each night:
  the fortune teller looks at one card;
  the wolves, who know each other, attack one villager;
  the little girl may spy. If she is caught she dies in the victim's place;
  if not, she learns who one of the wolves is.

Each morning, players may accuse someone, and then everyone votes. The most
votes eliminates. A tie is voted again among the tied, and a second tie
eliminates nobody. The dead show their card.

The computer's players know only what their role has seen. They weigh
accusations and past votes. Wolves bluff, and hunt those who name them.

arrows, enter, click      choose
page up, page down, wheel read the story"
    );

    fn title(&self) -> String {
        tr!(
            "Loups-garous  {count} players  seed {seed}",
            count = self.setup.players,
            seed = self.seed
        )
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        let (prompt, choices) = self.menu();
        let rows = choices.len().div_ceil(COLUMNS) as u16;
        let [players, right] = area.layout(&Layout::horizontal([
            Constraint::Length(29),
            Constraint::Fill(1),
        ]));
        let [story, menu] = right.layout(&Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(rows + 2),
        ]));
        Paragraph::new(self.players())
            .block(Block::bordered().title(format!(" {} ", tr!("The village"))))
            .render(players, buffer);
        self.draw_story(story, buffer);

        let block = Block::bordered().title(format!(" {prompt} ").bold());
        let inner = block.inner(menu);
        block.render(menu, buffer);
        let width = inner.width / COLUMNS as u16;
        self.buttons.clear();
        for (index, (label, _)) in choices.into_iter().enumerate() {
            let (column, row) = ((index % COLUMNS) as u16, (index / COLUMNS) as u16);
            let button = Rect::new(inner.x + column * width, inner.y + row, width, 1);
            if index == self.selected {
                format!("[{label}]").reversed().render(button, buffer)
            } else {
                format!(" {label}").render(button, buffer)
            }
            self.buttons.push(button);
        }
    }

    fn input(&mut self, input: Input) {
        match input {
            Input::Key(KeyCode::Left) => self.walk(-1),
            Input::Key(KeyCode::Right | KeyCode::Tab) => self.walk(1),
            Input::Key(KeyCode::Up) => self.walk(-(COLUMNS as isize)),
            Input::Key(KeyCode::Down) => self.walk(COLUMNS as isize),
            Input::Key(KeyCode::Enter | KeyCode::Char(' ')) => self.choose(self.selected),
            Input::Key(KeyCode::PageUp) | Input::Mouse(Button::WheelUp, _) => self.scrolled += 5,
            Input::Key(KeyCode::PageDown) | Input::Mouse(Button::WheelDown, _) => {
                self.scrolled = self.scrolled.saturating_sub(5)
            }
            Input::Mouse(Button::Left, point) => {
                if let Some(index) = self
                    .buttons
                    .iter()
                    .position(|button| button.contains(point))
                {
                    self.choose(index);
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;
    use play_console::{Credits, Frame};

    use super::*;

    fn table(players: usize) -> Frame<Table> {
        let setup = Setup {
            players,
            card: None,
            catch_chance: 0.25,
        };
        Frame::new(Table::new(setup, 5), Credits::default())
    }

    #[test]
    fn a_role_is_chosen_with_the_mouse() {
        let mut frame = table(9);
        let menu = frame.text(80, 24);
        frame.input(Input::Mouse(Button::Left, (50, 20).into()));
        frame.type_keys("\n");
        assert_snapshot!(menu + &frame.text(80, 24));
    }

    #[test]
    fn eighteen_players_fit_and_wolves_know_each_other() {
        let mut frame = table(18);
        frame.screen.deal(Some(Card::WereWolf));
        frame.input(Input::Key(KeyCode::Down));
        assert_snapshot!(frame.text(80, 24));
    }

    #[test]
    fn every_role_can_play_to_the_end() {
        for card in [
            Card::Peasant,
            Card::FortuneTeller,
            Card::WereWolf,
            Card::LittleGirl,
        ] {
            let mut frame = table(7);
            frame.screen.deal(Some(card));
            let ends = (0..50).any(|_| {
                frame.type_keys("\n");
                frame.text(80, 24).contains("Your camp has")
            });
            assert!(ends, "{card:?}");
            if card == Card::LittleGirl {
                assert_snapshot!(frame.text(80, 24));
            }
        }
    }
}
