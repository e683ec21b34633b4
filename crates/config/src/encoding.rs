//! Files are read as UTF-8. A byte of another encoding is let through where it makes no difference, as in a comment.

use std::fmt;

use shinar_ast::{LineIndex, Position, Tree, with_deep_stack};
use shinar_parser::Options;

/// A byte that is not UTF-8, at a place where it matters. It displays as `line:column: message`.
#[derive(Debug)]
pub struct StrayByte {
    byte: u8,
    position: Position,
}

impl fmt::Display for StrayByte {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { byte, position: Position { line, column, .. } } = self;
        write!(f, "{line}:{}: The byte 0x{byte:02X} is not UTF-8. Save the file as UTF-8.", column + 1)
    }
}

/// Gives the text of a file, with U+FFFD for what is not UTF-8.
///
/// `meaning` gives what a text comes to, without its comments. It is only called if there are stray bytes: one of them
/// matters if a letter in its place changes the meaning.
pub fn decode<T: PartialEq>(bytes: Vec<u8>, meaning: impl Fn(&str) -> T) -> Result<String, StrayByte> {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) => return Ok(text),
        Err(error) => error.into_bytes(),
    };
    let (mut text, mut strays) = (String::new(), Vec::new());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        if let Some(&byte) = chunk.invalid().first() {
            strays.push((text.len(), byte));
            text.push(char::REPLACEMENT_CHARACTER);
        }
    }
    let fault = |&(at, byte): &(usize, u8)| StrayByte { byte, position: LineIndex::new(&text).position(at as u32) };
    // UTF-16 and binary files have no meaning either way.
    if bytes.contains(&0) {
        return Err(fault(&strays[0]));
    }
    let original = meaning(&text);
    let is_harmless_up_to = |&(last, _): &(usize, u8)| {
        let mut changed = text.clone();
        // The letter is as long as U+FFFD, so that nothing moves.
        strays.iter().take_while(|(at, _)| *at <= last).for_each(|&(at, _)| changed.replace_range(at..at + 3, "ア"));
        meaning(&changed) == original
    };
    if strays.last().is_some_and(is_harmless_up_to) {
        return Ok(text);
    }
    Err(fault(&strays[strays.partition_point(is_harmless_up_to).min(strays.len() - 1)]))
}

/// The meaning of a script, for [`decode`]: its compact text, or `None` if it does not parse.
pub fn script_meaning(text: &str, options: &Options) -> Option<String> {
    with_deep_stack(|| {
        let mut tree = Tree::default();
        shinar_parser::parse(text, options, &mut tree).ok()?;
        tree.comments.clear();
        let compact = shinar_printer::Options { compact: true, never_copy: true, ..Default::default() };
        Some(shinar_printer::print(&tree, compact).ok()?.code)
    })
}
