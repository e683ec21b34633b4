//! Changing a tree. Every edit adds its [`Features`] to the ancestors of the node, and marks them as changed.

use crate::layout::{ABSENT, MAX_RARE_FIELDS, RARE_SLOT, SLOTS};
use crate::node::{EmptyStatement, Splice};
use crate::tree::Node;
use crate::{Features, Field, FieldType, Flags, Kind, List, Name, NodeId, Op, Span, Symbol, Tree};

/// Where a node stands: a field of its parent, and an index if that field is a list.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub(crate) parent: NodeId,
    /// The low bits hold the position of the field, and the others the index plus one. Packing the two keeps a `Place`
    /// small enough to be passed in registers.
    slot: u32,
}

const POSITION_BITS: u32 = 4;
const _: () = assert!(SLOTS + MAX_RARE_FIELDS <= 1 << POSITION_BITS);

impl Place {
    /// The place of a node without a parent.
    pub(crate) const NOWHERE: Self = Self { parent: NodeId::NONE, slot: 0 };

    #[inline(always)]
    pub(crate) fn new(parent: NodeId, position: usize, index: Option<usize>) -> Self {
        Self { parent, slot: (index.map_or(0, |index| index + 1) << POSITION_BITS | position) as u32 }
    }

    fn position(self) -> usize {
        self.slot as usize % (1 << POSITION_BITS)
    }

    fn index(self) -> Option<usize> {
        (self.slot as usize >> POSITION_BITS).checked_sub(1)
    }

    pub fn parent(self) -> NodeId {
        self.parent
    }
}

/// The value of a field, for a node whose kind is only known at run time.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    Node(NodeId),
    List(List),
    Name(Name),
}

impl Part {
    /// The most fields that any kind has, not counting its rare ones.
    pub const MOST: usize = SLOTS;

    pub(crate) fn word(self) -> u32 {
        match self {
            Self::Node(child) => child.0,
            Self::List(list) => list.0,
            Self::Name(name) => name.0,
        }
    }
}

/// Edits of the fields of one node.
impl Tree {
    #[inline]
    pub fn set_child(&mut self, node: NodeId, field: Field, child: NodeId) {
        if child != self.child_if_any(node, field) {
            self.set_word(node, field, child.0);
            self.note_new_child(node, child);
        }
    }

    pub fn set_child_list(&mut self, node: NodeId, field: Field, list: List) {
        if list == List::EMPTY && self.child_list_if_any(node, field).is_empty() {
            return;
        }
        self.set_word(node, field, list.0);
        let found = self.adopt_children(node, list.0, true);
        let owned = if field == Field::Decorators { Features::empty() } else { Features::owned_by(self.kind(node)) };
        self.note_edit_with(node, found.difference(owned));
    }

    /// Changes the text of one identifier. [`Tree::rename`] changes a variable everywhere.
    pub fn set_name(&mut self, node: NodeId, name: Name) {
        self.set_word(node, Field::Name, name.0);
        self.note_mention(node);
        self.note_edit(node);
    }

    #[inline]
    pub fn set_symbol(&mut self, identifier: NodeId, symbol: Symbol) {
        self.set_word(identifier, Field::Symbol, symbol.0);
    }

    /// Respells a literal. `raw` is JavaScript, with its quotes.
    pub fn set_raw(&mut self, literal: NodeId, raw: &str) {
        let raw = self.names.add_literal(|text| text.push_str(raw));
        self.set_word(literal, Field::Raw, raw.0);
        self.note_edit(literal);
    }

    pub fn set_op(&mut self, node: NodeId, op: Op) {
        self.node_mut(node).op = op;
        self.note_edit(node);
    }

    #[inline]
    pub fn add_flags(&mut self, node: NodeId, flags: Flags) {
        if !self.flags(node).contains(flags) {
            self.node_mut(node).flags |= flags;
            self.note_edit(node);
        }
    }

    /// Adds flags that make no difference to the node's own text or features, such as `PARENTHESIZED`.
    #[inline]
    pub fn annotate(&mut self, node: NodeId, flags: Flags) {
        self.node_mut(node).flags |= flags;
    }

