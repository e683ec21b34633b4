//! HTTP: who may ask, and the few things that there are to ask for.

use std::io::{self, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use shinar::config::json;
use tiny_http::{Header, Method, Response};

use super::changes::stamp;
use super::protocol::{MAX_TEXT_BYTES, Request, too_large};
use super::worker::Worker;
use crate::{Result, files};

/// The same each time, so that the address of a page outlives the command.
const USUAL_PORT: u16 = 7447;
/// JSON spells line breaks and quotes with two bytes.
const MAX_BODY_BYTES: usize = 2 * MAX_TEXT_BYTES + (64 << 10);

const TEXT: &str = "text/plain";
const JSON: &str = "application/json";

/// Built by `explorer/build.js`.
const ASSETS: [(&str, &str, &str); 3] = [
    ("/", "text/html", include_str!("../../../../explorer/index.html")),
    ("/page.js", "text/javascript", include_str!("../../../../explorer/page.js")),
    ("/page.css", "text/css", include_str!("../../../../explorer/page.css")),
];

const HEADERS: [(&str, &str); 5] = [
    // CodeMirror writes its own style sheet.
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; img-src data:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cache-Control", "no-store"),
];

struct Server<'a> {
    port: u16,
    file: Option<&'a Path>,
    worker: Mutex<Worker>,
    /// How many workers have been replaced because their files had changed.
    changes: AtomicUsize,
}

/// A status, and the message that goes with it.
type Refusal = (u16, String);

pub fn serve(port: Option<u16>, file: Option<&Path>) -> Result<()> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match port {
        Some(port) => bind(port).map_err(|error| format!("Cannot listen on port {port}: {error}. Choose another."))?,
        None => bind(USUAL_PORT).or_else(|_| bind(0))?,
    };
    // Connections inherit it. Without it, the end of a reply may wait 40 ms for an acknowledgement.
    socket2::SockRef::from(&listener).set_tcp_nodelay(true)?;
    let server = &Server { port: listener.local_addr()?.port(), file, worker: Mutex::default(), changes: 0.into() };
    let http = tiny_http::Server::from_listener(listener, None)?;
    files::print(&format!("The explorer is at http://127.0.0.1:{}/\nPress Ctrl+C to stop it.\n", server.port))?;
    thread::scope(|scope| {
        for request in http.incoming_requests() {
            scope.spawn(move || server.respond(request));
        }
    });
    Ok(())
}

fn header<'r>(request: &'r tiny_http::Request, name: &'static str) -> Option<&'r str> {
    request.headers().iter().find(|header| header.field.equiv(name)).map(|header| header.value.as_str())
}

impl Server<'_> {
    fn respond(&self, mut request: tiny_http::Request) -> io::Result<()> {
        let (status, kind, body) = match self.admit(&request).and_then(|()| self.route(&mut request)) {
            Ok((kind, body)) => (200, kind, body),
            Err((status, message)) => (status, TEXT, message),
        };
        let mut response = Response::from_data(body).with_status_code(status).with_chunked_threshold(usize::MAX);
        for (name, value) in HEADERS.into_iter().chain([("Content-Type", &*format!("{kind}; charset=utf-8"))]) {
            response.add_header(Header::from_bytes(name, value).expect("it is a valid header"));
        }
        request.respond(response)
    }

    /// Another site can have a browser send requests here: under its own name if that resolves to this machine, which
    /// `Host` tells, or else from its own page, which `Origin` tells.
    fn admit(&self, request: &tiny_http::Request) -> std::result::Result<(), Refusal> {
        let host = header(request, "Host").unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        if !["127.0.0.1", "localhost"].contains(&name) || port != self.port.to_string() {
            return Err((403, format!("The explorer answers only at http://127.0.0.1:{}/.", self.port)));
        }
        match header(request, "Origin") {
            Some(origin) if origin.strip_prefix("http://") != Some(host) => {
                Err((403, "The explorer answers only its own page.".into()))
            }
            _ => Ok(()),
        }
    }

    fn route(&self, request: &mut tiny_http::Request) -> std::result::Result<(&'static str, String), Refusal> {
        let path = request.url().split('?').next().unwrap_or_default();
        let asset = ASSETS.iter().find(|(name, ..)| *name == path);
        // A page of another origin cannot send JSON without asking first, which is refused.
        let is_json = header(request, "Content-Type").is_some_and(|kind| kind.starts_with(JSON));
        match (request.method(), path, asset) {
            (Method::Get | Method::Head, _, Some(&(_, kind, text))) => Ok((kind, text.into())),
            (Method::Post, "/open" | "/revision" | "/compile", _) if !is_json => {
                Err((415, format!("The request must be {JSON}.")))
            }
            (Method::Post, "/open", _) => Ok((JSON, self.open().map_err(|error| (500, error.to_string()))?)),
            (Method::Post, "/revision", _) => Ok((JSON, self.revision())),
            (Method::Post, "/compile", _) => {
                let request = read_request(request)?;
                Ok((JSON, self.worker().ask(&request).map_err(|message| (422, message))?))
            }
            _ => Err((404, "There is no such page.".into())),
        }
    }

    /// A text that changes when results go out of date: at a restart, or an edit on disk. The page keeps asking.
    fn revision(&self) -> String {
        let mut worker = self.worker();
        if worker.is_outdated() {
            *worker = Worker::default();
            self.changes.fetch_add(1, Ordering::Relaxed);
        }
        json!(format!("{} {:?} {:?}", std::process::id(), self.changes, self.file.and_then(stamp))).to_string()
    }

    /// A page that loads gets FILE as it is now, and a worker that has yet to load any config or plugin.
    fn open(&self) -> Result<String> {
        // Other pages must still learn of a change that only the old worker knows.
        self.revision();
        *self.worker() = Worker::default();
        let Some(file) = self.file else { return Ok("null".into()) };
        Ok(json!({ "name": file.to_string_lossy(), "text": super::read(file)? }).to_string())
    }

    fn worker(&self) -> MutexGuard<'_, Worker> {
        self.worker.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn read_request(request: &mut tiny_http::Request) -> std::result::Result<Request, Refusal> {
    let length = request.body_length().ok_or((411, "The request must have a Content-Length.".into()))?;
    if length > MAX_BODY_BYTES {
        return Err((413, too_large()));
    }
    let malformed = |error: &dyn std::error::Error| (400, format!("The request is malformed: {error}."));
    let mut body = Vec::with_capacity(length);
    request.as_reader().take(length as u64).read_to_end(&mut body).map_err(|error| malformed(&error))?;
    let request: Request = serde_json::from_slice(&body).map_err(|error| malformed(&error))?;
    if request.text.len() > MAX_TEXT_BYTES { Err((413, too_large())) } else { Ok(request) }
}
