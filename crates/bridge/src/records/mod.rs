//! The binary form of Babel's objects, which `js/tree/records.js` reads.
//!
//! Each object is one record, and comes after the objects that it holds. Objects are numbered from 1 in that order, and
//! 0 stands for `null`. A record starts with the number of its shape times two, plus one if it mirrors a node of the
//! native tree. Then it has a word for each property whose value the shape does not fix. A list is a record too: the
//! complement of its length, and then the numbers of its items.
//!
//! A shape is a text, with a comma after each of these parts:
//!
//! | Part | Words | Meaning |
//! |---|---|---|
//! | `key=value` | 0 | A fixed value, in JavaScript |
//! | `key:object` | 1 | The number of an object |
//! | `key:list` | 1 | How far before the record the list starts |
//! | `key:value` | 1 | An entry of the table of values |
//! | `key:bigint` | 1 | The same, which has the digits of a BigInt |
//! | `key:integer` | 1 | The value itself |
//! | `key{` and `}` | 0 | The parts between them make an inner object |
//! | `loc` | 7 | Line, column and index of the start and of the end, and the entry for `identifierName` |
//! | `range` | 0 | The two indexes again |

mod shortcut;

use std::cell::Cell;

use shinar_ast::{Name, NodeId, Position, Tree};

use crate::json::Json;
use crate::mirror::Numbers;
use crate::writer::{Container, Fixed, Sink, Writer};

/// What crosses to JavaScript at one time.
#[derive(Default)]
pub struct Records {
    /// First the number of the root, and where each of these sections ends:
    ///
    /// 1. The records.
    /// 2. The values that are slices of the source, each as its entry, its start and its end.
    /// 3. The objects that have changed, each as its number and that of an object which shows its new state.
    /// 4. The objects whose nodes have left the native tree.
    /// 5. The new nodes of a wanted kind.
    /// 6. By object: the number of its parent, or 0.
    pub words: Vec<u32>,
    /// JSON of `[values, shapes]`. Both lists go on from those that JavaScript has.
    pub table: String,
}

const HEADER_WORDS: usize = 7;

/// What a property adds to a shape.
#[derive(Clone, Copy)]
enum Slot {
    Fixed(Fixed),
    /// The text that follows the key.
    Open(&'static str),
}

impl Slot {
    /// A number that stands for the slot. All its texts are static, so their addresses tell them apart.
    #[inline(always)]
    fn identity(self) -> u64 {
        match self {
            Slot::Fixed(Fixed::Null) => 0,
            Slot::Fixed(Fixed::Boolean(value)) => 1 + u64::from(value),
            Slot::Fixed(Fixed::Word(word)) => address(word),
            Slot::Open(text) => !address(text),
        }
    }
}

#[inline(always)]
fn address(text: &'static str) -> u64 {
    text.as_ptr().addr() as u64 ^ (text.len() as u64).rotate_right(8)
}

fn text_of(parts: &[(&str, Slot)]) -> String {
    let part = |&(key, slot): &(&str, Slot)| match slot {
        Slot::Fixed(Fixed::Null) => format!("{key}=null,"),
        Slot::Fixed(Fixed::Boolean(value)) => format!("{key}={value},"),
        Slot::Fixed(Fixed::Word(word)) => format!("{key}='{word}',"),
        Slot::Open(text) => format!("{key}{text},"),
    };
    parts.iter().map(part).collect()
}

#[derive(Default)]
struct Shapes {
    /// By number.
    texts: Vec<String>,
    /// By the hash of a shape's parts. There are only some thousands of shapes, so 64 bits tell them apart.
    numbers: rustc_hash::FxHashMap<u64, u32>,
    /// By the head of a node: the first word of its record, if [`shortcut`] can write the rest.
    by_head: rustc_hash::FxHashMap<u64, Option<u32>>,
}

thread_local! {
    /// Every file has much the same shapes, so they keep their numbers.
    static SHAPES: Cell<Shapes> = Cell::default();
}

/// An object or list that is being written.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// Of its parts so far.
    hash: u64,
    /// Where its words start in [`Builder::pending`].
    start: u32,
    /// Where its parts start in [`Builder::parts`].
    first_part: u32,
    /// The key of the property whose value comes next, or nothing in a list.
    key: Option<&'static str>,
}

