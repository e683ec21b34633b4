//! What the plugin host needs: trees to and from JavaScript.

use napi::bindgen_prelude::{Uint32ArraySlice, Unknown};
use napi::{Env, Result};
use napi_derive::napi;
use shinar::Source;
use shinar::bridge::Encoded;
use shinar::transform::Transform;

use crate::text::{Text, with_text};
use crate::{Compiler, Parts, parts_of, plain_error, syntax_error};

/// See `shinar_bridge::Words`.
#[napi(object, object_from_js = false)]
pub struct Words<'env> {
    pub words: Uint32ArraySlice<'env>,
    pub table: Text<String>,
}

/// What the plan does to a file, as far as the host has to know.
#[napi(object)]
pub struct Facts {
    pub strips_type_script: bool,
    pub keeps_unused_imports: bool,
    /// The options `jsxPragma` and `jsxPragmaFrag`.
    pub jsx_pragmas: Vec<String>,
    pub compiles_jsx: bool,
    pub makes_commonjs: bool,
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

    #[napi(catch_unwind)]
    pub fn facts(&mut self, env: &Env, filename: Option<String>) -> Result<Option<Facts>> {
        let (_, plan) = self.plan(env, filename)?;
        Ok(plan.map(|plan| {
            let (has, options) =
                (|transform| plan.transform.transforms.contains(transform), &plan.transform.typescript);
            Facts {
                strips_type_script: has(Transform::TypeScript),
                keeps_unused_imports: options.only_remove_type_imports,
                jsx_pragmas: [&options.jsx_pragma, &options.jsx_pragma_frag]
                    .map(|pragma| pragma.clone().unwrap_or("React".into()))
                    .into(),
                compiles_jsx: has(Transform::ReactJsx) || has(Transform::ReactJsxDevelopment),
                makes_commonjs: has(Transform::ModulesCommonjs),
            }
        }))
    }

    /// Gives `null` for a file that is ignored, or that has no node of a `wanted` type.
    #[napi(catch_unwind)]
    pub fn parse_tree<'env>(
        &mut self,
        env: &'env Env,
        code: Unknown,
        is_wide: bool,
        filename: Option<String>,
        wanted: Option<Vec<String>>,
    ) -> Result<Option<Words<'env>>> {
        let (path, Some(plan)) = self.plan(env, filename)? else { return Ok(None) };
        with_text(code, is_wide, |text| {
            let source = Source { path: path.as_deref(), ..Source::new(text) };
            let tree =
                shinar::ast_words(source, &plan, wanted.as_deref()).map_err(|fault| syntax_error(env, &fault))?;
            // Memory that is only lent to V8 would not be freed before the next turn of the event loop.
            tree.map(|tree| Ok(Words { words: Uint32ArraySlice::copy_from(env, tree.words)?, table: Text(tree.table) }))
                .transpose()
        })
    }

    /// `transform` for a tree. `tables` is JSON of its strings, the helpers that it uses, the names that may be
    /// unbound, and whether to compile only its JSX.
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
        let (strings, helpers, unbound, only_jsx): (Vec<String>, _, Vec<String>, bool) =
            serde_json::from_str(&tables).map_err(plain_error)?;
        with_text(code, is_wide, |text| {
            let source = Source {
                text,
                path: path.as_deref(),
                relative_path: relative_path.as_deref(),
                name_in_map: name_in_map.as_deref(),
            };
            let encoded = Encoded { words: &words, strings: &strings, helpers };
            let output = if only_jsx {
                shinar::compile_jsx(source, &plan, encoded)
            } else {
                shinar::compile_tree(source, &plan, encoded, &unbound)
            };
            parts_of(env, output.map_err(|fault| syntax_error(env, &fault))?, text, &plan).map(Some)
        })
    }
}
