//! ```js
//! const { a, b: [c = 1], ...d } = f();
//! // becomes
//! const _f = f(), a = _f.a, _c = _slicedToArray(_f.b, 1)[0], c = _c === void 0 ? 1 : _c,
//!   d = _objectWithoutProperties(_f, ["a", "b"]);
//! ```
//!
//! This file finds the patterns of declarations, assignments, loop heads and `catch`; [`super::flatten`] takes
//! them apart.

use super::flatten::{Flattener, sees_each_step};
use super::{is_lowered_pattern, lowered_features};
use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::Destructuring, Transform::ObjectRestSpread],
    wants: Features::PATTERN,
    needs_symbols: false,
    run,
};

fn run(cx: &mut Context) {
    let wants = lowered_features(cx);
    if cx.contains(cx.root(), wants) {
        cx.ensure_symbols();
        cx.visit(Destructuring { wants, open_iterators: Vec::new() });
    }
}

struct Destructuring {
    wants: Features,
    /// Each with the statement that has to close it when it is left early.
    open_iterators: Vec<(NodeId, Symbol)>,
}

impl Visitor<Context<'_>> for Destructuring {
    fn wants(&self) -> Features {
        self.wants
    }

    fn enter(&mut self, cx: &mut Context, node: NodeId) {
        match cx.kind(node) {
            Kind::ForInStatement | Kind::ForOfStatement => {
                let left = cx.left(node);
                let target = cx.declarations(left).first().map_or(left, |&declarator| cx.id(declarator));
                if is_lowered_pattern(cx, target) {
                    move_head_into_body(cx, node);
                }
            }
            Kind::VariableDeclaration => split_stepwise(cx, node),
            Kind::CatchClause if is_lowered_pattern(cx, cx.param(node)) => move_parameter_into_body(cx, node),
            _ => {}
        }
    }

    fn exit(&mut self, cx: &mut Context, node: NodeId) {
        match cx.kind(node) {
            Kind::VariableDeclaration if cx.kind(cx.parent(node)) != Kind::ExportNamedDeclaration => {
                lower_declaration(cx, node);
            }
            Kind::ExportNamedDeclaration => lower_export(cx, node),
            Kind::AssignmentExpression if is_lowered_pattern(cx, cx.left(node)) => {
                let is_boundary = |&outer: &NodeId| {
                    cx.kind(outer).is_statement() || cx.kind(outer).is_function() || cx.kind(outer).is_class_field()
                };
                let statement = cx.ancestors(node).find(is_boundary).unwrap_or_default();
                let iterators = lower_assignment(cx, node, cx.kind(statement) == Kind::ExpressionStatement);
                self.open_iterators.extend(iterators.into_iter().map(|steps| (statement, steps)));
            }
            Kind::ExpressionStatement => {
                let mut guarded = node;
                while let Some((_, steps)) = self.open_iterators.pop_if(|(statement, _)| *statement == node) {
                    guarded = stmt!(
                        cx,
                        "try { $guarded; } catch (error) { $steps && $steps.close(true); throw error; }
                         finally { $steps && $steps.close(); }",
                        guarded,
                        steps
                    );
                }
                let mark = cx.flags(node) & Flags::ENDS_PARAMETERS;
                cx.annotate(guarded, mark);
                cx.replace(node, guarded);
            }
            _ => {}
        }
    }
}

/// `let [a = f(), b] = c;` becomes `let a, b; [a = f(), b] = c;`, as only an assignment can stand in the `try` that
/// closes the iterator. Where `const` is compiled, the writes to a constant have been guarded by now.
fn split_stepwise(cx: &mut Context, declaration: NodeId) {
    let is_stepwise = |cx: &Context, declarator| {
        let (id, value) = (cx.id(declarator), cx.init(declarator));
        let sees_steps = |pattern| {
            cx.kind(pattern) == Kind::ArrayPattern
                && sees_each_step(cx, pattern, if pattern == id { value } else { NodeId::NONE })
        };
        cx.kind(id).is_destructuring() && cx.find_first(id, Features::PATTERN, sees_steps).is_some()
    };
    let can_split = cx.is_enabled(Transform::Destructuring) && !cx.statements(cx.parent(declaration)).is_empty();
    if !can_split || !cx.declarations(declaration).iter().any(|&declarator| is_stepwise(cx, declarator)) {
        return;
    }
    let is_written = |&id: &NodeId| cx.binding(cx.symbol(id)).is_reassigned;
    let keyword = match cx.op(declaration) {
        Op::Var => Op::Var,
        Op::Const
            if !cx.is_enabled(Transform::BlockScoping) && cx.bound_identifiers(declaration).iter().any(is_written) =>
        {
            return;
        }
        _ => Op::Let,
    };
    let mut statements = Vec::new();
    for declarator in cx.declarations(declaration).to_vec() {
        let (id, value) = (cx.id(declarator), cx.init(declarator));
        if !is_stepwise(cx, declarator) {
            statements.push(cx.variable(keyword, id, value));
            continue;
        }
        for variable in cx.bound_identifiers(id) {
            let declared = cx.duplicate(variable);
            statements.push(cx.variable(keyword, declared, NodeId::NONE));
            cx.remove_flags(variable, Flags::BINDING);
        }
        statements.push(stmt!(cx, "$id = $value;", id, value));
    }
    let mark = cx.flags(declaration) & Flags::ENDS_PARAMETERS;
    statements.last().into_iter().for_each(|&last| cx.annotate(last, mark));
    cx.replace_with_many(declaration, &statements);
}

