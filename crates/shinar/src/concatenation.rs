//! Several outputs as one text with one source map.

use serde_json::Value;
use shinar_ast::LineIndex;

use crate::Output;
use crate::source_map::map_json;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

#[derive(Default)]
pub struct Concatenation {
    code: String,
    /// How many lines of the code `mappings` has yet to pass.
    unmapped_lines: usize,
    mappings: String,
    /// Each with a comma behind it.
    names: String,
    name_count: usize,
    sources: Vec<String>,
    contents: Vec<String>,
    source_root: Option<String>,
    /// The source, line, column and name of the last segment.
    last: [i64; 4],
}

impl Concatenation {
    /// Adds the output that was compiled from `text`.
    pub fn push(&mut self, Output { mut code, map, .. }: Output, text: String) {
        if !self.code.is_empty() {
            // The last statement may have no semicolon, and the next file must not continue it.
            let last_line = self.code.rsplit('\n').next().unwrap_or_default();
            let joint = if last_line.ends_with(';') && !last_line.contains("//") { "\n" } else { "\n;\n" };
            self.code += joint;
            self.unmapped_lines += joint.matches('\n').count();
            if code.starts_with("#!") {
                code.replace_range(..2, "//");
            }
        }
        let mut line_breaks = LineIndex::new(&code).line_starts().len() - 1;
        if let Some(map) = map {
            self.mappings += &";".repeat(std::mem::take(&mut self.unmapped_lines));
            line_breaks = line_breaks.saturating_sub(map.mappings.matches(';').count());
            self.append(&map.mappings);
            for name in map.names.split_terminator(',') {
                self.names.extend([name, ","]);
                self.name_count += 1;
            }
            self.sources.push(map.source);
            self.contents.push(text);
            self.source_root = map.source_root;
        }
        self.unmapped_lines += line_breaks;
        self.code += &code;
    }

    /// The code, and a map if any part had one. `file` is the name of the code.
    pub fn finish(self, file: Option<&str>) -> (String, Option<Value>) {
        let Self { code, mappings, names, sources, contents, source_root, .. } = self;
        (
            code,
            (!sources.is_empty())
                .then(|| map_json(file, source_root.as_deref(), &sources, &contents, &names, &mappings)),
        )
    }

    /// Each field is a difference from the segment before, so they are summed, shifted and written again.
    fn append(&mut self, mappings: &str) {
        let mut current = [self.sources.len() as i64, 0, 0, self.name_count as i64];
        let (mut field, mut bits, mut shift) = (0, 0, 0);
        for byte in mappings.bytes() {
            let Some(digit) = DIGITS.iter().position(|&digit| digit == byte) else {
                self.mappings.push(byte.into());
                field = 0;
                continue;
            };
            bits |= (digit as i64 & 31) << shift;
            shift += 5;
            if digit < 32 {
                let mut difference = if bits & 1 == 1 { -(bits >> 1) } else { bits >> 1 };
                // The first field is the column of the output, which starts afresh on each line.
                if field > 0 {
                    current[field - 1] += difference;
                    difference = current[field - 1] - std::mem::replace(&mut self.last[field - 1], current[field - 1]);
                }
                self.push_number(difference);
                (field, bits, shift) = (field + 1, 0, 0);
            }
        }
    }

    fn push_number(&mut self, number: i64) {
        let mut rest = (number.unsigned_abs() << 1 | u64::from(number < 0)) as usize;
        while rest >= 32 {
            self.mappings.push(DIGITS[rest & 31 | 32].into());
            rest >>= 5;
        }
        self.mappings.push(DIGITS[rest].into());
    }
}
