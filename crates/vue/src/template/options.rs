//! What goes into the template compiler, and what comes out.

use serde::Deserialize;
use shinar_ast::Span;

use super::ast::Namespace;
use super::{Bindings, Error};

#[derive(Clone, Copy)]
pub struct ParseOptions<'a> {
    /// Reads a `.vue` file: a top-level element holds one raw text node, unless it is a `<template>` of HTML.
    pub sfc: bool,
    /// Reads the JavaScript of expressions, and reports its errors. Goes with [`Options::prefix_identifiers`].
    pub expressions: bool,
    pub comments: bool,
    pub preserve_whitespace: bool,
    pub delimiters: (&'a str, &'a str),
    pub namespace: Namespace,
    pub is_custom_element: Option<&'a dyn Fn(&str) -> bool>,
}

impl Default for ParseOptions<'_> {
    fn default() -> Self {
        Self {
            sfc: false,
            expressions: false,
            comments: true,
            preserve_whitespace: false,
            delimiters: ("{{", "}}"),
            namespace: Namespace::Html,
            is_custom_element: None,
        }
    }
}

/// The options of Vue's template compilers, all off by default.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// An ES module, and not the body of a function.
    pub module: bool,
    /// Writes `_ctx.a` for `a`, in place of `with (_ctx)`.
    pub prefix_identifiers: bool,
    pub hoist_static: bool,
    pub cache_handlers: bool,
    /// An arrow function, to be returned from `setup()`. Imports and hoisted values go to [`Compiled::preamble`].
    pub inline: bool,
    pub is_ts: bool,
    pub ssr: bool,
    /// The object of the variables of `v-bind()` in CSS, as code; empty if there are none.
    pub ssr_css_vars: &'a str,
    /// Leaves out what only Vue's development build emits and checks. It follows `NODE_ENV`, not `isProd`.
    pub production_build: bool,

    /// With its `data-v-`.
    pub scope_id: Option<&'a str>,
    /// Vue's `slotted: false`.
    pub no_slotted: bool,
    /// Lets a component refer to itself by its name.
    pub filename: &'a str,
    pub bindings: Option<&'a Bindings>,
    pub asset_urls: Option<&'a AssetUrls>,
    pub is_custom_element: Option<&'a dyn Fn(&str) -> bool>,
    pub runtime_module_name: Option<&'a str>,
    pub runtime_global_name: Option<&'a str>,
    pub ssr_runtime_module_name: Option<&'a str>,
    pub source_map: bool,
    /// Asks for [`Compiled::components`] and [`Compiled::directives`].
    pub lists_assets: bool,
    pub linked: Option<&'a Linked>,
}

/// The components and directives that a user's transform imports, so that the code need not look them up by name.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Linked {
    pub components: Vec<String>,
    pub directives: Vec<String>,
    /// The two parts of each `import clause from path`.
    pub imports: Vec<(String, String)>,
}

impl Options<'_> {
    /// What `compileTemplate` starts from.
    pub fn for_component() -> Self {
        Self { module: true, prefix_identifiers: true, hoist_static: true, cache_handlers: true, ..Self::default() }
    }
}

/// Which attributes hold URLs that become imports.
#[derive(Clone, Debug, Default)]
pub struct AssetUrls {
    /// Makes relative URLs absolute with this, in place of importing them.
    pub base: Option<String>,
    pub include_absolute: bool,
    /// Attributes by tag, or by `*`. `None` is Vue's own list.
    pub tags: Option<Vec<(String, Vec<String>)>>,
}

#[derive(Debug, Default)]
pub struct Compiled {
    pub code: String,
    /// Empty unless [`Options::inline`].
    pub preamble: String,
    /// The errors of compiling, without those of parsing.
    pub errors: Vec<Error>,
    /// What is valid, but is likely to go wrong.
    pub warnings: Vec<(Span, String)>,
    /// The components and directives that the code looks up by name when it runs.
    pub components: Vec<String>,
    pub directives: Vec<String>,
    /// What the code imports from `vue`, each as `_name`.
    pub helpers: Vec<&'static str>,
    /// In the order of `code`, if [`Options::source_map`].
    pub mappings: Vec<Mapping>,
}

/// Byte offsets of one place, in the code and in the source.
#[derive(Clone, Copy, Debug)]
pub struct Mapping {
    pub generated: u32,
    pub original: u32,
}