pub(crate) struct Builder<'a> {
    pub numbers: &'a mut Numbers,
    /// If the tree that is written is only a view: by node, the one of the native tree that it stands for.
    pub twins: Option<&'a [NodeId]>,
    pub changed: Vec<[u32; 2]>,
    words: Vec<u32>,
    /// The words of the open objects and lists, and the places among them that point at a list.
    pending: Vec<u32>,
    pending_lists: Vec<usize>,
    /// The parts of the shapes of the open objects.
    parts: Vec<(&'static str, Slot)>,
    current: Frame,
    outer: Vec<Frame>,
    last_record: usize,
    shapes: Shapes,
    values: Json,
    slices: Vec<[u32; 3]>,
    /// By name: its entry in the table, or 0.
    entries: Vec<u32>,
    /// By comment: the number of its object, or 0.
    comments: Vec<u32>,
}

impl<'a> Builder<'a> {
    pub fn new(tree: &Tree, numbers: &'a mut Numbers, mut words: Vec<u32>) -> Self {
        let mut values = Json::default();
        values.open(Container::Array);
        values.open(Container::Array);
        words.clear();
        words.resize(HEADER_WORDS, 0);
        Self {
            numbers,
            twins: None,
            changed: Vec::new(),
            words,
            pending: Vec::with_capacity(256),
            pending_lists: Vec::with_capacity(64),
            parts: Vec::with_capacity(256),
            current: Frame::default(),
            outer: Vec::with_capacity(64),
            last_record: 0,
            shapes: SHAPES.take(),
            values,
            slices: Vec::new(),
            entries: vec![0; tree.names.count()],
            comments: vec![0; tree.comments.len()],
        }
    }

    /// The number of the object that was written last outside any other.
    pub fn take_last(&mut self) -> u32 {
        self.pending.pop().unwrap_or_default()
    }

    /// `known_shapes` is how many shapes JavaScript has been told of.
    pub fn finish(mut self, root: u32, [forgotten, wanted, parents]: [&[u32]; 3], known_shapes: usize) -> Records {
        self.values.close(Container::Array);
        self.values.open(Container::Array);
        self.shapes.texts.iter().skip(known_shapes).for_each(|text| self.values.string(text));
        self.values.close(Container::Array);
        self.values.close(Container::Array);
        SHAPES.set(self.shapes);
        self.words[0] = root;
        let sections = [&[], self.slices.as_flattened(), self.changed.as_flattened(), forgotten, wanted, parents];
        for (at, section) in (1..).zip(sections) {
            self.words.extend_from_slice(section);
            self.words[at] = self.words.len() as u32;
        }
        Records { words: self.words, table: self.values.finish() }
    }

    #[inline(always)]
    fn extend_shape(&mut self, key: &'static str, slot: Slot) {
        let step = address(key).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ slot.identity();
        let product = u128::from(self.current.hash ^ step) * 0xd6e8_feb8_6659_fd93;
        self.current.hash = product as u64 ^ (product >> 64) as u64;
        self.parts.push((key, slot));
    }

    /// Adds the value of a property, or an item to a list.
    #[inline(always)]
    fn push(&mut self, form: &'static str, word: u32) {
        if let Some(key) = self.current.key {
            self.extend_shape(key, Slot::Open(form));
        }
        self.pending.push(word);
    }

    /// The number of the object that JavaScript has for a node, or 0.
    #[inline]
    fn known_number(&self, node: NodeId) -> u32 {
        if self.twins.is_some() { 0 } else { self.numbers.of(node) }
    }

    #[inline]
    fn entry_of(&mut self, tree: &Tree, name: Name) -> u32 {
        if self.entries[name.index()] == 0 {
            self.values.string(tree.names.text(name));
            self.entries[name.index()] = self.numbers.add_value();
        }
        self.entries[name.index()]
    }

    fn push_last_value(&mut self) {
        let entry = self.numbers.add_value();
        self.push(":value", entry);
    }

    #[inline]
    fn finish_shape(&mut self, Frame { hash, first_part, .. }: Frame) -> u32 {
        let Shapes { texts, numbers, .. } = &mut self.shapes;
        let number = *numbers.entry(hash).or_insert_with(|| {
            texts.push(text_of(&self.parts[first_part as usize..]));
            texts.len() as u32 - 1
        });
        self.parts.truncate(first_part as usize);
        number
    }
}

