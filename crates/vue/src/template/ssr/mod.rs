//! Nodes -> statements that push HTML: ``_push(`<p>${_ssrInterpolate(a)}</p>`)``

mod built_ins;
mod component;
mod element;
mod v_model;

use bumpalo::collections::Vec as ArenaVec;
use shinar_ast::Span;

use super::ErrorCode;
use super::ast::{Element, ElementKind, Expression, Node};
use super::compiler::Compiler;
use super::directives::{Branch, Unit, is_slot_template};
use super::js::{Helper, Js, call, join};
use super::render::built_in;
use super::text::escape_html;

/// Statements as they are written.
pub struct Output<'a> {
    statements: ArenaVec<'a, Js<'a>>,
    /// What the next `_push` will hold.
    html: ArenaVec<'a, Js<'a>>,
}

impl<'a> Output<'a> {
    fn text(&mut self, parts: &[&'a str]) {
        self.html.extend(parts.iter().map(|part| Js::Str(part)));
    }

    fn value(&mut self, value: Js<'a>) {
        // A string here is code, whose value is not yet escaped.
        self.html.push(if let Js::Str(_) = value { Js::Joined(self.html.bump().alloc([value])) } else { value });
    }

    fn flush(&mut self) {
        let arena = self.html.bump();
        if !self.html.is_empty() {
            let html = Js::Template(std::mem::replace(&mut self.html, ArenaVec::new_in(arena)).into_bump_slice());
            self.statements.push(Js::Joined(arena.alloc(["_push(".into(), html, ")".into()])));
        }
    }

    fn statement(&mut self, statement: Js<'a>) {
        self.flush();
        self.statements.push(statement);
    }
}

/// What a node has to know about where it is.
#[derive(Clone, Copy, Default)]
pub struct Place<'a> {
    /// `_scopeId` is defined.
    is_in_slot: bool,
    /// The value of the `v-model` of the enclosing `<select>`.
    selection: Option<Js<'a>>,
    /// It is the root, which gets the attributes that the parent passes.
    takes_attrs: bool,
    takes_css_vars: bool,
    is_top_level: bool,
    is_top_of_slot: bool,
    /// The built-in component that is its parent.
    parent: Option<Helper>,
    /// It is the only tag in a transition.
    is_transitioned: bool,
}

impl Place<'_> {
    /// The place of a child.
    fn inside(self) -> Self {
        Self { is_in_slot: self.is_in_slot, ..Self::default() }
    }

    /// The place of what a `v-if` or `v-for` renders, which is in the same element as the directive.
    fn through(self) -> Self {
        Self { selection: self.selection, takes_css_vars: self.takes_css_vars, ..self.inside() }
    }

    /// A transition wants its children with no fragments around them.
    fn is_flat(self) -> bool {
        matches!(self.parent, Some(Helper::Transition | Helper::TransitionGroup))
    }

    fn has_comments(self) -> bool {
        self.parent != Some(Helper::TransitionGroup)
    }
}

fn is_comment(unit: &Unit) -> bool {
    matches!(unit, Unit::Node(Node::Comment(_)))
}

fn has_one_root(units: &[Unit]) -> bool {
    units.iter().filter(|unit| !matches!(unit, Unit::Node(node) if node.is_blank())).count() == 1
}

/// Whether these are one tag, which may have a `v-if`, and whatever blanks follow it. Only that inherits attributes from
/// a root that is a branch or a transition.
fn is_one_heir(units: &[Unit]) -> bool {
    has_one_root(units) && matches!(units[0], Unit::Node(Node::Element(_)) | Unit::Chain([_]))
}

/// The element, unless it is not one or has a `v-for`.
fn single_tag<'a>(unit: &Unit<'a>) -> Option<&'a Element<'a>> {
    if let Unit::Node(Node::Element(element)) = *unit {
        element.directive("for").is_none().then_some(element)
    } else {
        None
    }
}

/// Whether a transition takes a `<slot>` among these for its only content. Branches and loops before it do not count.
fn ends_with_lone_tag(units: &[Unit]) -> bool {
    let is_markup = |unit: &&Unit| matches!(unit, Unit::Chain(_) | Unit::Node(Node::Element(_)));
    units.iter().skip_while(|unit| single_tag(unit).is_none()).filter(is_markup).count() == 1
}

