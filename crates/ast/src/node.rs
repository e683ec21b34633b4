//! The schema: every kind of node and its fields, after Babel 7's AST.
//!
//! An entry reads `Kind as BabelType (fields; rare fields) [boolean fields] "field of the operator"`, and
//! `field = "name"` gives Babel's name where ours differs. Each entry becomes a [`Kind`], and a struct to pass to
//! [`Tree::add`]. Rare fields are set afterwards.

use crate::layout::{ChildPositions, FieldInfo, FieldType, Fields, KindInfo, SLOTS, Shape, Word};
use crate::layout::{fields, first, kinds, padded};
use crate::{Flags, List, Name, NodeId, Op, Symbol, Tree};

fields! {
    nodes: alternate argument body callee check_type closing consequent constraint declaration default_type discriminant
        element_type exported expression extends_type false_type finalizer handler id imported index_type init
        interpreter key label left literal local meta module_reference name_type namespace object object_type opening
        options param parameter predicate property qualifier quasi return_type right source super_class
        super_type_parameters tag test true_type type_annotation type_arguments type_name type_parameter
        type_parameters update value variance;
    lists: arguments attributes cases children declarations decorators directives elements expressions extends
        implements members mixins params properties quasis specifiers statements types;
    names: name raw;
    symbols: symbol;
}

