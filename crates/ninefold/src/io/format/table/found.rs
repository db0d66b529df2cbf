//! One table of a parse, and the records that it may be.

use std::cell::{Cell as Shared, OnceCell};
use std::ops::Range;
use std::rc::Rc;

use super::cut::Cut;
use super::fault::{Fault, Sample};
use super::labels::Labels;
use super::piece::{Kind, Origin};
use super::roles::{Form, Parse, Role};
use super::shape::{self, Shape};
use super::{MOST_CELLS_SOLVED, Text};
use crate::base::sort::Sort;
use crate::base::{Budget, Rules};
use crate::engine::solutions;
use crate::io::format::costs::{self, Cost, Habit};
use crate::io::format::symbols::{self, Cell, Context, FLAG, Meaning};
use crate::io::format::{Record, clue_text, record};

/// The work that may go into solving a reading, of which a real puzzle needs a small part.
const TICKS: u64 = 1 << 19;
const TICKS_PER_CELL: u64 = 1 << 10;

pub(super) struct Found<'a> {
    /// Its lines, with any blank rows at its edges.
    pub(super) lines: Range<usize>,
    pub(super) form: Form,
    pub(super) origin: Origin,
    pub(super) rows: Vec<&'a str>,
    /// The ways to read it, the cheapest first.
    pub(super) ways: Vec<(Rc<Shape<'a>>, Meaning)>,
    pub(super) fault: Option<(Cost, Fault<'a>)>,
    spellings: Vec<&'a str>,
}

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
    pub(super) fn new(text: &Text<'a>, parse: &Parse, mut lines: Range<usize>, mut form: Form) -> Self {
        let (pieces, roles, legend) = (&text.pieces, &parse.roles, text.legend());
        let is_blank_row = |at: usize, beside: usize| {
            let width = |at: usize| {
                let remarked = pieces[at].before_remark(legend).filter(|_| roles[at] == Role::RowWithRemark);
                form.cut.tokens(remarked.map_or(pieces[at].text, |remarked| remarked.0)).len()
            };
            let is_blank =
                pieces.get(at).is_some_and(|piece| matches!(piece.kind, Kind::Empty | Kind::Blank));
            is_blank
                && form.cut.has_gaps()
                && form.rows.is_none()
                && form.labels == Labels::None
                && !pieces[at].text.is_empty()
                && roles[at] == Role::Skipped
                && (width(at) == width(beside)
                    || width(at) > width(beside) && roles[beside] == Role::RowWithRemark)
        };
        while is_blank_row(lines.start.wrapping_sub(1), lines.start) {
            lines.start -= 1;
        }
        while is_blank_row(lines.end, lines.end - 1) {
            lines.end += 1;
        }
        let is_edge = |at: usize| {
            at < lines.start + 1
                || !pieces[at].text.is_empty() && form.cut.has_gaps() && is_blank_row(at, at - 1)
        };
        let row = |at: usize| match roles[at] {
            Role::RowWithRemark => pieces[at].before_remark(legend).map(|remarked| remarked.0),
            Role::Skipped if !is_edge(at) => None,
            _ => Some(pieces[at].text),
        };
        let stripped = |row: &'a str| form.labels.strip(row).map_or(row, |stripped| stripped.0);
        let rows: Vec<_> = lines.clone().filter_map(row).map(stripped).collect();
        let sound: Vec<_> =
            lines.clone().filter(|&at| roles[at] != Role::Slip).filter_map(row).map(stripped).collect();

        let is_between = |at: &usize| matches!(roles[*at], Role::Skipped | Role::Labels | Role::Slip);
        if let Some(Role::Total(total)) =
            (lines.end..roles.len()).find(|at| !is_between(at)).map(|at| roles[at])
        {
            form.total = Some(total);
        }
        let above = (0..lines.start).rev().take_while(|&at| is_between(&at) || roles[at] == Role::Header);
        let mut header: Vec<_> =
            above.filter(|&at| roles[at] == Role::Header).map(|at| pieces[at].text).collect();
        header.reverse();
        let end = pieces
            .get(lines.end)
            .map_or(&text.document.text()[text.document.text().len()..], |piece| piece.text);
        let misfit = Fault::misfit(&header, form, &rows, end, text.frame());

        let separators = |row: &str| row.matches([',', ';', '\t']).count();
        let is_titled = lines.start > 0
            && matches!(form.cut, Cut::Sheet(_))
            && pieces[lines.start - 1].kind == Kind::Words
            && separators(pieces[lines.start - 1].text) == separators(rows[0]);
        let origin = pieces[lines.start].origin;
        let mut found = Self {
            lines: lines.clone(),
            form,
            origin,
            rows,
            ways: Vec::new(),
            fault: None,
            spellings: Vec::new(),
        };
        // A remark hides where the spaces of its row end.
        let lengths = |role: Role| {
            let lines = lines.clone().filter(move |&at| {
                roles[at] == role && !pieces[at].text.is_empty() && form.cut.may_be_trimmed()
            });
            lines.filter_map(row).map(|row| form.cut.tokens(stripped(row)).len())
        };
        let is_padded = form.cut == Cut::Columns && sound.iter().any(|row| row.ends_with(' '));
        let least = lengths(Role::Row).chain(lengths(Role::RowWithRemark).filter(|_| !is_padded)).min();
        let is_even = least >= lengths(Role::Row).chain(lengths(Role::RowWithRemark)).max();
        match shape::shapes(&sound, form, is_titled, is_even, text.context) {
            Ok(shapes) => {
                found.weigh(shapes, Context { total: form.total.or(text.context.total), ..text.context })
            }
            Err(fault) => found.fault = Some((0, fault)),
        }
        if found.ways.is_empty() && found.fault.is_none() {
            let cols = form.cols.unwrap_or(form.cut.tokens(sound[0]).len());
            let row = sound.iter().find(|row| form.cut.tokens(row).len() != cols).unwrap_or(&sound[0]);
            found.fault = Some((
                costs::SLIP.when(form.cut.has_gaps()) * 3 / 2,
                Fault::wrong_width(row, form.cut, cols),
            ));
        }
        if let Some(misfit) = misfit {
            // The parse has paid for it. What the symbols cost still tells the cuts apart.
            let cost = found.ways.first().map(|way| way.0.cost).or(found.fault.as_ref().map(|fault| fault.0));
            found.ways.clear();
            found.fault = Some((cost.unwrap_or(0).min(costs::SLIP.when(form.cut.has_gaps())), misfit));
        }
        found
    }

    fn weigh(&mut self, shapes: Vec<Shape<'a>>, context: Context<'_>) {
        for shape in shapes {
            let (meanings, stranger) = symbols::read(&shape.tokens, context);
            if let Some(stranger) = stranger.filter(|stranger| {
                self.fault.as_ref().is_none_or(|fault| shape.cost + stranger.cost < fault.0)
            }) {
                self.fault = Some((shape.cost + stranger.cost, Fault::stranger(stranger.text, context)));
            }
            if self.spellings.is_empty() {
                self.spellings.clone_from(&shape.tokens.spellings);
            }
            let shape = Rc::new(shape);
            self.ways.extend(meanings.into_iter().map(|meaning| {
                let cost = meaning.cost
                    + costs::CLOSING_GAP_AS_CELL.when(shape.has_closing_gap && meaning.is_guessed);
                (shape.clone(), Meaning { cost, ..meaning })
            }));
        }
        self.ways.order_by_key(|(shape, meaning)| shape.cost + meaning.cost);
        let (rows, cols) = self.size();
        let is_numbers = self.spellings.iter().all(|token| token.parse::<u16>().is_ok());
        let is_picture = self.ways.first().is_some_and(|way| way.1.is_layout);
        let habit = match (self.origin, cols, rows) {
            (Origin::List, 2, 3..) => Some(costs::PAIRS_IN_SOURCE),
            (Origin::List, 2..=3, 2..) => Some(costs::TRIPLES_IN_SOURCE),
            (_, 2..=3, 3..) if self.form.cut == Cut::Spaced => Some(costs::PAIRS_OR_TRIPLES),
            _ => None,
        };
        if let Some(habit) =
            habit.filter(|_| is_numbers && !is_picture && self.form.rows.is_none() && self.fault.is_none())
        {
            self.fault = Some((
                habit.cost,
                Fault::new(self.rows[0], "expected a grid, found what may be a list of places"),
            ));
        }
    }

    pub(super) fn size(&self) -> (usize, usize) {
        self.ways
            .first()
            .map_or((self.rows.len(), 0), |(shape, _)| (shape.tokens.grid.rows(), shape.tokens.grid.cols()))
    }

    /// How much of the text it is.
    pub(super) fn weight(&self) -> usize {
        self.rows.len()
            * self.rows.iter().take(4).map(|row| self.form.cut.tokens(row).len()).max().unwrap_or(0)
    }

    pub(super) fn sample(&self) -> Sample<'_, 'a> {
        let row = self.rows.iter().find(|row| !row.is_empty()).unwrap_or(&self.rows[0]);
        Sample { form: self.form, row, spellings: &self.spellings }
    }

    /// Whether its likeliest reading has a cell of this kind.
    pub(super) fn has(&self, is_wanted: impl Fn(Cell) -> bool) -> bool {
        self.ways.first().is_some_and(|way| way.1.cells.iter().any(|&cell| is_wanted(cell)))
    }

    /// Whether it could be a solution: a layout, zeros and ones, or a board with nothing covered.
    pub(super) fn is_picture(&self) -> bool {
        // Zeros alone are more rows in a text, and a board that is not yet played in a program.
        let may_be_binary = self.spellings.len() == 2 || self.origin != Origin::Line;
        let is_binary = may_be_binary && self.spellings.iter().all(|token| ["0", "1"].contains(token));
        let has_two_symbols =
            self.spellings.len() == 2 && !self.spellings.iter().any(|token| token.parse::<u8>().is_ok());
        is_binary || has_two_symbols || self.has(|cell| cell == FLAG) && !self.has(|cell| cell == Cell::Blank)
    }

    /// Whether it is surely a puzzle, and neither a solution nor some other table of numbers.
    pub(super) fn is_puzzle(&self) -> bool {
        // A small table of numbers may have -1 in it, but not a plain blank.
        let is_large =
            self.size().0.min(self.size().1) >= 3 || self.ways.first().is_some_and(|way| !way.1.is_guessed);
        is_large && self.has(|cell| cell == Cell::Blank) && self.has(|cell| cell.clue().is_some())
    }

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
