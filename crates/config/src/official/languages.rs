//! TypeScript, Flow, JSX and decorators: what needs its own syntax as well as a transform.

use serde_json::json;
use shinar_parser::{Decorators, SourceType};
use shinar_transform::{
    Assumptions, DecoratorVersion, FlowOptions, JsxOptions, JsxSpread, Transform, TypeScriptOptions,
};

use super::{Extension, Planner, modules};
use crate::error::fail;
use crate::fields::{Fields, read_fields};
use crate::{Result, syntax};

const NOTHING: Assumptions = Assumptions::empty();

impl Planner<'_> {
    pub(super) fn preset_typescript(&mut self, options: &mut Fields) -> Result<()> {
        let typescript = read_typescript(options, self.project.is_babel_8())?;
        let is_for_all = options.flag("allExtensions")? | options.flag("ignoreExtensions")?;
        let (is_tsx, is_unambiguous) = (options.flag("isTSX")?, options.flag("disallowAmbiguousJSXLike")?);
        if !is_for_all && (is_tsx || is_unambiguous) {
            fail!("\"isTSX\" and \"disallowAmbiguousJSXLike\" need \"allExtensions\": true.");
        }
        let (is_tsx, is_unambiguous) = match self.extension {
            _ if is_for_all => (is_tsx, is_unambiguous),
            Extension::Unknown => {
                fail!("It goes by the file's extension, so give \"filename\", or \"allExtensions\": true.")
            }
            Extension::Other | Extension::Mjs | Extension::Cjs => {
                self.plan.transform.typescript.rewrite_import_extensions |= typescript.rewrite_import_extensions;
                return Ok(());
            }
            Extension::Ts => (false, false),
            Extension::Tsx => (true, false),
            Extension::Mts => (false, true),
            Extension::Cts => {
                self.plan.parser.source_type = SourceType::Unambiguous;
                let options = json!({ "allowTopLevelThis": true });
                read_fields(&options, |options| self.modules_plugin(Transform::ModulesCommonjs, options))?;
                (false, true)
            }
        };
        self.is_tsx = Some(is_tsx);
        self.plan.parser.typescript = true;
        self.plan.parser.disallow_ambiguous_jsx_like = is_unambiguous;
        self.strip_typescript(typescript);
        Ok(())
    }

    pub(super) fn typescript_plugin(&mut self, options: &mut Fields) -> Result<()> {
        self.typescript_syntax(options)?;
        self.strip_typescript(read_typescript(options, self.project.is_babel_8())?);
        Ok(())
    }

    pub(super) fn typescript_syntax(&mut self, options: &mut Fields) -> Result<()> {
        // Unlike the preset, the plugin always takes every file.
        options.accept(&["allExtensions"]);
        self.is_tsx = Some(options.flag("isTSX")?);
        syntax::enable("typescript", options, &mut self.plan.parser)
    }

    fn strip_typescript(&mut self, typescript: TypeScriptOptions) {
        if self.enable(Transform::TypeScript, NOTHING) {
            self.plan.transform.typescript = typescript;
        }
    }

    /// shinar always strips types first. In Babel a transform that is listed earlier gets to the code before that, and
    /// programs rely on what follows from it. The presets of React Native and Create React App have such an order.
    pub(super) fn follow_order_of_stripping(&mut self) {
        use Transform::*;
        let steps = &self.plan.steps;
        let place = |transform| steps.iter().position(|step| step.transforms.contains(transform));
        let precede = |others: &[Transform], stripping| {
            others.iter().filter_map(|&other| place(other)).any(|at| Some(at) <= place(stripping))
        };
        // In Babel, whichever of these two comes first lowers the fields. A field that only has a type is then kept.
        // Next's copy of the plugin is older than the one in its preset-env, and leaves the fields to that.
        let is_from_next = |at: usize| steps[at].is_from("next");
        let gives_way = self.env_lowers_fields && place(ClassProperties).is_some_and(is_from_next);
        let lowers_fields_before = |stripping| {
            self.has(ClassProperties) && !gives_way && precede(&[ClassProperties, PrivateMethods], stripping)
        };
        let (before_typescript, before_flow) = (lowers_fields_before(TypeScript), lowers_fields_before(FlowStripTypes));
        // Flow's plugin removes such fields from TypeScript too, if it gets to them first.
        let flow = &self.plan.transform.flow;
        let is_flow_first =
            place(FlowStripTypes).is_some() && !before_flow && !flow.allow_declare_fields && !flow.require_directive;
        let options = &mut self.plan.transform;
        options.typescript.omit_empty_export = precede(&modules::FORMATS, TypeScript);
        options.typescript.sets_parameters_first = before_typescript;
        options.typescript.allow_declare_fields |= before_typescript && !is_flow_first;
        options.flow.allow_declare_fields |= before_flow;
    }

    pub(super) fn preset_flow(&mut self, options: &mut Fields) -> Result<()> {
        options.accept(&["experimental_useHermesParser"]);
        let is_typescript = matches!(self.extension, Extension::Ts | Extension::Tsx | Extension::Mts | Extension::Cts);
        if !options.flag("ignoreExtensions")? && is_typescript {
            options.accept(&["all", "allowDeclareFields", "requireDirective", "enums"]);
            return Ok(());
        }
        self.flow_plugin(options)
    }

    pub(super) fn flow_plugin(&mut self, options: &mut Fields) -> Result<()> {
        let flow = FlowOptions {
            allow_declare_fields: options.flag("allowDeclareFields")? || self.project.is_babel_8(),
            require_directive: options.flag("requireDirective")?,
        };
        if self.enable(Transform::FlowStripTypes, NOTHING) {
            self.plan.transform.flow = flow;
        }
        syntax::enable("flow", options, &mut self.plan.parser)
    }

    pub(super) fn preset_react(&mut self, options: &mut Fields) -> Result<()> {
        let is_babel_8 = self.project.is_babel_8();
        let is_development =
            options.boolean("development")?.unwrap_or_else(|| is_babel_8 && self.project.env_name() == "development");
        let transform = if is_development { Transform::ReactJsxDevelopment } else { Transform::ReactJsx };
        let mut jsx = read_jsx(options, is_babel_8, is_babel_8)?;
        jsx.omits_source = !options.flag("developmentSourceSelf")? && is_babel_8;
        if !jsx.automatic {
            jsx.pragma.get_or_insert_with(|| "React.createElement".into());
            jsx.pragma_frag.get_or_insert_with(|| "React.Fragment".into());
        }
        self.enable(Transform::ReactDisplayName, NOTHING);
        if jsx.pure != Some(false) {
            self.enable(Transform::ReactPureAnnotations, NOTHING);
        }
        self.compile_jsx(transform, jsx);
        Ok(())
    }

    pub(super) fn jsx_plugin(&mut self, transform: Transform, options: &mut Fields) -> Result<()> {
        // An option of the automatic runtime's previews, which Babel has never read.
        options.accept(&["autoImport"]);
        let is_babel_8 = self.project.is_babel_8();
        let mut jsx = read_jsx(options, transform == Transform::ReactJsxDevelopment || is_babel_8, is_babel_8)?;
        jsx.omits_source = !options.flag("sourceSelf")? && is_babel_8;
        self.compile_jsx(transform, jsx);
        Ok(())
    }

    fn compile_jsx(&mut self, transform: Transform, jsx: JsxOptions) {
        self.plan.parser.jsx = true;
        if !self.has(Transform::ReactJsx) && !self.has(Transform::ReactJsxDevelopment) {
            self.enable(transform, NOTHING);
            self.plan.transform.jsx = jsx;
        }
    }

    pub(super) fn decorators_plugin(&mut self, options: &mut Fields) -> Result<()> {
        let is_legacy = self.decorator_syntax(options)? == "legacy";
        let version = if is_legacy { DecoratorVersion::Legacy } else { DecoratorVersion::Standard };
        let wished = if options.flag("loose")? { Assumptions::CONSTANT_SUPER } else { NOTHING };
        if self.enable(Transform::Decorators, wished) {
            self.plan.transform.decorators = version;
        }
        Ok(())
    }

    /// Gives the version.
    pub(super) fn decorator_syntax(&mut self, options: &mut Fields) -> Result<String> {
        let version = match (options.string("version")?, options.boolean("legacy")?) {
            (Some(_), Some(_)) => fail!("Give either \"version\" or \"legacy\", not both."),
            (Some(version), None) => version,
            (None, Some(true)) => "legacy".into(),
            (None, _) if options.get("decoratorsBeforeExport").is_some() => "2018-09".into(),
            (None, _) => fail!("The option \"version\" is needed: \"2023-11\" or \"legacy\"."),
        };
        let parser = &mut self.plan.parser;
        parser.auto_accessors = true;
        match version.as_str() {
            "legacy" => {
                options.forbid(&["decoratorsBeforeExport"], "does not go with legacy decorators")?;
                parser.decorators = Decorators::Legacy;
            }
            "2023-11" | "2023-05" | "2023-01" | "2022-03" | "2021-12" | "2018-09" => {
                syntax::enable("decorators", options, parser)?;
                parser.no_parenthesized_decorator_call = version.as_str() >= "2022";
            }
            _ => fail!("Unknown \"version\" of decorators: \"{version}\". Use \"2023-11\" or \"legacy\"."),
        }
        Ok(version)
    }
}

