//! A `<style>` block to CSS: Sass, then CSS Modules, then scoping and `v-bind()`.

mod modules;
mod rewrite;
mod sass;
mod scan;
mod selector;
mod sheet;
pub(crate) mod variables;

use std::borrow::Cow;
use std::path::PathBuf;

pub use sass::locate_in_package;
use serde::Deserialize;
use shinar_ast::Error;
pub use variables::{bound_expressions, css_vars_object};

use crate::{ProjectCompilers, Trail};

#[derive(Clone, Copy, Default)]
pub struct StyleOptions<'a> {
    pub filename: &'a str,
    /// The component's id, with or without `data-v-`.
    pub id: &'a str,
    /// `scss` or `sass`; absent for CSS.
    pub lang: Option<&'a str>,
    pub scoped: bool,
    pub modules: bool,
    pub is_prod: bool,
    pub source_map: bool,
    /// Where Sass looks for what it does not find beside the file.
    pub load_paths: &'a [PathBuf],
    /// If set, Sass finds only the files that it allows.
    pub readable: Option<crate::Readable<'a>>,
    pub project: Option<&'a dyn ProjectCompilers>,
}

/// What a compiler of styles gives.
#[derive(Clone, Default, Deserialize)]
pub struct Sheet {
    pub css: String,
    pub trail: Trail,
    /// The other files that it read.
    pub dependencies: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Style {
    pub code: String,
    /// Empty unless [`StyleOptions::source_map`].
    pub trail: Trail,
    /// What a CSS Module exports.
    pub exports: modules::Exports,
    /// The files that Sass read.
    pub dependencies: Vec<PathBuf>,
}

#[derive(Debug)]
pub struct StyleError {
    pub message: String,
    /// Where in the source, unless the fault is in another file or in what was made from the source.
    pub offset: Option<u32>,
}

impl StyleError {
    pub fn elsewhere(message: String) -> Self {
        Self { message, offset: None }
    }
}

/// Sass alone, by the project's own compiler if it has one.
pub fn compile_sass(source: &str, options: &StyleOptions) -> Result<Sheet, StyleError> {
    let own = options.project.and_then(|project| project.sass(source, options));
    own.unwrap_or_else(|| sass::compile(source, options))
}

pub fn compile_style(source: &str, options: &StyleOptions) -> Result<Style, StyleError> {
    let (mut css, mut style) = (Cow::Borrowed(source), Style::default());
    match options.lang {
        None | Some("css" | "postcss" | "pcss") => {}
        Some("scss" | "sass") => {
            let sheet = compile_sass(source, options)?;
            (css, style.trail, style.dependencies) = (sheet.css.into(), sheet.trail, sheet.dependencies);
        }
        Some(lang) => return Err(StyleError::elsewhere(format!("Styles in {lang} are not supported."))),
    }
    let fault = |css: &str, error: Error| StyleError {
        message: error.message.into(),
        offset: (css == source).then_some(error.span.start),
    };
    if options.modules {
        let localized = sheet::parse(&css).and_then(|items| modules::localize(&css, &items, options));
        let (out, exports) = localized.map_err(|error| fault(&css, error))?;
        style.trail.steps.extend(out.mappings());
        (css, style.exports) = (out.code.into(), exports);
    }
    if let Some(scoped) = options.project.and_then(|project| project.scope(&css, options)) {
        let Sheet { css: code, trail, .. } = scoped?;
        style.trail.steps.extend(trail.steps);
        return Ok(Style { code, ..style });
    }
    let out = sheet::parse(&css).and_then(|items| rewrite::rewrite(&css, &items, options));
    let out = out.map_err(|error| fault(&css, error))?;
    style.trail.steps.extend(out.mappings());
    Ok(Style { code: out.code, ..style })
}
