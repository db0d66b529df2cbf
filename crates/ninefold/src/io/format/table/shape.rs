//! From the rows of one table to its tokens. Where gaps are cells, it may have several shapes.

use std::ops::Range;

use super::cut::{Cut, within_walls};
use super::fault::Fault;
use super::roles::Form;
use crate::base::{Grid, Pos};
use crate::io::format::costs::{self, Cost, Habit};
use crate::io::format::symbols::{Context, Gap, Tokens};

/// Gaps that were left off the ends of rows may not make a grid many times larger than its text.
const MOST_CELLS_A_BYTE: usize = 16;
/// The widest step from one cell to the next.
const MOST_PITCH: usize = 4;
/// So many symbols never stand in step by chance.
const MOST_BY_CHANCE: usize = 12;

pub(super) struct Shape<'a> {
    pub(super) tokens: Tokens<'a>,
    pub(super) cost: Cost,
    pub(super) habit: Option<&'static Habit>,
    /// Whether gaps at its edge were left out.
    pub(super) is_cropped: bool,
    /// Whether its only gaps are its last column.
    pub(super) has_closing_gap: bool,
}

/// The shapes of a table, the whole one first. There is none if it cannot have the width that is stated.
pub(super) fn shapes<'a>(
    rows: &[&'a str],
    form: Form,
    is_titled: bool,
    is_even: bool,
    context: Context<'_>,
) -> Result<Vec<Shape<'a>>, Fault<'a>> {
    let places = || {
        rows.iter().flat_map(|row| {
            within_walls(row).chars().enumerate().filter(|place| place.1 != ' ').map(|place| place.0)
        })
    };
    let (first, symbols) = if form.cut == Cut::Columns {
        (places().min().unwrap_or(0), places().take(MOST_BY_CHANCE).count())
    } else {
        (0, 0)
    };
    let is_in_step = |&pitch: &usize| {
        pitch == 1
            || form.cut == Cut::Columns && symbols > 0 && places().all(|place| (place - first) % pitch == 0)
    };
    let pitches: Vec<_> = (1..=MOST_PITCH).filter(is_in_step).collect();
    let mut shapes = Vec::new();
    // Bars at the start of every row are a wall.
    if form.cut == Cut::Sheet('|') && rows.iter().all(|row| row.starts_with('|')) {
        return Ok(shapes);
    }
    for &pitch in &pitches {
        let tokens = tokens(rows, form.cut, first % pitch, pitch, context)?;
        // It is chance if symbols stand in a wider step than this, or nearly all with one space between them.
        let groups = || rows.iter().take(64).flat_map(|row| within_walls(row).trim().split(' '));
        let is_sparse = form.cut == Cut::Columns
            && groups().count() > 8 + 8 * groups().filter(|group| group.chars().count() != 1).count();
        let is_chance = Some(&pitch) != pitches.last() || pitch == 1 && is_sparse;
        // With no gaps, another cut gives the same tokens.
        if is_chance && symbols == MOST_BY_CHANCE
            || form.cut == Cut::Columns && !tokens.spellings.contains(&"")
        {
            continue;
        }
        let is_padded = form.cols.is_some_and(|stated| stated > tokens.grid.cols()) && pitch > 1;
        let cost = costs::IN_STEP_BY_CHANCE.when(is_chance) * (symbols / 4) as Cost
            + costs::WIDE_STEP.when(pitch > 2 || is_padded);
        let edges = Edges { form, is_titled, is_even, rows, context };
        shapes
            .extend(edges.shapes(tokens).into_iter().map(|shape| Shape { cost: shape.cost + cost, ..shape }));
    }
    Ok(shapes)
}

