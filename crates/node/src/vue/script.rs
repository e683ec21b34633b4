//! `compileScript` and `rewriteDefault`.

use std::cell::LazyCell;

use napi::Result;
use napi::bindgen_prelude::Unknown;
use napi_derive::napi;
use serde::Deserialize;
use shinar::ast::{LineIndex, with_deep_stack};
use shinar::parser::Decorators;
use shinar::vue::script::{self, Block, Import, Input, PropsDestructure, Script, Syntax, Template};
use shinar::vue::template::{self, ast::Node};

use super::file::{byte_span, with_blocks};
use super::settings::{Flag, Settings};
use super::{Texts, from_json, texts, to_json};
use crate::plain_error;
use crate::text::{Text, with_text};

/// The range of a block's content, and its `lang`.
type Range = (u32, u32, Option<String>);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ScriptSettings {
    filename: String,
    script: Option<Range>,
    setup: Option<Range>,
    /// Its language, or `src`.
    template: Option<String>,
    css_vars: Vec<String>,
    id: String,
    is_prod: bool,
    inline_template: bool,
    source_map: bool,
    ssr: bool,
    runtime_module_name: Option<String>,
    gen_default_as: Option<String>,
    no_hoisting: bool,
    /// `plain` or `refused`, unless it is reactive.
    props_destructure: String,
    custom_element: bool,
    global_type_files: Vec<String>,
    plugins: Vec<String>,
}

impl ScriptSettings {
    fn compile(&self, source: &str, nodes: &[Node]) -> std::result::Result<Script, shinar::ast::Error> {
        let options = script::Options {
            id: &self.id,
            is_prod: self.is_prod,
            inline_template: self.inline_template,
            ssr: self.ssr,
            default_as: self.gen_default_as.as_deref(),
            no_hoisting: self.no_hoisting,
            props_destructure: match self.props_destructure.as_str() {
                "plain" => PropsDestructure::Plain,
                "refused" => PropsDestructure::Refused,
                _ => PropsDestructure::Reactive,
            },
            custom_element: self.custom_element,
            global_type_files: &self.global_type_files,
            readable: None,
            runtime_module_name: self.runtime_module_name.as_deref(),
            syntax: syntax(&self.plugins),
            source_map: self.source_map,
        };
        let usage = LazyCell::new(|| template::usage(nodes));
        let (uses, is_model) =
            (|name: &str| usage.identifiers.contains(name), |name: &str| usage.models.contains(name));
        let [script, setup] = [&self.script, &self.setup].map(|range| {
            range
                .as_ref()
                .map(|(start, end, lang)| Block { span: byte_span(source, *start, *end), lang: lang.as_deref() })
        });
        let template = match self.template.as_deref() {
            None => Template::Absent,
            Some("src") => Template::External,
            Some("html") => Template::Html { uses: &uses, is_model: &is_model },
            Some(_) => Template::Foreign,
        };
        let css_vars: Vec<_> = self.css_vars.iter().map(String::as_str).collect();
        script::compile(
            &Input { source, filename: &self.filename, script, setup, css_vars: &css_vars, template },
            &options,
        )
    }
}

/// From the names of Babel's parser plugins.
fn syntax(plugins: &[String]) -> Syntax {
    let mut syntax = Syntax::default();
    for plugin in plugins {
        match plugin.as_str() {
            "jsx" => syntax.jsx = true,
            "typescript" => syntax.typescript = true,
            "decorators" => syntax.decorators = Decorators::Standard,
            "decorators-legacy" => syntax.decorators = Decorators::Legacy,
            "importAttributes" | "importAssertions" | "deprecatedImportAssert" => syntax.import_assertions = true,
            _ => {}
        }
    }
    syntax
}

/// Gives `[facts, code, code after the render function, bindings, imports, mappings]`, or `[[message, start, end]]` for
/// bad input. `flags` and `parse_texts` are those that the file was parsed with.
#[napi(catch_unwind)]
pub fn vue_compile_script(source: Unknown, flags: u32, parse_texts: String, settings: String) -> Result<Texts> {
    let (parsing, settings) = (Settings::new(flags, &parse_texts)?, from_json::<ScriptSettings>(&settings)?);
    with_text(source, parsing.has(Flag::Wide), |source| {
        let compile = || match settings.setup {
            Some(_) => with_blocks(source, &parsing, |file| settings.compile(source, file.template_nodes())),
            None => settings.compile(source, &[]),
        };
        with_deep_stack(compile).map_or_else(
            |error| {
                let lines = LineIndex::new(source);
                let (start, end) = (lines.utf16_offset(error.span.start), lines.utf16_offset(error.span.end));
                texts([to_json(&(error.message, start, end))?])
            },
            parts_of,
        )
    })
}

fn parts_of(mut script: Script) -> Result<Texts> {
    let dependencies: Vec<&str> = script.dependencies.iter().map(|path| &**path).collect();
    let is_plain = script.bindings.as_ref().map(|bindings| bindings.is_plain_script);
    let facts = to_json(&(is_plain, dependencies, script.lacks_unref))?;
    let imports = script.imports.iter().map(|import| {
        let Import { local, imported, source, is_type, is_from_setup, is_used_in_template } = import;
        (local.as_str(), imported.as_str(), source.as_str(), is_type, is_from_setup, is_used_in_template)
    });
    let imports = to_json(&imports.collect::<Vec<_>>())?;
    let bindings = to_json(&script.bindings)?;
    let tail = script.render_at.map(|at| script.code.split_off(at)).unwrap_or_default();
    texts([facts, script.code, tail, bindings, imports, script.mappings.unwrap_or_default()])
}

#[napi(catch_unwind)]
pub fn vue_rewrite_default(source: Unknown, is_wide: bool, name: String, plugins: Vec<String>) -> Result<Text<String>> {
    with_text(source, is_wide, |source| {
        with_deep_stack(|| script::rewrite_default(source, &name, syntax(&plugins))).map(Text).map_err(plain_error)
    })
}

#[napi(catch_unwind)]
pub fn vue_forget_file(path: String) {
    script::forget_file(&path);
}
