//! Which transforms run, and how. Nothing here knows how a config spells it.

use rustc_hash::FxHashMap;

pub use crate::modules::{Interop, Lazy, ModuleOptions};
pub use crate::polyfills::{CoreJsModule, CoreJsStage, GlobalPolyfills, Need, PolyfillOptions, PurePolyfills};
use crate::{Transform, Transforms};

/// The same for every file that shares a configuration. The default changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub transforms: Transforms,
    /// What each transform may assume. It is by transform, because a plugin's `loose` holds for that plugin alone.
    pub assumptions: FxHashMap<Transform, Assumptions>,
    pub typescript: TypeScriptOptions,
    pub flow: FlowOptions,
    pub jsx: JsxOptions,
    pub refresh: RefreshOptions,
    /// Whether Jest is in its ESM mode.
    pub jest_runs_modules: bool,
    /// Whether a bundler is yet to find files in `import(…)` and `new URL(…, import.meta.url)`, by their very form.
    pub keeps_file_requests: bool,
    pub decorators: DecoratorVersion,
    pub lowering: LoweringOptions,
    pub modules: ModuleOptions,
    pub polyfills: PolyfillOptions,
    /// Where helpers are imported from. Without it they are put in each file that needs them.
    pub runtime: Option<Runtime>,
    /// Whether the output will be compact, which the text of helpers has to know.
    pub compact: bool,
}

/// What the transforms know of the file itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct File<'a> {
    /// Babel's `filename`, which is absolute.
    pub path: Option<&'a std::path::Path>,
    /// The name that an AMD, UMD or SystemJS module registers under, if it is to have one.
    pub module_id: Option<&'a str>,
}

bitflags::bitflags! {
    /// Babel's `assumptions`: promises about the code that allow shorter output.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Assumptions: u32 {
        const ARRAY_LIKE_IS_ITERABLE = 1;
        const CONSTANT_REEXPORTS = 1 << 1;
        const CONSTANT_SUPER = 1 << 2;
        const ENUMERABLE_MODULE_META = 1 << 3;
        const IGNORE_FUNCTION_LENGTH = 1 << 4;
        const IGNORE_TO_PRIMITIVE_HINT = 1 << 5;
        const ITERABLE_IS_ARRAY = 1 << 6;
        const MUTABLE_TEMPLATE_OBJECT = 1 << 7;
        const NO_CLASS_CALLS = 1 << 8;
        const NO_DOCUMENT_ALL = 1 << 9;
        const NO_INCOMPLETE_NS_IMPORT_DETECTION = 1 << 10;
        /// Babel assumes this unless it is told not to; see [`LoweringOptions::checks_new_arrows`].
        const NO_NEW_ARROWS = 1 << 11;
        const NO_UNINITIALIZED_PRIVATE_FIELD_ACCESS = 1 << 12;
        const OBJECT_REST_NO_SYMBOLS = 1 << 13;
        const PRIVATE_FIELDS_AS_PROPERTIES = 1 << 14;
        const PRIVATE_FIELDS_AS_SYMBOLS = 1 << 15;
        const PURE_GETTERS = 1 << 16;
        const SET_CLASS_METHODS = 1 << 17;
        const SET_COMPUTED_PROPERTIES = 1 << 18;
        const SET_PUBLIC_CLASS_FIELDS = 1 << 19;
        const SET_SPREAD_PROPERTIES = 1 << 20;
        const SKIP_FOR_OF_ITERATOR_CLOSING = 1 << 21;
        const SUPER_IS_CALLABLE_CONSTRUCTOR = 1 << 22;
    }
}

#[derive(Clone, Debug, Default)]
pub struct TypeScriptOptions {
    /// Keeps fields that have no value, and removes those marked `declare`.
    pub allow_declare_fields: bool,
    /// Sets the parameter properties of a class before its fields, if those are lowered.
    pub sets_parameters_first: bool,
    /// Leaves `export {}` out of a module that has lost all its imports and exports.
    pub omit_empty_export: bool,
    /// Makes a namespace that holds values an error.
    pub forbid_namespaces: bool,
    pub only_remove_type_imports: bool,
    pub optimize_const_enums: bool,
    /// Turns `./a.ts` into `./a.js` in imports.
    pub rewrite_import_extensions: bool,
    /// The imports that JSX counts as using, if they are not `React`.
    pub jsx_pragma: Option<String>,
    pub jsx_pragma_frag: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct FlowOptions {
    pub allow_declare_fields: bool,
    /// Only strips files that have a `@flow` comment, and refuses types in any other.
    pub require_directive: bool,
}

/// An option that is `None` was not given, which matters where a comment in the file picks the other runtime.
#[derive(Clone, Debug, Default)]
pub struct JsxOptions {
    /// `react/jsx-runtime` in place of `React.createElement`.
    pub automatic: bool,
    pub import_source: Option<String>,
    pub pragma: Option<String>,
    pub pragma_frag: Option<String>,
    pub pure: Option<bool>,
    /// Babel's `throwIfNamespace: false`.
    pub allow_namespaces: bool,
    /// How the classic runtime merges spread attributes.
    pub spread: JsxSpread,
    /// Whether development mode leaves out `__source` and `__self`, as in Babel 8.
    pub omits_source: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum JsxSpread {
    #[default]
    Helper,
    /// Babel's `useBuiltIns`.
    ObjectAssign,
    /// Babel's `useSpread`.
    Syntax,
}

/// Those of React Fast Refresh.
#[derive(Clone, Debug, Default)]
pub struct RefreshOptions {
    /// The function that registers a component.
    pub register: String,
    /// The function that makes a signature.
    pub signature: String,
    /// Writes the keys of signatures in place of their hashes.
    pub full_signatures: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DecoratorVersion {
    Legacy,
    /// `2023-11`
    #[default]
    Standard,
}

/// The options of single plugins that are not assumptions.
#[derive(Clone, Debug, Default)]
pub struct LoweringOptions {
    /// `spec: true` or `noNewArrows: false`: `new` on a compiled arrow throws.
    pub checks_new_arrows: bool,
    /// Block scoping's `tdz`.
    pub dead_zone: DeadZone,
    /// Whether the engine runs the code of every `eval` in the global scope, so that it needs no help to find variables.
    pub is_eval_global: bool,
    /// Block scoping's `throwIfClosureRequired`.
    pub forbid_loop_closures: bool,
    /// `useBuiltIns` of object rest and spread, or of destructuring: `Object.assign` in place of a helper.
    pub use_object_assign: bool,
    /// The `module` and `method` of async-to-generator: a function to import in place of the helper.
    pub coroutine_wrapper: Option<(String, String)>,
    /// `runtime: false` of the transforms of named groups: no helper gives matches their `groups`.
    pub omit_regexp_groups: bool,
    /// `useUnicodeFlag: false` of the transform of Unicode properties.
    pub drop_unicode_flag: bool,
}

/// A package with the helpers of `@babel/runtime`.
#[derive(Clone, Debug)]
pub struct Runtime {
    /// What goes before a helper's name to import it, such as `@babel/runtime/helpers/`.
    pub prefix: String,
    /// What goes after it: `.js` for an absolute path, and else nothing.
    pub suffix: &'static str,
    /// The oldest version that may be installed. Helpers that it lacks are put in the file.
    pub version: [u32; 3],
}

/// Which uses of a variable that has become a `var` are checked for coming before its declaration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DeadZone {
    Nowhere,
    /// Direct uses, and those in the closures that earlier code visibly runs.
    #[default]
    WhereVisible,
    Everywhere,
}
