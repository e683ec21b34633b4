//! `<p id="a" :title="b">` -> `<p id="a"${_ssrRenderAttr("title", b)}>`. Where names are only known at run time, all
//! the props go through one `_ssrRenderAttrs`.

use bumpalo::collections::Vec as ArenaVec;

use super::built_ins::flag;
use super::{Output, Place};
use crate::template::ast::{Element, Namespace, Node};
use crate::template::compiler::Compiler;
use crate::template::js::{Helper, Js, Property, call, join};
use crate::template::props::Input;
use crate::template::text::escape_html;
use crate::template::{ErrorCode, html, inline_style};

/// The name in HTML of a prop.
fn attribute_name(prop: &str) -> String {
    match prop {
        "acceptCharset" => "accept-charset".into(),
        "className" => "class".into(),
        "htmlFor" => "for".into(),
        "httpEquiv" => "http-equiv".into(),
        _ => prop.to_lowercase(),
    }
}

impl<'a> Compiler<'a> {
    /// With what a root inherits.
    pub(super) fn ssr_inputs(&mut self, element: &'a Element<'a>, place: Place) -> ArenaVec<'a, Input<'a>> {
        let mut inputs = self.inputs(element);
        inputs.extend(place.takes_attrs.then_some(Input::Spread(Js::Raw("_attrs"))));
        inputs.extend(place.takes_css_vars.then_some(Input::Spread(Js::Raw("_cssVars"))));
        inputs
    }

