//! What the fuzz targets check. They are built with debug assertions, so the guards of the tree and the printer run too.

use std::sync::Arc;

use shinar::ast::{Tree, with_deep_stack};
use shinar::config::{Environment, Value, json};
use shinar::{Loader, Plan, Source, parser};

/// Plans that read one syntax: one that only strips it, and others that lower all that they can.
pub fn plans(presets: Value) -> Vec<Arc<Plan>> {
    let plan = |(targets, modules, decorators, compact): (&str, Value, &str, bool)| {
        let mut all = vec![json!(["@babel/preset-env", { "targets": targets, "modules": modules }])];
        all.extend(presets.as_array().into_iter().flatten().cloned());
        let plugins = json!([["@babel/plugin-proposal-decorators", { "version": decorators }]]);
        let options = json!({
            "presets": all, "plugins": plugins, "compact": compact,
            "sourceType": "unambiguous", "sourceMaps": true, "configFile": false,
        });
        Loader::new(&options, Environment::of_process().unwrap()).unwrap().plan_for(None).unwrap().unwrap()
    };
    let settings = [
        ("chrome 130", json!(false), "2023-11", false),
        ("ie 11", json!("commonjs"), "2023-11", false),
        ("ie 11", json!("systemjs"), "legacy", true),
        ("chrome 55", json!("umd"), "legacy", false),
    ];
    settings.map(plan).into()
}

/// A text gives an error or a valid program. Its length picks the plan, so that any source file can be a seed.
pub fn check_source(text: &str, plans: &[Arc<Plan>]) {
    let (source, plan) = (Source::new(text), &plans[text.len() % plans.len()]);
    if text.len().is_multiple_of(3) {
        _ = (shinar::ast_json(source, plan), shinar::tokens_json(source, plan));
    }
    let Ok(output) = shinar::compile(source, plan) else { return };
    // The parsers of types leave some errors to the type checker, and such code is not valid once they are gone.
    if plan.parser.typescript || plan.parser.flow {
        return;
    }
    let options = parser::Options { jsx: false, ..plan.parser };
    if let Err(error) = with_deep_stack(|| parser::parse(&output.code, &options, &mut Tree::default())) {
        panic!("The output does not parse: {error}\n{}", output.code);
    }
}

/// A target that reads source text with these presets.
#[macro_export]
macro_rules! source_target {
    ($presets:tt) => {
        thread_local!(static PLANS: Vec<std::sync::Arc<shinar::Plan>> = $crate::plans(shinar::config::json!($presets)));
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
            PLANS.with(|plans| $crate::check_source(&String::from_utf8_lossy(bytes), plans));
        });
    };
}
