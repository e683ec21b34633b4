//! The children of a component -> `{ name: _withCtx((props) => [children]), _: 1 }`, inside `_createSlots` if `v-if` or
//! `v-for` decides which slots there are.

use crate::template::ErrorCode;
use crate::template::ast::{Directive, Element, ElementKind, Node};
use crate::template::compiler::Compiler;
use crate::template::js::{Js, Property, call, join};
use crate::template::script::Goal;

pub fn is_slot_template(element: &Element) -> bool {
    element.kind == ElementKind::Template && element.directive("slot").is_some()
}

/// What a slot renders.
#[derive(Clone, Copy)]
pub enum SlotContent<'a> {
    /// All the children of the component.
    All,
    /// Those that are neither comments nor slot templates.
    Rest,
    /// The children of the slot template that has this place among the slot templates.
    Template(usize, &'a Element<'a>),
}

pub struct Slots<'a> {
    pub js: Js<'a>,
    pub is_dynamic: bool,
}

/// A slot that may not be there.
enum Optional<'a> {
    Chain(Vec<(Option<Js<'a>>, Js<'a>)>),
    Loop(Js<'a>),
}

impl<'a> Compiler<'a> {
    /// Runs `work` with the variables of the `v-slot` of an element in scope, and for a template, those of its `v-for`.
    pub fn in_slot_scope<T>(&mut self, element: &Element<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        let Some(slot) = element.directive("slot") else { return work(self) };
        let (outer, depth) = (self.scope.len(), self.slot_depth);
        self.declare_slot_loop(element);
        if let Some(parameters) = slot.expression {
            self.declare(parameters);
            self.slot_depth += 1;
        }
        let result = work(self);
        self.slot_depth = depth;
        self.scope.truncate(outer);
        result
    }

    fn declare_slot_loop(&mut self, element: &Element<'a>) {
        let iteration =
            element.directive("for").filter(|_| element.kind == ElementKind::Template).and_then(|it| it.iteration);
        iteration.iter().flat_map(|it| it.aliases).flatten().for_each(|alias| self.declare(alias));
    }

    /// The name and the parameters.
    fn slot_signature(&mut self, slot: &Directive<'a>) -> (Js<'a>, Option<Js<'a>>) {
        let name = slot.argument.map_or(Js::Str("default"), |name| self.expression(name));
        let parameters = slot.expression.filter(|it| !it.content.trim_start().is_empty());
        (name, parameters.map(|parameters| Js::Code(self.code(parameters, Goal::Parameters))))
    }

    /// `function` makes the function of a slot, from its parameters. `mentions_scope` and `has_outlets` are about the
    /// children.
    pub fn slots(
        &mut self,
        component: &'a Element<'a>,
        mentions_scope: bool,
        has_outlets: bool,
        function: &mut dyn FnMut(&mut Self, Option<Js<'a>>, SlotContent<'a>) -> Js<'a>,
    ) -> Slots<'a> {
        let ((mut fixed, optional), names_scope) = self.watch_scope(|this| this.gather_slots(component, function));
        let is_nested = if self.prefixes && !self.makes_html {
            mentions_scope || names_scope
        } else {
            self.slot_depth + self.loop_depth > 0
        };
        let is_dynamic = is_nested || !optional.is_empty() || fixed.iter().any(|slot| slot.name().is_none());
        let flag = if is_dynamic {
            "2"
        } else if has_outlets {
            "3"
        } else {
            "1"
        };
        fixed.push(Property::named("_", Js::Raw(flag)));
        let fixed = Js::Object(fixed.into_bump_slice());
        if optional.is_empty() {
            return Slots { js: fixed, is_dynamic };
        }
        let entries = self.arena.alloc_slice_fill_iter(optional.iter().map(|slot| match slot {
            Optional::Loop(list) => *list,
            Optional::Chain(arms) => arms.iter().rfold(Js::Raw("undefined"), |rest, &(test, slot)| {
                test.map_or(slot, |test| self.conditional(test, Js::Indented(self.arena.alloc(slot)), rest))
            }),
        }));
        Slots { js: call!(self; CreateSlots(fixed, Js::Array(entries))), is_dynamic }
    }

    fn gather_slots(
        &mut self,
        component: &'a Element<'a>,
        function: &mut dyn FnMut(&mut Self, Option<Js<'a>>, SlotContent<'a>) -> Js<'a>,
    ) -> (bumpalo::collections::Vec<'a, Property<'a>>, Vec<Optional<'a>>) {
        let (mut fixed, mut optional) = (self.list::<Property>(), Vec::new());
        let own = component.directive("slot");
        let (mut template_count, mut branch_count, mut is_chain_open, mut first_loose) = (0, 0, false, None);
        for node in component.children {
            let (template, slot) = match *node {
                Node::Element(element)
                    if element.kind == ElementKind::Template
                        && let Some(slot) = element.directive("slot") =>
                {
                    (element, slot)
                }
                _ => {
                    is_chain_open &= node.is_blank();
                    first_loose = first_loose.or((!node.is_blank()).then(|| node.span()));
                    continue;
                }
            };
            if own.is_some() {
                self.error(ErrorCode::MixedSlots, slot.span);
                break;
            }
            let looping = template.directive("for");
            let header = looping.and_then(|it| it.iteration).map(|iteration| self.enter_loop(iteration));
            let (name, parameters) = self.slot_signature(slot);
            let condition = template
                .directives()
                .find(|it| it.name == "else" || (matches!(it.name, "if" | "else-if") && it.expression.is_some()));
            let test = condition.and_then(|it| it.expression).map(|test| self.expression(test));
            header.iter().for_each(|header| self.leave_loop(header));
            let function = function(self, parameters, SlotContent::Template(template_count, template));
            template_count += 1;
            let entry = [Property::named("name", name), Property::named("fn", function)];
            let follows_if = std::mem::replace(&mut is_chain_open, test.is_some());
            if let Some(condition) = condition {
                let key = Property::named("key", Js::Str(self.keep(branch_count.to_string().into())));
                let arm = (test, self.object(&[entry[0], entry[1], key]));
                branch_count += 1;
                match optional.last_mut() {
                    _ if condition.name == "if" => optional.push(Optional::Chain(vec![arm])),
                    Some(Optional::Chain(arms)) if follows_if => arms.push(arm),
                    _ => self.error(ErrorCode::ElseWithoutIf, condition.span),
                }
            } else if let Some(header) = header {
                let body = self.block(&[join!(self; "return ", self.object(&entry))]);
                optional.push(Optional::Loop(
                    call!(self; RenderList(header.source, self.loop_function(&header, None, body))),
                ));
            } else if let Some(looping) = looping.filter(|it| it.expression.is_some()) {
                self.error(ErrorCode::MalformedFor, looping.span);
            } else if matches!(name, Js::Str(name) if fixed.iter().any(|known| known.name() == Some(name))) {
                self.error(ErrorCode::DuplicateSlot, slot.span);
            } else {
                fixed.push(Property::new(name, function));
            }
        }
        if own.is_some() || template_count == 0 {
            let (name, parameters) = own.map_or((Js::Str("default"), None), |slot| self.slot_signature(slot));
            fixed.push(Property::new(name, function(self, parameters, SlotContent::All)));
        } else if let Some(span) = first_loose {
            if fixed.iter().any(|slot| slot.name() == Some("default")) {
                self.error(ErrorCode::ChildrenBesideDefaultSlot, span);
            } else {
                fixed.push(Property::named("default", function(self, None, SlotContent::Rest)));
            }
        }
        (fixed, optional)
    }
}
