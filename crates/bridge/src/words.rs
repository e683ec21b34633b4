//! The binary form: a program for a stack machine, which JavaScript runs faster than it parses JSON.
//!
//! A word has an [`Instruction`] in its low 3 bits and a number in the rest. An object names its list of keys, its
//! shape, and takes their values off the stack. `js/host/decode.js` makes one constructor for each shape.

use shinar_ast::{Names, Position};

use crate::Options;
use crate::json::Json;
use crate::writer::{Container, Sink};

#[derive(Clone, Copy)]
enum Instruction {
    /// Pushes an entry of the table, which starts with `null`, `false`, `true` and the name of the file.
    Value,
    Integer,
    Array,
    Object,
    /// Pushes `start`, `end` and `loc`, from the next six words. The number is the entry for `identifierName`, or 0.
    Location,
}

pub struct Words {
    pub words: Vec<u32>,
    /// JSON of `[values, shapes]`. A shape is its keys, with commas between them.
    pub table: String,
}

/// A list of keys, as a node of a trie. The empty list is the first.
#[derive(Default)]
struct Shape {
    keys: String,
    /// The keys that have followed these, each with the shape that it gives.
    next: Vec<(&'static str, u32)>,
    /// Its place in the table, once an object has had it.
    number: Option<u32>,
}

pub(crate) struct Builder {
    words: Vec<u32>,
    shapes: Vec<Shape>,
    used_shapes: Vec<u32>,
    values: Json,
    value_count: u32,
    strings: Names,
    /// By the name of a string: its entry in the table, or 0.
    entries: Vec<u32>,
    /// The shape of the innermost open object, or the length of the innermost open array; and those around it.
    current: u32,
    outer: Vec<(u32, bool)>,
    is_in_array: bool,
}

impl Builder {
    pub fn new(options: &Options) -> Self {
        let mut values = Json::default();
        values.open(Container::Array);
        values.open(Container::Array);
        [None, Some(false), Some(true)].into_iter().for_each(|constant| values.constant(constant));
        match &options.source_filename {
            Some(name) => values.string(name),
            None => values.constant(None),
        }
        let (shapes, strings) = (vec![Shape::default()], Names::default());
        let (words, used_shapes, entries, outer) = Default::default();
        Self {
            words,
            shapes,
            used_shapes,
            values,
            value_count: 4,
            strings,
            entries,
            current: 0,
            outer,
            is_in_array: false,
        }
    }

    pub fn finish(mut self) -> Words {
        self.values.close(Container::Array);
        self.values.open(Container::Array);
        self.used_shapes.iter().for_each(|&shape| self.values.string(&self.shapes[shape as usize].keys));
        self.values.close(Container::Array);
        self.values.close(Container::Array);
        Words { words: self.words, table: self.values.finish() }
    }

    #[cold]
    fn add_shape(&mut self, key: &'static str) -> u32 {
        let (shape, parent) = (self.shapes.len() as u32, &mut self.shapes[self.current as usize]);
        parent.next.push((key, shape));
        let keys = [parent.keys.as_str(), if self.current == 0 { "" } else { "," }, key].concat();
        self.shapes.push(Shape { keys, ..Shape::default() });
        shape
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

    fn entry_of(&mut self, text: &str) -> u32 {
        let name = self.strings.intern(text).index();
        if name >= self.entries.len() {
            self.entries.resize(self.strings.count() * 2, 0);
        }
        if self.entries[name] == 0 {
            self.values.string(text);
            self.entries[name] = self.new_entry();
        }
        self.entries[name]
    }
}

impl Sink for Builder {
    #[inline]
    fn key(&mut self, key: &'static str) {
        let known = self.shapes[self.current as usize].next.iter().find(|&&(other, _)| std::ptr::eq(other, key));
        self.current = known.map(|&(_, shape)| shape).unwrap_or_else(|| self.add_shape(key));
    }

    fn constant(&mut self, value: Option<bool>) {
        self.push(Instruction::Value, value.map_or(0, |value| 1 + u32::from(value)));
    }

    fn integer(&mut self, value: u32) {
        self.push(Instruction::Integer, value);
    }

    fn string(&mut self, text: &str) {
        let entry = self.entry_of(text);
        self.push(Instruction::Value, entry);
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
        let number = *self.shapes[inner as usize].number.get_or_insert_with(|| {
            self.used_shapes.push(inner);
            self.used_shapes.len() as u32 - 1
        });
        self.push(Instruction::Object, number);
    }

    fn location(&mut self, start: Position, end: Position, _: Option<&str>, identifier_name: Option<&str>) {
        ["start", "end", "loc"].into_iter().for_each(|key| self.key(key));
        let name = identifier_name.map_or(0, |name| self.entry_of(name));
        self.push(Instruction::Location, name);
        self.words.extend([start.line, start.column, start.index, end.line, end.column, end.index]);
    }
}
