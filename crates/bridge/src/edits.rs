//! Applies the edits of plugins, which `js/tree/encoder.js` writes.
//!
//! JavaScript sends every node that may have changed, in full but without its descendants. What turns out to be as it
//! was is left alone, so that its text is still copied.

use rustc_hash::FxHashSet;
use shinar_ast::{Error, Features, Field, FieldType, Flags, Kind, LineIndex, Name, NodeId, Op, Part, Span, Tree};

use crate::Mirror;
use crate::roles::assign_roles;
use crate::twins::without_casts;

pub struct Edits<'a> {
    /// How many objects JavaScript has now, the number of the `Program`, and then the nodes.
    ///
    /// A node is its number, `kind | op << 8`, its flags, its start and end in UTF-16 units (both 0 for none), and its
    /// fields in the order of the schema. A child is its number, a list is a length and numbers, and a text is an
    /// index of `strings`.
    pub words: &'a [u32],
    pub strings: &'a [String],
    pub comments: &'a [NodeComments],
    /// Where the comments of the source start that no longer belong there, in UTF-16 units.
    pub dropped_comments: &'a [u32],
    /// Comments that belong to no node, but may hold a pragma.
    pub loose_comments: &'a [String],
    /// Whether the plan strips types, in which case JavaScript sends neither types nor casts.
    pub are_untyped: bool,
}

/// The number of a node, whether it is annotated as pure, and its other leading, inner and trailing comments.
pub type NodeComments = (u32, bool, Vec<String>, Vec<String>, Vec<String>);

impl Mirror {
    /// Gives the nodes of the program that are new or have changed.
    pub fn apply(&mut self, tree: &mut Tree, edits: &Edits) -> Result<Vec<NodeId>, Error> {
        let [object_count, root, ref nodes @ ..] = *edits.words else { return Err(malformed()) };
        let first_new = tree.node_count();
        while self.numbers.nodes.len() < object_count as usize {
            self.numbers.add_object();
            self.numbers.give_last_object_to(tree.add_empty(Kind::Missing, Op::None, Flags::empty(), Span::NONE));
        }
        let lines = LineIndex::new(tree.original_text());
        let mut reader =
            Reader { tree, edits, nodes: &self.numbers.nodes, words: nodes.iter(), lines: &lines, items: Vec::new() };
        let mut written = Vec::new();
        while reader.words.len() > 0 {
            written.extend(reader.node()?);
        }
        let root = *self.numbers.nodes.get(root as usize).ok_or_else(malformed)?;
        written.extend(edits.comments.iter().map(|comments| self.numbers.nodes[comments.0 as usize]));
        edits.loose_comments.iter().for_each(|text| tree.add_unattached_comment(text));
        if written.is_empty() && root == tree.root() {
            return Ok(written);
        }

        let repair = tree.repair(root, &written)?;
        assign_roles(tree, &repair.edited);
        self.outdated.extend(repair.given_copies);
        tree.added_comments.dropped.extend(edits.dropped_comments.iter().map(|&index| lines.byte_offset(index)));
        self.set_comments(tree, edits.comments, first_new);
        // A new `Program` counts, even if nothing else does.
        Ok(if repair.edited.is_empty() { vec![root] } else { repair.edited })
    }

    fn set_comments(&mut self, tree: &mut Tree, all: &[NodeComments], first_new: usize) {
        let copies = copies_among(tree, all.iter().map(|comments| self.numbers.nodes[comments.0 as usize]), first_new);
        for (number, is_pure, leading, inner, trailing) in all {
            let node = self.numbers.nodes[*number as usize];
            if *is_pure {
                tree.add_flags(node, Flags::PURE)
            } else {
                tree.remove_flags(node, Flags::PURE)
            }
            let earlier = self.added_comments.remove(&node).unwrap_or_default();
            tree.added_comments.dropped.extend(tree.comments[earlier].iter().map(|comment| comment.span.start));
            if leading.len() + inner.len() + trailing.len() == 0 {
                continue;
            }
            // Comments go by position, so a copy has to give up the one that it shares with its original.
            if copies.contains(&node) {
                tree.set_span(node, Span::NONE);
            }
            let first = tree.comments.len();
            tree.set_comments(node, [leading, inner, trailing]);
            self.added_comments.insert(node, first..tree.comments.len());
        }
    }
}

/// Those of `nodes` that are new, and have the kind and the position of an older node of the program.
fn copies_among(tree: &mut Tree, nodes: impl Iterator<Item = NodeId>, first_new: usize) -> FxHashSet<NodeId> {
    let place = |tree: &Tree, node| (tree.kind(node), tree.span(node));
    let new: Vec<_> = nodes.filter(|&node| node.index() >= first_new && !tree.span(node).is_none()).collect();
    if new.is_empty() {
        return FxHashSet::default();
    }
    let places: FxHashSet<_> = new.iter().map(|&node| place(tree, node)).collect();
    let is_original = |tree: &mut Tree, node| places.contains(&place(tree, node)) && tree.is_in_program(node);
    let mut taken = FxHashSet::default();
    for node in tree.all_nodes().take(first_new - 1) {
        if is_original(tree, node) {
            taken.insert(place(tree, node));
        }
    }
    new.into_iter().filter(|&node| taken.contains(&place(tree, node))).collect()
}

