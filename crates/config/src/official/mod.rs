//! Babel's official presets and plugins, which need no package: each only fills in a part of the plan.

mod env;
mod item;
mod languages;
mod lowering;
mod modules;
mod polyfills;
mod runtime;

use std::path::Path;

pub(crate) use item::{Item, ItemKind};
use item::{Official, Preset};
use shinar_parser::SourceType;
use shinar_transform::{Assumptions, Transform};

use crate::error::fail;
use crate::fields::{Fields, read_fields};
use crate::layer::{Layer, Origin};
use crate::project::Project;
use crate::reads::Reads;
use crate::settings::Settings;
use crate::targets::Targets;
use crate::{Plan, Result, browserslist_file, syntax};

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
    Other,
}

impl Extension {
    pub fn of(file: Option<&Path>) -> Self {
        let Some(name) = file.map(|file| file.as_os_str().as_encoded_bytes()) else { return Self::Unknown };
        let ends_with = |end: &str| name[name.len().saturating_sub(end.len())..].eq_ignore_ascii_case(end.as_bytes());
        let known =
            [(".ts", Self::Ts), (".tsx", Self::Tsx), (".mts", Self::Mts), (".cts", Self::Cts), (".mjs", Self::Mjs)];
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
}

/// Merges layers, in rising priority. `is_default` says that they stand in for a configuration.
pub(crate) fn plan(
    layers: &[&Layer],
    extension: Extension,
    project: &Project,
    reads: &mut Reads,
    is_default: bool,
) -> Result<Plan> {
    let mut settings = Settings::default();
    let (mut plugins, mut presets) = (Vec::new(), Vec::new());
    for layer in layers {
        settings.merge(layer).map_err(|error| layer.origin.blame(error))?;
        merge_items(&mut plugins, &layer.plugins, &layer.origin);
        merge_items(&mut presets, &layer.presets, &layer.origin);
    }
    let plan = std::mem::take(&mut settings.plan);
    let mut planner = Planner { plan, settings, extension, project, reads, is_tsx: None, loose_members: None };
    if planner.settings.targets.is_some() {
        planner.targets()?;
    }
    for (item, origin) in plugins.into_iter().chain(presets.into_iter().rev()).filter(|(item, _)| item.options != false)
    {
        planner.add(item, origin).map_err(|error| origin.blame(error))?;
    }
    if is_default {
        planner.plan.defaults = Some(planner.describe_defaults()?);
    }
    planner.finish()
}

/// An item that is there already keeps its place, and takes the later options.
fn merge_items<'a>(merged: &mut Vec<(&'a Item, &'a Origin)>, items: &'a [Item], origin: &'a Origin) {
    for item in items {
        match merged.iter_mut().find(|(other, _)| item.is_same_as(other)) {
            Some(earlier) => *earlier = (item, origin),
            None => merged.push((item, origin)),
        }
    }
}

impl Planner<'_> {
    fn add(&mut self, item: &Item, origin: &Origin) -> Result<()> {
        let official = item.official()?;
        let added = read_fields(&item.options, |options| match official {
            Official::Preset(Preset::Env) => self.preset_env(options, origin),
            Official::Preset(Preset::React) => self.preset_react(options),
            Official::Preset(Preset::TypeScript) => self.preset_typescript(options),
            Official::Preset(Preset::Flow) => self.preset_flow(options),
            Official::Runtime => self.runtime(options, origin),
            Official::Syntax("typescript") => self.typescript_syntax(options),
            Official::Syntax("decorators") => self.decorator_syntax(options).map(drop),
            Official::Syntax(name) => syntax::enable(name, options, &mut self.plan.parser),
            Official::Transform(transform) => self.plugin(transform, options),
        });
        added.map_err(|error| error.within(&item.name))
    }

    fn plugin(&mut self, transform: Transform, options: &mut Fields) -> Result<()> {
        use Transform::*;
        // People pass these two to every plugin, as preset-env does.
        options.accept(&["loose", "spec"]);
        match transform {
            TypeScript => self.typescript_plugin(options),
            FlowStripTypes => self.flow_plugin(options),
            ReactJsx | ReactJsxDevelopment => self.jsx_plugin(transform, options),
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
        let Settings { assumed, denied, .. } = self.settings;
        if assumed.contains(Assumptions::PRIVATE_FIELDS_AS_SYMBOLS) {
            wished -= Assumptions::PRIVATE_FIELDS_AS_PROPERTIES;
        }
        self.plan.transform.assumptions.insert(transform, (wished - denied) | assumed);
    }

    /// The targets of the top level.
    fn targets(&mut self) -> Result<Targets> {
        let (project, search) = (self.project, self.settings.browserslist.clone());
        match self.settings.targets.clone() {
            Some((option, origin)) => {
                Targets::read(&option, &project.environment, || self.project_targets(&search, &project.root))
                    .map_err(|error| origin.blame(error))
            }
            None => self.project_targets(&search, &project.root),
        }
    }

    fn project_targets(&mut self, search: &browserslist_file::Search, folder: &Path) -> Result<Targets> {
        let environment = &self.project.environment;
        let Some((queries, place)) = search.run(folder, environment, self.reads)? else {
            return Ok(Targets::default());
        };
        Targets::query(&queries, environment).map_err(|error| error.within(place))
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
        let Plan { parser, transform, printer, module_naming, .. } = &mut self.plan;
        if let Some(is_tsx) = self.is_tsx {
            (parser.jsx, parser.flow) = (is_tsx, false);
            transform.transforms.remove(Transform::FlowStripTypes);
        }
        if parser.typescript && parser.flow {
            fail!("The parser plugins \"flow\" and \"typescript\" cannot be combined.");
        }
        if self.extension == Extension::Mjs {
            parser.source_type = SourceType::Module;
        }
        parser.drop_types =
            [Transform::TypeScript, Transform::FlowStripTypes].iter().any(|&it| transform.transforms.contains(it));
        transform.compact = printer.compact;
        transform.lowering.checks_new_arrows |= self.settings.denied.contains(Assumptions::NO_NEW_ARROWS);
        module_naming.cwd = self.project.cwd.clone();
        Ok(self.plan)
    }
}
