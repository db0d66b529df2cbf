//! How hard to think about a guess.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// How much work a [`guess`](crate::guess()) may do. It is counted in steps, not in time, so an effort gives
/// the same answer on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Effort {
    /// Looks ahead from a few clicks only.
    Quick,
    /// Looks ahead from every promising click.
    #[default]
    Normal,
    /// Looks further ahead, and searches larger endgames exactly.
    Deep,
}

/// What an effort allows.
pub(super) struct Allowance {
    /// The most layouts of a region on which an exact search is tried, and the work that it may take.
    pub(super) layouts: f64,
    pub(super) search_work: u64,
    /// The most clicks to look ahead from, and the work that this may take.
    pub(super) clicks: usize,
    pub(super) ahead_work: u64,
}

impl Effort {
    /// Every effort, least first.
    pub const ALL: &[Self] = &[Self::Quick, Self::Normal, Self::Deep];

    /// The name used in flags and records.
    pub fn name(self) -> &'static str {
        match self {
            Self::Quick => "quick",
            Self::Normal => "normal",
            Self::Deep => "deep",
        }
    }

    pub(super) fn allowance(self) -> Allowance {
        match self {
            Self::Quick => Allowance { layouts: 0.0, search_work: 0, clicks: 4, ahead_work: 200_000 },
            Self::Normal => {
                Allowance { layouts: 0.0, search_work: 1_000_000, clicks: 16, ahead_work: 2_000_000 }
            }
            Self::Deep => {
                Allowance { layouts: 20_000.0, search_work: 30_000_000, clicks: 48, ahead_work: 30_000_000 }
            }
        }
    }
}

crate::model::by_name!(Effort);

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Effort {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        crate::model::named("effort", name, Self::ALL, Self::name)
    }
}
