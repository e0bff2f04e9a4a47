//! The book's commands are the program's, and the layers import one way. This crate sees both
//! halves of the program.

use std::path::PathBuf;
use std::{env, fs};

use clap::Command;
use pretty_assertions::assert_eq;
use rstest::rstest;
use xtask::course::Kit;
use xtask::disk::files_under;

fn path(path: &str) -> PathBuf {
    Kit::find().unwrap().root.join(path)
}

fn read(file: &str) -> String {
    user_text::decode(&fs::read(path(file)).unwrap())
}

fn is_instructors(name: &str) -> bool {
    let program = instructor::commands::command_line();
    (program.find_subcommand(name)).is_some_and(|command| !command.is_hide_set())
}

#[rstest]
#[case("reference", xtask::commands::command_line(), false)]
#[case("instructors", instructor::commands::command_line(), true)]
fn the_page_of_options_is_the_programs_help(
    #[case] folder: &str,
    #[case] mut program: Command,
    #[case] for_instructors: bool,
) {
    let mut page =
        "# Every option\n\nThis page is the program's own help. A test keeps it so.\n".to_string();
    program = program.disable_help_subcommand(true);
    program.build();
    for command in program.get_subcommands_mut() {
        let name = command.get_name().to_string();
        if command.is_hide_set() || is_instructors(&name) != for_instructors {
            continue;
        }
        let mut commands = Vec::from_iter(
            command
                .get_subcommands()
                .map(|inner| (format!("{name} {inner}"), inner.clone())),
        );
        if commands.is_empty() {
            commands.push((name, command.clone()));
        }
        for (name, mut command) in commands {
            let help = command.render_help().to_string();
            let help = help
                .lines()
                .map(str::trim_end)
                .collect::<Vec<_>>()
                .join("\n");
            page += &format!("\n## `{name}`\n\n```console\n{help}\n```\n");
        }
    }
    let file = format!("docs/src/{folder}/options.md");
    if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(path(&file), &page).unwrap();
    }
    assert_eq!(read(&file), page, "INSTA_UPDATE=always rewrites {file}");
}

#[test]
fn every_command_in_the_book_is_one_that_the_program_takes() {
    let mut pages = files_under(&path(""), "docs/src").unwrap();
    pages.retain(|page| page.ends_with(".md") && !page.ends_with("options.md"));
    pages.extend(["README.md", "xtask/instructor/src/handout/README.md"].map(String::from));
    let mut count = 0;
    for page in pages {
        let text = read(&page)
            .replace("{}/", "1/")
            .replace("$SLURM_ARRAY_TASK_ID", "1")
            .replace("$SLURM_CPUS_PER_TASK", "1");
        for typed in text.split("cargo xtask ").skip(1) {
            let typed = typed
                .split(['`', '\n', '#', '\'', '>', ':'])
                .next()
                .unwrap();
            // What is in quotes is one word.
            let parts = typed.split('"').zip([" ", "_"].into_iter().cycle());
            let typed: String = parts.map(|(part, gap)| part.replace(' ', gap)).collect();
            let words: Vec<_> = typed.split_whitespace().collect();
            let program = if is_instructors(words[0]) {
                instructor::commands::command_line()
            } else {
                xtask::commands::command_line()
            };
            let parsed = program.no_binary_name(true).try_get_matches_from(&words);
            assert!(parsed.is_ok(), "{page}: {typed}\n{}", parsed.unwrap_err());
            count += 1;
        }
    }
    assert!(count > 100);
}

/// A cargo that cannot read the kit's edition stops at the first member, and prints its path.
#[test]
fn the_first_member_names_the_rust_that_the_kit_needs() {
    let manifest: toml::Table = read("Cargo.toml").parse().unwrap();
    let workspace = &manifest["workspace"];
    let version = workspace["package"]["rust-version"].as_str().unwrap();
    let folder = format!("xtask/needs-rust-{version}-run-rustup-update");
    assert_eq!(workspace["members"][0].as_str(), Some(folder.as_str()));
    assert_eq!(workspace["resolver"].as_str(), Some("2"));
}

/// The table at the top of `lib.rs` gives the order. A grouped import could hide a layer, so
/// only the last layer may have one.
#[rstest]
fn a_layer_imports_only_from_those_before_it(
    #[values("xtask/src", "xtask/instructor/src")] sources: &str,
) {
    let root = read(&format!("{sources}/lib.rs"));
    let layers = root
        .lines()
        .filter_map(|line| line.strip_prefix("//! | [`")?.split('`').next());
    let layers: Vec<_> = layers.collect();
    assert_eq!(layers.len(), root.matches("mod ").count());
    for (index, layer) in layers.iter().enumerate() {
        for file in files_under(&path(""), &format!("{sources}/{layer}")).unwrap() {
            let text = read(&file);
            let uses = |later: &&&str| {
                let grouped = text.contains("\nuse crate::{");
                grouped || text.contains(&format!("crate::{later}"))
            };
            assert_eq!(layers[index + 1..].iter().find(uses), None, "in {file}");
        }
    }
}

/// Otherwise the first `dist` in a fresh clone would spend minutes on `verify`.
#[test]
fn each_public_track_has_been_verified_since_its_last_change() {
    let kit = xtask::course::Kit::find().unwrap();
    let public = instructor::handout::manifests::public_tracks(&kit.read("Cargo.toml").unwrap());
    for name in public.unwrap() {
        let track = kit.tracks.iter().find(|track| track.name.as_str() == name);
        let is_verified = instructor::verify::is_verified(&kit, track.unwrap());
        assert!(
            is_verified,
            "run `cargo xtask verify {name}`, and commit its verified.txt"
        );
    }
}

#[test]
fn each_language_has_every_text_as_it_is_today() {
    let kit = Kit::find().unwrap();
    let languages = user_text::Language::names(&kit.root);
    assert!(languages.contains(&"fr".into()));
    for language in &languages[1..] {
        for file in instructor::translation::Status::of(&kit, language).unwrap() {
            let remedy = format!("run `cargo xtask translate {language}`");
            assert_eq!(file.problems(), [""; 0], "in {}: {remedy}", file.path);
        }
    }
}
