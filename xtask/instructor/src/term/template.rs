//! Writes the plan that `course init` starts from.

use std::path::Path;

use anyhow::{Result, ensure};
use chrono::{Days, NaiveDate};
use xtask::disk::write_atomically;

use super::{Class, PLAN};

/// In the template, `@N` stands for the Friday of week N.
const TEMPLATE: &str = include_str!("template.toml");
const WEEKS: u64 = 12;

/// Writes a plan whose first week has the day `start`, and an empty roster if there is none.
pub fn write_template(folder: &Path, start: NaiveDate) -> Result<()> {
    let (plan, roster) = (folder.join(PLAN), folder.join(Class::FILE));
    ensure!(
        !plan.exists(),
        "{} is already there, and is kept. For another course, name its folder with `--course DIR`.",
        plan.display()
    );
    let monday = start.week(chrono::Weekday::Mon).first_day();
    let mut text = TEMPLATE.to_string();
    // From the last week, since `@1` is also the start of `@12`.
    for week in (1..=WEEKS).rev() {
        text = text.replace(
            &format!("@{week}"),
            &(monday + Days::new(7 * week - 3)).to_string(),
        );
    }
    if !roster.exists() {
        write_atomically(&roster, b"login,name,email,group,handle\n")?;
    }
    write_atomically(&plan, text.as_bytes())
}