    /// All the props as one object, with those that custom directives add.
    pub(super) fn merged_props(&mut self, element: &'a Element<'a>, inputs: &[Input<'a>]) -> Option<Js<'a>> {
        let props = self.props(element, inputs);
        let mut objects = self.list();
        match props.value {
            Some(Js::Call(_, merged)) => objects.extend_from_slice(merged),
            other => objects.extend(other),
        }
        for (directive, _) in props.directives.iter().filter(|(_, helper)| helper.is_none()) {
            let arguments = [&[Js::Raw("_ctx")], self.directive_arguments(directive, None)].concat();
            objects.push(Js::Call(Helper::SsrGetDirectiveProps, self.arena.alloc_slice_copy(&arguments)));
        }
        if objects.len() > 1 { Some(Js::Call(Helper::MergeProps, objects.into_bump_slice())) } else { objects.pop() }
    }

    pub(super) fn ssr_element(&mut self, out: &mut Output<'a>, element: &'a Element<'a>, place: Place<'a>) {
        let mut inputs = self.ssr_inputs(element, place);
        // `v-show` has the last word on `display`.
        inputs.sort_by_key(|input| matches!(input, Input::Directive(directive) if directive.name == "show"));
        let has_custom = element.directives().any(|directive| !html::is_built_in_directive(directive.name));
        let is_merged = has_custom || place.takes_attrs || place.takes_css_vars || element.has_computed_props();

        // Variables are declared from the inside out, so the children come first.
        let mut inner = place.inside();
        inner.selection = match element.tag {
            "select" => element.directive("model").and_then(|it| it.expression).map(|model| self.expression(model)),
            "optgroup" => place.selection,
            _ => None,
        };
        let mut children = Output { statements: self.list(), html: self.list() };

        self.ssr_nodes(&mut children, element.children, inner);

        out.text(&["<", element.tag]);
        let mut content = self.ssr_content(element, is_merged);
        if !is_merged {
            self.ssr_attributes(out, element, &inputs);
        } else if let Some(props) = self.merged_props(element, &inputs) {
            let props = self.read_merged_props(element, props, has_custom, &mut content);
            let is_in_html_too = element.tag == "title" && element.namespace != Namespace::Svg;
            let is_svg = html::is_svg_tag(element.tag) && !is_in_html_too;
            let needs_tag = element.tag == "textarea" || element.tag.contains('-') || is_svg;
            out.value(if needs_tag {
                call!(self; SsrRenderAttrs(props, Js::Str(element.tag)))
            } else {
                call!(self; SsrRenderAttrs(props))
            });
        }
        self.ssr_scope_id(out);
        if let Some(selection) = place.selection.filter(|_| element.tag == "option") {
            self.ssr_selected(out, element, selection);
        }
        out.html.extend(place.is_in_slot.then_some(Js::Raw("_scopeId")));
        out.text(&[">"]);
        match content {
            Some(content) => out.html.push(content),
            None => {
                // The first push of the children continues the start tag.
                let mut statements = children.statements.into_iter().peekable();
                if let Some(Js::Joined([_, Js::Template(html), _])) = statements.peek() {
                    out.html.extend_from_slice(html);
                    statements.next();
                }

                statements.for_each(|statement| out.statement(statement));
                out.html.extend(children.html);
            }
        }
        if !html::is_void_tag(element.tag) {
            out.text(&["</", element.tag, ">"]);
        }
    }

    pub(super) fn ssr_scope_id(&self, out: &mut Output<'a>) {
        self.options.scope_id.into_iter().for_each(|id| out.text(&[" ", id]));
    }

    /// What the props put in place of the children.
    fn ssr_content(&mut self, element: &Element<'a>, is_merged: bool) -> Option<Js<'a>> {
        let is_textarea = element.tag == "textarea";
        let mut content =
            element.attribute("value").filter(|_| is_textarea).map(|text| Js::Str(self.keep(escape_html(text))));
        for directive in element.directives() {
            let is_value = is_textarea && (directive.name == "model" || (directive.binds("value") && !is_merged));
            content = match (directive.name, directive.expression) {
                ("html", Some(html)) => return Some(join!(self; "(", self.expression(html), ") ?? ''")),
                ("text", Some(text)) => content.or(Some(call!(self; SsrInterpolate(self.expression(text))))),
                _ if is_value => content.or(Some(call!(self; SsrInterpolate(self.bound_value(directive))))),
                _ => content,
            };
        }
        content
    }

    /// Some elements have to look into their merged props, through a variable.
    fn read_merged_props(
        &mut self,
        element: &Element<'a>,
        props: Js<'a>,
        has_custom: bool,
        content: &mut Option<Js<'a>>,
    ) -> Js<'a> {
        let variable = self.numbered("_temp", self.temporaries as usize);
        let stored = join!(self; variable, " = ", props);
        let has = |name| join!(self; Js::Str(name), " in ", variable);
        let is_replaced = ["text", "html", "model"].iter().any(|name| element.directive(name).is_some());
        let result = match (element.tag, element.children) {
            ("textarea", [] | [Node::Text(_), ..]) if !is_replaced => {
                let text = if let [Node::Text(text), ..] = element.children { text.content } else { "" };
                let value = self.conditional(has("value"), join!(self; variable, ".value"), Js::Str(text));
                *content = content.or(Some(call!(self; SsrInterpolate(value))));
                stored
            }
            _ if self.is_like_input(element)
                && let Some(model) = element.directive("model").and_then(|it| it.expression) =>
            {
                let extra = call!(self; SsrGetDynamicModelProps(variable, self.expression(model)));
                join!(self; "(", stored, ", ", call!(self; MergeProps(variable, extra)), ")")
            }
            (tag, []) if has_custom && !is_replaced && !matches!(tag, "input" | "textarea") => {
                let text = call!(self; SsrInterpolate(join!(self; variable, ".textContent")));
                *content = Some(self.conditional(has("textContent"), text, join!(self; variable, ".innerHTML ?? ''")));
                stored
            }
            _ => return props,
        };
        self.temporaries += 1;
        result
    }

    fn ssr_attributes(&mut self, out: &mut Output<'a>, element: &'a Element<'a>, inputs: &[Input<'a>]) {
        let is_skipped = |name: &str| {
            matches!(name, "key" | "ref")
                || (matches!(name, "true-value" | "false-value") && element.tag == "input")
                || (name == "value" && element.tag == "textarea")
        };
        let has_bound_class = element.directives().any(|directive| directive.binds("class"));
        let has_bound_style =
            element.directives().any(|directive| directive.binds("style") || directive.name == "show");
        // Where the one `style` is in the output, and its values.
        let mut styles: Option<(usize, Vec<Js>)> = None;
        for &input in inputs {
            let mut builder = self.builder(element, 1);
            match input {
                Input::Attribute(name, value)
                    if is_skipped(name) || (name == "class" && has_bound_class && value.is_some()) => {}
                Input::Attribute(name, None) => out.text(&[" ", self.static_name(element, name)]),
                Input::Attribute(name, Some(value)) => {
                    out.text(&[" ", self.static_name(element, name), "=\"", self.keep(escape_html(value)), "\""])
                }
                Input::Bound("style", _) if !has_bound_style => {
                    let style = inline_style::to_text(&inline_style::declarations(
                        element.attribute("style").unwrap_or_default(),
                    ));
                    out.text(&[" style=\"", self.arena.alloc_str(&escape_html(&style)), "\""]);
                }
                Input::Bound(name, value) => builder.add(self, Property::named(name, value)),
                Input::Directive(directive)
                    if directive.static_argument().is_some_and(is_skipped) && directive.name == "bind" => {}
                Input::Directive(directive) => {
                    if directive.name == "model" {
                        self.ssr_dynamic_model(out, element, directive);
                    }
                    self.add_directive(&mut builder, directive);
                }
                Input::Spread(_) => {}
            }
            for property in builder.properties() {
                match (property.name().unwrap_or_default(), &mut styles) {
                    ("style", Some((at, values))) => {
                        values.push(property.value);
                        out.html[*at] = call!(self; SsrRenderStyle(Js::Array(self.arena.alloc_slice_copy(values))));
                    }
                    ("style", None) => {
                        out.html.extend([
                            Js::Str(" style=\""),
                            call!(self; SsrRenderStyle(property.value)),
                            Js::Str("\""),
                        ]);
                        styles = Some((out.html.len() - 2, vec![property.value]));
                    }
                    (name, _) => self.ssr_bound_attribute(out, element, name, property.value),
                }
            }
        }
    }

    /// A browser sets `className` and a few more as DOM properties, so the HTML has to have the attribute behind them.
    fn static_name(&self, element: &Element<'a>, name: &'a str) -> &'a str {
        let is_property = match (name, element.tag) {
            ("className", _) => element.namespace != Namespace::Svg,
            ("acceptCharset", "form") | ("htmlFor", "label" | "output" | "script") | ("httpEquiv", "meta") => {
                element.namespace == Namespace::Html
            }
            _ => false,
        };
        if !is_property || self.is_custom_element(element) {
            return name;
        }
        let attribute = self.keep(attribute_name(name).into());
        if flag(element, attribute).is_some() { name } else { attribute }
    }

