//! Judging a program: tests until one fails, then that one made small and explained.

use std::fmt::Display;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::diagnose::diagnose;
use super::examiner::{Attempt, Examiner};
use super::report::Finding;
use super::shrink::shrink;
use super::suite::{plans, random_case};
use super::{
    CompileError, Failure, Job, Judgement, Limits, Problem, Run, SourceFile, Stage, TrialReport,
    TrialVerdict, Usage, stderr,
};
use crate::base::random::Random;
use crate::base::{Error, Result};

const UNENDED: &str = "the last line has no line end, which a strict judge rejects";
const LEFT_CHILDREN: &str = "the program left child processes running, and they were stopped";

/// How a program is judged. For one that always does the same with an input, the seed alone decides the
/// [`TrialReport`].
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    problem: Problem,
    seed: u64,
    cases: usize,
    threads: usize,
    limits: Limits,
}

impl Trial {
    /// The random cases that follow the suite, unless [`with_cases`](Self::with_cases) says otherwise.
    pub const CASES: usize = 150;

    /// The problem's [`suite`](super::suite) of this seed and then random cases, on one thread.
    pub fn new(problem: Problem, seed: u64) -> Self {
        Self { problem, seed, cases: Self::CASES, threads: 1, limits: Limits::default() }
    }

    /// Follows the suite with this many random cases.
    #[must_use]
    pub fn with_cases(self, cases: usize) -> Self {
        Self { cases, ..self }
    }

