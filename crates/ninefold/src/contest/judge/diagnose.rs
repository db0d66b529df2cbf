//! Naming the cause of a shrunk failure.
//!
//! A tiny case fits many explanations, so a guess that the output does not settle is tried on further inputs
//! that would refute it. If every guess is refuted, no slip is named.

use super::case::{Case, scatter};
use super::examiner::{Attempt, Examiner, squeezed};
use super::miscount::Miscount;
use super::{Judgement, Mismatch, Problem, Slip, SlipKind, Stage, TrialVerdict};
use crate::base::random::Random;
use crate::base::{Error, Layout, Result};

struct Diagnosis<'a> {
    examiner: &'a Examiner<'a>,
    failure: &'a Attempt,
    problem: Problem,
}

pub(super) fn diagnose(examiner: &Examiner<'_>, failure: &Attempt) -> Result<Option<Slip>> {
    // Every further run of a program that hangs would cost the whole time limit.
    if failure.verdict.is_runaway() {
        return Ok(None);
    }
    let diagnosis = Diagnosis { examiner, failure, problem: failure.case.problem };
    let guesses = [
        Diagnosis::unsteady,
        Diagnosis::ignores_input,
        Diagnosis::form,
        Diagnosis::miscount,
        Diagnosis::stale_state,
        Diagnosis::no_final_check,
        Diagnosis::swapped_sides,
        Diagnosis::small_array,
    ];
    match guesses.into_iter().find_map(|guess| guess(&diagnosis).transpose()).transpose() {
        Err(Error::Stopped) => Ok(None),
        slip => slip,
    }
}

/// The lines that are not blank, without the spaces around them.
fn lines(text: &[u8]) -> Vec<&[u8]> {
    text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty()).collect()
}

