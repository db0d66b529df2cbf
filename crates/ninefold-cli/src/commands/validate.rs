//! `ninefold validate`

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::TypedValueParser;
use ninefold::Error;
use ninefold::judge::{self, Problem};

use super::check::{advice_on, announce};
use super::convention::{KATTIS_ACCEPTS, KATTIS_REJECTS, TESTLIB_FAILED, TestlibFiles, TestlibGroup};
use crate::files::{self, STANDARD};
use crate::flags;
use crate::input::Input;
use crate::status::{Failure, Result, Status, note, remark};

#[derive(Args)]
#[command(
    override_usage = "ninefold validate [OPTIONS] [INPUT]
       ninefold validate --kattis [FLAGS] < INPUT",
    after_help = "\
Examples:
  ninefold validate examples/fields.txt
  ninefold validate --problem logic-puzzle --kattis < examples/framed.txt"
)]
pub(super) struct Validate {
    /// A contest input [default: standard input]
    #[arg(value_name = "INPUT")]
    words: Vec<PathBuf>,
    /// The statement to hold it to [default: recognised from the content]
    #[arg(long, value_parser = flags::problem())]
    problem: Option<Problem>,
    /// The same, by the name of its format
    #[arg(long, value_name = "FORMAT", conflicts_with = "problem", value_parser = statement())]
    from: Option<Problem>,
    /// Act as a Kattis input validator: 42 valid, 43 not
    #[arg(long, conflicts_with = "testlib", help_heading = "Contest systems")]
    kattis: bool,
    /// Act as a testlib validator: 0 valid, 3 not
    #[arg(long, help_heading = "Contest systems")]
    testlib: bool,
    #[command(flatten)]
    _group: TestlibGroup,
    #[command(flatten)]
    files: TestlibFiles,
    // One thread does the work, which is within any bound.
    #[command(flatten)]
    _threads: flags::Threads,
}

fn statement() -> impl TypedValueParser<Value = Problem> {
    let formats = flags::one_of(Problem::ALL.iter().map(|problem| problem.format().name()));
    let problem = |format| Problem::ALL.iter().copied().find(|problem| problem.format() == format);
    formats.try_map(move |format| problem(format).ok_or("no problem has that format"))
}

impl Validate {
    pub(super) fn run(self) -> Result<Status> {
        match self.validate() {
            Ok(Status::Answered) if self.kattis => Ok(KATTIS_ACCEPTS),
            Ok(Status::Rejected) if self.kattis => Ok(KATTIS_REJECTS),
            Ok(Status::Rejected) if self.testlib => Ok(TESTLIB_FAILED),
            Err(failure) if self.testlib => Err(Failure { status: TESTLIB_FAILED, ..failure }),
            outcome => outcome,
        }
    }

    fn validate(&self) -> Result<Status> {
        let input = Input::open(self.path()?)?;
        let (mut source, mut text) = (input.bytes(), Vec::new());
        if self.files.need_input() {
            source.read_to_end(&mut text).map_err(|error| input.blame(Failure::new(error)))?;
        }
        let outcome = judge::validate(text.as_slice().chain(source), self.problem.or(self.from));
        match outcome {
            Ok(problem) => {
                if !self.files.write(&text)? {
                    announce(&format!("valid {problem} input\n"))?;
                }
                Ok(Status::Answered)
            }
            Err(Error::Input(fault)) => {
                announce("invalid\n")?;
                remark(format_args!("{}: {fault}{}\n", input.name, advice_on(&fault)));
                Ok(Status::Rejected)
            }
            Err(error) => Err(input.blame(error)),
        }
    }

    fn path(&self) -> Result<&Path> {
        match &self.words[..] {
            [first, ..] if self.kattis && first.exists() && !first.is_dir() => Ok(first),
            [first, ..] if self.kattis && first != Path::new(STANDARD) => {
                note(format_args!(
                    "{} is no file, so it is ignored as one of the problem's flags",
                    files::name(first)
                ));
                Ok(Path::new(STANDARD))
            }
            [_, _, ..] if !self.kattis => Err(Failure::new("validate takes one INPUT")),
            words => Ok(words.first().map_or(Path::new(STANDARD), PathBuf::as_path)),
        }
    }
}
