//! The project's browserslist config: `.browserslistrc`, `browserslist`, or that key of `package.json`.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::error::fail;
use crate::fields::strings;
use crate::project::Project;
use crate::queries::Setting;
use crate::reads::Reads;
use crate::search::{meaningful_lines, read_data};
use crate::targets::Targets;
use crate::{Result, absolute};

/// Where to look, and for which section.
#[derive(Clone, Default)]
pub(crate) struct Search {
    pub is_off: bool,
    /// In place of the nearest.
    pub file: Option<PathBuf>,
    pub env: Option<String>,
}

/// Queries, by the name of their environment. Those outside any section are under `defaults`.
type Sections = Vec<(String, Vec<String>)>;

impl Search {
    /// The targets that `option` names, or else those of the browserslist config for `folder`.
    pub fn targets(&self, option: &Value, folder: &Path, project: &Project, reads: &mut Reads) -> Result<Targets> {
        let setting = Setting { project, folder, env: self.env.as_deref() };
        Targets::read(option, setting, || {
            let fallback = || {
                (!self.is_off && project.is_babel_8()).then(|| (vec!["defaults".into()], "Babel 8's defaults".into()))
            };
            let Some((queries, place)) = self.run(setting, reads)?.or_else(fallback) else {
                return Ok(Targets::default());
            };
            Targets::query(&queries, setting).map_err(|error| error.within(place))
        })
    }

    /// The queries that hold, and where they are from.
    fn run(&self, setting: Setting, reads: &mut Reads) -> Result<Option<(Vec<String>, String)>> {
        let (root, environment) = (setting.folder, &setting.project.environment);
        if self.is_off {
            return Ok(None);
        }
        if let Some(query) = environment.variable("BROWSERSLIST") {
            return Ok(Some((vec![query.into()], "BROWSERSLIST".into())));
        }
        let from_variable = || Some(absolute(&environment.cwd, environment.variable("BROWSERSLIST_CONFIG")?));
        let found = match self.file.clone().or_else(from_variable) {
            Some(file) => match read(&file, reads)? {
                Some(sections) => Some((file, sections)),
                None => fail!("There is no browserslist config in {}.", file.display()),
            },
            None => root.ancestors().find_map(|folder| in_folder(folder, reads).transpose()).transpose()?,
        };
        let Some((file, sections)) = found else { return Ok(None) };
        let env = setting.env_name();
        let section = |wanted: &str| sections.iter().find(|(name, _)| name == wanted);
        Ok(section(env).or(section("defaults")).map(|(_, queries)| (queries.clone(), file.display().to_string())))
    }
}

fn in_folder(folder: &Path, reads: &mut Reads) -> Result<Option<(PathBuf, Sections)>> {
    let mut found: Option<(PathBuf, Sections)> = None;
    for file in ["browserslist", ".browserslistrc", "package.json"].map(|name| folder.join(name)) {
        let Some(sections) = read(&file, reads)? else { continue };
        if let Some((other, _)) = found {
            fail!("Both {} and {} have a browserslist config. Remove one.", other.display(), file.display());
        }
        found = Some((file, sections));
    }
    Ok(found)
}

fn read(file: &Path, reads: &mut Reads) -> Result<Option<Sections>> {
    if !file.ends_with("package.json") {
        return Ok(reads.text(file)?.as_deref().map(parse_sections));
    }
    let section = |name: &str, queries: &Value| match strings(queries) {
        Some(queries) => Ok((name.to_owned(), queries)),
        None => fail!("{}: \"browserslist\" must hold strings, but has {queries}.", file.display()),
    };
    match &read_data(file, reads)?.unwrap_or_default()["browserslist"] {
        Value::Null => Ok(None),
        Value::Object(sections) => sections.iter().map(|(name, queries)| section(name, queries).map(Some)).collect(),
        queries => Ok(Some(vec![section("defaults", queries)?])),
    }
}

fn parse_sections(text: &str) -> Sections {
    let mut sections = vec![("defaults".to_owned(), Vec::new())];
    let mut first_open = 0;
    for line in meaningful_lines(text) {
        if let Some(names) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            first_open = sections.len();
            sections.extend(names.split_whitespace().map(|name| (name.to_owned(), Vec::new())));
        } else {
            sections[first_open..].iter_mut().for_each(|(_, queries)| queries.push(line.trim_matches(',').into()));
        }
    }
    sections
}
