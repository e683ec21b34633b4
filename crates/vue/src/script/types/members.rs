//! The properties and call signatures of a type.

use compact_str::CompactString;
use shinar_ast::{Flags, Kind, Op};

use super::Types;
use super::scope::Type;
use crate::script::Map;
use crate::script::code::Result;

#[derive(Clone)]
pub struct Member {
    pub is_optional: bool,
    pub value: Value,
}

#[derive(Clone)]
pub enum Value {
    /// A type, or the signature of a property or method.
    Written(Type),
    Constructor(&'static str),
    /// A property that several parts of a union, or else an intersection, have.
    Merged {
        is_union: bool,
        parts: Vec<Value>,
    },
}

#[derive(Default)]
pub struct Members {
    pub named: Map<CompactString, Member>,
    pub calls: Vec<Type>,
}

impl Members {
    /// In the order of the keys of a JavaScript object.
    pub fn into_ordered(self) -> impl Iterator<Item = (CompactString, Member)> {
        let mut named: Vec<_> = self.named.into_iter().collect();
        named.sort_by_key(|(name, _)| name.parse().unwrap_or(u32::MAX));
        named.into_iter()
    }

    fn merge(&mut self, other: Self, is_union: bool) {
        self.calls.extend(other.calls);
        for (name, mut member) in other.named {
            if let Some(first) = self.named.get(&name) {
                member.is_optional |= first.is_optional;
                member.value = Value::Merged { is_union, parts: vec![first.value.clone(), member.value] };
            }
            self.named.insert(name, member);
        }
    }

    fn inherit(&mut self, base: Self) {
        self.calls.extend(base.calls);
        for (name, member) in base.named {
            self.named.entry(name).or_insert(member);
        }
    }
}

impl Types<'_> {
    pub(super) fn members(&self, of: &Type) -> Result<Members> {
        use Kind::*;
        let (code, node) = (&of.code, of.node);
        match of.kind() {
            _ if of.is_ignored() => Ok(Members::default()),
            TSTypeLiteral | TSInterfaceDeclaration => self.declared_members(std::slice::from_ref(of)),
            TSParenthesizedType => self.members(&of.annotation()),
            TSFunctionType => Ok(Members { calls: vec![of.clone()], ..Members::default() }),
            kind @ (TSUnionType | TSIntersectionType) => self.merged(of.each(code.types(node)), kind == TSUnionType),
            TSIndexedAccessType => {
                let mut members = Members::default();
                for value in self.indexed(of)? {
                    members.merge(self.members_of(&value, of)?, true);
                }
                Ok(members)
            }
            TSMappedType => self.mapped(of),
            TSTypeReference | TSExpressionWithTypeArguments | TSImportType | TSTypeQuery => self.referenced_members(of),
            _ => Err(of.error("Cannot tell the properties of this type")),
        }
    }

    fn members_of(&self, value: &Value, access: &Type) -> Result<Members> {
        match value {
            Value::Written(written) => self.members(written),
            Value::Constructor(_) | Value::Merged { .. } => {
                Err(access.error("Cannot tell the properties of this type"))
            }
        }
    }

    fn merged(&self, parts: impl Iterator<Item = Type>, is_union: bool) -> Result<Members> {
        let mut members = Members::default();
        for part in parts {
            members.merge(self.members(&part)?, is_union);
        }
        Ok(members)
    }

    /// Of a type literal, or of all the declarations of an interface.
    fn declared_members(&self, declarations: &[Type]) -> Result<Members> {
        let mut members = Members::default();
        for signature in declarations.iter().flat_map(signatures) {
            let code = &signature.code;
            match signature.kind() {
                Kind::TSPropertySignature | Kind::TSMethodSignature => {
                    let name = code
                        .key_of(signature.node)
                        .ok_or_else(|| signature.error("The key of a prop or event cannot be computed"))?;
                    let is_optional = code.has(signature.node, Flags::OPTIONAL);
                    members.named.insert(name, Member { is_optional, value: Value::Written(signature) });
                }
                Kind::TSCallSignatureDeclaration => members.calls.push(signature),
                _ => {}
            }
        }
        // Vue reads only the bases of the first declaration.
        for base in declarations[0].each(declarations[0].code.extends_if_any(declarations[0].node)) {
            match self.members(&base) {
                Ok(inherited) => members.inherit(inherited),
                Err(_) if self.skips_unknown_bases.get() => {}
                Err(mut error) => {
                    if !error.message.contains("@vue-ignore") {
                        error.message +=
                            "\nTo leave the properties of a base type out, write /* @vue-ignore */ before it.";
                    }
                    return Err(error);
                }
            }
        }
        Ok(members)
    }

    fn referenced_members(&self, reference: &Type) -> Result<Members> {
        let (name, argument) = (reference.name(), reference.argument(0));
        let from_vue = if reference.kind() == Kind::TSImportType { Some(name) } else { reference.scope.vue_name(name) };
        if matches!(from_vue, Some("ExtractPropTypes" | "ExtractPublicPropTypes")) && argument.node.is_some() {
            let mut members = self.members(&argument)?;
            members.named.values_mut().for_each(|member| *member = described_prop(member, reference));
            return Ok(members);
        }
        let unknown = || reference.error("Cannot resolve this type");
        match &self.resolve(reference)?[..] {
            [] if argument.node.is_some() => {}
            [] => return Err(unknown()),
            [only] if only.node.is_none() => return Err(unknown()),
            [only] => return self.members(only),
            several => return self.declared_members(several),
        }
        if name == "ReturnType" {
            let is_reference =
                matches!(argument.kind(), Kind::TSTypeReference | Kind::TSTypeQuery | Kind::TSImportType);
            let function = if is_reference { self.resolve(&argument)?.pop().ok_or_else(unknown)? } else { argument };
            let is_function = matches!(function.kind(), Kind::TSFunctionType | Kind::TSDeclareFunction);
            return if is_function { self.members(&function.result()) } else { Err(unknown()) };
        }
        if !matches!(name, "Partial" | "Required" | "Readonly" | "Pick" | "Omit") {
            return Err(unknown());
        }
        let mut members = self.members(&argument)?;
        match name {
            "Partial" | "Required" => {
                members.named.values_mut().for_each(|member| member.is_optional = name == "Partial")
            }
            "Pick" => {
                let keys = self.strings(&reference.argument(1))?;
                members.named = keys.iter().filter_map(|key| members.named.swap_remove_entry(key)).collect();
            }
            "Omit" => {
                let keys = self.strings(&reference.argument(1))?;
                members.named.retain(|name, _| !keys.contains(name));
            }
            _ => {}
        }
        Ok(members)
    }

