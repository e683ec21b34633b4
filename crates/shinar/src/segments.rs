//! The `mappings` of a source map as numbers, for maps that are made of other maps.

use shinar_printer::{VLQ_DIGITS, vlq};

/// Where the code from a column on comes from.
#[derive(Clone, Copy)]
pub(crate) struct Segment {
    pub column: i64,
    /// The source, line and column.
    pub origin: Option<[i64; 3]>,
    pub name: Option<i64>,
}

static VALUES: [u8; 256] = {
    let (mut values, mut value) = ([0; 256], 0);
    while value < VLQ_DIGITS.len() {
        values[VLQ_DIGITS[value] as usize] = value as u8;
        value += 1;
    }
    values
};

/// Calls `take` with each segment, and with `None` at the end of each line.
fn read(mappings: &str, mut take: impl FnMut(Option<Segment>)) {
    // Each field is a difference from the segment before, and the first starts afresh on each line.
    let (mut fields, mut count, mut bits, mut shift) = ([0_i64; 5], 0, 0, 0);
    for byte in mappings.bytes().chain([b';']) {
        if matches!(byte, b',' | b';') {
            let [column, source, line, original_column, name] = fields;
            if count > 0 {
                let origin = (count >= 4).then_some([source, line, original_column]);
                take(Some(Segment { column, origin, name: (count >= 5).then_some(name) }));
            }
            count = 0;
            if byte == b';' {
                take(None);
                fields[0] = 0;
            }
            continue;
        }
        let digit = i64::from(VALUES[usize::from(byte)]);
        (bits, shift) = (bits | (digit & 31) << shift, (shift + 5).min(30));
        if digit < 32 {
            fields[count.min(4)] += if bits & 1 == 1 { -(bits >> 1) } else { bits >> 1 };
            (count, bits, shift) = (count + 1, 0, 0);
        }
    }
}

/// The segments of each line.
pub(crate) fn decode(mappings: &str) -> Vec<Vec<Segment>> {
    let (mut lines, mut segments) = (Vec::new(), Vec::new());
    read(mappings, |segment| match segment {
        Some(segment) => segments.push(segment),
        None => lines.push(std::mem::take(&mut segments)),
    });
    lines
}

/// Finds the segment that covers a place.
pub(crate) struct Lookup {
    segments: Vec<Segment>,
    /// Where each line starts in `segments`, and then where the last one ends.
    bounds: Vec<usize>,
}

impl Lookup {
    pub fn new(mappings: &str) -> Self {
        // Most segments take at least four digits and a comma.
        let (mut segments, mut bounds) = (Vec::with_capacity(mappings.len() / 5), vec![0]);
        read(mappings, |segment| match segment {
            Some(segment) => segments.push(segment),
            None => bounds.push(segments.len()),
        });
        Self { segments, bounds }
    }

    pub fn at(&self, line: i64, column: i64) -> Option<&Segment> {
        let &[start, end] = self.bounds.get(line as usize..)?.first_chunk()?;
        let line = &self.segments[start..end];
        line[..line.partition_point(|segment| segment.column <= column)].last()
    }
}

/// Writes `mappings`, one segment after another.
struct Encoder {
    text: Vec<u8>,
    last: [i64; 5],
}

impl Encoder {
    fn with_capacity(bytes: usize) -> Self {
        Self { text: Vec::with_capacity(bytes), last: [0; 5] }
    }

    #[inline]
    fn field(&mut self, field: usize, value: i64) {
        match value - std::mem::replace(&mut self.last[field], value) {
            short @ -15..=15 => self.text.push(vlq(short).0[0]),
            long => {
                let (digits, len) = vlq(long);
                self.text.extend_from_slice(&digits[..len]);
            }
        }
    }

    #[inline]
    fn segment(&mut self, Segment { column, origin, name }: Segment) {
        self.field(0, column);
        if let Some(origin) = origin {
            (1..).zip(origin).for_each(|(field, value)| self.field(field, value));
            name.into_iter().for_each(|name| self.field(4, name));
        }
        self.text.push(b',');
    }

    fn end_line(&mut self) {
        self.text.pop_if(|byte| *byte == b',');
        self.text.push(b';');
        self.last[0] = 0;
    }

    fn finish(mut self) -> String {
        self.text.pop();
        String::from_utf8(self.text).unwrap_or_default()
    }
}

pub(crate) fn encode(lines: &[Vec<Segment>]) -> String {
    let mut encoder = Encoder::with_capacity(lines.iter().map(|line| 6 * line.len() + 1).sum());
    for line in lines {
        line.iter().for_each(|&segment| encoder.segment(segment));
        encoder.end_line();
    }
    encoder.finish()
}

/// The `mappings` of a map with one source, led on through those of that source's own map. The names of the result are
/// the `name_count` of the first map, and then those of the second.
pub fn follow_mappings(mappings: &str, name_count: u32, input: &str) -> String {
    let (earlier, mut encoder) = (Lookup::new(input), Encoder::with_capacity(mappings.len() * 5 / 4));
    read(mappings, |segment| {
        let Some(segment) = segment else { return encoder.end_line() };
        let found = segment.origin.and_then(|[_, line, column]| earlier.at(line, column));
        let (origin, name) = found.map_or((None, None), |found| (found.origin, found.name));
        let name = name.map(|name| name + i64::from(name_count)).or(segment.name);
        encoder.segment(Segment { origin, name, ..segment });
    });
    encoder.finish()
}