impl Diagnosis<'_> {
    fn attempt(&self, case: Case) -> Result<Attempt> {
        self.examiner.attempt(case, Stage::Diagnosing, &|| true)
    }

    /// A single field of this size, the same for every program.
    fn probe(&self, (rows, cols): (usize, usize)) -> Case {
        Case::new(self.problem, [scatter(&mut Random::new((rows * 1000 + cols) as u64), rows, cols, 45)])
    }

    fn probes(&self, sizes: &[(usize, usize)]) -> Vec<Case> {
        sizes.iter().map(|&sides| self.probe(sides)).collect()
    }

    fn all(&self, cases: &[Case], holds: &dyn Fn(&Attempt) -> bool) -> Result<bool> {
        Ok(self
            .examiner
            .find(cases.iter().cloned(), |_| Stage::Diagnosing, |attempt| !holds(attempt))?
            .is_none())
    }

    fn passes(&self, cases: &[Case]) -> Result<bool> {
        self.all(cases, &|attempt| attempt.verdict == TrialVerdict::Accepted)
    }

    /// The rows of cells in an output, if each field has its heading and nothing else is there.
    fn rows<'a>(&self, case: &Case, output: &'a [u8]) -> Option<Vec<&'a [u8]>> {
        let (mut lines, mut rows) = (lines(output).into_iter(), Vec::new());
        for field in &case.fields {
            if self.problem.has_many_fields() {
                lines.next()?;
            }
            for _ in 0..case.sides(field).0 {
                rows.push(lines.next().filter(|row| row.len() == case.sides(field).1)?);
            }
        }
        lines.next().is_none().then_some(rows)
    }

    fn unsteady(&self) -> Result<Option<Slip>> {
        let again = self.attempt(self.failure.case.clone())?;
        let differs = again.verdict != self.failure.verdict
            || again.verdict != TrialVerdict::RuntimeError && again.run.output != self.failure.run.output;
        let text = "A second run on this input gave another result. Look for a variable that is never set, or a \
                    read outside an array.";
        Ok(differs.then(|| SlipKind::Unsteady.said(text)))
    }

    fn ignores_input(&self) -> Result<Option<Slip>> {
        let Attempt { run, verdict, .. } = self.failure;
        let is_same = |attempt: &Attempt| !attempt.run.read_input && attempt.run.output == run.output;
        // A program that cannot even begin reads nothing either, and its own message says why.
        let ignores = *verdict == TrialVerdict::WrongAnswer
            && !run.read_input
            && self.all(&self.probes(&[(2, 3), (4, 4)]), &is_same)?;
        let text = "It ignores its input, and prints the same whatever that is. A judge gives the input on \
                    standard input, and takes the answer from standard output.";
        Ok(ignores.then(|| SlipKind::IgnoresInput.said(text)))
    }

    /// The cells are right, and what surrounds them is not.
    fn form(&self) -> Result<Option<Slip>> {
        let Attempt { case, answer, run, judgement, verdict, .. } = self.failure;
        let Some(Judgement::Rejected(fault, _)) = judgement else { return Ok(None) };
        let (expected, found) = (lines(&answer.text), lines(&run.output));
        let has_headings = self.problem.has_many_fields();
        let first_field = 1 + case.fields[0].rows();
        Ok(Some(match self.problem {
            Problem::Minesweeper if *fault == Mismatch::BlankLines => {
                SlipKind::BlankLine.said("One blank line goes between fields, and none after the last.")
            }
            _ if *fault == Mismatch::BlankLines => {
                SlipKind::BlankLine.said("One blank line goes between fields. The last may have one too.")
            }
            _ if *verdict == TrialVerdict::PresentationError => SlipKind::Spacing.said(
                "Only spaces differ. A row has nothing between its cells, and a heading is as the statement spells it.",
            ),
            _ if squeezed(&run.output).eq_ignore_ascii_case(&squeezed(&answer.text)) => {
                SlipKind::LetterCase.said("Only the case of its letters differs.")
            }
            _ if !has_headings => return Ok(None),
            _ if self.rows(case, &run.output) == self.rows(case, &answer.text) => SlipKind::Heading
                .said("The rows are right. The line above them is `Field #1:`, then `Field #2:`, and so on."),
            _ if case.fields.len() == 2 && found == expected[..first_field] => {
                SlipKind::EndOfInput.said("It answers only the first field. More follow, until `0 0`.")
            }
            _ if found.strip_prefix(&expected[..]).is_some_and(|rest| matches!(rest, [[b'F', ..]])) => {
                SlipKind::EndOfInput.said("It answers `0 0` as if that were a field.")
            }
            _ => return Ok(None),
        }))
    }

    fn miscount(&self) -> Result<Option<Slip>> {
        let predicts = |miscount: Miscount, attempt: &Attempt| {
            self.rows(&attempt.case, &attempt.run.output)
                .is_some_and(|rows| rows.concat() == miscount.cells(&attempt.case))
        };
        if self.problem == Problem::LogicPuzzle {
            return Ok(None);
        }
        let mut candidates = Miscount::all();
        candidates.retain(|&miscount| predicts(miscount, self.failure));
        for sides in [(5, 8), (9, 6), (12, 12)] {
            if !candidates.is_empty() {
                let attempt = self.attempt(self.probe(sides))?;
                candidates.retain(|&miscount| predicts(miscount, &attempt));
            }
        }
        Ok(candidates.first().map(|miscount| miscount.slip()))
    }

    fn stale_state(&self) -> Result<Option<Slip>> {
        let Attempt { case, answer, run, verdict, .. } = self.failure;
        let (expected, found) = (lines(&answer.text), lines(&run.output));
        // Fields that are alike and have no mines leave nothing in an array.
        let is_varied = case
            .fields
            .iter()
            .any(|field| *field != case.fields[0] || field.cells().iter().any(|cell| cell.filled));
        let only_rows_differ = found.len() == expected.len()
            && expected.iter().zip(&found).all(|(expected, found)| expected[0] != b'F' || expected == found);
        let alone =
            case.fields.iter().map(|field| Case { problem: self.problem, fields: vec![field.clone()] });
        let is_stale = *verdict == TrialVerdict::WrongAnswer
            && (2..=3).contains(&case.fields.len())
            && is_varied
            && only_rows_differ
            && self.passes(&Vec::from_iter(alone))?;
        let text =
            "State is left from the last field: each passes on its own. Clear the arrays, borders too.";
        Ok(is_stale.then(|| SlipKind::StaleState.said(text)))
    }

    fn no_final_check(&self) -> Result<Option<Slip>> {
        let Attempt { case, answer, run, verdict, .. } = self.failure;
        let rows = self.rows(case, &run.output).unwrap_or_default();
        let is_picture = !rows.is_empty()
            && Layout::from_rows(rows.iter().map(|row| String::from_utf8_lossy(row))).is_ok();
        let is_unchecked = *verdict == TrialVerdict::WrongAnswer
            && answer.broken.is_some()
            && is_picture
            && self.passes(&self.probes(&[(1, 1), (3, 6), (7, 4)]))?;
        let text =
            "No final check: its picture does not fit. Check every clue, the last two rows and columns too.";
        Ok(is_unchecked.then(|| SlipKind::NoFinalCheck.said(text)))
    }

    fn swapped_sides(&self) -> Result<Option<Slip>> {
        let case = &self.failure.case;
        let [field] = &case.fields[..] else { return Ok(None) };
        let (rows, cols) = case.sides(field);
        // Oblong the way that the failure is, and with no side of 1, which is a trap of its own.
        let oblongs = [(3, 7), (6, 9), (8, 12)]
            .map(|(short, long)| if rows < cols { (short, long) } else { (long, short) });
        let squares = [1, 2, 3, 7, 9, 12, rows.max(cols)].map(|side| (side, side));
        let is_swapped = rows != cols
            && self.all(&self.probes(&oblongs), &|attempt| attempt.verdict != TrialVerdict::Accepted)?
            && self.passes(&self.probes(&squares))?;
        let text = "Rows and columns are swapped: square grids pass, and oblong ones fail. Rows come first.";
        Ok(is_swapped.then(|| SlipKind::SwappedSides.said(text)))
    }

    fn small_array(&self) -> Result<Option<Slip>> {
        let case = &self.failure.case;
        let [field] = &case.fields[..] else { return Ok(None) };
        let ((rows, cols), longest) = (case.sides(field), self.problem.longest_side());
        // A border, a frame and a string's closing zero take up to four more places.
        let fitting = longest - 4;
        let is_small = rows.max(cols) > fitting && self.passes(&[self.probe((fitting, fitting))])?;
        let text = format!(
            "An array may be too small: only the longest sides fail. They go up to {longest}, before any border or \
             end of string."
        );
        Ok(is_small.then(|| SlipKind::SmallArray.said(text)))
    }
}
