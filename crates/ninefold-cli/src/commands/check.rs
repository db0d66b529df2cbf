//! `ninefold check`

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use ninefold::format::{Content, Format, ReadOptions};
use ninefold::judge::{Checker, Judgement, KattisFlags, Mismatch, Problem, validate};
use ninefold::{Error, InputError};

use super::convention::{
    KATTIS_ACCEPTS, KATTIS_REJECTS, TESTLIB_FAILED, TESTLIB_MALFORMED, TestlibGroup, appes_report,
};
use crate::files::STANDARD;
use crate::input::Input;
use crate::output::Output;
use crate::status::{Failure, Result, Status, note, remark};
use crate::{advice, flags};

#[derive(Args)]
#[command(
    override_usage = "ninefold check [OPTIONS] INPUT [OUTPUT]
       ninefold check --kattis INPUT ANSWER FEEDBACK_DIR [FLAGS] < OUTPUT
       ninefold check --testlib INPUT OUTPUT ANSWER [REPORT [-appes]]",
    after_help = "\
Examples:
  ninefold check examples/fields.txt examples/rejected.txt
  ninefold count examples/fields.txt | ninefold check examples/fields.txt"
)]
pub(super) struct Check {
    /// The contest input, then the output to judge [default output: standard input]
    #[arg(value_name = "FILES")]
    files: Vec<PathBuf>,
    /// The problem, which fixes both dialects [default: recognised from the input]
    #[arg(long, conflicts_with_all = ["from", "to"], value_parser = flags::problem())]
    problem: Option<Problem>,
    /// The input's format [default: recognised from the content]
    #[arg(long, value_name = "FORMAT", value_parser = flags::format(Checker::is_dialect))]
    from: Option<Format>,
    /// The dialect that the output should be in, such as lanqiao [default: that of the question]
    #[arg(long, value_name = "FORMAT", value_parser = flags::format(Checker::is_dialect))]
    to: Option<Format>,
    /// Act as a Kattis or DOMjudge output validator: 42 accepts, 43 rejects
    #[arg(long, conflicts_with = "testlib", help_heading = "Contest systems")]
    kattis: bool,
    /// Act as a testlib checker: 0 accepts, 1 wrong, 2 malformed, 3 bad input or jury answer
    #[arg(long, help_heading = "Contest systems")]
    testlib: bool,
    /// Write REPORT as testlib's XML; also spelt -appes
    #[arg(long, requires = "testlib", help_heading = "Contest systems")]
    appes: bool,
    #[command(flatten)]
    _group: TestlibGroup,
    // One thread does the work, which is within any bound.
    #[command(flatten)]
    _threads: flags::Threads,
}

/// The fault of a rejected output, and what to say either way.
struct Ruling {
    fault: Option<Mismatch>,
    message: String,
}

impl Check {
    pub(super) fn run(self) -> Result<Status> {
        if self.testlib {
            return self.testlib().map_err(|failure| Failure { status: TESTLIB_FAILED, ..failure });
        } else if self.kattis {
            return self.kattis();
        }
        let (input, output) = match &self.files[..] {
            [input] => (input, Path::new(STANDARD)),
            [input, output] => (input, output.as_path()),
            _ => return Err(Failure::new("check takes INPUT and OUTPUT; see `ninefold check --help`")),
        };
        if input == Path::new(STANDARD) && output == Path::new(STANDARD) {
            return Err(Failure::new("only one of INPUT and OUTPUT can be standard input"));
        }
        let answer = self.answer(input, None).map_err(|failure| Failure {
            message: failure
                .message
                .map(|message| message + "\n  note: check takes the contest input first, then the output"),
            ..failure
        })?;
        let ruling = judge(&answer, output)?;
        announce(&ruling.message)?;
        Ok(if ruling.fault.is_some() { Status::Rejected } else { Status::Answered })
    }

    fn kattis(&self) -> Result<Status> {
        let [input, jury, feedback, flags @ ..] = &self.files[..] else {
            return Err(Failure::new(
                "--kattis takes INPUT ANSWER FEEDBACK_DIR, and the output on standard input",
            ));
        };
        let (checker, flags) =
            (self.answer(input, None)?, KattisFlags::new(flags.iter().map(|flag| flag.to_string_lossy())));
        let (jury, output, mut answer) = (Input::open(jury)?, Input::open(Path::new(STANDARD))?, Vec::new());
        jury.bytes().read_to_end(&mut answer).map_err(|error| jury.blame(Failure::new(error)))?;
        let judgement =
            checker.check_as_kattis(flags, &answer, output.bytes()).map_err(|error| match error {
                Error::Input(fault) => {
                    Failure::new(format_args!("the jury's answer is not right: {}: {fault}", jury.name))
                }
                error => output.blame(error),
            })?;
        let ruling = Ruling::new(judgement, &output.name);
        Output::save(Some(&feedback.join("judgemessage.txt")), ruling.message.as_bytes())?;
        Ok(if ruling.fault.is_some() { KATTIS_REJECTS } else { KATTIS_ACCEPTS })
    }

