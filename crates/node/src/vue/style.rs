//! `compileStyle`.

use std::path::PathBuf;

use napi::Result;
use napi::bindgen_prelude::Unknown;
use napi_derive::napi;
use serde::Deserialize;
use shinar::ast::{LineIndex, with_deep_stack};
use shinar::vue::style::{StyleOptions, compile_style};

use super::{Texts, from_json, texts, to_json};
use crate::text::with_text;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct StyleSettings {
    filename: String,
    id: String,
    lang: Option<String>,
    scoped: bool,
    modules: bool,
    is_prod: bool,
    source_map: bool,
    load_paths: Vec<PathBuf>,
}

/// Gives `[[exports, dependencies], code, mappings]`, or `[[message, line, column]]` for bad input.
#[napi(catch_unwind)]
pub fn vue_compile_style(source: Unknown, is_wide: bool, settings: String) -> Result<Texts> {
    let StyleSettings { filename, id, lang, scoped, modules, is_prod, source_map, load_paths } = from_json(&settings)?;
    let (filename, id, lang, load_paths) = (&*filename, &*id, lang.as_deref(), &*load_paths);
    let options = StyleOptions { filename, id, lang, scoped, modules, is_prod, source_map, load_paths, readable: None };
    with_text(source, is_wide, |source| match with_deep_stack(|| compile_style(source, &options)) {
        Ok(style) => {
            texts([to_json(&(style.exports, style.dependencies))?, style.code, style.mappings.unwrap_or_default()])
        }
        Err(error) => {
            let place = error.offset.map(|offset| LineIndex::new(source).position(offset));
            texts([to_json(&(error.message, place.map(|place| place.line), place.map(|place| place.column + 1)))?])
        }
    })
}
