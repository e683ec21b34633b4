//! Source maps, version 3.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use shinar_config::Plan;
use shinar_printer::Mappings;

use crate::Source;

/// The map of one source. It leaves the text out, so that a caller who has that need not copy it.
#[derive(Debug)]
pub struct SourceMap {
    pub mappings: String,
    pub names: Vec<String>,
    pub source: String,
    pub source_root: Option<String>,
}

impl SourceMap {
    pub(crate) fn new(Mappings { mappings, names }: Mappings, source: Source, plan: &Plan) -> Self {
        let file_name = || source.relative_path.map(Path::new).or(source.path)?.file_name()?.to_str();
        let name = source.name_in_map.or(plan.source_file_name.as_deref()).or_else(file_name).unwrap_or("unknown");
        Self { mappings, names, source: name.into(), source_root: plan.source_root.clone() }
    }

    /// The whole map, with `text` as the content of its source.
    pub fn to_json(&self, text: &str) -> Value {
        let mut map = json!({ "version": 3, "names": self.names, "sources": [self.source], "sourcesContent": [text] });
        if let Some(root) = &self.source_root {
            map["sourceRoot"] = root.as_str().into();
        }
        map["mappings"] = self.mappings.as_str().into();
        map
    }

    /// A last line for the code, which holds a map.
    pub fn inline_comment(map: &Value) -> String {
        let mut comment = String::from("\n//# sourceMappingURL=data:application/json;charset=utf-8;base64,");
        BASE64_STANDARD.encode_string(map.to_string(), &mut comment);
        comment
    }
}
