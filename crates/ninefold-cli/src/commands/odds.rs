//! `ninefold odds`

use clap::Args;
use ninefold::format::Content;
use ninefold::report::{self, Chances, OddsOptions};
use ninefold_picture::Figure;

use crate::batch::Task;
use crate::flags::{self, Bounds, TrustFlags};
use crate::input::PuzzleFlags;
use crate::reply::Item;
use crate::status::{Result, Status};
use crate::target::{self, CSV, JSON, OutputFlags, Target};

const TASK: Task = Task {
    doing: "counting layouts",
    fits: |to| to.format().is_none() || to == JSON || to == CSV,
    answer: "odds",
    choices: "text, json, csv, svg, png or pdf",
};

#[derive(Args)]
#[command(mut_arg("from", flags::reading(Content::Puzzles)), mut_arg("to", target::offering(TASK.fits)))]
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
    /// With no total, each cell is a mine with this chance before the numbers are seen, such as 0.2
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    density: Option<f64>,
    #[command(flatten)]
    trust: TrustFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    bounds: Bounds,
}

impl Odds {
    pub(super) fn run(self) -> Result<Status> {
        let input = self.input.open()?;
        let batch = TASK.open(&input, Content::Puzzles, &self.output)?;
        let options = OddsOptions { exact: self.exact, trust_flags: self.trust.get(), density: self.density };
        batch.answer(&self.bounds, |mut record, form, budget| {
            let (id, report) = (record.id.take(), report::odds(record, &options, budget)?);
            let mut reply = form.show(id.as_ref(), &report, |chances| vec![grid(chances, form.target)]);
            let advice = match report.answer() {
                Some(chances) if chances.lacks_total() && !report.basis.cut.is_empty() => {
                    Some("for the odds of the rest, give --density P, or --whole if the picture shows the whole board")
                }
                Some(chances) if chances.lacks_total() => Some("--mines N or --density P gives the odds of the rest"),
                Some(chances) if chances.calls_for_a_guess() && form.target != JSON => {
                    Some("the safest guess is not always the best: `ninefold guess` looks ahead")
                }
                _ => None,
            };
            reply.remarks.extend(advice.map(String::from));
            Ok(reply)
        })
    }
}

fn grid(chances: &Chances, target: Target) -> Item {
    if target != CSV {
        return Figure::odds(&chances.puzzle, &chances.odds).into();
    }
    let cell = |chance: &f64| if chance.is_nan() { String::new() } else { chance.to_string() };
    let line = |row: &[f64]| row.iter().map(cell).collect::<Vec<_>>().join(",") + "\n";
    Item::Text(chances.odds.grid().iter_rows().map(line).collect())
}
