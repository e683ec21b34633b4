//! Source text to [`Tree`], in one pass, with the early errors of the standard.
//!
//! ```
//! use shinar_ast::{Kind, Tree};
//!
//! let mut tree = Tree::default();
//! shinar_parser::parse("let foo = 123", &Default::default(), &mut tree).unwrap();
//! let statement = tree.statements(tree.root())[0];
//! assert_eq!(tree.kind(statement), Kind::VariableDeclaration);
//! ```
//!
//! Input from users belongs inside [`shinar_ast::with_deep_stack`].

mod annotation;
mod declarations;
mod flow;
mod js;
mod jsx;
mod lexer;
mod options;
mod parser;
mod typescript;

pub use lexer::{Token, TokenKind};
pub use options::{Decorators, Options, SourceType};
use parser::Parser;
use shinar_ast::{Error, Features, MAX_SOURCE_BYTES, NodeId, Op, Span, Tree};

/// Parses `source` into `tree`, in place of what it held. Gives the tokens if [`Options::tokens`] asks for them.
pub fn parse(source: &str, options: &Options, tree: &mut Tree) -> Result<Vec<Token>, Error> {
    if source.len() > MAX_SOURCE_BYTES {
        return Err(Error::new(
            Span::NONE,
            format!("The file is larger than the limit of {} MiB.", MAX_SOURCE_BYTES >> 20),
        ));
    }
    if options.source_type != SourceType::Unambiguous {
        return parse_as(options.source_type, source, options, tree);
    }
    let as_module = parse_as(SourceType::Module, source, options, tree);
    if as_module.is_ok() && has_module_syntax(tree) {
        return as_module;
    }
    // A script may read otherwise, or not at all: `await (a)` is a call there, and `await a` an error.
    parse_as(SourceType::Script, source, options, tree).or_else(|_| parse_as(SourceType::Module, source, options, tree))
}

fn has_module_syntax(tree: &Tree) -> bool {
    use shinar_ast::Kind::{MetaProperty, TSExportAssignment, TSImportEqualsDeclaration};
    let is_module_only =
        |node: NodeId| matches!(tree.kind(node), MetaProperty | TSExportAssignment | TSImportEqualsDeclaration);
    tree.contains(tree.root(), Features::MODULE)
        || tree.statements(tree.root()).iter().any(|&statement| is_module_only(statement))
        || tree.find_first(tree.root(), Features::DYNAMIC_IMPORT, is_module_only).is_some()
}

fn parse_as(source_type: SourceType, source: &str, options: &Options, tree: &mut Tree) -> Result<Vec<Token>, Error> {
    let mut buffer = tree.begin_parse();
    tree.dialect = options.dialect();
    let goal = if source_type == SourceType::Module { Op::Module } else { Op::Script };
    let options = Options { source_type, ..*options };
    let result = Parser::new(lexer::Text::padded(source, &mut buffer), options, tree).parse_program(goal);
    buffer.truncate(source.len());
    tree.finish_parse(buffer, result.as_ref().map_or(NodeId::NONE, |(program, _)| *program));
    result.map(|(_, tokens)| tokens)
}
