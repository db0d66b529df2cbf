//! All the steps of a puzzle, or of a board played out; or just their grade.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};

use super::grids::LEGEND;
use super::{Answer, Basis, Outcome, Report, Screen, Shortfall, Solvability, words};
use crate::base::words::plural;
use crate::base::{Board, Budget, Difficulty, Error, Layout, Level, Marks, Pos, Puzzle, Result};
use crate::engine::{Game, Verdict};
use crate::io::format::Record;
use crate::reason::explain::DifficultyScore;
use crate::reason::{Step, StepKind};

/// Past a bound, wording every step would only pass it further.
const MOST_STEPS_PAST_A_BOUND: usize = 10_000;

/// What [`explain`] tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct ExplainOptions {
    /// Whether to give the level, the difficulty, the number of steps of each kind and the hardest, instead of every step.
    pub grade: bool,
    /// The first click on a layout of mines, in place of the board's own.
    pub start: Option<Pos>,
}

/// What [`explain`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(as = "StoryKeys<'static>"))]
pub struct Story {
    /// The clues that the steps cite. For a board, that is the position where play ended.
    pub puzzle: Puzzle,
    /// The simplest reasoning that finishes it, if any does.
    pub level: Option<Level>,
    /// In a grade, the difficulty of whatever has a level.
    pub difficulty: Option<Difficulty>,
    /// The steps, in order.
    pub steps: Vec<Step>,
    is_grade: bool,
    ending: Ending,
}

#[derive(Clone, Debug)]
enum Ending {
    Solved(Layout),
    /// What all solutions have in common.
    Ambiguous(Marks),
    Cut(Shortfall),
    Played {
        board: Board,
        fair: bool,
    },
}

/// Explains a puzzle step by step, with its marks as given, and grades it. A board is played out by deduction, to see
/// whether it is fair.
///
/// Each step is of the simplest kind on offer: one clue, the total alone, two overlapping clues, a clue with the total,
/// and last a case argument.
///
/// # Errors
/// As [`Record::to_board`] for a layout, and [`Error::TooLarge`]. A bound that is passed is part of the report.
pub fn explain(
    subject: impl Into<Record>,
    options: &ExplainOptions,
    budget: &Budget,
) -> Result<Report<Story>> {
    let record = Record { actions: None, ..subject.into() };
    if record.puzzle.is_none() || options.start.is_some() {
        return Ok(of_board(record.with_start(options.start)?.to_board()?, options.grade, budget)?.into());
    }
    let (puzzle, mut basis) = (record.known()?, Basis::of(&record)?);
    basis.own_up_to_flags(&puzzle, budget);
    Ok(Report { outcome: of_puzzle(puzzle, options.grade, budget)?, basis })
}

fn of_puzzle(puzzle: Puzzle, is_grade: bool, budget: &Budget) -> Result<Outcome<Story>> {
    // The words for the steps take about as much memory as the steps.
    let found = crate::reason::explain(&puzzle, &budget.with_memory(budget.memory() / 2));
    let (mut steps, cut) = (found.steps, found.verdict.error());
    let ending = match (found.verdict, cut) {
        (Verdict::Impossible(conflict), _) => {
            return Outcome::of_error(puzzle, Error::Impossible(conflict), budget).map(Outcome::with_steps);
        }
        (_, Some(error)) => {
            steps.truncate(MOST_STEPS_PAST_A_BOUND);
            Ending::Cut(Shortfall::of(error)?)
        }
        (Verdict::Unique(solution), _) => Ending::Solved(solution),
        _ => Ending::Ambiguous(found.known),
    };
    Story { puzzle, level: found.level, difficulty: None, steps, is_grade, ending }.told(budget)
}

fn of_board(board: Board, is_grade: bool, budget: &Budget) -> Result<Outcome<Story>> {
    let game = match crate::reason::play(&board, budget) {
        Ok(game) => game,
        Err(error) => return Outcome::unknown(error),
    };
    let (level, ending) = (game.cleared.then_some(game.level), Ending::Played { board, fair: game.cleared });
    Story { puzzle: game.position, level, difficulty: None, steps: game.steps, is_grade, ending }.told(budget)
}

impl Story {
    fn told(mut self, budget: &Budget) -> Result<Outcome<Self>> {
        match if self.is_grade { self.score(budget) } else { Ok(None) } {
            Ok(score) => self.difficulty = score.map(DifficultyScore::difficulty),
            Err(error) => (self.level, self.ending) = (None, Ending::Cut(Shortfall::of(error)?)),
        }
        Ok(Outcome::Answered(self))
    }

    fn score(&self, budget: &Budget) -> Result<Option<DifficultyScore>> {
        match &self.ending {
            Ending::Solved(solution) => {
                DifficultyScore::of_puzzle(&self.puzzle, solution, &self.steps, budget)
            }
            Ending::Played { board, fair: true } => DifficultyScore::of_board(board, &self.steps, budget),
            _ => Ok(None),
        }
    }

