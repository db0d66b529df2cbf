//! What questions are asked about: a puzzle, a layout, a board or a game, all as the library's record.

use ninefold::{ErrorKind, Puzzle, format};
use ninefold_picture::Figure;
use pyo3::prelude::*;

use crate::fault::{Fault, Result};
use crate::grid::{Array, Cell, Cells, array, grid, numbers, pos};
use crate::work::{Limits, work};

#[pyclass(frozen, module = "ninefold._native")]
pub(crate) struct Record(pub(crate) format::Record);

impl Record {
    fn puzzle(&self) -> Result<&Puzzle> {
        Ok(self.0.puzzle.as_ref().ok_or(ninefold::Error::Internal("a record has lost its clues"))?)
    }
}

#[pymethods]
impl Record {
    #[staticmethod]
    fn of_puzzle(
        rules: &str,
        clues: Cells<'_>,
        marks: Option<Cells<'_>>,
        mines: Option<usize>,
    ) -> Result<Self> {
        let puzzle = Puzzle::new(rules.parse()?, grid(&clues)?)?.with_total(mines);
        let marks = marks.as_ref().map(grid).transpose()?;
        Ok(Self(marks.into_iter().try_fold(puzzle, Puzzle::with_marks)?.into()))
    }

    #[staticmethod]
    fn of_layout(layout: Cells<'_>) -> Result<Self> {
        Ok(Self(grid::<bool>(&layout)?.into()))
    }

    #[staticmethod]
    fn of_json(py: Python<'_>, text: &str) -> Result<Self> {
        let parsed = || serde_json::from_str(text).and_then(serde_json::from_value);
        work(py, Limits::default(), |_| {
            parsed().map(Self).map_err(|error| Fault::new(ErrorKind::Malformed, error))
        })
    }

    /// Its layout as a board that is yet to be played from `start`.
    fn starting_at(&self, start: Cell) -> Result<Self> {
        let mut record = self.0.clone();
        (record.puzzle, record.start, record.actions) = (None, Some(pos(start)), None);
        let is_off = record.layout.is_some().then_some(pos(start));
        record.to_board().map_err(|error| Fault::at(error, is_off))?;
        Ok(Self(record))
    }

    /// Its puzzle alone, without what a picture leaves in doubt; or else what a player sees of its board.
    fn position(&self) -> Result<Self> {
        Ok(Self(self.0.known()?.into()))
    }

    fn rules(&self) -> Result<&'static str> {
        Ok(self.puzzle()?.rules().name())
    }

    fn clues<'py>(&self, py: Python<'py>) -> Result<Array<'py, i8>> {
        numbers(py, self.puzzle()?.clues())
    }

    fn marks<'py>(&self, py: Python<'py>) -> Result<Array<'py, i8>> {
        numbers(py, self.puzzle()?.marks())
    }

    fn mines(&self) -> Result<Option<usize>> {
        Ok(self.puzzle()?.total())
    }

    fn layout<'py>(&self, py: Python<'py>) -> Result<Option<Array<'py, bool>>> {
        self.0.layout.as_ref().map(|layout| array(py, layout)).transpose()
    }

    fn json(&self) -> Result<String> {
        serde_json::to_string(&self.0).map_err(|error| Fault::new(ErrorKind::Internal, error))
    }

    /// The cells of its grid.
    fn size(&self) -> usize {
        let layout = self.0.layout.as_ref().map(|layout| layout.cells().len());
        layout.or(self.0.puzzle.as_ref().map(|puzzle| puzzle.rows() * puzzle.cols())).unwrap_or(0)
    }

    fn svg(&self, py: Python<'_>) -> Result<String> {
        work(py, Limits::default(), |budget| {
            let figure = match &self.0.puzzle {
                Some(puzzle) => Figure::puzzle(puzzle),
                None => {
                    Figure::layout(&self.0.clone().into_layout()?).with_highlights(self.0.start.as_slice())
                }
            };
            Ok(figure.to_svg(budget)?)
        })
    }
}
