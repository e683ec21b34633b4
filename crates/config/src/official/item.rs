//! An entry of `plugins` or `presets`, and what its name stands for.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::{Value, json};
use shinar_transform::{Transform, Transforms};

use crate::code::text;
use crate::error::{fail, suggestion};
use crate::fields::one_or_many;
use crate::project::Project;
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ItemKind {
    Plugin,
    Preset,
}

#[derive(Clone)]
pub(crate) struct Item {
    kind: ItemKind,
    /// The whole name of the package, the path as it was written, or the name of the function.
    pub name: String,
    /// The function or object, once it is loaded. What is built in need never be.
    code: Value,
    /// Babel's `{ request, resolved }`, if it was given by name.
    file: Value,
    /// An object, `null`, or `false` to turn the item off.
    pub options: Value,
    /// Stands for the options, if they were written in JavaScript. The plugin gets that very object.
    options_handle: Value,
    /// Tells two uses of one plugin apart.
    instance: Option<String>,
    /// Where its name is resolved from.
    pub folder: PathBuf,
    /// Whether it runs from its package, though one of its name is built in.
    pub is_from_package: bool,
    /// If it comes from `loadOptions`: those of its transforms that the caller has left in the list. A preset is then
    /// listed among the plugins.
    pub kept: Option<Transforms>,
}

#[derive(Clone, Copy)]
pub(super) enum Official {
    Preset(Preset),
    Transform(Transform),
    /// A package that only switches on this plugin of the parser.
    Syntax(&'static str),
    Runtime,
}

#[derive(Clone, Copy)]
pub(super) enum Preset {
    Env,
    React,
    TypeScript,
    Flow,
    Jest,
}

const PRESETS: &[(&str, Preset)] =
    &[("env", Preset::Env), ("react", Preset::React), ("typescript", Preset::TypeScript), ("flow", Preset::Flow)];

/// What others make, and most projects run on every file of a test or a development server.
const THIRD_PARTY: &[(&str, Official)] = &[
    ("babel-preset-jest", Official::Preset(Preset::Jest)),
    (Transform::JestHoist.name(), Official::Transform(Transform::JestHoist)),
    (Transform::ReactRefresh.name(), Official::Transform(Transform::ReactRefresh)),
];

/// The packages `@babel/plugin-syntax-*`.
const SYNTAX: &[(&str, &str)] = &[
    ("async-generators", "asyncGenerators"),
    ("bigint", "bigInt"),
    ("class-properties", "classProperties"),
    ("class-static-block", "classStaticBlock"),
    ("decorators", "decorators"),
    ("dynamic-import", "dynamicImport"),
    ("explicit-resource-management", "explicitResourceManagement"),
    ("export-default-from", "exportDefaultFrom"),
    ("export-namespace-from", "exportNamespaceFrom"),
    ("flow", "flow"),
    ("import-assertions", "importAssertions"),
    ("import-attributes", "importAttributes"),
    ("import-defer", "deferredImportEvaluation"),
    ("import-meta", "importMeta"),
    ("import-source", "sourcePhaseImports"),
    ("json-strings", "jsonStrings"),
    ("jsx", "jsx"),
    ("logical-assignment-operators", "logicalAssignment"),
    ("module-string-names", "moduleStringNames"),
    ("nullish-coalescing-operator", "nullishCoalescingOperator"),
    ("numeric-separator", "numericSeparator"),
    ("object-rest-spread", "objectRestSpread"),
    ("optional-catch-binding", "optionalCatchBinding"),
    ("optional-chaining", "optionalChaining"),
    ("private-property-in-object", "privateIn"),
    ("top-level-await", "topLevelAwait"),
    ("typescript", "typescript"),
    ("unicode-sets-regex", "regexpUnicodeSets"),
];

/// The transforms that had a package `proposal-*` before they were standard.
const ONCE_PROPOSALS: &[Transform] = &[
    Transform::AsyncGeneratorFunctions,
    Transform::ClassProperties,
    Transform::ClassStaticBlock,
    Transform::DuplicateNamedCapturingGroupsRegex,
    Transform::DynamicImport,
    Transform::ExplicitResourceManagement,
    Transform::ExportNamespaceFrom,
    Transform::JsonStrings,
    Transform::LogicalAssignmentOperators,
    Transform::NullishCoalescingOperator,
    Transform::NumericSeparator,
    Transform::ObjectRestSpread,
    Transform::OptionalCatchBinding,
    Transform::OptionalChaining,
    Transform::PrivateMethods,
    Transform::PrivatePropertyInObject,
    Transform::RegexpModifiers,
    Transform::UnicodePropertyRegex,
    Transform::UnicodeSetsRegex,
];

/// The name of a transform after `@babel/plugin-`, and its older one if it has one.
pub(super) fn names_of(transform: Transform) -> impl Iterator<Item = String> {
    let older = ONCE_PROPOSALS.contains(&transform).then(|| transform.name().replacen("transform-", "proposal-", 1));
    [transform.name().into()].into_iter().chain(older)
}

static PACKAGES: LazyLock<Vec<(String, Official)>> = LazyLock::new(|| {
    let presets = PRESETS.iter().map(|&(name, preset)| (format!("@babel/preset-{name}"), Official::Preset(preset)));
    let transforms =
        Transform::ALL.iter().flat_map(|&it| names_of(it).map(move |name| (name, Official::Transform(it))));
    let syntax = SYNTAX.iter().map(|&(name, plugin)| (format!("syntax-{name}"), Official::Syntax(plugin)));
    let all = transforms.chain(syntax).chain([("transform-runtime".into(), Official::Runtime)]);
    let others = THIRD_PARTY.iter().map(|&(name, official)| (name.into(), official));
    all.map(|(name, official)| (format!("@babel/plugin-{name}"), official)).chain(presets).chain(others).collect()
});

impl Official {
    pub(super) fn named(package: &str) -> Option<Self> {
        PACKAGES.iter().find(|(known, _)| known == package).map(|&(_, official)| official)
    }
}

/// Whether shinar does the work of a package of Babel's natively.
pub fn is_built_in(package: &str) -> bool {
    Official::named(package).is_some()
}

/// The module that the name of a plugin or preset stands for.
pub fn whole_name(name: &str, is_preset: bool) -> String {
    if is_preset { ItemKind::Preset } else { ItemKind::Plugin }.expand(name)
}

impl ItemKind {
    fn word(self) -> &'static str {
        if self == Self::Plugin { "plugin" } else { "preset" }
    }

