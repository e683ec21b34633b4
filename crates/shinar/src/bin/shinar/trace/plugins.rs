//! Compiles a file whose steps may be wanted. Node runs only the plugins, in `js/host/trace.js`, and gives their trees.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use shinar::bridge::Encoded;
use shinar::config::{Evaluator, Value, json};
use shinar::transform::{Transform, Work};
use shinar::{Diagnostic, Output, Plan, Source, Trace};

use crate::node::Node;

pub struct Plugins<'a> {
    pub node: &'a Node,
    /// Those that the plan was resolved from.
    pub options: &'a Value,
    /// For each run of the plugins.
    pub timeout: Option<Duration>,
}

#[derive(Deserialize, Serialize)]
pub struct Fault {
    pub message: String,
    /// In UTF-16 units.
    pub at: Option<u32>,
}

impl Fault {
    pub fn plain(error: impl ToString) -> Self {
        Self { message: error.to_string(), at: None }
    }
}

impl From<Diagnostic> for Fault {
    fn from(Diagnostic { message, position, .. }: Diagnostic) -> Self {
        Self { message, at: Some(position.index) }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reply {
    parser_options: Value,
    lazy: Vec<String>,
    fault: Option<Fault>,
    /// Absent if no plugin has a use for the file.
    tree: Option<Tree>,
    /// The tree before any plugin.
    start: Option<Tree>,
    #[serde(default)]
    stages: Vec<Stage>,
}

#[derive(Deserialize)]
struct Stage {
    key: String,
    /// Its place among the plugins. Without one, it is the part of a native transform that joins their traversal.
    plugin: Option<usize>,
    ms: f64,
    tree: Option<Tree>,
}

#[derive(Deserialize)]
struct Tree {
    words: String,
    tables: String,
}

impl Plugins<'_> {
    /// Leaves in `plan` its native part, which has the syntax that the plugins switch on.
    pub fn compile(&self, source: Source, plan: &mut Plan, mut trace: Option<&mut Trace>) -> Result<Output, Fault> {
        if plan.needs_node {
            let Reply { parser_options, lazy, fault, tree, start, stages } = self.ask(source, trace.is_some())?;
            *plan = plan.native_part(&parser_options, lazy).map_err(Fault::plain)?;
            fault.map_or(Ok(()), Err)?;
            if let Some(tree) = tree {
                return tree.open(|encoded, unbound| match trace.as_deref_mut() {
                    Some(trace) => {
                        record(trace, start, stages, source, plan);
                        trace.compile_tree(source, plan, encoded, unbound)
                    }
                    None => shinar::compile_tree(source, plan, encoded, unbound),
                });
            }
        }
        Ok(trace.map_or_else(|| shinar::compile(source, plan), |trace| trace.compile(source, plan))?)
    }

    fn ask(&self, source: Source, wants_steps: bool) -> Result<Reply, Fault> {
        let mut options = self.options.clone();
        options["filename"] = source.path.map(|path| path.to_string_lossy()).into();
        let timeout = self.timeout.map(|timeout| timeout.as_millis() as u64);
        let mut reply = self.node.evaluate(
            &json!({ "ask": "trace", "code": source.text, "options": options, "wantsSteps": wants_steps, "timeout": timeout }),
        );
        match reply["error"].as_str() {
            Some(message) => Err(Fault::plain(message)),
            None => serde_json::from_value(reply["value"].take()).map_err(Fault::plain),
        }
    }
}

fn record(trace: &mut Trace, start: Option<Tree>, stages: Vec<Stage>, source: Source, plan: &Plan) {
    let code_of = |tree: Option<Tree>| tree?.open(|encoded, _| Trace::code_of(source, plan, encoded)).ok();
    trace.start(code_of(start).as_deref().unwrap_or(source.text));
    for Stage { key, plugin, ms, tree } in stages {
        let (Some(code), time) = (code_of(tree), Duration::from_secs_f64(ms / 1000.0)) else { continue };
        if let Some(index) = plugin {
            trace.record(&key, || plan.reason_for_plugin(index), time, &code);
        } else {
            // JSX has a second transform, for development.
            let is_meant = |it: &Transform| it.name().trim_end_matches("-development") == key;
            trace.record_work(
                Work::Transforms(plan.transform.transforms.iter().filter(is_meant).collect()),
                plan,
                time,
                &code,
            );
        }
    }
}

impl Tree {
    /// Lends out the tree, and the names that it may leave unbound.
    fn open<T>(&self, work: impl FnOnce(Encoded, &[String]) -> Result<T, Diagnostic>) -> Result<T, Fault> {
        let bytes = BASE64_STANDARD.decode(&self.words).map_err(Fault::plain)?;
        let words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)).collect();
        let (strings, helpers, unbound, _): (Vec<String>, _, Vec<String>, bool) =
            serde_json::from_str(&self.tables).map_err(Fault::plain)?;
        Ok(work(Encoded { words: &words, strings: &strings, helpers }, &unbound)?)
    }
}
