//! Times `review` in Chromium, on a generated class and on one ten times as large.
//!
//! `cargo bench -p instructor --bench review --profile dev [-- STUDENTS TRACK]`
//!
//! It needs Linux, and `npm ci` in `docs/tests`. It takes 200 students of `ants` unless told
//! otherwise. The classes stay in `target`, so a second run need not judge them again.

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
    let track = Target::resolve(&kit.tracks, name)?.track();
    let folder = kit.root.join(format!("target/review-{name}-{count}"));
    let [class, rubric] = ["class.zip", "rubric.toml"].map(|name| folder.join(name));
    let students = generate::class(&kit, track, count, &class)?;
    fs::write(&rubric, "format = 1\n[manual]\nreport = 3\noral = 2\n")?;
    let run = |command: &mut Command| {
        let status = command.current_dir(&kit.root).status()?;
        ensure!(status.success(), "{command:?} failed");
        Ok(())
    };

    let mut browser = Command::new("node");
    browser.arg("docs/tests/review.bench.js");
    for size in [count, 10 * count] {
        // The larger class repeats the smaller, so a search for copies would flag everybody.
        generate::download(track, students.iter().cycle().take(size), &class)?;
        let out = folder.join(format!("out-{size}"));
        for earlier in ["marking.toml", "store-v1/marking.toml"] {
            let _ = fs::remove_file(out.join(earlier));
        }
        let mut grade = Command::new(env!("CARGO"));
        grade.args(["xtask", "grade", "--no-copies", "--track", name]);
        grade.arg(&class).arg("--rubric").arg(&rubric);
        run(grade.arg("--out").arg(&out).stdout(Stdio::null()))?;
        browser.arg(out);
    }
    run(&mut browser)
}
