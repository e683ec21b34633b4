//! `<slot name="a" :b="c">d</slot>` -> `_renderSlot(_ctx.$slots, "a", { b: c }, () => [d])`

use std::cell::Cell;

use super::{Child, Children, Kind, Parent};
use crate::template::ast::{Directive, Element, Expression, Prop};
use crate::template::compiler::Compiler;
use crate::template::js::{Helper, Js, join};
use crate::template::props::{Input, has_key};
use crate::template::{ErrorCode, text};

pub struct Outlet<'a> {
    name: Js<'a>,
    props: Option<Js<'a>>,
    pub fallback: &'a Children<'a>,
    pub call: Cell<Js<'a>>,
}

impl<'a> Compiler<'a> {
    /// The name of the slot, and its props.
    pub fn outlet_arguments(&mut self, element: &'a Element<'a>) -> (Js<'a>, Option<Js<'a>>) {
        self.outlet_count += 1;
        let (mut name, mut inputs) = (Js::Str("default"), self.list());
        for &prop in element.props {
            match prop {
                Prop::Attribute(attribute) => match attribute.value {
                    None => {}
                    Some(value) if attribute.name == "name" => name = Js::Str(value.content),
                    Some(value) => {
                        inputs.push(Input::Attribute(self.keep(text::camelize(attribute.name)), Some(value.content)))
                    }
                },
                Prop::Directive(directive) if directive.binds("name") => name = self.bound_value(directive),
                Prop::Directive(directive @ Directive { name: "bind", argument: Some(argument), .. })
                    if argument.is_static =>
                {
                    let argument = self
                        .arena
                        .alloc(Expression { content: self.keep(text::camelize(argument.content)), ..**argument });
                    inputs
                        .push(Input::Directive(self.arena.alloc(Directive { argument: Some(argument), ..*directive })));
                }
                Prop::Directive(directive) => inputs.push(Input::Directive(directive)),
            }
        }
        let props = self.props(element, &inputs);
        if let Some((directive, _)) = props.directives.first() {
            self.error(ErrorCode::DirectiveOnSlotOutlet, directive.span);
        }
        (name, props.value)
    }

    pub(super) fn render_outlet(&mut self, element: &'a Element<'a>) -> &'a Child<'a> {
        let (name, props) = self.outlet_arguments(element);
        let fallback = self.render_nodes(element.children, Parent::Other);
        let outlet = &*self.arena.alloc(Outlet { name, props, fallback, call: Js::Raw("").into() });
        outlet.call.set(self.outlet_call(outlet, None));
        self.child_of(element, Js::Open(&outlet.call), Kind::Outlet(outlet))
    }

    pub(super) fn outlet_call(&self, outlet: &Outlet<'a>, key: Option<Js<'a>>) -> Js<'a> {
        let fallback =
            (!outlet.fallback.items.get().is_empty()).then(|| join!(self; "() => ", Js::Children(outlet.fallback)));
        let is_unscoped = (self.options.scope_id.is_some() && self.options.no_slotted).then_some(Js::Raw("true"));
        let optional = [outlet.props, fallback, is_unscoped, key.filter(|_| !outlet.props.is_some_and(has_key))];
        let count = optional.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let mut arguments = self.list();
        arguments.extend([Js::Raw(if self.prefixes { "_ctx.$slots" } else { "$slots" }), outlet.name]);
        let defaults = ["{}", "undefined", "undefined", ""].map(Js::Raw);
        arguments.extend(optional[..count].iter().zip(defaults).map(|(given, default)| given.unwrap_or(default)));
        Js::Call(Helper::RenderSlot, arguments.into_bump_slice())
    }
}
