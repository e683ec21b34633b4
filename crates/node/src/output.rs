//! The result of compiling, as JavaScript gets it.

use napi::bindgen_prelude::{Array, Unknown};
use napi::{Env, Result};
use shinar::config::SourceMaps;
use shinar::{Output, Plan, SourceMap, SourceNames};

use crate::errors::thrown;
use crate::text::{Text, with_checked_text};

/// Gives `None` for `code` with a lone surrogate. `is_wide` says that `code` is not all Latin-1.
pub fn compile_to_array<'env>(
    env: &'env Env,
    code: Unknown,
    is_wide: bool,
    names: &SourceNames,
    plan: &Plan,
) -> Result<Option<Array<'env>>> {
    with_checked_text(code, is_wide, |text, is_whole| {
        let output = is_whole.then(|| shinar::compile(names.of(text), plan)).transpose();
        output.map_err(thrown(env))?.map(|output| output_array(env, output, text, plan)).transpose()
    })
}

/// `[code, isModule]`, and then `mappings`, `names`, `source` and any `sourceRoot` if a map is to be returned. An array
/// is much cheaper to make than an object.
pub fn output_array<'env>(env: &'env Env, mut output: Output, text: &str, plan: &Plan) -> Result<Array<'env>> {
    if let (Some(map), SourceMaps::Inline | SourceMaps::Both) = (&output.map, plan.source_maps) {
        output.code += &SourceMap::inline_comment(&map.clone().with_text(text.into()).into_json(None));
    }
    let map = output.map.filter(|_| plan.source_maps != SourceMaps::Inline);
    let mut parts = env.create_array(if map.is_some() { 6 } else { 2 })?;
    parts.set(0, Text(&output.code))?;
    parts.set(1, output.is_module)?;
    if let Some(map) = map {
        parts.set(2, Text(&map.mappings))?;
        // One string crosses much faster than many.
        parts.set(3, Text(&map.names))?;
        parts.set(4, Text(&map.source))?;
        map.source_root.map_or(Ok(()), |root| parts.set(5, root))?;
    }
    Ok(parts)
}
