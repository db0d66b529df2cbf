//! `ninefold guess`

use clap::Args;
use ninefold::ErrorKind;
use ninefold::format::Content;
use ninefold::report::{self, Report};
use ninefold_picture::Figure;

use crate::batch::answer_records;
use crate::flags::{self, Bounds, EffortFlag};
use crate::input::PuzzleFlags;
use crate::sink::Sink;
use crate::status::{Failure, Result, Status};
use crate::streams;
use crate::target::{self, JSON, OutputFlags, Target};

#[derive(Args)]
#[command(mut_arg("from", flags::reading(Content::Puzzles)), mut_arg("to", target::offering(holds_advice)))]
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
    /// Work the flags out afresh, instead of believing them
    #[arg(long)]
    ignore_flags: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    bounds: Bounds,
}

fn holds_advice(target: Target) -> bool {
    target.format().is_none() || target == JSON
}

impl Guess {
    pub(super) fn run(self) -> Result<Status> {
        let asked = self.output.target()?;
        let input = self.input.open()?;
        let mut reader = self.input.reader(&input, Content::Puzzles);
        let target = asked.unwrap_or(Target::answering(input.format(&mut reader)?));
        if !holds_advice(target) {
            return Err(target.cannot_hold("a guess", "text, json, svg, png or pdf"));
        }
        let output = self.output.open()?;
        let sink = Sink::new(&output, &self.output, target)?.within(&self.bounds);
        let form = sink.form();
        answer_records(&input, reader, sink, &self.bounds.threads, "looking ahead", |mut record| {
            let (id, doubtful, puzzle) = (record.id.take(), record.doubtful.take(), record.into_puzzle()?);
            let form = form.doubting(doubtful.as_deref());
            let position = if self.ignore_flags { puzzle.without_flags() } else { puzzle };
            match report::guess(position, self.effort.effort, &self.bounds.start().budget())? {
                // No game shows such a position, so it is a slip in the input and not an answer.
                Report::Impossible(impossible) => {
                    let reason = impossible.reason(streams::error_screen());
                    let failure = Failure::new(format_args!("the position is impossible: {reason}"));
                    Err(Failure { kind: ErrorKind::Impossible, ..failure })
                }
                report => Ok(form.show(id.as_ref(), &report, |advice| vec![Figure::from(advice).into()])),
            }
        })
    }
}
