//! Requests and responses, as a command sees them.

use std::fmt::Display;

use http_body_util::Full;
use hyper::body::Bytes;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::{Method, StatusCode};
use serde::Serialize;
use serde::de::DeserializeOwned;

const TEXT: &str = "text/plain; charset=utf-8";

/// The security headers of every response. A page loads nothing from elsewhere and runs no inline
/// script or style, so a user's text or picture stays harmless even where it is not escaped.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'self'",
    ),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

/// A request that has the secret.
#[derive(Debug)]
pub struct Request {
    /// `GET`, `POST` and so on.
    pub method: Method,
    /// The decoded path after `/SECRET/`. It may contain `..`, so use it only as a key, and never
    /// join it to a folder.
    pub path: String,
    pub(crate) query: String,
    pub(crate) body: Bytes,
}

impl Request {
    /// The value of the query parameter `name`.
    pub fn query(&self, name: &str) -> Option<String> {
        let mut pairs = form_urlencoded::parse(self.query.as_bytes());
        Some(pairs.find(|(key, _)| key == name)?.1.into_owned())
    }

    /// Parses the body as JSON. On failure, returns the 400 response to send.
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Response> {
        serde_json::from_slice(&self.body)
            .map_err(|error| Response::error(StatusCode::BAD_REQUEST, error))
    }
}

/// An answer to a [`Request`].
#[derive(Debug)]
pub struct Response {
    status: StatusCode,
    header: (HeaderName, HeaderValue),
    body: Bytes,
}

impl Response {
    /// A file, whose `name` gives its type. An unknown type is shown as plain text.
    pub fn file(name: &str, body: impl Into<Bytes>) -> Self {
        let extension = name.rsplit('.').next().unwrap_or_default();
        let media_type = match extension.to_ascii_lowercase().as_str() {
            "html" => "text/html; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            "js" => "text/javascript; charset=utf-8",
            "json" => "application/json",
            "pdf" => "application/pdf",
            "svg" => "image/svg+xml",
            "png" => "image/png",
            "jpg" | "jpeg" => "image/jpeg",
            "gif" => "image/gif",
            "webp" => "image/webp",
            _ => TEXT,
        };
        Self {
            status: StatusCode::OK,
            header: (header::CONTENT_TYPE, HeaderValue::from_static(media_type)),
            body: body.into(),
        }
    }

    /// `value` as JSON.
    pub fn json(value: &impl Serialize) -> Self {
        match serde_json::to_vec(value) {
            Ok(json) => Self::file("json", json),
            Err(error) => Self::error(StatusCode::INTERNAL_SERVER_ERROR, error),
        }
    }

    /// A refusal or a failure, as plain text.
    pub fn error(status: StatusCode, message: impl Display) -> Self {
        Self::file("txt", user_text::translated(&message.to_string())).with_status(status)
    }

    /// A 404 response, for an unknown path.
    pub fn not_found() -> Self {
        Self::error(StatusCode::NOT_FOUND, "There is no such page.")
    }

    /// Replaces the status code.
    pub fn with_status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    pub(crate) fn redirect(path: &str) -> Self {
        let location = HeaderValue::from_str(path).expect("the path is ASCII");
        Self {
            status: StatusCode::FOUND,
            header: (header::LOCATION, location),
            body: Bytes::new(),
        }
    }

    pub(crate) fn into_http(self) -> hyper::Response<Full<Bytes>> {
        let mut response = hyper::Response::new(Full::new(self.body));
        *response.status_mut() = self.status;
        let fixed = HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value)));
        let headers = response.headers_mut();
        headers.extend(fixed.into_iter().chain([self.header]));
        response
    }
}
