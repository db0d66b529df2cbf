//! The outcome of a trial, as JSON and as words.

use std::fmt;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::examiner::Attempt;
use super::{Ending, Judgement, Problem, Run, Slip, TrialVerdict, Usage, stderr};
use crate::base::words::{escaped, plural};

/// What is kept of the output of a program that was cut off.
const KEPT_BYTES: usize = 4 << 10;
/// How much the words show of an input, and of an output around its fault. JSON has all of both.
const INPUT_LINES: usize = 30;
const OUTPUT_LINES: usize = 12;
const OUTPUT_COLUMNS: usize = 32;
/// How much they show of the end of standard error, and of a report that is read from its top.
const LAST_LINES: usize = 8;
const FIRST_LINES: usize = 16;

/// What a [`Trial`](super::Trial) found. Its words end with the verdict.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TrialReport {
    /// That of the first test to fail, if one did.
    pub verdict: TrialVerdict,
    /// The problem that was judged.
    pub problem: Problem,
    /// The seed of the tests.
    pub seed: u64,
    /// How many tests were run, up to and with the first that failed.
    pub tests: usize,
    /// That test, shrunk.
    #[serde(flatten)]
    pub failure: Option<Failure>,
    /// Why no test was run, if none was.
    #[serde(flatten)]
    pub compile_error: Option<CompileError>,
    /// What the sanitizers found in an accepted program. A note says so too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) sanitizer: Option<Finding>,
    /// What the program did that changes no verdict here, and might elsewhere.
    pub notes: Vec<String>,
    /// The most time, and the most memory, that one of the tests took.
    #[serde(skip)]
    pub(super) peak: Usage,
}

/// Why a source did not become a program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CompileError {
    /// The first error, in a line.
    pub reason: String,
    /// The start of what the compiler said.
    pub stderr: String,
}

impl CompileError {
    pub(super) fn new(run: &Run) -> Self {
        let said = run.errors();
        let reason = match (&run.ending, stderr::first_error(&said)) {
            (Ending::Status(_), Some(line)) => excerpt(line.trim(), 0, 200),
            (ending, _) => format!("the compiler {ending}"),
        };
        Self { reason, stderr: stderr::start(&said).into() }
    }
}

/// Undefined behaviour, or a bad use of memory, that happened to do no harm.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Finding {
    /// What it is, in the sanitizer's words.
    pub(crate) reason: String,
    /// Its line in the source, from 1, if the report has one.
    pub(crate) line: Option<u64>,
    /// The smallest input found that shows it.
    pub(crate) input: String,
    /// The top of the sanitizer's report.
    pub(crate) stderr: String,
}

impl Finding {
    pub(super) fn new(attempt: &Attempt, file: &str) -> Option<Self> {
        let said = attempt.run.errors();
        let report = stderr::sanitizer_report(&said)?;
        Some(Self {
            reason: excerpt(stderr::finding(report), 0, 200),
            line: stderr::line_in(report, file),
            input: String::from_utf8_lossy(&attempt.case.input()).into(),
            stderr: stderr::start(report).into(),
        })
    }

    pub(super) fn note(&self) -> String {
        let place = self.line.map(|line| format!(" on line {line}")).unwrap_or_default();
        format!("a sanitizer finds a fault{place}: {}", self.reason)
    }
}

/// The smallest input found that breaks a program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The name of the test that it was cut from.
    pub test: String,
    /// An input that obeys the statement.
    pub input: String,
    /// Its answer.
    pub expected: String,
    /// What the program printed; only the start, if it was cut off.
    pub output: String,
    /// The end of the program's standard error, or the top of a sanitizer's report or a Java exception there.
    pub stderr: String,
    /// What is wrong with the output, or how the run ended.
    pub reason: String,
    /// Whether the input cannot lose a field, a row, a column or a mine. False if shrinking was stopped.
    pub minimal: bool,
    /// The likely cause, where the evidence supports one.
    pub slip: Option<Slip>,
    #[serde(skip)]
    first_size: usize,
    /// The line and column of the fault in the output, from 0.
    #[serde(skip)]
    mark: Option<(usize, usize)>,
}

impl Failure {
    pub(super) fn new(
        attempt: &Attempt,
        test: &str,
        first_size: usize,
        minimal: bool,
        slip: Option<Slip>,
    ) -> Self {
        let Attempt { case, answer, run, judgement, verdict, .. } = attempt;
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (reason, mark) = match (judgement, &run.ending) {
            (Some(Judgement::Rejected(_, fault)), _) => {
                (fault.cause().into(), Some((fault.line() as usize - 1, fault.column() - 1)))
            }
            (_, Ending::Status(_) | Ending::Signal(_)) if verdict.is_runaway() => {
                ("it ran out of memory".into(), None)
            }
            (_, ending) => (format!("it {ending}"), None),
        };
        let kept = if verdict.is_runaway() { run.output.len().min(KEPT_BYTES) } else { run.output.len() };
        Self {
            test: test.into(),
            input: text(&case.input()),
            expected: text(&answer.text),
            output: text(&run.output[..kept]),
            stderr: stderr::telling_part(&run.errors()).into(),
            reason,
            minimal,
            slip,
            first_size,
            mark,
        }
    }

    fn write_input(&self, f: &mut fmt::Formatter<'_>, number: usize) -> fmt::Result {
        let (test, from, to) = (&self.test, self.first_size, self.input.len());
        write!(f, "Test {number} ({test}) fails. ")?;
        match (self.minimal, from == to) {
            (true, true) => writeln!(f, "The input can lose nothing more:\n")?,
            (true, false) => writeln!(f, "Shrunk from {from} bytes to {to}, the input is:\n")?,
            (false, _) => writeln!(f, "Shrinking was stopped at {to} bytes of {from}, with this input:\n")?,
        }
        write_start(f, &self.input)
    }

