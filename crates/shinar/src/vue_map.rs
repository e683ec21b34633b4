//! The source map of a component's module or CSS, whose pieces were each made in several steps.

use std::path::{Path, PathBuf};

use shinar_vue::Piece;

use crate::WholeMap;
use crate::segments::{self, Lookup, Segment};

impl WholeMap {
    /// `file` is the name and the text of the file that was compiled. `name_of` names any other source.
    pub fn of_pieces(pieces: &[Piece], file: (&str, &str), name_of: impl Fn(&Path) -> String) -> Self {
        let mut sources = vec![(file.0.to_owned(), Some(file.1.to_owned()))];
        let mut lines: Vec<Vec<Segment>> = Vec::new();
        for Piece { line, trail, origin } in pieces {
            let steps = trail.steps.iter().rev().map(|mappings| Self { mappings: mappings.clone(), ..Self::default() });
            let mappings = steps.reduce(Self::through).unwrap_or_default().mappings;
            let origin = origin.as_deref().map(Lookup::new);
            let mut index_of = |(path, text): &(PathBuf, String)| {
                let name = name_of(path);
                sources.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
                    sources.push((name, Some(text.clone())));
                    sources.len() - 1
                })
            };
            let indexes: Vec<_> = trail.sources.iter().map(|source| source.as_ref().map(&mut index_of)).collect();
            let place = |[source, line, column]: [i64; 3]| match (indexes.get(source as usize), &origin) {
                (Some(&Some(index)), _) => Some([index as i64, line, column]),
                (_, Some(origin)) => origin.at(line, column)?.origin,
                (_, None) => Some([0, line, column]),
            };
            for (index, segments) in (*line..).zip(segments::decode(&mappings)) {
                lines.resize_with(lines.len().max(index + 1), Vec::new);
                lines[index].extend(segments.iter().map(|it| Segment {
                    origin: it.origin.and_then(place),
                    name: None,
                    ..*it
                }));
            }
        }
        Self { sources, mappings: segments::encode(&lines), ..Self::default() }
    }
}
