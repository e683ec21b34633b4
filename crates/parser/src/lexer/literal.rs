//! Strings, templates, numbers, regular expressions and JSX text. Their values are read later, and only on demand.

use shinar_ast::literal::{Escape, is, is_identifier_part, is_identifier_start, is_line_terminator};
use shinar_ast::literal::{may_break_line, read_escape};

use super::{TokenKind as T, Traits};
use crate::parser::Parser;

/// Where a literal is wrong, and why.
type Flaw = (usize, &'static str);

impl Parser<'_> {
    #[inline(never)]
    pub(super) fn read_string(&mut self, start: usize, mut traits: Traits) {
        let quote = self.text.byte(start);
        let mut at = start + 1;
        loop {
            at = self.text.find(at, |chunk| is(chunk, quote) | is(chunk, b'\\') | may_break_line(chunk));
            match self.text.byte(at) {
                byte if byte == quote => return self.set_token(T::String, start, at + 1, traits),
                b'\\' => {
                    let (escape, len) = read_escape(self.text.from(at + 1));
                    match escape {
                        Escape::Invalid if len > 0 => return self.set_invalid(at, "Invalid escape sequence."),
                        Escape::Braced(_) => traits |= Traits::MODERN,
                        Escape::Legacy(_) => traits |= Traits::LEGACY,
                        _ => {}
                    }
                    at += len;
                }
                0xE2 if is_line_terminator(self.text.char_at(at)) => traits |= Traits::MODERN,
                0 | 0xE2 if at < self.text.len() => {}
                _ => return self.set_invalid(start, "Unterminated string."),
            }
            at += 1;
        }
    }

    /// Reads from the `` ` `` or `}` at `start` through the next `${` or `` ` ``.
    #[inline(never)]
    pub(crate) fn read_template(&mut self, start: usize, mut traits: Traits) {
        let mut at = start + 1;
        loop {
            at = self.text.find(at, |chunk| is(chunk, b'`') | is(chunk, b'$') | is(chunk, b'\\'));
            match self.text.bytes(at) {
                [b'`', _] => return self.set_token(T::TemplateTail, start, at + 1, traits),
                [b'$', b'{'] => return self.set_token(T::TemplatePart, start, at + 2, traits),
                [b'\\', _] => {
                    let (escape, len) = read_escape(self.text.from(at + 1));
                    match escape {
                        Escape::Invalid | Escape::Legacy(_) => traits |= Traits::BAD_ESCAPE,
                        Escape::Braced(_) => traits |= Traits::MODERN,
                        _ => {}
                    }
                    at += len;
                }
                _ if at == self.text.len() => return self.set_invalid(start, "Unterminated template."),
                _ => {}
            }
            at += 1;
        }
    }

    #[inline(never)]
    pub(super) fn read_number(&mut self, start: usize, mut traits: Traits) {
        match self.scan_number(start, &mut traits) {
            Ok((kind, end)) => self.set_token(kind, start, end, traits),
            Err((at, reason)) => self.set_invalid(at, reason),
        }
    }

    #[inline(always)]
    fn scan_number(&self, start: usize, traits: &mut Traits) -> Result<(T, usize), Flaw> {
        let byte = |at| self.text.byte(at);
        let mut may_be_bigint = true;
        let mut at = match self.text.bytes(start) {
            [b'0', b'x' | b'X'] => self.scan_digits(start + 2, 16, traits)?,
            [b'0', prefix @ (b'o' | b'O' | b'b' | b'B')] => {
                *traits |= Traits::MODERN;
                self.scan_digits(start + 2, if prefix | 0x20 == b'o' { 8 } else { 2 }, traits)?
            }
            [first, second] => {
                let mut at = if first == b'.' { start } else { self.scan_digits(start, 10, traits)? };
                let is_legacy = first == b'0' && (second.is_ascii_digit() || second == b'_');
                if is_legacy && traits.contains(Traits::MODERN) {
                    return Err((start + 1, "A number that starts with 0 cannot have separators."));
                }
                traits.set(Traits::LEGACY, is_legacy);
                let integer_end = at;
                if !is_legacy || self.text.slice(start, at).contains(['8', '9']) {
                    if byte(at) == b'.' {
                        at = if byte(at + 1).is_ascii_digit() { self.scan_digits(at + 1, 10, traits)? } else { at + 1 };
                    }
                    if byte(at) | 0x20 == b'e' {
                        at = self.scan_digits(at + 1 + usize::from(matches!(byte(at + 1), b'+' | b'-')), 10, traits)?;
                    }
                }
                may_be_bigint = !is_legacy && at == integer_end;
                at
            }
        };
        let is_bigint = may_be_bigint && byte(at) == b'n';
        at += usize::from(is_bigint);
        let runs_on = match byte(at) {
            next if next.is_ascii() => next.is_ascii_alphanumeric() || matches!(next, b'_' | b'$' | b'\\'),
            _ => is_identifier_start(self.text.char_at(at)),
        };
        if runs_on {
            return Err((at, "This character cannot be part of the number, or follow it directly."));
        }
        Ok((if is_bigint { T::BigInt } else { T::Number }, at))
    }

    /// Skips one or more digits, with single `_` between them.
    #[inline(always)]
    fn scan_digits(&self, mut at: usize, radix: u32, traits: &mut Traits) -> Result<usize, Flaw> {
        let is_digit = |at| char::from(self.text.byte(at)).is_digit(radix);
        loop {
            if !is_digit(at) {
                return Err((at, "Expected a digit."));
            }
            while is_digit(at) {
                at += 1;
            }
            if self.text.byte(at) != b'_' {
                return Ok(at);
            }
            *traits |= Traits::MODERN;
            at += 1;
        }
    }

    /// Reads the current `/` or `/=` again, as the start of a regular expression.
    pub(crate) fn read_regexp(&mut self) {
        let start = self.token.start as usize;
        match self.scan_regexp(start) {
            Ok(end) => self.set_token(T::RegExp, start, end, self.token.traits),
            Err((at, reason)) => self.set_invalid(at, reason),
        }
    }

    fn scan_regexp(&self, start: usize) -> Result<usize, Flaw> {
        let (mut in_class, mut is_escaped) = (false, false);
        let mut line = self.text.from(start + 1).char_indices().take_while(|&(_, next)| !is_line_terminator(next));
        let closing = line.find(|&(_, character)| {
            let is_plain = !is_escaped;
            is_escaped = is_plain && character == '\\';
            in_class = if is_plain && matches!(character, '[' | ']') { character == '[' } else { in_class };
            is_plain && !in_class && character == '/'
        });
        let flags_start = start + 2 + closing.ok_or((start, "Unterminated regular expression."))?.0;

        let rest = self.text.from(flags_start);
        let flags = &rest[..rest.find(|next| next != '\\' && !is_identifier_part(next)).unwrap_or(rest.len())];
        for (index, flag) in flags.char_indices() {
            if !"dgimsuvy".contains(flag) || flags[..index].contains(flag) {
                return Err((flags_start + index, "Unknown or repeated flag of a regular expression."));
            }
        }
        if flags.contains('u') && flags.contains('v') {
            return Err((flags_start, "The flags `u` and `v` cannot be used together."));
        }
        Ok(flags_start + flags.len())
    }

    /// Consumes the current token, and reads what follows as the content of a JSX element.
    pub(crate) fn bump_into_jsx_children(&mut self) {
        let start = self.leave_token();
        let mut end = start;
        loop {
            end = self.text.find(end, |chunk| is(chunk, b'<') | is(chunk, b'{'));
            match self.text.byte(end) {
                0 if end < self.text.len() => end += 1,
                _ if end > start => return self.set_token(T::JsxText, start, end, Traits::empty()),
                0 => return self.set_token(T::End, start, end, Traits::empty()),
                b'<' => return self.set_token(T::Less, start, end + 1, Traits::empty()),
                _ => return self.set_token(T::OpenBrace, start, end + 1, Traits::empty()),
            }
        }
    }

    /// Consumes the `=` of a JSX attribute. A string after it has no escapes, and may span lines.
    pub(crate) fn bump_into_jsx_value(&mut self) {
        let (after_equals, comments) = (self.token.end as usize, self.tree.comments.len());
        if self.text.byte(after_equals) == b'"' {
            let end = self.text.find(after_equals + 1, |chunk| is(chunk, b'"'));
            if self.text.byte(end) == b'"' {
                self.leave_token();
                return self.set_token(T::JsxString, after_equals, end + 1, Traits::empty());
            }
        }
        self.bump();
        if !matches!(self.token.kind, T::String | T::Invalid) {
            return;
        }
        let after_trivia =
            self.tree.comments[comments..].last().map_or(after_equals, |comment| comment.span.end as usize);
        let rest = self.text.from(after_trivia).trim_start();
        let start = self.text.len() - rest.len();
        if let Some(quote) = rest.chars().next().filter(|first| matches!(first, '"' | '\'')) {
            match rest[1..].find(quote) {
                Some(len) => self.set_token(T::JsxString, start, start + len + 2, Traits::empty()),
                None => self.set_invalid(start, "Unterminated string."),
            }
        }
    }
}
