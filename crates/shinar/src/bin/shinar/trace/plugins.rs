//! Compiles a file whose steps may be wanted. If it has plugins, Node does that, in `js/host/trace.js`.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use shinar::config::{Value, json};
use shinar::{Diagnostic, Output, Plan, Source, SourceMap, Trace};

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

/// Its texts are the steps as JSON, which are those before the fault if there is one, the code and the mappings.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reply {
    parser_options: Value,
    outcome: Result<Compiled, Fault>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Compiled {
    is_module: bool,
    /// Its names, source and root.
    map: Option<(String, String, Option<String>)>,
}

impl Plugins<'_> {
    /// Leaves in `plan` its native part, which has the syntax that the plugins switch on.
    pub fn compile(&self, source: Source, plan: &mut Plan, trace: Option<&mut Trace>) -> Result<Output, Fault> {
        if !plan.needs_node {
            return Ok(trace.map_or_else(|| shinar::compile(source, plan), |trace| trace.compile(source, plan))?);
        }
        let timeout = self.timeout.map(|timeout| timeout.as_millis() as u64);
        let options = self.options_for(source, plan);
        let request = json!({ "ask": "trace", "options": options, "wantsSteps": trace.is_some(), "timeout": timeout });
        let (reply, texts) = self.node.request(request, source.text).map_err(Fault::plain)?;
        let Reply { parser_options, outcome } = serde_json::from_value(reply).map_err(Fault::plain)?;
        let mut texts = texts.into_iter();
        let [steps, code, mappings] = std::array::from_fn(|_| texts.next().unwrap_or_default());
        *plan = plan.native_part(&parser_options, Vec::new()).map_err(Fault::plain)?;
        if let Some(trace) = trace.filter(|_| !steps.is_empty()) {
            trace.extend_from_json(&steps).map_err(Fault::plain)?;
        }
        let Compiled { is_module, map } = outcome?;
        let map = map.map(|(names, source, source_root)| SourceMap { mappings, names, source, source_root });
        Ok(Output { code, map, is_module })
    }

    /// The native part of a plan, with the syntax that the plugins switch on. None of their visitors runs.
    pub fn native_part(&self, source: Source, plan: &Plan) -> Result<Plan, Fault> {
        let request = json!({ "ask": "syntax", "options": self.options_for(source, plan) });
        let (parser_options, _) = self.node.request(request, "").map_err(Fault::plain)?;
        plan.native_part(&parser_options, Vec::new()).map_err(Fault::plain)
    }

    fn options_for(&self, source: Source, plan: &Plan) -> Value {
        let mut options = self.options.clone();
        options["filename"] = source.path.map(|path| path.to_string_lossy()).into();
        options["sourceMaps"] = plan.printer.source_map.into();
        options
    }
}
