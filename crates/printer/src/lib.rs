//! A tree to text, and to a source map.
//!
//! A subtree that no edit has touched is copied from the source, less the types that the parser dropped. Any other
//! node is printed from its fields, and its children are again copied where they can be. So the cost follows the
//! size of the change, and the output keeps the author's layout and comments.

mod bits;
mod class;
mod comments;
mod copy;
mod expression;
mod flow;
mod jsx;
mod lines;
mod mappings;
mod module;
mod parentheses;
mod printer;
mod source_map;
mod statement;
mod tool_comments;
mod typescript;

pub use mappings::{MappingsWriter, VLQ_DIGITS, vlq};
use printer::Printer;
use shinar_ast::{Error, Tree};
pub use source_map::Mappings;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Leaves out the white space that the program does not need.
    pub compact: bool,
    /// Leaves out comments, except those with `@license` or `@preserve`.
    pub drop_comments: bool,
    /// Starts statements and list items on the lines that they had, and starts no other line.
    pub retain_lines: bool,
    /// Whether import attributes follow `assert` or `with`, if not the word that the source has.
    pub asserts_attributes: Option<bool>,
    /// Whether a class's decorators come before `export` or after it, if not where the source has them.
    pub decorators_before_export: Option<bool>,
    pub source_map: bool,
    /// Prints every node from its fields. The result must mean the same as the copy, which tests check.
    pub never_copy: bool,
}

impl Options {
    /// Whether the printer decides where lines start, which it does after the author's example.
    pub fn lays_out_lines(self) -> bool {
        !(self.compact | self.retain_lines)
    }
}

/// The texts of comments to put around each statement that a transform has added to the top level, such as a helper.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub before: Option<String>,
    pub after: Option<String>,
}

pub struct Printed {
    /// Ends without a line break, as Babel's does.
    pub code: String,
    pub mappings: Option<Mappings>,
}

/// Prints a whole tree. After edits that involve symbols, call [`Tree::settle_names`] first.
///
/// It fails on a node that stands where none of its kind can. Only a plugin makes such a tree.
pub fn print(tree: &Tree, options: Options) -> Result<Printed, Error> {
    print_marked(tree, options, &Marks::default())
}

/// Like [`print`], with comments that tell other tools which code is not the author's.
pub fn print_marked(tree: &Tree, options: Options, marks: &Marks) -> Result<Printed, Error> {
    let mut printer = Printer::new(tree, options, marks);
    printer.program();
    printer.finish()
}
