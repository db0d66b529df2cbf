//! Impossible Logic Puzzles, each of which fails just one of the checks that a solution needs.
//!
//! Solutions decide one cell from each clue, and differ in what they then check. One kind keeps cells to 0 and 1,
//! and compares the clues with its picture: a single wrong clue fails one of its checks. The other kind lets a cell
//! take any value, even off the grid, and checks the values: a single stray cell fails one of those. Both go
//! wherever a loop can start late or stop early. The seed chooses only the sides, and the cells that do not matter.

use super::Problem;
use super::case::{Case, scatter};
use super::suite::Plan;
use crate::base::model::Places;
use crate::base::random::Random;
use crate::base::{Grid, Pos};

/// A row or a column of the clues, frame included.
#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
enum Line {
    First,
    Second,
    Third,
    /// Further in than the shorter side is long, so that a loop to the wrong side misses it.
    Inner,
    ThirdLast,
    SecondLast,
    Last,
}

use Line::{First, Inner, Last, Second, SecondLast, Third, ThirdLast};

impl Line {
    fn index(self, side: usize) -> usize {
        match self {
            First => 0,
            Second => 1,
            Third => 2,
            Inner => side.saturating_sub(3),
            ThirdLast => side - 1,
            SecondLast => side,
            Last => side + 1,
        }
    }
}

#[derive(Clone, Copy)]
enum Flaw {
    /// This much is added to one clue.
    Clue(i8),
    /// The clues add up if the cell that this clue decides, the last of its block, has this value.
    Cell(i8),
    /// They add up if the first cell of this clue's block is filled. That is for solutions that work backwards.
    CellBefore,
}

/// A flaw at the clue in a row and a column.
type Trap = (Flaw, Line, Line);

fn traps(flaws: &[Flaw], rows: &[Line], cols: &[Line]) -> Vec<Trap> {
    let places = Places::new(0..rows.len(), 0..cols.len());
    places.flat_map(|at| flaws.iter().map(move |&flaw| (flaw, rows[at.row], cols[at.col]))).collect()
}

pub(super) fn impossible_puzzles(random: &mut Random, (most_rows, most_cols): (usize, usize)) -> Vec<Plan> {
    use Flaw::{Cell, CellBefore, Clue};

    let (clues, cells) = ([Clue(1), Clue(-1)], [Cell(2), Cell(-1)]);
    let (edges, on_grid, off_grid) =
        ([Last, SecondLast, Inner, Second, First], [First, Inner, ThirdLast], [SecondLast, Last]);
    let wide = [
        traps(&clues, &edges, &edges),
        traps(&clues, &[Third, ThirdLast], &[Inner]),
        traps(&clues, &[Inner], &[Third, ThirdLast]),
        traps(&clues, &[ThirdLast], &off_grid),
        traps(&clues, &off_grid, &[ThirdLast]),
        traps(&cells, &on_grid, &on_grid),
        traps(&cells, &[Second], &[Inner]),
        traps(&cells, &[Inner], &[Second]),
        traps(&[Cell(1)], &on_grid, &off_grid),
        traps(&[Cell(1)], &off_grid, &[First, Inner, ThirdLast, SecondLast, Last]),
        traps(&[Cell(-1)], &[Inner], &off_grid),
        traps(&[Cell(-1)], &off_grid, &[Inner]),
        traps(&[CellBefore], &[First, Second], &[Inner]),
        traps(&[CellBefore], &[Inner], &[First, Second]),
        // For a solution that looks for just 2 and -1, or that makes a bool of what is left.
        traps(&[Cell(3), Cell(-2), Clue(2), Clue(-2)], &[Inner], &[Inner]),
    ];
    let tall = [
        traps(&clues, &[Inner], &[Inner, SecondLast, Last]),
        traps(&clues, &[First, SecondLast, Last], &[Inner]),
        traps(&cells, &[Inner], &[Inner]),
        traps(&[Cell(1)], &[Inner], &off_grid),
        traps(&[Cell(1)], &off_grid, &[Inner]),
    ];
    let short = 6 + random.below(4);
    let long = short + 8 + random.below(8);
    let last = traps(&[Clue(1)], &[Last], &[Last]);
    let shapes = [
        ("", short, long, wide.concat()),
        ("tall-", long, short, tall.concat()),
        ("one-cell-", 1, 1, [last.clone(), traps(&[Cell(2)], &[First], &[First])].concat()),
        ("single-row-", 1, long, [last.clone(), traps(&[Clue(1)], &[SecondLast], &edges)].concat()),
        ("single-column-", long, 1, [last.clone(), traps(&[Clue(1)], &edges, &[SecondLast])].concat()),
        ("largest-", most_rows, most_cols, [last, traps(&cells, &[Inner], &[Inner])].concat()),
    ];
    let mut plans = Vec::new();
    for (shape, rows, cols, traps) in shapes {
        let (rows, cols) = (rows.min(most_rows), cols.min(most_cols));
        for (flaw, row, col) in traps {
            let at = Pos::new(row.index(rows), col.index(cols));
            // A corner's clue counts one cell, and is never negative.
            let is_corner = [0, rows - 1].contains(&at.row) && [0, cols - 1].contains(&at.col);
            if matches!(flaw, Cell(..0)) && is_corner {
                continue;
            }
            let what = match flaw {
                Clue(1..) => "clue-too-high",
                Clue(_) => "clue-too-low",
                Cell(1) | CellBefore => "cell-off-the-grid",
                Cell(2..) => "cell-above-one",
                Cell(_) => "cell-below-zero",
            };
            let name = format!("{shape}{what}-in-{row}-row-{col}-column");
            plans.push(Plan::new(name, move |random| flaw.draw(random, rows, cols, at)));
        }
    }
    plans.push(Plan::new("two-wrong-clues-that-cancel", move |random| {
        let (rows, cols) = (short.min(most_rows), long.min(most_cols));
        let mut case = Clue(-1).draw(random, rows, cols, Pos::new(rows + 1, cols + 1));
        case.fields[0][Pos::new(rows + 1, cols)].offset = 1;
        case
    }));
    plans.push(Plan::new("largest-all-nines", move |_| {
        let nines =
            Grid::filled(most_rows + 2, most_cols + 2, super::case::Cell { filled: false, offset: 9 });
        Case { problem: Problem::LogicPuzzle, fields: vec![nines] }
    }));
    plans
}

