//! For contestants and problem setters: judging a program, checking an answer, validating an input, and
//! making tests and problem packages.
//!
//! ```
//! use ninefold::format::Reader;
//! use ninefold::judge::{Checker, Mismatch, Judgement};
//!
//! let answer = Checker::new(&mut Reader::new("1 2\n*.\n0 0\n".as_bytes()), None)?;
//! let Judgement::Rejected(fault, place) = answer.check("Field #1:\n*1\n\n".as_bytes())? else { panic!() };
//! assert_eq!((fault, place.line()), (Mismatch::BlankLines, 3));
//! # Ok::<(), ninefold::Error>(())
//! ```
//!
//! A [`Trial`] finds the smallest input that breaks a program. The caller does the running:
//!
//! ```
//! use ninefold::judge::{Ending, Problem, Run, Trial, TrialVerdict};
//!
//! let report = Trial::new(Problem::AtCoder, 1).run(|_| Ok(Run::new(Ending::Finished, "0\n")))?;
//! assert_eq!(report.verdict, TrialVerdict::WrongAnswer);
//! assert_eq!(report.failure.unwrap().input, "1 1\n#\n");
//! # Ok::<(), ninefold::Error>(())
//! ```

mod around;
mod case;
mod check;
mod diagnose;
mod examiner;
mod java;
mod kattis;
mod limits;
mod miscount;
mod package;
mod problem;
mod report;
mod run;
mod shrink;
mod slip;
mod source;
mod stderr;
mod submission;
mod suite;
mod traps;
mod trial;
mod validate;

pub use check::{Checker, Judgement, Mismatch};
pub use kattis::KattisFlags;
pub use limits::{Limits, Usage};
pub use package::package;
pub use problem::Problem;
pub use report::{CompileError, Failure, TrialReport};
pub use run::{Ending, Job, Run, Stage, TrialVerdict};
pub use slip::{Slip, SlipKind};
pub use source::{Language, SourceFile};
pub use submission::{Roster, Submission};
pub use suite::{TestCase, suite};
pub use trial::Trial;
pub use validate::validate;
