//! Compiles a file whose steps may be wanted. If it has plugins, Node does that, in `js/host/trace.js`.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use shinar::config::{Evaluator, Value, json};
use shinar::{Diagnostic, Output, Plan, Source, SourceMap, Step, Trace};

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
    /// Those before the fault, if there is one.
    steps: Vec<Step>,
    outcome: Result<Compiled, Fault>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Compiled {
    code: String,
    is_module: bool,
    /// Its mappings, names, source and root.
    map: Option<(String, String, String, Option<String>)>,
}

impl Plugins<'_> {
    /// Leaves in `plan` its native part, which has the syntax that the plugins switch on.
    pub fn compile(&self, source: Source, plan: &mut Plan, trace: Option<&mut Trace>) -> Result<Output, Fault> {
        if !plan.needs_node {
            return Ok(trace.map_or_else(|| shinar::compile(source, plan), |trace| trace.compile(source, plan))?);
        }
        let Reply { parser_options, steps, outcome } = self.ask(source, plan, trace.is_some())?;
        *plan = plan.native_part(&parser_options, Vec::new()).map_err(Fault::plain)?;
        if let Some(trace) = trace {
            trace.steps.extend(steps);
        }
        let Compiled { code, is_module, map } = outcome?;
        let map = map.map(|(mappings, names, source, source_root)| SourceMap { mappings, names, source, source_root });
        Ok(Output { code, map, is_module })
    }

    fn ask(&self, source: Source, plan: &Plan, wants_steps: bool) -> Result<Reply, Fault> {
        let mut options = self.options.clone();
        options["filename"] = source.path.map(|path| path.to_string_lossy()).into();
        options["sourceMaps"] = plan.printer.source_map.into();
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
