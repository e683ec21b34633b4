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
use crate::scoping::{may_read_head, refuse_reads_of_head};

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::Destructuring, Transform::ObjectRestSpread],
    wants: Features::PATTERN,
    needs_symbols: false,
    run,
};

const NO_STATEMENT_TO_GUARD: &str = "This array pattern cannot be compiled here, because nothing could close its iterator \
    after an error. Move the assignment into a statement of its own.";

fn run(cx: &mut Context) {
    let wants = lowered_features(cx);
    if !cx.contains(cx.root(), wants) {
        return;
    }
    // Object rest alone needs symbols only for a loop such as `for (const { a, ...b } of a)`, which has to throw.
    if wants != Features::OBJECT_REST || cx.find_first(cx.root(), wants, |node| may_read_head(cx, node)).is_some() {
        cx.ensure_symbols();
    }
    cx.visit(Destructuring { wants, open_iterators: Vec::new() });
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
                let target = cx.declarations_if_any(left).first().map_or(left, |&declarator| cx.id(declarator));
                if is_lowered_pattern(cx, target) {
                    refuse_reads_of_head(cx, node);
                    move_head_into_body(cx, node);
                }
            }
            Kind::VariableDeclaration => split_stepwise(cx, node),
            Kind::ExportNamedDeclaration if has_stepwise_declarator(cx, cx.declaration(node)) => {
                let exported = cx.bound_identifiers(cx.declaration(node));
                export_separately(cx, node, &exported);
            }
            Kind::ExportDefaultDeclaration if is_stepwise(cx, cx.declaration(node)) => {
                let (variable, value) = (cx.fresh_symbol("default"), cx.declaration(node));
                let (declaration, exported) =
                    (stmt!(cx, "var $variable = $value;", variable, value), cx.reference(variable));
                cx.set_declaration(node, exported);
                cx.replace_with_many(node, &[declaration, node]);
            }
            Kind::ArrowFunctionExpression
                if cx.kind(cx.body(node)) != Kind::BlockStatement && is_stepwise(cx, cx.body(node)) =>
            {
                cx.ensure_block_body(node);
            }
            Kind::AssignmentExpression
                if is_lowered_pattern(cx, cx.left(node))
                    && statement_to_guard(cx, node).is_none()
                    && is_stepwise(cx, node) =>
            {
                move_into_arrow(cx, node);
            }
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
                let statement = statement_to_guard(cx, node);
                for steps in lower_assignment(cx, node) {
                    match statement {
                        Some(statement) => self.open_iterators.push((statement, steps)),
                        None => cx.report(node, NO_STATEMENT_TO_GUARD),
                    }
                }
            }
            _ if self.open_iterators.last().is_some_and(|&(statement, _)| statement == node) => {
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

/// Gives a statement to an assignment in a default value, a field, a key or a heritage. Those are still there only for
/// engines that have arrows too.
fn move_into_arrow(cx: &mut Context, assignment: NodeId) {
    if !cx.contains(assignment, Features::AWAIT | Features::YIELD) {
        let call = expr!(cx, "(() => { return $assignment; })()", assignment);
        cx.replace(assignment, call);
    }
}

/// The statement around an expression, with its labels, if that can stand in a `try`.
fn statement_to_guard(cx: &Context, expression: NodeId) -> Option<NodeId> {
    let mut child = expression;
    let is_boundary = |&outer: &NodeId| {
        let (kind, is_in_key) = (cx.kind(outer), cx.key_if_any(outer) == std::mem::replace(&mut child, outer));
        kind.is_statement() && !is_head_of_for(cx, outer) || (kind.is_function() || kind.is_class_field()) && !is_in_key
    };
    let statement = cx.ancestors(expression).find(is_boundary)?;
    let kind = cx.kind(statement);
    let declares = kind.is_export() || kind.is_class() || kind.is_function() || kind == Kind::VariableDeclaration;
    let labels = cx.ancestors(statement).take_while(|&outer| cx.kind(outer) == Kind::LabeledStatement);
    (kind.is_statement() && !declares).then(|| labels.last().unwrap_or(statement))
}

fn is_head_of_for(cx: &Context, node: NodeId) -> bool {
    cx.kind(cx.parent(node)) == Kind::ForStatement && cx.init(cx.parent(node)) == node
}

/// Whether a declarator or an expression has an array pattern that must take its values one at a time.
fn is_stepwise(cx: &Context, code: NodeId) -> bool {
    let sees_steps = |pattern| {
        let holder = cx.parent(pattern);
        let value = match cx.kind(holder) {
            Kind::VariableDeclarator => cx.init(holder),
            Kind::AssignmentExpression => cx.right(holder),
            _ => NodeId::NONE,
        };
        sees_each_step(cx, pattern, value)
    };
    fn search(cx: &Context, node: NodeId, test: &impl Fn(NodeId) -> bool) -> bool {
        if !cx.contains(node, Features::PATTERN) || cx.kind(node).is_class() {
            return false;
        }
        if cx.kind(node).is_function() {
            return search(cx, cx.key_if_any(node), test);
        }
        let mut is_found = cx.kind(node) == Kind::ArrayPattern && test(node);
        cx.for_each_child(node, |child| is_found = is_found || search(cx, child, test));
        is_found
    }
    cx.is_enabled(Transform::Destructuring) && search(cx, code, &sees_steps)
}

fn has_stepwise_declarator(cx: &Context, declaration: NodeId) -> bool {
    cx.kind(declaration) == Kind::VariableDeclaration
        && cx.declarations(declaration).iter().any(|&declarator| is_stepwise(cx, declarator))
}

/// `let [a = f(), b] = c;` becomes `let a, b; [a = f(), b] = c;`, as only an assignment can stand in the `try` that
/// closes the iterator. Where `const` is compiled, the writes to a constant have been guarded by now.
fn split_stepwise(cx: &mut Context, declaration: NodeId) {
    let is_head = is_head_of_for(cx, declaration);
    if !has_stepwise_declarator(cx, declaration) || cx.left_if_any(cx.parent(declaration)) == declaration {
        return;
    }
    let is_written = |&id: &NodeId| cx.binding(cx.symbol(id)).is_reassigned;
    let keyword = match cx.op(declaration) {
        Op::Var => Op::Var,
        Op::Using | Op::AwaitUsing => return,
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
    if is_head {
        return declare_in_head(cx, declaration, keyword, &statements);
    }
    let mark = cx.flags(declaration) & Flags::ENDS_PARAMETERS;
    statements.last().into_iter().for_each(|&last| cx.annotate(last, mark));
    cx.replace_with_many(declaration, &statements);
}

/// The head of a `for` has room for one declaration, so each assignment of `statements` initializes an unused variable.
fn declare_in_head(cx: &mut Context, head: NodeId, keyword: Op, statements: &[NodeId]) {
    let declarator = |&statement: &NodeId| match cx.kind(statement) {
        Kind::VariableDeclaration => cx.declarations(statement)[0],
        _ => {
            let (unused, assignment) = (cx.fresh_symbol("unused"), cx.expression(statement));
            let (id, init) = (cx.reference(unused), expr!(cx, "$assignment, 0", assignment));
            cx.add(VariableDeclarator { id, init })
        }
    };
    let declarators: Vec<_> = statements.iter().map(declarator).collect();
    cx.set_declarations(head, &declarators);
    cx.set_op(head, keyword);
}

fn lower_declaration(cx: &mut Context, declaration: NodeId) {
    let is_lowered = |cx: &Context, declarator| is_lowered_pattern(cx, cx.id(declarator));
    if !cx.declarations_if_any(declaration).iter().any(|&declarator| is_lowered(cx, declarator)) {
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
        export_separately(cx, export, &exported);
    }
}

/// `export let a;` becomes `let a; export { a };`.
fn export_separately(cx: &mut Context, export: NodeId, exported: &[NodeId]) {
    let pairs: Vec<_> = exported.iter().map(|&id| (cx.another_use(id), cx.name(id))).collect();
    let (declaration, list) = (cx.declaration(export), cx.export_list(&pairs));
    cx.replace_with_many(export, &[declaration, list]);
}

/// Gives the [`Flattener::iterators`].
fn lower_assignment(cx: &mut Context, assignment: NodeId) -> Vec<Symbol> {
    let (pattern, value) = (cx.left(assignment), cx.right(assignment));
    let mut flattener = Flattener::assigning(is_stepwise(cx, assignment));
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
    flattener.iterators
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
    let binding = match *cx.declarations_if_any(left) {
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
    // A function would be hoisted above the statement. Without symbols, nothing would rename a variable that clashes.
    let is_apart = |&other: &NodeId| match cx.kind(other) {
        Kind::FunctionDeclaration => true,
        Kind::VariableDeclaration | Kind::ClassDeclaration => !cx.is_enabled(Transform::Destructuring),
        _ => false,
    };
    if cx.statements(body).iter().any(is_apart) {
        cx.wrap(body, |tree| tree.block(&[statement, body]));
    } else {
        cx.prepend(body, &[statement]);
    }
    cx.body(owner)
}