    pub(super) fn is_custom_element(&self, element: &Element) -> bool {
        self.options.is_custom_element.is_some_and(|test| test(element.tag))
    }

    /// Whether its `v-model` works as that of an `<input>`.
    pub(super) fn is_like_input(&self, element: &Element) -> bool {
        element.tag == "input" || self.is_custom_element(element)
    }

    fn ssr_bound_attribute(&mut self, out: &mut Output<'a>, element: &Element<'a>, name: &'a str, value: Js<'a>) {
        if name == "class" {
            let value =
                element.attribute("class").map_or(value, |fixed| Js::Array(self.arena.alloc([value, Js::Str(fixed)])));
            return out.html.extend([Js::Str(" class=\""), call!(self; SsrRenderClass(value)), Js::Str("\"")]);
        }
        let attribute = if element.tag.contains('-') { name.into() } else { attribute_name(name) };
        if attribute == "hidden" {
            // It may be a boolean or `until-found`.
            out.value(call!(self; SsrRenderDynamicAttr(Js::Str(name), value)));
        } else if html::is_boolean_attribute(&attribute) {
            out.value(self.boolean_attribute(&attribute, value));
        } else if attribute.contains(['>', '/', '=', '"', '\'', '\t', '\n', '\x0C', ' ']) {
            self.error(ErrorCode::UnsafeAttributeName, element.span);
        } else {
            out.value(call!(self; SsrRenderAttr(Js::Str(name), value)));
        }
    }

    pub(super) fn boolean_attribute(&self, name: &str, value: Js<'a>) -> Js<'a> {
        self.conditional(call!(self; SsrIncludeBooleanAttr(value)), Js::Str(self.concat(&[" ", name])), Js::Str(""))
    }
}
