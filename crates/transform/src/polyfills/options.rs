#[derive(Clone, Debug, Default)]
pub struct PolyfillOptions {
    pub global: Option<GlobalPolyfills>,
    pub pure: Option<PurePolyfills>,
    /// The module to import for the global `regeneratorRuntime`, which code from older compilers uses.
    pub regenerator: Option<String>,
}

/// preset-env's `useBuiltIns`: imports that patch the engine's own built-ins.
#[derive(Clone, Debug)]
pub struct GlobalPolyfills {
    /// Each file imports what it uses. Otherwise an import of core-js is narrowed to what the targets lack.
    pub by_usage: bool,
    /// For each of [`crate::CoreJsModule::all`].
    pub needs: Vec<Need>,
    /// A bundler will turn `import()` into `Promise.all([...])`.
    pub loads_chunks: bool,
}

/// transform-runtime's `corejs`: built-ins are imported, and no global is touched.
#[derive(Clone, Debug)]
pub struct PurePolyfills {
    /// For each of [`crate::CoreJsModule::all`].
    pub needs: Vec<Need>,
    /// What goes before and after a path in `@babel/runtime-corejs3` to import it.
    pub prefix: String,
    pub suffix: &'static str,
    /// Takes the built-ins that have the methods of proposals too.
    pub with_proposals: bool,
}

/// Whether to load a module of core-js.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Yes,
    No,
    /// The installed core-js is older than the module.
    Unavailable,
}
