//! `ninefold convert`, and how any record is written or drawn.

use clap::Args;
use ninefold::format::{Content, Record};
use ninefold::{Budget, Pos, Puzzle, Rules, report};
use ninefold_picture::Figure;

use crate::batch::answer_records;
use crate::flags::{self, Bounds};
use crate::html;
use crate::input::PuzzleFlags;
use crate::output::{Output, OverInput};
use crate::reply::{Item, Reply};
use crate::sink::Sink;
use crate::status::{Failure, Result, Status};
use crate::target::{self, JSON, OutputFlags, Picture, Target};

#[derive(Args)]
#[command(mut_arg("to", target::offering_records(|_| true)))]
#[command(after_help = "\
Examples:
  ninefold convert --rules mosaic examples/mosaic.txt --to tatham
  ninefold convert examples/fields.txt --to json
  ninefold convert --rules mosaic examples/mosaic.txt --to link --site https://example.org/ninefold/
  ninefold convert --rules mosaic examples/mosaic.txt -o puzzle.html
  ninefold convert examples/lost.json --to mine
  ninefold convert examples/puzzles.jsonl --title 'Sunday' -o booklet.pdf")]
pub(super) struct Convert {
    #[command(flatten)]
    input: PuzzleFlags,
    /// The first click on a layout of mines, counted from 1
    #[arg(long, value_name = "ROW,COL", value_parser = flags::place)]
    start: Option<Pos>,
    /// Turn a board or a game into the position that the player sees, as --to mine always does
    #[arg(long, conflicts_with = "solution")]
    position: bool,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    solutions: SolutionFlags,
    #[command(flatten)]
    bounds: Bounds,
}

#[derive(Args)]
pub(super) struct SolutionFlags {
    /// Write or draw each puzzle's solution instead of the puzzle
    #[arg(long, help_heading = "Output")]
    pub(super) solution: bool,
    /// Leave the solutions out of a PDF
    #[arg(long, help_heading = "Output", conflicts_with = "solution")]
    no_solutions: bool,
    /// The address of the page that --to link opens [default: the one that web/serve gives it]
    #[arg(long, value_name = "URL", help_heading = "Output")]
    pub(super) site: Option<String>,
}

impl Convert {
    pub(super) fn run(self) -> Result<Status> {
        let target = self.output.record_target()?.unwrap_or(JSON);
        let input = self.input.open()?;
        let mut reader = input.reader(Content::Any);
        input.format(&mut reader)?;
        let output = Output::open_over(self.output.output.as_deref(), OverInput::Rewrite(self.input.rules))?;
        let sink = Sink::new(&output, &self.output, target)?
            .within(&self.bounds)
            .linking_to(self.solutions.site.clone());
        answer_records(&input, reader, sink, &self.bounds.threads, "converting", &|record| {
            let mut record = record.with_start(self.start)?;
            if let (None, Some(layout), Some(mines)) = (&record.puzzle, &record.layout, self.input.mines)
                && mines != layout.total()
            {
                return Err(Failure::new(format_args!(
                    "--mines says {mines}, but this layout has {}",
                    layout.total()
                )));
            }
            if self.position {
                (record.puzzle, record.layout, record.start, record.actions) =
                    (Some(record.position()?), None, None, None);
                (record.level, record.difficulty, record.seed, record.changed) = (None, None, None, None);
            }
            if target.is_shared() {
                record.id = self.output.title.as_deref().map(Into::into).or(record.id);
            }
            self.bounds.start(|budget| self.solutions.present(record, target, budget))
        })
    }
}

impl SolutionFlags {
    /// A record as the target shows it, solved first if that needs its solution.
    pub(super) fn present(&self, mut record: Record, target: Target, budget: &Budget) -> Result<Reply> {
        if target.is_shared() && self.solution {
            return Err(target.cannot_hold("a solution, only a puzzle to play", "svg, png or pdf"));
        } else if target == Target::Html {
            return html::page(&record, budget);
        }
        let mut reply = Reply::default();
        let in_booklet = target == Target::Picture(Picture::Pdf) && !self.no_solutions;
        if let Some(puzzle) = record.puzzle.as_ref().filter(|_| in_booklet || self.solution) {
            let key = report::answer_key(puzzle, record.layout.take(), budget)?;
            record.layout = key.solution;
            reply.remarks.extend(key.warning);
            reply.fall_short(key.shortfall);
        }
        if self.solution && record.layout.is_none() {
            reply.status = reply.status.max(Status::Rejected);
            return Ok(reply);
        }
        reply.items.push(match (target, &record.puzzle, &record.layout) {
            (Target::Picture(_), Some(puzzle), Some(layout)) if self.solution => {
                Figure::solution(puzzle, layout).into()
            }
            (Target::Picture(_), Some(puzzle), layout) => {
                let solution =
                    layout.as_ref().filter(|_| in_booklet).map(|layout| Figure::solution(puzzle, layout));
                Item::Figure(Box::new((Figure::puzzle(puzzle), solution)))
            }
            (Target::Picture(_), None, Some(layout)) if record.start.is_some() => {
                let numbers = Puzzle::new(Rules::Mines, ninefold::count(layout, Rules::Mines))?;
                Figure::solution(&numbers.with_total(layout.total()), layout)
                    .with_highlights(record.start.as_slice())
                    .into()
            }
            (Target::Picture(_), None, Some(layout)) => Figure::layout(layout).into(),
            _ => {
                record.puzzle.take_if(|_| self.solution && target != JSON);
                Item::Record(record.into())
            }
        });
        Ok(reply)
    }
}
