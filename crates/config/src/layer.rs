//! One source of options, flattened: its `extends`, itself, its `env`, then each override and that one's `env`.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use crate::error::fail;
use crate::fields::{Fields, read_fields};
use crate::official::{Item, ItemKind};
use crate::pattern::Pattern;
use crate::project::{BABELRC_KEYS, CALL_KEYS, Project};
use crate::reads::Reads;
use crate::search::read_config;
use crate::settings::Settings;
use crate::{Error, Result};

const NOT_IN_PRESETS: &[&str] = &["extends", "ignore", "only", "targets", "browserslistConfigFile", "browserslistEnv"];

/// Options that apply to a file together or not at all.
pub(crate) struct Layer {
    pub origin: Origin,
    /// Those of the blocks around it too.
    conditions: Vec<Condition>,
    /// `ignore` and `only`.
    filters: Vec<Condition>,
    pub plugins: Vec<Item>,
    pub presets: Vec<Item>,
    /// The block as it was written, for [`Settings::of`].
    pub options: Value,
}

/// Where options were written.
#[derive(Clone)]
pub(crate) struct Origin {
    /// `None` for those of the call.
    pub file: Option<PathBuf>,
    /// What their paths start at.
    pub folder: PathBuf,
    pub is_preset: bool,
}

impl Origin {
    pub fn of_file(file: &Path) -> Self {
        Self { file: Some(file.into()), folder: file.parent().unwrap_or(file).into(), is_preset: false }
    }

    pub fn of_call(folder: &Path) -> Self {
        Self { file: None, folder: folder.into(), is_preset: false }
    }

    pub fn blame(&self, error: Error) -> Error {
        match &self.file {
            Some(file) => error.within(file.display()),
            None => error,
        }
    }
}

#[derive(Clone)]
struct Condition {
    key: &'static str,
    patterns: Vec<Pattern>,
    must_match: bool,
}

impl Layer {
    pub fn applies_to(&self, file: Option<&Path>, project: &Project) -> Result<bool> {
        self.all_hold(&self.conditions, file, project)
    }

    pub fn ignores(&self, file: Option<&Path>, project: &Project) -> Result<bool> {
        self.all_hold(&self.filters, file, project).map(|is_wanted| !is_wanted)
    }

    fn all_hold(&self, conditions: &[Condition], file: Option<&Path>, project: &Project) -> Result<bool> {
        for Condition { key, patterns, must_match } in conditions {
            let matches = Pattern::any_matches(patterns, file, project);
            if matches.map_err(|error| self.origin.blame(error.within(key)))? != *must_match {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Checks a source of options whole, and keeps the layers that the environment leaves active.
pub(crate) struct Flattener<'a> {
    project: &'a Project,
    reads: &'a mut Reads,
    /// The files that are being extended, to catch a cycle.
    open_files: Vec<PathBuf>,
    layers: Vec<Layer>,
}

/// Where a block of options stands.
#[derive(Clone, Copy)]
struct Nesting<'a> {
    origin: &'a Origin,
    conditions: &'a [Condition],
    is_active: bool,
    in_env: bool,
    in_overrides: bool,
}

impl<'a> Flattener<'a> {
    pub fn new(project: &'a Project, reads: &'a mut Reads) -> Self {
        Self { project, reads, open_files: Vec::new(), layers: Vec::new() }
    }

    /// `own_keys` are options at the top that the caller reads itself.
    pub fn flatten(mut self, options: &Value, origin: &Origin, own_keys: &[&str]) -> Result<Vec<Layer>> {
        self.source(options, origin, own_keys, &[])?;
        Ok(self.layers)
    }

    fn source(&mut self, options: &Value, origin: &Origin, own_keys: &[&str], conditions: &[Condition]) -> Result<()> {
        let mut options = options.clone();
        if let Value::Object(object) = &mut options {
            object.retain(|key, _| key != "$schema" && !own_keys.contains(&key.as_str()));
        }
        self.open_files.extend(origin.file.clone());
        let nesting = Nesting { origin, conditions, is_active: true, in_env: false, in_overrides: false };
        self.block(&options, nesting).map_err(|error| origin.blame(error))?;
        self.open_files.pop();
        Ok(())
    }

    fn block(&mut self, options: &Value, outer: Nesting) -> Result<()> {
        read_fields(options, |fields| {
            let origin = outer.origin;
            fields.forbid(CALL_KEYS, "may only be given by the tool that calls shinar, at the top of its options")?;
            fields.forbid(BABELRC_KEYS, "may only be at the top of the call or of babel.config.json")?;
            if origin.is_preset {
                fields.forbid(NOT_IN_PRESETS, "may not be in a preset")?;
            }
            Settings::default().read(fields, origin)?;

            let own = read_conditions(fields, &[("test", true), ("include", true), ("exclude", false)], origin)?;
            let conditions = [outer.conditions, &own].concat();
            let nesting = Nesting { conditions: &conditions, ..outer };
            let layer = Layer {
                origin: origin.clone(),
                conditions: conditions.clone(),
                filters: read_conditions(fields, &[("ignore", false), ("only", true)], origin)?,
                plugins: Item::list(fields.array("plugins")?, ItemKind::Plugin, &origin.folder)?,
                presets: Item::list(fields.array("presets")?, ItemKind::Preset, &origin.folder)?,
                options: options.clone(),
            };
            let extended = fields.string("extends")?;
            if nesting.is_active {
                extended.map_or(Ok(()), |name| self.extend(&name, nesting))?;
                self.layers.push(layer);
            }
            self.inner_blocks(fields, nesting)
        })
    }

    fn inner_blocks(&mut self, fields: &mut Fields, nesting: Nesting) -> Result<()> {
        if nesting.in_env {
            fields.forbid(&["env", "overrides"], "may not be inside \"env\"")?;
        } else if nesting.in_overrides {
            fields.forbid(&["overrides"], "may not be inside \"overrides\"")?;
        }
        for (name, block) in fields.typed("env", "an object", Value::as_object)?.unwrap_or(&Map::new()) {
            let nesting = Nesting { is_active: name == self.project.env_name(), in_env: true, ..nesting };
            self.block(block, nesting).map_err(|error| error.within(format_args!("env.{name}")))?;
        }
        for (index, block) in fields.array("overrides")?.iter().enumerate() {
            let nesting = Nesting { in_overrides: true, ..nesting };
            self.block(block, nesting).map_err(|error| error.within(format_args!("overrides[{index}]")))?;
        }
        Ok(())
    }

    fn extend(&mut self, name: &str, nesting: Nesting) -> Result<()> {
        let found = read_config(name, &nesting.origin.folder, self.reads)?;
        let (options, (file, _)) = (self.project.options_of(&found)?, found);
        if self.open_files.contains(&file) {
            fail!("\"extends\" makes a cycle: {} comes to extend itself.", file.display());
        }
        self.source(&options, &Origin::of_file(&file), &[], nesting.conditions)
    }
}

fn read_conditions(fields: &mut Fields, keys: &[(&'static str, bool)], origin: &Origin) -> Result<Vec<Condition>> {
    let read = |&(key, must_match): &(&'static str, bool)| {
        let patterns = Pattern::list(fields.get(key)?, &origin.folder).map_err(|error| error.within(key));
        Some(patterns.map(|patterns| Condition { key, patterns, must_match }))
    };
    keys.iter().filter_map(read).collect()
}
