//! A `<style>` block to CSS: Sass, then CSS Modules, then scoping and `v-bind()`.

mod modules;
mod order;
mod recursion;
mod rewrite;
mod sass;
mod scan;
mod selector;
mod sheet;
pub(crate) mod variables;

use std::borrow::Cow;
use std::path::PathBuf;

use shinar_ast::Error;
pub use variables::css_vars_object;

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
    /// If set, Sass finds no file but these.
    pub readable: Option<&'a [PathBuf]>,
}

#[derive(Default)]
pub struct Style {
    pub code: String,
    /// Only for plain CSS: neither Sass nor CSS Modules are mapped.
    pub mappings: Option<String>,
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

pub fn compile_style(source: &str, options: &StyleOptions) -> Result<Style, StyleError> {
    let (mut css, mut style) = (Cow::Borrowed(source), Style::default());
    match options.lang {
        None | Some("css" | "postcss" | "pcss") => {}
        Some(lang @ ("scss" | "sass")) => {
            let (code, dependencies) = sass::compile(source, lang == "sass", options)?;
            (css, style.dependencies) = (code.into(), dependencies);
        }
        Some(lang) => return Err(StyleError { message: format!("Styles in {lang} are not supported."), offset: None }),
    }
    let fault = |css: &str, error: Error| StyleError {
        message: error.message.into(),
        offset: (css == source).then_some(error.span.start),
    };
    if options.modules {
        let localized = sheet::parse(&css).and_then(|items| modules::localize(&css, &items, options.id));
        let (code, exports) = localized.map_err(|error| fault(&css, error))?;
        (css, style.exports) = (code.into(), exports);
    }
    let options = StyleOptions { source_map: options.source_map && matches!(css, Cow::Borrowed(_)), ..*options };
    let out = sheet::parse(&css).and_then(|items| rewrite::rewrite(&css, &items, &options));
    let out = out.map_err(|error| fault(&css, error))?;
    Ok(Style { mappings: out.mappings(), code: out.code, ..style })
}
