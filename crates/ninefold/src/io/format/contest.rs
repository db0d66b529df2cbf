//! Telling from its start whether an input is a contest's, which is streamed and may be of any size.
//!
//! A contest's header settles it, and damage is left for that contest's reader to name. Framed clues with a 9 among
//! them would otherwise pass for a Mosaic, and be answered `impossible`.

use super::symbols::{Context, LAYOUT_SYMBOLS};
use super::table::kind::Kind;
use super::table::piece::Piece;
use super::{Content, Format};
use crate::base::{Result, Rules};
use crate::io::text::{Lines, Preview};

/// How far to look for a second symbol in a layout that starts with only one.
const SYMBOL_BYTES: usize = 1 << 20;
const DIGITS: &str = "0123456789";
const END: Option<(u64, u64)> = Some((0, 0));

#[derive(Clone, Copy)]
struct Row<'a> {
    text: &'a str,
    /// Its symbols other than spaces, even those past the end of `text`.
    width: usize,
    /// Its two numbers, if it is `ROWS COLS` or the `0 0` that ends a file.
    size: Option<(u64, u64)>,
}

impl<'a> Row<'a> {
    fn new(text: &'a str, width: usize) -> Self {
        let side = |word: &str| {
            word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().unwrap_or(u64::MAX))
        };
        let (text, digits) = (text.trim(), text.trim().bytes().take_while(u8::is_ascii_digit).count());
        let cols = text[digits..].strip_prefix([' ', '\t']).and_then(|cols| side(cols.trim_start()));
        Self { text, width, size: side(&text[..digits]).zip(cols) }
    }

    fn words(&self) -> std::str::SplitAsciiWhitespace<'a> {
        self.text.split_ascii_whitespace()
    }

    fn is_spaced(&self) -> bool {
        self.width == 1 || self.text.contains([' ', '\t'])
    }
}

fn count(rows: &[Row<'_>], symbols: &str) -> usize {
    let count = |row: &Row<'_>, symbol| memchr::memchr_iter(symbol, row.text.as_bytes()).count();
    rows.iter().flat_map(|row| symbols.bytes().map(move |symbol| count(row, symbol))).sum()
}

fn has_only(rows: &[Row<'_>], symbols: &str) -> bool {
    count(rows, symbols) + count(rows, " \t") == rows.iter().map(|row| row.text.len()).sum::<usize>()
}

/// The lines of a preview from its first header or row on.
pub(super) struct Start<'a> {
    /// How many lines stand above them.
    pub(super) title: usize,
    pieces: &'a [Piece<'a>],
    /// Those that are not empty.
    rows: Vec<Row<'a>>,
    size: Option<(u64, u64)>,
    /// Whether a size follows, as only in a file of several fields or one that ends in `0 0`.
    has_later_size: bool,
    is_whole: bool,
    context: Context<'a>,
}

