//! One request and one answer for each question. It names no flag, menu or file.

mod made;
pub mod report;