kinds! {
    /// The kind of [`NodeId::NONE`].
    Missing();
    /// Stands for its `elements` in a list that the walker is going through, until the walker leaves that list.
    Splice(elements);
    /// Statements as finished text, such as a runtime helper. `id` is the function that the text declares, and
    /// `elements` are the variables that it uses.
    Verbatim(raw, id, elements);

    Program(interpreter, directives, statements = "body") "sourceType";
    InterpreterDirective(raw);
    Directive(value);
    DirectiveLiteral(raw);

    // Names.
    /// A variable, where it is declared or used.
    Identifier(name, symbol; type_annotation, decorators) [OPTIONAL];
    /// A name that is not a variable: a property, a label, an exported name, or a name in a type.
    IdentifierName as Identifier(name);
    PrivateName(id);

    // Literals. `raw` is the text as written; see `Tree::raw`.
    StringLiteral(raw);
    NumericLiteral(raw);
    BigIntLiteral(raw);
    RegExpLiteral(raw);
    NullLiteral();
    /// The value is `Op::True` or `Op::False`.
    BooleanLiteral();
    TemplateLiteral(quasis, expressions);
    TemplateElement(raw);

    // Expressions.
    ThisExpression();
    Super();
    /// A hole is `NodeId::NONE`.
    ArrayExpression(elements);
    ObjectExpression(properties);
    ObjectProperty(key, value; decorators) [COMPUTED SHORTHAND];
    ObjectMethod(key, params, body; decorators, type_parameters, return_type, predicate) [COMPUTED ASYNC GENERATOR] "kind";
    SpreadElement(argument);
    FunctionExpression(id, params, body; type_parameters, return_type, predicate) [ASYNC GENERATOR];
    ArrowFunctionExpression(params, body; type_parameters, return_type, predicate) [ASYNC GENERATOR];
    UnaryExpression(argument) "operator";
    UpdateExpression(argument) [PREFIX] "operator";
    BinaryExpression(left, right) "operator";
    LogicalExpression(left, right) "operator";
    AssignmentExpression(left, right) "operator";
    ConditionalExpression(test, consequent, alternate);
    SequenceExpression(expressions);
    MemberExpression(object, property) [COMPUTED];
    /// A link of an optional chain, from its first `?.` on. `OPTIONAL` is set on the links that have a `?.`.
    OptionalMemberExpression(object, property) [COMPUTED OPTIONAL];
    CallExpression(callee, arguments; type_parameters, type_arguments);
    OptionalCallExpression(callee, arguments; type_parameters, type_arguments) [OPTIONAL];
    NewExpression(callee, arguments; type_parameters, type_arguments);
    TaggedTemplateExpression(tag, quasi; type_parameters);
    YieldExpression(argument) [DELEGATE];
    AwaitExpression(argument);
    MetaProperty(meta, property);
    /// Babel 7 shows this as a call of an `Import` node, unless it is asked for `createImportExpressions`.
    ImportExpression(source, options) "phase";
    /// Only made when the parser is asked for it. Transforms never meet one.
    ParenthesizedExpression(expression);

    // Patterns.
    ObjectPattern(properties; type_annotation, decorators) [OPTIONAL];
    ArrayPattern(elements; type_annotation, decorators) [OPTIONAL];
    AssignmentPattern(left, right; type_annotation, decorators) [OPTIONAL];
    RestElement(argument; type_annotation, decorators) [OPTIONAL];

    // Statements.
    ExpressionStatement(expression);
    BlockStatement(directives, statements = "body");
    EmptyStatement();
    DebuggerStatement();
    VariableDeclaration(declarations) [DECLARE] "kind";
    VariableDeclarator(id, init) [DEFINITE];
    FunctionDeclaration(id, params, body; type_parameters, return_type, predicate) [ASYNC GENERATOR DECLARE];
    ReturnStatement(argument);
    ThrowStatement(argument);
    BreakStatement(label);
    ContinueStatement(label);
    LabeledStatement(label, body);
    IfStatement(test, consequent, alternate);
    SwitchStatement(discriminant, cases);
    SwitchCase(test, statements = "consequent");
    TryStatement(body = "block", handler, finalizer);
    CatchClause(param, body);
    WhileStatement(test, body);
    DoWhileStatement(body, test);
    ForStatement(init, test, update, body);
    ForInStatement(left, right, body);
    ForOfStatement(left, right, body) [AWAIT];
    WithStatement(object, body);

    // Classes.
    ClassDeclaration(id, super_class, body; decorators, type_parameters, super_type_parameters, implements) [ABSTRACT DECLARE];
    ClassExpression(id, super_class, body; decorators, type_parameters, super_type_parameters, implements) [ABSTRACT];
    ClassBody(members = "body");
    ClassMethod(key, params, body; decorators, type_parameters, return_type, predicate)
        [COMPUTED STATIC ASYNC GENERATOR OPTIONAL ABSTRACT OVERRIDE] "kind";
    ClassPrivateMethod(key, params, body; decorators, type_parameters, return_type, predicate)
        [STATIC ASYNC GENERATOR OPTIONAL ABSTRACT OVERRIDE] "kind";
    ClassProperty(key, value; decorators, type_annotation, variance)
        [COMPUTED STATIC OPTIONAL DEFINITE DECLARE READONLY ABSTRACT OVERRIDE];
    ClassPrivateProperty(key, value; decorators, type_annotation, variance)
        [STATIC OPTIONAL DEFINITE DECLARE READONLY ABSTRACT OVERRIDE];
    ClassAccessorProperty(key, value; decorators, type_annotation, variance)
        [COMPUTED STATIC OPTIONAL DEFINITE DECLARE READONLY ABSTRACT OVERRIDE];
    StaticBlock(statements = "body");
    Decorator(expression);

    // Modules. See also `Flags::ASSERT_KEYWORD`.
    /// `Op::Source` and `Op::Defer` are Babel's `phase`.
    ImportDeclaration(specifiers, source, attributes) "importKind";
    ImportSpecifier(imported, local) "importKind";
    ImportDefaultSpecifier(local);
    ImportNamespaceSpecifier(local);
    ImportAttribute(key, value);
    ExportNamedDeclaration(declaration, specifiers, source, attributes) "exportKind";
    /// `local` is an `Identifier` only where the declaration has no `source`.
    ExportSpecifier(local, exported) "exportKind";
    ExportDefaultSpecifier(exported);
    ExportNamespaceSpecifier(exported);
    ExportDefaultDeclaration(declaration) "exportKind";
    ExportAllDeclaration(source, attributes) "exportKind";

    // JSX.
    JSXElement(opening = "openingElement", children, closing = "closingElement");
    JSXFragment(opening = "openingFragment", children, closing = "closingFragment");
    JSXOpeningElement(tag = "name", attributes; type_parameters, type_arguments) [SELF_CLOSING];
    JSXClosingElement(tag = "name");
    JSXOpeningFragment();
    JSXClosingFragment();
    JSXIdentifier(name);
    /// A tag, or the start of a dotted tag, that names a variable.
    JSXReference as JSXIdentifier(name, symbol);
    JSXMemberExpression(object, property);
    JSXNamespacedName(namespace, id = "name");
    JSXAttribute(key = "name", value);
    JSXSpreadAttribute(argument);
    /// A quoted attribute value, which has entities in place of escapes.
    JSXString as StringLiteral(raw);
    JSXText(raw);
    JSXExpressionContainer(expression);
    JSXEmptyExpression();
    JSXSpreadChild(expression);

    // Type syntax that holds JavaScript. Every kind from here on is type syntax.
    TSAsExpression(expression; type_annotation);
    TypeCastExpression(expression; type_annotation);
    TSSatisfiesExpression(expression; type_annotation);
    TSTypeAssertion(expression; type_annotation);
    TSNonNullExpression(expression);
    TSInstantiationExpression(expression; type_parameters);
    /// `key` is the name of the property, if a plugin has given the parameter another.
    TSParameterProperty(parameter; decorators, key) [READONLY OVERRIDE];
    TSEnumDeclaration(id, members) [CONST DECLARE];
    TSEnumMember(id, init = "initializer");
    /// In `namespace A.B {}` the body of `A` is the declaration of `B`.
    TSModuleDeclaration(id, body) [DECLARE] "kind";
    TSModuleBlock(statements = "body");
    TSImportEqualsDeclaration(id, module_reference) [IS_EXPORT] "importKind";
    TSExternalModuleReference(expression);
    TSQualifiedName(left, right);
    TSExportAssignment(expression);

    // TypeScript declarations that leave nothing behind. Where types are dropped, only `id` or `key` is kept.
    TSInterfaceDeclaration(id, body; type_parameters, extends) [DECLARE];
    TSTypeAliasDeclaration(id, type_annotation; type_parameters) [DECLARE];
    TSDeclareFunction(id, params; type_parameters, return_type) [ASYNC GENERATOR DECLARE];
    TSDeclareMethod(key, params; decorators, type_parameters, return_type)
        [COMPUTED STATIC ASYNC GENERATOR OPTIONAL ABSTRACT OVERRIDE] "kind";
    TSIndexSignature(params = "parameters", type_annotation) [READONLY STATIC];
    TSNamespaceExportDeclaration(id);

    // TypeScript types.
    TSTypeAnnotation(type_annotation);
    TSTypeParameterDeclaration(params);
    TSTypeParameter(name, constraint, default_type = "default") [CONST IN OUT];
    TSTypeParameterInstantiation(params);
    TSExpressionWithTypeArguments(expression, type_parameters);
    TSInterfaceBody(members = "body");
    TSPropertySignature(key, type_annotation) [COMPUTED OPTIONAL READONLY] "kind";
    TSMethodSignature(key, type_parameters, params = "parameters", return_type = "typeAnnotation") [COMPUTED OPTIONAL] "kind";
    TSCallSignatureDeclaration(type_parameters, params = "parameters", return_type = "typeAnnotation");
    TSConstructSignatureDeclaration(type_parameters, params = "parameters", return_type = "typeAnnotation");
    TSFunctionType(type_parameters, params = "parameters", return_type = "typeAnnotation");
    TSConstructorType(type_parameters, params = "parameters", return_type = "typeAnnotation") [ABSTRACT];
    TSAnyKeyword();
    TSBigIntKeyword();
    TSBooleanKeyword();
    TSIntrinsicKeyword();
    TSNeverKeyword();
    TSNullKeyword();
    TSNumberKeyword();
    TSObjectKeyword();
    TSStringKeyword();
    TSSymbolKeyword();
    TSUndefinedKeyword();
    TSUnknownKeyword();
    TSVoidKeyword();
    TSThisType();
    TSTypeReference(type_name, type_parameters);
    TSTypePredicate(parameter = "parameterName", type_annotation) [ASSERTS];
    TSTypeQuery(expression = "exprName", type_parameters);
    TSImportType(argument, options, qualifier, type_parameters);
    TSTypeLiteral(members);
    TSArrayType(element_type);
    TSTupleType(types = "elementTypes");
    TSNamedTupleMember(label, element_type) [OPTIONAL];
    TSOptionalType(type_annotation);
    TSRestType(type_annotation);
    TSUnionType(types);
    TSIntersectionType(types);
    TSConditionalType(check_type, extends_type, true_type, false_type);
    TSInferType(type_parameter);
    TSParenthesizedType(type_annotation);
    TSTypeOperator(type_annotation) "operator";
    TSIndexedAccessType(object_type, index_type);
    /// `left` and `right` are the `TSMappedModifier`s for `readonly` and `?`.
    TSMappedType(type_parameter, name_type, type_annotation; left = "readonly", right = "optional");
    /// Not a node to Babel, which has `true` for `Op::None`, and else `"+"` or `"-"`.
    TSMappedModifier();
    /// A template in a type has types for its `expressions`.
    TSLiteralType(literal);

    // Flow declarations.
    TypeAlias(id, type_parameters, right);
    OpaqueType(id, type_parameters, constraint = "supertype", right = "impltype");
    InterfaceDeclaration(id, body; type_parameters, extends);
    DeclareTypeAlias(id, type_parameters, right);
    DeclareOpaqueType(id, type_parameters, constraint = "supertype", right = "impltype");
    DeclareInterface(id, body; type_parameters, extends);
    DeclareClass(id, body; type_parameters, extends, mixins, implements);
    /// The type is on `id`.
    DeclareFunction(id, predicate);
    DeclareVariable(id);
    /// `Op::Module` is Babel's kind `"ES"`, and `Op::Script` its `"CommonJS"`.
    DeclareModule(id, body);
    DeclareModuleExports(type_annotation);
    DeclareExportDeclaration(declaration, specifiers, source, attributes) [DEFAULT];
    DeclareExportAllDeclaration(source, attributes) "exportKind";
    EnumDeclaration(id, body);
    DeclareEnum(id, body);
    EnumBooleanBody(members) [EXPLICIT_TYPE HAS_UNKNOWN_MEMBERS];
    EnumNumberBody(members) [EXPLICIT_TYPE HAS_UNKNOWN_MEMBERS];
    EnumStringBody(members) [EXPLICIT_TYPE HAS_UNKNOWN_MEMBERS];
    EnumSymbolBody(members) [HAS_UNKNOWN_MEMBERS];
    EnumBooleanMember(id, init);
    EnumNumberMember(id, init);
    EnumStringMember(id, init);
    EnumDefaultedMember(id);

    // Flow types.
    TypeAnnotation(type_annotation);
    TypeParameterDeclaration(params);
    /// See also [`Flags::EXTENDS_KEYWORD`].
    TypeParameter(name, constraint = "bound", default_type = "default", variance);
    TypeParameterInstantiation(params);
    /// `Op::Plus` or `Op::Minus`.
    Variance();
    InferredPredicate();
    DeclaredPredicate(value);
    InterfaceExtends(id, type_parameters);
    ClassImplements(id, type_parameters);
    GenericTypeAnnotation(id, type_parameters);
    QualifiedTypeIdentifier(left = "qualification", right = "id");
    AnyTypeAnnotation();
    BooleanTypeAnnotation();
    EmptyTypeAnnotation();
    ExistsTypeAnnotation();
    MixedTypeAnnotation();
    NullLiteralTypeAnnotation();
    NumberTypeAnnotation();
    StringTypeAnnotation();
    SymbolTypeAnnotation();
    ThisTypeAnnotation();
    VoidTypeAnnotation();
    /// The value is `Op::True` or `Op::False`.
    BooleanLiteralTypeAnnotation();
    BigIntLiteralTypeAnnotation(raw);
    NumberLiteralTypeAnnotation(raw);
    StringLiteralTypeAnnotation(raw);
    NullableTypeAnnotation(type_annotation);
    ArrayTypeAnnotation(element_type);
    TupleTypeAnnotation(types);
    TypeofTypeAnnotation(argument);
    UnionTypeAnnotation(types);
    IntersectionTypeAnnotation(types);
    IndexedAccessType(object_type, index_type);
    OptionalIndexedAccessType(object_type, index_type) [OPTIONAL];
    FunctionTypeAnnotation(type_parameters, params, return_type; object = "this", argument = "rest");
    FunctionTypeParam(id = "name", type_annotation) [OPTIONAL];
    InterfaceTypeAnnotation(extends, body);
    /// Babel has a list for each kind of member.
    ObjectTypeAnnotation(members) [EXACT INEXACT];
    ObjectTypeProperty(variance, key, value) [STATIC PROTO OPTIONAL METHOD] "kind";
    ObjectTypeIndexer(variance, id, key, value) [STATIC];
    ObjectTypeCallProperty(value) [STATIC];
    ObjectTypeInternalSlot(id, value) [STATIC OPTIONAL METHOD];
    ObjectTypeSpreadProperty(argument);
}

