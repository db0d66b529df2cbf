//! `ninefold explain`

mod hint;
mod story;

use clap::Args;
use ninefold::format::{Content, Id};
use ninefold::{Board, Pos, Step};
use serde::Serialize;

use crate::batch::answer_records;
use crate::flags::{self, Allowance, Bounds};
use crate::input::PuzzleFlags;
use crate::json::places;
use crate::sink::{Reply, Sink};
use crate::status::{Failure, Result, Status};
use crate::target::{JSON, OutputFlags, Target};
use crate::view::Screen;

#[derive(Args)]
#[command(after_help = "\
Examples:
  ninefold explain --rules mosaic examples/mosaic.txt
  ninefold explain --next examples/game.mine
  echo '{\"rules\":\"mosaic\",\"clues\":[\"1.0.\"],\"marks\":[\"X???\"]}' | ninefold explain --next --to text
  ninefold generate board --seed 1 | ninefold explain --grade --to text")]
pub(super) struct Explain {
    #[command(flatten)]
    input: PuzzleFlags,
    /// Give one hint, or first point out a wrong mark; a JSON record's `marks` hold the moves so far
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
    command: &'a Explain,
    id: Option<&'a Id>,
    target: Target,
    allowance: &'a Allowance<'a>,
    screen: Screen,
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
        Self { rule: step.kind.name(), clues, total: step.total, filled, empty, text: step.to_string() }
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
                let job = Job { command: &self, id: record.id.as_ref(), target, allowance, screen };
                let reply = match (&record.puzzle, &record.layout, self.start.or(record.start)) {
                    (Some(puzzle), ..) if self.next => job.hint(puzzle),
                    (Some(puzzle), ..) => Ok(job.explain(puzzle)),
                    (None, Some(layout), Some(start)) => job.play(&Board::new(layout.clone(), start)?),
                    _ => {
                        let advice =
                            "give --start ROW,COL to play it out, or ask `ninefold count` for its numbers";
                        return Err(Failure::new(format_args!("this is a layout: {advice}")));
                    }
                };
                reply.or_else(|error| Reply::unknown(job.id, target, error))
            })
        })
    }
}
