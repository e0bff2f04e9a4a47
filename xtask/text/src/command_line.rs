//! A command line whose help and errors are in the current language.

use std::process;

use clap::{ArgMatches, Command};

use crate::{Language, tr_const, translated};

/// What clap writes by itself. Its errors and its help are translated line by line.
const _OF_CLAP: [&str; 22] = [
    tr_const!("Usage: {usage}"),
    tr_const!("Commands:"),
    tr_const!("Arguments:"),
    tr_const!("Options:"),
    tr_const!("Print help"),
    tr_const!("Print help (see more with '--help')"),
    tr_const!("Print help (see a summary with '-h')"),
    tr_const!("Print version"),
    tr_const!("Print this message or the help of the given subcommand(s)"),
    tr_const!("{help} [default: {value}]"),
    tr_const!("{help} [possible values: {values}]"),
    tr_const!("Possible values:"),
    tr_const!("For more information, try '--help'."),
    tr_const!("error: unexpected argument '{name}' found"),
    tr_const!("error: unrecognized subcommand '{name}'"),
    tr_const!("error: the following required arguments were not provided:"),
    tr_const!("error: invalid value '{value}' for '{name}'"),
    tr_const!("error: invalid value '{value}' for '{name}': {reason}"),
    tr_const!("error: a value is required for '{name}' but none was supplied"),
    tr_const!("error: the argument '{name}' cannot be used with '{other}'"),
    tr_const!("  tip: a similar {kind} exists: '{name}'"),
    tr_const!("  tip: to pass '{name}' as a value, use '{remedy}'"),
];

/// Parses the program's arguments, or shows the help or the error and exits.
pub fn matches(command: Command) -> ArgMatches {
    command.try_get_matches().unwrap_or_else(|error| {
        if Language::current().catalogue().is_none() {
            error.exit();
        }
        let text = Vec::from_iter(error.render().to_string().lines().map(line)).join("\n");
        if error.use_stderr() {
            eprintln!("{}", crate::escape_controls(&text));
        } else {
            println!("{text}");
        }
        process::exit(error.exit_code())
    })
}

/// Like [`matches`], for the options of a game.
pub fn parse<Options: clap::Parser>() -> Options {
    Options::from_arg_matches(&matches(Options::command())).unwrap_or_else(|error| error.exit())
}

/// Translates one line, and wraps it. In a list of options, the help comes after the last wide gap.
fn line(text: &str) -> String {
    let (start, words) = match text.rsplit_once("  ") {
        Some((name, help)) if !help.starts_with("tip") => (format!("{name}  "), help),
        _ => (String::new(), text),
    };
    let indent = " ".repeat(start.chars().count());
    let options = textwrap::Options::new(80)
        .initial_indent(&start)
        .subsequent_indent(&indent);
    textwrap::fill(
        &translated(words),
        options
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
}
