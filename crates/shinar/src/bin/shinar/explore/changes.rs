//! Notices edits on disk to the files that a result was made from.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// When a file was last written, and its size. A missing file has none.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(file: &Path) -> Stamp {
    let metadata = fs::metadata(file).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub struct Changes {
    start: SystemTime,
    stamps: HashMap<PathBuf, Stamp>,
}

impl Changes {
    pub fn from_now() -> Self {
        Self { start: SystemTime::now(), stamps: HashMap::new() }
    }

    /// The files have been read since the start, so one that is younger than that may have changed already.
    pub fn watch(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        let is_young = |time| (self.start..SystemTime::now()).contains(&time);
        for file in files {
            self.stamps.entry(file).or_insert_with_key(|file| stamp(file).filter(|&(time, _)| !is_young(time)));
        }
    }

    pub fn any(&self) -> bool {
        self.stamps.iter().any(|(file, known)| stamp(file) != *known)
    }
}
