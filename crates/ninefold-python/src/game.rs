//! A game in play.

use ninefold::{GameStatus, Pos};
use ninefold_picture::Figure;
use pyo3::prelude::*;

use crate::fault::{Fault, Result};
use crate::grid::{Array, Cell, array, cell, cells, numbers, pos};
use crate::record::Record;

#[pyclass(module = "ninefold._native")]
pub(crate) struct Game(pub(crate) ninefold::Game);

fn opened(outcome: ninefold::Result<&[Pos]>, at: Cell) -> Result<Vec<Cell>> {
    outcome.map(cells).map_err(|error| Fault::at(error, Some(pos(at))))
}

#[pymethods]
impl Game {
    #[staticmethod]
    fn of(record: &Record) -> Result<Self> {
        Ok(Self(record.0.to_game()?))
    }

    fn open(&mut self, at: Cell) -> Result<Vec<Cell>> {
        opened(self.0.open(pos(at)), at)
    }

    fn chord(&mut self, at: Cell) -> Result<Vec<Cell>> {
        opened(self.0.chord(pos(at)), at)
    }

    fn flag(&mut self, at: Cell) -> Result<bool> {
        self.0.flag(pos(at)).map_err(|error| Fault::at(error, Some(pos(at))))
    }

    fn undo(&mut self) -> bool {
        self.0.undo()
    }

    fn status(&self) -> &'static str {
        self.0.status().name()
    }

    fn clues<'py>(&self, py: Python<'py>) -> Result<Array<'py, i8>> {
        numbers(py, self.0.clues())
    }

    fn flags<'py>(&self, py: Python<'py>) -> Result<Array<'py, bool>> {
        array(py, &self.0.flags().map(Option::is_some))
    }

    fn mines_left(&self) -> isize {
        self.0.mines_left()
    }

    fn start(&self) -> Option<Cell> {
        self.0.start().map(cell)
    }

    fn clicks(&self) -> Vec<Cell> {
        cells(self.0.clicks())
    }

    fn position(&self) -> Result<Record> {
        Ok(Record(self.0.position()?.into()))
    }

    fn flagged_position(&self) -> Result<Record> {
        Ok(Record(self.0.flagged_position()?.into()))
    }

    fn record(&self) -> Record {
        Record((&self.0).into())
    }

    fn svg(&self) -> Result<String> {
        let mine = if let GameStatus::Lost(mine) = self.0.status() { Some(mine) } else { None };
        let seen = self.0.flagged_position()?;
        Ok(Figure::hint(&seen, &[]).with_highlights(mine.as_slice()).to_svg(&ninefold::Budget::default())?)
    }
}
