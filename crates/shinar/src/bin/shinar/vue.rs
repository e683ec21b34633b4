//! `.vue`, `.scss` and `.sass` files in `--out-dir`.
//!
//! `App.vue` becomes `App.vue.js` and `App.vue.css`, `theme.scss` becomes `theme.css`, and imports of them follow.

mod installed;

use std::borrow::Cow;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use installed::Installed;
use shinar::ast::{Error, Kind, NodeId, Span, Tree, literal, with_deep_stack};
use shinar::config::{SourceMaps, absolute};
use shinar::vue::style::{self, Sheet, StyleError, StyleOptions};
use shinar::vue::template::{Arena, ParseOptions, ast_json};
use shinar::vue::{Component, ComponentOptions, Piece, Trail, compile_component, sfc};
use shinar::{Diagnostic, Plan, Source, Stage, WholeMap};

use crate::arguments::Arguments;
use crate::inputs::{Input, Role};
use crate::node::Turn;
use crate::{Project, Result, files};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Component,
    Sass,
    /// A Sass file whose name starts with `_`, which is only there to be imported.
    Partial,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "vue" => Some(Self::Component),
            "scss" | "sass" if path.file_name()?.as_encoded_bytes().starts_with(b"_") => Some(Self::Partial),
            "scss" | "sass" => Some(Self::Sass),
            _ => None,
        }
    }

    /// `output` is where a copy would go.
    pub fn output(self, output: &Path, extension: &str) -> PathBuf {
        if self == Self::Component { output.with_added_extension(extension) } else { output.with_extension("css") }
    }
}

/// The outputs of this run's components and style sheets, by their sources.
pub struct Renamed<'a>(pub HashMap<&'a Path, PathBuf>);

impl Renamed<'_> {
    /// Points a module's relative imports of such files at their outputs.
    pub fn follow<'t>(&self, text: &'t str, path: &Path, plan: &Plan) -> Cow<'t, str> {
        if self.0.is_empty() || !may_name_renamed_file(text) {
            return text.into();
        }
        let mut tree = Tree::default();
        // Compiling reports any error.
        if with_deep_stack(|| shinar::parser::parse(text, &plan.parser, &mut tree)).is_err() {
            return text.into();
        }
        let edit = |node| {
            let specifier = tree.string_value(node);
            let (folder, _) = specifier.as_str().filter(|specifier| specifier.starts_with('.'))?.rsplit_once('/')?;
            let output = self.0.get(absolute(path.parent()?, Path::new(specifier.as_str()?)).as_path())?;
            let specifier = format!("{folder}/{}", output.file_name()?.to_str()?);
            Some((tree.span(node), literal::quote(specifier.chars().map(u32::from))))
        };
        let mut edits: Vec<_> = tree.all_nodes().filter(|&node| is_specifier(&tree, node)).filter_map(edit).collect();
        edits.sort();
        edits.dedup();
        let mut text = text.to_owned();
        edits.iter().rev().for_each(|(span, specifier)| text.replace_range(span.range(), specifier));
        text.into()
    }
}

fn may_name_renamed_file(text: &str) -> bool {
    let starts_with = |rest: &str, word: &str| rest.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
    text.split('.').any(|rest| ["vue", "scss", "sass"].iter().any(|extension| starts_with(rest, extension)))
}

fn is_specifier(tree: &Tree, node: NodeId) -> bool {
    let parent = tree.parent(node);
    tree.kind(node) == Kind::StringLiteral
        && (tree.source_if_any(parent) == node
            || tree.kind(parent).is_call() && tree.name_text_if_any(tree.callee(parent)) == "require")
}

/// Whether a component or a style sheet may take types or Sass from this file.
pub fn may_be_read(input: &Input) -> bool {
    input.format().is_some()
        || input.path.extension().is_some_and(|extension| extension.to_string_lossy().to_lowercase().contains("ts"))
}

/// Has the files that components take types from read again. A build compiles them on new threads, which know none.
pub fn forget_files() {
    shinar::vue::script::forget_all_files();
}

