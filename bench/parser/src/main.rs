//! Times the parser that its argument names on the TypeScript files that standard input lists. Prints milliseconds.
//!
//! Both build the whole tree, types included, and reuse their memory.

use std::hint::black_box;
use std::time::Instant;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let sources: Vec<_> = io::stdin().lines().map(|path| fs::read_to_string(path?)).collect::<io::Result<_>>()?;
    let milliseconds = if env::args().nth(1).as_deref() == Some("oxc") {
        let mut allocator = oxc_allocator::Allocator::default();
        time(&sources, |source| {
            allocator.reset();
            black_box(oxc_parser::Parser::new(&allocator, source, oxc_span::SourceType::ts()).parse());
        })
    } else {
        let mut tree = shinar_ast::Tree::default();
        let options = shinar_parser::Options { typescript: true, ..Default::default() };
        time(&sources, |source| {
            shinar_parser::parse(source, &options, black_box(&mut tree)).expect("the sources are valid");
        })
    };
    println!("{milliseconds}");
    Ok(())
}

/// The second of two passes.
fn time(sources: &[String], mut parse: impl FnMut(&str)) -> f64 {
    sources.iter().for_each(|source| parse(source));
    let start = Instant::now();
    sources.iter().for_each(|source| parse(source));
    start.elapsed().as_secs_f64() * 1000.0
}
