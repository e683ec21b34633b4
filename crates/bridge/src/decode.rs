//! A tree from JavaScript. Plugins can leave anything in it, so nothing about it is taken on trust.
//!
//! A node is: its kind and operator (`kind | op << 8`; 0 is no node), flags, start and end in UTF-16 units (both 0 for
//! none), the number of its comments and each as a side and a string, and then its fields in the order of the schema.
//! A list is a length and nodes, and a name is a string. A string is its number.

use shinar_ast::{
    Comment, CommentKind, Dialect, Error, Field, FieldType, Flags, Foreign, Kind, LineIndex, MAX_NESTING, NodeId, Op,
    Span, Tree, names,
};

/// What `js/host/encode.js` makes of a program.
pub struct Encoded<'a> {
    pub words: &'a [u32],
    pub strings: &'a [String],
    /// See [`Foreign::helpers`].
    pub helpers: Vec<(String, String)>,
}

/// Replaces the contents of `tree`. `source` is the text that the positions refer to.
pub fn decode(encoded: Encoded, source: &str, dialect: Dialect, tree: &mut Tree) -> Result<(), Error> {
    let mut text = tree.begin_parse();
    text.push_str(source);
    tree.dialect = dialect;
    let foreign = Foreign { source_len: source.len(), helpers: encoded.helpers, ..Foreign::default() };
    let mut decoder = Decoder {
        words: encoded.words.iter(),
        strings: encoded.strings,
        lines: LineIndex::new(source),
        tree,
        text,
        foreign,
        depth: 0,
    };
    let root = decoder.node().and_then(|root| match decoder.tree.kind(root) {
        Kind::Program => Ok(root),
        _ => Err(malformed()),
    });
    let Decoder { text, foreign, .. } = decoder;
    tree.finish_parse(text, root.clone().unwrap_or_default());
    tree.foreign = Some(foreign);
    root.map(drop)
}

fn malformed() -> Error {
    Error::new(Span::NONE, "The tree is malformed.")
}

struct Decoder<'a> {
    words: std::slice::Iter<'a, u32>,
    strings: &'a [String],
    lines: LineIndex,
    tree: &'a mut Tree,
    /// The source, and then the comments.
    text: String,
    foreign: Foreign,
    depth: u32,
}

/// Where a comment is. The sides come in this order.
const INSIDE: u32 = 1;
const AFTER: u32 = 2;

impl<'a> Decoder<'a> {
    fn word(&mut self) -> Result<u32, Error> {
        self.words.next().copied().ok_or_else(malformed)
    }

