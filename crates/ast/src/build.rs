//! Short ways to make the commonest nodes. [`Tree::add`] makes any other.

use crate::literal::{self, JsString};
use crate::node::*;
use crate::{Flags, List, Name, NodeId, Op, Shape, Span, Symbol, Tree, names};

impl Tree {
    /// An identifier for whatever variable has this name where the identifier ends up.
    pub fn identifier(&mut self, name: Name) -> NodeId {
        self.add(Identifier { name, symbol: Symbol::UNLINKED })
    }

    /// An identifier that uses or declares `symbol`.
    pub fn reference(&mut self, symbol: Symbol) -> NodeId {
        let name = self.binding(symbol).name;
        self.add(Identifier { name, symbol })
    }

    /// A new identifier for the same variable as `identifier`, whether that is linked or not.
    pub fn another_use(&mut self, identifier: NodeId) -> NodeId {
        self.add(Identifier { name: self.name(identifier), symbol: self.symbol(identifier) })
    }

    /// An identifier for a global such as `Object`. A local variable that would hide it gets another name.
    pub fn global(&mut self, text: &str) -> NodeId {
        let name = self.names.intern(text);
        self.symbols.may_clash |= self.names.declarations(name) > 0;
        self.add(Identifier { name, symbol: Symbol::GLOBAL })
    }

    /// The name of a property or label.
    pub fn identifier_name(&mut self, text: &str) -> NodeId {
        let name = self.names.intern(text);
        self.add(IdentifierName { name })
    }

    pub fn string(&mut self, value: &str) -> NodeId {
        let raw = self.names.add_literal(|text| match literal::needs_no_escapes(value.into()) {
            true => text.extend(["\"", value, "\""]),
            false => text.push_str(&literal::quote(value.chars().map(u32::from))),
        });
        self.add(StringLiteral { raw })
    }

    /// A string with the text of a name.
    pub fn string_of_name(&mut self, name: Name) -> NodeId {
        if !literal::needs_no_escapes(self.names.excerpt(name)) {
            return self.js_string(&self.names.text(name).into());
        }
        let raw = self.names.add_quoted(name);
        self.add(StringLiteral { raw })
    }

    /// A string that may have lone surrogates.
    pub fn js_string(&mut self, value: &JsString) -> NodeId {
        match value.as_str() {
            Some(text) => self.string(text),
            None => {
                let raw = self.names.add_literal(|text| text.push_str(&literal::quote(value.code_points())));
                self.add(StringLiteral { raw })
            }
        }
    }

    /// A name as the key of a property, in quotes if it needs them.
    #[inline]
    pub fn key_of_name(&mut self, span: Span, name: Name) -> NodeId {
        if self.names.is_es5_identifier(name) {
            self.add_at(span, IdentifierName { name })
        } else {
            self.string_of_name(name)
        }
    }

    /// A finite number, with a `-` in front if it is negative.
    pub fn number(&mut self, value: f64) -> NodeId {
        let raw = if value == 0.0 {
            names::ZERO
        } else {
            self.names.add_literal(|text| text.push_str(&literal::number_to_string(value.abs())))
        };
        let number = self.add(NumericLiteral { raw });
        if value.is_sign_negative() { self.unary(Op::Minus, number) } else { number }
    }

    pub fn boolean(&mut self, value: bool) -> NodeId {
        self.add(BooleanLiteral {}.op(if value { Op::True } else { Op::False }))
    }

    pub fn null(&mut self) -> NodeId {
        self.add(NullLiteral {})
    }

    /// `void 0`
    pub fn undefined(&mut self) -> NodeId {
        let zero = self.number(0.0);
        self.unary(Op::Void, zero)
    }

    pub fn this(&mut self) -> NodeId {
        self.add(ThisExpression {})
    }

    pub fn array(&mut self, elements: &[NodeId]) -> NodeId {
        let elements = self.list(elements);
        self.add(ArrayExpression { elements })
    }

