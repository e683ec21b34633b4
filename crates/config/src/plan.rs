//! What to do with a file: all that the stages need to know of a configuration.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::Value;

/// The default parses a module of standard JavaScript and prints it unchanged.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub parser: shinar_parser::Options,
    pub transform: shinar_transform::Options,
    pub printer: shinar_printer::Options,
    pub marks: shinar_printer::Marks,
    pub ast: AstOptions,
    pub source_maps: SourceMaps,
    /// What a source map calls the source, if not the name of its file.
    pub source_file_name: Option<String>,
    pub source_root: Option<String>,
    pub module_naming: ModuleNaming,
    pub report: Report,
    /// If there is no configuration, what is done in its place.
    pub defaults: Option<String>,
    /// The plugins and the official presets, in running order.
    pub steps: Vec<Step>,
    /// Set if preset-env is one of the steps.
    pub grounds: Option<crate::Grounds>,
    /// Whether any step or option needs JavaScript. The rest of the plan leaves those out.
    pub needs_node: bool,
    /// Whether it needs JavaScript only for babel-plugin-istanbul to choose files and options. `js/coverage` has the rest.
    pub is_native_but_for_coverage: bool,
    /// Whether there is an option that only Babel's generator has.
    pub has_foreign_printer: bool,
    /// The option `lazy` of CommonJS, if it is a function. Node asks it, and tells [`Plan::native_part`].
    pub is_lazy: Option<Value>,
    /// The merged options that are plain values, which plugins see.
    pub options: Value,
    /// For each of them that was given, the config file or preset that has the last word, if not the call.
    pub option_origins: Vec<(String, Option<PathBuf>)>,
    /// The files of the configs, presets and plugins that it is made from.
    pub sources: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub name: String,
    pub options: Value,
    /// The config file or preset that names it, if not the call.
    pub origin: Option<PathBuf>,
    /// The traversal that it takes part in. Only `passPerPreset` makes more than one.
    pub pass: usize,
    /// The handle of a plugin that runs in Node.
    pub plugin: Option<Value>,
    /// The native transforms that it has switched on.
    pub transforms: shinar_transform::Transforms,
    /// The entry of the config, as Node takes it.
    pub item: Value,
}

impl Step {
    /// Whether a preset of this package lists it.
    pub(crate) fn is_from(&self, package: &str) -> bool {
        let folder = Path::new("node_modules").join(package);
        self.origin.iter().flat_map(|file| file.ancestors()).any(|outer| outer.ends_with(&folder))
    }
}

/// What is to be shown: warnings, and what the options ask for, as `debug` does.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) text: String,
    pub(crate) warnings: Vec<String>,
    is_shown: Arc<AtomicBool>,
}

impl Report {
    /// The text, if there is one, for the first of the files that share the plan. A process gets each warning once.
    pub fn take(&self) -> Option<String> {
        static WARNED: Mutex<Vec<String>> = Mutex::new(Vec::new());
        if self.text.is_empty() && self.warnings.is_empty() || self.is_shown.swap(true, Ordering::Relaxed) {
            return None;
        }
        let mut warned = WARNED.lock().unwrap_or_else(PoisonError::into_inner);
        let known = warned.len();
        for warning in &self.warnings {
            if !warned.contains(warning) {
                warned.push(warning.clone());
            }
        }
        Some(warned[known..].concat() + &self.text)
    }
}

/// The `parserOpts` that shape a tree which is handed out, and have no bearing on compiling.
#[derive(Clone, Debug, Default)]
pub struct AstOptions {
    /// The tree has the shape of Babel 8's.
    pub babel_8: bool,
    pub tokens: bool,
    pub parenthesized_expressions: bool,
    pub import_expressions: bool,
    /// Import attributes go by their older name, `assertions`.
    pub assertions_field: bool,
    pub detach_comments: bool,
    pub ranges: bool,
    pub source_filename: Option<String>,
    /// Whether there is a plugin or option that only Babel's parser has.
    pub has_foreign_syntax: bool,
    /// Whether positions count from a place in a larger file. Only Babel's generator can make a map of those.
    pub is_shifted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SourceMaps {
    #[default]
    Off,
    /// Beside the code.
    Separate,
    /// In a comment at the end of the code.
    Inline,
    Both,
}

/// The name that an AMD, UMD or SystemJS module registers under.
#[derive(Clone, Debug, Default)]
pub struct ModuleNaming {
    /// `moduleIds`
    pub is_on: bool,
    /// `moduleId`, in place of one made from the file's path.
    pub id: Option<String>,
    /// `moduleRoot`
    pub root: Option<String>,
    /// The handle of `getModuleId`, which Node calls with [`Plan::module_id`].
    pub get_id: Option<Value>,
    /// What the paths of files are taken from.
    pub cwd: PathBuf,
}

impl Plan {
    pub fn strips_types(&self) -> bool {
        use shinar_transform::Transform::{FlowStripTypes, TypeScript};
        [TypeScript, FlowStripTypes].into_iter().any(|strip| self.transform.transforms.contains(strip))
    }

    /// A text that is the same for plans that do the same, as far as that does not depend on code in [`Plan::sources`].
    pub fn fingerprint(&self) -> String {
        let steps: Vec<_> = self.steps.iter().map(|step| (&step.name, step.options.to_string())).collect();
        let Self { parser, transform, printer, marks, module_naming, options, .. } = self;
        format!("{:?}{options}", (parser, transform, printer, marks, module_naming, steps))
    }

    /// `relative` is Babel's `filenameRelative`, which is from the working folder unless it is given.
    pub fn module_id(&self, file: Option<&Path>, relative: Option<&str>) -> Option<String> {
        let ModuleNaming { is_on, id, root, get_id, cwd } = &self.module_naming;
        if id.is_some() && get_id.is_none() || id.is_none() && !is_on {
            return id.clone();
        }
        // Babel gives that function the whole path.
        let cwd = if get_id.is_some() { Path::new("") } else { cwd };
        let whole = relative.map(Path::new).or(file).unwrap_or(Path::new("unknown"));
        let short = if relative.is_some() { whole } else { whole.strip_prefix(cwd).unwrap_or(whole) };
        let below_root = |root| [short, whole].into_iter().find_map(|path| path.strip_prefix(root).ok());
        let path = self.source_root.as_ref().and_then(below_root).unwrap_or(short);
        let name = path.with_extension("").to_string_lossy().replace('\\', "/");
        Some(root.as_ref().or(self.source_root.as_ref()).map_or_else(|| name.clone(), |root| format!("{root}/{name}")))
    }
}
