//! Hashes that are the same on every machine, and that a student cannot make collide.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The first 128 bits of a SHA-256 hash, in hexadecimal.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Digest(String);

impl Digest {
    /// Hashes a list of texts or byte strings.
    pub fn of(parts: impl IntoIterator<Item: AsRef<[u8]>>) -> Self {
        let mut hasher = hmac_sha256::Hash::new();
        for part in parts {
            // Hash each part's length too, so that ["ab", "c"] differs from ["a", "bc"].
            hasher.update((part.as_ref().len() as u64).to_le_bytes());
            hasher.update(part);
        }
        let hash = hasher.finalize();
        let first_half = u128::from_be_bytes(std::array::from_fn(|index| hash[index]));
        Self(format!("{first_half:032x}"))
    }

    /// The first eight digits, for a file name that a person reads.
    pub fn short(&self) -> &str {
        &self.0[..8]
    }
}

impl AsRef<[u8]> for Digest {
    fn as_ref(&self) -> &[u8] {
        self.0.as_bytes()
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names of pages and reports in a folder of results are made from digests.
    #[test]
    fn a_digest_is_the_same_in_every_release() {
        let digest = Digest::of(["ab", "c"]);
        assert_eq!(digest.to_string(), "43ee655579de01ca739b3f95c1c2d3f4");
        assert_ne!(digest, Digest::of(["a", "bc"]));
    }
}
