//! ```js
//! { using a = b(); c(a); }
//! // becomes
//! { try { var _using = _usingCtx(); const a = _using.u(b()); c(a); } catch (_error) { _using.e = _error; } finally { _using.d(); } }
//! ```

use crate::hoisting::as_assignments;
use crate::prelude::*;
use crate::scoping::{may_read_head, refuse_reads_of_head};

pub(super) const PASS: Pass =
    Pass { serves: &[Transform::ExplicitResourceManagement], wants: Features::USING, needs_symbols: false, run };

fn is_using(cx: &Context, node: NodeId) -> bool {
    matches!(cx.op(node), Op::Using | Op::AwaitUsing)
}

fn run(cx: &mut Context) {
    // In a `try`, names mean what they did. That does not hold for a function that moves there, or for the top level.
    let needs_symbols = |node| {
        let block = cx.parent(node);
        may_read_head(cx, node)
            || is_using(cx, node) && (block == cx.root() || cx.contains(block, Features::FUNCTION_DECLARATION))
    };
    if cx.find_first(cx.root(), Features::USING, needs_symbols).is_some() {
        cx.ensure_symbols();
    }
    cx.on_exit(Features::USING, |cx, node| match cx.kind(node) {
        Kind::ForOfStatement if is_using(cx, cx.left(node)) => move_into_body(cx, node),
        Kind::ForStatement | Kind::LabeledStatement if cx.kind(cx.parent(node)) != Kind::LabeledStatement => {
            move_before_loop(cx, node)
        }
        Kind::BlockStatement | Kind::StaticBlock | Kind::Program => guard(cx, node),
        _ => {}
    });
}

/// `for (using a of b) c` is `for (const _a of b) { using a = _a; c }`.
fn move_into_body(cx: &mut Context, head: NodeId) {
    let (declaration, body) = (cx.left(head), cx.body(head));
    refuse_reads_of_head(cx, head);
    let item = cx.fresh_symbol("resource");
    let (id, value) = (cx.reference(item), cx.reference(item));
    let left = cx.variable(Op::Const, id, NodeId::NONE);
    cx.set_left(head, left);
    cx.tree.set_init(cx.declarations(declaration)[0], value);
    let block = cx.block(&[declaration, body]);
    cx.set_body(head, block);
    guard(cx, block);
}

/// `for (using a = b; ; ) c` is `{ using a = b; for (; ; ) c }`.
fn move_before_loop(cx: &mut Context, labelled: NodeId) {
    let mut head = labelled;
    while cx.kind(head) == Kind::LabeledStatement {
        head = cx.body(head);
    }
    let declaration = cx.init_if_any(head);
    if is_using(cx, declaration) {
        cx.set_init(head, NodeId::NONE);
        cx.mark_changed(declaration);
        let block = cx.block(&[declaration, labelled]);
        cx.replace(labelled, block);
        guard(cx, block);
    }
}

/// Puts the statements of a block that has `using` into a `try`.
fn guard(cx: &mut Context, block: NodeId) {
    let declarations: Vec<_> =
        cx.statements(block).iter().copied().filter(|&statement| is_using(cx, statement)).collect();
    if declarations.is_empty() {
        return;
    }
    let resources = cx.fresh_symbol("using");
    let is_async = declarations.iter().any(|&declaration| cx.op(declaration) == Op::AwaitUsing);
    for declaration in declarations {
        for declarator in cx.declarations(declaration).to_vec() {
            let (init, name) = (cx.init(declarator), cx.inferred_name(cx.init(declarator)));
            let value = name.map_or(init, |name| cx.keep_name(init, &name));
            let method = cx.tree.identifier_name(if cx.op(declaration) == Op::Using { "u" } else { "a" });
            let added = expr!(cx, "$resources.$method($value)", resources, method, value);
            cx.set_init(declarator, added);
        }
        cx.set_op(declaration, Op::Const);
    }

    let (mut outside, inside) =
        if cx.kind(block) == Kind::Program { split_module(cx) } else { (Vec::new(), cx.statements(block).to_vec()) };
    let mut dispose = expr!(cx, "$resources.d()", resources);
    if is_async {
        dispose = cx.add(AwaitExpression { argument: dispose });
    }
    outside.push(stmt!(
        cx,
        "try { var $resources = _usingCtx(); $inside; } catch (error) { $resources.e = error; } finally { $dispose; }",
        resources,
        inside,
        dispose,
    ));
    cx.set_statements(block, &outside);
}

/// Imports, exports and functions have to stay at the top level, so the other declarations become `var`s there.
fn split_module(cx: &mut Context) -> (Vec<NodeId>, Vec<NodeId>) {
    let (mut outside, mut inside, mut variables, mut exports) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for statement in cx.statements(cx.root()).to_vec() {
        let mut code = if cx.kind(statement).is_export() { cx.declaration_if_any(statement) } else { statement };
        if matches!(cx.kind(code), Kind::Missing | Kind::ImportDeclaration | Kind::FunctionDeclaration) {
            outside.push(statement);
            continue;
        }
        if cx.kind(statement) == Kind::ExportDefaultDeclaration {
            if cx.kind(code) != Kind::ClassDeclaration || cx.id(code).is_none() {
                if cx.kind(code) == Kind::ClassDeclaration {
                    cx.set_kind(code, Kind::ClassExpression);
                }
                let (variable, value) = (cx.fresh_symbol("default"), cx.keep_name(code, &"default".into()));
                code = stmt!(cx, "var $variable = $value;", variable, value);
            }
            let id = cx.bound_identifiers(code)[0];
            exports.push((cx.duplicate(id), names::DEFAULT));
        } else if code != statement {
            exports.extend(cx.bound_identifiers(code).into_iter().map(|id| (cx.duplicate(id), cx.name(id))));
        }
        match cx.kind(code) {
            Kind::VariableDeclaration | Kind::ClassDeclaration => {
                inside.extend(as_assignments(cx, code, &mut variables).map(|value| cx.statement(value)))
            }
            _ => inside.push(code),
        }
    }
    outside.extend(variables.into_iter().map(|variable| stmt!(cx, "var $variable;", variable)));
    if !exports.is_empty() {
        outside.push(cx.export_list(&exports));
    }
    (outside, inside)
}
