//! The one rectangular container, and places in it.

use std::fmt;
use std::ops::{Index, IndexMut, Range};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::{Error, Result};

/// Which cells are filled: a picture, a solution or a field of mines.
pub type Layout = Grid<bool>;
/// The numbers of a puzzle, `None` where none stands.
pub type Clues = Grid<Option<u8>>;
/// What is known of each cell: filled, empty, or `None` for undecided.
pub type Marks = Grid<Option<bool>>;

/// A place in a grid, counted from 0 at the top left. It displays as people count: `r1c1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "readonly [number, number]"))]
pub struct Pos {
    /// Rows above this one.
    pub row: usize,
    /// Columns to the left of this one.
    pub col: usize,
}

impl Pos {
    /// The place in that row and column.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row.saturating_add(1), self.col.saturating_add(1))
    }
}

/// `[row, column]`.
impl Serialize for Pos {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row, self.col].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Pos {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <[usize; 2]>::deserialize(deserializer).map(|[row, col]| Self { row, col })
    }
}

/// A rectangle of values, stored row by row.
///
/// Indexing by a [`Pos`] outside the grid panics, as a slice does; [`Grid::get`] does not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Rows", type = "readonly string[]", concrete(T = bool), bound = ""))]
pub struct Grid<T> {
    rows: usize,
    cols: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid of `cells`, given row by row.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless there are `rows * cols` of them.
    pub fn from_cells(rows: usize, cols: usize, cells: Vec<T>) -> Result<Self> {
        if rows.checked_mul(cols) != Some(cells.len()) {
            let found = cells.len();
            return Err(Error::Invalid(format!("{found} cells do not make {rows} rows of {cols}")));
        }
        Ok(Self { rows, cols, cells })
    }

    /// A grid whose every cell is `cell(place)`, called row by row.
    pub fn from_fn(rows: usize, cols: usize, mut cell: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(rows.saturating_mul(cols));
        // A row has a known length, so it is written without a check for each cell.
        (0..rows).for_each(|row| cells.extend((0..cols).map(|col| cell(Pos { row, col }))));
        Self { rows, cols, cells }
    }

    pub(crate) fn filled(rows: usize, cols: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self { rows, cols, cells: vec![value; rows * cols] }
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The value at `pos`, if that is on the grid.
    pub fn get(&self, pos: Pos) -> Option<&T> {
        (pos.row < self.rows && pos.col < self.cols).then(|| &self.cells[pos.row * self.cols + pos.col])
    }

    /// All values, row by row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Each row in turn.
    pub fn iter_rows(&self) -> impl ExactSizeIterator<Item = &[T]> {
        (0..self.rows).map(|row| self.row(row))
    }

    pub(crate) fn row(&self, row: usize) -> &[T] {
        &self.cells[row * self.cols..][..self.cols]
    }

    /// Each place with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> {
        Places::new(0..self.rows, 0..self.cols).zip(&self.cells)
    }

    /// The places of the values that pass a test, row by row.
    pub(crate) fn places_where(&self, mut test: impl FnMut(&T) -> bool) -> impl Iterator<Item = Pos> {
        let passing = self.cells.iter().enumerate().filter(move |(_, value)| test(value));
        passing.map(|(index, _)| Pos { row: index / self.cols, col: index % self.cols })
    }

    /// A grid of the same size with each value changed.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { rows: self.rows, cols: self.cols, cells: self.cells.iter().map(change).collect() }
    }

    /// The places where `other` has another value, or none.
    pub fn differences(&self, other: &Self) -> Vec<Pos>
    where
        T: PartialEq,
    {
        self.iter().filter(|&(pos, value)| other.get(pos) != Some(value)).map(|(pos, _)| pos).collect()
    }

    /// The places on the grid in the 3×3 block around `pos`, itself included.
    pub fn block(&self, pos: Pos) -> impl Iterator<Item = Pos> + use<T> {
        let span = |at: usize, side: usize| at.saturating_sub(1)..(at + 2).min(side);
        Places::new(span(pos.row, self.rows), span(pos.col, self.cols))
    }
}

impl Layout {
    /// How many cells are filled.
    pub fn total(&self) -> usize {
        self.cells.iter().filter(|&&filled| filled).count()
    }
}

/// The places of a rectangle, row by row. With `flat_map`, each of their many uses would compile to far more code.
#[derive(Clone)]
pub(crate) struct Places {
    next: Pos,
    cols: Range<usize>,
    end_row: usize,
}

impl Places {
    #[inline]
    pub(crate) fn new(rows: Range<usize>, cols: Range<usize>) -> Self {
        Self {
            next: Pos::new(rows.start, cols.start),
            end_row: if cols.is_empty() { 0 } else { rows.end },
            cols,
        }
    }
}

impl Iterator for Places {
    type Item = Pos;

    #[inline]
    fn next(&mut self) -> Option<Pos> {
        let Pos { row, col } = self.next;
        if row >= self.end_row {
            return None;
        }
        self.next =
            if col + 1 < self.cols.end { Pos::new(row, col + 1) } else { Pos::new(row + 1, self.cols.start) };
        Some(Pos { row, col })
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: Pos) -> &T {
        assert!(pos.col < self.cols, "{pos} is off the grid");
        &self.cells[pos.row * self.cols + pos.col]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        assert!(pos.col < self.cols, "{pos} is off the grid");
        &mut self.cells[pos.row * self.cols + pos.col]
    }
}
