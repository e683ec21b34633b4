//! `--watch`. It looks at the times of files, which works on every file system and with every editor's way of saving.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use crate::arguments::Arguments;
use crate::inputs::{self, Input, Role};
use crate::{Project, Result, files, folder};

const PAUSE: Duration = Duration::from_millis(100);
/// Trying again may mean starting Node.
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(1);
/// In a large project, looking takes no more than one part in this many of the time.
const SHARE: u32 = 5;

type Stamp = Option<(SystemTime, u64)>;

struct Watcher<'a> {
    arguments: &'a Arguments,
    project: Option<Project>,
    /// Of the inputs, as they were last built. `None` if all are to be built.
    stamps: Option<HashMap<PathBuf, Stamp>>,
    /// What has been written for each input.
    written: HashMap<PathBuf, Vec<PathBuf>>,
    is_started: bool,
}

pub fn run(arguments: &Arguments) -> ! {
    let mut watcher = Watcher { arguments, project: None, stamps: None, written: HashMap::new(), is_started: false };
    let mut last_error = None;
    loop {
        let outcome = watcher.round().map_err(|error| error.to_string());
        if let Err(error) = &outcome {
            (watcher.project, watcher.stamps) = (None, None);
            if last_error.as_ref() != Some(error) {
                eprintln!("error: {error}");
            }
        }
        last_error = outcome.clone().err();
        thread::sleep(outcome.map_or(PAUSE_AFTER_ERROR, |spent| PAUSE.max(spent * SHARE).min(PAUSE_AFTER_ERROR)));
    }
}

impl Watcher<'_> {
    /// Builds what has changed. Gives the time that it took to find out.
    fn round(&mut self) -> Result<Duration> {
        let (arguments, start) = (self.arguments, Instant::now());
        if self.project.take_if(|project| !project.loader.is_current()).is_some() {
            self.stamps = None;
        }
        let kept = self.project.take().filter(|project| !project.node.has_lost_a_worker());
        let project = self.project.insert(kept.map_or_else(|| Project::open(arguments), Ok)?);
        let mut inputs = inputs::gather(arguments, &project.loader)?;
        inputs.retain(|input| arguments.copy_files || matches!(input.role, Role::Source(_)));
        let stamps: HashMap<_, _> = inputs.iter().map(|input| (input.path.clone(), stamp(input))).collect();
        let spent = start.elapsed();

        let is_first = !std::mem::replace(&mut self.is_started, true);
        if is_first && arguments.delete_dir_on_start {
            folder::clear(&inputs, arguments, &project.loader)?;
        }
        if self.stamps.as_ref() != Some(&stamps) && !(is_first && arguments.skip_initial_build) {
            // An output that has since become an input is not shinar's to remove.
            for (_, outputs) in self.written.extract_if(|input, _| !input.exists()) {
                outputs
                    .iter()
                    .filter(|output| !stamps.contains_key(*output))
                    .for_each(|output| _ = fs::remove_file(output));
            }
            let is_due =
                |input: &Input| self.stamps.as_ref().is_none_or(|old| old.get(&input.path) != stamps.get(&input.path));
            self.written.extend(project.build(&inputs, is_due, arguments, start)?.written);
        }
        self.stamps = Some(stamps);
        if is_first && !arguments.quiet {
            files::print("Watching for changes.\n")?;
        }
        Ok(spent)
    }
}

fn stamp(input: &Input) -> Stamp {
    let metadata = fs::metadata(&input.path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
