//! What is JavaScript in a configuration. Node evaluates it, and knows no rule: `js/config/evaluator.js` answers the
//! requests that are made here.
//!
//! A function or object that JSON cannot hold stays in Node, and stands here as an object with a `$handle`.

use std::fmt::Debug;
use std::path::Path;

use serde_json::{Value, json};

use crate::error::fail;
use crate::project::Project;
use crate::search::Found;
use crate::{Environment, Error, Result};

/// The way to Node.
pub trait Evaluator: Debug + Send + Sync {
    /// Gives `{ "value": … }`, or `{ "error": message }`.
    fn evaluate(&self, request: &Value) -> Value;

    /// Whether there is a Node package to ask. A command that was installed alone has none.
    fn is_available(&self) -> bool {
        true
    }
}

impl Environment {
    pub(crate) fn ask(&self, request: &Value) -> Result<Value> {
        let Some(evaluator) = &self.evaluator else {
            fail!("Only the command and the Node API can load JavaScript.");
        };
        let mut reply = evaluator.evaluate(request);
        match reply["error"].as_str() {
            Some(message) => Err(Error(message.into())),
            None => Ok(reply["value"].take()),
        }
    }
}

impl Project {
    /// What the `api` of a config, preset or plugin tells of the call.
    pub fn context(&self) -> Value {
        let babel_8 = self.is_babel_8().then(|| text(&self.root));
        json!({ "envName": self.env_name(), "caller": self.caller, "babel8": babel_8 })
    }

    /// The options of a config file. One that is code is only run now, since it may ask about the project.
    pub fn options_of(&self, (file, options): &Found) -> Result<Value> {
        let Some(source) = options.get("$code") else { return Ok(options.clone()) };
        let request = json!({ "ask": "config", "file": text(file), "source": source, "context": self.context() });
        self.environment.ask(&request).map_err(|error| error.within(file.display()))
    }

    /// Calls a function that stands for a pattern.
    pub fn test(&self, function: &Value, folder: &Path, file: Option<&Path>) -> Result<bool> {
        let request = json!({
            "ask": "test", "code": function, "file": file.map(text), "dirname": text(folder), "context": self.context(),
        });
        Ok(self.environment.ask(&request)? == true)
    }
}

pub(crate) fn text(path: &Path) -> Value {
    path.to_string_lossy().into()
}
