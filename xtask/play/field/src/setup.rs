//! The field game's command-line options, and the starting field that they describe.

use clap::builder::RangedU64ValueParser;
use clap::{Parser, ValueEnum};
use field::{Dice, Field, Parameters, Probability, Size};
use play_console::{Author, Credits, Seed, probability, tr};
use rand::SeedableRng;

use crate::cast::{Cast, GRASS_STEPS, Member, SHEEP_STEP, WOLF_STEP};
use crate::forecast::{Climate, Forecast, WEATHER_STEP};

/// Grass, sheep and wolves, on your code. Add --solutions to run the solutions instead.
#[derive(Parser)]
#[command(bin_name = "cargo xtask play field", allow_negative_numbers = true)]
pub struct Options {
    /// The numbers to start from
    #[arg(long, default_value = "balanced", ignore_case = true)]
    preset: Preset,
    /// Cells across, from 1 to 1000
    #[arg(long, default_value_t = 60, value_parser = range(1, Field::LONGEST_SIDE))]
    width: usize,
    /// Cells down, from 1 to 1000
    #[arg(long, default_value_t = 40, value_parser = range(1, Field::LONGEST_SIDE))]
    height: usize,
    /// Sheep at the start, up to 250000
    #[arg(long, value_parser = range(0, Field::MOST_ANIMALS / 2))]
    sheep: Option<usize>,
    /// Wolves at the start, up to 250000
    #[arg(long, value_parser = range(0, Field::MOST_ANIMALS / 2))]
    wolves: Option<usize>,
    /// The chance that grass grows in a step
    #[arg(long, value_name = "P", value_parser = probability)]
    grass_probability: Option<f64>,
    /// The chance that a sheep has a young in a step
    #[arg(long, value_name = "P", value_parser = probability)]
    sheep_probability: Option<f64>,
    /// The chance that a wolf has a young in a step
    #[arg(long, value_name = "P", value_parser = probability)]
    wolf_probability: Option<f64>,
    /// Also let this species in at the start. May be repeated
    #[arg(long, value_name = "NAME")]
    with: Vec<String>,
    /// The sky of each step, repeated: s is sun, r rain and f frost. It needs the `weather` step
    #[arg(long, value_name = "LETTERS")]
    weather: Option<Forecast>,
    /// Stop after this many steps
    #[arg(long, value_name = "N")]
    pub steps: Option<u64>,
    /// Print step,grass,sheep,wolves instead of drawing
    #[arg(long, requires = "steps")]
    pub csv: bool,
    #[command(flatten)]
    seed: Seed,
}

#[derive(Clone, Copy, ValueEnum)]
enum Preset {
    Balanced,
    Classic,
}

fn range(least: usize, most: usize) -> RangedU64ValueParser<usize> {
    (least as u64..=most as u64).into()
}

/// All that decides a run.
#[derive(Debug, Clone)]
pub struct Setup {
    pub size: Size,
    pub parameters: Parameters,
    pub seed: u64,
    /// The species that are let in at the start, as indices into the cast.
    pub starters: Vec<usize>,
    pub forecast: Option<Forecast>,
    /// The step after which the run pauses.
    pub pause_at: Option<u64>,
}

impl Setup {
    pub fn new(options: &Options, credits: &Credits) -> Result<Self, String> {
        credits.require(&GRASS_STEPS)?;
        if options.weather.is_some() {
            credits.require(&[WEATHER_STEP])?;
        }
        let cast = Cast::new(credits);
        let names: Vec<_> = cast.members.iter().map(|member| member.look.name).collect();
        if let Some(twice) = (0..names.len()).find(|&index| names[..index].contains(&names[index]))
        {
            return Err(tr!(
                "two species are named `{name}`. Rename the one in {step}.",
                name = names[twice],
                step = cast.members[twice].step
            ));
        }
        let is_named = |member: &Member, name: &String| {
            member
                .look
                .name
                .eq_ignore_ascii_case(&name.replace(['-', '_'], " "))
                || member.look.name == name
        };
        if let Some(name) = options
            .with
            .iter()
            .find(|name| !cast.members.iter().any(|m| is_named(m, name)))
        {
            return Err(tr!(
                "no species is named `{name}`. Those written so far are: {names}",
                name = name,
                names = names.join(", ")
            ));
        }
        // Once the student has written the grass, the screen starts with only their own species.
        let is_a_showcase = !options.csv && cast.grass_author == Author::Student;
        let starts = |member: &Member| {
            let is_theirs = member.author == Author::Student && !options.csv;
            let by_default = match member.step {
                SHEEP_STEP => !is_a_showcase || options.sheep.is_some(),
                WOLF_STEP => !is_a_showcase || options.wolves.is_some(),
                _ => false,
            };
            is_theirs || by_default || options.with.iter().any(|name| is_named(member, name))
        };
        Ok(Self {
            size: Size {
                width: options.width,
                height: options.height,
            },
            parameters: options.parameters()?,
            seed: options.seed.or_random(),
            forecast: options.weather.clone(),
            pause_at: options.steps,
            starters: (0..cast.members.len())
                .filter(|&index| starts(&cast.members[index]))
                .collect(),
        })
    }

    /// The weather over a new field, if the run has any.
    pub fn climate(&self) -> Option<Climate> {
        self.forecast.as_ref().map(Climate::new)
    }

    pub fn field(&self, cast: &Cast) -> Field {
        let mut field = Field::new(self.size, self.parameters, Dice::seed_from_u64(self.seed));
        for &index in &self.starters {
            field.release(cast.members[index].species);
        }
        field
    }
}

impl Options {
    fn parameters(&self) -> Result<Parameters, String> {
        let mut all = match self.preset {
            Preset::Balanced => Parameters::BALANCED,
            Preset::Classic => Parameters::CLASSIC,
        };
        all.sheep.head_count = self.sheep.unwrap_or(all.sheep.head_count);
        all.wolf.head_count = self.wolves.unwrap_or(all.wolf.head_count);
        for (given, slot) in [
            (self.grass_probability, &mut all.grass.probability),
            (self.sheep_probability, &mut all.sheep.reproduction),
            (self.wolf_probability, &mut all.wolf.reproduction),
        ] {
            if let Some(value) = given {
                *slot = Probability::new(value).map_err(|_| {
                    tr!(
                        "`Probability::new`, in field/grass_creation, refuses {value}",
                        value = value
                    )
                })?;
            }
        }
        Ok(all)
    }
}
