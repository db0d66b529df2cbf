//! `ninefold explain`

use clap::Args;
use ninefold::format::{Content, Record};
use ninefold::report::{self, ExplainOptions, HintKind, HintOptions, Hinted, Report};
use ninefold::{Budget, Pos, Rules};
use ninefold_picture::Figure;

use crate::batch::Task;
use crate::flags::{self, Bounds, TrustFlags};
use crate::input::PuzzleFlags;
use crate::reply::{Form, Reply, Row};
use crate::status::{Result, Status};
use crate::target::{self, JSON, OutputFlags, Target};

const STEPS: Task = Task {
    doing: "explaining",
    fits: Target::is_worded,
    answer: "an explanation",
    choices: "text or json, or draw one hint with --next",
};
const HINT: Task = Task { fits: |to| to.is_worded() || matches!(to, Target::Picture(_)), ..STEPS };

#[derive(Args)]
#[command(mut_arg("to", target::offering(HINT.fits)))]
#[command(mut_group("TrustFlags", |group| group.requires("next")))]
#[command(after_help = "\
Examples:
  ninefold explain --rules mosaic examples/mosaic.txt
  ninefold explain --next examples/game.mine
  ninefold explain --next --safe examples/game.mine -o hint.svg
  echo '{\"rules\":\"mosaic\",\"clues\":[\"1.0.\"],\"marks\":[\"X???\"]}' | ninefold explain --next --to text
  ninefold generate board --seed 1 | ninefold explain --grade --to text")]
pub(super) struct Explain {
    #[command(flatten)]
    input: PuzzleFlags,
    /// Give one hint, or first point out a wrong mark; a JSON record's `marks` hold the moves so far
    #[arg(long, conflicts_with = "grade")]
    next: bool,
    /// Lead to the most easily proved safe click, with only the steps that it needs
    #[arg(long, requires = "next")]
    safe: bool,
    #[command(flatten)]
    trust: TrustFlags,
    /// Give the level, a difficulty from 1 to 10, the steps of each kind and the hardest; on a terminal, a table for a batch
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

/// What to ask next, where a hint gives a player nothing to click.
fn further_help(hinted: &Hinted) -> Option<&'static str> {
    let is_game = hinted.puzzle.rules() == Rules::Mines && hinted.puzzle.total().is_some();
    match hinted.hint {
        HintKind::Guess if is_game => Some("`ninefold odds` finds the safest, and `ninefold guess` the best"),
        HintKind::Guess => Some("`ninefold odds` finds the safest"),
        HintKind::Step if is_game && hinted.steps.iter().all(|step| step.empty.is_empty()) => {
            Some("--safe leads to a cell to open")
        }
        _ => None,
    }
}

impl Explain {
    pub(super) fn run(self) -> Result<Status> {
        let input = self.input.open()?;
        let wanted = if self.start.is_some() { Content::Layouts } else { Content::Any };
        let task = if self.next { HINT } else { STEPS };
        let batch = task.open(&input, wanted, &self.output)?;
        // Someone who types a puzzle waits for its answer before typing the next.
        let has_rows = self.grade
            && batch.output.is_terminal
            && self.output.target()? != Some(JSON)
            && !input.is_typed();
        batch.answer(&self.bounds, |record, form, budget| self.answer(record, form, has_rows, budget))
    }

    fn answer(&self, mut record: Record, form: Form, has_rows: bool, budget: &Budget) -> Result<Reply> {
        let (id, start) = (record.id.take(), self.start);
        if self.next {
            let report = report::hint(
                record,
                &HintOptions { safe: self.safe, trust_flags: self.trust.get(), start, cell: None },
                budget,
            )?;
            let mut reply = form.show(id.as_ref(), &report, |hinted| vec![Figure::from(hinted).into()]);
            reply.remarks.extend(
                report.answer().and_then(further_help).filter(|_| form.target != JSON).map(String::from),
            );
            return Ok(reply);
        }
        let story = report::explain(record, &ExplainOptions { grade: self.grade, start }, budget)?;
        let row = has_rows.then(|| Row { heading: Report::grade_heading(), cells: story.grade_row() });
        Ok(Reply { row, ..form.show(id.as_ref(), &story, |_| Vec::new()) })
    }
}
