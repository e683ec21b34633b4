//! ```ts
//! enum A { B, C = "c" }
//! // becomes
//! var A = function (A) { A[A["B"] = 0] = "B"; A["C"] = "c"; return A; }(A || {});
//! ```

use rustc_hash::{FxHashMap, FxHashSet};
use shinar_ast::literal::JsString;
use shinar_ast::{Name, Tree};

use super::constant::{Constant, evaluate};
use super::namespace::Merging;
use crate::prelude::*;

/// The members of an enum, with their values where those are constant.
type Members = FxHashMap<JsString, Option<Constant>>;

#[derive(Default)]
pub(super) struct Enums {
    /// By the block that declares the enum, and its name.
    known: FxHashMap<(NodeId, Name), Members>,
    /// The `const enum`s whose members are to be written out where they are used, by their variable and its name.
    inlined: FxHashMap<(Symbol, Name), Inlined>,
}

#[derive(Default)]
struct Inlined {
    block: NodeId,
    /// What its declarations have become. They go if no use needs the object.
    statements: Vec<NodeId>,
    is_needed: bool,
}

struct Member {
    name: JsString,
    value: NodeId,
    span: shinar_ast::Span,
}

impl Enums {
    /// Replaces `statement`, which is the declaration or its export.
    pub fn lower(&mut self, cx: &mut Context, statement: NodeId, declaration: NodeId, merging: &mut Merging) {
        let (block, id) = (cx.parent(statement), cx.id(declaration));
        let members = self.members(cx, block, declaration);
        let is_new = merging.declares(cx, block, id);
        let is_exported = statement != declaration;
        let is_optimized = cx.has(declaration, Flags::CONST) && cx.options.typescript.optimize_const_enums;
        let is_constant = || self.known[&(block, cx.name(id))].values().all(Option::is_some);
        if is_optimized && (is_exported || is_exported_by_name(cx, block, id) || !is_constant()) {
            return lower_to_plain_object(cx, statement, id, &members, is_new);
        }

        let is_pure = members.iter().all(|member| is_pure(cx, member.value));
        let mut assignments = Vec::new();
        for Member { name, value, span } in members {
            let (object, key) = (use_of(cx, id), cx.js_string(&name));
            let assignment = match is_string(cx, value) {
                true => stmt!(cx, "$object[$key] = $value;", object, key, value),
                false => stmt!(cx, "$object[$object[$key] = $value] = $key;", object, key, value),
            };
            cx.set_span(assignment, span);
            assignments.push(assignment);
        }
        let object = use_of(cx, id);
        let is_global = cx.kind(block) == Kind::Program && !is_exported;
        let existing = merging.existing_value(cx, block, id, is_exported, is_global || !is_new);
        let call =
            expr!(cx, "function ($object) { $assignments; return $object; }($existing)", object, assignments, existing);
        cx.annotate(call, if is_pure { Flags::PURE } else { Flags::empty() });
        let lowered = if is_new {
            let variable = cx.variable(if is_global { Op::Var } else { Op::Let }, id, call);
            replace_declaration(cx, statement, variable);
            variable
        } else {
            let assignment = stmt!(cx, "$id = $call;", id, call);
            cx.replace(statement, assignment);
            assignment
        };
        if is_optimized {
            let inlined = self.inlined.entry((cx.symbol(id), cx.name(id))).or_default();
            inlined.block = block;
            inlined.statements.push(lowered);
        }
    }

    /// A `declare const enum` has no variable, but its members are written out all the same.
    pub fn note_declared(&mut self, cx: &mut Context, declaration: NodeId) {
        let (block, name) = (cx.parent(declaration), cx.name(cx.id(declaration)));
        self.members(cx, block, declaration);
        self.inlined.entry((Symbol::GLOBAL, name)).or_default().block = block;
    }

