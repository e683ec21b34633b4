//! Fields, private methods and static blocks. A class loses all of them, or none.
//!
//! ```js
//! class A { a = 1; #b() {} static c = this; }
//! // becomes
//! var _brand = new WeakMap();
//! class A {
//!   constructor() { _classPrivateFieldInitSpec(this, _brand); _defineProperty(this, "a", 1); }
//! }
//! var _b = function () {};
//! _defineProperty(A, "c", A);
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use super::access::Accesses;
use super::member::*;
use super::private::{PrivateElement, PrivateNames};
use super::stands_in_strict_output;
use super::steps::{self, Step};
use super::super_property::Home;
use super::{constructor, name};
use crate::functions::environment::uses_in;
use crate::prelude::*;

/// [`name::PASS`] has linked what [`needs_symbols`] and [`needs_own_symbol`] ask for.
pub(super) const PASS: Pass = Pass {
    serves: &[Transform::ClassProperties, Transform::PrivateMethods, Transform::Classes],
    wants: Features::CLASS_ELEMENT,
    needs_symbols: false,
    run: |cx| lower(cx, None),
};

pub(super) fn must_lower(cx: &Context, class: NodeId) -> bool {
    let lowers_fields = cx.is_enabled(Transform::ClassProperties);
    let is_lowered = |&member: &NodeId| match cx.kind(member) {
        Kind::ClassMethod => false,
        _ if cx.is_enabled(Transform::Classes) => true,
        Kind::ClassPrivateMethod => cx.is_enabled(Transform::PrivateMethods),
        Kind::StaticBlock => lowers_fields && cx.is_enabled(Transform::ClassStaticBlock),
        kind => lowers_fields && kind.is_class_field(),
    };
    cx.members(cx.body(class)).iter().any(is_lowered)
}

/// Whether any code leaves the class, and so may need its variable. The fields of instances only move to the constructor.
pub(super) fn needs_own_symbol(cx: &Context, class: NodeId) -> bool {
    let stays = |&member: &NodeId| {
        cx.kind(member) == Kind::ClassMethod || cx.kind(member).is_class_field() && !is_static(cx, member)
    };
    !cx.members(cx.body(class)).iter().all(stays)
}

/// Whether all symbols have to be linked. They need not be if the values of the fields mean the same in the constructor.
pub(super) fn needs_symbols(cx: &Context, class: NodeId) -> bool {
    let mut fields = members_of(cx, class);
    fields.retain(|&member| cx.kind(member).is_class_field());
    if fields.iter().any(|&field| has_dynamic_key(cx, field)) {
        return true;
    }
    fields.retain(|&field| !is_static(cx, field));
    let Some(constructor) = constructor::find(cx, class) else { return false };
    if constructor::with_late_parameters(cx, class).is_some() {
        return true;
    }
    let is_variable = |node| cx.kind(node) == Kind::Identifier;
    let variables = fields.iter().flat_map(|&field| cx.find_all(field, Features::ANY, is_variable));
    let used: FxHashSet<_> = variables.map(|variable| cx.name(variable)).collect();
    let hides = |node| cx.has(node, Flags::BINDING) && used.contains(&cx.name(node));
    !used.is_empty() && cx.find_first(constructor, Features::ANY, hides).is_some()
}

/// Lowers only the static elements of the classes in `replacements`, and defines them on the class in the variable.
/// The first of them is left alone: it is the static block that sets that variable.
pub(super) fn move_statics(cx: &mut Context, replacements: &FxHashMap<NodeId, Symbol>) {
    lower(cx, Some(replacements));
}

fn lower(cx: &mut Context, replacements: Option<&FxHashMap<NodeId, Symbol>>) {
    let mut walk = Walk { replacements, open: Vec::new(), closed: Vec::new(), accesses: Accesses::default() };
    let root = cx.root();
    shinar_ast::walk(cx, root, &mut walk);
    walk.accesses.rewrite(cx);
}

struct Walk<'a> {
    replacements: Option<&'a FxHashMap<NodeId, Symbol>>,
    /// The classes whose bodies the walker is in.
    open: Vec<Class>,
    /// The classes whose bodies it has left.
    closed: Vec<Class>,
    accesses: Accesses,
}

