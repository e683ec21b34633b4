//! The binary form: a program for a stack machine, which JavaScript runs faster than it parses JSON.
//!
//! A word has an [`Instruction`] in its low 3 bits and a number in the rest. An object names its shape, which has its
//! keys and its [`Fixed`] values, and takes the other values off the stack. `js/host/decode.js` makes one constructor
//! for each shape.

use std::cell::Cell;

use shinar_ast::{Name, Position, Tree};

use crate::Options;
use crate::json::Json;
use crate::writer::{Container, Fixed, Sink};

#[derive(Clone, Copy)]
enum Instruction {
    /// Pushes an entry of the table, which starts with `null`, `false`, `true` and the name of the file.
    Value,
    Integer,
    Array,
    Object,
    /// Pushes a `loc`, from the next six words. The number is the entry for `identifierName`, or 0.
    Location,
    /// Pushes as much of the source as the number says, from where the next word says.
    Slice,
    /// Keeps the top of the stack under the number.
    Keep,
    Recall,
}

pub struct Words {
    pub words: Vec<u32>,
    /// JSON of `[values, shapes]`. A shape is a list of `key` and `key=fixed value`, with commas between them. The key
    /// `loc` brings `start` and `end` with it.
    pub table: String,
}

/// A step from one shape to a longer one: the address of a key, and that of a fixed word or the number of a constant.
type Step = [usize; 2];

/// A node of a trie. The empty shape is the first.
#[derive(Default)]
struct Shape {
    text: String,
    /// The step that last followed, with the shape that it gave. It is mostly the next too.
    last: (Step, u32),
    /// Its place in the table of this file, once an object has had it.
    number: Option<u32>,
}

#[derive(Default)]
struct Shapes {
    all: Vec<Shape>,
    steps: rustc_hash::FxHashMap<(u32, Step), u32>,
}

thread_local! {
    /// Every file has much the same.
    static SHAPES: Cell<Shapes> = Cell::default();
}

pub(crate) struct Builder {
    words: Vec<u32>,
    shapes: Shapes,
    used_shapes: Vec<u32>,
    values: Json,
    value_count: u32,
    /// By name: its entry in the table, or 0.
    entries: Vec<u32>,
    is_kept: Vec<bool>,
    /// The shape of the innermost open object, or the length of the innermost open array; and those around it.
    current: u32,
    outer: Vec<(u32, bool)>,
    is_in_array: bool,
}

impl Builder {
    pub fn new(tree: &Tree, options: &Options) -> Self {
        let mut values = Json::default();
        values.open(Container::Array);
        values.open(Container::Array);
        [None, Some(false), Some(true)].into_iter().for_each(|constant| values.constant(constant));
        match &options.source_filename {
            Some(name) => values.string(name),
            None => values.constant(None),
        }
        let mut shapes = SHAPES.take();
        shapes.all.resize_with(shapes.all.len().max(1), Shape::default);
        Self {
            words: Vec::with_capacity(tree.all_nodes().size_hint().0 * 11),
            shapes,
            used_shapes: Vec::new(),
            values,
            value_count: 4,
            entries: vec![0; tree.names.count()],
            is_kept: vec![false; tree.comments.len()],
            current: 0,
            outer: Vec::new(),
            is_in_array: false,
        }
    }

    pub fn finish(mut self) -> Words {
        self.values.close(Container::Array);
        self.values.open(Container::Array);
        for &shape in &self.used_shapes {
            let shape = &mut self.shapes.all[shape as usize];
            self.values.string(&shape.text);
            shape.number = None;
        }
        self.values.close(Container::Array);
        self.values.close(Container::Array);
        SHAPES.set(self.shapes);
        Words { words: self.words, table: self.values.finish() }
    }

    #[inline(always)]
    fn extend_shape(&mut self, key: &'static str, value: Option<Fixed>) {
        let number = match value {
            None => 0,
            Some(Fixed::Null) => 1,
            Some(Fixed::Boolean(value)) => 2 + usize::from(value),
            Some(Fixed::Word(word)) => word.as_ptr().addr() ^ word.len().rotate_right(8),
        };
        let step = [key.as_ptr().addr() ^ key.len().rotate_right(8), number];
        let (last, next) = self.shapes.all[self.current as usize].last;
        self.current = if last == step { next } else { self.look_up(step, key, value) };
    }

