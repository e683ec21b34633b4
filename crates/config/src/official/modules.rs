//! The plugins that turn ES modules into another format.

use serde_json::Value;
use shinar_transform::{Interop, Lazy, ModuleOptions, Transform};

use super::Planner;
use crate::Result;
use crate::fields::{Fields, is_function, strings};
use crate::settings::read_module_naming;

pub(super) const FORMATS: [Transform; 4] =
    [Transform::ModulesCommonjs, Transform::ModulesAmd, Transform::ModulesUmd, Transform::ModulesSystemjs];

impl Planner<'_> {
    pub(super) fn modules_plugin(&mut self, format: Transform, options: &mut Fields) -> Result<()> {
        let interops = [("babel", Interop::Babel), ("node", Interop::Node), ("none", Interop::None)];
        let old_interop = if options.flag("noInterop")? { Interop::None } else { Interop::Babel };
        let mut modules = ModuleOptions {
            interop: options.choice("importInterop", &interops)?.unwrap_or(old_interop),
            allow_top_level_this: options.flag("allowTopLevelThis")?,
            omit_use_strict: options.boolean("strictMode")? == Some(false),
            omit_es_module_flag: options.flag("strict")?,
            ..ModuleOptions::default()
        };
        match format {
            Transform::ModulesCommonjs => {
                modules.lazy = options
                    .typed("lazy", "a boolean, an array of modules or a function", read_lazy)?
                    .unwrap_or_default();
                modules.forbid_commonjs_exports = options.boolean("allowCommonJSExports")? == Some(false);
                options.accept(&["strictNamespace", "mjsStrictNamespace"]);
            }
            Transform::ModulesUmd => {
                let pair = |(module, global): (&String, &Value)| Some((module.clone(), global.as_str()?.to_owned()));
                let globals =
                    options.typed("globals", "an object of strings", |it| it.as_object()?.iter().map(pair).collect());
                modules.globals = globals?.unwrap_or_default();
                modules.exact_globals = options.flag("exactGlobals")?;
            }
            Transform::ModulesSystemjs => modules.system_global = options.string("systemGlobal")?,
            _ => {}
        }
        read_module_naming(options, &mut self.plan.module_naming)?;
        if self.convert_modules(format, options.flag("loose")?) {
            self.plan.transform.modules = modules;
            if format == Transform::ModulesCommonjs {
                self.plan.is_lazy = options.get("lazy").filter(|it| is_function(it)).cloned();
                self.plan.needs_node |= self.plan.is_lazy.is_some();
            }
        }
        Ok(())
    }

    /// Picks the format, unless one has been picked.
    pub(super) fn convert_modules(&mut self, format: Transform, is_loose: bool) -> bool {
        !FORMATS.into_iter().any(|other| self.has(other)) && self.lower(format, is_loose)
    }
}

fn read_lazy(value: &Value) -> Option<Lazy> {
    match value {
        Value::Bool(is_lazy) => Some(if *is_lazy { Lazy::Packages } else { Lazy::Never }),
        Value::Array(_) => strings(value).map(Lazy::Listed),
        _ => is_function(value).then(|| Lazy::Listed(Vec::new())),
    }
}
