//! `ninefold generate tests`

use std::path::PathBuf;

use clap::Args;
use ninefold::judge::{self, Problem};

use super::Seed;
use crate::output::Output;
use crate::status::{Failure, Result, Status, note};
use crate::{flags, words};

#[derive(Args)]
#[command(after_help = "Examples:\n  ninefold generate tests --problem logic-puzzle --seed 1 -o tests")]
pub(super) struct Tests {
    /// The problem to test
    #[arg(long, value_parser = flags::problem())]
    problem: Problem,
    #[command(flatten)]
    seed: Seed,
    /// The folder for the .in and .ans files; it is made if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    // One thread does the work, which is within any bound.
    #[command(flatten)]
    _threads: flags::Threads,
}

impl Tests {
    pub(super) fn run(self) -> Result<Status> {
        let (suite, folder) = (judge::suite(self.problem, self.seed.resolve())?, words::path(&self.output));
        std::fs::create_dir_all(&self.output)
            .map_err(|error| Failure::new(format_args!("cannot make {folder}: {error}")))?;
        for case in &suite {
            for (extension, bytes) in [("in", &case.input), ("ans", &case.answer)] {
                Output::save(Some(&self.output.join(&case.name).with_extension(extension)), bytes)?;
            }
        }
        note(format_args!("wrote {} tests to {folder}", suite.len()));
        Ok(Status::Answered)
    }
}
