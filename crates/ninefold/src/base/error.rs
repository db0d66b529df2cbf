//! The one error type of the library.

use std::{fmt, io};

use crate::base::{Conflict, ErrorKind, InputError, Limit};

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a question got no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed at a known place.
    #[error(transparent)]
    Input(#[from] InputError),
    /// Values or options that do not fit together, such as marks of another size than the grid.
    #[error("{0}")]
    Invalid(String),
    /// The input is sound, but lacks what the question needs, such as its rules or a first click.
    #[error("{1}")]
    Unsuited(ErrorKind, String),
    /// The grid is past a stated limit.
    #[error("the grid is past the limit of {0}")]
    TooLarge(Limit),
    /// The question presumes a solution, and there is none.
    #[error("the puzzle has no solution")]
    Impossible(Conflict),
    /// A generator cannot meet the request, for the reason given.
    #[error("{0}")]
    Unattainable(String),
    /// The stop signal of the [`Budget`](crate::Budget) came first.
    #[error("stopped before an answer was found")]
    Stopped,
    /// The work needs more memory than the [`Budget`](crate::Budget) allows.
    #[error("the answer needs more memory than the bound allows")]
    OutOfMemory,
    /// A check of ninefold's own work failed, so there is no answer rather than a wrong one.
    #[error("a fault in ninefold itself, not in the input: {0}")]
    Internal(&'static str),
    /// The input could not be read.
    #[error("cannot read the input: {0}")]
    Read(#[source] io::Error),
    /// The output could not be written.
    #[error("cannot write the output: {0}")]
    Write(#[source] io::Error),
}

impl Error {
    /// What it is about, for a caller that adds advice or goes another way.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Input(error) => error.kind(),
            Self::Invalid(_) => ErrorKind::Invalid,
            Self::Unsuited(kind, _) => *kind,
            Self::TooLarge(_) => ErrorKind::TooLarge,
            Self::Impossible(_) => ErrorKind::Impossible,
            Self::Unattainable(_) => ErrorKind::Unattainable,
            Self::Stopped => ErrorKind::Stopped,
            Self::OutOfMemory => ErrorKind::OutOfMemory,
            Self::Internal(_) => ErrorKind::Internal,
            Self::Read(_) => ErrorKind::Read,
            Self::Write(_) => ErrorKind::Write,
        }
    }

    pub(crate) fn found_clues() -> Self {
        Self::Unsuited(ErrorKind::FoundClues, "expected a layout, found clues".into())
    }

    pub(crate) fn found_layout() -> Self {
        Self::Unsuited(ErrorKind::FoundLayout, "expected clues, found a layout".into())
    }

    pub(crate) fn no_start() -> Self {
        Self::Unsuited(ErrorKind::NoStart, "this is a layout with no first click".into())
    }

    pub(crate) fn no_total() -> Self {
        Self::Unsuited(ErrorKind::NoTotal, "this is a position with no total".into())
    }

    /// The same error, after words that say what it prevents.
    pub(crate) fn after(self, words: impl fmt::Display) -> Self {
        Self::Unsuited(self.kind(), format!("{words}{self}"))
    }

    /// The same cause and kind, at the place that `fault` gives a cause.
    pub(crate) fn placed(self, fault: impl FnOnce(String) -> InputError) -> Self {
        match self {
            Self::Invalid(_) | Self::Unsuited(..) | Self::TooLarge(_) => {
                fault(self.to_string()).of_kind(self.kind()).into()
            }
            error => error,
        }
    }
}
