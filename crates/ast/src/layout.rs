//! Turns the schema in [`crate::node`] into kinds, shapes, accessors and layout tables.

use crate::{Field, Flags, Kind, List, Name, NodeId, Op, Symbol};

/// The words that a node holds itself. A kind with rare fields uses the last one to point at them.
pub(crate) const SLOTS: usize = 4;
pub(crate) const RARE_SLOT: usize = SLOTS - 1;
pub(crate) const MAX_RARE_FIELDS: usize = 8;
/// The position of a field that a kind does not have.
pub(crate) const ABSENT: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldType {
    Node,
    List,
    Name,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct FieldInfo {
    pub field: Field,
    /// What Babel calls the field on this kind.
    pub babel_name: &'static str,
}

/// What the schema says of a kind.
#[derive(Clone, Copy, Debug)]
pub struct KindInfo {
    /// Babel's `type`.
    pub babel_name: &'static str,
    pub fields: &'static [FieldInfo],
    /// Fields that most nodes leave empty: types and decorators.
    pub rare_fields: &'static [FieldInfo],
    /// Babel's boolean fields.
    pub flags: &'static [(Flags, &'static str)],
    /// The field in which Babel keeps the node's [`Op`].
    pub op_name: Option<&'static str>,
}

impl KindInfo {
    /// Where each field is stored: a slot, or `SLOTS` plus its index among the rare fields.
    pub(crate) const fn positions(&self) -> [u8; Field::COUNT] {
        assert!(self.fields.len() <= if self.rare_fields.is_empty() { SLOTS } else { RARE_SLOT });
        assert!(self.rare_fields.len() <= MAX_RARE_FIELDS);
        let mut positions = [ABSENT; Field::COUNT];
        let mut i = 0;
        while i < self.fields.len() {
            positions[self.fields[i].field as usize] = i as u8;
            i += 1;
        }
        i = 0;
        while i < self.rare_fields.len() {
            positions[self.rare_fields[i].field as usize] = (SLOTS + i) as u8;
            i += 1;
        }
        positions
    }

    pub(crate) const fn child_positions(&self) -> ChildPositions {
        let mut children = ChildPositions { all: 0, lists: 0 };
        let mut i = 0;
        while i < self.fields.len() + self.rare_fields.len() {
            let (position, info) = match i.checked_sub(self.fields.len()) {
                None => (i, self.fields[i]),
                Some(rare) => (SLOTS + rare, self.rare_fields[rare]),
            };
            children.all |= (matches!(info.field.field_type(), FieldType::Node | FieldType::List) as u16) << position;
            children.lists |= (matches!(info.field.field_type(), FieldType::List) as u16) << position;
            i += 1;
        }
        children
    }
}

/// The positions that hold a child or a list of children, as bit sets. Iterates as `(position, is_list)`.
#[derive(Clone, Copy)]
pub(crate) struct ChildPositions {
    pub all: u16,
    pub lists: u16,
}

impl Iterator for ChildPositions {
    type Item = (usize, bool);

    #[inline]
    fn next(&mut self) -> Option<(usize, bool)> {
        if self.all == 0 {
            return None;
        }
        let position = self.all.trailing_zeros();
        self.all &= self.all - 1;
        Some((position as usize, self.lists >> position & 1 != 0))
    }
}

/// The contents of a node to be added to a tree: one of the structs in [`crate::node`].
pub trait Shape: Sized {
    const KIND: Kind;

    #[doc(hidden)]
    fn parts(self) -> (Flags, Op, [u32; SLOTS]);

    #[inline(always)]
    fn flags(self, flags: Flags) -> With<Self> {
        With { shape: self, flags, op: None }
    }

    #[inline(always)]
    fn op(self, op: Op) -> With<Self> {
        With { shape: self, flags: Flags::empty(), op: Some(op) }
    }
}

/// A shape that [`Tree::fields`](crate::Tree::fields) can read back.
pub trait Fields: Shape {
    #[doc(hidden)]
    fn from_slots(slots: [u32; SLOTS]) -> Self;
}

/// What a slot can hold.
pub(crate) trait Word {
    fn from_word(word: u32) -> Self;
}

macro_rules! words {
    ($($type:ident)*) => {
        $(impl Word for $type {
            #[inline(always)]
            fn from_word(word: u32) -> Self { Self(word) }
        })*
    };
}
words!(NodeId List Name Symbol);

/// A shape with flags or an operator.
pub struct With<S> {
    shape: S,
    flags: Flags,
    op: Option<Op>,
}

impl<S: Shape> Shape for With<S> {
    const KIND: Kind = S::KIND;

    #[inline(always)]
    fn parts(self) -> (Flags, Op, [u32; SLOTS]) {
        let (flags, op, slots) = self.shape.parts();
        (flags | self.flags, self.op.unwrap_or(op), slots)
    }
}

#[inline(always)]
pub(crate) fn padded<const N: usize>(words: [u32; N]) -> [u32; SLOTS] {
    std::array::from_fn(|i| if i < N { words[i] } else { 0 })
}

