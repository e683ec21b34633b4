//! [`Js`] -> text.

use super::Mapping;
use super::js::{Helper, Helpers, Js, Property};
use super::render::{Children, VNode, patch};
use super::text::{is_simple_identifier, push_quoted};

/// Deeper code is not indented further, or its size would grow with the square of its depth.
const MARGIN: &str = "\n                                                                ";

pub struct Printer {
    pub out: String,
    pub helpers: Helpers,
    pub mappings: Option<Vec<Mapping>>,
    pub depth: usize,
    /// The server's runtime has only the general forms of `createVNode` and `createBlock`.
    pub is_ssr: bool,
}

impl Printer {
    pub fn push(&mut self, code: &str) {
        self.out.push_str(code);
    }

    pub fn newline(&mut self) {
        self.push(&MARGIN[..MARGIN.len().min(1 + 2 * self.depth)]);
    }

    fn helper(&mut self, helper: Helper) {
        self.helpers.insert(helper);
        self.out.push('_');
        self.push(helper.name());
    }

    fn number(&mut self, number: u32) {
        if number >= 10 {
            self.number(number / 10);
        }
        self.out.push(char::from(b'0' + (number % 10) as u8));
    }

    fn map(&mut self, offset: u32, original: u32) {
        if let Some(mappings) = &mut self.mappings {
            mappings.push(Mapping { generated: self.out.len() as u32 + offset, original });
        }
    }

    pub fn print(&mut self, js: Js) {
        match js {
            Js::Raw(code) | Js::Literal(code) => self.push(code),
            Js::Number(number) => self.number(number),
            Js::Str(text) => push_quoted(&mut self.out, text),
            Js::Code(code) => {
                code.mappings.iter().for_each(|mapping| self.map(mapping.generated, mapping.original));
                self.push(code.text);
            }
            Js::Helper(helper) => self.helper(helper),
            Js::Joined(parts) => parts.iter().for_each(|&part| self.print(part)),
            Js::Call(helper, arguments) => {
                self.helper(helper);
                self.inline_list("(", arguments, ")");
            }
            Js::Array(items) => self.inline_list("[", items, "]"),
            Js::Object(properties) => self.object(properties),
            Js::Conditional(&[test, then, otherwise]) => self.conditional(test, then, otherwise),
            Js::Cached(&value, index) => self.cached(index, |this| this.print(value)),
            Js::Template(parts) => self.template(parts),
            Js::Block(statements) => self.lines("{", statements, "", "}", |this, &statement| this.print(statement)),
            Js::Indented(&inner) => self.print(inner),
            Js::VNode(vnode) => self.vnode(vnode),
            Js::Children(children) => self.children(children),
            Js::Open(cell) => self.print(cell.get()),
        }
    }

    fn inline_list(&mut self, open: &str, items: &[Js], close: &str) {
        self.push(open);
        for (index, &item) in items.iter().enumerate() {
            if index > 0 {
                self.push(", ");
            }
            self.print(item);
        }
        self.push(close);
    }

    fn lines<T>(&mut self, open: &str, items: &[T], separator: &str, close: &str, print: impl Fn(&mut Self, &T)) {
        self.push(open);
        self.depth += 1;
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.push(separator);
            }
            self.newline();
            print(self, item);
        }
        self.depth -= 1;
        if !items.is_empty() {
            self.newline();
        }
        self.push(close);
    }

    fn object(&mut self, properties: &[Property]) {
        if let [only] = properties {
            self.push("{ ");
            self.property(only);
            self.push(" }");
        } else {
            self.lines("{", properties, ",", "}", Self::property);
        }
    }

    fn property(&mut self, property: &Property) {
        match property.key {
            Js::Str(name) if name.is_ascii() && is_simple_identifier(name) => self.push(name),
            Js::Str(_) => self.print(property.key),
            computed => self.inline_list("[", &[computed], "]"),
        }
        self.push(": ");
        self.print(property.value);
    }

    fn conditional<'a>(&mut self, test: Js<'a>, then: Js<'a>, otherwise: Js<'a>) {
        self.inline_list("(", &[test], ")");
        self.depth += 1;
        for (sign, arm) in [("? ", then), (": ", otherwise)] {
            if matches!(then, Js::Indented(_)) {
                self.newline()
            } else {
                self.push(" ")
            }
            self.push(sign);
            self.print(arm);
        }
        self.depth -= 1;
    }

    fn cached(&mut self, index: u32, print_value: impl FnOnce(&mut Self)) {
        for after in ["] || (", "] = "] {
            self.push("_cache[");
            self.number(index);
            self.push(after);
        }
        print_value(self);
        self.push(")");
    }

    fn template(&mut self, parts: &[Js]) {
        self.push("`");
        for &part in parts {
            let Js::Str(mut text) = part else {
                self.inline_list("${", &[part], "}");
                continue;
            };
            while let Some(at) = memchr::memchr3(b'`', b'$', b'\\', text.as_bytes()) {
                self.out.extend([&text[..at], "\\", &text[at..=at]]);
                text = &text[at + 1..];
            }
            self.push(text);
        }
        self.push("`");
    }

    fn children(&mut self, children: &Children) {
        let print =
            |this: &mut Self| this.lines("[", children.items.get(), ",", "]", |this, child| this.print(child.js.get()));
        let Some(index) = children.cache_index.get() else { return print(self) };
        // The runtime writes to the array, so each render gets a copy.
        self.push("[...(");
        self.cached(index, print);
        self.push(")]");
    }

    fn vnode(&mut self, vnode: &VNode) {
        let (flags, is_block) = (vnode.flags.get(), vnode.is_block.get());
        if vnode.directives.is_some() {
            self.helper(Helper::WithDirectives);
            self.push("(");
        }
        if is_block {
            self.push("(");
            self.helper(Helper::OpenBlock);
            let is_untracked = flags > 0 && flags & (patch::KEYED_FRAGMENT | patch::UNKEYED_FRAGMENT) != 0;
            self.push(if is_untracked { "(true), " } else { "(), " });
        }
        vnode.origin.into_iter().for_each(|origin| self.map(0, origin));
        self.helper(match (is_block, vnode.is_component || self.is_ssr) {
            (true, true) => Helper::CreateBlock,
            (true, false) => Helper::CreateElementBlock,
            (false, true) => Helper::CreateVNode,
            (false, false) => Helper::CreateElementVNode,
        });
        let flags = (flags != 0).then(|| u32::try_from(flags).map_or(Js::Raw("-1"), Js::Number));
        let arguments = [Some(vnode.tag), vnode.props.get(), vnode.children, flags, vnode.dynamic_names.get()];
        let count = arguments.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let arguments = arguments.map(|argument| argument.unwrap_or(Js::Raw("null")));
        self.inline_list("(", &arguments[..count], if is_block { "))" } else { ")" });
        if let Some(directives) = vnode.directives {
            self.inline_list(", ", &[directives], ")");
        }
    }
}
