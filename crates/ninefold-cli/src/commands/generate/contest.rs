//! `ninefold generate tests` and `ninefold generate package`

use std::path::{Path, PathBuf};

use clap::Args;
use ninefold::Size;
use ninefold::judge::{self, Problem, TestCase};

use super::{Seed, folder};
use crate::status::{Result, Status, note};
use crate::{files, flags};

#[derive(Args)]
struct ProblemFlags {
    /// The contest problem
    #[arg(long, value_parser = flags::problem())]
    problem: Problem,
    #[command(flatten)]
    seed: Seed,
    /// The folder for the .in and .ans files, which must hold no others; it is made if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    // One thread does the work, which is within any bound.
    #[command(flatten)]
    _threads: flags::Threads,
}

#[derive(Args)]
#[command(after_help = "Examples:\n  ninefold generate tests --problem logic-puzzle --seed 1 -o suite")]
pub(super) struct Tests {
    /// The largest grids, which may be past the statement's bounds [default: the statement's]
    #[arg(long, value_name = "WxH", value_parser = flags::size)]
    size: Option<Size>,
    #[command(flatten)]
    flags: ProblemFlags,
}

impl Tests {
    pub(super) fn run(self) -> Result<Status> {
        let ProblemFlags { problem, seed, output, .. } = self.flags;
        let seed = seed.resolve();
        let pair = |test: ninefold::Result<TestCase>| match test {
            Ok(TestCase { name, input, answer, .. }) => {
                vec![Ok((format!("{name}.in"), input)), Ok((name + ".ans", answer))]
            }
            Err(error) => vec![Err(error.into())],
        };
        let suite = || Ok(judge::suite(problem, seed, self.size.map(Size::sides))?.flat_map(pair));
        let is_test = |path: &Path| path.extension().is_some_and(|end| end == "in" || end == "ans");
        let written = folder::write(&output, suite, is_test)?;
        note(format_args!("wrote {} tests to {}", written / 2, files::name(&output)));
        Ok(Status::Answered)
    }
}

#[derive(Args)]
#[command(mut_arg("output", |output| output.help(
    "A new or empty folder. Its name is the problem's, for which Kattis takes only a-z and 0-9"
)))]
#[command(
    after_help = "Examples:\n  ninefold generate package --problem logic-puzzle --seed 1 -o logicpuzzle"
)]
pub(super) struct Package {
    #[command(flatten)]
    flags: ProblemFlags,
}

impl Package {
    pub(super) fn run(self) -> Result<Status> {
        let ProblemFlags { problem, seed, output, .. } = self.flags;
        let package = judge::package(problem, seed.resolve())?;
        let written =
            folder::write(&output, || Ok(package.iter().cloned().map(Ok)), |path| !files::is_hidden(path))?;
        note(format_args!("wrote a package of {written} files to {}", files::name(&output)));
        let output = output.canonicalize().unwrap_or(output);
        let name = output.file_name().unwrap_or_default().as_encoded_bytes();
        if !name.iter().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9')) {
            note("DOMjudge takes any name for the folder, but Kattis' tools take only a-z and 0-9");
        }
        Ok(Status::Answered)
    }
}