    /// The two outputs side by side, around the fault.
    fn write_outputs(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.mark.unwrap_or_default();
        let (first, hidden) =
            (line.saturating_sub(OUTPUT_LINES - 4), column.saturating_sub(OUTPUT_COLUMNS - 8));
        let side = |text: &str| -> Vec<String> {
            let lines =
                text.lines().map(|line| excerpt(line, hidden, OUTPUT_COLUMNS)).chain(["(end)".into()]);
            let mut shown: Vec<_> = lines.skip(first).take(OUTPUT_LINES + 1).collect();
            shown.iter_mut().skip(OUTPUT_LINES).for_each(|line| *line = "…".into());
            shown
        };
        let (expected, output) = (side(&self.expected), side(&self.output));
        let width = expected.iter().map(|line| line.width()).fold("expected".len(), usize::max);
        let mut row = |label: &dyn fmt::Display, left: &str, right: &str| {
            writeln!(f, "{}", format!("{label:>4}  {left:width$}   {right}").trim_end())
        };
        row(&"line", "expected", "output")?;
        for index in 0..expected.len().max(output.len()) {
            let [left, right] = [&expected, &output].map(|side| side.get(index).map_or("", String::as_str));
            row(&(first + index + 1), left, right)?;
            if self.mark.is_some() && first + index == line {
                let before: String =
                    self.output.lines().nth(line).unwrap_or_default().chars().take(column).collect();
                row(&"", "", &format!("{:1$}^", "", excerpt(&before, hidden, OUTPUT_COLUMNS).width()))?;
            }
        }
        Ok(())
    }

    fn write_errors(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.stderr.trim_end().lines();
        if stderr::report(&self.stderr).is_some() {
            write_quoted(f, "Its standard error has this report:", lines.take(FIRST_LINES))
        } else {
            let earlier = lines.clone().count().saturating_sub(LAST_LINES);
            write_quoted(f, "Its standard error ends:", lines.skip(earlier))
        }
    }
}

fn write_start(f: &mut fmt::Formatter<'_>, input: &str) -> fmt::Result {
    input.lines().take(INPUT_LINES).try_for_each(|line| writeln!(f, "{line}"))?;
    match input.lines().count().saturating_sub(INPUT_LINES) {
        0 => Ok(()),
        more => writeln!(f, "… and {}", plural(more, "more line")),
    }
}

/// Another program's lines under a heading, if there are any.
fn write_quoted<'a>(
    f: &mut fmt::Formatter<'_>,
    heading: &str,
    lines: impl Iterator<Item = &'a str>,
) -> fmt::Result {
    let lines: String =
        lines.map(|line| format!("  {}\n", excerpt(&line.replace('\t', "    "), 0, 200))).collect();
    if lines.is_empty() { Ok(()) } else { writeln!(f, "{heading}\n{lines}") }
}

/// Up to `len` characters of a line from `start` on, safe for a terminal.
fn excerpt(line: &str, start: usize, len: usize) -> String {
    // A line that ends before then, such as a heading, is shown from its own start.
    let start = if line.chars().count() < start { 0 } else { start };
    let mut rest = line.chars().skip(start);
    let shown = escaped(&rest.by_ref().take(len).collect::<String>());
    let cut = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{shown}{}", cut(start > 0 && !line.is_empty()), cut(rest.next().is_some()))
}

impl TrialReport {
    /// The smallest input found that breaks the program, or on which a sanitizer finds a fault.
    pub fn input(&self) -> Option<&str> {
        let finding = self.sanitizer.as_ref().map(|finding| &*finding.input);
        self.failure.as_ref().map(|failure| &*failure.input).or(finding)
    }

    /// The evidence, then any line of `figures`, and the conclusion.
    pub(super) fn write(&self, f: &mut fmt::Formatter<'_>, figures: Option<String>) -> fmt::Result {
        if let Some(failure) = &self.failure {
            failure.write_input(f, self.tests)?;
            writeln!(f)?;
            failure.write_outputs(f)?;
            writeln!(f)?;
            failure.write_errors(f)?;
        }
        if let Some(error) = &self.compile_error {
            write_quoted(f, "The compiler says:", error.stderr.trim_end().lines().take(FIRST_LINES))?;
        }
        if let Some(finding) = &self.sanitizer {
            writeln!(f, "Every answer is right, but a sanitizer stops it on this input:\n")?;
            write_start(f, &finding.input)?;
            write_quoted(f, "\nIts report begins:", finding.stderr.trim_end().lines().take(FIRST_LINES))?;
        }
        figures.into_iter().chain(self.conclusion()).try_for_each(|line| writeln!(f, "{line}"))
    }

    /// The verdict, after any notes and the likely slip.
    fn conclusion(&self) -> Vec<String> {
        if let Some(error) = &self.compile_error {
            return vec![format!("{}: {}", self.verdict.in_words(), error.reason)];
        }
        let Some(failure) = &self.failure else {
            let (verdict, tests) = (self.verdict.in_words(), plural(self.tests, "test"));
            // The notes go in the last line, which may be all that is read.
            return vec![match &self.notes[..] {
                [] => format!("{verdict}: {tests} passed"),
                notes => format!("{verdict} with a warning: {tests} passed, but {}", notes.join("; and ")),
            }];
        };
        let notes = self.notes.iter().map(|note| format!("note: {note}"));
        let slip = failure.slip.iter().map(|slip| format!("likely slip: {slip}"));
        notes.chain(slip).chain([format!("{}: {}", self.verdict.in_words(), failure.reason)]).collect()
    }
}

impl fmt::Display for TrialReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, None)
    }
}
