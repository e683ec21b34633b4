//! The official plugins and presets that run from Babel's own packages, because they are asked for what shinar lacks.

use serde_json::Value;

use super::Item;
use crate::targets::Version;

const ENV: &str = "@babel/preset-env";
const COMMONJS: &str = "@babel/plugin-transform-modules-commonjs";
const DECORATORS: &str = "@babel/plugin-proposal-decorators";

/// Decorators of 2018 are a part of Babel's one transform of class members, which each of these switches on.
const WITH_CLASS_MEMBERS: &[&str] = &[
    DECORATORS,
    ENV,
    "@babel/plugin-proposal-class-properties",
    "@babel/plugin-proposal-class-static-block",
    "@babel/plugin-proposal-private-methods",
    "@babel/plugin-transform-class-properties",
    "@babel/plugin-transform-class-static-block",
    "@babel/plugin-transform-private-methods",
];

/// The packages that cannot be left to shinar once `item` is in a configuration.
///
/// A preset that runs from its package lists official plugins, and those that are not named here are native again.
pub(crate) fn packages_needed_by(item: &Item) -> &'static [&'static str] {
    let options = &item.options;
    let is_any = |keys: &[&str], value: bool| keys.iter().any(|&key| options[key] == value);
    match item.name.as_str() {
        DECORATORS => match options["version"].as_str() {
            Some("2023-05" | "2023-01" | "2022-03" | "2021-12") => &[DECORATORS],
            Some("2018-09") => WITH_CLASS_MEMBERS,
            None if options["legacy"] != true && options["decoratorsBeforeExport"].is_boolean() => WITH_CLASS_MEMBERS,
            _ => &[],
        },
        // Babel takes core-js 2 if it is told no version.
        ENV if options["useBuiltIns"].is_string() && core_js_major(options).is_none_or(|major| major == 2) => &[ENV],
        "@babel/plugin-transform-runtime" if core_js_major(options) == Some(2) => &["@babel/plugin-transform-runtime"],
        "@babel/preset-flow" if is_any(&["experimental_useHermesParser"], true) => &["@babel/preset-flow"],
        "@babel/plugin-transform-regenerator" if is_any(&["generators", "async", "asyncGenerators"], false) => {
            &["@babel/plugin-transform-regenerator"]
        }
        COMMONJS if is_any(&["strictNamespace", "mjsStrictNamespace"], true) => &[COMMONJS],
        // This hooks into Babel's conversion to CommonJS.
        "@babel/plugin-proposal-import-defer" => &[COMMONJS, ENV],
        _ => &[],
    }
}

fn core_js_major(options: &Value) -> Option<u32> {
    let given = &options["corejs"];
    Version::of(given.get("version").unwrap_or(given)).map(|Version([major, ..])| major)
}
