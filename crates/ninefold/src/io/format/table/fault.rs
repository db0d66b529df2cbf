//! Slips: which lines are likely to be one, and the words for what is wrong.

use super::cut::{self, Cut};
use super::keys;
use super::piece::{self, Kind, Piece};
use super::roles::Form;
use crate::base::words::{plural, quoted, too_large};
use crate::base::{Error, ErrorKind, InputError};
use crate::io::format::Content;
use crate::io::format::clue_text::{self, EXPECTED, no_clue};
use crate::io::format::symbols::{Context, Legend};
use crate::io::text::Document;

/// A fault at a part of the text. Most belong to readings that lose, so its line is looked up only when it is shown.
#[derive(Clone)]
pub(super) struct Fault<'a> {
    pub(super) place: &'a str,
    pub(super) kind: ErrorKind,
    cause: String,
}

/// A table as the lines around it are compared with it.
pub(super) struct Sample<'t, 'a> {
    pub(super) form: Form,
    pub(super) row: &'a str,
    pub(super) spellings: &'t [&'a str],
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

impl<'a> Sample<'_, 'a> {
    fn cells(&self, line: &'a str) -> &'a str {
        self.form.labels.strip(line).map_or(line, |stripped| stripped.0)
    }

    /// Why a line is no row of this table.
    pub(super) fn blame(&self, line: &'a str, context: Context<'_>) -> Fault<'a> {
        let (row, cut) = (self.cells(line), self.form.cut);
        if matches!(cut, Cut::Sheet(_)) && row.matches('"').count() % 2 == 1 {
            return Fault::new(&row[row.len()..], "expected a closing quote, found the end of the line");
        }
        let is_strange = |token: &&str| !context.legend.knows(token) && !self.spellings.contains(token);
        match cut.tokens(row).into_iter().find(is_strange) {
            Some(token) => Fault::stranger(token, context),
            None if self.form.rows.is_some() && cut.tokens(row).len() == cut.tokens(self.row).len() => {
                Fault::new(row.trim(), "too many rows: the header says fewer")
            }
            None => Fault::wrong_width(row, cut, cut.tokens(self.row).len()),
        }
    }

    /// Whether a line that was skipped is more likely a row with a slip in it.
    pub(super) fn is_like(&self, piece: &Piece<'a>, legend: Legend<'_>) -> bool {
        let cols = self.form.cut.tokens(self.row).len();
        let is_digit = |token: &str| token.parse::<u8>().is_ok();
        let has_only_digits = self.spellings.iter().all(|token| is_digit(token));
        // Rules and comments are made of signs that cells have too.
        let is_bare = piece.kind != Kind::Dashes && !piece.text.starts_with("# ");
        let is_familiar = |token: &&&str| {
            !token.is_empty()
                && (is_digit(token)
                    || self.spellings.contains(token)
                    || (has_only_digits || is_bare && !token.starts_with(char::is_alphabetic))
                        && legend.knows(token))
        };
        let is_like = |line: &'a str, cut: Cut, cols: usize| {
            let row = self.cells(line);
            let tokens = cut.tokens(row);
            let familiar = tokens.iter().filter(is_familiar).count();
            let starts_as_row =
                tokens.len() > cols && tokens.iter().take(cols).filter(is_familiar).count() == cols;
            match cut {
                _ if starts_as_row && cols > 2 && is_bare => true,
                // A sheet's title stands in its first cell, and alone.
                Cut::Sheet(_) | Cut::Bars | Cut::Listed if tokens.len() > 1 => {
                    let filled = tokens.iter().filter(|token| !token.is_empty()).count();
                    let is_title = filled == 1 && familiar == 0 && tokens[0].len() > 1;
                    if tokens.len() == cols {
                        !is_title && (familiar > 0 || filled == 1)
                    } else {
                        2 * familiar > filled || filled == 0
                    }
                }
                // Where spaces are cells, a row may have nothing but its slip.
                Cut::Columns
                    if Piece::new(line, legend).kind == Kind::Signs && !row.starts_with(['#', '%']) =>
                {
                    true
                }
                Cut::Columns => {
                    2 * familiar > tokens.iter().filter(|token| !token.is_empty()).count().max(2)
                        && tokens.iter().filter(|token| !legend.knows(token)).count() < 2
                        && !row.starts_with("# ")
                }
                _ if cut::is_spaced(row) != cut::is_spaced(self.row) => false,
                _ => {
                    let signs = tokens.iter().filter(is_familiar).filter(|token| !is_digit(token)).count();
                    2 * familiar > tokens.len().max(cols)
                        || tokens.len() == cols && (signs > 0 || familiar > 0 && !is_name(row))
                        || familiar == tokens.len() && familiar + 1 == cols
                        || cut == Cut::Packed
                            && signs > 1
                            && piece.kind == Kind::Words
                            && !row.contains([':', '/'])
                }
            }
        };
        let is_comment = piece
            .text
            .strip_prefix("# ")
            .and_then(|rest| cut::words(rest).next())
            .is_some_and(|word| piece::has_word(word, legend));
        let is_spaced = cut::words(self.row).all(|word| cut::is_token(word, legend));
        let other = if is_spaced { Cut::Spaced } else { Cut::Packed };
        let is_like = |line| {
            is_like(line, self.form.cut, cols)
                || self.form.cut == Cut::Columns && is_like(line, other, other.tokens(self.row).len())
        };
        match piece.before_remark(legend) {
            _ if piece.kind == Kind::Empty || is_comment => false,
            // So deep an indent may be a row of gaps.
            _ if piece.text.len() - piece.text.trim_start().len() >= self.row.chars().count().max(3) => true,
            // Its spaces may be cells, though the other rows have none.
            None if piece.kind == Kind::Signs
                && (is_bare || piece.text.contains("  "))
                && piece.text.len() == self.row.len() =>
            {
                true
            }
            Some((cells, true)) if piece::numbers(cells).is_none() || cells.starts_with(' ') => {
                Piece::new(cells, legend).kind == Kind::Cells || is_like(cells)
            }
            remarked => is_like(piece.text) || remarked.is_some_and(|(cells, _)| is_like(cells)),
        }
    }

    /// Whether a line with nothing in it is as long as a row, so that its gaps may be cells.
    pub(super) fn may_be_blank_row(&self, piece: &Piece<'_>) -> bool {
        let tabs = |text: &str| text.matches(['\t', '|']).count();
        match piece.kind {
            Kind::Empty => piece.text.len() == self.row.chars().count(),
            Kind::Blank => tabs(piece.text) > 0 && tabs(piece.text) == tabs(self.row),
            _ => false,
        }
    }
}

/// The slip in a line such as `4 four`, right above a table with no header.
pub(super) fn in_header(line: &str) -> Option<Fault<'_>> {
    let [rows, word] = cut::words(line).take(3).collect::<Vec<_>>()[..] else { return None };
    let is_size = rows.len() < 4 && rows.parse::<u8>().is_ok() && keys::totals(line).next().is_none();
    is_size.then(|| {
        Fault::new(
            word,
            format!("expected the number of columns in a size, `ROWS COLS`, found {}", quoted(word)),
        )
    })
}

/// Whether it is a word and then a number, as `Level3` and `No.12` are.
fn is_name(line: &str) -> bool {
    let word = line.trim().trim_end_matches(|symbol: char| !symbol.is_alphabetic());
    word.contains(piece::VOWELS) && !word.contains(char::is_numeric)
}
