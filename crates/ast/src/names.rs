//! Interned names. Two identifiers have the same text exactly when their names are the same number.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::literal::{self, is_ascii_word_part};
use crate::text::PIECE;
use crate::{Excerpt, NodeId};

/// An identifier, or the text of a literal that is not in the source. The default is the empty text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(pub(crate) u32);

impl Name {
    pub const NONE: Self = Self(0);

    /// Names are numbered densely from 0, so a `Vec` can serve as a table of them.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// A word that can never be a variable.
    #[inline]
    pub const fn is_reserved(self) -> bool {
        self.0 >= BREAK.0 && self.0 <= WITH.0
    }

    /// A word that cannot be a variable in strict code, besides those that never can.
    #[inline]
    pub const fn is_reserved_in_strict_code(self) -> bool {
        self.0 >= IMPLEMENTS.0 && self.0 <= YIELD.0
    }

    /// A word that some code may not use or declare as a variable.
    #[inline]
    pub const fn is_restricted(self) -> bool {
        self.0 <= EVAL.0
    }
}

macro_rules! known_names {
    ($($name:ident $(= $text:literal)?)*) => {
        pastey::paste! {
            #[allow(clippy::upper_case_acronyms, non_camel_case_types)]
            enum Known { None, $($name,)* }
            $(pub const $name: Name = Name(Known::$name as u32);)*
            const KNOWN: &[&str] = &[$(crate::layout::first!($($text,)? stringify!([<$name:lower>]))),*];
            const _: () = assert!(Known::None as u32 == Name::NONE.0);
        }
    };
}

known_names! {
    BREAK CASE CATCH CLASS CONST CONTINUE DEBUGGER DEFAULT DELETE DO ELSE ENUM EXPORT EXTENDS FALSE FINALLY FOR FUNCTION
    IF IMPORT IN INSTANCEOF NEW NULL RETURN SUPER SWITCH THIS THROW TRUE TRY TYPEOF VAR VOID WHILE WITH

    IMPLEMENTS INTERFACE LET PACKAGE PRIVATE PROTECTED PUBLIC STATIC YIELD

    AWAIT ARGUMENTS EVAL

    ABSTRACT ACCESSOR ANY AS ASSERT ASSERTS ASYNC BIGINT BOOLEAN CONSTRUCTOR DECLARE DEFER FROM GET GLOBAL INFER INTRINSIC
    IS KEYOF META MODULE NAMESPACE NEVER NUMBER OBJECT OF OPAQUE OUT OVERRIDE PROTOTYPE READONLY REQUIRE SATISFIES SET SOURCE
    STRING SYMBOL TARGET TYPE UNDEFINED UNIQUE UNKNOWN USING PROTO = "__proto__" CHILDREN KEY REF
    BOOL EMPTY MIXED
    ZERO = "0" JSX_SELF = "__self" JSX_SOURCE = "__source"
}

/// How much of a name is kept in its entry. Most names are no longer, and are compared without a look at their text.
pub const HEAD_BYTES: usize = 16;

/// A name up to this length is covered by its head and as many bytes at its end, so no loop has to read it.
const HEAD_AND_TAIL_BYTES: usize = 2 * HEAD_BYTES;

/// Lets an [`Excerpt`] read even the last name in one piece.
const SLACK: &str = "                                ";
const _: () = assert!(SLACK.len() == PIECE);

#[derive(Clone, Copy, Default)]
struct Entry {
    head: [u64; 2],
    start: u32,
    len: u32,
    last_mention: NodeId,
    /// Where the name is in the hash table, for `reset`. It is out of date once the table has grown.
    bucket: u16,
    declarations: u16,
}

impl Entry {
    /// A literal has no head, and is in no bucket.
    fn is_literal(&self) -> bool {
        self.head == [0; 2]
    }
}

/// What a fresh name is to look like.
#[derive(Clone, Copy)]
pub enum Hint<'a> {
    Text(&'a str),
    Name(Name),
}

impl<'a, T: AsRef<str> + ?Sized> From<&'a T> for Hint<'a> {
    fn from(text: &'a T) -> Self {
        Self::Text(text.as_ref())
    }
}

impl From<Name> for Hint<'_> {
    fn from(name: Name) -> Self {
        Self::Name(name)
    }
}

