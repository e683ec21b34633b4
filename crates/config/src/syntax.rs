//! `parserOpts`, and the plugins of Babel's parser, which are also what the `syntax-*` packages switch on.

use serde_json::Value;
use shinar_parser::{Decorators, Options, SourceType};

use crate::error::{fail, suggestion};
use crate::fields::{Fields, one_or_many, read_fields};
use crate::{AstOptions, Result};

/// Plugins whose syntax has since become standard, and is always read.
const STANDARD: &[&str] = &[
    "asyncGenerators",
    "bigInt",
    "classPrivateMethods",
    "classPrivateProperties",
    "classProperties",
    "classStaticBlock",
    "dynamicImport",
    "explicitResourceManagement",
    "exportNamespaceFrom",
    "importMeta",
    "jsonStrings",
    "logicalAssignment",
    "moduleStringNames",
    "nullishCoalescingOperator",
    "numericSeparator",
    "objectRestSpread",
    "optionalCatchBinding",
    "optionalChaining",
    "privateIn",
    "regexpUnicodeSets",
    "topLevelAwait",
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
    fields.unsupported(&["errorRecovery", "startLine", "startColumn", "startIndex"])?;

    for entry in fields.array("plugins")? {
        let (name, options) = match one_or_many(entry) {
            [Value::String(name)] => (name, &Value::Null),
            [Value::String(name), options] => (name, options),
            _ => fail!("A plugin of the parser must be a name, or a name and its options, but is {entry}."),
        };
        ast.assertions_field |= name == "importAssertions";
        read_fields(options, |options| enable(name, options, parser))?;
    }
    Ok(())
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
        _ if STANDARD.contains(&name) => {}
        _ => {
            let known = STANDARD.iter().chain(&["jsx", "typescript", "flow", "decorators", "decorators-legacy"]);
            fail!("The parser plugin \"{name}\" is not supported.{}", suggestion(name, known));
        }
    }
    Ok(())
}
