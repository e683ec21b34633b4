//! Expressions, taken apart at their yields. What is evaluated before a yield and used after it is saved.

use super::machine::Machine;
use crate::prelude::*;

fn yields(cx: &Context, node: NodeId) -> bool {
    cx.contains(node, Features::YIELD)
}

impl Machine {
    /// Evaluates an expression whose value is not needed.
    pub fn effects(&mut self, cx: &mut Context, node: NodeId) {
        match cx.kind(node) {
            Kind::Missing => {}
            Kind::SequenceExpression if yields(cx, node) => {
                cx.expressions(node).to_vec().into_iter().for_each(|part| self.effects(cx, part))
            }
            Kind::ConditionalExpression if yields(cx, node) => {
                self.branch(cx, cx.test(node), [cx.consequent(node), cx.alternate(node)], Self::effects)
            }
            _ => {
                let rest = self.expression(cx, node);
                self.evaluate(cx, rest);
            }
        }
    }

    /// Emits what an expression does up to its last yield. The rest is given back, and must be evaluated next.
    pub fn expression(&mut self, cx: &mut Context, node: NodeId) -> NodeId {
        if !yields(cx, node) {
            return node;
        }
        match cx.kind(node) {
            Kind::YieldExpression => return self.yield_expression(cx, node),
            Kind::SequenceExpression => {
                let mut parts = cx.expressions(node).to_vec();
                let last = parts.pop().unwrap_or_default();
                parts.into_iter().for_each(|part| self.effects(cx, part));
                return self.expression(cx, last);
            }
            Kind::ConditionalExpression if yields(cx, cx.consequent(node)) || yields(cx, cx.alternate(node)) => {
                let result = self.temporary(cx);
                self.branch(cx, cx.test(node), [cx.consequent(node), cx.alternate(node)], |this, cx, branch| {
                    this.expression_into(cx, branch, result)
                });
                return Self::saved_use(cx, result);
            }
            Kind::LogicalExpression if yields(cx, cx.right(node)) => {
                return self.short_circuit(cx, cx.left(node), cx.op(node), cx.right(node));
            }
            Kind::AssignmentExpression => return self.assignment(cx, node),
            Kind::CallExpression | Kind::TaggedTemplateExpression => self.call(cx, node),
            kind if kind.is_optional_chain() => Self::needs_transform(cx, node, "optional-chaining"),
            _ => {
                let mut operands = Vec::new();
                collect_operands(cx, node, &mut operands);
                self.operands(cx, &operands, false);
            }
        }
        node
    }

    fn expression_into(&mut self, cx: &mut Context, node: NodeId, variable: Symbol) {
        let value = self.expression(cx, node);
        self.store(cx, variable, value);
    }

    /// Replaces operands that are evaluated in this order with ones that have no yield. `yields_later` saves them all.
    fn operands(&mut self, cx: &mut Context, operands: &[NodeId], yields_later: bool) {
        let last = if yields_later {
            operands.len()
        } else {
            operands.iter().rposition(|&operand| yields(cx, operand)).unwrap_or(0)
        };
        for (index, &operand) in operands.iter().enumerate().take(last + 1) {
            let (parent, place) = (cx.parent(operand), cx.place_of(operand));
            let mut value = self.expression(cx, operand);
            if index < last {
                if cx.kind(parent) == Kind::SpreadElement {
                    // What is spread may change later, so it is copied now.
                    let spread = cx.add(SpreadElement { argument: value });
                    value = if cx.kind(cx.parent(parent)) == Kind::ObjectExpression {
                        cx.object_literal(&[spread])
                    } else {
                        cx.array(&[spread])
                    };
                }
                value = self.save(cx, value);
            }
            cx.fill(place, operand, value);
        }
    }

    fn yield_expression(&mut self, cx: &mut Context, node: NodeId) -> NodeId {
        let (value, then, span) = (self.expression(cx, cx.argument(node)), self.label(), cx.span(node));
        let delegates = cx.has(node, Flags::DELEGATE);
        let result = if delegates {
            let place = self.place(cx, then);
            self.context.delegate(cx, value, place)
        } else {
            let set_next = self.set_next(cx, then);
            self.emit(cx, set_next);
            value
        };
        let statement = cx.add_at(span, ReturnStatement { argument: result });
        self.emit(cx, statement);
        self.reach(then);
        if delegates { self.context.delegated_value(cx) } else { self.context.sent_value(cx) }
    }

