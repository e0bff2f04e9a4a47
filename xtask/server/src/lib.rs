//! The server of `review` and `play --web`.
//!
//! Any site that the user has open can send requests to 127.0.0.1, and so can another user of the
//! machine. So every path starts with a secret, which pages keep by using relative links.

mod gate;
mod message;
mod proxy;
mod server;

pub use hyper::{Method, StatusCode};
pub use message::{Request, Response};
pub use proxy::Proxy;
pub use server::{BODY_LIMIT, Options, Server};
