//! The one error type of the crate, and its limit.

use ninefold::report::Shortfall;
use ninefold::{Budget, ErrorKind};

/// The most pixels that a picture to read or draw may have.
pub(crate) const MAX_PIXELS: u64 = 100_000_000;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a picture could not be read or drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes have no signature that [`is_picture`](crate::is_picture) knows.
    #[error("not a PNG, JPEG, WebP, GIF, BMP or PBM picture")]
    Unrecognised,
    /// The picture is corrupt, cut short, or of a rare kind that is not read.
    #[error("cannot read the {format} picture: {reason}")]
    Corrupt {
        /// The format's name.
        format: &'static str,
        /// What is wrong.
        reason: String,
    },
    /// An input cannot be read, or is no picture and no layout either.
    #[error("{reason}")]
    Input {
        /// What the fault is about.
        kind: ErrorKind,
        /// What is wrong, and where.
        reason: String,
    },
    /// The picture has, or would have, more than 10^8 pixels.
    #[error("a picture of {width}×{height} pixels is past the limit of 10^8 ({MAX_PIXELS}) pixels")]
    TooLarge {
        /// Its width in pixels.
        width: u64,
        /// Its height in pixels.
        height: u64,
    },
    /// Drawing passed a bound of its budget.
    #[error("{}", ninefold::Error::from(*.0))]
    Shortfall(Shortfall),
    /// A screenshot shows no game or puzzle.
    #[error(
        "found no grid of a Minesweeper or a Mosaic in the picture; its cells must be 10 pixels wide or more, and twice that in a photograph"
    )]
    NoGrid,
    /// A screenshot's grid may be of either kind, and no rules were given.
    #[error("the picture does not show whether its grid is a Minesweeper or a Mosaic")]
    NeedsRules,
    /// Options say how to sample a picture, and there is none.
    #[error("there is no picture to sample, threshold or invert")]
    NoPicture,
    /// A book's picture has only filled cells, or only empty ones.
    #[error("the picture came out all one colour")]
    OneColour,
    /// No font of a book has these characters, which would print as boxes.
    #[error("{0}")]
    MissingCharacters(String),
    /// A book's paper is too small for a grid or for its words.
    #[error("{0}")]
    SmallPaper(String),
    /// Values that do not fit together, such as a solution of another size than its puzzle.
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    pub(crate) fn invalid(reason: impl ToString) -> Self {
        Self::Invalid(reason.to_string())
    }

    /// What it is about, in the library's terms.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Unrecognised | Self::Corrupt { .. } => ErrorKind::Malformed,
            Self::Input { kind, .. } => *kind,
            Self::TooLarge { .. } => ErrorKind::TooLarge,
            Self::Shortfall(bound) => ninefold::Error::from(*bound).kind(),
            Self::NoGrid => ErrorKind::NoGrid,
            Self::NeedsRules => ErrorKind::RulesUnknown,
            Self::NoPicture => ErrorKind::NoPicture,
            Self::OneColour => ErrorKind::OneColour,
            Self::MissingCharacters(_) => ErrorKind::MissingCharacters,
            Self::SmallPaper(_) => ErrorKind::SmallPaper,
            Self::Invalid(_) => ErrorKind::Invalid,
        }
    }
}

/// Whether there is still time, and memory for `bytes` in all.
pub(crate) fn check_budget(budget: &Budget, bytes: usize) -> Result<()> {
    budget.check().map_err(|_| Error::Shortfall(Shortfall::Stopped))?;
    budget.allow(bytes).map_err(|_| Error::Shortfall(Shortfall::OutOfMemory))
}

pub(crate) fn check_pixels(width: u64, height: u64) -> Result<()> {
    if width.saturating_mul(height) > MAX_PIXELS { Err(Error::TooLarge { width, height }) } else { Ok(()) }
}

pub(crate) fn check_rgba(width: usize, height: usize, rgba: &[u8]) -> Result<()> {
    check_pixels(width as u64, height as u64)?;
    match rgba.len() {
        found if found == width * height * 4 => Ok(()),
        found => {
            Err(Error::Invalid(format!("{found} bytes do not make {width}×{height} pixels of four bytes")))
        }
    }
}
