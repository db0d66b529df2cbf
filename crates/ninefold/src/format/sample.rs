//! The start of an input, from which formats recognise themselves.

use super::{Content, Notes, title};
use crate::text::{Line, Lines, Taken, quoted};
use crate::{Result, Rules};

/// Holds any input that the contest statements allow for one grid.
const SAMPLE_BYTES: usize = 48 << 10;
/// A header and two rows are sampled however long they are.
const SAMPLE_ROWS: usize = 3;
/// How much of one line is kept.
const LINE_BYTES: usize = SAMPLE_BYTES;
/// How far to look for a second symbol in a layout that starts with only one.
const SYMBOL_BYTES: usize = 1 << 20;

/// One line, with substitutions undone but tabs kept.
pub(super) struct Row {
    pub(super) text: String,
    /// Its symbols other than spaces, even those past the end of `text`.
    pub(super) width: usize,
    /// Its numbers, if it holds one to three and nothing else.
    pub(super) numbers: Option<Vec<u64>>,
    /// The bytes that it takes in the input.
    len: usize,
}

impl Row {
    fn new(line: Line<'_>, len: usize) -> Self {
        let head = Line { bytes: &line.bytes[..line.bytes.len().min(LINE_BYTES)], ..line };
        let (text, width) = if line.bytes.is_ascii() {
            (str::from_utf8(head.bytes).unwrap_or_default().into(), line.width())
        } else {
            let keep_tab = |(at, symbol): (usize, char)| if head.bytes[at] == b'\t' { '\t' } else { symbol };
            (head.symbols().map(keep_tab).collect(), line.width())
        };
        Self { text, width, numbers: if width <= 60 { line.numbers() } else { None }, len }
    }

    pub(super) fn has_any(&self, symbols: &[u8]) -> bool {
        symbols.iter().any(|&symbol| memchr::memchr(symbol, self.text.as_bytes()).is_some())
    }

    pub(super) fn has_only(&self, symbols: &[u8]) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_whitespace() || symbols.contains(&byte))
    }

    /// Whether spaces stand between its symbols.
    pub(super) fn is_spaced(&self) -> bool {
        self.text.trim().contains([' ', '\t'])
    }

    /// Whether it is `ROWS COLS` or the `0 0` that ends a file.
    pub(super) fn is_size(&self) -> bool {
        self.numbers.as_ref().is_some_and(|numbers| numbers.len() == 2)
    }
}

pub(super) struct Sample {
    /// Blank lines too.
    pub(super) lines: Vec<Row>,
    /// Whether the input ends with them.
    pub(super) whole: bool,
    pub(super) wanted: Content,
    pub(super) rules: Option<Rules>,
    pub(super) is_layout: bool,
    /// The first other symbol of a cell after a sample that has only one.
    later_symbol: Option<u8>,
}

impl Sample {
    /// The start of the first line that is not blank. Nothing is consumed.
    pub(super) fn first_line(lines: &mut Lines<'_>) -> Result<Option<String>> {
        let (mut offset, mut skipped) = (0, 0);
        while let Some((line, len)) = lines.ahead(offset, skipped)? {
            if !line.is_blank() {
                let symbols = line.symbols().map(|(_, symbol)| symbol).skip_while(|&symbol| symbol == ' ');
                return Ok(Some(symbols.take(400).collect::<String>().trim_end().into()));
            }
            (offset, skipped) = (offset + len, skipped + 1);
        }
        Ok(None)
    }

    /// Consumes any title, and samples what follows it.
    pub(super) fn after_titles(
        lines: &mut Lines<'_>,
        notes: &mut Notes,
        wanted: Content,
        rules: Option<Rules>,
    ) -> Result<Self> {
        let (mut rows, mut whole) = read_rows(lines)?;
        let titles = title::lines_of_title(&rows, wanted);
        if let Some(first) = rows[..titles].iter().position(|row| row.width > 0) {
            if rows[titles..].iter().all(|row| row.width == 0) && whole {
                return Err(lines.fault_ahead("expected a grid, a game ID or a JSON record, found only text"));
            }
            let title = quoted(rows[first].text.trim());
            notes.once("title", crate::NoteKind::Skipped, || match titles - first {
                1 => format!("skipped line {titles} as a title: {title}"),
                _ => format!("skipped lines {} to {titles} as a title: {title}", first + 1),
            });
            lines.skip(Taken { rows: titles as u64, bytes: rows[..titles].iter().map(|row| row.len).sum() });
            (rows, whole) = read_rows(lines)?;
        }
        let mut sample = Self { lines: rows, whole, wanted, rules, is_layout: false, later_symbol: None };
        sample.is_layout = sample.looks_like_layout();
        let only = |symbol| sample.first_grid().all(|row| row.has_only(&[symbol]));
        if !whole && let Some(seen) = [b'.', b'*', b'?'].into_iter().find(|&symbol| only(symbol)) {
            let others: Vec<u8> = b"#?*.".iter().copied().filter(|&symbol| symbol != seen).collect();
            let ahead = lines.peek(SYMBOL_BYTES)?;
            let ahead = &ahead[..ahead.len().min(SYMBOL_BYTES)];
            let found =
                [memchr::memchr3(others[0], others[1], others[2], ahead), memchr::memchr2(b'X', b'x', ahead)];
            sample.later_symbol = found.into_iter().flatten().min().map(|at| ahead[at]);
        }
        Ok(sample)
    }

