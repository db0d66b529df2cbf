//! Grids in which a number counts the filled cells around it.

mod budget;
mod error;
mod explain;
pub mod format;
pub mod generate;
pub mod judge;
mod logic;
mod model;
mod odds;
mod random;
mod scan;
mod search;
pub mod stream;
mod text;

pub use budget::Budget;
pub use error::{Error, Result};
pub use explain::*;
pub use model::{Board, Clues, Conflict, Grid, Layout, Level, Limit, Marks, Pos, Puzzle, Rules, Symbol};
pub use odds::*;
pub use scan::count;
pub use search::*;
pub use text::{InputError, ReadAt};