    fn mapped(&self, mapped: &Type) -> Result<Members> {
        let (code, parameter) = (&mapped.code, mapped.code.type_parameter(mapped.node));
        let constraint = mapped.at(code.constraint(parameter));
        let name = code.name_text(parameter);
        let renamed =
            code.name_type(mapped.node).get().map(|node| mapped.with_argument(name, constraint.clone()).at(node));
        // Vue takes `-?` for optional too.
        let is_optional = code.right(mapped.node).is_some();
        let member = |key: CompactString| {
            let inside = renamed.as_ref().map_or_else(|| mapped.with_key(name, &key), |it| it.at(mapped.node));
            (key, Member { is_optional, value: Value::Written(inside.annotation()) })
        };
        let keys = self.strings(renamed.as_ref().unwrap_or(&constraint))?;
        Ok(Members { named: keys.into_iter().map(member).collect(), calls: Vec::new() })
    }

    /// What `T[K]` may be.
    pub(super) fn indexed(&self, access: &Type) -> Result<Vec<Value>> {
        let (object, index) =
            (access.at(access.code.object_type(access.node)), access.at(access.code.index_type(access.node)));
        if index.kind() == Kind::TSNumberKeyword {
            return Ok(self.elements(&object)?.into_iter().map(Value::Written).collect());
        }
        let named = self.members(&object)?.named;
        let keys =
            if index.kind() == Kind::TSStringKeyword { named.keys().cloned().collect() } else { self.strings(&index)? };
        let value_of = |key| match &named.get(key)?.value {
            // Of a method, Vue takes the type that it returns.
            Value::Written(signature)
                if matches!(signature.kind(), Kind::TSPropertySignature | Kind::TSMethodSignature) =>
            {
                Some(signature.result()).filter(|result| result.node.is_some()).map(Value::Written)
            }
            value => Some(value.clone()),
        };
        Ok(keys.iter().filter_map(value_of).collect())
    }

    fn elements(&self, array: &Type) -> Result<Vec<Type>> {
        let (code, node) = (&array.code, array.node);
        match array.kind() {
            Kind::TSArrayType => return Ok(vec![array.at(code.element_type(node))]),
            Kind::TSTupleType => {
                return Ok(code
                    .types(node)
                    .iter()
                    .map(|&item| {
                        array.at(code
                            .element_type_if_any(item)
                            .get()
                            .filter(|_| code.kind(item) == Kind::TSNamedTupleMember)
                            .unwrap_or(item))
                    })
                    .collect());
            }
            Kind::TSTypeReference if array.name() == "Array" => return Ok(vec![array.argument(0)]),
            Kind::TSTypeReference => {
                if let Some(found) = self.resolve_plain(array)? {
                    return self.elements(&found);
                }
            }
            _ => {}
        }
        Err(array.error("Cannot tell the elements of this type"))
    }
}

/// The signatures in a type literal or an interface.
pub fn signatures(of: &Type) -> impl Iterator<Item = Type> {
    let holder = if of.kind() == Kind::TSInterfaceDeclaration { of.code.body(of.node) } else { of.node };
    of.each(of.code.members(holder))
}

/// The prop that the type of its options describes, as in `{ type: PropType<string>, required: true }`. Vue looks for
/// the names in it from where `extraction` is written.
fn described_prop(member: &Member, extraction: &Type) -> Member {
    let Value::Written(signature) = &member.value else { return member.clone() };
    let mut described =
        if signature.kind() == Kind::TSPropertySignature { signature.annotation() } else { signature.clone() };
    let (mut is_optional, mut may_be_options) = (true, true);
    let value = loop {
        let field = |name| {
            let found = signatures(&described).find(|field| field.code.key_of(field.node).as_deref() == Some(name));
            found.map(|field| field.annotation())
        };
        if described.kind() == Kind::TSTypeLiteral
            && may_be_options
            && let Some(inner) = field("type")
        {
            let is_true = |flag: Type| {
                flag.kind() == Kind::TSLiteralType && flag.code.op(flag.code.literal(flag.node)) == Op::True
            };
            is_optional = !field("required").is_some_and(is_true);
            (described, may_be_options) = (inner, false);
            continue;
        }
        if !matches!(described.kind(), Kind::TSTypeReference | Kind::TSImportType) {
            break Value::Constructor("null");
        }
        let name = if described.kind() == Kind::TSTypeReference { described.name() } else { "" };
        if let Some(name) = name.strip_suffix("Constructor") {
            break Value::Constructor(super::runtime::constructor(name).filter(|&it| it != "Error").unwrap_or("null"));
        }
        let inner = described.argument(0);
        if name == "PropType" && inner.node.is_some() {
            break Value::Written(Type { scope: extraction.scope.clone(), ..inner });
        }
        (described, may_be_options) = (inner, true);
    };
    Member { is_optional, value }
}
