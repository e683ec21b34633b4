//! The small parts of a pattern's grammar: characters, escapes and the openings of groups.

use shinar_ast::literal::{Escape, read_escape};

use super::Fault;
use super::rewrite::Mode;

pub(super) struct Reader<'a> {
    pub rest: &'a str,
    pub is_unicode: bool,
}

/// What follows a `(`.
pub(super) enum Group {
    Capturing(Option<String>),
    /// The flags that it adds and removes.
    Modifiers(Mode, Mode),
    Other,
}

impl<'a> Reader<'a> {
    pub fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    pub fn next_char(&mut self) -> Result<char, Fault> {
        let character = self.rest.chars().next().ok_or("it ends too early")?;
        self.rest = &self.rest[character.len_utf8()..];
        Ok(character)
    }

    /// What has been read since `start` was the rest.
    pub fn since(&self, start: &'a str) -> &'a str {
        &start[..start.len() - self.rest.len()]
    }

    /// The text before `end`, which is skipped.
    pub fn until(&mut self, end: char) -> Result<&'a str, Fault> {
        let (text, rest) = self.rest.split_once(end).ok_or("a bracket is not closed")?;
        self.rest = rest;
        Ok(text)
    }

    pub fn group(&mut self) -> Result<Group, Fault> {
        if !self.eat("?") {
            Ok(Group::Capturing(None))
        } else if [":", "=", "!", "<=", "<!"].into_iter().any(|opening| self.eat(opening)) {
            Ok(Group::Other)
        } else if self.eat("<") {
            Ok(Group::Capturing(Some(self.group_name()?)))
        } else {
            let flags = self.until(':')?;
            let (added, removed) = flags.split_once('-').unwrap_or((flags, ""));
            let is_valid = added.chars().chain(removed.chars()).all(|flag| "ims".contains(flag));
            is_valid
                .then(|| Group::Modifiers(Mode::from_flags(added), Mode::from_flags(removed)))
                .ok_or("a group is invalid")
        }
    }

    /// Reads on from a `<`.
    pub fn group_name(&mut self) -> Result<String, Fault> {
        let name = shinar_ast::literal::unescape(self.until('>')?, false);
        name.and_then(|name| name.as_str().map(str::to_owned)).ok_or("the name of a group is invalid")
    }

    /// One character, which may be escaped.
    pub fn character(&mut self) -> Result<u32, Fault> {
        if !self.eat("\\") {
            return self.next_char().map(u32::from);
        }
        if let [b'c', letter, ..] = *self.rest.as_bytes() {
            if !letter.is_ascii_alphabetic() {
                return Ok('\\'.into());
            }
            self.rest = &self.rest[2..];
            return Ok(u32::from(letter % 32));
        }
        let (value, len) = match read_escape(self.rest) {
            (Escape::Braced(value), len) if self.is_unicode => (value, len),
            (Escape::CodePoint(value) | Escape::Legacy(value), len) => (value, len),
            _ if self.is_unicode => return Err("an escape is invalid"),
            _ => return self.next_char().map(u32::from),
        };
        let is_lead = self.is_unicode && (0xD800..0xDC00).contains(&value) && !self.rest.starts_with("u{");
        self.rest = &self.rest[len..];
        match self.rest.strip_prefix('\\').filter(|_| is_lead).map(read_escape) {
            Some((Escape::CodePoint(trail @ 0xDC00..0xE000), len)) => {
                self.rest = &self.rest[1 + len..];
                Ok(0x10000 + ((value - 0xD800) << 10) + (trail - 0xDC00))
            }
            _ => Ok(value),
        }
    }
}