impl Kind {
    /// A function, arrow or method that has a body.
    #[inline]
    pub const fn is_function(self) -> bool {
        matches!(self, Self::FunctionDeclaration | Self::FunctionExpression | Self::ArrowFunctionExpression)
            || self.is_method()
    }

    #[inline]
    pub const fn is_method(self) -> bool {
        matches!(self, Self::ObjectMethod | Self::ClassMethod | Self::ClassPrivateMethod)
    }

    /// What declares or uses a variable.
    #[inline]
    pub const fn is_variable(self) -> bool {
        matches!(self, Self::Identifier | Self::JSXReference)
    }

    pub const fn is_class(self) -> bool {
        matches!(self, Self::ClassDeclaration | Self::ClassExpression)
    }

    #[inline]
    pub const fn is_class_field(self) -> bool {
        matches!(self, Self::ClassProperty | Self::ClassPrivateProperty | Self::ClassAccessorProperty)
    }

    pub const fn is_loop(self) -> bool {
        use Kind::*;
        matches!(self, WhileStatement | DoWhileStatement | ForStatement | ForInStatement | ForOfStatement)
    }

    /// An object or array pattern.
    pub const fn is_destructuring(self) -> bool {
        matches!(self, Self::ObjectPattern | Self::ArrayPattern)
    }

