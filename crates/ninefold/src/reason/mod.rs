//! Odds, explanations and generators. It knows no record and no format.

pub(crate) mod explain;
pub mod generate;
pub(crate) mod odds;

pub(crate) use explain::{Hint, StepLine, explain, hint, hint_for, play};
pub use explain::{Pattern, Step, StepKind, Technique, Took};
pub(crate) use odds::count_layouts;
#[cfg(test)]
pub(crate) use odds::odds;
pub use odds::{LayoutCount, Odds};