fn lower_declaration(cx: &mut Context, declaration: NodeId) {
    let is_lowered = |cx: &Context, declarator| is_lowered_pattern(cx, cx.id(declarator));
    if !cx.declarations(declaration).iter().any(|&declarator| is_lowered(cx, declarator)) {
        return;
    }
    let mut flattener = Flattener::declaring();
    for declarator in cx.declarations(declaration).to_vec() {
        if is_lowered(cx, declarator) {
            flattener.assign(cx, cx.id(declarator), cx.init(declarator));
        } else {
            flattener.steps.push(declarator);
        }
    }
    cx.set_declarations(declaration, &flattener.steps);
}

/// The temporaries of a declaration must not be exported with it.
fn lower_export(cx: &mut Context, export: NodeId) {
    let declaration = cx.declaration(export);
    let exported = cx.bound_identifiers(declaration);
    lower_declaration(cx, declaration);
    if cx.bound_identifiers(declaration).len() > exported.len() {
        let pairs: Vec<_> = exported.into_iter().map(|id| (cx.tree.reference(cx.symbol(id)), cx.name(id))).collect();
        let list = cx.export_list(&pairs);
        cx.replace_with_many(export, &[declaration, list]);
    }
}

/// Gives the [`Flattener::iterators`].
fn lower_assignment(cx: &mut Context, assignment: NodeId, can_close_iterators: bool) -> Vec<Symbol> {
    let (pattern, value) = (cx.left(assignment), cx.right(assignment));
    let mut flattener = Flattener::assigning(can_close_iterators);
    if cx.is_value_unused(assignment) {
        flattener.assign(cx, pattern, value);
    } else {
        let result = flattener.stabilize(cx, value);
        let value = cx.duplicate(result);
        flattener.assign(cx, pattern, value);
        flattener.steps.push(result);
    }
    let sequence = cx.sequence(&flattener.steps);
    cx.replace(assignment, sequence);
    flattener.iterators.unwrap_or_default()
}

/// `for (const [a] in b) {}` becomes `for (const _ref in b) { const [a] = _ref; }`.
pub(crate) fn move_head_into_body(cx: &mut Context, node: NodeId) {
    let left = cx.left(node);
    let keyword = if cx.kind(left) == Kind::VariableDeclaration { cx.op(left) } else { Op::Var };
    let item = cx.fresh_symbol("ref");
    let (id, value) = (cx.reference(item), cx.reference(item));
    bind_head_in_body(cx, node, value);
    let head = cx.variable(keyword, id, NodeId::NONE);
    cx.set_left(node, head);
}

/// `catch (a) {}` becomes `catch (_error) { let a = _error; }`.
pub(crate) fn move_parameter_into_body(cx: &mut Context, clause: NodeId) {
    let (pattern, error) = (cx.param(clause), cx.fresh_symbol("error"));
    let (declaration, param) = (stmt!(cx, "let $pattern = $error;", pattern, error), cx.reference(error));
    start_body_with(cx, clause, declaration);
    cx.set_param(clause, param);
}

/// Starts the body of a `for-in` or `for-of` with its head, which is given `value`, and gives that body.
pub(super) fn bind_head_in_body(cx: &mut Context, node: NodeId, value: NodeId) -> NodeId {
    let left = cx.left(node);
    let binding = match *cx.declarations(left) {
        [declarator] => {
            cx.set_init(declarator, value);
            left
        }
        _ => stmt!(cx, "$left = $value;", left, value),
    };
    start_body_with(cx, node, binding)
}

/// Moves a statement that stands for the head of a loop or `catch` into its body, and gives that body.
fn start_body_with(cx: &mut Context, owner: NodeId, statement: NodeId) -> NodeId {
    let body = cx.ensure_block_body(owner);
    // A function would be hoisted above the statement.
    if cx.statements(body).iter().any(|&other| cx.kind(other) == Kind::FunctionDeclaration) {
        cx.wrap(body, |tree| tree.block(&[statement, body]));
    } else {
        cx.prepend(body, &[statement]);
    }
    cx.body(owner)
}
