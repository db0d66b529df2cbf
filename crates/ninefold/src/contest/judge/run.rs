//! What passes between a trial and whoever runs the program.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Limits, Usage};
use crate::base::words::escaped;

/// One run that a [`Trial`](super::Trial) asks for.
#[non_exhaustive]
pub struct Job<'a> {
    /// The program's standard input.
    pub input: &'a [u8],
    /// How far the trial has come.
    pub stage: Stage,
    /// What the run may use.
    pub limits: Limits,
    pub(super) is_wanted: &'a dyn Fn() -> bool,
}

impl Job<'_> {
    /// The most output that a run may print, in bytes. No right answer comes near it.
    pub const OUTPUT_LIMIT: usize = 8 << 20;

    /// False once an earlier job has failed. This run may then be cut short, and what it returns is ignored.
    pub fn is_wanted(&self) -> bool {
        (self.is_wanted)()
    }
}

/// What a [`Job`] is for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stage {
    /// Looking for a failure, with this share of the tests begun.
    Testing(f64),
    /// Looking for a smaller input that fails in the same way.
    Shrinking,
    /// Trying a guess at the cause.
    Diagnosing,
}

/// What a program did with one input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// Its standard output.
    pub output: Vec<u8>,
    /// Its standard error, or the start and the end of it.
    pub errors: Vec<u8>,
    /// False if it seems not to have read its input.
    pub read_input: bool,
    /// Whether it left processes running, which had to be stopped.
    pub left_children: bool,
    /// What it used.
    pub usage: Usage,
}

impl Run {
    pub(super) fn errors(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.errors)
    }

    /// A run that read its input, and left nothing but its output.
    pub fn new(ending: Ending, output: impl Into<Vec<u8>>) -> Self {
        Self {
            ending,
            output: output.into(),
            errors: Vec::new(),
            read_input: true,
            left_children: false,
            usage: Usage::default(),
        }
    }
}

/// How a run ended. It displays as the rest of a sentence about the program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ending {
    /// By itself, with status 0.
    Finished,
    /// By itself, with this other status.
    Status(i32),
    /// By the signal of this name.
    Signal(String),
    /// It used more processor time than this.
    TimeLimit(Duration),
    /// It waited for longer than this.
    WaitLimit(Duration),
    /// It was stopped for printing more than [`Job::OUTPUT_LIMIT`].
    OutputLimit,
    /// It used more bytes of memory than this.
    MemoryLimit(u64),
    /// Its files reached [`Limits::FILES`].
    FileLimit,
    /// It had more than [`Limits::THREADS`].
    ThreadLimit,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finished => write!(f, "ended"),
            Self::Status(status) => write!(f, "ended with status {status}"),
            Self::Signal(name) => write!(f, "was ended by {}", escaped(name)),
            Self::TimeLimit(limit) => write!(f, "used more than {} s of processor time", limit.as_secs_f64()),
            Self::WaitLimit(limit) => write!(f, "was stopped after waiting for {} s", limit.as_secs_f64()),
            Self::OutputLimit => write!(f, "was stopped after printing {} MiB", Job::OUTPUT_LIMIT >> 20),
            Self::MemoryLimit(limit) => write!(f, "used more than {} MiB of memory", limit >> 20),
            Self::FileLimit => write!(f, "was stopped after writing {} MiB of files", Limits::FILES >> 20),
            Self::ThreadLimit => write!(f, "had more than {} processes and threads", Limits::THREADS),
        }
    }
}

/// What a judge would say of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum TrialVerdict {
    /// It passed every test.
    Accepted,
    /// It printed something other than the answer.
    WrongAnswer,
    /// It printed the answer, but for spaces or blank lines that count.
    PresentationError,
    /// It crashed, or ended with a status other than 0.
    RuntimeError,
    /// It ran for too long.
    TimeLimit,
    /// It printed too much, or wrote too much to files.
    OutputLimit,
    /// It took too much memory.
    MemoryLimit,
    /// Its source does not compile.
    CompileError,
}

impl TrialVerdict {
    /// Whether the program went on until it reached a limit, as every further run of it may.
    pub fn is_runaway(self) -> bool {
        matches!(self, Self::TimeLimit | Self::OutputLimit | Self::MemoryLimit)
    }

    /// As a sentence has it.
    pub(super) fn in_words(self) -> String {
        self.to_string().replace("-limit", " limit exceeded").replace('-', " ")
    }
}
