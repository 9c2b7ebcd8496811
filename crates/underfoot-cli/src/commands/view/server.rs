//! HTTP on loopback.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use tiny_http::{Header, Method, Request, Response};
use underfoot::{Error, ErrorKind, Result};

use super::site::Site;

const HEADERS: [(&str, &str); 4] = [
    ("Cache-Control", "no-store"),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
];

pub struct Server {
    http: tiny_http::Server,
    address: SocketAddr,
}

impl Server {
    pub fn bind(port: u16) -> Result<Self> {
        let bind = || -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            let address = listener.local_addr()?;
            Ok(Self { http: tiny_http::Server::from_listener(listener, None)?, address })
        };
        bind().map_err(|cause| {
            let message = format!("cannot serve on 127.0.0.1:{port}: {cause} (see --port)");
            Error::new(ErrorKind::Io, message)
        })
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Answers requests until the program is stopped, or gives the reason why it cannot.
    pub fn serve(self, site: Site) -> Error {
        let site = Arc::new(site);
        loop {
            let site = site.clone();
            // With a thread each, a reader that stalls holds up nobody else.
            let answering = self.http.recv().and_then(|request| {
                std::thread::Builder::new().spawn(move || answer(request, &site))
            });
            if let Err(cause) = answering {
                return Error::new(ErrorKind::Io, format!("the server has stopped: {cause}"));
            }
        }
    }
}

fn answer(request: Request, site: &Site) {
    let refusal = |status: u16, why: &'static str| (status, "text/plain", why.as_bytes());
    let (status, content_type, bytes) = match site.page(request.url()) {
        _ if !is_for_this_machine(&request) => refusal(403, "Ask for 127.0.0.1 or localhost.\n"),
        _ if ![Method::Get, Method::Head].contains(request.method()) => {
            refusal(405, "The viewer's server is read-only.\n")
        }
        Some(page) => (200, page.content_type, &page.bytes[..]),
        None => refusal(404, "The viewer has no such file.\n"),
    };
    let headers = HEADERS.into_iter().chain([("Content-Type", content_type)]);
    let headers = headers.filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    let response = Response::new(status.into(), headers.collect(), bytes, Some(bytes.len()), None);
    // A browser may well leave before it has it all.
    let _ = request.respond(response.with_chunked_threshold(usize::MAX));
}

/// A site elsewhere can point a name of its own at 127.0.0.1, and its pages could then read the
/// level. The port may differ from ours, as it does through a tunnel.
fn is_for_this_machine(request: &Request) -> bool {
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    host.is_none_or(|host| {
        let host = host.value.as_str();
        let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
        ["127.0.0.1", "localhost", "[::1]"].iter().any(|ours| name.eq_ignore_ascii_case(ours))
    })
}
