//! Errors, as JavaScript gets them.

use napi::bindgen_prelude::{Function, JsObjectValue, JsValue, Object, Unknown};
use napi::{Env, Error, Result};
use shinar::config::Value;
use shinar::{Diagnostic, Stage};

pub fn plain_error(error: impl ToString) -> Error {
    Error::from_reason(error.to_string())
}

pub fn read_json(text: &str) -> Result<Value> {
    serde_json::from_str(text).map_err(plain_error)
}

/// Gives a function that throws a fault of the source.
pub fn thrown(env: &Env) -> impl FnOnce(Diagnostic) -> Error {
    |fault| {
        let thrown = error_object(env, &fault).and_then(|error| env.throw(error));
        thrown.err().unwrap_or_else(|| Error::from_status(napi::Status::PendingException))
    }
}

/// A `SyntaxError` with the fields that Babel's have.
pub fn error_object<'env>(env: &'env Env, fault: &Diagnostic) -> Result<Unknown<'env>> {
    let class: Function<String> = env.get_global()?.get_named_property("SyntaxError")?;
    let mut error = class.call(fault.to_string())?.coerce_to_object()?;
    let mut loc = Object::new(env)?;
    loc.set("line", fault.position.line)?;
    loc.set("column", fault.position.column)?;
    loc.set("index", fault.position.index)?;
    error.set("code", if fault.stage == Stage::Parse { "BABEL_PARSE_ERROR" } else { "BABEL_TRANSFORM_ERROR" })?;
    error.set("loc", loc)?;
    error.set("pos", fault.position.index)?;
    Ok(error.to_unknown())
}
