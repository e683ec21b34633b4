use shinar_ast::Dialect;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum SourceType {
    #[default]
    Module,
    Script,
    /// A script that is the body of a function, as Node runs it.
    CommonJs,
    /// A module if it has `import`, `export` or `import.meta`, and else a script.
    Unambiguous,
}

/// Which grammar of decorators to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Decorators {
    #[default]
    Off,
    /// Any call or member after `@`; also on parameters and object properties.
    Legacy,
    Standard,
}

/// What to accept, and what to keep. The default is a module of standard JavaScript.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Options {
    pub source_type: SourceType,
    /// Makes the top level strict or not, whatever the source type.
    pub strict_mode: Option<bool>,
    /// Refuses the sloppy forms that only Annex B allows.
    pub no_annex_b: bool,

    pub jsx: bool,
    pub flow: bool,
    /// Reads `f<T>(x)` as a call even without a `@flow` comment.
    pub flow_all: bool,
    /// Also reads the types that only Flow's own parser knows, such as `a as T` and `keyof T`. Their nodes do not say all
    /// that the source does, so this is only for types that are to be stripped.
    pub newer_flow: bool,
    /// With [`Options::newer_flow`], also reads `component`, `hook` and `match`, and gives the JavaScript that they stand for.
    pub flow_values: bool,
    pub typescript: bool,
    /// A `.d.ts` file, in which everything is as after `declare`.
    pub dts: bool,
    /// Refuses the TypeScript that would be JSX in a `.tsx` file.
    pub disallow_ambiguous_jsx_like: bool,

    pub decorators: Decorators,
    /// Allows standard decorators on only one side of `export`.
    pub decorators_before_export: Option<bool>,
    /// Refuses `@(a)(b)`.
    pub no_parenthesized_decorator_call: bool,
    /// `accessor x`
    pub auto_accessors: bool,
    /// `export x from "y"`
    pub export_default_from: bool,
    /// `import "x" assert {}`
    pub import_assertions: bool,
    /// `import source x from "y"`
    pub source_phase_imports: bool,
    /// `import defer * as x from "y"`
    pub deferred_imports: bool,

    pub allow_await_outside_function: bool,
    pub allow_yield_outside_function: bool,
    pub allow_return_outside_function: bool,
    pub allow_new_target_outside_function: bool,
    pub allow_super_outside_method: bool,
    pub allow_import_export_everywhere: bool,
    pub allow_undeclared_exports: bool,

    /// Checks types but makes no nodes of them, and lists their ranges in [`shinar_ast::Tree::erased`].
    /// Declarations, such as interfaces and overloads, still have a node for the transform to remove.
    pub drop_types: bool,
    /// Makes `ParenthesizedExpression` nodes, which only the parse API has a use for.
    pub parenthesized_expressions: bool,
    pub tokens: bool,
}

impl Options {
    pub fn dialect(&self) -> Dialect {
        match self {
            Self { typescript: true, .. } => Dialect::TypeScript,
            Self { flow: true, .. } => Dialect::Flow,
            _ => Dialect::JavaScript,
        }
    }
}