/// The tokens of every `pitch`th place, with gaps where a row ends early.
fn tokens<'a>(
    rows: &[&'a str],
    cut: Cut,
    origin: usize,
    pitch: usize,
    context: Context<'_>,
) -> Result<Tokens<'a>, Fault<'a>> {
    let (mut cells, mut spellings, mut ends) = (Vec::new(), Vec::<&str>::new(), Vec::new());
    let mut by_byte = [None; 128];
    let mut number = |token: &'a str| {
        let mut find = || {
            let known = spellings.iter().position(|known| *known == token);
            // So many different tokens are no grid, which the first of them will show.
            u8::try_from(known.unwrap_or(spellings.len()))
                .inspect(|_| spellings.extend(known.is_none().then_some(token)))
                .unwrap_or(u8::MAX)
        };
        match *token.as_bytes() {
            [byte] => *by_byte[usize::from(byte)].get_or_insert_with(find),
            _ => find(),
        }
    };
    let (frame, mut cols) = (context.rules.map_or(0, |rules| rules.frame()), 0);
    for (index, &row) in rows.iter().enumerate() {
        let (start, mut place) = (cells.len(), 0);
        cut.each_token(row, |token| {
            cells.extend((pitch == 1 || place % pitch == origin).then(|| number(token)));
            place += 1;
        });
        cols = cols.max(cells.len() - start);
        Fault::check_size(row, index + 1, cols.max(1), frame)?;
        ends.push(start..cells.len());
    }
    if cells.len() < rows.len() * cols {
        if rows.len() * cols > MOST_CELLS_A_BYTE * (cells.len() + rows.len()) + 4096 {
            return Err(Fault::new(rows[0], "the rows differ too much in length"));
        }
        let gap = number(&rows[0][..0]);
        let padded = |row: Range<usize>| cells[row].iter().copied().chain(std::iter::repeat(gap)).take(cols);
        cells = ends.into_iter().flat_map(padded).collect();
    }
    let gap = match cut {
        Cut::Columns => Gap::Space,
        Cut::Sheet(',') | Cut::Spaced => Gap::Own,
        _ => Gap::Field,
    };
    let grid =
        Grid::from_cells(rows.len(), cols, cells).map_err(|error| Fault::new(rows[0], error.to_string()))?;
    Ok(Tokens { grid, spellings, gap })
}

/// What says whether the empty rows and columns at a table's edges belong to it.
struct Edges<'r> {
    form: Form,
    /// Whether a title stands above it in a cell of the same sheet.
    is_titled: bool,
    /// Whether no row was trimmed.
    is_even: bool,
    rows: &'r [&'r str],
    context: Context<'r>,
}

