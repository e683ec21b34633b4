//! Identifiers, keywords and private names.

use shinar_ast::Name;
use shinar_ast::literal::{Escape, is, is_ascii_word_part, is_identifier_part, is_identifier_start, read_escape};

use super::text::LANES;
use super::{Token, TokenKind as T, Traits};
use crate::parser::Parser;

/// By length: the bits of a 16-byte number that a word of that length covers.
static HEAD_MASKS: [u128; LANES] = {
    let mut masks = [0; LANES];
    let mut len = 0;
    while len < LANES {
        masks[len] = (1 << (8 * len)) - 1;
        len += 1;
    }
    masks
};

impl Parser<'_> {
    #[inline(always)]
    pub(super) fn read_word(&mut self, start: usize, window: &[u8; LANES], traits: Traits) {
        let len = is_ascii_word_part((*window).into()).to_bitmask().trailing_ones() as usize;
        let end = start + len;
        if len >= LANES || continues_unusually(window[len]) {
            return self.read_long_word(start, traits);
        }
        let head = u128::from_le_bytes(*window) & HEAD_MASKS[len];
        match self.tree.names.find_at_first_probe(head) {
            Some(name) => self.set_word(name, start, end, traits),
            None => self.intern_word(start, end, traits),
        }
    }

    #[inline(always)]
    fn set_word(&mut self, name: Name, start: usize, end: usize, traits: Traits) {
        self.token = Token { kind: T::of_word(name), traits, name, start: start as u32, end: end as u32 };
    }

    #[inline(never)]
    fn intern_word(&mut self, start: usize, end: usize, traits: Traits) {
        let head = u128::from_le_bytes(self.text.bytes(start)) & HEAD_MASKS[(end - start) % LANES];
        let name = self.tree.names.intern_short(head, self.text.excerpt(start, end));
        self.set_word(name, start, end, traits);
    }

    #[inline(never)]
    fn read_long_word(&mut self, start: usize, traits: Traits) {
        let end = self.text.find(start, |chunk| !is_ascii_word_part(chunk));
        if continues_unusually(self.text.byte(end)) {
            return self.read_unusual_word(T::Identifier, start, start, traits);
        }
        let name = self.tree.names.intern(self.text.slice(start, end));
        self.set_word(name, start, end, traits);
    }

    pub(super) fn read_hash(&mut self, start: usize, traits: Traits) {
        if start <= 3 && matches!(self.text.slice(0, start), "" | "\u{FEFF}") && self.text.byte(start + 1) == b'!' {
            return self.set_token(T::Hashbang, start, self.line_end(start + 2), traits);
        }
        let end = self.text.find(start + 1, |chunk| !is_ascii_word_part(chunk));
        if end == start + 1 || self.text.byte(start + 1).is_ascii_digit() || continues_unusually(self.text.byte(end)) {
            return self.read_unusual_word(T::PrivateName, start, start + 1, traits);
        }
        self.set_token(T::PrivateName, start, end, traits);
        self.token.name = self.tree.names.intern(self.text.slice(start + 1, end));
    }

    /// Reads a word that may have escapes and any Unicode.
    #[inline(never)]
    pub(super) fn read_unusual_word(&mut self, mut kind: T, start: usize, mut at: usize, mut traits: Traits) {
        let mut word = String::new();
        loop {
            let fits = if word.is_empty() { is_identifier_start } else { is_identifier_part };
            let mut character = self.text.char_at(at);
            if character == '\\' {
                let (escape, len) = read_escape(self.text.from(at + 1));
                let (b'u', Escape::CodePoint(value) | Escape::Braced(value)) = (self.text.byte(at + 1), escape) else {
                    return self.set_invalid(at, "Expected a Unicode escape, such as \\u0041.");
                };
                character = char::from_u32(value).unwrap_or_default();
                if !fits(character) {
                    return self.set_invalid(at, "This escape is not a character that a name can have.");
                }
                traits |=
                    if escape == Escape::Braced(value) { Traits::ESCAPED | Traits::MODERN } else { Traits::ESCAPED };
                at += 1 + len;
            } else if fits(character) {
                at += character.len_utf8();
            } else {
                break;
            }
            if character.len_utf16() > 1 {
                traits |= Traits::MODERN;
            }
            word.push(character);
        }
        if word.is_empty() {
            return self.set_invalid(start, "Unexpected character.");
        }
        let name = self.tree.names.intern(&word);
        if kind == T::Identifier && !traits.contains(Traits::ESCAPED) {
            kind = T::of_word(name);
        }
        self.token = Token { kind, traits, name, start: start as u32, end: at as u32 };
    }

    /// Makes the current word a JSX name, and tells whether that has dashes.
    #[inline(always)]
    pub(crate) fn extend_jsx_name(&mut self) -> bool {
        self.token.kind = T::JsxName;
        let (start, end) = (self.token.start as usize, self.token.end as usize);
        let has_dash = self.text.byte(end) == b'-';
        if has_dash {
            let ascii = self.text.find(end, |chunk| !(is_ascii_word_part(chunk) | is(chunk, b'-')));
            let rest = self.text.from(ascii);
            let end = ascii + rest.find(|next| next != '-' && !is_identifier_part(next)).unwrap_or(rest.len());
            self.token.name = self.tree.names.intern(self.text.slice(start, end));
            self.token.end = end as u32;
        }
        has_dash
    }
}

#[inline(always)]
fn continues_unusually(byte: u8) -> bool {
    byte == b'\\' || !byte.is_ascii()
}