    pub fn remove_flags(&mut self, node: NodeId, flags: Flags) {
        if self.has(node, flags) {
            self.node_mut(node).flags -= flags;
            self.note_edit(node);
        }
    }

    /// Turns a node into a kind that stores the same fields in the same order, such as a declaration into an expression.
    pub fn set_kind(&mut self, node: NodeId, kind: Kind) {
        let types = |kind: Kind| kind.info().fields.iter().map(|info| info.field.field_type());
        debug_assert!(types(self.kind(node)).zip(types(kind)).all(|(old, new)| old == new));
        self.node_mut(node).kind = kind;
        self.note_mention(node);
        self.node_mut(node).features = self.derive_features(node) | (self.features(node) & Features::CHANGED);
        self.note_edit(node);
    }

    /// Gives a node the position that source maps and comments go by. Do not use it on a literal of the source, whose
    /// text is read from its position.
    #[inline]
    pub fn set_span(&mut self, node: NodeId, span: Span) {
        self.node_mut(node).span = span;
        if !self.stamp.is_empty() {
            self.note_edit(node);
        }
    }

    /// Makes the printer print this node from its fields, where it would have copied the source text.
    pub fn mark_changed(&mut self, node: NodeId) {
        self.note_edit_with(node, Features::CHANGED);
    }

    #[inline]
    fn set_word(&mut self, node: NodeId, field: Field, word: u32) {
        let position = self.position(node, field);
        assert!(position != ABSENT, "{:?} has no field {field:?}", self.kind(node));
        self.set_word_at(node, position.into(), word);
    }

    fn note_new_child(&mut self, parent: NodeId, child: NodeId) {
        self.node_mut(child).parent = parent;
        let mut features = self.features_passed(parent, child);
        match (self.kind(parent), self.kind(child)) {
            (Kind::ObjectExpression, Kind::SpreadElement) => features |= Features::OBJECT_SPREAD,
            (Kind::ObjectPattern, Kind::RestElement) => features |= Features::OBJECT_REST,
            // `note_edit_with` would search all properties for a spread each time, which would take quadratic time.
            (Kind::ObjectExpression | Kind::ObjectPattern, _) => {}
            (Kind::MetaProperty, _) | (_, Kind::Missing) => return self.note_edit_with(parent, features),
            // No other child gives its parent a bit that it does not have itself.
            _ => {}
        }
        self.spread_upward(parent, features | self.stamp);
    }

    fn note_edit(&mut self, node: NodeId) {
        self.note_edit_with(node, Features::empty());
    }

    fn note_edit_with(&mut self, node: NodeId, features: Features) {
        debug_assert!(node.is_some(), "an absent node cannot be edited");
        self.node_mut(node).features = self.features(node) | features;
        let own = self.own_features(self.kind(node), self.node(node));
        self.spread_upward(node, own | self.stamp);
    }

    pub(crate) fn spread_upward(&mut self, mut node: NodeId, mut features: Features) {
        loop {
            self.node_mut(node).features = self.features(node) | features;
            let parent = self.node(node).parent;
            if parent.is_none() {
                return;
            }
            features = self.features_passed(parent, node);
            if self.features(parent).contains(features) {
                return;
            }
            node = parent;
        }
    }

    /// A node's features, from itself and its children as they are now.
    pub(crate) fn derive_features(&self, node: NodeId) -> Features {
        let mut features = Features::empty();
        self.for_each_child(node, |child| features |= self.features_passed(node, child));
        features | self.own_features(self.kind(node), &Node { features, ..*self.node(node) })
    }
}

/// Edits that replace, add or remove a node in its parent.
impl Tree {
    /// Puts `new` where `old` is. If `new` has no position, it takes that of `old`, and so its comments.
    ///
    /// `new` may contain `old` only if `old` is the node that is being visited, on entering or on exit, or one of its
    /// ancestors. Only for those is it still known where they stood. To turn any other `a` into `f(a)`, use
    /// [`Tree::wrap`].
    pub fn replace(&mut self, old: NodeId, new: NodeId) {
        if old != new {
            let place = self.place_of(old);
            self.fill(place, old, new);
        }
    }

