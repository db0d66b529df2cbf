//! The values that every question is asked about.

mod action;
mod board;
mod date;
mod difficulty;
mod grid;
mod level;
mod limit;
mod named;
mod puzzle;
mod rules;
mod side;
mod size;
mod symbol;

pub use action::{Act, Action};
pub use board::Board;
pub use date::Date;
pub use difficulty::Difficulty;
pub(crate) use grid::Places;
pub use grid::{Clues, Grid, Layout, Marks, Pos};
pub use level::Level;
pub use limit::Limit;
pub(crate) use named::{as_text, named, named_variants};
pub use puzzle::{Conflict, Puzzle};
pub use rules::Rules;
pub use side::Side;
pub use size::Size;
pub use symbol::Symbol;
pub(crate) use symbol::sealed::Spelling;
