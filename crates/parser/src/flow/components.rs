//! Flow's `component` and `hook`, for [`crate::Options::flow_values`]. They become functions, as in Flow's own parser.
//!
//! ```js
//! component A(b: B, 'data-c' as c: C = 1, ...rest: D) renders E {}
//! // becomes
//! function A({ b, 'data-c': c = 1, ...rest }: $ReadOnly<{ ...D, b: B, 'data-c'?: C }>): React.Node {}
//! ```
//!
//! A component with a `ref` is also wrapped in `React.forwardRef`, which takes statements before and after it.

use shinar_ast::node::*;
use shinar_ast::{Features, Flags, NodeId, Op, Shape, Span, Symbol, Tree, names};

use crate::declarations::Declared;
use crate::js::{Parameters, Position, Signature};
use crate::lexer::TokenKind as T;
use crate::parser::{Context, Parsed, Parser};

/// A parameter of a component, which is one of its props or the rest of them.
#[derive(Clone, Copy)]
struct Prop {
    span: Span,
    /// The rest has none.
    key: NodeId,
    target: NodeId,
    default: NodeId,
    /// `OPTIONAL` and `SHORTHAND`.
    flags: Flags,
    annotation: NodeId,
}

impl Parser<'_> {
    /// Whether a component or a hook starts here.
    pub(crate) fn at_component_or_hook(&mut self) -> bool {
        self.options.flow_values && self.at_newer_word(&["component", "hook"], |next| next == T::Identifier)
    }

    /// From `component` or `hook`. Gives the function, and the variable for its wrapper if it has one. The statement that
    /// declares the wrapper has then been added to the open list of statements.
    pub(crate) fn parse_component_or_hook(&mut self, position: Position) -> Parsed<(NodeId, Option<NodeId>)> {
        let start = self.token.start;
        if !matches!(position, Position::Top | Position::Block) || self.is(Context::AMBIENT) {
            return self.fail_here("A component or hook cannot be declared here.");
        }
        if self.tree.names.text(self.token.name) == "hook" {
            let function = self.parse_function_declaration(start, Flags::HOOK, true)?;
            self.tree.mark_changed(function);
            return Ok((function, None));
        }
        self.bump();
        let is_used_before = self.tree.last_mention(self.token.name).is_some();
        let id = self.parse_identifier()?;
        let context = self.function_context(Flags::empty(), Context::empty());
        let (signature, has_ref, body) = self.in_function(context, |this| {
            let (signature, has_ref) = this.parse_component_signature()?;
            Ok((signature, has_ref, this.parse_function_body(id, signature.params, Parameters::Method)?))
        })?;
        let span = Span::new(start, self.previous_end);
        let mut own_id = id;
        if has_ref {
            let place = if is_used_before { self.first_use(id, position)? } else { self.scratch.len() };
            own_id = self.declare_wrapper(id, span, place)?;
        }
        self.declare_function(own_id, Flags::empty())?;
        let shape = FunctionDeclaration { id: own_id, params: signature.params, body }.flags(Flags::COMPONENT);
        let function = self.tree.synthesize(|tree| tree.add_at(span, shape));
        Ok((self.with_signature(function, &signature), has_ref.then_some(id)))
    }

    /// After `export` or `export default`, which start at `start`.
    pub(crate) fn parse_exported_component_or_hook(
        &mut self,
        position: Position,
        start: u32,
        is_default: bool,
    ) -> Parsed {
        let (function, wrapper) = self.parse_component_or_hook(position)?;
        let Some(wrapper) = wrapper else {
            return match is_default {
                true => Ok(self.finish(start, ExportDefaultDeclaration { declaration: function }.op(Op::Value))),
                false => self.finish_exported_declaration(start, function),
            };
        };
        self.scratch.push(function);
        let name = self.tree.name(wrapper);
        if !is_default {
            self.add_export(name, self.tree.span(wrapper))?;
        }
        Ok(self.tree.synthesize(|tree| match tree.identifier(name) {
            declaration if is_default => tree.add(ExportDefaultDeclaration { declaration }.op(Op::Value)),
            local => tree.export_list(&[(local, name)]),
        }))
    }

    /// The place of the first statement of the program that mentions a variable. A component is hoisted, so its wrapper
    /// has to come before that. As in Flow's parser, the tags of JSX do not count.
    fn first_use(&mut self, id: NodeId, position: Position) -> Parsed<usize> {
        if position != Position::Top {
            return self.fail_at(id, "Only Flow's own parser can hoist this component.");
        }
        let tree = &*self.tree;
        let is_use = |node| tree.kind(node) == Kind::Identifier && tree.name(node) == tree.name(id);
        Ok(self.scratch.iter().take_while(|&&other| tree.find_first(other, Features::ANY, is_use).is_none()).count())
    }

    /// Puts `const A = React.forwardRef(A_withRef);` in the open list of statements, and gives the name of the function.
    fn declare_wrapper(&mut self, id: NodeId, span: Span, place: usize) -> Parsed {
        let react = self.tree.names.intern("React");
        // Flow's parser can be set to make no wrapper, and a file without `React` may count on that.
        if !self.declarations.is_declared(react) {
            return self.fail_at(id, "Only Flow's own parser can compile the `ref` of this component.");
        }
        self.declare(id, Declared::LEXICAL)?;
        let name = self.tree.names.intern(&format!("{}_withRef", self.tree.name_text(id)));
        let (statement, own_id) = self.tree.synthesize(|tree| {
            let (react, function) = (tree.identifier(react), tree.identifier(name));
            let forward_ref = tree.member(react, "forwardRef");
            let call = tree.call(forward_ref, &[function]);
            let statement = tree.variable(Op::Const, id, call);
            tree.set_span(statement, span);
            (statement, tree.add_at(tree.span(id), Identifier { name, symbol: Symbol::UNLINKED }))
        });
        self.scratch.insert(place, statement);
        self.tree.is_in_source_order = false;
        Ok(own_id)
    }

    /// Also tells whether the second parameter is a `ref`.
    fn parse_component_signature(&mut self) -> Parsed<(Signature, bool)> {
        let type_parameters = self.parse_function_type_parameters()?;
        let (start, mut props) = (self.token.start, Vec::new());
        self.expect(T::OpenParen)?;
        self.comma_list(T::CloseParen, |this| {
            props.push(this.parse_prop(props.last())?);
            Ok(NodeId::NONE)
        })?;
        let span = Span::new(start, self.previous_end);
        self.type_syntax(Self::skip_renders)?;

        let is_ref = |prop: &Prop| prop.key.is_some() && self.key_name(prop.key) == names::REF;
        let reference = props.iter().position(is_ref).map(|index| props.remove(index));
        let keeps_types = !self.options.drop_types;
        let signature = self.tree.synthesize(|tree| {
            let params = match (&props[..], reference) {
                ([], None) => Vec::new(),
                (&[rest], None) if rest.key.is_none() => vec![parameter(tree, rest)],
                (_, None) => vec![props_parameter(tree, &props, span, keeps_types)],
                (_, Some(prop)) => vec![props_parameter(tree, &props, span, keeps_types), parameter(tree, prop)],
            };
            let return_type = if keeps_types { react_node(tree) } else { NodeId::NONE };
            Signature { params: tree.list(&params), type_parameters, return_type, ..Signature::default() }
        });
        Ok((signature, reference.is_some()))
    }

    fn parse_prop(&mut self, last: Option<&Prop>) -> Parsed<Prop> {
        let first = self.token;
        if last.is_some_and(|last| last.key.is_none()) {
            return self.fail_here("The rest of the props must be the last parameter.");
        }
        let (key, target, flags) = if self.eat(T::Ellipsis) {
            let target = if self.at(T::OpenBrace) { self.parse_binding()? } else { self.parse_identifier()? };
            (NodeId::NONE, target, Flags::empty())
        } else if self.peek().is_word(names::AS) {
            let key = if self.at(T::String) { self.parse_literal()? } else { self.parse_identifier_name()? };
            self.bump();
            (key, self.parse_binding()?, Flags::empty())
        } else {
            (self.identifier_name_from(first), self.parse_identifier()?, Flags::SHORTHAND)
        };
        let flags = flags | self.parse_optional_mark();
        let annotation = self.parse_optional_annotation()?;
        let default = if key.is_some() && self.eat(T::Assign) { self.parse_assignment()? } else { NodeId::NONE };
        Ok(Prop { span: Span::new(first.start, self.previous_end), key, target, default, flags, annotation })
    }
}

