//! The engines that the output has to run on, and the tables of what they have.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

use crate::Result;
use crate::error::fail;
use crate::fields::{Fields, describe, read_fields, strings};
use crate::project::Project;
use crate::search::meaningful_lines;

const ENGINES: &[&str] = &[
    "android",
    "chrome",
    "deno",
    "edge",
    "electron",
    "firefox",
    "ie",
    "ios",
    "node",
    "opera",
    "opera_mobile",
    "rhino",
    "safari",
    "samsung",
];

/// The engines that browserslist calls otherwise.
const ALIASES: &[(&str, &str)] =
    &[("and_chr", "chrome"), ("and_ff", "firefox"), ("ie_mob", "ie"), ("ios_saf", "ios"), ("op_mob", "opera_mobile")];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Version(pub [u32; 3]);

impl Version {
    /// Safari's Technology Preview, which is after every release.
    const PREVIEW: Self = Self([u32::MAX; 3]);

    /// Reads `10`, `10.3` or `10.3.1`. Of a range such as `10.0-10.2` or `^7.1.0`, it is the start.
    pub fn parse(text: &str) -> Option<Self> {
        if text.eq_ignore_ascii_case("tp") {
            return Some(Self::PREVIEW);
        }
        let mut numbers = [0; 3];
        let start = text.trim_start_matches(['^', '~', 'v', '>', '=', ' ']).split('-').next()?;
        for (index, part) in start.split('.').enumerate() {
            *numbers.get_mut(index)? = part.parse().ok()?;
        }
        Some(Self(numbers))
    }

    /// From a string or a number.
    pub fn of(value: &Value) -> Option<Self> {
        Self::parse(&value.as_str().map_or_else(|| value.to_string(), str::to_owned))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            _ if *self == Self::PREVIEW => f.write_str("tp"),
            [major, 0, 0] => write!(f, "{major}"),
            [major, minor, 0] => write!(f, "{major}.{minor}"),
            [major, minor, patch] => write!(f, "{major}.{minor}.{patch}"),
        }
    }
}

