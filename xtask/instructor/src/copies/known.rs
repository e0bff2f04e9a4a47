//! A cache of answers' forms, so that grading again parses only new answers.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xtask::disk::{Digest, write_if_changed};

use super::form::Form;
use crate::grading::{Fingerprint, Store};

/// The code that computes forms. A change to it invalidates the cache.
const CODE: [&str; 3] = [
    include_str!("form.rs"),
    include_str!("names.rs"),
    include_str!("order.rs"),
];

/// A cache in a folder of results. Deleting it loses only time.
#[derive(Debug)]
pub struct FormCache {
    file: PathBuf,
    basis: Digest,
    forms: BTreeMap<Digest, Form>,
}

impl FormCache {
    /// Loads the cache of the folder `out`. A missing or damaged file gives an empty cache.
    pub fn load(out: &Path, fingerprint: &Fingerprint) -> Self {
        let file = Store::kept(out, "forms.json");
        let bytes = fs::read(&file).unwrap_or_default();
        Self {
            file,
            basis: Digest::of([
                &Digest::of(CODE.map(xtask::toolchain::code_digest)),
                &fingerprint.kit,
            ]),
            forms: serde_json::from_slice(&bytes).unwrap_or_default(),
        }
    }

    pub(super) fn key(&self, text: &str, stub: &str) -> Digest {
        Digest::of([self.basis.as_ref(), text.as_bytes(), stub.as_bytes()])
    }

    pub(super) fn get(&self, key: &Digest) -> Option<Form> {
        self.forms.get(key).cloned()
    }

    /// Overwrites the cache file with `forms`.
    pub(super) fn replace(&self, forms: BTreeMap<&Digest, &Form>) -> Result<()> {
        write_if_changed(&self.file, serde_json::to_vec(&forms)?)
    }
}
