//! Hands the requests of a loader to a JavaScript function.

use std::cell::Cell;
use std::fmt;

use napi::bindgen_prelude::{Function, FunctionRef};
use napi::{Env, Error, Result};
use shinar::config::{Evaluator, Value, json};

thread_local! {
    /// A loader may be shared between threads, so it cannot hold this. Those of the binding stay on their own.
    static ENV: Cell<Option<Env>> = const { Cell::new(None) };
}

/// Takes and gives JSON.
pub struct Callback(FunctionRef<String, String>);

impl Callback {
    pub fn new(env: &Env, function: Function<String, String>) -> Result<Self> {
        ENV.set(Some(*env));
        function.create_ref().map(Self)
    }

    fn call(&self, request: &Value) -> Result<Value> {
        let env = ENV.get().ok_or_else(|| Error::from_reason("JavaScript cannot run on this thread."))?;
        let reply = self.0.borrow_back(&env)?.call(request.to_string())?;
        serde_json::from_str(&reply).map_err(crate::plain_error)
    }
}

impl Evaluator for Callback {
    fn evaluate(&self, request: &Value) -> Value {
        self.call(request).unwrap_or_else(|error| json!({ "error": error.reason }))
    }
}

impl fmt::Debug for Callback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Callback")
    }
}
