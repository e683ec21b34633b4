//! Several outputs as one text with one source map.

use shinar_ast::LineIndex;

use crate::WholeMap;
use crate::segments::{self, Segment};

#[derive(Default)]
pub struct Concatenation {
    code: String,
    line_breaks: usize,
    lines: Vec<Vec<Segment>>,
    /// All but its mappings.
    map: WholeMap,
}

impl Concatenation {
    pub fn push(&mut self, mut code: String, map: Option<WholeMap>) {
        if !self.code.is_empty() {
            // The last statement may have no semicolon, and the next file must not continue it.
            let last_line = self.code.rsplit('\n').next().unwrap_or_default();
            let joint = if last_line.ends_with(';') && !last_line.contains("//") { "\n" } else { "\n;\n" };
            self.code += joint;
            self.line_breaks += joint.matches('\n').count();
            if code.starts_with("#!") {
                code.replace_range(..2, "//");
            }
        }
        if let Some(map) = map {
            self.append(map);
        }
        self.line_breaks += LineIndex::new(&code).line_starts().len() - 1;
        self.code += &code;
    }

    /// The code, and a map if any part had one.
    pub fn finish(self) -> (String, Option<WholeMap>) {
        let Self { code, lines, map, .. } = self;
        (code, (!map.sources.is_empty()).then(|| WholeMap { mappings: segments::encode(&lines), ..map }))
    }

    fn append(&mut self, map: WholeMap) {
        self.map.root.clone_from(&map.root);
        self.lines.resize(self.line_breaks, Vec::new());
        self.lines.extend(self.map.absorb(map));
    }
}
