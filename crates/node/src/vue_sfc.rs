//! The binding for single-file components, which `js/vue` gives the shape of `@vue/compiler-sfc`.
//!
//! Sources and code cross as strings, and the few small facts beside them as JSON. Offsets count UTF-16 units.

use std::path::PathBuf;

use napi::Result;
use napi::bindgen_prelude::Unknown;
use napi_derive::napi;
use serde_json::{Value, to_string};
use shinar::ast::{LineIndex, Span, with_deep_stack};
use shinar::parser::Decorators;
use shinar::vue::script::{self, Block, Input, PropsDestructure, Syntax, Template};
use shinar::vue::sfc;
use shinar::vue::style::{StyleOptions, compile_style};
use shinar::vue::template::{self, Arena, ParseOptions, Places};

use crate::plain_error;
use crate::text::{Text, with_text};

type Texts = Vec<Text<String>>;

fn texts<const N: usize>(parts: [String; N]) -> Result<Texts> {
    Ok(parts.into_iter().map(Text).collect())
}

/// Gives `[blocks, cssVars, slotted, errors, identifiers, models]`. The last two have a space around each name.
#[napi(catch_unwind)]
pub fn vue_parse_sfc(
    source: Unknown,
    is_wide: bool,
    keeps_empty: bool,
    expressions: bool,
    delimiters: Option<Vec<String>>,
) -> Result<Text<String>> {
    with_text(source, is_wide, |source| {
        let mut options = ParseOptions { expressions, ..ParseOptions::default() };
        if let Some([open, close]) = delimiters.as_deref() {
            options.delimiters = (open, close);
        }
        with_deep_stack(|| outline(source, &options, keeps_empty)).map(Text).map_err(plain_error)
    })
}

fn outline(source: &str, options: &ParseOptions, keeps_empty: bool) -> serde_json::Result<String> {
    let (arena, lines) = (Arena::new(), Places::new(source));
    let file = sfc::parse(&arena, source, options, keeps_empty);
    let place = |span: Span| [lines.at(span.start), lines.at(span.end)];
    let blocks = [file.template, file.script, file.script_setup].into_iter().flatten();
    let blocks = blocks.chain(file.styles).chain(file.custom_blocks).map(|block| {
        let attributes =
            block.attributes().map(|attribute| (attribute.name, attribute.value.map(|value| value.content)));
        (block.tag, attributes.collect::<Vec<_>>(), place(block.inner))
    });
    let errors =
        file.errors.iter().map(|error| (error.code.map(|code| code as u32), &*error.message, place(error.span)));
    let usage = file.script_setup.and(file.template).map(|block| template::usage(block.children)).unwrap_or_default();
    let identifiers: String = usage.identifiers.iter().flat_map(|name| [" ", name]).chain([" "]).collect();
    let models: String = usage.models.iter().flat_map(|name| [" ", name]).chain([" "]).collect();
    to_string(&(
        blocks.collect::<Vec<_>>(),
        file.css_vars,
        file.slotted,
        errors.collect::<Vec<_>>(),
        identifiers,
        models,
    ))
}

/// The bytes of a range of UTF-16 units.
fn byte_span(source: &str, start: u64, end: u64) -> Span {
    let is_ascii = source.is_ascii();
    let convert = |offset: u64| {
        let mut units = 0;
        let is_past = |character: char| {
            units += character.len_utf16() as u64;
            units > offset
        };
        (if is_ascii { source.len().min(offset as usize) } else { source.find(is_past).unwrap_or(source.len()) }) as u32
    };
    Span::new(convert(start.min(end)), convert(end))
}

#[napi(catch_unwind)]
pub fn vue_block_mappings(source: Unknown, is_wide: bool, start: u32, end: u32) -> Result<Text<String>> {
    with_text(source, is_wide, |source| {
        Ok(Text(sfc::block_mappings(source, byte_span(source, start.into(), end.into()))))
    })
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}

