//! The command line.

mod arguments;
mod bundle;
mod encoding;
mod explain;
mod explore;
mod files;
mod folder;
mod glob;
mod inputs;
mod node;
mod progress;
mod trace;
mod vue;
mod watch;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::{ExitCode, ExitStatus};
use std::sync::Arc;
use std::time::Instant;

use arguments::{Arguments, Inspection};
use clap::CommandFactory;
use inputs::{Input, Listing};
use node::Node;
use shinar::config::Environment;
use shinar::{Diagnostic, Loader, Plan, Source};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The error is a message for the user.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// What a run came to.
#[derive(Default)]
struct Tally {
    compiled: usize,
    copied: usize,
    failed: usize,
    /// The inputs that `--out-dir` has outputs for, with those.
    written: Vec<(PathBuf, folder::Written)>,
    /// The inputs that it has failed to write them for.
    broken: Vec<PathBuf>,
    /// How Node has ended, if with a failure. A plugin asks for that with `process.exitCode`.
    node_failure: Option<ExitStatus>,
}

/// The configuration, and the Node that evaluates it.
struct Project {
    loader: Loader,
    node: Arc<Node>,
}

fn main() -> ExitCode {
    match run(&Arguments::of_process()) {
        Ok(Tally { failed: 0, node_failure: None, .. }) => ExitCode::SUCCESS,
        Ok(Tally { failed: 0, node_failure: Some(status), .. }) => {
            eprintln!("error: The Node process that runs the configs and plugins has ended with a failure ({status}).");
            status.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from)
        }
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &Arguments) -> Result<Tally> {
    let start = Instant::now();

    shinar::ast::check_address_space()?;
    if arguments.watch {
        watch::run(arguments);
    }
    if let Some(Inspection::Completions { shell }) = arguments.inspection {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Arguments::command(), "shinar", &mut script);
        return files::print(&String::from_utf8(script)?).map(|()| Tally::default());
    }
    if let Some(Inspection::Explore(explore)) = &arguments.inspection {
        return explore.run(arguments).map(|()| Tally::default());
    }
    let project = Project::open(arguments)?;
    let loader = &project.loader;
    match &arguments.inspection {
        Some(Inspection::Ast { file }) if vue::Format::of(file) == Some(vue::Format::Component) => {
            return vue::print_ast(&Input::named(file, loader)?).map(|()| Tally::default());
        }
        Some(Inspection::Ast { file }) => return inspect(&Input::named(file, loader)?, shinar::ast_json),
        Some(Inspection::Tokens { file }) => return inspect(&Input::named(file, loader)?, shinar::tokens_json),
        Some(Inspection::Config { file }) => {
            return files::print(&explain::explain(file, loader)?).map(|()| Tally::default());
        }
        None if arguments.paths.is_empty() && arguments.out_dir.is_none() && io::stdin().is_terminal() => {
            Arguments::command().print_help()?;
            return Ok(Tally::default());
        }
        _ => {}
    }

    let Listing { inputs, faults, .. } = inputs::list(arguments, loader)?;
    if let Some(fault) = faults.into_iter().next() {
        return Err(fault.into());
    }
    if arguments.delete_dir_on_start {
        folder::clear(&inputs, arguments, loader)?;
    }
    let tally = project.build(&inputs, |_| true, arguments, start)?;
    Ok(Tally { node_failure: project.node.finish(), ..tally })
}

impl Project {
    fn open(arguments: &Arguments) -> Result<Self> {
        let options = arguments.options();
        let processes = if arguments.parallel_plugins { rayon::current_num_threads() } else { 1 };
        let node = Arc::new(Node::new(options.clone()).with_processes(processes));
        let loader = Loader::new(&options, Environment::of_process()?.with_evaluator(node.clone()))?.with_defaults()?;
        Ok(Self { loader, node })
    }

    /// Where each input has an output of its own, only those that are due are written.
    fn build(
        &self,
        inputs: &[Input],
        is_due: impl Fn(&Input) -> bool,
        arguments: &Arguments,
        start: Instant,
    ) -> Result<Tally> {
        announce(inputs, arguments);
        if arguments.trace && !trace::print_all(inputs.iter().filter(|input| is_due(input)), arguments, self)? {
            return Ok(Tally::default());
        }
        let tally = match &arguments.out_dir {
            Some(folder) => folder::write(inputs, is_due, folder, arguments, self)?,
            None => bundle::write(inputs, arguments, self)?,
        };
        if !arguments.quiet && (arguments.out_dir.is_some() || arguments.out_file.is_some()) {
            files::print(&format!("{} ({} ms).\n", tally.summary(), start.elapsed().as_millis()))?;
        }
        Ok(tally)
    }
}

/// Says what stands in for a configuration, and what a configuration asks to have shown.
fn announce(inputs: &[Input], arguments: &Arguments) {
    let plans = || inputs.iter().filter_map(Input::plan);
    plans().filter_map(|plan| plan.report.take()).for_each(|report| eprint!("{report}"));
    if let Some(defaults) = plans().find_map(|plan| plan.defaults.as_ref()).filter(|_| !arguments.quiet) {
        eprintln!("No Babel config found. Compiling {defaults}.");
    }
}

fn inspect(input: &Input, to_json: fn(Source, &Plan) -> std::result::Result<String, Diagnostic>) -> Result<Tally> {
    let plan = input.plan().ok_or_else(|| format!("The configuration ignores {input}."))?;
    let text = input.read()?;
    let json = to_json(Source::new(&text), plan).map_err(|fault| input.describe(&fault))?;
    files::print(&(json + "\n"))?;
    Ok(Tally::default())
}

impl Tally {
    fn summary(&self) -> String {
        let Self { compiled, copied, failed, .. } = *self;
        let files = format!("{compiled} {}", if compiled == 1 { "file" } else { "files" });
        let copies = if copied > 0 { format!(" and copied {copied}") } else { String::new() };
        match failed {
            0 => format!("Successfully compiled {files}{copies} with shinar"),
            _ => format!("Compiled {files}{copies} with shinar; {failed} failed"),
        }
    }
}
