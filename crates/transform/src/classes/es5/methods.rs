//! The methods and accessors of a class, as descriptors or, if that is assumed to do, as assignments.

use super::{Class, assumes};
use crate::classes::member::{function_of, has_key_of_function, is_static, key_value, property_of};
use crate::classes::name::can_be_declared;
use crate::prelude::*;

pub(super) struct Methods {
    /// By name: whether the file has such a variable anywhere, which a function of that name might hide.
    is_variable: Vec<bool>,
}

impl Methods {
    pub fn new(cx: &Context) -> Self {
        let mut is_variable = vec![false; cx.names.count()];
        for node in cx.all_nodes().filter(|&node| cx.kind(node) == Kind::Identifier) {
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
        let (mut statements, mut prototype) = (Vec::new(), None);
        let mut descriptors = [Vec::new(), Vec::new()];
        let mut previous = NodeId::NONE;
        for &method in methods {
            let (function, is_static) = (self.function(cx, method), is_static(cx, method));
            if assigns && cx.op(method) == Op::Method && !(is_static && has_key_of_function(cx, method)) {
                let holder = if is_static {
                    class.function
                } else {
                    *prototype.get_or_insert_with(|| {
                        let variable = cx.fresh_symbol("proto");
                        statements.push(stmt!(
                            cx,
                            "var $variable = $class.prototype;",
                            variable,
                            class = class.function
                        ));
                        variable
                    })
                };
                let holder = cx.reference(holder);
                let target = property_of(cx, holder, method);
                let expression = cx.assign(target, function);
                statements.push(cx.tree.add_at(cx.span(method), ExpressionStatement { expression }));
                continue;
            }

            let list = &mut descriptors[usize::from(is_static)];
            let slot = if cx.op(method) == Op::Method { "value" } else { cx.op(method).as_str() };
            let part = cx.named_property(slot, function);
            match list.last().filter(|_| is_pair(cx, previous, method)) {
                Some(&descriptor) => {
                    let parts = [cx.properties(descriptor), &[part]].concat();
                    cx.set_properties(descriptor, &parts);
                    previous = NodeId::NONE;
                }
                None => {
                    let key = key_value(cx, method);
                    let key = cx.named_property("key", key);
                    let properties = cx.list(&[key, part]);
                    list.push(cx.tree.add_at(cx.span(method), ObjectExpression { properties }));
                    previous = method;
                }
            }
        }

        let mut arguments = vec![constructor];
        let count = descriptors.iter().rposition(|list| !list.is_empty()).map_or(0, |last| last + 1);
        if assigns && count == 0 {
            return (statements, constructor);
        }
        arguments
            .extend(descriptors[..count].iter().map(|list| if list.is_empty() { cx.null() } else { cx.array(list) }));
        let helper = cx.helper("createClass");
        (statements, cx.call(helper, &arguments))
    }

    fn function(&self, cx: &mut Context, method: NodeId) -> NodeId {
        if cx.op(method) != Op::Method {
            return function_of(cx, method, NodeId::NONE);
        }
        let name = cx.name(cx.key(method));
        let is_free = self.is_variable.get(name.index()) == Some(&false) && can_be_declared(cx, name);
        if is_free && !cx.has(method, Flags::COMPUTED) {
            let symbol = cx.named_symbol(name);
            let id = cx.reference(symbol);
            return function_of(cx, method, id);
        }
        let function = function_of(cx, method, NodeId::NONE);
        cx.static_key(method).map_or(function, |name| cx.keep_name(function, &name))
    }
}

/// Whether two members are the getter and the setter of one property.
fn is_pair(cx: &Context, one: NodeId, other: NodeId) -> bool {
    matches!((cx.op(one), cx.op(other)), (Op::Get, Op::Set) | (Op::Set, Op::Get))
        && is_static(cx, one) == is_static(cx, other)
        && cx.static_key(one).is_some_and(|key| Some(key) == cx.static_key(other))
}
