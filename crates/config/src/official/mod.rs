//! Babel's official presets and plugins, which need no package: each only fills in a part of the plan.

mod env;
mod fallback;
mod item;
mod languages;
mod lowering;
mod modules;
mod polyfills;
mod runtime;
mod third_party;

use std::path::Path;
use std::sync::Arc;

pub(crate) use env::support_for;
pub(crate) use fallback::packages_needed_by;
pub(crate) use item::{Item, ItemKind};
use item::{Official, Preset};
pub use item::{is_built_in, whole_name};
use serde_json::Value;
use shinar_parser::SourceType;
use shinar_transform::{Assumptions, Transform};

use crate::chain::Entry;
use crate::error::fail;
use crate::fields::{Fields, read_known_fields};
use crate::layer::{Layer, Origin};
use crate::project::Project;
use crate::reads::Reads;
use crate::settings::Settings;
use crate::targets::Targets;
use crate::{Error, Plan, Result, Step, summary, syntax};

/// All that a plan depends on of a file's name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Extension {
    /// There is no name.
    Unknown,
    Ts,
    Tsx,
    Mts,
    Cts,
    Mjs,
    Cjs,
    Other,
}

impl Extension {
    pub fn of(file: Option<&Path>) -> Self {
        let Some(name) = file.map(|file| file.as_os_str().as_encoded_bytes()) else { return Self::Unknown };
        let ends_with = |end: &str| name[name.len().saturating_sub(end.len())..].eq_ignore_ascii_case(end.as_bytes());
        let known = [
            (".ts", Self::Ts),
            (".tsx", Self::Tsx),
            (".mts", Self::Mts),
            (".cts", Self::Cts),
            (".mjs", Self::Mjs),
            (".cjs", Self::Cjs),
        ];
        known.into_iter().find(|(end, _)| ends_with(end)).map_or(Self::Other, |(_, extension)| extension)
    }
}

/// A plan in the making. Items come in Babel's running order, so where two ask for one transform, the first has it.
struct Planner<'a> {
    plan: Plan,
    settings: Settings,
    extension: Extension,
    project: &'a Project,
    reads: &'a mut Reads,
    /// Whether JSX is read, once TypeScript has settled that.
    is_tsx: Option<bool>,
    /// The `loose` that the transforms of class members have to share.
    loose_members: Option<bool>,
    /// Whether preset-env has asked for class fields to be lowered, even if a plugin had done so before.
    env_lowers_fields: bool,
    /// What the `api` of a plugin in Node tells, once there is one.
    context: Option<Value>,
    /// Whether babel-plugin-polyfill-corejs3 is on, which has transform-runtime import helpers that are polyfilled.
    has_polyfill_plugin: bool,
    /// How many of the plugins are babel-plugin-istanbul with the native counters.
    coverage_plugins: usize,
}

/// Merges layers, in rising priority. `is_default` says that they stand in for a configuration.
pub(crate) fn plan(
    layers: &[&Layer],
    steps: &[(Arc<Entry>, usize)],
    extension: Extension,
    project: &Project,
    reads: &mut Reads,
    is_default: bool,
) -> Result<Plan> {
    let mut settings = Settings::of(layers)?;
    let plan = Plan {
        options: summary::plain_options(layers, project),
        option_origins: summary::origins(layers),
        sources: summary::sources(layers, steps),
        ..std::mem::take(&mut settings.plan)
    };
    let has_polyfill_plugin = steps.iter().any(|(entry, _)| entry.item.name == "babel-plugin-polyfill-corejs3");
    let mut planner = Planner {
        plan,
        settings,
        extension,
        project,
        reads,
        is_tsx: None,
        loose_members: None,
        env_lowers_fields: false,
        context: None,
        has_polyfill_plugin,
        coverage_plugins: 0,
    };
    if project.is_babel_8() {
        planner.plan.ast.babel_8 = true;
        planner.plan.ast.import_expressions = planner.plan.options["parserOpts"]["createImportExpressions"] != false;
    }
    planner.plan.transform.keeps_file_requests = project.caller["readsFileRequests"] == true;
    if planner.settings.targets.is_some() {
        planner.targets()?;
    }
    let adjustments = project.adjustments.as_ref();
    let adjusted = adjustments.map(|it| it.adjust_steps(steps, &Origin::of_call(&project.cwd))).transpose()?;
    for (entry, pass) in adjusted.as_deref().unwrap_or(steps) {
        let Entry { item, origin, .. } = &**entry;
        planner.add(item, origin, *pass).map_err(|error| origin.blame(error))?;
    }
    adjustments.inspect(|it| it.adjust_plan(&mut planner.plan));
    if is_default {
        planner.plan.defaults = Some(planner.describe_defaults()?);
    }
    planner.finish()
}

