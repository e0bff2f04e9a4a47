//! The field game in a browser: the actions that the page sends, and their effects.

use field::Position;
use play_console::web::{Played, WebGame};
use play_console::{Credits, tr};
use serde::{Deserialize, Serialize};

use crate::forecast::WEATHER_STEP;
use crate::knobs::Knob;
use crate::session::Session;
use crate::setup::Setup;
use crate::view::View;

pub struct WebField {
    session: Session,
    credits: Credits,
    /// The last notch of each knob that the player has turned.
    tuned: Vec<(Knob, u32)>,
    /// Why the last action was refused. A tick does not clear it.
    refusal: Option<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Action {
    /// Time has passed.
    Tick,
    /// Play one step, then pause.
    Step,
    Pause {
        is_paused: bool,
    },
    Pace {
        pace: usize,
    },
    Tune {
        knob: Knob,
        notch: u32,
    },
    /// Set the forecast, as in `--weather`. An empty string ends the weather.
    Weather {
        letters: String,
    },
    Release {
        species: String,
    },
    Add {
        species: String,
        x: usize,
        y: usize,
    },
    Again,
    /// What `Again` is recorded as, so that a replay can skip earlier actions.
    Resume {
        seed: u64,
        tuned: Vec<(Knob, u32)>,
        letters: String,
        is_paused: bool,
        pace: usize,
    },
}

impl WebField {
    pub fn new(setup: Setup, credits: &Credits) -> Self {
        Self {
            session: Session::new(setup, credits),
            credits: credits.clone(),
            tuned: Vec::new(),
            refusal: None,
        }
    }

    fn tune(&mut self, knob: Knob, notch: u32) {
        knob.set(&mut self.session.field.parameters, notch);
        self.tuned.retain(|&(other, _)| other != knob);
        self.tuned.push((knob, notch));
    }

    fn set_weather(&mut self, letters: &str) -> Result<(), String> {
        let forecast = match letters.trim() {
            "" => None,
            letters => {
                self.credits.require(&[WEATHER_STEP])?;
                Some(letters.parse()?)
            }
        };
        self.session.set_forecast(forecast);
        Ok(())
    }

    fn index_of(&self, species: &str) -> Result<usize, String> {
        let index = self.session.cast.named(species);
        index.ok_or_else(|| tr!("no species is named `{name}`", name = species))
    }

    fn try_to(&mut self, action: Action) -> Result<Played<Action>, String> {
        match action {
            Action::Tick if self.session.is_paused => {}
            Action::Tick => self.session.advance(),
            Action::Step => self.session.single_step(),
            Action::Pause { is_paused } => self.session.is_paused = is_paused,
            Action::Pace { pace } => self.session.set_pace(pace),
            Action::Tune { knob, notch } => self.tune(knob, notch),
            Action::Weather { letters } => self.set_weather(&letters)?,
            Action::Release { species } => self.session.release(self.index_of(&species)?),
            Action::Add { species, x, y } => {
                let index = self.index_of(&species)?;
                self.session.add(index, Position { x, y });
            }
            Action::Again => {
                self.session.restart(self.session.next_seed());
                return Ok(Played::NewGame(Action::Resume {
                    seed: self.session.setup.seed,
                    tuned: self.tuned.clone(),
                    letters: self.session.letters(),
                    is_paused: self.session.is_paused,
                    pace: self.session.pace,
                }));
            }
            Action::Resume {
                seed,
                tuned,
                letters,
                is_paused,
                pace,
            } => {
                for (knob, notch) in tuned {
                    self.tune(knob, notch);
                }
                self.session.is_paused = is_paused;
                self.session.set_pace(pace);
                self.session.restart(seed);
                self.set_weather(&letters)?;
            }
        }
        Ok(Played::Move)
    }
}

impl WebGame for WebField {
    type Action = Action;

    fn act(&mut self, action: Action) -> Played<Action> {
        if !matches!(action, Action::Tick) {
            self.refusal = None;
        }
        self.try_to(action).unwrap_or_else(|reason| {
            self.refusal = Some(reason);
            Played::Move
        })
    }

