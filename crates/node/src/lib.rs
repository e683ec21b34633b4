//! The Node binding. It carries strings to and from the crate `shinar`, and `js/index.js` gives them Babel's shape.

#[cfg(target_os = "linux")]
mod allocator;
mod evaluator;
mod inputs;
pub mod release;
mod task;
mod text;
mod tree;
pub mod vue;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use evaluator::Callback;
use napi::bindgen_prelude::{
    Array, Either, Either3, Function, FunctionRef, JsObjectValue, JsValue, Object, PromiseRaw, Unknown,
};
use napi::{Env, Error, Result};
use napi_derive::napi;
use shinar::config::{Environment, SourceMaps, Value, json};
use shinar::{Diagnostic, Loader, Output, Plan, Source, SourceMap, Stage, WholeMap};
use task::Compilation;
use text::{Text, with_checked_text, with_text};

/// Compiles with one set of options.
#[napi]
pub struct Compiler {
    plans: Plans,
    /// The plans that JavaScript has been given a number for.
    numbered: Vec<Arc<Plan>>,
}

enum Plans {
    /// With a function that gives the value of an environment variable.
    Loaded(Box<Loader>, FunctionRef<String, String>),
    /// The native part of one plan, for files with absolute paths.
    Fixed(Arc<Plan>),
    /// See [`release`].
    Released,
}

/// `[code, isModule]`, and then `mappings`, `names`, `source` and any `sourceRoot` if a map is to be returned.
/// The commonest result, a module with no map, is the code alone, because an array costs as much as a small file.
type Parts<'env> = Either<Text<String>, Array<'env>>;

