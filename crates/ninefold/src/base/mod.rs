//! Grids, puzzles, budgets, errors and randomness. It knows no algorithm and no format.

pub(crate) mod budget;
mod error;
mod input_error;
mod kind;
pub(crate) mod model;
pub(crate) mod note;
pub(crate) mod random;
pub(crate) mod reading;
pub(crate) mod sort;
pub(crate) mod window;
pub(crate) mod words;

pub use budget::Budget;
pub use error::{Error, Result};
pub use input_error::InputError;
pub use kind::{ErrorKind, NoteKind};
pub use model::{
    Act, Action, Board, Clues, Conflict, Date, Difficulty, Grid, Layout, Level, Limit, Marks, Pos, Puzzle,
    Rules, Side, Size, Symbol,
};
pub use note::Note;
pub use reading::Reading;
