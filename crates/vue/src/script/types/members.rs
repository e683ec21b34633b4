//! The properties and call signatures of a type.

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
    pub named: Map<String, Member>,
    pub calls: Vec<Type>,
}

impl Members {
    /// In the order of the keys of a JavaScript object.
    pub fn into_ordered(self) -> impl Iterator<Item = (String, Member)> {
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
            TSParenthesizedType | TSPropertySignature => self.members(&of.annotation()),
            TSFunctionType => Ok(Members { calls: vec![of.clone()], ..Members::default() }),
            kind @ (TSUnionType | TSIntersectionType) => self.merged(of.each(code.types(node)), kind == TSUnionType),
            TSIndexedAccessType => self.merged(self.indexed(of)?.into_iter(), true),
            TSMappedType => self.mapped(of),
            TSTypeReference | TSExpressionWithTypeArguments | TSImportType | TSTypeQuery => self.referenced_members(of),
            _ => Err(of.error("Cannot tell the properties of this type")),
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
        for base in
            declarations.iter().flat_map(|declaration| declaration.each(declaration.code.extends(declaration.node)))
        {
            members.inherit(self.members(&base).map_err(|mut error| {
                if !error.message.contains("@vue-ignore") {
                    error.message += "\nTo leave the properties of a base type out, write /* @vue-ignore */ before it.";
                }
                error
            })?);
        }
        Ok(members)
    }

    fn referenced_members(&self, reference: &Type) -> Result<Members> {
        let (name, argument) = (reference.name(), reference.argument(0));
        let from_vue = if reference.kind() == Kind::TSImportType { Some(name) } else { reference.scope.vue_name(name) };
        if matches!(from_vue, Some("ExtractPropTypes" | "ExtractPublicPropTypes")) && argument.node.is_some() {
            let mut members = self.members(&argument)?;
            members.named.values_mut().for_each(|member| *member = described_prop(member));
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
            return self
                .members(&function.past_colon(function.code.return_type(function.node).get().ok_or_else(unknown)?));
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
        let inside = mapped.with_argument(code.name_text(parameter), constraint.clone());
        let keys = self.strings(&code.name_type(mapped.node).get().map_or(constraint, |node| inside.at(node)))?;
        let modifier = code.right(mapped.node);
        let is_optional = modifier.is_some() && code.op(modifier) != Op::Minus;
        let member = Member { is_optional, value: Value::Written(inside.annotation()) };
        Ok(Members { named: keys.into_iter().map(|key| (key, member.clone())).collect(), calls: Vec::new() })
    }

    /// The types that `T[K]` may be.
    pub(super) fn indexed(&self, access: &Type) -> Result<Vec<Type>> {
        let (object, index) =
            (access.at(access.code.object_type(access.node)), access.at(access.code.index_type(access.node)));
        if index.kind() == Kind::TSNumberKeyword {
            return self.elements(&object);
        }
        let named = self.members(&object)?.named;
        let keys =
            if index.kind() == Kind::TSStringKeyword { named.keys().cloned().collect() } else { self.strings(&index)? };
        let mut pending: Vec<_> = keys.iter().rev().filter_map(|key| Some(&named.get(key)?.value)).collect();
        let mut found = Vec::new();
        while let Some(value) = pending.pop() {
            match value {
                Value::Written(written) if written.kind() == Kind::TSPropertySignature => {
                    found.push(written.annotation())
                }
                Value::Written(written) => found.push(written.clone()),
                Value::Merged { parts, .. } => pending.extend(parts.iter().rev()),
                Value::Constructor(_) => return Err(access.error("Cannot resolve this type")),
            }
        }
        Ok(found)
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
                            .element_type(item)
                            .get()
                            .filter(|_| code.kind(item) == Kind::TSNamedTupleMember)
                            .unwrap_or(item))
                    })
                    .collect());
            }
            Kind::TSTypeReference if array.name() == "Array" => return Ok(vec![array.argument(0)]),
            Kind::TSTypeReference => {
                if let Some(found) = self.resolve(array)?.first() {
                    return self.elements(found);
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

/// The prop that the type of its options describes, as in `{ type: PropType<string>, required: true }`.
fn described_prop(member: &Member) -> Member {
    let Value::Written(signature) = &member.value else { return member.clone() };
    let mut described = signature.annotation();
    let field = |name| {
        let found = signatures(&described).find(|field| field.code.key_of(field.node).as_deref() == Some(name));
        found.map(|field| field.annotation())
    };
    let is_required = field("required").is_some_and(|flag| flag.code.op(flag.code.literal(flag.node)) == Op::True);
    described = field("type").unwrap_or(described);
    let value = loop {
        if let Some(name) = described.name().strip_suffix("Constructor") {
            break Value::Constructor(super::runtime::constructor(name).unwrap_or("null"));
        }
        let inner = described.argument(0);
        match described.name() {
            _ if inner.node.is_none() => break Value::Constructor("null"),
            "PropType" => break Value::Written(inner),
            _ => described = inner,
        }
    };
    Member { is_optional: !is_required, value }
}
