//! `ninefold solve`

use clap::Args;
use ninefold::format::{Content, Format, Id, Record};
use ninefold::{Error, Layout, Marks, Puzzle, Verdict, stream};
use ninefold_picture::Figure;

use super::impossible::Impossible;
use crate::batch::answer_records;
use crate::flags::{Allowance, Bounds};
use crate::input::PuzzleFlags;
use crate::json::Object;
use crate::progress::Progress;
use crate::sink::{Item, Reply, Sink};
use crate::status::{Result, Status, remark};
use crate::target::{CSV, JSON, OutputFlags, Target};
use crate::words;

const DEFAULT_LIMIT: u64 = 1000;

#[derive(Args)]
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

/// What was found out about a puzzle that is not impossible.
struct Findings {
    verdict: Verdict,
    forced: Option<Marks>,
    /// The solutions listed, and whether they are all.
    listed: Option<(Vec<Layout>, bool)>,
    shortfall: Option<Error>,
}

impl Solve {
    pub(super) fn run(self) -> Result<Status> {
        let asked = self.output.target()?;
        let input = self.input.input.open()?;
        let mut reader = self.input.reader(&input, Content::Puzzles);
        let from = input.format(&mut reader)?;
        let target = match asked {
            Some(Target::Format(format)) if format == Format::GRID || format == Format::GCPC => Target::Text,
            Some(target) => target,
            None if from == Format::CSV => CSV,
            None => Target::answering(from),
        };
        if matches!(target, Target::Format(format) if format.holds() == Content::Puzzles) {
            return Err(target.cannot_hold("a solution", "text, json, csv or a format of layouts"));
        }
        if self.forced && matches!(target, Target::Format(_)) && target != JSON && target != CSV {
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
        let sink = Sink::new(&output, &self.output, target)?;
        answer_records(&input, reader, sink, &self.bounds.threads, "solving", |mut record| {
            let (id, puzzle) = (record.id.take(), record.into_puzzle()?);
            Ok(self.bounds.spend(|allowance| self.answer(id.as_ref(), &puzzle, target, allowance)))
        })
    }

    fn status(&self, is_unique: bool) -> Status {
        if self.unique && !is_unique { Status::Rejected } else { Status::Answered }
    }

    fn answer(&self, id: Option<&Id>, puzzle: &Puzzle, target: Target, allowance: &Allowance<'_>) -> Reply {
        let verdict = ninefold::solve(puzzle, &allowance.budget);
        let status = self.status(matches!(verdict, Verdict::Unique(_)));
        if let Verdict::Impossible(conflict) = &verdict {
            return Reply { status, ..Impossible::new(puzzle, conflict, allowance).reply(id, target) };
        }
        let findings = self.investigate(puzzle, verdict, allowance);
        let mut reply =
            if target == JSON { findings.record(id).into() } else { findings.show(puzzle, target) };
        reply.status = status;
        findings.shortfall.into_iter().for_each(|error| reply.fall_short(error));
        reply
    }

    fn investigate(&self, puzzle: &Puzzle, verdict: Verdict, allowance: &Allowance<'_>) -> Findings {
        let mut findings = Findings { verdict, forced: None, listed: None, shortfall: None };
        if matches!(findings.verdict, Verdict::Unknown(_)) {
            return Findings { shortfall: Some(allowance.exhausted()), ..findings };
        }
        if self.forced {
            match ninefold::forced(puzzle, &allowance.budget) {
                Ok(forced) => findings.forced = Some(forced),
                Err(error) => findings.shortfall = Some(error),
            }
        }
        if let Some(limit) = self.limit.or(self.all.then_some(DEFAULT_LIMIT)) {
            // Each solution is held as a grid, as rows of text and in the answer.
            let fitting = allowance.memory / (4 * puzzle.rows() * (puzzle.cols() + 32));
            let (mut listed, mut rest) = (Vec::new(), ninefold::solutions(puzzle, &allowance.budget));
            let complete = loop {
                match rest.next() {
                    None => break true,
                    Some(Ok(_)) if listed.len() as u64 == limit && limit > 0 => break false,
                    Some(Ok(solution)) if listed.len() < fitting => listed.push(solution),
                    Some(other) => {
                        findings.shortfall = Some(other.err().unwrap_or(Error::OutOfMemory));
                        break false;
                    }
                }
            };
            findings.listed = Some((listed, complete));
        }
        findings
    }
}

impl Findings {
    fn record(&self, id: Option<&Id>) -> Object {
        let mut answer = Object::answering(id, self.verdict.name());
        self.verdict.solution().inspect(|solution| answer.add("solution", solution.to_rows()));
        if let Verdict::Multiple(_, other) = &self.verdict {
            answer.add("other", other.to_rows());
        }
        self.forced.as_ref().inspect(|forced| answer.add("forced", forced.to_rows()));
        if let Some((listed, complete)) = &self.listed {
            answer.add("solutions", listed.iter().map(Layout::to_rows).collect::<Vec<_>>());
            answer.add("complete", complete);
        }
        answer
    }

    /// Grids on standard output, and the verdict on standard error.
    fn show(&self, puzzle: &Puzzle, target: Target) -> Reply {
        let spelt = |rows: Vec<String>| -> String {
            let sheet_row = |row: String| row.chars().map(String::from).collect::<Vec<_>>().join(",");
            rows.into_iter().map(|row| if target == CSV { sheet_row(row) } else { row } + "\n").collect()
        };
        let solution = |layout: &Layout| match target {
            Target::Text => Item::Text(layout.to_string()),
            Target::Picture(_) => Figure::solution(puzzle, layout).into(),
            Target::Format(_) => Item::Record(Record::from(layout.clone()).into()),
        };
        let another =
            |layout: &Layout| Item::Text(format!("multiple; another solution:\n{}", spelt(layout.to_rows())));
        let mut reply = Reply::default();
        reply.remarks.push(match &self.verdict {
            Verdict::Multiple(first, second) => {
                format!(
                    "multiple solutions; two of them differ at {}",
                    words::places(&first.differences(second))
                )
            }
            Verdict::Unknown(Some(_)) => "unknown: this is a solution, but it may not be the only one".into(),
            verdict => verdict.name().into(),
        });
        match (&self.forced, &self.listed, &self.verdict) {
            (Some(forced), ..) => {
                reply.items.push(match (target, puzzle.clone().with_marks(forced.clone())) {
                    (Target::Picture(_), Ok(marked)) => Figure::puzzle(&marked).into(),
                    _ => Item::Text(spelt(forced.to_rows())),
                })
            }
            (_, Some(_), _) => {}
            (_, _, Verdict::Multiple(first, second)) if target == Target::Text || target == CSV => {
                reply.items.extend([solution(first), another(second)]);
            }
            (_, _, Verdict::Unknown(_)) if target == Target::Text => {
                reply.items.push(Item::Text(format!(
                    "unknown\n{}",
                    self.verdict.solution().map_or(String::new(), Layout::to_string)
                )));
            }
            (_, _, verdict) => reply.items.extend(verdict.solution().map(solution)),
        }
        if let Some((listed, complete)) = &self.listed {
            // A sheet holds one grid, so a line of words keeps the others from being read as part of it.
            let (plain, headed) =
                listed.split_at(if target == CSV { listed.len().min(1) } else { listed.len() });
            reply.items.extend(plain.iter().map(solution).chain(headed.iter().map(another)));
            let count = words::counted(listed.len(), "solution");
            reply.remarks.push(if *complete {
                format!("{count} in all")
            } else {
                format!("{count} listed, and there may be more; see --limit")
            });
        }
        reply
    }
}
