//! What stands for a private name.
//!
//! ```js
//! class A { #a; #b() {} static #c = 1; }
//! // has
//! var _a = new WeakMap(), _brand = new WeakMap(), _b = function () {}, _c = { _: 1 };
//! ```
//!
//! The methods and accessors of instances share one brand. It is a `WeakMap` too, since IE 11 has no `WeakSet`.

use rustc_hash::FxHashMap;
use shinar_ast::Name;

use super::member::{is_static, private_name};
use super::steps::Step;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub(super) struct PrivateElement {
    name: Name,
    /// The map of the objects that have it, or the class if it is static, or its key if it is a property.
    owners: Symbol,
    /// The name by which the class knows itself, if the element is static.
    class: Option<Symbol>,
    storage: Storage,
    /// Whether it is assumed that a hidden property of the object will do.
    is_property: bool,
}

#[derive(Clone, Copy)]
enum Storage {
    /// The value in `owners`.
    Field,
    /// `{ _: value }`, so that a use before the definition throws.
    BoxedField(Symbol),
    BareField(Symbol),
    Method(Symbol),
    Accessor {
        getter: Option<Symbol>,
        setter: Option<Symbol>,
    },
}

/// The private names of one class. One that stays as it is has no element.
#[derive(Default)]
pub(super) struct PrivateNames {
    by_name: FxHashMap<Name, Entry>,
    /// Creates the maps or keys.
    pub definitions: Vec<Step>,
    pub brand: Option<Symbol>,
}

#[derive(Default)]
pub(super) struct Entry {
    pub element: Option<PrivateElement>,
    /// Whether the program gets hold of the value, and so may look at the name of a function.
    pub is_exposed: bool,
}

fn assumes(cx: &Context, assumptions: Assumptions) -> bool {
    [Transform::ClassProperties, Transform::PrivateMethods].iter().any(|&transform| cx.assumes(transform, assumptions))
}

impl PrivateNames {
    /// `owner` is to hold the class once it is made.
    pub fn new(cx: &mut Context, class: NodeId, owner: Symbol, is_lowered: impl Fn(&Context, NodeId) -> bool) -> Self {
        let mut this = Self::default();
        if cx.contains(cx.body(class), Features::PRIVATE_NAME) {
            for member in cx.members(cx.body(class)).to_vec() {
                let Some(name) = private_name(cx, member) else { continue };
                let earlier = this.by_name.get(&name).and_then(|entry| entry.element);
                let element = is_lowered(cx, member).then(|| this.make_element(cx, member, name, owner, earlier));
                this.by_name.insert(name, Entry { element, is_exposed: false });
            }
        }
        this
    }

    pub fn entry(&mut self, name: Name) -> Option<&mut Entry> {
        self.by_name.get_mut(&name)
    }

    /// `earlier` is the other half of an accessor.
    fn make_element(
        &mut self,
        cx: &mut Context,
        member: NodeId,
        name: Name,
        owner: Symbol,
        earlier: Option<PrivateElement>,
    ) -> PrivateElement {
        let (text, is_static) = (cx.names.text(name).to_owned(), is_static(cx, member));
        let is_property =
            assumes(cx, Assumptions::PRIVATE_FIELDS_AS_PROPERTIES | Assumptions::PRIVATE_FIELDS_AS_SYMBOLS);
        let (getter, setter) = match earlier.map(|earlier| earlier.storage) {
            Some(Storage::Accessor { getter, setter }) => (getter, setter),
            _ => (None, None),
        };
        let storage = match cx.op(member) {
            Op::Get => Storage::Accessor { getter: Some(cx.fresh_symbol(&format!("get {text}"))), setter },
            Op::Set => Storage::Accessor { getter, setter: Some(cx.fresh_symbol(&format!("set {text}"))) },
            Op::Method => Storage::Method(cx.fresh_symbol(&text)),
            _ if is_property || !is_static => Storage::Field,
            _ if assumes(cx, Assumptions::NO_UNINITIALIZED_PRIVATE_FIELD_ACCESS) => {
                Storage::BareField(cx.fresh_symbol(&text))
            }
            _ => Storage::BoxedField(cx.fresh_symbol(&text)),
        };
        let mut define = |cx: &mut Context, hint: &str, value| {
            let symbol = cx.fresh_symbol(hint);
            cx.annotate(value, Flags::PURE);
            self.definitions.push(Step::Define(symbol, value));
            symbol
        };
        let owners = match (earlier, storage) {
            (Some(earlier), _) => earlier.owners,
            _ if is_property => {
                let key = if assumes(cx, Assumptions::PRIVATE_FIELDS_AS_SYMBOLS) {
                    expr!(cx, "Symbol($text)", text = text.as_str())
                } else {
                    expr!(cx, "_classPrivateFieldLooseKey($text)", text = text.as_str())
                };
                define(cx, &text, key)
            }
            _ if is_static => owner,
            (_, Storage::Field) => {
                let map = expr!(cx, "new WeakMap()");
                define(cx, &text, map)
            }
            _ => *self.brand.get_or_insert_with(|| {
                let map = expr!(cx, "new WeakMap()");
                define(cx, "brand", map)
            }),
        };
        let own = cx.symbol(cx.id(cx.parent(cx.parent(member))));
        let class = (is_static && !is_property).then_some(if own.is_local() { own } else { owner });
        PrivateElement { name, owners, class, storage, is_property }
    }
}

