//! The way from generated text back to its sources. `shinar::WholeMap::of_pieces` makes a source map of it.

use std::path::PathBuf;

use serde::Deserialize;

#[derive(Clone, Default, Deserialize)]
pub struct Trail {
    /// The `mappings` of each step that made the text, from the first to the last.
    pub steps: Vec<String>,
    /// The paths and texts of the sources of the first step. `None`, or no entry, is the text that was given to it.
    pub sources: Vec<Option<(PathBuf, String)>>,
}

/// Some lines of an output.
#[derive(Default)]
pub struct Piece {
    /// The line that it starts on, from 0.
    pub line: usize,
    pub trail: Trail,
    /// If the text that was compiled is only a part of its file, the `mappings` from that text to the file.
    pub origin: Option<String>,
}
