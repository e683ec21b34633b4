//! One Node process for a whole test, which runs `oracle.js`.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use proptest::test_runner::{TestCaseError, TestCaseResult};
use serde_json::Value;

/// Long enough for a busy machine. Only code that never ends takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Node never frees a module that `vm` has made.
const QUESTIONS_PER_PROCESS: u32 = 5000;

#[derive(Default)]
pub struct Oracle(RefCell<Option<Process>>);

struct Process {
    node: Child,
    answers: Receiver<String>,
    questions: u32,
}

impl Oracle {
    pub fn ask(&self, question: &Value) -> TestCaseResult {
        let mut process =
            self.0.take().filter(|old| old.questions < QUESTIONS_PER_PROCESS).unwrap_or_else(Process::start);
        process.questions += 1;
        process.node.stdin.as_mut().unwrap().write_all(format!("{question}\n").as_bytes())?;
        let answer: Value = serde_json::from_str(&process.answers.recv_timeout(PATIENCE)?)?;
        self.0.replace(Some(process));
        match (answer["unfit"].as_str(), answer["difference"].as_str()) {
            (Some(reason), _) => Err(TestCaseError::reject(reason.to_owned())),
            (_, Some(difference)) => Err(TestCaseError::fail(difference.to_owned())),
            _ => Ok(()),
        }
    }
}

impl Process {
    fn start() -> Self {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/differential/oracle.js");
        let arguments = ["--experimental-vm-modules", "--no-warnings", script];
        let node = Command::new("node").args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut node = node.expect("these tests need Node");
        let (lines, (sender, answers)) = (BufReader::new(node.stdout.take().unwrap()).lines(), channel());
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { node, answers, questions: 0 }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.node.kill().and_then(|()| self.node.wait());
    }
}
