//! `--out-dir`: an output for each input.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use shinar::Loader;
use shinar::config::{SourceMaps, absolute};

use crate::arguments::Arguments;
use crate::files::{self, failure, map_path};
use crate::inputs::{Input, Role};
use crate::node::Turn;
use crate::vue::{self, Format, Renamed};
use crate::{Project, Result, Tally, progress};

struct Job<'a> {
    input: &'a Input,
    /// Absolute.
    output: PathBuf,
}

/// What has been made of an input.
pub struct Written {
    pub outputs: Vec<PathBuf>,
    /// The files that Sass and types were taken from.
    pub included: Vec<PathBuf>,
}

pub fn write(
    inputs: &[Input],
    is_due: impl Fn(&Input) -> bool,
    out_dir: &Path,
    arguments: &Arguments,
    project: &Project,
) -> Result<Tally> {
    let loader = &project.loader;
    let is_written = |input: &&Input| match input.role {
        Role::Source(_) => input.format() != Some(Format::Partial),
        Role::Ignored => arguments.copy_files && !arguments.no_copy_ignored,
        Role::Asset => arguments.copy_files,
    };
    let job = |input| Job { input, output: output_path(input, out_dir, arguments, loader) };
    let mut jobs = without_clashes(inputs.iter().filter(is_written).map(job).collect())?;
    files::protect(jobs.par_iter().map(|job| job.input), jobs.par_iter().flat_map_iter(Job::outputs))?;
    let renamed = jobs.iter().filter(|job| job.input.format().is_some());
    let renamed = Renamed(renamed.map(|job| (job.input.path.as_path(), job.output.clone())).collect());
    // A new file may take the place of one that a component or a style sheet includes.
    let may_include_other =
        inputs.iter().any(|input| !renamed.0.is_empty() && vue::may_be_read(input) && is_due(input));
    jobs.retain(|job| is_due(job.input) || job.input.format().is_some() && may_include_other);

    let mut tally = Tally::default();
    let cwd = loader.resolve("");
    let run = |job: &Job, turn: Turn| job.run(turn, &renamed, arguments, project);
    let results = progress::in_parallel(&jobs, |job| job.input.may_need_node(), &project.node, arguments, run);
    for (job, result) in jobs.iter().zip(results) {
        match (&result, job.input.plan()) {
            (Ok(_), Some(_)) => tally.compiled += 1,
            (Ok(_), None) => tally.copied += 1,
            (Err(error), _) => {
                tally.failed += 1;
                tally.broken.push(job.input.path.clone());
                eprintln!("error: {error}");
            }
        }
        if arguments.verbose && result.is_ok() {
            files::print(&format!(
                "{} -> {}\n",
                job.input,
                job.output.strip_prefix(&cwd).unwrap_or(&job.output).display()
            ))?;
        }
        if let Some(included) = result.ok().filter(|_| arguments.watch) {
            tally.written.push((job.input.path.clone(), Written { outputs: job.outputs().collect(), included }));
        }
    }
    Ok(tally)
}

/// `--delete-dir-on-start`. It refuses a folder that holds a source or the working folder, by whatever link.
pub fn clear(inputs: &[Input], arguments: &Arguments, loader: &Loader) -> Result<()> {
    let Some(out_dir) = &arguments.out_dir else { return Ok(()) };
    let Ok(folder) = loader.resolve(out_dir).canonicalize() else { return Ok(()) };
    let given = arguments.paths.iter().chain(inputs.iter().map(|input| &input.name)).map(PathBuf::as_path);
    let mut kept = given.chain([Path::new(".")]);
    let is_inside = |path: &Path| path.canonicalize().is_ok_and(|path| path.starts_with(&folder));
    if let Some(path) = kept.find(|path| loader.resolve(path).ancestors().any(is_inside)) {
        let (folder, path) = (out_dir.display(), path.display());
        return Err(format!(
            "--delete-dir-on-start would delete {path}, which is in {folder}. Choose another --out-dir."
        )
        .into());
    }
    // The folder itself stays, as it may be a link or a mount.
    for entry in fs::read_dir(&folder).map_err(failure("read", out_dir))? {
        let entry = entry.map_err(failure("read", out_dir))?;
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        let removed = if is_folder { fs::remove_dir_all(entry.path()) } else { fs::remove_file(entry.path()) };
        removed.map_err(failure("delete", &entry.path()))?;
    }
    Ok(())
}

