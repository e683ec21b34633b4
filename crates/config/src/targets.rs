//! The engines that the output has to run on, and the tables of what they have.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

use crate::Result;
use crate::error::fail;
use crate::fields::{Fields, describe, read_fields, strings};
use crate::queries::Setting;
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
    pub fn read(option: &Value, setting: Setting, configured: impl FnOnce() -> Result<Self>) -> Result<Self> {
        let targets = match (option, strings(option)) {
            (Value::Null, _) => return configured(),
            (_, Some(queries)) => Self::query(&queries, setting),
            (Value::Object(_), _) => read_fields(option, |fields| Self::read_object(fields, setting, configured)),
            _ => fail!("\"targets\" must be a query, an array of queries or an object, but is {}.", describe(option)),
        };
        targets.map_err(|error| error.within("targets"))
    }

    fn read_object(fields: &mut Fields, setting: Setting, configured: impl FnOnce() -> Result<Self>) -> Result<Self> {
        #[derive(Clone, Copy, PartialEq)]
        enum Modules {
            Any,
            All,
            Intersect,
        }
        let mut named = BTreeMap::new();
        for &engine in ENGINES {
            if engine == "node" && fields.get(engine).is_some_and(|value| *value == "current" || *value == true) {
                named.extend(Self::query(&["current node".into()], setting)?.0);
            } else if let Some(version) = fields.typed(engine, "a version, such as \"10.3\"", Version::of)? {
                named.insert(engine, version);
            }
        }
        // preset-env takes this for its `forceAllTransforms`.
        fields.accept(&["uglify"]);
        let if_true = if setting.project.is_babel_8() { Modules::Intersect } else { Modules::All };
        let choices = [("false", Modules::Any), ("true", if_true), ("intersect", Modules::Intersect)];
        let modules = fields.choice("esmodules", &choices)?.unwrap_or(Modules::Any);
        let mut targets = match fields.typed("browsers", "a query or an array of queries", strings)? {
            _ if modules == Modules::All => Self::default(),
            Some(queries) => Self::query(&queries, setting)?,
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
            self.0.extend(ENGINES.iter().filter_map(|&engine| Some((engine, support.since(engine)?))));
        }
        // This table has browserslist's name for one engine.
        let since = |engine| support.since(if engine == "opera_mobile" { "op_mob" } else { engine });
        self.0.retain(|&engine, version| since(engine).inspect(|&since| *version = since.max(*version)).is_some());
    }

    pub fn query(queries: &[String], setting: Setting) -> Result<Self> {
        let mut targets = Self::default();
        for (name, version) in setting.browsers(queries)? {
            let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name.as_str(), |(_, name)| name);
            if let (Some(engine), Some(version)) = (ENGINES.iter().find(|&&it| it == name), Version::parse(&version)) {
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

impl fmt::Display for Targets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let engines: Vec<_> = self.0.iter().map(|(engine, version)| format!("{engine} {version}")).collect();
        f.write_str(&if engines.is_empty() { "ES5".into() } else { engines.join(", ") })
    }
}
