//! Why a plan has a transform or a plugin, in words.

use shinar_transform::{Transform, Transforms};

use crate::official::support_for;
use crate::targets::{Targets, rows};
use crate::{Plan, Step};

/// How many engines a reason names.
const MAX_ENGINES: usize = 3;

/// What preset-env has chosen its transforms by.
#[derive(Clone, Debug)]
pub struct Grounds {
    pub(crate) targets: Targets,
    pub(crate) with_bugfixes: bool,
}

impl Plan {
    /// The targets of preset-env, if the plan has it, as in `chrome 100, ie 11`.
    pub fn targets(&self) -> Option<String> {
        self.grounds.as_ref().map(|grounds| grounds.targets.to_string())
    }

    /// Such as "IE 11 lacks arrow functions".
    pub fn reason_for(&self, transforms: Transforms) -> String {
        let mut clauses: Vec<(String, Vec<&str>)> = Vec::new();
        for (opening, object) in transforms.iter().map(|transform| self.clause(transform)) {
            match clauses.iter_mut().find(|(other, _)| *other == opening) {
                Some((_, objects)) => objects.push(object),
                None => clauses.push((opening, vec![object])),
            }
        }
        let clauses = clauses.iter().map(|(opening, objects)| format!("{opening} {}", enumerate(objects)));
        clauses.collect::<Vec<_>>().join("; ")
    }

    pub fn reason_for_polyfills(&self) -> String {
        let targets = self.targets().map(|targets| format!(" ({targets})")).unwrap_or_default();
        format!("The configuration asks for polyfills of the built-ins that the targets lack{targets}")
    }

    /// For the plugin at `index` among those that run in Node.
    pub fn reason_for_plugin(&self, index: usize) -> String {
        let step = self.steps.iter().filter(|step| step.plugin.is_some()).nth(index);
        format!("A plugin of {}", step.and_then(|step| self.place_of(step)).as_deref().unwrap_or("the options"))
    }

    /// A subject with any verb that it shares with other transforms, and the rest.
    fn clause(&self, transform: Transform) -> (String, &'static str) {
        let step = self.steps.iter().find(|step| step.transforms.contains(transform));
        let phrase = |table| rows(table).find(|&(name, _)| name == transform.name()).map(|(_, phrase)| phrase);
        let asker = step.map_or("The configuration".into(), |step| match self.place_of(step) {
            Some(place) => format!("{} of {place}", step.name),
            None => step.name.clone(),
        });
        let Some(feature) = phrase(include_str!("../data/features.txt")) else {
            return (asker, phrase(include_str!("../data/purposes.txt")).unwrap_or("asks for it"));
        };
        let grounds = self.grounds.as_ref().filter(|_| step.is_some_and(|step| step.name == "@babel/preset-env"));
        let lacking = grounds.and_then(|it| Some(it.targets.lacking(support_for(transform, it.with_bugfixes)?)));
        let mut engines = lacking.unwrap_or_default();
        if engines.len() > MAX_ENGINES {
            let more = engines.split_off(MAX_ENGINES - 1).len();
            engines.push(format!("{more} more targets"));
        }
        let opening = match &engines[..] {
            [] => format!("{asker} compiles"),
            [engine] => format!("{engine} lacks"),
            _ => format!("{} lack", enumerate(&engines)),
        };
        (opening, feature)
    }

    fn place_of(&self, step: &Step) -> Option<String> {
        let file = step.origin.as_ref()?;
        Some(file.strip_prefix(&self.module_naming.cwd).unwrap_or(file).display().to_string())
    }
}

/// "a, b and c"
fn enumerate(items: &[impl AsRef<str>]) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_transform_that_targets_decide_on_names_its_feature() {
        for &transform in Transform::ALL.iter().filter(|&&transform| support_for(transform, true).is_some()) {
            let name = transform.name();
            assert!(rows(include_str!("../data/features.txt")).any(|(known, _)| known == name), "{name}");
        }
    }
}
