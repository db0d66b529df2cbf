//! Making puzzles and boards.

use ninefold::generate::{BoardRequest, PuzzleRequest};
use ninefold::{Difficulty, Error, Layout, Rules};
use ninefold_picture::{Picture, Sampling};
use pyo3::prelude::*;

use crate::fault::{Result, notes};
use crate::grid::{Array, Cell, Cells, grid, numbers, pos};
use crate::record::Record;
use crate::work::{Limits, work};

#[derive(FromPyObject)]
pub(crate) enum Source<'py> {
    File(pyo3::pybacked::PyBackedBytes),
    Layout(Cells<'py>),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Scaling {
    rows: Option<usize>,
    cols: Option<usize>,
    method: String,
    threshold: Option<u8>,
    invert: bool,
}

/// A picture as cells, and the notes on what they lose.
#[pyfunction]
pub(crate) fn sample<'py>(
    py: Python<'py>,
    source: Source<'py>,
    how: Scaling,
) -> Result<(Array<'py, i8>, String)> {
    let (picture, mut remarks) = match source {
        Source::File(bytes) => work(py, Limits::default(), |_| Ok(Picture::read(&bytes[..])?))?,
        Source::Layout(layout) => (Picture::from_layout(&grid(&layout)?), Vec::new()),
    };
    let mut sampling = Sampling::default().with_method(how.method.parse()?);
    sampling = how.threshold.into_iter().fold(sampling, Sampling::with_threshold);
    if let Some(cols) = how.cols {
        sampling = sampling.with_size(how.rows.unwrap_or(picture.rows_for(cols)), cols);
    }
    if how.invert {
        sampling = sampling.inverted();
    }
    let (layout, loss) =
        work(py, Limits::default(), |_| Ok((picture.to_layout(&sampling)?, picture.loss(&sampling)?)))?;
    remarks.extend(loss);
    Ok((numbers(py, &layout)?, notes(&remarks)))
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct PuzzleOrder<'py> {
    rules: String,
    shape: (usize, usize),
    picture: Option<Cells<'py>>,
    level: Option<String>,
    difficulty: Option<f64>,
    mines: Option<usize>,
    exact: bool,
}

#[pyfunction]
pub(crate) fn generate_puzzle(
    py: Python<'_>,
    order: PuzzleOrder<'_>,
    seed: u64,
    limits: Limits,
) -> Result<Record> {
    let (rules, picture): (Rules, Option<Layout>) =
        (order.rules.parse()?, order.picture.as_ref().map(grid).transpose()?);
    let mut request = match picture {
        Some(picture) => PuzzleRequest::from_picture(rules, picture),
        None => PuzzleRequest::new(rules, order.shape.0, order.shape.1),
    };
    request = request.with_total(order.mines).with_exact(order.exact);
    if let Some(level) = order.level {
        request = request.with_level(level.parse()?);
    }
    if let Some(difficulty) = order.difficulty {
        request = request.with_difficulty(Difficulty::new(difficulty)?);
    }
    let (record, miss) = work(py, limits, |budget| Ok(request.record(seed, budget)?))?;
    Ok(miss.map_or(Ok(Record(record)), Err)?)
}

#[derive(FromPyObject)]
pub(crate) enum Size {
    Preset(String),
    Shape(usize, usize),
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct BoardOrder {
    size: Size,
    mines: Option<usize>,
    deal: String,
    start: Option<Cell>,
    level: Option<String>,
}

#[pyfunction]
pub(crate) fn generate_board(py: Python<'_>, order: BoardOrder, seed: u64, limits: Limits) -> Result<Record> {
    let mut request = match (order.size, order.mines) {
        (Size::Shape(rows, cols), Some(mines)) => BoardRequest::new(rows, cols, mines),
        (Size::Shape(..), None) => Err(Error::Invalid("a board of a given size needs mines=".into()))?,
        (Size::Preset(name), _) => name.parse()?,
    };
    request = order.mines.into_iter().fold(request.with_deal(order.deal.parse()?), BoardRequest::with_mines);
    request = order.start.map(pos).into_iter().fold(request, BoardRequest::with_start);
    if let Some(level) = order.level {
        request = request.with_level(level.parse()?);
    }
    work(py, limits, |budget| Ok(Record(request.record(seed, budget)?)))
}
