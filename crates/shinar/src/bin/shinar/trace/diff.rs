//! The lines that a step has changed, with a few around them.

use std::borrow::Cow;

use imara_diff::{Algorithm, InternedInput};

const CONTEXT: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Sign {
    Same = b' ',
    Removed = b'-',
    Added = b'+',
    /// Stands for lines that are left out.
    Gap = b'@',
}

pub struct Diff<'a> {
    before: Vec<&'a str>,
    after: Vec<&'a str>,
    changes: imara_diff::Diff,
}

impl<'a> Diff<'a> {
    pub fn of(before: &'a str, after: &'a str) -> Self {
        Self::by(before, after, |line| line, Algorithm::Myers)
    }

    /// Without their indentation many lines are only `}`, so rare lines are matched first.
    pub fn ignoring_indentation(before: &'a str, after: &'a str) -> Self {
        Self::by(before, after, str::trim_start, Algorithm::Histogram)
    }

    /// Lines with the same `key` count as the same.
    fn by(before: &'a str, after: &'a str, key: fn(&str) -> &str, algorithm: Algorithm) -> Self {
        let (before, after): (Vec<_>, Vec<_>) = (before.lines().collect(), after.lines().collect());
        let mut lines = InternedInput::default();
        lines.update_before(before.iter().copied().map(key));
        lines.update_after(after.iter().copied().map(key));
        let mut changes = imara_diff::Diff::compute(algorithm, &lines);
        changes.postprocess_lines(&lines);
        Self { before, after, changes }
    }

    /// For each change, the start and end of its lines before it and after it, counted from 0.
    pub fn hunks(&self) -> Vec<[u32; 4]> {
        self.changes.hunks().map(|it| [it.before.start, it.before.end, it.after.start, it.after.end]).collect()
    }

    pub fn added(&self) -> u32 {
        self.changes.count_additions()
    }

    pub fn removed(&self) -> u32 {
        self.changes.count_removals()
    }

    pub fn rows(&self) -> Vec<(Sign, Cow<'a, str>)> {
        let Self { before, after, .. } = self;
        let row = |sign| move |&line: &&'a str| (sign, Cow::from(line));
        let (mut rows, mut done) = (Vec::new(), 0);
        for hunk in self.changes.hunks().map(Some).chain([None]) {
            let same = &after[done..hunk.as_ref().map_or(after.len(), |hunk| hunk.after.start as usize)];
            let (head, tail) = (if rows.is_empty() { 0 } else { CONTEXT }, if hunk.is_some() { CONTEXT } else { 0 });
            match same.len().saturating_sub(head + tail) {
                0 | 1 => rows.extend(same.iter().map(row(Sign::Same))),
                hidden => {
                    rows.extend(same[..head].iter().map(row(Sign::Same)));
                    rows.push((Sign::Gap, format!("{hidden} unchanged lines").into()));
                    rows.extend(same[head + hidden..].iter().map(row(Sign::Same)));
                }
            }
            let Some(hunk) = hunk else { break };
            done = hunk.after.end as usize;
            rows.extend(before[hunk.before.start as usize..hunk.before.end as usize].iter().map(row(Sign::Removed)));
            rows.extend(after[hunk.after.start as usize..done].iter().map(row(Sign::Added)));
        }
        rows
    }
}
