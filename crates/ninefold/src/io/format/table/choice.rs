//! The records that one section may be, and how many solutions each has.

use std::cell::{Cell as Shared, OnceCell};
use std::rc::Rc;

use super::cut::{Cut, is_spaced};
use super::fault::Fault;
use super::piece::Origin;
use super::rows::Table;
use super::{MOST_CELLS_SOLVED, part};
use crate::base::sort::Sort;
use crate::base::{Budget, Rules};
use crate::engine::solutions;
use crate::io::format::costs::Habit::{self, *};
use crate::io::format::costs::{Bill, Cost, REACH};
use crate::io::format::symbols::{self, Cell, Context, FLAG, Meaning, Tokens};
use crate::io::format::{Record, clue_text, record};

/// The work that may go into solving a reading, of which a real puzzle needs a small part.
const TICKS: u64 = 1 << 19;
const TICKS_PER_CELL: u64 = 1 << 10;

/// One way to read a section.
#[derive(Clone)]
pub(super) struct Choice<'a> {
    pub(super) table: Rc<Table<'a>>,
    pub(super) bill: Bill<'a>,
    pub(super) read: Result<(Rc<Tokens<'a>>, Meaning), Fault<'a>>,
    pub(super) total: Option<usize>,
    record: OnceCell<Result<Record, Fault<'a>>>,
    solutions: OnceCell<Option<usize>>,
}

/// The readings of a section's tables, the cheapest first.
pub(super) fn choices<'a>(tables: Vec<Table<'a>>) -> Vec<Choice<'a>> {
    let mut choices = Vec::<Choice<'a>>::new();
    for table in tables.into_iter().map(Rc::new) {
        if choices.iter().any(|choice| choice.bill.cost + REACH <= table.bill.cost) {
            break;
        }
        let (total, context) = (table.header.total, table.text.context);
        let choice = |bill: &Bill<'a>, cost: Cost, read| {
            let (bill, record, solutions) =
                (Bill { cost: bill.cost + cost, ..bill.clone() }, OnceCell::new(), OnceCell::new());
            Choice { table: table.clone(), bill, read, total, record, solutions }
        };
        let shapes = match table.shapes() {
            Ok(shapes) if shapes.is_empty() => Err((Slip.cost() * 3 / 2, Fault::ragged(&table))),
            shapes => shapes.map_err(|fault| (0, fault)),
        };
        choices.extend(
            shapes.as_ref().err().map(|(cost, fault)| choice(&table.bill, *cost, Err(fault.clone()))),
        );
        let parts = Vec::from_iter(shapes.iter().flatten().take(1).flat_map(part::parts));
        for (tokens, bill) in shapes.into_iter().flatten().chain(parts) {
            let (meanings, stranger) =
                symbols::read(&tokens, Context { total: total.or(context.total), ..context });
            choices.extend(
                stranger
                    .map(|(token, cost)| choice(&bill, cost, Err(Fault::stranger(token, context.wanted)))),
            );
            if let Some(meaning) = meanings.first().filter(|_| table.header.rows.is_none()) {
                choices.extend(other_data(&tokens, &table, meaning.is_layout).map(|(habit, what)| {
                    let cause = format!("expected a grid, found what may be {what}");
                    choice(&bill, habit.cost(), Err(Fault::new(table.first().cells, cause)))
                }));
            }
            let tokens = Rc::new(tokens);
            choices.extend(meanings.into_iter().map(|meaning| {
                let cost = meaning.cost + ClosingGapAsCell.when(bill.has(ClosingGap) && meaning.is_guessed);
                choice(&bill, cost, Ok((tokens.clone(), meaning)))
            }));
        }
    }
    choices.order_by_key(|choice| choice.bill.cost);
    choices
}

/// What else than a grid these tokens may be.
fn other_data(
    Tokens { grid, spellings, .. }: &Tokens<'_>,
    table: &Table<'_>,
    is_layout: bool,
) -> Option<(Habit, &'static str)> {
    let (rows, cols, cut, origin) = (grid.rows(), grid.cols(), table.form.cut, table.first().piece.origin);
    const FLAT: &str = "all its rows on one line";
    let side = |col: usize| spellings[usize::from(grid.row(0)[col])].parse::<usize>().unwrap_or(0);
    let habit = match (cols, rows) {
        (9.., 1) if cut == Cut::Grouped || spellings.contains(&"/") => return Some((Usual, FLAT)),
        _ if is_layout => return None,
        (16.., 1) if cols.isqrt().pow(2) == cols || side(0).saturating_mul(side(1)) == cols - 2 => {
            return Some((RowsOnOneLine, FLAT));
        }
        (2, 3..) if origin == Origin::List => PairsInSource,
        (2..=3, 2..) if origin == Origin::List => TriplesInSource,
        (2..=3, 3..) if cut == Cut::Spaced && is_spaced(table.first().cells) => PairsOrTriples,
        (2..=3, 5..) if matches!(cut, Cut::Sheet(_)) => PairsOrTriples,
        _ => return None,
    };
    spellings.iter().all(|token| token.parse::<u16>().is_ok()).then_some((habit, "a list of places"))
}

