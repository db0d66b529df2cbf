//! Each question gathers its options and asks for the library's report.

use ninefold::format;
use ninefold::report::{self, Detail, OddsOptions, Question, SolveOptions};
use ninefold_picture::Figure;
use pyo3::prelude::*;

use crate::fault::Result;
use crate::game::Game;
use crate::record::Record;
use crate::report::Report;
use crate::work::{Limits, work};

#[pyfunction]
pub(crate) fn solve(
    py: Python<'_>,
    record: &Record,
    forced: bool,
    limit: Option<u64>,
    limits: Limits,
) -> Result<Report> {
    let options = SolveOptions::default().with_forced(forced).with_list(limit);
    work(py, limits, |budget| {
        let report = report::solve(record.0.position()?, &options, budget)?;
        Ok(Report::new(&record.0, report, |solved| Figure::solved(solved).next()))
    })
}

#[pyfunction]
pub(crate) fn odds(
    py: Python<'_>,
    record: &Record,
    exact: bool,
    ignore_flags: bool,
    limits: Limits,
) -> Result<Report> {
    let options = OddsOptions::default().with_count(exact).with_flags_ignored(ignore_flags);
    work(py, limits, |budget| {
        let report = report::odds(record.0.position()?, &options, budget)?;
        Ok(Report::new(&record.0, report, |chances| Some(Figure::odds(&chances.puzzle, &chances.odds))))
    })
}

#[pyfunction]
pub(crate) fn explain(py: Python<'_>, record: &Record, grade: bool, limits: Limits) -> Result<Report> {
    let detail = if grade { Detail::Grade } else { Detail::Steps };
    work(py, limits, |budget| {
        let story = match Question::of(record.0.clone())? {
            Question::Solve(puzzle) => report::explain(puzzle, detail, budget)?,
            _ => report::play(record.0.to_board()?, detail, budget)?,
        };
        Ok(Report::new(&record.0, story, |_| None))
    })
}

#[pyfunction]
pub(crate) fn hint(py: Python<'_>, record: &Record, safe: bool, limits: Limits) -> Result<Report> {
    let ask = if safe { report::safe_hint } else { report::hint };
    work(py, limits, |budget| {
        Ok(Report::new(&record.0, ask(record.0.position()?, budget)?, |hinted| Some(hinted.into())))
    })
}

#[pyfunction]
pub(crate) fn coach(game: &Bound<'_, Game>, limits: Limits) -> Result<Report> {
    // A copy, so that another thread may go on playing.
    let copy = game.borrow().0.clone();
    work(game.py(), limits, |budget| {
        Ok(Report::new(&format::Record::default(), report::coach(&copy, budget)?, |hinted| {
            Some(hinted.into())
        }))
    })
}

#[pyfunction]
pub(crate) fn guess(
    py: Python<'_>,
    record: &Record,
    effort: &str,
    ignore_flags: bool,
    limits: Limits,
) -> Result<Report> {
    work(py, limits, |budget| {
        let position = record.0.position()?;
        let position = if ignore_flags { position.without_flags() } else { position };
        let report = report::guess(position, effort.parse()?, budget)?;
        Ok(Report::new(&record.0, report, |advice| Some(advice.into())))
    })
}

#[pyfunction]
pub(crate) fn review(py: Python<'_>, record: &Record, effort: &str, limits: Limits) -> Result<Report> {
    work(py, limits, |budget| {
        Ok(Report::new(&record.0, report::review(&record.0, effort.parse()?, budget)?, |_| None))
    })
}

#[pyfunction]
pub(crate) fn autoplay(py: Python<'_>, record: &Record, effort: &str, limits: Limits) -> Result<Report> {
    work(py, limits, |budget| {
        let game = ninefold::autoplay(&record.0.to_board()?, effort.parse()?, budget)?;
        Ok(Report::new(&record.0, report::Report::Answered(game), |_| None))
    })
}
