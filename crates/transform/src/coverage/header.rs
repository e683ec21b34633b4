//! The function at the top of a file, which registers its coverage and hands that to the counters.
//!
//! Its shape is a format: Jest and nyc read `path`, `hash`, `gcv` and `coverageData` back out of compiled code, for the
//! files that no test loads.

use shinar_ast::Tree;

use super::CoverageOptions;
use super::maps::{Data, quoted};

/// `cov_` and the first 48 bits of the path's hash, in base 36.
pub(super) fn function_name(path: &str) -> String {
    let bytes = sha1_smol::Sha1::from(path).digest().bytes();
    let number = bytes[..6].iter().fold(0, |number, &byte| number << 8 | u64::from(byte));
    let quotients = std::iter::successors(Some(number), |rest| Some(rest / 36).filter(|&rest| rest > 0));
    let digits: Vec<_> = quotients.filter_map(|rest| char::from_digit((rest % 36) as u32, 36)).collect();
    "cov_".chars().chain(digits.into_iter().rev()).collect()
}

/// Whether the text for the global object can stand in the code as it is. Names and dots are all that people write.
pub(super) fn has_valid_scope(options: &CoverageOptions) -> bool {
    options.is_scope_in_function || options.global_scope.split('.').all(shinar_ast::literal::is_es5_identifier_name)
}

pub(super) fn declares_at_top(tree: &Tree, text: &str) -> bool {
    let Some(name) = tree.names.find(text).filter(|&name| tree.names.declarations(name) > 0) else { return false };
    tree.statements(tree.root()).iter().any(|&statement| {
        let declaration = if tree.kind(statement).is_export() { tree.declaration(statement) } else { statement };
        tree.bound_identifiers(declaration).into_iter().any(|id| tree.name(id) == name)
    })
}

pub(super) fn text(name: &str, options: &CoverageOptions, data: &Data, hides_function: bool) -> String {
    let (path, variable, hash) = (quoted(&options.path), quoted(&options.variable), data.hash());
    let literal = data.literal(&hash);
    let (constructor, global) = match options.is_scope_in_function {
        true => (
            if hides_function { "var Function = function () {}.constructor;\n  " } else { "" },
            format!("new Function({})()", quoted(&format!("return {}", options.global_scope))),
        ),
        false => ("", options.global_scope.clone()),
    };
    format!(
        r#"function {name}() {{
  var path = {path};
  var hash = "{hash}";
  {constructor}var global = {global};
  var gcv = {variable};
  var coverageData = {literal};
  var coverage = global[gcv] || (global[gcv] = {{}});
  if (!coverage[path] || coverage[path].hash !== hash) {{
    coverage[path] = coverageData;
  }}
  var actualCoverage = coverage[path];
  {{
    // @ts-ignore
    {name} = function () {{
      return actualCoverage;
    }};
  }}
  return actualCoverage;
}}"#
    )
}
