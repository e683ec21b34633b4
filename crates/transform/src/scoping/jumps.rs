//! `break`, `continue` and `return` out of a loop's body that has become a function.
//!
//! The function returns nothing to go on with the loop, a number for each other jump, and `{ v: value }` to return.

use shinar_ast::Name;

use crate::prelude::*;

#[derive(Default)]
pub(super) struct Jumps {
    /// The kind and label of each `break` or `continue` that is left to the loop.
    exits: Vec<(Kind, Name)>,
    returns: bool,
    /// The label that the body needs, if a `continue` has become a `break` to its end.
    pub end_of_body: Option<Name>,
}

impl Jumps {
    /// Rewrites the jumps that leave the body of `node`. `has_epilogue` is whether code will follow that body.
    pub fn redirect(cx: &mut Context, node: NodeId, has_epilogue: bool) -> Self {
        use Kind::*;
        let mut jumps = Self::default();
        let is_jump = |node| matches!(cx.kind(node), BreakStatement | ContinueStatement | ReturnStatement);
        for jump in cx.find_all(cx.body(node), Features::JUMP, is_jump) {
            let (kind, label) = (cx.kind(jump), cx.name(cx.label_if_any(jump)));
            let replacement = if kind == ReturnStatement {
                jumps.returns = true;
                match cx.argument(jump).get() {
                    Some(value) => stmt!(cx, "return { v: $value };", value),
                    None => stmt!(cx, "return {};"),
                }
            } else if stays_inside(cx, jump, node) {
                continue;
            } else if kind == BreakStatement || label != Name::NONE && !is_label_of(cx, label, node) {
                stmt!(cx, "return $code;", code = jumps.code_of((kind, label)))
            } else if has_epilogue {
                let end = *jumps.end_of_body.get_or_insert_with(|| cx.names.fresh("body"));
                build_jump(cx, BreakStatement, end)
            } else {
                cx.return_statement(NodeId::NONE)
            };
            cx.replace(jump, replacement);
        }
        jumps
    }

    fn code_of(&mut self, exit: (Kind, Name)) -> usize {
        let index = self.exits.iter().position(|&known| known == exit).unwrap_or(self.exits.len());
        if index == self.exits.len() {
            self.exits.push(exit);
        }
        index + 1
    }

    /// The new body of the loop: `call`, and the jump that it asks for.
    pub fn dispatch(self, cx: &mut Context, call: NodeId) -> NodeId {
        let exits: Vec<_> = self.exits.into_iter().map(|(kind, label)| build_jump(cx, kind, label)).collect();
        let statements = match *exits {
            [] if !self.returns => vec![cx.statement(call)],
            [exit] if !self.returns => stmts!(cx, "if ($call) $exit;", call, exit),
            _ => {
                let result = cx.fresh_symbol("result");
                let mut statements = stmts!(cx, "var $result = $call;", result, call);
                for (exit, code) in exits.into_iter().zip(1_usize..) {
                    statements.push(stmt!(cx, "if ($result === $code) $exit;", result, code, exit));
                }
                if self.returns {
                    statements.push(stmt!(cx, "if ($result) return $result.v;", result));
                }
                statements
            }
        };
        cx.block(&statements)
    }
}

/// Whether the target of a `break` or `continue` lies within the body of the loop `node`.
fn stays_inside(cx: &Context, jump: NodeId, node: NodeId) -> bool {
    let label = cx.label(jump);
    cx.ancestors(jump).take_while(|&ancestor| ancestor != node).any(|ancestor| match cx.kind(ancestor) {
        Kind::LabeledStatement => cx.name(cx.label(ancestor)) == cx.name(label),
        Kind::SwitchStatement => label.is_none() && cx.kind(jump) == Kind::BreakStatement,
        kind => label.is_none() && kind.is_loop(),
    })
}

fn is_label_of(cx: &Context, label: Name, node: NodeId) -> bool {
    let mut labeled = cx.ancestors(node).take_while(|&ancestor| cx.kind(ancestor) == Kind::LabeledStatement);
    labeled.any(|statement| cx.name(cx.label(statement)) == label)
}

fn build_jump(cx: &mut Context, kind: Kind, name: Name) -> NodeId {
    let label = if name == Name::NONE { NodeId::NONE } else { cx.add(IdentifierName { name }) };
    if kind == Kind::BreakStatement { cx.add(BreakStatement { label }) } else { cx.add(ContinueStatement { label }) }
}
