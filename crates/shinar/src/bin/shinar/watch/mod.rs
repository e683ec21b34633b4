//! `--watch`. The system's events only say when to look. What has changed is then found by comparing the files with
//! how they were, which works with every editor's way of saving.

mod alarm;
mod changes;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use alarm::Alarm;
use changes::{Dependencies, Stamp};

use crate::arguments::Arguments;
use crate::folder::{self, Written};
use crate::inputs::{self, Input, Listing, Role};
use crate::vue::{self, Format};
use crate::{Project, Result, files};

/// Network drives and some containers send no events.
const PAUSE_WITHOUT_EVENTS: Duration = Duration::from_secs(10);
/// What would mend a fault, such as a package that is installed, may be in a place that nobody watches.
const PAUSE_AFTER_FAULT: Duration = Duration::from_secs(1);

#[derive(Default)]
struct Watcher {
    project: Option<Project>,
    /// Of the inputs, as they were last built. `None` if all are to be built.
    stamps: Option<HashMap<PathBuf, Stamp>>,
    /// By input.
    written: HashMap<PathBuf, Written>,
    /// The modules of configs and plugins, and their external dependencies.
    code: Dependencies,
    /// The files that components and style sheets take Sass and types from.
    included: Dependencies,
    /// The components and style sheets that do not compile, with the message. It is not known what they include.
    broken: HashMap<PathBuf, String>,
    /// The faults that have been reported, and still hold.
    faults: Vec<String>,
    is_started: bool,
}

pub fn run(arguments: &Arguments) -> ! {
    let (mut watcher, mut alarm) = (Watcher::default(), Alarm::new());
    loop {
        let was_started = watcher.is_started;
        let faults = watcher.round(arguments, &mut alarm).unwrap_or_else(|error| {
            (watcher.project, watcher.stamps) = (None, None);
            vec![error.to_string()]
        });
        faults.iter().filter(|fault| !watcher.faults.contains(fault)).for_each(|fault| eprintln!("error: {fault}"));
        if watcher.is_started && !was_started && !arguments.quiet {
            _ = files::print("Watching for changes.\n");
        }
        let is_healthy = faults.is_empty() && watcher.broken.is_empty();
        watcher.faults = faults;
        alarm.wait(if is_healthy { PAUSE_WITHOUT_EVENTS } else { PAUSE_AFTER_FAULT });
    }
}

impl Watcher {
    /// Builds what has changed. Gives the faults that kept files from being listed.
    fn round(&mut self, arguments: &Arguments, alarm: &mut Alarm) -> Result<Vec<String>> {
        let (start, started_at) = (Instant::now(), SystemTime::now());
        let is_code_edited = !self.code.take_changed().is_empty();
        if self.project.take_if(|project| is_code_edited || !project.loader.is_current()).is_some() {
            self.stamps = None;
        }
        let kept = self.project.take().filter(|project| !project.node.has_lost_a_worker());
        let project = kept.map_or_else(|| Project::open(arguments), Ok)?;
        let Listing { mut inputs, folders, links, faults } = inputs::list(arguments, &project.loader)?;
        inputs.retain(|input| arguments.copy_files || matches!(input.role, Role::Source(_)));
        let stamps: HashMap<_, _> = inputs.iter().map(|input| (input.path.clone(), Stamp::of(&input.path))).collect();

        if !self.is_started && arguments.delete_dir_on_start {
            folder::clear(&inputs, arguments, &project.loader)?;
        }
        if !self.is_started && arguments.skip_initial_build {
            self.stamps = Some(stamps.clone());
            // They are compiled all the same, to learn what they include.
            for input in inputs.iter().filter(|input| input.format().is_some()) {
                let included = vue::try_compiling(input, arguments, &project).unwrap_or_default();
                self.written.insert(input.path.clone(), Written { outputs: Vec::new(), included });
            }
        }
        self.is_started = true;
        let due = self.find_due(&inputs, &stamps, arguments, &project);
        if !due.is_empty() || self.stamps.as_ref() != Some(&stamps) {
            let built = project.build(&inputs, |input| due.contains(&input.path), arguments, start)?;
            self.note_outputs(built.written, &stamps);
            for input in inputs.iter().filter(|input| input.format().is_some() && built.broken.contains(&input.path)) {
                self.broken.extend(
                    vue::try_compiling(input, arguments, &project).err().map(|fault| (input.path.clone(), fault)),
                );
            }
        }
        self.stamps = Some(stamps);

        self.code.add(project.node.files_loaded(), started_at);
        self.included.add(self.written.values().flat_map(|written| written.included.clone()), started_at);
        let named = arguments.paths.iter().map(|path| project.loader.resolve(path));
        let dependencies = self.code.files().chain(self.included.files()).cloned();
        alarm.watch(folders, named.chain(links).chain(dependencies).chain(project.loader.files_tried()));
        self.project = Some(project);
        Ok(faults)
    }

    /// The inputs whose outputs are out of date.
    fn find_due(
        &mut self,
        inputs: &[Input],
        stamps: &HashMap<PathBuf, Stamp>,
        arguments: &Arguments,
        project: &Project,
    ) -> HashSet<PathBuf> {
        let edited = self.included.take_changed();
        let broken = std::mem::take(&mut self.broken);
        vue::forget_files();
        // An import of a component or a style sheet is pointed at its output only while there is one.
        let renames_alike = |old: &&HashMap<_, _>| {
            let mut all = old.keys().chain(stamps.keys());
            all.all(|path: &PathBuf| Format::of(path).is_none() || old.contains_key(path) == stamps.contains_key(path))
        };
        let old = self.stamps.as_ref().filter(renames_alike);
        let is_due = |input: &&Input| {
            let path = &input.path;
            let includes_edited = |written: &Written| written.included.iter().any(|file| edited.contains(file));
            let is_mended = |fault| vue::try_compiling(input, arguments, project).err().as_ref() != Some(fault);
            old.is_none_or(|old| old.get(path) != stamps.get(path))
                || self.written.get(path).is_some_and(includes_edited)
                || broken.get(path).is_some_and(is_mended)
        };
        let due: HashSet<_> = inputs.iter().filter(is_due).map(|input| input.path.clone()).collect();
        self.broken = broken.into_iter().filter(|(path, _)| stamps.contains_key(path) && !due.contains(path)).collect();
        due
    }

    /// Removes what was written for an input that is gone, or that no longer has such an output.
    fn note_outputs(&mut self, built: Vec<(PathBuf, Written)>, inputs: &HashMap<PathBuf, Stamp>) {
        let mut earlier: Vec<_> = self.written.extract_if(|input, _| !input.exists()).map(|(_, old)| old).collect();
        for (input, written) in built {
            self.broken.remove(&input);
            earlier.extend(self.written.insert(input, written));
        }
        let current: HashSet<_> = self.written.values().flat_map(|written| &written.outputs).collect();
        for output in earlier.iter().flat_map(|written| &written.outputs) {
            // An output that has since become an input is not shinar's to remove.
            if !current.contains(output) && !inputs.contains_key(output) {
                _ = fs::remove_file(output);
            }
        }
    }
}
