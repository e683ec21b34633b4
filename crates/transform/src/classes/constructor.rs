//! Adds code to a constructor, at the point where an instance gets its fields.

use rustc_hash::FxHashSet;

use super::member::{is_static, members_of, set_members_of, statements_of};
use crate::functions::environment::uses_in_function;
use crate::functions::parameters;
use crate::prelude::*;

/// The constructor, if its parameters could tell that fields come before them, so that they have to move into its body.
pub(super) fn with_late_parameters(cx: &Context, class: NodeId) -> Option<NodeId> {
    let constructor = find(cx, class)?;
    let params_use = |what| cx.params(constructor).iter().any(|&param| cx.contains(param, what));
    let runs_code = |&member: &NodeId| !is_static(cx, member) && !cx.is_inert(cx.value_if_any(member));
    let is_late = match cx.super_class(class) {
        NodeId::NONE if !parameters::are_observable(cx, constructor) => false,
        NodeId::NONE => {
            params_use(Features::THIS | Features::SUPER) || cx.members(cx.body(class)).iter().any(runs_code)
        }
        _ => params_use(Features::SUPER),
    };
    (is_late && early_assignments(cx, constructor).is_empty()).then_some(constructor)
}

/// The `this` of each assignment of a parameter property that has to come before the fields. Each `super()` has its own.
fn early_assignments(cx: &Context, constructor: NodeId) -> Vec<NodeId> {
    if !cx.options.typescript.sets_parameters_first {
        return Vec::new();
    }
    let mut uses = uses_in_function(cx, constructor, Features::THIS);
    uses.retain(|&node| cx.kind(node) == Kind::ThisExpression && cx.has(node, Flags::SETS_PARAMETER));
    uses
}

/// Removes the [`early_assignments`], and gives one for each property.
fn take_early_assignments(cx: &mut Context, constructor: NodeId) -> Vec<NodeId> {
    let mut assignments: Vec<_> =
        early_assignments(cx, constructor).into_iter().map(|this| cx.parent(cx.parent(this))).collect();
    assignments.retain(|&node| cx.kind(node) == Kind::AssignmentExpression);
    let mut properties = FxHashSet::default();
    assignments.retain(|&assignment| {
        let holder = cx.parent(assignment);
        let whole = if cx.kind(holder) == Kind::ExpressionStatement { holder } else { assignment };
        cx.remove(whole);
        properties.insert(cx.name(cx.property(cx.left(assignment))))
    });
    assignments
}

/// Has every new instance evaluate `expressions`, with itself for `this`.
pub(super) fn initialize(cx: &mut Context, class: NodeId, expressions: &[NodeId]) {
    if expressions.is_empty() {
        return;
    }
    let constructor = find_or_add(cx, class);
    if cx.super_class(class).is_none() {
        return insert_into_block(cx, constructor, cx.body(constructor), 0, expressions);
    }

    let calls = super_calls(cx, constructor);
    if let [call] = *calls {
        let (statement, block) = (cx.parent(call), cx.parent(cx.parent(call)));
        let index = cx.statements_if_any(block).iter().position(|&other| other == statement);
        if let Some(index) = index.filter(|_| cx.kind(statement) == Kind::ExpressionStatement) {
            return insert_into_block(cx, constructor, block, index + 1, expressions);
        }
    }
    let expressions = &[&take_early_assignments(cx, constructor), expressions].concat();
    if let [call] = *calls {
        return replace_super_call(cx, call, |cx, call| expr!(cx, "$call, $expressions, this", call, expressions));
    }

    let (function, statements) = (cx.fresh_symbol("initialize"), statements_of(cx, expressions));
    let declaration = stmt!(cx, "var $function = () => { $statements; return this; };", function, statements);
    let body = cx.body(constructor);
    cx.prepend(body, &[declaration]);
    for call in calls {
        replace_super_call(cx, call, |cx, call| expr!(cx, "$function($call)", function, call));
    }
}

fn super_calls(cx: &Context, constructor: NodeId) -> Vec<NodeId> {
    let supers = uses_in_function(cx, constructor, Features::SUPER).into_iter();
    supers.map(|node| cx.parent(node)).filter(|&call| cx.is_super_call(call)).collect()
}

/// Inserts statements at `earliest`, or behind the [`early_assignments`]. A plugin may have wrapped those in other code.
fn insert_into_block(cx: &mut Context, constructor: NodeId, block: NodeId, earliest: usize, expressions: &[NodeId]) {
    let mut statements = cx.statements(block).to_vec();
    let last = early_assignments(cx, constructor).last().copied().unwrap_or_default();
    let holder = cx.ancestors(last).find(|&node| cx.parent(node) == block);
    let index = statements.iter().position(|&statement| Some(statement) == holder).map_or(0, |at| at + 1).max(earliest);
    statements.splice(index..index, statements_of(cx, expressions));
    cx.set_statements(block, &statements);
}

/// Replaces a `super()` by what `build` makes of it.
fn replace_super_call(cx: &mut Context, call: NodeId, build: impl FnOnce(&mut Context, NodeId) -> NodeId) {
    let place = cx.place_of(call);
    let replacement = build(cx, call);
    cx.fill(place, call, replacement);
}

pub(super) fn find(cx: &Context, class: NodeId) -> Option<NodeId> {
    cx.members(cx.body(class)).iter().copied().find(|&member| cx.op(member) == Op::Constructor)
}

fn find_or_add(cx: &mut Context, class: NodeId) -> NodeId {
    find(cx, class).unwrap_or_else(|| {
        let statements = if cx.super_class(class).is_some() { stmts!(cx, "super(...arguments);") } else { Vec::new() };
        let (key, body) = (cx.identifier_name("constructor"), cx.block(&statements));
        let constructor = cx.add(ClassMethod { key, params: List::EMPTY, body }.op(Op::Constructor));
        let members = [vec![constructor], members_of(cx, class)].concat();
        set_members_of(cx, class, &members);
        constructor
    })
}
