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
    lines: InternedInput<&'a str>,
    changes: imara_diff::Diff,
}

impl<'a> Diff<'a> {
    pub fn of(before: &'a str, after: &'a str) -> Self {
        let mut lines = InternedInput::default();
        lines.update_before(before.lines());
        lines.update_after(after.lines());
        let mut changes = imara_diff::Diff::compute(Algorithm::Myers, &lines);
        changes.postprocess_lines(&lines);
        Self { lines, changes }
    }

    pub fn added(&self) -> u32 {
        self.changes.count_additions()
    }

    pub fn removed(&self) -> u32 {
        self.changes.count_removals()
    }

    pub fn rows(&self) -> Vec<(Sign, Cow<'a, str>)> {
        let InternedInput { before, after, interner } = &self.lines;
        let row = |sign| move |&line| (sign, Cow::from(interner[line]));
        let (mut rows, mut done) = (Vec::new(), 0);
        for hunk in self.changes.hunks().map(Some).chain([None]) {
            let same = &before[done..hunk.as_ref().map_or(before.len(), |hunk| hunk.before.start as usize)];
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
            done = hunk.before.end as usize;
            rows.extend(before[hunk.before.start as usize..done].iter().map(row(Sign::Removed)));
            rows.extend(after[hunk.after.start as usize..hunk.after.end as usize].iter().map(row(Sign::Added)));
        }
        rows
    }
}
