//! The options that are plain values: a later layer's replace an earlier one's.

use serde_json::{Value, json};
use shinar_transform::Assumptions;

use crate::error::fail;
use crate::fields::{Fields, read_fields, read_known_fields};
use crate::layer::{Layer, Origin};
use crate::project::Project;
use crate::reads::Reads;
use crate::syntax::{SOURCE_TYPES, read_parser_options};
use crate::targets::Targets;
use crate::{ModuleNaming, Plan, Result, SourceMaps, absolute, browserslist_file};

const ASSUMPTIONS: &[(&str, Assumptions)] = &[
    ("arrayLikeIsIterable", Assumptions::ARRAY_LIKE_IS_ITERABLE),
    ("constantReexports", Assumptions::CONSTANT_REEXPORTS),
    ("constantSuper", Assumptions::CONSTANT_SUPER),
    ("enumerableModuleMeta", Assumptions::ENUMERABLE_MODULE_META),
    ("ignoreFunctionLength", Assumptions::IGNORE_FUNCTION_LENGTH),
    ("ignoreToPrimitiveHint", Assumptions::IGNORE_TO_PRIMITIVE_HINT),
    ("iterableIsArray", Assumptions::ITERABLE_IS_ARRAY),
    ("mutableTemplateObject", Assumptions::MUTABLE_TEMPLATE_OBJECT),
    ("noClassCalls", Assumptions::NO_CLASS_CALLS),
    ("noDocumentAll", Assumptions::NO_DOCUMENT_ALL),
    ("noIncompleteNsImportDetection", Assumptions::NO_INCOMPLETE_NS_IMPORT_DETECTION),
    ("noNewArrows", Assumptions::NO_NEW_ARROWS),
    ("noUninitializedPrivateFieldAccess", Assumptions::NO_UNINITIALIZED_PRIVATE_FIELD_ACCESS),
    ("objectRestNoSymbols", Assumptions::OBJECT_REST_NO_SYMBOLS),
    ("privateFieldsAsProperties", Assumptions::PRIVATE_FIELDS_AS_PROPERTIES),
    ("privateFieldsAsSymbols", Assumptions::PRIVATE_FIELDS_AS_SYMBOLS),
    ("pureGetters", Assumptions::PURE_GETTERS),
    ("setClassMethods", Assumptions::SET_CLASS_METHODS),
    ("setComputedProperties", Assumptions::SET_COMPUTED_PROPERTIES),
    ("setPublicClassFields", Assumptions::SET_PUBLIC_CLASS_FIELDS),
    ("setSpreadProperties", Assumptions::SET_SPREAD_PROPERTIES),
    ("skipForOfIteratorClosing", Assumptions::SKIP_FOR_OF_ITERATOR_CLOSING),
    ("superIsCallableConstructor", Assumptions::SUPER_IS_CALLABLE_CONSTRUCTOR),
];

const SOURCE_MAPS: &[(&str, SourceMaps)] = &[
    ("true", SourceMaps::Separate),
    ("false", SourceMaps::Off),
    ("inline", SourceMaps::Inline),
    ("both", SourceMaps::Both),
];

/// The `generatorOpts` that only Babel's generator has.
const FOREIGN_STYLES: [&str; 4] =
    ["concise", "experimental_preserveFormat", "jsonCompatibleStrings", "retainFunctionParens"];

/// The options that [`Layer`] deals with.
pub(crate) const STRUCTURE: &[&str] =
    &["plugins", "presets", "env", "overrides", "extends", "test", "include", "exclude", "ignore", "only"];

#[derive(Default)]
pub(crate) struct Settings {
    /// Before any plugin has added to it.
    pub plan: Plan,
    pub assumed: Assumptions,
    /// The assumptions that are `false`, which holds against a plugin's `loose`.
    pub denied: Assumptions,
    /// Whether any layer has set `sourceMaps`.
    pub are_maps_chosen: bool,
    pub targets: Option<(Value, Origin)>,
    pub browserslist: browserslist_file::Search,
}

impl Plan {
    /// With the `generatorOpts` that plugins have changed.
    pub fn with_generator_options(&self, changes: &Value) -> Result<Self> {
        let mut settings = Settings { plan: self.clone(), ..Settings::default() };
        read_known_fields(changes, |fields| settings.read_generator_options(fields))?;
        settings.plan.settle_layout();
        Ok(settings.plan)
    }

    pub(crate) fn settle_layout(&mut self) {
        self.transform.compact = !self.printer.lays_out_lines();
    }
}

impl Settings {
    /// Merges layers, in rising priority.
    pub fn of(layers: &[&Layer]) -> Result<Self> {
        let mut settings = Self::default();
        for layer in layers {
            let merged = read_fields(&layer.options, |fields| {
                fields.accept(STRUCTURE);
                settings.read(fields, &layer.origin)
            });
            merged.map_err(|error| layer.origin.blame(error))?;
        }
        Ok(settings)
    }

    /// The targets of the top level.
    pub fn targets(&self, project: &Project, reads: &mut Reads) -> Result<Targets> {
        let mut read = |option| self.browserslist.targets(option, &project.root, project, reads);
        match &self.targets {
            Some((option, origin)) => read(option).map_err(|error| origin.blame(error)),
            None => read(&Value::Null),
        }
    }

    /// What `api.assumption` answers from.
    pub fn assumptions(&self) -> Value {
        let given = ASSUMPTIONS.iter().filter(|(_, it)| (self.assumed | self.denied).contains(*it));
        given.map(|&(key, it)| (key, self.assumed.contains(it))).collect()
    }