    pub fn object_literal(&mut self, properties: &[NodeId]) -> NodeId {
        let properties = self.list(properties);
        self.add(ObjectExpression { properties })
    }

    /// `key: value`, with the key in quotes if it needs them.
    pub fn named_property(&mut self, key: &str, value: NodeId) -> NodeId {
        let name = self.names.intern(key);
        let key = self.key_of_name(Span::NONE, name);
        self.add(ObjectProperty { key, value })
    }

    /// `object.name`, or `object["name"]` if the name needs quotes.
    pub fn member(&mut self, object: NodeId, name: &str) -> NodeId {
        let name = self.names.intern(name);
        self.member_of_name(object, name)
    }

    /// [`Tree::member`] for an interned name.
    pub fn member_of_name(&mut self, object: NodeId, name: Name) -> NodeId {
        let property = self.key_of_name(Span::NONE, name);
        if self.kind(property) == Kind::StringLiteral {
            self.index(object, property)
        } else {
            self.add(MemberExpression { object, property })
        }
    }

    /// `object[property]`
    pub fn index(&mut self, object: NodeId, property: NodeId) -> NodeId {
        self.add(MemberExpression { object, property }.flags(Flags::COMPUTED))
    }

    pub fn call(&mut self, callee: NodeId, arguments: &[NodeId]) -> NodeId {
        let arguments = self.list(arguments);
        self.add(CallExpression { callee, arguments })
    }

    pub fn unary(&mut self, op: Op, argument: NodeId) -> NodeId {
        self.add(UnaryExpression { argument }.op(op))
    }

    /// A binary or logical expression.
    pub fn binary(&mut self, left: NodeId, op: Op, right: NodeId) -> NodeId {
        if op.is_logical() {
            self.add(LogicalExpression { left, right }.op(op))
        } else {
            self.add(BinaryExpression { left, right }.op(op))
        }
    }

    /// `left = right`
    pub fn assign(&mut self, left: NodeId, right: NodeId) -> NodeId {
        self.add(AssignmentExpression { left, right }.op(Op::Assign))
    }

    /// `a, b, c`, or the expression itself if there is only one.
    pub fn sequence(&mut self, expressions: &[NodeId]) -> NodeId {
        if let [only] = *expressions {
            return only;
        }
        let expressions = self.list(expressions);
        self.add(SequenceExpression { expressions })
    }

    /// `function (params) body`
    pub fn function(&mut self, params: &[NodeId], body: NodeId) -> NodeId {
        let params = self.list(params);
        self.add(FunctionExpression { id: NodeId::NONE, params, body })
    }

    /// `expression;`
    pub fn statement(&mut self, expression: NodeId) -> NodeId {
        self.add(ExpressionStatement { expression })
    }

    pub fn return_statement(&mut self, argument: NodeId) -> NodeId {
        self.add(ReturnStatement { argument })
    }

    pub fn block(&mut self, statements: &[NodeId]) -> NodeId {
        let statements = self.list(statements);
        self.add(BlockStatement { directives: List::EMPTY, statements })
    }

    /// `var id = init;`, with `keyword` for `var`. `init` may be absent.
    pub fn variable(&mut self, keyword: Op, id: NodeId, init: NodeId) -> NodeId {
        let declarator = self.add(VariableDeclarator { id, init });
        let declarations = self.list(&[declarator]);
        self.add(VariableDeclaration { declarations }.op(keyword))
    }

    /// `export { local as exported, ... };`
    pub fn export_list(&mut self, pairs: &[(NodeId, Name)]) -> NodeId {
        let specifier = |&(local, name): &(NodeId, Name)| {
            let exported = self.add(IdentifierName { name });
            self.add(ExportSpecifier { local, exported })
        };
        let specifiers: Vec<_> = pairs.iter().map(specifier).collect();
        let specifiers = self.list(&specifiers);
        let (declaration, source) = (NodeId::NONE, NodeId::NONE);
        self.add(ExportNamedDeclaration { declaration, specifiers, source, attributes: List::EMPTY })
    }
}
