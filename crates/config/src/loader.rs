//! From the options of a call and the name of a file to the layers that apply, and to their plan.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::chain::{Chains, Expander, addresses};
use crate::code::text;
use crate::layer::{Flattener, Layer, Origin};
use crate::official::{self, Extension};
use crate::pattern::{Pattern, absolute};
use crate::project::{BABELRC_KEYS, BabelrcRoots, CALL_KEYS, Project};
use crate::reads::Reads;
use crate::{Environment, Plan, Result, search, summary};

/// Resolves plans for one set of options. It reads each config file once, and may be shared between threads.
pub struct Loader {
    options: Value,
    project: Project,
    call: Vec<Layer>,
    config_file: Option<PathBuf>,
    project_wide: Vec<Layer>,
    /// For a file with no configuration at all.
    defaults: Vec<Layer>,
    babelrc_roots: BabelrcRoots,
    /// Whether [`Loader::current`] takes the config files to be unchanged.
    pub trusts_files: bool,
    cache: Mutex<Cache>,
}

#[derive(Default)]
struct Cache {
    /// What every file's plan depends on.
    reads: Reads,
    searches: Searches,
    chains: Chains,
    /// By the addresses of the layers, which the loader keeps alive.
    plans: FxHashMap<(Vec<usize>, Extension), Arc<Plan>>,
}

/// The searches for file-relative configs.
#[derive(Default)]
struct Searches {
    folders: FxHashMap<OsString, Folder>,
    last_folder: OsString,
    /// The layers of each config that they have found.
    configs: FxHashMap<PathBuf, Arc<[Layer]>>,
}

/// What the search from one folder found.
#[derive(Default)]
struct Folder {
    config_file: Option<PathBuf>,
    layers: Arc<[Layer]>,
    ignore_file: Option<PathBuf>,
    ignored: Vec<Pattern>,
    reads: Reads,
}

impl Loader {
    /// `options` are those of Babel's `transform`, without `filename`.
    pub fn new(options: &Value, environment: Environment) -> Result<Self> {
        let mut reads = Reads::default();
        let (project, config) = Project::read(options, environment, &mut reads)?;
        let call_origin = Origin::of_call(&project.cwd);
        let call =
            Flattener::new(&project, &mut reads).flatten(options, &call_origin, &[CALL_KEYS, BABELRC_KEYS].concat())?;
        let (mut project_wide, mut babelrc_roots) = (Vec::new(), BabelrcRoots::default());
        if let Some(found) = &config {
            let (origin, options) = (Origin::of_file(&found.0), &project.options_of(found)?);
            project_wide = Flattener::new(&project, &mut reads).flatten(options, &origin, BABELRC_KEYS)?;
            babelrc_roots.read(options, &origin)?;
        }
        babelrc_roots.read(options, &call_origin)?;
        let cache = Mutex::new(Cache { reads, ..Cache::default() });
        let config_file = config.map(|(file, _)| file);
        Ok(Self {
            options: options.clone(),
            project,
            call,
            config_file,
            project_wide,
            defaults: Vec::new(),
            babelrc_roots,
            trusts_files: false,
            cache,
        })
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
        let origin = Origin::of_call(root);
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
        let Cache { reads, searches, chains, plans } = &mut *cache;
        let folder = self.folder_of(file, searches, reads)?;
        let Some((layers, is_default)) = self.layers_for(file, folder)? else { return Ok(None) };
        let (project, extension) = (&self.project, Extension::of(file));
        if let Some(plan) = plans.get(&(addresses(&layers), extension)) {
            return Ok(Some(plan.clone()));
        }
        let expansion = Expander { top: &layers, file, project, reads, chains, packages: Vec::new() }.run()?;
        let key = (expansion.key, extension);
        if let Some(plan) = plans.get(&key) {
            return Ok(Some(plan.clone()));
        }
        let layers: Vec<_> = expansion.layers.iter().map(Arc::as_ref).chain(layers).collect();
        let plan = Arc::new(official::plan(&layers, &expansion.steps, extension, project, reads, is_default)?);
        plans.insert(key, plan.clone());
        Ok(Some(plan))
    }