/// The names of one file.
#[derive(Clone)]
pub struct Names {
    /// Open addressing; 0 is a free bucket.
    buckets: Vec<u32>,
    /// How many bits of a hash are not needed to pick a bucket.
    shift: u32,
    entries: Vec<Entry>,
    /// All the names, and [`SLACK`].
    text: String,
    /// The last number that made each stem a fresh name.
    counters: FxHashMap<Name, u32>,
    /// The fresh name that is being tried.
    draft: String,
}

static INITIAL: LazyLock<Names> = LazyLock::new(|| {
    let mut names = Names {
        buckets: vec![0; 1 << 12],
        shift: u32::BITS - 12,
        entries: vec![Entry::default()],
        text: SLACK.into(),
        counters: FxHashMap::default(),
        draft: String::new(),
    };
    for text in KNOWN {
        names.intern(text);
    }
    names
});

impl Default for Names {
    fn default() -> Self {
        INITIAL.clone()
    }
}

impl Names {
    /// Forgets the names of the last file, and keeps the memory.
    pub(crate) fn reset(&mut self) {
        let known = INITIAL.count();
        // Each expression of a Vue template is parsed as a file, so clearing a few names must not copy the whole table.
        if self.buckets.len() == INITIAL.buckets.len() {
            let initial = &INITIAL.buckets;
            for entry in self.entries.drain(known..) {
                let bucket = usize::from(entry.bucket);
                self.buckets[bucket] = initial[bucket];
            }
            self.entries.copy_from_slice(&INITIAL.entries);
            self.text.truncate(INITIAL.text.len() - SLACK.len());
            self.text.push_str(SLACK);
        } else {
            self.buckets.clone_from(&INITIAL.buckets);
            self.shift = INITIAL.shift;
            self.entries.clone_from(&INITIAL.entries);
            self.text.clone_from(&INITIAL.text);
        }
        self.counters.clear();
    }

    /// One more than the greatest [`Name::index`].
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn text(&self, name: Name) -> &str {
        let Entry { start, len, .. } = self.entries[name.index()];
        &self.text[start as usize..(start + len) as usize]
    }

