//! The constructors that values of a type have at run time: `"a" | number[]` gives `String` and `Array`.

use shinar_ast::{Kind, Op};
use smallvec::{SmallVec, smallvec};

use super::Types;
use super::members::{Value, signatures};
use super::scope::Type;

/// Names of constructors, `null` or [`UNKNOWN`], each once.
pub type Constructors = SmallVec<[&'static str; 4]>;

pub const UNKNOWN: &str = "Unknown";

/// The global constructor of this name, if Vue checks against it.
pub fn constructor(name: &str) -> Option<&'static str> {
    [
        "String", "Number", "Boolean", "Array", "Function", "Object", "Set", "Map", "WeakSet", "WeakMap", "Date",
        "Promise", "Error",
    ]
    .into_iter()
    .find(|&known| known == name)
}

/// A part of an intersection that is not understood can only narrow the rest.
fn joined(parts: impl Iterator<Item = Constructors>, is_union: bool) -> Constructors {
    let mut all = Constructors::new();
    for name in parts.flatten() {
        if !all.contains(&name) && (is_union || name != UNKNOWN) {
            all.push(name);
        }
    }
    all
}

impl Types<'_> {
    pub(super) fn constructors_of(&self, value: &Value, of_keys: bool) -> Constructors {
        match value {
            Value::Written(written) => self.constructors(written, of_keys),
            Value::Constructor(name) => smallvec![*name],
            Value::Merged { is_union, parts } => {
                joined(parts.iter().map(|part| self.constructors_of(part, false)), *is_union)
            }
        }
    }

    /// Those of the type's keys, if `of_keys`.
    pub(super) fn constructors(&self, of: &Type, of_keys: bool) -> Constructors {
        use Kind::*;
        let (code, node) = (&of.code, of.node);
        let all = |parts: &mut dyn Iterator<Item = Type>, is_union| {
            joined(parts.map(|part| self.constructors(&part, of_keys)), is_union)
        };
        smallvec![match of.kind() {
            _ if of.is_ignored() => UNKNOWN,
            TSStringKeyword => "String",
            TSNumberKeyword => "Number",
            TSBooleanKeyword => "Boolean",
            TSSymbolKeyword => "Symbol",
            TSNullKeyword => "null",
            TSObjectKeyword | ClassDeclaration => "Object",
            TSMethodSignature | TSFunctionType => "Function",
            TSArrayType | TSTupleType => "Array",
            TSAnyKeyword if of_keys => return smallvec!["String", "Number", "Symbol"],
            TSLiteralType => literal_constructor(code.kind(code.literal(node))).unwrap_or(UNKNOWN),
            TSTypeLiteral | TSInterfaceDeclaration if of_keys => return self.key_constructors(of),
            TSTypeLiteral | TSInterfaceDeclaration => {
                let is_call = |member: Type| {
                    matches!(member.kind(), TSCallSignatureDeclaration | TSConstructSignatureDeclaration)
                };
                let found = joined(
                    signatures(of).map(|member| smallvec![if is_call(member) { "Function" } else { "Object" }]),
                    true,
                );
                return if found.is_empty() { smallvec!["Object"] } else { found };
            }
            TSEnumDeclaration => {
                let values =
                    code.members(node).iter().filter_map(|&member| literal_constructor(code.kind(code.init(member))));
                let found = joined(values.map(|name| smallvec![name]), true);
                return if found.is_empty() { smallvec!["Number"] } else { found };
            }
            TSPropertySignature => return self.constructors(&of.annotation(), false),
            TSParenthesizedType => return self.constructors(&of.annotation(), of_keys),
            TSTypeOperator => return self.constructors(&of.annotation(), code.op(node) == Op::Keyof),
            kind @ (TSUnionType | TSIntersectionType) => {
                return all(&mut of.each(code.types(node)), kind == TSUnionType);
            }
            TSIndexedAccessType => match self.indexed(of) {
                Ok(found) => return joined(found.iter().map(|value| self.constructors_of(value, of_keys)), true),
                Err(_) => UNKNOWN,
            },
            TSMappedType => match copied_argument(of) {
                Some(argument) => return self.constructors(argument, false),
                None => UNKNOWN,
            },
            TSTypeReference if of.scope.key(of.name()).is_some() => "String",
            TSTypeReference
                if !of_keys
                    && let Some(found) = of.scope.vue_name(of.name()).and_then(|name| self.vue_wrapper(name, of)) =>
            {
                return found;
            }
            // Vue follows `typeof` only to a declaration in the same file.
            TSTypeQuery if !of.scope.declares(of.name()) => UNKNOWN,
            TSTypeReference | TSImportType | TSTypeQuery => match self.resolve(of) {
                Ok(found) if !found.is_empty() => return all(&mut found.into_iter(), true),
                _ if of.kind() != TSTypeReference => UNKNOWN,
                _ if of_keys => return self.built_in_keys(of),
                _ => return self.built_in(of),
            },
            _ => UNKNOWN,
        }]
    }

    fn key_constructors(&self, of: &Type) -> Constructors {
        let code = &of.code;
        let keys = signatures(of).map(|member| match (member.kind(), code.params_if_any(member.node).first()) {
            (Kind::TSIndexSignature, Some(&key)) => {
                self.constructors(&of.at(key).annotation(), false).into_iter().take(1).collect()
            }
            _ if code.kind(code.key(member.node)) == Kind::NumericLiteral => smallvec!["Number"],
            _ => smallvec!["String"],
        });
        Some(joined(keys, true))
            .filter(|found| !found.is_empty() && !found.contains(&UNKNOWN))
            .unwrap_or_else(|| smallvec![UNKNOWN])
    }

    fn built_in(&self, reference: &Type) -> Constructors {
        let argument = |index| self.constructors(&reference.argument(index), false);
        smallvec![match reference.name() {
            "Partial" | "Required" | "Readonly" | "Record" | "Pick" | "Omit" | "InstanceType" => "Object",
            "Uppercase" | "Lowercase" | "Capitalize" | "Uncapitalize" => "String",
            "Parameters" | "ConstructorParameters" | "ReadonlyArray" => "Array",
            "ReadonlyMap" => "Map",
            "ReadonlySet" => "Set",
            "NonNullable" => return argument(0).into_iter().filter(|&name| name != "null").collect(),
            "Extract" => return argument(1),
            "Exclude" | "OmitThisParameter" => return argument(0),
            "String" | "Number" | "Boolean" => UNKNOWN,
            name => {
                return self
                    .vue_wrapper(name, reference)
                    .unwrap_or_else(|| smallvec![constructor(name).unwrap_or(UNKNOWN)]);
            }
        }]
    }

    fn built_in_keys(&self, reference: &Type) -> Constructors {
        match reference.name() {
            "String" | "Array" | "ArrayLike" | "Parameters" | "ConstructorParameters" | "ReadonlyArray" => {
                smallvec!["String", "Number"]
            }
            "Record" | "Partial" | "Required" | "Readonly" => self.constructors(&reference.argument(0), true),
            "Pick" | "Extract" => self.constructors(&reference.argument(1), false),
            "Uppercase" | "Lowercase" | "Capitalize" | "Uncapitalize" | "ReadonlyMap" | "ReadonlySet" => {
                smallvec!["String"]
            }
            "Number" | "Boolean" => smallvec![UNKNOWN],
            name => smallvec![if constructor(name).is_some() { "String" } else { UNKNOWN }],
        }
    }

    /// Vue's types of refs are known by their names.
    fn vue_wrapper(&self, name: &str, reference: &Type) -> Option<Constructors> {
        let wrappers = match name {
            "Ref" | "ShallowRef" | "ComputedRef" | "WritableComputedRef" => return Some(smallvec!["Object"]),
            "MaybeRef" => smallvec!["Object"],
            "MaybeRefOrGetter" => smallvec!["Object", "Function"],
            _ => return None,
        };
        Some(joined([wrappers, self.constructors(&reference.argument(0), false)].into_iter(), true))
    }
}

fn literal_constructor(kind: Kind) -> Option<&'static str> {
    match kind {
        Kind::StringLiteral => Some("String"),
        Kind::BooleanLiteral => Some("Boolean"),
        Kind::NumericLiteral | Kind::BigIntLiteral => Some("Number"),
        _ => None,
    }
}

/// The argument for `T` in `{ [K in keyof T]: T[K] }`, which is that type over again.
fn copied_argument(mapped: &Type) -> Option<&Type> {
    let (code, value) = (&mapped.code, mapped.annotation().node);
    let parameter = code.type_parameter(mapped.node);
    let keys = code.constraint(parameter);
    let name = code.text(code.type_annotation(keys));
    let is_copy = code.op(keys) == Op::Keyof
        && code.text(code.object_type(value)) == name
        && code.text(code.index_type(value)) == code.name_text(parameter);
    mapped.scope.argument(name).filter(|_| is_copy)
}
