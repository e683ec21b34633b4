//! Declarations as assignments, for code whose variables have to live outside it.

use crate::prelude::*;

/// Turns every `var` of a body, and the `let`, `const` and `class` directly in it, into assignments.
/// Gives their variables, for the caller to declare.
pub(crate) fn hoist_variables(cx: &mut Context, body: NodeId) -> Vec<Symbol> {
    struct Hoister {
        body: NodeId,
        variables: Vec<Symbol>,
    }
    impl Visitor<Context<'_>> for Hoister {
        fn wants(&self) -> Features {
            Features::VAR | Features::LEXICAL | Features::CLASS
        }

        fn enter(&mut self, cx: &mut Context, node: NodeId) {
            let is_direct = cx.parent(node) == self.body;
            match cx.kind(node) {
                Kind::VariableDeclaration if is_direct || cx.op(node) == Op::Var => {
                    to_assignments(cx, node, &mut self.variables)
                }
                Kind::ClassDeclaration if is_direct => to_assignments(cx, node, &mut self.variables),
                kind if node == self.body || cx.contains(node, Features::VAR) && !kind.is_function() => return,
                _ => {}
            }
            cx.skip_children();
        }
    }
    let mut hoister = Hoister { body, variables: Vec::new() };
    shinar_ast::walk(cx, body, &mut hoister);
    hoister.variables.sort_unstable();
    hoister.variables.dedup();
    hoister.variables
}

/// Replaces a declaration of variables or of a class, wherever it stands, and adds what it declared to `variables`.
pub(crate) fn to_assignments(cx: &mut Context, declaration: NodeId, variables: &mut Vec<Symbol>) {
    let (parent, place) = (cx.parent(declaration), cx.place_of(declaration));
    let replacement = match cx.kind(parent) {
        Kind::ForInStatement | Kind::ForOfStatement if cx.left(parent) == declaration => {
            cx.for_each_bound_identifier(declaration, &mut |id| variables.push(cx.symbol(id)));
            cx.id(cx.declarations(declaration)[0])
        }
        kind => match as_assignments(cx, declaration, variables) {
            None => return cx.remove(declaration),
            Some(assignments) if kind == Kind::ForStatement && cx.init(parent) == declaration => assignments,
            Some(assignments) => cx.statement(assignments),
        },
    };
    cx.fill(place, declaration, replacement);
}

/// The expression that does what a declaration does when it is reached, if that is anything.
pub(crate) fn as_assignments(cx: &mut Context, declaration: NodeId, variables: &mut Vec<Symbol>) -> Option<NodeId> {
    cx.for_each_bound_identifier(declaration, &mut |id| variables.push(cx.symbol(id)));
    if cx.kind(declaration) != Kind::VariableDeclaration {
        // The copy leaves the declaration in its place, for the caller to replace.
        let (target, value) = (cx.tree.duplicate(cx.id(declaration)), as_expression(cx, declaration));
        return Some(cx.assign(target, value));
    }
    let mut assignments = Vec::new();
    for declarator in cx.declarations(declaration).to_vec() {
        let (id, init, span) = (cx.id(declarator), cx.init(declarator), cx.span(declarator));
        // A `let` starts afresh each time.
        let value = init.get().or_else(|| (cx.op(declaration) != Op::Var).then(|| cx.undefined()));
        assignments.extend(value.map(|right| cx.add_at(span, AssignmentExpression { left: id, right }.op(Op::Assign))));
    }
    (!assignments.is_empty()).then(|| cx.sequence(&assignments))
}

fn as_expression(cx: &mut Context, declaration: NodeId) -> NodeId {
    let (span, flags, id, body) = (
        cx.span(declaration),
        cx.flags(declaration) & (Flags::ASYNC | Flags::GENERATOR),
        cx.id(declaration),
        cx.body(declaration),
    );
    if cx.kind(declaration) == Kind::FunctionDeclaration {
        let params = cx.params(declaration).to_vec();
        let params = cx.list(&params);
        // Without its name, so that its own code still sees the variable.
        return cx.add_at(span, FunctionExpression { id: NodeId::NONE, params, body }.flags(flags));
    }
    let (super_class, decorators) = (cx.super_class(declaration), cx.decorators(declaration).to_vec());
    let class = cx.add_at(span, ClassExpression { id, super_class, body });
    cx.set_decorators(class, &decorators);
    class
}
