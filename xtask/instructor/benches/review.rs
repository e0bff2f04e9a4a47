//! Times `review` in Chromium, on a generated class.
//!
//! `cargo bench -p instructor --bench review --profile dev [-- STUDENTS TRACK]`
//!
//! It needs Linux, and `npm ci` in `docs/tests`. It takes 200 students of `ants` unless told
//! otherwise. The class stays in `target`, so a second run need not judge it again.

#[path = "class/generate.rs"]
#[expect(dead_code, reason = "only the class benchmark reads the faults")]
mod generate;

use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Result, ensure};
use xtask::course::{Kit, Target};

fn main() -> Result<()> {
    let words: Vec<_> = env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let count = words.first().map_or(Ok(200), |word| word.parse())?;
    let name = words.get(1).map_or("ants", String::as_str);
    let kit = Kit::find()?;
    let folder = kit.root.join(format!("target/review-{name}-{count}"));
    let [class, rubric, out] = ["class.zip", "rubric.toml", "out"].map(|name| folder.join(name));
    generate::class(
        &kit,
        Target::resolve(&kit.tracks, name)?.track(),
        count,
        &class,
    )?;
    fs::write(&rubric, "format = 1\n[manual]\nreport = 3\noral = 2\n")?;
    for earlier in ["marking.toml", "store-v1/marking.toml"] {
        let _ = fs::remove_file(out.join(earlier));
    }

    let mut grade = Command::new(env!("CARGO"));
    grade.args(["xtask", "grade", "--track", name]).arg(class);
    grade
        .arg("--rubric")
        .arg(rubric)
        .arg("--out")
        .arg(&out)
        .stdout(Stdio::null());
    let mut browser = Command::new("node");
    browser.arg("docs/tests/review.bench.js").arg(&out);
    for mut command in [grade, browser] {
        ensure!(
            command.current_dir(&kit.root).status()?.success(),
            "{command:?} failed"
        );
    }
    Ok(())
}