    fn view(&self) -> impl Serialize {
        View::of(&self.session, self.refusal.as_deref())
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use serde_json::{Value, json};

    use super::*;
    use crate::setup::Options;

    fn game(options: &str, credits: &str) -> WebField {
        let options = Options::parse_from(format!("play --seed 3 {options}").split_whitespace());
        let credits = Credits::parse(credits);
        WebField::new(Setup::new(&options, &credits).unwrap(), &credits)
    }

    /// The view after `actions`, which is a list.
    fn after(game: &mut WebField, actions: Value) -> Value {
        for action in serde_json::from_value::<Vec<Action>>(actions).unwrap() {
            game.act(action);
        }
        json!(game.view())
    }

    #[test]
    fn a_cell_has_its_grass_and_its_highest_animal_weak_or_not() {
        let options = "--width 3 --height 1 --sheep 0 --wolves 0 --grass-probability 1";
        let add = |species, x| json!({"do": "add", "species": species, "x": x, "y": 0});
        let actions = [
            add("sheep", 1),
            add("wolf", 2),
            add("sheep", 2),
            add("bear", 3),
        ];
        let view = after(&mut game(options, ""), json!(actions));
        // Grass; grass and a sheep; grass and a wolf, which is born weak.
        assert_eq!(view["cells"], "15;");
        assert_eq!(view["species"][0]["population"]["counts"], json!([2]));
    }

    #[test]
    fn ticks_count_only_between_a_start_and_a_pause() {
        let (mut game, tick) = (game("--steps 2", ""), json!({"do": "tick"}));
        assert_eq!(after(&mut game, json!([tick, tick, tick]))["step"], 2);
        let actions = json!([{"do": "pause", "is_paused": false}, tick, {"do": "step"}, tick]);
        assert_eq!(after(&mut game, actions)["step"], 4);
    }

    #[test]
    fn the_ground_remembers_when_the_forecast_changes() {
        let (mut game, step) = (game("--weather s", ""), json!({"do": "step"}));
        let chance = |view: Value| json!([view["dials"][3]["text"], view["dials"][3]["weathered"]]);
        let mut play = |actions| chance(after(&mut game, actions));
        assert_eq!(play(json!([step])), json!(["0.04", null]));
        assert_eq!(play(json!([step, step])), json!(["0.04", "0.00"]));
        let rain = json!({"do": "weather", "letters": " R "});
        assert_eq!(play(json!([rain, step])), json!(["0.04", "0.08"]));
    }

    #[test]
    fn a_new_run_replays_without_the_actions_before_it() {
        let mut first = game("--grass-probability 0.035", "");
        let before = json!([
            {"do": "tune", "knob": {"row": 0, "column": 1}, "notch": 999},
            {"do": "tune", "knob": {"row": 9, "column": 9}, "notch": 1},
            {"do": "weather", "letters": "sssrf"},
            {"do": "pace", "pace": 99},
            {"do": "step"},
        ]);
        assert_eq!(after(&mut first, before)["dials"][1]["text"], "∞");
        let Played::NewGame(whole) = first.act(Action::Again) else {
            panic!("a new run must cut the replay");
        };
        let mut second = game("--grass-probability 0.035", "");
        second.act(whole);
        let steps = json!(vec![json!({"do": "step"}); 6]);
        assert_eq!(after(&mut second, steps.clone()), after(&mut first, steps));
    }

    #[test]
    fn what_is_unwritten_is_listed_and_refused() {
        let mut game = game("", "wolf=unwritten weather=unwritten");
        let view = after(&mut game, json!([{"do": "release", "species": "wolf"}]));
        assert_eq!(view["missing"], json!([["wolf", "wolf"]]));
        assert_eq!(view["refusal"], "no species is named `wolf`");
        let view = after(&mut game, json!([{"do": "weather", "letters": "s"}]));
        let reason = "this game needs steps that are not written yet: weather";
        assert_eq!(view["refusal"], reason);
    }
}
