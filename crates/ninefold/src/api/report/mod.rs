//! Every question, with one request and one answer.
//!
//! A question takes a record, its options and a budget. The options hold their own defaults and checks, and go through
//! serde, as does a whole [`Request`]. A report serialises to the keys of the manual's JSON records and displays as words. It also settles what the
//! engine leaves open: that an impossible puzzle gets its conflict and corrections, how many solutions are listed,
//! and which bound a search ran into. So a front end only gathers options, asks, and shows.
//!
//! ```
//! use ninefold::report::{self, Answer, SolveOptions};
//! use ninefold::{Budget, Grid, Puzzle, Rules};
//!
//! let puzzle = Puzzle::new(Rules::Mines, Grid::from_rows(["1.1"])?)?;
//! let report = report::solve(puzzle, &SolveOptions::default(), &Budget::default())?;
//! assert_eq!(report::to_json(None, &report), r#"{"verdict":"unique","solution":[".X."]}"#);
//! assert_eq!((report.heading(), report.to_string()), ("One solution".into(), ".X.\n".into()));
//! # Ok::<(), ninefold::Error>(())
//! ```

mod answer;
mod basis;
mod explain;
mod grades;
mod grids;
mod guess;
mod heat;
mod hint;
mod impossible;
mod json;
mod key;
mod marking;
mod odds;
mod open;
mod outcome;
mod request;
mod review;
mod screen;
mod solve;
mod words;

pub use answer::{Answer, Shortfall, Solvability};
pub use basis::Basis;
pub use explain::{ExplainOptions, Story, explain};
pub use guess::{Advice, AutoplayOptions, GuessOptions, autoplay, guess};
pub use hint::{HintKind, HintOptions, Hinted, coach, hint};
pub use impossible::Impossible;
pub use json::{Fault, to_json};
pub use key::{AnswerKey, answer_key};
pub use marking::{Completion, Marking, completion, marking};
pub use odds::{Chances, OddsOptions, odds};
pub use open::{Opened, open};
pub use outcome::{Outcome, Report};
pub use request::{Found, Request};
pub use review::{GameRow, Loss, Review, Spent, Summary, review};
pub use screen::Screen;
pub use solve::{SolveOptions, Solved, solve};
pub use words::changed_pixels;

pub use crate::base::words::escaped;
pub use crate::play::review::{ClickKind, Judged};