    fn short_circuit(&mut self, cx: &mut Context, left: NodeId, op: Op, right: NodeId) -> NodeId {
        let (result, end) = (self.temporary(cx), self.label());
        self.expression_into(cx, left, result);
        let is_settled = match op {
            Op::And => expr!(cx, "!$result", result),
            Op::Or => cx.reference(result),
            _ => expr!(cx, "$result !== null && $result !== void 0", result),
        };
        self.jump_if(cx, is_settled, end);
        self.expression_into(cx, right, result);
        self.reach(end);
        Self::saved_use(cx, result)
    }

    fn assignment(&mut self, cx: &mut Context, node: NodeId) -> NodeId {
        let (target, value) = (cx.left(node), cx.right(node));
        let mut operands = Vec::new();
        match cx.kind(target) {
            kind if kind.is_destructuring() && yields(cx, target) => Self::needs_transform(cx, target, "destructuring"),
            Kind::MemberExpression => collect_operands(cx, target, &mut operands),
            _ => {}
        }
        let Some(op) = cx.op(node).without_assignment().filter(|_| yields(cx, value)) else {
            operands.push(value);
            self.operands(cx, &operands, false);
            return node;
        };
        // `a += yield` reads `a` first.
        self.operands(cx, &operands, true);
        let current = cx.duplicate(target);
        if op.is_logical() {
            let assignment = cx.assign(target, value);
            return self.short_circuit(cx, current, op, assignment);
        }
        let combined = cx.binary(current, op, value);
        let combined = self.expression(cx, combined);
        cx.assign(target, combined)
    }

    fn call(&mut self, cx: &mut Context, node: NodeId) {
        let is_tagged = cx.kind(node) == Kind::TaggedTemplateExpression;
        let callee = if is_tagged { cx.tag(node) } else { cx.callee(node) };
        let mut operands = Vec::new();
        collect_operands(cx, node, &mut operands);
        let yields_in_arguments = operands[1..].iter().any(|&operand| yields(cx, operand));
        if crate::scoping::direct_eval::is_direct_eval(cx, node) {
            // Called through a temporary, it would run its code in the global scope.
            return self.operands(cx, &operands[1..], false);
        }
        if cx.kind(callee) != Kind::MemberExpression || !yields_in_arguments {
            self.operands(cx, &operands, false);
            // `(yield)()` must not become the call of a method of the context.
            let now = if is_tagged { cx.tag(node) } else { cx.callee(node) };
            if now != callee && cx.kind(now) == Kind::MemberExpression {
                let zero = cx.number(0.0);
                cx.wrap(now, |tree| tree.sequence(&[zero, now]));
            }
            return;
        }
        // The method is read before the arguments, and keeps its object.
        self.operands(cx, &[cx.object(callee)], true);
        let object = cx.tree.duplicate(cx.object(callee));
        let method = self.expression(cx, callee);
        let method = self.save(cx, method);
        if is_tagged {
            let bound = expr!(cx, "$method.bind($object)", method, object);
            cx.set_tag(node, bound);
        } else {
            let arguments = [&[object], cx.arguments(node)].concat();
            cx.call_through(node, method, "call", &arguments);
        }
        self.operands(cx, &operands[1..], false);
    }
}

/// The expressions that a node evaluates, in order, where it evaluates them all.
fn collect_operands(cx: &Context, node: NodeId, operands: &mut Vec<NodeId>) {
    use Kind::*;
    let is_reference = matches!(cx.op(node), Op::Delete | Op::Increment | Op::Decrement);
    cx.for_each_child(node, |child| match cx.kind(child) {
        IdentifierName | PrivateName | TemplateElement | BlockStatement | StaticBlock => {}
        _ if child == cx.id_if_any(node)
            || (cx.kind(node).is_method() || cx.kind(node).is_class_field()) && child != cx.key(node) => {}
        _ if child == cx.key_if_any(node) && !cx.has(node, Flags::COMPUTED) => {}
        MemberExpression if is_reference => collect_operands(cx, child, operands),
        TemplateLiteral if cx.quasi_if_any(node) == child => collect_operands(cx, child, operands),
        kind if matches!(kind, SpreadElement | ObjectProperty | ClassBody)
            || kind.is_method()
            || kind.is_class_field() =>
        {
            collect_operands(cx, child, operands)
        }
        _ => operands.push(child),
    });
}
