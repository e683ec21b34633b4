//! `--trace`: each step that changes a file, as a diff on standard error. The explorer shows the same steps.

pub mod diff;
pub mod plugins;

use std::fmt::Write as _;
use std::io::Write as _;
use std::time::{Duration, Instant};

use clap::builder::styling::{AnsiColor, Style};
use diff::{Diff, Sign};
use plugins::Plugins;
use shinar::vue::Component;
use shinar::{Source, Trace};

use crate::arguments::Arguments;
use crate::inputs::Input;
use crate::vue::{self, Format};
use crate::{Project, Result};

/// Tells whether compiling is to follow, which then reports any fault. Components alone have no output to print.
pub fn print_all<'a>(
    inputs: impl Iterator<Item = &'a Input>,
    arguments: &Arguments,
    project: &Project,
) -> Result<bool> {
    let inputs: Vec<_> = inputs.filter(|input| input.plan().is_some()).collect();
    let is_component = |input: &&Input| input.format() == Some(Format::Component);
    let has_output = arguments.out_dir.is_some() || arguments.out_file.is_some() || !inputs.iter().all(is_component);
    for input in inputs.into_iter().filter(|input| input.format().is_none() || is_component(input)) {
        print(input, arguments, project).or_else(|fault| if has_output { Ok(()) } else { Err(fault) })?;
    }
    Ok(has_output)
}

/// Prints the steps up to the first fault, and gives that.
fn print(input: &Input, arguments: &Arguments, project: &Project) -> Result<()> {
    let mut trace = Trace::default();
    let outcome = record(&mut trace, input, arguments, project);
    let (bold, dim) = (Style::new().bold(), Style::new().dimmed());
    let count = trace.steps.len();
    let mut text = format!("{bold}{input}{bold:#}: {count} {}\n\n", if count == 1 { "step" } else { "steps" });
    for (number, step) in (1..).zip(&trace.steps) {
        let ms = step.time.as_secs_f64() * 1000.0;
        writeln!(text, "{bold}{number}. {}{bold:#} {dim}({ms:.3} ms){dim:#}\n   {}", step.name, step.reason)?;
        for (sign, line) in Diff::of(&step.before, &step.after).rows() {
            let style = match sign {
                Sign::Removed => AnsiColor::Red.on_default(),
                Sign::Added => AnsiColor::Green.on_default(),
                Sign::Gap => dim,
                Sign::Same => Style::new(),
            };
            // A source must not get to drive the terminal.
            let line = line.replace(|character: char| character.is_control() && character != '\t', "\u{FFFD}");
            writeln!(text, "{style}{} {line}{style:#}", char::from(sign as u8))?;
        }
        text.push('\n');
    }
    _ = anstream::stderr().write_all(text.as_bytes());
    outcome
}

fn record(trace: &mut Trace, input: &Input, arguments: &Arguments, project: &Project) -> Result<()> {
    let (mut text, mut path) = (input.read()?, input.path.clone());
    if input.format() == Some(Format::Component) {
        let start = Instant::now();
        let component = vue::compile(input, &text, false, arguments, project)?;
        record_component(trace, &text, &component, start.elapsed());
        (text, path) = (component.code, path.with_added_extension(component.lang));
    }
    let Some(plan) = project.loader.plan_for(Some(&path))? else { return Ok(()) };
    let plugins = Plugins { node: &project.node, options: &arguments.options(), timeout: None };
    let source = Source { path: Some(&path), ..Source::new(&text) };
    let compiled = plugins.compile(source, &mut (*plan).clone(), Some(trace));
    compiled.map(drop).map_err(|fault| format!("{input}: {}", fault.message).into())
}

pub fn record_component(trace: &mut Trace, text: &str, component: &Component, time: Duration) {
    trace.start(text);
    trace.record(
        "vue",
        || "A component becomes a module, and its template a render function".into(),
        time,
        &component.code,
    );
}
