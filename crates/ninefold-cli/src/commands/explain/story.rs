//! `explain` and `explain --grade`: all the steps of a puzzle, or of a board played out.

use std::collections::BTreeMap;
use std::fmt::Write;

use ninefold::format::{Format, Writer};
use ninefold::{Board, Level, Marks, Pos, Puzzle, Result, Step, StepKind, Verdict};

use super::{Job, StepRecord};
use crate::commands::impossible::Impossible;
use crate::json::Object;
use crate::sink::{Item, Reply};
use crate::target::JSON;
use crate::view::LEGEND;
use crate::words;

const MOST_STEPS_PAST_A_BOUND: usize = 10_000;

struct Story<'a> {
    verdict: &'static str,
    level: Option<Level>,
    steps: &'a [Step],
    /// The clues that the steps cite.
    puzzle: &'a Puzzle,
    /// For a board, its first click. Its numbers show only as their cells are opened.
    start: Option<Pos>,
    ending: String,
}

impl Job<'_> {
    pub(super) fn impossible(&self, impossible: &Impossible<'_>) -> Reply {
        if self.target != JSON {
            return impossible.reply(self.id, self.target);
        }
        let mut answer = impossible.record(self.id);
        answer.add("level", ());
        answer.add("steps", [(); 0]);
        answer.into()
    }

    pub(super) fn explain(&self, puzzle: &Puzzle) -> Reply {
        // The words for the steps take about as much memory as the steps.
        let explanation =
            ninefold::explain(puzzle, &self.allowance.budget.with_memory(self.allowance.memory / 2));
        let known = &explanation.known;
        let undecided = known.cells().iter().filter(|cell| cell.is_none()).count();
        let cells = words::counted(undecided, "cell");
        let ending = match &explanation.verdict {
            Verdict::Impossible(conflict) => {
                return self.impossible(&Impossible::new(puzzle, conflict, self.allowance));
            }
            Verdict::Unique(solution) => format!("That solves it:\n{solution}"),
            Verdict::Multiple(..) => {
                format!(
                    "Nothing more is forced: the puzzle has multiple solutions, which differ in the {cells} marked `?`:\n{known}"
                )
            }
            _ => "The explanation stops here, unfinished.\n".into(),
        };
        let (verdict, level, steps) = (explanation.verdict.name(), explanation.level, &explanation.steps);
        // Past a bound, wording every step would only pass it further.
        let is_cut = matches!(explanation.verdict, Verdict::Unknown(_));
        let steps = &steps[..steps.len().min(if is_cut { MOST_STEPS_PAST_A_BOUND } else { usize::MAX })];
        let story = Story { verdict, level, steps, puzzle, start: None, ending };
        let mut reply = self.tell(&story, |answer| {
            if !self.command.grade && undecided > 0 && !is_cut {
                answer.add("known", known.to_rows());
            }
        });
        if is_cut {
            reply.fall_short(self.allowance.exhausted());
        }
        reply
    }

    pub(super) fn play(&self, board: &Board) -> Result<Reply> {
        let game = ninefold::play(board, &self.allowance.budget)?;
        let (puzzle, mut stuck) = (&game.position, Vec::new());
        let (verdict, level, ending) = if game.cleared {
            (
                "unique",
                Some(game.level),
                format!("The board is fair: from {} it is cleared with no guess.\n", board.start()),
            )
        } else {
            Writer::new(&mut stuck, Format::JSON).write(&puzzle.clone().into())?;
            (
                "multiple",
                None,
                format!(
                    "The board is not fair: a guess is forced here ({LEGEND}):\n{}",
                    self.screen.position(puzzle)
                ),
            )
        };
        let steps = if self.command.next { &game.steps[..game.steps.len().min(1)] } else { &game.steps };
        let story = Story { verdict, level, steps, puzzle, start: Some(board.start()), ending };
        Ok(self.tell(&story, |answer| {
            answer.add("fair", game.cleared);
            if !game.cleared {
                answer.raw("position", String::from_utf8_lossy(&stuck).trim_end());
            }
        }))
    }

    fn tell(&self, story: &Story<'_>, add_more: impl FnOnce(&mut Object)) -> Reply {
        let of_kind =
            |kind: &StepKind| (kind.name(), story.steps.iter().filter(|step| step.kind == *kind).count());
        let counts = StepKind::ALL.iter().map(of_kind);
        if self.target == JSON {
            let mut answer = Object::answering(self.id, story.verdict);
            answer.add("level", story.level.map(Level::name));
            if self.command.grade {
                answer.add("counts", counts.collect::<BTreeMap<_, _>>());
                answer.add("hardest", Step::hardest(story.steps).map(StepRecord::from));
            } else {
                answer.add_each("steps", story.steps.iter().map(StepRecord::from));
            }
            add_more(&mut answer);
            return answer.into();
        }
        let mut text = String::from(if self.command.grade { "" } else { words::numbering(story.puzzle) });
        if self.command.grade {
            let counts = words::list(counts.map(|(kind, count)| format!("{count} {kind}")));
            let _ = writeln!(text, "{}\nsteps: {counts}", story.level.map_or(story.verdict, Level::name));
            Step::hardest(story.steps).inspect(|step| text += &format!("hardest: {step}\n"));
            text += if story.level.is_none() { &story.ending } else { "" };
            return Item::Text(text).into();
        }
        let puzzle = story.puzzle;
        text += &self.screen.step_legend();
        let mut known = story.start.map_or(puzzle.marks().clone(), |_| puzzle.marks().map(|_| None));
        let mut clicked = story.start.as_slice();
        for (number, step) in (1..).zip(story.steps) {
            if story.start.is_some() {
                open_around_zeros(puzzle, &mut known, std::mem::replace(&mut clicked, &step.empty));
            }
            let picture = self.screen.step(puzzle, &mut known, step, story.start.is_some());
            text += &self.screen.paragraph(&format!("{number}. {step}"));
            let _ = write!(text, "{picture}{}", if picture.is_empty() { "" } else { "\n" });
        }
        text += &story.ending;
        story.level.inspect(|level| text += &format!("Level: {level}\n"));
        Item::Text(text).into()
    }
}

/// Marks as open what a game shows after these clicks.
fn open_around_zeros(position: &Puzzle, known: &mut Marks, clicked: &[Pos]) {
    let mut opened = clicked.to_vec();
    while let Some(cell) = opened.pop() {
        known[cell] = Some(false);
        if position.clues()[cell] == Some(0) {
            opened.extend(position.cells_around(cell).filter(|&near| known[near].replace(false).is_none()));
        }
    }
}
