//! The views of what compiling has made: its steps and its output.

use std::time::Duration;

use rayon::prelude::*;
use shinar::config::{Value, json};
use shinar::vue::Component;
use shinar::{Output, Trace};

use super::protocol::Part;
use crate::trace::diff::Diff;

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// All steps, and the diff of only one: the `wanted` one, or else the first.
pub fn steps(Trace { steps, .. }: &Trace, wanted: &str) -> String {
    // Steps come and go as the user types, so one is known by its name and not by its place.
    let id = |index: usize| match steps[..index].iter().filter(|other| other.name == steps[index].name).count() {
        0 => steps[index].name.clone(),
        earlier => format!("{}~{}", steps[index].name, earlier + 1),
    };
    let selected = (0..steps.len()).find(|&index| id(index) == wanted).unwrap_or_default();
    let (mut signs, mut lines) = (String::new(), Vec::new());
    let texts: Vec<_> = steps.iter().map(|step| (&*step.before, &*step.after)).collect();
    let diffs: Vec<_> =
        texts.into_par_iter().map(|(before, after)| Diff::ignoring_indentation(before, after)).collect();
    let list = Value::from_iter(steps.iter().zip(diffs).enumerate().map(|(index, (step, diff))| {
        if index == selected {
            (signs, lines) = diff.rows().into_iter().map(|(sign, line)| (char::from(sign as u8), line)).unzip();
        }
        json!({
            "id": id(index), "name": step.name, "reason": step.reason, "ms": milliseconds(step.time),
            "added": diff.added(), "removed": diff.removed(), "hunks": diff.hunks(),
        })
    }));
    json!({ "steps": list, "selected": selected, "signs": signs, "lines": lines.join("\n") }).to_string()
}

/// The code of one part, with the parts that its source map leads through.
pub fn output(output: Option<&Output>, component: Option<&Component>, part: Part) -> Option<String> {
    let code =
        |it: &Output| json!({ "code": it.code, "map": Vec::from_iter(it.map.iter().map(|map| (0, &map.mappings))) });
    let module = |it: &Component| json!({ "code": it.code, "map": it.mappings });
    let reply = match (component, part) {
        (None, _) => json!({ "compiled": code(output?) }),
        (Some(component), Part::Module) => json!({ "module": module(component) }),
        (Some(component), Part::Compiled) => json!({ "module": module(component), "compiled": output.map(code) }),
        (Some(component), Part::Css) => json!({ "css": component.css }),
    };
    Some(reply.to_string())
}
