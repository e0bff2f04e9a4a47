//! Listens on 127.0.0.1, and passes each admitted request to a command's handler.

use std::convert::Infallible;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use http_body_util::{BodyExt, Limited};
use hyper::StatusCode;
use hyper::body::{Body, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use percent_encoding::percent_decode_str;
use user_text::tr;

use crate::Proxy;
use crate::gate::Gate;
use crate::message::{Request, Response};

/// The most bytes in a request's body.
pub const BODY_LIMIT: usize = 4 << 20;

/// `--port N`, `--no-open` and `--proxy ADDRESS`
#[derive(Debug, Clone, Default, clap::Args)]
#[group(id = "server")]
pub struct Options {
    /// Listen on this port of 127.0.0.1. Without it, a free one is chosen
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Print the address, and do not open a browser
    #[arg(long)]
    pub no_open: bool,
    /// Also answer through this proxy, such as https://lab.example.org
    #[arg(long, value_name = "ADDRESS")]
    pub proxy: Option<Proxy>,
}

/// A server bound to a port of 127.0.0.1, with a random secret for its paths.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    gate: Gate,
    opens_browser: bool,
}

type Handler = dyn Fn(Request) -> Response + Send + Sync;

impl Server {
    /// Binds the port. Requests wait until [`serve`](Self::serve) is called.
    pub fn bind(options: Options) -> Result<Self> {
        let port = options.port.unwrap_or(0);
        let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
            Err(error) if error.kind() == ErrorKind::AddrInUse => bail!(
                "another program uses port {port}. Give another number, or leave out `--port` to get a free one"
            ),
            other => other.with_context(|| {
                format!("cannot listen on port {port}. Leave out `--port` to get a free one")
            })?,
        };
        Ok(Self {
            address: listener.local_addr()?,
            listener,
            // Behind a proxy, the browser is on another machine.
            opens_browser: !options.no_open && options.proxy.is_none(),
            gate: Gate::new(options.proxy)?,
        })
    }

    /// The address of the first page, with the secret.
    pub fn url(&self) -> String {
        format!("http://{}/{}/", self.address, self.gate.secret())
    }

    /// Prints the address, opens it, and answers requests until the process ends.
    ///
    /// Each call of `handler` has a thread of its own, so it may block.
    pub fn serve(
        self,
        handler: impl Fn(Request) -> Response + Send + Sync + 'static,
    ) -> Result<Infallible> {
        let url = self.url();
        let opening = match &self.gate.proxy {
            Some(proxy) => tr!(
                "Open {address}\nThe proxy must lead to {url}",
                address = format!("{proxy}/{}/", self.gate.secret()),
                url = url
            ),
            None => tr!("Open {url}", url = url),
        };
        println!("{opening}\n{}", tr!("Press Ctrl-C here to stop."));
        if self.opens_browser && open::that_detached(&url).is_err() {
            eprintln!(
                "{}",
                tr!("No browser could be started. Copy the address into one.")
            );
        }
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_io()
            .build()?;
        runtime.block_on(self.accept(Arc::new(handler)))
    }

    async fn accept(self, handler: Arc<Handler>) -> Result<Infallible> {
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let gate = Arc::new(self.gate);
        loop {
            let stream = match listener.accept().await {
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => continue,
                other => other.context("cannot accept a connection")?.0,
            };
            // Otherwise a small response would wait for the previous one to be acknowledged.
            let _ = stream.set_nodelay(true);
            let (gate, handler) = (gate.clone(), handler.clone());
            let service = service_fn(move |request| {
                let answer = answer(gate.clone(), handler.clone(), request);
                async { Ok::<_, Infallible>(answer.await.into_http()) }
            });
            tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
        }
    }
}

async fn answer(
    gate: Arc<Gate>,
    handler: Arc<Handler>,
    request: hyper::Request<Incoming>,
) -> Response {
    let (head, body) = request.into_parts();
    let path = match gate.admit(&head).map(|rest| rest.strip_prefix('/')) {
        Ok(Some(path)) => percent_decode_str(path).decode_utf8_lossy().into_owned(),
        // Without the last `/`, a page's relative links would lose the secret.
        Ok(None) => {
            let start = gate
                .proxy
                .as_ref()
                .map(Proxy::to_string)
                .unwrap_or_default();
            return Response::redirect(&format!("{start}/{}/", gate.secret()));
        }
        Err(reason) => return Response::error(StatusCode::FORBIDDEN, reason),
    };
    let too_large = || {
        let message = format!("A request may hold {} MiB at most.", BODY_LIMIT >> 20);
        Response::error(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    if body.size_hint().lower() > BODY_LIMIT as u64 {
        return too_large();
    }
    let Ok(body) = Limited::new(body, BODY_LIMIT).collect().await else {
        return too_large();
    };
    let request = Request {
        query: head.uri.query().unwrap_or_default().to_string(),
        method: head.method,
        path,
        body: body.to_bytes(),
    };
    let answered = tokio::task::spawn_blocking(move || handler(request)).await;
    answered.unwrap_or_else(|_| {
        let message = "The command failed on this request. The terminal says more.";
        Response::error(StatusCode::INTERNAL_SERVER_ERROR, message)
    })
}
