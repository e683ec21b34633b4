//! The decorators of 2015, which are given a descriptor once the class or object is made.
//!
//! ```js
//! @a class A { @b c = 1; }
//! // becomes
//! let A = (
//!   _class = class A { constructor() { _initializerDefineProperty(this, "c", _descriptor, this); } },
//!   _descriptor = _applyDecoratedDescriptor(_class.prototype, "c", [b], { ..., initializer: function () { return 1; } }),
//!   _decorated = a(_class) || _class
//! );
//! ```

use super::{BetweenFields, accessor, take_decorators};
use crate::classes::access::Accesses;
use crate::classes::member::*;
use crate::classes::name;
use crate::classes::steps::{self, Step};
use crate::classes::super_property::Home;
use crate::functions::environment;
use crate::prelude::*;

/// What is evaluated around a class or object.
struct Lowering {
    owner: Symbol,
    before: Vec<Step>,
    after: Vec<Step>,
    /// Whether the expressions of decorators are evaluated once the class is made, and not before it.
    is_late: bool,
}

pub(super) fn lower_object(cx: &mut Context, object: NodeId) {
    let mut decorated = cx.properties(object).to_vec();
    decorated.retain(|&property| !cx.decorators(property).is_empty());
    if decorated.is_empty() {
        return;
    }
    let mut lowering = Lowering::new(cx.fresh_symbol("object"));
    for property in decorated {
        let decorators = lowering.take_decorators(cx, property);
        let target = cx.reference(lowering.owner);
        lowering.decorate_in_place(cx, target, property, &decorators);
    }
    let result = lowering.owner;
    let sequence = lowering.finish(cx, object, result);
    cx.replace(object, sequence);
}

pub(super) fn lower_class(cx: &mut Context, class: NodeId, accesses: &mut Accesses) {
    let mut lowering = Lowering::new(cx.fresh_symbol("class"));
    // In `class A { @b(A.c) d() {} }` the decorator sees the class, as it does with tsc. `A` is not set until the end.
    let own = cx.symbol(cx.id(class));
    let uses = uses_by_decorators(cx, class, own);
    lowering.is_late = uses.iter().any(|&identifier| is_evaluated_at_once(cx, identifier));
    let current = (!uses.is_empty()).then(|| cx.fresh_symbol("current"));
    if let Some(current) = current {
        uses.into_iter().for_each(|identifier| environment::relink(cx, identifier, current));
        lowering.after.push(Step::Define(current, cx.reference(lowering.owner)));
    }
    let class_decorators = lowering.take_decorators(cx, class);
    let (mut members, mut between_fields) = (Vec::new(), BetweenFields::default());
    for mut member in members_of(cx, class) {
        let decorators = lowering.take_decorators(cx, member);
        if cx.kind(member) == Kind::ClassAccessorProperty {
            let storage = accessor::storage(cx, member);
            if !is_static(cx, storage) {
                between_fields.run_before(cx, storage);
            }
            let holder = cx.this();
            let [getter, setter] = accessor::pair(cx, member, storage, holder);
            members.extend([storage, setter]);
            member = getter;
        }
        let is_instance_field = cx.kind(member).is_class_field() && !is_static(cx, member);
        if decorators.is_empty() {
            if is_instance_field {
                between_fields.run_before(cx, member);
            }
        } else if is_instance_field {
            accesses.add_supers(cx, &own_code(cx, member), Home::of_class(lowering.owner, true));
            between_fields.0.push(lowering.describe_field(cx, member, &decorators, &mut members));
            continue;
        } else {
            let owner = cx.reference(lowering.owner);
            let target = if is_static(cx, member) { owner } else { cx.member(owner, "prototype") };
            lowering.decorate_in_place(cx, target, member, &decorators);
        }
        members.push(member);
    }
    set_members_of(cx, class, &members);
    between_fields.run_after_fields(cx, class);

    let mut result = lowering.owner;
    for decorator in class_decorators.into_iter().rev() {
        let value = expr!(cx, "$decorator($result) || $result", decorator, result);
        result = cx.fresh_symbol("decorated");
        lowering.after.push(Step::Define(result, value));
        lowering.after.extend(current.map(|current| Step::Run(expr!(cx, "$current = $result", current, result))));
    }
    if cx.kind(class) == Kind::ClassExpression {
        // What has left the class can no longer see its name.
        for &(Step::Define(_, code) | Step::Run(code)) in lowering.before.iter().chain(&lowering.after) {
            name::relink(cx, code, own, result);
        }
    }
    steps::replace_class(cx, class, |cx| {
        let named = name::with_name_of(cx, class, class);
        lowering.finish(cx, named, result)
    });
}

