//! Unicode's data: properties, and the characters that differ only in case.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use icu_casemap::CaseMapper;
use icu_properties::props::{BasicEmoji, GeneralCategory, GeneralCategoryGroup, Script};
use icu_properties::script::ScriptWithExtensions;
use icu_properties::{CodePointMapData, CodePointSetData, EmojiSetData, PropertyParser};

use super::set::{LAST_CODE_POINT, Set};

/// The set that `\p{text}` stands for.
pub(super) fn property(text: &str) -> Option<Set> {
    let script = |name| PropertyParser::<Script>::new().get_strict(name);
    match text.split_once('=') {
        Some(("General_Category" | "gc", name)) => category(name),
        Some(("Script" | "sc", name)) => Some(Set::of(CodePointMapData::new().iter_ranges_for_value(script(name)?))),
        Some(("Script_Extensions" | "scx", name)) => {
            Some(Set::of(ScriptWithExtensions::new().get_script_extensions_ranges(script(name)?)))
        }
        Some(_) => None,
        None => category(text).or_else(|| binary_property(text)).or_else(|| emoji_sequences(text)),
    }
}

fn category(name: &str) -> Option<Set> {
    let group = PropertyParser::<GeneralCategoryGroup>::new().get_strict(name)?;
    Some(Set::of(CodePointMapData::<GeneralCategory>::new().iter_ranges_for_group(group)))
}

fn binary_property(name: &str) -> Option<Set> {
    match name {
        "Any" => Some(Set::of([0..=LAST_CODE_POINT])),
        "ASCII" => Some(Set::of([0..=0x7F])),
        "Assigned" => Some(category("Unassigned")?.complement()),
        "space" => binary_property("White_Space"),
        _ => Some(Set::of(CodePointSetData::new_for_ecma262(name.as_bytes())?.iter_ranges())),
    }
}

fn emoji_sequences(name: &str) -> Option<Set> {
    let code_points = |text: &str| text.chars().map(u32::from).collect::<Vec<_>>();
    let is_member: fn(&[u32]) -> bool = match name {
        "Basic_Emoji" => {
            let data = EmojiSetData::new::<BasicEmoji>().static_to_owned();
            let list = data.to_code_point_inversion_list_string_list();
            let strings = Set::of_strings(list.strings().iter().map(code_points));
            return Some(Set::union(&[&Set::of(list.code_points().iter_ranges()), &strings]));
        }
        "Emoji_Keycap_Sequence" => |emoji| matches!(emoji, [.., 0x20E3]),
        "RGI_Emoji_Modifier_Sequence" => |emoji| matches!(emoji, [_, 0x1F3FB..=0x1F3FF]),
        "RGI_Emoji_Flag_Sequence" => |emoji| matches!(emoji, [0x1F1E6..=0x1F1FF, _]),
        "RGI_Emoji_Tag_Sequence" => |emoji| matches!(emoji, [.., 0xE007F]),
        "RGI_Emoji_ZWJ_Sequence" => |emoji| emoji.contains(&0x200D),
        "RGI_Emoji" => |_| true,
        _ => return None,
    };
    let all = include_str!(concat!(env!("OUT_DIR"), "/emoji.txt")).lines().map(code_points);
    let set = Set::of_strings(all.filter(|emoji| is_member(emoji)));
    Some(if name == "RGI_Emoji" { Set::union(&[&set, &emoji_sequences("Basic_Emoji")?]) } else { set })
}

/// Adds every character that matches one of `set` when case is ignored.
pub(super) fn with_other_cases(set: &Set, is_unicode: bool) -> Set {
    static FOLDED: LazyLock<Vec<Vec<u32>>> = LazyLock::new(|| cases(|letter| CaseMapper::new().simple_fold(letter)));
    static UPPERCASED: LazyLock<Vec<Vec<u32>>> = LazyLock::new(|| cases(legacy_uppercase));
    let groups = if is_unicode { &FOLDED } else { &UPPERCASED };
    let touched = groups.iter().filter(|group| group.iter().any(|&letter| set.contains(letter)));
    Set::union(&[set, &Set::of(touched.flatten().map(|&letter| letter..=letter))])
}

/// How case is ignored without the flag `u`.
fn legacy_uppercase(letter: char) -> char {
    let upper = CaseMapper::new().simple_uppercase(letter);
    let applies = letter.len_utf16() == 1 && letter.to_uppercase().len() == 1 && letter.is_ascii() == upper.is_ascii();
    if applies { upper } else { letter }
}

/// The groups of characters that have one canonical form.
fn cases(canonical: fn(char) -> char) -> Vec<Vec<u32>> {
    let letters = binary_property("Changes_When_Casemapped").unwrap_or_default();
    let mut groups = BTreeMap::new();
    for letter in letters.ranges().flatten().filter_map(char::from_u32).filter(|&letter| canonical(letter) != letter) {
        groups.entry(canonical(letter)).or_insert_with(|| vec![canonical(letter).into()]).push(letter.into());
    }
    groups.into_values().collect()
}
