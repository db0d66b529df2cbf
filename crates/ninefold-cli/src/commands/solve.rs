//! `ninefold solve`

use clap::Args;
use ninefold::format::{Content, Format, Id, Record};
use ninefold::report::{self, Answer, Report, Solvability, SolveOptions, Solved};
use ninefold::{Layout, stream};
use ninefold_picture::Figure;

use crate::batch::answer_records;
use crate::booklet;
use crate::flags::{self, Bounds};
use crate::input::PuzzleFlags;
use crate::progress::Progress;
use crate::reply::{Form, Item, Reply};
use crate::sink::Sink;
use crate::status::{Result, Status, remark};
use crate::target::{self, CSV, JSON, OutputFlags, Target};

#[derive(Args)]
#[command(mut_arg("from", flags::reading(Content::Puzzles)), mut_arg("to", target::offering(holds_solution)))]
#[command(after_help = "\
Examples:
  ninefold solve examples/framed.txt
  ninefold solve --rules mosaic --unique examples/mosaic.txt
  ninefold solve --all --to json 'https://puzz.link/p?mines/3/1/g1g'")]
pub(super) struct Solve {
    #[command(flatten)]
    input: PuzzleFlags,
    /// End with status 1 unless there is exactly one solution
    #[arg(long)]
    unique: bool,
    /// Show the cells that all solutions share, and `?` for the rest
    #[arg(long)]
    forced: bool,
    /// List the solutions, up to --limit
    #[arg(long)]
    all: bool,
    /// List at most this many solutions; 0 for as many as memory holds [default with --all: 1000]
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    bounds: Bounds,
}

fn holds_solution(target: Target) -> bool {
    let plain = [Format::JSON, Format::CSV, Format::GCPC, Format::GRID, Format::SPACED, Format::PUZZLEKIT];
    let is_layout = |format: Format| format.holds() == Content::Layouts && format != Format::DISCORD;
    target.format().is_none_or(|format| is_layout(format) || plain.contains(&format))
}

impl Solve {
    pub(super) fn run(self) -> Result<Status> {
        let asked = self.output.target()?;
        let input = self.input.open()?;
        let mut reader = input.reader(Content::Puzzles);
        let from = input.format(&mut reader)?;
        let target = match asked {
            Some(Target::Format(format)) if format == Format::GRID || format == Format::GCPC => Target::Text,
            Some(target) => target,
            None if from == Format::CSV => CSV,
            None => Target::answering(from),
        };
        if !holds_solution(target) {
            return Err(target.cannot_hold("a solution", "text, json, csv or a format of layouts"));
        } else if self.forced && target.format().is_some() && target != JSON && target != CSV {
            return Err(target.cannot_hold("undecided cells", "text, json, csv or a picture"));
        }
        let output = self.output.open()?;
        if from == Format::GCPC && target == Target::Text && self.input.mines.is_none() {
            let progress = Progress::start("solving", !input.is_typed());
            let options =
                stream::Options::default().with_threads(self.bounds.threads.count(input.is_large()));
            let broken = stream::solve(&mut reader, &output, &options);
            drop(progress);
            let broken = input.outcome(&mut reader, broken)?;
            broken.inspect(|broken| remark(format_args!("{broken}\n")));
            return output.close(self.status(broken.is_none()));
        }
        let options = SolveOptions { forced: self.forced, all: self.all, limit: self.limit };
        let sink = Sink::new(&output, &self.output, target)?.within(&self.bounds);
        let form = sink.form();
        answer_records(&input, reader, sink, &self.bounds.threads, "solving", &|mut record| {
            self.bounds.start(|budget| {
                let (id, report) = (record.id.take(), report::solve(record, &options, budget)?);
                if let (Target::Picture(_), Some(solved), None) =
                    (target, report.answer(), report.shortfall())
                {
                    budget.allow(booklet::bytes(solved.shown().len(), &solved.puzzle))?;
                }
                Ok(self.show(id.as_ref(), report, form))
            })
        })
    }

    fn status(&self, is_unique: bool) -> Status {
        if self.unique && !is_unique { Status::Rejected } else { Status::Answered }
    }

    /// Grids on standard output, and the verdict on standard error.
    fn show(&self, id: Option<&Id>, mut report: Report<Solved>, form: Form) -> Reply {
        let mut verdict = Vec::new();
        if form.target == Target::Text {
            verdict.extend(report.answer().into_iter().flat_map(Solved::summary));
            verdict.extend(std::mem::take(&mut report.basis).lines());
        }
        let (mut reply, solved) =
            (form.show(id, &report, |solved| grids(solved, form.target)), report.answer());
        reply.remarks.splice(..0, verdict);
        if form.target != JSON && solved.is_some_and(|solved| solved.complete == Some(false)) {
            reply.remarks.push("--limit sets how many are listed".into());
        }
        let is_unique = solved.is_some_and(|solved| solved.verdict == Solvability::Unique);
        Reply { status: reply.status.max(self.status(is_unique)), ..reply }
    }
}

fn grids(solved: &Solved, target: Target) -> Vec<Item> {
    if let Target::Picture(_) = target {
        return Figure::solved(solved).map(Item::from).collect();
    }
    let sheet = |rows: Vec<String>| -> String {
        rows.iter().map(|row| Vec::from_iter(row.chars().map(String::from)).join(",") + "\n").collect()
    };
    let forced = solved.forced.iter().map(|forced| Item::Text(sheet(forced.to_rows())));
    let solution = |(index, layout): (usize, &Layout)| match index {
        // A sheet holds one grid, and any other form only those that were asked for.
        1.. if target == CSV => Some(Item::Text(Solved::ANOTHER.to_string() + &sheet(layout.to_rows()))),
        1.. if solved.solutions.is_none() => None,
        _ => Some(Item::Record(Record::from(layout.clone()).into())),
    };
    forced.chain(solved.shown().into_iter().enumerate().filter_map(solution)).collect()
}
