//! From browserslist queries to the browsers that they stand for.
//!
//! The project's own browserslist has the answer, so that shinar agrees with its other tools. The built-in data serves
//! projects that have none, and queries that only name versions, which mean the same whatever the data.

use std::path::Path;

use serde_json::json;

use crate::Result;
use crate::code::text;
use crate::error::fail;
use crate::fields::strings;
use crate::project::Project;
use crate::targets::Version;

/// A name and a version, as browserslist spells them.
pub(crate) type Browser = (String, String);

/// What a query is read against.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub project: &'a Project,
    /// Where shared configs and statistics are looked for.
    pub folder: &'a Path,
    /// The option `browserslistEnv`.
    pub env: Option<&'a str>,
}

/// One query of a list.
struct Part {
    /// In lower case, but for the name of a package.
    words: Vec<String>,
    is_negated: bool,
    /// Whether `and` joins it to those before it.
    narrows: bool,
}

impl Setting<'_> {
    pub fn browsers(self, queries: &[String]) -> Result<Vec<Browser>> {
        let parts = split(queries);
        let names_versions = parts.iter().all(|part| part.is_version() && !part.is_negated && !part.narrows);
        if names_versions && let Ok(browsers) = self.combine(&parts, true, 0) {
            return Ok(browsers);
        }
        let found = match self.ask_installed(queries) {
            Ok(None) => self.combine(&parts, names_versions, 0),
            answer => answer.map(Option::unwrap_or_default),
        };
        found.or_else(|error| fail!("Cannot use the browserslist query \"{}\": {error}", queries.join(", ")))
    }

    pub fn env_name(&self) -> &str {
        let variable = |name| self.project.environment.variable(name);
        self.env.or_else(|| variable("BROWSERSLIST_ENV")).or_else(|| variable("NODE_ENV")).unwrap_or("production")
    }

    fn ask_installed(self, queries: &[String]) -> Result<Option<Vec<Browser>>> {
        let Self { project, folder, .. } = self;
        let may_have_it = project.installed_major("browserslist").is_some() || project.has_plug_and_play();
        if !may_have_it || !project.environment.evaluator.as_ref().is_some_and(|node| node.is_available()) {
            return Ok(None);
        }
        let request = json!({
            "ask": "browsers", "queries": queries, "env": self.env_name(), "dirname": text(folder),
            "root": text(&project.root),
        });
        let split = |browser: &String| browser.split_once(' ').map(|(name, version)| (name.into(), version.into()));
        Ok(strings(&project.environment.ask(&request)?).map(|browsers| browsers.iter().filter_map(split).collect()))
    }

    /// With `is_exact`, a version that is newer than the data stays as it is, since no other part has to find it.
    fn combine(self, parts: &[Part], is_exact: bool, depth: usize) -> Result<Vec<Browser>> {
        if parts.first().is_some_and(|part| part.is_negated) {
            fail!("It cannot start with \"not\".");
        }
        let mut browsers = Vec::new();
        for part in parts {
            let own = self.resolve(part, is_exact, depth)?;
            if part.is_negated || part.narrows {
                browsers.retain(|browser| own.contains(browser) != part.is_negated);
            } else {
                browsers.extend(own);
            }
        }
        Ok(browsers)
    }

    fn resolve(self, part: &Part, is_exact: bool, depth: usize) -> Result<Vec<Browser>> {
        const MAX_DEPTH: usize = 16;
        let node_version = self.project.environment.node_version.as_ref();
        match &part.words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["extends", package] if depth > MAX_DEPTH => fail!("\"{package}\" extends itself."),
            ["extends", package] => return self.combine(&split(&self.shared(package)?), false, depth + 1),
            // Left to itself, browserslist would start whichever Node is on the path.
            ["current", "node"] if node_version.is_some() => {
                return Ok(vec![("node".into(), node_version.cloned().unwrap_or_default())]);
            }
            [.., "stats"] => fail!("Statistics need the package browserslist. Run `npm install -D browserslist`."),
            _ => {}
        }
        let Some((name, version)) = part.oldest_version() else { return built_in(&part.words.join(" ")) };
        let spelled = |text: &str| match name == "electron" && !text.contains('.') && Version::parse(text).is_some() {
            true => format!("{text}.0"),
            false => text.to_owned(),
        };
        let words = part.words.iter().map(|word| word.split('-').map(spelled).collect::<Vec<_>>().join("-"));
        let known = built_in(&words.collect::<Vec<_>>().join(" "));
        let is_newer = |sign| built_in(&format!("{name} {sign} {}", spelled(version))).is_ok_and(|it| it.is_empty());
        let is_unknown = known.as_ref().map_or(true, Vec::is_empty);
        if !is_unknown || !is_newer(if part.words[1] == ">" { ">" } else { ">=" }) {
            return known;
        }
        let mut newest = built_in(&format!("last 1 {name} version"))?;
        // Electron comes as a version of Chrome.
        if is_exact && name != "electron" {
            newest.iter_mut().for_each(|browser| browser.1 = version.into());
        }
        Ok(if part.is_negated { Vec::new() } else { newest })
    }

    /// The queries of a shared config.
    fn shared(self, package: &str) -> Result<Vec<String>> {
        // As in browserslist, a query cannot run just any module.
        let unscoped = package.strip_prefix('@').and_then(|it| it.split_once('/')).map_or(package, |(_, name)| name);
        let is_config = unscoped.starts_with("browserslist-config") || unscoped.contains("/browserslist-config");
        if !is_config || unscoped.contains("..") || package.starts_with(['.', '/']) {
            fail!("\"extends\" must name a package whose name starts with \"browserslist-config\".");
        }
        let request = json!({ "ask": "queries", "name": package, "dirname": text(self.folder) });
        let exported = self.project.environment.ask(&request)?;
        let section = || exported.get(self.env_name()).unwrap_or(&exported["defaults"]);
        match strings(if exported.is_object() { section() } else { &exported }) {
            Some(queries) => Ok(queries),
            None => fail!("\"{package}\" must export an array of queries, or an object of such arrays."),
        }
    }
}

