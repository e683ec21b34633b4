//! ```js
//! let a = 1;
//! while (a) { let a; }
//! // becomes
//! var a = 1;
//! while (a) { var _a = void 0; }
//! ```

use super::{block_functions, loop_closure};
use crate::functions::environment::Environments;
use crate::prelude::*;

pub(super) const PASS: Pass = Pass {
    serves: &[Transform::BlockScoping, Transform::BlockScopedFunctions, Transform::Regenerator],
    wants: Features::LEXICAL.union(Features::FUNCTION_DECLARATION),
    needs_symbols: true,
    run,
};

fn run(cx: &mut Context) {
    let (root, mut scoping) = (cx.root(), BlockScoping::default());
    shinar_ast::walk(cx, root, &mut scoping);
    scoping.environments.declare(cx);
}

#[derive(Default)]
struct BlockScoping {
    /// For each loop that the walker is in, where its own `variables` start; and `None` for each function.
    frames: Vec<Option<usize>>,
    /// The variables that each iteration of those loops makes anew.
    variables: Vec<Symbol>,
    environments: Environments,
}

impl BlockScoping {
    fn is_in_loop(&self) -> bool {
        self.frames.last().is_some_and(Option::is_some)
    }

    fn lower_declaration(&mut self, cx: &mut Context, declaration: NodeId) {
        cx.set_keyword_to_var(declaration);
        let root = cx.root();
        if cx.op(root) == Op::Script && cx.parent(declaration) != root && self.frames.iter().all(Option::is_some) {
            // As a `var`, the `name` of a block would be the global of that name, which may be the browser's.
            for id in cx.bound_identifiers(declaration) {
                let (symbol, binding) = (cx.symbol(id), cx.binding(cx.symbol(id)));
                if binding.kind != BindingKind::Generated && binding.scope != root {
                    cx.rename_apart(symbol);
                }
            }
        }
        if !self.is_in_loop() {
            return;
        }
        cx.for_each_bound_identifier(declaration, &mut |id| self.variables.push(cx.symbol(id)));
        if cx.left_if_any(cx.parent(declaration)) == declaration {
            return;
        }
        for index in 0..cx.declarations(declaration).len() {
            let declarator = cx.declarations(declaration)[index];
            if cx.init(declarator).is_none() {
                let undefined = cx.undefined();
                cx.set_init(declarator, undefined);
            }
        }
    }
}

fn opens_frame(kind: Kind) -> bool {
    kind.is_loop() || kind.is_function() || kind == Kind::StaticBlock
}

impl Visitor<Context<'_>> for BlockScoping {
    fn wants(&self) -> Features {
        PASS.wants
    }

    fn enter(&mut self, cx: &mut Context, node: NodeId) {
        let kind = cx.kind(node);
        if opens_frame(kind) {
            self.frames.push(kind.is_loop().then_some(self.variables.len()));
        } else if cx.contains(node, Features::FUNCTION_DECLARATION) {
            block_functions::lower(cx, node, self.is_in_loop());
        }
    }

    fn exit(&mut self, cx: &mut Context, node: NodeId) {
        if matches!(cx.op(node), Op::Let | Op::Const) && super::lowers_variables(cx, node) {
            self.lower_declaration(cx, node);
        } else if opens_frame(cx.kind(node))
            && let Some(Some(start)) = self.frames.pop()
        {
            let per_entry = loop_closure::lower(cx, node, &self.variables[start..], &mut self.environments);
            self.variables.truncate(start);
            if self.is_in_loop() {
                self.variables.extend(per_entry);
            }
        }
    }
}
