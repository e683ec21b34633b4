//! The scripts of a component to one module. Types stay in the output, which is the source with ranges edited.

mod awaits;
mod bindings;
mod code;
mod component;
mod destructure;
mod imports;
mod macros;
mod model;
mod plain;
mod props;
mod setup;
mod types;

use std::rc::Rc;

pub use code::Syntax;
use code::{Code, Result};
pub use imports::Import;
pub use plain::rewrite_default;
use shinar_ast::{Error, Span};
pub use types::{forget_all_files, forget_file};

use crate::style::css_vars_object;
use crate::template::{self, Bindings};

type Map<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;

/// The content of a `<script>`.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub span: Span,
    pub lang: Option<&'a str>,
}

/// What the compiler needs to know of a `.vue` file.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub source: &'a str,
    pub filename: &'a str,
    pub script: Option<Block<'a>>,
    pub setup: Option<Block<'a>>,
    pub css_vars: &'a [&'a str],
    pub template: Template<'a>,
}

#[derive(Clone, Copy)]
pub enum Template<'a> {
    Absent,
    /// In another file.
    External,
    /// In another language than HTML.
    Foreign,
    /// See [`template::Usage`].
    Html {
        uses: &'a dyn Fn(&str) -> bool,
        is_model: &'a dyn Fn(&str) -> bool,
    },
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum PropsDestructure {
    #[default]
    Reactive,
    Plain,
    Refused,
}

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// The component's id, with or without `data-v-`.
    pub id: &'a str,
    pub is_prod: bool,
    /// `setup()` returns the render function. See [`Script::render_at`].
    pub inline_template: bool,
    pub ssr: bool,
    /// Declares the component under this name, in place of exporting it.
    pub default_as: Option<&'a str>,
    /// Leaves constants inside `setup()`.
    pub no_hoisting: bool,
    pub props_destructure: PropsDestructure,
    pub custom_element: bool,
    pub global_type_files: &'a [String],
    /// If set, types are found only in the files that it allows.
    pub readable: Option<crate::Readable<'a>>,
    pub runtime_module_name: Option<&'a str>,
    pub syntax: Syntax,
    pub source_map: bool,
}

#[derive(Default)]
pub struct Script {
    pub code: String,
    /// Absent for a language that is not JavaScript or TypeScript, which is passed through.
    pub bindings: Option<Bindings>,
    /// Where the inline render function goes, which is the start of a line. Its preamble goes before all the code.
    pub render_at: Option<usize>,
    /// The code needs `_unref`, and leaves importing it to whoever adds the render function, which may import it too.
    pub lacks_unref: bool,
    pub imports: Vec<Import>,
    /// The files that types were read from.
    pub dependencies: Vec<Rc<str>>,
    /// With an inline template they stop before it, at the start of the source, so that its mappings can follow.
    pub mappings: Option<String>,
}

/// The span of an error is a place in the `.vue` file.
pub fn compile(input: &Input, options: &Options) -> Result<Script> {
    let main = input.setup.or(input.script).ok_or_else(|| Error::new(Span::NONE, "The component has no <script>."))?;
    if input.script.is_some_and(|script| script.lang != main.lang) {
        return Err(Error::new(main.span, "<script> and <script setup> must have the same lang."));
    }
    if !matches!(main.lang, None | Some("js" | "jsx" | "ts" | "tsx")) {
        return Ok(Script { code: input.source[main.span.range()].into(), ..Script::default() });
    }
    let parse = |block| Code::parse(input.source, block, options.syntax, None);
    let script = input.script.map(parse).transpose()?.map(Rc::new);
    let setup = input.setup.map(parse).transpose()?.map(|code| Rc::new(code.linked()));
    let result = match (&script, &setup) {
        (Some(script), None) => plain::compile(script, input, options),
        (_, Some(setup)) => setup::compile(setup, script.as_ref(), input, options),
        (None, None) => unreachable!("there is a main block"),
    };
    script.into_iter().chain(setup).for_each(Code::recycle);
    // The user may mend the fault by adding a file, of which no bundler tells.
    result.inspect_err(|_| types::forget_paths())
}

/// The call that keeps the variables of `v-bind()` in CSS up to date, and whether it uses `_unref`.
fn use_css_vars(input: &Input, options: &Options, bindings: &Bindings) -> Result<Option<(String, bool)>> {
    if input.css_vars.is_empty() || options.ssr {
        return Ok(None);
    }
    let id = options.id.strip_prefix("data-v-").unwrap_or(options.id);
    let settings = template::Options {
        prefix_identifiers: true,
        inline: true,
        bindings: (!bindings.is_plain_script).then_some(bindings),
        ..template::Options::default()
    };
    let rewrite =
        |vars: &[&str]| template::rewrite_expression(&css_vars_object(vars, id, options.is_prod, false), &settings);
    let object = rewrite(input.css_vars);
    let Some(error) = object.errors.first() else {
        return Ok(Some((format!("_useCssVars(_ctx => ({}));", object.code), object.helpers.contains(&"unref"))));
    };
    let culprit = input.css_vars.iter().find(|&&var| !rewrite(&[var]).errors.is_empty()).unwrap_or(&"");
    let found = crate::style::variables::bound_expressions(input.source).into_iter().find(|(_, var)| var == culprit);
    let span = found.map_or(Span::NONE, |(range, _)| Span::new(range.start as u32, range.end as u32));
    Err(Error::new(span, format!("v-bind({culprit}) in a style: {}", error.message)))
}

impl<'a> Block<'a> {
    pub fn of(block: crate::sfc::Block<'a>) -> Self {
        Self { span: block.inner, lang: crate::sfc::setting(block, "lang") }
    }
}
