//! What every answer can do.

use serde::Serialize;

use super::Screen;
use crate::base::model::named_variants;
use crate::base::{Error, Pos, Result};
use crate::engine::Verdict;

/// An answer that can be shown to people, as well as serialised.
pub trait Answer: Serialize {
    /// A few words that sum it up.
    fn heading(&self) -> String;

    /// What it found, in lines that go beside a drawing of it.
    fn summary(&self) -> Vec<String>;

    /// The answer as text for people, with its grids. One that has none is its summary.
    fn text(&self, screen: Screen) -> String {
        screen.paragraph(&self.summary().join("\n"))
    }

    /// The bound that cut it short, if it is not whole.
    fn shortfall(&self) -> Option<Shortfall> {
        None
    }

    /// The places among the clues to pick out in a drawing of it.
    fn places(&self) -> Vec<Pos> {
        Vec::new()
    }
}

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
pub enum Solvability {
    /// One.
    Unique,
    /// Several.
    Multiple,
    /// None.
    Impossible,
    /// A bound was passed before that was known.
    Unknown,
}

named_variants!(Solvability, "verdict");

impl From<&Verdict> for Solvability {
    fn from(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Unique(_) => Self::Unique,
            Verdict::Multiple(..) => Self::Multiple,
            Verdict::Impossible(_) => Self::Impossible,
            Verdict::Unknown(..) => Self::Unknown,
        }
    }
}

/// Which bound of the [`Budget`](crate::Budget) a search ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Shortfall {
    /// Its stop signal.
    Stopped,
    /// Its memory.
    OutOfMemory,
}

impl Shortfall {
    /// The bound that an error stands for. Any other error stays one.
    pub(crate) fn of(error: Error) -> Result<Self> {
        match error {
            Error::Stopped => Ok(Self::Stopped),
            Error::OutOfMemory => Ok(Self::OutOfMemory),
            error => Err(error),
        }
    }

    /// The result of a part of an answer that may be left out. If a bound was passed, `cut` says which.
    pub(crate) fn unless_cut<T>(part: Result<T>, cut: &mut Option<Self>) -> Result<Option<T>> {
        part.map(Some).or_else(|error| {
            *cut = Some(Self::of(error)?);
            Ok(None)
        })
    }
}

impl From<Shortfall> for Error {
    fn from(shortfall: Shortfall) -> Self {
        match shortfall {
            Shortfall::Stopped => Self::Stopped,
            Shortfall::OutOfMemory => Self::OutOfMemory,
        }
    }
}
