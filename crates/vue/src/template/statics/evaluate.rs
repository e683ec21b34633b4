//! Works out constant expressions, without running any code. `None` leaves the work to the runtime.

use shinar_ast::literal::number_to_string;
use shinar_ast::{Kind, NodeId, Op, Tree};

use crate::template::inline_style;
use crate::template::js::Js;
use crate::template::script::{Goal, with_tree};

pub enum Value {
    Undefined,
    Null,
    Boolean(bool),
    Number(f64),
    String(String),
    Array(Vec<Value>),
    Object(Vec<(String, Value)>),
}

pub fn evaluate(js: Js) -> Option<Value> {
    let code = match js {
        Js::Str(text) => return Some(Value::String(text.into())),
        Js::Literal(code) => code,
        Js::Code(code) => code.text,
        _ => return None,
    };
    with_tree(code, Goal::Expression, value_of).ok()?
}

fn value_of(tree: &Tree, node: NodeId) -> Option<Value> {
    let of = |node| value_of(tree, node);
    Some(match tree.kind(node) {
        Kind::Identifier if tree.name_text(node) == "undefined" => Value::Undefined,
        Kind::NullLiteral => Value::Null,
        Kind::BooleanLiteral => Value::Boolean(tree.op(node) == Op::True),
        Kind::NumericLiteral => Value::Number(tree.number_value(node)),
        Kind::StringLiteral => Value::String(tree.string_value(node).as_str()?.into()),
        Kind::TemplateLiteral => {
            let mut text = String::new();
            for (index, &quasi) in tree.quasis(node).iter().enumerate() {
                text += tree.cooked(quasi)?.as_str()?;
                if let Some(&expression) = tree.expressions(node).get(index) {
                    text += &of(expression)?.to_text()?;
                }
            }
            Value::String(text)
        }
        Kind::ArrayExpression => Value::Array(tree.elements(node).iter().map(|&it| of(it)).collect::<Option<_>>()?),
        Kind::ObjectExpression => {
            let entry = |&property: &NodeId| {
                (tree.kind(property) == Kind::ObjectProperty).then_some(())?;
                Some((tree.static_key(property)?.as_str()?.to_owned(), of(tree.value(property))?))
            };
            Value::Object(tree.properties(node).iter().map(entry).collect::<Option<_>>()?)
        }
        Kind::ConditionalExpression => {
            of(if of(tree.test(node))?.is_truthy() { tree.consequent(node) } else { tree.alternate(node) })?
        }
        Kind::UnaryExpression => match (tree.op(node).as_str(), of(tree.argument(node))?) {
            ("!", value) => Value::Boolean(!value.is_truthy()),
            ("-", Value::Number(number)) => Value::Number(-number),
            ("+", value @ Value::Number(_)) => value,
            _ => return None,
        },
        Kind::BinaryExpression | Kind::LogicalExpression => {
            operate(tree.op(node).as_str(), of(tree.left(node))?, of(tree.right(node))?)?
        }
        kind if kind.is_type_wrapper() => of(tree.expression(node))?,
        _ => return None,
    })
}

fn operate(operator: &str, left: Value, right: Value) -> Option<Value> {
    Some(match (operator, &left, &right) {
        ("&&" | "||", ..) if left.is_truthy() == (operator == "&&") => right,
        ("??", Value::Null | Value::Undefined, _) => right,
        ("&&" | "||" | "??", ..) => left,
        ("+", Value::String(_), _) | ("+", _, Value::String(_)) => Value::String(left.to_text()? + &right.to_text()?),
        ("+", Value::Number(a), Value::Number(b)) => Value::Number(a + b),
        ("-", Value::Number(a), Value::Number(b)) => Value::Number(a - b),
        ("*", Value::Number(a), Value::Number(b)) => Value::Number(a * b),
        ("/", Value::Number(a), Value::Number(b)) => Value::Number(a / b),
        ("%", Value::Number(a), Value::Number(b)) => Value::Number(a % b),
        _ => return None,
    })
}

impl Value {
    fn is_truthy(&self) -> bool {
        match self {
            Self::Undefined | Self::Null => false,
            Self::Boolean(value) => *value,
            Self::Number(number) => *number != 0.0 && !number.is_nan(),
            Self::String(text) => !text.is_empty(),
            Self::Array(_) | Self::Object(_) => true,
        }
    }

    /// `String(value)`, for a primitive.
    pub fn to_text(&self) -> Option<String> {
        Some(match self {
            Self::Undefined => "undefined".into(),
            Self::Null => "null".into(),
            Self::Boolean(value) => value.to_string(),
            Self::Number(number) => number_to_string(*number),
            Self::String(text) => text.clone(),
            Self::Array(_) | Self::Object(_) => return None,
        })
    }

    /// What an interpolation shows.
    pub fn to_display(&self) -> Option<String> {
        if matches!(self, Self::Undefined | Self::Null) { Some(String::new()) } else { self.to_text() }
    }

    pub fn to_class(&self) -> String {
        let names: Vec<String> = match self {
            Self::String(text) => return text.trim().into(),
            Self::Array(items) => items.iter().map(Self::to_class).filter(|name| !name.is_empty()).collect(),
            Self::Object(entries) => entries.iter().filter(|it| it.1.is_truthy()).map(|it| it.0.clone()).collect(),
            _ => Vec::new(),
        };
        names.join(" ").trim().into()
    }

    pub fn to_declarations(&self) -> Vec<(String, String)> {
        match self {
            Self::String(text) => inline_style::declarations(text),
            Self::Array(items) => items.iter().flat_map(Self::to_declarations).collect(),
            Self::Object(entries) => {
                let printable = entries.iter().filter(|(_, value)| matches!(value, Self::String(_) | Self::Number(_)));
                printable.filter_map(|(name, value)| Some((name.clone(), value.to_text()?))).collect()
            }
            _ => Vec::new(),
        }
    }
}
