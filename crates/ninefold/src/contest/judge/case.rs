//! A test input as a value that can be cut down and still obey its statement.

use std::io::Write;

use super::{Checker, Problem};
use crate::base::random::Random;
use crate::base::{Grid, Layout, Pos, Result, Rules};
use crate::engine::count;
use crate::io::format::Reader;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) filled: bool,
    /// In Logic Puzzle, what is added to the true count to give the clue here.
    pub(super) offset: i8,
}

impl Cell {
    pub(super) fn is_bare(self) -> bool {
        self == Self::default()
    }
}

/// A field of mines, or a Logic Puzzle with its frame. A clue with an offset, or a filled cell on the frame, makes the puzzle
/// impossible, and whatever is cut from a puzzle that has neither leaves it solvable.
pub(super) type Field = Grid<Cell>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Case {
    pub(super) problem: Problem,
    /// At least one, and just one unless the problem has many.
    pub(super) fields: Vec<Field>,
}

pub(super) fn scatter(random: &mut Random, rows: usize, cols: usize, percent: usize) -> Layout {
    Grid::from_fn(rows, cols, |_| random.below(100) < percent)
}

impl Case {
    /// The input that has these mines, or whose answer is this picture.
    pub(super) fn new(problem: Problem, layouts: impl IntoIterator<Item = Layout>) -> Self {
        let frame = problem.frame();
        let field = |layout: Layout| {
            Grid::from_fn(layout.rows() + 2 * frame, layout.cols() + 2 * frame, |pos| {
                let inside = Pos::new(pos.row.wrapping_sub(frame), pos.col.wrapping_sub(frame));
                Cell { filled: layout.get(inside) == Some(&true), offset: 0 }
            })
        };
        Self { problem, fields: layouts.into_iter().map(field).collect() }
    }

    /// The rows and columns that a field's header states.
    pub(super) fn sides(&self, field: &Field) -> (usize, usize) {
        (field.rows() - 2 * self.problem.frame(), field.cols() - 2 * self.problem.frame())
    }

    /// The same Logic Puzzle as bare clues, with no picture behind them.
    pub(super) fn as_clues(&self) -> Self {
        let bare = |field| clues(field).map(|&clue| Cell { filled: false, offset: clue as i8 });
        Self { problem: self.problem, fields: self.fields.iter().map(bare).collect() }
    }

    pub(super) fn input(&self) -> Vec<u8> {
        let (mut text, [filled, empty]) = (Vec::new(), self.problem.symbols());
        for field in &self.fields {
            let (rows, cols) = self.sides(field);
            // Writing to a vector cannot fail.
            let _ = writeln!(text, "{rows} {cols}");
            if self.problem == Problem::LogicPuzzle {
                for row in clues(field).iter_rows() {
                    text.extend(row.iter().flat_map(|clue| [b'0' + clue, b' ']));
                    text.pop();
                    text.push(b'\n');
                }
            } else {
                for row in field.iter_rows() {
                    text.extend(row.iter().map(|cell| if cell.filled { filled } else { empty }));
                    text.push(b'\n');
                }
            }
        }
        if self.problem.has_many_fields() {
            text.extend(b"0 0\n");
        }
        text
    }
}

fn clues(field: &Field) -> Grid<u8> {
    let counts = count(&field.map(|cell| cell.filled), Rules::Mosaic);
    Grid::from_fn(field.rows(), field.cols(), |pos| {
        counts[pos].unwrap_or(0).saturating_add_signed(field[pos].offset).min(9)
    })
}

pub(super) fn answer(problem: Problem, input: &[u8]) -> Result<Checker> {
    Checker::new(&mut Reader::new(input).with_format(problem.format()), None)
}
