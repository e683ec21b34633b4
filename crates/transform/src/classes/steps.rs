//! The code that runs just before and after a class, and its variables.
//!
//! A class that is evaluated twice has two sets of private names and keys, so these variables must be fresh each time.

use super::member::statements_of;
use crate::prelude::*;

pub(super) enum Step {
    /// Declares a variable, and gives it a value.
    Define(Symbol, NodeId),
    Run(NodeId),
}

/// Puts steps around the class declaration that the walker is at.
pub(super) fn surround_declaration(cx: &mut Context, class: NodeId, before: Vec<Step>, after: Vec<Step>) {
    let keyword = if statement_in_loop(cx).is_some() { Op::Let } else { Op::Var };
    let mut statement = |step| match step {
        Step::Define(symbol, value) => {
            let id = cx.reference(symbol);
            let declaration = cx.variable(keyword, id, value);
            cx.tree.set_span(declaration, cx.span(value));
            declaration
        }
        Step::Run(expression) => statements_of(cx, &[expression])[0],
    };
    let before: Vec<_> = before.into_iter().map(&mut statement).collect();
    let after: Vec<_> = after.into_iter().map(&mut statement).collect();
    cx.insert_before(class, &before);
    cx.insert_after(class, &after);
}

/// The steps as one expression, for the place where the walker is.
pub(super) fn sequence(cx: &mut Context, steps: Vec<Step>) -> NodeId {
    let expressions = expressions(cx, steps);
    cx.sequence(&expressions)
}

/// The steps as expressions. Their variables are declared for the place where the walker is.
pub(super) fn expressions(cx: &mut Context, steps: Vec<Step>) -> Vec<NodeId> {
    let mut variables = Vec::new();
    let expression = |step| match step {
        Step::Define(symbol, value) => {
            variables.push(symbol);
            let target = cx.reference(symbol);
            cx.assign(target, value)
        }
        Step::Run(expression) => expression,
    };
    let expressions = steps.into_iter().map(expression).collect();
    declare(cx, &variables);
    expressions
}

/// Declares variables that closures may keep, for the place where the walker is.
pub(super) fn declare(cx: &mut Context, variables: &[Symbol]) {
    if variables.is_empty() {
        return;
    }
    let Some(statement) = statement_in_loop(cx) else {
        return variables.iter().for_each(|&variable| cx.hoist_variable(variable));
    };
    let declarator = |&variable: &Symbol| {
        let id = cx.reference(variable);
        cx.add(VariableDeclarator { id, init: NodeId::NONE })
    };
    let declarators: Vec<_> = variables.iter().map(declarator).collect();
    let declarations = cx.list(&declarators);
    let declaration = cx.add(VariableDeclaration { declarations }.op(Op::Let));
    cx.insert_before(statement, &[declaration]);
}

/// The statement that the walker is in, if that is in the body of a loop of the same function.
fn statement_in_loop(cx: &Context) -> Option<NodeId> {
    let (mut statement, mut child) = (None, NodeId::NONE);
    for node in cx.walk_path() {
        let kind = cx.kind(node);
        let is_inside = || child.is_some() && child != cx.key(node) && cx.kind(child) != Kind::Decorator;
        if kind == Kind::StaticBlock || (kind.is_function() || kind.is_class_field()) && is_inside() {
            break;
        }
        if kind.is_loop() && cx.body(node) == child {
            return statement;
        }
        if kind.is_loop() || statement.is_none() && kind.is_statement() {
            statement = Some(node);
        }
        child = node;
    }
    None
}

/// Replaces the class declaration that the walker is at with `let id = value`.
pub(super) fn replace_declaration(cx: &mut Context, class: NodeId, id: NodeId, value: NodeId) {
    let parent = cx.walk_path().nth(1).unwrap_or_default();
    let declaration = cx.variable(Op::Let, id, value);
    if cx.kind(parent) != Kind::ExportDefaultDeclaration {
        return cx.replace(class, declaration);
    }
    let local = cx.duplicate(id);
    let export = cx.export_list(&[(local, names::DEFAULT)]);
    cx.replace_with_many(parent, &[declaration, export]);
}

/// Makes the class that the walker is at an expression, and puts what `build` makes of that in its place.
pub(super) fn replace_class(cx: &mut Context, class: NodeId, build: impl FnOnce(&mut Context) -> NodeId) {
    if cx.kind(class) == Kind::ClassExpression {
        let value = build(cx);
        return cx.replace(class, value);
    }
    let id = cx.id(class);
    let id = cx.duplicate(id);
    cx.set_kind(class, Kind::ClassExpression);
    let value = build(cx);
    replace_declaration(cx, class, id, value);
}