/// Definitions.
impl PrivateElement {
    /// The variable for the function of a method, getter or setter.
    pub fn function(self, op: Op) -> Option<Symbol> {
        match self.storage {
            Storage::Method(function) => Some(function),
            Storage::Accessor { getter, setter } => {
                if op == Op::Get {
                    getter
                } else {
                    setter
                }
            }
            _ => None,
        }
    }

    pub fn define_field(self, cx: &mut Context, object: NodeId, value: NodeId) -> Step {
        let owners = self.owners;
        Step::Run(match self.storage {
            Storage::BoxedField(variable) => return Step::Define(variable, expr!(cx, "{ _: $value }", value)),
            Storage::BareField(variable) => return Step::Define(variable, value),
            _ if self.is_property => {
                expr!(
                    cx,
                    "Object.defineProperty($object, $owners, { writable: true, value: $value })",
                    object,
                    owners,
                    value
                )
            }
            _ => expr!(cx, "_classPrivateFieldInitSpec($object, $owners, $value)", object, owners, value),
        })
    }

    /// Gives an object a method or accessor that is a property. An accessor is defined with its getter, if it has one.
    pub fn define_method(self, cx: &mut Context, object: NodeId, op: Op) -> Option<NodeId> {
        let parts = match self.storage {
            _ if !self.is_property => return None,
            Storage::Accessor { getter: Some(_), .. } if op == Op::Set => return None,
            Storage::Accessor { getter, setter } => [("get", getter), ("set", setter)],
            _ => [("value", self.function(op)), ("", None)],
        };
        let part = |(name, function): (&str, Option<Symbol>)| {
            let value = cx.reference(function?);
            Some(cx.named_property(name, value))
        };
        let parts: Vec<_> = parts.into_iter().filter_map(part).collect();
        Some(expr!(cx, "Object.defineProperty($object, $key, { $parts })", object, key = self.owners, parts))
    }
}

/// Uses.
impl PrivateElement {
    pub fn is_property(self) -> bool {
        self.is_property
    }

    /// Whether an object is plainly the class, which has its static elements.
    fn is_class(self, cx: &Context, object: NodeId) -> bool {
        self.class.is_some_and(|class| [class, self.owners].contains(&cx.symbol_if_any(object)))
    }

    /// `value`, or `object` if that is absent, once `object` is known to have the element.
    fn checked(self, cx: &mut Context, object: NodeId, value: NodeId) -> NodeId {
        if self.is_class(cx, object) {
            return value.get().unwrap_or(object);
        }
        expr!(cx, "_assertClassBrand($owners, $object, $value)", owners = self.owners, object, value)
    }

    fn checked_variable(self, cx: &mut Context, object: NodeId, variable: Symbol) -> NodeId {
        let value = cx.reference(variable);
        self.checked(cx, object, value)
    }

    fn label(self, cx: &Context) -> String {
        format!("#{}", cx.names.text(self.name))
    }

    pub fn get(self, cx: &mut Context, object: NodeId) -> NodeId {
        let owners = self.owners;
        match self.storage {
            _ if self.is_property => {
                expr!(cx, "_classPrivateFieldLooseBase($object, $owners)[$owners]", object, owners)
            }
            Storage::Field => expr!(cx, "_classPrivateFieldGet2($owners, $object)", owners, object),
            Storage::BoxedField(field) => expr!(cx, "$field._", field = self.checked_variable(cx, object, field)),
            Storage::BareField(value) | Storage::Method(value) => self.checked_variable(cx, object, value),
            Storage::Accessor { getter: Some(getter), .. } => {
                expr!(cx, "$getter.call($object)", getter, object = self.checked(cx, object, NodeId::NONE))
            }
            Storage::Accessor { .. } => expr!(cx, "$object, _writeOnlyError($name)", object, name = self.label(cx)),
        }
    }

    pub fn set(self, cx: &mut Context, object: NodeId, value: NodeId) -> NodeId {
        let owners = self.owners;
        match self.storage {
            Storage::Field => expr!(cx, "_classPrivateFieldSet2($owners, $object, $value)", owners, object, value),
            Storage::BoxedField(field) => {
                expr!(cx, "$field._ = $value", field, value = self.checked(cx, object, value))
            }
            Storage::BareField(field) => expr!(cx, "$field = $value", field, value = self.checked(cx, object, value)),
            Storage::Accessor { setter: Some(setter), .. } => {
                expr!(cx, "_callPrivateSetter($owners, $setter, $object, $value)", owners, setter, object, value)
            }
            _ => expr!(cx, "$object, $value, _readOnlyError($name)", object, value, name = self.label(cx)),
        }
    }

    /// The function to call, and its `this`.
    pub fn callee(self, cx: &mut Context, object: NodeId) -> (NodeId, NodeId) {
        let object = match self.storage {
            Storage::Method(method) => return (cx.reference(method), self.checked(cx, object, NodeId::NONE)),
            Storage::Accessor { .. } => cx.reuse(object),
            _ => cx.reuse_at_once(object),
        };
        (self.get(cx, object.first), object.again(cx))
    }

    /// `#name in object`
    pub fn is_in(self, cx: &mut Context, object: NodeId) -> NodeId {
        let (owners, object) = (self.owners, expr!(cx, "_checkInRHS($object)", object));
        match self.storage {
            _ if self.is_property => {
                expr!(cx, "Object.prototype.hasOwnProperty.call($object, $owners)", object, owners)
            }
            Storage::BoxedField(field) => expr!(cx, "$object === $owners && !!$field", object, owners, field),
            _ if self.class.is_some() => expr!(cx, "$object === $owners", object, owners),
            _ => expr!(cx, "$owners.has($object)", object, owners),
        }
    }
}
