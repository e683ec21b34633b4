//! Rewrites every use of a member that only calls can read and write: `o.#x` and `super.x`.
//!
//! ```js
//! o.#x += 1; o.#x(); [o.#x] = list;
//! // becomes, in outline
//! set(o, get(o) + 1); get(o).call(o); [{ set _(value) { set(o, value); } }._] = list;
//! ```
//!
//! A pass notes what each private name or `super` means while the code is in its old place. The rewrite comes once the
//! code has moved, so that temporaries end up where it now is.

use rustc_hash::FxHashMap;

use super::private::PrivateElement;
use super::super_property::Home;
use crate::operators::optional_chain;
use crate::prelude::*;

#[derive(Clone, Copy)]
enum Access {
    /// Its operand is the object.
    Private(PrivateElement),
    /// Its operand is the key.
    Super(Home),
}

/// By `PrivateName` or `Super`.
#[derive(Default)]
pub(super) struct Accesses(FxHashMap<NodeId, Access>);

impl Accesses {
    pub fn add_private(&mut self, name: NodeId, element: PrivateElement) {
        self.0.insert(name, Access::Private(element));
    }

    /// Notes the `super.x` that `code` has, except those of an inner class that have moved into it.
    pub fn add_supers(&mut self, cx: &Context, code: &[NodeId], home: Home) -> bool {
        let is_object = |node| cx.kind(node) == Kind::Super && cx.object_if_any(cx.parent(node)) == node;
        let known = self.0.len();
        for node in code.iter().flat_map(|&part| cx.find_all(part, Features::SUPER, is_object)) {
            self.0.entry(node).or_insert(Access::Super(home));
        }
        self.0.len() > known
    }

    pub fn rewrite(self, cx: &mut Context) {
        if !self.0.is_empty() {
            cx.visit(self);
        }
    }

    fn find(&self, cx: &Context, member: NodeId) -> Option<Access> {
        let marker = match cx.property_if_any(member) {
            property if cx.kind(property) == Kind::PrivateName => property,
            _ if cx.kind(cx.object_if_any(member)) == Kind::Super => cx.object(member),
            _ => return None,
        };
        self.0.get(&marker).copied()
    }
}

impl Visitor<Context<'_>> for Accesses {
    fn wants(&self) -> Features {
        Features::PRIVATE_NAME | Features::META
    }

    fn enter(&mut self, cx: &mut Context, node: NodeId) {
        if optional_chain::is_chain(cx, node)
            && optional_chain::links(cx, node).any(|link| self.find(cx, link).is_some())
        {
            optional_chain::lower(cx, node);
        }
    }

    fn exit(&mut self, cx: &mut Context, node: NodeId) {
        let member = match cx.kind(node) {
            Kind::MemberExpression => node,
            Kind::CallExpression | Kind::OptionalCallExpression => cx.callee(node),
            Kind::TaggedTemplateExpression => cx.tag(node),
            Kind::AssignmentExpression => cx.left(node),
            Kind::UpdateExpression => cx.argument(node),
            Kind::UnaryExpression if cx.op(node) == Op::Delete => cx.argument(node),
            Kind::BinaryExpression if cx.op(node) == Op::In => {
                if let Some(&Access::Private(element)) = self.0.get(&cx.left(node)) {
                    let test = element.is_in(cx, cx.right(node));
                    cx.replace(node, test);
                }
                return;
            }
            _ => return,
        };
        let Some(access) = self.find(cx, member) else { return };
        if member == node && !access.is_property() && is_left_to_parent(cx, member) {
            return;
        }
        let operand = access.operand(cx, member);
        let lowered = match cx.kind(node) {
            Kind::MemberExpression if cx.is_assignment_target(node) && !access.is_property() => {
                access.target(cx, operand)
            }
            Kind::MemberExpression => access.get(cx, operand),
            Kind::AssignmentExpression => access.assign(cx, operand, node),
            Kind::UpdateExpression => access.update(cx, operand, node),
            Kind::UnaryExpression => {
                expr!(cx, "function () { throw new ReferenceError('Cannot delete from super'); }($operand)", operand)
            }
            _ => return access.call(cx, operand, node),
        };
        cx.replace(node, lowered);
    }
}

fn is_left_to_parent(cx: &Context, member: NodeId) -> bool {
    let parent = cx.parent(member);
    match cx.kind(parent) {
        Kind::AssignmentExpression => cx.left(parent) == member,
        Kind::UpdateExpression => true,
        _ => cx.op(parent) == Op::Delete || cx.is_callee(member),
    }
}

