//! The arena of nodes, and access to their fields.

use crate::hoist::Hoisted;
use crate::layout::{ABSENT, ChildPositions, MAX_RARE_FIELDS, RARE_SLOT, SLOTS};
use crate::node::{CHILD_POSITIONS, POSITIONS};
use crate::scope::Symbols;
use crate::walk::Frame;
use crate::{
    AddedComments, Comment, Excerpt, Features, Field, Fields, Flags, Kind, Name, Names, Op, Patch, Shape, Span, Symbol,
};

/// A node of a [`Tree`]. An absent child is [`NodeId::NONE`], whose fields are all empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    pub const NONE: Self = Self(0);

    #[inline]
    pub const fn is_none(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn is_some(self) -> bool {
        self.0 != 0
    }

    /// For use with `?` and `if let`.
    #[inline]
    pub const fn get(self) -> Option<Self> {
        if self.is_some() { Some(self) } else { None }
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A stored sequence of nodes, made by [`Tree::list`], to become a field of one node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct List(pub(crate) u32);

impl List {
    pub const EMPTY: Self = Self(0);
}

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(crate) struct Node {
    pub features: Features,
    pub parent: NodeId,
    pub kind: Kind,
    pub op: Op,
    pub flags: Flags,
    pub span: Span,
    pub slots: [u32; SLOTS],
}

const _: () = assert!(size_of::<Node>() == 44);

const MISSING: Node = Node {
    features: Features::empty(),
    parent: NodeId::NONE,
    kind: Kind::Missing,
    op: Op::None,
    flags: Flags::empty(),
    span: Span::NONE,
    slots: [0; SLOTS],
};

/// The kind of type syntax that a file was read with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    JavaScript,
    TypeScript,
    Flow,
}

/// How many nodes a tree has at some moment. See [`Tree::rewind`].
#[derive(Clone, Copy)]
pub struct Mark {
    nodes: u32,
    side: u32,
}

/// The syntax of one file, with its text, names and symbols. Reusing a tree for the next file reuses its memory.
pub struct Tree {
    pub(crate) nodes: Vec<Node>,
    /// Lists, as a length and then the items, and runs of rare fields. It opens with zeros, so index 0 is both an
    /// empty list and an empty run.
    pub(crate) side: Vec<NodeId>,
    /// What an edit adds to a node: [`Features::CHANGED`], except while the parser builds the tree.
    pub(crate) stamp: Features,
    pub(crate) source: String,
    pub(crate) root: NodeId,
    /// How many nodes there were when the parser had finished.
    pub(crate) parsed_count: u32,
    pub dialect: Dialect,
    pub names: Names,
    /// In the order of the source.
    pub comments: Vec<Comment>,
    /// Type syntax that the parser dropped, in order. The printer leaves these ranges out of what it copies.
    pub erased: Vec<Span>,
    pub(crate) patches: Vec<Patch>,
    /// Whether a plugin has put one node in two places.
    pub(crate) has_shared_source: bool,
    pub added_comments: AddedComments,
    /// Whether statements that have a position stand in the order of their positions. A plugin may have moved them.
    pub is_in_source_order: bool,
    pub(crate) symbols: Symbols,
    pub(crate) path: Vec<Frame>,
    pub(crate) hoisted: Vec<Hoisted>,
    /// Where the last search of a long list ended. Edits tend to come in order.
    pub(crate) search_hint: usize,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            nodes: vec![MISSING],
            side: vec![NodeId::NONE; MAX_RARE_FIELDS],
            stamp: Features::CHANGED,
            source: String::new(),
            root: NodeId::NONE,
            parsed_count: 0,
            dialect: Dialect::default(),
            names: Names::default(),
            comments: Vec::new(),
            erased: Vec::new(),
            patches: Vec::new(),
            has_shared_source: false,
            added_comments: AddedComments::default(),
            is_in_source_order: true,
            symbols: Symbols::default(),
            path: Vec::new(),
            hoisted: Vec::new(),
            search_hint: 0,
        }
    }
}

