//! From offsets in bytes to lines and columns.

use wide::u8x16;

/// A place as Babel reports it: lines count from 1, columns and the index from 0, in UTF-16 units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
    pub index: u32,
}

const BLOCK: u32 = u64::BITS;

/// 64 bytes of a text, with a bit for each.
#[derive(Clone, Copy)]
struct Block {
    start: Position,
    /// The last byte of each line break.
    breaks: u64,
    /// For each character, as many bits as it has more bytes than UTF-16 units.
    surplus: u64,
}

impl Block {
    /// The place behind the bytes that are in `passed`, which are the first `count`.
    #[inline(always)]
    fn after(&self, passed: u64, count: u32) -> Position {
        let breaks = self.breaks & passed;
        let (mut units, mut on_line) = (count, count + breaks.leading_zeros() - BLOCK);
        if self.surplus != 0 {
            units -= (self.surplus & passed).count_ones();
            on_line -= (self.surplus & passed).unbounded_shr(count - on_line).count_ones();
        }
        let column = std::hint::select_unpredictable(breaks == 0, self.start.column, 0) + on_line;
        Position { line: self.start.line + breaks.count_ones(), column, index: self.start.index + units }
    }
}

/// Turns byte offsets into [`Position`]s. Source maps ask for every node, so neither building it nor asking it
/// takes a branch for each line.
pub struct LineIndex {
    blocks: Vec<Block>,
    len: u32,
}

impl LineIndex {
    /// Lines end as they do in JavaScript.
    #[inline(always)]
    pub fn new(text: &str) -> Self {
        Self::build(text, true)
    }

    /// Lines end only at `\n`, as Vue counts them.
    pub fn of_line_feeds(text: &str) -> Self {
        Self::build(text, false)
    }

    #[inline(always)]
    fn build(text: &str, has_other_breaks: bool) -> Self {
        let (chunks, rest) = text.as_bytes().as_chunks::<{ BLOCK as usize }>();
        let mut last = [0; BLOCK as usize];
        last[..rest.len()].copy_from_slice(rest);
        let mut blocks = Vec::with_capacity(chunks.len() + 1);
        let mut start = Position { line: 1, column: 0, index: 0 };
        for chunk in chunks.iter().chain([&last]) {
            let vectors: [u8x16; 4] = std::array::from_fn(|part| chunk.as_chunks().0[part].into());
            let bits = |selected: [u8x16; 4]| {
                selected.iter().rev().fold(0, |bits, vector| bits << 16 | u64::from(vector.to_bitmask()))
            };
            let breaks = bits(vectors.map(|vector| vector.simd_eq(u8x16::splat(b'\n'))));
            let mut block = Block { start, breaks, surplus: 0 };
            // The highest bit of a byte outside ASCII is set already.
            let unusual = bits(vectors.map(|vector| vector.simd_eq(u8x16::splat(b'\r')) | vector));
            if unusual != 0 {
                let (breaks, surplus) = classify(text.as_bytes(), blocks.len() * BLOCK as usize, unusual);
                block.breaks |= if has_other_breaks { breaks } else { 0 };
                block.surplus = surplus;
            }
            start = block.after(u64::MAX, BLOCK);
            blocks.push(block);
        }
        Self { blocks, len: text.len() as u32 }
    }

    /// Past the end of the text, its last line goes on.
    #[inline(always)]
    pub fn position(&self, offset: u32) -> Position {
        match self.blocks.get((offset / BLOCK) as usize) {
            Some(block) => block.after((1 << (offset % BLOCK)) - 1, offset % BLOCK),
            None => self.position_beyond(offset),
        }
    }

    #[cold]
    fn position_beyond(&self, offset: u32) -> Position {
        let (end, beyond) = (self.position(self.len), offset - self.len);
        Position { column: end.column + beyond, index: end.index + beyond, ..end }
    }

    /// The offset in UTF-16 units of a byte offset.
    pub fn utf16_offset(&self, offset: u32) -> u32 {
        self.position(offset).index
    }

    /// The byte offset of an offset in UTF-16 units.
    pub fn byte_offset(&self, index: u32) -> u32 {
        let same = self.blocks.get((index / BLOCK) as usize);
        if same.is_some_and(|block| block.surplus == 0 && block.start.index == index - index % BLOCK) {
            return index;
        }
        let number = self.blocks.partition_point(|block| block.start.index <= index) - 1;
        let Block { start, mut surplus, .. } = self.blocks[number];
        let mut offset = index - start.index;
        while surplus != 0 && surplus.trailing_zeros() <= offset {
            surplus &= surplus - 1;
            offset += 1;
        }
        number as u32 * BLOCK + offset
    }

    /// The byte offset at which each line starts.
    pub fn line_starts(&self) -> Vec<u32> {
        let blocks = (0..).step_by(BLOCK as usize).zip(&self.blocks);
        let starts = blocks.flat_map(|(at, block)| set_bits(block.breaks).map(move |bit| at + bit + 1));
        std::iter::once(0).chain(starts).collect()
    }
}

/// Of the `unusual` bytes from `start` on, which are `\r` or not ASCII: those that end a line, and the surplus.
#[cold]
fn classify(text: &[u8], start: usize, unusual: u64) -> (u64, u64) {
    set_bits(unusual).fold((0, 0), |(breaks, surplus), bit| {
        let at = start + bit as usize;
        let (is_break, is_surplus) = match text[..=at] {
            [.., b'\r'] => (text.get(at + 1) != Some(&b'\n'), false),
            [.., 0xE2, 0x80, 0xA8 | 0xA9] => (true, true),
            // A character of four bytes has two units.
            [.., 0xF0..=0xFF, _] | [.., 0xC0..=0xFF] => (false, false),
            _ => (false, true),
        };
        (breaks | u64::from(is_break) << bit, surplus | u64::from(is_surplus) << bit)
    })
}

/// The numbers of the bits that are set, from the lowest up.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = std::num::NonZero::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_utf16_units_and_every_kind_of_line_break() {
        let source = "a\r\n홀😀b\u{2028}c\rd";
        let at = |text| LineIndex::new(source).position(source.find(text).unwrap() as u32);
        assert_eq!(at('b'), Position { line: 2, column: 3, index: 6 });
        assert_eq!(at('c'), Position { line: 3, column: 0, index: 8 });
        assert_eq!(at('d'), Position { line: 4, column: 0, index: 10 });
    }

    #[test]
    fn agrees_with_counting_wherever_the_blocks_end() {
        for padding in 0..70 {
            let source = " ".repeat(padding) + &"é😀\r\n홀 a\u{2029}😀😀b\n\nlong line ".repeat(9) + &"x".repeat(150);
            let index = LineIndex::new(&source);
            let mut counted = Position { line: 1, column: 0, index: 0 };
            for (offset, character) in source.char_indices() {
                assert_eq!((index.position(offset as u32), index.byte_offset(counted.index)), (counted, offset as u32));
                let units = character.len_utf16() as u32;
                counted = Position { column: counted.column + units, index: counted.index + units, ..counted };
                if matches!(character, '\n' | '\u{2029}') {
                    counted = Position { line: counted.line + 1, column: 0, ..counted };
                }
            }
            assert_eq!(index.line_starts().len(), counted.line as usize);
        }
    }
}
