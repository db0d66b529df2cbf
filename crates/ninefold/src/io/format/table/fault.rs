//! The words for what is wrong with a table.

use super::cut::Cut;
use super::piece;
use super::roles::Form;
use crate::base::words::{plural, quoted, too_large};
use crate::base::{Error, ErrorKind, InputError};
use crate::io::format::Content;
use crate::io::format::clue_text::{self, EXPECTED, no_clue};
use crate::io::format::symbols::Context;
use crate::io::text::Document;

/// A fault at a part of the text. Most belong to readings that lose, so its line is looked up only when it is shown.
#[derive(Clone)]
pub(super) struct Fault<'a> {
    pub(super) place: &'a str,
    pub(super) kind: ErrorKind,
    cause: String,
}

impl<'a> Fault<'a> {
    pub(super) fn new(place: &'a str, cause: impl Into<String>) -> Self {
        Self { place, kind: ErrorKind::Malformed, cause: cause.into() }
    }

    pub(super) fn of(place: &'a str, error: &Error) -> Self {
        Self { kind: error.kind(), ..Self::new(place, error.to_string()) }
    }

    pub(super) fn placed(&self, document: &Document) -> InputError {
        document.fault(self.place, &*self.cause).of_kind(self.kind)
    }

    pub(super) fn check_size(place: &'a str, rows: usize, cols: usize, frame: usize) -> Result<(), Self> {
        let checked =
            clue_text::check_size(rows as u64, cols as u64, frame, |cause| InputError::at(0, 0, cause));
        checked.map(drop).map_err(|error| Self { kind: error.kind(), ..Self::new(place, error.cause()) })
    }

    /// A token that has no meaning here.
    pub(super) fn stranger(token: &'a str, context: Context<'_>) -> Self {
        let (kind, cause) = match context.wanted {
            _ if [",", ";"].contains(&token) => (
                ErrorKind::Malformed,
                format!("`{token}` parts the cells of this row, but not those of most rows"),
            ),
            Content::Layouts if token.parse::<u8>().is_ok() => {
                let found = quoted(token);
                (
                    ErrorKind::FoundClues,
                    format!("expected a filled or an empty cell, found {found}: a layout has no numbers"),
                )
            }
            Content::Layouts => (ErrorKind::Symbols, no_clue(token, "`X`, `*`, `#` or `.`")),
            _ => (ErrorKind::Symbols, no_clue(token, EXPECTED)),
        };
        Self { kind, ..Self::new(token, cause) }
    }

    pub(super) fn wrong_width(row: &'a str, cut: Cut, cols: usize) -> Self {
        let (tokens, end) = (cut.tokens(row), &row[row.trim_end_matches(' ').len()..]);
        let cause = match tokens.len() {
            found if found == cols => {
                return Self::new(row.trim(), "this line could be a row, but stands apart from the grid");
            }
            found => format!(
                "row too {}: expected {}, found {found}",
                if found > cols { "long" } else { "short" },
                plural(cols, "cell")
            ),
        };
        Self::new(tokens.get(cols).unwrap_or(&end), cause)
    }

    /// What is wrong with rows that are not as many as their header says, or with the header. `end` follows them.
    pub(super) fn misfit(
        header: &[&'a str],
        form: Form,
        rows: &[&'a str],
        end: &'a str,
        frame: usize,
    ) -> Option<Self> {
        let mut typed = header.iter().filter_map(|line| piece::typed_numbers(line)).flatten();
        if let Some(number) = typed.find(|number| number.parse::<usize>().is_err()) {
            return Some(Self::new(number, too_large(number)));
        }
        let (stated, cols) = form.rows.zip(form.cols)?;
        let too =
            |how: &str, found: String| format!("too {how} rows: the header says {stated}, found {found}");
        Self::check_size(header.first()?.trim(), stated, cols, frame).err().or(match rows.get(stated) {
            _ if !form.cut.has_gaps() && form.cut.tokens(rows[0]).len() != cols => {
                Some(Self::wrong_width(rows[0], form.cut, cols))
            }
            Some(extra) => Some(Self::new(extra.trim(), too("many", "more".into()))),
            None => (rows.len() < stated).then(|| Self::new(end, too("few", rows.len().to_string()))),
        })
    }
}
