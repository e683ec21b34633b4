//! ```js
//! `a${b}c${d()}`; tag`a${b}`;
//! // becomes
//! var _template;
//! "a".concat(b, "c").concat(d()); tag(_template || (_template = _taggedTemplateLiteral(["a", ""])), b);
//! ```

use shinar_ast::literal::JsString;

use crate::file_requests::is_kept_for_bundler;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::TemplateLiterals, Transform::BugfixTaggedTemplateCaching],
    wants: Features::TEMPLATE,
    needs_symbols: false,
    run,
};

/// Engines limit how many arguments a call has.
const MAX_ARGUMENTS: usize = 1000;

fn run(cx: &mut Context) {
    let lowers_all = cx.is_enabled(Transform::TemplateLiterals);
    let mut caches = Vec::new();
    cx.on_exit(Features::TEMPLATE, |cx, node| {
        let lowered = match cx.kind(node) {
            Kind::TaggedTemplateExpression => {
                let cache = cx.fresh_symbol("template");
                let id = cx.reference(cache);
                caches.push(cx.add(VariableDeclarator { id, init: NodeId::NONE }));
                lower_tagged(cx, node, cache)
            }
            Kind::TemplateLiteral if lowers_all && !is_kept_for_bundler(cx, node) => match cx.kind(cx.parent(node)) {
                Kind::TaggedTemplateExpression if cx.quasi(cx.parent(node)) == node => return,
                Kind::TSLiteralType => return,
                _ => lower_plain(cx, node),
            },
            _ => return,
        };
        cx.replace(node, lowered);
    });
    if !caches.is_empty() {
        let (root, declarations) = (cx.root(), cx.list(&caches));
        let declaration = cx.add(VariableDeclaration { declarations }.op(Op::Var));
        cx.prepend(root, &[declaration]);
    }
}

fn lower_plain(cx: &mut Context, template: NodeId) -> NodeId {
    let (quasis, expressions) = (cx.quasis(template).to_vec(), cx.expressions(template).to_vec());
    let text = |cx: &Context, quasi| cx.cooked(quasi).unwrap_or_default();
    let mut string = cx.tree.js_string(&text(cx, quasis[0]));
    let adds = cx.assumes(Transform::TemplateLiterals, Assumptions::IGNORE_TO_PRIMITIVE_HINT);
    let mut parts = Vec::new();
    for (expression, &quasi) in expressions.into_iter().zip(&quasis[1..]) {
        // Each value becomes a string before the next is evaluated, unless that evaluation can make no difference.
        if !cx.is_constant(expression) || parts.len() >= MAX_ARGUMENTS {
            string = join(cx, string, &parts, adds);
            parts.clear();
        }
        parts.push(expression);
        let text = text(cx, quasi);
        if !text.is_empty() {
            parts.push(cx.js_string(&text));
        }
    }
    join(cx, string, &parts, adds)
}

fn join(cx: &mut Context, string: NodeId, parts: &[NodeId], adds: bool) -> NodeId {
    if adds || parts.is_empty() {
        return parts.iter().fold(string, |sum, &part| cx.binary(sum, Op::Plus, part));
    }
    let concat = cx.member(string, "concat");
    cx.call(concat, parts)
}

fn lower_tagged(cx: &mut Context, tagged: NodeId, cache: Symbol) -> NodeId {
    let (tag, template) = (cx.tag(tagged), cx.quasi(tagged));
    let raw_text = |quasi| JsString::from(cx.raw(quasi).replace("\r\n", "\n").replace('\r', "\n").as_str());
    let cooked: Vec<_> = cx.quasis(template).iter().map(|&quasi| cx.cooked(quasi)).collect();
    let raw: Vec<_> = cx.quasis(template).iter().map(|&quasi| Some(raw_text(quasi))).collect();
    let mut array_of = |texts: &[Option<JsString>]| {
        let literal = |text: &Option<_>| match text {
            Some(text) => cx.js_string(text),
            None => cx.undefined(),
        };
        let elements: Vec<_> = texts.iter().map(literal).collect();
        cx.array(&elements)
    };
    let (strings, raw) = (array_of(&cooked), (raw != cooked).then(|| array_of(&raw)));
    let is_mutable = cx.assumes(Transform::TemplateLiterals, Assumptions::MUTABLE_TEMPLATE_OBJECT);
    let make = cx.helper(if is_mutable { "taggedTemplateLiteralLoose" } else { "taggedTemplateLiteral" });
    let values = cx.expressions(template).to_vec();
    expr!(cx, "$tag($cache || ($cache = $make($strings, $raw)), $values)", tag, cache, make, strings, raw, values)
}
