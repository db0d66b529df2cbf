//! The words for what is wrong with a table.

use super::cut::{self, Cut};
use super::rows::Table;
use super::{keys, piece};
use crate::base::words::{plural, quoted, too_large};
use crate::base::{ErrorKind, InputError};
use crate::io::format::Content;
use crate::io::format::clue_text::{self, EXPECTED, no_clue};

/// A fault at a part of the text. Most belong to readings that lose, so its line is looked up only when it is shown.
#[derive(Clone)]
pub(super) struct Fault<'a> {
    pub(super) place: &'a str,
    pub(super) kind: ErrorKind,
    pub(super) cause: String,
}

impl<'a> Fault<'a> {
    pub(super) fn new(place: &'a str, cause: impl Into<String>) -> Self {
        Self { place, kind: ErrorKind::Malformed, cause: cause.into() }
    }

    pub(super) fn bad_size(place: &'a str, rows: usize, cols: usize, frame: usize) -> Option<Self> {
        let error =
            clue_text::check_size(rows as u64, cols as u64, frame, |cause| InputError::at(0, 0, cause))
                .err()?;
        Some(Self { place, kind: error.kind(), cause: error.cause().into() })
    }

    pub(super) fn too_large(header: &'a str) -> Option<Self> {
        let number =
            piece::typed_numbers(header)?.into_iter().find(|number| number.parse::<usize>().is_err())?;
        Some(Self::new(number, too_large(number)))
    }

    /// A token that has no meaning here.
    pub(super) fn stranger(place: &'a str, wanted: Content) -> Self {
        let (kind, cause) = match wanted {
            _ if [",", ";"].contains(&place) => {
                return Self::new(
                    place,
                    format!("`{place}` parts the cells of this row, but not those of most rows"),
                );
            }
            Content::Layouts if place.parse::<u8>().is_ok() => {
                let cause =
                    format!("expected a filled or an empty cell, found `{place}`: a layout has no numbers");
                (ErrorKind::FoundClues, cause)
            }
            Content::Layouts => (ErrorKind::Symbols, no_clue(place, "`X`, `*`, `#` or `.`")),
            _ => (ErrorKind::Symbols, no_clue(place, EXPECTED)),
        };
        Self { place, kind, cause }
    }

    /// Why a line is no row of this table.
    pub(super) fn no_row(line: &'a str, table: &Table<'a>) -> Self {
        let (cut, row) = (table.form.cut, table.form.labels.strip(line).map_or(line, |stripped| stripped.0));
        let is_strange = |token: &&str| !table.text.legend().knows(token) && !table.uses(token);
        match (in_header(line), cut.tokens(row).into_iter().find(is_strange)) {
            (Some(word), _) if line.as_ptr() < table.first().cells.as_ptr() => Self::new(
                word,
                format!("expected the number of columns in a size, `ROWS COLS`, found {}", quoted(word)),
            ),
            _ if matches!(cut, Cut::Sheet(_)) && row.matches('"').count() % 2 == 1 => {
                Self::new(&row[row.len()..], "expected a closing quote, found the end of the line")
            }
            (_, Some(token)) => Self::stranger(token, table.text.context.wanted),
            _ => Self::wrong_width(row, table, table.form.width),
        }
    }

    fn wrong_width(row: &'a str, table: &Table<'a>, cols: usize) -> Self {
        let (tokens, end) = (table.form.cut.tokens(row), &row[row.trim_end_matches(' ').len()..]);
        let (found, how) = (tokens.len(), if tokens.len() > cols { "long" } else { "short" });
        match table.header.rows {
            _ if found != cols => {
                let cause = format!("row too {how}: expected {}, found {found}", plural(cols, "cell"));
                Self::new(tokens.get(cols).unwrap_or(&end), cause)
            }
            Some(rows) => Self::new(row.trim(), format!("too many rows: the header says {rows}, found more")),
            None => Self::new(row.trim(), "this line could be a row, but stands apart from the grid"),
        }
    }

    /// The first row that is not as wide as it should be.
    pub(super) fn ragged(table: &Table<'a>) -> Self {
        let cols = table.header.cols.unwrap_or(table.form.width);
        Self::wrong_width(
            table.rows.iter().find(|row| row.measure.len != cols).unwrap_or(&table.rows[0]).cells,
            table,
            cols,
        )
    }

    /// What is wrong with a table that is not of the size that its `header` states, or with that size.
    pub(super) fn misfit(header: &'a str, (rows, cols): (usize, usize), table: &Table<'a>) -> Option<Self> {
        let (all, found) = (table.text.document.text(), table.rows.len());
        let end = table.text.pieces.get(table.last().at + 1).map_or(&all[all.len()..], |piece| piece.text);
        Self::bad_size(header.trim(), rows, cols, table.text.frame()).or_else(|| match table.rows.get(rows) {
            _ if table.header.cols != Some(cols) => Some(Self::wrong_width(table.first().cells, table, cols)),
            Some(extra) => {
                Some(Self::wrong_width(extra.cells, table, table.form.cut.tokens(extra.cells).len()))
            }
            None => (found < rows)
                .then(|| Self::new(end, format!("too few rows: the header says {rows}, found {found}"))),
        })
    }
}

/// The word in a line such as `4 four`, which is a header with a slip in it.
pub(super) fn in_header(line: &str) -> Option<&str> {
    let [rows, word] = cut::words(line).take(3).collect::<Vec<_>>()[..] else { return None };
    let is_size = rows.len() < 4 && rows.parse::<u8>().is_ok() && keys::totals(line).next().is_none();
    (is_size && word.contains(char::is_alphabetic) && word.len() > 1).then_some(word)
}