/// The methods with which the parser fills a tree.
impl Tree {
    /// Empties the tree, and lends out the buffer for the source. Until [`Tree::finish_parse`], what is added or
    /// edited counts as the source's own.
    pub fn begin_parse(&mut self) -> String {
        self.rewind(Mark { nodes: 1, side: MAX_RARE_FIELDS as u32 });
        self.stamp = Features::empty();
        self.root = NodeId::NONE;
        self.names.reset();
        self.comments.clear();
        self.erased.clear();
        self.patches.clear();
        self.has_shared_source = false;
        self.added_comments = AddedComments::default();
        self.is_in_source_order = true;
        self.symbols.reset();
        self.path.clear();
        self.hoisted.clear();
        self.source.clear();
        std::mem::take(&mut self.source)
    }

    pub fn finish_parse(&mut self, source: String, root: NodeId) {
        self.stamp = Features::CHANGED;
        self.source = source;
        self.root = root;
        self.parsed_count = self.nodes.len() as u32;
    }

    /// Lets the parser `build` nodes that the source does not spell, so that the printer will not copy them.
    pub fn synthesize<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.stamp, Features::CHANGED);
        let built = build(self);
        self.stamp = outer;
        built
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { nodes: self.nodes.len() as u32, side: self.side.len() as u32 }
    }

    /// Forgets the nodes and lists that were made since `mark`.
    #[inline]
    pub fn rewind(&mut self, mark: Mark) {
        self.nodes.truncate(mark.nodes as usize);
        self.side.truncate(mark.side as usize);
    }
}

impl Tree {
    /// The `Program`.
    pub fn root(&self) -> NodeId {
        self.root
    }

    #[inline]
    pub fn source_text(&self) -> &str {
        &self.source
    }

    /// The part of the source from the first comment through the last.
    pub fn commented_range(&self) -> std::ops::Range<usize> {
        let ends = self.comments.first().zip(self.comments.last());
        ends.map_or(0..0, |(first, last)| first.span.start as usize..last.span.end as usize)
    }

