//! Goes through a pattern once, and copies every atom that means the same under the flags of the output.

use super::Fault;
use super::class::with_cases;
use super::outline::Outline;
use super::reader::{Group, Reader};
use super::set::{LAST_CODE_POINT, Set};
use super::write::Writer;

bitflags::bitflags! {
    /// The flags that change what a pattern means, in the order of [`LETTERS`].
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct Mode: u8 {
        const IGNORE_CASE = 1;
        const MULTILINE = 1 << 1;
        const DOT_ALL = 1 << 2;
        const UNICODE = 1 << 3;
        const SETS = 1 << 4;
    }
}

const LETTERS: &str = "imsuv";
const LINE_TERMINATORS: &str = "\n\r\u{2028}\u{2029}";

impl Mode {
    pub fn from_flags(flags: &str) -> Self {
        Self::all()
            .iter()
            .zip(LETTERS.chars())
            .filter(|&(_, letter)| flags.contains(letter))
            .map(|(flag, _)| flag)
            .collect()
    }

    pub fn flags(self) -> impl Iterator<Item = char> {
        Self::all().iter().zip(LETTERS.chars()).filter(move |&(flag, _)| self.contains(flag)).map(|(_, letter)| letter)
    }

    pub fn is_unicode(self) -> bool {
        self.intersects(Self::UNICODE | Self::SETS)
    }
}

/// The flags before and after, and the syntax that has to go.
#[derive(Clone, Copy)]
pub(super) struct Lowering {
    pub source: Mode,
    pub target: Mode,
    pub properties: bool,
    pub names: bool,
    pub modifiers: bool,
}

/// Gives the new pattern and its flags.
pub(super) fn rewrite(pattern: &str, outline: &Outline, lowering: Lowering) -> Result<(String, Mode), Fault> {
    let attempt = |target| {
        let reader = Reader { rest: pattern, is_unicode: lowering.source.is_unicode() };
        let here = Writer { source: lowering.source, target, may_be_first: true };
        let mut rewriter = Rewriter { reader, outline, lowering, here, groups: Vec::new(), looks_behind: false };
        let mut text = String::with_capacity(pattern.len());
        while !rewriter.reader.rest.is_empty() {
            let start = rewriter.reader.rest;
            let replacement = rewriter.term()?;
            text.push_str(replacement.as_deref().unwrap_or(rewriter.reader.since(start)));
        }
        if rewriter.groups.is_empty() {
            Ok((text, target, rewriter.looks_behind))
        } else {
            Err("a group is not closed")
        }
    };
    let mut best = attempt(lowering.target)?;
    if best.2 {
        // If every `^` is modified alike, the flag can say so.
        best = attempt(lowering.target ^ Mode::MULTILINE).ok().filter(|other| !other.2).unwrap_or(best);
    }
    Ok((best.0, best.1))
}

struct Rewriter<'a> {
    reader: Reader<'a>,
    outline: &'a Outline,
    lowering: Lowering,
    here: Writer,
    /// For each open group, the state outside it.
    groups: Vec<Writer>,
    looks_behind: bool,
}

