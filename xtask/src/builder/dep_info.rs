//! Checks which files and environment variables the compiler really read, since a macro can hide
//! them from any scan of the source.

use crate::course::KitPath;
use crate::mix::Texts;
use crate::toolchain::Abort;

/// The first environment variable in `dep_info`, or file there that is not one of the `staged`
/// files.
pub fn unexpected_input(dep_info: &str, staged: &Texts) -> Option<Abort> {
    dep_info.lines().find_map(|line| {
        if let Some(variable) = line.strip_prefix("# env-dep:") {
            let name = variable.split('=').next().unwrap_or(variable);
            return Some(Abort::ReadVariable(name.to_string()));
        }
        let file = KitPath::new(line.strip_suffix(':')?);
        (!staged.contains_key(&file)).then(|| Abort::ReadFile(file.to_string()))
    })
}
