//! The compilers that a project has installed. Where shinar cannot stand in for one, that one does the work.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use shinar_ast::Error;

use crate::ComponentOptions;
use crate::style::{Sheet, StyleError, StyleOptions};

/// Each method gives `None` to leave the work to shinar.
pub trait ProjectCompilers {
    fn sass(&self, source: &str, options: &StyleOptions) -> Option<Result<Sheet, StyleError>>;

    /// Scopes plain CSS, and replaces its `v-bind()`.
    fn scope(&self, _css: &str, _options: &StyleOptions) -> Option<Result<Sheet, StyleError>> {
        None
    }

    /// The scripts and the template of a component.
    fn module(&self, _source: &str, _id: &str, _options: &ComponentOptions) -> Option<Result<Module, Error>> {
        None
    }
}

/// Code that declares a component as `_sfc_main`.
#[derive(Deserialize)]
pub struct Module {
    pub code: String,
    /// With a source map: the `mappings` of the script and of the render function, each with the line that it starts on.
    pub mappings: Vec<(usize, String)>,
    /// The files that types were read from.
    pub dependencies: Vec<PathBuf>,
    /// Each with the byte offset that it is about.
    pub warnings: Vec<(Option<u32>, String)>,
}

/// Whether shinar's output suits the runtime of this version of Vue: 3.5.18, or a later patch of 3.5.
pub fn compiles_for(vue_version: &str) -> bool {
    vue_version.strip_prefix("3.5.").and_then(|patch| patch.parse::<u32>().ok()).is_some_and(|patch| patch >= 18)
}

/// The `package.json` of the package that `file` gets when it imports `name`.
pub fn find_package(name: &str, file: &Path) -> Option<PathBuf> {
    let manifest = |folder: &Path| folder.join("node_modules").join(name).join("package.json");
    file.ancestors().skip(1).map(manifest).find(|manifest| manifest.is_file())
}
