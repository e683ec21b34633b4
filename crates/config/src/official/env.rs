//! `@babel/preset-env`: the targets choose the transforms.

use serde_json::Value;
use shinar_transform::{CoreJsModule, CoreJsStage, GlobalPolyfills, Transform, Transforms};

use super::Planner;
use super::item::names_of;
use super::modules::FORMATS;
use super::polyfills::CoreJs;
use crate::error::{fail, suggestion};
use crate::fields::{Fields, describe, regexp};
use crate::layer::Origin;
use crate::targets::{Support, Targets, rows};
use crate::{Grounds, Result, absolute, browserslist_file};

const TRANSFORMS: &str = include_str!("../../data/transforms.txt");
const BUGFIXES: &str = include_str!("../../data/bugfixes.txt");
const OVERLAPS: &str = include_str!("../../data/overlaps.txt");

/// Babel has no row for these, because its printer never writes them.
const TRAILING_COMMAS: Support = Support(
    "chrome=58 opera=45 edge=14 firefox=52 safari=10 node=8 deno=1 ios=10 samsung=7 opera_mobile=43 electron=1.7",
);

#[derive(Clone, Copy, PartialEq)]
enum Modules {
    /// CommonJS, unless the caller can do with ES modules.
    Auto,
    Keep,
    To(Transform),
}

const MODULES: &[(&str, Modules)] = &[
    ("auto", Modules::Auto),
    ("false", Modules::Keep),
    ("commonjs", Modules::To(Transform::ModulesCommonjs)),
    ("cjs", Modules::To(Transform::ModulesCommonjs)),
    ("amd", Modules::To(Transform::ModulesAmd)),
    ("umd", Modules::To(Transform::ModulesUmd)),
    ("systemjs", Modules::To(Transform::ModulesSystemjs)),
];

impl Planner<'_> {
    pub(super) fn preset_env(&mut self, options: &mut Fields, origin: &Origin) -> Result<()> {
        let targets = self.env_targets(options, origin)?;
        let (is_loose, is_spec) = (options.flag("loose")?, options.flag("spec")?);
        let (included, excluded) = (Selection::read(options, "include")?, Selection::read(options, "exclude")?);
        if let Some(both) = included.transforms.iter().find(|&it| excluded.transforms.contains(it)) {
            fail!("\"{}\" is in both \"include\" and \"exclude\".", both.name());
        }
        if let Some(format) = included.transforms.iter().find(|it| FORMATS.contains(it)) {
            fail!("\"{}\" cannot be in \"include\". Use the option \"modules\".", format.name());
        }
        self.global_polyfills(options, &targets, &included, &excluded)?;
        self.plan.parser.import_assertions |= options.flag("shippedProposals")?;

        let is_forced =
            options.flag("forceAllTransforms")? || options.get("targets").is_some_and(|it| it["uglify"] == true);
        let syntax_targets = if is_forced { &Targets::default() } else { &targets };
        let with_bugfixes = options.boolean("bugfixes")?.unwrap_or_else(|| self.project.is_babel_8());
        let mut chosen = needed_by(syntax_targets, with_bugfixes);
        let modules = options.choice("modules", MODULES)?.unwrap_or(Modules::Auto);
        self.for_modules(modules).chain(included.transforms.iter()).for_each(|transform| chosen.insert(transform));
        excluded.transforms.iter().for_each(|transform| chosen.remove(transform));
        if is_loose && !included.transforms.contains(Transform::TypeofSymbol) {
            chosen.remove(Transform::TypeofSymbol);
        }
        for (whole, bugfixes) in rows(OVERLAPS) {
            if chosen.contains(transform_of_row(whole)) {
                bugfixes.split(' ').for_each(|bugfix| chosen.remove(transform_of_row(bugfix)));
            }
        }

        for transform in chosen.iter() {
            if FORMATS.contains(&transform) {
                self.convert_modules(transform, is_loose);
            } else if self.lower(transform, is_loose) && transform == Transform::ArrowFunctions {
                self.plan.transform.lowering.checks_new_arrows = self.checks_new_arrows(is_spec);
            }
        }
        if options.flag("debug")? {
            let names: String = chosen.iter().map(|transform| format!("  {}\n", transform.name())).collect();
            self.plan.report.text += &format!("@babel/preset-env\nUsing targets: {targets}\nUsing plugins:\n{names}");
        }
        self.plan.grounds.get_or_insert(Grounds { targets, with_bugfixes });
        Ok(())
    }

    fn global_polyfills(
        &mut self,
        options: &mut Fields,
        targets: &Targets,
        included: &Selection,
        excluded: &Selection,
    ) -> Result<()> {
        let core_js = CoreJs::read(options)?;
        let methods = [("false", None), ("usage", Some(true)), ("entry", Some(false))];
        let Some(by_usage) = options.choice("useBuiltIns", &methods)?.flatten() else { return Ok(()) };
        let mut core_js = CoreJs::require_version_3(core_js)?;
        if !by_usage {
            // The entry point that is imported says which stages are wanted.
            core_js.stage = CoreJsStage::Proposal;
        } else if options.flag("shippedProposals")? {
            core_js.stage = core_js.stage.max(CoreJsStage::Shipped);
        }
        let needs = core_js.needs(targets, |name| {
            match (included.polyfills.contains(&name), excluded.polyfills.contains(&name)) {
                (false, false) => None,
                (_, is_excluded) => Some(!is_excluded),
            }
        });
        let loads_chunks = self.project.caller["name"] == "babel-loader";
        self.plan.transform.polyfills.global.get_or_insert(GlobalPolyfills { by_usage, needs, loads_chunks });
        self.plan.transform.lowering.use_object_assign = true;
        Ok(())
    }

    /// The preset's own targets if it says anything about them, and else those of the top level.
    fn env_targets(&mut self, options: &mut Fields, origin: &Origin) -> Result<Targets> {
        let (own, path) = (options.get("targets"), options.string("configPath")?);
        let search = browserslist_file::Search {
            is_off: options.flag("ignoreBrowserslistConfig")?,
            file: None,
            env: options.string("browserslistEnv")?,
        };
        if own.is_none() && path.is_none() && !search.is_off && search.env.is_none() {
            return self.targets();
        }
        let project = self.project;
        let folder = path.map_or_else(|| project.root.clone(), |path| absolute(&origin.folder, path));
        search.targets(own.unwrap_or(&Value::Null), &folder, project, self.reads)
    }

    fn for_modules(&self, modules: Modules) -> impl Iterator<Item = Transform> + use<> {
        let is_assumed = |feature: &str| feature != "supportsExportNamespaceFrom" && self.project.is_babel_8();
        let is_left_to_caller = |feature: &str| {
            modules == Modules::Auto && self.project.caller[feature].as_bool().unwrap_or_else(|| is_assumed(feature))
        };
        let format = match modules {
            Modules::Auto if !is_left_to_caller("supportsStaticESM") => Some(Transform::ModulesCommonjs),
            Modules::To(format) => Some(format),
            _ => None,
        };
        let has_loader = format.is_some_and(|format| format != Transform::ModulesUmd);
        let dynamic = has_loader && !is_left_to_caller("supportsDynamicImport");
        let namespaces = modules != Modules::Keep && !is_left_to_caller("supportsExportNamespaceFrom");
        [format, dynamic.then_some(Transform::DynamicImport), namespaces.then_some(Transform::ExportNamespaceFrom)]
            .into_iter()
            .flatten()
    }
}