    /// Babel's shorthands: `x` is `babel-plugin-x`, `@babel/x` is `@babel/plugin-x`, and so on.
    fn expand(self, name: &str) -> String {
        let word = self.word();
        if let Some(exact) = name.strip_prefix("module:") {
            return exact.into();
        }
        match name.split_once('/') {
            None if name.starts_with('@') => format!("{name}/babel-{word}"),
            None if !name.starts_with(&format!("babel-{word}-")) => format!("babel-{word}-{name}"),
            Some((scope, rest)) if !scope.starts_with('@') || rest.contains('/') => name.into(),
            Some(("@babel", rest)) if !rest.starts_with(&format!("{word}-")) => format!("@babel/{word}-{rest}"),
            Some((scope, rest)) if scope != "@babel" && !rest.contains(&format!("babel-{word}")) => {
                format!("{scope}/babel-{word}-{rest}")
            }
            _ => name.into(),
        }
    }
}

impl Item {
    pub fn list(entries: &[Value], kind: ItemKind, folder: &Path) -> Result<Vec<Self>> {
        entries.iter().map(|entry| Self::read(entry, kind, folder)).collect()
    }

    /// An entry from JavaScript is `{ "$item": entry, "options": handle }`, and may have a `dirname`, a `file` and `kept`.
    fn read(outer: &Value, kind: ItemKind, folder: &Path) -> Result<Self> {
        let (word, entry) = (kind.word(), outer.get("$item").unwrap_or(outer));
        let (target, options, instance) = match one_or_many(entry) {
            [target] => (target, &Value::Null, None),
            [target, options] | [target, options, Value::Null] => (target, options, None),
            [target, options, Value::String(instance)] => (target, options, Some(instance.clone())),
            _ => fail!("A {word} must be a name, or [name, options], but is {entry}."),
        };
        let (name, code, file) = match target {
            Value::String(name) => (kind.expand(name), Value::Null, json!({ "request": name })),
            _ if ["$handle", "plugins", "presets"].iter().any(|key| target.get(key).is_some()) => {
                let name = target["name"].as_str().map_or_else(|| format!("inline {word}"), str::to_owned);
                (name, target.clone(), outer["file"].clone())
            }
            Value::Object(_) => fail!(
                "{target} is no {word}. If these are options, put them in brackets with the name: [\"name\", {target}]."
            ),
            _ => fail!("A {word} must be a name, a function or [name, options], but is {entry}."),
        };
        if !matches!(options, Value::Null | Value::Bool(false) | Value::Object(_)) {
            fail!("{name}: Expected an object of options, but found {options}.");
        }
        let folder = outer["dirname"].as_str().map_or(folder, Path::new).into();
        Ok(Self {
            kind,
            name,
            code,
            file,
            options: options.clone(),
            options_handle: outer["options"].clone(),
            instance,
            folder,
            is_from_package: false,
            kept: outer["kept"]
                .as_array()
                .map(|names| names.iter().filter_map(|it| Transform::from_name(it.as_str()?)).collect()),
        })
    }

