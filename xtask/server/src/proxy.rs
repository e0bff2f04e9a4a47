//! The address by which a browser reaches the server through a proxy, as in a dev container.

use std::fmt;
use std::str::FromStr;

use hyper::Uri;

/// A proxy that the user has named: `NAME`, or `https://NAME:PORT/PATH` with any of those parts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Proxy {
    /// The host name alone, in lower case.
    name: String,
    /// The name and the port, as an `Origin` header has them.
    authority: String,
    /// The whole address, with no `/` at its end.
    address: String,
}

impl Proxy {
    /// Whether `name`, from a `Host` header, is the proxy's.
    pub(crate) fn has_name(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Whether a page from `origin` has come through the proxy.
    pub(crate) fn has_origin(&self, origin: &str) -> bool {
        matches!(origin.split_once("://"), Some(("http" | "https", rest)) if rest == self.authority)
    }
}

impl FromStr for Proxy {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "write the proxy's name or address, as in https://lab.example.org";
        let (scheme, rest) = text.split_once("://").unwrap_or(("https", text));
        let uri: Uri = format!("{scheme}://{rest}").parse().map_err(|_| FORM)?;
        let name = uri.host().unwrap_or_default().to_lowercase();
        let is_plain = |c: char| c.is_ascii_alphanumeric() || ".-_".contains(c);
        let (scheme, usual_port) = match uri.scheme_str() {
            _ if name.is_empty() || !name.chars().all(is_plain) => return Err(FORM),
            Some("http") => ("http", 80),
            Some("https") => ("https", 443),
            _ => return Err(FORM),
        };
        let port = uri.port_u16().filter(|&port| port != usual_port);
        let authority = port.map_or(name.clone(), |port| format!("{name}:{port}"));
        let address = format!("{scheme}://{authority}{}", uri.path().trim_end_matches('/'));
        Ok(Self {
            name,
            authority,
            address,
        })
    }
}

impl fmt::Display for Proxy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.address.fmt(f)
    }
}
