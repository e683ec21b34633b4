//! The `mappings` of a source map with one source, as text.

use std::hint::select_unpredictable;

use shinar_ast::Position;

pub const VLQ_DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Separators are written this many at a time.
const LINES: u32 = 8;
/// Enough for those, and for four short numbers.
const ROOM: usize = 32;
/// A number from `-SHORT` up to `SHORT` is looked up.
const SHORT: u32 = 512;

/// The digits of each, padded to three, and how many they are.
static SHORT_NUMBERS: [[u8; 4]; 2 * SHORT as usize] = {
    let mut table = [[0; 4]; _];
    let mut index = 0;
    while index < table.len() {
        let (digits, count) = vlq(index as i64 - SHORT as i64);
        table[index] = [digits[0], digits[1], digits[2], count as u8];
        index += 1;
    }
    table
};

/// The digits of a number, and how many they are.
pub const fn vlq(number: i64) -> ([u8; 13], usize) {
    // The sign goes in the lowest bit.
    let mut rest = number.unsigned_abs() << 1 | (number < 0) as u64;
    let (mut digits, mut count) = ([0; _], 0);
    while count == 0 || rest > 0 {
        digits[count] = VLQ_DIGITS[(rest & 31 | ((rest >= 32) as u64) << 5) as usize];
        (count, rest) = (count + 1, rest >> 5);
    }
    (digits, count)
}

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
        Self { text: vec![0; segments * 6 + ROOM], len: 0, generated: start, original: start, name: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, generated: Position, original: Position) {
        let lines = generated.line - self.generated.line;
        let last_column = select_unpredictable(lines == 0, self.generated.column, 0);
        let pairs = [
            (generated.column, last_column),
            (original.line, self.original.line),
            (original.column, self.original.column),
        ];
        (self.generated, self.original) = (generated, original);

        let [column, line, original_column] = pairs.map(|(now, last)| now.wrapping_sub(last).wrapping_add(SHORT));
        let is_usual = (column | line | original_column) < 2 * SHORT && lines <= LINES && self.len > 0;
        let Some(room) = self.text.get_mut(self.len..self.len + ROOM).filter(|_| is_usual) else {
            self.len = write_any(&mut self.text, self.len, lines, pairs);
            return;
        };
        let separators = select_unpredictable(lines == 0, [b','; LINES as usize], [b';'; LINES as usize]);
        room[..separators.len()].copy_from_slice(&separators);
        self.len += [column, SHORT, line, original_column].into_iter().fold(lines.max(1) as usize, |at, number| {
            let entry = SHORT_NUMBERS[(number % (2 * SHORT)) as usize];
            room[at..at + entry.len()].copy_from_slice(&entry);
            at + usize::from(entry[3] % 4)
        });
    }

    /// Gives the last segment an entry of `names`.
    #[inline]
    pub fn name_last(&mut self, name: u32) {
        self.len = write_difference(&mut self.text, self.len, (name, self.name));
        self.name = name;
    }

    pub fn finish(mut self) -> String {
        self.text.truncate(self.len);
        String::from_utf8(self.text).unwrap_or_default()
    }
}

/// Writes any segment, `lines` after the last, and gives where it ends.
#[cold]
fn write_any(text: &mut Vec<u8>, at: usize, lines: u32, [column, line, original_column]: [(u32, u32); 3]) -> usize {
    let end = at + (lines as usize).max(usize::from(at > 0));
    room(text, at, end - at).fill(if lines == 0 { b',' } else { b';' });
    [column, (0, 0), line, original_column].into_iter().fold(end, |at, pair| write_difference(text, at, pair))
}

/// Gives where the number ends.
#[inline]
fn write_difference(text: &mut Vec<u8>, at: usize, (now, last): (u32, u32)) -> usize {
    let (digits, count) = vlq(i64::from(now) - i64::from(last));
    room(text, at, digits.len()).copy_from_slice(&digits);
    at + count
}

#[inline(always)]
fn room(text: &mut Vec<u8>, at: usize, len: usize) -> &mut [u8] {
    if at + len + ROOM > text.len() {
        text.resize(2 * (at + len) + ROOM, 0);
    }
    &mut text[at..at + len]
}