    /// Writes out the members that are read, and removes each `const enum` that then has no use.
    pub fn inline_constants(&mut self, cx: &mut Context) {
        if self.inlined.is_empty() {
            return;
        }
        let own_code: FxHashSet<_> = self.inlined.values().flat_map(|inlined| &inlined.statements).copied().collect();
        let key_of = |cx: &Context, node| (cx.symbol(node), cx.name(node));
        let is_use = |node| {
            cx.kind(node).is_variable()
                && self.inlined.contains_key(&key_of(cx, node))
                && !cx.ancestors(node).any(|outer| own_code.contains(&outer))
        };
        for identifier in cx.find_all(cx.root(), Features::ANY, is_use) {
            let Some(inlined) = self.inlined.get_mut(&key_of(cx, identifier)) else { continue };
            let (member, members) = (cx.parent(identifier), &self.known[&(inlined.block, cx.name(identifier))]);
            let is_read = cx.object_if_any(member) == identifier && !cx.is_assignment_target(member);
            match cx.static_key(member).filter(|_| is_read).and_then(|key| members.get(&key)?.as_ref()) {
                Some(constant) => {
                    let value = constant.to_node(cx);
                    cx.replace(member, value);
                }
                None => inlined.is_needed = true,
            }
        }
        let unused = self.inlined.values().filter(|inlined| !inlined.is_needed);
        unused.flat_map(|inlined| &inlined.statements).for_each(|&statement| cx.remove(statement));
    }

    fn members(&mut self, cx: &mut Context, block: NodeId, declaration: NodeId) -> Vec<Member> {
        let id = cx.id(declaration);
        let key = (block, cx.name(id));
        self.known.entry(key).or_default();
        let mut members: Vec<Member> = Vec::new();
        let mut previous = Some(Constant::Number(-1.0));
        for member in cx.members(declaration).to_vec() {
            let (name, init) = (cx.key_text(cx.id(member)).unwrap_or_default(), cx.init(member));
            let constant = match &previous {
                _ if init.is_some() => evaluate(cx, init, &|node| self.look_up(cx, key, node, 0)),
                Some(Constant::Number(number)) => Some(Constant::Number(number + 1.0)),
                Some(Constant::String(_)) => {
                    cx.report(member, "A member of an enum that follows a string needs a value.");
                    None
                }
                None => None,
            };
            let value = match (&constant, members.last()) {
                (Some(constant), _) => constant.to_node(cx),
                (None, Some(last)) if init.is_none() => {
                    expr!(cx, "1 + $object[$last]", object = use_of(cx, id), last = cx.js_string(&last.name))
                }
                (None, _) => {
                    self.qualify_members(cx, key, id, init);
                    cx.init(member)
                }
            };
            self.known.entry(key).or_default().insert(name.clone(), constant.clone());
            members.push(Member { name, value, span: cx.span(member) });
            previous = constant;
        }
        members
    }

    /// The constant that a name or member stands for in the enum `own`.
    fn look_up(&self, tree: &Tree, own: (NodeId, Name), node: NodeId, depth: u32) -> Option<Constant> {
        if tree.kind(node) == Kind::MemberExpression {
            let name = tree.name_if_any(tree.object(node));
            let members = tree.ancestors(node).find_map(|block| self.known.get(&(block, name)))?;
            return members.get(&tree.static_key(node)?)?.clone();
        }
        if let Some(member) = self.known[&own].get(&tree.name_text(node).into()).filter(|_| depth == 0) {
            return member.clone();
        }
        let binding = tree.binding(tree.symbol(node));
        let declarator = tree.parent(binding.declaration);
        match tree.name_text(node) {
            "NaN" if !tree.symbol(node).is_local() => Some(Constant::Number(f64::NAN)),
            "Infinity" if !tree.symbol(node).is_local() => Some(Constant::Number(f64::INFINITY)),
            // Only an earlier constant, so this ends.
            _ if tree.kind(declarator) == Kind::VariableDeclarator
                && !binding.is_reassigned
                && tree.span(declarator).end <= tree.span(node).start
                && depth < 16 =>
            {
                evaluate(tree, tree.init(declarator), &|node| self.look_up(tree, own, node, depth + 1))
            }
            _ => None,
        }
    }