impl Flaw {
    /// A random picture with this flaw at the clue `at`.
    fn draw(self, random: &mut Random, rows: usize, cols: usize, at: Pos) -> Case {
        let mut case = Case::new(Problem::LogicPuzzle, [scatter(random, rows, cols, 50)]);
        let field = &mut case.fields[0];
        // The clues within `reach` of a place, which may itself be beyond them.
        let around = |(row, col): (isize, isize), reach: isize| {
            let span = |middle: isize, side: usize| {
                (middle - reach).max(0) as usize..((middle + reach + 1).max(0) as usize).min(side + 2)
            };
            Places::new(span(row, rows), span(col, cols))
        };
        let is_cell = |pos: &Pos| (1..=rows).contains(&pos.row) && (1..=cols).contains(&pos.col);
        let (row, col) = (at.row.cast_signed(), at.col.cast_signed());
        let (stray, value) = match self {
            Self::Cell(value) => ((row + 1, col + 1), value),
            Self::CellBefore => ((row - 1, col - 1), 1),
            Self::Clue(offset) => {
                // Whichever corner a solution starts from, this clue decides a corner of its block. For an error of
                // one, that cell cannot make up for it; for an error of two, the cell seems the opposite of what it is.
                let corners_are_filled = matches!(offset, 1 | -2);
                let is_alone = around((row, col), 1).filter(is_cell).count() == 1;
                for near in around((row, col), 1).filter(is_cell) {
                    let is_corner = near.row != at.row && near.col != at.col;
                    field[near].filled = is_alone || is_corner == corners_are_filled;
                }
                // On a grid too small for that pattern, a clue of 0 cannot be lowered.
                let count = around((row, col), 1).filter(|&near| field[near].filled).count();
                field[at].offset = if offset < -(count as i8) { 1 } else { offset };
                return case;
            }
        };
        // The cells that share a clue with the stray one keep every such clue from 0 to 9.
        for near in around(stray, 2).filter(is_cell) {
            field[near].filled = value < 0 && around(stray, 0).all(|stray| stray != near);
        }
        around(stray, 1).for_each(|near| field[near].offset = value);
        case
    }
}
