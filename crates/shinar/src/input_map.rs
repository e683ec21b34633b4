//! A source that is itself compiled may come with a map. The map of the output then leads back through it.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use serde_json::Value;

use crate::WholeMap;
use crate::segments::{self, Segment};

/// An indexed map may start a section far beyond any file that can be compiled.
const MAX_LINE: usize = shinar_ast::MAX_SOURCE_BYTES / 16;

impl WholeMap {
    /// Reads a map, plain or indexed. Its `sourceRoot` becomes a part of the names of its sources.
    pub fn from_json(json: &Value) -> Option<Self> {
        if let Some(sections) = json["sections"].as_array() {
            return Self::from_sections(sections);
        }
        let items = |key: &str| json[key].as_array().into_iter().flatten();
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let content = |index: usize| json["sourcesContent"][index].as_str().map(Into::into);
        let ignored = items(if json["ignoreList"].is_array() { "ignoreList" } else { "x_google_ignoreList" });
        let map = Self {
            root: None,
            sources: items("sources").enumerate().map(|(index, name)| (text(name), content(index))).collect(),
            ignored: ignored.filter_map(|place| Some(place.as_u64()? as usize)).collect(),
            names: items("names").map(text).collect(),
            mappings: json["mappings"].as_str()?.into(),
        };
        // Bundlers write `{ mappings: "" }` for code that comes from nowhere.
        (json["sources"].is_array() || map.mappings.is_empty()).then(|| map.below(&text(&json["sourceRoot"])))
    }

    fn from_sections(sections: &[Value]) -> Option<Self> {
        let (mut whole, mut lines) = (Self::default(), Vec::<Vec<Segment>>::new());
        for section in sections {
            let first_line = Some(section["offset"]["line"].as_u64()? as usize).filter(|&line| line < MAX_LINE)?;
            let column = i64::from(u32::try_from(section["offset"]["column"].as_u64()?).ok()?);
            let mut part = whole.absorb(Self::from_json(&section["map"])?);
            part[0].iter_mut().for_each(|segment| segment.column += column);
            lines.resize(first_line + 1, Vec::new());
            // The section before ends here.
            lines[first_line].push(Segment { column, origin: None, name: None });
            lines[first_line].append(&mut part.remove(0));
            lines.extend(part);
        }
        Some(Self { mappings: segments::encode(&lines), ..whole })
    }

    /// The map that the comment at the end of `text` holds or names. `path` is where the text is from.
    /// As in Babel, a link that leads to no map is no error.
    pub fn linked_from(text: &str, path: Option<&Path>) -> Option<Self> {
        Self::from_json(&Self::linked_json(text, path)?)
    }

    /// The same map as JSON. It is as it was written, unless it is in another folder and its sources need that in front.
    pub fn linked_json(text: &str, path: Option<&Path>) -> Option<Value> {
        let url = link_of(text)?;
        let (json, folder) = match url.strip_prefix("data:").and_then(|data| data.split_once(',')) {
            Some((kind, data)) if kind.ends_with(";base64") => (BASE64_STANDARD.decode(data).ok()?, ""),
            Some((_, data)) => (percent_decode_str(data).collect(), ""),
            None => {
                let file = path?.parent()?.join(&*percent_decode_str(url).decode_utf8().ok()?);
                // To read a pipe or a device might never end.
                (file.is_file().then(|| std::fs::read(file))?.ok()?, folder_of(url))
            }
        };
        let json = serde_json::from_slice(&json).ok()?;
        let map = Self::from_json(&json)?;
        Some(if folder.is_empty() { json } else { map.below(folder).into_json(None) })
    }

    /// Leads the map of the one source at `path` on to that source's own sources. `option` is `inputSourceMap`.
    pub fn follow_input(self, path: &Path, option: &Value) -> Self {
        let (name, text) = &self.sources[0];
        let input = match option {
            Value::Bool(false) => None,
            Value::Object(_) => Self::from_json(option),
            _ => Self::linked_from(text.as_deref().unwrap_or_default(), Some(path)),
        };
        match input.map(|input| input.below(folder_of(name))) {
            Some(input) => self.through(input),
            None => self,
        }
    }

    /// This map of one source, led on through `input`, which is the map of that source.
    pub fn through(self, input: Self) -> Self {
        let mappings = segments::follow_mappings(&self.mappings, self.names.len() as u32, &input.mappings);
        Self { root: self.root, names: [self.names, input.names].concat(), mappings, ..input }
    }

    /// Puts `folder` before the name of each source that is relative.
    fn below(mut self, folder: &str) -> Self {
        let is_relative = |name: &str| !folder.is_empty() && !name.starts_with('/') && !name.contains(':');
        for (name, _) in self.sources.iter_mut().filter(|(name, _)| is_relative(name)) {
            *name = format!("{}/{name}", folder.strip_suffix('/').unwrap_or(folder));
        }
        self
    }
}

/// The URL in the comment that ends a text. Only lines such as `//# debugId=…` may follow that.
fn link_of(text: &str) -> Option<&str> {
    const KEY: &str = " sourceMappingURL=";
    let line = text.trim_end().lines().rev().find(|line| line.contains(KEY) || !line.starts_with("//# "))?;
    let (before, url) = line.rsplit_once(KEY)?;
    before.strip_suffix(['#', '@']).filter(|before| before.ends_with("//") || before.ends_with("/*"))?;
    Some(url.trim_end().trim_end_matches("*/").trim_end())
}

/// With its last slash.
fn folder_of(url: &str) -> &str {
    url.trim_end_matches(|character| character != '/')
}