    fn testlib(&self) -> Result<Status> {
        let ([input, output, jury] | [input, output, jury, _]) = &self.files[..] else {
            return Err(Failure::new("--testlib takes INPUT OUTPUT ANSWER [REPORT]"));
        };
        let ruling = self.answer(input, Some(jury)).map(|answer| {
            // An output that cannot be read is the contestant's fault, not the checker's.
            let unreadable = |failure: Failure| Ruling {
                fault: Some(Mismatch::Malformed),
                message: failure.message.unwrap_or_default() + "\n",
            };
            judge(&answer, output).unwrap_or_else(unreadable)
        });
        let (status, message) = match &ruling {
            Ok(Ruling { fault: None, message }) => (Status::Answered, &**message),
            Ok(Ruling { fault: Some(Mismatch::Wrong), message }) => (Status::Rejected, &**message),
            Ok(Ruling { message, .. }) => (TESTLIB_MALFORMED, &**message),
            Err(failure) => (TESTLIB_FAILED, failure.message.as_deref().unwrap_or_default()),
        };
        if let Some(report) = self.files.get(3) {
            let text = if self.appes { appes_report(status, message) } else { message.into() };
            Output::save(Some(report), text.as_bytes())?;
        }
        remark(ruling?.message);
        Ok(status)
    }

    /// The right answer, with which the jury's must agree in all but blank lines.
    fn answer(&self, input: &Path, jury: Option<&Path>) -> Result<Checker> {
        let from = self.from.or(self.problem.map(Problem::format));
        // A grid of `.` alone or of `*` alone does not show whose it is.
        let obeys = |problem| File::open(input).is_ok_and(|file| validate(file, problem).is_ok());
        let may_be_bare = from.or(self.to).is_none()
            && input.is_file()
            && [Problem::AtCoder, Problem::Luogu].into_iter().any(obeys);
        let input = Input::open_as(input, ReadOptions { format: from, ..ReadOptions::default() })?;
        let mut reader = input.reader(Content::Any);
        let answer = Checker::new(&mut reader, self.to);
        let answer = input.outcome(&mut reader, answer)?.with_optional_heading(may_be_bare);
        match jury.map(|jury| judge(&answer, jury)).transpose()? {
            Some(Ruling { fault: Some(Mismatch::Wrong | Mismatch::Malformed), message }) => {
                Err(Failure::new(format_args!("the jury's answer is not right: {}", message.trim_end())))
            }
            _ => Ok(answer),
        }
    }
}

/// Prints a verdict. Its exit status stands even if nobody is reading.
pub(super) fn announce(verdict: &str) -> Result<()> {
    match Output::save(None, verdict.as_bytes()) {
        Err(failure) if failure.message.is_some() => Err(failure),
        _ => Ok(()),
    }
}

/// A line of help to follow a fault, if there is any.
pub(super) fn advice_on(fault: &InputError) -> String {
    advice::on_error(fault.kind()).map_or(String::new(), |advice| format!("\n  help: {advice}"))
}

fn judge(answer: &Checker, output: &Path) -> Result<Ruling> {
    let output = Input::open(output)?;
    let judgement = answer.check(output.bytes()).map_err(|error| output.blame(error))?;
    Ok(Ruling::new(judgement, &output.name))
}

impl Ruling {
    /// Passes on any notes about the output that has this name.
    fn new(judgement: Judgement, name: &str) -> Self {
        match judgement {
            Judgement::Rejected(fault, place) => {
                let verdict = match fault {
                    Mismatch::Wrong => "wrong answer",
                    Mismatch::BlankLines => "right but for its blank lines (presentation error)",
                    _ => "malformed output",
                };
                Self {
                    fault: Some(fault),
                    message: format!("{verdict}: {name}: {place}{}\n", advice_on(&place)),
                }
            }
            Judgement::Accepted(notes) => {
                notes.iter().for_each(|text| note(format_args!("{name}: {text}")));
                Self { fault: None, message: "accepted\n".into() }
            }
        }
    }
}