fn with_default(tree: &mut Tree, Prop { span, target, default, .. }: Prop) -> NodeId {
    let span = Span::new(tree.span(target).start, span.end);
    default.get().map_or(target, |right| tree.add_at(span, AssignmentPattern { left: target, right }))
}

/// A prop as a parameter of its own.
fn parameter(tree: &mut Tree, prop: Prop) -> NodeId {
    if prop.annotation.is_some() {
        tree.set_type_annotation(prop.target, prop.annotation);
    }
    with_default(tree, prop)
}

fn props_parameter(tree: &mut Tree, props: &[Prop], span: Span, keeps_types: bool) -> NodeId {
    let mut properties = Vec::new();
    for &prop @ Prop { span, key, target, flags, .. } in props {
        if key.is_some() {
            let value = with_default(tree, prop);
            properties.push(tree.add_at(span, ObjectProperty { key, value }.flags(flags & Flags::SHORTHAND)));
        } else if tree.kind(target) == Kind::ObjectPattern {
            properties.extend(tree.properties(target));
        } else {
            properties.push(tree.add_at(span, RestElement { argument: target }));
        }
    }
    // A pattern without properties would throw for props that are `null`.
    let parameter = if props.is_empty() {
        let name = tree.names.intern("$$props");
        tree.identifier(name)
    } else {
        let properties = tree.list(&properties);
        tree.add_at(span, ObjectPattern { properties })
    };
    if keeps_types {
        let annotation = props_annotation(tree, props);
        tree.set_type_annotation(parameter, annotation);
    }
    parameter
}