/// Makes a question of an empty edge without which the puzzle has one solution, and with which it has not.
pub(super) fn weigh_edges(choices: &mut [Choice<'_>]) {
    let whole = choices.iter().find(|choice| choice.read.is_ok() && !choice.is_cropped());
    let Some(whole) = whole.filter(|_| choices.iter().any(Choice::is_cropped)).cloned() else { return };
    for choice in choices.iter_mut().filter(|choice| choice.is_cropped()) {
        // A small puzzle may have one solution by chance, and mines are so few that a whole edge often has none.
        let is_large = choice.record().ok().and_then(|record| record.puzzle.as_ref()).is_some_and(|puzzle| {
            puzzle.rows().min(puzzle.cols()) >= if puzzle.rules() == Rules::Mines { 6 } else { 5 }
        });
        if is_large && choice.solutions() == Some(1) && whole.solutions() != Some(1) {
            // It is more than a question if the edge is too wide to be empty by chance, or lies under a sheet's title.
            let is_heading = choice.table.form.cut != Cut::Columns && !choice.bill.has(EdgeLeftOut);
            let least =
                if is_heading || whole.size().1 >= choice.size().1 + 4 { Cost::MIN } else { whole.bill.cost };
            choice.bill.cost = least.max(choice.bill.cost + UniqueWithoutEdge.cost());
        }
    }
}

impl<'a> Choice<'a> {
    pub(super) fn record(&self) -> Result<&Record, &Fault<'a>> {
        self.table.slip.as_ref().map_or_else(|| self.record.get_or_init(|| self.build()).as_ref(), Err)
    }

    fn build(&self) -> Result<Record, Fault<'a>> {
        let ((tokens, meaning), place) =
            (self.read.as_ref().map_err(Fault::clone)?, self.table.first().cells);
        let cells = tokens.grid.map(|&token| meaning.cells[usize::from(token)]);
        if meaning.is_layout {
            let (layout, mines) = (cells.map(|&cell| cell == FLAG), self.count(FLAG));
            if let Some(total) = self.total.filter(|&total| total != mines) {
                return Err(Fault::new(
                    place,
                    format!("the header says {total} mines, but the layout has {mines}"),
                ));
            }
            let is_mines =
                (meaning.is_mines || self.total.is_some()) && self.table.text.context.may_be_mines();
            return Ok(Record { rules: is_mines.then_some(Rules::Mines), ..layout.into() });
        }
        let rules = self.table.text.context.rules.or(meaning.is_mines.then_some(Rules::Mines));
        record::puzzle_of(rules, cells.map(|cell| cell.clue()), self.table.text.context.total.or(self.total))
            .and_then(|puzzle| clue_text::marked(puzzle, &cells))
            .map_err(|error| Fault { place, kind: error.kind(), cause: error.to_string() })
    }

    /// Whether both give the same grid, or the same kind of fault.
    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (self.record(), other.record()) {
            (Ok(one), Ok(other)) => one.puzzle == other.puzzle && one.layout == other.layout,
            (one, other) => one.err().map(|fault| fault.kind) == other.err().map(|fault| fault.kind),
        }
    }

    pub(super) fn meaning(&self) -> Option<&Meaning> {
        self.read.as_ref().ok().map(|read| &read.1)
    }

    pub(super) fn size(&self) -> (usize, usize) {
        let (rows, width) = (self.table.rows.len(), self.table.form.width);
        self.read.as_ref().map_or((rows, width), |(tokens, _)| (tokens.grid.rows(), tokens.grid.cols()))
    }

    pub(super) fn area(&self) -> usize {
        self.size().0 * self.size().1
    }

    pub(super) fn count(&self, cell: Cell) -> usize {
        let Ok((tokens, meaning)) = &self.read else { return 0 };
        tokens.grid.cells().iter().filter(|&&token| meaning.cells[usize::from(token)] == cell).count()
    }

    pub(super) fn has_clues(&self) -> bool {
        self.meaning().is_some_and(|meaning| meaning.cells.iter().any(|cell| cell.clue().is_some()))
    }

    pub(super) fn is_cropped(&self) -> bool {
        self.bill.has(EdgeLeftOut) || self.bill.has(MarginAsPadding)
    }

    /// How many solutions it has, up to two, if that is quickly found.
    pub(super) fn solutions(&self) -> Option<usize> {
        *self.solutions.get_or_init(|| {
            if self.meaning()?.wrong_clues > 0 {
                return Some(0);
            }
            let puzzle = self.record().ok()?.puzzle.as_ref().filter(|_| self.area() <= MOST_CELLS_SOLVED)?;
            let ticks = Shared::new(TICKS + TICKS_PER_CELL * self.area() as u64);
            Budget::default().rationed(&ticks, |budget| {
                solutions(puzzle, budget).take(2).try_fold(0, |count, found| found.ok().map(|_| count + 1))
            })
        })
    }

    /// What it costs beyond its bill to have no solution, though no one clue shows that.
    pub(super) fn hidden_cost(&self) -> Cost {
        WrongClue.when(
            self.meaning().is_some_and(|meaning| meaning.wrong_clues == 0) && self.solutions() == Some(0),
        )
    }
}