    /// Replaces `node` with what `build` makes around it.
    pub fn wrap(&mut self, node: NodeId, build: impl FnOnce(&mut Self) -> NodeId) {
        let place = self.place_of(node);
        let new = build(self);
        self.fill(place, node, new);
    }

    /// [`Tree::replace`], for a place that was taken before `old` was moved into `new`.
    pub fn fill(&mut self, place: Place, old: NodeId, new: NodeId) {
        if self.span(new).is_none() && self.is_positionable(new) {
            self.node_mut(new).span = self.span(old);
        }
        self.put_in_place(place, new);
        if let Some(frame) = self.frame_of(old) {
            self.path[frame].node = new;
            self.node_mut(old).flags -= Flags::ON_PATH;
            self.node_mut(new).flags |= Flags::ON_PATH;
        }
    }

    /// Replaces an item of a list, or a statement anywhere, with any number of nodes.
    pub fn replace_with_many(&mut self, old: NodeId, nodes: &[NodeId]) {
        if let [only] = *nodes {
            return self.replace(old, only);
        }
        if let Some(&first) = nodes.first().filter(|&&first| self.span(first).is_none() && !nodes.contains(&old)) {
            self.node_mut(first).span = self.span(old);
        }
        let place = self.place_of(old);
        let group = self.group_as_one_node(place, nodes);
        self.fill(place, old, group);
        self.dissolve_splices_if_idle(place.parent);
    }

    /// Takes a node out. A statement that its parent cannot do without becomes an empty one.
    pub fn remove(&mut self, node: NodeId) {
        let place = self.place_of(node);
        let parent = self.kind(place.parent);
        let is_required = match parent {
            Kind::IfStatement => self.consequent(place.parent) == node,
            Kind::LabeledStatement | Kind::WithStatement => true,
            _ => parent.is_loop() && self.body(place.parent) == node,
        };
        let rest = match place.index() {
            Some(_) => self.group_as_one_node(place, &[]),
            None if is_required => self.add(EmptyStatement {}),
            None => NodeId::NONE,
        };
        self.fill(place, node, rest);
        self.node_mut(NodeId::NONE).flags = Flags::empty();
        self.dissolve_splices_if_idle(place.parent);
    }

    /// Adds nodes in front of a list item or a statement, and of any label or `export` on it. The walk does not visit them.
    pub fn insert_before(&mut self, anchor: NodeId, nodes: &[NodeId]) {
        self.insert_around(anchor, nodes, &[]);
    }

    /// Adds nodes behind a list item or a statement. The walk does not visit them.
    pub fn insert_after(&mut self, anchor: NodeId, nodes: &[NodeId]) {
        self.insert_around(anchor, &[], nodes);
    }

    /// Adds statements at the start of a block or program, behind its directives.
    pub fn prepend(&mut self, block: NodeId, statements: &[NodeId]) {
        if !statements.is_empty() {
            let all = [statements, self.statements(block)].concat();
            self.set_statements(block, &all);
        }
    }

    /// Adds statements at the end of a block or program.
    pub fn append(&mut self, block: NodeId, statements: &[NodeId]) {
        if !statements.is_empty() {
            let all = [self.statements(block), statements].concat();
            self.set_statements(block, &all);
        }
    }

    /// The body of a function or loop as a block, which it is turned into if it is not one.
    pub fn ensure_block_body(&mut self, owner: NodeId) -> NodeId {
        let body = self.body(owner);
        if self.kind(body) != Kind::BlockStatement {
            let returns = self.kind(owner).is_function();
            self.wrap(body, |tree| {
                let statement = if returns { tree.return_statement(body) } else { body };
                tree.block(&[statement])
            });
        }
        self.body(owner)
    }

    /// A copy of a subtree, whose identifiers stand for the same variables.
    pub fn duplicate(&mut self, node: NodeId) -> NodeId {
        if node.is_none() {
            return node;
        }
        let copy = self.push_childless(*self.node(node));
        self.note_mention(copy);
        for (position, is_list) in self.child_positions(node) {
            let word = self.word_at(node, position);
            let word = if is_list {
                let items = self.items(List(word)).to_vec();
                let items: Vec<_> = items.into_iter().map(|item| self.duplicate(item)).collect();
                self.list(&items).0
            } else {
                self.duplicate(NodeId(word)).0
            };
            self.set_word_at(copy, position, word);
            self.adopt_children(copy, word, is_list);
        }
        copy
    }

