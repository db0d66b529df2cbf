//! `ninefold validate`

use std::path::PathBuf;

use clap::Args;
use clap::builder::TypedValueParser;
use ninefold::Error;
use ninefold::format::Format;
use ninefold::judge::{self, Problem};

use super::check::{KATTIS_ACCEPTS, KATTIS_REJECTS, announce};
use crate::flags;
use crate::input::Input;
use crate::status::{Failure, Result, Status, remark};

#[derive(Args)]
#[command(after_help = "\
Examples:
  ninefold validate examples/fields.txt
  ninefold validate --problem logic-puzzle --kattis < examples/framed.txt")]
pub(super) struct Validate {
    /// A contest input [default: standard input]
    #[arg(value_name = "INPUT")]
    input: Option<PathBuf>,
    /// The statement to hold it to [default: recognised from the content]
    #[arg(long, value_parser = flags::problem())]
    problem: Option<Problem>,
    /// The same, by the name of its format
    #[arg(long, value_name = "FORMAT", conflicts_with = "problem", value_parser = statement())]
    from: Option<Problem>,
    /// Act as a Kattis input validator: 42 valid, 43 not
    #[arg(long)]
    kattis: bool,
    // One thread does the work, which is within any bound.
    #[command(flatten)]
    _threads: flags::Threads,
}

fn statement() -> impl TypedValueParser<Value = Problem> {
    flags::one_of([Format::UVA, Format::LANQIAO, Format::GCPC].map(Format::name)).map(|format: Format| {
        if format == Format::GCPC { Problem::LogicPuzzle } else { Problem::Minesweeper }
    })
}

impl Validate {
    pub(super) fn run(self) -> Result<Status> {
        let input = Input::open(self.input.as_deref(), None)?;
        match judge::validate(input.bytes(), self.problem.or(self.from)) {
            Ok(problem) => {
                announce(&format!("valid {problem} input\n"))?;
                Ok(if self.kattis { KATTIS_ACCEPTS } else { Status::Answered })
            }
            Err(Error::Input(fault)) => {
                announce("invalid\n")?;
                remark(format_args!("{}: {fault}\n", input.name));
                Ok(if self.kattis { KATTIS_REJECTS } else { Status::Rejected })
            }
            Err(error) => Err(Failure::from(error).about(&input.name)),
        }
    }
}
