//! The one thing that a stuck player should hear next.

use serde::{Deserialize, Serialize};

use super::basis::trusts;
use super::{Answer, Basis, OddsOptions, Outcome, Report, Screen, Solvability, odds, words};
use crate::base::sort::Sort;
use crate::base::{Budget, Conflict, Error, Pos, Puzzle, Result, Rules};
use crate::engine::{Game, Verdict, solve};
use crate::io::format::Record;
use crate::reason::{self, Hint, Step};

/// Which [`hint`] to give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct HintOptions {
    /// Whether to lead to the most easily proved safe click, with only the steps that it needs.
    pub safe: bool,
    /// The cell to lead to, if it is certain, in place of the most easily proved one.
    pub cell: Option<Pos>,
    /// Whether filled marks count as facts. By default a Minesweeper's flags do not, and any other puzzle's marks do.
    pub trust_flags: Option<bool>,
    /// The first click on a layout of mines.
    pub start: Option<Pos>,
}

/// What a hint says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum HintKind {
    /// Some cells follow.
    Step,
    /// Marks are wrong.
    WrongMarks,
    /// Nothing is left to find.
    Solved,
    /// It is proved that nothing follows.
    Guess,
}

/// What [`hint`] or [`coach`] found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Hinted {
    /// The puzzle, with the marks that the hint leans on or points out.
    #[serde(skip)]
    pub puzzle: Puzzle,
    /// How many solutions it has with the marks that count as facts.
    pub verdict: Solvability,
    /// What it says.
    pub hint: HintKind,
    /// That in words.
    pub text: String,
    /// The simplest step; or for a safe click, those that prove mines and then the one that proves it.
    pub steps: Vec<Step>,
    #[serde(skip_serializing_if = "Option::is_none")]
    click: Option<Pos>,
    /// The marks that go against what the clues force, or else marks of which at least one is wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrong_marks: Option<Vec<Pos>>,
    /// Why they are wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conflict: Option<Conflict>,
}

/// Points out a wrong mark, or else gives the simplest step. Of a Minesweeper's flags it leans only on those that the
/// numbers prove.
///
/// # Errors
/// As [`Record::position`] and [`Record::with_start`]. A bound that is passed is part of the report.
pub fn hint(position: impl Into<Record>, options: &HintOptions, budget: &Budget) -> Result<Report<Hinted>> {
    let record = position.into().with_start(options.start)?;
    let (puzzle, mut basis) = (record.known()?, Basis::of(&record)?);
    if let Some(cell) = options.cell.filter(|&cell| puzzle.marks().get(cell).is_none()) {
        return Err(Error::Invalid(format!("{cell} is off the grid")));
    }
    let is_trusted = trusts(&puzzle, options.trust_flags);
    let proven = if is_trusted { Ok(puzzle.clone()) } else { basis.prove_flags(&puzzle, budget) };
    let wrong = basis.wrong_flags.as_deref().unwrap_or_default();
    let outcome = match proven.and_then(|proven| Hinted::find(proven, wrong, options, budget)) {
        Ok(hinted) if hinted.hint == HintKind::Guess && !record.cut.is_empty() => {
            hinted.beyond_the_picture(record, options, budget)?
        }
        Ok(hinted) => Outcome::Answered(hinted),
        Err(error) => {
            let facts = if is_trusted { puzzle } else { puzzle.without_flags() };
            Outcome::of_error(facts, error, budget)?.with_steps()
        }
    };
    Ok(Report { outcome, basis })
}

/// The [`hint`] for a game in play: a click that is safe whatever the player has flagged.
///
/// # Errors
/// As [`Game::position`].
pub fn coach(game: &Game, budget: &Budget) -> Result<Report<Hinted>> {
    hint(game.flagged_position()?, &HintOptions { safe: true, ..HintOptions::default() }, budget)
}

