//! A fault in a source, with its place and the lines around it.

use std::fmt;
use std::path::PathBuf;

use shinar_ast::{Error, LineIndex, MAX_SOURCE_BYTES, Position};

use crate::Source;

const LINES_BEFORE: usize = 2;
const LINES_AFTER: usize = 3;
/// How many characters of a line are shown on each side of the fault. Minified code has very long lines.
const REACH: usize = 100;

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub stage: Stage,
    pub message: String,
    pub path: Option<PathBuf>,
    pub position: Position,
    /// Numbered lines of the source, with a mark under the fault.
    pub frame: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Parse,
    Transform,
}

impl Diagnostic {
    /// Places an error of one stage in its source.
    pub fn of(stage: Stage, source: Source<'_>) -> impl FnOnce(Error) -> Self {
        move |error| {
            let text = if source.text.len() > MAX_SOURCE_BYTES { "" } else { source.text };
            let offset = text.floor_char_boundary(error.span.start as usize);
            let lines = LineIndex::new(text);
            let position = lines.position(offset as u32);
            let frame = frame(text, &lines.line_starts(), position.line as usize - 1, offset);
            Self { stage, message: error.message.into(), path: source.path.map(Into::into), position, frame }
        }
    }
}

fn frame(text: &str, line_starts: &[u32], line: usize, offset: usize) -> String {
    let shown = line.saturating_sub(LINES_BEFORE)..line_starts.len().min(line + LINES_AFTER + 1);
    let width = shown.end.to_string().len();
    let before = text[line_starts[line] as usize..offset].trim_start_matches('\u{FEFF}');
    let skipped = before.chars().count().saturating_sub(REACH);
    let cut = if skipped > 0 { "…" } else { "" };
    let mut rows = Vec::new();
    for index in shown {
        let end = line_starts.get(index + 1).map_or(text.len(), |&next| next as usize);
        let whole = text[line_starts[index] as usize..end].trim_start_matches('\u{FEFF}').trim_end();
        let printable =
            |character: char| if character.is_control() && character != '\t' { '\u{FFFD}' } else { character };
        let part: String = whole.chars().skip(skipped).take(2 * REACH).map(printable).collect();
        let pointer = if index == line { '>' } else { ' ' };
        rows.push(format!("{pointer} {:width$} | {cut}{part}", index + 1).trim_end().to_owned());
        if index == line {
            let padding: String = cut.chars().chain(before.chars().skip(skipped)).map(blank).collect();
            rows.push(format!("  {:width$} | {padding}^", ""));
        }
    }
    rows.join("\n")
}

/// White space that is as wide as a character is in a terminal.
fn blank(character: char) -> &'static str {
    match unicode_width::UnicodeWidthChar::width(character) {
        _ if character == '\t' => "\t",
        Some(0) => "",
        Some(2) => "  ",
        _ => " ",
    }
}

/// As Babel words it.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { message, position: Position { line, column, .. }, frame, .. } = self;
        let file = self.path.as_deref().unwrap_or("unknown file".as_ref()).display();
        write!(f, "{file}: {message} ({line}:{column})\n\n{frame}")
    }
}

impl std::error::Error for Diagnostic {}
