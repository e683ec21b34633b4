//! Reads character classes and their escapes into sets. Where case is ignored, a set has every case of its letters.

use shinar_ast::literal::{is_line_terminator, is_whitespace};

use super::reader::Reader;
use super::rewrite::Mode;
use super::set::Set;
use super::{Fault, unicode};

pub(super) fn with_cases(set: Set, mode: Mode) -> Set {
    if mode.contains(Mode::IGNORE_CASE) { unicode::with_other_cases(&set, mode.is_unicode()) } else { set }
}

impl Reader<'_> {
    /// Reads on from a `[`.
    pub fn class(&mut self, mode: Mode) -> Result<Set, Fault> {
        let is_negated = self.eat("^");
        let (mut ranges, mut operands) = (Vec::new(), Vec::new());
        let has_operators = mode.contains(Mode::SETS);
        while !self.eat("]") {
            let operation = match has_operators {
                true if self.eat("&&") => Set::intersection,
                true if self.eat("--") => Set::difference,
                _ => {
                    match self.nested_set(mode)? {
                        Some(set) => operands.push(set),
                        None => self.range(mode, &mut ranges)?,
                    }
                    continue;
                }
            };
            let left = gather(&std::mem::take(&mut ranges), &operands, mode);
            let right = match self.nested_set(mode)? {
                Some(set) => set,
                None => self.character().map(|only| with_cases(Set::of([only..=only]), mode))?,
            };
            operands = vec![operation(&left, &right)];
        }
        let set = gather(&ranges, &operands, mode);
        match is_negated {
            true if !set.strings.is_empty() => Err("a negated class may match strings"),
            true => Ok(set.complement()),
            false => Ok(set),
        }
    }

    /// Reads `a` or `a-z`.
    fn range(&mut self, mode: Mode, ranges: &mut Vec<(u32, u32)>) -> Result<(), Fault> {
        let first = self.character()?;
        let ends_here = |after: &str| {
            after.starts_with(']')
                || mode.contains(Mode::SETS) && after.starts_with('-')
                || class_escape_letter(after, mode).is_some()
        };
        let is_range = self.rest.strip_prefix('-').is_some_and(|after| !ends_here(after)) && self.eat("-");
        let last = if is_range { self.character()? } else { first };
        if first > last {
            return Err("a range is out of order");
        }
        match char::from_u32(first).filter(|_| first > 0xFFFF && !mode.is_unicode()) {
            Some(pair) => ranges.extend(pair.encode_utf16(&mut [0; 2]).iter().map(|&unit| (unit.into(), unit.into()))),
            None => ranges.push((first, last)),
        }
        Ok(())
    }

    fn nested_set(&mut self, mode: Mode) -> Result<Option<Set>, Fault> {
        if mode.contains(Mode::SETS) && self.eat("[") {
            self.class(mode).map(Some)
        } else if mode.contains(Mode::SETS) && self.eat("\\q{") {
            self.strings().map(|set| Some(with_cases(set, mode)))
        } else {
            self.class_escape(mode)
        }
    }

    fn strings(&mut self) -> Result<Set, Fault> {
        let (mut strings, mut string) = (Vec::new(), Vec::new());
        while !self.eat("}") {
            if self.eat("|") { strings.push(std::mem::take(&mut string)) } else { string.push(self.character()?) }
        }
        Ok(Set::of_strings(strings.into_iter().chain([string])))
    }

    /// Reads `\d`, `\P{L}` or the like, if one is next.
    pub fn class_escape(&mut self, mode: Mode) -> Result<Option<Set>, Fault> {
        let Some(letter) = class_escape_letter(self.rest, mode) else { return Ok(None) };
        self.rest = &self.rest[2..];
        let set = match letter.to_ascii_lowercase() {
            b'd' => Set::of([0x30..=0x39]),
            b'w' => Set::of([0x30..=0x39, 0x41..=0x5A, 0x5F..=0x5F, 0x61..=0x7A]),
            b's' => {
                let candidates = ('\t'..='\u{3000}').chain(['\u{FEFF}']);
                Set::of_chars(&candidates.filter(|&c| is_whitespace(c) || is_line_terminator(c)).collect::<String>())
            }
            _ => {
                let name = self.until('}')?.strip_prefix('{');
                let set = name.and_then(unicode::property).ok_or("it names an unknown Unicode property")?;
                if !set.strings.is_empty() && (letter == b'P' || !mode.contains(Mode::SETS)) {
                    return Err("a property of strings needs the flag v, and cannot be negated");
                }
                set
            }
        };
        Ok(Some(match letter {
            b'P' if !mode.contains(Mode::SETS) => with_cases(set.complement(), mode),
            b'A'..=b'Z' => with_cases(set, mode).complement(),
            _ => with_cases(set, mode),
        }))
    }
}

fn class_escape_letter(text: &str, mode: Mode) -> Option<u8> {
    match *text.as_bytes() {
        [b'\\', letter @ (b'd' | b'D' | b's' | b'S' | b'w' | b'W'), ..] => Some(letter),
        [b'\\', letter @ (b'p' | b'P'), ..] if mode.is_unicode() => Some(letter),
        _ => None,
    }
}

fn gather(ranges: &[(u32, u32)], operands: &[Set], mode: Mode) -> Set {
    let characters = with_cases(Set::of(ranges.iter().map(|&(first, last)| first..=last)), mode);
    Set::union(&operands.iter().chain([&characters]).collect::<Vec<_>>())
}