impl<'a> Compiler<'a> {
    pub fn ssr_root(&mut self, nodes: &'a [Node<'a>]) -> Js<'a> {
        let units = self.units(nodes);
        let takes_css_vars = !self.options.ssr_css_vars.is_empty();
        let place = Place { takes_attrs: has_one_root(&units), takes_css_vars, is_top_level: true, ..Place::default() };
        let is_fragment = units.len() > 1
            && units.iter().any(|it| !matches!(it, Unit::Node(Node::Text(_) | Node::Interpolation(..))));
        self.ssr_block(|this, out| {
            if takes_css_vars {
                let variables = this.expression(&Expression::code(this.options.ssr_css_vars, Span::NONE));
                out.statement(join!(this; "const _cssVars = { style: ", variables, "}"));
            }
            this.ssr_units(out, &units, place, is_fragment);
        })
    }

    fn ssr_block(&mut self, write: impl FnOnce(&mut Self, &mut Output<'a>)) -> Js<'a> {
        let mut out = Output { statements: self.list(), html: self.list() };
        write(self, &mut out);
        out.flush();
        Js::Block(out.statements.into_bump_slice())
    }

    fn ssr_nodes(&mut self, out: &mut Output<'a>, nodes: &'a [Node<'a>], place: Place<'a>) {
        let units = self.units(nodes);
        self.ssr_units(out, &units, place, false);
    }

    fn ssr_units(&mut self, out: &mut Output<'a>, units: &[Unit<'a>], place: Place<'a>, is_fragment: bool) {
        out.text(if is_fragment { &["<!--[-->"] } else { &[] });
        for unit in units {
            match *unit {
                Unit::Node(Node::Text(text)) => out.text(&[self.keep(escape_html(text.content))]),
                Unit::Node(Node::Comment(comment)) if place.has_comments() => {
                    out.text(&["<!--", comment.content, "-->"])
                }
                Unit::Node(Node::Comment(_)) => {}
                Unit::Node(Node::Interpolation(value, _)) => {
                    out.value(call!(self; SsrInterpolate(self.expression(value))))
                }
                Unit::Node(Node::Element(element)) if is_slot_template(element) => {
                    self.error(ErrorCode::MisplacedSlot, element.span)
                }
                Unit::Node(Node::Element(element)) => self.ssr_for(out, element, place),
                Unit::Chain(branches) => self.ssr_if(out, branches, place),
            }
        }
        out.text(if is_fragment { &["<!--]-->"] } else { &[] });
    }

    fn ssr_if(&mut self, out: &mut Output<'a>, branches: &[Branch<'a>], place: Place<'a>) {
        let mut parts = self.list();
        let mut has_else = false;
        for branch in branches {
            let test = self.condition(branch);
            let units = self.branch_units(branch, place.parent == Some(Helper::Transition));
            let is_fragment = !place.is_flat() && !matches!(units[..], [Unit::Node(Node::Element(_))]);
            let inner = Place {
                takes_attrs: place.takes_attrs
                    && if place.is_top_level { is_one_heir(&units) } else { !branch.is_template() },
                is_transitioned: place.is_flat() && ends_with_lone_tag(&units) && single_tag(&units[0]).is_some(),
                ..place.through()
            };
            let block = self.ssr_block(|this, out| this.ssr_units(out, &units, inner, is_fragment));
            parts.extend((!parts.is_empty()).then_some(Js::Raw(" else ")));
            parts.push(test.map_or(block, |test| join!(self; "if (", test, ") ", block)));
            has_else = test.is_none();
        }
        if !has_else && place.has_comments() {
            parts.push(join!(self; " else ", self.block(&[Js::Raw("_push(`<!---->`)")])));
        }
        out.statement(Js::Joined(parts.into_bump_slice()));
    }

    /// An element, and its `v-for` if it has one.
    fn ssr_for(&mut self, out: &mut Output<'a>, element: &'a Element<'a>, place: Place<'a>) {
        let Some(iteration) = element.directive("for").and_then(|directive| self.iteration(directive)) else {
            return self.ssr_tag(out, element, place);
        };
        let header = self.enter_loop(iteration);
        self.loop_depth += 1;
        let body = self.ssr_block(|this, out| {
            if element.kind != ElementKind::Template {
                return this.ssr_tag(out, element, place.through());
            }
            let units = this.units(element.children);
            let is_fragment = !place.is_flat() && !matches!(&units[..], [only] if single_tag(only).is_some());
            this.ssr_units(out, &units, place.through(), is_fragment);
        });
        self.loop_depth -= 1;
        self.leave_loop(&header);
        out.text(if place.is_flat() { &[] } else { &["<!--[-->"] });
        out.statement(call!(self; SsrRenderList(header.source, self.loop_function(&header, None, body))));
        out.text(if place.is_flat() { &[] } else { &["<!--]-->"] });
    }

    fn ssr_tag(&mut self, out: &mut Output<'a>, element: &'a Element<'a>, place: Place<'a>) {
        match element.kind {
            ElementKind::Plain | ElementKind::Template => self.ssr_element(out, element, place),
            ElementKind::Slot => self.ssr_outlet(out, element, place),
            ElementKind::Component => match built_in(element) {
                Some(helper) => self.ssr_built_in(out, element, helper, place),
                None => self.ssr_component(out, element, place),
            },
        }
    }

    fn ssr_outlet(&mut self, out: &mut Output<'a>, element: &'a Element<'a>, place: Place<'a>) {
        let (name, props) = self.outlet_arguments(element);
        let fallback = match element.children {
            [] => Js::Raw("null"),
            children => {
                join!(self; "() => ", self.ssr_block(|this, out| this.ssr_nodes(out, children, place.inside())))
            }
        };
        let own_id =
            self.options.scope_id.filter(|_| !self.options.no_slotted).map(|id| Js::Str(self.concat(&[id, "-s"])));
        let own_id = own_id.or(place.is_transitioned.then_some(Js::Raw("null")));
        let scope_id = match own_id {
            Some(id) if place.is_in_slot => Some(join!(self; id, " + _scopeId")),
            _ => own_id.or(place.is_in_slot.then_some(Js::Raw("_scopeId"))),
        };
        let mut arguments = self.list();
        arguments.extend([
            "_ctx.$slots".into(),
            name,
            props.unwrap_or("{}".into()),
            fallback,
            "_push".into(),
            "_parent".into(),
        ]);
        arguments.extend(scope_id.into_iter().chain(place.is_transitioned.then_some(Js::Raw("true"))));
        let helper = if place.is_transitioned { Helper::SsrRenderSlotInner } else { Helper::SsrRenderSlot };
        out.statement(Js::Call(helper, arguments.into_bump_slice()));
    }
}
