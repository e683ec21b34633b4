//! The methods and accessors of a class, as descriptors or, if that is assumed to do, as assignments.

use super::{Class, assumes};
use crate::classes::member::*;
use crate::classes::name::can_be_declared;
use crate::prelude::*;

pub(super) struct Methods {
    /// By name: whether the file has such a variable anywhere, which a function of that name might hide.
    is_variable: Vec<bool>,
}

impl Methods {
    pub fn new(cx: &Context) -> Self {
        let mut is_variable = vec![false; cx.names.count()];
        for node in cx.scan(|kind, _| kind == Kind::Identifier) {
            is_variable[cx.name(node).index()] = true;
        }
        Self { is_variable }
    }

    /// Statements, and then an expression that gives `constructor` with all of `methods`.
    pub fn define(
        &self,
        cx: &mut Context,
        constructor: NodeId,
        class: Class,
        methods: &[NodeId],
    ) -> (Vec<NodeId>, NodeId) {
        let assigns = assumes(cx, Assumptions::SET_CLASS_METHODS);
        let is_assigned = |&method: &NodeId| {
            assigns && cx.op(method) == Op::Method && !(is_static(cx, method) && has_key_of_function(cx, method))
        };
        let (assigned, described): (Vec<_>, Vec<_>) = methods.iter().copied().partition(is_assigned);
        let statements = self.assignments_of(cx, class, &assigned);
        if assigns && described.is_empty() {
            return (statements, constructor);
        }

        let (of_class, of_instances): (Vec<_>, Vec<_>) = described.iter().partition(|&&method| is_static(cx, method));
        let mut arguments = vec![constructor];
        if !described.is_empty() {
            arguments.push(if of_instances.is_empty() { cx.null() } else { self.descriptors_of(cx, &of_instances) });
        }
        if !of_class.is_empty() {
            arguments.push(self.descriptors_of(cx, &of_class));
        }
        let helper = cx.helper("createClass");
        (statements, cx.call(helper, &arguments))
    }

    fn assignments_of(&self, cx: &mut Context, class: Class, methods: &[NodeId]) -> Vec<NodeId> {
        let (mut statements, mut prototype) = (Vec::new(), None);
        for &method in methods {
            let holder = if is_static(cx, method) {
                class.function
            } else {
                *prototype.get_or_insert_with(|| {
                    let variable = cx.fresh_symbol("proto");
                    statements.push(stmt!(cx, "var $variable = $class.prototype;", variable, class = class.function));
                    variable
                })
            };
            let (function, holder) = (self.named_function(cx, method), cx.reference(holder));
            let target = property_of(cx, holder, method);
            let expression = cx.assign(target, function);
            statements.push(cx.tree.add_at(cx.span(method), ExpressionStatement { expression }));
        }
        statements
    }

    fn descriptors_of(&self, cx: &mut Context, methods: &[NodeId]) -> NodeId {
        let groups: Vec<_> = methods.chunk_by(|&one, &next| is_pair(cx, one, next)).collect();
        let mut descriptors = Vec::with_capacity(groups.len());
        for group in groups.into_iter().flat_map(|group| group.chunks(2)) {
            let mut parts = Vec::with_capacity(3);
            for &method in group {
                let slot = if cx.op(method) == Op::Method { "value" } else { cx.op(method).as_str() };
                let function = self.named_function(cx, method);
                parts.push(cx.named_property(slot, function));
            }
            let key = key_value(cx, group[0]);
            parts.insert(0, cx.named_property("key", key));
            let properties = cx.list(&parts);
            descriptors.push(cx.tree.add_at(cx.span(group[0]), ObjectExpression { properties }));
        }
        cx.array(&descriptors)
    }

    fn named_function(&self, cx: &mut Context, method: NodeId) -> NodeId {
        let (key, op) = (cx.key(method), cx.op(method));
        let is_free = self.is_variable.get(cx.name_if_any(key).index()) == Some(&false)
            && can_be_declared(cx, cx.name_if_any(key));
        if is_free && op == Op::Method && !cx.has(method, Flags::COMPUTED) {
            let symbol = cx.tree.named_symbol(cx.name(key));
            let id = cx.reference(symbol);
            return function_of(cx, method, id);
        }
        let function = function_of(cx, method, NodeId::NONE);
        let key = match cx.static_key(method) {
            Some(name) if op == Op::Method => return cx.keep_name(function, &name),
            Some(name) => cx.js_string(&name),
            None => cx.duplicate(key),
        };
        cx.set_function_name(function, key, op)
    }
}

/// Whether two members are the getter and the setter of one property.
fn is_pair(cx: &Context, one: NodeId, other: NodeId) -> bool {
    matches!((cx.op(one), cx.op(other)), (Op::Get, Op::Set) | (Op::Set, Op::Get))
        && cx.static_key(one).is_some_and(|key| Some(key) == cx.static_key(other))
}
