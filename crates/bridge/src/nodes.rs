//! Nodes.

use shinar_ast::literal::{JsString, parse_number, unescape};
use shinar_ast::{Dialect, Field, FieldInfo, FieldType, Flags, Kind, Name, NodeId, Op, Span, decode_entities};
use shinar_parser::Token;

use crate::writer::{Fixed, Sink, Writer};

/// The value of a literal.
enum Value {
    /// Text that stands in the source as it is.
    Slice(Span),
    String(JsString),
    Number(f64),
}

impl<S: Sink> Writer<'_, S> {
    pub fn file(&mut self, tokens: Option<&[Token]>) {
        let tree = self.tree;
        self.typed("File", tree.span(tree.root()), |this| {
            this.key("errors").array(|_| {});
            this.key("program").node(tree.root());
            this.key("comments").array(|this| (0..tree.comments.len()).for_each(|index| this.comment(index)));
            if let Some(tokens) = tokens {
                this.key("tokens").tokens(tokens);
            }
        });
    }

    #[inline(never)]
    pub fn node(&mut self, node: NodeId) {
        match self.tree.kind(node) {
            Kind::Missing => self.null(),
            Kind::TSMappedModifier if self.tree.op(node) == Op::None => self.boolean(true),
            Kind::TSMappedModifier => self.string(self.tree.op(node).as_str()),
            _ if self.sink.recall_node(node) => {}
            _ => {
                S::node_object(self, node);
                self.sink.keep_node(node);
            }
        }
    }

    pub fn node_object(&mut self, node: NodeId) {
        if self.options.babel_8 && self.babel_8_object(node) {
            return;
        }
        // Strings are the commonest nodes without a shortcut. Their copies of the code have the kind as a constant.
        match self.tree.kind(node) {
            Kind::StringLiteral => self.object_of_kind(node, || Kind::StringLiteral),
            Kind::JSXString => self.object_of_kind(node, || Kind::JSXString),
            Kind::JSXText => self.object_of_kind(node, || Kind::JSXText),
            kind => self.object_of_kind(node, || kind),
        }
    }

    #[inline(never)]
    fn object_of_kind(&mut self, node: NodeId, kind: impl Fn() -> Kind) {
        let (tree, span) = (self.tree, self.span_of(node));
        let is_import_call =
            kind() == Kind::ImportExpression && !self.options.import_expressions && tree.op(node) == Op::None;
        self.object(|this| {
            let kind = kind();
            this.sink
                .fixed("type", Fixed::Word(if is_import_call { "CallExpression" } else { kind.info().babel_name }));
            if this.is_in_source(span) || kind == Kind::Program {
                this.position(span, matches!(kind, Kind::Identifier | Kind::IdentifierName).then(|| tree.name(node)));
            }
            if is_import_call {
                this.import_call(node);
            } else {
                this.schema_fields(node, kind, |_, name| Some(name));
                this.derived_fields(node, kind);
            }
            this.value_and_extra(node, kind);
            this.attached_comments(node);
        });
    }

    #[inline]
    pub fn span_of(&self, node: NodeId) -> Span {
        let (tree, span) = (self.tree, self.tree.span(node));
        let is_decorated = tree.kind(node) == Kind::AssignmentPattern && !tree.decorators(node).is_empty();
        if is_decorated { Span::new(tree.span(tree.left(node)).start, span.end) } else { span }
    }

    /// What a transform has made may have no position, as in Babel.
    pub fn is_in_source(&self, span: Span) -> bool {
        !span.is_none() && span.end as usize <= self.tree.original_text().len()
    }

    pub fn nodes(&mut self, nodes: &[NodeId]) {
        self.array(|this| nodes.iter().for_each(|&node| this.node(node)));
    }

    fn import_call(&mut self, node: NodeId) {
        let span = self.tree.span(node);
        self.key("callee").object(|this| {
            this.sink.fixed("type", Fixed::Word("Import"));
            if this.is_in_source(span) {
                this.position(Span::new(span.start, span.start + "import".len() as u32), None);
            }
        });
        let arguments = [self.tree.source(node), self.tree.options(node)];
        self.key("arguments").nodes(&arguments[..1 + usize::from(arguments[1].is_some())]);
    }

    /// `rename` gives the key of a field, or `None` to leave it out.
    #[inline(always)]
    pub fn schema_fields(
        &mut self,
        node: NodeId,
        kind: Kind,
        rename: impl Fn(Field, &'static str) -> Option<&'static str>,
    ) {
        let tree = self.tree;
        let info = kind.info();
        for &(flag, name) in info.flags {
            // Babel always has those of JavaScript, and the others only when they are set.
            let is_standard =
                flag.bits() <= Flags::SELF_CLOSING.bits() && (flag != Flags::OPTIONAL || kind.is_optional_chain());
            if is_standard || tree.has(node, flag) {
                self.sink.fixed(name, Fixed::Boolean(tree.has(node, flag)));
            }
        }
        if let Some(name) = info.op_name {
            self.op(node, name);
        }
        for field in info.fields {
            self.schema_field(node, kind, field, &rename);
        }
        for field in info.rare_fields {
            let is_set = match field.field.field_type() {
                FieldType::List => !tree.child_list(node, field.field).is_empty(),
                _ => tree.child(node, field.field).is_some(),
            };
            if is_set {
                self.schema_field(node, kind, field, &rename);
            }
        }
    }

    #[inline(always)]
    fn schema_field(
        &mut self,
        node: NodeId,
        kind: Kind,
        &FieldInfo { field, babel_name }: &FieldInfo,
        rename: impl Fn(Field, &'static str) -> Option<&'static str>,
    ) {
        let tree = self.tree;
        let Some(babel_name) = rename(field, babel_name) else { return };
        match field.field_type() {
            FieldType::Node => self.key(babel_name).node(tree.child(node, field)),
            FieldType::List if kind == Kind::ObjectTypeAnnotation => {}
            FieldType::List
                if field == Field::Attributes
                    && self.options.assertions_field
                    && tree.has(node, Flags::ASSERT_KEYWORD) =>
            {
                self.key("assertions").nodes(tree.attributes(node));
            }
            FieldType::List => self.key(babel_name).nodes(tree.child_list(node, field)),
            FieldType::Name if field == Field::Name => self.key(babel_name).name(tree.name(node)),
            FieldType::Name | FieldType::Symbol => {}
        }
    }

    fn op(&mut self, node: NodeId, name: &'static str) {
        let tree = self.tree;
        let mut op = tree.op(node);
        if matches!(op, Op::Source | Op::Defer) {
            self.key("phase").string(op.as_str());
            op = if tree.kind(node) == Kind::ImportDeclaration { Op::Value } else { Op::None };
        }
        let is_implied = match op {
            Op::None => true,
            Op::Value => match tree.dialect {
                Dialect::JavaScript => true,
                Dialect::TypeScript => false,
                Dialect::Flow => !matches!(
                    tree.kind(node),
                    Kind::ImportDeclaration
                        | Kind::ExportNamedDeclaration
                        | Kind::ExportAllDeclaration
                        | Kind::DeclareExportAllDeclaration
                ),
            },
            _ => {
                tree.kind(node) == Kind::TSModuleDeclaration
                    && tree.kind(tree.parent(node)) == Kind::TSModuleDeclaration
            }
        };
        if !is_implied {
            self.sink.fixed(name, Fixed::Word(op.as_str()));
        }
    }

    /// What Babel stores, and our tree knows from other things.
    #[inline(always)]
    pub fn derived_fields(&mut self, node: NodeId, kind: Kind) {
        let tree = self.tree;
        match kind {
            Kind::Variance => self.key("kind").string(if tree.op(node) == Op::Plus { "plus" } else { "minus" }),
            Kind::DeclareModule => self.key("kind").string(if tree.op(node) == Op::Module { "ES" } else { "CommonJS" }),
            Kind::ObjectTypeAnnotation => self.object_type_members(node),
            Kind::BooleanLiteral | Kind::BooleanLiteralTypeAnnotation => {
                self.key("value").boolean(tree.op(node) == Op::True)
            }
            Kind::InterpreterDirective => self.key("value").string(&tree.raw(node)[2..]),
            Kind::RegExpLiteral => self.pattern_and_flags(tree.raw(node)),
            // React Compiler reads these.
            Kind::FunctionDeclaration if tree.has(node, Flags::COMPONENT) => {
                self.key("__componentDeclaration").boolean(true)
            }
            Kind::FunctionDeclaration if tree.has(node, Flags::HOOK) => self.key("__hookDeclaration").boolean(true),
            Kind::UnaryExpression => self.key("prefix").boolean(true),
            Kind::ObjectProperty | Kind::ObjectMethod => {
                self.sink.fixed("method", Fixed::Boolean(tree.op(node) == Op::Method))
            }
            Kind::TSModuleDeclaration if tree.op(node) == Op::Global => self.key("global").boolean(true),
            Kind::TemplateElement => {
                self.key("value").inner_object(|this| {
                    this.key("raw").string(&tree.raw(node).replace("\r\n", "\n").replace('\r', "\n"));
                    this.key("cooked").cooked(tree.raw(node));
                });
                self.key("tail").boolean(tree.quasis(tree.parent(node)).last() == Some(&node));
            }
            _ => {}
        }
        if kind.is_method() || kind == Kind::ArrowFunctionExpression {
            self.sink.fixed("id", Fixed::Null);
        }
        if tree.flags(node).intersects(Flags::ACCESSIBILITY) {
            self.accessibility(node);
        }
    }

    fn accessibility(&mut self, node: NodeId) {
        let tree = self.tree;
        for (flag, word) in [(Flags::PUBLIC, "public"), (Flags::PRIVATE, "private"), (Flags::PROTECTED, "protected")] {
            if tree.has(node, flag) {
                self.key("accessibility").string(word);
            }
        }
    }

    fn object_type_members(&mut self, node: NodeId) {
        let tree = self.tree;
        let list_of = |&member: &NodeId| match tree.kind(member) {
            Kind::ObjectTypeCallProperty => "callProperties",
            Kind::ObjectTypeIndexer => "indexers",
            Kind::ObjectTypeInternalSlot => "internalSlots",
            _ => "properties",
        };
        for list in ["callProperties", "properties", "indexers", "internalSlots"] {
            self.key(list).array(|this| {
                tree.members(node).iter().filter(|member| list_of(member) == list).for_each(|&member| this.node(member))
            });
        }
    }

    pub fn cooked(&mut self, raw: &str) {
        match unescape(raw, true) {
            Some(value) => self.js_string(&value),
            None => self.null(),
        }
    }

    pub fn pattern_and_flags(&mut self, regexp: &str) {
        let (pattern, flags) = regexp[1..].rsplit_once('/').unwrap_or_default();
        self.key("pattern").string(pattern);
        self.key("flags").string(flags);
    }

    #[inline(always)]
    fn literal_value(&self, node: NodeId, kind: Kind) -> Option<Value> {
        let raw = || self.tree.raw(node);
        let quoted = || &raw()[1..raw().len() - 1];
        let is_plain = |special: &[u8]| self.is_as_written(node) && !raw().bytes().any(|byte| special.contains(&byte));
        let Span { start, end } = self.tree.span(node);
        Some(match kind {
            Kind::NumericLiteral => Value::Number(self.tree.number_value(node)),
            Kind::NumberLiteralTypeAnnotation => Value::Number(match raw().strip_prefix('-') {
                Some(magnitude) => -parse_number(magnitude.trim_start()),
                None => parse_number(raw()),
            }),
            Kind::StringLiteral if is_plain(b"\\") => Value::Slice(Span::new(start + 1, end - 1)),
            Kind::JSXString if is_plain(b"&") => Value::Slice(Span::new(start + 1, end - 1)),
            Kind::JSXText if is_plain(b"&\r") => Value::Slice(Span::new(start, end)),
            Kind::StringLiteral | Kind::StringLiteralTypeAnnotation => Value::String(self.tree.string_value(node)),
            Kind::DirectiveLiteral => Value::String(quoted().into()),
            Kind::BigIntLiteral | Kind::BigIntLiteralTypeAnnotation => {
                Value::String(raw().replace(['_', 'n'], "").as_str().into())
            }
            Kind::JSXString => Value::String(decode_entities(quoted())),
            Kind::JSXText => Value::String(decode_entities(&raw().replace("\r\n", "\n"))),
            _ => return None,
        })
    }

    fn is_as_written(&self, literal: NodeId) -> bool {
        self.tree.stored_raw(literal) == Name::NONE
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Slice(span) => self.slice(*span),
            Value::String(text) => self.js_string(text),
            Value::Number(number) => self.number(*number),
        }
    }

    #[inline(always)]
    pub fn value_and_extra(&mut self, node: NodeId, kind: Kind) {
        let tree = self.tree;
        if kind == Kind::Program {
            let awaits = tree.contains(node, shinar_ast::Features::AWAIT);
            return self.key("extra").inner_object(|this| this.key("topLevelAwait").boolean(awaits));
        }
        let value = self.literal_value(node, kind);
        if let Some(value) = &value {
            self.key("value").value(value);
        }
        let has_raw = value.is_some() || kind == Kind::RegExpLiteral;
        if has_raw || tree.has(node, Flags::PARENTHESIZED) {
            self.extra(node, value, has_raw);
        }
    }

    fn extra(&mut self, node: NodeId, value: Option<Value>, has_raw: bool) {
        let tree = self.tree;
        self.key("extra").inner_object(|this| {
            if let Some(value) = &value {
                this.key("rawValue").value(value);
            }
            if has_raw && this.is_as_written(node) {
                this.key("raw").slice(tree.span(node));
            } else if has_raw {
                this.key("raw").string(tree.raw(node));
            }
            if tree.kind(node) == Kind::DirectiveLiteral {
                this.key("expressionValue").js_string(&tree.string_value(node));
            }
            if tree.has(node, Flags::PARENTHESIZED) {
                this.key("parenthesized").boolean(true);
                let before = tree.original_text().get(..tree.span(node).start as usize).unwrap_or_default();
                this.key("parenStart").offset(before.rfind('(').unwrap_or_default() as u32);
            }
        });
    }
}
