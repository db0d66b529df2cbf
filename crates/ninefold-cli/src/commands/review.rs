//! `ninefold review`

use clap::Args;
use ninefold::format::Content;
use ninefold::report;

use crate::batch::answer_records;
use crate::flags::{self, Bounds, EffortFlag};
use crate::input::InputFlags;
use crate::sink::Sink;
use crate::status::{Result, Status};
use crate::target::{self, OutputFlags, Target};

#[derive(Args)]
#[command(
    mut_arg("from", flags::reading(Content::Layouts)),
    mut_arg("to", target::offering(Target::is_worded))
)]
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
        let asked = self.output.target()?;
        let input = self.input.open()?;
        let mut reader = input.reader(Content::Layouts);
        let target = asked.unwrap_or(Target::answering(input.format(&mut reader)?));
        if !target.is_worded() {
            return Err(target.cannot_hold("a review", "text or json"));
        }
        let output = self.output.open()?;
        let sink = Sink::new(&output, &self.output, target)?;
        let form = sink.form();
        answer_records(&input, reader, sink, &self.bounds.threads, "reviewing", |record| {
            let report = report::review(&record, self.effort.effort, &self.bounds.start().budget())?;
            Ok(form.show(record.id.as_ref(), &report, |_| Vec::new()))
        })
    }
}
