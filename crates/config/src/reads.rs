//! Reads files, and remembers enough to tell cheaply whether reading them again would give the same.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use rustc_hash::FxHashSet;

use crate::error::fail;
use crate::{Result, encoding, search};

/// A file system may give two changes the same time if they are closer than this.
const CLOCK_GRAIN: Duration = Duration::from_secs(2);
/// The same limit for a file system that records fractions of a second. Its clock ticks at least 64 times a second.
const FINE_CLOCK_GRAIN: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(crate) struct Reads {
    witnesses: Vec<Witness>,
    /// Files that need not be looked for, because another search has just missed them.
    known_to_be_missing: FxHashSet<OsString>,
}

/// A file that was read, or a folder in which some were missing. While it is unmodified, so are they.
struct Witness {
    path: PathBuf,
    stamp: Option<Stamp>,
    files: Vec<(PathBuf, Option<Vec<u8>>)>,
}

/// Installers and `cp -p` set the time of modification, so that alone is not enough.
type Stamp = (SystemTime, u64, Option<SystemTime>);

/// `None` if the file is missing, or so new that it could change again unnoticed.
fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    let modified = metadata.modified().ok()?;
    let is_fine = modified.duration_since(SystemTime::UNIX_EPOCH).is_ok_and(|time| time.subsec_nanos() != 0);
    let grain = if is_fine { FINE_CLOCK_GRAIN } else { CLOCK_GRAIN };
    (modified.elapsed().ok()? > grain).then_some((modified, metadata.len(), metadata.created().ok()))
}

impl Reads {
    /// An empty record for the search from `folder`, which shares most of the folders above it with this search.
    pub fn for_neighbour(&self, folder: &Path) -> Self {
        let shared = self.witnesses.iter().filter(|witness| folder.starts_with(&witness.path));
        let untouched = shared.filter(|witness| witness.stamp.is_some() && stamp(&witness.path) == witness.stamp);
        let files = untouched.flat_map(|witness| &witness.files).filter(|(_, bytes)| bytes.is_none());
        Self { witnesses: Vec::new(), known_to_be_missing: files.map(|(file, _)| file.into()).collect() }
    }

    /// The text of a file without its byte order mark, or `None` if there is no such file.
    pub fn text(&mut self, path: &Path) -> Result<Option<String>> {
        use io::ErrorKind::{IsADirectory, NotADirectory, NotFound};
        if self.known_to_be_missing.remove(path.as_os_str()) {
            self.record(path, None);
            return Ok(None);
        }
        let bytes = match fs::read(path) {
            Ok(bytes) => Some(bytes),
            Err(error) if matches!(error.kind(), NotFound | NotADirectory | IsADirectory) => None,
            Err(error) => fail!("Cannot read {}: {error}.", path.display()),
        };
        self.record(path, bytes.clone());
        match bytes.map(|bytes| encoding::decode(bytes, |text| search::meaning(path, text))).transpose() {
            Ok(text) => Ok(text.map(|text| text.trim_start_matches('\u{FEFF}').into())),
            Err(stray) => fail!("{}:{stray}", path.display()),
        }
    }

    fn record(&mut self, file: &Path, bytes: Option<Vec<u8>>) {
        let path = if bytes.is_some() { file } else { file.parent().unwrap_or(file) };
        let index =
            self.witnesses.iter().position(|witness| witness.path.as_os_str() == path.as_os_str()).unwrap_or_else(
                || {
                    // The stamp is taken after the reading, but a change in between would be too new to get one.
                    self.witnesses.push(Witness { path: path.into(), stamp: stamp(path), files: Vec::new() });
                    self.witnesses.len() - 1
                },
            );
        let witness = &mut self.witnesses[index];
        if !witness.files.iter().any(|(known, _)| known.as_os_str() == file.as_os_str()) {
            witness.files.push((file.into(), bytes));
        }
    }

    /// The files that were there.
    pub fn found(&self) -> impl Iterator<Item = &Path> {
        self.witnesses
            .iter()
            .flat_map(|witness| &witness.files)
            .filter(|(_, bytes)| bytes.is_some())
            .map(|(file, _)| &**file)
    }

    /// The files that were looked for, and were not there.
    pub fn missing(&self) -> impl Iterator<Item = &Path> {
        self.witnesses
            .iter()
            .flat_map(|witness| &witness.files)
            .filter(|(_, bytes)| bytes.is_none())
            .map(|(file, _)| &**file)
    }

    pub fn are_current(&mut self) -> bool {
        self.witnesses.iter_mut().all(|witness| {
            let now = stamp(&witness.path);
            let is_untouched = now.is_some() && now == witness.stamp;
            let is_current = is_untouched || witness.files.iter().all(|(file, bytes)| fs::read(file).ok() == *bytes);
            witness.stamp = now.filter(|_| is_current);
            is_current
        })
    }
}
