//! The project's own Sass, and its own Vue if that is a version which shinar does not compile for. Both run in Node.
//! `js/vue/command.js` is the other end.

use std::path::Path;
use std::sync::Once;

use serde::de::DeserializeOwned;
use shinar::ast::{Error, LineIndex};
use shinar::config::{Evaluator, Value, json};
use shinar::vue::project::{Module, compiles_for, find_package};
use shinar::vue::style::{Sheet, StyleError, StyleOptions};
use shinar::vue::{ComponentOptions, ProjectCompilers};

use crate::node::Node;

pub struct Installed<'a> {
    node: &'a Node,
    file: &'a Path,
    /// Set if it is not one that shinar compiles for.
    other_vue: Option<String>,
    is_watching: bool,
}

impl<'a> Installed<'a> {
    pub fn for_component(file: &'a Path, node: &'a Node, is_watching: bool) -> Self {
        let read_version = |manifest| {
            let manifest: Value = serde_json::from_slice(&std::fs::read(manifest).ok()?).ok()?;
            manifest["version"].as_str().map(String::from)
        };
        let other_vue = find_package("vue", file).and_then(read_version).filter(|version| !compiles_for(version));
        Self { node, file, other_vue, is_watching }
    }

    pub fn for_sass(file: &'a Path, node: &'a Node) -> Self {
        Self { node, file, other_vue: None, is_watching: false }
    }

    /// `reason` says why Node is needed. A fault in the input has an offset into `source`.
    fn ask<T: DeserializeOwned>(&self, reason: &str, source: &str, mut request: Value) -> Result<T, StyleError> {
        request["ask"] = "vue".into();
        request["source"] = source.into();
        request["filename"] = self.file.to_string_lossy().into();
        let mut reply = self.node.evaluate(&request);
        if let Some(error) = reply["error"].as_str() {
            return Err(StyleError::elsewhere(format!("{reason} That runs in Node. {error}")));
        }
        let value = reply["value"].take();
        if let Some(message) = value["fault"].as_str() {
            let offset = value["offset"].as_u64().map(|offset| LineIndex::new(source).byte_offset(offset as u32));
            return Err(StyleError { message: message.into(), offset });
        }
        serde_json::from_value(value).map_err(|error| StyleError::elsewhere(error.to_string()))
    }

    fn reason_for_vue(&self) -> Option<String> {
        let version = self.other_vue.as_ref()?;
        Some(format!(
            "The project has Vue {version}, and shinar compiles for 3.5.18 and later patches of 3.5, so components go \
             to Vue's own compiler."
        ))
    }
}

impl ProjectCompilers for Installed<'_> {
    fn sass(&self, source: &str, options: &StyleOptions) -> Option<Result<Sheet, StyleError>> {
        let name = ["sass-embedded", "sass"].into_iter().find(|name| find_package(name, self.file).is_some())?;
        let StyleOptions { lang, load_paths, source_map, .. } = options;
        let request = json!({ "step": "sass", "lang": lang, "loadPaths": load_paths, "sourceMap": source_map });
        Some(self.ask(&format!("The project has the package {name}, so that compiles its Sass."), source, request))
    }

    fn scope(&self, css: &str, options: &StyleOptions) -> Option<Result<Sheet, StyleError>> {
        let StyleOptions { id, scoped, is_prod, source_map, .. } = options;
        let request =
            json!({ "step": "scope", "id": id, "scoped": scoped, "isProd": is_prod, "sourceMap": source_map });
        Some(self.ask(&self.reason_for_vue()?, css, request))
    }

    fn module(&self, source: &str, id: &str, options: &ComponentOptions) -> Option<Result<Module, Error>> {
        static NOTICE: Once = Once::new();
        let reason = self.reason_for_vue()?;
        let request = json!({
            "step": "module",
            "id": id,
            "isProd": options.is_prod,
            "ssr": options.ssr,
            "sourceMap": options.source_map,
            "isWatching": self.is_watching,
        });
        let module = self.ask(&reason, source, request).inspect(|_| NOTICE.call_once(|| eprintln!("note: {reason}")));
        Some(module.map_err(super::placed))
    }
}
