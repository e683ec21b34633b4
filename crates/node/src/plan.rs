//! A plan: what it says, and compiling with it where no plugin runs in Node.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use napi::bindgen_prelude::{Array, PromiseRaw, Unknown};
use napi::{Env, Result};
use napi_derive::napi;
use shinar::SourceNames;
use shinar::config::{Step, Value, absolute, json};
use shinar::transform::{Phase, Transform};

use crate::coverage::CoverageRequest;
use crate::errors::{plain_error, read_json, thrown};
use crate::loader::gives_only_code;
use crate::output::{compile_to_array, output_array};
use crate::task::Compilation;
use crate::text::{Text, with_checked_text, with_text};

#[napi]
pub struct Plan {
    pub(crate) plan: Arc<shinar::Plan>,
}

#[napi]
impl Plan {
    /// Gives `null` for `code` with a lone surrogate. `is_wide` says that `code` is not all Latin-1.
    #[napi(catch_unwind)]
    pub fn compile<'env>(
        &self,
        env: &'env Env,
        code: Unknown,
        is_wide: bool,
        filename: Option<Text<String>>,
        relative_path: Option<String>,
        name_in_map: Option<String>,
    ) -> Result<Option<Array<'env>>> {
        compile_to_array(env, code, is_wide, &self.names(filename, relative_path, name_in_map), &self.plan)
    }

    /// The same on Node's thread pool.
    #[napi(catch_unwind)]
    pub fn compile_async<'env>(
        &self,
        env: &'env Env,
        code: Unknown,
        is_wide: bool,
        filename: Option<Text<String>>,
        relative_path: Option<String>,
        name_in_map: Option<String>,
    ) -> Result<Option<PromiseRaw<'env, Array<'env>>>> {
        let text = with_checked_text(code, is_wide, |text, is_whole| Ok(is_whole.then(|| text.to_owned())))?;
        let Some(text) = text else { return Ok(None) };
        let names = self.names(filename, relative_path, name_in_map);
        // Returning an `AsyncTask` would keep `self` borrowed until the task ends.
        Ok(Some(env.spawn(Compilation { text, names, plan: self.plan.clone() })?.promise_object()))
    }

    /// Compiles with the counters of coverage. Gives the output, and the coverage as JSON if the request asks for it.
    /// Gives `null` if the file has to go through the plugin host.
    #[napi(catch_unwind)]
    pub fn compile_with_coverage<'env>(
        &self,
        env: &'env Env,
        code: Unknown,
        is_wide: bool,
        request: CoverageRequest,
        (filename, relative_path, name_in_map): (Option<Text<String>>, Option<String>, Option<String>),
    ) -> Result<Option<(Array<'env>, String)>> {
        let (names, wants_json) = (self.names(filename, relative_path, name_in_map), request.wants_json);
        with_checked_text(code, is_wide, |text, is_whole| {
            let compiled = is_whole.then(|| shinar::compile_with_coverage(names.of(text), &self.plan, request.into()));
            let Some((output, coverage)) = compiled.transpose().map_err(thrown(env))?.flatten() else {
                return Ok(None);
            };
            let json = if wants_json { coverage.json() } else { "" };
            Ok(Some((output_array(env, output, text, &self.plan)?, json.into())))
        })
    }

    /// Gives the tree as JSON.
    #[napi(catch_unwind)]
    pub fn parse_to_json(
        &self,
        env: &Env,
        code: Unknown,
        is_wide: bool,
        filename: Option<Text<String>>,
    ) -> Result<Text<String>> {
        let names = self.names(filename, None, None);
        with_text(code, is_wide, |text| shinar::ast_json(names.of(text), &self.plan).map(Text).map_err(thrown(env)))
    }

    #[napi(getter)]
    pub fn needs_node(&self) -> bool {
        self.plan.needs_node
    }

    #[napi(getter)]
    pub fn is_native_but_for_coverage(&self) -> bool {
        self.plan.is_native_but_for_coverage
    }

    /// Whether [`crate::loader::Loader::compile_to_code`] takes the files of this plan.
    #[napi(getter)]
    pub fn gives_only_code(&self) -> bool {
        gives_only_code(&self.plan)
    }

    /// Whether the plan has syntax that only Babel's parser reads.
    #[napi(getter)]
    pub fn has_foreign_syntax(&self) -> bool {
        self.plan.ast.has_foreign_syntax
    }

    /// Whether Babel calls a module a script once this plan has converted it. It does not for SystemJS.
    #[napi(getter)]
    pub fn makes_scripts(&self) -> bool {
        let transforms = self.plan.transform.transforms;
        transforms.converts_modules() && !transforms.contains(Transform::ModulesSystemjs)
    }

    /// Whether the plan has an option that only Babel's generator knows.
    #[napi(getter)]
    pub fn has_foreign_printer(&self) -> bool {
        self.plan.has_foreign_printer || self.plan.ast.is_shifted
    }

    /// Gives what the plugin host needs to know, as JSON. `js/api/plans.js` has the type.
    #[napi(catch_unwind)]
    pub fn describe(&self) -> String {
        let plan = &*self.plan;
        let has = |transform| plan.transform.transforms.contains(transform);
        let describe_step = |step: &Step| {
            let phase = Phase::last_of(step.transforms).map(|phase| phase as u8);
            let strips = [Transform::TypeScript, Transform::FlowStripTypes];
            json!({
                "item": step.item,
                "transforms": Value::from_iter(step.transforms.iter().map(Transform::name)),
                "pass": step.pass,
                "plugin": step.plugin,
                "phase": phase,
                "stripsTypes": strips.into_iter().any(|strip| step.transforms.contains(strip) && has(strip)),
                "convertsModules": step.transforms.converts_modules(),
            })
        };
        let (typescript, flow) = (&plan.transform.typescript, &plan.transform.flow);
        json!({
            "options": plan.options,
            "parser": plan.parser_options(),
            "steps": Value::from_iter(plan.steps.iter().map(describe_step)),
            "transforms": transform_names(plan),
            "isBabel8": plan.ast.babel_8,
            "isLazy": plan.is_lazy,
            "getModuleId": plan.module_naming.get_id,
            "keepsEmptyFields": if plan.parser.flow { flow.allow_declare_fields } else { typescript.allow_declare_fields },
            "setsParametersFirst": typescript.sets_parameters_first,
            "makesScripts": self.makes_scripts(),
            "elidesImports": has(Transform::TypeScript),
        })
        .to_string()
    }

    /// Gives what the integrations need to watch a plan's files and to key a cache by it, as JSON.
    #[napi(catch_unwind)]
    pub fn outline(&self) -> String {
        let plan = &*self.plan;
        let steps = plan.steps.iter().map(|step| json!({ "name": step.name, "options": step.options }));
        json!({
            "fingerprint": plan.fingerprint(),
            "sources": texts(&plan.sources),
            "options": plan.options,
            "steps": Value::from_iter(steps),
            "transforms": transform_names(plan),
        })
        .to_string()
    }

    /// Gives the native part of this plan, with the `parserOpts` that its plugins have settled on.
    #[napi(catch_unwind)]
    pub fn native_part(&self, parser_options: String, lazy: Vec<String>) -> Result<Plan> {
        Ok(Self { plan: self.plan.native_part(&read_json(&parser_options)?, lazy).map_err(plain_error)?.into() })
    }

    /// Gives this plan with what plugins have changed in `generatorOpts`.
    #[napi(catch_unwind)]
    pub fn with_generator_options(&self, changes: String) -> Result<Plan> {
        Ok(Self { plan: self.plan.with_generator_options(&read_json(&changes)?).map_err(plain_error)?.into() })
    }

    /// See [`crate::release`].
    #[napi]
    pub fn release(&mut self) {
        static EMPTY: LazyLock<Arc<shinar::Plan>> = LazyLock::new(Arc::default);
        self.plan = EMPTY.clone();
    }

    pub(crate) fn names(
        &self,
        filename: Option<Text<String>>,
        relative_path: Option<String>,
        name_in_map: Option<String>,
    ) -> SourceNames {
        let path = filename.map(|name| absolute(&self.plan.module_naming.cwd, name.0));
        SourceNames { path, relative_path, name_in_map }
    }
}

fn transform_names(plan: &shinar::Plan) -> Value {
    plan.transform.transforms.iter().map(Transform::name).collect()
}

pub fn texts(paths: &[PathBuf]) -> Vec<String> {
    paths.iter().map(|path| path.to_string_lossy().into_owned()).collect()
}
