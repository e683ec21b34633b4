//! The code that runs just before and after a class, and its variables.
//!
//! A class that is evaluated twice has two sets of private names and keys, so these variables must be fresh each time.

use super::member::{call_arrow, statements_of};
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
pub(super) fn as_sequence(cx: &mut Context, steps: Vec<Step>) -> NodeId {
    let is_in_head = is_in_loop_head(cx);
    let (expressions, variables) = as_expressions(cx, steps);
    let value = cx.sequence(&expressions);
    if is_in_head && !variables.is_empty() && !cx.contains(value, Features::YIELD | Features::AWAIT) {
        let statements = [declaration_of_all(cx, Op::Var, &variables), cx.return_statement(value)];
        let body = cx.block(&statements);
        return call_arrow(cx, body);
    }
    declare_variables(cx, &variables);
    value
}

/// The steps as expressions, and the variables that are still to be declared.
pub(super) fn as_expressions(cx: &mut Context, steps: Vec<Step>) -> (Vec<NodeId>, Vec<Symbol>) {
    let mut variables = Vec::new();
    let expression = |step| match step {
        Step::Define(symbol, value) => {
            variables.push(symbol);
            let target = cx.reference(symbol);
            cx.assign(target, value)
        }
        Step::Run(expression) => expression,
    };
    (steps.into_iter().map(expression).collect(), variables)
}

/// Declares variables that closures may keep, for the place where the walker is.
pub(super) fn declare_variables(cx: &mut Context, variables: &[Symbol]) {
    if variables.is_empty() {
        return;
    }
    let Some(statement) = statement_in_loop(cx) else {
        return variables.iter().for_each(|&variable| cx.hoist_variable(variable));
    };
    let declaration = declaration_of_all(cx, Op::Let, variables);
    cx.insert_before(statement, &[declaration]);
}

fn declaration_of_all(cx: &mut Context, keyword: Op, variables: &[Symbol]) -> NodeId {
    let declarator = |&variable: &Symbol| {
        let id = cx.reference(variable);
        cx.add(VariableDeclarator { id, init: NodeId::NONE })
    };
    let declarators: Vec<_> = variables.iter().map(declarator).collect();
    let declarations = cx.list(&declarators);
    cx.add(VariableDeclaration { declarations }.op(keyword))
}

/// Whether the walker is in the test or update of a loop, where no statement can declare a variable for each turn.
fn is_in_loop_head(cx: &Context) -> bool {
    let mut steps_up = cx.walk_path().zip(cx.walk_path().skip(1));
    let outermost = steps_up.find(|&(_, parent)| cx.kind(parent).is_statement() || cx.kind(parent).is_function());
    outermost.is_some_and(|(part, parent)| {
        cx.kind(parent).is_loop() && [cx.test_if_any(parent), cx.update_if_any(parent)].contains(&part)
    })
}

/// The statement that the walker is in, if that is in the body of a loop of the same function.
fn statement_in_loop(cx: &Context) -> Option<NodeId> {
    let (mut statement, mut child) = (None, NodeId::NONE);
    for node in cx.walk_path() {
        let kind = cx.kind(node);
        let is_inside = || child.is_some() && child != cx.key_if_any(node) && cx.kind(child) != Kind::Decorator;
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