/// From the names of Babel's parser plugins.
fn syntax<'a>(plugins: impl Iterator<Item = &'a str>) -> Syntax {
    let mut syntax = Syntax::default();
    for plugin in plugins {
        match plugin {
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

/// Gives `[facts, code, code after the render function, imports, mappings]`, or `[[message, start, end]]` for bad input.
#[napi(catch_unwind)]
pub fn vue_compile_script(source: Unknown, is_wide: bool, settings: String) -> Result<Texts> {
    let settings: Value = serde_json::from_str(&settings).map_err(plain_error)?;
    let (text, is_on) = (|key: &str| settings[key].as_str(), |key: &str| settings[key] == true);
    let lists = |key, name: &str| text(key).is_some_and(|names| names.contains(&[" ", name, " "].concat()));
    let globals: Vec<_> = strings(&settings["globalTypeFiles"]).map(String::from).collect();
    let options = script::Options {
        id: text("id").unwrap_or_default(),
        is_prod: is_on("isProd"),
        inline_template: is_on("inlineTemplate"),
        ssr: is_on("ssr"),
        default_as: text("genDefaultAs"),
        no_hoisting: settings["hoistStatic"] == false,
        props_destructure: match &settings["propsDestructure"] {
            Value::Bool(false) => PropsDestructure::Plain,
            Value::String(_) => PropsDestructure::Refused,
            _ => PropsDestructure::Reactive,
        },
        custom_element: is_on("customElement"),
        global_type_files: &globals,
        readable: None,
        runtime_module_name: text("runtimeModuleName"),
        syntax: syntax(strings(&settings["plugins"])),
        source_map: is_on("sourceMap"),
    };
    with_text(source, is_wide, |source| {
        let block = |key: &str| {
            let block = &settings[key];
            Some(Block { span: byte_span(source, block[0].as_u64()?, block[1].as_u64()?), lang: block[2].as_str() })
        };
        let (uses, is_model) = (|name: &str| lists("identifiers", name), |name: &str| lists("models", name));
        let input = Input {
            source,
            filename: text("filename").unwrap_or_default(),
            script: block("script"),
            setup: block("setup"),
            css_vars: &strings(&settings["cssVars"]).collect::<Vec<_>>(),
            template: match text("template") {
                None => Template::Absent,
                Some("src") => Template::External,
                Some("html") => Template::Html { uses: &uses, is_model: &is_model },
                Some(_) => Template::Foreign,
            },
        };
        match with_deep_stack(|| script::compile(&input, &options)) {
            Ok(script) => script_parts(script),
            Err(error) => {
                let lines = LineIndex::new(source);
                let (start, end) = (lines.utf16_offset(error.span.start), lines.utf16_offset(error.span.end));
                texts([to_string(&(error.message, start, end)).map_err(plain_error)?])
            }
        }
    })
}

fn script_parts(mut script: script::Script) -> Result<Texts> {
    let bindings = script.bindings.as_ref().map(|bindings| {
        let types: Vec<_> = bindings.types.iter().flat_map(|(name, kind)| [name, kind.as_str()]).collect();
        (types, &bindings.props_aliases, bindings.is_plain_script)
    });
    let dependencies: Vec<&str> = script.dependencies.iter().map(|path| &**path).collect();
    let facts = to_string(&(bindings, dependencies, script.lacks_unref)).map_err(plain_error)?;
    let imports = script.imports.iter().map(|import| {
        (
            &import.local,
            &import.imported,
            &import.source,
            import.is_type,
            import.is_from_setup,
            import.is_used_in_template,
        )
    });
    let imports = to_string(&imports.collect::<Vec<_>>()).map_err(plain_error)?;
    let tail = script.render_at.map(|at| script.code.split_off(at)).unwrap_or_default();
    texts([facts, script.code, tail, imports, script.mappings.unwrap_or_default()])
}

#[napi(catch_unwind)]
pub fn vue_rewrite_default(source: Unknown, is_wide: bool, name: String, plugins: Vec<String>) -> Result<Text<String>> {
    let syntax = syntax(plugins.iter().map(String::as_str));
    with_text(source, is_wide, |source| {
        with_deep_stack(|| script::rewrite_default(source, &name, syntax)).map(Text).map_err(plain_error)
    })
}

#[napi(catch_unwind)]
pub fn vue_forget_file(path: String) {
    script::forget_file(&path);
}

/// Gives `[[exports, dependencies], code, mappings]`, or `[[message, line, column]]` for bad input.
#[napi(catch_unwind)]
pub fn vue_compile_style(source: Unknown, is_wide: bool, settings: String) -> Result<Texts> {
    let settings: Value = serde_json::from_str(&settings).map_err(plain_error)?;
    let options = StyleOptions {
        filename: settings["filename"].as_str().unwrap_or_default(),
        id: settings["id"].as_str().unwrap_or_default(),
        lang: settings["lang"].as_str(),
        scoped: settings["scoped"] == true,
        modules: settings["modules"] == true,
        is_prod: settings["isProd"] == true,
        source_map: settings["sourceMap"] == true,
        load_paths: &strings(&settings["loadPaths"]).map(PathBuf::from).collect::<Vec<_>>(),
        readable: None,
    };
    with_text(source, is_wide, |source| match with_deep_stack(|| compile_style(source, &options)) {
        Ok(style) => {
            let facts = to_string(&(style.exports, style.dependencies)).map_err(plain_error)?;
            texts([facts, style.code, style.mappings.unwrap_or_default()])
        }
        Err(error) => {
            let place = error.offset.map(|offset| LineIndex::new(source).position(offset));
            let fault = (error.message, place.map(|place| place.line), place.map(|place| place.column + 1));
            texts([to_string(&fault).map_err(plain_error)?])
        }
    })
}
