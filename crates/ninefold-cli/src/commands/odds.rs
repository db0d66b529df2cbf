//! `ninefold odds`

use clap::Args;
use ninefold::format::Content;
use ninefold::report::{self, Chances, OddsOptions};
use ninefold_picture::Figure;

use crate::batch::Task;
use crate::flags::{self, Bounds};
use crate::input::PuzzleFlags;
use crate::reply::Item;
use crate::status::{Result, Status};
use crate::target::{self, CSV, JSON, OutputFlags, Target};

const TASK: Task = Task {
    doing: "counting layouts",
    fits: holds_odds,
    answer: "odds",
    choices: "text, json, csv, svg, png or pdf",
};

#[derive(Args)]
#[command(mut_arg("from", flags::reading(Content::Puzzles)), mut_arg("to", target::offering(holds_odds)))]
#[command(after_help = "\
Examples:
  ninefold odds examples/game.mine
  ninefold odds --exact --to json examples/game.mine
  ninefold odds examples/game.mine -o odds.svg
  ninefold odds examples/screenshot.png -o odds.png")]
pub(super) struct Odds {
    #[command(flatten)]
    input: PuzzleFlags,
    /// Also count the layouts that fit, exactly
    #[arg(long)]
    exact: bool,
    /// Work the flags out afresh, and name those that are wrong or unproven
    #[arg(long)]
    ignore_flags: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    bounds: Bounds,
}

fn holds_odds(target: Target) -> bool {
    target.format().is_none() || target == JSON || target == CSV
}

impl Odds {
    pub(super) fn run(self) -> Result<Status> {
        let input = self.input.open()?;
        let batch = TASK.open(&input, self.input.reader(&input, Content::Puzzles), &self.output)?;
        let options = OddsOptions::default().with_count(self.exact).with_flags_ignored(self.ignore_flags);
        batch.answer(&self.bounds, |mut record, form, budget| {
            let (id, taken_back) = (record.id.take(), record.taken_back());
            let report = report::odds(record.into_puzzle()?, &options, budget)?;
            let mut reply = form.show(id.as_ref(), &report, |chances| vec![grid(chances, form.target)]);
            reply.remarks.extend(taken_back);
            if form.target != JSON && report.answer().is_some_and(Chances::calls_for_a_guess) {
                reply
                    .remarks
                    .push("the safest guess is not always the best: `ninefold guess` looks ahead".into());
            }
            Ok(reply)
        })
    }
}

fn grid(chances: &Chances, target: Target) -> Item {
    if target != CSV {
        return Figure::odds(&chances.puzzle, &chances.odds).into();
    }
    let line = |row: &[f64]| row.iter().map(f64::to_string).collect::<Vec<_>>().join(",") + "\n";
    Item::Text(chances.odds.grid().iter_rows().map(line).collect())
}
