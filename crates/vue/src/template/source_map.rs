//! [`Mapping`]s -> the `mappings` of a source map.

use super::{Mapping, Places};

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub fn encode_mappings(mappings: &[Mapping], code: &str, source: &str) -> String {
    let (generated, original) = (Places::new(code), Places::new(source));
    let mut text = String::with_capacity(mappings.len() * 6);
    let (mut line, mut previous) = (1, [1, 0, 1, 1]);
    for mapping in mappings {
        let ([_, own_line, column], [_, source_line, source_column]) =
            (generated.at(mapping.generated), original.at(mapping.original));
        if own_line > line {
            text.extend((line..own_line).map(|_| ';'));
            (line, previous[0]) = (own_line, 1);
        } else if !text.is_empty() {
            text.push(',');
        }
        let segment = [column, 0, source_line, source_column];
        for (value, previous) in segment.into_iter().zip(previous) {
            let mut rest = value.abs_diff(previous) << 1 | u32::from(value < previous);
            while rest >= 32 {
                text.push(DIGITS[(rest & 31 | 32) as usize].into());
                rest >>= 5;
            }
            text.push(DIGITS[rest as usize].into());
        }
        previous = segment;
    }
    text
}
