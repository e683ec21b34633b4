//! JSON of a third of the size, for the explorer, which gets it on every keystroke.
//!
//! An object is an array of its values and then the number of its shape; no list ends in a number. A shape has a
//! `[key]` for each of those values, and a `[key, value]` for each that its objects share. There is no `loc`.

use shinar_ast::{Name, Position, Tree};

use crate::json::Json;
use crate::writer::{Container, Fixed, Sink};

type Field = (&'static str, Option<Fixed>);

/// A node of a trie. The empty shape is the first.
#[derive(Default)]
struct Shape {
    fields: Vec<Field>,
    /// The fields that have followed these, each with the shape that it gives.
    next: Vec<(Field, u32)>,
}

pub(crate) struct Packed {
    json: Json,
    shapes: Vec<Shape>,
    /// The shape so far of the innermost open object, and those around it.
    current: u32,
    outer: Vec<u32>,
}

impl Packed {
    pub fn new() -> Self {
        let mut json = Json::default();
        json.open(Container::Array);
        Self { json, shapes: vec![Shape::default()], current: 0, outer: Vec::new() }
    }

    /// `[value, shapes]`
    pub fn finish(self) -> String {
        let mut json = self.json;
        json.open(Container::Array);
        for shape in &self.shapes {
            json.open(Container::Array);
            for &(key, value) in &shape.fields {
                json.open(Container::Array);
                json.string(key);
                value.into_iter().for_each(|value| json.fixed_value(value));
                json.close(Container::Array);
            }
            json.close(Container::Array);
        }
        json.close(Container::Array);
        json.close(Container::Array);
        json.finish()
    }

    fn follow(&mut self, field: Field) {
        let (new, shape) = (self.shapes.len() as u32, &mut self.shapes[self.current as usize]);
        self.current = shape.next.iter().find(|(other, _)| *other == field).map_or(new, |&(_, known)| known);
        if self.current == new {
            shape.next.push((field, new));
            let fields = [&shape.fields[..], &[field]].concat();
            self.shapes.push(Shape { fields, next: Vec::new() });
        }
    }
}

impl Sink for Packed {
    fn key(&mut self, key: &'static str) {
        self.follow((key, None));
    }

    fn fixed(&mut self, key: &'static str, value: Fixed) {
        self.follow((key, Some(value)));
    }

    fn constant(&mut self, value: Option<bool>) {
        self.json.constant(value);
    }

    fn integer(&mut self, value: u32) {
        self.json.integer(value);
    }

    fn string(&mut self, text: &str) {
        self.json.string(text);
    }

    fn json(&mut self, json: &str) {
        self.json.json(json);
    }

    fn open(&mut self, _: Container) {
        self.outer.push(std::mem::take(&mut self.current));
        self.json.open(Container::Array);
    }

    fn close(&mut self, container: Container) {
        if container != Container::Array {
            self.json.integer(self.current);
        }
        self.json.close(Container::Array);
        self.current = self.outer.pop().unwrap_or_default();
    }

    fn location(&mut self, start: Position, end: Position, _: Option<&str>, _: Option<(&Tree, Name)>) {
        for (key, position) in [("start", start), ("end", end)] {
            self.key(key);
            self.integer(position.index);
        }
    }
}
