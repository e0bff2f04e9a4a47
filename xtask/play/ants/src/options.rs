//! The command line.

use std::fmt;
use std::path::PathBuf;

use ants::{Food, Layout};
use clap::{Parser, ValueEnum, value_parser};
use play_console::Seed;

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
    /// The command line first, then what a script `saved`, then the defaults.
    pub fn setup(&self, saved: &Choices) -> Setup {
        let (given, usual) = (&self.choices, Layout::default());
        // A script must give the same game each time that it is run.
        let seed = given
            .seed
            .given()
            .or(saved.seed.given())
            .or(self.script.as_ref().map(|_| 0));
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

/// The options that give this setup again.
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
