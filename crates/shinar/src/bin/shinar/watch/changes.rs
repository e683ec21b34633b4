//! Tells whether a file is still as it was.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// The clock that dates files may lag behind that of the process by this much.
const CLOCK_LAG: Duration = Duration::from_millis(20);

/// `mv` and `cp -p` keep the time of modification, so that alone is not enough. A missing file has the default.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Stamp {
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
    size: u64,
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        let of_file = |file: fs::Metadata| Self {
            modified: file.modified().ok(),
            created: file.created().ok(),
            size: file.len(),
        };
        fs::metadata(path).map(of_file).unwrap_or_default()
    }
}

/// Files that a build has turned out to read. They go by their content, so that a plugin which writes the same to one
/// of them again does not start a build without end. `None` stands for a content that is not known.
#[derive(Default)]
pub struct Dependencies(HashMap<PathBuf, Option<Snapshot>>);

#[derive(Clone, Copy)]
struct Snapshot {
    stamp: Stamp,
    content: u64,
}

impl Snapshot {
    fn of(path: &Path) -> Self {
        let (stamp, mut hasher) = (Stamp::of(path), DefaultHasher::new());
        match fs::read_dir(path) {
            Ok(entries) => entries.flatten().for_each(|entry| entry.file_name().hash(&mut hasher)),
            Err(_) => fs::read(path).ok().hash(&mut hasher),
        }
        Self { stamp, content: hasher.finish() }
    }
}

impl Dependencies {
    /// The files were read at some time after `since`. One that has changed since then may have been read before that.
    pub fn add(&mut self, files: impl IntoIterator<Item = PathBuf>, since: SystemTime) {
        for file in files {
            self.0.entry(file).or_insert_with_key(|file| {
                let snapshot = Snapshot::of(file);
                let meanwhile = since - CLOCK_LAG..=SystemTime::now();
                snapshot.stamp.modified.is_none_or(|time| !meanwhile.contains(&time)).then_some(snapshot)
            });
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.keys()
    }

    /// Those that have changed since the last call.
    pub fn take_changed(&mut self) -> HashSet<PathBuf> {
        let mut changed = HashSet::new();
        for (file, known) in &mut self.0 {
            if known.is_none_or(|known| known.stamp != Stamp::of(file)) {
                let now = Snapshot::of(file);
                if known.replace(now).is_none_or(|old| old.content != now.content) {
                    changed.insert(file.clone());
                }
            }
        }
        changed
    }
}
