//! A plugin in Rust, which turns `let foo = 123` into `var bar = 123`. Run it with `cargo run --example rename`.

use shinar::ast::{Kind, NodeId, Op, Tree, Visitor, walk};
use shinar::{Diagnostic, Plan, Source, compile_with};

struct Rename;

impl Visitor for Rename {
    fn enter(&mut self, tree: &mut Tree, node: NodeId) {
        match tree.kind(node) {
            Kind::VariableDeclaration => tree.set_op(node, Op::Var),
            Kind::Identifier if tree.name_text(node) == "foo" => {
                let bar = tree.names.intern("bar");
                tree.set_name(node, bar);
            }
            _ => {}
        }
    }
}

fn main() -> Result<(), Diagnostic> {
    let output = compile_with(Source::new("let foo = 123"), &Plan::default(), |tree| {
        walk(tree, tree.root(), &mut Rename);
    })?;
    println!("{}", output.code);
    Ok(())
}
