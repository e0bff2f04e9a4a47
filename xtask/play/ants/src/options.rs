//! The ants game's command-line options, which a saved script or the web page can also give.

use std::path::PathBuf;
use std::{fmt, fs};

use ants::{Food, Layout};
use clap::{Parser, ValueEnum, value_parser};
use play_console::{Seed, tr};
use serde::{Deserialize, Serialize};

/// Ants vs. SomeBees, on your code. Add --solutions to run the solutions instead.
#[derive(Parser)]
#[command(bin_name = "cargo xtask play ants", allow_negative_numbers = true)]
#[command(group = clap::ArgGroup::new("moves").args(["script", "auto"]).multiple(true))]
pub struct Options {
    #[command(flatten)]
    pub choices: Choices,
    /// Replay the moves of this file. A saved game brings its own options
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Let the player of the `strategy` step move
    #[arg(long)]
    pub auto: bool,
    /// Play to the end with no screen, and print the result
    #[arg(long, requires = "moves")]
    pub json: bool,
}

// The options that make one game differ from another. A saved script has them too.
#[derive(Debug, Default, clap::Args)]
pub struct Choices {
    /// The bees [default: test]
    #[arg(long, ignore_case = true)]
    hive: Option<HiveName>,
    /// How many tunnels, from 1 to 20 [default: 1]
    #[arg(long, value_parser = value_parser!(u8).range(1..=20))]
    tunnels: Option<u8>,
    /// Places in a tunnel, from 1 to 50 [default: 8]
    #[arg(long, value_parser = value_parser!(u8).range(1..=50))]
    length: Option<u8>,
    /// One place in this many is water; 0 for none [default: 0]
    #[arg(long)]
    moat: Option<usize>,
    /// Food at the start [default: 2]
    #[arg(long)]
    food: Option<u32>,
    #[command(flatten)]
    seed: Seed,
}

/// Choices that come from a script's header or from the page, and not from the command line.
#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Written {
    #[command(flatten)]
    choices: Choices,
}

/// A file of moves, not yet parsed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Script {
    /// The file's name, for messages.
    pub name: String,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum HiveName {
    Test,
    Full,
    Insane,
    /// The hive of the `new_bees` step
    Swarm,
    /// The full hive, with bees of the `mutant_bees` step
    Mutants,
}

/// All that decides a game, apart from the moves.
#[derive(Debug, Clone, Copy)]
pub struct Setup {
    pub hive: HiveName,
    pub layout: Layout,
    pub seed: u64,
}

impl Options {
    pub fn read_script(&self) -> Result<Option<Script>, String> {
        let Some(path) = &self.script else {
            return Ok(None);
        };
        let name = path.display().to_string();
        let bytes = fs::read(path)
            .map_err(|error| tr!("cannot read {file}: {error}", file = name, error = error))?;
        let text = play_console::decode(&bytes);
        Ok(Some(Script { name, text }))
    }
}

impl Choices {
    /// Reads options such as `--hive full --tunnels 3`.
    pub fn parse(options: &str) -> Result<Self, String> {
        let written = Written::try_parse_from(options.split_whitespace());
        written.map(|written| written.choices).map_err(|error| {
            let reason = error.to_string();
            let first = reason.lines().next().unwrap_or_default();
            first.trim_start_matches("error: ").to_string()
        })
    }

    /// Resolves each option from these choices, then from a script's `saved` ones, then the
    /// default.
    pub fn setup(&self, saved: Option<&Choices>) -> Setup {
        let (given, usual, none) = (self, Layout::default(), Self::default());
        // A script must give the same game each time that it is run.
        let script_seed = saved.map(|saved| saved.seed.given().unwrap_or(0));
        let (seed, saved) = (given.seed.given().or(script_seed), saved.unwrap_or(&none));
        Setup {
            hive: given.hive.or(saved.hive).unwrap_or(HiveName::Test),
            layout: Layout {
                tunnels: given
                    .tunnels
                    .or(saved.tunnels)
                    .map_or(usual.tunnels, usize::from),
                length: given
                    .length
                    .or(saved.length)
                    .map_or(usual.length, usize::from),
                moat: given.moat.or(saved.moat).unwrap_or(usual.moat),
                food: given.food.or(saved.food).map_or(usual.food, Food),
            },
            seed: seed.unwrap_or_else(|| given.seed.or_random()),
        }
    }
}

impl fmt::Display for HiveName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// Writes the setup as command-line options.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Layout {
            tunnels,
            length,
            moat,
            food: Food(food),
        } = self.layout;
        let Self { hive, seed, .. } = self;
        write!(
            f,
            "--hive {hive} --tunnels {tunnels} --length {length} --moat {moat} --food {food} --seed {seed}"
        )
    }
}
