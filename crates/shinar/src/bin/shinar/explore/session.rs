//! Compiles the page's text with the project's configuration, and gives the view that the page shows.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use shinar::ast::with_deep_stack;
use shinar::config::{Adjustments, Environment, Preset, Value, json};
use shinar::vue::{Component, ComponentOptions, compile_component};
use shinar::{Diagnostic, Loader, Plan, Source, Stage, Trace};

use super::protocol::{Document, Part, Request, View, VueModes};
use super::worker::TIME_LIMIT;
use super::{settings, syntax, views};
use crate::Result;
use crate::node::Node;
use crate::trace::plugins::{Fault, Plugins};
use crate::trace::record_component;
use crate::vue::Format;

/// How many settings of the controls keep their resolved configuration.
const MAX_LOADERS: usize = 8;

pub struct Session<'a> {
    /// Those of the command.
    options: Value,
    file: Option<&'a Path>,
    node: Arc<Node>,
    /// By their options, the oldest first.
    loaders: Vec<(Value, Loader)>,
    /// The files that FILE takes Sass and types from, as it is saved. No text from the page can read any other.
    readable: Option<Vec<PathBuf>>,
}

/// The parts of a reply. What has come before a fault is shown all the same.
#[derive(Default)]
struct Reply {
    settings: Value,
    time: Option<Duration>,
    /// JSON.
    view: Option<String>,
}

impl<'a> Session<'a> {
    pub fn new(options: Value, file: Option<&'a Path>) -> Self {
        Self { node: Node::new(options.clone()).into(), options, file, loaders: Vec::new(), readable: None }
    }

