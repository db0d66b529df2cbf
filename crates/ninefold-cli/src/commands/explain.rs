//! `ninefold explain`

use std::fmt::Write;

use clap::Args;
use ninefold::format::{Content, Format, Id, Record, Writer};
use ninefold::{Board, Error, Hint, Level, Marks, Pos, Puzzle, Rules, Step, StepKind, Verdict};
use serde::Serialize;

use super::impossible::Impossible;
use crate::batch::answer_records;
use crate::flags::{self, Allowance, Bounds};
use crate::input::PuzzleFlags;
use crate::json::{Object, places};
use crate::sink::{Item, Reply, Sink};
use crate::status::{Failure, Result, Status};
use crate::target::{JSON, OutputFlags, Target};
use crate::view::{LEGEND, Screen};
use crate::words;

#[derive(Args)]
#[command(after_help = "\
Examples:
  ninefold explain --rules mosaic examples/mosaic.txt
  ninefold explain --next examples/game.mine
  ninefold generate board --seed 1 | ninefold explain --grade --to text")]
pub(super) struct Explain {
    #[command(flatten)]
    input: PuzzleFlags,
    /// Give one hint, or first point out a wrong mark
    #[arg(long, conflicts_with = "grade")]
    next: bool,
    /// Give the level, the number of steps of each kind and the hardest step
    #[arg(long)]
    grade: bool,
    /// The first click on a layout of mines, counted from 1; the board is then played out
    #[arg(long, value_name = "ROW,COL", value_parser = flags::place)]
    start: Option<Pos>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    bounds: Bounds,
}

/// One record's work, and where its answer goes.
struct Job<'a> {
    id: Option<&'a Id>,
    target: Target,
    allowance: &'a Allowance<'a>,
    screen: Screen,
    /// Whether each step shows its part of the grid.
    draws: bool,
}

/// Steps on a grid and how they end, whether of a puzzle or of a board played out.
struct Story<'a> {
    verdict: &'static str,
    level: Option<Level>,
    steps: &'a [Step],
    hardest: Option<&'a Step>,
    /// The clues that the steps cite, with the marks known before the first.
    puzzle: &'a Puzzle,
    ending: String,
}

#[derive(Serialize)]
struct StepRecord {
    rule: &'static str,
    clues: Vec<[usize; 2]>,
    total: bool,
    filled: Vec<[usize; 2]>,
    empty: Vec<[usize; 2]>,
    text: String,
}

impl From<&Step> for StepRecord {
    fn from(step: &Step) -> Self {
        let (clues, filled, empty) = (places(&step.clues), places(&step.filled), places(&step.empty));
        Self { rule: step.rule.name(), clues, total: step.total, filled, empty, text: step.to_string() }
    }
}

impl Explain {
    pub(super) fn run(self) -> Result<Status> {
        let asked = self.output.target()?;
        let input = self.input.input.open()?;
        let mut reader =
            self.input.reader(&input, if self.start.is_some() { Content::Layouts } else { Content::Any });
        let target = asked.unwrap_or(Target::answering(input.format(&mut reader)?));
        if target != JSON && target != Target::Text {
            return Err(target.cannot_hold("an explanation", "text or json"));
        }
        let output = self.output.open()?;
        let (sink, screen) = (Sink::new(&output, &self.output, target)?, Screen::output(output.is_terminal));
        answer_records(&input, reader, sink, &self.bounds.threads, "explaining", |record| {
            self.bounds.spend(|allowance| {
                let job = Job { id: record.id.as_ref(), target, allowance, screen, draws: output.is_terminal };
                match (&record.puzzle, &record.layout, self.start.or(record.start)) {
                    (Some(puzzle), ..) if self.next => job.hint(puzzle),
                    (Some(puzzle), ..) => Ok(self.explain(&job, puzzle)),
                    (None, Some(layout), Some(start)) => self.play(&job, &Board::new(layout.clone(), start)?),
                    _ => Err(Failure::new(
                        "this is a layout: give --start ROW,COL to play it out, or ask `ninefold count` for its numbers",
                    )),
                }
            })
        })
    }

    fn explain(&self, job: &Job<'_>, puzzle: &Puzzle) -> Reply {
        let explanation = ninefold::explain(puzzle, &job.allowance.budget);
        let undecided = explanation.known.cells().iter().filter(|cell| cell.is_none()).count();
        let ending = match &explanation.verdict {
            Verdict::Impossible(conflict) if job.target == JSON => {
                let mut answer = Impossible::new(puzzle, conflict, job.allowance).record(job.id);
                answer.add("level", ());
                answer.add("steps", [(); 0]);
                return answer.into();
            }
            Verdict::Impossible(conflict) => {
                return Impossible::new(puzzle, conflict, job.allowance).reply(job.id, job.target);
            }
            Verdict::Unique(solution) => format!("That solves it:\n{solution}"),
            Verdict::Multiple(..) => format!(
                "Nothing more is forced: the puzzle has multiple solutions, which differ in the {} marked `?`:\n{}",
                words::counted(undecided, "cell"),
                explanation.known
            ),
            _ => {
                format!("The explanation stops here, with {} undecided.\n", words::counted(undecided, "cell"))
            }
        };
        let story = Story {
            verdict: explanation.verdict.name(),
            level: explanation.level,
            steps: &explanation.steps,
            hardest: explanation.hardest(),
            puzzle,
            ending,
        };
        let mut reply = self.tell(job, &story, |answer| {
            if !self.grade && undecided > 0 {
                answer.add("known", explanation.known.to_rows());
            }
        });
        if matches!(explanation.verdict, Verdict::Unknown(_)) {
            reply.fall_short(job.allowance.exhausted());
        }
        reply
    }

