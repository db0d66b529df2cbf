//! `ninefold autoplay`

use std::sync::Mutex;

use clap::Args;
use ninefold::format::Content;
use ninefold::report::{self, AutoplayOptions, Outcome};
use ninefold::{Pos, WinRate};

use crate::batch::Task;
use crate::flags::{self, Bounds, EffortFlag};
use crate::input::InputFlags;
use crate::pool::lock;
use crate::reply::{Form, Reply};
use crate::status::{Result, Status};
use crate::target::{self, OutputFlags, Target};

const TASK: Task =
    Task { doing: "playing", fits: Target::is_worded, answer: "a game's outcome", choices: "text or json" };

#[derive(Args)]
#[command(mut_arg("from", flags::reading(Content::Layouts)), mut_args(target::only_words))]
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
        let rate = Mutex::new(WinRate::default());
        let summary = |form: Form| form.show(None, &Outcome::Answered(*lock(&rate)).into(), |_| Vec::new());
        let input = self.input.open()?;
        let mut batch = TASK.open(&input, Content::Layouts, &self.output)?;
        batch.last_reply = if self.summary { Some(&summary) } else { None };
        let options = AutoplayOptions { effort: self.effort.effort, start: self.start };
        batch.answer(&self.bounds, |mut record, form, budget| {
            let (id, report) = (record.id.take(), report::autoplay(record, &options, budget)?);
            if let Some(game) = report.answer().filter(|_| self.summary) {
                lock(&rate).add(game);
                return Ok(Reply::default());
            }
            Ok(form.show(id.as_ref(), &report, |_| Vec::new()))
        })
    }
}
