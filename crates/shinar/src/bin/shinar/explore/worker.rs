//! Compiling runs in a process of its own, which is replaced if it ends.
//!
//! Sass is a language with loops, and half-typed code runs them without end. Nothing can stop a thread that does.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::protocol::Request;
use super::session::Session;
use crate::node::Node;

pub const TIME_LIMIT: Duration = Duration::from_secs(10);
/// The exit status of a worker that has run out of time.
const LATE: i32 = 124;

/// The server's end. The process starts with the first request.
#[derive(Default)]
pub struct Worker(Option<(Child, BufReader<ChildStdout>)>);

impl Worker {
    /// Gives a reply as JSON, or else a message.
    pub fn ask(&mut self, request: &Request) -> Result<String, String> {
        if self.0.is_none() {
            self.0 = Some(start().map_err(|error| format!("Cannot start the compiler: {error}."))?);
        }
        self.exchange(Some(request)).ok_or_else(|| match self.stop() {
            Some(LATE) => {
                format!("Compiling was stopped after {} seconds. Is there a loop without end?", TIME_LIMIT.as_secs())
            }
            _ => "Compiling crashed. Please report it.".into(),
        })
    }

    /// Whether a file that its results were made from has changed.
    pub fn is_outdated(&mut self) -> bool {
        self.exchange(None).is_some_and(|reply| reply == "true\n")
    }

    fn exchange(&mut self, request: Option<&Request>) -> Option<String> {
        let (process, replies) = self.0.as_mut()?;
        process.stdin.as_mut()?.write_all((serde_json::to_string(&request).ok()? + "\n").as_bytes()).ok()?;
        let mut reply = String::new();
        replies.read_line(&mut reply).ok()?;
        reply.ends_with('\n').then_some(reply)
    }

    /// Waiting closes its input, at the end of which it exits.
    fn stop(&mut self) -> Option<i32> {
        self.0.take()?.0.wait().ok()?.code()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The command again, with the flags that configure it.
fn start() -> io::Result<(Child, BufReader<ChildStdout>)> {
    let mut words: Vec<_> = std::env::args_os().skip(1).collect();
    words.insert(words.iter().position(|word| word == "--").unwrap_or(words.len()), "--worker".into());
    let mut process =
        Command::new(std::env::current_exe()?).args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let replies = BufReader::with_capacity(1 << 16, process.stdout.take().expect("it is piped"));
    Ok((process, replies))
}

/// The worker's end. It keeps its own time, so that it ends even if the server has been killed.
pub fn serve(mut session: Session) -> crate::Result<()> {
    let (clock, ticks) = mpsc::channel::<Arc<Node>>();
    thread::spawn(move || {
        while let Ok(node) = ticks.recv() {
            if matches!(ticks.recv_timeout(TIME_LIMIT), Err(RecvTimeoutError::Timeout)) {
                node.abort(LATE);
            }
        }
    });
    for line in io::stdin().lines() {
        let request: Option<Request> = serde_json::from_str(&line?)?;
        let node = if request.is_some() { session.renew() } else { session.node.clone() };
        clock.send(node.clone())?;
        let reply = match request {
            Some(request) => session.answer(&request),
            None => session.is_outdated().to_string(),
        };
        clock.send(node)?;
        crate::files::print(&(reply + "\n"))?;
    }
    Ok(())
}