macro_rules! first {
    ($first:expr $(, $rest:expr)?) => {
        $first
    };
}

macro_rules! fields {
    (nodes: $($node:ident)*; lists: $($list:ident)*; names: $($name:ident)*; symbols: $($symbol:ident)*;) => {
        pastey::paste! {
            /// Every field of the schema.
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub enum Field { $([<$node:camel>],)* $([<$list:camel>],)* $([<$name:camel>],)* $([<$symbol:camel>],)* }

            impl Field {
                pub(crate) const COUNT: usize = [
                    $(Self::[<$node:camel>],)* $(Self::[<$list:camel>],)* $(Self::[<$name:camel>],)* $(Self::[<$symbol:camel>],)*
                ].len();

                pub const fn field_type(self) -> FieldType {
                    match self {
                        $(Self::[<$node:camel>])|* => FieldType::Node,
                        $(Self::[<$list:camel>])|* => FieldType::List,
                        $(Self::[<$name:camel>])|* => FieldType::Name,
                        $(Self::[<$symbol:camel>])|* => FieldType::Symbol,
                    }
                }
            }

            macro_rules! type_of {
                $(($node) => { NodeId };)* $(($list) => { List };)* $(($name) => { Name };)* $(($symbol) => { Symbol };)*
            }

            /// Fields, by name. `tree.callee(node)` is for a node whose kind has that field, and panics in debug builds for
            /// any other. `tree.callee_if_any(node)` takes any node, and gives the empty value if its kind lacks the field.
            impl Tree {
                $(
                    #[inline]
                    #[cfg_attr(debug_assertions, track_caller)]
                    pub fn $node(&self, node: NodeId) -> NodeId { self.child(node, Field::[<$node:camel>]) }
                    #[inline]
                    pub fn [<$node _if_any>](&self, node: NodeId) -> NodeId { self.child_if_any(node, Field::[<$node:camel>]) }
                    #[inline]
                    pub fn [<set_ $node>](&mut self, node: NodeId, child: NodeId) {
                        self.set_child(node, Field::[<$node:camel>], child)
                    }
                )*
                $(
                    #[inline]
                    #[cfg_attr(debug_assertions, track_caller)]
                    pub fn $list(&self, node: NodeId) -> &[NodeId] { self.child_list(node, Field::[<$list:camel>]) }
                    #[inline]
                    pub fn [<$list _if_any>](&self, node: NodeId) -> &[NodeId] { self.child_list_if_any(node, Field::[<$list:camel>]) }
                    #[inline]
                    pub fn [<set_ $list>](&mut self, node: NodeId, children: &[NodeId]) {
                        let list = self.list(children);
                        self.set_child_list(node, Field::[<$list:camel>], list)
                    }
                )*
            }
        }
    };
}

macro_rules! kinds {
    ($(
        $(#[$doc:meta])*
        $kind:ident $(as $alias:ident)?
        ($($field:ident $(= $rename:literal)?),* $(; $($rare:ident $(= $rare_rename:literal)?),+)?)
        $([$($flag:ident)+])? $($op_name:literal)?;
    )*) => {
        pastey::paste! {
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub enum Kind { $($(#[$doc])* $kind,)* }

            const KINDS: &[KindInfo] = &[$(KindInfo {
                babel_name: first!($(stringify!($alias),)? stringify!($kind)),
                fields: &[$(FieldInfo {
                    field: Field::[<$field:camel>],
                    babel_name: first!($($rename,)? stringify!([<$field:lower_camel>])),
                }),*],
                rare_fields: &[$($(FieldInfo {
                    field: Field::[<$rare:camel>],
                    babel_name: first!($($rare_rename,)? stringify!([<$rare:lower_camel>])),
                }),+)?],
                flags: &[$($((Flags::$flag, stringify!([<$flag:lower:lower_camel>]))),+)?],
                op_name: first!($(Some($op_name),)? None),
            }),*];
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug)]
            pub struct $kind { $(pub $field: type_of!($field)),* }

            impl Shape for $kind {
                const KIND: Kind = Kind::$kind;

                #[inline(always)]
                fn parts(self) -> (Flags, Op, [u32; SLOTS]) {
                    (Flags::empty(), Op::None, padded([$(self.$field.0),*]))
                }
            }

            impl Fields for $kind {
                #[inline(always)]
                fn from_slots([$($field,)* ..]: [u32; SLOTS]) -> Self {
                    Self { $($field: Word::from_word($field)),* }
                }
            }
        )*

        pub(crate) static POSITIONS: [[u8; Field::COUNT]; KINDS.len()] = [$(Kind::$kind.info().positions()),*];
        pub(crate) static CHILD_POSITIONS: [ChildPositions; KINDS.len()] = [$(Kind::$kind.info().child_positions()),*];

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            pub const fn info(self) -> &'static KindInfo {
                &KINDS[self as usize]
            }
        }
    };
}

pub(crate) use {fields, first, kinds};
