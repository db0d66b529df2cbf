//! The contest problems, and what their statements fix.

use std::str::FromStr;

use crate::base::{Error, Result};
use crate::io::format::Format;

/// A contest problem: Logic Puzzle, or Minesweeper as one of four judges words it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Problem {
    /// UVa 10189.
    Minesweeper,
    /// Lanqiao 1096: UVa's problem, where a blank line may also follow the last field.
    Lanqiao,
    /// AtCoder ABC075 B.
    #[strum(serialize = "atcoder")]
    AtCoder,
    /// Luogu P2670.
    Luogu,
    /// GCPC 2018 L.
    LogicPuzzle,
}

impl Problem {
    /// Every problem.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// The name that it parses from and displays as.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What its judge calls it, such as `UVa 10189`.
    pub fn title(self) -> &'static str {
        match self {
            Self::Minesweeper => "UVa 10189",
            Self::LogicPuzzle => "GCPC 2018 L",
            Self::Lanqiao => "Lanqiao 1096",
            Self::AtCoder => "AtCoder ABC075 B",
            Self::Luogu => "Luogu P2670",
        }
    }

    /// The dialect of its input and of its answer.
    pub fn format(self) -> Format {
        match self {
            Self::Minesweeper => Format::UVA,
            Self::LogicPuzzle => Format::GCPC,
            Self::Lanqiao => Format::LANQIAO,
            Self::AtCoder => Format::ATCODER,
            Self::Luogu => Format::LUOGU,
        }
    }

    pub(super) fn longest_side(self) -> usize {
        if self == Self::AtCoder { 50 } else { 100 }
    }

    /// The width of the frame around a grid.
    pub(super) fn frame(self) -> usize {
        usize::from(self == Self::LogicPuzzle)
    }

    /// Whether fields follow one another until `0 0`.
    pub(super) fn has_many_fields(self) -> bool {
        matches!(self, Self::Minesweeper | Self::Lanqiao)
    }

    /// The symbols for a filled and an empty cell.
    pub(super) fn symbols(self) -> [u8; 2] {
        self.format().0.dialect.map_or(*b"X.", |dialect| [dialect.filled[0], dialect.empty])
    }
}

crate::base::model::as_text!(Problem, name);

/// From its name, or from its [title](Problem::title) or adjacent words of that: `uva`, `10189`, `gcpc-2018`.
impl FromStr for Problem {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let bare: String = name.chars().filter(|letter| !" -_".contains(*letter)).collect();
        let is_called = |problem: &Self| {
            let words: Vec<&str> = problem.title().split(' ').collect();
            let mut runs = (1..=words.len()).flat_map(|len| words.windows(len));
            // A task's letter alone names nothing.
            bare.len() > 1 && runs.any(|run| run.concat().eq_ignore_ascii_case(&bare))
        };
        let titled = Self::ALL.iter().copied().find(is_called);
        titled.map_or_else(|| crate::base::model::named("problem", name, Self::ALL, Self::name), Ok)
    }
}
