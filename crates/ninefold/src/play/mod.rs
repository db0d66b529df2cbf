//! The best move of a game, and its review. It knows no record and no format.

pub(crate) mod clicks;
pub(crate) mod guess;
pub(crate) mod review;

pub use clicks::Figures;
pub(crate) use clicks::{Waste, WasteKind, economy};
#[cfg(any(test, feature = "fit"))]
pub use guess::rollout::{gain_of_deep, label_columns, label_guesses};
pub use guess::{Autoplay, Candidate, Effort, Guess, WinRate};
pub(crate) use guess::{autoplay, guess};