#[napi]
impl Compiler {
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
        let loader = Loader::new(&read_json(&options)?, environment).map_err(plain_error)?;
        Ok(Self { plans: Plans::Loaded(loader.into(), variable.create_ref()?), numbered: Vec::new() })
    }

    /// Gives `null` for a file that the configuration ignores, the number of the plan if that has plugins in Node, and
    /// `false` for `code` with a lone surrogate. `is_wide` says that `code` is not all Latin-1.
    #[napi(catch_unwind)]
    pub fn transform<'env>(
        &mut self,
        env: &'env Env,
        code: Unknown,
        is_wide: bool,
        filename: Option<Text<String>>,
        relative_path: Option<String>,
        name_in_map: Option<String>,
    ) -> Result<Option<Either3<Parts<'env>, u32, bool>>> {
        let (path, Some(plan)) = self.plan(env, filename.map(|name| name.0))? else { return Ok(None) };
        if plan.needs_node {
            return Ok(Some(Either3::B(self.number(plan))));
        }
        with_checked_text(code, is_wide, |text, is_whole| {
            if !is_whole {
                return Ok(Some(Either3::C(false)));
            }
            let (relative_path, name_in_map) = (relative_path.as_deref(), name_in_map.as_deref());
            let source = Source { text, path: path.as_deref(), relative_path, name_in_map };
            let output = shinar::compile(source, &plan).map_err(|fault| syntax_error(env, &fault))?;
            Ok(Some(Either3::A(parts_of(env, output, text, &plan)?)))
        })
    }

    /// The same, with a promise in place of the parts.
    #[napi(catch_unwind)]
    pub fn transform_async<'env>(
        &mut self,
        env: &'env Env,
        code: Unknown,
        is_wide: bool,
        filename: Option<String>,
        relative_path: Option<String>,
        name_in_map: Option<String>,
    ) -> Result<Option<Either<PromiseRaw<'env, Parts<'env>>, u32>>> {
        let (path, Some(plan)) = self.plan(env, filename)? else { return Ok(None) };
        if plan.needs_node {
            return Ok(Some(Either::B(self.number(plan))));
        }
        let text = with_text(code, is_wide, |text| Ok(text.to_owned()))?;
        // Returning an `AsyncTask` would keep `self` borrowed, and so fail every other call, until the task ends.
        Ok(Some(Either::A(env.spawn(Compilation { text, path, relative_path, name_in_map, plan })?.promise_object())))
    }

    /// Gives the number of a file's plan, or `null` if the configuration ignores the file.
    #[napi(catch_unwind)]
    pub fn plan_number(&mut self, env: &Env, filename: Option<String>) -> Result<Option<u32>> {
        Ok(self.plan(env, filename)?.1.map(|plan| self.number(plan)))
    }

    #[napi(catch_unwind)]
    pub fn needs_node(&self, number: u32) -> bool {
        self.numbered[number as usize].needs_node
    }

    /// Gives what the plugins in Node need to know of a plan, as JSON.
    #[napi(catch_unwind)]
    pub fn describe(&self, number: u32) -> String {
        let plan = &self.numbered[number as usize];
        let plugins = Value::from_iter(plan.steps.iter().filter_map(|step| step.plugin.clone()));
        let transforms = Value::from_iter(plan.transform.transforms.iter().map(|transform| transform.name()));
        json!({ "options": plan.options, "parser": plan.parser_options(), "plugins": plugins, "transforms": transforms, "isLazy": plan.is_lazy })
            .to_string()
    }

    /// Gives a compiler that does the native part of a plan, with the `parserOpts` that its plugins have settled on.
    #[napi(catch_unwind)]
    pub fn native_part(&self, number: u32, parser_options: String, lazy: Vec<String>) -> Result<Compiler> {
        let plan =
            self.numbered[number as usize].native_part(&read_json(&parser_options)?, lazy).map_err(plain_error)?;
        Ok(Self { plans: Plans::Fixed(plan.into()), numbered: Vec::new() })
    }

    /// Gives a native part that also follows what plugins have changed in `generatorOpts`.
    #[napi(catch_unwind)]
    pub fn with_generator_options(&self, changes: String) -> Result<Compiler> {
        let Plans::Fixed(plan) = &self.plans else { return Err(plain_error("This is no native part.")) };
        let plan = plan.with_generator_options(&read_json(&changes)?).map_err(plain_error)?;
        Ok(Self { plans: Plans::Fixed(plan.into()), numbered: Vec::new() })
    }

    /// Whether this is a native part, with syntax that only Babel's parser reads.
    #[napi]
    pub fn has_foreign_syntax(&self) -> bool {
        matches!(&self.plans, Plans::Fixed(plan) if plan.ast.foreign_syntax.is_some())
    }

    /// Gives [`Loader::partial_config`] as JSON.
    #[napi(catch_unwind)]
    pub fn partial_config(&mut self, env: &Env, filename: Option<String>) -> Result<String> {
        let Plans::Loaded(loader, variable) = &mut self.plans else { return Err(plain_error("There is no config.")) };
        let path = filename.map(|name| loader.resolve(name));
        let config = loader.current(path.as_deref(), lookup(env, variable), Loader::partial_config);
        Ok(config.map_err(plain_error)?.to_string())
    }

    /// Gives the tree as JSON, or `null` for a file that the configuration ignores.
    #[napi(catch_unwind)]
    pub fn parse(
        &mut self,
        env: &Env,
        code: Unknown,
        is_wide: bool,
        filename: Option<String>,
    ) -> Result<Option<Text<String>>> {
        let (path, Some(plan)) = self.plan(env, filename)? else { return Ok(None) };
        with_text(code, is_wide, |text| {
            let json = shinar::ast_json(Source { path: path.as_deref(), ..Source::new(text) }, &plan);
            json.map(|json| Some(Text(json))).map_err(|fault| syntax_error(env, &fault))
        })
    }

    fn plan(&mut self, env: &Env, filename: Option<String>) -> Result<(Option<PathBuf>, Option<Arc<Plan>>)> {
        let (loader, variable) = match &mut self.plans {
            Plans::Loaded(loader, variable) => (loader, variable),
            Plans::Fixed(plan) => return Ok((filename.map(Into::into), Some(plan.clone()))),
            Plans::Released => return Err(plain_error("The compiler has been released.")),
        };
        let path = filename.map(|name| loader.resolve(name));
        let plan = loader.current(path.as_deref(), lookup(env, variable), Loader::plan_for).map_err(plain_error)?;
        if let Some(report) = plan.as_ref().and_then(|plan| plan.report.take()) {
            eprint!("{report}");
        }
        Ok((path, plan))
    }

    fn number(&mut self, plan: Arc<Plan>) -> u32 {
        let index = self.numbered.iter().rposition(|known| Arc::ptr_eq(known, &plan)).unwrap_or_else(|| {
            self.numbered.push(plan);
            self.numbered.len() - 1
        });
        index as u32
    }
}