    #[inline(always)]
    pub fn excerpt(&self, name: Name) -> Excerpt<'_> {
        let Entry { start, len, .. } = self.entries[name.index()];
        Excerpt::new(&self.text[start as usize..], len as usize)
    }

    /// [`literal::is_es5_identifier_name`], which most names pass without a look at their text.
    #[inline]
    pub fn is_es5_identifier(&self, name: Name) -> bool {
        let Entry { head: [low, high], len, .. } = self.entries[name.index()];
        let word = is_ascii_word_part((u128::from(high) << 64 | u128::from(low)).to_le_bytes().into());
        word.to_bitmask().trailing_ones() == len && low as u8 > b'9' || literal::is_es5_identifier_name(self.text(name))
    }

    pub fn intern(&mut self, text: &str) -> Name {
        if text.is_empty() {
            return Name::NONE;
        }
        let (head, hash) = head_and_hash(text);
        let found = self.probe(head, hash, |entry| self.has_text(entry, text));
        found.unwrap_or_else(|free| self.insert(free, head, text.into()))
    }

    /// [`Names::intern`] for the lexer, which has a name of 1 to 15 bytes as a number, padded with zeros.
    #[inline(always)]
    pub fn intern_short(&mut self, head: u128, text: Excerpt) -> Name {
        let head = [head as u64, (head >> 64) as u64];
        self.probe(head, hash_head(head), |_| true).unwrap_or_else(|free| self.insert(free, head, text))
    }

    /// Stores the text of a literal, which `write` appends. As nothing looks for one, each has a name of its own.
    #[inline]
    pub fn add_literal(&mut self, write: impl FnOnce(&mut String)) -> Name {
        self.append(0, [0; 2], write)
    }

    /// [`Names::add_literal`] for a name in double quotes.
    pub(crate) fn add_quoted(&mut self, name: Name) -> Name {
        let Entry { start, len, .. } = self.entries[name.index()];
        self.add_literal(|text| {
            text.push('"');
            text.extend_from_within(start as usize..(start + len) as usize);
            text.push('"');
        })
    }

    /// What [`Names::intern_short`] would give, if the first look finds it, as it mostly does.
    #[inline(always)]
    pub fn find_at_first_probe(&self, head: u128) -> Option<Name> {
        let head = [head as u64, (head >> 64) as u64];
        // A free bucket leads to the first entry, whose head is that of no word.
        let id = *self.buckets.get(self.bucket_of(hash_head(head)))?;
        (self.entries.get(id as usize)?.head == head).then_some(Name(id))
    }

    /// The name with this text, if the file has it anywhere outside strings and comments.
    pub fn find(&self, text: &str) -> Option<Name> {
        let (head, hash) = head_and_hash(text);
        self.probe(head, hash, |entry| self.has_text(entry, text)).ok()
    }

    /// A name like `_hint` or `_hint2` that the file does not have yet, so that it can neither shadow nor be shadowed.
    pub fn fresh<'a>(&mut self, hint: impl Into<Hint<'a>>) -> Name {
        self.fresh_after(hint.into())
    }

    fn fresh_after(&mut self, hint: Hint) -> Name {
        let mut text = std::mem::take(&mut self.draft);
        text.clear();
        text.push('_');
        let hint = match hint {
            Hint::Text(text) => text,
            Hint::Name(name) => self.text(name),
        };
        let hint = hint.trim_start_matches('_');
        let (word, rest) = hint.split_at(literal::ascii_word_len(hint));
        text.push_str(word);
        let mut starts_word = false;
        for character in rest.chars() {
            let fits = character.len_utf16() == 1 && literal::is_identifier_part(character);
            if fits {
                text.push(if starts_word { character.to_ascii_uppercase() } else { character });
            }
            starts_word = !fits && text.len() > 1;
        }
        text.truncate(text.trim_end_matches(|character: char| character.is_ascii_digit()).len());

        let (known, stem_len) = (self.count(), text.len());
        let stem = self.intern(&text);
        let mut name = stem;
        while name.index() < known {
            let number = self.counters.entry(stem).or_insert(1);
            *number += 1;
            text.truncate(stem_len);
            text.push_str(itoa::Buffer::new().format(*number));
            name = self.intern(&text);
        }
        self.draft = text;
        name
    }

    /// Notes that the source declares a variable of this name.
    #[inline]
    pub fn note_declaration(&mut self, name: Name) {
        let count = &mut self.entries[name.index()].declarations;
        *count = count.saturating_add(1);
    }

    /// At least as many as the source has declarations of this name, up to 65,535. It answers "can this be shadowed?"
    /// without scopes.
    pub fn declarations(&self, name: Name) -> u16 {
        self.entries[name.index()].declarations
    }

    /// See [`Tree::last_mention`](crate::Tree::last_mention).
    #[inline(always)]
    pub(crate) fn last_mention(&self, name: Name) -> NodeId {
        self.entries[name.index()].last_mention
    }

    #[inline(always)]
    pub(crate) fn set_last_mention(&mut self, name: Name, node: NodeId) {
        self.entries[name.index()].last_mention = node;
    }

    /// Whether an entry whose head is that of `text` also has the rest of it.
    #[inline(always)]
    fn has_text(&self, entry: &Entry, text: &str) -> bool {
        let stored = &self.text.as_bytes()[entry.start as usize..][..entry.len as usize];
        match text.len() {
            len if len != stored.len() => false,
            len if len <= HEAD_BYTES => true,
            len if len <= HEAD_AND_TAIL_BYTES => stored.last_chunk::<HEAD_BYTES>() == text.as_bytes().last_chunk(),
            _ => stored == text.as_bytes(),
        }
    }

    /// The hash is a product, whose high bits are mixed best.
    #[inline(always)]
    fn bucket_of(&self, hash: u32) -> usize {
        (hash >> self.shift) as usize
    }

    /// The name that matches, or else the bucket where it belongs.
    #[inline(always)]
    fn probe(&self, head: [u64; 2], hash: u32, matches: impl Fn(&Entry) -> bool) -> Result<Name, usize> {
        let mask = self.buckets.len() - 1;
        let mut bucket = self.bucket_of(hash);
        loop {
            let id = self.buckets[bucket];
            if id == 0 {
                return Err(bucket);
            }
            let entry = &self.entries[id as usize];
            if entry.head == head && matches(entry) {
                return Ok(Name(id));
            }
            bucket = (bucket + 1) & mask;
        }
    }

    #[inline(never)]
    fn insert(&mut self, bucket: usize, head: [u64; 2], text: Excerpt) -> Name {
        let name = self.append(bucket, head, |all| text.push_to(all));
        self.buckets[bucket] = name.0;
        if self.entries.len() * 4 > self.buckets.len() {
            self.grow();
        }
        name
    }

    #[inline(always)]
    fn append(&mut self, bucket: usize, head: [u64; 2], write: impl FnOnce(&mut String)) -> Name {
        let start = self.text.len() - SLACK.len();
        self.text.truncate(start);
        write(&mut self.text);
        let (start, len) = (start as u32, (self.text.len() - start) as u32);
        self.text.push_str(SLACK);
        self.entries.push(Entry { head, start, len, bucket: bucket as u16, ..Entry::default() });
        Name(self.entries.len() as u32 - 1)
    }

    #[cold]
    fn grow(&mut self) {
        let size = (self.entries.len() * 8).next_power_of_two();
        self.buckets.clear();
        self.buckets.resize(size, 0);
        self.shift = u32::BITS - size.trailing_zeros();
        for id in 1..self.entries.len() {
            let (head, hash) = head_and_hash(self.text(Name(id as u32)));
            if !self.entries[id].is_literal()
                && let Err(free) = self.probe(head, hash, |_| false)
            {
                self.buckets[free] = id as u32;
            }
        }
    }
}

