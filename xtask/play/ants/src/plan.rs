//! The plan of a game: its options and scripted moves, checked before the game starts.

use play_console::{Credits, tr};

use crate::options::{Choices, Script, Setup};
use crate::parts;
use crate::script::{self, Order};

#[derive(Debug, Clone)]
pub struct Plan {
    pub setup: Setup,
    pub credits: Credits,
    pub script: Option<Script>,
    /// The moves of the script.
    pub orders: Vec<Order>,
    /// Whether the player of the `strategy` step moves.
    pub is_auto: bool,
}

impl Plan {
    pub fn new(
        given: &Choices,
        script: Option<Script>,
        is_auto: bool,
        credits: &Credits,
    ) -> Result<Self, String> {
        let (name, text) = script.as_ref().map_or(("", ""), |it| (&it.name, &it.text));
        let in_script = |reason| {
            tr!(
                "in the script {file}:\n{reason}",
                file = name,
                reason = reason
            )
        };
        let saved = script::saved_choices(text).map_err(in_script)?;
        let setup = given.setup(script.is_some().then_some(&saved.unwrap_or_default()));
        credits.require(&parts::needs(setup, is_auto))?;
        let orders = script::orders(text, &parts::catalogue(credits), setup.layout);
        Ok(Self {
            setup,
            credits: credits.clone(),
            orders: orders.map_err(in_script)?,
            script,
            is_auto,
        })
    }

    /// The plan for playing again, on the next seed. A script keeps the seed that it was made for.
    pub fn again(&self) -> Self {
        let mut plan = self.clone();
        plan.setup.seed = plan.setup.seed.wrapping_add(self.orders.is_empty().into());
        plan
    }

    /// The plan for these command-line arguments.
    #[cfg(test)]
    pub fn of(arguments: &[&str], credits: &Credits) -> Result<Self, String> {
        use clap::Parser;
        let options = crate::options::Options::parse_from([&["play"], arguments].concat());
        Self::new(
            &options.choices,
            options.read_script()?,
            options.auto,
            credits,
        )
    }
}
