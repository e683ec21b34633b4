//! What a configuration depends on, besides options and files.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Error, Evaluator, Result};

const VARIABLES: [&str; 5] = ["BABEL_ENV", "NODE_ENV", "BROWSERSLIST", "BROWSERSLIST_ENV", "BROWSERSLIST_CONFIG"];

#[derive(Debug)]
pub struct Environment {
    pub(crate) cwd: PathBuf,
    pub(crate) node_version: Option<String>,
    pub(crate) evaluator: Option<Arc<dyn Evaluator>>,
    values: [String; VARIABLES.len()],
    /// Which of the variables have made a difference. Looking one up is slow in Node, so the others are not checked.
    is_read: [AtomicBool; VARIABLES.len()],
}

impl Environment {
    /// `cwd` is absolute. `node_version` is what the target `node: "current"` means; without it, `node` is asked.
    /// `variable` gives the value of an environment variable, which is empty if it is not set.
    pub fn new(cwd: PathBuf, node_version: Option<String>, variable: impl Fn(&str) -> String) -> Self {
        Self { cwd, node_version, evaluator: None, values: VARIABLES.map(variable), is_read: Default::default() }
    }

    /// Lets configs, presets and plugins be JavaScript.
    pub fn with_evaluator(self, evaluator: Arc<dyn Evaluator>) -> Self {
        Self { evaluator: Some(evaluator), ..self }
    }

    /// The same, with the variables as they are now.
    pub(crate) fn renewed(&self, variable: impl Fn(&str) -> String) -> Self {
        Self { evaluator: self.evaluator.clone(), ..Self::new(self.cwd.clone(), self.node_version.clone(), variable) }
    }

    pub fn of_process() -> Result<Self> {
        let cwd =
            std::env::current_dir().map_err(|error| Error(format!("Cannot find the working folder: {error}.")))?;
        Ok(Self::new(cwd, None, |name| std::env::var(name).unwrap_or_default()))
    }

    pub(crate) fn variable(&self, name: &str) -> Option<&str> {
        let index = VARIABLES.iter().position(|&known| known == name)?;
        self.is_read[index].store(true, Ordering::Relaxed);
        Some(self.values[index].as_str()).filter(|value| !value.is_empty())
    }

    /// Whether the variables that have been read still have their values.
    pub(crate) fn is_current(&self, variable: impl Fn(&str) -> String) -> bool {
        (0..VARIABLES.len()).all(|index| {
            !self.is_read[index].load(Ordering::Relaxed) || variable(VARIABLES[index]) == self.values[index]
        })
    }
}
