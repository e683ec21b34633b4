//! Compiling, with a record of each step that changes the code.

use std::rc::Rc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use shinar_config::Plan;
use shinar_transform::{File, Transform, Work};

use crate::compile::{print, with_tree};
use crate::guard::EditedBy;
use crate::{Diagnostic, Output, Source, Stage};

#[derive(Debug, Deserialize, Serialize)]
pub struct Step {
    /// Of a plugin, or of the transforms that share a pass.
    pub name: String,
    pub reason: String,
    pub time: Duration,
    /// It is left out of the JSON, which has it already as the `after` of the step before.
    #[serde(skip)]
    pub before: Rc<str>,
    pub after: Rc<str>,
}

/// The steps so far. After a fault, it has those before the fault.
#[derive(Debug, Default)]
pub struct Trace {
    pub steps: Vec<Step>,
    code: Rc<str>,
}

impl Trace {
    /// Sets the code that the next step starts from.
    pub fn start(&mut self, code: &str) {
        self.code = code.trim().into();
    }

    /// Adds a step, if it has changed the code. Passes that follow each other under one name are one step.
    pub fn record(&mut self, name: &str, reason: impl FnOnce() -> String, time: Duration, code: &str) {
        if *self.code == *code.trim() {
            return;
        }
        let after = Rc::<str>::from(code.trim());
        let before = std::mem::replace(&mut self.code, after.clone());
        match self.steps.last_mut().filter(|last| last.name == name && last.after == before) {
            Some(last) => (last.time, last.after) = (last.time + time, after),
            None => self.steps.push(Step { name: name.into(), reason: reason(), time, before, after }),
        }
    }

    /// The steps of one run, for [`Trace::extend_from_json`] in another process.
    pub fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(&(self.steps.first().map_or("", |step| &step.before), &self.steps))
    }

    pub fn extend_from_json(&mut self, json: &str) -> serde_json::Result<()> {
        let (mut code, steps): (Rc<str>, Vec<Step>) = serde_json::from_str(json)?;
        let with_before = |step: Step| Step { before: std::mem::replace(&mut code, step.after.clone()), ..step };
        self.steps.extend(steps.into_iter().map(with_before));
        Ok(())
    }

    /// [`compile`](crate::compile), with steps.
    pub fn compile(&mut self, source: Source, plan: &Plan) -> Result<Output, Diagnostic> {
        with_tree(|tree| {
            shinar_parser::parse(source.text, &plan.parser, tree).map_err(Diagnostic::of(Stage::Parse, source))?;
            self.start(source.text);
            let module_id = plan.module_id(source.path, source.relative_path);
            let file = File { path: source.path, module_id: module_id.as_deref() };
            let traced = shinar_transform::trace(tree, &plan.transform, file, |work, time, code| {
                self.record_work(work, plan, time, &code);
            });
            traced.map_err(Diagnostic::of(Stage::Transform, source))?;
            print(tree, source, plan, EditedBy::Transforms)
        })
    }

    /// [`Trace::record`] for what the native transforms do.
    pub fn record_work(&mut self, work: Work, plan: &Plan, time: Duration, code: &str) {
        match work {
            Work::Transforms(transforms) => {
                let name = transforms.iter().map(Transform::name).collect::<Vec<_>>().join(", ");
                self.record(&name, || plan.reason_for(transforms), time, code);
            }
            Work::Polyfills => self.record("polyfills", || plan.reason_for_polyfills(), time, code),
            Work::Finish => {
                let reason = || "The steps above need their helpers and imports, and names that do not clash".into();
                self.record("helpers and names", reason, time, code);
            }
        }
    }
}