fn output_path(input: &Input, out_dir: &Path, arguments: &Arguments, loader: &Loader) -> PathBuf {
    let base = input.path.ancestors().nth(input.depth).unwrap_or(&input.path);
    let folder = if arguments.relative { absolute(base, out_dir) } else { loader.resolve(out_dir) };
    let output = folder.join(input.path.strip_prefix(base).unwrap_or(&input.path));
    if let Some(format) = input.format() {
        return format.output(&output, arguments.out_file_extension.as_deref().unwrap_or("js").trim_start_matches('.'));
    }
    if input.plan().is_none() || arguments.keep_file_extension {
        return output;
    }
    // With no configuration, a file whose extension says what kind of module it is stays of that kind.
    let has_defaults = input.plan().is_some_and(|plan| plan.defaults.is_some());
    let usual = match input.path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("mjs" | "mts") if has_defaults => "mjs",
        Some("cjs" | "cts") if has_defaults => "cjs",
        _ => "js",
    };
    output.with_extension(arguments.out_file_extension.as_deref().unwrap_or(usual).trim_start_matches('.'))
}

/// Drops a file that is given twice, and the old map of a source that gets a new one. Refuses any other clash.
fn without_clashes(mut jobs: Vec<Job>) -> Result<Vec<Job>> {
    jobs.sort_by_key(|job| job.input.plan().is_none());
    let mut writers: HashMap<PathBuf, &Input> = HashMap::new();
    let mut kept = Vec::new();
    for job in jobs {
        match job.outputs().find_map(|output| Some((writers.insert(output.clone(), job.input)?, output))) {
            None => kept.push(job),
            Some((other, _)) if other.path == job.input.path || map_path(&other.path) == job.input.path => {}
            Some((other, output)) => {
                return Err(format!("Both {other} and {} would be written to {}.", job.input, output.display()).into());
            }
        }
    }
    Ok(kept)
}

impl Job<'_> {
    fn outputs(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let has_map =
            self.input.plan().is_some_and(|plan| matches!(plan.source_maps, SourceMaps::Separate | SourceMaps::Both));
        let format = self.input.format();
        let css = (format == Some(Format::Component)).then(|| vue::css_path(&self.output));
        let with_map =
            move |output: PathBuf| [has_map.then(|| map_path(&output)), Some(output)].into_iter().flatten().rev();
        [self.output.clone()].into_iter().chain(css).flat_map(with_map)
    }

    /// Gives the files that Sass and types were taken from.
    fn run(&self, turn: Turn, renamed: &Renamed, arguments: &Arguments, project: &Project) -> Result<Vec<PathBuf>> {
        let Self { input, output } = self;
        let permissions = Some(fs::metadata(&input.path).map_err(failure("read", &input.name))?.permissions());
        let Some(plan) = input.plan() else {
            let mut source = File::open(&input.path).map_err(failure("read", &input.name))?;
            files::write(output, permissions, |file| io::copy(&mut source, file).map(drop))?;
            return Ok(Vec::new());
        };
        match input.format() {
            Some(Format::Component) => return vue::write_component(input, turn, output, renamed, arguments, project),
            Some(_) => return vue::write_sass(input, output, arguments, project),
            None => {}
        }
        let text = input.read()?;
        let code = renamed.follow(&text, &input.path, plan);
        let compiled = input.compile(&code, plan, output.parent().unwrap_or(output), turn)?;
        let map = compiled
            .map
            .map(|map| input.whole_map(map, text, plan).into_json(arguments.map_target(Some(output)).as_deref()));
        files::write_code(output, compiled.code, map, plan.source_maps, permissions)?;
        Ok(Vec::new())
    }
}
