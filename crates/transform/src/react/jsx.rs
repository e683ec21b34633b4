//! ```jsx
//! <a b={c}>d</a>;
//! // becomes, with the classic and with the automatic runtime
//! React.createElement("a", { b: c }, "d");
//! _jsx("a", { b: c, children: "d" });
//! ```

use super::runtime::{Export, Runtime};
use super::{props, text};
use crate::JsxSpread;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::ReactJsx, Transform::ReactJsxDevelopment],
    wants: Features::JSX,
    needs_symbols: false,
    run,
};

fn run(cx: &mut Context) {
    let mut lowering = match Runtime::new(cx) {
        Ok(runtime) => Lowering {
            runtime,
            properties: Vec::with_capacity(32),
            children: Vec::with_capacity(32),
            text: String::new(),
        },
        Err(error) => return cx.error = Some(error),
    };
    cx.on_exit(Features::JSX, |cx, node| {
        if matches!(cx.kind(node), Kind::JSXElement | Kind::JSXFragment) {
            let call = lowering.element(cx, node);
            cx.replace(node, call);
        }
    });
    lowering.runtime.add_imports(cx);
    cx.outdate_symbols();
}

struct Lowering {
    runtime: Runtime,
    // Of the current element. They are kept for their memory.
    properties: Vec<NodeId>,
    children: Vec<NodeId>,
    text: String,
}

impl Lowering {
    fn element(&mut self, cx: &mut Context, element: NodeId) -> NodeId {
        let opening = cx.opening(element);
        let tag = if cx.kind(element) == Kind::JSXFragment {
            self.runtime.reference(cx, Export::Fragment)
        } else {
            tag(cx, cx.tag(opening))
        };
        self.properties.clear();
        self.collect_children(cx, element);
        let (export, arguments) = if self.runtime.is_automatic() && !has_key_after_spread(cx, opening) {
            self.automatic_arguments(cx, element, tag)
        } else {
            (Export::CreateElement, self.classic_arguments(cx, opening, tag))
        };
        let callee = self.runtime.reference(cx, export);
        let (span, flags) = (cx.span(element), if self.runtime.is_pure { Flags::PURE } else { Flags::empty() });
        cx.add_at(span, CallExpression { callee, arguments }.flags(flags))
    }

    fn collect_children(&mut self, cx: &mut Context, element: NodeId) {
        self.children.clear();
        for index in 0..cx.children(element).len() {
            let child = cx.children(element)[index];
            self.children.extend(match cx.kind(child) {
                Kind::JSXText => text::text_child(cx, child, &mut self.text),
                Kind::JSXExpressionContainer => {
                    Some(cx.expression(child)).filter(|&inner| cx.kind(inner) != Kind::JSXEmptyExpression)
                }
                Kind::JSXSpreadChild => {
                    cx.report(child, "React has no spread children. An array can be a child as it is.");
                    None
                }
                _ => Some(child),
            });
        }
    }

    fn classic_arguments(&mut self, cx: &mut Context, opening: NodeId, tag: NodeId) -> List {
        for index in 0..cx.attributes(opening).len() {
            props::push_attribute(cx, cx.attributes(opening)[index], &mut self.properties);
        }
        let spread = if self.runtime.is_automatic() { JsxSpread::Syntax } else { cx.options.jsx.spread };
        let props = props::merge(cx, opening, &self.properties, spread);
        self.children.splice(..0, [tag, props]);
        cx.list(&self.children)
    }

    fn automatic_arguments(&mut self, cx: &mut Context, element: NodeId, tag: NodeId) -> (Export, List) {
        let opening = cx.opening(element);
        let [mut key, mut source, mut this] = [NodeId::NONE; 3];
        for index in 0..cx.attributes(opening).len() {
            let attribute = cx.attributes(opening)[index];
            let argument = match cx.name(cx.key(attribute)) {
                names::KEY => &mut key,
                names::JSX_SOURCE => &mut source,
                names::JSX_SELF => &mut this,
                _ => {
                    props::push_attribute(cx, attribute, &mut self.properties);
                    continue;
                }
            };

            *argument = props::value_of(cx, attribute);
        }

        let (span, is_list) = (cx.span(element), self.children.len() > 1);
        if let Some(&first) = self.children.first() {
            let elements = cx.list(if is_list { &self.children } else { &[] });
            let value = if is_list { cx.add_at(span, ArrayExpression { elements }) } else { first };
            let key = cx.add(IdentifierName { name: names::CHILDREN });
            self.properties.push(cx.add(ObjectProperty { key, value }));
        }
        let properties = cx.list(&self.properties);
        let props = cx.add_at(span, ObjectExpression { properties });
        if !self.runtime.is_development {
            let export = if is_list { Export::Jsxs } else { Export::Jsx };
            return (export, cx.list(&[tag, props, key][..2 + usize::from(key.is_some())]));
        }
        let mut arguments = vec![tag, props, key, cx.boolean(is_list), source, this];
        while arguments.pop_if(|last| last.is_none()).is_some() {}
        arguments.iter_mut().filter(|argument| argument.is_none()).for_each(|argument| *argument = cx.undefined());
        (Export::JsxDev, cx.list(&arguments))
    }
}

/// `jsx()` would let a `key` in the spread win over the one after it.
fn has_key_after_spread(cx: &Context, opening: NodeId) -> bool {
    let mut from_spread =
        cx.attributes(opening).iter().skip_while(|&&attribute| cx.kind(attribute) != Kind::JSXSpreadAttribute);
    from_spread.any(|&attribute| cx.name(cx.key(attribute)) == names::KEY)
}

/// A tag as an expression.
fn tag(cx: &mut Context, node: NodeId) -> NodeId {
    let (span, name) = (cx.span(node), cx.name(node));
    match cx.kind(node) {
        Kind::JSXReference => cx.tree.add_at(span, Identifier { name, symbol: cx.symbol(node) }),
        Kind::JSXNamespacedName => props::namespaced_name(cx, node),
        Kind::JSXMemberExpression => {
            let (object, property) = (tag(cx, cx.object(node)), cx.name_text(cx.property(node)).to_owned());
            cx.member(object, &property)
        }
        _ if name == names::THIS => cx.add_at(span, ThisExpression {}),
        _ => cx.string_of_name(name),
    }
}
