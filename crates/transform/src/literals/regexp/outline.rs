//! What has to be known of a whole pattern before any part of it is rewritten.

use super::Fault;
use super::reader::{Group, Reader};
use super::rewrite::Mode;

#[derive(Default)]
pub(super) struct Outline {
    pub group_count: usize,
    /// Each name, with the numbers of its groups.
    pub names: Vec<(String, Vec<usize>)>,
    /// The flags that a modifier adds or removes, and those that one removes.
    pub modified: Mode,
    pub removed: Mode,
}

impl Outline {
    pub fn of(pattern: &str, mode: Mode) -> Result<Self, Fault> {
        let mut outline = Self::default();
        let mut reader = Reader { rest: pattern, is_unicode: mode.is_unicode() };
        let mut open_classes = 0;
        while let Ok(character) = reader.next_char() {
            match character {
                '\\' => _ = reader.next_char(),
                '[' if open_classes == 0 || mode.contains(Mode::SETS) => open_classes += 1,
                ']' if open_classes > 0 => open_classes -= 1,
                '(' if open_classes == 0 => outline.note(reader.group()?),
                _ => {}
            }
            if open_classes > shinar_ast::MAX_NESTING {
                return Err("its classes nest too deeply");
            }
        }
        Ok(outline)
    }

    fn note(&mut self, group: Group) {
        match group {
            Group::Capturing(name) => {
                self.group_count += 1;
                let Some(name) = name else { return };
                match self.names.iter_mut().find(|(known, _)| *known == name) {
                    Some((_, groups)) => groups.push(self.group_count),
                    None => self.names.push((name, vec![self.group_count])),
                }
            }
            Group::Modifiers(added, removed) => {
                self.modified |= added | removed;
                self.removed |= removed;
            }
            Group::Other => {}
        }
    }
}
