//! `ninefold explain`

use clap::Args;
use ninefold::format::{Content, Record};
use ninefold::report::{self, Detail, Question};
use ninefold::{Budget, Hint, Pos};

use crate::batch::answer_records;
use crate::flags::{self, Bounds};
use crate::input::PuzzleFlags;
use crate::reply::{Form, Reply};
use crate::sink::Sink;
use crate::status::{Failure, Result, Status};
use crate::target::{self, JSON, OutputFlags, Target};

#[derive(Args)]
#[command(mut_arg("to", target::offering(holds_steps)))]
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

fn holds_steps(target: Target) -> bool {
    target == JSON || target == Target::Text
}

impl Explain {
    pub(super) fn run(self) -> Result<Status> {
        let asked = self.output.target()?;
        let input = self.input.input.open()?;
        let mut reader =
            self.input.reader(&input, if self.start.is_some() { Content::Layouts } else { Content::Any });
        let target = asked.unwrap_or(Target::answering(input.format(&mut reader)?));
        if !holds_steps(target) {
            return Err(target.cannot_hold("an explanation", "text or json"));
        }
        let output = self.output.open()?;
        let sink = Sink::new(&output, &self.output, target)?;
        let form = sink.form();
        answer_records(&input, reader, sink, &self.bounds.threads, "explaining", |record| {
            self.answer(record, form, &self.bounds.start().budget())
        })
    }

    fn answer(&self, mut record: Record, form: Form, budget: &Budget) -> Result<Reply> {
        let id = record.id.take();
        record.start = self.start.or(record.start);
        let detail = match (self.next, self.grade) {
            (true, _) => Detail::FirstStep,
            (_, true) => Detail::Grade,
            _ => Detail::Steps,
        };
        let story = match Question::of(record)? {
            Question::Solve(puzzle) if self.next => {
                let report = report::hint(puzzle, budget)?;
                let mut reply = form.show(id.as_ref(), &report, |_| Vec::new());
                if form.target != JSON && report.answer().is_some_and(|hinted| hinted.hint == Hint::Guess) {
                    reply.remarks.push("`ninefold odds` finds the safest".into());
                }
                return Ok(reply);
            }
            Question::Solve(puzzle) => report::explain(puzzle, detail, budget)?,
            Question::Play(board) => report::play(board, detail, budget)?,
            _ => {
                let advice = "give --start ROW,COL to play it out, or ask `ninefold count` for its numbers";
                let failure = Failure::new(format_args!("this is a layout: {advice}"));
                return Err(Failure { kind: ninefold::ErrorKind::NoStart, ..failure });
            }
        };
        Ok(form.show(id.as_ref(), &story, |_| Vec::new()))
    }
}