fn read_typescript(options: &mut Fields, is_babel_8: bool) -> Result<TypeScriptOptions> {
    Ok(TypeScriptOptions {
        allow_declare_fields: options.flag("allowDeclareFields")? || is_babel_8,
        forbid_namespaces: options.boolean("allowNamespaces")? == Some(false),
        only_remove_type_imports: options.boolean("onlyRemoveTypeImports")?.unwrap_or(is_babel_8),
        optimize_const_enums: options.flag("optimizeConstEnums")?,
        rewrite_import_extensions: options.flag("rewriteImportExtensions")?,
        jsx_pragma: options.string("jsxPragma")?,
        jsx_pragma_frag: options.string("jsxPragmaFrag")?,
        ..TypeScriptOptions::default()
    })
}

fn read_jsx(options: &mut Fields, is_automatic_by_default: bool, is_babel_8: bool) -> Result<JsxOptions> {
    Ok(JsxOptions {
        automatic: options
            .choice("runtime", &[("classic", false), ("automatic", true)])?
            .unwrap_or(is_automatic_by_default),
        import_source: options.string("importSource")?,
        pragma: options.string("pragma")?,
        pragma_frag: options.string("pragmaFrag")?,
        pure: options.boolean("pure")?,
        allow_namespaces: options.boolean("throwIfNamespace")? == Some(false),
        spread: match (options.flag("useBuiltIns")?, options.flag("useSpread")?) {
            (true, true) => fail!("\"useBuiltIns\" and \"useSpread\" cannot both be true."),
            (true, false) => JsxSpread::ObjectAssign,
            (false, true) => JsxSpread::Syntax,
            (false, false) if is_babel_8 => JsxSpread::Syntax,
            (false, false) => JsxSpread::Helper,
        },
        omits_source: false,
    })
}