fn built_in(query: &str) -> Result<Vec<Browser>> {
    match browserslist::resolve(&[query], &browserslist::Opts { mobile_to_desktop: true, ..Default::default() }) {
        Ok(browsers) => Ok(browsers.iter().map(|it| (it.name().into(), it.version().into())).collect()),
        Err(error) => fail!("{error}."),
    }
}

impl Part {
    /// The browser and the version of `chrome 90`, `chrome 90-95`, `chrome >= 90` or `chrome > 90`.
    fn oldest_version(&self) -> Option<(&str, &str)> {
        let (name, version) = match &self.words[..] {
            [name, version] => (name, version),
            [name, sign, version] if sign.starts_with('>') => (name, version),
            _ => return None,
        };
        let is_browser = name.starts_with(char::is_alphabetic) && !["since", "baseline"].contains(&name.as_str());
        (is_browser && Version::parse(version).is_some()).then_some((name, version.split('-').next()?))
    }

    fn is_version(&self) -> bool {
        self.oldest_version().is_some() || self.words == ["current", "node"]
    }
}

fn split(queries: &[String]) -> Vec<Part> {
    let part = |narrows| Part { words: Vec::new(), is_negated: false, narrows };
    let mut parts = Vec::new();
    for query in queries.iter().flat_map(|query| query.split(',')) {
        let mut current = part(false);
        for word in query.replace('>', " > ").replace("> =", ">= ").split_whitespace() {
            match word.to_lowercase().as_str() {
                _ if current.words == ["extends"] => current.words.push(word.into()),
                joint @ ("and" | "or") => parts.push(std::mem::replace(&mut current, part(joint == "and"))),
                "not" if current.words.is_empty() => current.is_negated = true,
                lowercase => current.words.push(lowercase.into()),
            }
        }
        parts.push(current);
    }
    parts.retain(|part| !part.words.is_empty());
    parts
}
