//! Settings for VS Code: rust-analyzer, and a debugger for each track's tests.

use serde_json::{Value, json};
use xtask::course::layout::EDITOR;
use xtask::course::{KitPath, Track};

/// The file with which VS Code or Codespaces gives a student a machine that has Rust.
pub const DEV_CONTAINER: (&str, &str) = (
    ".devcontainer/devcontainer.json",
    include_str!("devcontainer.json"),
);

/// The files of `.vscode`, with their texts.
pub fn settings(tracks: &[&Track]) -> [(KitPath, String); 3] {
    let settings = json!({
        // Check only the student's package, in its own target folder, so `check` never waits for
        // it.
        "rust-analyzer.check.workspace": false,
        "rust-analyzer.cargo.targetDir": true,
        "files.exclude": { ".pristine": true, ".menagerie": true, "target": true, "vendor": true },
        "search.exclude": { "book": true, "xtask": true },
        "files.readonlyInclude": {
            "exercises/*/src/provided/**": true,
            "exercises/*/src/{lib,later_steps}.rs": true,
            "solutions/**": true,
            "tests/**": true,
        },
    });
    let launch = json!({
        "version": "0.2.0",
        "configurations": tracks.iter().flat_map(|track| [
            debugger(track, "a step's test", "--test=steps"),
            debugger(track, "a test of your own", "--lib"),
        ]).collect::<Vec<_>>(),
        "inputs": [{
            "id": "test",
            "type": "promptString",
            "description": "The test's name, or a part of it",
        }],
    });
    let extensions =
        json!({ "recommendations": ["rust-lang.rust-analyzer", "vadimcn.vscode-lldb"] });
    [
        ("settings", settings),
        ("launch", launch),
        ("extensions", extensions),
    ]
    .map(|(name, json)| {
        (
            KitPath::new(EDITOR).join(&format!("{name}.json")),
            format!("{json:#}\n"),
        )
    })
}

fn debugger(track: &Track, what: &str, target: &str) -> Value {
    json!({
        "name": format!("{}: debug {what}", track.name),
        "type": "lldb",
        "request": "launch",
        "cargo": { "args": ["test", "--no-run", format!("--package={}", track.name), target] },
        "args": ["${input:test}", "--nocapture", "--test-threads=1"],
        "cwd": format!("${{workspaceFolder}}/{}", track.paths().package()),
        "env": { "INSTA_UPDATE": "no" },
    })
}