impl Edges<'_> {
    /// Whether all rows but one would have lost equally many gaps. It is likelier that the one has gained cells.
    fn has_one_long_row(&self) -> bool {
        let mut lengths = Vec::from_iter(self.rows.iter().map(|row| self.form.cut.tokens(row).len()));
        lengths.sort_unstable();
        matches!(lengths[..], [least, _, .., most, longest] if least == most && most < longest)
    }

    fn shapes<'a>(&self, whole: Tokens<'a>) -> Vec<Shape<'a>> {
        let (Form { cut, .. }, grid) = (self.form, &whole.grid);
        let gap = whole.spellings.iter().position(|token| token.is_empty()).map(|gap| gap as u8);
        let filled = || grid.iter().filter(|cell| Some(*cell.1) != gap).map(|cell| cell.0);
        let plain =
            |tokens| Shape { tokens, cost: 0, habit: None, is_cropped: false, has_closing_gap: false };
        let Some(first) = filled().next().filter(|_| gap.is_some() && cut.has_gaps()) else {
            return Vec::from_iter(
                self.form.cols.is_none_or(|cols| cols == grid.cols()).then(|| plain(whole)),
            );
        };
        let (top, left, bottom, right) = filled()
            .fold((first.row, first.col, 0, 0), |(top, left, _, right), pos| {
                (top, left.min(pos.col), pos.row + 1, right.max(pos.col + 1))
            });
        let inner = || grid.iter_rows().take(bottom).skip(top).map(|row| &row[left..right]);
        let has_gap_within = inner().any(|row| row.iter().any(|&token| Some(token) == gap));
        // The spaces of a first row may be those of a header.
        let has_gap_before_cell = inner()
            .skip(usize::from(cut == Cut::Columns))
            .any(|row| row.windows(2).any(|pair| Some(pair[0]) == gap && Some(pair[1]) != gap));
        let is_given = self.context.legend.given("").is_some();
        // Rows that only end early have more likely lost cells.
        if !self.is_even && !is_given && (has_gap_within && !has_gap_before_cell || self.has_one_long_row()) {
            return Vec::new();
        }
        let is_walled = matches!(cut, Cut::Bars | Cut::Boxed) || self.rows[0].trim_start().starts_with('|');
        // We quote the last cell of a sheet whose empty edge would otherwise be left out.
        let is_vouched = self.rows[self.rows.len() - 1].ends_with('"')
            && self.rows.iter().flat_map(|row| row.matches('"')).nth(2).is_none();
        let is_fixed = is_walled || is_vouched || is_given && cut == Cut::Columns;

        let choices = |all: &[usize], is_free: bool| {
            let mut all = all[..if is_free && !is_fixed { all.len() } else { 1 }].to_vec();
            all.dedup();
            all
        };
        let (rows, cols) = (grid.rows(), grid.cols());
        let tops = choices(&[0, top], self.form.rows.is_none());
        let bottoms = choices(&[rows, rows.min(bottom + 1), bottom], self.form.rows.is_none());
        let rights = choices(&[cols, right.max(cols - 1), right], self.form.cols.is_none());
        let mut shapes = Vec::new();
        for from in tops
            .iter()
            .flat_map(|&row| choices(&[0, left], true).into_iter().map(move |col| Pos::new(row, col)))
        {
            for to in bottoms.iter().flat_map(|&row| rights.iter().map(move |&col| Pos::new(row, col))) {
                let to =
                    Pos::new(to.row, self.form.cols.map_or(to.col, |stated| from.col.saturating_add(stated)));
                let is_trimmed_alike = !self.is_even || cut == Cut::Columns && right == cols;
                if to.col < right
                    || to.col < cols && is_walled && self.form.rows == self.form.cols && cut != Cut::Columns
                    || to.col > cols && (!is_trimmed_alike || to.col - cols > 2)
                {
                    continue;
                }
                let is_stated = self.form.cols.is_some();
                let is_indent = cut == Cut::Columns && left > usize::from(self.is_even) && !is_fixed;
                let is_margin = !has_gap_within && cut.may_be_trimmed() && !is_fixed && !is_stated;
                let is_padding = from.col > 0 && is_indent || from.row > 0 && self.is_titled;
                let is_cropped = from.col > 0 && !is_indent
                    || from.row > 0 && !self.is_titled
                    || to.row < rows
                    || to.col < cols && !is_stated;
                let keeps_margin = from.col == 0 && is_indent && to.col < cols + usize::from(!is_stated)
                    || is_margin && (from.col < left || to.col > right);
                let keeps_heading = from.row < top && self.is_titled;
                let habit = [
                    (is_cropped, costs::EDGE_LEFT_OUT),
                    (keeps_margin || keeps_heading, costs::MARGIN_AS_CELLS),
                    (is_padding, costs::MARGIN_AS_PADDING),
                    ((to.row > bottom || to.col > right) && !is_stated && !is_walled, costs::EMPTY_EDGE),
                ];
                let habit = habit.into_iter().find(|known| known.0).map(|known| known.1);
                let cost = habit.map_or(0, |habit| habit.cost)
                    + costs::SOME_ROWS_TRIMMED.when(self.is_even && to.col > cols)
                    + costs::MARGIN_AS_CELLS.when(keeps_heading || keeps_margin && cut != Cut::Columns);
                let is_cropped = is_cropped || is_padding;
                let has_closing_gap =
                    !has_gap_within && left == 0 && to.col == right + 1 && matches!(cut, Cut::Sheet(_));
                // Only a grid that is small enough to solve can be shown to be better without its edge.
                if !is_cropped || is_padding || grid.cells().len() <= super::MOST_CELLS_SOLVED {
                    shapes.push(Shape {
                        tokens: cropped(&whole, from, to),
                        cost,
                        habit,
                        is_cropped,
                        has_closing_gap,
                    });
                }
            }
        }
        shapes
    }
}

/// The tokens from one place up to another, which may lie past the last column.
pub(super) fn cropped<'a>(whole: &Tokens<'a>, from: Pos, to: Pos) -> Tokens<'a> {
    let (mut spellings, mut numbers) = (Vec::new(), [None; 257]);
    let gap = whole.spellings.iter().position(|token| token.is_empty()).unwrap_or(256);
    let grid = Grid::from_fn(to.row - from.row, to.col - from.col, |pos| {
        let token = whole
            .grid
            .get(Pos::new(from.row + pos.row, from.col + pos.col))
            .map_or(gap, |&token| token.into());
        *numbers[token].get_or_insert_with(|| {
            spellings.push(whole.spellings.get(token).copied().unwrap_or(&whole.spellings[0][..0]));
            (spellings.len() - 1) as u8
        })
    });
    Tokens { grid, spellings, gap: whole.gap }
}