/// The identifiers by which the decorators of a class and of its members read `own`, the variable of the class.
fn uses_by_decorators(cx: &Context, class: NodeId, own: Symbol) -> Vec<NodeId> {
    let decorated = cx.members(cx.body(class)).iter().chain([&class]).filter(|_| own.is_local());
    decorated.flat_map(|&node| cx.decorators(node)).flat_map(|&decorator| name::uses_of(cx, decorator, own)).collect()
}

fn is_evaluated_at_once(cx: &Context, node: NodeId) -> bool {
    !cx.ancestors(node).map(|outer| cx.kind(outer)).take_while(|&kind| kind != Kind::Decorator).any(Kind::is_function)
}

impl Lowering {
    fn new(owner: Symbol) -> Self {
        Self { owner, before: Vec::new(), after: Vec::new(), is_late: false }
    }

    fn finish(mut self, cx: &mut Context, value: NodeId, result: Symbol) -> NodeId {
        self.before.push(Step::Define(self.owner, value));
        self.before.extend(self.after);
        self.before.push(Step::Run(cx.reference(result)));
        steps::as_sequence(cx, self.before)
    }

    fn evaluate_before(&mut self, cx: &mut Context, hint: &str, value: NodeId) -> NodeId {
        let variable = cx.fresh_symbol(hint);
        self.before.push(Step::Define(variable, value));
        cx.reference(variable)
    }

    /// The decorators of a node. A key that is needed twice is evaluated beforehand, and usually so are they.
    fn take_decorators(&mut self, cx: &mut Context, node: NodeId) -> Vec<NodeId> {
        let mut decorators = take_decorators(cx, node);
        for decorator in &mut decorators {
            if cx.kind(*decorator) != Kind::Identifier && !self.is_late {
                *decorator = self.evaluate_before(cx, "decorator", *decorator);
            }
        }
        let is_reused = !decorators.is_empty()
            || cx.kind(node) == Kind::ClassAccessorProperty
            || cx.is_anonymous_function(cx.value_if_any(node));
        if is_reused && has_dynamic_key(cx, node) {
            let key = expr!(cx, "_toPropertyKey($key)", key = cx.key(node));
            let key = self.evaluate_before(cx, "key", key);
            cx.set_key(node, key);
        }
        decorators
    }

    /// Decorates a member that `target` has already.
    fn decorate_in_place(&mut self, cx: &mut Context, target: NodeId, member: NodeId, decorators: &[NodeId]) {
        let key = key_value(cx, member);
        let (key, own_target, own_key) = (cx.duplicate(key), cx.duplicate(target), cx.duplicate(key));
        let descriptor = if cx.kind(member).is_method() {
            expr!(cx, "Object.getOwnPropertyDescriptor($own_target, $own_key)", own_target, own_key)
        } else {
            let value = cx.fresh_symbol("value");
            self.after.push(Step::Define(value, cx.index(own_target, own_key)));
            let initializer = expr!(cx, "function () { return $value; }", value);
            field_descriptor(cx, initializer)
        };
        self.after.push(Step::Run(expr!(
            cx,
            "_applyDecoratedDescriptor($target, $key, [$decorators], $descriptor, $target)",
            target,
            key,
            decorators,
            descriptor
        )));
    }

    /// Decorates a field of instances, and gives the code that defines it on one.
    fn describe_field(
        &mut self,
        cx: &mut Context,
        field: NodeId,
        decorators: &[NodeId],
        members: &mut Vec<NodeId>,
    ) -> NodeId {
        let mut initializer = match cx.value(field) {
            NodeId::NONE => cx.null(),
            _ => expr!(cx, "function () { return $value; }", value = field_value(cx, field)),
        };
        if cx.contains(initializer, Features::PRIVATE_NAME) {
            let variable = cx.fresh_symbol("initializer");
            steps::declare_variables(cx, &[variable]);
            let statement = stmt!(cx, "$variable = $initializer;", variable, initializer);
            members.push(static_block(cx, &[statement]));
            initializer = cx.reference(variable);
        }
        let (variable, key) = (cx.fresh_symbol("descriptor"), key_value(cx, field));
        let decorated = expr!(
            cx,
            "_applyDecoratedDescriptor($class.prototype, $key, [$decorators], $descriptor)",
            class = self.owner,
            key = cx.duplicate(key),
            decorators,
            descriptor = field_descriptor(cx, initializer)
        );
        self.after.push(Step::Define(variable, decorated));
        let key = key_value(cx, field);
        expr!(cx, "_initializerDefineProperty(this, $key, $variable, this)", key, variable)
    }
}

fn field_descriptor(cx: &mut Context, initializer: NodeId) -> NodeId {
    expr!(cx, "{ configurable: true, enumerable: true, writable: true, initializer: $initializer }", initializer)
}