    /// The names of the plugins in JavaScript that the configs list for a file. None of them is loaded for this.
    pub fn plugin_names(&self, file: Option<&Path>) -> Result<Vec<String>> {
        let mut cache = self.cache();
        let Cache { reads, searches, .. } = &mut *cache;
        let folder = self.folder_of(file, searches, reads)?;
        let layers = self.layers_for(file, folder)?.into_iter().flat_map(|(layers, _)| layers);
        let plugins = layers.flat_map(|layer| &layer.plugins).filter(|item| !item.is_built_in());
        Ok(plugins.map(|item| item.name.clone()).collect())
    }

    /// What Babel's `loadPartialConfig` tells: the config `files` that bear on a file, which of them are the `config`,
    /// the `babelrc` and the `babelignore`, and the `merged` options, which are `null` if the file is ignored.
    pub fn partial_config(&self, file: Option<&Path>) -> Result<Value> {
        let mut cache = self.cache();
        let Cache { reads, searches, .. } = &mut *cache;
        let folder = self.folder_of(file, searches, reads)?;
        let merged = self.layers_for(file, folder)?.map(|(layers, _)| summary::partial(&layers, &self.project, reads));
        let ignore_file = folder.and_then(|folder| folder.ignore_file.as_deref());
        let files = self.configured(folder).filter_map(|layer| layer.origin.file.as_deref()).chain(ignore_file);
        Ok(json!({
            "merged": merged.transpose()?,
            "files": Value::from_iter(files.map(text)),
            "config": self.config_file.as_deref().map(text),
            "babelrc": folder.and_then(|folder| folder.config_file.as_deref()).map(text),
            "babelignore": ignore_file.map(text),
        }))
    }

    /// The files that have been read to find the plan of `file`, and perhaps those of others.
    pub fn files_read(&self, file: Option<&Path>) -> Vec<PathBuf> {
        let cache = self.cache();
        let folder = self.searched_folder(file).and_then(|folder| cache.searches.folders.get(folder.as_os_str()));
        cache.reads.found().chain(folder.into_iter().flat_map(|folder| folder.reads.found())).map(Into::into).collect()
    }

    /// The files that have been looked for in vain to find the plan of `file`. If one appears, the plan may change.
    pub fn files_missed(&self, file: Option<&Path>) -> Vec<PathBuf> {
        let cache = self.cache();
        let folder = self.searched_folder(file).and_then(|folder| cache.searches.folders.get(folder.as_os_str()));
        let all = [&cache.reads].into_iter().chain(folder.map(|folder| &folder.reads));
        all.flat_map(Reads::missing).map(Into::into).collect()
    }

    /// Every file that has been read or looked for, for any plan.
    pub fn files_tried(&self) -> Vec<PathBuf> {
        let cache = self.cache();
        let all = [&cache.reads].into_iter().chain(cache.searches.folders.values().map(|folder| &folder.reads));
        all.flat_map(|reads| reads.found().chain(reads.missing())).map(Into::into).collect()
    }

    fn configured<'a>(&'a self, folder: Option<&'a Folder>) -> impl Iterator<Item = &'a Layer> {
        self.project_wide.iter().chain(folder.map_or(&[][..], |folder| &folder.layers)).chain(&self.call)
    }

