//! Compiles on a thread of Node's pool.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;

use napi::{Env, Error, Result, ScopedTask};
use shinar::{Diagnostic, Output, Plan, Source};

use crate::{Parts, error_object, parts_of, plain_error};

pub struct Compilation {
    pub text: String,
    pub path: Option<PathBuf>,
    pub relative_path: Option<String>,
    pub name_in_map: Option<String>,
    pub plan: Arc<Plan>,
}

impl<'env> ScopedTask<'env> for Compilation {
    type Output = std::result::Result<Output, Diagnostic>;
    type JsValue = Parts<'env>;

    fn compute(&mut self) -> Result<Self::Output> {
        let (relative_path, name_in_map) = (self.relative_path.as_deref(), self.name_in_map.as_deref());
        let source = Source { text: &self.text, path: self.path.as_deref(), relative_path, name_in_map };
        catch_unwind(AssertUnwindSafe(|| shinar::compile(source, &self.plan)))
            .map_err(|_| plain_error("shinar failed on this file, which is a bug in shinar. Please report it."))
    }

    fn resolve(&mut self, env: &'env Env, output: Self::Output) -> Result<Self::JsValue> {
        match output {
            Ok(output) => parts_of(env, output, &self.text, &self.plan),
            Err(fault) => Err(Error::from(error_object(env, &fault)?)),
        }
    }
}
