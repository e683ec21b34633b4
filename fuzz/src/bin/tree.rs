//! Whatever a plugin leaves in a tree, it is refused or printed.
#![no_main]

use shinar::ast::{Dialect, Kind, Tree, with_deep_stack};
use shinar::bridge::{Encoded, decode};
use shinar::printer::{Options, print};

const SOURCE: &str = "let é = '😀'; // a\r\nf(é);";
const STRINGS: &[&str] =
    &["a", "", "\"a\"", "'", "1", "0b1n", "/a/u", "é", "é\"", "𠮷", "this", "// a\n", "/* é */", "/*/", "\\u{", "a-b"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Most words are small, so a byte is one, unless its high bit says that the next adds to it.
    let word = |bytes: &[u8]| bytes.iter().rev().fold(0, |word: u32, byte| word << 7 | u32::from(byte & 0x7F));
    let mut words = vec![Kind::Program as u32];
    words.extend(bytes.split_inclusive(|&byte| byte < 0x80).map(word).chain([0; 64]));
    let strings: Vec<_> = STRINGS.iter().map(|&text| text.into()).collect();
    let (encoded, mut tree) = (Encoded { words: &words, strings: &strings, helpers: Vec::new() }, Tree::default());
    let dialect = [Dialect::JavaScript, Dialect::TypeScript, Dialect::Flow][bytes.len() % 3];
    with_deep_stack(|| {
        if decode(encoded, SOURCE, dialect, &mut tree).is_ok() {
            _ = print(
                &tree,
                Options { compact: bytes.len().is_multiple_of(2), source_map: true, ..Options::default() },
            );
        }
    });
});
