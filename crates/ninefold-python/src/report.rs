//! An answer of any type. It is worded, serialised or drawn only when Python asks.

use std::any::Any;

use ninefold::format::{self, Id};
use ninefold::report::{self, Answer, Chances, Screen};
use ninefold::{Odds, Pos};
use ninefold_picture::Figure;
use pyo3::prelude::*;

use crate::fault::Result;
use crate::grid::{Array, Cell, array, cells};
use crate::work::{Limits, work};

trait Shown: Any + Send + Sync {
    fn json(&self) -> String;
    fn heading(&self) -> String;
    fn text(&self) -> String;
    fn figure(&self) -> Option<Figure>;
}

struct Held<T> {
    id: Option<Id>,
    doubtful: Option<Vec<Pos>>,
    report: report::Report<T>,
    draw: fn(&T) -> Option<Figure>,
}

impl<T: Answer> Held<T> {
    fn doubted(&self) -> report::Doubted<'_, report::Report<T>> {
        report::Doubted::new(&self.report, self.doubtful.as_deref())
    }
}

impl<T: Answer + Send + Sync + 'static> Shown for Held<T> {
    fn json(&self) -> String {
        report::to_json(self.id.as_ref(), &self.doubted())
    }

    fn heading(&self) -> String {
        self.report.heading()
    }

    fn text(&self) -> String {
        let text = self.doubted().text(Screen::default());
        match &self.report {
            report::Report::Impossible(impossible) => text + &impossible.reason(Screen::default()),
            _ => text,
        }
    }

    fn figure(&self) -> Option<Figure> {
        match &self.report {
            report::Report::Impossible(impossible) => Some(Figure::from(&**impossible)),
            report => report.answer().and_then(self.draw),
        }
    }
}

#[pyclass(frozen, module = "ninefold._native")]
pub(crate) struct Report(Box<dyn Shown>);

impl Report {
    pub(crate) fn new<T: Answer + Send + Sync + 'static>(
        question: &format::Record,
        report: report::Report<T>,
        draw: fn(&T) -> Option<Figure>,
    ) -> Self {
        Self(Box::new(Held { id: question.id.clone(), doubtful: question.doubtful.clone(), report, draw }))
    }

    /// A bot asks for these at every move, so they do not go through JSON.
    fn chances(&self) -> Option<&Odds> {
        let held = (&*self.0 as &dyn Any).downcast_ref::<Held<Chances>>()?;
        Some(&held.report.answer()?.odds)
    }
}

#[pymethods]
impl Report {
    fn json(&self, py: Python<'_>) -> Result<String> {
        work(py, Limits::default(), |_| Ok(self.0.json()))
    }

    fn heading(&self) -> String {
        self.0.heading()
    }

    fn text(&self, py: Python<'_>) -> Result<String> {
        work(py, Limits::default(), |_| Ok(self.0.text()))
    }

    fn svg(&self, py: Python<'_>) -> Result<Option<String>> {
        work(py, Limits::default(), |budget| {
            Ok(self.0.figure().map(|figure| figure.to_svg_within(budget)).transpose()?)
        })
    }

    fn odds<'py>(&self, py: Python<'py>) -> Result<Option<Array<'py, f64>>> {
        self.chances().map(|odds| array(py, odds.grid())).transpose()
    }

    fn certainly_empty(&self) -> Vec<Cell> {
        cells(&self.chances().map(Odds::certainly_empty).unwrap_or_default())
    }

    fn certainly_filled(&self) -> Vec<Cell> {
        cells(&self.chances().map(Odds::certainly_filled).unwrap_or_default())
    }
}
