//! ```js
//! // @flow
//! import type { A } from "a"; import { type B, c } from "b"; (c: A);
//! // becomes
//! import { c } from "b"; c;
//! ```

use shinar_ast::Dialect;

use super::erase::Eraser;
use super::module::retain_statements;
use crate::prelude::*;

pub(super) const PASS: Pass =
    Pass { serves: &[Transform::FlowStripTypes], wants: Features::ANY, needs_symbols: false, run };

fn is_about_types(cx: &Context, node: NodeId) -> bool {
    matches!(cx.op(node), Op::Type | Op::Typeof)
}

fn run(cx: &mut Context) {
    if cx.dialect != Dialect::Flow {
        return;
    }
    if !take_pragma(cx) && cx.options.flow.require_directive {
        return refuse_types(cx);
    }
    let mut kept = Vec::new();
    retain_statements(cx, |cx, statement| {
        kept.clear();
        kept.extend(cx.specifiers_if_any(statement).iter().filter(|&&specifier| !is_about_types(cx, specifier)));
        let loses_some = kept.len() < cx.specifiers_if_any(statement).len();
        if loses_some {
            cx.set_specifiers(statement, &kept);
        }
        !(is_about_types(cx, statement) || loses_some && kept.is_empty())
    });
    cx.visit(Eraser::default());
}

/// Whether the file has a `@flow` or `@noflow` comment. One that says nothing else goes, as the output has no types.
fn take_pragma(cx: &mut Context) -> bool {
    let is_pragma = |word: &str| matches!(word, "@flow" | "@noflow");
    let is_gap = |next: char| next.is_whitespace() || next == '*';
    // A pragma mostly follows a licence, so the search starts at each `@` and does not split the text into words.
    let has_pragma = |&index: &usize| {
        let text = cx.comments[index].value(cx.source_text());
        let starts_word = |at: usize| at == 0 || text[..at].ends_with(is_gap);
        text.match_indices('@').any(|(at, _)| starts_word(at) && text[at..].split(is_gap).next().is_some_and(is_pragma))
    };
    let Some(index) = (0..cx.comments.len()).find(has_pragma) else { return false };
    let mut words = cx.comments[index].value(cx.source_text()).split(is_gap);
    if words.all(|word| is_pragma(word) || matches!(word, "" | "strict" | "strict-local" | "weak")) {
        let (root, start) = (cx.root(), cx.comments[index].span.start);
        cx.added_comments.dropped.push(start);
        cx.mark_changed(root);
    }
    true
}

fn refuse_types(cx: &mut Context) {
    let is_type =
        |node| cx.kind(node).is_type_syntax() || is_about_types(cx, node) && cx.kind(node) != Kind::UnaryExpression;
    let node = cx.find_all(cx.root(), Features::TYPES | Features::MODULE, is_type).first().map(|&node| cx.span(node));
    if let Some(span) = node.or(cx.erased.first().copied()) {
        cx.error = Some(shinar_ast::Error::new(
            span,
            "With `requireDirective`, a file that has types needs a `@flow` comment.",
        ));
    }
}
