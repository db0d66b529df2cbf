//! Grids in which a number counts the filled cells around it.

mod budget;
mod error;
mod explain;
pub mod generate;
mod logic;
mod model;
mod odds;
mod random;
mod scan;
mod search;

pub use budget::Budget;
pub use error::{Error, InputError, Result};
pub use explain::*;
pub use model::{Board, Clues, Conflict, Grid, Layout, Level, Limit, Marks, Pos, Puzzle, Rules, Symbol};
pub use odds::*;
pub use scan::count;
pub use search::*;