    fn play(&self, job: &Job<'_>, board: &Board) -> Result<Reply> {
        let game = match ninefold::play(board, &job.allowance.budget) {
            Err(error @ (Error::Stopped | Error::OutOfMemory)) => {
                return Ok(Reply::unknown(job.id, job.target, error));
            }
            game => game?,
        };
        let ending = if game.cleared {
            format!("The board is fair: from {} it is cleared with no guess.\n", board.start())
        } else {
            let position = job.screen.position(&game.position, game.position.marks());
            format!("The board is not fair: a guess is forced here ({LEGEND}):\n{position}")
        };
        // Only the numbers that a step cites are sure to be open when it is taken.
        let hidden = Puzzle::new(Rules::Mines, game.position.clues().clone())?;
        let steps = if self.next { &game.steps[..game.steps.len().min(1)] } else { &game.steps };
        let (verdict, level) = if game.cleared { ("unique", Some(game.level)) } else { ("multiple", None) };
        let hardest = steps.iter().rev().max_by_key(|step| step.clues.len() + usize::from(step.total));
        let mut position = Vec::new();
        if !game.cleared {
            Writer::new(&mut position, Format::JSON).write(&Record::from(game.position.clone()))?;
        }
        let job = Job { draws: false, ..*job };
        Ok(self.tell(&job, &Story { verdict, level, steps, hardest, puzzle: &hidden, ending }, |answer| {
            answer.add("fair", game.cleared);
            if !game.cleared {
                answer.raw("position", String::from_utf8_lossy(&position).trim_end());
            }
        }))
    }

    fn tell(&self, job: &Job<'_>, story: &Story<'_>, add_more: impl FnOnce(&mut Object)) -> Reply {
        let of_kind =
            |kind: &StepKind| (kind.name(), story.steps.iter().filter(|step| step.rule == *kind).count());
        let (counts, hardest): (Vec<_>, _) = (StepKind::ALL.iter().map(of_kind).collect(), story.hardest);
        if job.target == JSON {
            let mut answer = Object::answering(job.id, story.verdict);
            answer.add("level", story.level.map(Level::name));
            if self.grade {
                answer.add("counts", counts.into_iter().collect::<std::collections::BTreeMap<_, _>>());
                answer.add("hardest", hardest.map(StepRecord::from));
            } else {
                answer.add("steps", story.steps.iter().map(StepRecord::from).collect::<Vec<_>>());
            }
            add_more(&mut answer);
            return answer.into();
        }
        let mut text = String::new();
        if self.grade {
            let counts = words::list(counts.iter().map(|(kind, count)| format!("{count} {kind}")));
            let _ = writeln!(text, "{}\nsteps: {counts}", story.level.map_or(story.verdict, Level::name));
            hardest.inspect(|step| text += &format!("hardest: {step}\n"));
            text += if story.level.is_none() { &story.ending } else { "" };
            return Item::Text(text).into();
        }
        let mut known = story.puzzle.marks().clone();
        for (number, step) in (1..).zip(story.steps) {
            let _ = writeln!(text, "{number}. {step}");
            text += &job.picture(story.puzzle, &mut known, step);
        }
        text += &story.ending;
        story.level.inspect(|level| text += &format!("Level: {level}\n"));
        Item::Text(text).into()
    }
}

impl Job<'_> {
    /// Adds a step to what is known, and on a terminal draws it.
    fn picture(&self, puzzle: &Puzzle, known: &mut Marks, step: &Step) -> String {
        step.filled.iter().for_each(|&cell| known[cell] = Some(true));
        step.empty.iter().for_each(|&cell| known[cell] = Some(false));
        if self.draws { self.screen.step(puzzle, known, step) + "\n" } else { String::new() }
    }

    fn hint(&self, puzzle: &Puzzle) -> Result<Reply> {
        let hint = match ninefold::hint(puzzle, &self.allowance.budget) {
            Err(Error::Impossible(conflict)) => {
                return Ok(Impossible::new(puzzle, &conflict, self.allowance).reply(self.id, self.target));
            }
            Err(error @ (Error::Stopped | Error::OutOfMemory)) => {
                return Ok(Reply::unknown(self.id, self.target, error));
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
            let picture =
                step.map_or(String::new(), |step| self.picture(puzzle, &mut puzzle.marks().clone(), step));
            return Ok(
                Item::Text(format!("{text}\n{}", picture.strip_suffix('\n').unwrap_or_default())).into()
            );
        }
        let verdict = ninefold::solve(puzzle, &self.allowance.budget);
        let mut answer = Object::answering(self.id, verdict.name());
        answer.add("hint", kind);
        answer.add("text", text);
        answer.add("steps", Vec::from_iter(step.map(StepRecord::from)));
        if let (Hint::WrongMarks(marks), verdict) = (&hint, &verdict) {
            answer.add("wrong_marks", places(marks));
            if let Verdict::Impossible(conflict) = verdict {
                answer.add_conflict(conflict);
            }
        }
        Ok(answer.into())
    }
}
