//! `explain --next`: one move.

use ninefold::{Error, Hint, Puzzle, Result, Verdict};

use super::{Job, StepRecord};
use crate::commands::impossible::Impossible;
use crate::json::{Object, places};
use crate::sink::{Item, Reply};
use crate::target::JSON;
use crate::words;

impl Job<'_> {
    pub(super) fn hint(&self, puzzle: &Puzzle) -> Result<Reply> {
        let hint = match ninefold::hint(puzzle, &self.allowance.budget) {
            Err(Error::Impossible(conflict)) => {
                return Ok(self.impossible(&Impossible::new(puzzle, &conflict, self.allowance)));
            }
            hint => hint?,
        };
        let (kind, text) = match &hint {
            Hint::Step(step) => ("step", step.to_string()),
            Hint::WrongMarks(marks) if marks.len() == 1 => ("wrong-marks", format!("The mark at {} is wrong.", marks[0])),
            Hint::WrongMarks(marks) => ("wrong-marks", format!("Something is wrong with the marks at {}.", words::places(marks))),
            Hint::Solved => ("solved", "Every cell is decided, and rightly: the puzzle is solved.".into()),
            _ => ("guess", "No undecided cell follows from the clues, so a guess is forced; `ninefold odds` finds the safest.".into()),
        };
        let step = if let Hint::Step(step) = &hint { Some(step) } else { None };
        if self.target != JSON {
            let picture = step.map_or(String::new(), |step| {
                self.screen.step(puzzle, &mut puzzle.marks().clone(), step, false)
            });
            let legend = step.map_or(String::new(), |_| self.screen.step_legend());
            return Ok(Item::Text(
                self.screen.paragraph(&text) + &picture + &legend + words::numbering(puzzle),
            )
            .into());
        }
        let verdict = ninefold::solve(puzzle, &self.allowance.budget);
        let mut answer = Object::answering(self.id, verdict.name());
        answer.add("hint", kind);
        answer.add("text", text);
        answer.add("steps", Vec::from_iter(step.map(StepRecord::from)));
        if let Hint::WrongMarks(marks) = &hint {
            answer.add("wrong_marks", places(marks));
        }
        if let Verdict::Impossible(conflict) = &verdict {
            answer.add_conflict(conflict);
        }
        Ok(answer.into())
    }
}
