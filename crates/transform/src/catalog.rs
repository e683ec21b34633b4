//! The transforms that a config can switch on, under the names of Babel's plugins.

macro_rules! catalog {
    ($($variant:ident $name:literal,)*) => {
        /// One of Babel's official plugins.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Transform { $($variant,)* }

        impl Transform {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name of the package, after `@babel/plugin-`.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

catalog! {
    TypeScript "transform-typescript",
    FlowStripTypes "transform-flow-strip-types",

    ReactJsx "transform-react-jsx",
    ReactJsxDevelopment "transform-react-jsx-development",
    ReactJsxSelf "transform-react-jsx-self",
    ReactJsxSource "transform-react-jsx-source",
    ReactDisplayName "transform-react-display-name",
    ReactPureAnnotations "transform-react-pure-annotations",

    Decorators "proposal-decorators",
    ExportDefaultFrom "proposal-export-default-from",
    ExplicitResourceManagement "transform-explicit-resource-management",
    DuplicateNamedCapturingGroupsRegex "transform-duplicate-named-capturing-groups-regex",
    RegexpModifiers "transform-regexp-modifiers",
    UnicodeSetsRegex "transform-unicode-sets-regex",
    ClassStaticBlock "transform-class-static-block",
    PrivatePropertyInObject "transform-private-property-in-object",
    ClassProperties "transform-class-properties",
    PrivateMethods "transform-private-methods",
    NumericSeparator "transform-numeric-separator",
    LogicalAssignmentOperators "transform-logical-assignment-operators",
    NullishCoalescingOperator "transform-nullish-coalescing-operator",
    OptionalChaining "transform-optional-chaining",
    ExportNamespaceFrom "transform-export-namespace-from",
    DynamicImport "transform-dynamic-import",
    JsonStrings "transform-json-strings",
    OptionalCatchBinding "transform-optional-catch-binding",
    AsyncGeneratorFunctions "transform-async-generator-functions",
    ObjectRestSpread "transform-object-rest-spread",
    DotallRegex "transform-dotall-regex",
    UnicodePropertyRegex "transform-unicode-property-regex",
    NamedCapturingGroupsRegex "transform-named-capturing-groups-regex",
    AsyncToGenerator "transform-async-to-generator",
    ExponentiationOperator "transform-exponentiation-operator",
    TemplateLiterals "transform-template-literals",
    Literals "transform-literals",
    FunctionName "transform-function-name",
    ArrowFunctions "transform-arrow-functions",
    BlockScopedFunctions "transform-block-scoped-functions",
    Classes "transform-classes",
    ObjectSuper "transform-object-super",
    ShorthandProperties "transform-shorthand-properties",
    DuplicateKeys "transform-duplicate-keys",
    ComputedProperties "transform-computed-properties",
    ForOf "transform-for-of",
    StickyRegex "transform-sticky-regex",
    UnicodeEscapes "transform-unicode-escapes",
    UnicodeRegex "transform-unicode-regex",
    Spread "transform-spread",
    Parameters "transform-parameters",
    Destructuring "transform-destructuring",
    BlockScoping "transform-block-scoping",
    TypeofSymbol "transform-typeof-symbol",
    NewTarget "transform-new-target",
    Regenerator "transform-regenerator",
    MemberExpressionLiterals "transform-member-expression-literals",
    PropertyLiterals "transform-property-literals",
    ReservedWords "transform-reserved-words",
    StrictMode "transform-strict-mode",

    ModulesCommonjs "transform-modules-commonjs",
    ModulesAmd "transform-modules-amd",
    ModulesUmd "transform-modules-umd",
    ModulesSystemjs "transform-modules-systemjs",

    BugfixFirefoxClassInComputedClassKey "bugfix-firefox-class-in-computed-class-key",
    BugfixSafariClassFieldInitializerScope "bugfix-safari-class-field-initializer-scope",
    BugfixSafariIdDestructuringCollision "bugfix-safari-id-destructuring-collision-in-function-expression",
    BugfixSafariRestDestructuringRhsArray "bugfix-safari-rest-destructuring-rhs-array",
    BugfixV8SpreadParametersInOptionalChaining "bugfix-v8-spread-parameters-in-optional-chaining",
    BugfixV8StaticClassFieldsRedefineReadonly "bugfix-v8-static-class-fields-redefine-readonly",
    // These have no package. `bugfixes` picks them in place of whole transforms.
    BugfixAsyncArrowsInClass "bugfix/transform-async-arrows-in-class",
    BugfixEdgeDefaultParameters "bugfix/transform-edge-default-parameters",
    BugfixEdgeFunctionName "bugfix/transform-edge-function-name",
    BugfixSafariBlockShadowing "bugfix/transform-safari-block-shadowing",
    BugfixSafariForShadowing "bugfix/transform-safari-for-shadowing",
    BugfixTaggedTemplateCaching "bugfix/transform-tagged-template-caching",
    // Nor has this. Babel's printer drops the comma after a last argument for every target.
    TrailingFunctionCommas "transform-trailing-function-commas",

    // Plugins of others, which go by their whole names.
    JestHoist "babel-plugin-jest-hoist",
    ReactRefresh "react-refresh/babel",
}

impl Transform {
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|transform| transform.name() == name)
    }
}

/// A set of transforms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Transforms(u128);

impl Transforms {
    pub const fn contains(self, transform: Transform) -> bool {
        self.0 >> transform as u8 & 1 != 0
    }

    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether one of them turns ES modules into another format.
    pub fn converts_modules(self) -> bool {
        use Transform::*;
        [ModulesCommonjs, ModulesAmd, ModulesUmd, ModulesSystemjs].into_iter().any(|format| self.contains(format))
    }

    pub fn insert(&mut self, transform: Transform) {
        self.0 |= 1 << transform as u8;
    }

    pub fn remove(&mut self, transform: Transform) {
        self.0 &= !(1 << transform as u8);
    }

    pub fn iter(self) -> impl Iterator<Item = Transform> {
        Transform::ALL.iter().copied().filter(move |&transform| self.contains(transform))
    }
}

impl FromIterator<Transform> for Transforms {
    fn from_iter<I: IntoIterator<Item = Transform>>(transforms: I) -> Self {
        Self(transforms.into_iter().fold(0, |bits, transform| bits | 1 << transform as u8))
    }
}
