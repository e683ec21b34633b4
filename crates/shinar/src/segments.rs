//! The `mappings` of a source map as numbers, for maps that are made of other maps.

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Where the code from a column on comes from.
#[derive(Clone, Copy)]
pub(crate) struct Segment {
    pub column: i64,
    /// The source, line and column.
    pub origin: Option<[i64; 3]>,
    pub name: Option<i64>,
}

/// The segments of each line.
pub(crate) fn decode(mappings: &str) -> Vec<Vec<Segment>> {
    // Each field is a difference from the segment before, and the first starts afresh on each line.
    let mut fields = [0_i64; 5];
    let line = |line: &str| {
        fields[0] = 0;
        let segment = |text: &str| {
            let count = fields.iter_mut().zip(numbers(text)).map(|(field, step)| *field += step).count();
            let [column, source, line, original_column, name] = fields;
            let origin = (count >= 4).then_some([source, line, original_column]);
            Segment { column, origin, name: (count == 5).then_some(name) }
        };
        line.split(',').filter(|text| !text.is_empty()).map(segment).collect()
    };
    mappings.split(';').map(line).collect()
}

fn numbers(text: &str) -> impl Iterator<Item = i64> {
    let mut digits = text.bytes().filter_map(|byte| DIGITS.iter().position(|&digit| digit == byte));
    std::iter::from_fn(move || {
        let mut bits = 0;
        for shift in (0..35).step_by(5) {
            let digit = digits.next()? as i64;
            bits |= (digit & 31) << shift;
            if digit < 32 {
                return Some(if bits & 1 == 1 { -(bits >> 1) } else { bits >> 1 });
            }
        }
        None
    })
}

pub(crate) fn encode(lines: &[Vec<Segment>]) -> String {
    let (mut mappings, mut last) = (String::new(), [0; 5]);
    for (number, line) in lines.iter().enumerate() {
        mappings.extend((number > 0).then_some(';'));
        last[0] = 0;
        for (index, segment) in line.iter().enumerate() {
            mappings.extend((index > 0).then_some(','));
            let fields = [segment.column].into_iter().chain(segment.origin.into_iter().flatten()).chain(segment.name);
            for (field, last) in fields.zip(&mut last) {
                push_number(&mut mappings, field - std::mem::replace(last, field));
            }
        }
    }
    mappings
}

fn push_number(mappings: &mut String, number: i64) {
    let mut rest = (number.unsigned_abs() << 1 | u64::from(number < 0)) as usize;
    while rest >= 32 {
        mappings.push(DIGITS[rest & 31 | 32].into());
        rest >>= 5;
    }
    mappings.push(DIGITS[rest].into());
}
