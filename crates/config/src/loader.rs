//! From the options of a call and the name of a file to the layers that apply, and to their plan.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::error::fail;
use crate::fields::read_fields;
use crate::layer::{Flattener, Layer, Origin};
use crate::official::{self, Extension};
use crate::pattern::{Pattern, absolute};
use crate::reads::Reads;
use crate::search::{self, Found};
use crate::{Error, Plan, Result};

/// What a configuration depends on, besides options and files.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    /// An absolute path.
    pub cwd: PathBuf,
    /// The values of [`Environment::VARIABLES`], with an empty string for one that is not set.
    pub variables: Vec<String>,
    /// What the target `node: "current"` means. Without it, `node` is asked.
    pub node_version: Option<String>,
}

impl Environment {
    pub const VARIABLES: [&str; 5] =
        ["BABEL_ENV", "NODE_ENV", "BROWSERSLIST", "BROWSERSLIST_ENV", "BROWSERSLIST_CONFIG"];

    pub fn of_process() -> Result<Self> {
        let cwd =
            std::env::current_dir().map_err(|error| Error(format!("Cannot find the working folder: {error}.")))?;
        let variables = Self::VARIABLES.map(|name| std::env::var(name).unwrap_or_default()).into();
        Ok(Self { cwd, variables, node_version: None })
    }

    pub(crate) fn variable(&self, name: &str) -> Option<&str> {
        let (_, value) = Self::VARIABLES.iter().zip(&self.variables).find(|(known, _)| **known == name)?;
        Some(value.as_str()).filter(|value| !value.is_empty())
    }
}

/// The options of the call that say where the project is and who is asking.
pub(crate) struct Project {
    pub environment: Environment,
    pub root: PathBuf,
    pub caller: Value,
    env_name: String,
}

/// Resolves plans for one set of options. It reads each config file once, and may be shared between threads.
pub struct Loader {
    /// What it was made from, for [`Loader::refresh`].
    arguments: (Value, Environment),
    project: Project,
    call: Vec<Layer>,
    project_wide: Vec<Layer>,
    /// For a file with no configuration at all.
    defaults: Vec<Layer>,
    /// The packages whose `.babelrc` counts, or `None` if none is looked for.
    babelrc_roots: Option<Vec<Pattern>>,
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
    pub fn new(options: &Value, mut environment: Environment) -> Result<Self> {
        let arguments = (options.clone(), environment.clone());
        let mut reads = Reads::default();
        let (project, config_file) = read_fields(&pick(options, CALL_KEYS), |fields| {
            environment.cwd = absolute(&environment.cwd, fields.string("cwd")?.unwrap_or_default());
            let start = absolute(&environment.cwd, fields.string("root")?.unwrap_or_default());
            let modes =
                [("root", RootMode::Given), ("upward", RootMode::Upward), ("upward-optional", RootMode::Optional)];
            let root = find_root(start, fields.choice("rootMode", &modes)?.unwrap_or(RootMode::Given), &mut reads)?;
            let config_file = match fields
                .typed("configFile", "a path or a boolean", |it| (it.is_string() || it.is_boolean()).then_some(it))?
            {
                Some(Value::String(name)) => Some(search::read_config(name, &environment.cwd, &mut reads)?),
                Some(Value::Bool(false)) => None,
                _ => search::project_wide(&root, &mut reads)?,
            };
            let variable = environment.variable("BABEL_ENV").or(environment.variable("NODE_ENV"));
            let env_name = fields.string("envName")?.unwrap_or_else(|| variable.unwrap_or("development").into());
            let caller =
                fields.typed("caller", "an object with a \"name\"", |it| it["name"].is_string().then(|| it.clone()))?;
            fields.unsupported(&["ast"])?;
            Ok((Project { environment, root, caller: caller.unwrap_or_default(), env_name }, config_file))
        })?;

        let call_origin = Origin { file: None, folder: project.environment.cwd.clone() };
        let call = Flattener::new(&project.env_name, &mut reads).flatten_call(options, &call_origin)?;
        let mut roots =
            BabelrcRoots { is_on: true, patterns: vec![Pattern::Path(project.root.clone())], is_default: true };
        let mut project_wide = Vec::new();
        if let Some((file, options)) = &config_file {
            let origin = Origin::of_file(file);
            project_wide = Flattener::new(&project.env_name, &mut reads).flatten(options, &origin, BABELRC_KEYS)?;
            roots.read(options, &origin)?;
        }
        roots.read(options, &call_origin)?;
        let babelrc_roots = roots.is_on.then(|| if roots.is_default { Vec::new() } else { roots.patterns });
        let cache = Mutex::new(Cache { reads, ..Cache::default() });
        Ok(Self { arguments, project, call, project_wide, defaults: Vec::new(), babelrc_roots, cache })
    }

