//! The pipeline with a report of the code after each pass. Compiling without a trace runs none of this.

use std::time::{Duration, Instant};

use shinar_ast::{Dialect, Error, Tree};

use crate::pipeline::{finish, run_pass, run_passes};
use crate::prelude::*;
use crate::{File, Options, Transforms};

/// What a part of the pipeline has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// More than one, where transforms share a walk.
    Transforms(Transforms),
    Polyfills,
    /// Puts in the helpers, and renames the variables that have come to clash.
    Finish,
}

/// Runs passes, and reports the time of each with the code that it leaves. The default reports nothing.
#[derive(Default)]
pub struct Tracer<'a> {
    pub report: Option<&'a mut dyn FnMut(Work, Duration, String)>,
}

impl Tracer<'_> {
    pub(crate) fn run_pass(&mut self, cx: &mut Context, pass: &Pass) -> Result<(), Error> {
        let Some(report) = &mut self.report else { return run_pass(cx, pass) };
        let strip = if cx.dialect == Dialect::Flow { Transform::FlowStripTypes } else { Transform::TypeScript };
        // The parser drops most types, and may leave their pass nothing to do.
        if !std::mem::replace(&mut cx.has_traced, true) && !cx.erased.is_empty() && !pass.serves.contains(&strip) {
            report(Work::Transforms([strip].into_iter().collect()), Duration::ZERO, draft(cx)?);
        }
        let enabled: Vec<_> = pass.serves.iter().copied().filter(|&transform| cx.is_enabled(transform)).collect();
        let (before, start) = (census(cx, pass, &enabled), Instant::now());
        run_pass(cx, pass)?;
        let time = start.elapsed();
        report(credit(&enabled, &before, &census(cx, pass, &enabled)), time, draft(cx)?);
        Ok(())
    }

    pub(crate) fn finish(&mut self, cx: &mut Context) -> Result<(), Error> {
        let start = Instant::now();
        finish(cx);
        if let Some(report) = &mut self.report {
            report(Work::Finish, start.elapsed(), shinar_printer::print(cx, Default::default())?.code);
        }
        Ok(())
    }
}

/// Does what [`transform`](crate::transform) does, and reports the time of each pass with the code that it leaves.
pub fn trace(
    tree: &mut Tree,
    options: &Options,
    file: File,
    mut report: impl FnMut(Work, Duration, String),
) -> Result<(), Error> {
    let (mut cx, mut tracer) = (Context::new(tree, options, file), Tracer { report: Some(&mut report) });
    run_passes(&mut cx, .., |cx, pass| tracer.run_pass(cx, pass))?;
    tracer.finish(&mut cx)
}

/// The code so far. An import shows from the pass that asks for it, and a helper only at the end.
fn draft(cx: &Context) -> Result<String, Error> {
    let mut code = shinar_printer::print(cx, Default::default())?.code;
    for &helper in cx.statements(cx.root()).iter().filter(|&&node| cx.kind(node) == Kind::Verbatim) {
        code = code.replacen(&[cx.raw(helper), "\n"].concat(), "", 1);
    }
    code.insert_str(0, &cx.imports.iter().map(|import| import.preview(cx)).collect::<String>());
    Ok(code)
}

/// For transforms that share a pass: how much syntax there is for each.
fn census(cx: &Context, pass: &Pass, transforms: &[Transform]) -> Vec<usize> {
    if transforms.len() < 2 {
        return Vec::new();
    }
    let nodes = cx.find_all(cx.root(), pass.wants, |_| true);
    transforms.iter().map(|&transform| nodes.iter().filter(|&&node| lowers(transform, cx, node)).count()).collect()
}

/// The transforms whose syntax has become less, or else the main one of the pass.
fn credit(transforms: &[Transform], before: &[usize], after: &[usize]) -> Work {
    let Some(&main) = transforms.first() else { return Work::Polyfills };
    let counts = transforms.iter().zip(before.iter().zip(after));
    let active: Transforms = counts.filter(|(_, (before, after))| after < before).map(|(&it, _)| it).collect();
    Work::Transforms(if active.is_empty() { [main].into_iter().collect() } else { active })
}

