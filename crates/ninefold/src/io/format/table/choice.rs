//! The records that one table may be, and how many solutions each has.

use std::cell::{Cell as Shared, OnceCell};
use std::rc::Rc;

use super::MOST_CELLS_SOLVED;
use super::cut::Cut;
use super::fault::Fault;
use super::found::Found;
use super::shape::Shape;
use crate::base::sort::Sort;
use crate::base::{Budget, Rules};
use crate::engine::solutions;
use crate::io::format::costs::{self, Cost, Habit};
use crate::io::format::symbols::{Context, FLAG, Meaning};
use crate::io::format::{Record, clue_text, record};

/// The work that may go into solving a reading, of which a real puzzle needs a small part.
const TICKS: u64 = 1 << 19;
const TICKS_PER_CELL: u64 = 1 << 10;

/// A total, and the habit that it takes at a place in the text.
#[derive(Clone, Copy)]
pub(super) struct Stated<'a> {
    pub(super) mines: Option<usize>,
    pub(super) is_left: bool,
    pub(super) guess: Option<(&'a str, &'static Habit)>,
}

/// One way to read a table, with a total.
pub(super) struct Choice<'a> {
    pub(super) cost: Cost,
    pub(super) place: &'a str,
    pub(super) way: Result<(Rc<Shape<'a>>, Meaning, Stated<'a>), Fault<'a>>,
    context: Context<'a>,
    record: OnceCell<Result<Record, Fault<'a>>>,
    solutions: OnceCell<Option<usize>>,
}

impl<'a> Found<'a> {
    /// Its readings with each of the totals that the text may state for it, the cheapest first.
    pub(super) fn choices(&self, totals: &[Stated<'a>], context: Context<'a>) -> Vec<Rc<Choice<'a>>> {
        let choice = |cost, way| Choice {
            cost,
            place: self.rows[0],
            way,
            context,
            record: OnceCell::new(),
            solutions: OnceCell::new(),
        };
        let mut choices: Vec<_> =
            self.fault.iter().map(|(cost, fault)| choice(*cost, Err(fault.clone()))).collect();
        for (shape, meaning) in &self.ways {
            let own = [Stated { mines: self.form.total, is_left: false, guess: None }];
            for &total in if totals.is_empty() || meaning.is_layout { &own } else { totals } {
                let cost = shape.cost + meaning.cost + total.guess.map_or(0, |guess| guess.1.cost);
                choices.push(choice(cost, Ok((shape.clone(), meaning.clone(), total))));
            }
        }
        let is_cropped = |choice: &Choice<'_>| choice.way.as_ref().is_ok_and(|way| way.0.is_cropped);
        let whole = (0..choices.len())
            .filter(|&index| choices[index].way.is_ok() && !is_cropped(&choices[index]))
            .min_by_key(|&index| choices[index].cost);
        for index in 0..choices.len() {
            if is_cropped(&choices[index])
                && choices[index].is_too_large_for_chance()
                && choices[index].solutions() == Some(1)
                && whole.is_some_and(|whole| choices[whole].solutions() != Some(1))
            {
                choices[index].cost += costs::UNIQUE_WITHOUT_EDGE.cost;
                // No more than a question, unless the edge is too wide to be empty by chance, or lies under a sheet's title.
                let is_heading = self.form.cut != Cut::Columns
                    && choices[index].way.as_ref().is_ok_and(|way| way.0.cost == 0);
                let width =
                    |index: usize| choices[index].way.as_ref().map_or(0, |way| way.0.tokens.grid.cols());
                if let Some(whole) = whole.filter(|&whole| !is_heading && width(whole) < width(index) + 4) {
                    choices[index].cost = choices[index].cost.max(choices[whole].cost);
                }
            }
        }
        choices.order_by_key(|choice| choice.cost);
        choices.into_iter().map(Rc::new).collect()
    }
}

impl<'a> Choice<'a> {
    pub(super) fn record(&self) -> Result<&Record, &Fault<'a>> {
        self.record.get_or_init(|| self.build()).as_ref()
    }

    /// The total that the text states for it.
    pub(super) fn total(&self) -> Option<usize> {
        let (shape, meaning, total) = self.way.as_ref().ok()?;
        let flags = || {
            shape
                .tokens
                .grid
                .cells()
                .iter()
                .filter(|&&token| meaning.cells[usize::from(token)] == FLAG)
                .count()
        };
        total.mines.map(|mines| if total.is_left { mines.saturating_add(flags()) } else { mines })
    }

    fn build(&self) -> Result<Record, Fault<'a>> {
        let (shape, meaning, _) = self.way.as_ref().map_err(Fault::clone)?;
        let (cells, total) =
            (shape.tokens.grid.map(|&token| meaning.cells[usize::from(token)]), self.total());
        if meaning.is_layout {
            let layout = cells.map(|&cell| cell == FLAG);
            if let Some(total) = total.filter(|&total| total != layout.total()) {
                return Err(Fault::new(
                    self.place,
                    format!("the header says {total} mines, but the layout has {}", layout.total()),
                ));
            }
            let is_mines = (meaning.is_mines || total.is_some()) && self.context.may_be_mines();
            return Ok(Record { rules: is_mines.then_some(Rules::Mines), ..layout.into() });
        }
        let rules = self.context.rules.or(meaning.is_mines.then_some(Rules::Mines));
        let puzzle = record::puzzle_of(rules, cells.map(|cell| cell.clue()), self.context.total.or(total));
        puzzle
            .and_then(|puzzle| clue_text::marked(puzzle, &cells))
            .map_err(|error| Fault::of(self.place, &error))
    }

    /// How many solutions it has, up to two, if that is quickly found.
    pub(super) fn solutions(&self) -> Option<usize> {
        *self.solutions.get_or_init(|| {
            if self.way.as_ref().ok()?.1.wrong_clues > 0 {
                return Some(0);
            }
            let puzzle = self.record().ok()?.puzzle.as_ref()?;
            let cells = Some(puzzle.clues().cells().len()).filter(|&cells| cells <= MOST_CELLS_SOLVED)?;
            let ticks = Shared::new(TICKS + TICKS_PER_CELL * cells as u64);
            Budget::default().rationed(&ticks, |budget| {
                solutions(puzzle, budget).take(2).try_fold(0, |count, found| found.ok().map(|_| count + 1))
            })
        })
    }

    /// What it costs beyond `cost` to have no solution, though no one clue shows that.
    pub(super) fn hidden_cost(&self) -> Cost {
        costs::WRONG_CLUE
            .when(self.way.as_ref().is_ok_and(|way| way.1.wrong_clues == 0) && self.solutions() == Some(0))
    }

    /// Whether it would say much for this reading to have one solution. A small puzzle may have by chance, and mines are
    /// so few that a whole edge often has none.
    fn is_too_large_for_chance(&self) -> bool {
        self.record().ok().and_then(|record| record.puzzle.as_ref()).is_some_and(|puzzle| {
            puzzle.rows().min(puzzle.cols()) >= if puzzle.rules() == Rules::Mines { 6 } else { 5 }
        })
    }
}
