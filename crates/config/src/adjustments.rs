//! What the explorer's controls change in a configuration.
//!
//! They apply to the final list of plugins and presets, so they reach into any config file or preset and leave its
//! other options alone. None of them can name a module or a path.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use shinar_transform::JsxOptions;

use crate::chain::Entry;
use crate::error::fail;
use crate::layer::Origin;
use crate::official::{Item, ItemKind};
use crate::{Plan, Result};

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Adjustments {
    /// A browserslist query.
    pub targets: Option<String>,
    /// To add, where the configuration lacks them.
    pub add: Vec<Preset>,
    /// The names of presets and plugins to leave out.
    pub omit: Vec<String>,
    /// Leaves out every plugin that runs in Node.
    pub native: bool,
    pub modules: Option<Modules>,
    pub jsx: Option<JsxRuntime>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    Env,
    React,
    TypeScript,
    Flow,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Modules {
    Es,
    CommonJs,
    Amd,
    Umd,
    SystemJs,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum JsxRuntime {
    Automatic,
    Classic,
}

/// The option of a call that carries them, so that Node resolves the same plan. It is not for users.
pub(crate) const KEY: &str = "$adjustments";

impl Adjustments {
    /// Adds them to the options of a call.
    pub fn apply_to(&self, options: &mut Value) -> Result<()> {
        if let Some(query) = &self.targets {
            let lowercase = query.to_lowercase();
            if let Some(word) = ["extends", "config", "stats"].into_iter().find(|word| lowercase.contains(word)) {
                fail!("A query with \"{word}\" reads a file, so it may only be in the project's own configuration.");
            }
            options["targets"] = query.as_str().into();
        }
        options[KEY] = json!(self);
        Ok(())
    }

    pub(crate) fn adjust_steps(
        &self,
        steps: &[(Arc<Entry>, usize)],
        origin: &Origin,
    ) -> Result<Vec<(Arc<Entry>, usize)>> {
        let mut all: Vec<_> = steps.iter().map(|(entry, pass)| (entry.item.clone(), &entry.origin, *pass)).collect();
        let last_pass = steps.last().map_or(0, |&(_, pass)| pass);
        for preset in &self.add {
            let name = format!("@babel/preset-{}", json!(preset).as_str().unwrap_or_default());
            let options = if *preset == Preset::React { json!({ "runtime": "automatic" }) } else { json!({}) };
            if !all.iter().any(|(item, ..)| item.name == name) {
                let items = Item::list(&[json!([name, options])], ItemKind::Preset, &origin.folder)?;
                all.extend(items.into_iter().map(|item| (item, origin, last_pass)));
            }
        }
        all.retain(|(item, ..)| !self.omit.contains(&item.name) && (item.is_built_in() || !self.native));
        for (item, ..) in all.iter_mut().filter(|(item, ..)| item.name == "@babel/preset-env") {
            if let Some(query) = &self.targets {
                item.options["targets"] = query.as_str().into();
                item.options["forceAllTransforms"] = false.into();
            }
            if let Some(format) = self.modules {
                item.options["modules"] = if format == Modules::Es { false.into() } else { json!(format) };
            }
        }
        Ok(all
            .into_iter()
            .map(|(item, origin, pass)| (Entry { item, origin: origin.clone(), wants_own_pass: false }.into(), pass))
            .collect())
    }

    pub(crate) fn adjust_plan(&self, plan: &mut Plan) {
        let jsx = &mut plan.transform.jsx;
        if self.jsx.is_some_and(|runtime| (runtime == JsxRuntime::Automatic) != jsx.automatic) {
            // The other options belong to one runtime.
            *jsx =
                JsxOptions { automatic: !jsx.automatic, allow_namespaces: jsx.allow_namespaces, ..Default::default() };
        }
    }
}