/// Whether a node is of the syntax that a transform removes.
fn lowers(transform: Transform, tree: &Tree, node: NodeId) -> bool {
    use Transform::*;
    let (kind, op) = (tree.kind(node), tree.op(node));
    let is_async =
        |generator| kind.is_function() && tree.has(node, Flags::ASYNC) && tree.has(node, Flags::GENERATOR) == generator;
    let is_spelled = |of: &[Kind], part: &str| of.contains(&kind) && tree.raw(node).contains(part);
    let regexp = |flags: &[char], parts: &[&str]| {
        kind == Kind::RegExpLiteral && {
            let (pattern, own) = tree.raw(node).rsplit_once('/').unwrap_or_default();
            own.contains(flags) || parts.iter().any(|part| pattern.contains(part))
        }
    };
    let is_member = matches!(kind, Kind::ObjectProperty | Kind::ObjectMethod);
    match transform {
        ArrowFunctions => kind == Kind::ArrowFunctionExpression,
        Parameters => kind.is_function() && tree.params(node).iter().any(|&it| tree.kind(it) != Kind::Identifier),
        Destructuring => matches!(kind, Kind::ObjectPattern | Kind::ArrayPattern),
        ObjectRestSpread => kind == Kind::RestElement && tree.kind(tree.parent(node)) == Kind::ObjectPattern,
        BlockScoping => kind == Kind::VariableDeclaration && op != Op::Var,
        ClassProperties => matches!(kind, Kind::ClassProperty | Kind::ClassPrivateProperty),
        PrivateMethods => kind == Kind::ClassPrivateMethod,
        AsyncToGenerator => is_async(false),
        AsyncGeneratorFunctions => is_async(true) || kind == Kind::ForOfStatement && tree.has(node, Flags::AWAIT),
        OptionalChaining => kind.is_optional_chain(),
        NullishCoalescingOperator => op == Op::Nullish,
        LogicalAssignmentOperators => matches!(op, Op::AndAssign | Op::OrAssign | Op::NullishAssign),
        ExponentiationOperator => matches!(op, Op::Power | Op::PowerAssign),
        OptionalCatchBinding => kind == Kind::CatchClause && tree.param(node).is_none(),
        ShorthandProperties => is_member && (op == Op::Method || tree.has(node, Flags::SHORTHAND)),
        ComputedProperties => is_member && tree.has(node, Flags::COMPUTED),
        NumericSeparator => is_spelled(&[Kind::NumericLiteral, Kind::BigIntLiteral], "_"),
        Literals => ["0b", "0B", "0o", "0O"].iter().any(|radix| is_spelled(&[Kind::NumericLiteral], radix)),
        UnicodeEscapes => is_spelled(&[Kind::StringLiteral], "\\u{"),
        JsonStrings => ["\u{2028}", "\u{2029}"].iter().any(|sign| is_spelled(&[Kind::StringLiteral], sign)),
        StickyRegex => regexp(&['y'], &[]),
        DotallRegex => regexp(&['s'], &[]),
        UnicodeRegex => regexp(&['u'], &[]),
        UnicodeSetsRegex => regexp(&['v'], &[]),
        UnicodePropertyRegex => regexp(&[], &["\\p{", "\\P{"]),
        NamedCapturingGroupsRegex => regexp(&[], &["(?<"]),
        RegexpModifiers => regexp(&[], &["(?i", "(?m", "(?s", "(?-"]),
        MemberExpressionLiterals => {
            kind == Kind::MemberExpression && tree.name_if_any(tree.property(node)).is_reserved()
        }
        PropertyLiterals => is_member && tree.name_if_any(tree.key(node)).is_reserved(),
        ExportNamespaceFrom => kind == Kind::ExportNamespaceSpecifier,
        ExportDefaultFrom => kind == Kind::ExportDefaultSpecifier,
        _ => false,
    }
}
