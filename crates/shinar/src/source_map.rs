//! Source maps, version 3.

use std::path::Path;
use std::slice;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::Value;
use shinar_ast::Tree;
use shinar_config::Plan;
use shinar_printer::Mappings;

use crate::Source;

const LINK: &str = "# sourceMappingURL=";

/// The map of one source. It leaves the text out, so that a caller who has that need not copy it.
#[derive(Debug)]
pub struct SourceMap {
    pub mappings: String,
    /// With a comma between each two.
    pub names: String,
    pub source: String,
    pub source_root: Option<String>,
}

impl SourceMap {
    pub(crate) fn new(Mappings { mappings, names }: Mappings, source: Source, plan: &Plan) -> Self {
        let file_name = || source.relative_path.map(Path::new).or(source.path)?.file_name()?.to_str();
        let name = source.name_in_map.or(plan.source_file_name.as_deref()).or_else(file_name).unwrap_or("unknown");
        Self { mappings, names, source: name.into(), source_root: plan.source_root.clone() }
    }

    /// The whole map, with `text` as the content of its source. `file` is the name of the output.
    pub fn to_json(&self, text: &str, file: Option<&str>) -> Value {
        map_json(file, self.source_root.as_deref(), slice::from_ref(&self.source), &[text], &self.names, &self.mappings)
    }

    /// A last line for the code, which holds a map.
    pub fn inline_comment(map: &Value) -> String {
        let mut comment = format!("\n//{LINK}data:application/json;charset=utf-8;base64,");
        BASE64_STANDARD.encode_string(map.to_string(), &mut comment);
        comment
    }

    /// A last line for the code, which names the file of its map.
    pub fn link_comment(file_name: &str) -> String {
        const SPECIAL: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'\'').add(b'#').add(b'%').add(b'?').add(b':');
        format!("\n//{LINK}{}", utf8_percent_encode(file_name, SPECIAL))
    }
}

pub(crate) fn map_json(
    file: Option<&str>,
    root: Option<&str>,
    sources: &[String],
    contents: &[impl AsRef<str>],
    names: &str,
    mappings: &str,
) -> Value {
    let contents: Value = contents.iter().map(AsRef::as_ref).collect();
    let fields = [
        ("version", 3.into()),
        ("file", file.into()),
        ("sourceRoot", root.into()),
        ("sources", sources.into()),
        ("names", names.split_terminator(',').collect()),
        ("mappings", mappings.into()),
        ("sourcesContent", contents),
    ];
    fields.into_iter().filter(|(_, value): &(_, Value)| !value.is_null()).collect()
}

/// Takes the source's own link to a map off the end of the code, where it would describe another text.
pub(crate) fn drop_old_link(code: &mut String, tree: &Tree) {
    let source = tree.source_text();
    let link = tree.comments.last().filter(|comment| comment.value(source).starts_with(LINK));
    if let Some(before) = link.and_then(|link| code.trim_end().strip_suffix(&source[link.span.range()])) {
        code.truncate(before.len());
    }
}
