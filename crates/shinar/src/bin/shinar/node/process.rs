//! One Node process, which runs `js/worker.js` and answers requests in the order that they were sent.
//!
//! A message is a line of JSON and then plain text, so sources and outputs cross without being escaped. The line of a
//! request has the `size` of its text in bytes, and that of a reply has the `sizes` of several.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use shinar::config::{Value, json};

use super::lock;
use crate::Result;

/// What a reply starts with. All else on the standard output of the process is a plugin's.
const MARK: &[u8] = b"\x1eshinar";
/// `js/command.js` sets it.
const SCRIPT_VARIABLE: &str = "SHINAR_WORKER";
const USUAL_V8_THREADS: usize = 4;
/// In megabytes. A file's tree should die before V8 collects, since the collector copies whatever is alive.
const YOUNG_GENERATION: [&str; 2] = ["--min-semi-space-size=16", "--max-semi-space-size=64"];
/// A third of V8's own limit. A build is short, so it pays more to have optimized code early than to have the best.
const INLINING: &str = "--max-inlined-bytecode-size-cumulative=300";
const PIPE_BYTES: usize = 64 << 10;
/// How long to wait for the last of what a process has printed. A program that a plugin has started may keep the pipe open.
const LAST_WORDS: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub struct Reply {
    /// `{ "value": … }`, or `{ "error": message }`.
    pub head: Value,
    pub texts: Vec<String>,
}

/// Why a request gets no reply.
pub enum Silence {
    /// The process has ended while it had this request.
    Failed,
    /// It has ended before it came to it.
    Unreached,
}

#[derive(Debug)]
pub struct Process {
    child: Mutex<Child>,
    /// Each request comes with a channel for its reply, which goes to the thread that reads the replies.
    input: Mutex<Option<(ChildStdin, Sender<Sender<Reply>>)>>,
    sent: AtomicUsize,
    answered: Arc<AtomicUsize>,
    /// Is disconnected once all of the output has been read.
    reading: Mutex<Receiver<()>>,
}

/// A request that has been sent.
pub struct Pending {
    pub process: Arc<Process>,
    number: usize,
    reply: Receiver<Reply>,
}

impl Process {
    pub fn start() -> Result<Self> {
        let script =
            script().ok_or("JavaScript configs and plugins need shinar's Node package. Run `npm install shinar`.")?;
        // V8's threads compile and collect for the plugins, and would crowd them out if there were one for every core.
        let spare_cores = thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
        let started = Command::new("node")
            .arg(format!("--v8-pool-size={}", spare_cores.clamp(1, USUAL_V8_THREADS)))
            .args(YOUNG_GENERATION)
            .arg(INLINING)
            .arg(script)
            .env_remove(SCRIPT_VARIABLE)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let mut child = started.map_err(|error| {
            format!(
                "JavaScript configs and plugins need Node, which cannot be started: {error}. Install Node 20 or later."
            )
        })?;
        let (stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("they are piped");
        let ((askers, waiting), (done, reading)) = (mpsc::channel::<Sender<Reply>>(), mpsc::channel());
        let answered = Arc::new(AtomicUsize::new(0));
        let count = answered.clone();
        thread::Builder::new().spawn(move || {
            let (mut output, _done) = (BufReader::with_capacity(PIPE_BYTES, stdout), done);
            while let Ok(reply) = read_reply(&mut output) {
                count.fetch_add(1, Ordering::SeqCst);
                _ = waiting.recv().map(|asker| asker.send(reply));
            }
        })?;
        let input = Some((stdin, askers)).into();
        Ok(Self { child: child.into(), input, sent: 0.into(), answered, reading: reading.into() })
    }

    /// How many requests it has yet to answer.
    pub fn backlog(&self) -> usize {
        self.sent.load(Ordering::SeqCst).saturating_sub(self.answered.load(Ordering::SeqCst))
    }

    /// Returns once the request is in the pipe. If the process has ended, [`Pending::wait`] tells.
    pub fn send(self: &Arc<Self>, head: &Value, text: &str) -> Pending {
        let (asker, reply) = mpsc::channel();
        let message = [head.to_string().as_str(), "\n", text].concat();
        let mut input = lock(&self.input);
        let number = self.sent.fetch_add(1, Ordering::SeqCst);
        if let Some((stdin, askers)) = &mut *input {
            _ = askers.send(asker);
            _ = stdin.write_all(message.as_bytes());
        }
        Pending { process: self.clone(), number, reply }
    }

    /// Lets the process end by itself, once its timers and other pending work are done.
    pub fn finish(self: &Arc<Self>) -> io::Result<ExitStatus> {
        self.send(&json!({ "ask": "finish" }), "");
        self.wait()
    }

    /// The process exits at the end of its input, so it does not outlive the command even if that is killed.
    pub fn stop(&self) -> io::Result<ExitStatus> {
        *lock(&self.input) = None;
        self.wait()
    }

    /// For a process that is in a loop, and so would not see its input end.
    pub fn kill(&self) {
        _ = self.child.try_lock().map(|mut child| child.kill());
    }

    fn wait(&self) -> io::Result<ExitStatus> {
        let status = lock(&self.child).wait();
        _ = lock(&self.reading).recv_timeout(LAST_WORDS);
        status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.stop();
    }
}

impl Pending {
    pub fn wait(&self) -> std::result::Result<Reply, Silence> {
        let was_next = || self.number == self.process.answered.load(Ordering::SeqCst);
        self.reply.recv().map_err(|_| if was_next() { Silence::Failed } else { Silence::Unreached })
    }
}

/// Hands on what plugins print before it.
fn read_reply(output: &mut BufReader<ChildStdout>) -> io::Result<Reply> {
    let head: Value = loop {
        let mut line = Vec::new();
        if output.read_until(b'\n', &mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let mark = line.windows(MARK.len()).position(|window| window == MARK);
        // Standard output may be where the code goes.
        _ = io::stderr().write_all(&line[..mark.unwrap_or(line.len())]);
        if let Some(mark) = mark {
            break serde_json::from_slice(&line[mark + MARK.len()..])?;
        }
    };
    let read_text = |size: u64| {
        let mut bytes = vec![0; size as usize];
        output.read_exact(&mut bytes)?;
        String::from_utf8(bytes).map_err(io::Error::other)
    };
    let sizes = head["sizes"].as_array().into_iter().flatten().filter_map(Value::as_u64);
    let texts = sizes.map(read_text).collect::<io::Result<_>>()?;
    Ok(Reply { head, texts })
}

/// In the package that has started or holds this binary, or else in the one that the project has installed.
pub fn script() -> Option<PathBuf> {
    // Under Yarn's Plug'n'Play the file may be in an archive, where only Node can see it.
    if let Some(script) = std::env::var_os(SCRIPT_VARIABLE) {
        return Some(script.into());
    }
    let binary = std::env::current_exe().and_then(dunce::canonicalize).unwrap_or_default();
    let cwd = std::env::current_dir().unwrap_or_default();
    let own = binary.ancestors().filter(|folder| folder.join("js/shinar.node").is_file()).map(Path::to_owned);
    // A released package has its binary and addon in another one beside it.
    let beside =
        binary.ancestors().filter(|folder| folder.ends_with("node_modules")).map(|folder| folder.join("shinar"));
    let installed = cwd.ancestors().map(|folder| folder.join("node_modules").join("shinar"));
    own.chain(beside).chain(installed).map(|package| package.join("js").join("worker.js")).find(|file| file.is_file())
}
