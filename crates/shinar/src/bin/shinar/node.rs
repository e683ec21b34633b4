//! The Node processes that run what is JavaScript. None is started until it is needed, and at most one for each core.
//! They run `js/worker.js`, which answers a line of JSON with another.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use shinar::config::{Evaluator, Value, json};
use shinar::{Output, Plan, Source, SourceMap};

use crate::Result;

/// What a reply starts with. All else on a worker's standard output is a plugin's.
const MARK: &[u8] = b"\x1eshinar";

#[derive(Debug)]
pub struct Node {
    /// Those of the command. A worker resolves them again, for the plugins to be its own.
    options: Value,
    /// The first is the one that evaluates configs, and has the values that their handles stand for.
    workers: Vec<Mutex<Option<Worker>>>,
    has_lost_a_worker: AtomicBool,
}

impl Node {
    pub fn new(options: Value) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, Into::into);
        Self { options, workers: (0..cores).map(|_| Mutex::default()).collect(), has_lost_a_worker: false.into() }
    }

    pub fn has_lost_a_worker(&self) -> bool {
        self.has_lost_a_worker.load(Ordering::Relaxed)
    }

    /// Compiles a file whose plan has plugins that run in Node. The error names the file.
    pub fn compile(&self, source: Source, plan: &Plan) -> Result<Output> {
        let path = source.path.map(Path::to_string_lossy).unwrap_or_default();
        let mut options = self.options.clone();
        options["filename"] = path.as_ref().into();
        options["sourceMaps"] = plan.printer.source_map.into();
        options["inputSourceMap"] = false.into();
        options["sourceFileName"] = source.name_in_map.or(plan.source_file_name.as_deref()).into();
        let request = json!({ "ask": "compile", "code": source.text, "options": options });
        let idle = self.workers.iter().find_map(|slot| slot.try_lock().ok());
        let mut reply = self.ask(idle.unwrap_or_else(|| self.first()), &request);
        if let Some(message) = reply["error"].as_str() {
            return Err(if message.starts_with(&*path) { message.into() } else { format!("{path}: {message}").into() });
        }
        let (code, is_module, map): (_, _, Option<_>) = serde_json::from_value(reply["value"].take())?;
        let map = map.map(|(mappings, names, source, source_root)| SourceMap { mappings, names, source, source_root });
        Ok(Output { code, map, is_module })
    }

    /// The project's files that configs and plugins are made of, or have named as their external dependencies.
    pub fn files_loaded(&self) -> Vec<PathBuf> {
        let slots = self.workers.iter().map(|slot| slot.lock().unwrap_or_else(PoisonError::into_inner));
        let replies = slots.filter(|slot| slot.is_some()).map(|slot| self.ask(slot, &json!({ "ask": "files" })));
        replies
            .flat_map(|mut reply| serde_json::from_value::<Vec<_>>(reply["value"].take()).unwrap_or_default())
            .collect()
    }

    fn first(&self) -> MutexGuard<'_, Option<Worker>> {
        self.workers[0].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn ask(&self, mut slot: MutexGuard<Option<Worker>>, request: &Value) -> Value {
        let mut worker = match slot.take().map_or_else(Worker::start, Ok) {
            Ok(worker) => worker,
            Err(error) => return json!({ "error": error.to_string() }),
        };
        if let Ok(reply) = worker.ask(request) {
            *slot = Some(worker);
            return reply;
        }
        self.has_lost_a_worker.store(true, Ordering::Relaxed);
        json!({ "error": format!("The Node process that runs the configs and plugins has ended ({}).", worker.stop()) })
    }
}

impl Evaluator for Node {
    fn evaluate(&self, request: &Value) -> Value {
        self.ask(self.first(), request)
    }
}

#[derive(Debug)]
struct Worker {
    process: Child,
    requests: Option<ChildStdin>,
    replies: BufReader<ChildStdout>,
}

impl Worker {
    fn start() -> Result<Self> {
        let script =
            script().ok_or("JavaScript configs and plugins need shinar's Node package. Run `npm install shinar`.")?;
        let started = Command::new("node").arg(script).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.map_err(|error| {
            format!(
                "JavaScript configs and plugins need Node, which cannot be started: {error}. Install Node 20 or later."
            )
        })?;
        let replies = BufReader::new(process.stdout.take().expect("it is piped"));
        Ok(Self { requests: process.stdin.take(), process, replies })
    }

    fn ask(&mut self, request: &Value) -> io::Result<Value> {
        self.requests.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(format!("{request}\n").as_bytes())?;
        loop {
            let mut line = Vec::new();
            if self.replies.read_until(b'\n', &mut line)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            let mark = line.windows(MARK.len()).position(|window| window == MARK);
            // Standard output may be where the code goes.
            _ = io::stderr().write_all(&line[..mark.unwrap_or(line.len())]);
            if let Some(mark) = mark {
                return Ok(serde_json::from_slice(&line[mark + MARK.len()..])?);
            }
        }
    }

    /// A worker exits at the end of its input, so it does not outlive the command even if that is killed.
    fn stop(&mut self) -> String {
        self.requests = None;
        self.process.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop();
    }
}

/// In the package that holds this binary, or else in the one that the project has installed.
fn script() -> Option<PathBuf> {
    let binary = std::env::current_exe().and_then(dunce::canonicalize).unwrap_or_default();
    let cwd = std::env::current_dir().unwrap_or_default();
    let own = binary.ancestors().filter(|folder| folder.join("js/shinar.node").is_file()).map(Path::to_owned);
    // A released package has its binary and addon in another one beside it.
    let beside =
        binary.ancestors().filter(|folder| folder.ends_with("node_modules")).map(|folder| folder.join("shinar"));
    let installed = cwd.ancestors().map(|folder| folder.join("node_modules").join("shinar"));
    own.chain(beside).chain(installed).map(|package| package.join("js").join("worker.js")).find(|file| file.is_file())
}
