//! Prepares each class that a later pass takes apart. It writes out the name of an anonymous one, and gives a class whose
//! variable is assigned to a second variable for its own code.
//!
//! ```js
//! var a = class {};
//! class B { m() { return B; } }
//! B = null;
//! // becomes
//! var a = class a {};
//! let B = class B { m() { return B; } };
//! B = null;
//! ```
//!
//! Afterwards a class declaration has a name that is never assigned to, and so stands for the class everywhere.

use shinar_ast::Name;

use super::member::{has_dynamic_key, is_static, members_of, set_members_of, static_block};
use super::{constructor, decorators, elements, steps};
use crate::DecoratorVersion;
use crate::functions::{environment, parameters};
use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::Classes, Transform::ClassProperties, Transform::PrivateMethods, Transform::Decorators],
    wants: Features::CLASS,
    needs_symbols: false,
    run,
};

fn run(cx: &mut Context) {
    let wants =
        if cx.is_enabled(Transform::Classes) { Features::CLASS } else { Features::CLASS_ELEMENT | Features::DECORATOR };
    if !cx.has_symbols() && try_without_linking(cx, wants) {
        return;
    }
    cx.ensure_symbols();
    cx.on_exit(wants, |cx, node| {
        if is_taken_apart(cx, node) {
            prepare_name(cx, node);
        } else if cx.has(node, Flags::COMPUTED) {
            name_after_key(cx, node);
        }
    });
}

/// Linking a whole file costs more than lowering its classes, and most of them need no variable but their own. This links
/// those, and tells whether that is enough.
fn try_without_linking(cx: &mut Context, wants: Features) -> bool {
    let is_decorated = |class| cx.contains(class, Features::DECORATOR);
    let has_computed_key = |class| cx.members(cx.body(class)).iter().any(|&member| has_dynamic_key(cx, member));
    let needs_all = |&class: &NodeId| {
        cx.is_enabled(Transform::Classes)
            || cx.id(class).is_none() && cx.has(cx.parent(class), Flags::COMPUTED)
            || is_decorated(class) && (cx.options.decorators != DecoratorVersion::Legacy || has_computed_key(class))
            || elements::needs_symbols(cx, class)
    };
    let mut classes = cx.find_all(cx.root(), wants, |node| is_taken_apart(cx, node));
    if classes.iter().any(needs_all) {
        return false;
    }
    classes.retain(|&class| is_decorated(class) || elements::needs_own_symbol(cx, class));
    classes.is_empty() || cx.link_classes_alone(&classes)
}

fn is_taken_apart(cx: &Context, node: NodeId) -> bool {
    cx.kind(node).is_class()
        && (cx.is_enabled(Transform::Classes) || elements::must_lower(cx, node) || decorators::must_lower(cx, node))
}

fn prepare_name(cx: &mut Context, class: NodeId) {
    if let Some(constructor) = constructor::with_late_parameters(cx, class) {
        parameters::move_into_body(cx, constructor, &mut Default::default());
    }
    let own = cx.symbol(cx.id(class));
    if !own.is_local() {
        if cx.kind(class) == Kind::ClassDeclaration {
            cx.set_kind(class, Kind::ClassExpression);
        }
        keep_head_strict(cx, class);
        return write_inferred_name(cx, class);
    }
    if cx.binding(own).references > 0 {
        refuse_early_uses(cx, class, own);
    }
    keep_head_strict(cx, class);
    if !cx.binding(own).is_reassigned {
        return;
    }
    let inner = if cx.kind(class) == Kind::ClassExpression {
        own
    } else {
        let mut inner = own;
        steps::replace_class(cx, class, |cx| {
            inner = give_inner_variable(cx, class);
            class
        });
        inner
    };
    for identifier in uses_of(cx, class, inner) {
        if cx.is_assignment_target(identifier) {
            let name = cx.name_text(identifier).to_owned();
            let target =
                expr!(cx, "{ get _() { return $inner; }, set _(value) { _readOnlyError($name); } }._", inner, name);
            cx.replace(identifier, target);
        }
    }
}

/// The heritage and the keys of a class are strict code, and have to stay so when they leave the class.
fn keep_head_strict(cx: &mut Context, class: NodeId) {
    if super::stands_in_strict_output(cx, class) {
        return;
    }
    let keys = cx.members(cx.body(class)).iter().filter(|&&member| has_dynamic_key(cx, member));
    let mut parts: Vec<_> = keys.map(|&member| cx.key(member)).chain([cx.super_class(class)]).collect();
    let can_tell = |node| cx.kind(node).is_function() || cx.is_assignment_target(node) || cx.op(node) == Op::Delete;
    parts.retain(|&part| {
        !cx.contains(part, Features::YIELD | Features::AWAIT) && cx.find_first(part, Features::ANY, can_tell).is_some()
    });
    for part in parts {
        let place = cx.place_of(part);
        let strict = expr!(cx, "(() => { 'use strict'; return $part; })()", part);
        cx.fill(place, part, strict);
    }
}