#[inline(always)]
fn hash_head([low, high]: [u64; 2]) -> u32 {
    (low.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(high.wrapping_mul(0xD6E8_FEB8_6659_FD93)) >> 32) as u32
}

#[inline]
fn head_and_hash(text: &str) -> ([u64; 2], u32) {
    let bytes = text.as_bytes();
    let head = match bytes.split_first_chunk() {
        Some((&low, rest)) => [u64::from_le_bytes(low), first_eight(rest)],
        None => [first_eight(bytes), 0],
    };
    let hash = match bytes.last_chunk() {
        None => hash_head(head),
        Some(&tail) if bytes.len() <= HEAD_AND_TAIL_BYTES => {
            let tail = u128::from_le_bytes(tail);
            hash_head([tail as u64 ^ u64::from(hash_head(head)), (tail >> 64) as u64])
        }
        Some(_) => FxBuildHasher.hash_one(text) as u32,
    };
    (head, hash)
}

/// The first eight bytes as a number, padded with zeros. Overlapping reads are much faster than copying to a buffer.
#[inline(always)]
fn first_eight(bytes: &[u8]) -> u64 {
    let byte = |at: usize| u64::from(bytes[at]) << (8 * at);
    match (bytes.first_chunk(), bytes.first_chunk().zip(bytes.last_chunk())) {
        (Some(&eight), _) => u64::from_le_bytes(eight),
        (_, Some((&first, &last))) => {
            u64::from(u32::from_le_bytes(first)) | u64::from(u32::from_le_bytes(last)) << (8 * (bytes.len() - 4))
        }
        _ if bytes.is_empty() => 0,
        _ => byte(0) | byte(bytes.len() / 2) | byte(bytes.len() - 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_text_is_one_name_through_growth() {
        let mut names = Names::default();
        let texts: Vec<_> = (0..5000).map(|i| format!("{}{i}", "n".repeat(i % 40))).collect();
        let first: Vec<_> = texts.iter().map(|text| names.intern(text)).collect();
        for (text, name) in texts.iter().zip(first) {
            assert_eq!((names.find(text), names.text(name)), (Some(name), text.as_str()));
        }
        assert_eq!(names.intern("instanceof"), INSTANCEOF);
    }

    #[test]
    fn fresh_names_avoid_those_of_the_file() {
        let mut names = Names::default();
        names.intern("_ref2");
        let fresh = ["ref", "_ref7", "./my-file"].map(|hint| names.fresh(hint));
        assert_eq!(fresh.map(|name| names.text(name)), ["_ref", "_ref3", "_myFile"]);
    }
}
