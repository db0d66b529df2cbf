//! `ninefold validate`

use std::path::PathBuf;

use clap::Args;
use ninefold::Error;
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
    /// Act as a Kattis input validator: 42 valid, 43 not
    #[arg(long)]
    kattis: bool,
}

impl Validate {
    pub(super) fn run(self) -> Result<Status> {
        let input = Input::open(self.input.as_deref(), None)?;
        match judge::validate(input.bytes(), self.problem) {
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
