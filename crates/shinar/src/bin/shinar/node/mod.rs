//! Runs what is JavaScript. As in Babel, one Node process evaluates the configs and shows the plugins every file, so
//! that what they keep between files is whole. It is started when it is first needed.

mod process;
mod turns;

use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use process::{Pending, Process, Reply, Silence};
use shinar::config::{Evaluator, Value, json};
use shinar::{Output, Plan, Source, SourceMap};
pub use turns::{Queue, Turn};

use crate::Result;

type Slot = Mutex<Option<Arc<Process>>>;

#[derive(Debug)]
pub struct Node {
    /// Those of the command. A process resolves them again, with the configs and plugins that it has loaded already.
    options: Value,
    /// The first is the one that evaluates configs, and has the values that their handles stand for.
    processes: Vec<Slot>,
    has_lost_a_worker: AtomicBool,
}

impl Node {
    pub fn new(options: Value) -> Self {
        Self { options, processes: vec![Slot::default()], has_lost_a_worker: false.into() }
    }

    /// Shares the files out among up to `count` processes.
    pub fn with_processes(self, count: usize) -> Self {
        Self { processes: (0..count).map(|_| Slot::default()).collect(), ..self }
    }

    pub fn process_count(&self) -> usize {
        self.processes.len()
    }

    pub fn has_lost_a_worker(&self) -> bool {
        self.has_lost_a_worker.load(Ordering::Relaxed)
    }

    /// The project's files that configs and plugins are made of, or have named as their external dependencies.
    pub fn files_loaded(&self) -> Vec<PathBuf> {
        let started = self.processes.iter().filter(|slot| lock(slot).is_some());
        let replies = started.filter_map(|slot| self.ask(slot, &json!({ "ask": "files" }), "", || ()).ok());
        replies.flat_map(|mut reply| serde_json::from_value::<Vec<_>>(reply.head["value"].take())).flatten().collect()
    }

    /// Waits for what plugins have left pending. Gives the status of a process that then ends with a failure.
    pub fn finish(&self) -> Option<ExitStatus> {
        let started = self.processes.iter().filter_map(|slot| lock(slot).take());
        let statuses: Vec<_> = started.flat_map(|process| process.finish()).collect();
        statuses.into_iter().find(|status| !status.success())
    }

    /// Ends the command, and the processes too, whatever they are doing.
    pub fn abort(&self, status: i32) -> ! {
        // The locks are kept, so that no other thread starts a new process.
        let slots: Vec<_> = self.processes.iter().map(lock).collect();
        slots.iter().filter_map(|slot| slot.as_ref()).for_each(|process| process.kill());
        std::process::exit(status)
    }

    fn compile(&self, source: Source, plan: &Plan, on_sent: impl FnOnce()) -> Result<Output> {
        let path = source.path.map(Path::to_string_lossy).unwrap_or_default();
        let mut options = self.options.clone();
        options["filename"] = path.as_ref().into();
        options["sourceMaps"] = plan.printer.source_map.into();
        options["sourceFileName"] = source.name_in_map.or(plan.source_file_name.as_deref()).into();
        let request = json!({ "ask": "compile", "options": options, "size": source.text.len() });
        let backlog = |slot: &&Slot| lock(slot).as_ref().map_or(0, |process| process.backlog());
        let slot = self.processes.iter().min_by_key(backlog).expect("there is one at least");
        let Reply { mut head, texts } =
            self.ask(slot, &request, source.text, on_sent).map_err(|error| format!("{path}: {error}"))?;
        if let Some(message) = head["error"].as_str() {
            return Err(if message.starts_with(&*path) { message.into() } else { format!("{path}: {message}").into() });
        }
        let (is_module, map): (_, Option<_>) = serde_json::from_value(head["value"].take())?;
        let mut texts = texts.into_iter();
        let [code, mappings, names] = std::array::from_fn(|_| texts.next().unwrap_or_default());
        let map = map.map(|(source, source_root)| SourceMap { mappings, names, source, source_root });
        Ok(Output { code, map, is_module })
    }

    /// Asks the first process about a text. Gives the value and the texts of its reply.
    pub fn request(&self, mut request: Value, text: &str) -> Result<(Value, Vec<String>)> {
        request["size"] = text.len().into();
        let Reply { mut head, texts } = self.ask(&self.processes[0], &request, text, || ())?;
        match head["error"].as_str() {
            Some(message) => Err(message.into()),
            None => Ok((head["value"].take(), texts)),
        }
    }

    /// A process that ends fails the request that it had. Those behind it go to a new one.
    fn ask(&self, slot: &Slot, head: &Value, text: &str, on_sent: impl FnOnce()) -> Result<Reply> {
        let mut pending = send(slot, head, text)?;
        on_sent();
        loop {
            let silence = match pending.wait() {
                Ok(reply) => return Ok(reply),
                Err(silence) => silence,
            };
            self.has_lost_a_worker.store(true, Ordering::Relaxed);
            lock(slot).take_if(|process| Arc::ptr_eq(process, &pending.process));
            if let Silence::Failed = silence {
                let status = pending.process.stop()?;
                return Err(format!("The Node process that runs the configs and plugins has ended ({status}).").into());
            }
            pending = send(slot, head, text)?;
        }
    }
}

impl Evaluator for Node {
    fn evaluate(&self, request: &Value) -> Value {
        let reply = self.ask(&self.processes[0], request, "", || ());
        reply.map_or_else(|error| json!({ "error": error.to_string() }), |reply| reply.head)
    }

    fn is_available(&self) -> bool {
        process::script().is_some()
    }
}

fn send(slot: &Slot, head: &Value, text: &str) -> Result<Pending> {
    let process = match &mut *lock(slot) {
        Some(process) => process.clone(),
        empty => empty.insert(Process::start()?.into()).clone(),
    };
    Ok(process.send(head, text))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
