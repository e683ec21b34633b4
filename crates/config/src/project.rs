//! The options of a call that say where the project is and who is asking.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde::Deserialize;
use serde_json::Value;

use crate::error::fail;
use crate::fields::{Fields, read_fields};
use crate::layer::Origin;
use crate::pattern::{Pattern, absolute};
use crate::reads::Reads;
use crate::search::{self, Found};
use crate::{Adjustments, Environment, Result, adjustments};

/// The options that only a call may have.
pub(crate) const CALL_KEYS: &[&str] = &[
    "cwd",
    "root",
    "rootMode",
    "configFile",
    "caller",
    "filename",
    "filenameRelative",
    "code",
    "ast",
    "cloneInputAst",
    "showIgnoredFiles",
    "envName",
    adjustments::KEY,
];

/// The options that only a call or the project-wide config may have.
pub(crate) const BABELRC_KEYS: &[&str] = &["babelrc", "babelrcRoots"];

pub(crate) struct Project {
    pub environment: Environment,
    /// The option, which is taken from the environment's.
    pub cwd: PathBuf,
    pub root: PathBuf,
    pub caller: Value,
    pub adjustments: Option<Adjustments>,
    env_name: Option<String>,
    is_babel_8: OnceLock<bool>,
}

#[derive(Clone, Copy, PartialEq)]
enum RootMode {
    Given,
    Upward,
    Optional,
}

const ROOT_MODES: &[(&str, RootMode)] =
    &[("root", RootMode::Given), ("upward", RootMode::Upward), ("upward-optional", RootMode::Optional)];

impl Project {
    /// Also gives the project-wide config.
    pub fn read(options: &Value, environment: Environment, reads: &mut Reads) -> Result<(Self, Option<Found>)> {
        read_some(options, CALL_KEYS, |fields| {
            fields.accept(&["filename", "filenameRelative", "code", "ast", "cloneInputAst", "showIgnoredFiles"]);
            let cwd = absolute(&environment.cwd, fields.string("cwd")?.unwrap_or_default());
            let start = absolute(&cwd, fields.string("root")?.unwrap_or_default());
            let root = find_root(start, fields.choice("rootMode", ROOT_MODES)?.unwrap_or(RootMode::Given), reads)?;
            let config = match fields.path_or_boolean("configFile")? {
                Some(Value::String(name)) => Some(search::read_config(name, &cwd, reads)?),
                Some(Value::Bool(false)) => None,
                _ => search::project_wide(&root, reads)?,
            };
            let caller =
                fields.typed("caller", "an object with a \"name\"", |it| it["name"].is_string().then(|| it.clone()))?;
            let adjustments = fields.typed(adjustments::KEY, "adjustments", |it| Adjustments::deserialize(it).ok())?;
            let env_name = fields.string("envName")?;
            Ok((
                Self {
                    environment,
                    cwd,
                    root,
                    caller: caller.unwrap_or_default(),
                    adjustments,
                    env_name,
                    is_babel_8: OnceLock::new(),
                },
                config,
            ))
        })
    }

    /// Whether the project is on Babel 8, whose defaults, tree and API then hold.
    pub fn is_babel_8(&self) -> bool {
        *self.is_babel_8.get_or_init(|| self.find_babel_major() >= Some(8))
    }

    pub fn env_name(&self) -> &str {
        let variable = |name| self.environment.variable(name);
        self.env_name
            .as_deref()
            .or_else(|| variable("BABEL_ENV"))
            .or_else(|| variable("NODE_ENV"))
            .unwrap_or("development")
    }
}

fn read_some<T>(options: &Value, keys: &[&str], read: impl FnOnce(&mut Fields) -> Result<T>) -> Result<T> {
    read_fields(&keys.iter().map(|&key| (key, options[key].clone())).collect(), |fields| read(fields))
}

fn find_root(start: PathBuf, mode: RootMode, reads: &mut Reads) -> Result<PathBuf> {
    for folder in start.ancestors().filter(|_| mode != RootMode::Given) {
        if search::project_wide(folder, reads)?.is_some() {
            return Ok(folder.into());
        }
    }
    if mode == RootMode::Upward {
        fail!("\"rootMode\" is \"upward\", but there is no babel.config.json in {} or above it.", start.display());
    }
    Ok(start)
}

/// The packages whose `.babelrc` counts.
#[derive(Default)]
pub(crate) struct BabelrcRoots {
    pub is_off: bool,
    /// Without them, it is the project's root alone.
    patterns: Option<Vec<Pattern>>,
}

impl BabelrcRoots {
    /// Lays `babelrc` and `babelrcRoots` over what has been read.
    pub fn read(&mut self, options: &Value, origin: &Origin) -> Result<()> {
        let read = read_some(options, BABELRC_KEYS, |fields| {
            self.is_off = fields.boolean("babelrc")?.map_or(self.is_off, |is_on| !is_on);
            self.patterns = match fields.get("babelrcRoots") {
                None => self.patterns.take(),
                Some(Value::Bool(false)) => Some(Vec::new()),
                Some(Value::Bool(true)) => Some(vec![Pattern::Path(PathBuf::new())]),
                Some(patterns) => Some(Pattern::list(patterns, &origin.folder)?),
            };
            Ok(())
        });
        read.map_err(|error| origin.blame(error))
    }

    pub fn contain_any(&self, folders: &[&Path], project: &Project) -> Result<bool> {
        let Some(patterns) = &self.patterns else { return Ok(folders.contains(&project.root.as_path())) };
        folders
            .iter()
            .try_fold(false, |found, folder| Ok(found || Pattern::any_matches(patterns, Some(folder), project)?))
    }
}
