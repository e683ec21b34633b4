//! [`Mapping`]s -> the `mappings` of a source map.

use shinar_ast::LineIndex;
use shinar_printer::MappingsWriter;

use super::Mapping;

pub fn encode_mappings(mappings: &[Mapping], code: &str, source: &str) -> String {
    let (generated, original) = (LineIndex::of_line_feeds(code), LineIndex::of_line_feeds(source));
    let mut writer = MappingsWriter::with_capacity(mappings.len());
    for mapping in mappings {
        writer.push(generated.position(mapping.generated), original.position(mapping.original));
    }
    writer.finish()
}