fn malformed() -> Error {
    Error::new(Span::NONE, "The tree is malformed.")
}

struct Reader<'a> {
    tree: &'a mut Tree,
    edits: &'a Edits<'a>,
    nodes: &'a [NodeId],
    words: std::slice::Iter<'a, u32>,
    lines: &'a LineIndex,
    items: Vec<NodeId>,
}

impl Reader<'_> {
    fn word(&mut self) -> Result<u32, Error> {
        self.words.next().copied().ok_or_else(malformed)
    }

    fn child(&mut self) -> Result<NodeId, Error> {
        let number = self.word()? as usize;
        self.nodes.get(number).copied().ok_or_else(malformed)
    }

    /// Reads one node, and gives it if it is not as it was.
    fn node(&mut self) -> Result<Option<NodeId>, Error> {
        let (node, head) = (self.child()?.get().ok_or_else(malformed)?, self.word()? as usize);
        let (&kind, &op) = Kind::ALL.get(head & 0xFF).zip(Op::ALL.get(head >> 8)).ok_or_else(malformed)?;
        let (flags, span) = (Flags::from_bits_truncate(self.word()?), self.span()?);
        if self.tree.kind(node) == Kind::Missing {
            self.tree.write_span(node, span);
        }
        let mut is_changed = self.head(node, kind, op, flags);
        for info in kind.info().fields.iter().chain(kind.info().rare_fields) {
            is_changed |= self.field(node, info.field)?;
        }
        Ok(is_changed.then_some(node))
    }

    fn span(&mut self) -> Result<Span, Error> {
        let [start, end] = [self.word()?, self.word()?].map(|index| self.lines.byte_offset(index.min(u32::MAX / 2)));
        Ok(Some(Span::new(start, end))
            .filter(|span| self.tree.original_text().get(span.range()).is_some())
            .unwrap_or_default())
    }

    /// Tells whether it has changed anything.
    fn head(&mut self, node: NodeId, kind: Kind, op: Op, flags: Flags) -> bool {
        let old = (self.tree.kind(node), self.tree.op(node), self.tree.flags(node));
        let op = match (op, kind.info().op_name) {
            (Op::None, Some("importKind" | "exportKind")) if old.1 == Op::Value => Op::Value,
            _ => op,
        };
        let new = if old.0.info().babel_name != kind.info().babel_name {
            (kind, op, flags)
        } else {
            // The flags that Babel lacks stay.
            let given: Flags = kind.info().flags.iter().map(|&(flag, _)| flag).chain([Flags::ACCESSIBILITY]).collect();
            (kind, op, (old.2 - given) | flags & (given | Flags::ASSERT_KEYWORD | Flags::ABOVE_IMPORTS))
        };
        self.tree.write_head(node, new.0, new.1, new.2);
        new != old
    }

    /// Tells whether it has changed the field.
    fn field(&mut self, node: NodeId, field: Field) -> Result<bool, Error> {
        let is_untyped = self.edits.are_untyped;
        let is_same = |tree: &Tree, old, new| old == new || is_untyped && without_casts(tree, old) == new;
        let value = match field.field_type() {
            FieldType::Node => {
                let child = self.child()?;
                (!is_same(self.tree, self.tree.child(node, field), child)).then_some(Part::Node(child))
            }
            FieldType::List => {
                self.items.clear();
                for _ in 0..self.word()? {
                    let item = self.child()?;
                    self.items.push(item);
                }
                let (old, new) = (self.tree.child_list(node, field), &self.items);
                let is_kept =
                    old.len() == new.len() && old.iter().zip(new).all(|(&old, &new)| is_same(self.tree, old, new));
                (!is_kept).then(|| Part::List(self.tree.list(new)))
            }
            FieldType::Name => {
                let index = self.word()? as usize;
                self.text(node, field, self.edits.strings.get(index).ok_or_else(malformed)?)
            }
            FieldType::Symbol => None,
        };
        value.inspect(|&value| self.tree.write_field(node, field, value));
        Ok(value.is_some())
    }

    /// The name or spelling to give to a node, unless it has that text.
    fn text(&mut self, node: NodeId, field: Field, text: &str) -> Option<Part> {
        let tree = &mut *self.tree;
        let kind = tree.kind(node);
        let is_name = field == Field::Name;
        // A literal without a text of its own is spelled as at its position, which a new one has only borrowed.
        let has_text = is_name || tree.stored_raw(node) != Name::NONE || !tree.contains(node, Features::CHANGED);
        if has_text && text == if is_name { tree.name_text(node) } else { tree.raw(node) } {
            return None;
        }
        let is_modern = match kind {
            Kind::NumericLiteral | Kind::BigIntLiteral => {
                text.contains('_') || matches!(text.get(..2), Some("0b" | "0B" | "0o" | "0O"))
            }
            _ if is_name => !text.is_ascii() && text.chars().any(|character| character.len_utf16() > 1),
            _ => text.contains("\\u{") || text.contains(['\u{2028}', '\u{2029}']),
        };
        let mut flags = tree.flags(node);
        flags.set(Flags::MODERN_SPELLING, is_modern);
        tree.write_head(node, kind, tree.op(node), flags);
        Some(Part::Name(if is_name {
            tree.names.intern(text)
        } else {
            tree.names.add_literal(|all| all.push_str(text))
        }))
    }
}