    /// Loads the items of one list, which is the only way to know whether two are the same.
    pub fn load_all(items: &[Self], project: &Project) -> Result<Vec<Self>> {
        let mut loaded: Vec<Self> = Vec::new();
        for item in items {
            let item = item.clone().load(project)?;
            if loaded.iter().any(|other| other.is_same_as(&item)) {
                fail!("Duplicate {}: \"{}\" is in the list twice.", item.kind.word(), item.name);
            }
            loaded.push(item);
        }
        Ok(loaded)
    }

    fn load(mut self, project: &Project) -> Result<Self> {
        if self.code.is_null() && !self.is_built_in() {
            let request = json!({ "ask": "module", "name": self.name, "dirname": text(&self.folder) });
            let mut module = project.environment.ask(&request).map_err(|error| error.within(&self.name))?;
            if module.is_null() {
                return Err(self.missing());
            }
            // A path may lead to an official package.
            self.name = module["official"].as_str().map_or(self.name, str::to_owned);
            (self.code, self.file["resolved"]) = (module["code"].take(), module["file"].take());
        }
        let is_preset = Official::named(&self.name).map(|official| matches!(official, Official::Preset(_)));
        match is_preset {
            Some(true) if self.kind == ItemKind::Plugin && self.kept.is_none() => {
                fail!("\"{}\" belongs in \"presets\".", self.name)
            }
            Some(false) if self.kind == ItemKind::Preset => fail!("\"{}\" belongs in \"plugins\".", self.name),
            _ => Ok(self),
        }
    }

    fn missing(&self) -> Error {
        let (word, name, folder) = (self.kind.word(), &self.name, self.folder.display());
        let hint = suggestion(&name.replacen("babel-", "@babel/", 1), PACKAGES.iter().map(|(known, _)| known));
        Error(format!("Cannot find the {word} \"{name}\" from {folder}.{hint}"))
    }

    pub fn is_built_in(&self) -> bool {
        !self.is_from_package && is_built_in(&self.name)
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let is_same_code = match self.is_built_in() {
            true => self.name == other.name,
            false => self.code == other.code,
        };
        is_same_code && self.instance == other.instance
    }

    /// Its file, or else its name.
    pub fn place(&self) -> &str {
        self.file["resolved"].as_str().unwrap_or(&self.name)
    }

    /// Has Node call the factory. A preset gives its options, and a plugin `{ plugin, inherits }`.
    pub fn call(&self, context: Value, project: &Project) -> Result<Value> {
        let request = json!({ "ask": self.kind.word(), "item": self.to_json(), "context": context });
        project.environment.ask(&request).map_err(|error| error.within(&self.name))
    }

    pub fn to_json(&self) -> Value {
        let options = if self.options_handle.is_null() { &self.options } else { &self.options_handle };
        json!({
            "name": self.name, "code": self.code, "file": self.file, "options": options, "instance": self.instance,
            "dirname": text(&self.folder),
        })
    }
}
