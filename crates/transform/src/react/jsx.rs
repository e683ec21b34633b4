//! ```jsx
//! <a b={c}>d</a>;
//! // becomes, with the classic and with the automatic runtime
//! React.createElement("a", { b: c }, "d");
//! _jsx("a", { b: c, children: "d" });
//! ```

use shinar_ast::Span;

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
    shinar_ast::walk(cx, cx.root(), &mut lowering);
    lowering.runtime.add_imports(cx);
    cx.outdate_symbols();
}

struct Lowering {
    runtime: Runtime,
    // Stacks, with the parts of each element that is being lowered.
    properties: Vec<NodeId>,
    children: Vec<NodeId>,
    text: String,
}

/// The attributes that the automatic runtime takes as arguments.
#[derive(Default)]
struct Arguments {
    key: NodeId,
    source: NodeId,
    this: NodeId,
}

impl Visitor<Context<'_>> for Lowering {
    fn wants(&self) -> Features {
        Features::JSX
    }

    /// An element takes its child elements with it. The walk goes on into the call, and finds those in expressions.
    fn enter(&mut self, cx: &mut Context, node: NodeId) {
        if matches!(cx.kind(node), Kind::JSXElement | Kind::JSXFragment) {
            let call = self.element(cx, node);
            cx.replace(node, call);
        }
    }
}

impl Lowering {
    fn element(&mut self, cx: &mut Context, element: NodeId) -> NodeId {
        let (JSXElement { opening, children, .. }, span) = (cx.fields(element), cx.span(element));
        let (first_child, first_property) = (self.children.len(), self.properties.len());
        for index in 0..cx.items(children).len() {
            let child = self.child(cx, cx.items(children)[index]);
            self.children.extend(child);
        }
        let (tag, attributes) = match cx.kind(opening) {
            Kind::JSXOpeningElement => {
                let JSXOpeningElement { tag: written, attributes } = cx.fields(opening);
                if written.is_none() {
                    cx.report(opening, "A plugin has left this tag without a name.");
                }
                (tag(cx, written), attributes)
            }
            _ if cx.kind(element) == Kind::JSXFragment => (self.runtime.reference(cx, Export::Fragment), List::EMPTY),
            _ => {
                cx.report_misplaced(opening);
                (opening, List::EMPTY)
            }
        };
        let (export, arguments) = match self.push_attributes(cx, attributes) {
            Some(arguments) => {
                let is_list = self.push_children(cx, span, first_child);
                let properties = cx.list(&self.properties[first_property..]);
                let props = cx.add_at(span, ObjectExpression { properties });
                self.automatic_call(cx, [tag, props], arguments, is_list)
            }
            None => {
                let spread = if self.runtime.is_automatic() { JsxSpread::Syntax } else { cx.options.jsx.spread };
                let props = props::merge(cx, opening, &self.properties[first_property..], spread);
                self.children.splice(first_child..first_child, [tag, props]);
                (Export::CreateElement, cx.list(&self.children[first_child..]))
            }
        };
        self.children.truncate(first_child);
        self.properties.truncate(first_property);
        let callee = self.runtime.reference(cx, export);
        let flags = if self.runtime.is_pure { Flags::PURE } else { Flags::empty() };
        cx.add_at(span, CallExpression { callee, arguments }.flags(flags))
    }

    #[inline(always)]
    fn child(&mut self, cx: &mut Context, child: NodeId) -> Option<NodeId> {
        match cx.kind(child) {
            Kind::JSXText => text::text_child(cx, child, &mut self.text),
            Kind::JSXElement | Kind::JSXFragment => Some(self.element(cx, child)),
            Kind::JSXExpressionContainer => {
                Some(cx.expression(child)).filter(|&inner| cx.kind(inner) != Kind::JSXEmptyExpression)
            }
            Kind::JSXSpreadChild => {
                cx.report(child, "React has no spread children. An array can be a child as it is.");
                None
            }
            _ => Some(child),
        }
    }

    /// Adds the properties that attributes stand for. Gives those that are arguments instead, unless the call has to be
    /// of `createElement`.
    fn push_attributes(&mut self, cx: &mut Context, attributes: List) -> Option<Arguments> {
        let mut arguments = Arguments::default();
        // That can wait for the first attribute to which it matters, and most elements have none.
        let mut is_classic = (!self.runtime.is_automatic()).then_some(true);
        for index in 0..cx.items(attributes).len() {
            let attribute = cx.items(attributes)[index];
            let argument = match cx.name_if_any(cx.key_if_any(attribute)) {
                names::KEY => Some(&mut arguments.key),
                names::JSX_SOURCE => Some(&mut arguments.source),
                names::JSX_SELF => Some(&mut arguments.this),
                _ => None,
            };
            match argument.filter(|_| !*is_classic.get_or_insert_with(|| has_key_after_spread(cx, attributes))) {
                Some(argument) => *argument = props::value_of(cx, attribute),
                None => props::push_attribute(cx, attribute, &mut self.properties),
            }
        }
        (is_classic != Some(true)).then_some(arguments)
    }

    /// Adds the property `children`, and tells whether it is a list.
    fn push_children(&mut self, cx: &mut Context, span: Span, first: usize) -> bool {
        let value = match self.children[first..] {
            [] => return false,
            [only] => only,
            ref all => {
                let elements = cx.list(all);
                cx.add_at(span, ArrayExpression { elements })
            }
        };
        let key = cx.add(IdentifierName { name: names::CHILDREN });
        self.properties.push(cx.add(ObjectProperty { key, value }));
        self.children.len() > first + 1
    }

    fn automatic_call(
        &self,
        cx: &mut Context,
        [tag, props]: [NodeId; 2],
        Arguments { key, source, this }: Arguments,
        is_list: bool,
    ) -> (Export, List) {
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
fn has_key_after_spread(cx: &Context, attributes: List) -> bool {
    let mut from_spread =
        cx.items(attributes).iter().skip_while(|&&attribute| cx.kind(attribute) != Kind::JSXSpreadAttribute);
    from_spread.any(|&attribute| cx.name(cx.key_if_any(attribute)) == names::KEY)
}

/// A tag as an expression.
fn tag(cx: &mut Context, node: NodeId) -> NodeId {
    let (span, name) = (cx.span(node), cx.name_if_any(node));
    match cx.kind(node) {
        Kind::JSXReference => cx.tree.add_at(span, Identifier { name, symbol: cx.symbol(node) }),
        Kind::JSXNamespacedName => props::namespaced_name(cx, node),
        Kind::JSXMemberExpression => {
            let object = tag(cx, cx.object(node));
            cx.tree.member_of_name(object, cx.name(cx.property(node)))
        }
        Kind::JSXIdentifier if name == names::THIS => cx.add_at(span, ThisExpression {}),
        Kind::JSXIdentifier => cx.string_of_name(name),
        // Plugins put expressions here too.
        Kind::Identifier
            if cx.tag(cx.parent(node)) == node
                && cx.name_text(node).starts_with(|first: char| first.is_ascii_lowercase()) =>
        {
            cx.string_of_name(name)
        }
        _ => node,
    }
}
