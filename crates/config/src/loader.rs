//! From the options of a call and the name of a file to the layers that apply, and to their plan.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::layer::{Flattener, Layer, Origin};
use crate::official::{self, Extension};
use crate::pattern::{Pattern, absolute};
use crate::project::{BABELRC_KEYS, BabelrcRoots, CALL_KEYS, Project};
use crate::reads::Reads;
use crate::{Environment, Plan, Result, search};

/// Resolves plans for one set of options. It reads each config file once, and may be shared between threads.
pub struct Loader {
    options: Value,
    project: Project,
    call: Vec<Layer>,
    project_wide: Vec<Layer>,
    /// For a file with no configuration at all.
    defaults: Vec<Layer>,
    babelrc_roots: BabelrcRoots,
    cache: Mutex<Cache>,
}

#[derive(Default)]
struct Cache {
    /// What every file's plan depends on.
    reads: Reads,
    folders: FxHashMap<OsString, Folder>,
    /// The layers of each file-relative config.
    configs: FxHashMap<PathBuf, Arc<[Layer]>>,
    /// By the addresses of the layers, which the loader keeps alive.
    plans: FxHashMap<(Vec<usize>, Extension), Arc<Plan>>,
}

/// What the search from one folder found.
#[derive(Default)]
struct Folder {
    layers: Arc<[Layer]>,
    ignored: Vec<Pattern>,
    reads: Reads,
}

impl Loader {
    /// `options` are those of Babel's `transform`, without `filename`.
    pub fn new(options: &Value, environment: Environment) -> Result<Self> {
        let mut reads = Reads::default();
        let (project, config) = Project::read(options, environment, &mut reads)?;
        let call_origin = Origin { file: None, folder: project.cwd.clone() };
        let call =
            Flattener::new(&project, &mut reads).flatten(options, &call_origin, &[CALL_KEYS, BABELRC_KEYS].concat())?;
        let (mut project_wide, mut babelrc_roots) = (Vec::new(), BabelrcRoots::default());
        if let Some((file, options)) = &config {
            let origin = Origin::of_file(file);
            project_wide = Flattener::new(&project, &mut reads).flatten(options, &origin, BABELRC_KEYS)?;
            babelrc_roots.read(options, &origin)?;
        }
        babelrc_roots.read(options, &call_origin)?;
        let cache = Mutex::new(Cache { reads, ..Cache::default() });
        Ok(Self { options: options.clone(), project, call, project_wide, defaults: Vec::new(), babelrc_roots, cache })
    }

    /// Gives files with no config file, preset or plugin what a newcomer expects: TypeScript, JSX, and the project's
    /// browserslist. Their plans say so, in [`Plan::defaults`].
    pub fn with_defaults(mut self) -> Result<Self> {
        let reads = &mut self.cache.get_mut().unwrap_or_else(PoisonError::into_inner).reads;
        let root = &self.project.root;
        let manifest =
            root.ancestors().find_map(|folder| search::read_data(&folder.join("package.json"), reads).transpose());
        let keeps_modules = manifest.transpose()?.is_some_and(|manifest| manifest["type"] == "module");
        let env = |modules: Value| json!(["@babel/preset-env", { "modules": modules }]);
        let options = json!({
            "sourceType": if keeps_modules { "module" } else { "unambiguous" },
            "presets": [
                env(if keeps_modules { json!(false) } else { json!("commonjs") }),
                ["@babel/preset-react", { "runtime": "automatic" }],
                ["@babel/preset-typescript", { "allowDeclareFields": true, "rewriteImportExtensions": true }],
            ],
            "overrides": [
                { "test": { "$regexp": r"\.m[jt]s$" }, "sourceType": "module", "presets": [env(json!(false))] },
                { "test": { "$regexp": r"\.cjs$" }, "sourceType": "commonjs" },
            ],
        });
        let origin = Origin { file: None, folder: root.clone() };
        self.defaults = Flattener::new(&self.project, reads).flatten(&options, &origin, &[])?;
        Ok(self)
    }

    /// The absolute path of a file, from the option `cwd`.
    pub fn resolve(&self, file: impl AsRef<Path>) -> PathBuf {
        absolute(&self.project.cwd, file)
    }

