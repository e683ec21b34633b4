//! ```js
//! /a.😀+/su; /(?<year>\d+)/; /a/y;
//! // becomes
//! /a(?:[^\uD800-\uDBFF]|...)(?:\uD83D\uDE00)+/; _wrapRegExp(/(\d+)/, { year: 1 }); new RegExp("a", "y");
//! ```
//!
//! ES5 cannot look behind. So a `^` whose modifier differs from that of another `^` needs an engine that can, and a
//! lone trail surrogate at the very start of a match takes the character before it along.

mod class;
mod outline;
mod reader;
mod rewrite;
mod set;
mod unicode;
mod write;

use outline::Outline;
use rewrite::{Lowering, Mode, rewrite};

use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[
        Transform::StickyRegex,
        Transform::DotallRegex,
        Transform::UnicodeRegex,
        Transform::UnicodeSetsRegex,
        Transform::UnicodePropertyRegex,
        Transform::NamedCapturingGroupsRegex,
        Transform::DuplicateNamedCapturingGroupsRegex,
        Transform::RegexpModifiers,
    ],
    wants: Features::REGEXP,
    needs_symbols: false,
    run,
};

/// Why a pattern cannot be compiled.
type Fault = &'static str;

fn run(cx: &mut Context) {
    let is_modern = |node| {
        let (pattern, flags) = split(cx.raw(node));
        flags.contains(['s', 'u', 'v', 'y']) || pattern.contains("(?")
    };
    for node in cx.find_all(cx.root(), Features::REGEXP, |node| cx.kind(node) == Kind::RegExpLiteral && is_modern(node))
    {
        if let Err(fault) = lower(cx, node) {
            cx.report(node, format!("Cannot compile this regular expression: {fault}."));
        }
    }
}

fn split(literal: &str) -> (&str, &str) {
    literal[1..].rsplit_once('/').unwrap_or_default()
}

fn lower(cx: &mut Context, node: NodeId) -> Result<(), Fault> {
    let raw = cx.raw(node).to_owned();
    let (pattern, flags) = split(&raw);
    let source = Mode::from_flags(flags);
    let outline = Outline::of(pattern, source)?;
    let lowering = plan(cx, pattern, source, &outline);
    let is_rewritten = lowering.target != source || lowering.properties || lowering.names || lowering.modifiers;
    let (pattern, target) =
        if is_rewritten { rewrite(pattern, &outline, lowering)? } else { (pattern.to_owned(), source) };
    let flags: String = flags.chars().filter(|flag| "dgy".contains(*flag)).chain(target.flags()).collect();

    let mut lowered = node;
    let place = cx.place_of(node);
    let is_only_tested =
        cx.static_key(cx.parent(node)).is_some_and(|key| key == *"test") && cx.object(cx.parent(node)) == node;
    if flags.contains('y') && cx.is_enabled(Transform::StickyRegex) {
        lowered = expr!(cx, "new RegExp($pattern, $flags)", pattern, flags);
    } else if is_rewritten {
        cx.set_raw(node, &format!("/{pattern}/{flags}"));
    }
    if lowering.names && !is_only_tested && !cx.options.lowering.omit_regexp_groups {
        let groups = group_table(cx, &outline);
        lowered = expr!(cx, "_wrapRegExp($lowered, $groups)", lowered, groups);
        cx.add_flags(lowered, Flags::PURE);
    }
    if lowered != node {
        cx.fill(place, node, lowered);
    }
    Ok(())
}

fn plan(cx: &Context, pattern: &str, source: Mode, outline: &Outline) -> Lowering {
    let has_properties = source.is_unicode() && (pattern.contains("\\p{") || pattern.contains("\\P{"));
    let properties = has_properties && cx.is_enabled(Transform::UnicodePropertyRegex);
    let modifiers = !outline.modified.is_empty() && cx.is_enabled(Transform::RegexpModifiers);
    let has_duplicates = outline.names.iter().any(|(_, groups)| groups.len() > 1);
    let names = !outline.names.is_empty() && cx.is_enabled(Transform::NamedCapturingGroupsRegex)
        || has_duplicates && cx.is_enabled(Transform::DuplicateNamedCapturingGroupsRegex);

    let mut target = source;
    if source.contains(Mode::SETS) && cx.is_enabled(Transform::UnicodeSetsRegex) {
        target = (target - Mode::SETS) | Mode::UNICODE;
    }
    if cx.is_enabled(Transform::UnicodeRegex) || properties && cx.options.lowering.drop_unicode_flag {
        target -= Mode::UNICODE;
    }
    if cx.is_enabled(Transform::DotallRegex) {
        target -= Mode::DOT_ALL;
    }
    if modifiers {
        // Letters can be given their other cases, but not be kept from matching them.
        target -= outline.removed & Mode::IGNORE_CASE;
    }
    Lowering { source, target, properties, names, modifiers }
}

/// `{ name: 1, repeated: [2, 3] }`
fn group_table(cx: &mut Context, outline: &Outline) -> NodeId {
    let property = |(name, groups): &(String, Vec<usize>)| {
        let numbers: Vec<_> = groups.iter().map(|&group| cx.number(group as f64)).collect();
        let value = if let [only] = *numbers { only } else { cx.array(&numbers) };
        let property = cx.named_property(name, value);
        if cx.sets_prototype(property) {
            super::objects::make_key_computed(cx, property);
        }
        property
    };
    let properties: Vec<_> = outline.names.iter().map(property).collect();
    cx.object_literal(&properties)
}