impl Hinted {
    /// `wrong` are the flags that the numbers disprove, which the puzzle no longer has.
    fn find(puzzle: Puzzle, wrong: &[Pos], options: &HintOptions, budget: &Budget) -> Result<Self> {
        let verdict = solve(&puzzle, budget);
        if let Some(cell) = options.cell {
            return Self::of_cell(&puzzle, cell, verdict, budget);
        } else if !wrong.is_empty() {
            let mut marks = puzzle.marks().clone();
            wrong.iter().for_each(|&flag| marks[flag] = Some(true));
            let flagged = puzzle.with_marks(marks)?;
            let reason = solve(&flagged, budget);
            let hinted = Self::new(flagged, Hint::WrongMarks(wrong.to_vec()), reason, options.safe);
            return Ok(Self { verdict: (&verdict).into(), ..hinted });
        }
        let hint = if options.safe {
            reason::hint_for(&puzzle, None, budget)
        } else {
            reason::hint(&puzzle, budget)
        }?;
        Ok(Self::new(puzzle, hint, verdict, options.safe))
    }

    /// Steps cite no number that may count unseen cells. Where they find nothing, counting with those numbers may.
    fn beyond_the_picture(
        self,
        record: Record,
        options: &HintOptions,
        budget: &Budget,
    ) -> Result<Outcome<Self>> {
        let counting = OddsOptions { trust_flags: options.trust_flags, ..OddsOptions::default() };
        let odds = match odds(record, &counting, budget)?.outcome {
            Outcome::Answered(chances) => chances.odds,
            Outcome::Impossible(impossible) => return Ok(Outcome::Impossible(impossible).with_steps()),
            Outcome::Unknown { verdict, shortfall } => return Ok(Outcome::Unknown { verdict, shortfall }),
        };
        let wanted =
            |cells: Vec<Pos>| cells.into_iter().find(|&cell| options.cell.is_none_or(|asked| asked == cell));
        let (empty, filled) =
            (wanted(odds.certainly_empty()), wanted(odds.certainly_filled()).filter(|_| !options.safe));
        let Some(cell) = empty.or(filled) else {
            let text = "Nothing follows from the picture; the rest of the board may tell more.".into();
            return Ok(Outcome::Answered(Self { text, ..self }));
        };
        let names =
            if self.puzzle.rules() == Rules::Mines { ["safe", "a mine"] } else { ["empty", "filled"] };
        let what = names[usize::from(empty.is_none())];
        let text =
            format!("{cell} is {what}, by the numbers at the picture's edge, whatever lies beyond it.");
        Ok(Outcome::Answered(Self { hint: HintKind::Step, text, click: empty, ..self }))
    }

    fn new(puzzle: Puzzle, hint: Hint, verdict: Verdict, seeks_click: bool) -> Self {
        let (kind, steps, wrong_marks) = match hint {
            Hint::Step(step) => (HintKind::Step, vec![step], None),
            Hint::Safe(steps) => (HintKind::Step, steps, None),
            Hint::WrongMarks(marks) => (HintKind::WrongMarks, Vec::new(), Some(marks)),
            Hint::Solved => (HintKind::Solved, Vec::new(), None),
            Hint::Guess => (HintKind::Guess, Vec::new(), None),
        };
        let text = match (kind, wrong_marks.as_deref()) {
            (_, Some([only])) => format!("The mark at {only} is wrong."),
            (_, Some(marks)) => {
                format!("Something is wrong with the marks at {}.", words::list(marks))
            }
            (HintKind::Solved, _) if seeks_click => "No safe cell is left to find.".into(),
            (HintKind::Solved, _) => "Every cell is decided, and rightly: the puzzle is solved.".into(),
            (HintKind::Guess, _) if seeks_click => "No cell is certainly safe, so a guess is forced.".into(),
            (HintKind::Guess, _) => "No undecided cell follows from the clues, so a guess is forced.".into(),
            _ => Vec::from_iter(steps.iter().map(Step::to_string)).join("\n"),
        };
        let click = steps.last().and_then(|step| step.empty.first().copied()).filter(|_| seeks_click);
        let name = Solvability::from(&verdict);
        let conflict = if let Verdict::Impossible(conflict) = verdict { Some(conflict) } else { None };
        Self { puzzle, verdict: name, hint: kind, text, steps, click, wrong_marks, conflict }
    }

