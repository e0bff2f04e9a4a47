//! Random histories of a student who edits, checks and updates in every way, and is interrupted.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::Stdio;
use std::time::Duration;

use pretty_assertions::assert_eq;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rstest::rstest;

use super::course::{Files, Laptop, Week, week};

struct Student {
    laptop: Laptop,
    random: Xoshiro256PlusPlus,
    week: Week,
    /// Every version of each file that a check has seen.
    checked: BTreeMap<String, BTreeSet<String>>,
    /// The work that each file should hold.
    current: BTreeMap<String, String>,
}

impl Student {
    fn edit_and_check(&mut self) {
        let files = self.week.own_files();
        let path = &files[self.random.random_range(0..files.len())];
        // With only a comment added, no compiler is needed.
        let stub = self.laptop.read(&format!(".pristine/{path}"));
        let text = format!("{stub}// {}\n", self.random.random::<u64>());
        self.laptop.write(path, &text);
        self.laptop.run("check").exits(0);
        self.checked
            .entry(path.clone())
            .or_default()
            .insert(text.clone());
        self.current.insert(path.clone(), text);
    }

    fn lose_a_file(&mut self) {
        let Some(path) = self.current.keys().next_back() else {
            return;
        };
        match self.random.random_bool(0.5) {
            true => fs::remove_file(self.laptop.path("home").join(path)).unwrap(),
            false => self.laptop.write(path, ""),
        }
    }

    fn update(&mut self) {
        self.week = Week {
            is_vendored: self.week.is_vendored,
            ..week(self.week.number + 1)
        };
        let is_whole = self.random.random_bool(0.4);
        let files = if is_whole {
            self.week.whole()
        } else {
            self.week.update()
        };
        let laptop = &self.laptop;
        laptop.download(
            &files,
            if self.random.random_bool(0.5) {
                ""
            } else {
                "week/"
            },
        );
        match self.random.random_range(0..8) {
            0 => drop(laptop.run("update ../new.zip").exits(0)),
            1 => {
                let folder = format!("download{}", self.week.number);
                laptop.unpack(&files, &folder);
                laptop.run(&format!("update ../{folder}")).exits(0);
            }
            2 => laptop.unpack(&files, "home"),
            3 => laptop.drag(&files),
            4 => laptop.unpack(&files, "home/unpacked"),
            5 if !is_whole => {
                // "Skip the files that exist."
                let mut new = files.clone();
                new.retain(|path, _| !laptop.path("home").join(path).exists());
                laptop.unpack(&new, "home");
            }
            _ => {
                for _ in 0..3 {
                    let mut update = laptop.command("update ../new.zip");
                    let mut update = update
                        .stdout(Stdio::null())
                        .stderr(Stdio::null())
                        .spawn()
                        .unwrap();
                    std::thread::sleep(Duration::from_micros(self.random.random_range(0..60_000)));
                    update.kill().unwrap();
                    update.wait().unwrap();
                }
                laptop.run("update ../new.zip").exits(0);
            }
        }
    }

    /// Runs `check`, and does what it says until it has nothing to say.
    fn follow_advice(&self) {
        for _ in 0..4 {
            let said = self.laptop.run("check").stderr;
            let mut lines = said.lines().filter(|line| !line.contains("or drop"));
            let Some((_, command)) = lines.find_map(|line| line.split_once("cargo xtask ")) else {
                return;
            };
            let command = command.replace("FILE.zip", "../new.zip").replace('"', "");
            self.laptop.run(&command).exits(0);
        }
        panic!("the advice does not end");
    }

    fn assert_up_to_date(&self) {
        let _ = fs::remove_dir_all(self.laptop.path("home/unpacked"));
        let mut expected = self.week.whole();
        expected
            .extend((self.current.iter()).map(|(path, text)| (path.clone(), text.clone().into())));
        let mut found = self.laptop.files();
        // An update lists no crate that it leaves out, and unpacking removes no file.
        let matters =
            |path: &String| path != handout_update::LIST && !path.starts_with("xtask/src");
        found.retain(|path, _| matters(path) || expected.contains_key(path));
        for files in [&mut expected, &mut found] {
            files.remove(handout_update::LIST);
        }
        assert_eq!(texts(&found), texts(&expected));
    }

    fn assert_every_version_comes_back(&self) {
        for (path, versions) in &self.checked {
            let mut found = BTreeSet::from([self.laptop.read(path)]);
            // The stubs of other weeks may be among them.
            for _ in 0..versions.len() + self.week.number {
                self.laptop.run(&format!("reset {path} --undo"));
                found.insert(self.laptop.read(path));
            }
            assert_eq!(
                Vec::from_iter(versions.difference(&found)),
                [""; 0],
                "{path}"
            );
        }
    }
}

fn texts(files: &Files) -> BTreeMap<&str, String> {
    (files
        .iter()
        .map(|(path, bytes)| (path.as_str(), user_text::decode(bytes))))
    .collect()
}

#[rstest]
fn no_history_loses_a_checked_version(#[values(1, 2, 3, 4, 5, 6)] seed: u64) {
    let week = Week {
        is_vendored: seed.is_multiple_of(2),
        ..week(0)
    };
    let mut student = Student {
        laptop: Laptop::with(&week.whole()),
        random: Xoshiro256PlusPlus::seed_from_u64(seed),
        week,
        checked: BTreeMap::new(),
        current: BTreeMap::new(),
    };
    for _ in 0..40 {
        match student.random.random_range(0..10) {
            0..5 => student.edit_and_check(),
            5 => student.lose_a_file(),
            _ => student.update(),
        }
        student.follow_advice();
        student.assert_up_to_date();
    }
    student.assert_every_version_comes_back();
}
