//! `parserOpts`, and the plugins of Babel's parser, which are also what the `syntax-*` packages switch on.

use serde_json::{Value, json};
use shinar_parser::{Decorators, Options, SourceType};

use crate::error::fail;
use crate::fields::{Fields, one_or_many, read_known_fields};
use crate::{AstOptions, Plan, Result};

/// Plugins whose syntax only Babel's parser reads. The plugin host uses that for them.
const FOREIGN: &[&str] = &[
    "asyncDoExpressions",
    "decimal",
    "destructuringPrivate",
    "discardBinding",
    "doExpressions",
    "estree",
    "flowComments",
    "functionBind",
    "functionSent",
    "importReflection",
    "moduleAttributes",
    "moduleBlocks",
    "optionalChainingAssign",
    "partialApplication",
    "pipelineOperator",
    "placeholders",
    "recordAndTuple",
    "throwExpressions",
    "v8intrinsic",
];

pub(crate) const SOURCE_TYPES: &[(&str, SourceType)] = &[
    ("module", SourceType::Module),
    ("script", SourceType::Script),
    ("commonjs", SourceType::CommonJs),
    ("unambiguous", SourceType::Unambiguous),
];

/// Lays `parserOpts` over what earlier layers have set.
pub(crate) fn read_parser_options(fields: &mut Fields, parser: &mut Options, ast: &mut AstOptions) -> Result<()> {
    for (key, setting, means) in [
        ("allowAwaitOutsideFunction", &mut parser.allow_await_outside_function, true),
        ("allowYieldOutsideFunction", &mut parser.allow_yield_outside_function, true),
        ("allowReturnOutsideFunction", &mut parser.allow_return_outside_function, true),
        ("allowNewTargetOutsideFunction", &mut parser.allow_new_target_outside_function, true),
        ("allowSuperOutsideMethod", &mut parser.allow_super_outside_method, true),
        ("allowImportExportEverywhere", &mut parser.allow_import_export_everywhere, true),
        ("allowUndeclaredExports", &mut parser.allow_undeclared_exports, true),
        ("annexB", &mut parser.no_annex_b, false),
        ("tokens", &mut ast.tokens, true),
        ("createParenthesizedExpressions", &mut ast.parenthesized_expressions, true),
        ("createImportExpressions", &mut ast.import_expressions, true),
        ("attachComment", &mut ast.detach_comments, false),
        ("ranges", &mut ast.ranges, true),
    ] {
        *setting = fields.boolean(key)?.map_or(*setting, |value| value == means);
    }
    parser.strict_mode = fields.boolean("strictMode")?.or(parser.strict_mode);
    parser.source_type = fields.choice("sourceType", SOURCE_TYPES)?.unwrap_or(parser.source_type);
    ast.source_filename = fields.string("sourceFilename")?.or(ast.source_filename.take());
    for (key, usual) in [("startLine", 1), ("startColumn", 0), ("startIndex", 0)] {
        ast.is_shifted |= fields.typed(key, "a number", Value::as_i64)?.is_some_and(|start| start != usual);
    }
    ast.has_foreign_syntax |= fields.flag("errorRecovery")? || ast.is_shifted;

    for entry in fields.array("plugins")? {
        let (name, options) = match one_or_many(entry) {
            [Value::String(name)] => (name, &Value::Null),
            [Value::String(name), options] => (name, options),
            _ => fail!("A plugin of the parser must be a name, or a name and its options, but is {entry}."),
        };
        ast.assertions_field |= name == "importAssertions";
        ast.has_foreign_syntax |= FOREIGN.contains(&name.as_str());
        read_known_fields(options, |options| enable(name, options, parser))?;
    }
    Ok(())
}

