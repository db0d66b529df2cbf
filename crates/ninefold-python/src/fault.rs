//! Errors and notes on their way to Python, which chooses their classes and its advice by their kinds.

use ninefold::{Error, ErrorKind, Note, Pos, report};
use pyo3::prelude::*;

pub(crate) type Result<T> = std::result::Result<T, Fault>;

pub(crate) enum Fault {
    Ours { fault: report::Fault, line_and_column: Option<(u64, usize)>, cell: Option<Pos> },
    Python(PyErr),
}

impl Fault {
    pub(crate) fn new(kind: ErrorKind, message: impl std::fmt::Display) -> Self {
        Self::Ours { fault: report::Fault::new(kind, message), line_and_column: None, cell: None }
    }

    pub(crate) fn at(error: Error, cell: Option<Pos>) -> Self {
        let line_and_column =
            if let Error::Input(fault) = &error { Some((fault.line(), fault.column())) } else { None };
        Self::Ours { fault: error.into(), line_and_column, cell }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::at(error, None)
    }
}

impl From<ninefold_picture::Error> for Fault {
    fn from(error: ninefold_picture::Error) -> Self {
        Self::new(error.kind(), error)
    }
}

impl From<PyErr> for Fault {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Python(error) => error,
            Fault::Ours { fault, line_and_column, cell } => Python::attach(|py| {
                let report::Fault { kind, message, readings, .. } = fault;
                let ((line, column), kind) = (line_and_column.unzip(), serde_json::json!(kind));
                let (cell, readings) = (cell.map(|cell| (cell.row, cell.col)), serde_json::json!(readings));
                let details = (kind.as_str(), message, line, column, cell, readings.to_string());
                let made =
                    py.import("ninefold._errors").and_then(|errors| errors.call_method1("error", details));
                made.map_or_else(|failure| failure, Self::from_value)
            }),
        }
    }
}

/// As a JSON list.
pub(crate) fn notes(notes: &[Note]) -> String {
    serde_json::json!(notes).to_string()
}

/// A request from its JSON. Through a value, a fault is not placed in a line that the user never saw.
pub(crate) fn parsed<T: serde::de::DeserializeOwned>(request: &str) -> Result<T> {
    serde_json::from_str(request)
        .and_then(serde_json::from_value)
        .map_err(|error| Fault::new(ErrorKind::Invalid, error))
}
