//! The forecast of `--weather`, and its effect on each step of the simulation.

use std::fmt;
use std::str::FromStr;

use field::{Field, Parameters, Sky, Weather};
use play_console::tr;
use serde::Serialize;

/// The track's step that says what a sky does.
pub const WEATHER_STEP: &str = "weather";

/// One sky per simulation step, in a list that repeats. Never empty.
#[derive(Debug, Clone)]
pub struct Forecast(Vec<Sky>);

impl FromStr for Forecast {
    type Err = String;

    fn from_str(letters: &str) -> Result<Self, Self::Err> {
        let sky = |letter: char| match letter.to_ascii_lowercase() {
            's' => Some(Sky::Sun),
            'r' => Some(Sky::Rain),
            'f' => Some(Sky::Frost),
            _ => None,
        };
        let skies: Option<Vec<Sky>> = letters.chars().map(sky).collect();
        let skies = skies.filter(|skies| !skies.is_empty());
        skies.map(Self).ok_or_else(|| {
            tr!("write a letter for each step: s for sun, r for rain or f for frost, as in sssrrf")
        })
    }
}

/// Writes the forecast as the letters that `--weather` takes.
impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0.iter()).try_for_each(|&sky| f.write_str(&sky_id(sky)[..1]))
    }
}

pub fn sky_label(sky: Sky) -> String {
    match sky {
        Sky::Sun => tr!("sun"),
        Sky::Rain => tr!("rain"),
        Sky::Frost => tr!("frost"),
    }
}

/// The sky as the web page knows it. Its first letter stands for it in `--weather`.
pub fn sky_id(sky: Sky) -> &'static str {
    match sky {
        Sky::Sun => "sun",
        Sky::Rain => "rain",
        Sky::Frost => "frost",
    }
}

/// What the ground looks like, when it is not mild.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    Drought,
    Bloom,
    Snow,
    DeepSnow,
}

impl Ground {
    /// The student's own ground is private, so it is told from what it does to the parameters. One
    /// that changes nothing, such as a drought where no grass grows anyway, cannot be told.
    pub fn behind(usual: Parameters, changed: Parameters) -> Option<Self> {
        let growth = |all: Parameters| all.grass.probability.value();
        let births =
            |all: Parameters| all.sheep.reproduction.value() + all.wolf.reproduction.value();
        if usual.sheep.speed > 0 && changed.sheep.speed == 0 {
            Some(Self::DeepSnow)
        } else if births(usual) > 0.0 && births(changed) == 0.0 {
            Some(Self::Snow)
        } else if growth(usual) > 0.0 && growth(changed) == 0.0 {
            Some(Self::Drought)
        } else {
            (growth(changed) > growth(usual)).then_some(Self::Bloom)
        }
    }
}

/// The weather over one field.
pub struct Climate {
    skies: std::iter::Cycle<std::vec::IntoIter<Sky>>,
    weather: Weather,
    /// The sky of the last step.
    pub sky: Option<Sky>,
    /// The usual parameters at the last step, and what the weather made of them.
    pub effect: Option<(Parameters, Parameters)>,
}

impl Climate {
    pub fn new(forecast: &Forecast) -> Self {
        Self {
            skies: forecast.0.clone().into_iter().cycle(),
            weather: field::s11_weather::weather(),
            sky: None,
            effect: None,
        }
    }

    /// Switches to another forecast. `weather` keeps its memory of the earlier skies.
    pub fn follow(&mut self, forecast: &Forecast) {
        self.skies = forecast.0.clone().into_iter().cycle();
    }
}

/// Plays one step under the next sky, then restores the usual parameters, which the player tunes.
pub fn step(field: &mut Field, climate: Option<&mut Climate>) {
    let usual = field.parameters;
    if let Some(climate) = climate {
        climate.sky = climate.skies.next();
        if let Some(sky) = climate.sky {
            field.parameters = (climate.weather)(sky, usual);
            climate.effect = Some((usual, field.parameters));
        }
    }
    field.step();
    field.parameters = usual;
}

#[cfg(test)]
mod tests {
    use field::Probability;
    use field::notation::meadow;

    use super::*;

    #[test]
    fn the_skies_repeat_and_change_each_step_but_not_the_usual_parameters() {
        let mut climate = Climate::new(&"Sssr".parse().unwrap());
        let grown = [(); 6].map(|()| {
            let mut field = meadow(".");
            field.parameters.grass.probability = Probability::percent(100);
            let usual = field.parameters;
            step(&mut field, Some(&mut climate));
            assert_eq!(field.parameters, usual);
            field.grass_count()
        });
        assert_eq!((grown, climate.sky), ([1, 1, 0, 1, 1, 1], Some(Sky::Sun)));
    }

    #[test]
    fn the_ground_is_told_only_from_what_it_changes() {
        use Ground::{Bloom, DeepSnow, Drought, Snow};
        let grounds = |usual| {
            let mut weather = field::s11_weather::weather();
            let Forecast(skies) = "sssrfffrr".parse().unwrap();
            let ground = |sky| Ground::behind(usual, weather(sky, usual));
            skies.into_iter().filter_map(ground).collect::<Vec<_>>()
        };
        let mut usual = meadow(".").parameters;
        usual.grass.probability = Probability::percent(4);
        usual.sheep.reproduction = Probability::percent(4);
        assert_eq!(grounds(usual), [Drought, Bloom, Snow, Snow, DeepSnow, Snow]);
        usual.grass.probability = Probability::percent(0);
        usual.sheep.speed = 0;
        assert_eq!(grounds(usual), [Snow; 4]);
    }

    #[test]
    fn a_forecast_has_only_known_letters_and_at_least_one() {
        for letters in ["", "sun", "s r"] {
            let error = letters.parse::<Forecast>().unwrap_err();
            assert!(error.contains("s for sun"));
        }
    }
}