struct Class {
    node: NodeId,
    /// The variable that holds the class for the code that leaves it, if any does.
    owner: Option<Symbol>,
    names: PrivateNames,
}

impl Visitor<Context<'_>> for Walk<'_> {
    fn wants(&self) -> Features {
        Features::CLASS_ELEMENT | Features::PRIVATE_NAME
    }

    fn enter(&mut self, cx: &mut Context, node: NodeId) {
        match cx.kind(node) {
            Kind::ClassBody => self.open_class(cx, cx.parent(node)),
            Kind::PrivateName if cx.key_if_any(cx.parent(node)) != node => self.resolve_private_name(cx, node),
            _ => {}
        }
    }

    fn exit(&mut self, cx: &mut Context, node: NodeId) {
        if cx.kind(node) == Kind::ClassBody {
            self.closed.extend(self.open.pop());
        } else if let Some(Class { owner: Some(owner), names, .. }) = self.closed.pop_if(|class| class.node == node) {
            let is_strict = self.replacements.is_some() || stands_in_strict_output(cx, node);
            let (accesses, steps) = (&mut self.accesses, Steps::default());
            let lowering = Lowering { class: node, owner, names, is_strict, accesses, steps };
            if self.replacements.is_some() { lowering.lower_statics(cx) } else { lowering.lower_all(cx) }
        }
    }
}

impl Walk<'_> {
    fn open_class(&mut self, cx: &mut Context, class: NodeId) {
        let owner = match self.replacements {
            Some(replacements) => replacements.get(&class).copied(),
            None if !must_lower(cx, class) => None,
            None if cx.kind(class) == Kind::ClassDeclaration => Some(cx.symbol(cx.id(class))),
            None => {
                let hint = cx.id(class).get().map_or("class", |id| cx.name_text(id)).to_owned();
                Some(cx.fresh_symbol(&hint))
            }
        };
        let is_lowered =
            |cx: &Context, member| owner.is_some() && (self.replacements.is_none() || is_static(cx, member));
        let names = PrivateNames::new(cx, class, owner.unwrap_or_default(), is_lowered);
        self.open.push(Class { node: class, owner, names });
    }

    fn resolve_private_name(&mut self, cx: &Context, private: NodeId) {
        let name = cx.name(cx.id(private));
        let Some(entry) = self.open.iter_mut().rev().find_map(|class| class.names.entry(name)) else { return };
        if let Some(element) = entry.element {
            self.accesses.add_private(private, element);
            entry.is_exposed |= is_exposed(cx, cx.parent(private));
        }
    }
}

/// Whether a use of a private name hands its value to other code than a call.
fn is_exposed(cx: &Context, member: NodeId) -> bool {
    let method = cx.property_if_any(cx.parent(member));
    cx.kind(member).is_member()
        && !cx.is_callee(member)
        && !cx.is_assignment_target(member)
        && !matches!(cx.name_text_if_any(method), "call" | "apply" | "bind")
}

struct Lowering<'a> {
    class: NodeId,
    owner: Symbol,
    names: PrivateNames,
    /// Whether the code that leaves the class is still strict where it goes.
    is_strict: bool,
    accesses: &'a mut Accesses,
    steps: Steps,
}

/// In each pair, an object has the methods before any field is evaluated.
#[derive(Default)]
struct Steps {
    instance_methods: Vec<NodeId>,
    instance_fields: Vec<NodeId>,
    functions: Vec<Step>,
    static_methods: Vec<Step>,
    static_fields: Vec<Step>,
}

impl Steps {
    fn after_class(self) -> Vec<Step> {
        [self.functions, self.static_methods, self.static_fields].into_iter().flatten().collect()
    }
}