    pub fn read(&mut self, fields: &mut Fields, origin: &Origin) -> Result<()> {
        let Plan { parser, ast, module_naming, .. } = &mut self.plan;
        parser.source_type = fields.choice("sourceType", SOURCE_TYPES)?.unwrap_or(parser.source_type);
        fields.passed_on("parserOpts", |fields| read_parser_options(fields, parser, ast))?;
        read_module_naming(fields, module_naming)?;
        self.read_output(fields)?;
        fields.passed_on("generatorOpts", |fields| self.read_generator_options(fields))?;
        fields.nested("assumptions", |fields| self.read_assumptions(fields))?;
        self.read_targets(fields, origin)?;
        // Error messages have no colour, and the list of presets is where `passPerPreset` counts.
        fields.accept(&["highlightCode"]);
        fields.boolean("passPerPreset")?;
        fields.function("wrapPluginVisitorMethod").map(drop)
    }

    fn read_output(&mut self, fields: &mut Fields) -> Result<()> {
        let Plan { printer, marks, source_maps, source_file_name, source_root, .. } = &mut self.plan;
        let maps = fields.choice("sourceMaps", SOURCE_MAPS)?.or(fields.choice("sourceMap", SOURCE_MAPS)?);
        let has_input_map = fields.typed("inputSourceMap", "true, false or a source map", |it| {
            it.as_bool().or(it.is_object().then_some(true))
        })?;
        self.are_maps_chosen |= maps.is_some();
        // Whoever gives an input map wants a map, unless some layer says otherwise.
        let implied = has_input_map.filter(|_| !self.are_maps_chosen);
        let implied = implied.map(|is_on| if is_on { SourceMaps::Separate } else { SourceMaps::Off });
        *source_maps = maps.or(implied).unwrap_or(*source_maps);
        printer.source_map = *source_maps != SourceMaps::Off;
        *source_file_name = fields.string("sourceFileName")?.or(source_file_name.take());
        *source_root = fields.string("sourceRoot")?.or(source_root.take());
        printer.drop_comments = fields.boolean("comments")?.map_or(printer.drop_comments, |keep| !keep);
        // Babel's `auto` spares its printer the layout of large files. Copying is the faster way here.
        let compact = fields.choice("compact", &[("true", true), ("false", false), ("auto", false)])?;
        let minified = fields.boolean("minified")?;
        printer.compact = minified == Some(true) || compact.or(minified).unwrap_or(printer.compact);
        printer.retain_lines = fields.boolean("retainLines")?.unwrap_or(printer.retain_lines);
        marks.before = fields.string("auxiliaryCommentBefore")?.or(marks.before.take());
        marks.after = fields.string("auxiliaryCommentAfter")?.or(marks.after.take());
        self.plan.has_foreign_printer |= fields.function("shouldPrintComment")?.is_some();
        Ok(())
    }

    fn read_generator_options(&mut self, fields: &mut Fields) -> Result<()> {
        self.read_output(fields)?;
        let Plan { printer, has_foreign_printer, .. } = &mut self.plan;
        let before_export = fields.boolean("decoratorsBeforeExport")?;
        printer.decorators_before_export = before_export.or(printer.decorators_before_export);
        let keywords = [("with", Some(false)), ("assert", Some(true)), ("with-legacy", None)];
        let keyword = fields.choice("importAttributesKeyword", &keywords)?;
        printer.asserts_attributes = keyword.flatten().or(printer.asserts_attributes);
        // shinar's printer escapes no more than it has to.
        let escapes = fields.get("jsescOption").is_some_and(|it| *it != json!({ "minimal": true }) && *it != json!({}));
        let has_style = FOREIGN_STYLES.iter().any(|key| fields.get(key).is_some_and(|it| *it != false));
        *has_foreign_printer |= keyword == Some(None) || escapes || has_style;
        Ok(())
    }

    fn read_assumptions(&mut self, fields: &mut Fields) -> Result<()> {
        for &(key, assumption) in ASSUMPTIONS {
            if let Some(holds) = fields.boolean(key)? {
                self.assumed.set(assumption, holds);
                self.denied.set(assumption, !holds);
            }
        }
        if self.assumed.contains(Assumptions::PRIVATE_FIELDS_AS_PROPERTIES | Assumptions::PRIVATE_FIELDS_AS_SYMBOLS) {
            fail!("\"privateFieldsAsProperties\" and \"privateFieldsAsSymbols\" cannot both be true.");
        }
        Ok(())
    }

    fn read_targets(&mut self, fields: &mut Fields, origin: &Origin) -> Result<()> {
        if let Some(targets) = fields.get("targets") {
            self.targets = Some((targets.clone(), origin.clone()));
        }
        let search = &mut self.browserslist;
        if let Some(value) = fields.path_or_boolean("browserslistConfigFile")? {
            search.file = value.as_str().map(|path| absolute(&origin.folder, path));
            search.is_off = *value == false;
        }
        search.env = fields.string("browserslistEnv")?.or(search.env.take());
        Ok(())
    }
}

/// These are options of the plugins for modules as well.
pub(crate) fn read_module_naming(fields: &mut Fields, naming: &mut ModuleNaming) -> Result<()> {
    naming.is_on = fields.boolean("moduleIds")?.unwrap_or(naming.is_on);
    naming.id = fields.string("moduleId")?.or(naming.id.take());
    naming.root = fields.string("moduleRoot")?.or(naming.root.take());
    naming.get_id = fields.function("getModuleId")?.or(naming.get_id.take());
    Ok(())
}
