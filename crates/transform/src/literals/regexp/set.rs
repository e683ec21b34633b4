//! What a character class matches.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

pub(super) const LAST_CODE_POINT: u32 = 0x10FFFF;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Set {
    /// In order, and neither overlapping nor touching.
    ranges: Vec<(u32, u32)>,
    /// Members of any other length than one, which the flag `v` allows.
    pub strings: BTreeSet<Vec<u32>>,
}

impl Set {
    pub fn of(ranges: impl IntoIterator<Item = RangeInclusive<u32>>) -> Self {
        let mut ranges: Vec<_> = ranges.into_iter().map(RangeInclusive::into_inner).collect();
        ranges.sort();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1 + 1;
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        Self { ranges, strings: BTreeSet::new() }
    }

    pub fn of_chars(characters: &str) -> Self {
        Self::of(characters.chars().map(|character| character.into()..=character.into()))
    }

    pub fn of_strings(strings: impl IntoIterator<Item = Vec<u32>>) -> Self {
        let (singles, others): (BTreeSet<_>, _) = strings.into_iter().partition(|string| string.len() == 1);
        Self { strings: others, ..Self::of(singles.iter().map(|single| single[0]..=single[0])) }
    }

    pub fn ranges(&self) -> impl Iterator<Item = RangeInclusive<u32>> {
        self.ranges.iter().map(|&(first, last)| first..=last)
    }

    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty() && self.strings.is_empty()
    }

    /// The member of a set that is one character.
    pub fn only_character(&self) -> Option<u32> {
        match *self.ranges {
            [(first, last)] if first == last && self.strings.is_empty() => Some(first),
            _ => None,
        }
    }

    pub fn contains(&self, character: u32) -> bool {
        let index = self.ranges.partition_point(|&(_, last)| last < character);
        self.ranges.get(index).is_some_and(|&(first, _)| first <= character)
    }

    pub fn union(sets: &[&Self]) -> Self {
        let strings = sets.iter().flat_map(|set| &set.strings).cloned().collect();
        Self { strings, ..Self::of(sets.iter().flat_map(|set| set.ranges())) }
    }

    pub fn complement(&self) -> Self {
        let starts = std::iter::once(0).chain(self.ranges.iter().map(|&(_, last)| last + 1));
        let ends = self.ranges.iter().map(|&(first, _)| first).chain([LAST_CODE_POINT + 1]);
        Self::of(starts.zip(ends).filter(|(start, end)| start < end).map(|(start, end)| start..=end - 1))
    }

    pub fn intersection(&self, other: &Self) -> Self {
        let characters = Self::union(&[&self.complement(), &other.complement()]).complement();
        Self { strings: &self.strings & &other.strings, ..characters }
    }

    pub fn difference(&self, other: &Self) -> Self {
        Self { strings: &self.strings - &other.strings, ..self.intersection(&other.complement()) }
    }

    /// The characters that lie in `range`.
    pub fn within(&self, range: RangeInclusive<u32>) -> Self {
        let clip = |&(first, last): &(u32, u32)| first.max(*range.start())..=last.min(*range.end());
        Self::of(self.ranges.iter().map(clip).filter(|range| !range.is_empty()))
    }
}
