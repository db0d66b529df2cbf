//! `ninefold review`

use clap::Args;
use ninefold::format::Content;
use ninefold::report;

use crate::batch::Task;
use crate::flags::{self, Bounds, EffortFlag};
use crate::input::InputFlags;
use crate::status::{Result, Status};
use crate::target::{self, OutputFlags, Target};

const TASK: Task =
    Task { doing: "reviewing", fits: Target::is_worded, answer: "a review", choices: "text or json" };

#[derive(Args)]
#[command(mut_arg("from", flags::reading(Content::Layouts)), mut_args(target::only_words))]
#[command(after_help = "\
Examples:
  ninefold review --to text examples/lost.json
  ninefold generate board --deal safe --seed 1 | ninefold autoplay | ninefold review")]
pub(super) struct Review {
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    effort: EffortFlag,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    bounds: Bounds,
}

impl Review {
    pub(super) fn run(self) -> Result<Status> {
        let input = self.input.open()?;
        let batch = TASK.open(&input, input.reader(Content::Layouts), &self.output)?;
        batch.answer(&self.bounds, |record, form, budget| {
            let report = report::review(&record, self.effort.effort, budget)?;
            Ok(form.show(record.id.as_ref(), &report, |_| Vec::new()))
        })
    }
}