impl Access {
    /// Whether [`Access::get`] gives a member, which can be used in every way as it is.
    fn is_property(self) -> bool {
        matches!(self, Self::Private(element) if element.is_property())
    }

    fn operand(self, cx: &mut Context, member: NodeId) -> NodeId {
        match self {
            Self::Private(_) => cx.object(member),
            Self::Super(_) if cx.has(member, Flags::COMPUTED) => cx.property(member),
            Self::Super(_) => {
                let name = cx.name_text(cx.property(member)).to_owned();
                cx.string(&name)
            }
        }
    }

    fn get(self, cx: &mut Context, operand: NodeId) -> NodeId {
        match self {
            Self::Private(element) => element.get(cx, operand),
            Self::Super(home) => home.get(cx, operand),
        }
    }

    /// Evaluates `operand` and then `value`, and gives that.
    fn set(self, cx: &mut Context, operand: NodeId, value: NodeId) -> NodeId {
        match self {
            Self::Private(element) => element.set(cx, operand, value),
            Self::Super(home) => home.set(cx, operand, value),
        }
    }

    fn assign(self, cx: &mut Context, operand: NodeId, assignment: NodeId) -> NodeId {
        let right = cx.right(assignment);
        let Some(op) = cx.op(assignment).without_assignment() else { return self.set(cx, operand, right) };
        let operand = cx.reuse(operand);
        let again = operand.again(cx);
        if op.is_logical() {
            let (current, write) = (self.get(cx, operand.first), self.set(cx, again, right));
            return cx.binary(current, op, write);
        }
        let current = self.get(cx, again);
        let value = cx.binary(current, op, right);
        self.set(cx, operand.first, value)
    }

    /// A temporary takes the `++`, because only that turns the old value into a number or BigInt.
    fn update(self, cx: &mut Context, operand: NodeId, update: NodeId) -> NodeId {
        let (op, gives_old) = (cx.op(update), !cx.has(update, Flags::PREFIX) && !cx.is_value_unused(update));
        let (operand, number) = (cx.reuse(operand), cx.temporary("number"));
        let (again, argument) = (operand.again(cx), cx.reference(number));
        let current = self.get(cx, again);
        let step =
            cx.add(UpdateExpression { argument }.op(op).flags(if gives_old { Flags::empty() } else { Flags::PREFIX }));
        if !gives_old {
            let value = expr!(cx, "$number = $current, $step", number, current, step);
            return self.set(cx, operand.first, value);
        }
        let old = cx.temporary("old");
        let value = expr!(cx, "$number = $current, $old = $step, $number", number, current, old, step);
        expr!(cx, "$write, $old", write = self.set(cx, operand.first, value), old)
    }

    /// A member that a pattern or a loop can assign to.
    fn target(mut self, cx: &mut Context, operand: NodeId) -> NodeId {
        let mut saves = Vec::new();
        let mut save = |cx: &mut Context, value| {
            let temporary = cx.temporary("ref");
            saves.push(expr!(cx, "$temporary = $value", temporary, value));
            temporary
        };
        if let Self::Super(home) = &mut self {
            let receiver = home.receiver(cx);
            *home = home.with_receiver(save(cx, receiver));
        }
        let (operand, value) = (save(cx, operand), cx.fresh_symbol("value"));
        let (operand, argument) = (cx.reference(operand), cx.reference(value));
        let write = self.set(cx, operand, argument);
        expr!(cx, "($saves, { set _($value) { $write; } })._", saves, value, write)
    }

    /// Gives a call or a tagged template the function and its `this`.
    fn call(self, cx: &mut Context, operand: NodeId, call: NodeId) {
        let (function, receiver) = match self {
            Self::Private(element) => element.callee(cx, operand),
            Self::Super(home) => (home.get(cx, operand), home.receiver(cx)),
        };
        if cx.kind(call) == Kind::TaggedTemplateExpression {
            let tag = expr!(cx, "$function.bind($receiver)", function, receiver);
            return cx.set_tag(call, tag);
        }
        let callee = if cx.has(call, Flags::OPTIONAL) {
            cx.remove_flags(call, Flags::OPTIONAL);
            expr!(cx, "$function?.call", function)
        } else {
            cx.member(function, "call")
        };
        // A stack trace gives the place of the method's name.
        let (method, name) = (cx.property(callee), cx.span(cx.property(cx.callee(call))));
        cx.set_span(method, name);
        let arguments = [&[receiver], cx.arguments(call)].concat();
        cx.set_callee(call, callee);
        cx.set_arguments(call, &arguments);
    }
}
