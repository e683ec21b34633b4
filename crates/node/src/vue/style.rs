//! `compileStyle`.

use std::path::{Path, PathBuf};

use napi::Result;
use napi::bindgen_prelude::Unknown;
use napi_derive::napi;
use serde::Deserialize;
use shinar::WholeMap;
use shinar::ast::{LineIndex, with_deep_stack};
use shinar::vue::style::{Sheet, Style, StyleError, StyleOptions, compile_style, locate_in_package};
use shinar::vue::{Piece, ProjectCompilers};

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
    /// The `mappings` from the source to its file.
    origin: Option<String>,
    load_paths: Vec<PathBuf>,
    /// What the project's own Sass has made of the source.
    sheet: Option<Sheet>,
}

impl ProjectCompilers for StyleSettings {
    fn sass(&self, _source: &str, _options: &StyleOptions) -> Option<std::result::Result<Sheet, StyleError>> {
        self.sheet.clone().map(Ok)
    }
}

/// Gives `[[exports, dependencies, sources of the map], code, mappings]`, or `[[message, line, column]]` for bad input.
/// The first source of the map is left out: it is the file itself. So is all of the map, unless it is asked for.
#[napi(catch_unwind)]
pub fn vue_compile_style(source: Unknown, is_wide: bool, settings: String) -> Result<Texts> {
    let settings: StyleSettings = from_json(&settings)?;
    let options = StyleOptions {
        filename: &settings.filename,
        id: &settings.id,
        lang: settings.lang.as_deref(),
        scoped: settings.scoped,
        modules: settings.modules,
        is_prod: settings.is_prod,
        source_map: settings.source_map,
        load_paths: &settings.load_paths,
        readable: None,
        project: Some(&settings),
    };
    with_text(source, is_wide, |source| match with_deep_stack(|| compile_style(source, &options)) {
        Ok(Style { code, exports, dependencies, .. }) if !settings.source_map => {
            texts([to_json(&(exports, dependencies))?, code])
        }
        Ok(Style { code, trail, exports, dependencies }) => {
            let pieces = [Piece { line: 0, trail, origin: settings.origin.clone() }];
            let map = WholeMap::of_pieces(&pieces, ("", ""), |path| path.to_string_lossy().replace('\\', "/"));
            texts([to_json(&(exports, dependencies, &map.sources[1..]))?, code, map.mappings])
        }
        Err(error) => {
            let place = error.offset.map(|offset| LineIndex::new(source).position(offset));
            texts([to_json(&(error.message, place.map(|place| place.line), place.map(|place| place.column + 1)))?])
        }
    })
}

/// Lets the project's own Sass find packages as the built-in one does.
#[napi(catch_unwind)]
pub fn vue_locate_sass(url: String, importer: String) -> Option<String> {
    locate_in_package(&url, Path::new(&importer))?.into_os_string().into_string().ok()
}
