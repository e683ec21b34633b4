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

pub fn describe(plan: &Plan) -> Value {
    let has = |transform| plan.transform.transforms.contains(transform);
    let origins = plan.steps.iter().map(|step| &step.origin).chain(plan.option_origins.iter().map(|(_, file)| file));
    let files: BTreeSet<_> = origins
        .filter_map(|file| pathdiff::diff_paths(file.as_ref()?, &plan.module_naming.cwd))
        .filter(|file| !file.iter().any(|part| part == "node_modules"))
        .map(|file| file.display().to_string())
        .collect();
    let compiles_jsx = has(Transform::ReactJsx) || has(Transform::ReactJsxDevelopment);
    json!({
        "files": files,
        "isDefault": plan.defaults.is_some(),
        "targets": plan.targets(),
        "items": Value::from_iter(plan.steps.iter().map(|step| json!({ "name": step.name, "inNode": step.plugin.is_some() }))),
        "modules": FORMATS.iter().find(|&&(format, _)| has(format)).map_or("es", |(_, name)| name),
        "jsx": if compiles_jsx && !plan.transform.jsx.automatic { "classic" } else { "automatic" },
    })
}
