//! A long run of static nodes -> `_createStaticVNode("<p>…</p>", count)`, which the browser parses in one go.

use super::evaluate::{Value, evaluate};
use crate::template::ast::{Element, Namespace};
use crate::template::compiler::Compiler;
use crate::template::js::{Code, Constancy, Js, call};
use crate::template::props::Input;
use crate::template::render::{Child, Children, Kind};
use crate::template::text::escape_html;
use crate::template::{html, inline_style};

const MIN_NODES: usize = 20;
const MIN_ELEMENTS_WITH_PROPS: usize = 5;

/// HTML, and the variables of asset URLs with the places where they go into it.
#[derive(Default)]
struct Markup<'a> {
    html: String,
    variables: Vec<(usize, &'a str)>,
}

fn is_known_attribute(name: &str, namespace: Namespace) -> bool {
    name.starts_with("data-")
        || name.starts_with("aria-")
        || match namespace {
            Namespace::Html => html::is_html_attribute(name),
            Namespace::Svg => html::is_svg_attribute(name),
            Namespace::MathMl => html::is_math_attribute(name),
        }
}

/// How many nodes it has, and how many elements with props. `None` if HTML would not give the same elements.
fn measure(child: &Child) -> Option<(usize, usize)> {
    let (Kind::Element { children, inputs, .. }, Some(element)) = (&child.kind, child.source) else {
        return Some((1, 0));
    };
    let is_writable = |input: &Input| match *input {
        Input::Attribute(name, _) | Input::Bound(name, _) => is_known_attribute(name, element.namespace),
        // The value of an option need not be a string.
        Input::Directive(directive) if directive.binds("value") && element.tag == "option" => false,
        Input::Directive(directive) => {
            directive.name != "bind"
                || directive.static_argument().is_some_and(|name| is_known_attribute(name, element.namespace))
        }
        Input::Spread(_) => false,
    };
    inputs.iter().all(is_writable).then_some(())?;
    children.items.get().iter().try_fold((1, usize::from(!inputs.is_empty())), |(nodes, elements), child| {
        measure(child).map(|size| (nodes + size.0, elements + size.1))
    })
}

fn is_table_part(element: &Element) -> bool {
    matches!(element.tag, "caption" | "thead" | "tr" | "th" | "tbody" | "td" | "tfoot" | "colgroup" | "col")
}

impl<'a> Compiler<'a> {
    pub(super) fn stringify_runs(&mut self, children: &Children<'a>) {
        let size = |child: &Child| {
            (child.is_cached.get() && !child.source.is_some_and(is_table_part)).then(|| measure(child))?
        };
        let mut result = self.list();
        let mut rest = children.items.get();
        while !rest.is_empty() {
            let sizes = rest.iter().map_while(|child| size(child));
            let (count, nodes, elements) =
                sizes.fold((0, 0, 0), |sum, size| (sum.0 + 1, sum.1 + size.0, sum.2 + size.1));
            let (run, after) = rest.split_at(count.max(1));
            rest = after;
            if nodes < MIN_NODES && elements < MIN_ELEMENTS_WITH_PROPS {
                result.extend_from_slice(run);
                continue;
            }
            // A value that only the runtime can work out ends a run too.
            let mut markup = Markup::default();
            if run.iter().try_for_each(|child| self.write_node(&mut markup, child)).is_none() {
                result.extend_from_slice(run);
                continue;
            }
            run[0].js.set(call!(self; CreateStatic(self.markup_code(&markup), Js::Number(count as u32))));
            result.push(run[0]);
        }
        children.items.set(result.into_bump_slice());
    }

    fn markup_code(&self, markup: &Markup<'a>) -> Js<'a> {
        let html = &*self.arena.alloc_str(&markup.html);
        let (mut parts, mut copied) = (self.list(), 0);
        for &(at, variable) in &markup.variables {
            parts.extend([Js::Str(&html[copied..at]), " + ".into(), variable.into(), " + ".into()]);
            copied = at;
        }
        parts.push(Js::Str(&html[copied..]));
        Js::Joined(parts.into_bump_slice())
    }

    fn write_node(&mut self, out: &mut Markup<'a>, child: &Child<'a>) -> Option<()> {
        match child.kind {
            Kind::Comment(text) => out.html.extend(["<!--", &escape_html(text), "-->"]),
            Kind::Text { parts, .. } => {
                for part in parts {
                    match *part {
                        Js::Joined(&[_, _, value, _]) => out.html += &escape_html(&evaluate(value)?.to_display()?),
                        text => out.html += &escape_html(&evaluate(text)?.to_text()?),
                    }
                }
            }
            Kind::Element { children, inputs, .. } => self.write_element(out, child.source?, inputs, children)?,
            _ => return None,
        }
        Some(())
    }

    fn write_element(
        &mut self,
        out: &mut Markup<'a>,
        element: &Element,
        inputs: &[Input<'a>],
        children: &Children<'a>,
    ) -> Option<()> {
        out.html.extend(["<", element.tag]);
        let mut content = String::new();
        for &input in inputs {
            match input {
                Input::Attribute(name, None) => out.html.extend([" ", name]),
                Input::Attribute(name, Some(value)) => out.html.extend([" ", name, "=\"", &escape_html(value), "\""]),
                Input::Bound(name, value) => write_binding(out, name, value)?,
                Input::Directive(directive) => match directive.name {
                    "bind" => write_binding(out, directive.static_argument()?, self.bound_value(directive))?,
                    "html" => content = evaluate(self.bound_value(directive))?.to_text()?,
                    "text" => content = escape_html(&evaluate(self.bound_value(directive))?.to_display()?).into_owned(),
                    _ => {}
                },
                Input::Spread(_) => return None,
            }
        }
        out.html.extend(self.options.scope_id.into_iter().flat_map(|id| [" ", id]).chain([">", &content]));
        children.items.get().iter().try_for_each(|child| self.write_node(out, child))?;
        if !html::is_void_tag(element.tag) {
            out.html.extend(["</", element.tag, ">"]);
        }
        Some(())
    }
}

fn write_binding<'a>(out: &mut Markup<'a>, name: &str, value: Js<'a>) -> Option<()> {
    if value.simple_constancy() < Constancy::Stringify {
        return None;
    }
    if let Js::Code(Code { text: variable, .. }) = value
        && variable.starts_with('_')
    {
        out.html.extend([" ", name, "=\""]);
        out.variables.push((out.html.len(), variable));
        out.html.push('"');
        return Some(());
    }
    let text = match (name, evaluate(value)?) {
        (_, Value::Null | Value::Undefined) => return Some(()),
        (_, Value::Boolean(false)) if html::is_boolean_attribute(name) || name == "hidden" => return Some(()),
        ("class", value) => value.to_class(),
        ("style", Value::String(text)) => text,
        ("style", value) => inline_style::to_text(&value.to_declarations()),
        (_, value) => value.to_text()?,
    };
    out.html.extend([" ", name, "=\"", &escape_html(&text), "\""]);
    Some(())
}
