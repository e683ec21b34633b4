//! Checks that the comments which tools read are on the nodes that they were on. In `programs.grammar`, each such node
//! holds a string with the text of its comment.

use shinar::ast::{Features, Kind, NodeId, Tree};

const TEXTS: [&str; 6] =
    ["@__PURE__", "@__NO_SIDE_EFFECTS__", "i18n", "istanbul ignore next", "webpackIgnore: true", "@vite-ignore"];

/// The first comment that has been lost, or has come to stand on another node.
pub fn misplaced(tree: &Tree) -> Option<String> {
    let source = tree.source_text();
    TEXTS.into_iter().find_map(|text| {
        let is_mark = |node| tree.kind(node) == Kind::StringLiteral && tree.string_value(node) == *text;
        let marks = tree.find_all(tree.root(), Features::ANY, is_mark);
        let comments = tree.comments.iter().filter(|comment| comment.value(source).trim() == text).count();
        let Some(&mark) = marks.iter().find(|&&mark| !has_comment(tree, mark, text)) else {
            return (comments != marks.len()).then(|| format!("{} nodes have {comments} of /*{text}*/.", marks.len()));
        };
        Some(format!("/*{text}*/ is not on {}", &source[tree.span(tree.parent(mark)).range()]))
    })
}

fn has_comment(tree: &Tree, mark: NodeId, text: &str) -> bool {
    let around = |test: fn(Kind) -> bool| tree.ancestors(mark).find(|&node| test(tree.kind(node))).unwrap_or_default();
    let is_call = |kind| kind == Kind::CallExpression;
    let is_before = |node| stands_before(tree, text, tree.span(node).start);
    match text {
        "@__PURE__" => {
            // `a.b(c, ...d)` may have become `a.b.apply(a, [c].concat(d))`.
            let is_concat = |&call: &NodeId| tree.name_text(tree.property_if_any(tree.callee(call))) == "concat";
            let mut calls = tree.ancestors(mark).filter(|&node| is_call(tree.kind(node)));
            let call = calls.find(|call| !is_concat(call) || is_before(*call)).unwrap_or_default();
            // Without parentheses, the comment would be about the longer chain.
            let (parent, start) = (tree.parent(call), tree.span(call).start);
            is_before(call)
                && (tree.span(parent).start < start
                    || ![tree.callee_if_any(parent), tree.object_if_any(parent)].contains(&call))
        }
        "@__NO_SIDE_EFFECTS__" => is_before(around(Kind::is_function)),
        "i18n" => is_before(around(|kind| kind == Kind::ObjectExpression)),
        "istanbul ignore next" => is_before(around(is_call)),
        _ => {
            let call = around(is_call);
            let is_in_argument = |span| tree.arguments(call).iter().any(|&node| tree.span(node).contains(span));
            tree.comments.iter().any(|comment| {
                comment.value(tree.source_text()).trim() == text
                    && tree.span(call).contains(comment.span)
                    && !is_in_argument(comment.span)
            })
        }
    }
}

/// Whether only white space, opening parentheses and other comments are between such a comment and `start`.
fn stands_before(tree: &Tree, text: &str, mut start: u32) -> bool {
    let source = tree.source_text();
    for comment in tree.comments[..tree.comments.partition_point(|comment| comment.span.end <= start)].iter().rev() {
        if !source[comment.span.end as usize..start as usize].trim_matches([' ', '\n', '(']).is_empty() {
            return false;
        }
        if comment.value(source).trim() == text {
            return true;
        }
        start = comment.span.start;
    }
    false
}
