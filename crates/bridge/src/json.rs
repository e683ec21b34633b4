//! JSON. A library's writer would not do: strings here may have lone surrogates.

use shinar_ast::literal::{needs_no_escapes, quote};
use shinar_ast::{Name, Position, Tree};

use crate::writer::{Container, Fixed, Sink};

/// Every value in it is followed by a comma, which closing an object or array takes back.
#[derive(Default)]
pub(crate) struct Json(String);

impl Json {
    pub fn finish(mut self) -> String {
        self.0.pop();
        self.0
    }

    pub fn fixed_value(&mut self, value: Fixed) {
        match value {
            Fixed::Null => self.constant(None),
            Fixed::Boolean(value) => self.constant(Some(value)),
            Fixed::Word(word) => self.0.extend(["\"", word, "\","]),
        }
    }

    fn position(&mut self, key: &'static str, position: Position) {
        self.key(key);
        self.open(Container::Object);
        for (key, value) in [("line", position.line), ("column", position.column), ("index", position.index)] {
            self.key(key);
            self.integer(value);
        }
        self.close(Container::Object);
    }
}

impl Sink for Json {
    fn key(&mut self, key: &'static str) {
        self.0.extend(["\"", key, "\":"]);
    }

    fn fixed(&mut self, key: &'static str, value: Fixed) {
        self.key(key);
        self.fixed_value(value);
    }

    fn constant(&mut self, value: Option<bool>) {
        self.json(value.map_or("null", |value| if value { "true" } else { "false" }));
    }

    fn integer(&mut self, value: u32) {
        self.json(itoa::Buffer::new().format(value));
    }

    fn string(&mut self, text: &str) {
        if needs_no_escapes(text.into()) {
            self.0.extend(["\"", text, "\","]);
        } else {
            self.json(&quote(text.chars().map(u32::from)));
        }
    }

    fn json(&mut self, json: &str) {
        self.0.extend([json, ","]);
    }

    fn open(&mut self, container: Container) {
        self.0.push(if container == Container::Array { '[' } else { '{' });
    }

    fn close(&mut self, container: Container) {
        if self.0.ends_with(',') {
            self.0.pop();
        }
        self.0.push_str(if container == Container::Array { "]," } else { "}," });
    }

    fn location(&mut self, start: Position, end: Position, filename: Option<&str>, name: Option<(&Tree, Name)>) {
        for (key, position) in [("start", start), ("end", end)] {
            self.key(key);
            self.integer(position.index);
        }
        self.key("loc");
        self.open(Container::Object);
        self.position("start", start);
        self.position("end", end);
        for (key, text) in [("filename", filename), ("identifierName", name.map(|(tree, name)| tree.names.text(name)))]
        {
            if let Some(text) = text {
                self.key(key);
                self.string(text);
            }
        }
        self.close(Container::Object);
    }
}
