//! Compiles on a thread of Node's pool.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use napi::bindgen_prelude::Array;
use napi::{Env, Error, Result, ScopedTask};
use shinar::{Diagnostic, Output, Plan, SourceNames};

use crate::errors::{error_object, plain_error};
use crate::output::output_array;

pub struct Compilation {
    pub text: String,
    pub names: SourceNames,
    pub plan: Arc<Plan>,
}

impl<'env> ScopedTask<'env> for Compilation {
    type Output = std::result::Result<Output, Diagnostic>;
    type JsValue = Array<'env>;

    fn compute(&mut self) -> Result<Self::Output> {
        catch_unwind(AssertUnwindSafe(|| shinar::compile(self.names.of(&self.text), &self.plan)))
            .map_err(|_| plain_error("shinar failed on this file, which is a bug in shinar. Please report it."))
    }

    fn resolve(&mut self, env: &'env Env, output: Self::Output) -> Result<Self::JsValue> {
        match output {
            Ok(output) => output_array(env, output, &self.text, &self.plan),
            Err(fault) => Err(Error::from(error_object(env, &fault)?)),
        }
    }
}
