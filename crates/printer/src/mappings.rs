//! The `mappings` of a source map with one source, as text.

use std::hint::select_unpredictable;

use shinar_ast::Position;

pub const VLQ_DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Separators are written this many at a time.
const LINES: u32 = 8;
/// Enough for those, and for five numbers of any size.
const ROOM: usize = 64;

/// For each number of one or two digits: those, and how many they are.
static SHORT_NUMBERS: [([u8; 2], u8); 1024] = {
    let mut table = [([0; 2], 0); 1024];
    let mut number = 0;
    while number < 1024 {
        table[number] = if number < 32 {
            ([VLQ_DIGITS[number], 0], 1)
        } else {
            ([VLQ_DIGITS[number & 31 | 32], VLQ_DIGITS[number >> 5]], 2)
        };
        number += 1;
    }
    table
};

/// Takes segments in the order of the output. Where lines end and how long numbers are cannot be foreseen, so it
/// writes more than it may need and moves on by as much as it did need, with no branch.
pub struct MappingsWriter {
    text: Vec<u8>,
    len: usize,
    // Each field is written as a difference from that of the last segment.
    generated: Position,
    original: Position,
    name: u32,
}

impl MappingsWriter {
    pub fn with_capacity(segments: usize) -> Self {
        let start = Position { line: 1, column: 0, index: 0 };
        // From a line before the first, so that the first segment has a separator like any other.
        let generated = Position { line: 0, ..start };
        Self { text: vec![0; segments * 6 + ROOM], len: 0, generated, original: start, name: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, generated: Position, original: Position) {
        if self.len + ROOM > self.text.len() || generated.line - self.generated.line > LINES {
            self.make_room(generated.line);
        }
        let (lines, last) = (generated.line - self.generated.line, self.original);
        let last_column = select_unpredictable(lines == 0, self.generated.column, 0);
        let room = &mut self.text[self.len..][..ROOM];
        let separators = select_unpredictable(lines == 0, [b','; LINES as usize], [b';'; LINES as usize]);
        room[..separators.len()].copy_from_slice(&separators);
        let at = write_difference(room, lines.max(1) as usize, generated.column, last_column);
        let at = write_difference(room, at, 0, 0);
        let at = write_difference(room, at, original.line, last.line);
        self.len += write_difference(room, at, original.column, last.column);
        (self.generated, self.original) = (generated, original);
    }

    /// Gives the last segment an entry of `names`.
    #[inline]
    pub fn name_last(&mut self, name: u32) {
        self.len = write_difference(&mut self.text, self.len, name, self.name);
        self.name = name;
    }

    pub fn finish(mut self) -> String {
        self.text.truncate(self.len);
        self.text.drain(..self.len.min(1));
        String::from_utf8(self.text).unwrap_or_default()
    }

    /// Also moves on to the line before `line`.
    #[cold]
    fn make_room(&mut self, line: u32) {
        let skipped = (line - self.generated.line).saturating_sub(1);
        let end = self.len + skipped as usize;
        if end + ROOM > self.text.len() {
            self.text.resize(2 * end + ROOM, 0);
        }
        self.text[self.len..end].fill(b';');
        (self.len, self.generated.line) = (end, self.generated.line + skipped);
    }
}

#[inline(always)]
fn write_difference(text: &mut [u8], at: usize, value: u32, previous: u32) -> usize {
    write_vlq(text, at, i64::from(value) - i64::from(previous))
}

/// Gives where the number ends. It may write one byte past that.
#[inline(always)]
pub fn write_vlq(text: &mut [u8], mut at: usize, number: i64) -> usize {
    // The sign goes in the lowest bit.
    let mut number = (number.unsigned_abs() << 1 | u64::from(number < 0)) as usize;
    while number >= SHORT_NUMBERS.len() {
        text[at] = VLQ_DIGITS[number & 31 | 32];
        (at, number) = (at + 1, number >> 5);
    }
    let (digits, count) = SHORT_NUMBERS[number];
    text[at..at + 2].copy_from_slice(&digits);
    at + usize::from(count)
}