    /// Makes a node like one of another tree, with no position. `parts` are its fields, in the order of the schema.
    pub fn add_like(&mut self, other: &Self, node: NodeId, parts: &[Part]) -> NodeId {
        let Node { kind, op, flags, .. } = *other.node(node);
        let (id, mut slots, mut features) = (NodeId(self.nodes.len() as u32), [0; SLOTS], Features::CHANGED);
        for (position, &part) in parts.iter().enumerate() {
            slots[position] = part.word();
            if !matches!(part, Part::Name(_)) {
                let found = self.adopt_children(id, part.word(), matches!(part, Part::List(_)));
                features |= found.passed_on_by(kind, position);
            }
        }
        let mut copy = Node { features, parent: NodeId::NONE, kind, op, flags, span: Span::NONE, slots };
        copy.features = features | self.own_features(kind, &copy);
        self.nodes.push(copy);
        self.note_mention(id);
        id
    }

    /// A copy of a subtree of another tree, with no positions and no links. It leaves out the rare fields.
    pub fn copy_from(&mut self, other: &Self, node: NodeId) -> NodeId {
        if node.is_none() {
            return node;
        }
        let part = |info: &crate::FieldInfo| match info.field.field_type() {
            FieldType::Node => Part::Node(self.copy_from(other, other.child(node, info.field))),
            FieldType::List => {
                let items = other.child_list(node, info.field);
                let copies: Vec<_> = items.iter().map(|&item| self.copy_from(other, item)).collect();
                Part::List(self.list(&copies))
            }
            FieldType::Name if info.field == Field::Name => Part::Name(self.names.intern(other.name_text(node))),
            FieldType::Name => Part::Name(self.names.add_literal(|text| text.push_str(other.raw(node)))),
            FieldType::Symbol => Part::Name(Name::NONE),
        };
        let parts: Vec<_> = other.kind(node).info().fields.iter().map(part).collect();
        self.add_like(other, node, &parts)
    }

    /// Makes a node whose fields are still to be set.
    pub fn add_empty(&mut self, kind: Kind, op: Op, flags: Flags, span: Span) -> NodeId {
        let features = Features::ANY | Features::CHANGED;
        self.push_childless(Node { features, parent: NodeId::NONE, kind, op, flags, span, slots: [0; _] })
    }

