//! The Node binding. It carries strings to and from the crate `shinar`, and `js/index.js` gives them Babel's shape.

mod text;
mod tree;

use std::path::PathBuf;
use std::sync::Arc;

use napi::bindgen_prelude::{Array, Either, Function, FunctionRef, JsObjectValue, JsValue, Object, Unknown};
use napi::{Env, Error, Result};
use napi_derive::napi;
use shinar::config::{Environment, SourceMaps};
use shinar::{Diagnostic, Loader, Output, Plan, Source, SourceMap, Stage};
use text::{Text, with_text};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Compiles with one set of options.
#[napi]
pub struct Compiler {
    loader: Loader,
    /// Gives the value of an environment variable.
    variable: FunctionRef<String, String>,
}

/// `[code, isModule]`, and then `mappings`, `names`, `source` and `sourceRoot` if a map is to be returned.
/// The commonest result, a module with no map, is the code alone, because an array costs as much as a small file.
type Parts<'env> = Either<Text<String>, Array<'env>>;

#[napi]
impl Compiler {
    #[napi(constructor, catch_unwind)]
    pub fn new(options: String, cwd: String, node_version: String, variable: Function<String, String>) -> Result<Self> {
        let options = serde_json::from_str(&options).map_err(plain_error)?;
        let environment =
            Environment::new(cwd.into(), Some(node_version), |name| variable.call(name.into()).unwrap_or_default());
        Ok(Self { loader: Loader::new(&options, environment).map_err(plain_error)?, variable: variable.create_ref()? })
    }

    /// Gives `null` for a file that the configuration ignores. `is_wide` says that `code` is not all Latin-1.
    #[napi(catch_unwind)]
    pub fn transform<'env>(
        &mut self,
        env: &'env Env,
        code: Unknown,
        is_wide: bool,
        filename: Option<String>,
        relative_path: Option<String>,
        name_in_map: Option<String>,
    ) -> Result<Option<Parts<'env>>> {
        let (path, Some(plan)) = self.plan(env, filename)? else { return Ok(None) };
        with_text(code, is_wide, |text| {
            let (relative_path, name_in_map) = (relative_path.as_deref(), name_in_map.as_deref());
            let source = Source { text, path: path.as_deref(), relative_path, name_in_map };
            let output = shinar::compile(source, &plan).map_err(|fault| syntax_error(env, &fault))?;
            parts_of(env, output, text, &plan).map(Some)
        })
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
        let path = filename.map(|name| self.loader.resolve(name));
        let variable =
            |name: &str| self.variable.borrow_back(env).and_then(|get| get.call(name.into())).unwrap_or_default();
        let plan = self.loader.current_plan_for(path.as_deref(), variable).map_err(plain_error)?;
        if let Some(report) = plan.as_ref().and_then(|plan| plan.report.take()) {
            eprint!("{report}");
        }
        Ok((path, plan))
    }
}

fn parts_of<'env>(env: &'env Env, mut output: Output, text: &str, plan: &Plan) -> Result<Parts<'env>> {
    if let (Some(map), SourceMaps::Inline | SourceMaps::Both) = (&output.map, plan.source_maps) {
        output.code += &SourceMap::inline_comment(&map.to_json(text, None));
    }
    let map = output.map.filter(|_| plan.source_maps != SourceMaps::Inline);
    if map.is_none() && output.is_module {
        return Ok(Either::A(Text(output.code)));
    }
    let mut parts = env.create_array(if map.is_some() { 6 } else { 2 })?;
    parts.set(0, Text(&output.code))?;
    parts.set(1, output.is_module)?;
    if let Some(map) = map {
        parts.set(2, Text(&map.mappings))?;
        // One string crosses much faster than many.
        parts.set(3, Text(&map.names.join(",")))?;
        parts.set(4, map.source)?;
        parts.set(5, map.source_root)?;
    }
    Ok(Either::B(parts))
}

fn plain_error(error: impl ToString) -> Error {
    Error::from_reason(error.to_string())
}

/// A `SyntaxError` with the fields that Babel's have.
fn syntax_error(env: &Env, fault: &Diagnostic) -> Error {
    let build = || {
        let class: Function<String> = env.get_global()?.get_named_property("SyntaxError")?;
        let mut error = class.call(fault.to_string())?.coerce_to_object()?;
        let mut loc = Object::new(env)?;
        loc.set("line", fault.position.line)?;
        loc.set("column", fault.position.column)?;
        loc.set("index", fault.position.index)?;
        error.set("code", if fault.stage == Stage::Parse { "BABEL_PARSE_ERROR" } else { "BABEL_TRANSFORM_ERROR" })?;
        error.set("loc", loc)?;
        error.set("pos", fault.position.index)?;
        env.throw(error)?;
        Ok(Error::from_status(napi::Status::PendingException))
    };
    build().unwrap_or_else(|error| error)
}
