//! The attributes and directives of one tag -> its props, and what about them can change.

use bumpalo::collections::Vec as ArenaVec;

use super::ast::{Directive, Element, ElementKind, Prop};
use super::compiler::Compiler;
use super::js::{Constancy, Helper, Js, Property, call};
use super::render::patch;
use super::{BindingType, ErrorCode, html, inline_style, text};

/// A prop, after `style` and the URLs of assets have become values.
#[derive(Clone, Copy)]
pub enum Input<'a> {
    Attribute(&'a str, Option<&'a str>),
    Bound(&'a str, Js<'a>),
    /// An object of props.
    Spread(Js<'a>),
    Directive(&'a Directive<'a>),
}

pub struct Props<'a> {
    pub value: Option<Js<'a>>,
    /// The directives that act at run time, with the helper of each one that is built in.
    pub directives: ArenaVec<'a, (&'a Directive<'a>, Option<Helper>)>,
    pub flags: i32,
    pub dynamic_names: ArenaVec<'a, &'a str>,
    /// It has a bound key, so that a new key must not reuse the old element.
    pub is_keyed: bool,
    /// A hook has to run before the children are patched.
    pub needs_block: bool,
    /// It has a ref, a hook or a directive.
    pub needs_patch: bool,
    /// `v-html` or `v-text`.
    pub replaces_children: bool,
}

/// Props as they are gathered.
pub struct Builder<'a> {
    pub element: &'a Element<'a>,
    pub props: Props<'a>,
    /// It is a root on the server, and gets props from its parent.
    pub inherits: bool,
    has_computed_keys: bool,
    /// The arguments so far of `mergeProps`, and the properties of the next.
    objects: ArenaVec<'a, Js<'a>>,
    properties: ArenaVec<'a, Property<'a>>,
    /// Listeners may end up on an element.
    is_native: bool,
}

pub fn is_dynamic_component_tag(tag: &str) -> bool {
    matches!(tag, "component" | "Component")
}

impl<'a> Compiler<'a> {
    pub fn inputs(&mut self, element: &'a Element<'a>) -> ArenaVec<'a, Input<'a>> {
        let mut inputs = ArenaVec::with_capacity_in(element.props.len(), self.arena);
        for prop in element.props {
            inputs.push(match *prop {
                Prop::Directive(directive) if matches!(directive.name, "if" | "else-if" | "else" | "for") => continue,
                Prop::Directive(directive) => Input::Directive(directive),
                Prop::Attribute(attribute) => match (attribute.name, attribute.value.map(|value| value.content)) {
                    ("style", Some(style)) => {
                        Input::Bound("style", Js::Literal(self.keep(inline_style::to_object(style).into())))
                    }
                    (name, None) => Input::Attribute(name, None),
                    (name, Some(value)) => match self.asset(element.tag, name, value) {
                        None => Input::Attribute(name, Some(value)),
                        Some(Js::Str(url)) => Input::Attribute(name, Some(url)),
                        Some(code) => Input::Bound(name, code),
                    },
                },
            });
        }
        inputs
    }