    fn push_childless(&mut self, mut node: Node) -> NodeId {
        node.parent = NodeId::NONE;
        node.flags -= Flags::ON_PATH;
        if !node.kind.info().rare_fields.is_empty() {
            node.slots[RARE_SLOT] = 0;
        }
        self.nodes.push(node);
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// Where a node stands. For a node that the walker is at or inside, that is where the walker found it.
    pub fn place_of(&mut self, node: NodeId) -> Place {
        let (parent, known) = match self.frame_of(node).map(|frame| self.path[frame].place) {
            Some(place) => (place.parent, Some(place)),
            None => (self.node(node).parent, None),
        };
        if parent.is_none() {
            return Place::NOWHERE;
        }
        known
            .filter(|&place| self.node_at(place) == Some(node))
            .or_else(|| self.search_children(parent, node))
            .unwrap_or_else(|| panic!("a {:?} is no longer in its {:?}", self.kind(node), self.kind(parent)))
    }

    /// Whether a node is part of the program. The arena also holds those that edits have left behind.
    pub fn is_in_program(&mut self, mut node: NodeId) -> bool {
        while self.parent(node).is_some() && self.search_children(self.parent(node), node).is_some() {
            node = self.parent(node);
        }
        node == self.root()
    }

    fn node_at(&self, place: Place) -> Option<NodeId> {
        let word = self.word_at(place.parent, place.position());
        place.index().map_or(Some(NodeId(word)), |index| self.items(List(word)).get(index).copied())
    }

    pub(crate) fn search_children(&mut self, parent: NodeId, node: NodeId) -> Option<Place> {
        const LONG: usize = 32;
        self.child_positions(parent).find_map(|(position, is_list)| {
            let word = self.word_at(parent, position);
            if !is_list {
                return (word == node.0).then_some(Place::new(parent, position, None));
            }
            let items = self.items(List(word));
            let from = if items.len() > LONG { self.search_hint.min(items.len()) } else { 0 };
            let index = (from..items.len()).chain((0..from).rev()).find(|&index| items[index] == node)?;
            if items.len() > LONG {
                self.search_hint = index;
            }
            Some(Place::new(parent, position, Some(index)))
        })
    }

    fn put_in_place(&mut self, place: Place, node: NodeId) {
        if place.parent.is_none() {
            return self.node_mut(node).parent = NodeId::NONE;
        }
        self.write_place(place, node);
        self.note_new_child(place.parent, node);
    }

    /// Stores a child, and tells neither it nor the ancestors.
    pub(crate) fn write_place(&mut self, place: Place, node: NodeId) {
        let (parent, position) = (place.parent, place.position());
        match place.index() {
            None => self.set_word_at(parent, position, node.0),
            Some(index) => {
                let list = self.word_at(parent, position);
                self.side[list as usize + 1 + index] = node;
            }
        }
    }

    /// Whether a node may take the position of the one that it replaces. A template's text is read from its own position.
    fn is_positionable(&self, node: NodeId) -> bool {
        !matches!(self.kind(node), Kind::Missing | Kind::TemplateElement | Kind::Splice)
    }

    fn insert_around(&mut self, mut anchor: NodeId, before: &[NodeId], after: &[NodeId]) {
        if before.is_empty() && after.is_empty() {
            return;
        }
        let mut place = self.place_of(anchor);
        while self.kind(place.parent) == Kind::LabeledStatement || self.kind(place.parent).is_export() {
            anchor = place.parent;
            place = self.place_of(anchor);
        }
        let group = self.group_as_one_node(place, &[before, &[anchor], after].concat());
        self.put_in_place(place, group);
        if let Some(frame) = self.frame_of(anchor) {
            self.path[frame].place = self.search_children(group, anchor).unwrap_or(place);
        }
        self.dissolve_splices_if_idle(place.parent);
    }

    /// Wraps several nodes so that they fit in the place of one: in a `Splice` within a list, and in a block elsewhere.
    fn group_as_one_node(&mut self, place: Place, nodes: &[NodeId]) -> NodeId {
        if place.index().is_none() {
            return self.block(nodes);
        }
        self.node_mut(place.parent).flags |= Flags::SPLICED;
        let elements = self.list(nodes);
        self.add(Splice { elements })
    }

    /// Replaces each `Splice` of `parent` with its elements. If the walker is inside `parent`, it is left to do that when
    /// it has finished the list, so that the list is rebuilt only once.
    fn dissolve_splices_if_idle(&mut self, parent: NodeId) {
        let is_current = self.path.last().is_some_and(|frame| frame.node == parent);
        if self.kind(parent) != Kind::Splice && (is_current || !self.has(parent, Flags::ON_PATH)) {
            self.dissolve_splices(parent);
        }
    }

    pub(crate) fn dissolve_splices(&mut self, parent: NodeId) {
        fn flatten(tree: &Tree, items: &[NodeId], flat: &mut Vec<NodeId>) {
            for &item in items {
                if tree.kind(item) == Kind::Splice { flatten(tree, tree.elements(item), flat) } else { flat.push(item) }
            }
        }
        if !self.has(parent, Flags::SPLICED) {
            return;
        }
        self.node_mut(parent).flags -= Flags::SPLICED;
        for (position, _) in self.child_positions(parent).filter(|&(_, is_list)| is_list) {
            let items = self.items(List(self.word_at(parent, position)));
            let mut flat = Vec::with_capacity(2 * items.len());
            flatten(self, items, &mut flat);
            let list = self.list(&flat);
            self.set_word_at(parent, position, list.0);
            self.adopt_children(parent, list.0, true);
        }
    }
}
