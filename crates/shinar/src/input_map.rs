//! A source that is itself compiled may come with a map. The map of the output then leads back through it.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use serde_json::Value;

use crate::WholeMap;
use crate::segments::{self, Segment};
use crate::source_map::LINK;

impl WholeMap {
    /// Leads the map of the one source at `path` on to that source's own sources. `option` is `inputSourceMap`.
    /// As in Babel, a link that leads to no map is no error.
    pub fn follow_input(self, path: &Path, option: &Value) -> Self {
        let (name, text) = &self.sources[0];
        let input = match option {
            Value::Bool(false) => None,
            Value::Object(_) => Some((option.clone(), "")),
            _ => linked_map(text.as_deref().unwrap_or_default(), path),
        };
        input.and_then(|(input, folder)| self.through(&input, &[folder_of(name), folder].concat())).unwrap_or(self)
    }

    /// `folder` leads from this map to `input`.
    fn through(&self, input: &Value, folder: &str) -> Option<Self> {
        let mappings = follow_mappings(&self.mappings, self.names.len() as u32, input["mappings"].as_str()?);
        let earlier_names = input["names"].as_array().into_iter().flatten();
        let mut names = self.names.clone();
        names.extend(earlier_names.map(|name| name.as_str().unwrap_or_default().into()));

        let root = input["sourceRoot"].as_str().filter(|root| !root.is_empty());
        let root = root.map(|root| format!("{}/", root.trim_end_matches('/'))).unwrap_or_default();
        let source = |(index, name): (usize, &Value)| {
            let name = [&root, name.as_str().unwrap_or_default()].concat();
            let is_relative = !name.starts_with('/') && !name.contains(':');
            let content = input["sourcesContent"][index].as_str().map(Into::into);
            (if is_relative { [folder, &name].concat() } else { name }, content)
        };
        let sources = input["sources"].as_array()?.iter().enumerate().map(source).collect();
        Some(Self { root: self.root.clone(), sources, names, mappings })
    }
}

/// Leads `mappings` on through `earlier`. The names of the result are the `name_count` of the one, then the other's.
pub fn follow_mappings(mappings: &str, name_count: u32, earlier: &str) -> String {
    let (mut lines, earlier) = (segments::decode(mappings), segments::decode(earlier));
    for segment in lines.iter_mut().flatten() {
        let found = segment.origin.and_then(|[_, line, column]| segment_at(&earlier, line, column));
        let (origin, name) = found.map_or((None, None), |found| (found.origin, found.name));
        let name = name.map(|name| name + i64::from(name_count)).or(origin.and(segment.name));
        *segment = Segment { origin, name, ..*segment };
    }
    segments::encode(&lines)
}

fn segment_at(lines: &[Vec<Segment>], line: i64, column: i64) -> Option<Segment> {
    let line = lines.get(line as usize)?;
    line[..line.partition_point(|segment| segment.column <= column)].last().copied()
}

/// The map that the last comment of a text holds or names, and the folder of that from the text's.
fn linked_map<'t>(text: &'t str, path: &Path) -> Option<(Value, &'t str)> {
    let (_, url) = text.trim_end().rsplit('\n').next()?.rsplit_once(LINK)?;
    let url = url.trim_end_matches("*/").trim_end();
    let (json, folder) = match url.strip_prefix("data:") {
        Some(data) => (BASE64_STANDARD.decode(data.split_once(',')?.1).ok()?, ""),
        None => {
            let file = path.parent()?.join(&*percent_decode_str(url).decode_utf8().ok()?);
            // To read a pipe or a device might never end.
            (file.is_file().then(|| std::fs::read(file))?.ok()?, folder_of(url))
        }
    };
    Some((serde_json::from_slice(&json).ok()?, folder))
}

/// With its last slash.
fn folder_of(url: &str) -> &str {
    url.trim_end_matches(|character| character != '/')
}
