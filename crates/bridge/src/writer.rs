//! Values and positions, whatever form they are written in.

use shinar_ast::literal::JsString;
use shinar_ast::{LineIndex, Name, NodeId, Position, Span, Tree};

use crate::Options;
use crate::comments::Attachments;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Container {
    Object,
    /// An object that is only a part of a node, such as its `extra`.
    Inner,
    Array,
}

/// A form to write values in.
pub(crate) trait Sink: Sized {
    /// Writes the object of a node. A form may know a shorter way than [`Writer::node_object`].
    fn node_object(writer: &mut Writer<Self>, node: NodeId) {
        writer.node_object(node);
    }
    /// Starts a property, whose value comes next.
    fn key(&mut self, key: &'static str);
    /// A property that has one of few values, such as `type`.
    fn fixed(&mut self, key: &'static str, value: Fixed);
    /// `null`, or a boolean.
    fn constant(&mut self, value: Option<bool>);
    fn integer(&mut self, value: u32);
    fn string(&mut self, text: &str);
    /// A string that is a name of the tree.
    fn name(&mut self, tree: &Tree, name: Name) {
        self.string(tree.names.text(name));
    }
    /// A string that is the `text` of the source between two offsets in UTF-16 units.
    fn slice(&mut self, _: [u32; 2], text: &str) {
        self.string(text);
    }
    /// A BigInt, if the form has those.
    fn big_integer(&mut self, digits: &str) {
        self.string(digits);
    }
    /// Gives the object of a comment again, if the form can and there is one.
    fn recall_comment(&mut self, _index: usize) -> bool {
        false
    }
    /// Notes that the last object is that of a comment.
    fn keep_comment(&mut self, _index: usize) {}
    /// Gives the object of a node again, if the form can and there is one.
    fn recall_node(&mut self, _: NodeId) -> bool {
        false
    }
    /// Notes that the last object is that of a node.
    fn keep_node(&mut self, _: NodeId) {}
    /// Any other value, as JSON.
    fn json(&mut self, json: &str);
    fn open(&mut self, container: Container);
    fn close(&mut self, container: Container);
    /// The properties `start`, `end` and `loc`.
    fn location(&mut self, start: Position, end: Position, filename: Option<&str>, name: Option<(&Tree, Name)>);
    /// The property `range`, right after the location.
    fn range(&mut self, indexes: [u32; 2]) {
        self.key("range");
        self.open(Container::Array);
        indexes.into_iter().for_each(|index| self.integer(index));
        self.close(Container::Array);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fixed {
    Null,
    Boolean(bool),
    /// A word of the schema, which needs no escapes.
    Word(&'static str),
}

pub(crate) struct Writer<'a, S> {
    pub tree: &'a Tree,
    pub options: &'a Options,
    pub attachments: Attachments,
    pub sink: S,
    lines: LineIndex,
}

impl<'a, S: Sink> Writer<'a, S> {
    pub fn new(tree: &'a Tree, options: &'a Options, sink: S) -> Self {
        let attachments = if options.detach_comments { Attachments::default() } else { Attachments::of(tree) };
        Self::with_attachments(tree, options, sink, attachments)
    }

    pub fn with_attachments(tree: &'a Tree, options: &'a Options, sink: S, attachments: Attachments) -> Self {
        Self { tree, options, attachments, sink, lines: LineIndex::new(tree.original_text()) }
    }

    #[inline]
    pub fn key(&mut self, key: &'static str) -> &mut Self {
        self.sink.key(key);
        self
    }

    pub fn null(&mut self) {
        self.sink.constant(None);
    }

    pub fn boolean(&mut self, value: bool) {
        self.sink.constant(Some(value));
    }

    pub fn number(&mut self, value: f64) {
        let magnitude =
            if value.is_finite() { shinar_ast::literal::number_to_string(value.abs()) } else { "1e999".into() };
        self.sink.json(&if value.is_sign_negative() { format!("-{magnitude}") } else { magnitude });
    }

    pub fn string(&mut self, text: &str) {
        self.sink.string(text);
    }

    pub fn name(&mut self, name: Name) {
        self.sink.name(self.tree, name);
    }

    pub fn slice(&mut self, span: Span) {
        let range = [span.start, span.end].map(|offset| self.lines.utf16_offset(offset));
        self.sink.slice(range, &self.tree.source_text()[span.range()]);
    }

    pub fn js_string(&mut self, value: &JsString) {
        match value.as_str() {
            Some(text) => self.string(text),
            None => self.sink.json(&shinar_ast::literal::quote(value.code_points())),
        }
    }

    #[inline(always)]
    pub fn object(&mut self, properties: impl FnOnce(&mut Self)) {
        self.enclose(Container::Object, properties);
    }

    pub fn inner_object(&mut self, properties: impl FnOnce(&mut Self)) {
        self.enclose(Container::Inner, properties);
    }

    pub fn array(&mut self, items: impl FnOnce(&mut Self)) {
        self.enclose(Container::Array, items);
    }

    #[inline(always)]
    fn enclose(&mut self, container: Container, contents: impl FnOnce(&mut Self)) {
        self.sink.open(container);
        contents(self);
        self.sink.close(container);
    }

    /// An object with a `type` and a position.
    pub fn typed(&mut self, type_name: &'static str, span: Span, properties: impl FnOnce(&mut Self)) {
        self.object(|this| {
            this.sink.fixed("type", Fixed::Word(type_name));
            this.position(span, None);
            properties(this);
        });
    }

    pub fn offset(&mut self, offset: u32) {
        self.sink.integer(self.lines.position(offset).index);
    }

    #[inline(always)]
    pub fn positions(&self, span: Span) -> [Position; 2] {
        [self.lines.position(span.start), self.lines.position(span.end)]
    }

    #[inline(always)]
    pub fn position(&mut self, span: Span, identifier_name: Option<Name>) {
        let ([start, end], name) = (self.positions(span), identifier_name.map(|name| (self.tree, name)));
        self.sink.location(start, end, self.options.source_filename.as_deref(), name);
        if self.options.ranges {
            self.sink.range([start.index, end.index]);
        }
    }
}