    /// The lines that are not blank.
    pub(super) fn rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.lines.iter().filter(|row| row.width > 0)
    }

    /// The lines that a sheet would have for rows, among them those of tabs alone.
    pub(super) fn sheet_rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.lines.iter().filter(|row| row.width > 0 || row.has_any(b"\t"))
    }

    /// The first line's `ROWS COLS`.
    pub(super) fn size(&self) -> Option<(u64, u64)> {
        match self.rows().next()?.numbers.as_deref()? {
            &[rows, cols] => Some((rows, cols)),
            _ => None,
        }
    }

    /// Whether the first line is a header or was meant as one, as `4 four` was.
    pub(super) fn has_header(&self) -> bool {
        self.rows().next().is_some_and(|row| {
            row.text.trim_start().starts_with(|first: char| first.is_ascii_digit() || first == '-')
                && !row.has_any(b"*#?")
                && !self.rows().take(2).all(|row| row.has_any(b",;"))
                && (row.numbers.is_some()
                    || !row.has_only(b"0123456789.-_")
                    || row.text.split_whitespace().count() == 2)
        })
    }

    /// The rows after any header, as far as the header says.
    pub(super) fn first_grid(&self) -> impl Iterator<Item = &Row> + Clone {
        let rows = self.size().map_or(usize::MAX, |(rows, _)| usize::try_from(rows).unwrap_or(usize::MAX));
        self.rows().skip(usize::from(self.has_header())).take(rows)
    }

    /// Whether a size line follows rows of symbols, as only in a file of several fields or one that ends
    /// in `0 0`.
    pub(super) fn has_later_size(&self) -> bool {
        self.rows().skip(1).any(Row::is_size)
    }

    /// How often a symbol stands in the first grid or, if that is all dots, in the rows after it.
    pub(super) fn occurrences(&self, symbol: u8) -> usize {
        let later = self
            .first_grid()
            .all(|row| row.has_only(b"."))
            .then(|| self.rows().filter(|row| row.has_only(b".*#Xx")));
        let rows = self.first_grid().chain(later.into_iter().flatten());
        let sampled = rows.map(|row| memchr::memchr_iter(symbol, row.text.as_bytes()).count());
        sampled.sum::<usize>() + usize::from(self.later_symbol == Some(symbol))
    }

    fn looks_like_layout(&self) -> bool {
        if self.wanted == Content::Layouts {
            return true;
        }
        // A later size line holds no clues, unless the grid is two cells wide.
        let first = self.first_grid().next();
        let grid = self.first_grid().filter(|row| !row.is_size() || first.is_some_and(Row::is_size));
        let has = |symbols: &[u8]| grid.clone().any(|row| row.has_any(symbols));
        if has(b"0123456789") {
            self.wanted == Content::Any && has(b"*") && self.has_later_size()
        } else if has(b"*Xx") || self.size() == Some((0, 0)) && self.rules.is_none() {
            true
        } else {
            let total =
                self.rows().next().and_then(|row| row.numbers.as_ref()).is_some_and(|all| all.len() == 3);
            let clues_meant = self.rules.is_some() || total || has(b"-_") || !has(b".#?") && has(b",;");
            // In a long grid of dots, the first clue may be yet to come.
            let is_blank_field = self.size().is_some() && (self.whole || self.has_later_size());
            !clues_meant && (self.wanted == Content::Any || is_blank_field || has(b"#"))
        }
    }
}

/// The first lines, and whether they are all.
fn read_rows(lines: &mut Lines<'_>) -> Result<(Vec<Row>, bool)> {
    let (mut rows, mut offset, mut filled) = (Vec::new(), 0, 0);
    while offset < SAMPLE_BYTES || (filled < SAMPLE_ROWS && rows.len() < SAMPLE_BYTES) {
        let Some((line, len)) = lines.ahead(offset, rows.len() as u64)? else {
            let uncut = rows.iter().all(|row: &Row| row.len <= LINE_BYTES);
            return Ok((rows, uncut));
        };
        filled += usize::from(!line.bytes.is_empty());
        offset += len;
        rows.push(Row::new(line, len));
    }
    Ok((rows, false))
}
