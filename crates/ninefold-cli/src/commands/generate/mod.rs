//! `ninefold generate`, and what its commands share.

mod board;
mod contest;
mod folder;
mod puzzle;

use std::hash::{BuildHasher, RandomState};

use clap::{Args, Subcommand};
use ninefold::format::Record;
use ninefold::{Budget, report};
use ninefold_picture::Figure;

use super::convert::SolutionFlags;
use crate::flags::Bounds;
use crate::pool::in_order;
use crate::progress::{self, Progress};
use crate::reply::{Item, Reply, is_bulky};
use crate::sink::Sink;
use crate::status::{Result, Status, note};
use crate::target::{JSON, OutputFlags, Target};

#[derive(Args)]
#[command(after_help = "\
Examples:
  ninefold generate puzzle --size 15x15 --level advanced
  ninefold generate board --preset expert
  ninefold generate tests --problem minesweeper -o tests")]
pub(super) struct Generate {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(Subcommand)]
enum Kind {
    /// Make Mosaic or Minesweeper puzzles with one solution, at a level or a difficulty, perhaps from a picture
    Puzzle(puzzle::Puzzles),
    /// Make Minesweeper boards that need no guess, or ordinary ones
    Board(board::Boards),
    /// Write a suite of inputs and answers for a contest problem
    Tests(contest::Tests),
    /// Write a Kattis problem package, which DOMjudge imports too
    Package(contest::Package),
}

impl Generate {
    pub(super) fn run(self) -> Result<Status> {
        match self.kind {
            Kind::Puzzle(command) => command.run(),
            Kind::Board(command) => command.run(),
            Kind::Tests(command) => command.run(),
            Kind::Package(command) => command.run(),
        }
    }
}

#[derive(Args)]
pub(super) struct Seed {
    /// The same seed gives the same result everywhere [default: drawn, and reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    pub(super) fn resolve(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            // Short enough to copy by hand, and exact in any language's JSON.
            let seed = RandomState::new().hash_one(()) % 1_000_000_000;
            note(format_args!("seed {seed}"));
            seed
        })
    }
}

// Several records, each from its own seed. A doc comment here would become their help.
#[derive(Args)]
struct Series {
    #[command(flatten)]
    seed: Seed,
    /// How many to make; each takes the next seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    solutions: SolutionFlags,
    #[command(flatten)]
    bounds: Bounds,
}

/// Makes a seed's record, and says why it falls short of the request, if it does.
type Maker<'a> = dyn Fn(u64, &Budget<'_>) -> ninefold::Result<(Record, Option<ninefold::Error>)> + Sync + 'a;

impl Series {
    /// Refuses a grid too large to draw, before any work goes into it.
    fn check_drawable(&self, (rows, cols): (usize, usize)) -> Result<()> {
        if matches!(self.output.record_target()?, Some(Target::Picture(_))) {
            Figure::check_size(rows, cols)?;
        }
        Ok(())
    }

    /// Makes and writes each record. `describe` gives one as text for people.
    fn run(&self, make: &Maker<'_>, describe: fn(&Record) -> String) -> Result<Status> {
        let (asked, output) = (self.output.record_target()?, self.output.open()?);
        let target = asked.unwrap_or(if output.is_terminal { Target::Text } else { JSON });
        let mut sink = Sink::new(&output, &self.output, target)?
            .within(&self.bounds)
            .linking_to(self.solutions.site.clone());
        let first = self.seed.resolve();
        let _progress = Progress::start("generating", true);
        let present = |mut record: Record, budget: &Budget<'_>| -> Result<Reply> {
            if target == JSON {
                return self.solutions.present(record, target, budget);
            }
            let has_total = record.puzzle.as_ref().is_some_and(|puzzle| puzzle.total().is_some());
            if has_total
                && !self.solutions.solution
                && target.format().is_some_and(|format| !format.holds_total())
            {
                return Err(
                    target.cannot_hold("the total that this puzzle relies on", "json, grid or puzzlekit")
                );
            }
            let changed = record.changed.take().and_then(|changed| report::changed_pixels(&changed));
            let mut reply = if target == Target::Text && !self.solutions.solution {
                Item::Text(describe(&record)).into()
            } else {
                // The user gave these or has just been told them, so their loss needs no note.
                record.seed = None;
                if target.is_shared() {
                    record.layout.take_if(|_| record.puzzle.is_some());
                } else {
                    (record.level, record.difficulty) = (None, None);
                }
                self.solutions.present(record, target, budget)?
            };
            reply.remarks.extend(changed);
            Ok(reply)
        };
        let work = |index: u64| {
            self.bounds.start(|budget| -> Result<Reply> {
                let watched = budget.with_progress(&progress::set);
                let (mut record, miss) =
                    make(first.wrapping_add(index), if self.count == 1 { &watched } else { budget })?;
                // A page gets its title when it is drawn.
                if target == JSON || target.is_shared() {
                    record.id =
                        self.output.title_of(index + 1, self.count > 1).map(|title| title.as_str().into());
                }
                let mut reply = present(record, budget)?;
                reply.fall_short(miss);
                Ok(reply)
            })
        };
        let deliver = |(index, reply): (u64, Result<Reply>)| {
            let name = (self.count > 1).then(|| format!("seed {}", first.wrapping_add(index)));
            progress::set((index + 1) as f64 / self.count as f64);
            // What one seed cannot give, the next is unlikely to, so the first failure ends the series.
            sink.take(None, name.as_deref(), reply)
        };
        let threads = self.bounds.threads.count(self.count > 1);
        in_order(0..self.count, threads, |index| (index, work(index)), |done| is_bulky(&done.1), deliver)?;
        sink.finish()
    }
}