    fn string(&mut self) -> Result<&'a str, Error> {
        let index = self.word()? as usize;
        self.strings.get(index).map(String::as_str).ok_or_else(malformed)
    }

    fn node(&mut self) -> Result<NodeId, Error> {
        let head = self.word()? as usize;
        let (&kind, &op) = Kind::ALL.get(head & 0xFF).zip(Op::ALL.get(head >> 8)).ok_or_else(malformed)?;
        match kind {
            Kind::Missing => return Ok(NodeId::NONE),
            Kind::Splice | Kind::Verbatim => return Err(malformed()),
            _ if self.depth > MAX_NESTING => {
                return Err(Error::new(
                    Span::NONE,
                    format!("The tree is deeper than the limit of {MAX_NESTING} levels."),
                ));
            }
            _ => self.depth += 1,
        }
        let flags = Flags::from_bits_truncate(self.word()?) - Flags::ON_PATH - Flags::SPLICED;
        let (position, stand_in) = (self.span()?, self.comments()?);
        if let Some(stand_in) = stand_in.filter(|_| !position.is_none()) {
            self.foreign.stand_ins.entry(position).or_insert(stand_in);
        }
        let node = self.tree.add_empty(
            kind,
            op,
            flags,
            if position.is_none() { stand_in.unwrap_or_default() } else { position },
        );
        for field in kind.info().fields.iter().chain(kind.info().rare_fields).map(|info| info.field) {
            self.field(node, field)?;
        }
        self.name_roles(node);
        // It takes its features from its fields, now that it has them.
        self.tree.set_kind(node, kind);
        self.depth -= 1;
        Ok(node)
    }

    fn span(&mut self) -> Result<Span, Error> {
        let (start, end) = (self.word()?, self.word()?);
        let span =
            Span::new(self.lines.byte_offset(start.min(u32::MAX / 2)), self.lines.byte_offset(end.min(u32::MAX / 2)));
        Ok(if self.text[..self.foreign.source_len].get(span.range()).is_some() { span } else { Span::NONE })
    }

    /// Writes the comments of a node around `x`, or around and in braces, and gives the span of that.
    fn comments(&mut self) -> Result<Option<Span>, Error> {
        let comments: Vec<_> =
            (0..self.word()?).map(|_| Ok((self.word()?, self.string()?))).collect::<Result<_, Error>>()?;
        if comments.is_empty() {
            return Ok(None);
        }
        let on = |wanted| comments.iter().filter(move |&&(side, _)| side == wanted).map(|&(_, text)| text);
        self.text.push_str("\n(");
        on(0).try_for_each(|comment| self.comment(comment))?;
        let start = self.text.len() as u32;
        self.text.push_str("x{");
        on(INSIDE).try_for_each(|comment| self.comment(comment))?;
        self.text.push('}');
        let end = self.text.len() as u32;
        on(AFTER).try_for_each(|comment| self.comment(comment))?;
        self.text.push(';');
        Ok(Some(Span::new(start, end)))
    }

    /// `text` has its delimiters, and a line break if one is to follow.
    fn comment(&mut self, text: &str) -> Result<(), Error> {
        let own = text.strip_suffix('\n').unwrap_or(text);
        let kind = match own.get(..2) {
            Some("//") => CommentKind::Line,
            Some("/*") if own.len() >= 4 && own.ends_with("*/") => CommentKind::Block,
            _ => return Err(malformed()),
        };
        let start = self.text.len() as u32;
        self.tree.comments.push(Comment { span: Span::new(start, start + own.len() as u32), kind });
        self.text.push_str(text);
        Ok(())
    }

    fn field(&mut self, node: NodeId, field: Field) -> Result<(), Error> {
        match field.field_type() {
            FieldType::Node => {
                let child = self.node()?;
                self.tree.set_child(node, field, child);
            }
            FieldType::List => {
                let items: Vec<_> = (0..self.word()?).map(|_| self.node()).collect::<Result<_, _>>()?;
                let list = self.tree.list(&items);
                self.tree.set_child_list(node, field, list);
            }
            FieldType::Name => self.text_field(node, field)?,
            FieldType::Symbol => {}
        }
        Ok(())
    }

    fn text_field(&mut self, node: NodeId, field: Field) -> Result<(), Error> {
        let (text, kind) = (self.string()?, self.tree.kind(node));
        let is_modern = match kind {
            Kind::NumericLiteral | Kind::BigIntLiteral => {
                text.contains('_') || matches!(text.get(..2), Some("0b" | "0B" | "0o" | "0O"))
            }
            _ if field == Field::Name => !text.is_ascii() && text.chars().any(|character| character.len_utf16() > 1),
            _ => text.contains("\\u{") || text.contains(['\u{2028}', '\u{2029}']),
        };
        self.tree.annotate(node, if is_modern { Flags::MODERN_SPELLING } else { Flags::empty() });
        if field == Field::Name {
            let name = self.tree.names.intern(text);
            self.tree.set_name(node, name);
        } else if text.len() >= 2
            || !matches!(kind, Kind::StringLiteral | Kind::DirectiveLiteral | Kind::JSXString | Kind::RegExpLiteral)
        {
            // Empty text would mean that of the span.
            self.tree.set_span(node, if text.is_empty() { Span::NONE } else { self.tree.span(node) });
            self.tree.set_raw(node, text);
        } else {
            return Err(malformed());
        }
        Ok(())
    }

    /// Babel has one kind of identifier. Its parent tells whether it is a variable, and whether that is declared here.
    fn name_roles(&mut self, node: NodeId) {
        use Kind::*;
        let tree = &mut *self.tree;
        let kind = tree.kind(node);
        let key = if tree.has(node, Flags::COMPUTED) {
            NodeId::NONE
        } else {
            tree.key(node).get().unwrap_or(tree.property(node))
        };
        let other = match kind {
            PrivateName | TSEnumMember => tree.id(node),
            TSQualifiedName => tree.right(node),
            TSModuleDeclaration if tree.op(node) == Op::Global => tree.id(node),
            _ => tree.meta(node),
        };
        let mut plain = vec![key, other, tree.label(node), tree.imported(node), tree.exported(node)];
        if kind.is_export() && tree.source(node).is_some() {
            plain.extend(tree.specifiers(node).iter().map(|&specifier| tree.local(specifier)));
        }
        for name in plain {
            if tree.kind(name) == Identifier {
                tree.set_kind(name, IdentifierName);
            }
        }

        let declared = match kind {
            _ if kind.is_type_only() => &[],
            CatchClause => &[tree.param(node)][..],
            ImportDeclaration => tree.specifiers(node),
            _ => tree.params(node),
        };
        let declared: Vec<_> =
            declared.iter().chain(&[tree.id(node)]).flat_map(|&pattern| tree.bound_identifiers(pattern)).collect();
        for identifier in declared {
            tree.annotate(identifier, Flags::BINDING);
            tree.names.note_declaration(tree.name(identifier));
        }

        if kind == JSXOpeningElement {
            let first =
                std::iter::successors(tree.tag(node).get(), |&part| tree.object(part).get()).last().unwrap_or_default();
            let text = tree.name_text(first);
            let is_intrinsic = first == tree.tag(node) && text.starts_with(|first: char| first.is_ascii_lowercase());
            if tree.kind(first) == JSXIdentifier
                && !is_intrinsic
                && !text.contains('-')
                && tree.name(first) != names::THIS
            {
                tree.set_kind(first, JSXReference);
            }
        }
    }
}
