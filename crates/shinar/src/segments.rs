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

/// The segments of each line.
pub(crate) fn decode(mappings: &str) -> Vec<Vec<Segment>> {
    // Each field is a difference from the segment before, and the first starts afresh on each line.
    let (mut fields, mut count, mut bits, mut shift) = ([0_i64; 5], 0, 0, 0);
    let (mut lines, mut segments) = (Vec::new(), Vec::new());
    for byte in mappings.bytes().chain([b';']) {
        if matches!(byte, b',' | b';') {
            let [column, source, line, original_column, name] = fields;
            let origin = (count >= 4).then_some([source, line, original_column]);
            segments.extend((count > 0).then_some(Segment { column, origin, name: (count >= 5).then_some(name) }));
            count = 0;
            if byte == b';' {
                lines.push(segments.to_vec());
                segments.clear();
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
    lines
}

/// The segment that covers a place.
pub(crate) fn at(lines: &[Vec<Segment>], line: i64, column: i64) -> Option<Segment> {
    let line = lines.get(line as usize)?;
    line[..line.partition_point(|segment| segment.column <= column)].last().copied()
}

pub(crate) fn encode(lines: &[Vec<Segment>]) -> String {
    let (mut text, mut last) = (Vec::with_capacity(lines.iter().map(|line| 6 * line.len() + 1).sum()), [0; 5]);
    for line in lines {
        last[0] = 0;
        for &Segment { column, origin, name } in line {
            let mut write = |field: usize, value| match value - std::mem::replace(&mut last[field], value) {
                short @ -15..=15 => text.push(vlq(short).0[0]),
                long => {
                    let (digits, len) = vlq(long);
                    text.extend_from_slice(&digits[..len]);
                }
            };
            write(0, column);
            if let Some(origin) = origin {
                (1..).zip(origin).for_each(|(field, value)| write(field, value));
                name.into_iter().for_each(|name| write(4, name));
            }
            text.push(b',');
        }
        text.pop_if(|byte| *byte == b',');
        text.push(b';');
    }
    text.pop();
    String::from_utf8(text).unwrap_or_default()
}

/// The `mappings` of a map with one source, led on through those of that source's own map. The names of the result are
/// the `name_count` of the first map, and then those of the second.
pub fn follow_mappings(mappings: &str, name_count: u32, input: &str) -> String {
    let (mut lines, earlier) = (decode(mappings), decode(input));
    for segment in lines.iter_mut().flatten() {
        let found = segment.origin.and_then(|[_, line, column]| at(&earlier, line, column));
        let (origin, name) = found.map_or((None, None), |found| (found.origin, found.name));
        *segment = Segment { origin, name: name.map(|name| name + i64::from(name_count)).or(segment.name), ..*segment };
    }
    encode(&lines)
}
