//! `ninefold check`

use std::path::{Path, PathBuf};

use clap::Args;
use ninefold::format::{Content, Format};
use ninefold::judge::{Answer, Fault, Judgement};

use crate::flags;
use crate::input::Input;
use crate::output::Output;
use crate::status::{Failure, Result, Status, note, remark};

pub(super) const KATTIS_ACCEPTS: Status = Status::Judge(42);
pub(super) const KATTIS_REJECTS: Status = Status::Judge(43);
const TESTLIB_MALFORMED: Status = Status::Judge(2);
const TESTLIB_FAILED: Status = Status::Judge(3);

#[derive(Args)]
#[command(
    override_usage = "ninefold check [OPTIONS] INPUT [OUTPUT]
       ninefold check --kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT
       ninefold check --testlib INPUT OUTPUT ANSWER [REPORT]",
    after_help = "\
Examples:
  ninefold check examples/fields.txt examples/rejected.txt
  ninefold count examples/fields.txt | ninefold check examples/fields.txt"
)]
pub(super) struct Check {
    /// The contest input, then the output to judge [default output: standard input]
    #[arg(value_name = "FILES")]
    files: Vec<PathBuf>,
    /// The input's format [default: recognised from the content]
    #[arg(long, value_name = "FORMAT", value_parser = flags::format())]
    from: Option<Format>,
    /// The dialect that the output should be in, such as lanqiao [default: that of the question]
    #[arg(long, value_name = "FORMAT", value_parser = flags::format())]
    to: Option<Format>,
    /// Act as a Kattis or DOMjudge output validator: 42 accepts, 43 rejects
    #[arg(long, conflicts_with = "testlib")]
    kattis: bool,
    /// Act as a testlib checker: 0 accepts, 1 wrong, 2 malformed, 3 bad input or jury answer
    #[arg(long)]
    testlib: bool,
    // One thread does the work, which is within any bound.
    #[command(flatten)]
    _threads: flags::Threads,
}

/// The fault of a rejected output, and what to say either way.
struct Ruling {
    fault: Option<Fault>,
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
            [input] => (input, Path::new("-")),
            [input, output] => (input, output.as_path()),
            _ => return Err(Failure::new("check takes INPUT and OUTPUT; see `ninefold check --help`")),
        };
        if input == Path::new("-") && output == Path::new("-") {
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
        // A judge may pass a problem's own validator flags after these three.
        let [input, jury, feedback, ..] = &self.files[..] else {
            return Err(Failure::new(
                "--kattis takes INPUT ANSWER FEEDBACK_DIR, and the output on standard input",
            ));
        };
        let ruling = judge(&self.answer(input, Some(jury))?, Path::new("-"))?;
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
                fault: Some(Fault::Malformed),
                message: failure.message.unwrap_or_default() + "\n",
            };
            judge(&answer, output).unwrap_or_else(unreadable)
        });
        if let Some(report) = self.files.get(3) {
            let message = ruling.as_ref().map_or_else(
                |failure| failure.message.as_deref().unwrap_or_default(),
                |ruling| &ruling.message,
            );
            Output::save(Some(report), message.as_bytes())?;
        }
        let ruling = ruling?;
        remark(ruling.message);
        Ok(match ruling.fault {
            None => Status::Answered,
            Some(Fault::Wrong) => Status::Rejected,
            Some(_) => TESTLIB_MALFORMED,
        })
    }

    /// The right answer, with which the jury's must agree in all but blank lines.
    fn answer(&self, input: &Path, jury: Option<&Path>) -> Result<Answer> {
        let input = Input::open(Some(input), self.from)?;
        let mut reader = input.reader(Content::Any);
        let answer = Answer::new(&mut reader, self.to);
        let answer = input.outcome(&mut reader, answer)?;
        match jury.map(|jury| judge(&answer, jury)).transpose()? {
            Some(Ruling { fault: Some(Fault::Wrong | Fault::Malformed), message }) => {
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

fn judge(answer: &Answer, output: &Path) -> Result<Ruling> {
    let output = Input::open(Some(output), None)?;
    Ok(match answer.check(output.bytes()).map_err(|error| Failure::from(error).about(&output.name))? {
        Judgement::Rejected(fault, place) => {
            let verdict = match fault {
                Fault::Wrong => "wrong answer",
                Fault::BlankLines => "right but for its blank lines (presentation error)",
                _ => "malformed output",
            };
            Ruling { fault: Some(fault), message: format!("{verdict}: {}: {place}\n", output.name) }
        }
        Judgement::Accepted(notes) => {
            notes.iter().for_each(|text| note(format_args!("{}: {text}", output.name)));
            Ruling { fault: None, message: "accepted\n".into() }
        }
    })
}