/// Compiles a component or a style sheet, and writes nothing. Gives the files that it includes.
pub fn try_compiling(
    input: &Input,
    arguments: &Arguments,
    project: &Project,
) -> std::result::Result<Vec<PathBuf>, String> {
    let included = input.read().and_then(|text| match input.format() {
        Some(Format::Component) => Ok(compile(input, &text, false, arguments, project)?.dependencies),
        Some(Format::Sass) => Ok(compile_sheet(input, &text, arguments, project)?.dependencies),
        _ => Ok(Vec::new()),
    });
    included.map_err(|fault| fault.to_string())
}

pub fn css_path(component: &Path) -> PathBuf {
    component.with_extension("css")
}

/// `settings` may add to what the name of the file says.
pub fn compile_sass(input: &Input, text: &str, settings: StyleOptions) -> Result<Sheet> {
    let filename = input.path.to_string_lossy();
    let lang = filename.rsplit('.').next().map(str::to_lowercase);
    let options = StyleOptions { filename: &filename, lang: lang.as_deref(), ..settings };
    guarded(input, text, || style::compile_sass(text, &options).map_err(placed))
}

/// The comments of the template are left out, and have no bearing on the id of scoped styles.
pub fn compile_without_comments(input: &Input, text: &str) -> Result<Component> {
    let filename = &input.path.to_string_lossy();
    let options = ComponentOptions { filename, is_prod: true, keeps_id: true, ..ComponentOptions::default() };
    guarded(input, text, || compile_component(text, &options))
}

fn placed(error: StyleError) -> Error {
    Error::new(error.offset.map_or(Span::NONE, |at| Span::new(at, at)), error.message)
}

fn load_paths(arguments: &Arguments, project: &Project) -> Vec<PathBuf> {
    arguments.load_path.iter().map(|folder| project.loader.resolve(folder)).collect()
}

/// The map of an output that is made of pieces of `input`.
fn map_of(pieces: &[Piece], input: &Input, text: &str, output: &Path) -> WholeMap {
    let name_of = |path: &Path| {
        let path = output.parent().and_then(|folder| pathdiff::diff_paths(path, folder)).unwrap_or(path.into());
        path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    };
    WholeMap::of_pieces(pieces, (&name_of(&input.path), text), name_of)
}

/// Where the maps of a file go, if it gets any.
fn maps_of(input: &Input) -> Option<SourceMaps> {
    input.plan().filter(|plan| plan.printer.source_map).map(|plan| plan.source_maps)
}

fn write_css(css: &str, pieces: &[Piece], input: &Input, text: &str, output: &Path) -> Result<()> {
    let (maps, name) = (maps_of(input), output.file_name().and_then(|name| name.to_str()));
    let map = maps.map(|_| map_of(pieces, input, text, output).into_json(name));
    files::write_code(output, css.trim_end().into(), map, maps.unwrap_or_default(), None)
}

fn compile_sheet(input: &Input, text: &str, arguments: &Arguments, project: &Project) -> Result<Sheet> {
    let settings = StyleOptions {
        source_map: maps_of(input).is_some(),
        load_paths: &load_paths(arguments, project),
        project: Some(&Installed::for_sass(&input.path, &project.node)),
        ..StyleOptions::default()
    };
    compile_sass(input, text, settings)
}

/// Gives the files that it includes.
pub fn write_sass(input: &Input, output: &Path, arguments: &Arguments, project: &Project) -> Result<Vec<PathBuf>> {
    let text = input.read()?;
    let Sheet { css, trail, dependencies } = compile_sheet(input, &text, arguments, project)?;
    write_css(&css, &[Piece { trail, ..Piece::default() }], input, &text, output)?;
    Ok(dependencies)
}