impl<'a> Start<'a> {
    pub(super) fn new(preview: &Preview, pieces: &'a [Piece<'a>], context: Context<'a>) -> Self {
        let measured = pieces.iter().zip(&preview.measures);
        let mut rows = Vec::from_iter(measured.map(|(piece, measure)| Row::new(piece.text, measure.1)));
        let is_layout = |at: usize| rows[at].width > 1 && has_only(&rows[at..=at], LAYOUT_SYMBOLS);
        let first =
            (0..rows.len()).find(|&at| pieces[at].kind == Kind::Cells || is_layout(at)).unwrap_or(rows.len());
        let is_title = |at: usize| {
            pieces[at].kind == Kind::Words
                && !rows[at].text.starts_with(|first: char| first.is_ascii_digit())
                && (rows[at].text.starts_with("# ") || count(&rows[at..=at], LAYOUT_SYMBOLS) == 0)
        };
        let title = match (
            rows[..first].iter().rposition(|row| row.width > 0),
            rows.get(first).and_then(|row| row.size),
        ) {
            (None, _) | (_, END) => 0,
            (_, Some(_)) => first,
            // Two words above a file that ends in `0 0` are its header, with a slip in it.
            (Some(above), _)
                if rows[above].words().count() == 2 && rows.iter().any(|row| row.size == END) =>
            {
                above
            }
            // Spaces are cells in one dialect, so only lines with nothing at all go with the title.
            (Some(above), _) if is_title(above) => {
                (above + 1..first).find(|&at| !pieces[at].text.is_empty()).unwrap_or(first)
            }
            _ => 0,
        };
        rows.drain(..title);
        rows.retain(|row| row.width > 0);
        let (size, has_later_size) =
            (rows.first().and_then(|row| row.size), rows.iter().skip(1).any(|row| row.size.is_some()));
        Self {
            title,
            pieces: &pieces[title..],
            rows,
            size,
            has_later_size,
            is_whole: preview.is_whole,
            context,
        }
    }

    /// The contest format that this is in, if any.
    pub(super) fn format(&self, lines: &mut Lines<'_>) -> Result<Option<Format>> {
        Ok(Some(match () {
            () if self.is_framed() => Format::GCPC,
            () if !self.context.legend.0.is_empty() => return Ok(None),
            () if self.is_matrix() => Format::MATRIX,
            () if self.is_exercism() => Format::EXERCISM,
            () if self.is_layout() => self.dialect(lines)?,
            () => return Ok(None),
        }))
    }

    /// Whether layouts are asked for, or nothing says that clues are.
    fn may_be_layout(&self) -> bool {
        self.context.wanted == Content::Layouts
            || self.context.wanted == Content::Any && self.context.rules.is_none()
    }

    /// The rows after any header, as far as the header says.
    fn first_grid(&self) -> &[Row<'a>] {
        let Some((rows, _)) = self.size else { return &self.rows };
        &self.rows[1..=rows.min(self.rows.len() as u64 - 1) as usize]
    }

    /// Whether tabs leave fields empty in some lines and not in others, as in cells pasted from a sheet.
    fn has_empty_fields(&self) -> bool {
        let gaps = |piece: &Piece<'_>| (piece.text.starts_with('\t'), piece.text.trim().contains("\t\t"));
        let mut lines = self.pieces.iter().filter(|piece| piece.kind != Kind::Empty).map(gaps);
        lines.next().is_some_and(|first| lines.any(|line| line != first))
    }

    /// Whether the header and the first row are plainly those of framed clues, perhaps with a slip in them.
    pub(super) fn has_frame(&self) -> bool {
        let (Some((_, cols @ 1..)), Some(&row)) = (self.size, self.rows.get(1)) else { return false };
        // A row that is too long to preview whole still has its width.
        let width = if row.text.len() < row.width * 2 - 1 && has_only(&[row], DIGITS) {
            row.width
        } else {
            row.words().count()
        };
        let has_blank = count(&[row], "._#?*,;|") > 0 || row.words().any(|word| word == "-");
        width as u64 == cols.saturating_add(2) && row.is_spaced() && !has_blank && !self.has_empty_fields()
    }

    fn is_framed(&self) -> bool {
        if self.context.wanted == Content::Layouts {
            // It is claimed only to name the right command, so a `matrix` with a long row is left alone.
            let is_tall = self.first_grid().len() + 1 < self.rows.len();
            return self.has_frame() && (is_tall || !has_only(&self.rows[1..2], "01"));
        }
        let is_other = |rules| rules != Rules::Framed || count(&self.rows, "._#?*,;-") > 0;
        !self.context.rules.is_some_and(is_other) && (self.has_frame() || self.is_stream_of_numbers())
    }

    /// C programs read framed clues as a stream of numbers, so their lines may break anywhere.
    fn is_stream_of_numbers(&self) -> bool {
        let mut numbers = self.rows.iter().flat_map(Row::words);
        let mut side = || numbers.next().and_then(|word| word.parse::<u64>().ok()).filter(|&side| side > 0);
        let (Some(rows), Some(cols)) = (side(), side()) else { return false };
        if !numbers.clone().all(|clue| matches!(clue.as_bytes(), [b'0'..=b'9'])) || self.has_empty_fields() {
            return false;
        }
        let area = rows.saturating_add(2).saturating_mul(cols.saturating_add(2));
        let (is_exact, last) =
            (self.is_whole && numbers.clone().count() as u64 == area, self.rows[self.rows.len() - 1].width);
        let like_last = self.rows.iter().filter(|row| row.width == last).count();
        let has_stated_rows =
            [rows, cols].contains(&(last as u64)) && self.rows.len() > 1 && like_last >= self.rows.len() / 2;
        let is_table = last >= 3 && like_last >= 3 || last > 1 && has_stated_rows;
        match (self.size, numbers.any(|clue| clue == "9")) {
            // No row of a grid has a number above 9, and no header has five numbers.
            _ if rows.max(cols) > 9 && self.rows[0].words().count() > 4 => true,
            (Some(_), _) => !is_table || is_exact,
            (None, true) => !is_table || is_exact && rows.max(cols) > 9,
            (None, false) => is_exact || !self.is_whole && !is_table,
        }
    }

    fn is_matrix(&self) -> bool {
        let (Some((_, cols)), grid @ [first, ..]) = (self.size, self.first_grid()) else { return false };
        let is_binary =
            has_only(if self.context.wanted == Content::Layouts { &grid[..1] } else { grid }, "01");
        self.may_be_layout()
            && is_binary
            && first.is_spaced()
            && first.width as u64 == cols
            && count(grid, "*.") == 0
    }

    fn is_exercism(&self) -> bool {
        // Spaces with no flower are a field only if they make a rectangle, and flowers alone may be covered cells.
        let is_rectangle =
            self.pieces.len() > 1 && self.pieces.iter().all(|line| line.text == self.pieces[0].text);
        self.pieces.iter().all(|line| line.text.bytes().all(|byte| byte == b'*' || byte == b' '))
            && self.pieces.iter().any(|line| line.text.contains(' '))
            && self.context.wanted != Content::Puzzles
            && (is_rectangle || !self.rows.is_empty())
    }

    /// Whether it is a layout in the contests' own symbols.
    fn is_layout(&self) -> bool {
        // Rows may be missing, so that the next size comes early.
        let grid = self.first_grid().split(|row| row.size.is_some()).next().unwrap_or_default();
        let (has, is_closed) =
            (|symbols| count(grid, symbols) > 0, self.rows.iter().any(|row| row.size == END));
        let wants_layouts = self.context.wanted == Content::Layouts;
        match grid {
            // A second line of numbers is more of the header, or a row of numbers.
            [] if self.rows.len() == 1 => wants_layouts || self.size == END && self.context.rules.is_none(),
            [] => {
                is_closed
                    && self.may_be_layout()
                    && self.rows.get(2).is_none_or(|&row| row.size.is_some() || !has_only(&[row], "01"))
            }
            _ if has_only(grid, LAYOUT_SYMBOLS) => {
                // In a long grid of dots, the first clue may be yet to come.
                let is_meant = self.may_be_layout() && self.context.total.is_none()
                    || (has(".") || self.has_later_size)
                        && has(if self.context.rules.is_some() { "*Xx" } else { "*Xx#" });
                (self.size.is_some() || self.has_later_size || !has("?") && self.has_only_rows())
                    && (wants_layouts || is_meant)
            }
            _ if self.has_later_size => {
                let has_field = || self.rows.iter().any(|&row| has_only(&[row], "*."));
                self.may_be_layout()
                    && (has("*") && self.size.is_some() || is_closed && (!has(DIGITS) || has_field()))
            }
            _ => wants_layouts && !self.is_whole && has_only(&grid[..1], LAYOUT_SYMBOLS),
        }
    }

    /// Whether lines with no header are the rows of one grid: not several grids or rows, a comment, or cells among gaps.
    fn has_only_rows(&self) -> bool {
        let paragraphs =
            || self.pieces.split(|piece| piece.kind == Kind::Empty).filter(|lines| !lines.is_empty());
        // Where spaces group the columns, empty lines group the rows.
        let is_grouped =
            self.rows.iter().any(|row| row.is_spaced() && row.words().any(|word| word.len() > 1));
        let has_gaps =
            count(&self.rows, ".") == 0 && self.pieces.iter().any(|line| line.text != self.pieces[0].text);
        let is_flat = matches!(self.rows[..], [row] if is_grouped && row.words().all(|word| word.len() > 2));
        let is_even = self.rows.iter().all(|row| row.width == self.rows[0].width);
        (is_grouped || paragraphs().count() == 1 || paragraphs().any(|lines| lines.len() == 1))
            && (!self.is_whole || is_even && !has_gaps && !is_flat)
    }

    /// The symbols tell the dialects apart: those of the first grid or, if it has only one, the next that comes.
    fn dialect(&self, lines: &mut Lines<'_>) -> Result<Format> {
        let only = [".", "*", "?"].into_iter().find(|symbol| has_only(self.first_grid(), symbol));
        let mut later = None;
        if let Some(only) = only.filter(|_| !self.is_whole) {
            let ahead = lines.peek(SYMBOL_BYTES)?;
            let others = LAYOUT_SYMBOLS.bytes().filter(|&symbol| symbol != only.as_bytes()[0]);
            let first = others
                .filter_map(|symbol| memchr::memchr(symbol, &ahead[..ahead.len().min(SYMBOL_BYTES)]))
                .min();
            later = first.map(|at| char::from(ahead[at]));
        }
        let rows = if only == Some(".") { &self.rows[..] } else { self.first_grid() };
        let rows = Vec::from_iter(
            rows.iter().copied().filter(|&row| only.is_none() || has_only(&[row], LAYOUT_SYMBOLS)),
        );
        let count = |symbols: &str| {
            count(&rows, symbols) + usize::from(later.is_some_and(|later| symbols.contains(later)))
        };
        Ok(match (self.size.is_some(), self.has_later_size) {
            (true, false) if count("#") > count("*") => Format::ATCODER,
            (true, false) if count("?") > count(".") => Format::LUOGU,
            (true, _) | (_, true) if count("Xx#") <= count("*") => Format::UVA,
            _ => Format::GRID,
        })
    }
}