    fn verdict(&self) -> Solvability {
        match self.ending {
            Ending::Solved(_) | Ending::Played { fair: true, .. } => Solvability::Unique,
            Ending::Ambiguous(_) | Ending::Played { .. } => Solvability::Multiple,
            Ending::Cut(_) => Solvability::Unknown,
        }
    }

    /// The level, or why there is none.
    pub(super) fn grade(&self) -> &'static str {
        self.level.map_or(self.verdict().name(), Level::name)
    }

    pub(super) fn counts(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let count = |kind| self.steps.iter().filter(|step| step.kind == kind).count();
        StepKind::ALL.iter().map(move |&kind| (kind.name(), count(kind)))
    }

    fn ending(&self, screen: Screen) -> String {
        match &self.ending {
            Ending::Solved(solution) => format!("That solves it:\n{solution}"),
            Ending::Ambiguous(known) => {
                let cells = plural(known.cells().iter().filter(|cell| cell.is_none()).count(), "cell");
                let rest = format!("which differ in the {cells} marked `?`:\n{known}");
                format!("Nothing more is forced: the puzzle has multiple solutions, {rest}")
            }
            Ending::Cut(_) => "The explanation stops here, unfinished.\n".into(),
            Ending::Played { board, fair: true } => {
                format!("The board is fair: from {} it is cleared with no guess.\n", board.start())
            }
            Ending::Played { .. } => {
                format!(
                    "The board is not fair: a guess is forced here ({LEGEND}):\n{}",
                    screen.position(&self.puzzle)
                )
            }
        }
    }

    /// The numbered steps. On a board, a number shows only once its cell is open.
    fn numbered_steps(&self, screen: Screen) -> String {
        let (puzzle, mut text) = (&self.puzzle, String::new());
        let (mut game, mut known) = match &self.ending {
            Ending::Played { board, .. } => (Some(Game::new(board)), puzzle.marks().map(|_| None)),
            _ => (None, puzzle.marks().clone()),
        };
        for (number, step) in (1..).zip(&self.steps) {
            let shown = game.as_ref().map_or(puzzle.clues(), Game::clues);
            text += &screen.told(puzzle, shown, &mut known, step, &format!("{number}. "));
            text += if screen.draws_steps { "\n" } else { "" };
            if let Some(game) = &mut game {
                // The last step may name more safe cells than it takes to end the game.
                let _ = step.empty.iter().try_for_each(|&cell| game.open(cell).map(drop));
            }
        }
        text
    }
}

impl Answer for Story {
    fn heading(&self) -> String {
        match (&self.ending, self.level) {
            (Ending::Played { board, fair }, _) => {
                format!(
                    "From {}, this board {}",
                    board.start(),
                    if *fair { "needs no guess" } else { "forces a guess" }
                )
            }
            (_, Some(level)) => format!("Level: {level}"),
            (Ending::Cut(_), _) => "Unfinished".into(),
            _ => "Several solutions".into(),
        }
    }

    fn summary(&self) -> Vec<String> {
        let counts = Vec::from_iter(self.counts().map(|(kind, count)| format!("{count} {kind}"))).join(", ");
        let hardest = Step::hardest(&self.steps).map(|step| format!("hardest: {step}").replace('\n', "\n  "));
        let difficulty = self.difficulty.map(|difficulty| format!("difficulty: {difficulty} of 10"));
        [format!("steps: {counts}")].into_iter().chain(difficulty).chain(hardest).collect()
    }

    fn text(&self, screen: Screen) -> String {
        if self.is_grade {
            let ending = if self.level.is_none() { self.ending(screen) } else { String::new() };
            let summary = screen.paragraph(&self.summary().join("\n"));
            return format!("{}\n{summary}{ending}", self.grade());
        }
        let level = self.level.map(|level| format!("Level: {level}\n")).unwrap_or_default();
        let numbering = words::numbering(&self.puzzle).into();
        [numbering, screen.step_legend(), self.numbered_steps(screen), self.ending(screen), level].concat()
    }

    fn shortfall(&self) -> Option<Shortfall> {
        if let Ending::Cut(shortfall) = self.ending { Some(shortfall) } else { None }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
struct StoryKeys<'a> {
    verdict: Solvability,
    level: Option<Level>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<Option<Difficulty>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counts: Option<BTreeMap<&'static str, usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hardest: Option<Option<&'a Step>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<&'a [Step]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    known: Option<&'a Marks>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fair: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<&'a Puzzle>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortfall: Option<Shortfall>,
}

impl Serialize for Story {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fair = if let Ending::Played { fair, .. } = self.ending { Some(fair) } else { None };
        let keys = StoryKeys {
            verdict: self.verdict(),
            level: self.level,
            difficulty: self.is_grade.then_some(self.difficulty),
            counts: self.is_grade.then(|| self.counts().collect()),
            hardest: self.is_grade.then(|| Step::hardest(&self.steps)),
            steps: (!self.is_grade).then_some(&self.steps),
            known: if let (Ending::Ambiguous(known), false) = (&self.ending, self.is_grade) {
                Some(known)
            } else {
                None
            },
            fair,
            position: (fair == Some(false)).then_some(&self.puzzle),
            shortfall: self.shortfall(),
        };
        keys.serialize(serializer)
    }
}
