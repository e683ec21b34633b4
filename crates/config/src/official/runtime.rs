//! `@babel/plugin-transform-runtime`: helpers are imported, in place of being put in each file.

use std::path::Path;

use serde_json::Value;
use shinar_transform::{CoreJsStage, PurePolyfills, Runtime};

use super::Planner;
use super::polyfills::CoreJs;
use crate::error::fail;
use crate::fields::Fields;
use crate::layer::Origin;
use crate::targets::Version;
use crate::{Result, absolute};

impl Planner<'_> {
    pub(super) fn runtime(&mut self, options: &mut Fields, origin: &Origin) -> Result<()> {
        let is_for_8 = self.project.is_babel_8() || self.project.installed_major("@babel/runtime") >= Some(8);
        let oldest = Version([if is_for_8 { 8 } else { 7 }, 0, 0]);
        let core_js = CoreJs::read(options)?.map(|given| CoreJs::require_version_3(Some(given))).transpose()?;
        options.forbid(&["useBuiltIns", "polyfill"], "is obsolete: use \"corejs\"")?;
        let version = options.typed("version", "a version, such as \"7.29.0\"", Version::of)?.unwrap_or(oldest);
        if core_js.is_some() && self.project.installed_major("@babel/runtime-corejs3") >= Some(8) {
            fail!(
                "\"corejs\" needs @babel/runtime-corejs3 7. With version 8, remove the option and add \
                 [\"babel-plugin-polyfill-corejs3\", {{ \"method\": \"usage-pure\" }}] to the plugins."
            );
        }
        let is_polyfilled = core_js.is_some() || self.has_polyfill_plugin;
        let mut package = options
            .string("moduleName")?
            .unwrap_or_else(|| format!("@babel/runtime{}", if is_polyfilled { "-corejs3" } else { "" }));
        let start = match options.path_or_boolean("absoluteRuntime")? {
            Some(Value::Bool(true)) => Some(origin.folder.clone()),
            Some(Value::String(path)) => Some(absolute(&origin.folder, path)),
            _ => None,
        };
        if let Some(start) = &start {
            package = self.locate(&package, start)?;
        }
        let caller_has_modules = self.project.caller["supportsStaticESM"] == true;
        let as_modules =
            options.choice("useESModules", &[("true", true), ("false", false), ("auto", caller_has_modules)])?;
        let folder = if as_modules == Some(true) && !is_for_8 { "helpers/esm" } else { "helpers" };
        let suffix = if start.is_some() { ".js" } else { "" };
        // Version 8 of the package has nothing but helpers.
        if options.boolean("regenerator")? != Some(false) && !is_for_8 {
            let file = if start.is_some() { "/index.js" } else { "" };
            self.plan.transform.polyfills.regenerator = Some(format!("{package}/regenerator{file}"));
        }
        if let Some(core_js) = core_js {
            let (needs, with_proposals) =
                (core_js.bundled().needs(&self.targets()?, |_| None), core_js.stage == CoreJsStage::Proposal);
            self.plan.transform.polyfills.pure =
                Some(PurePolyfills { needs, prefix: format!("{package}/"), suffix, with_proposals });
        }
        if options.boolean("helpers")? != Some(false) {
            self.plan.transform.runtime.get_or_insert(Runtime {
                prefix: format!("{package}/{folder}/"),
                suffix,
                version: version.0,
            });
        }
        Ok(())
    }

    /// The folder of an installed package.
    fn locate(&mut self, package: &str, start: &Path) -> Result<String> {
        for folder in start.ancestors().map(|folder| folder.join("node_modules").join(package)) {
            if self.reads.text(&folder.join("package.json"))?.is_some() {
                return Ok(folder.to_string_lossy().replace('\\', "/"));
            }
        }
        fail!("\"absoluteRuntime\" cannot find the package \"{package}\" from {}. Install it.", start.display())
    }
}
