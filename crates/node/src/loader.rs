//! Finds the plans of files, for one set of options.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use napi::bindgen_prelude::{Array, Function, FunctionRef, Unknown};
use napi::{Env, Result};
use napi_derive::napi;
use shinar::config::{Environment, SourceMaps};
use shinar::parser::SourceType;
use shinar::{Source, SourceNames};

use crate::errors::{plain_error, read_json, thrown};
use crate::evaluator::Callback;
use crate::output::compile_to_array;
use crate::plan::{Plan, texts};
use crate::text::{Text, with_checked_text};

static SERVES_COMMAND: AtomicBool = AtomicBool::new(false);

/// Leaves two jobs to the command, which resolves the same plans. It prints their reports, and it starts another process
/// if a config file changes.
#[napi]
pub fn serve_command() {
    SERVES_COMMAND.store(true, Ordering::Relaxed);
}

#[napi]
pub struct Loader {
    /// With a function that gives the value of an environment variable. They are gone once it has been released.
    parts: Option<Box<(shinar::Loader, FunctionRef<String, String>)>>,
    /// The plans that JavaScript has been given a number for.
    numbered: Vec<Arc<shinar::Plan>>,
}

#[napi]
impl Loader {
    #[napi(constructor, catch_unwind)]
    pub fn new(
        env: &Env,
        options: String,
        cwd: String,
        node_version: String,
        variable: Function<String, String>,
        evaluate: Function<String, String>,
    ) -> Result<Self> {
        let environment =
            Environment::new(cwd.into(), Some(node_version), |name| variable.call(name.into()).unwrap_or_default())
                .with_evaluator(Arc::new(Callback::new(env, evaluate)?));
        let mut loader = shinar::Loader::new(&read_json(&options)?, environment).map_err(plain_error)?;
        loader.trusts_files = SERVES_COMMAND.load(Ordering::Relaxed);
        Ok(Self { parts: Some((loader, variable.create_ref()?).into()), numbered: Vec::new() })
    }

    /// Gives the number of a file's plan, or `null` if the configuration ignores the file.
    #[napi(catch_unwind)]
    pub fn plan_number(&mut self, env: &Env, filename: Option<Text<String>>) -> Result<Option<u32>> {
        let Some(plan) = self.plan_for(env, filename)?.1 else { return Ok(None) };
        let index = self.numbered.iter().rposition(|known| Arc::ptr_eq(known, &plan)).unwrap_or_else(|| {
            self.numbered.push(plan);
            self.numbered.len() - 1
        });
        Ok(Some(index as u32))
    }

    #[napi(catch_unwind)]
    pub fn plan(&self, number: u32) -> Plan {
        Plan { plan: self.numbered[number as usize].clone() }
    }

    /// A shortcut for the commonest call, since each crossing of the binding costs as much as a small file.
    ///
    /// It finds the plan and gives the code, if that is all there is to give: the result is a module and has no map, and
    /// no plugin runs in Node. Otherwise it gives `null`. `is_wide` says that `code` is not all Latin-1.
    #[napi(catch_unwind)]
    pub fn compile_to_code(
        &mut self,
        env: &Env,
        code: Unknown,
        is_wide: bool,
        filename: Option<Text<String>>,
    ) -> Result<Option<Text<String>>> {
        let (path, plan) = self.plan_for(env, filename)?;
        let Some(plan) = plan.filter(|plan| gives_only_code(plan)) else { return Ok(None) };
        with_checked_text(code, is_wide, |text, is_whole| {
            let compile = || shinar::compile(Source { path: path.as_deref(), ..Source::new(text) }, &plan);
            Ok(is_whole.then(compile).transpose().map_err(thrown(env))?.map(|output| Text(output.code)))
        })
    }

    /// The same shortcut for a plan that gives more than code. It gives `null` unless the file has the plan of this number.
    #[napi(catch_unwind)]
    pub fn compile_if_plan_is<'env>(
        &mut self,
        env: &'env Env,
        number: u32,
        code: Unknown,
        is_wide: bool,
        filename: Option<Text<String>>,
        name_in_map: Option<String>,
    ) -> Result<Option<Array<'env>>> {
        let (path, plan) = self.plan_for(env, filename)?;
        let Some(plan) = plan.filter(|plan| Arc::ptr_eq(plan, &self.numbered[number as usize])) else {
            return Ok(None);
        };
        compile_to_array(env, code, is_wide, &SourceNames { path, relative_path: None, name_in_map }, &plan)
    }

    /// Gives [`shinar::Loader::partial_config`] as JSON.
    #[napi(catch_unwind)]
    pub fn partial_config(&mut self, env: &Env, filename: Option<String>) -> Result<String> {
        let (loader, variable) = self.parts()?;
        let path = filename.map(|name| loader.resolve(name));
        let config = loader.current(path.as_deref(), lookup(env, variable), shinar::Loader::partial_config);
        Ok(config.map_err(plain_error)?.to_string())
    }

    /// Gives the config files that have been read for a file.
    #[napi(catch_unwind)]
    pub fn files_read(&mut self, filename: String) -> Result<Vec<String>> {
        let (loader, _) = self.parts()?;
        Ok(texts(&loader.files_read(Some(&loader.resolve(filename)))))
    }

    /// Gives the config files that have been looked for in vain for a file.
    #[napi(catch_unwind)]
    pub fn files_missed(&mut self, filename: String) -> Result<Vec<String>> {
        let (loader, _) = self.parts()?;
        Ok(texts(&loader.files_missed(Some(&loader.resolve(filename)))))
    }

    /// See [`crate::release`].
    #[napi]
    pub fn release(&mut self) {
        (self.parts, self.numbered) = (None, Vec::new());
    }

    fn parts(&mut self) -> Result<&mut (shinar::Loader, FunctionRef<String, String>)> {
        self.parts.as_deref_mut().ok_or_else(|| plain_error("The loader has been released."))
    }

    fn plan_for(
        &mut self,
        env: &Env,
        filename: Option<Text<String>>,
    ) -> Result<(Option<PathBuf>, Option<Arc<shinar::Plan>>)> {
        let (loader, variable) = self.parts()?;
        let path = filename.map(|name| loader.resolve(name.0));
        let plan = loader.current(path.as_deref(), lookup(env, variable), shinar::Loader::plan_for);
        let plan = plan.map_err(plain_error)?;
        if let Some(report) =
            plan.as_ref().filter(|_| !SERVES_COMMAND.load(Ordering::Relaxed)).and_then(|plan| plan.report.take())
        {
            eprint!("{report}");
        }
        Ok((path, plan))
    }
}

pub fn gives_only_code(plan: &shinar::Plan) -> bool {
    !plan.needs_node && plan.source_maps == SourceMaps::Off && plan.parser.source_type == SourceType::Module
}

fn lookup(env: &Env, variable: &FunctionRef<String, String>) -> impl Fn(&str) -> String {
    move |name| variable.borrow_back(env).and_then(|get| get.call(name.into())).unwrap_or_default()
}
