//! Compiles the page's text with the project's configuration, and gives the view that the page shows.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use shinar::ast::with_deep_stack;
use shinar::config::{Adjustments, Environment, Preset, Value, json};
use shinar::vue::{Component, ComponentOptions, compile_component, prop_names};
use shinar::{Diagnostic, Loader, Plan, Source, Stage, Trace};

use super::changes::Changes;
use super::protocol::{Document, Part, Request, View, VueModes};
use super::worker::TIME_LIMIT;
use super::{imports, settings, syntax, views};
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
    pub node: Arc<Node>,
    /// By their options, the oldest first.
    loaders: Vec<(Value, Loader)>,
    /// The files that FILE imports as it is saved.
    readable: Option<BTreeSet<String>>,
    changes: Changes,
    /// Whether a compile may have read files that `changes` does not know.
    has_read: bool,
}

/// The files that may be the project-wide config.
fn root_configs(options: &Value) -> impl Iterator<Item = PathBuf> {
    let files = std::fs::read_dir(".").into_iter().flatten().flatten();
    let configs = files.filter(|file| file.file_name().to_string_lossy().contains(".config."));
    configs.map(|file| file.path()).chain(options["configFile"].as_str().map(PathBuf::from))
}

/// The parts of a reply. What has come before a fault is shown all the same.
#[derive(Default)]
struct Reply {
    settings: Value,
    time: Option<Duration>,
    /// JSON.
    view: Option<String>,
    /// Whether the plugins have not run, so that it is not known yet whether the file compiles.
    is_deferred: bool,
}

impl<'a> Session<'a> {
    pub fn new(options: Value, file: Option<&'a Path>) -> Self {
        let (node, changes) = (Node::new(options.clone()).into(), Changes::from_now());
        Self { node, options, file, loaders: Vec::new(), readable: None, changes, has_read: false }
    }

    /// Starts afresh if the configuration is out of date or Node has ended. Gives the Node that the next answer uses.
    pub fn renew(&mut self) -> Arc<Node> {
        if self.node.has_lost_a_worker() || !self.loaders.iter().all(|(_, loader)| loader.is_current()) {
            self.changes.watch(self.loaders.iter().flat_map(|(_, loader)| loader.files_tried()));
            (self.node, self.loaders) = (Node::new(self.options.clone()).into(), Vec::new());
        }
        self.node.clone()
    }

    /// Whether a config, a plugin or an imported file has changed on disk since it was read.
    pub fn is_outdated(&mut self) -> bool {
        if std::mem::take(&mut self.has_read) {
            self.changes.watch(self.node.files_loaded());
            self.changes.watch(self.loaders.iter().flat_map(|(_, loader)| loader.files_tried()));
            self.changes.watch(self.readable.iter().flatten().map(PathBuf::from));
        }
        self.changes.any()
    }