    /// Has up to this many runs under way at once.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Holds each run to these limits, which its [`Job`] passes on.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Judges the program that `program` runs.
    ///
    /// Once a failure is found, `program` may return [`Error::Stopped`](crate::Error::Stopped) to settle for the
    /// smallest so far.
    ///
    /// # Errors
    /// Any other that `program` returns.
    pub fn run(&self, program: impl Fn(&Job<'_>) -> Result<Run> + Sync) -> Result<TrialReport> {
        let examiner = Examiner { program: &program, threads: self.threads, limits: self.limits };
        let mut seen = Observations::default();
        let found = self.test(&examiner, &mut |attempt| {
            seen.add(attempt);
            attempt.verdict != TrialVerdict::Accepted
        })?;
        let notes = [seen.on_output.take(), seen.on_children.take()].into_iter().flatten().collect();
        let report =
            TrialReport { tests: seen.tests, peak: seen.peak, notes, ..self.report(TrialVerdict::Accepted) };
        let Some((name, mut failure)) = found else { return Ok(report) };
        let (verdict, first_size) = (failure.verdict, failure.case.input().len());
        let minimal = if verdict.is_runaway() {
            shrink_runaway(&examiner, &mut failure, &seen)?
        } else {
            shrink(&examiner, &mut failure, &|attempt| attempt.verdict == verdict)?
        };
        let slip = diagnose(&examiner, &failure)?;
        let failure = Some(Failure::new(&failure, &name, first_size, minimal, slip));
        Ok(TrialReport { verdict, failure, ..report })
    }

    /// Gives the same tests to `source` as it is built with sanitizers, and adds their first finding to its report.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn sanitize(
        &self,
        report: &mut TrialReport,
        source: &SourceFile,
        program: impl Fn(&Job<'_>) -> Result<Run> + Sync,
    ) -> Result<()> {
        let examiner = Examiner { program: &program, threads: self.threads, limits: self.limits };
        let has_finding = |attempt: &Attempt| stderr::sanitizer_report(&attempt.run.errors()).is_some();
        // Sanitizers cost time and memory, so reaching a limit under them ends the search and proves nothing.
        let mut is_last = |attempt: &Attempt| has_finding(attempt) || attempt.verdict.is_runaway();
        let found = self.test(&examiner, &mut is_last)?;
        if let Some((_, mut attempt)) = found.filter(|(_, attempt)| has_finding(attempt)) {
            shrink(&examiner, &mut attempt, &has_finding)?;
            report.sanitizer = Finding::new(&attempt, &source.name);
            report.notes.extend(report.sanitizer.as_ref().map(Finding::note));
        }
        Ok(())
    }

    /// The report on a source that its compiler refused in this run.
    pub fn not_compiled(&self, compiler: &Run) -> TrialReport {
        self.refusal(CompileError::new(compiler))
    }

    /// The report on a source that could not be given to its compiler.
    pub fn unreadable(&self, why: impl Display) -> TrialReport {
        self.refusal(CompileError {
            reason: format!("the source was not read: {why}"),
            stderr: String::new(),
        })
    }

    fn refusal(&self, error: CompileError) -> TrialReport {
        TrialReport { compile_error: Some(error), ..self.report(TrialVerdict::CompileError) }
    }

    fn report(&self, verdict: TrialVerdict) -> TrialReport {
        let Self { problem, seed, .. } = *self;
        let (notes, peak) = Default::default();
        TrialReport {
            verdict,
            problem,
            seed,
            tests: 0,
            failure: None,
            compile_error: None,
            sanitizer: None,
            notes,
            peak,
        }
    }

    /// Runs the tests up to the first whose attempt `is_sought`, and returns that with its name.
    fn test(
        &self,
        examiner: &Examiner<'_>,
        is_sought: &mut dyn FnMut(&Attempt) -> bool,
    ) -> Result<Option<(String, Attempt)>> {
        let (problem, mut random) = (self.problem, Random::new(self.seed));
        let suite = plans(problem, &mut random, (problem.longest_side(), problem.longest_side()));
        let names = Vec::from_iter(suite.iter().map(|plan| plan.name.clone()));
        let (fixed, mut suite) = (suite.len(), suite.into_iter());
        let planned = fixed.saturating_add(self.cases);
        let tests = (0..planned).map(move |index| match suite.next() {
            Some(plan) => (plan.draw)(&mut random),
            None => random_case(problem, &mut random, index - fixed),
        });
        let found = examiner.find(tests, |index| Stage::Testing(index as f64 / planned as f64), is_sought)?;
        Ok(found.map(|(index, attempt)| (names.get(index).map_or("random", String::as_str).into(), attempt)))
    }
}

/// Shrinks a failure whose every try could cost a whole limit, within a few times the time limit in all.
///
/// A try is given a little longer than the program took to pass tests of its size. That may take a slow run for a
/// hang, so the result stands only if it fails under the real limits too.
fn shrink_runaway(examiner: &Examiner<'_>, failure: &mut Attempt, seen: &Observations) -> Result<bool> {
    let (verdict, spent) = (failure.verdict, AtomicU64::new(0));
    let budget = examiner.limits.time.map(|limit| limit.saturating_mul(2).max(Duration::from_secs(2)));
    let is_hang = verdict == TrialVerdict::TimeLimit;
    let hasty = |job: &Job<'_>| {
        if budget.is_some_and(|budget| Duration::from_micros(spent.load(Ordering::Relaxed)) > budget) {
            return Err(Error::Stopped);
        }
        let patience = Duration::from_millis(50) + 3 * seen.longest_pass(job.input.len());
        let limits = if is_hang { job.limits.shortened_to(patience) } else { job.limits };
        let run = (examiner.program)(&Job { limits, ..*job })?;
        spent.fetch_add((run.usage.time + run.usage.waited).as_micros() as u64, Ordering::Relaxed);
        Ok(run)
    };
    let mut small = failure.clone();
    let is_minimal = shrink(&Examiner { program: &hasty, ..*examiner }, &mut small, &|attempt| {
        attempt.verdict == verdict
    })?;
    if small.case.input() == failure.case.input() {
        return Ok(is_minimal);
    } else if is_hang {
        small = match examiner.attempt(small.case, Stage::Diagnosing, &|| true) {
            Ok(again) if again.verdict == verdict => again,
            Ok(_) | Err(Error::Stopped) => return Ok(false),
            Err(error) => return Err(error),
        };
    }
    *failure = small;
    Ok(is_minimal)
}

/// What the tests showed besides a verdict.
#[derive(Default)]
struct Observations {
    tests: usize,
    peak: Usage,
    /// The bytes of each test that was passed, and how long it took.
    passes: Vec<(usize, Duration)>,
    /// The remark on the first output that a strict judge would reject.
    on_output: Option<String>,
    on_children: Option<String>,
}

impl Observations {
    fn add(&mut self, attempt: &Attempt) {
        let Run { usage, output, left_children, .. } = &attempt.run;
        self.tests += 1;
        (self.peak.time, self.peak.memory) =
            (self.peak.time.max(usage.time), self.peak.memory.max(usage.memory));
        if let Some(Judgement::Accepted(notes)) = &attempt.judgement {
            self.passes.push((attempt.input_len, usage.time + usage.waited));
            let note =
                notes.first().map(|note| &*note.text).or((!output.ends_with(b"\n")).then_some(UNENDED));
            self.on_output =
                self.on_output.take().or(note.map(|note| format!("on test {}, {note}", self.tests)));
        }
        if *left_children {
            self.on_children = Some(LEFT_CHILDREN.into());
        }
    }

    /// The longest that it took to pass a test of about this many bytes, or fewer.
    fn longest_pass(&self, bytes: usize) -> Duration {
        self.passes.iter().filter(|pass| pass.0 <= 2 * bytes).map(|pass| pass.1).max().unwrap_or_default()
    }
}
