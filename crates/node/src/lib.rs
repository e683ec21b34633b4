//! The Node binding. It carries text and trees to and from the crate `shinar`. `js/addon.js` has its types.

#[cfg(target_os = "linux")]
mod allocator;
mod coverage;
mod errors;
mod evaluator;
pub mod hosted;
pub mod loader;
mod output;
pub mod plan;
pub mod release;
mod task;
mod text;
pub mod vue;

use std::path::Path;

use errors::plain_error;
use napi::Result;
use napi::bindgen_prelude::Unknown;
use napi_derive::napi;
use shinar::WholeMap;
use text::{Text, with_text};

/// Whether shinar does the work of a package of Babel's natively.
#[napi]
pub fn is_built_in(package: String) -> bool {
    shinar::config::is_built_in(&package)
}

/// See [`shinar::config::whole_name`].
#[napi]
pub fn whole_name(name: String, is_preset: bool) -> String {
    shinar::config::whole_name(&name, is_preset)
}

/// See [`shinar::bridge::schema_json`].
#[napi]
pub fn schema() -> String {
    shinar::bridge::schema_json()
}

/// The names of the helpers that plugins may ask for.
#[napi]
pub fn helpers() -> Vec<&'static str> {
    shinar::transform::standard_helpers().collect()
}

/// A map as [`WholeMap::from_json`] reads it: with no sections and no `sourceRoot`. There is no result if it is not a map.
#[napi(catch_unwind)]
pub fn plain_map(json: Text<String>) -> Option<Text<String>> {
    let map = WholeMap::from_json(&serde_json::from_str(&json.0).ok()?)?;
    Some(Text(map.into_json(None).to_string()))
}

/// See [`shinar::follow_mappings`]. Both texts are ASCII.
#[napi(catch_unwind)]
pub fn follow_mappings(own: Unknown, name_count: u32, input: Unknown) -> Result<Text<String>> {
    let own = with_text(own, false, |own| Ok(own.to_owned()))?;
    with_text(input, false, |input| Ok(Text(shinar::follow_mappings(&own, name_count, input))))
}

/// See [`WholeMap::linked_json`].
#[napi(catch_unwind)]
pub fn linked_map(code: Unknown, filename: Option<String>) -> Result<Option<Text<String>>> {
    let map = with_text(code, true, |code| Ok(WholeMap::linked_json(code, filename.as_deref().map(Path::new))))?;
    Ok(map.map(|map| Text(map.to_string())))
}
