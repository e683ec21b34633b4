//! Source maps, version 3.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::Value;
use shinar_ast::Tree;
use shinar_config::Plan;
use shinar_printer::Mappings;

use crate::Source;
use crate::segments::{self, Segment};

pub(crate) const LINK: &str = "# sourceMappingURL=";

/// The map of one source. It leaves the text out, so that a caller who has that need not copy it.
#[derive(Clone, Debug)]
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

    /// With `text` as the content of its source.
    pub fn with_text(self, text: String) -> WholeMap {
        let Self { mappings, names, source, source_root } = self;
        let names = names.split_terminator(',').map(Into::into).collect();
        WholeMap { root: source_root, sources: vec![(source, Some(text))], ignored: Vec::new(), names, mappings }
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

/// A map with all that its file needs.
#[derive(Debug, Default)]
pub struct WholeMap {
    pub root: Option<String>,
    /// Their names and texts.
    pub sources: Vec<(String, Option<String>)>,
    /// The places in `sources` of those that a debugger should skip.
    pub ignored: Vec<usize>,
    pub names: Vec<String>,
    pub mappings: String,
}

impl WholeMap {
    /// Takes in the sources and names of another map, and gives that map's segments, renumbered to match.
    pub(crate) fn absorb(&mut self, other: Self) -> Vec<Vec<Segment>> {
        let mut lines = segments::decode(&other.mappings);
        for Segment { origin, name, .. } in lines.iter_mut().flatten() {
            origin.iter_mut().for_each(|[source, ..]| *source += self.sources.len() as i64);
            name.iter_mut().for_each(|name| *name += self.names.len() as i64);
        }
        self.ignored.extend(other.ignored.iter().map(|place| place + self.sources.len()));
        self.names.extend(other.names);
        self.sources.extend(other.sources);
        lines
    }

    /// `file` is the name of the output.
    pub fn into_json(self, file: Option<&str>) -> Value {
        let (sources, contents): (Vec<_>, Vec<_>) = self.sources.into_iter().unzip();
        let fields = [
            ("version", 3.into()),
            ("file", file.into()),
            ("sourceRoot", self.root.into()),
            ("sources", sources.into()),
            ("names", self.names.into()),
            ("mappings", self.mappings.into()),
            ("sourcesContent", contents.into()),
            ("ignoreList", Some(self.ignored).filter(|ignored| !ignored.is_empty()).into()),
        ];
        fields.into_iter().filter(|(_, value): &(_, Value)| !value.is_null()).collect()
    }
}

/// Takes the source's own link to a map off the end of the code, where it would describe another text.
pub(crate) fn drop_old_link(code: &mut String, tree: &Tree) {
    let source = tree.source_text();
    let mut end = code.len();
    // Lines such as `//# debugId=…` may follow it.
    for comment in tree.comments.iter().rev().take_while(|comment| comment.value(source).starts_with("# ")) {
        let Some(before) = code[..end].trim_end().strip_suffix(&source[comment.span.range()]) else { return };
        let start = before.len();
        if comment.value(source).starts_with(LINK) {
            return code.replace_range(start..end, "");
        }
        end = start;
    }
}