    /// The layers that apply, and whether the defaults are among them. `None` if the file is ignored.
    fn layers_for<'a>(
        &'a self,
        file: Option<&Path>,
        folder: Option<&'a Folder>,
    ) -> Result<Option<(Vec<&'a Layer>, bool)>> {
        if Pattern::any_matches(folder.map_or(&[], |folder| &folder.ignored), file, &self.project)? {
            return Ok(None);
        }
        let is_bare =
            |layer: &Layer| layer.origin.file.is_none() && layer.plugins.is_empty() && layer.presets.is_empty();
        let defaults = if self.configured(folder).all(is_bare) { &self.defaults[..] } else { &[] };
        let mut layers = Vec::new();
        for layer in defaults.iter().chain(self.configured(folder)) {
            if layer.applies_to(file, &self.project)? {
                if layer.ignores(file, &self.project)? {
                    return Ok(None);
                }
                layers.push(layer);
            }
        }
        Ok(Some((layers, !defaults.is_empty())))
    }

    /// Calls `ask`, which is about `file`, on a loader that lives long. It starts afresh if a config file that bears on
    /// `file` has changed, appeared or gone, or if `variable` gives another value for a variable that matters.
    pub fn current<T>(
        &mut self,
        file: Option<&Path>,
        variable: impl Fn(&str) -> String,
        ask: impl Fn(&Self, Option<&Path>) -> Result<T>,
    ) -> Result<T> {
        if self.trusts_files || self.are_files_current(file) {
            let answer = ask(self, file);
            // Only now is it known which variables the answer depends on.
            if self.project.environment.is_current(&variable) {
                return answer;
            }
        }
        let mut fresh = Self::new(&self.options, self.project.environment.renewed(variable))?;
        fresh.trusts_files = self.trusts_files;
        *self = if self.defaults.is_empty() { fresh } else { fresh.with_defaults()? };
        ask(self, file)
    }

    /// Whether all the config files that have been read or looked for are as they were.
    pub fn is_current(&self) -> bool {
        let mut cache = self.cache();
        cache.reads.are_current() && cache.searches.folders.values_mut().all(|folder| folder.reads.are_current())
    }

    fn are_files_current(&self, file: Option<&Path>) -> bool {
        let mut cache = self.cache();
        let folder = self.searched_folder(file).and_then(|folder| cache.searches.folders.get_mut(folder.as_os_str()));
        folder.is_none_or(|folder| folder.reads.are_current()) && cache.reads.are_current()
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn searched_folder<'a>(&self, file: Option<&'a Path>) -> Option<&'a Path> {
        file.filter(|_| !self.babelrc_roots.is_off)?.parent()
    }

    fn folder_of<'a>(
        &self,
        file: Option<&Path>,
        Searches { folders, last_folder, configs }: &'a mut Searches,
        reads: &mut Reads,
    ) -> Result<Option<&'a Folder>> {
        let Some(folder) = self.searched_folder(file) else { return Ok(None) };
        if !folders.contains_key(folder.as_os_str()) {
            let own_reads = folders.get(last_folder).map(|last| last.reads.for_neighbour(folder)).unwrap_or_default();
            folders.insert(folder.into(), self.search(folder, own_reads, configs, reads)?);
            *last_folder = folder.into();
        }
        Ok(folders.get(folder.as_os_str()))
    }

    fn search(
        &self,
        folder: &Path,
        reads: Reads,
        configs: &mut FxHashMap<PathBuf, Arc<[Layer]>>,
        shared: &mut Reads,
    ) -> Result<Folder> {
        let mut found = Folder { reads, ..Folder::default() };
        let folders = search::package_folders(folder, &mut found.reads)?;
        if !self.babelrc_roots.contain_any(&folders, &self.project)? {
            return Ok(found);
        }
        (found.ignore_file, found.ignored) = search::ignore_file(&folders, &mut found.reads)?;
        if let Some(config) = search::file_relative(&folders, &mut found.reads)? {
            let file = &config.0;
            if !configs.contains_key(file) {
                // Other folders will share these layers, so every plan comes to depend on their files.
                shared.text(file)?;
                let options = self.project.options_of(&config)?;
                let layers = Flattener::new(&self.project, shared).flatten(&options, &Origin::of_file(file), &[])?;
                configs.insert(file.clone(), layers.into());
            }
            (found.layers, found.config_file) = (configs[file].clone(), Some(config.0));
        }
        Ok(found)
    }
}
