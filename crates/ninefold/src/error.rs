//! The one error type of the library.

use std::io;

use crate::{Conflict, InputError, Limit};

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
    /// The grid is past a stated limit.
    #[error("the grid is past the limit of {0}")]
    TooLarge(Limit),
    /// The question presumes a solution, and there is none.
    #[error("the puzzle has no solution")]
    Impossible(Conflict),
    /// A generator cannot meet the request, for the reason given.
    #[error("{0}")]
    Unattainable(String),
    /// The stop signal of the [`Budget`](crate::Budget) came first, or the fixed work allowed for correcting a
    /// conflict that is not minimal ran out.
    #[error("stopped before an answer was found")]
    Stopped,
    /// The work needs more memory than the [`Budget`](crate::Budget) allows.
    #[error("the answer needs more memory than the bound allows")]
    OutOfMemory,
    /// The input could not be read.
    #[error("cannot read the input: {0}")]
    Read(#[source] io::Error),
    /// The output could not be written.
    #[error("cannot write the output: {0}")]
    Write(#[source] io::Error),
}