impl Rewriter<'_> {
    /// Reads one piece of the pattern, and gives what replaces it, if anything.
    fn term(&mut self) -> Result<Option<String>, Fault> {
        if self.reader.eat("(") {
            self.open_group()
        } else if self.reader.eat(")") {
            self.here = self.groups.pop().ok_or("a group is not opened")?;
            Ok(None)
        } else if self.reader.eat("|") {
            self.here.may_be_first = self.groups.last().is_none_or(|outside| outside.may_be_first);
            Ok(None)
        } else if self.reader.eat("^") {
            self.here.may_be_first = false;
            self.looks_behind |= self.differs(Mode::MULTILINE);
            Ok(self.anchor(r"(?<![^\n\r\u2028\u2029])", r"(?<![\s\S])"))
        } else if self.reader.eat("$") {
            Ok(self.anchor(r"(?![^\n\r\u2028\u2029])", r"(?![\s\S])"))
        } else if self.quantifier() || self.reader.eat(r"\b") || self.reader.eat(r"\B") {
            Ok(None)
        } else if !self.outline.names.is_empty() && self.reader.eat(r"\k<") {
            self.named_reference()
        } else if self.numbered_reference() {
            self.check_reference().map(|()| None)
        } else {
            let replacement = self.characters()?;
            self.here.may_be_first &= ["*", "?", "{0"].iter().any(|optional| self.reader.rest.starts_with(optional));
            Ok(replacement)
        }
    }

    fn differs(&self, flags: Mode) -> bool {
        (self.here.source ^ self.here.target).intersects(flags)
    }

    fn anchor(&self, of_line: &str, of_text: &str) -> Option<String> {
        let anchor = if self.here.source.contains(Mode::MULTILINE) { of_line } else { of_text };
        self.differs(Mode::MULTILINE).then(|| anchor.to_owned())
    }

    fn open_group(&mut self) -> Result<Option<String>, Fault> {
        self.groups.push(self.here);
        Ok(match self.reader.group()? {
            Group::Capturing(_) if self.lowering.names => Some("(".to_owned()),
            Group::Modifiers(added, removed) => {
                self.here.source = (self.here.source | added) - removed;
                if !self.lowering.modifiers {
                    self.here.target = (self.here.target | added) - removed;
                }
                self.lowering.modifiers.then(|| "(?:".to_owned())
            }
            _ => None,
        })
    }

    fn quantifier(&mut self) -> bool {
        let bounds = self
            .reader
            .rest
            .strip_prefix('{')
            .map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ','));
        match bounds.and_then(|rest| rest.strip_prefix('}')) {
            Some(rest) => self.reader.rest = rest,
            None => return ["*", "+", "?"].into_iter().any(|symbol| self.reader.eat(symbol)),
        }
        true
    }

    fn numbered_reference(&mut self) -> bool {
        let Some(digits) = self.reader.rest.strip_prefix('\\').filter(|digits| !digits.starts_with('0')) else {
            return false;
        };
        let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_reference =
            digits[..digits.len() - rest.len()].parse().is_ok_and(|group: usize| group <= self.outline.group_count);
        if is_reference {
            self.reader.rest = rest;
        }
        is_reference
    }

    fn named_reference(&mut self) -> Result<Option<String>, Fault> {
        self.check_reference()?;
        let name = self.reader.group_name()?;
        let (_, groups) =
            self.outline.names.iter().find(|(known, _)| *known == name).ok_or("it refers to an unknown group")?;
        // Of the groups that share a name, all but one match nothing.
        let references = groups.iter().map(|group| format!("\\{group}")).collect::<String>();
        let stands_alone = groups.len() == 1 && !self.reader.rest.starts_with(|c: char| c.is_ascii_digit());
        Ok(self.lowering.names.then(|| if stands_alone { references } else { format!("(?:{references})") }))
    }

    fn check_reference(&self) -> Result<(), Fault> {
        match self.differs(Mode::IGNORE_CASE) {
            true => Err("without modifiers, a backreference cannot ignore case where other parts do not"),
            false => Ok(()),
        }
    }

    /// Reads a character, a class, the escape of one, or a `.`.
    fn characters(&mut self) -> Result<Option<String>, Fault> {
        let (start, mode) = (self.reader.rest, self.here.source);
        let splits_pairs = mode.is_unicode() && !self.here.target.is_unicode();
        if self.reader.eat(".") {
            let excluded = Set::of_chars(if mode.contains(Mode::DOT_ALL) { "" } else { LINE_TERMINATORS });
            return Ok((splits_pairs || self.differs(Mode::DOT_ALL)).then(|| self.here.atom(&excluded.complement())));
        }
        let is_class = self.reader.eat("[");
        let set = match if is_class { Some(self.reader.class(mode)?) } else { self.reader.class_escape(mode)? } {
            Some(set) => set,
            None => self.reader.character().map(|only| with_cases(Set::of([only..=only]), mode))?,
        };

        let text = self.reader.since(start);
        let has_property = mode.is_unicode() && (text.contains(r"\p{") || text.contains(r"\P{"));
        let needs_unicode = || {
            let folds_beyond_ascii = mode.contains(Mode::IGNORE_CASE)
                && (set.contains('s'.into())
                    || set.contains('k'.into())
                    || !text.is_ascii()
                    || text.contains(r"\u")
                    || text.contains(r"\x"));
            let has_pairs =
                !set.within(0xD800..=0xDFFF).is_empty() || !set.within(0x10000..=LAST_CODE_POINT).is_empty();
            has_property
                || has_pairs
                || folds_beyond_ascii
                || text.contains(r"\u{")
                || text.chars().any(|c| c.len_utf16() > 1)
        };
        let is_rewritten = has_property && self.lowering.properties
            || self.differs(Mode::SETS)
                && (is_class || !set.strings.is_empty() || has_property && mode.contains(Mode::IGNORE_CASE))
            || self.differs(Mode::IGNORE_CASE) && (is_class || set.only_character().is_none())
            || splits_pairs && needs_unicode();
        Ok(is_rewritten.then(|| self.here.atom(&set)))
    }
}