    pub fn builder(&self, element: &'a Element<'a>, capacity: usize) -> Builder<'a> {
        let props = Props {
            value: None,
            directives: self.list(),
            flags: 0,
            dynamic_names: self.list(),
            is_keyed: false,
            needs_block: false,
            needs_patch: false,
            replaces_children: false,
        };
        let is_native = element.kind != ElementKind::Component
            || (is_dynamic_component_tag(element.tag) && element.prop("is").is_some());
        let properties = ArenaVec::with_capacity_in(capacity, self.arena);
        Builder {
            element,
            props,
            inherits: false,
            has_computed_keys: false,
            objects: self.list(),
            properties,
            is_native,
        }
    }

    pub fn props(&mut self, element: &'a Element<'a>, inputs: &[Input<'a>]) -> Props<'a> {
        let mut builder = self.builder(element, inputs.len());
        builder.inherits = inputs.iter().any(|input| matches!(input, Input::Spread(_)));
        for &input in inputs {
            match input {
                Input::Attribute(name, value) => self.add_attribute(&mut builder, name, value),
                Input::Bound(name, value) => builder.add(self, Property::named(name, value)),
                Input::Spread(object) => self.add_spread(&mut builder, object),
                Input::Directive(directive) => self.add_directive(&mut builder, directive),
            }
        }
        let is_merged = !builder.objects.is_empty();
        builder.flush();
        let Builder { mut props, objects, has_computed_keys, .. } = builder;
        props.value = match objects.into_bump_slice() {
            [] => None,
            &[only] if self.options.ssr => Some(only),
            &[only] => Some(self.normalized(only, props.flags & patch::STYLE != 0)),
            several => Some(Js::Call(Helper::MergeProps, several)),
        };
        if element.kind == ElementKind::Component {
            props.flags &= !(patch::CLASS | patch::STYLE);
        }
        if has_computed_keys || is_merged {
            props.flags = props.flags & patch::HYDRATED_PROP | patch::FULL_PROPS;
        } else if !props.dynamic_names.is_empty() {
            props.flags |= patch::PROPS;
        }
        if props.flags & patch::HYDRATED_PROP != 0 {
            props.flags = props.flags & !patch::HYDRATED_PROP | patch::NEED_HYDRATION;
        }
        props.needs_patch |= !props.directives.is_empty();
        props.needs_patch &= props.flags & !patch::NEED_HYDRATION == 0;
        props
    }

    fn add_attribute(&mut self, builder: &mut Builder<'a>, name: &'a str, value: Option<&'a str>) {
        use BindingType::*;
        let text = value.unwrap_or_default();
        if name == "is" && (is_dynamic_component_tag(builder.element.tag) || text.starts_with("vue:")) {
            return;
        }
        let mut value = Js::Str(text);
        if name == "ref" {
            builder.props.needs_patch = true;
            self.mark_ref_in_loop(builder);
            if self.options.inline && matches!(self.binding(text), Some(SetupLet | SetupRef | SetupMaybeRef)) {
                builder.push(self, Property::named("ref_key", value));
                value = Js::Raw(text);
            }
        }
        builder.push(self, Property::named(name, value));
    }

    /// The object may hold a `ref`.
    pub fn add_spread(&self, builder: &mut Builder<'a>, object: Js<'a>) {
        builder.flush();
        self.mark_ref_in_loop(builder);
        builder.spread(object);
    }

    pub fn mark_ref_in_loop(&self, builder: &mut Builder<'a>) {
        if self.loop_depth > 0 {
            builder.push(self, Property::named("ref_for", Js::Raw("true")));
        }
    }

    pub fn add_directive(&mut self, builder: &mut Builder<'a>, directive: &'a Directive<'a>) {
        let is_html_element = self.makes_html && builder.element.kind == ElementKind::Plain;
        match directive.name {
            "bind" => self.v_bind(builder, directive),
            "on" if is_html_element => {}
            "on" => self.v_on(builder, directive),
            "model" if is_html_element => self.ssr_model_props(builder, directive),
            "model" => self.v_model(builder, directive),
            "show" => self.v_show(builder, directive),
            "html" | "text" if !self.makes_html => self.v_content(builder, directive),
            "slot" if builder.element.kind != ElementKind::Component => {
                self.error(ErrorCode::MisplacedSlot, directive.span)
            }
            name if name == "is" || html::is_built_in_directive(name) => {}
            _ => {
                builder.props.directives.push((directive, None));
                builder.props.needs_block |= !builder.element.children.is_empty();
            }
        }
    }

    /// Makes the runtime turn `class` and `style` into the forms that it patches.
    fn normalized(&self, props: Js<'a>, has_dynamic_style: bool) -> Js<'a> {
        let properties = match props {
            Js::Object(properties) => properties,
            Js::Call(..) => return props,
            _ => return call!(self; NormalizeProps(call!(self; GuardReactiveProps(props)))),
        };
        if properties.iter().any(|property| property.name().is_none() && !property.is_handler) {
            return call!(self; NormalizeProps(props));
        }
        Js::Object(self.arena.alloc_slice_fill_iter(properties.iter().map(|&property| {
            let value = property.value;
            let is_array = || match value {
                Js::Code(code) => code.is_simple && code.text.trim_start().starts_with('['),
                _ => matches!(value, Js::Array(_)),
            };
            let value = match property.name() {
                Some("class") if !matches!(value, Js::Str(_)) => call!(self; NormalizeClass(value)),
                Some("style") if has_dynamic_style || is_array() => call!(self; NormalizeStyle(value)),
                _ => value,
            };
            Property { value, ..property }
        })))
    }

    /// Gives the props a key, unless they have one.
    pub fn with_key(&self, props: Option<Js<'a>>, key: Js<'a>) -> Js<'a> {
        let key = Property::named("key", key);
        let prepended = |first, rest: &[Js<'a>]| &*self.arena.alloc_slice_copy(&[&[first], rest].concat());
        match props {
            None => self.object(&[key]),
            Some(props @ Js::Object(_)) if has_key(props) => props,
            Some(Js::Object(properties)) => self.object(&[&[key], properties].concat()),
            Some(Js::Call(Helper::NormalizeProps, &[Js::Call(Helper::GuardReactiveProps, &[inner]) | inner])) => {
                call!(self; NormalizeProps(self.with_key(Some(inner), key.value)))
            }
            Some(Js::Call(Helper::MergeProps, [first @ Js::Object(_), rest @ ..])) => {
                Js::Call(Helper::MergeProps, prepended(self.with_key(Some(*first), key.value), rest))
            }
            Some(Js::Call(Helper::MergeProps, all)) => {
                Js::Call(Helper::MergeProps, prepended(self.object(&[key]), all))
            }
            Some(other) => call!(self; MergeProps(self.object(&[key]), other)),
        }
    }
}

pub fn has_key(props: Js) -> bool {
    matches!(props, Js::Object(properties) if properties.iter().any(|property| property.name() == Some("key")))
}

/// How constant the props of a vnode are.
pub fn constancy(props: Option<Js>) -> Constancy {
    let Some(Js::Object(properties)) = props else { return Constancy::Stringify };
    let of_property = |property: &Property| match property.value {
        Js::Call(Helper::NormalizeClass | Helper::NormalizeStyle, &[value]) | value => {
            value.simple_constancy().min(property.key.constancy())
        }
    };
    properties.iter().map(of_property).min().unwrap_or(Constancy::Stringify)
}

impl<'a> Builder<'a> {
    /// Adds a property that may change.
    pub fn add(&mut self, compiler: &Compiler<'a>, property: Property<'a>) {
        match property.name() {
            Some(name) => self.note_changes(name, property.value),
            None => self.has_computed_keys = true,
        }
        self.push(compiler, property);
    }

    fn note_changes(&mut self, name: &'a str, mut value: Js<'a>) {
        let props = &mut self.props;
        props.needs_patch |= name == "ref";
        if text::is_listener(name) {
            if html::is_reserved_prop(name) {
                props.needs_patch = true;
            } else if self.is_native && !name.eq_ignore_ascii_case("onclick") && name != "onUpdate:modelValue" {
                props.flags |= patch::NEED_HYDRATION;
            }
            if let Js::Call(_, &[handler, ..]) = value {
                value = handler;
            }
        }
        if matches!(value, Js::Cached(..)) || value.is_constant() {
            return;
        }
        match name {
            "ref" | "key" => return,
            "class" => props.flags |= patch::CLASS,
            "style" => props.flags |= patch::STYLE,
            _ => {}
        }
        let has_own_flag = matches!(name, "class" | "style") && self.element.kind != ElementKind::Component;
        if !has_own_flag && !props.dynamic_names.contains(&name) {
            props.dynamic_names.push(name);
        }
    }

    /// Classes, styles and listeners of one name gather in an array. Of other namesakes, the first counts.
    fn push(&mut self, compiler: &Compiler<'a>, property: Property<'a>) {
        let name = property.name();
        let Some(known) = self.properties.iter_mut().find(|known| name.is_some() && known.name() == name) else {
            return self.properties.push(property);
        };
        if name.is_some_and(|name| matches!(name, "class" | "style") || text::is_listener(name)) {
            let values = if let Js::Array(values) = known.value { values } else { &[known.value] };
            known.value = Js::Array(compiler.arena.alloc_slice_copy(&[values, &[property.value]].concat()));
        }
    }

    /// Ends the current object.
    pub fn flush(&mut self) {
        if !self.properties.is_empty() {
            let empty = ArenaVec::new_in(self.properties.bump());
            self.objects.push(Js::Object(std::mem::replace(&mut self.properties, empty).into_bump_slice()));
        }
    }

    pub fn spread(&mut self, object: Js<'a>) {
        self.flush();
        self.objects.push(object);
    }

    pub fn properties(&self) -> &[Property<'a>] {
        &self.properties
    }
}