    fn of_cell(puzzle: &Puzzle, cell: Pos, verdict: Verdict, budget: &Budget) -> Result<Self> {
        // A mark on the cell would be its own reason.
        let mut marks = puzzle.marks().clone();
        marks[cell] = None;
        let puzzle = puzzle.clone().with_marks(marks)?;
        let hint = reason::hint_for(&puzzle, Some(cell), budget)?;
        let mut hinted = Self::new(puzzle, hint, verdict, false);
        match hinted.hint {
            HintKind::Solved => hinted.text = format!("{cell} is open already."),
            HintKind::Guess => hinted.text = format!("{cell} is not certain either way."),
            _ => {
                hinted.click = hinted.steps.last().and_then(|step| step.empty.contains(&cell).then_some(cell))
            }
        }
        Ok(hinted)
    }

    /// The cell that a hint for a safe click leads to.
    pub fn click(&self) -> Option<Pos> {
        self.click
    }

    /// What is said before any step.
    fn opening(&self) -> Vec<String> {
        let reason = |conflict| format!("Why: {}.", words::conflict(&self.puzzle, conflict));
        match (self.steps.len(), self.click()) {
            (0, _) => [self.text.clone()].into_iter().chain(self.conflict.as_ref().map(reason)).collect(),
            (steps @ 2.., Some(click)) => vec![format!("{click} is safe, in {steps} steps:")],
            _ => Vec::new(),
        }
    }

    /// The steps, numbered if there are several.
    fn labelled(&self) -> impl Iterator<Item = (String, &Step)> {
        let label = |number| if self.steps.len() > 1 { format!("{number}. ") } else { String::new() };
        (1..).map(label).zip(&self.steps)
    }
}

impl Answer for Hinted {
    fn heading(&self) -> String {
        match self.hint {
            HintKind::Step if self.click.is_some() => "A safe cell",
            HintKind::Step => "The next step",
            HintKind::WrongMarks => "A mistake",
            HintKind::Solved => "Solved",
            HintKind::Guess => "A guess is forced",
        }
        .into()
    }

    /// Where to look, for a player who would rather be told where than what.
    fn places(&self) -> Vec<Pos> {
        let (puzzle, mut cells) = (&self.puzzle, Vec::new());
        for &mark in self.wrong_marks.iter().flatten() {
            cells.extend(puzzle.cells_around(puzzle.clue_over(mark)));
        }
        for step in &self.steps {
            step.clues.iter().for_each(|&clue| cells.extend(puzzle.cells_around(clue)));
            cells.extend(step.filled.iter().chain(&step.empty));
        }
        cells.order();
        cells.dedup();
        cells.into_iter().map(|cell| puzzle.clue_over(cell)).collect()
    }

    fn summary(&self) -> Vec<String> {
        let mut lines = self.opening();
        for (mut label, step) in self.labelled() {
            lines.extend(step.lines().iter().map(|line| std::mem::take(&mut label) + &line.text));
        }
        lines
    }

    fn text(&self, screen: Screen) -> String {
        let (puzzle, mut known) = (&self.puzzle, self.puzzle.marks().clone());
        let mut text = String::from_iter(self.opening().iter().map(|line| screen.paragraph(line)));
        text.extend(
            self.labelled()
                .map(|(label, step)| screen.told(puzzle, puzzle.clues(), &mut known, step, &label)),
        );
        text.extend(self.steps.first().map(|_| screen.step_legend()));
        text + words::numbering(puzzle)
    }
}
