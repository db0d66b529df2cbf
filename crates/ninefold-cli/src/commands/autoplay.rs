//! `ninefold autoplay`

use std::sync::{Mutex, PoisonError};

use clap::Args;
use ninefold::format::Content;
use ninefold::report::Report;
use ninefold::{Pos, WinRate};

use crate::batch::answer_records;
use crate::flags::{self, Bounds, EffortFlag};
use crate::input::InputFlags;
use crate::reply::Reply;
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
  ninefold generate board --preset expert --deal safe --start 1,1 --seed 1 | ninefold autoplay
  ninefold generate board --deal safe --start 1,1 --count 20 | ninefold autoplay --summary --to text")]
pub(super) struct Autoplay {
    #[command(flatten)]
    input: InputFlags,
    /// The first click, counted from 1 [default: the board's own]
    #[arg(long, value_name = "ROW,COL", value_parser = flags::place)]
    start: Option<Pos>,
    #[command(flatten)]
    effort: EffortFlag,
    /// Give only the share of the games that were won, with its 95% interval
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    bounds: Bounds,
}

impl Autoplay {
    pub(super) fn run(self) -> Result<Status> {
        let asked = self.output.target()?;
        let input = self.input.open()?;
        let mut reader = input.reader(Content::Layouts);
        let target = asked.unwrap_or(Target::answering(input.format(&mut reader)?));
        if !target.is_worded() {
            return Err(target.cannot_hold("a game's outcome", "text or json"));
        }
        let output = self.output.open()?;
        let mut sink = Sink::new(&output, &self.output, target)?;
        let (form, rate) = (sink.form(), Mutex::new(WinRate::default()));
        let rate = || rate.lock().unwrap_or_else(PoisonError::into_inner);
        let summary = || form.show(None, &Report::Answered(*rate()), |_| Vec::new());
        sink.last_reply = if self.summary { Some(&summary) } else { None };
        answer_records(&input, reader, sink, &self.bounds.threads, "playing", |mut record| {
            let id = record.id.take();
            record.start = self.start.or(record.start);
            let game =
                ninefold::autoplay(&record.to_board()?, self.effort.effort, &self.bounds.start().budget())?;
            if self.summary {
                rate().add(&game);
                return Ok(Reply::default());
            }
            Ok(form.show(id.as_ref(), &Report::Answered(game), |_| Vec::new()))
        })
    }
}
