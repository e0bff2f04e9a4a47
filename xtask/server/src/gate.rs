//! Which requests are let in.

use anyhow::{Result, anyhow};
use hyper::header::{HOST, ORIGIN};
use hyper::http::request::Parts;

pub(crate) struct Gate {
    secret: String,
}

impl Gate {
    pub(crate) fn new() -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| anyhow!("cannot draw a secret: {error}"))?;
        let secret = format!("{:032x}", u128::from_le_bytes(bytes));
        Ok(Self { secret })
    }

    pub(crate) fn secret(&self) -> &str {
        &self.secret
    }

    /// What follows the secret in the request's path, or why the request is refused.
    pub(crate) fn admit<'a>(&self, request: &'a Parts) -> Result<&'a str, &'static str> {
        let header = |name| Some(request.headers.get(name)?.to_str().unwrap_or_default());
        // A site can make its own name point to 127.0.0.1. The port is free, for `ssh -L`.
        let host = header(HOST).unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        if !["127.0.0.1", "localhost"].contains(&name) || port.parse::<u16>().is_err() {
            return Err("This server answers only as 127.0.0.1 or localhost.");
        }
        if header(ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Err("This server answers only its own pages.");
        }
        let path = request.uri.path().strip_prefix('/').unwrap_or_default();
        let (given, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
        if !is_same(given, &self.secret) {
            return Err(
                "This address is old or not whole. Open the address that the terminal shows: it changes each time the command starts.",
            );
        }
        Ok(rest)
    }
}

/// Looks at every byte, so that the time of a refusal does not say how much was right.
fn is_same(given: &str, secret: &str) -> bool {
    let pairs = given.bytes().zip(secret.bytes());
    given.len() == secret.len() && pairs.fold(0, |all, (a, b)| all | (a ^ b)) == 0
}
