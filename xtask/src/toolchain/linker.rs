//! Finds out how the user's cargo links a program. We call `rustc` directly, and must link in the
//! same way.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::cargo_build::{CargoBuild, configuration_digest};
use crate::cache::Store;
use crate::course::Kit;
use crate::disk::Digest;

/// The linker that cargo is configured with, and its options.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Linker {
    /// The linker, or `None` for the system's default.
    pub program: Option<String>,
    /// The user's `rustflags` that are about linking. The others, such as `-C panic=abort`, must
    /// not change a result.
    pub(super) flags: Vec<String>,
    /// The platform that cargo builds for, if it is not this one.
    target: Option<String>,
}

impl Linker {
    /// Asks cargo by building a probe package. Cached until cargo's configuration changes.
    pub fn of(kit: &Kit) -> Result<Self> {
        let key = Digest::of([b"linker", configuration_digest(kit).as_ref()]);
        Store::of(kit).load_or_save(&key, || {
            let messages = CargoBuild::new(kit, "toolchain-probe", "").run(&|_, _| {})?;
            let variables: Vec<_> = messages.into_iter().flat_map(|found| found.env).collect();
            Ok(Self::from_probe(&variables))
        })
    }

    fn from_probe(variables: &[(String, String)]) -> Self {
        let get = |wanted: &str| {
            let mut all = variables.iter();
            let found = all.find(|(name, _)| name.strip_prefix("PROBED_") == Some(wanted));
            found.map(|(_, value)| value.clone())
        };
        let flags = link_flags(&get("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default());
        let in_flags = flags.windows(2).rev().find_map(|pair| match pair {
            [option, value] if option == "-C" => value.strip_prefix("linker="),
            _ => None,
        });
        let joined = flags
            .iter()
            .rev()
            .find_map(|flag| flag.strip_prefix("-Clinker="));
        Self {
            program: in_flags
                .or(joined)
                .map(String::from)
                .or(get("RUSTC_LINKER")),
            target: get("TARGET").filter(|target| Some(target) != get("HOST").as_ref()),
            flags,
        }
    }

    /// The `rustc` options that select this linker.
    pub(super) fn arguments(&self) -> impl Iterator<Item = String> {
        let program = self.program.iter().map(|name| format!("-Clinker={name}"));
        let target = self.target.iter().map(|name| format!("--target={name}"));
        program.chain(target).chain(self.flags.iter().cloned())
    }
}

/// The linking options in the `encoded` rustflags. They keep the user's spelling so that, if there
/// are no other flags, cargo reuses what it built for the grader.
fn link_flags(encoded: &str) -> Vec<String> {
    let is_about_linking = |option: &str| option.starts_with("link") && !option.contains("lto");
    let mut kept = Vec::new();
    let mut flags = encoded.split('\x1f');
    while let Some(flag) = flags.next() {
        let (words, option) = match flag {
            "-C" | "--codegen" | "-L" => {
                let value = flags.next().unwrap_or_default();
                (vec![flag.replace("--codegen", "-C"), value.into()], value)
            }
            _ => (vec![flag.into()], flag.strip_prefix("-C").unwrap_or("")),
        };
        if is_about_linking(option) || flag.starts_with("-L") {
            kept.extend(words);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(None, "", "")]
    #[case(Some("clang"), "-Cpanic=abort -D warnings", "-Clinker=clang")]
    #[case(None, "-C opt-level=3 -C linker=gcc", "-Clinker=gcc -C linker=gcc")]
    #[case(Some("clang"), "-Clinker=gcc", "-Clinker=gcc -Clinker=gcc")]
    #[case(
        None,
        "-Clink-arg=-fuse-ld=mold -Clinker-plugin-lto",
        "-Clink-arg=-fuse-ld=mold"
    )]
    #[case(None, "-L /opt/lib -C panic=abort", "-L /opt/lib")]
    fn only_linking_is_followed(
        #[case] linker: Option<&str>,
        #[case] flags: &str,
        #[case] expected: &str,
    ) {
        let flags = flags.replace(' ', "\x1f");
        let mut variables = vec![("PROBED_CARGO_ENCODED_RUSTFLAGS".to_string(), flags)];
        if let Some(linker) = linker {
            variables.push(("PROBED_RUSTC_LINKER".into(), linker.into()));
        }
        let arguments: Vec<String> = Linker::from_probe(&variables).arguments().collect();
        assert_eq!(arguments.join(" "), expected);
    }
}
