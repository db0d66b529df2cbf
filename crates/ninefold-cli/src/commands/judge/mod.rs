//! `ninefold judge`

mod build;
mod class;
mod family;
mod program;
mod sandbox;
mod scratch;
mod sources;
mod supervisor;
mod toolchain;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use ninefold::Error;
use ninefold::judge::{
    Job, Limits, Problem, Roster, Run, SlipKind, Stage, Submission, Trial, TrialReport, TrialVerdict,
};
use serde::Serialize;

use super::check::announce;
use super::generate::Seed;
use crate::output::Output;
use crate::pool::is_abandoned;
use crate::progress::{self, Progress};
use crate::reply::json;
use crate::status::{Failure, Result, Status, note};
use crate::target::Target;
use crate::{files, flags};
use build::Builder;
use program::Program;
pub(crate) use supervisor::supervise_if_asked;
use toolchain::{is_executable, on_search_path};

#[derive(Args)]
#[command(
    override_usage = "ninefold judge [OPTIONS] --problem <PROBLEM> SOURCE|FOLDER...
       ninefold judge [OPTIONS] --problem <PROBLEM> -- PROGRAM [ARGS]",
    after_help = "\
A source is compiled and run in a sandbox, on Linux. A PROGRAM runs as you, with no shell and no sandbox. Either reads
standard input and writes standard output.

