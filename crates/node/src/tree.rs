//! What the plugin host needs: trees to and from JavaScript.

use napi::bindgen_prelude::{Uint32Array, Uint32ArraySlice, Unknown};
use napi::{Env, Result};
use napi_derive::napi;
use shinar::Source;
use shinar::bridge::Encoded;
use shinar::transform::Transform;

use crate::text::with_text;
use crate::{Compiler, Parts, parts_of, plain_error, syntax_error};

/// See `shinar_bridge::Words`.
#[napi(object)]
pub struct Words {
    pub words: Uint32Array,
    pub table: String,
}

/// What the host has to know in order to remove the imports of types.
#[napi(object)]
pub struct TypeScriptFacts {
    pub keeps_unused_imports: bool,
    /// The options `jsxPragma` and `jsxPragmaFrag`.
    pub jsx_pragmas: Vec<String>,
}

#[napi]
impl Compiler {
    #[napi]
    pub fn schema(&self) -> String {
        shinar::bridge::schema_json()
    }

    #[napi]
    pub fn helpers(&self) -> Vec<&'static str> {
        shinar::transform::standard_helpers().collect()
    }

    /// Gives `null` unless TypeScript is stripped from this file.
    #[napi(catch_unwind)]
    pub fn type_script_facts(&mut self, env: &Env, filename: Option<String>) -> Result<Option<TypeScriptFacts>> {
        let (_, plan) = self.plan(env, filename)?;
        Ok(plan.filter(|plan| plan.transform.transforms.contains(Transform::TypeScript)).map(|plan| {
            let options = &plan.transform.typescript;
            let pragmas =
                [&options.jsx_pragma, &options.jsx_pragma_frag].map(|pragma| pragma.clone().unwrap_or("React".into()));
            TypeScriptFacts { keeps_unused_imports: options.only_remove_type_imports, jsx_pragmas: pragmas.into() }
        }))
    }

    /// Gives `null` for a file that is ignored, or that has no node of a `wanted` type.
    #[napi(catch_unwind)]
    pub fn parse_tree(
        &mut self,
        env: &Env,
        code: Unknown,
        is_wide: bool,
        filename: Option<String>,
        wanted: Option<Vec<String>>,
    ) -> Result<Option<Words>> {
        let (path, Some(plan)) = self.plan(env, filename)? else { return Ok(None) };
        with_text(code, is_wide, |text| {
            let source = Source { path: path.as_deref(), ..Source::new(text) };
            let tree =
                shinar::ast_words(source, &plan, wanted.as_deref()).map_err(|fault| syntax_error(env, &fault))?;
            Ok(tree.map(|tree| Words { words: tree.words.into(), table: tree.table }))
        })
    }

    /// `transform` for a tree. `tables` is JSON of its strings, the helpers that it uses, and the names that may be unbound.
    #[napi(catch_unwind)]
    #[allow(clippy::too_many_arguments)]
    pub fn transform_tree<'env>(
        &mut self,
        env: &'env Env,
        code: Unknown,
        is_wide: bool,
        words: Uint32ArraySlice,
        tables: String,
        filename: Option<String>,
        relative_path: Option<String>,
        name_in_map: Option<String>,
    ) -> Result<Option<Parts<'env>>> {
        let (path, Some(plan)) = self.plan(env, filename)? else { return Ok(None) };
        let (strings, helpers, unbound): (Vec<String>, _, Vec<String>) =
            serde_json::from_str(&tables).map_err(plain_error)?;
        with_text(code, is_wide, |text| {
            let source = Source {
                text,
                path: path.as_deref(),
                relative_path: relative_path.as_deref(),
                name_in_map: name_in_map.as_deref(),
            };
            let output =
                shinar::compile_tree(source, &plan, Encoded { words: &words, strings: &strings, helpers }, &unbound);
            parts_of(env, output.map_err(|fault| syntax_error(env, &fault))?, text, &plan).map(Some)
        })
    }
}