impl Plan {
    /// The `sourceType` and the `plugins` with which Babel's parser reads what this plan does.
    pub fn parser_options(&self) -> Value {
        let parser = &self.parser;
        let typescript = json!({ "dts": parser.dts, "disallowAmbiguousJSXLike": parser.disallow_ambiguous_jsx_like });
        let mut decorators = json!({ "allowCallParenthesized": !parser.no_parenthesized_decorator_call });
        if let Some(is_before) = parser.decorators_before_export {
            decorators["decoratorsBeforeExport"] = is_before.into();
        }
        let plugins = [
            (parser.typescript, json!(["typescript", typescript])),
            (parser.flow, json!(["flow", { "all": parser.flow_all }])),
            (parser.jsx, json!("jsx")),
            (parser.decorators == Decorators::Legacy, json!("decorators-legacy")),
            (parser.decorators == Decorators::Standard, json!(["decorators", decorators])),
            (parser.auto_accessors, json!("decoratorAutoAccessors")),
            (parser.export_default_from, json!("exportDefaultFrom")),
            (parser.import_assertions && self.ast.assertions_field, json!("importAssertions")),
            (parser.import_assertions && !self.ast.assertions_field, json!("deprecatedImportAssert")),
            (parser.source_phase_imports, json!("sourcePhaseImports")),
            (parser.deferred_imports, json!("deferredImportEvaluation")),
        ];
        let plugins: Value = plugins.into_iter().filter_map(|(is_on, plugin)| is_on.then_some(plugin)).collect();
        let source_type = SOURCE_TYPES.iter().find(|(_, it)| *it == parser.source_type).map(|(name, _)| name);
        json!({ "sourceType": source_type, "plugins": plugins })
    }

    /// The native part of the plan, with the `parserOpts` as the plugins in Node have left them, and with the
    /// modules that [`Plan::is_lazy`] has picked. The host adds the parser plugins `flowParser` and `flowValues` where
    /// shinar's parser stands in for Flow's own.
    pub fn native_part(&self, parser_options: &Value, lazy: Vec<String>) -> Result<Self> {
        let mut plan = Self { needs_node: false, ..self.clone() };
        if self.is_lazy.is_some() {
            plan.transform.modules.lazy = shinar_transform::Lazy::Listed(lazy);
        }
        let Self { parser, ast, .. } = &mut plan;
        (parser.jsx, parser.flow, parser.typescript) = (false, false, false);
        let mut options = parser_options.clone();
        let plugins = options["plugins"].take();
        read_known_fields(&options, |fields| read_parser_options(fields, parser, ast))?;
        for entry in one_or_many(&plugins).iter().map(one_or_many) {
            let Some(name) = entry.first().and_then(Value::as_str) else { continue };
            ast.has_foreign_syntax |= FOREIGN.contains(&name);
            parser.newer_flow |= name == "flowParser" && parser.flow;
            parser.flow_values |= name == "flowValues" && parser.newer_flow;
            read_known_fields(entry.get(1).unwrap_or(&Value::Null), |options| enable(name, options, parser))?;
        }
        Ok(plan)
    }
}

/// Switches on a plugin of the parser.
pub(crate) fn enable(name: &str, options: &mut Fields, parser: &mut Options) -> Result<()> {
    match name {
        "jsx" => parser.jsx = true,
        "typescript" => {
            parser.typescript = true;
            parser.dts = options.flag("dts")?;
            parser.disallow_ambiguous_jsx_like = options.flag("disallowAmbiguousJSXLike")?;
        }
        "flow" => {
            parser.flow = true;
            parser.flow_all = options.flag("all")?;
            options.accept(&["enums"]);
        }
        "decorators-legacy" => parser.decorators = Decorators::Legacy,
        "decorators" => {
            parser.decorators = Decorators::Standard;
            parser.decorators_before_export = options.boolean("decoratorsBeforeExport")?;
            parser.no_parenthesized_decorator_call = options.boolean("allowCallParenthesized")? == Some(false);
        }
        "decoratorAutoAccessors" => parser.auto_accessors = true,
        "exportDefaultFrom" => parser.export_default_from = true,
        "importAssertions" | "deprecatedImportAssert" => parser.import_assertions = true,
        "importAttributes" => {
            parser.import_assertions |= options.flag("deprecatedAssertSyntax")?;
            options.accept(&["importAttributesKeyword"]);
        }
        "sourcePhaseImports" => parser.source_phase_imports = true,
        "deferredImportEvaluation" => parser.deferred_imports = true,
        // Its syntax is standard by now, or foreign. Babel's parser passes over unknown names, and old tools give some.
        _ => {}
    }
    Ok(())
}
