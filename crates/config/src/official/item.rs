//! An entry of `plugins` or `presets`, and what its name stands for.

use serde_json::Value;
use shinar_transform::Transform;

use crate::Result;
use crate::error::{fail, suggestion};
use crate::fields::{describe, one_or_many};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ItemKind {
    Plugin,
    Preset,
}

pub(crate) struct Item {
    kind: ItemKind,
    /// The whole name of the package, or the path as it was written.
    pub name: String,
    /// An object, `null`, or `false` to turn the item off.
    pub options: Value,
    /// Tells two uses of one plugin apart.
    instance: Option<String>,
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
}

const PRESETS: &[(&str, Preset)] =
    &[("env", Preset::Env), ("react", Preset::React), ("typescript", Preset::TypeScript), ("flow", Preset::Flow)];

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

fn packages(kind: ItemKind) -> Vec<(String, Official)> {
    if kind == ItemKind::Preset {
        return PRESETS
            .iter()
            .map(|&(name, preset)| (format!("@babel/preset-{name}"), Official::Preset(preset)))
            .collect();
    }
    let transforms =
        Transform::ALL.iter().flat_map(|&it| names_of(it).map(move |name| (name, Official::Transform(it))));
    let syntax = SYNTAX.iter().map(|&(name, plugin)| (format!("syntax-{name}"), Official::Syntax(plugin)));
    let all = transforms.chain(syntax).chain([("transform-runtime".into(), Official::Runtime)]);
    all.map(|(name, official)| (format!("@babel/plugin-{name}"), official)).collect()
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
    pub fn list(entries: &[Value], kind: ItemKind) -> Result<Vec<Self>> {
        let mut items: Vec<Self> = Vec::new();
        for entry in entries {
            let item = Self::read(entry, kind)?;
            if items.iter().any(|other| other.is_same_as(&item)) {
                fail!("Duplicate {}: \"{}\" is in the list twice.", kind.word(), item.name);
            }
            items.push(item);
        }
        Ok(items)
    }

    fn read(entry: &Value, kind: ItemKind) -> Result<Self> {
        let word = kind.word();
        let (name, options, instance) = match one_or_many(entry) {
            [name] => (name, &Value::Null, None),
            [name, options] => (name, options, None),
            [name, options, Value::String(instance)] => (name, options, Some(instance.clone())),
            _ => fail!("A {word} must be a name, or [name, options], but is {entry}."),
        };
        match name {
            Value::String(name) => Ok(Self { kind, name: kind.expand(name), options: options.clone(), instance }),
            _ if ["$function", "visitor", "plugins", "presets"].iter().any(|key| name.get(key).is_some()) => {
                let name = name["name"].as_str().map_or_else(|| describe(name), |name| format!("\"{name}\""));
                fail!("A {word} that is JavaScript is not supported yet: {name}. Give Babel's official ones by name.")
            }
            Value::Object(_) => {
                fail!(
                    "{name} is no {word}. If these are options, put them in brackets with the name: [\"name\", {name}]."
                )
            }
            _ => fail!("A {word} must be a name, or [name, options], but is {entry}."),
        }
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self.name == other.name && self.instance == other.instance
    }

    pub(super) fn official(&self) -> Result<Official> {
        let (word, name) = (self.kind.word(), &self.name);
        let packages = packages(self.kind);
        if let Some(&(_, official)) = packages.iter().find(|(known, _)| known == name) {
            return Ok(official);
        }
        let hint = suggestion(&name.replacen("babel-", "@babel/", 1), packages.iter().map(|(known, _)| known));
        if name.starts_with("@babel/") {
            fail!("The {word} \"{name}\" is unknown or not supported yet.{hint}");
        }
        fail!("The {word} \"{name}\" is not one of Babel's own, and JavaScript {word}s are not supported yet.{hint}")
    }
}
