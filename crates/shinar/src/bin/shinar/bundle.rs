//! `--out-file` and standard output: all outputs, one after another.

use rayon::prelude::*;
use shinar::config::SourceMaps;
use shinar::{Concatenation, SourceMap};

use crate::arguments::Arguments;
use crate::files::{self, map_path};
use crate::inputs::Input;
use crate::{Project, Result, Tally, progress};

pub fn write(inputs: &[Input], arguments: &Arguments, Project { loader, node }: &Project) -> Result<Tally> {
    let sources: Vec<_> = inputs.iter().filter_map(|input| Some((input, input.plan()?))).collect();
    let kind =
        sources.iter().map(|(_, plan)| plan.source_maps).find(|&kind| kind != SourceMaps::Off).unwrap_or_default();
    let out_file = arguments.out_file.as_ref().map(|file| loader.resolve(file));
    let outputs: Vec<_> = out_file.iter().flat_map(|file| [file.clone(), map_path(file)]).collect();
    files::protect(sources.par_iter().map(|&(input, _)| input), outputs.into_par_iter())?;

    let folder = out_file.as_ref().and_then(|file| file.parent()).map_or_else(|| loader.resolve(""), Into::into);
    let results = progress::in_parallel(
        &sources,
        |(input, _)| input.may_need_node(),
        node,
        arguments,
        |(input, plan), turn| {
            let text = input.read()?;
            let output = input.compile(&text, plan, &folder, turn)?;
            Ok((output.code, output.map.map(|map| input.whole_map(map, text, plan))))
        },
    );
    let mut tally = Tally::default();
    let mut whole = Concatenation::default();
    for result in results {
        match result {
            Ok((code, map)) => {
                tally.compiled += 1;
                whole.push(code, map);
            }
            Err(error) => {
                tally.failed += 1;
                eprintln!("error: {error}");
            }
        }
    }
    // With a part missing, the whole would be a wrong program.
    if tally.failed > 0 {
        return Ok(tally);
    }

    let (code, map) = whole.finish();
    let map = map.map(|map| map.into_json(arguments.map_target(out_file.as_deref()).as_deref()));
    match out_file {
        Some(file) => files::write_code(&file, code, map, kind, None)?,
        None => files::print(&(code + &map.as_ref().map(SourceMap::inline_comment).unwrap_or_default() + "\n"))?,
    }
    Ok(tally)
}
