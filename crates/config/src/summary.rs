//! A resolved configuration as JSON, for plugins and for the tools that call shinar.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use crate::Result;
use crate::chain::{Entry, merge};
use crate::code::text;
use crate::layer::Layer;
use crate::project::Project;
use crate::reads::Reads;
use crate::settings::{STRUCTURE, Settings};

const MERGED_BY_KEY: [&str; 3] = ["assumptions", "parserOpts", "generatorOpts"];

fn plain(layer: &Layer) -> impl Iterator<Item = (&str, &Value)> {
    let all = layer.options.as_object().into_iter().flatten();
    let given = all.filter(|(key, value)| !value.is_null() && !STRUCTURE.contains(&key.as_str()));
    given.map(|(key, value)| (if key == "sourceMap" { "sourceMaps" } else { key }, value))
}

pub(crate) fn origins(layers: &[&Layer]) -> Vec<(String, Option<PathBuf>)> {
    let all = layers.iter().flat_map(|layer| plain(layer).map(|(key, _)| (key.to_owned(), layer.origin.file.clone())));
    all.collect::<std::collections::BTreeMap<_, _>>().into_iter().collect()
}

pub(crate) fn sources(layers: &[&Layer], steps: &[(Arc<Entry>, usize)]) -> Vec<PathBuf> {
    let plugins =
        steps.iter().map(|(step, _)| &step.item).filter(|item| !item.is_built_in()).map(|item| item.place().into());
    let all = layers.iter().filter_map(|layer| layer.origin.file.clone()).chain(plugins);
    // What was handed over as a function has only a name.
    all.filter(|path| path.is_absolute()).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The options that are plain values, and those that say where the project is. `envName` is not among them, because a
/// plan that had it would have to look up two variables on every call.
pub(crate) fn plain_options(layers: &[&Layer], project: &Project) -> Value {
    let mut merged = Map::new();
    for (key, value) in layers.iter().flat_map(|layer| plain(layer)) {
        match (merged.get_mut(key), value) {
            (Some(Value::Object(earlier)), Value::Object(later)) if MERGED_BY_KEY.contains(&key) => {
                earlier.extend(later.clone());
            }
            _ => _ = merged.insert(key.into(), value.clone()),
        }
    }
    merged.extend([("cwd".into(), text(&project.cwd)), ("root".into(), text(&project.root))]);
    merged.into()
}

/// Options that give the same result with no config file: Babel's partial config. Presets are not called.
pub(crate) fn partial(layers: &[&Layer], project: &Project, reads: &mut Reads) -> Result<Value> {
    let mut options = plain_options(layers, project);
    options["envName"] = project.env_name().into();
    options["targets"] = Settings::of(layers)?.targets(project, reads)?.to_json();
    let plugins = merge(layers, |layer| &layer.plugins, project)?;
    let presets = merge(layers, |layer| &layer.presets, project)?;
    let [plugins, presets] = [plugins, presets].map(|list| Value::from_iter(list.iter().map(|it| it.item.to_json())));
    Ok(json!({ "options": options, "plugins": plugins, "presets": presets }))
}
