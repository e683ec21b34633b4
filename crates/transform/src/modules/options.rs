use rustc_hash::FxHashMap;

/// The options of the plugins that turn ES modules into another format.
#[derive(Clone, Debug, Default)]
pub struct ModuleOptions {
    pub interop: Interop,
    pub lazy: Lazy,
    /// Leaves `this` at the top level as it is, in place of making it `undefined`.
    pub allow_top_level_this: bool,
    /// Babel's `strictMode: false`.
    pub omit_use_strict: bool,
    /// Babel's `strict: true`.
    pub omit_es_module_flag: bool,
    /// Babel's `allowCommonJSExports: false`: any use of `module` or `exports` throws when it is reached.
    pub forbid_commonjs_exports: bool,
    /// UMD: the global that stands for each module.
    pub globals: FxHashMap<String, String>,
    /// UMD: `globals` is keyed by whole specifiers, and its values may have dots.
    pub exact_globals: bool,
    /// SystemJS: the loader's name, if it is not `System`.
    pub system_global: Option<String>,
}

/// What the default export of a CommonJS module is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interop {
    /// Its `exports.default` if it has `__esModule`, and else its `exports`.
    #[default]
    Babel,
    /// Always its `exports`.
    Node,
    /// Always its `exports.default`.
    None,
}

/// Which imports are only loaded when they are first used.
#[derive(Clone, Debug, Default)]
pub enum Lazy {
    #[default]
    Never,
    /// Those with no dot at the start.
    Packages,
    Listed(Vec<String>),
}
