//! Spells a set as one atom of a pattern.

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::class::with_cases;
use super::rewrite::Mode;
use super::set::{LAST_CODE_POINT, Set};

const LEADS: RangeInclusive<u32> = 0xD800..=0xDBFF;
const TRAILS: RangeInclusive<u32> = 0xDC00..=0xDFFF;

#[derive(Clone, Copy)]
pub(super) struct Writer {
    /// The flags that hold in the source at this point, and those of the output.
    pub source: Mode,
    pub target: Mode,
    /// Whether a match may start here, and so in the middle of a surrogate pair.
    pub may_be_first: bool,
}

impl Writer {
    pub fn atom(self, set: &Set) -> String {
        let mut strings: Vec<_> = set.strings.iter().filter(|string| !string.is_empty()).collect();
        strings.sort_by_key(|string| std::cmp::Reverse(string.len()));
        let mut alternatives: Vec<_> = strings.into_iter().map(|string| self.string(string)).collect();
        let splits_pairs = self.source.is_unicode() && !self.target.is_unicode();
        if splits_pairs {
            self.add_code_units(set, &mut alternatives);
        } else {
            let last = if self.target.is_unicode() { LAST_CODE_POINT } else { 0xFFFF };
            alternatives.push(class(&set.within(0..=last), last));
        }
        alternatives.extend(set.strings.contains(&Vec::new()).then(String::new));

        let is_one_unit = || set.within(0xD800..=0xDFFF).is_empty() && set.within(0x10000..=LAST_CODE_POINT).is_empty();
        match alternatives.as_mut_slice() {
            [] => "[]".to_owned(),
            [only] if set.strings.is_empty() && (!splits_pairs || is_one_unit()) => std::mem::take(only),
            _ => format!("(?:{})", alternatives.join("|")),
        }
    }

    fn string(self, string: &[u32]) -> String {
        let spell = |&character: &u32| {
            let set = with_cases(Set::of([character..=character]), self.source);
            match set.only_character().filter(|&only| only > 0xFFFF && !self.target.is_unicode()) {
                Some(only) => format!("\\u{:X}\\u{:X}", lead_of(only), trail_of(only)),
                None => self.atom(&set),
            }
        };
        string.iter().map(spell).collect()
    }

    fn add_code_units(self, set: &Set, alternatives: &mut Vec<String>) {
        let (leads, trails) = (set.within(LEADS), set.within(TRAILS));
        let guards_trails = self.may_be_first && !trails.is_empty();
        let guarded = Set::of([*LEADS.start()..=if guards_trails { *TRAILS.end() } else { *LEADS.end() }]);
        let units = set.within(0..=0xFFFF).difference(&guarded);
        if !units.is_empty() {
            alternatives.push(class(&units, 0xFFFF));
        }
        alternatives.extend(pairs(set).iter().map(|(leads, trails)| class(leads, 0xFFFF) + &class(trails, 0xFFFF)));
        if !leads.is_empty() {
            alternatives.push(class(&leads, 0xFFFF) + r"(?![\uDC00-\uDFFF])");
        }
        if guards_trails {
            alternatives.push(format!(r"(?:^|[^\uD800-\uDBFF]){}", class(&trails, 0xFFFF)));
        }
    }
}

fn lead_of(character: u32) -> u32 {
    LEADS.start() + ((character - 0x10000) >> 10)
}

fn trail_of(character: u32) -> u32 {
    TRAILS.start() + (character & 0x3FF)
}

/// The astral characters of a set, as sets of lead surrogates that share a set of trail surrogates.
fn pairs(set: &Set) -> Vec<(Set, Set)> {
    let mut pieces = Vec::new();
    for (first, last) in set.within(0x10000..=LAST_CODE_POINT).ranges().map(RangeInclusive::into_inner) {
        let piece = |block: u32| {
            (lead_of(block << 10), trail_of(first.max(block << 10))..=trail_of(last.min(block << 10 | 0x3FF)))
        };
        pieces.extend((first >> 10..=last >> 10).map(piece));
    }
    let mut groups: Vec<(Vec<_>, Set)> = Vec::new();
    for block in pieces.chunk_by(|a, b| a.0 == b.0) {
        let (lead, trails) = (block[0].0, Set::of(block.iter().map(|(_, trails)| trails.clone())));
        match groups.iter_mut().rfind(|(_, known)| *known == trails) {
            Some((leads, _)) => leads.push(lead..=lead),
            None => groups.push((vec![lead..=lead], trails)),
        }
    }
    groups.into_iter().map(|(leads, trails)| (Set::of(leads), trails)).collect()
}

/// `last` is the greatest character that the pattern knows.
fn class(set: &Set, last: u32) -> String {
    let mut text = String::new();
    // With the flag `u`, the escapes of two surrogates would join.
    let push = |text: &mut String, character: u32| {
        _ = match char::from_u32(character) {
            Some(plain) if plain.is_ascii_alphanumeric() || plain == '_' => write!(text, "{plain}"),
            Some('\n') => write!(text, "\\n"),
            Some('\r') => write!(text, "\\r"),
            Some(..='\u{FF}') => write!(text, "\\x{character:02X}"),
            Some(..='\u{FFFF}') => write!(text, "\\u{character:04X}"),
            None if last == 0xFFFF => write!(text, "\\u{character:04X}"),
            _ => write!(text, "\\u{{{character:X}}}"),
        }
    };
    match set.only_character() {
        // A bare digit could lengthen a backreference before it.
        Some(only) if !(0x30..=0x39).contains(&only) => {
            push(&mut text, only);
            return text;
        }
        _ => {}
    }
    let others = set.complement().within(0..=last);
    if others.is_empty() {
        return r"[\s\S]".to_owned();
    }
    let is_negated = set.contains(0) && set.contains(last);
    text.push_str(if is_negated { "[^" } else { "[" });
    for (first, last) in if is_negated { &others } else { set }.ranges().map(RangeInclusive::into_inner) {
        push(&mut text, first);
        if last > first {
            text.push_str(if last > first + 1 { "-" } else { "" });
            push(&mut text, last);
        }
    }
    text + "]"
}