    /// The plan for the file at an absolute path, or `None` if the configuration ignores it.
    pub fn plan_for(&self, file: Option<&Path>) -> Result<Option<Arc<Plan>>> {
        let mut cache = self.cache();
        let Cache { reads, folders, configs, plans } = &mut *cache;
        let mut relative: &[Layer] = &[];
        if let Some((file, folder)) = file.zip(self.searched_folder(file)) {
            if !folders.contains_key(folder.as_os_str()) {
                folders.insert(folder.into(), self.search(folder, configs, reads)?);
            }
            let found = &folders[folder.as_os_str()];
            if found.ignored.iter().any(|pattern| pattern.matches(file)) {
                return Ok(None);
            }
            relative = &found.layers;
        }

        let configured = || self.project_wide.iter().chain(relative).chain(&self.call);
        let is_bare =
            |layer: &Layer| layer.origin.file.is_none() && layer.plugins.is_empty() && layer.presets.is_empty();
        let defaults = if configured().all(is_bare) { &self.defaults[..] } else { &[] };
        let mut layers = Vec::new();
        for layer in defaults.iter().chain(configured()) {
            if layer.applies_to(file)? {
                if layer.ignores(file)? {
                    return Ok(None);
                }
                layers.push(layer);
            }
        }

        let key = (layers.iter().map(|&layer| std::ptr::from_ref(layer).addr()).collect(), Extension::of(file));
        if let Some(plan) = plans.get(&key) {
            return Ok(Some(plan.clone()));
        }
        let plan = Arc::new(official::plan(&layers, key.1, &self.project, reads, !defaults.is_empty())?);
        plans.insert(key, plan.clone());
        Ok(Some(plan))
    }

    /// [`Loader::plan_for`], for a loader that lives long. It starts afresh if a config file that bears on `file` has
    /// changed, appeared or gone, or if `variable` gives another value for an environment variable that matters.
    pub fn current_plan_for(
        &mut self,
        file: Option<&Path>,
        variable: impl Fn(&str) -> String,
    ) -> Result<Option<Arc<Plan>>> {
        if self.are_files_current(file) {
            let plan = self.plan_for(file);
            // Only now is it known which variables the plan depends on.
            if self.project.environment.is_current(&variable) {
                return plan;
            }
        }
        let Environment { cwd, node_version, .. } = &self.project.environment;
        let fresh = Self::new(&self.options, Environment::new(cwd.clone(), node_version.clone(), variable))?;
        *self = if self.defaults.is_empty() { fresh } else { fresh.with_defaults()? };
        self.plan_for(file)
    }

    fn are_files_current(&self, file: Option<&Path>) -> bool {
        let mut cache = self.cache();
        let folder = self.searched_folder(file).and_then(|folder| cache.folders.get_mut(folder.as_os_str()));
        folder.is_none_or(|folder| folder.reads.are_current()) && cache.reads.are_current()
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn searched_folder<'a>(&self, file: Option<&'a Path>) -> Option<&'a Path> {
        file.filter(|_| !self.babelrc_roots.is_off)?.parent()
    }

    fn search(
        &self,
        folder: &Path,
        configs: &mut FxHashMap<PathBuf, Arc<[Layer]>>,
        shared: &mut Reads,
    ) -> Result<Folder> {
        let mut found = Folder::default();
        let folders = search::package_folders(folder, &mut found.reads)?;
        if !folders.iter().any(|folder| self.babelrc_roots.contains(folder, &self.project)) {
            return Ok(found);
        }
        found.ignored = search::ignore_file(&folders, &mut found.reads)?;
        if let Some((file, options)) = search::file_relative(&folders, &mut found.reads)? {
            if !configs.contains_key(&file) {
                // Other folders will share these layers, so every plan comes to depend on their files.
                shared.text(&file)?;
                let flattener = Flattener::new(&self.project, shared);
                configs.insert(file.clone(), flattener.flatten(&options, &Origin::of_file(&file), &[])?.into());
            }
            found.layers = configs[&file].clone();
        }
        Ok(found)
    }
}
