//! Grids to and from arrays. Those that come in are `int8` and were checked, with −1 for "none".

use ninefold::{Error, Grid, Pos, Rules, Symbol};
use numpy::{Element, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::fault::{Fault, Result};
use crate::work::{Limits, work};

pub(crate) type Cell = (usize, usize);
pub(crate) type Cells<'py> = PyReadonlyArray2<'py, i8>;
pub(crate) type Array<'py, T> = Bound<'py, PyArray2<T>>;

pub(crate) fn pos((row, col): Cell) -> Pos {
    Pos::new(row, col)
}

pub(crate) fn cell(pos: Pos) -> Cell {
    (pos.row, pos.col)
}

pub(crate) fn cells(places: &[Pos]) -> Vec<Cell> {
    places.iter().copied().map(cell).collect()
}

/// A value of a layout, of clues or of marks, as a number in an array.
pub(crate) trait Number: Symbol {
    fn from_number(number: i8) -> Self;
    fn number(self) -> i8;
}

impl Number for bool {
    fn from_number(number: i8) -> Self {
        number != 0
    }

    fn number(self) -> i8 {
        self.into()
    }
}

impl Number for Option<u8> {
    fn from_number(number: i8) -> Self {
        number.try_into().ok()
    }

    fn number(self) -> i8 {
        self.map_or(-1, u8::cast_signed)
    }
}

impl Number for Option<bool> {
    fn from_number(number: i8) -> Self {
        (number >= 0).then_some(number > 0)
    }

    fn number(self) -> i8 {
        self.map_or(-1, i8::from)
    }
}

pub(crate) fn grid<T: Number>(array: &Cells<'_>) -> Result<Grid<T>> {
    let view = array.as_array();
    let (cells, _) = view.as_standard_layout().mapv(T::from_number).into_raw_vec_and_offset();
    Ok(Grid::from_cells(view.nrows(), view.ncols(), cells)?)
}

/// On a game's small arrays, NumPy's `min` and `max` would add a quarter to the time of its odds.
#[pyfunction]
pub(crate) fn all_within(cells: Cells<'_>, least: i8, most: i8) -> bool {
    // What lies below the least wraps round to far above it, so one vectorised maximum does.
    let above = |number: i8| number.wrapping_sub(least).cast_unsigned();
    cells.as_array().fold(0, |highest, &number| highest.max(above(number))) <= above(most)
}

pub(crate) fn array<'py, T: Element + Copy>(py: Python<'py>, grid: &Grid<T>) -> Result<Array<'py, T>> {
    Ok(PyArray1::from_slice(py, grid.cells()).reshape([grid.rows(), grid.cols()])?)
}

pub(crate) fn numbers<'py, T: Number>(py: Python<'py>, grid: &Grid<T>) -> Result<Array<'py, i8>> {
    array(py, &grid.map(|value| value.number()))
}

/// Rows of text as the array of a `layout`, of `clues` or of `marks`.
#[pyfunction]
pub(crate) fn parse<'py>(py: Python<'py>, rows: Vec<String>, what: &str) -> Result<Array<'py, i8>> {
    match what {
        "clues" => numbers(py, &from_rows::<Option<u8>>(&rows)?),
        "marks" => numbers(py, &from_rows::<Option<bool>>(&rows)?),
        _ => numbers(py, &from_rows::<bool>(&rows)?),
    }
}

fn from_rows<T: Symbol>(rows: &[String]) -> Result<Grid<T>> {
    // The library gives the place in words alone.
    let first_fault = |(row, text): (usize, &String)| {
        let unknown = text.chars().position(|symbol| Grid::<T>::from_rows([symbol.to_string()]).is_err());
        let ragged = (text.len() != rows[0].len()).then(|| text.len().min(rows[0].len()));
        Some(Pos::new(row, unknown.or(ragged)?))
    };
    Grid::from_rows(rows).map_err(|error| Fault::at(error, rows.iter().enumerate().find_map(first_fault)))
}

/// Reads the layout in place, so it must be contiguous.
#[pyfunction]
pub(crate) fn count<'py>(
    py: Python<'py>,
    layout: PyReadonlyArray2<'py, u8>,
    rules: &str,
) -> Result<Array<'py, i8>> {
    let (rules, rows, cols): (Rules, _, _) = (rules.parse()?, layout.shape()[0], layout.shape()[1]);
    let shape = (rows + 2 * rules.frame(), cols + 2 * rules.frame());
    // Through Python, so that a lack of memory is an exception. Counting writes every clue, so none is cleared first.
    let blank = if layout.is_empty() { "zeros" } else { "empty" };
    let clues = py.import("numpy")?.call_method1(blank, (shape, "int8"))?;
    let clues = clues.cast_into::<PyArray2<i8>>().map_err(PyErr::from)?;
    if !layout.is_empty() {
        let mut writable = clues.readwrite();
        let arrays = layout.as_slice().ok().zip(writable.as_slice_mut().ok());
        let (cells, out) = arrays.ok_or(Error::Internal("an array is not contiguous"))?;
        work(py, Limits::default(), |_| Ok(ninefold::count_into(cells, cols, rules, out)?))?;
    }
    Ok(clues)
}