    /// One line of JSON.
    pub fn answer(&mut self, request: &Request) -> String {
        if self.node.has_lost_a_worker() || !self.loaders.iter().all(|(_, loader)| loader.is_current()) {
            *self = Self::new(self.options.take(), self.file);
        }
        let mut reply = Reply::default();
        let fault = json!(self.fill(&mut reply, request).err());
        let Reply { settings, time, view } = reply;
        let (ms, view) = (json!(time.map(views::milliseconds)), view.as_deref().unwrap_or("null"));
        format!(r#"{{"fault":{fault},"settings":{settings},"ms":{ms},"view":{view}}}"#)
    }

    fn fill(&mut self, reply: &mut Reply, request: &Request) -> std::result::Result<(), Fault> {
        let Request { text, view, .. } = request;
        let mut path = self.path_of(request.document).map_err(Fault::plain)?;
        let is_vue = Format::of(&path) == Some(Format::Component);
        let mut trace = Trace::default();

        let start = Instant::now();
        let component = is_vue.then(|| self.component(&path, request));
        let vue_time = start.elapsed();
        if let Some(component) = &component {
            // As on the command line, the module is a file beside the component.
            path.add_extension(component.as_ref().map_or("ts", |component| &component.lang));
        }
        let (mut plan, options) = self.configure(&path, request, reply).map_err(Fault::plain)?;
        let component = component.transpose().inspect_err(|_| {
            // Only the compiling may have failed.
            reply.view = syntax::view(*view, text, is_vue, &plan);
        })?;

        plan.printer.source_map = *view == View::Output && (!is_vue || request.part == Part::Compiled);
        component.iter().for_each(|component| record_component(&mut trace, text, component, vue_time));
        let source = Source { path: Some(&path), ..Source::new(component.as_ref().map_or(text, |it| &it.code)) };
        let plugins = Plugins { node: &self.node, options: &options, timeout: Some(TIME_LIMIT / 2) };
        let start = Instant::now();
        let output = plugins.compile(source, &mut plan, (*view == View::Steps).then_some(&mut trace));
        reply.time = (*view != View::Steps).then(|| vue_time + start.elapsed());

        reply.view = match view {
            View::Steps if output.is_err() && trace.steps.is_empty() => None,
            View::Steps => Some(views::steps(&trace, &request.step)),
            View::Output => views::output(output.as_ref().ok(), component.as_ref(), request.part),
            _ => syntax::view(*view, text, is_vue, &plan),
        };
        output.map(drop).map_err(|fault| match is_vue {
            true => Fault::plain(format_args!("In the component's module: {}", fault.message)),
            false => fault,
        })
    }

    /// A sample is compiled as if it were beside FILE, or else among the project's sources.
    fn path_of(&self, document: Document) -> Result<PathBuf> {
        let beside = self.file.unwrap_or(if Path::new("src").is_dir() { "src/sample" } else { "sample" }.as_ref());
        let name = match document {
            Document::File => self.file.ok_or("The explorer was started without a file.")?.into(),
            Document::Js => beside.with_file_name("sample.js"),
            Document::Tsx => beside.with_file_name("sample.tsx"),
            Document::Vue => beside.with_file_name("Sample.vue"),
        };
        Ok(shinar::config::absolute(&std::env::current_dir()?, name))
    }

    fn component(&mut self, path: &Path, request: &Request) -> std::result::Result<Component, Fault> {
        let VueModes { production, ssr, separate } = request.vue;
        let filename = &path.to_string_lossy();
        let options =
            ComponentOptions { filename, relative_path: filename, keeps_id: true, ..ComponentOptions::default() };
        let compile = |text, options| with_deep_stack(|| compile_component(text, &options));
        let readable = match self.file.filter(|_| request.document == Document::File) {
            None => &[][..],
            Some(file) => self.readable.get_or_insert_with(|| {
                let saved = super::read(file).unwrap_or_default();
                with_deep_stack(|| compile_component(&saved, &options)).map(|it| it.dependencies).unwrap_or_default()
            }),
        };
        let (source_map, readable) = (request.view == View::Output, Some(readable));
        let options =
            ComponentOptions { is_prod: production, ssr, separate_render: separate, source_map, readable, ..options };
        compile(&request.text, options).map_err(|error| {
            let mut fault = Fault::from(Diagnostic::of(Stage::Parse, Source::new(&request.text))(error));
            if ["Can't find stylesheet", "Cannot find \""].iter().any(|start| fault.message.starts_with(start)) {
                fault.message += " The explorer reads only the files that its own file imports as it is saved.";
            }
            fault
        })
    }

    /// Gives the plan with the options that it is from, and tells the page how its controls stand.
    fn configure(&mut self, path: &Path, request: &Request, reply: &mut Reply) -> Result<(Plan, Value)> {
        // The project's config may not be meant for a sample, and a bundler would strip the types of a component.
        let needed = match request.document {
            Document::Tsx => vec![Preset::TypeScript, Preset::React],
            _ if Format::of(&path.with_extension("")).is_some() && path.extension().is_some_and(|it| it != "js") => {
                vec![Preset::TypeScript]
            }
            _ => Vec::new(),
        };
        let mut adjustments = request.adjustments.clone();
        adjustments.add.extend(&needed);
        let (own, _) = self.plan(path, &Adjustments { add: needed, ..Adjustments::default() })?;
        reply.settings = settings::describe(&own);
        let (plan, options) = self.plan(path, &adjustments)?;
        Ok(((*plan).clone(), options))
    }

    fn plan(&mut self, path: &Path, adjustments: &Adjustments) -> Result<(Arc<Plan>, Value)> {
        let mut options = self.options.clone();
        adjustments.apply_to(&mut options)?;
        let entry = match self.loaders.iter().position(|(known, _)| *known == options) {
            Some(index) => self.loaders.remove(index),
            None => {
                let environment = Environment::of_process()?.with_evaluator(self.node.clone());
                (options.clone(), Loader::new(&options, environment)?.with_defaults()?)
            }
        };
        let plan = entry.1.plan_for(Some(path));
        self.loaders.drain(..(self.loaders.len() + 1).saturating_sub(MAX_LOADERS));
        self.loaders.push(entry);
        Ok((plan?.ok_or_else(|| format!("The configuration ignores {}.", path.display()))?, options))
    }
}