Examples:
  ninefold judge --problem minesweeper -- ninefold count
  ninefold judge --problem logic-puzzle --seed 1 --cases 20 --to json -- ninefold solve"
)]
pub(super) struct Judge {
    /// Files in C, C++, Java, Python or Rust, such as mine.cpp, or folders of them
    #[arg(value_name = "SOURCE", required_unless_present = "program")]
    named: Vec<PathBuf>,
    /// A program that is ready to run, and its arguments, such as `./a.out` or `node mine.js`
    #[arg(value_name = "PROGRAM", last = true)]
    program: Vec<std::ffi::OsString>,
    /// The problem that it should solve
    #[arg(long, value_parser = flags::problem())]
    problem: Problem,
    #[command(flatten)]
    seed: Seed,
    /// How many random cases follow the suite
    #[arg(long, value_name = "N", default_value_t = Trial::CASES)]
    cases: usize,
    /// Compile and run sources as you, with all your rights
    #[arg(long)]
    no_sandbox: bool,
    /// Save the input that breaks the program to this file
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    save: Option<PathBuf>,
    /// Write the report to this file, whatever the verdict [default: standard output]
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,
    /// The report's format [default: json or csv if -o names such a file, else text]
    #[arg(long, value_name = "FORMAT", help_heading = "Output")]
    to: Option<Form>,
    /// The processor time that one run may use; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = flags::seconds, help_heading = "Resources")]
    time_limit: Duration,
    /// The memory that one run may use; 0 for no limit
    #[arg(long, value_name = "MIB", default_value_t = 1024, help_heading = "Resources")]
    memory_limit: u32,
    /// Settle for the smallest input so far after shrinking for this long; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = flags::seconds, help_heading = "Resources")]
    shrink_limit: Duration,
    #[command(flatten)]
    threads: flags::Threads,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Form {
    Text,
    Json,
    Csv,
}

/// How each program is put on trial.
struct Proceedings {
    trial: Trial,
    limits: Limits,
    shrink_limit: Option<Duration>,
    /// Whether the progress bar is this trial's alone.
    shows_progress: bool,
}

type Runner<'a> = &'a (dyn Fn(&Job<'_>) -> ninefold::Result<Run> + Sync);

impl Proceedings {
    /// Has `conduct` hold a trial, with a function that runs `program`.
    fn on<T>(
        &self,
        program: &Program,
        conduct: impl FnOnce(Runner<'_>) -> ninefold::Result<T>,
    ) -> io::Result<T> {
        let shrinking_since = OnceLock::new();
        let outcome = conduct(&|job| {
            if self.shows_progress {
                progress::set(if let Stage::Testing(share) = job.stage { share } else { 1.0 });
            }
            let is_late = |limit| shrinking_since.get_or_init(Instant::now).elapsed() > limit;
            if job.stage == Stage::Shrinking && self.shrink_limit.is_some_and(is_late) {
                return Err(Error::Stopped);
            }
            program.run(job.input, job.limits, &|| job.is_wanted() && !is_abandoned()).map_err(Error::Read)
        });
        outcome.map_err(|error| match error {
            Error::Read(cause) => cause,
            error => io::Error::other(error.to_string()),
        })
    }
}

impl Judge {
    pub(super) fn run(self) -> Result<Status> {
        if !self.program.is_empty() || !sources::are_named_by(&self.named) {
            return self.judge_program();
        }
        let sources = sources::find(&self.named)?;
        sources.iter().for_each(|source| files::protect(&source.path));
        let is_class = self.named.len() > 1 || self.named[0].is_dir();
        if is_class && self.save.is_some() {
            return Err(Failure::new(
                "--save takes the input of one source; --to json and --to csv have them all",
            ));
        }
        let (is_confined, output) = (self.is_confined(is_class)?, self.open_outputs()?);
        // Sources are judged side by side, and cores that are left over share the tests of each.
        let cores = self.threads.count(true);
        let proceedings = self.proceedings(self.seed.resolve(), cores.div_ceil(sources.len()), !is_class);
        let builder = Builder::new(&proceedings, &sources, is_confined);
        if is_class && is_confined {
            builder.check_privacy(&sources).map_err(|error| refusal(&error))?;
        }
        if is_class {
            return class::judge(&builder, &sources, cores, self.form(), &output);
        }
        let report = {
            let _progress = Progress::start("judging", true);
            builder
                .judge(&sources[0])
                .map_err(|error| Failure::new(error).about(files::name(&sources[0].path)))?
        };
        let submission = Submission::new(sources[0].path.to_string_lossy().into(), report);
        self.conclude(output, &submission, &submission)
    }

    fn is_confined(&self, is_class: bool) -> Result<bool> {
        match (!self.no_sandbox).then(sandbox::probe) {
            None => Ok(false),
            Some(Ok(())) => Ok(true),
            Some(Err(why)) if is_class => {
                Err(refusal(&format_args!("this system cannot confine programs: {why}")))
            }
            Some(Err(why)) => {
                note(format_args!("the source runs as you, since this system cannot confine it: {why}"));
                Ok(false)
            }
        }
    }

    fn judge_program(&self) -> Result<Status> {
        let command: Vec<PathBuf> =
            self.named.iter().cloned().chain(self.program.iter().map(Into::into)).collect();
        let [name, arguments @ ..] = &command[..] else { return Err(Failure::new("no program to judge")) };
        protect_files_of(&command);
        let (output, program) = (self.open_outputs()?, Program::new(name, arguments, None));
        let (seed, threads) = (self.seed.resolve(), self.threads.count(true));
        let judge = |threads| {
            let (_progress, proceedings) =
                (Progress::start("judging", true), self.proceedings(seed, threads, true));
            proceedings
                .on(&program, |run| proceedings.trial.run(run))
                .map_err(|cause| cannot_run(name, &cause))
        };
        let mut report = judge(threads)?;
        // Copies of a program share the current folder, so a right one that keeps a file there can fail in company.
        let slip = report.failure.as_ref().and_then(|failure| failure.slip.as_ref());
        if threads > 1 && slip.is_some_and(|slip| slip.kind == SlipKind::Unsteady) {
            report = judge(1)?;
            if report.verdict == TrialVerdict::Accepted {
                report.notes.push("it failed a test while several copies of it ran at once".into());
            }
        }
        let words: Vec<_> = command.iter().map(|word| word.to_string_lossy()).collect();
        let submission = Submission::new(words.join(" "), report);
        self.conclude(output, &submission, &submission.report)
    }

    fn proceedings(&self, seed: u64, threads: usize, shows_progress: bool) -> Proceedings {
        let limit = |limit: Duration| (!limit.is_zero()).then_some(limit);
        let memory = (self.memory_limit > 0).then_some(u64::from(self.memory_limit) << 20);
        let limits = Limits::default().with_time(limit(self.time_limit)).with_memory(memory);
        let trial =
            Trial::new(self.problem, seed).with_cases(self.cases).with_threads(threads).with_limits(limits);
        Proceedings { trial, limits, shrink_limit: limit(self.shrink_limit), shows_progress }
    }

    fn form(&self) -> Form {
        let named = || Form::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok();
        self.to.or_else(named).unwrap_or(Form::Text)
    }

    /// Opens the report's file. Both are tried first, so that a bad path is refused before the work and not after.
    fn open_outputs(&self) -> Result<Output> {
        if self.save.is_some() && self.save == self.output {
            return Err(Failure::new("--save and -o name the same file"));
        }
        if let Some(path) = self.output.as_ref().filter(|_| self.to.is_none())
            && let Some(target @ (Target::Html | Target::Picture(_))) = Target::of_file(path)?
        {
            return Err(target.cannot_hold("a report", "text, json or csv"));
        }
        self.save.iter().try_for_each(|path| Output::open(Some(path)).map(drop))?;
        Output::open(self.output.as_deref())
    }

    /// Writes the report on a lone program. Its text and its JSON are those of `shown`.
    fn conclude(
        &self,
        output: Output,
        submission: &Submission,
        shown: &(impl Serialize + ToString),
    ) -> Result<Status> {
        let text = match self.form() {
            Form::Text => shown.to_string(),
            Form::Json => json(shown) + "\n",
            Form::Csv => Roster::CSV.heading() + &Roster::CSV.line(&submission.cells()),
        };
        if output.is_named {
            output.fill(text.as_bytes()).map(drop)?
        } else {
            announce(&text)?
        }
        let report = &submission.report;
        if let Some((path, input)) = self.save.as_deref().zip(report.input()) {
            self.output.iter().for_each(|report| files::protect(report));
            Output::save(Some(path), input.as_bytes())?;
        }
        if report.failure.as_ref().is_some_and(|failure| !failure.minimal) && !report.verdict.is_runaway() {
            note("a smaller input may fail too; --shrink-limit allows more time to find it");
        }
        Ok(status_of(report))
    }
}

fn status_of(report: &TrialReport) -> Status {
    if report.verdict == TrialVerdict::Accepted { Status::Answered } else { Status::Rejected }
}

fn refusal(why: &dyn std::fmt::Display) -> Failure {
    Failure::new(format_args!("{why}\n  help: --no-sandbox judges them anyway, with all your rights"))
}

/// Keeps the outputs from replacing a program, or a file that its arguments name, even inside a shell's line.
fn protect_files_of(command: &[PathBuf]) {
    let words = command.iter().filter_map(|word| word.to_str());
    let parts = words.flat_map(|word| word.split([' ', '=', ';', '"', '\''])).map(PathBuf::from);
    let paths = command.iter().cloned().chain(parts).chain(command.first().and_then(on_search_path));
    paths.filter(|path| path.is_file()).for_each(|path| files::protect(&path));
}

fn cannot_run(program: &Path, cause: &io::Error) -> Failure {
    let name = files::name(program);
    let help = if ninefold::judge::Language::of(program).is_some() && program.is_file() || program.is_dir() {
        "a source or a folder goes before `--`, or without it".into()
    } else if cfg!(unix) && is_executable(program) && program.components().count() == 1 {
        format!("for the file in this folder, write ./{name}")
    } else if program.is_file() {
        "a source must be in C, C++, Java, Python or Rust; for another, compile it first or name its interpreter, as in \
         `-- node mine.js`"
            .into()
    } else if name.contains(' ') {
        "no shell is used, so give the program and its arguments without quotes around them".into()
    } else {
        return Failure::new(format_args!("cannot run {name}: {cause}"));
    };
    Failure::new(format_args!("cannot run {name}: {cause}\n  help: {help}"))
}
