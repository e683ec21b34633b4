//! Sleeps until the system tells of a change to a file that matters.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{ErrorKind, Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

/// Saving a file takes several steps, and a checkout changes many files. This lets them finish.
const SETTLING: Duration = Duration::from_millis(20);
const PAUSE_WHEN_DEAF: Duration = Duration::from_millis(500);

pub struct Alarm {
    /// `None` once the system has refused to watch.
    watcher: Option<RecommendedWatcher>,
    events: Receiver<notify::Result<Event>>,
    /// Folders are watched, and not files, since an editor may save by putting a new file in the place of the old.
    watched: HashSet<PathBuf>,
    /// The watched folders in which only `files` matter.
    other_folders: HashSet<PathBuf>,
    /// With the folders above them.
    files: HashSet<PathBuf>,
    /// Set if something may have changed before it was watched.
    is_due: bool,
}

impl Alarm {
    pub fn new() -> Self {
        let (sender, events) = mpsc::channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if !event.as_ref().is_ok_and(|event| event.kind.is_access()) {
                _ = sender.send(event);
            }
        });
        let [watched, other_folders, files] = Default::default();
        Self { watcher: watcher.inspect_err(warn).ok(), events, watched, other_folders, files, is_due: false }
    }

    /// From now on, all that is directly in `folders` matters, and so do `files`, which need not exist.
    pub fn watch(&mut self, folders: Vec<PathBuf>, files: impl Iterator<Item = PathBuf>) {
        let (folders, mut parents) = (HashSet::<_>::from_iter(folders), HashSet::new());
        for file in files.filter(|file| file.parent().is_none_or(|parent| !folders.contains(parent))) {
            parents.extend(file.parent().map(Path::to_owned));
            if !self.files.contains(&file) {
                self.is_due = true;
                self.files.extend(file.ancestors().map(Path::to_owned));
            }
        }
        let existing = parents.iter().filter_map(|parent| parent.ancestors().find(|folder| folder.is_dir()));
        self.other_folders = existing.filter(|folder| !folders.contains(*folder)).map(Path::to_owned).collect();

        let new: Vec<_> =
            folders.union(&self.other_folders).filter(|it| !self.watched.contains(*it)).cloned().collect();
        let Some(watcher) = self.watcher.as_mut().filter(|_| !new.is_empty()) else { return };
        let mut paths = watcher.paths_mut();
        // A folder that is gone or cannot be read is no reason to give up on the others.
        let mut faults = new.iter().filter_map(|folder| paths.add(folder, RecursiveMode::NonRecursive).err());
        let refusal = faults.find(|fault| matches!(fault.kind, ErrorKind::MaxFilesWatch));
        if let Some(fault) = paths.commit().err().or(refusal) {
            warn(&fault);
            self.watcher = None;
        }
        self.watched.extend(new);
        self.is_due = true;
    }

    pub fn wait(&mut self, longest: Duration) {
        if self.watcher.is_none() {
            return thread::sleep(PAUSE_WHEN_DEAF);
        }
        let end = Instant::now() + longest;
        while !self.is_due {
            let Ok(event) = self.events.recv_timeout(end.saturating_duration_since(Instant::now())) else { break };
            self.note(event);
        }
        thread::sleep(SETTLING);
        while let Ok(event) = self.events.try_recv() {
            self.note(event);
        }
        self.is_due = false;
    }

    fn note(&mut self, event: notify::Result<Event>) {
        let Some(Event { kind, paths, .. }) = event.ok().filter(|event| !event.need_rescan()) else {
            return self.is_due = true;
        };
        for path in paths {
            let is_elsewhere = path.parent().is_some_and(|folder| self.other_folders.contains(folder));
            self.is_due |= !is_elsewhere || self.files.contains(&path);
            // A folder that takes the place of this one has to be watched anew.
            if matches!(kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)))
                && self.watched.contains(&path)
            {
                self.watched.retain(|folder| !folder.starts_with(&path));
            }
        }
    }
}

fn warn(fault: &notify::Error) {
    eprintln!("warning: The system cannot watch the files ({fault}), so they are checked twice a second.");
}