pub fn compile(
    input: &Input,
    text: &str,
    source_map: bool,
    arguments: &Arguments,
    project: &Project,
) -> Result<Component> {
    let relative_path: Vec<_> = input.path.iter().rev().take(input.depth).map(|part| part.to_string_lossy()).collect();
    let options = ComponentOptions {
        filename: &input.path.to_string_lossy(),
        relative_path: &relative_path.join("/"),
        is_prod: std::env::var("NODE_ENV").is_ok_and(|name| name == "production"),
        ssr: arguments.vue_ssr,
        source_map,
        load_paths: &load_paths(arguments, project),
        project: Some(&Installed::for_component(&input.path, &project.node, arguments.watch)),
        ..ComponentOptions::default()
    };
    guarded(input, text, || compile_component(text, &options))
}

/// Gives the files that it includes.
pub fn write_component(
    input: &Input,
    turn: Turn,
    output: &Path,
    renamed: &Renamed,
    arguments: &Arguments,
    project: &Project,
) -> Result<Vec<PathBuf>> {
    let (text, maps) = (input.read()?, maps_of(input));
    let component = compile(input, &text, maps.is_some(), arguments, project)?;
    for (offset, message) in &component.warnings {
        let span = offset.map_or(Span::NONE, |at| Span::new(at, at));
        eprintln!("warning: {}", describe(input, &text, Error::new(span, message.clone())));
    }

    // The module goes through the configuration as if it were a file beside the component.
    let (name, path) =
        (input.name.with_added_extension(&component.lang), input.path.with_added_extension(&component.lang));
    let plan = project
        .loader
        .plan_for(Some(&path))?
        .ok_or_else(|| format!("The configuration ignores {}.", name.display()))?;
    let module = Input { name, path, depth: input.depth, role: Role::Source(plan.clone()), is_stdin: false };
    let code = renamed.follow(&component.code, &input.path, &plan);
    let compiled = module.compile(&code, &plan, output.parent().unwrap_or(output), turn)?;
    let piece =
        |(line, mappings)| Piece { line, trail: Trail { steps: vec![mappings], ..Trail::default() }, origin: None };
    let pieces: Vec<_> = component.mappings.into_iter().map(piece).collect();
    let map = compiled.map.map(|map| map.with_text(code.into()));
    // A configuration may ask for a map of the module alone.
    let map = map.map(|map| if maps.is_some() { map.through(map_of(&pieces, input, &text, output)) } else { map });
    let map = map.map(|map| map.into_json(arguments.map_target(Some(output)).as_deref()));
    files::write_code(output, compiled.code, map, plan.source_maps, None)?;

    let css = css_path(output);
    if !component.css.is_empty() {
        write_css(&component.css, &component.css_pieces, input, &text, &css)?;
    } else {
        // The style of an earlier build must not outlive its block.
        for stale in [files::map_path(&css), css].iter().filter(|path| path.is_file()) {
            std::fs::remove_file(stale).map_err(files::failure("delete", stale))?;
        }
    }
    Ok(component.dependencies)
}

/// Prints the tree of a component's template.
pub fn print_ast(input: &Input) -> Result<()> {
    let text = input.read()?;
    let json = guarded(input, &text, || {
        let arena = Arena::new();
        let file = sfc::parse(&arena, &text, &ParseOptions::default(), false);
        if let Some(error) = file.errors.into_iter().next() {
            return Err(Error::new(error.span, error.message));
        }
        let template = file.template.ok_or_else(|| Error::new(Span::NONE, "The component has no <template>."))?;
        Ok(ast_json(&text, template.children))
    })?;
    files::print(&(json + "\n"))
}

fn guarded<T>(input: &Input, text: &str, work: impl FnOnce() -> std::result::Result<T, Error>) -> Result<T> {
    let result = catch_unwind(AssertUnwindSafe(|| with_deep_stack(work)));
    let result = result
        .map_err(|_| format!("{input}: shinar failed on this file, which is a bug in shinar. Please report it."))?;
    Ok(result.map_err(|error| describe(input, text, error))?)
}

fn describe(input: &Input, text: &str, error: Error) -> String {
    match error.span.is_none() {
        true => format!("{input}: {}", error.message),
        false => input.describe(&Diagnostic::of(Stage::Parse, Source::new(text))(error)),
    }
}
