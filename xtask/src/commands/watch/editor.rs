//! Opens a file at a line in the student's editor. No shell is involved.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use user_text::tr;

use crate::process::{Interrupted, run_in_foreground};
use crate::toolchain::Location;

const VARIABLES: [&str; 2] = ["VISUAL", "EDITOR"];
const VS_CODE: &str = if cfg!(windows) { "code.cmd" } else { "code" };

/// Opens `at` with the editor that the environment names, or else with VS Code.
pub fn open(root: &Path, at: &Location) -> Result<()> {
    let chosen = VARIABLES.into_iter().find_map(|variable| {
        let value = env::var(variable).ok()?;
        (!value.trim().is_empty()).then_some((variable, value))
    });
    let setting = chosen.as_ref().map_or(VS_CODE, |(_, value)| value.trim());
    let (program, arguments) = command_line(setting, at);
    match run_in_foreground(Command::new(program).args(arguments).current_dir(root)) {
        Ok(status) => ensure!(
            status.success(),
            tr!(
                "`{program}` failed ({status}). Open {at} yourself.",
                program = program,
                status = status,
                at = at
            )
        ),
        Err(error) if error.is::<Interrupted>() => return Err(error),
        Err(error) => match &chosen {
            Some((variable, _)) => bail!(tr!(
                "{error}. Correct the environment variable {variable}, or open {at} yourself.",
                error = format!("{error:#}"),
                variable = variable,
                at = at
            )),
            None => bail!(tr!(
                "no editor was found. Open {at} yourself.\nTo use this key, install VS Code's \
                 command `code`, or set the environment variable EDITOR before you start `watch`.",
                at = at
            )),
        },
    }
    Ok(())
}

/// The program that `setting` names, and the arguments that make it open `at`.
fn command_line<'s>(setting: &'s str, at: &Location) -> (&'s str, Vec<String>) {
    let (program, options) = split_program(setting);
    let mut arguments: Vec<String> = options.split_whitespace().map(String::from).collect();
    let name = program.rsplit(['/', '\\']).next().unwrap_or(program);
    let name = name.split('.').next().unwrap_or(name).to_lowercase();
    let (file, line) = (at.file.to_string(), at.line);
    // Students set these options for git. Here they would pause `watch` until the window closes.
    let is_wait = |option: &String| option == "--wait" || option == "-w";
    match name.as_str() {
        "code" | "code-insiders" | "codium" | "cursor" => {
            arguments.retain(|option| !is_wait(option));
            arguments.extend(["-g".to_string(), at.to_string()]);
        }
        "subl" | "zed" => {
            arguments.retain(|option| !is_wait(option));
            arguments.push(at.to_string());
        }
        "hx" | "helix" => arguments.push(at.to_string()),
        "idea" | "rustrover" | "clion" | "kate" => {
            arguments.extend(["--line".to_string(), line.to_string(), file]);
        }
        "notepad++" => arguments.extend([format!("-n{line}"), file]),
        "vi" | "vim" | "nvim" | "gvim" | "nano" | "pico" | "micro" | "emacs" | "emacsclient"
        | "gedit" | "geany" | "kak" | "editor" => arguments.extend([format!("+{line}"), file]),
        // Any other editor might take `+12` for the name of a new file.
        _ => arguments.push(file),
    }
    let is_script = cfg!(windows) && program == "code";
    (if is_script { VS_CODE } else { program }, arguments)
}

/// Splits `setting` into a program and its options. A path with spaces must stand alone or be
/// between quotes.
fn split_program(setting: &str) -> (&str, &str) {
    if Path::new(setting).is_file() {
        return (setting, "");
    }
    let quoted = ['"', '\'']
        .into_iter()
        .find_map(|quote| setting.strip_prefix(quote)?.split_once(quote));
    quoted
        .or_else(|| setting.split_once(char::is_whitespace))
        .unwrap_or((setting, ""))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("vim", "vim", "+7 a.rs")]
    #[case("/usr/bin/emacs -nw", "/usr/bin/emacs", "-nw +7 a.rs")]
    #[case("codium --wait", "codium", "-g a.rs:7")]
    #[case(r#""C:\VS Code\Code.exe" -w"#, r"C:\VS Code\Code.exe", "-g a.rs:7")]
    #[case("hx", "hx", "a.rs:7")]
    #[case("kate", "kate", "--line 7 a.rs")]
    #[case("notepad", "notepad", "a.rs")]
    fn each_editor_is_told_the_line_in_its_own_way(
        #[case] setting: &str,
        #[case] program: &str,
        #[case] arguments: &str,
    ) {
        let (found, words) = command_line(setting, &Location::new("a.rs", 7));
        assert_eq!((found, words.join(" ").as_str()), (program, arguments));
    }
}
