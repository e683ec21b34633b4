//! What the project's configuration says about the page's controls, which start from that.

use std::collections::BTreeSet;

use shinar::Plan;
use shinar::config::{Value, json};
use shinar::transform::Transform;

const FORMATS: [(Transform, &str); 4] = [
    (Transform::ModulesCommonjs, "commonjs"),
    (Transform::ModulesAmd, "amd"),
    (Transform::ModulesUmd, "umd"),
    (Transform::ModulesSystemjs, "systemjs"),
];

/// `files` are the configs. `unloaded` names the plugins that `plan` lacks, because one of them fails to load.
pub fn describe(plan: &Plan, files: &Value, unloaded: &[String]) -> Value {
    let has = |transform| plan.transform.transforms.contains(transform);
    let files = files.as_array().into_iter().flatten().filter_map(Value::as_str);
    let files = files.filter_map(|file| pathdiff::diff_paths(file, &plan.module_naming.cwd));
    let files: BTreeSet<_> = files.map(|file| file.display().to_string()).collect();
    let loaded = plan.steps.iter().map(|step| (&step.name, step.plugin.is_some()));
    let items = loaded.chain(unloaded.iter().map(|name| (name, true)));
    let compiles_jsx = has(Transform::ReactJsx) || has(Transform::ReactJsxDevelopment);
    json!({
        "files": files,
        "isDefault": plan.defaults.is_some(),
        "targets": plan.targets(),
        "items": Value::from_iter(items.map(|(name, in_node)| json!({ "name": name, "inNode": in_node }))),
        "compilesJsx": compiles_jsx,
        "modules": FORMATS.iter().find(|&&(format, _)| has(format)).map_or("es", |(_, name)| name),
        "jsx": if compiles_jsx && !plan.transform.jsx.automatic { "classic" } else { "automatic" },
    })
}
