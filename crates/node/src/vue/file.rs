//! `parse`, and the tree that it leaves for the calls about the same file that usually follow.

use std::cell::Cell;

use napi::Result;
use napi::bindgen_prelude::Unknown;
use napi_derive::napi;
use shinar::ast::{LineIndex, Span, with_deep_stack};
use shinar::vue::sfc::{self, Descriptor};
use shinar::vue::template::{self, Arena, Places};

use super::settings::{Flag, Reading, Settings};
use super::to_json;
use crate::text::{Text, with_text};

#[derive(Default)]
struct Memory {
    source: String,
    arena: Arena,
}

self_cell::self_cell! {
    struct Parsed {
        owner: Memory,
        #[covariant]
        dependent: Descriptor,
    }
}

thread_local! {
    static LAST: Cell<Option<(Parsed, Reading)>> = const { Cell::new(None) };
}

fn parse(source: &str, settings: &Settings, keeps_empty: bool, last: Option<(Parsed, Reading)>) -> Parsed {
    let mut memory = last.map(|(parsed, _)| parsed.into_owner()).unwrap_or_default();
    memory.arena.reset();
    source.clone_into(&mut memory.source);
    Parsed::new(memory, |Memory { source, arena }| {
        settings.with_parse_options(|options| sfc::parse(arena, source, options, keeps_empty))
    })
}

/// Lends out the blocks of a file, which is parsed again only if another has been since.
pub(super) fn with_blocks<T>(source: &str, settings: &Settings, work: impl FnOnce(&Descriptor) -> T) -> T {
    let reading = settings.reading();
    let parsed = match LAST.take() {
        Some((parsed, known)) if known == reading && parsed.borrow_owner().source == source => parsed,
        other => parse(source, settings, false, other),
    };
    let result = work(parsed.borrow_dependent());
    LAST.set(Some((parsed, reading)));
    result
}

/// Gives `[blocks, cssVars, slotted, errors]`.
#[napi(catch_unwind)]
pub fn vue_parse_sfc(source: Unknown, flags: u32, texts: String, keeps_empty: bool) -> Result<Text<String>> {
    let settings = Settings::new(flags, &texts)?;
    with_text(source, settings.has(Flag::Wide), |source| {
        let parsed = with_deep_stack(|| parse(source, &settings, keeps_empty, LAST.take()));
        let json = outline(source, parsed.borrow_dependent());
        LAST.set(Some((parsed, settings.reading())));
        json.map(Text)
    })
}

fn outline(source: &str, file: &Descriptor) -> Result<String> {
    let lines = Places::new(source);
    let place = |span: Span| [lines.at(span.start), lines.at(span.end)];
    let blocks = [&file.template, &file.script, &file.script_setup].into_iter().flatten();
    let blocks = blocks.chain(&file.styles).chain(&file.custom_blocks).map(|block| {
        let attributes =
            block.attributes().map(|attribute| (attribute.name, attribute.value.map(|value| value.content)));
        (block.tag, attributes.collect::<Vec<_>>(), place(block.inner))
    });
    let errors =
        file.errors.iter().map(|error| (error.code.map(|code| code as u32), &*error.message, place(error.span)));
    to_json(&(blocks.collect::<Vec<_>>(), &file.css_vars, file.slotted, errors.collect::<Vec<_>>()))
}

/// Whether the template of a file uses any of these variables.
#[napi(catch_unwind)]
pub fn vue_template_uses(source: Unknown, flags: u32, texts: String, names: Vec<String>) -> Result<bool> {
    let settings = Settings::new(flags, &texts)?;
    let uses_any = |file: &Descriptor| {
        let usage = template::usage(file.template_nodes());
        names.iter().any(|name| usage.identifiers.contains(name.as_str()))
    };
    with_text(source, settings.has(Flag::Wide), |source| {
        Ok(with_deep_stack(|| with_blocks(source, &settings, uses_any)))
    })
}

/// The bytes of a range of UTF-16 units.
pub(super) fn byte_span(source: &str, start: u32, end: u32) -> Span {
    let lines = (!source.is_ascii()).then(|| LineIndex::new(source));
    let convert = |index| source.floor_char_boundary(lines.as_ref().map_or(index, |it| it.byte_offset(index)) as usize);
    Span::new(convert(start.min(end)) as u32, convert(end) as u32)
}

#[napi(catch_unwind)]
pub fn vue_block_mappings(source: Unknown, is_wide: bool, start: u32, end: u32) -> Result<Text<String>> {
    with_text(source, is_wide, |source| Ok(Text(sfc::block_mappings(source, byte_span(source, start, end)))))
}
