//! `ninefold guess`

use clap::Args;
use ninefold::ErrorKind;
use ninefold::format::Content;
use ninefold::report::{self, GuessOptions};
use ninefold_picture::Figure;

use crate::batch::Task;
use crate::flags::{self, Bounds, EffortFlag, TrustFlags};
use crate::input::PuzzleFlags;
use crate::status::{Failure, Result, Status};
use crate::streams;
use crate::target::{self, JSON, OutputFlags};

const TASK: Task = Task {
    doing: "looking ahead",
    fits: |to| to.format().is_none() || to == JSON,
    answer: "a guess",
    choices: "text, json, svg, png or pdf",
};

#[derive(Args)]
#[command(mut_arg("from", flags::reading(Content::Puzzles)), mut_arg("to", target::offering(TASK.fits)))]
#[command(after_help = "\
Examples:
  ninefold guess examples/game.mine
  printf '5x4x5\\nH1000\\nH2211\\n2H3H2\\nHHHHH\\n' | ninefold guess
  ninefold guess --effort deep --to json examples/game.mine")]
pub(super) struct Guess {
    #[command(flatten)]
    input: PuzzleFlags,
    #[command(flatten)]
    effort: EffortFlag,
    #[command(flatten)]
    trust: TrustFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    bounds: Bounds,
}

impl Guess {
    pub(super) fn run(self) -> Result<Status> {
        let input = self.input.open()?;
        let batch = TASK.open(&input, Content::Puzzles, &self.output)?;
        let options = GuessOptions { effort: self.effort.effort, trust_flags: self.trust.get() };
        batch.answer(&self.bounds, |mut record, form, budget| {
            let (id, report) = (record.id.take(), report::guess(record, &options, budget)?);
            // No game shows such a position, so it is a slip in the input and not an answer.
            if let Some(impossible) = report.impossible() {
                let reason = impossible.reason(streams::error_screen());
                let cause = format!("the position is impossible: {reason}");
                return Err(Failure::of_kind(ErrorKind::Impossible, cause));
            }
            Ok(form.show(id.as_ref(), &report, |advice| vec![Figure::from(advice).into()]))
        })
    }
}
