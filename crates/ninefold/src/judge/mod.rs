//! For contestants and problem setters: checking an answer, validating an input, and making tests.
//!
//! ```
//! use ninefold::format::Reader;
//! use ninefold::judge::{Answer, Fault, Judgement};
//!
//! let answer = Answer::new(&mut Reader::new("1 2\n*.\n0 0\n".as_bytes()), None)?;
//! let Judgement::Rejected(fault, place) = answer.check("Field #1:\n*1\n\n".as_bytes())? else { panic!() };
//! assert_eq!((fault, place.line()), (Fault::BlankLines, 3));
//! # Ok::<(), ninefold::Error>(())
//! ```

mod check;
mod suite;
mod validate;

use std::fmt;
use std::str::FromStr;

pub use check::{Answer, Fault, Judgement};
pub use suite::{TestCase, suite};
pub use validate::validate;

use crate::{Error, Result};

/// The longest side that either statement allows.
const LONGEST_SIDE: usize = 100;

/// One of the two contest problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// UVa 10189.
    Minesweeper,
    /// GCPC 2018 L.
    LogicPuzzle,
}

impl Problem {
    /// Every problem.
    pub const ALL: &[Self] = &[Self::Minesweeper, Self::LogicPuzzle];

    /// The name that `--problem` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Minesweeper => "minesweeper",
            Self::LogicPuzzle => "logic-puzzle",
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Problem {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        crate::model::named("problem", name, Self::ALL, Self::name)
    }
}
