//! What every command says of a puzzle that has no solution.

use ninefold::format::Id;
use ninefold::{Conflict, Correction, Puzzle};
use ninefold_picture::Figure;

use crate::flags::Allowance;
use crate::json::{self, Object};
use crate::sink::{Item, Reply};
use crate::target::{JSON, Target};
use crate::view::{LEGEND, Screen, places_of};
use crate::words;

pub(super) struct Impossible<'a> {
    puzzle: &'a Puzzle,
    conflict: &'a Conflict,
    /// `None` if the bounds cut the search for them short.
    corrections: Option<Vec<Correction>>,
}

impl<'a> Impossible<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, conflict: &'a Conflict, allowance: &Allowance<'_>) -> Self {
        Self {
            puzzle,
            conflict,
            corrections: conflict
                .minimal
                .then(|| ninefold::corrections(puzzle, conflict, &allowance.budget).ok())
                .flatten(),
        }
    }

    pub(super) fn record(&self, id: Option<&Id>) -> Object {
        #[derive(serde::Serialize)]
        struct Change {
            clue: [usize; 2],
            value: u8,
            unique: bool,
        }
        let mut answer = Object::answering(id, "impossible");
        answer.add_conflict(self.conflict);
        if let Some(corrections) = &self.corrections {
            let change = |fix: &Correction| Change {
                clue: json::place(fix.clue),
                value: fix.value,
                unique: fix.unique,
            };
            answer.add("corrections", corrections.iter().map(change).collect::<Vec<_>>());
        }
        answer
    }

    /// The reason, for standard error.
    fn remark(&self) -> String {
        let mut text = words::conflict(self.puzzle, self.conflict);
        let grid = Screen::errors().conflict(self.puzzle, self.conflict);
        if !grid.is_empty() {
            text += &format!("\n{grid}([ ] in conflict; {LEGEND})");
        }
        let changes = |fixes: &[Correction]| {
            let value =
                |fix: &Correction| format!("{}{}", fix.value, if fix.unique { " (then unique)" } else { "" });
            format!(
                "\n  {} to {}",
                words::clue(self.puzzle, fixes[0].clue),
                fixes.iter().map(value).collect::<Vec<_>>().join(" or ")
            )
        };
        match self.corrections.as_deref() {
            Some([]) => text,
            Some(fixes) => {
                text + "\nany one of these changes makes it solvable:"
                    + &fixes.chunk_by(|a, b| a.clue == b.clue).map(changes).collect::<String>()
            }
            None => text + "\nthe search for a one-clue correction ran out of time or memory",
        }
    }

    /// The whole reply, for a command that has nothing else to say.
    pub(super) fn reply(&self, id: Option<&Id>, target: Target) -> Reply {
        let item = match target {
            _ if target == JSON => return self.record(id).into(),
            Target::Picture(_) => {
                Figure::puzzle(self.puzzle).with_highlights(&places_of(self.puzzle, self.conflict)).into()
            }
            _ => Item::Text("impossible\n".into()),
        };
        Reply { remarks: vec![self.remark()], ..item.into() }
    }
}