    /// One line of JSON.
    pub fn answer(&mut self, request: &Request) -> String {
        self.has_read = true;
        let mut reply = Reply::default();
        let fault = json!(self.fill(&mut reply, request).err());
        let Reply { settings, time, view, is_deferred } = reply;
        let (ms, view) = (json!(time.map(views::milliseconds)), view.as_deref().unwrap_or("null"));
        format!(r#"{{"fault":{fault},"settings":{settings},"ms":{ms},"isDeferred":{is_deferred},"view":{view}}}"#)
    }

    fn fill(&mut self, reply: &mut Reply, request: &Request) -> std::result::Result<(), Fault> {
        let Request { text, view, .. } = request;
        let mut path = self.path_of(request.document).map_err(Fault::plain)?;
        let is_vue = Format::of(&path) == Some(Format::Component);
        let mut trace = Trace::default();

        let start = Instant::now();
        let mut props = Vec::new();
        let component = is_vue.then(|| self.component(&path, request, &mut props));
        let vue_time = start.elapsed();
        if let Some(component) = &component {
            // As on the command line, the module is a file beside the component.
            path.add_extension(component.as_ref().map_or("ts", |component| &component.lang));
        }
        let (mut plan, options) = self.configure(&path, request, reply).map_err(Fault::plain)?;
        let component = component.transpose().inspect_err(|_| {
            // Only the compiling may have failed.
            reply.view = syntax::view(*view, text, is_vue, &props, &plan);
        })?;

        plan.printer.source_map = *view == View::Output && (!is_vue || request.part == Part::Compiled);
        component.iter().for_each(|component| record_component(&mut trace, text, component, vue_time));
        let source = Source { path: Some(&path), ..Source::new(component.as_ref().map_or(text, |it| &it.code)) };
        let plugins = Plugins { node: &self.node, options: &options, timeout: Some(TIME_LIMIT / 2) };
        if request.may_defer && plan.needs_node && !matches!(view, View::Steps | View::Output) {
            let native = plugins.native_part(source, &plan);
            reply.view = native.ok().and_then(|native| syntax::view(*view, text, is_vue, &props, &native));
            reply.is_deferred = reply.view.is_some();
            if reply.is_deferred {
                return Ok(());
            }
        }
        let start = Instant::now();
        let output = plugins.compile(source, &mut plan, (*view == View::Steps).then_some(&mut trace));
        reply.time = (*view != View::Steps).then(|| vue_time + start.elapsed());

        reply.view = match view {
            View::Steps if output.is_err() && trace.steps.is_empty() => None,
            View::Steps => Some(views::steps(&trace, &request.step)),
            View::Output => views::output(output.as_ref().ok(), component.as_ref(), request.part),
            _ => syntax::view(*view, text, is_vue, &props, &plan),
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

    /// The view of scopes also needs the names of the `props`.
    fn component(
        &mut self,
        path: &Path,
        request: &Request,
        props: &mut Vec<String>,
    ) -> std::result::Result<Component, Fault> {
        let VueModes { production, ssr, separate } = request.vue;
        let filename = &*path.to_string_lossy();
        let readable = self.file.filter(|_| request.document == Document::File).map(|file| {
            let saved = || super::read(file).unwrap_or_default();
            &*self.readable.get_or_insert_with(|| with_deep_stack(|| imports::of(&saved(), filename)))
        });
        let options = ComponentOptions {
            filename,
            relative_path: filename,
            keeps_id: true,
            is_prod: production,
            ssr,
            separate_render: separate,
            source_map: request.view == View::Output,
            readable: Some(&|path| readable.is_some_and(|files| files.contains(path))),
            skips_foreign_blocks: true,
            ..ComponentOptions::default()
        };
        if request.view == View::Scopes {
            *props = with_deep_stack(|| prop_names(&request.text, &options));
        }
        with_deep_stack(|| compile_component(&request.text, &options)).map_err(|error| {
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
        // A plugin that fails to load must leave the controls, one of which switches it off.
        let own = self.plan(path, &Adjustments { add: needed.clone(), ..Adjustments::default() });
        let failed = self.loaders.last().filter(|_| own.is_err());
        let unloaded = failed.and_then(|(_, loader)| loader.plugin_names(Some(path)).ok()).unwrap_or_default();
        let without = Adjustments { add: needed, omit: unloaded.clone(), ..Adjustments::default() };
        let (own, _) = own.or_else(|error| self.plan(path, &without).map_err(|_| error))?;
        let partial = self.loaders.last().and_then(|(_, loader)| loader.partial_config(Some(path)).ok());
        reply.settings = settings::describe(&own, &partial.unwrap_or_default()["files"], &unloaded);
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
                let loader = Loader::new(&options, environment).and_then(Loader::with_defaults).inspect_err(|_| {
                    // No loader is left to say which config is broken.
                    self.changes.watch(root_configs(&options));
                });
                (options.clone(), loader?)
            }
        };
        let plan = entry.1.plan_for(Some(path));
        self.loaders.drain(..(self.loaders.len() + 1).saturating_sub(MAX_LOADERS));
        self.loaders.push(entry);
        Ok((plan?.ok_or_else(|| format!("The configuration ignores {}.", path.display()))?, options))
    }
}
