//! The one line reader under every text format, and the faults that point into it.

mod document;
mod fault;
mod line;
mod lines;
mod rows;
mod source;

pub(crate) use document::{Document, Preview, plain};
pub use fault::{InputError, escaped};
pub(crate) use fault::{plural, quoted, too_large};
pub(crate) use line::Line;
pub(crate) use lines::Lines;
pub(crate) use rows::{Taken, padding, take_clean_rows};
pub use source::ReadAt;
pub(crate) use source::{Source, read_fully_at};
