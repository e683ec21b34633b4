//! A shorter way to the records of most nodes.
//!
//! The [`Writer`] spells out each object, key by key, to find its shape. But most records hold nothing but a position
//! and the fields of the schema, and their shape follows from the node's kind, operator and flags. So once the writer
//! has made such a record, the shape is remembered, and the next node with the same head only has its fields copied.

use shinar_ast::{Field, FieldType, Kind, NodeId};

use super::Builder;
use crate::writer::{Sink, Writer};

/// Their records depend on more than the head, or have other words than their fields.
const IRREGULAR_KINDS: [Kind; 5] =
    [Kind::Program, Kind::ImportExpression, Kind::ObjectTypeAnnotation, Kind::TSMappedType, Kind::TSModuleDeclaration];
const LOCATION_WORDS: usize = 7;
const MAX_FIELDS: usize = 8;

impl Writer<'_, Builder<'_>> {
    /// Writes the record of a node, and gives the number of its object.
    pub(super) fn record(&mut self, node: NodeId) -> u32 {
        let (tree, kind) = (self.tree, self.tree.kind(node));
        let is_placed = self.is_in_source(self.span_of(node));
        if self.options.babel_8 || tree.may_have_rare_fields(node) || self.attachments.has_any(node) {
            return self.spelled_out(node);
        }
        let settings = [is_placed, self.options.ranges, self.options.assertions_field];
        let settings = settings.into_iter().fold(tree.dialect as u64, |bits, setting| bits << 1 | u64::from(setting));
        let head =
            u64::from(tree.flags(node).bits()) << 32 | settings << 16 | (tree.op(node) as u64) << 8 | kind as u64;
        let shape = match self.sink.shapes.by_head.get(&head) {
            Some(&Some(shape)) => shape,
            Some(None) => return self.spelled_out(node),
            None => return self.learn_shape(node, head, is_placed),
        };
        // The commonest kinds get a copy of the code each, in which the compiler has already consulted the schema.
        macro_rules! with_copies_for {
            ($($kind:ident)*) => {
                match kind {
                    $(Kind::$kind => self.copy_fields(node, || Kind::$kind, shape, is_placed),)*
                    _ => self.copy_fields(node, || kind, shape, is_placed),
                }
            };
        }
        with_copies_for!(
            Identifier IdentifierName MemberExpression CallExpression ObjectProperty ImportSpecifier JSXIdentifier
            JSXReference JSXAttribute JSXElement JSXOpeningElement JSXClosingElement JSXExpressionContainer
            ObjectExpression ArrayExpression ImportDeclaration VariableDeclaration VariableDeclarator BlockStatement
            TSTypeAnnotation TSTypeReference
        )
    }

    fn spelled_out(&mut self, node: NodeId) -> u32 {
        let key = self.sink.current.key.take();
        self.node_object(node);
        self.sink.current.key = key;
        self.sink.take_last()
    }

    #[cold]
    fn learn_shape(&mut self, node: NodeId, head: u64, is_placed: bool) -> u32 {
        let (number, kind) = (self.spelled_out(node), self.tree.kind(node));
        let record = &self.sink.words[self.sink.last_record..];
        let field_count = kind.info().fields.iter().filter(|info| has_word(info.field)).count();
        let is_plain = record.len() == 1 + usize::from(is_placed) * LOCATION_WORDS + field_count
            && !IRREGULAR_KINDS.contains(&kind);
        self.sink.shapes.by_head.insert(head, is_plain.then_some(record[0]));
        number
    }

    #[inline(never)]
    fn copy_fields(&mut self, node: NodeId, kind: impl Fn() -> Kind, shape: u32, is_placed: bool) -> u32 {
        let (tree, fields) = (self.tree, kind().info().fields);
        let mut words = [0; MAX_FIELDS];
        for (word, info) in words.iter_mut().zip(fields) {
            *word = match info.field.field_type() {
                FieldType::Node => self.child_number(tree.child(node, info.field)),
                FieldType::List => self.list_record(tree.child_list(node, info.field)),
                _ if info.field == Field::Name => self.sink.entry_of(tree, tree.name(node)),
                _ => 0,
            };
        }
        let at = self.sink.words.len();
        if is_placed {
            let [start, end] = self.positions(self.span_of(node));
            let name = if matches!(kind(), Kind::Identifier | Kind::IdentifierName) { words[0] } else { 0 };
            self.sink.words.extend([
                shape,
                start.line,
                start.column,
                start.index,
                end.line,
                end.column,
                end.index,
                name,
            ]);
        } else {
            self.sink.words.push(shape);
        }
        for (word, info) in words.into_iter().zip(fields).filter(|(_, info)| has_word(info.field)) {
            self.sink.words.push(if info.field.field_type() == FieldType::List { at as u32 - word } else { word });
        }
        self.sink.last_record = at;
        self.sink.numbers.add_object()
    }

    #[inline]
    fn child_number(&mut self, node: NodeId) -> u32 {
        if self.tree.kind(node) == Kind::Missing {
            return 0;
        }
        let mut number = self.sink.known_number(node);
        if number == 0 {
            number = self.record(node);
            self.sink.keep_node(node);
        }
        number
    }

    /// Gives where the list starts.
    fn list_record(&mut self, items: &[NodeId]) -> u32 {
        let start = self.sink.pending.len();
        for &item in items {
            let number = self.child_number(item);
            self.sink.pending.push(number);
        }
        let Builder { words, pending, .. } = &mut self.sink;
        let at = words.len();
        words.push(!(items.len() as u32));
        words.extend(pending.drain(start..));
        at as u32
    }
}

#[inline(always)]
fn has_word(field: Field) -> bool {
    field == Field::Name || matches!(field.field_type(), FieldType::Node | FieldType::List)
}
