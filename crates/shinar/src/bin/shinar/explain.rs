//! `shinar config`: what applies to a file, where each part is from, and what runs where.

use std::path::Path;

use shinar::Loader;
use shinar::config::{Step, Value};

use crate::Result;

pub fn explain(name: &Path, loader: &Loader) -> Result<String> {
    let (file, cwd) = (loader.resolve(name), loader.resolve(""));
    let short = |path: &Path| path.strip_prefix(&cwd).unwrap_or(path).display().to_string();
    let place = |origin: Option<&Path>| origin.map_or("the command line".into(), short);
    let partial = loader.partial_config(Some(&file))?;
    let mut files: Vec<_> = items(&partial["files"]).filter_map(Value::as_str).map(|it| short(it.as_ref())).collect();
    files.dedup();
    let mut text = section("Config files, in rising priority", files);
    let Some(plan) = loader.plan_for(Some(&file))? else {
        return Ok(format!("{text}The configuration ignores {}.\n", name.display()));
    };

    let step = |Step { name, options, origin, plugin, .. }: &Step| {
        let runs = if plugin.is_some() { "Node" } else { "native" };
        let options = if options.is_null() { String::new() } else { format!(" {}", spell(options)) };
        let place = if plan.defaults.is_some() { "the defaults".into() } else { place(origin.as_deref()) };
        format!("{runs:6}  {name}{options}  (from {place})")
    };
    text += &section("Plugins and presets, in running order", plan.steps.iter().map(step));
    let option = |(key, origin): &(String, Option<_>)| {
        format!("{key}: {}  (from {})", spell(&plan.options[key]), place(Option::as_deref(origin)))
    };
    text += &section("Options", plan.option_origins.iter().map(option));
    let resolved = &partial["merged"]["options"];
    text += &section("Resolved", ["envName", "targets"].map(|key| format!("{key}: {}", resolved[key])));
    text += &section("Native transforms", plan.transform.transforms.iter().map(|transform| transform.name().into()));
    Ok(text.trim_end().to_owned() + "\n")
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn section(title: &str, lines: impl IntoIterator<Item = String>) -> String {
    let lines: String = lines.into_iter().map(|line| format!("  {line}\n")).collect();
    format!("{title}:\n{}\n", if lines.is_empty() { "  none\n" } else { &lines })
}

/// As JSON, but for what is code.
fn spell(value: &Value) -> String {
    match (value, &value["$regexp"], &value["$handle"]) {
        (_, Value::String(source), _) => format!("/{source}/"),
        (_, _, Value::Number(_)) => "<code>".into(),
        (Value::Array(_), ..) => format!("[{}]", items(value).map(spell).collect::<Vec<_>>().join(", ")),
        (Value::Object(fields), ..) => {
            let fields: Vec<_> = fields.iter().map(|(key, value)| format!("{key}: {}", spell(value))).collect();
            format!("{{ {} }}", fields.join(", "))
        }
        _ => value.to_string(),
    }
}