impl Sink for Builder<'_> {
    #[inline]
    fn node_object(writer: &mut Writer<Self>, node: NodeId) {
        let number = writer.record(node);
        writer.sink.push(":object", number);
    }

    #[inline]
    fn key(&mut self, key: &'static str) {
        self.current.key = Some(key);
    }

    #[inline]
    fn fixed(&mut self, key: &'static str, value: Fixed) {
        self.extend_shape(key, Slot::Fixed(value));
    }

    #[inline]
    fn constant(&mut self, value: Option<bool>) {
        match value.zip(self.current.key) {
            Some((value, key)) => self.fixed(key, Fixed::Boolean(value)),
            None => self.push(":object", 0),
        }
    }

    fn integer(&mut self, value: u32) {
        self.push(":integer", value);
    }

    fn string(&mut self, text: &str) {
        self.values.string(text);
        self.push_last_value();
    }

    #[inline]
    fn name(&mut self, tree: &Tree, name: Name) {
        let entry = self.entry_of(tree, name);
        self.push(":value", entry);
    }

    fn slice(&mut self, [start, end]: [u32; 2], _: &str) {
        // A literal has the same text as its `value`, and again in its `extra`.
        if self.slices.last().is_none_or(|last| last[1..] != [start, end]) {
            self.values.json("0");
            self.slices.push([self.numbers.add_value(), start, end]);
        }
        self.push(":value", self.slices[self.slices.len() - 1][0]);
    }

    fn big_integer(&mut self, digits: &str) {
        self.values.string(digits);
        let entry = self.numbers.add_value();
        self.push(":bigint", entry);
    }

    fn json(&mut self, json: &str) {
        self.values.json(json);
        self.push_last_value();
    }

    fn recall_comment(&mut self, index: usize) -> bool {
        let number = self.comments[index];
        if number != 0 {
            self.push(":object", number);
        }
        number != 0
    }

    fn keep_comment(&mut self, index: usize) {
        self.comments[index] = self.numbers.last_object();
    }

    #[inline]
    fn recall_node(&mut self, node: NodeId) -> bool {
        let number = self.known_number(node);
        if number != 0 {
            self.push(":object", number);
        }
        number != 0
    }

    #[inline]
    fn keep_node(&mut self, node: NodeId) {
        let twin = self.twins.map_or(node, |twins| twins[node.index()]);
        if twin.is_some() {
            self.numbers.give_last_object_to(twin);
            self.words[self.last_record] |= 1;
        }
    }

    #[inline(always)]
    fn open(&mut self, container: Container) {
        match (container, self.current.key) {
            (Container::Inner, Some(key)) => self.extend_shape(key, Slot::Open("{")),
            _ => {
                self.outer.push(self.current);
                self.current =
                    Frame { hash: 0, start: self.pending.len() as u32, first_part: self.parts.len() as u32, key: None };
            }
        }
    }

    #[inline]
    fn close(&mut self, container: Container) {
        if container == Container::Inner {
            return self.extend_shape("", Slot::Open("}"));
        }
        let frame = std::mem::replace(&mut self.current, self.outer.pop().unwrap_or_default());
        let (at, start) = (self.words.len(), frame.start as usize);
        let head = match container {
            Container::Array => !((self.pending.len() - start) as u32),
            _ => self.finish_shape(frame) << 1,
        };
        while let Some(place) = self.pending_lists.pop_if(|place| *place >= start) {
            self.pending[place] = at as u32 - self.pending[place];
        }
        self.words.push(head);
        self.words.extend_from_slice(&self.pending[start..]);
        self.pending.truncate(start);
        if container == Container::Array {
            self.pending_lists.push(start);
            return self.push(":list", at as u32);
        }
        self.last_record = at;
        let number = self.numbers.add_object();
        self.push(":object", number);
    }

    #[inline(always)]
    fn location(&mut self, start: Position, end: Position, _: Option<&str>, name: Option<(&Tree, Name)>) {
        self.extend_shape("loc", Slot::Open(""));
        let entry = name.map_or(0, |(tree, name)| self.entry_of(tree, name));
        self.pending.extend([start.line, start.column, start.index, end.line, end.column, end.index, entry]);
    }

    fn range(&mut self, _: [u32; 2]) {
        self.extend_shape("range", Slot::Open(""));
    }
}