impl Lowering<'_> {
    fn lower_all(mut self, cx: &mut Context) {
        let (class, owner) = (self.class, self.owner);
        let mut before = std::mem::take(&mut self.names.definitions);
        let mut is_owner_used = self.save_keys(cx, &mut before);
        if let Some(brand) = self.names.brand {
            self.steps.instance_methods.push(expr!(cx, "_classPrivateFieldInitSpec(this, $brand)", brand));
        }
        let mut members = members_of(cx, class);
        members.retain(|&member| !self.take_member(cx, member));
        set_members_of(cx, class, &members);
        constructor::initialize(cx, class, &[&self.steps.instance_methods[..], &self.steps.instance_fields].concat());

        let after = self.steps.after_class();
        if cx.kind(class) == Kind::ClassDeclaration {
            return steps::surround_declaration(cx, class, before, after);
        }
        is_owner_used |= !after.is_empty();
        if is_owner_used {
            before.push(Step::Define(owner, name::with_name_of(cx, class, class)));
            before.extend(after);
            before.push(Step::Run(cx.reference(owner)));
        } else if before.is_empty() {
            return;
        } else {
            before.push(Step::Run(name::with_name_of(cx, class, class)));
        }
        let sequence = steps::as_sequence(cx, before);
        cx.replace(class, sequence);
    }

    /// They stay inside the class, in a static block, because they may use the private names of its instances.
    fn lower_statics(mut self, cx: &mut Context) {
        let mut members = members_of(cx, self.class);
        let first = members.iter().copied().find(|&member| is_static(cx, member)).unwrap_or_default();
        members.retain(|&member| member == first || !is_static(cx, member) || !self.take_member(cx, member));
        let mut all = std::mem::take(&mut self.names.definitions);
        let definitions = all.len();
        all.extend(self.steps.after_class());
        let (expressions, variables) = steps::as_expressions(cx, all);
        steps::declare_variables(cx, &variables);
        let statements = statements_of(cx, &expressions);
        cx.prepend(first, &statements[..definitions]);
        cx.append(first, &statements[definitions..]);
        set_members_of(cx, self.class, &members);
    }

    /// Evaluates the dynamic keys of fields once, before the class, with the heritage and keys that come before them.
    /// Tells whether any of that uses the class.
    fn save_keys(&self, cx: &mut Context, before: &mut Vec<Step>) -> bool {
        let mut dynamic = members_of(cx, self.class);
        dynamic.retain(|&member| has_dynamic_key(cx, member) && !is_well_known_symbol(cx, cx.key(member)));
        let Some(last) = dynamic.iter().rposition(|&member| cx.kind(member).is_class_field()) else { return false };
        let (own, mut is_owner_used) = (cx.symbol(cx.id(self.class)), false);
        let mut save = |cx: &mut Context, hint, value| {
            is_owner_used |= name::relink(cx, value, own, self.owner);
            let variable = cx.fresh_symbol(hint);
            before.push(Step::Define(variable, value));
            cx.reference(variable)
        };
        if let Some(heritage) = cx.super_class(self.class).get().filter(|&heritage| !is_stable(cx, heritage)) {
            let saved = save(cx, "super", heritage);
            cx.set_super_class(self.class, saved);
        }
        for &member in &dynamic[..=last] {
            let key = expr!(cx, "_toPropertyKey($key)", key = cx.key(member));
            let saved = save(cx, "key", key);
            cx.set_key(member, saved);
        }
        is_owner_used
    }

    /// Turns a member into steps, unless it is one that stays.
    fn take_member(&mut self, cx: &mut Context, member: NodeId) -> bool {
        let kind = cx.kind(member);
        if kind == Kind::ClassAccessorProperty || !cx.decorators_if_any(member).is_empty() {
            cx.report(member, "Decorators and `accessor` fields need the plugin @babel/plugin-proposal-decorators.");
        }
        let is_static = is_static(cx, member);
        let private = private_name(cx, member).and_then(|name| self.names.entry(name));
        let (element, is_exposed) = private.map_or((None, true), |entry| (entry.element, entry.is_exposed));
        match (kind, element) {
            (Kind::ClassPrivateMethod, Some(element)) => self.take_method(cx, member, element, is_exposed),
            (Kind::StaticBlock, _) => {
                self.detach_from_class(cx, member);
                self.take_block(cx, member);
            }
            (Kind::ClassProperty | Kind::ClassPrivateProperty, _) => {
                self.detach_from_class(cx, member);
                let value = cx.value(member).get().filter(|_| !is_exposed);
                let mut value = value.unwrap_or_else(|| field_value(cx, member));
                if is_static && !self.is_strict && !cx.kind(value).is_primitive() {
                    value = wrap_as_strict(cx, value);
                }
                let object = self.receiver(cx, member);
                let step = match element {
                    Some(element) => element.define_field(cx, object, value),
                    None => Step::Run(define_public_field(cx, object, member, value)),
                };
                let (Step::Run(code) | Step::Define(_, code)) = step;
                if matches!(step, Step::Run(_)) {
                    cx.tree.set_span(code, cx.span(member));
                }
                if is_static { self.steps.static_fields.push(step) } else { self.steps.instance_fields.push(code) }
            }
            _ => return false,
        }
        true
    }

    fn receiver(&self, cx: &mut Context, member: NodeId) -> NodeId {
        if is_static(cx, member) { cx.reference(self.owner) } else { cx.this() }
    }

    /// Frees the code of a field or static block from what it takes from its place in the class.
    fn detach_from_class(&mut self, cx: &mut Context, member: NodeId) {
        let (code, is_static) = (own_code(cx, member), is_static(cx, member));
        if is_static {
            self.accesses.add_supers(cx, &code, Home::of_class(self.owner, false).with_receiver(self.owner));
            self.relink_own_name(cx, &code);
        }
        let what = if is_static { Features::THIS | Features::NEW_TARGET } else { Features::NEW_TARGET };
        for node in code.into_iter().flat_map(|part| uses_in(cx, part, what)).collect::<Vec<_>>() {
            if cx.kind(node) == Kind::ThisExpression {
                replace_this(cx, node, self.owner);
            } else {
                let undefined = cx.undefined();
                cx.replace(node, undefined);
            }
        }
    }

    /// The name of a class expression is not in scope outside it.
    fn relink_own_name(&self, cx: &mut Context, code: &[NodeId]) {
        let own = cx.symbol(cx.id(self.class));
        code.iter().for_each(|&part| _ = name::relink(cx, part, own, self.owner));
    }

    fn take_method(&mut self, cx: &mut Context, method: NodeId, element: PrivateElement, is_exposed: bool) {
        let (code, op, is_static) = (own_code(cx, method), cx.op(method), is_static(cx, method));
        self.accesses.add_supers(cx, &code, Home::of_class(self.owner, !is_static));
        self.relink_own_name(cx, &code);
        let mut function = function_of(cx, method, NodeId::NONE);
        if is_exposed && op == Op::Method {
            let name = cx.private_name_text(cx.key(method));
            function = cx.keep_name(function, &name.as_str().into());
        }
        if !self.is_strict {
            function = wrap_as_strict(cx, function);
        }
        self.steps.functions.extend(element.function(op).map(|variable| Step::Define(variable, function)));

        let object = self.receiver(cx, method);
        match element.define_method(cx, object, op) {
            Some(definition) if is_static => self.steps.static_methods.push(Step::Run(definition)),
            definition => self.steps.instance_methods.extend(definition),
        }
    }

    fn take_block(&mut self, cx: &mut Context, block: NodeId) {
        let statements = cx.statements(block).to_vec();
        if self.is_strict && statements.iter().all(|&statement| cx.kind(statement) == Kind::ExpressionStatement) {
            return self
                .steps
                .static_fields
                .extend(statements.iter().map(|&statement| Step::Run(cx.expression(statement))));
        }
        self.steps.static_fields.push(Step::Run(if self.is_strict {
            expr!(cx, "function () { $statements; }()", statements)
        } else {
            expr!(cx, "function () { 'use strict'; $statements; }()", statements)
        }));
    }
}

/// Keeps code of a class strict outside it. It must not use `this`.
fn wrap_as_strict(cx: &mut Context, value: NodeId) -> NodeId {
    expr!(cx, "function () { 'use strict'; return $value; }()", value)
}

/// Whether it makes no difference that the keys are evaluated before this heritage.
fn is_stable(cx: &Context, heritage: NodeId) -> bool {
    cx.kind(heritage) == Kind::Identifier && !cx.binding(cx.symbol(heritage)).is_reassigned
}

fn define_public_field(cx: &mut Context, object: NodeId, field: NodeId, value: NodeId) -> NodeId {
    // Every function has these, and they cannot be assigned to.
    let is_read_only = || is_static(cx, field) && has_key_of_function(cx, field);
    if cx.assumes(Transform::ClassProperties, Assumptions::SET_PUBLIC_CLASS_FIELDS) && !is_read_only() {
        let target = property_of(cx, object, field);
        return cx.assign(target, value);
    }
    let (helper, key) = (cx.helper("defineProperty"), key_value(cx, field));
    cx.call(helper, &[object, key, value])
}