/// The first version of each engine that has a feature, as in `chrome=46 node=5`.
#[derive(Clone, Copy)]
pub(crate) struct Support(pub &'static str);

impl Support {
    fn since(self, engine: &str) -> Option<Version> {
        let find = |engine| self.0.split(' ').find_map(|pair| pair.strip_prefix(engine)?.strip_prefix('='));
        Version::parse(find(engine).or_else(|| find("chrome").filter(|_| engine == "android"))?)
    }

    fn covers(self, engine: &str, version: Version) -> bool {
        self.since(engine).is_some_and(|since| since <= version)
    }
}

/// The rows of a file in `data/`: a name, and the rest of the line.
pub(crate) fn rows(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    meaningful_lines(table).map(|line| line.split_once(' ').unwrap_or((line, "")))
}

/// The oldest version of each engine. None at all stands for any engine with ES5.
#[derive(Clone, Debug, Default)]
pub(crate) struct Targets(BTreeMap<&'static str, Version>);

impl Targets {
    /// Reads any form of the option `targets`. `configured` gives the queries to use if it names no engine.
    pub fn read(option: &Value, project: &Project, configured: impl FnOnce() -> Result<Self>) -> Result<Self> {
        let targets = match (option, strings(option)) {
            (Value::Null, _) => return configured(),
            (_, Some(queries)) => Self::query(&queries, project),
            (Value::Object(_), _) => read_fields(option, |fields| Self::read_object(fields, project, configured)),
            _ => fail!("\"targets\" must be a query, an array of queries or an object, but is {}.", describe(option)),
        };
        targets.map_err(|error| error.within("targets"))
    }

    fn read_object(fields: &mut Fields, project: &Project, configured: impl FnOnce() -> Result<Self>) -> Result<Self> {
        #[derive(Clone, Copy, PartialEq)]
        enum Modules {
            Any,
            All,
            Intersect,
        }
        let mut named = BTreeMap::new();
        for &engine in ENGINES {
            if engine == "node" && fields.get(engine).is_some_and(|value| *value == "current" || *value == true) {
                named.extend(Self::query(&["current node".into()], project)?.0);
            } else if let Some(version) = fields.typed(engine, "a version, such as \"10.3\"", Version::of)? {
                named.insert(engine, version);
            }
        }
        // preset-env takes this for its `forceAllTransforms`.
        fields.accept(&["uglify"]);
        let choices = [("false", Modules::Any), ("true", Modules::All), ("intersect", Modules::Intersect)];
        let modules = fields.choice("esmodules", &choices)?.unwrap_or(Modules::Any);
        let mut targets = match fields.typed("browsers", "a query or an array of queries", strings)? {
            _ if modules == Modules::All => Self::default(),
            Some(queries) => Self::query(&queries, project)?,
            None if named.is_empty() => configured()?,
            None => Self::default(),
        };
        if modules != Modules::Any {
            targets.keep_those_with_modules();
        }
        targets.0.extend(named);
        Ok(targets)
    }

    fn keep_those_with_modules(&mut self) {
        let support = Support(rows(include_str!("../data/modules.txt")).next().unwrap_or_default().1);
        if self.0.is_empty() {
            self.0.extend(ENGINES.iter().map(|&engine| (engine, Version([0; 3]))));
        }
        self.0
            .retain(|engine, version| support.since(engine).inspect(|&since| *version = since.max(*version)).is_some());
    }

    /// Asks browserslist.
    pub fn query(queries: &[String], project: &Project) -> Result<Self> {
        let mut targets = Self::default();
        let queries = write_out(queries, project, 0)?;
        let mut parts: Vec<_> = queries.iter().map(String::as_str).collect();
        if let Some(part) = parts.iter().find(|part| part.ends_with(" stats")) {
            fail!("The browserslist query \"{part}\" is not supported yet. Write out the browsers that it stands for.");
        }
        // Left to itself, browserslist would start whichever Node is on the path.
        if let Some(version) = project.environment.node_version.as_deref().and_then(Version::parse)
            && parts.extract_if(.., |part| part.eq_ignore_ascii_case("current node")).count() > 0
        {
            targets.0.insert("node", version);
        }
        parts.retain(|part| !part.is_empty());
        if parts.is_empty() {
            return Ok(targets);
        }
        let options = browserslist::Opts { mobile_to_desktop: true, ..Default::default() };
        let browsers = match browserslist::resolve(&parts, &options) {
            Ok(browsers) => browsers,
            Err(error) => fail!("Cannot use the browserslist query \"{}\": {error}.", parts.join(", ")),
        };
        for browser in browsers {
            let name =
                ALIASES.iter().find(|(alias, _)| *alias == browser.name()).map_or(browser.name(), |(_, name)| name);
            if let (Some(engine), Some(version)) =
                (ENGINES.iter().find(|&&it| it == name), Version::parse(browser.version()))
            {
                targets.0.entry(engine).and_modify(|oldest| *oldest = version.min(*oldest)).or_insert(version);
            }
        }
        Ok(targets)
    }

    /// As `api.targets()` gives them.
    pub fn to_json(&self) -> Value {
        let spell = |version @ Version([major, minor, patch])| match version {
            Version::PREVIEW => version.to_string(),
            _ => format!("{major}.{minor}.{patch}"),
        };
        self.0.iter().map(|(&engine, &version)| (engine, spell(version))).collect()
    }

    /// Whether any of them lacks a feature.
    pub fn lack(&self, support: Support) -> bool {
        self.0.is_empty() || self.0.iter().any(|(engine, &version)| !support.covers(engine, version))
    }

    /// Those that lack a feature, as people write them.
    pub fn lacking(&self, support: Support) -> Vec<String> {
        if self.0.is_empty() {
            return vec!["ES5, the default target,".into()];
        }
        let title = |(&engine, version): (&&str, _)| match engine {
            "ie" => format!("IE {version}"),
            "ios" => format!("iOS {version}"),
            "opera_mobile" => format!("Opera Mobile {version}"),
            _ => format!("{}{} {version}", engine[..1].to_uppercase(), &engine[1..]),
        };
        self.0.iter().filter(|&(engine, &version)| !support.covers(engine, version)).map(title).collect()
    }
}

/// Single queries, with those of a shared config in the place of each `extends`.
fn write_out(queries: &[String], project: &Project, depth: usize) -> Result<Vec<String>> {
    const MAX_DEPTH: usize = 16;
    let mut parts = Vec::new();
    for part in queries.iter().flat_map(|query| query.split(',')).map(str::trim) {
        let Some(package) = part.strip_prefix("extends ").map(str::trim) else {
            parts.push(part.into());
            continue;
        };
        // As in browserslist, a query cannot run just any module.
        let unscoped = package.strip_prefix('@').and_then(|it| it.split_once('/')).map_or(package, |(_, name)| name);
        let is_config = unscoped.starts_with("browserslist-config") || unscoped.contains("/browserslist-config");
        if !is_config || unscoped.contains("..") || package.starts_with(['.', '/']) {
            fail!("\"{part}\" must name a package whose name starts with \"browserslist-config\".");
        }
        match strings(&project.shared_queries(package)?) {
            _ if depth > MAX_DEPTH => fail!("\"{part}\" makes a cycle."),
            Some(shared) => parts.extend(write_out(&shared, project, depth + 1)?),
            None => fail!("\"{package}\" must export an array of queries, or an object of such arrays."),
        }
    }
    Ok(parts)
}

impl fmt::Display for Targets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let engines: Vec<_> = self.0.iter().map(|(engine, version)| format!("{engine} {version}")).collect();
        f.write_str(&if engines.is_empty() { "ES5".into() } else { engines.join(", ") })
    }
}
