//! Running cases through a program, several at once, with a result that does not depend on how many.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use super::case::{self, Case};
use super::{Checker, Ending, Job, Judgement, Limits, Mismatch, Run, Stage, TrialVerdict, stderr};
use crate::base::Result;
use crate::contest::in_order;

/// A case, and what the program made of it.
#[derive(Clone)]
pub(super) struct Attempt {
    pub(super) case: Case,
    pub(super) input_len: usize,
    pub(super) answer: Checker,
    pub(super) run: Run,
    /// Of the output, if the program finished.
    pub(super) judgement: Option<Judgement>,
    pub(super) verdict: TrialVerdict,
}

pub(super) struct Examiner<'a> {
    pub(super) program: &'a (dyn Fn(&Job<'_>) -> Result<Run> + Sync),
    pub(super) threads: usize,
    pub(super) limits: Limits,
}

/// An output without its spaces and blank lines. Other line breaks stay, since they give a grid its shape.
pub(super) fn squeezed(text: &[u8]) -> Vec<u8> {
    let mut kept: Vec<_> =
        text.iter().copied().filter(|&byte| byte == b'\n' || !byte.is_ascii_whitespace()).collect();
    kept.dedup_by(|next, last| (*next, *last) == (b'\n', b'\n'));
    kept.trim_ascii().into()
}

impl Examiner<'_> {
    pub(super) fn attempt(&self, case: Case, stage: Stage, is_wanted: &dyn Fn() -> bool) -> Result<Attempt> {
        let input = case.input();
        let answer = case::answer(case.problem, &input)?;
        let run = (self.program)(&Job { input: &input, stage, limits: self.limits, is_wanted })?;
        let judgement =
            (run.ending == Ending::Finished).then(|| answer.check(&run.output[..])).transpose()?;
        let verdict = match (&judgement, &run.ending) {
            (Some(Judgement::Accepted(_)), _) => TrialVerdict::Accepted,
            (Some(Judgement::Rejected(Mismatch::BlankLines, _)), _) => TrialVerdict::PresentationError,
            (Some(_), _) if squeezed(&run.output) == squeezed(&answer.text) => {
                TrialVerdict::PresentationError
            }
            (Some(_), _) => TrialVerdict::WrongAnswer,
            (None, Ending::TimeLimit(_) | Ending::WaitLimit(_)) => TrialVerdict::TimeLimit,
            (None, Ending::OutputLimit | Ending::FileLimit) => TrialVerdict::OutputLimit,
            (None, Ending::MemoryLimit(_)) => TrialVerdict::MemoryLimit,
            (None, _) if stderr::is_out_of_memory(&run.errors()) => TrialVerdict::MemoryLimit,
            (None, _) => TrialVerdict::RuntimeError,
        };
        Ok(Attempt { case, input_len: input.len(), answer, run, judgement, verdict })
    }

    /// The first case whose attempt `is_sought`, with its index; or the first error, if that comes before it.
    pub(super) fn find(
        &self,
        cases: impl Iterator<Item = Case> + Send,
        stage: impl Fn(usize) -> Stage + Sync,
        mut is_sought: impl FnMut(&Attempt) -> bool,
    ) -> Result<Option<(usize, Attempt)>> {
        let is_over = AtomicBool::new(false);
        let is_wanted = || !is_over.load(Ordering::Relaxed);
        let work = |(index, case)| Ok((index, self.attempt(case, stage(index), &is_wanted)?));
        // A failure may have a large output, and is likely to end the search.
        let has_failed = |done: &Result<(usize, Attempt)>| {
            !done.as_ref().is_ok_and(|(_, attempt)| attempt.verdict == TrialVerdict::Accepted)
        };
        let deliver = |done: Result<(usize, Attempt)>| {
            if done.as_ref().is_ok_and(|(_, attempt)| !is_sought(attempt)) {
                return ControlFlow::Continue(());
            }
            is_over.store(true, Ordering::Relaxed);
            ControlFlow::Break(done)
        };
        in_order(cases.enumerate(), self.threads, work, has_failed, deliver).transpose()
    }
}