/// `: $ReadOnly<{ ...Rest, a: A }>`, from which plugins make documentation.
fn props_annotation(tree: &mut Tree, props: &[Prop]) -> NodeId {
    let mut members = Vec::new();
    for &Prop { span, key, default, flags, annotation, .. } in props {
        let value = tree.type_annotation(annotation).get().unwrap_or_else(|| tree.add(AnyTypeAnnotation {}));
        if key.is_none() {
            members.insert(0, tree.add_at(span, ObjectTypeSpreadProperty { argument: value }));
            continue;
        }
        let flags = if default.is_some() { Flags::OPTIONAL } else { flags & Flags::OPTIONAL };
        let property = ObjectTypeProperty { variance: NodeId::NONE, key: tree.duplicate(key), value };
        members.push(tree.add_at(span, property.flags(flags).op(Op::Init)));
    }
    let members = tree.list(&members);
    let object = tree.add(ObjectTypeAnnotation { members });
    let params = tree.list(&[object]);
    let (id, type_parameters) = (tree.identifier_name("$ReadOnly"), tree.add(TypeParameterInstantiation { params }));
    let type_annotation = tree.add(GenericTypeAnnotation { id, type_parameters });
    tree.add(TypeAnnotation { type_annotation })
}

/// `: React.Node`
fn react_node(tree: &mut Tree) -> NodeId {
    let (left, right) = (tree.identifier_name("React"), tree.identifier_name("Node"));
    let id = tree.add(QualifiedTypeIdentifier { left, right });
    let type_annotation = tree.add(GenericTypeAnnotation { id, type_parameters: NodeId::NONE });
    tree.add(TypeAnnotation { type_annotation })
}
