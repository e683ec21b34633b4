//! The plugins that turn newer JavaScript into older, and what `loose` means to each.

use shinar_transform::{Assumptions, DeadZone, Transform};

use super::Planner;
use crate::Result;
use crate::error::fail;
use crate::fields::Fields;
use crate::targets::Support;

const OBJECT_ASSIGN: Support = Support(
    "chrome=49 opera=36 edge=13 firefox=36 safari=10 node=6 deno=1 ios=10 samsung=5 opera_mobile=36 electron=0.37",
);

/// They work as one, so `loose` has to be the same for all.
const MEMBERS: [Transform; 3] =
    [Transform::ClassProperties, Transform::PrivateMethods, Transform::PrivatePropertyInObject];

pub(super) fn loose_assumptions(transform: Transform) -> Assumptions {
    use Transform::*;
    type A = Assumptions;
    match transform {
        Classes => A::SET_CLASS_METHODS | A::CONSTANT_SUPER | A::SUPER_IS_CALLABLE_CONSTRUCTOR | A::NO_CLASS_CALLS,
        ClassProperties | PrivateMethods | PrivatePropertyInObject => {
            A::SET_PUBLIC_CLASS_FIELDS | A::PRIVATE_FIELDS_AS_PROPERTIES | A::CONSTANT_SUPER | A::NO_DOCUMENT_ALL
        }
        ComputedProperties => A::SET_COMPUTED_PROPERTIES,
        Destructuring => A::ITERABLE_IS_ARRAY | A::OBJECT_REST_NO_SYMBOLS,
        ForOf => A::SKIP_FOR_OF_ITERATOR_CLOSING,
        Spread => A::ITERABLE_IS_ARRAY,
        Parameters => A::IGNORE_FUNCTION_LENGTH,
        TemplateLiterals => A::IGNORE_TO_PRIMITIVE_HINT | A::MUTABLE_TEMPLATE_OBJECT,
        NullishCoalescingOperator => A::NO_DOCUMENT_ALL,
        OptionalChaining | BugfixV8SpreadParametersInOptionalChaining => A::NO_DOCUMENT_ALL | A::PURE_GETTERS,
        ObjectRestSpread => {
            A::IGNORE_FUNCTION_LENGTH | A::OBJECT_REST_NO_SYMBOLS | A::PURE_GETTERS | A::SET_SPREAD_PROPERTIES
        }
        ModulesCommonjs | ModulesAmd | ModulesUmd => A::CONSTANT_REEXPORTS | A::ENUMERABLE_MODULE_META,
        _ => A::empty(),
    }
}

const PRESETS_FOR_HERMES: [&str; 3] =
    ["@react-native/babel-preset", "metro-react-native-babel-preset", "babel-preset-expo"];

impl Planner<'_> {
    /// Hermes, the engine of React Native, lacks two parts of the standard that shinar would otherwise keep working.
    pub(super) fn adapt_to_hermes(&mut self) {
        let has = |package: &&str| self.plan.steps.iter().any(|step| step.is_from(package));
        if !PRESETS_FOR_HERMES.iter().any(has) {
            return;
        }
        let lowering = &mut self.plan.transform.lowering;
        lowering.is_eval_global = true;
        // Apps often read a variable before its declaration, and the plugin for worklets even writes such code.
        if lowering.dead_zone == DeadZone::WhereVisible {
            lowering.dead_zone = DeadZone::Nowhere;
        }
    }

    pub(super) fn lowering_plugin(&mut self, transform: Transform, options: &mut Fields) -> Result<()> {
        use Transform::*;
        // This is how preset-env, when it runs from its package, says that its `loose` gives way.
        if let Some(wish) = options.get("loose").and_then(|it| it.as_str()?.strip_prefix("#__internal__")) {
            self.lower(transform, wish.contains("prefer-true"));
            return Ok(());
        }
        let is_loose = options.flag("loose")?;
        let mut wished = if is_loose { loose_assumptions(transform) } else { Assumptions::empty() };
        let mut lowering = self.plan.transform.lowering.clone();
        if matches!(transform, Destructuring | ForOf | Spread) && options.flag("allowArrayLike")? {
            wished |= Assumptions::ARRAY_LIKE_IS_ITERABLE;
        }
        match transform {
            ArrowFunctions => lowering.checks_new_arrows = self.checks_new_arrows(options.flag("spec")?),
            AsyncToGenerator => lowering.coroutine_wrapper = options.string("module")?.zip(options.string("method")?),
            BlockScoping => {
                lowering.dead_zone = match options.boolean("tdz")? {
                    Some(true) => DeadZone::Everywhere,
                    Some(false) => DeadZone::Nowhere,
                    None => DeadZone::WhereVisible,
                };
                lowering.forbid_loop_closures = options.flag("throwIfClosureRequired")?;
            }
            // A second copy of a plugin has no say, as in Babel.
            _ if MEMBERS.contains(&transform) && self.has(transform) => {}
            _ if MEMBERS.contains(&transform) && *self.loose_members.get_or_insert(is_loose) != is_loose => {
                fail!("\"loose\" must be the same for all three plugins of class fields and private members.")
            }
            Destructuring => lowering.use_object_assign |= options.flag("useBuiltIns")?,
            ExportDefaultFrom => self.plan.parser.export_default_from = true,
            ForOf if options.flag("assumeArray")? => {
                if !wished.is_empty() {
                    fail!("\"assumeArray\" does not go with \"loose\" or \"allowArrayLike\".");
                }
                wished = Assumptions::ITERABLE_IS_ARRAY;
            }
            NamedCapturingGroupsRegex | DuplicateNamedCapturingGroupsRegex => {
                lowering.omit_regexp_groups |= options.boolean("runtime")? == Some(false);
            }
            ObjectRestSpread => {
                lowering.use_object_assign |= match options.boolean("useBuiltIns")? {
                    Some(given) => given,
                    None => !self.targets()?.lack(OBJECT_ASSIGN),
                };
            }
            Regenerator => options.accept(&["generators", "async", "asyncGenerators"]),
            UnicodePropertyRegex => lowering.drop_unicode_flag = options.boolean("useUnicodeFlag")? == Some(false),
            _ => {}
        }
        if self.enable(transform, wished) {
            self.plan.transform.lowering = lowering;
        }
        Ok(())
    }

    /// Switches a transform on for preset-env, whose `loose` gives way to that of a plugin.
    pub(super) fn lower(&mut self, transform: Transform, is_loose: bool) -> bool {
        self.env_lowers_fields |= transform == Transform::ClassProperties;
        if MEMBERS.contains(&transform) {
            self.loose_members.get_or_insert(is_loose);
        }
        self.enable(transform, if is_loose { loose_assumptions(transform) } else { Assumptions::empty() })
    }

    pub(super) fn checks_new_arrows(&self, is_spec: bool) -> bool {
        is_spec && !self.settings.assumed.contains(Assumptions::NO_NEW_ARROWS)
    }

    pub(super) fn share_loose_members(&mut self) {
        let is_loose = self.loose_members == Some(true);
        for transform in MEMBERS.into_iter().chain([Transform::ClassStaticBlock]) {
            self.assume(transform, if is_loose { loose_assumptions(MEMBERS[0]) } else { Assumptions::empty() });
        }
    }
}