    /// Gives files with no config file, preset or plugin what a newcomer expects: TypeScript, JSX, and the project's
    /// browserslist. Their plans say so, in [`Plan::defaults`].
    pub fn with_defaults(mut self) -> Result<Self> {
        let reads = &mut self.cache.get_mut().unwrap_or_else(PoisonError::into_inner).reads;
        let root = &self.project.root;
        let manifest =
            root.ancestors().find_map(|folder| search::read_data(&folder.join("package.json"), reads).transpose());
        let keeps_modules = manifest.transpose()?.is_some_and(|manifest| manifest["type"] == "module");
        let options = json!({
            "sourceType": if keeps_modules { "module" } else { "unambiguous" },
            "presets": [
                ["@babel/preset-env", { "modules": if keeps_modules { json!(false) } else { json!("commonjs") } }],
                ["@babel/preset-react", { "runtime": "automatic" }],
                ["@babel/preset-typescript", { "allowDeclareFields": true, "rewriteImportExtensions": true }],
            ],
        });
        let origin = Origin { file: None, folder: root.clone() };
        self.defaults = Flattener::new(&self.project.env_name, reads).flatten(&options, &origin, &[])?;
        Ok(self)
    }

    /// The absolute path of a file, from the option `cwd`.
    pub fn resolve(&self, file: impl AsRef<Path>) -> PathBuf {
        absolute(&self.project.environment.cwd, file)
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

    /// Starts afresh if a config file that bears on `file` has changed, appeared or gone since it was looked for.
    pub fn refresh(&mut self, file: Option<&Path>) -> Result<()> {
        if !self.is_current(file) {
            let fresh = Self::new(&self.arguments.0, self.arguments.1.clone())?;
            *self = if self.defaults.is_empty() { fresh } else { fresh.with_defaults()? };
        }
        Ok(())
    }

    fn is_current(&self, file: Option<&Path>) -> bool {
        let mut cache = self.cache();
        let folder = self.searched_folder(file).and_then(|folder| cache.folders.get_mut(folder.as_os_str()));
        folder.is_none_or(|folder| folder.reads.are_current()) && cache.reads.are_current()
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn searched_folder<'a>(&self, file: Option<&'a Path>) -> Option<&'a Path> {
        self.babelrc_roots.as_ref().and(file)?.parent()
    }

    fn search(
        &self,
        folder: &Path,
        configs: &mut FxHashMap<PathBuf, Arc<[Layer]>>,
        shared: &mut Reads,
    ) -> Result<Folder> {
        let mut found = Folder::default();
        let (folders, _) = search::package_folders(folder, &mut found.reads)?;
        let is_root = |folder: &&Path| match self.babelrc_roots.as_deref() {
            Some([]) | None => *folder == self.project.root,
            Some(patterns) => patterns.iter().any(|pattern| pattern.matches(folder)),
        };
        if !folders.iter().any(is_root) {
            return Ok(found);
        }
        found.ignored = search::ignore_file(&folders, &mut found.reads)?;
        if let Some((file, options)) = search::file_relative(&folders, &mut found.reads)? {
            if !configs.contains_key(&file) {
                // Other folders will share these layers, so every plan comes to depend on their files.
                shared.text(&file)?;
                let flattener = Flattener::new(&self.project.env_name, shared);
                configs.insert(file.clone(), flattener.flatten(&options, &Origin::of_file(&file), &[])?.into());
            }
            found.layers = configs[&file].clone();
        }
        Ok(found)
    }
}

const CALL_KEYS: &[&str] = &["cwd", "root", "rootMode", "configFile", "envName", "caller", "ast"];
const BABELRC_KEYS: &[&str] = &["babelrc", "babelrcRoots"];

fn pick(options: &Value, keys: &[&str]) -> Value {
    keys.iter().map(|&key| (key, options[key].clone())).collect()
}

struct BabelrcRoots {
    is_on: bool,
    is_default: bool,
    patterns: Vec<Pattern>,
}

impl BabelrcRoots {
    fn read(&mut self, options: &Value, origin: &Origin) -> Result<()> {
        let read = read_fields(&pick(options, BABELRC_KEYS), |fields| {
            self.is_on = fields.boolean("babelrc")?.unwrap_or(self.is_on);
            match fields.get("babelrcRoots") {
                None => return Ok(()),
                Some(Value::Bool(false)) => self.is_on = false,
                Some(Value::Bool(true)) => self.patterns = vec![Pattern::Path(PathBuf::new())],
                Some(patterns) => self.patterns = Pattern::list(patterns, &origin.folder)?,
            }
            self.is_default = false;
            Ok(())
        });
        read.map_err(|error| origin.blame(error))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum RootMode {
    Given,
    Upward,
    Optional,
}

fn find_root(start: PathBuf, mode: RootMode, reads: &mut Reads) -> Result<PathBuf> {
    for folder in start.ancestors().filter(|_| mode != RootMode::Given) {
        let found: Option<Found> = search::project_wide(folder, reads)?;
        if found.is_some() {
            return Ok(folder.into());
        }
    }
    if mode == RootMode::Upward {
        fail!("\"rootMode\" is \"upward\", but there is no babel.config.json in {} or above it.", start.display());
    }
    Ok(start)
}