    #[inline(never)]
    fn look_up(&mut self, step: Step, key: &str, value: Option<Fixed>) -> u32 {
        let (Shapes { all, steps }, current) = (&mut self.shapes, self.current as usize);
        let next = *steps.entry((self.current, step)).or_insert_with(|| {
            let value = match value {
                None => String::new(),
                Some(Fixed::Null) => "=null".into(),
                Some(Fixed::Boolean(value)) => format!("={value}"),
                Some(Fixed::Word(word)) => format!("='{word}'"),
            };
            let text = [all[current].text.as_str(), if current == 0 { "" } else { "," }, key, &value].concat();
            all.push(Shape { text, ..Shape::default() });
            all.len() as u32 - 1
        });
        all[current].last = (step, next);
        next
    }

    #[inline]
    fn push(&mut self, instruction: Instruction, number: u32) {
        self.words.push(number << 3 | instruction as u32);
        self.current += u32::from(self.is_in_array);
    }

    fn new_entry(&mut self) -> u32 {
        self.value_count += 1;
        self.value_count - 1
    }

    #[inline]
    fn entry_of(&mut self, name: Name, text: &str) -> u32 {
        if self.entries[name.index()] == 0 {
            self.values.string(text);
            self.entries[name.index()] = self.new_entry();
        }
        self.entries[name.index()]
    }
}

impl Sink for Builder {
    #[inline]
    fn key(&mut self, key: &'static str) {
        self.extend_shape(key, None);
    }

    #[inline]
    fn fixed(&mut self, key: &'static str, value: Fixed) {
        self.extend_shape(key, Some(value));
    }

    fn constant(&mut self, value: Option<bool>) {
        self.push(Instruction::Value, value.map_or(0, |value| 1 + u32::from(value)));
    }

    fn integer(&mut self, value: u32) {
        self.push(Instruction::Integer, value);
    }

    fn string(&mut self, text: &str) {
        self.values.string(text);
        let entry = self.new_entry();
        self.push(Instruction::Value, entry);
    }

    #[inline]
    fn name(&mut self, name: Name, text: &str) {
        let entry = self.entry_of(name, text);
        self.push(Instruction::Value, entry);
    }

    fn slice(&mut self, [start, end]: [u32; 2], _: &str) {
        self.push(Instruction::Slice, end - start);
        self.words.push(start);
    }

    fn recall(&mut self, number: usize) -> bool {
        if self.is_kept[number] {
            self.push(Instruction::Recall, number as u32);
        }
        self.is_kept[number]
    }

    fn keep(&mut self, number: usize) {
        self.is_kept[number] = true;
        self.words.push((number as u32) << 3 | Instruction::Keep as u32);
    }

    fn json(&mut self, json: &str) {
        self.values.json(json);
        let entry = self.new_entry();
        self.push(Instruction::Value, entry);
    }

    #[inline]
    fn open(&mut self, container: Container) {
        self.outer.push((self.current, self.is_in_array));
        (self.current, self.is_in_array) = (0, container == Container::Array);
    }

    #[inline]
    fn close(&mut self, container: Container) {
        let inner = self.current;
        (self.current, self.is_in_array) = self.outer.pop().unwrap_or_default();
        if container == Container::Array {
            return self.push(Instruction::Array, inner);
        }
        let number = *self.shapes.all[inner as usize].number.get_or_insert_with(|| {
            self.used_shapes.push(inner);
            self.used_shapes.len() as u32 - 1
        });
        self.push(Instruction::Object, number);
    }

    #[inline]
    fn location(&mut self, start: Position, end: Position, _: Option<&str>, name: Option<(Name, &str)>) {
        self.key("loc");
        let entry = name.map_or(0, |(name, text)| self.entry_of(name, text));
        let instruction = entry << 3 | Instruction::Location as u32;
        self.words.extend([instruction, start.line, start.column, start.index, end.line, end.column, end.index]);
    }
}