    /// In a value, a bare name may be an earlier member.
    fn qualify_members(&self, cx: &mut Context, own: (NodeId, Name), id: NodeId, init: NodeId) {
        let is_member = |node| {
            let is_inner = cx.symbol_if_any(node).is_local()
                && cx.span(init).contains(cx.span(cx.binding(cx.symbol(node)).declaration));
            cx.kind(node) == Kind::Identifier && !is_inner && self.known[&own].contains_key(&cx.name_text(node).into())
        };
        for identifier in cx.find_all(init, Features::ANY, is_member) {
            let (object, name) = (use_of(cx, id), cx.name(identifier));
            let property = cx.add(IdentifierName { name });
            let member = cx.add(MemberExpression { object, property });
            cx.replace(identifier, member);
        }
    }
}

fn is_exported_by_name(cx: &Context, block: NodeId, id: NodeId) -> bool {
    let is_named = |&specifier: &NodeId| cx.name(cx.local(specifier)) == cx.name(id);
    cx.statements(block).iter().any(|&other| {
        cx.kind(other).is_export()
            && cx.source_if_any(other).is_none()
            && cx.specifiers_if_any(other).iter().any(is_named)
    })
}

/// With `optimizeConstEnums`, a `const enum` that has to stay has no entries from its values back to their names.
fn lower_to_plain_object(cx: &mut Context, statement: NodeId, id: NodeId, members: &[Member], is_new: bool) {
    let property = |member: &Member| cx.named_property(&member.name.to_string_lossy(), member.value);
    let properties: Vec<_> = members.iter().map(property).collect();
    let object = cx.object_literal(&properties);
    if is_new {
        let variable = cx.variable(Op::Var, id, object);
        replace_declaration(cx, statement, variable);
    } else {
        let merge = stmt!(cx, "Object.assign($id, $object);", id, object);
        cx.replace(statement, merge);
    }
}

/// Another identifier for the variable that `id` declares.
pub(super) fn use_of(cx: &mut Context, id: NodeId) -> NodeId {
    let (name, symbol) = (cx.name(id), cx.symbol(id));
    cx.add(Identifier { name, symbol })
}

/// Puts `new` in the place of a declaration, keeping its `export`.
pub(super) fn replace_declaration(cx: &mut Context, statement: NodeId, new: NodeId) {
    let outer = cx.kind(cx.parent(statement));
    let is_body = outer.is_loop() || matches!(outer, Kind::IfStatement | Kind::LabeledStatement | Kind::WithStatement);
    if is_body && cx.op(new) == Op::Let {
        cx.report(statement, "This declaration needs a block around it.");
    }
    if cx.kind(statement).is_export() { cx.set_declaration(statement, new) } else { cx.replace(statement, new) }
}

/// A string gets no entry from its value back to its name.
fn is_string(tree: &Tree, node: NodeId) -> bool {
    match tree.kind(node) {
        Kind::BinaryExpression => {
            tree.op(node) == Op::Plus && (is_string(tree, tree.left(node)) || is_string(tree, tree.right(node)))
        }
        kind => matches!(kind, Kind::StringLiteral | Kind::TemplateLiteral),
    }
}

fn is_pure(cx: &Context, node: NodeId) -> bool {
    match cx.kind(node) {
        _ if cx.has(node, Flags::CAST) => false,
        Kind::Identifier => cx.is_local_variable(node) || matches!(cx.name_text(node), "NaN" | "Infinity"),
        Kind::UnaryExpression => is_pure(cx, cx.argument(node)),
        Kind::BinaryExpression | Kind::LogicalExpression => is_pure(cx, cx.left(node)) && is_pure(cx, cx.right(node)),
        Kind::TemplateLiteral => cx.expressions(node).iter().all(|&part| is_pure(cx, part)),
        // The member before, as the one that counts on from it reads it.
        Kind::MemberExpression => cx.span(node).is_none(),
        kind => kind.is_primitive() || kind.is_function(),
    }
}