    #[inline(always)]
    pub(crate) fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node.index()]
    }

    #[inline(always)]
    pub(crate) fn node_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.index()]
    }

    #[inline(always)]
    pub fn kind(&self, node: NodeId) -> Kind {
        self.node(node).kind
    }

    #[inline(always)]
    pub fn op(&self, node: NodeId) -> Op {
        self.node(node).op
    }

    #[inline(always)]
    pub fn flags(&self, node: NodeId) -> Flags {
        self.node(node).flags
    }

    /// Whether the node has any of `flags`.
    #[inline(always)]
    pub fn has(&self, node: NodeId, flags: Flags) -> bool {
        self.flags(node).intersects(flags)
    }

    #[inline(always)]
    pub fn span(&self, node: NodeId) -> Span {
        self.node(node).span
    }

    #[inline(always)]
    pub fn features(&self, node: NodeId) -> Features {
        self.node(node).features
    }

    /// Whether the subtree may have any of `features`. Edits never clear a bit, so only `false` is certain.
    #[inline(always)]
    pub fn contains(&self, node: NodeId, features: Features) -> bool {
        self.features(node).intersects(features)
    }

    /// The parent of a node. A node that has been removed from the tree still has its last parent.
    #[inline]
    pub fn parent(&self, node: NodeId) -> NodeId {
        let mut parent = if node.is_some() { self.node(node).parent } else { node };
        while self.kind(parent) == Kind::Splice {
            parent = self.node(parent).parent;
        }
        parent
    }

    /// The name of an identifier. That of a `PrivateName` is on its `id`.
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn name(&self, node: NodeId) -> Name {
        self.expect_field(node, Field::Name);
        self.name_if_any(node)
    }

    #[inline]
    pub fn name_if_any(&self, node: NodeId) -> Name {
        Name(self.word(node, Field::Name))
    }

    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn name_text(&self, node: NodeId) -> &str {
        self.names.text(self.name(node))
    }

    #[inline]
    pub fn name_text_if_any(&self, node: NodeId) -> &str {
        self.names.text(self.name_if_any(node))
    }

    /// The variable that an identifier stands for; see [`Tree::link_symbols`].
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn symbol(&self, node: NodeId) -> Symbol {
        self.expect_field(node, Field::Symbol);
        self.symbol_if_any(node)
    }

    #[inline]
    pub fn symbol_if_any(&self, node: NodeId) -> Symbol {
        Symbol(self.word(node, Field::Symbol))
    }

    /// A literal of the source stores nothing but its span.
    #[inline]
    pub fn stored_raw(&self, node: NodeId) -> Name {
        Name(self.word(node, Field::Raw))
    }

    /// A literal as it is written, with its quotes.
    #[inline]
    pub fn raw(&self, node: NodeId) -> &str {
        self.raw_excerpt(node).as_str()
    }

    #[inline(always)]
    pub fn raw_excerpt(&self, node: NodeId) -> Excerpt<'_> {
        let span = self.span(node).range();
        match self.stored_raw(node) {
            Name::NONE => Excerpt::new(&self.source[span.start..], span.len()),
            text => self.names.excerpt(text),
        }
    }

    /// The fields of a node whose kind is known to be `S`, or one with the same fields. That spares looking each one up.
    #[inline(always)]
    pub fn fields<S: Fields>(&self, node: NodeId) -> S {
        let fields = |kind: Kind| kind.info().fields.iter().map(|info| info.field);
        debug_assert!(node.is_none() || fields(self.kind(node)).eq(fields(S::KIND)), "{:?}", self.kind(node));
        S::from_slots(self.node(node).slots)
    }

    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn child(&self, node: NodeId, field: Field) -> NodeId {
        self.expect_field(node, field);
        self.child_if_any(node, field)
    }

    #[inline(always)]
    pub fn child_if_any(&self, node: NodeId, field: Field) -> NodeId {
        NodeId(self.word(node, field))
    }

    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn child_list(&self, node: NodeId, field: Field) -> &[NodeId] {
        self.expect_field(node, field);
        self.child_list_if_any(node, field)
    }

    /// An absent node passes, so that `tree.name(tree.label(jump))` needs no test for a missing label.
    #[inline(always)]
    #[cfg_attr(debug_assertions, track_caller)]
    fn expect_field(&self, node: NodeId, field: Field) {
        debug_assert!(
            node.is_none() || self.position(node, field) != ABSENT,
            "{:?} has no field {field:?}. If the node may be of any kind, use the getter that ends in `_if_any`.",
            self.kind(node)
        );
    }

    #[inline(always)]
    pub fn child_list_if_any(&self, node: NodeId, field: Field) -> &[NodeId] {
        self.items(List(self.word(node, field)))
    }

    #[inline(always)]
    pub fn items(&self, list: List) -> &[NodeId] {
        let start = list.0 as usize + 1;
        &self.side[start..start + self.side[start - 1].index()]
    }

    /// Calls `visit` with each child, in the order of the schema.
    #[inline]
    pub fn for_each_child(&self, node: NodeId, mut visit: impl FnMut(NodeId)) {
        for (position, is_list) in self.child_positions(node) {
            let word = self.word_at(node, position);
            let single = [NodeId(word)];
            let children = if is_list { self.items(List(word)) } else { &single };
            children.iter().filter(|child| child.is_some()).for_each(|&child| visit(child));
        }
    }

    #[inline]
    pub fn list(&mut self, items: &[NodeId]) -> List {
        if items.is_empty() {
            return List::EMPTY;
        }
        let list = List(self.side.len() as u32);
        let len = NodeId(items.len() as u32);
        // Most lists are short, and a copy of fixed size is no call.
        match *items {
            [only] => self.side.extend([len, only]),
            [first, second] => self.side.extend([len, first, second]),
            [first, second, third] => self.side.extend([len, first, second, third]),
            _ => {
                self.side.push(len);
                self.side.extend_from_slice(items);
            }
        }
        list
    }

    /// Makes a node. Its children are moved: they must be new, or be taken out of their old place by another edit.
    #[inline]
    pub fn add<S: Shape>(&mut self, shape: S) -> NodeId {
        self.add_at(Span::NONE, shape)
    }

    /// Makes a node that source maps and comments take to be at `span`.
    #[inline(always)]
    pub fn add_at<S: Shape>(&mut self, span: Span, shape: S) -> NodeId {
        let (flags, op, slots) = shape.parts();
        let id = NodeId(self.nodes.len() as u32);
        let mut node = Node { features: self.stamp, parent: NodeId::NONE, kind: S::KIND, op, flags, span, slots };
        let mut features = self.stamp;
        let children = const { S::KIND.info().child_positions() };
        for (position, word) in slots.into_iter().enumerate() {
            if children.all >> position & 1 != 0 {
                let found = self.adopt_children(id, word, children.lists >> position & 1 != 0);
                features |= found.passed_on_by(S::KIND, position);
            }
        }
        node.features = features;
        node.features = features | self.own_features(S::KIND, &node);
        self.nodes.push(node);
        if S::KIND.is_variable() {
            self.names.set_last_mention(Name(slots[0]), id);
        }
        id
    }

    /// Makes `parent` the parent of a child or of a list's items, and gives their features.
    #[inline(always)]
    pub(crate) fn adopt_children(&mut self, parent: NodeId, word: u32, is_list: bool) -> Features {
        let mut adopt_one = |child: NodeId| {
            let child = &mut self.nodes[child.index()];
            child.parent = parent;
            child.features
        };
        if !is_list {
            return adopt_one(NodeId(word));
        }
        let start = word as usize + 1;
        let items = &self.side[start..start + self.side[start - 1].index()];
        items.iter().fold(Features::empty(), |all, &item| all | adopt_one(item))
    }

    #[inline(always)]
    pub(crate) fn child_positions(&self, node: NodeId) -> ChildPositions {
        let node = self.node(node);
        let mut positions = CHILD_POSITIONS[node.kind as usize];
        if node.slots[RARE_SLOT] == 0 {
            positions.all &= (1 << SLOTS) - 1;
        }
        positions
    }

    #[inline(always)]
    pub(crate) fn position(&self, node: NodeId, field: Field) -> u8 {
        POSITIONS[self.kind(node) as usize][field as usize]
    }

    /// It is `false` for a node that has never had types or decorators, which are kept outside the node.
    #[inline(always)]
    pub fn may_have_rare_fields(&self, node: NodeId) -> bool {
        self.node(node).slots[RARE_SLOT] != 0 && !self.kind(node).info().rare_fields.is_empty()
    }

    #[inline(always)]
    fn word(&self, node: NodeId, field: Field) -> u32 {
        match self.position(node, field) {
            position if usize::from(position) < SLOTS => self.node(node).slots[usize::from(position)],
            ABSENT => 0,
            position => self.word_at(node, position.into()),
        }
    }

    #[inline(always)]
    pub(crate) fn word_at(&self, node: NodeId, position: usize) -> u32 {
        let slots = &self.node(node).slots;
        if position < SLOTS { slots[position] } else { self.side[slots[RARE_SLOT] as usize + position - SLOTS].0 }
    }

    #[inline]
    pub(crate) fn set_word_at(&mut self, node: NodeId, position: usize, word: u32) {
        let Some(rare) = position.checked_sub(SLOTS) else {
            self.node_mut(node).slots[position] = word;
            return;
        };
        if self.node(node).slots[RARE_SLOT] == 0 {
            self.node_mut(node).slots[RARE_SLOT] = self.side.len() as u32;
            self.side.resize(self.side.len() + self.kind(node).info().rare_fields.len(), NodeId::NONE);
        }
        let run = self.node(node).slots[RARE_SLOT] as usize;
        self.side[run + rare] = NodeId(word);
    }
}
