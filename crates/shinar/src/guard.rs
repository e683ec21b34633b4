//! The guard on the printer, which debug builds run on every input: copying must give the program that printing
//! every node gives.

use shinar_ast::{Error, Tree};
use shinar_printer::{Options, print};

/// Who has changed a tree since it was parsed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum EditedBy {
    /// Only shinar's own transforms, which must leave a valid program.
    #[default]
    Transforms,
    /// A plugin too. It may have made an invalid program, such as one that declares a name twice, and as in Babel
    /// that program is printed.
    Plugins,
}

/// Panics if the two ways of printing `tree` parse to different trees, or if they do not parse.
pub(crate) fn check_copying(tree: &Tree, parser: &shinar_parser::Options, edited_by: EditedBy) {
    let parser = shinar_parser::Options { drop_types: false, allow_undeclared_exports: true, ..*parser };
    // A tree's compact text stands for it.
    let meaning = |never_copy| {
        let mut reparsed = Tree::default();
        shinar_parser::parse(&print(tree, Options { never_copy, ..Options::default() })?.code, &parser, &mut reparsed)?;
        reparsed.comments.clear();
        Ok::<_, Error>(print(&reparsed, Options { compact: true, ..Options::default() })?.code)
    };
    match (meaning(false), meaning(true)) {
        (Ok(copied), Ok(printed)) if copied != printed => {
            let same = copied.char_indices().zip(printed.chars()).take_while(|&((_, one), other)| one == other).last();
            let from = copied.floor_char_boundary(same.map_or(0, |((at, _), _)| at).saturating_sub(40));
            panic!("copying gives\n{:.120}\nand printing gives\n{:.120}", &copied[from..], &printed[from..]);
        }
        (Ok(_), Err(error)) => panic!("the output of printing does not parse: {error}"),
        (Err(error), Ok(_)) => panic!("the output of copying does not parse: {error}"),
        (Err(copied), Err(printed)) if edited_by == EditedBy::Plugins && copied.message == printed.message => {}
        (Err(copied), Err(printed)) => panic!("neither output parses. Copying: {copied} Printing: {printed}"),
        (Ok(_), Ok(_)) => {}
    }
}

#[cfg(test)]
mod tests {
    use shinar_ast::Op;

    use super::*;

    /// Checks `let a; var a;`, which does not parse however it is printed.
    fn check_invalid_program(edited_by: EditedBy) {
        let (mut tree, options) = (Tree::default(), shinar_parser::Options::default());
        shinar_parser::parse("var a; var a;", &options, &mut tree).unwrap();
        tree.set_op(tree.statements(tree.root())[0], Op::Let);
        check_copying(&tree, &options, edited_by);
    }

    #[test]
    #[should_panic = "neither output parses"]
    fn transforms_must_leave_a_valid_program() {
        check_invalid_program(EditedBy::Transforms);
    }

    #[test]
    fn plugins_may_leave_an_invalid_program() {
        check_invalid_program(EditedBy::Plugins);
    }
}
