//! The guard on the printer, which debug builds run on every input: copying must give the program that printing
//! every node gives.

use shinar_ast::{Error, Tree};
use shinar_printer::{Options, print};

/// Panics if the two ways of printing `tree` parse to different trees.
pub(crate) fn check_copying(tree: &Tree, parser: &shinar_parser::Options) {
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
        _ => {}
    }
}
