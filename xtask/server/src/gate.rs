//! Admits a request only if its `Host` and `Origin` are ours and its path starts with the secret.

use anyhow::{Result, anyhow};
use hyper::header::{HOST, ORIGIN};
use hyper::http::request::Parts;

use crate::Proxy;

pub(crate) struct Gate {
    secret: String,
    pub(crate) proxy: Option<Proxy>,
}

impl Gate {
    pub(crate) fn new(proxy: Option<Proxy>) -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| anyhow!("cannot draw a secret: {error}"))?;
        let secret = format!("{:032x}", u128::from_le_bytes(bytes));
        Ok(Self { secret, proxy })
    }

    pub(crate) fn secret(&self) -> &str {
        &self.secret
    }

    /// What follows the secret in the request's path, or why the request is refused.
    pub(crate) fn admit<'a>(&self, request: &'a Parts) -> Result<&'a str, &'static str> {
        let header = |name| Some(request.headers.get(name)?.to_str().unwrap_or_default());
        // Check the name, since a site can point its own name at 127.0.0.1 (DNS rebinding). Any
        // port is allowed, for `ssh -L`.
        let host = header(HOST).unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let proxy = self.proxy.as_ref();
        let is_our_name = ["127.0.0.1", "localhost"].contains(&name)
            || proxy.is_some_and(|proxy| proxy.has_name(name));
        if !is_our_name || port.parse::<u16>().is_err() {
            return Err(user_text::tr_const!(
                "This server answers only as 127.0.0.1 or localhost. Behind a proxy, name it with `--proxy`."
            ));
        }
        let is_our_page = |origin: &str| {
            origin.strip_prefix("http://") == Some(host)
                || proxy.is_some_and(|proxy| proxy.has_origin(origin))
        };
        if !header(ORIGIN).is_none_or(is_our_page) {
            return Err(user_text::tr_const!(
                "This server answers only its own pages. Behind a proxy, name it with `--proxy`."
            ));
        }
        let path = request.uri.path().strip_prefix('/').unwrap_or_default();
        let (given, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
        if !is_same(given, &self.secret) {
            return Err(user_text::tr_const!(
                "This address is old or not whole. Open the address that the terminal shows: it changes each time the command starts."
            ));
        }
        Ok(rest)
    }
}

/// Compares in constant time, so that timing does not reveal how much of the secret was right.
fn is_same(given: &str, secret: &str) -> bool {
    let pairs = given.bytes().zip(secret.bytes());
    given.len() == secret.len() && pairs.fold(0, |all, (a, b)| all | (a ^ b)) == 0
}