/// Whether shinar does the work of a package of Babel's natively.
#[napi]
pub fn is_built_in(package: String) -> bool {
    shinar::config::is_built_in(&package)
}

/// See [`WholeMap::through`]. The maps are JSON, and there is no result if either is not a map.
#[napi(catch_unwind)]
pub fn follow_map(own: Unknown, input: Unknown) -> Result<Option<Text<String>>> {
    let read = |json| {
        with_text(json, true, |json| Ok(serde_json::from_str(json).ok().and_then(|json| WholeMap::from_json(&json))))
    };
    Ok(read(own)?.zip(read(input)?).map(|(own, input)| Text(own.through(input).into_json(None).to_string())))
}

/// See [`WholeMap::linked_from`]. Gives JSON.
#[napi(catch_unwind)]
pub fn linked_map(code: Unknown, filename: Option<String>) -> Result<Option<Text<String>>> {
    let map = with_text(code, true, |code| Ok(WholeMap::linked_from(code, filename.as_deref().map(Path::new))))?;
    Ok(map.map(|map| Text(map.into_json(None).to_string())))
}

fn parts_of<'env>(env: &'env Env, mut output: Output, text: &str, plan: &Plan) -> Result<Parts<'env>> {
    if let (Some(map), SourceMaps::Inline | SourceMaps::Both) = (&output.map, plan.source_maps) {
        output.code += &SourceMap::inline_comment(&map.clone().with_text(text.into()).into_json(None));
    }
    let map = output.map.filter(|_| plan.source_maps != SourceMaps::Inline);
    if plan.source_maps == SourceMaps::Off && output.is_module {
        return Ok(Either::A(Text(output.code)));
    }
    let mut parts = env.create_array(if map.is_some() { 6 } else { 2 })?;
    parts.set(0, Text(&output.code))?;
    parts.set(1, output.is_module)?;
    if let Some(map) = map {
        parts.set(2, Text(&map.mappings))?;
        // One string crosses much faster than many.
        parts.set(3, Text(&map.names))?;
        parts.set(4, Text(&map.source))?;
        map.source_root.map_or(Ok(()), |root| parts.set(5, root))?;
    }
    Ok(Either::B(parts))
}

fn lookup(env: &Env, variable: &FunctionRef<String, String>) -> impl Fn(&str) -> String {
    move |name| variable.borrow_back(env).and_then(|get| get.call(name.into())).unwrap_or_default()
}

fn read_json(text: &str) -> Result<Value> {
    serde_json::from_str(text).map_err(plain_error)
}

fn plain_error(error: impl ToString) -> Error {
    Error::from_reason(error.to_string())
}

/// Throws a fault.
fn syntax_error(env: &Env, fault: &Diagnostic) -> Error {
    let thrown = error_object(env, fault).and_then(|error| env.throw(error));
    thrown.err().unwrap_or_else(|| Error::from_status(napi::Status::PendingException))
}

/// A `SyntaxError` with the fields that Babel's have.
fn error_object<'env>(env: &'env Env, fault: &Diagnostic) -> Result<Unknown<'env>> {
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