fn needed_by(targets: &Targets, with_bugfixes: bool) -> Transforms {
    let mut needed = Transforms::default();
    for (name, support) in rows(TRANSFORMS).chain(rows(BUGFIXES).filter(|_| with_bugfixes)) {
        match targets.lack(Support(support)) {
            true => needed.insert(transform_of_row(name)),
            false => needed.remove(transform_of_row(name)),
        }
    }
    if targets.lack(TRAILING_COMMAS) {
        needed.insert(Transform::TrailingFunctionCommas);
    }
    needed
}

/// The engines that have no need of a transform, if it is one that targets decide on.
pub(crate) fn support_for(transform: Transform, with_bugfixes: bool) -> Option<Support> {
    let mut all = rows(BUGFIXES).filter(|_| with_bugfixes).chain(rows(TRANSFORMS));
    let row = all.find(|(name, _)| transform_of_row(name) == transform).map(|(_, support)| Support(support));
    row.or((transform == Transform::TrailingFunctionCommas).then_some(TRAILING_COMMAS))
}

/// The tables call every bugfix `bugfix/transform-*`, even one whose package is `bugfix-*`.
fn transform_of_row(name: &str) -> Transform {
    Transform::from_name(name)
        .or_else(|| Transform::from_name(&name.replace("/transform-", "-")))
        .unwrap_or_else(|| panic!("the tables name the unknown transform {name}"))
}

/// What `include` or `exclude` names.
#[derive(Default)]
struct Selection {
    transforms: Transforms,
    polyfills: Vec<&'static str>,
}

impl Selection {
    fn read(options: &mut Fields, key: &'static str) -> Result<Self> {
        let mut selection = Self::default();
        let entries = options.array(key)?;
        if entries.is_empty() {
            return Ok(selection);
        }
        let names = selectable();
        let all_polyfills = || CoreJsModule::all().iter().map(|module| module.name);
        for entry in entries {
            let (pattern, text) = read_pattern(entry).map_err(|error| error.within(key))?;
            let matched: Vec<_> = names.iter().filter(|(name, _)| pattern.find(name).is_some()).collect();
            let polyfills: Vec<_> = all_polyfills().filter(|name| pattern.find(name).is_some()).collect();
            if matched.is_empty() && polyfills.is_empty() {
                let hint =
                    suggestion(text, all_polyfills().map(String::from).chain(names.into_iter().map(|(name, _)| name)));
                fail!("{} in \"{key}\" matches no transform or polyfill.{hint}", describe(entry));
            }
            matched.into_iter().for_each(|&(_, transform)| selection.transforms.insert(transform));
            selection.polyfills.extend(polyfills);
        }
        Ok(selection)
    }
}

fn selectable() -> Vec<(String, Transform)> {
    let tabled = rows(TRANSFORMS).chain(rows(BUGFIXES)).map(|(name, _)| (name.to_owned(), transform_of_row(name)));
    let mut names: Vec<_> = tabled.collect();
    let all = names.iter().map(|&(_, transform)| transform).chain(FORMATS).chain([Transform::DynamicImport]);
    let packages: Vec<_> = all.flat_map(|transform| names_of(transform).map(move |name| (name, transform))).collect();
    names.extend(packages);
    names
}

/// A string is a regular expression too, which has to match a whole name.
fn read_pattern(entry: &Value) -> Result<(regress::Regex, &str)> {
    let prefixes = ["@babel/plugin-", "babel-plugin-", "@babel/"];
    let text = entry.as_str().map(|text| prefixes.iter().find_map(|prefix| text.strip_prefix(prefix)).unwrap_or(text));
    let anchored = text.map(|text| serde_json::json!({ "$regexp": format!("^(?:{text})$") }));
    match regexp(anchored.as_ref().unwrap_or(entry))? {
        Some(pattern) => Ok((pattern, text.unwrap_or_default())),
        None => fail!("Expected a name or a RegExp, but found {}.", describe(entry)),
    }
}