impl Planner<'_> {
    fn add(&mut self, item: &Item, origin: &Origin, pass: usize) -> Result<()> {
        let earlier = self.plan.transform.transforms;
        let plugin = match Official::named(&item.name).filter(|_| item.is_built_in()) {
            Some(official) => {
                let add = |options: &mut Fields| {
                    self.add_official(official, options, origin)?;
                    // The user cannot mend what another's preset passes.
                    let is_users = !origin.is_preset && item.kept.is_none();
                    options
                        .complaints()
                        .filter(|_| is_users)
                        .try_for_each(|it| self.complain(it, official, item, origin))
                };
                read_known_fields(&item.options, add).map_err(|error| error.within(&item.name))?;
                None
            }
            None => Some(self.add_code(item, origin)?),
        };
        let added = self.plan.transform.transforms.iter().filter(|&it| !earlier.contains(it));
        let (transforms, left_out): (Vec<_>, Vec<_>) =
            added.partition(|&it| item.kept.is_none_or(|kept| kept.contains(it)));
        left_out.into_iter().for_each(|it| self.plan.transform.transforms.remove(it));
        self.plan.steps.push(Step {
            name: item.name.clone(),
            options: item.options.clone(),
            origin: origin.file.clone(),
            pass,
            plugin,
            transforms: transforms.into_iter().collect(),
            item: item.to_json(),
        });
        Ok(())
    }

    /// An unknown option is an error where it is one in Babel, and else a warning.
    fn complain(&mut self, complaint: String, official: Official, item: &Item, origin: &Origin) -> Result<()> {
        match official {
            Official::Preset(Preset::Env) => fail!("{complaint}"),
            Official::Preset(_) if self.project.is_babel_8() => fail!("{complaint}"),
            _ => {
                let warning = origin.blame(Error(complaint).within(&item.name));
                self.plan.report.warnings.push(format!("warning: {warning} It has no effect.\n"));
                Ok(())
            }
        }
    }

    /// Calls a plugin's factory, and gives the handle of what it returns.
    fn add_code(&mut self, item: &Item, origin: &Origin) -> Result<Value> {
        if self.context.is_none() {
            let mut context = self.project.context();
            context["targets"] = self.targets()?.to_json();
            context["assumptions"] = self.settings.assumptions();
            self.plan.options["targets"] = context["targets"].clone();
            self.context = Some(context);
        }
        let mut reply = item.call(self.context.clone().into(), self.project)?;
        match reply["isCoverage"] == true {
            true => self.coverage_plugins += 1,
            false => self.plan.needs_node = true,
        }
        if let Some(official) = reply["inherits"].as_str().and_then(Official::named) {
            read_known_fields(&item.options, |options| self.add_official(official, options, origin))?;
        }
        Ok(reply["plugin"].take())
    }

    fn add_official(&mut self, official: Official, options: &mut Fields, origin: &Origin) -> Result<()> {
        match official {
            Official::Preset(Preset::Env) => self.preset_env(options, origin),
            Official::Preset(Preset::React) => self.preset_react(options),
            Official::Preset(Preset::TypeScript) => self.preset_typescript(options),
            Official::Preset(Preset::Flow) => self.preset_flow(options),
            Official::Preset(Preset::Jest) => self.plugin(Transform::JestHoist, options),
            Official::Runtime => self.runtime(options, origin),
            Official::Syntax("typescript") => self.typescript_syntax(options),
            Official::Syntax("decorators") => self.decorator_syntax(options).map(drop),
            Official::Syntax(name) => syntax::enable(name, options, &mut self.plan.parser),
            Official::Transform(transform) => self.plugin(transform, options),
        }
    }

    fn plugin(&mut self, transform: Transform, options: &mut Fields) -> Result<()> {
        use Transform::*;
        // People pass these two to every plugin, as preset-env does.
        options.accept(&["loose", "spec"]);
        match transform {
            TypeScript => self.typescript_plugin(options),
            FlowStripTypes => self.flow_plugin(options),
            ReactJsx | ReactJsxDevelopment => self.jsx_plugin(transform, options),
            JestHoist => self.jest_hoist(),
            ReactRefresh => self.react_refresh(options),
            Decorators => self.decorators_plugin(options),
            ModulesCommonjs | ModulesAmd | ModulesUmd | ModulesSystemjs => self.modules_plugin(transform, options),
            _ => self.lowering_plugin(transform, options),
        }
    }

    fn has(&self, transform: Transform) -> bool {
        self.plan.transform.transforms.contains(transform)
    }

    /// Switches a transform on, and tells whether it was off. `wished` is what its own options have it assume.
    fn enable(&mut self, transform: Transform, wished: Assumptions) -> bool {
        let is_new = !self.has(transform);
        if is_new {
            self.plan.transform.transforms.insert(transform);
            self.assume(transform, wished);
        }
        is_new
    }

    fn assume(&mut self, transform: Transform, mut wished: Assumptions) {
        let Settings { mut assumed, denied, .. } = self.settings;
        // A loose `for-of` takes any iterable, whatever is assumed.
        if wished.contains(Assumptions::SKIP_FOR_OF_ITERATOR_CLOSING) {
            assumed -= Assumptions::ITERABLE_IS_ARRAY;
        }
        if assumed.contains(Assumptions::PRIVATE_FIELDS_AS_SYMBOLS) {
            wished -= Assumptions::PRIVATE_FIELDS_AS_PROPERTIES;
        }
        self.plan.transform.assumptions.insert(transform, (wished - denied) | assumed);
    }

    fn targets(&mut self) -> Result<Targets> {
        self.settings.targets(self.project, self.reads)
    }

    fn describe_defaults(&mut self) -> Result<String> {
        let modules = if self.has(Transform::ModulesCommonjs) { "CommonJS" } else { "ES modules" };
        Ok(format!("TypeScript and JSX (automatic runtime) to {modules} for {}", self.targets()?))
    }

    fn finish(mut self) -> Result<Plan> {
        // One transform may do a part of another's work while that one is off.
        for &transform in Transform::ALL {
            if !self.has(transform) {
                self.assume(transform, Assumptions::empty());
            }
        }
        self.share_loose_members();
        self.follow_order_of_stripping();
        self.adapt_to_hermes();
        let Plan { ast, module_naming, has_foreign_printer, needs_node, .. } = &mut self.plan;
        *needs_node |= ast.has_foreign_syntax || *has_foreign_printer || module_naming.get_id.is_some();
        self.plan.is_native_but_for_coverage = self.coverage_plugins == 1 && !self.plan.needs_node;
        self.plan.needs_node |= self.coverage_plugins > 0;
        let Plan { parser, transform, module_naming, .. } = &mut self.plan;
        if let Some(is_tsx) = self.is_tsx {
            (parser.jsx, parser.flow) = (is_tsx || (parser.jsx && self.project.is_babel_8()), false);
            transform.transforms.remove(Transform::FlowStripTypes);
        }
        if parser.typescript && parser.flow {
            fail!("The parser plugins \"flow\" and \"typescript\" cannot be combined.");
        }
        if self.extension == Extension::Mjs {
            parser.source_type = SourceType::Module;
        } else if self.extension == Extension::Cjs && self.project.is_babel_8() {
            parser.source_type = SourceType::CommonJs;
        }
        // The helpers of `useESModules` cannot be required.
        let is_imported = parser.source_type == SourceType::Module
            && !modules::FORMATS.iter().any(|&it| transform.transforms.contains(it));
        if let Some(runtime) = transform.runtime.as_mut().filter(|_| !is_imported) {
            runtime.prefix.truncate(runtime.prefix.trim_end_matches("esm/").len());
        }
        transform.lowering.checks_new_arrows |= self.settings.denied.contains(Assumptions::NO_NEW_ARROWS);
        module_naming.cwd = self.project.cwd.clone();
        let reads_types = self.has(Transform::ReactRefresh) || self.coverage_plugins > 0;
        self.plan.parser.drop_types = self.plan.strips_types() && !reads_types;
        self.plan.settle_layout();
        Ok(self.plan)
    }
}