/// Gives a class, which was a declaration, a variable of its own for its name.
pub(super) fn give_inner_variable(cx: &mut Context, class: NodeId) -> Symbol {
    let (outer, name) = (cx.symbol(cx.id(class)), cx.name(cx.id(class)));
    let inner = cx.named_symbol(name);
    for part in [cx.id(class), cx.super_class(class), cx.body(class)] {
        relink(cx, part, outer, inner);
    }
    inner
}

pub(super) fn uses_of(cx: &Context, code: NodeId, symbol: Symbol) -> Vec<NodeId> {
    cx.find_all(code, Features::ANY, |node| cx.symbol_if_any(node) == symbol)
}

/// Makes the uses of `old` in `code` uses of `new`, and tells whether there were any.
pub(super) fn relink(cx: &mut Context, code: NodeId, old: Symbol, new: Symbol) -> bool {
    let uses = if old.is_local() && old != new { uses_of(cx, code, old) } else { Vec::new() };
    uses.iter().for_each(|&identifier| environment::relink(cx, identifier, new));
    !uses.is_empty()
}

/// The heritage and the keys are evaluated before the class has its name.
fn refuse_early_uses(cx: &mut Context, class: NodeId, own: Symbol) {
    let keys = cx.members(cx.body(class)).iter().filter(|&&member| has_dynamic_key(cx, member));
    let parts = keys.map(|&member| cx.key(member)).chain([cx.super_class(class)]);
    let uses: Vec<_> = parts.flat_map(|part| uses_of(cx, part, own)).collect();
    for identifier in uses {
        let mut around = cx.ancestors(identifier).take_while(|&node| node != cx.body(class) && node != class);
        let is_deferred = |node| {
            let kind = cx.kind(node);
            (kind.is_function() || kind.is_class_field()) && cx.parent(node) != cx.body(class)
        };
        let is_early = !around.any(is_deferred) && !cx.is_assignment_target(identifier);
        drop(around);
        if is_early {
            let error = expr!(cx, "_classNameTDZError($name)", name = cx.name_text(identifier).to_owned());
            cx.replace(identifier, error);
        }
    }
}

/// Whether a function or class in strict code can be given this name.
pub(super) fn can_be_declared(cx: &Context, name: Name) -> bool {
    !name.is_restricted() && cx.names.is_es5_identifier(name)
}

/// Writes out the name that an anonymous class takes from where it stands, unless that would hide a variable.
fn write_inferred_name(cx: &mut Context, class: NodeId) {
    let Some(name) = cx.inferred_name(class).and_then(|name| Some(cx.names.intern(name.as_str()?))) else { return };
    let is_hidden = |node| cx.kind(node) == Kind::Identifier && cx.name(node) == name;
    if can_be_declared(cx, name) && cx.find_first(class, Features::ANY, is_hidden).is_none() {
        let symbol = cx.named_symbol(name);
        let id = cx.reference(symbol);
        cx.set_id(class, id);
    }
}

/// `value`, which stands for `class` and may be anonymous, in a form that has the name of the class in any place.
pub(super) fn with_name_of(cx: &mut Context, class: NodeId, value: NodeId) -> NodeId {
    if !cx.is_anonymous_function(value) {
        return value;
    }
    match cx.inferred_name(class) {
        Some(name) => cx.keep_name(value, &name),
        None => expr!(cx, "0, $value", value),
    }
}

/// `{ [a]: class {} }` becomes `{ [_key = _toPropertyKey(a)]: class { static { _setFunctionName(this, _key); } } }`.
fn name_after_key(cx: &mut Context, holder: NodeId) {
    let class = cx.value_if_any(holder);
    if !is_taken_apart(cx, class) || cx.id(class).is_some() || cx.inferred_name(class).is_some() {
        return;
    }
    let mut members = members_of(cx, class);
    if members.iter().any(|&member| {
        is_static(cx, member) && cx.kind(member).is_method() && cx.static_key(member).is_some_and(|key| key == *"name")
    }) {
        return;
    }
    let (variable, key) = (cx.fresh_symbol("key"), cx.key(holder));
    steps::declare_variables(cx, &[variable]);
    let key = expr!(cx, "$variable = _toPropertyKey($key)", variable, key);
    cx.set_key(holder, key);
    let statement = stmt!(cx, "_setFunctionName(this, $variable);", variable);
    members.insert(0, static_block(cx, &[statement]));
    cx.annotate(members[0], Flags::NAMES_CLASS);
    set_members_of(cx, class, &members);
}

/// Whether a member is the static block that names its class after a computed key.
pub(super) fn is_naming_block(cx: &Context, member: NodeId) -> bool {
    cx.kind(member) == Kind::StaticBlock && cx.has(member, Flags::NAMES_CLASS)
}