    /// `a.b` or `a?.b`.
    pub const fn is_member(self) -> bool {
        matches!(self, Self::MemberExpression | Self::OptionalMemberExpression)
    }

    /// `a()` or `a?.()`.
    pub const fn is_call(self) -> bool {
        matches!(self, Self::CallExpression | Self::OptionalCallExpression)
    }

    pub const fn is_optional_chain(self) -> bool {
        matches!(self, Self::OptionalMemberExpression | Self::OptionalCallExpression)
    }

    /// A literal that is not an object.
    pub const fn is_primitive(self) -> bool {
        use Kind::*;
        matches!(self, StringLiteral | NumericLiteral | BigIntLiteral | NullLiteral | BooleanLiteral)
    }

    /// A statement or declaration of JavaScript.
    pub const fn is_statement(self) -> bool {
        use Kind::*;
        self as u8 >= ExpressionStatement as u8
            && self as u8 <= ClassDeclaration as u8
            && !matches!(self, VariableDeclarator | SwitchCase | CatchClause)
            || matches!(self, Verbatim | ImportDeclaration)
            || self.is_export()
    }

    pub const fn is_export(self) -> bool {
        matches!(self, Self::ExportNamedDeclaration | Self::ExportDefaultDeclaration | Self::ExportAllDeclaration)
    }

    /// Syntax of TypeScript or Flow.
    #[inline]
    pub const fn is_type_syntax(self) -> bool {
        self as u8 >= Self::TSAsExpression as u8
    }

    /// Type syntax in which nothing runs and no variable is declared or used.
    #[inline]
    pub const fn is_type_only(self) -> bool {
        self as u8 >= Self::TSInterfaceDeclaration as u8
    }

    /// Syntax of Flow, other than a cast.
    pub const fn is_flow(self) -> bool {
        self as u8 >= Self::TypeAlias as u8
    }

    /// An expression that only gives a type to its `expression`.
    pub const fn is_type_wrapper(self) -> bool {
        self.is_type_syntax() && (self as u8) < Self::TSParameterProperty as u8
    }
}
