//! The constant expressions that TypeScript evaluates in an enum.

use shinar_ast::Tree;
use shinar_ast::literal::{JsString, number_to_string};

use crate::prelude::*;

#[derive(Clone, Debug)]
pub(super) enum Constant {
    Number(f64),
    String(JsString),
}

impl Constant {
    pub fn to_node(&self, cx: &mut Context) -> NodeId {
        match *self {
            Self::String(ref text) => cx.js_string(text),
            Self::Number(number) if number.is_nan() => cx.global("NaN"),
            Self::Number(f64::INFINITY) => cx.global("Infinity"),
            Self::Number(f64::NEG_INFINITY) => expr!(cx, "-Infinity"),
            Self::Number(number) => cx.number(number),
        }
    }

    fn append_to(&self, text: &mut JsString) {
        match self {
            Self::Number(number) => text.push_str(&number_to_string(*number)),
            Self::String(other) => other.code_points().for_each(|code_point| text.push(code_point)),
        }
    }
}

/// The value of an expression, with `look_up` for the names and members in it.
pub(super) fn evaluate(tree: &Tree, node: NodeId, look_up: &impl Fn(NodeId) -> Option<Constant>) -> Option<Constant> {
    use Constant::{Number, String};
    let value_of = |node| evaluate(tree, node, look_up);
    Some(match tree.kind(node) {
        Kind::NumericLiteral => Number(tree.number_value(node)),
        Kind::StringLiteral => String(tree.string_value(node)),
        Kind::Identifier | Kind::MemberExpression => look_up(node)?,
        Kind::UnaryExpression => match (tree.op(node), value_of(tree.argument(node))?) {
            (Op::Plus, Number(number)) => Number(number),
            (Op::Minus, Number(number)) => Number(-number),
            (Op::BitNot, Number(number)) => Number((!to_int32(number)).into()),
            _ => return None,
        },
        Kind::BinaryExpression => match (value_of(tree.left(node))?, value_of(tree.right(node))?) {
            (Number(left), Number(right)) => Number(calculate(left, tree.op(node), right)?),
            (left, right) if tree.op(node) == Op::Plus => {
                let mut text = JsString::default();
                left.append_to(&mut text);
                right.append_to(&mut text);
                String(text)
            }
            _ => return None,
        },
        Kind::TemplateLiteral => {
            let mut text = JsString::default();
            for (index, &quasi) in tree.quasis(node).iter().enumerate() {
                String(tree.cooked(quasi)?).append_to(&mut text);
                if let Some(&expression) = tree.expressions(node).get(index) {
                    value_of(expression)?.append_to(&mut text);
                }
            }
            String(text)
        }
        _ => return None,
    })
}

fn to_int32(number: f64) -> i32 {
    (number % 2_f64.powi(32)) as i64 as i32
}

fn calculate(left: f64, op: Op, right: f64) -> Option<f64> {
    let (bits, other) = (to_int32(left), to_int32(right));
    Some(match op {
        Op::Plus => left + right,
        Op::Minus => left - right,
        Op::Times => left * right,
        Op::Divide => left / right,
        Op::Remainder => left % right,
        // Unlike IEEE 754, JavaScript has no value for 1 to an infinite or unknown power.
        Op::Power if left.abs() == 1.0 && !right.is_finite() => f64::NAN,
        Op::Power => left.powf(right),
        Op::BitOr => (bits | other).into(),
        Op::BitAnd => (bits & other).into(),
        Op::BitXor => (bits ^ other).into(),
        Op::ShiftLeft => bits.wrapping_shl(other as u32).into(),
        Op::ShiftRight => bits.wrapping_shr(other as u32).into(),
        Op::UnsignedShiftRight => (bits as u32).wrapping_shr(other as u32).into(),
        _ => return None,
    })
}
