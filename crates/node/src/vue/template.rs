//! `compileTemplate` and `parseTemplate`.

use std::cell::Cell;

use napi::bindgen_prelude::{Array, Either, Function, Unknown};
use napi::{Env, Result};
use napi_derive::napi;
use serde_json::{Value, json};
use shinar::ast::{Span, with_deep_stack};
use shinar::vue::template::ast::Node;
use shinar::vue::template::{self, Arena, Places};

use super::file::with_blocks;
use super::settings::{Flag, Settings};
use super::{to_json, tree};
use crate::text::{Text, with_text};

thread_local! {
    static ARENA: Cell<Arena> = Cell::default();
}

/// Lends out an arena and the nodes of a template. Also gives the errors of parsing it, unless it is the block of a
/// file, whose errors were reported when that was split.
fn with_nodes<T>(
    source: &str,
    settings: &Settings,
    work: impl for<'a> FnOnce(&'a Arena, &'a [Node<'a>]) -> T,
) -> (T, Vec<template::Error>) {
    let mut arena = ARENA.take();
    let result = with_deep_stack(|| {
        if let Some(nodes) = settings.tree() {
            return (work(&arena, tree::build(&arena, source, nodes)), Vec::new());
        }
        if settings.has(Flag::Sfc) {
            return (with_blocks(source, settings, |file| work(&arena, file.template_nodes())), Vec::new());
        }
        let root = settings.with_parse_options(|options| template::parse(&arena, source, options));
        (work(&arena, root.children), root.errors)
    });
    arena.reset();
    ARENA.set(arena);
    result
}

/// A warning is as an error that has no code.
fn faults_json(errors: &[template::Error], warnings: &[(Span, String)], source: &str) -> String {
    if errors.is_empty() && warnings.is_empty() {
        return "[]".into();
    }
    let places = Places::new(source);
    let errors = errors.iter().map(|error| (Some(error.code as u32), &*error.message, error.span));
    let faults = errors.chain(warnings.iter().map(|(span, message)| (None, &**message, *span)));
    let entry =
        |(code, message, span): (_, _, Span)| json!([code, message, places.at(span.start), places.at(span.end)]);
    Value::from_iter(faults.map(entry)).to_string()
}

/// Gives `[code, preamble, faults as JSON, mappings, assets as JSON]`, or the code alone if there is nothing else to say.
#[napi(catch_unwind)]
pub fn compile_template<'env>(
    env: &'env Env,
    source: Unknown,
    flags: u32,
    texts: Unknown,
    is_custom_element: Option<Function<&str, bool>>,
) -> Result<Either<Text<String>, Array<'env>>> {
    let texts = with_text(texts, true, |texts| Ok(texts.to_owned()))?;
    let mut settings = Settings::new(flags, &texts)?;
    with_text(source, settings.has(Flag::Wide), |source| {
        settings.ask_about_tags(source, is_custom_element)?;
        let (compiled, mut errors) =
            with_nodes(source, &settings, |arena, nodes| settings.compile(arena, source, nodes));
        errors.extend(compiled.errors);
        let is_clean = errors.is_empty() && compiled.warnings.is_empty();
        if is_clean && !settings.has(Flag::Inline) && !settings.has(Flag::SourceMap) && settings.tree().is_none() {
            return Ok(Either::A(Text(compiled.code)));
        }
        let mut parts = env.create_array(4)?;
        parts.set(0, Text(&compiled.code))?;
        parts.set(1, Text(&compiled.preamble))?;
        parts.set(2, Text(faults_json(&errors, &compiled.warnings, source)))?;
        if settings.has(Flag::SourceMap) {
            parts.set(3, Text(template::encode_mappings(&compiled.mappings, &compiled.code, source)))?;
        }
        if settings.tree().is_some() {
            parts.set(4, Text(to_json(&(compiled.components, compiled.directives, compiled.helpers))?))?;
        }
        Ok(Either::B(parts))
    })
}

/// Gives `[root, errors]` as JSON.
#[napi(catch_unwind)]
pub fn parse_template(
    source: Unknown,
    flags: u32,
    texts: String,
    is_custom_element: Option<Function<&str, bool>>,
) -> Result<Text<String>> {
    let mut settings = Settings::new(flags, &texts)?;
    with_text(source, settings.has(Flag::Wide), |source| {
        settings.ask_about_tags(source, is_custom_element)?;
        let write = if settings.has(Flag::Outline) { template::root_outline_json } else { template::ast_json };
        let (root, errors) = with_nodes(source, &settings, |_, nodes| write(source, nodes));
        Ok(Text(format!("[{root},{}]", faults_json(&errors, &[], source))))
    })
}
