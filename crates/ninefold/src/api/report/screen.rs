//! Text laid out for wherever it is shown: grids with rulers, and paragraphs.

use std::fmt::Write;
use std::ops::Range;

use crate::base::Pos;

/// The characters in one cell, and in a cell of a tight grid.
const CELL: usize = 4;
const TIGHT_CELL: usize = 2;
/// The width of the terminal on which a file is likeliest to be read.
const USUAL_WIDTH: usize = 80;
/// The ANSI style of what matters least.
pub(crate) const DIM: &str = "2";

/// What can be shown where a report's text goes. The default is a file: no colour, no limit on width, and steps
/// in words alone.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub(super) draws_steps: bool,
    colour: bool,
    width: usize,
}

/// One cell of a drawn grid.
pub(crate) struct Cell {
    /// Up to four characters, or two between brackets.
    pub(crate) text: String,
    pub(crate) brackets: Option<(char, char)>,
    /// In ANSI codes.
    pub(crate) style: String,
}

impl Cell {
    pub(crate) fn new(text: impl ToString, style: impl Into<String>) -> Self {
        Self { text: text.to_string(), brackets: None, style: style.into() }
    }

    fn wide(&self) -> String {
        match self.brackets {
            Some((open, close)) => format!("{:>CELL$}", format!("{open}{}{close}", self.text)),
            None if self.text.chars().count() > 2 => format!("{:>CELL$}", self.text),
            None => format!("{:>3} ", self.text),
        }
    }
}

impl Default for Screen {
    fn default() -> Self {
        Self { draws_steps: false, colour: false, width: usize::MAX }
    }
}

impl Screen {
    /// Breaks sentences and grids to fit this many columns.
    #[must_use]
    pub fn with_width(self, width: impl Into<Option<usize>>) -> Self {
        Self { width: width.into().unwrap_or(usize::MAX), ..self }
    }

    /// Whether ANSI colour adds to the brackets and symbols, which carry the meaning.
    #[must_use]
    pub fn with_colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Whether each step is drawn on its part of the grid.
    #[must_use]
    pub fn with_steps_drawn(self, draws_steps: bool) -> Self {
        Self { draws_steps, ..self }
    }

    /// The same screen, with the usual width if it has none.
    pub(crate) fn bounded(self) -> Self {
        if self.width == usize::MAX { self.with_width(USUAL_WIDTH) } else { self }
    }

    /// Whether these rows and columns fit the screen only with one character for each cell.
    pub(crate) fn is_tight(self, rows: &Range<usize>, cols: &Range<usize>) -> bool {
        let room = self.bounded().width.saturating_sub(margin(rows) + 1);
        cols.len() * TIGHT_CELL < room && room < cols.len() * CELL
    }

    /// Draws some rows and columns: tightly if that makes them fit and the cells allow it, and otherwise in as
    /// many panels as the screen's width needs.
    pub(crate) fn draw(self, rows: Range<usize>, cols: Range<usize>, cell: &dyn Fn(Pos) -> Cell) -> String {
        let cells =
            |row, cols: &Range<usize>| Vec::from_iter(cols.clone().map(|col| cell(Pos::new(row, col))));
        let is_tight = self.is_tight(&rows, &cols)
            && rows.clone().all(|row| cells(row, &cols).iter().all(|cell| cell.text.len() == 1));
        let (margin, mut text) = (margin(&rows), String::new());
        let per_panel =
            if is_tight { cols.len() } else { (self.width.saturating_sub(margin + 1) / CELL).max(5) };
        for first in cols.clone().step_by(per_panel) {
            let panel = first..cols.end.min(first.saturating_add(per_panel));
            let rulers = rulers(&panel, is_tight).into_iter().map(|ruler| (String::new(), ruler));
            for (label, cells) in
                rulers.chain(rows.clone().map(|row| (format!("r{}", row + 1), cells(row, &panel))))
            {
                self.paint(&mut text, &format!("{label:>margin$} "), DIM);
                if is_tight {
                    self.paint_tightly(&mut text, &cells);
                } else {
                    cells.iter().for_each(|cell| self.paint(&mut text, &cell.wide(), &cell.style));
                }
                text.truncate(text.trim_end_matches(' ').len());
                text.push('\n');
            }
        }
        text
    }

    /// Brackets stand in the gaps between cells, and two in one gap become a bar.
    fn paint_tightly(self, text: &mut String, cells: &[Cell]) {
        let mut closing: Option<(char, &str)> = None;
        for cell in cells.iter().chain([&Cell::new("", "")]) {
            let (gap, style) = match (closing, cell.brackets) {
                (Some(_), Some(_)) => ('|', &cell.style[..]),
                (Some(closing), None) => closing,
                (None, brackets) => (brackets.map_or(' ', |(open, _)| open), &cell.style[..]),
            };
            self.paint(text, gap.encode_utf8(&mut [0; 4]), style);
            self.paint(text, &cell.text, &cell.style);
            closing = cell.brackets.map(|(_, close)| (close, &cell.style[..]));
        }
    }

    /// Each line as a paragraph, broken between words to fit a terminal.
    pub(crate) fn paragraph(self, lines: &str) -> String {
        lines.split('\n').map(|line| self.hanging(line, 0)).collect()
    }

    /// One line as a paragraph that goes on `hang` columns in from its own indent.
    pub(crate) fn hanging(self, line: &str, hang: usize) -> String {
        let words = line.trim_start_matches(' ');
        let indent = line.len() - words.len();
        let (mut text, mut column) = (" ".repeat(indent), indent);
        for (index, word) in words.split(' ').enumerate() {
            let len = word.chars().count();
            if index > 0 && column.saturating_add(len) < self.width {
                text.push(' ');
                column += 1;
            } else if index > 0 {
                column = indent + hang;
                let _ = write!(text, "\n{:column$}", "");
            }
            text += word;
            column += len;
        }
        text + "\n"
    }

    fn paint(self, text: &mut String, part: &str, style: &str) {
        let _ = if self.colour && !style.is_empty() {
            write!(text, "\x1b[{style}m{part}\x1b[0m")
        } else {
            write!(text, "{part}")
        };
    }
}

/// The width of the rows' labels.
fn margin(rows: &Range<usize>) -> usize {
    rows.end.to_string().len() + 1
}

/// The lines that number some columns. On a tight grid a number is read downwards.
fn rulers(cols: &Range<usize>, is_tight: bool) -> Vec<Vec<Cell>> {
    let line = |label: &dyn Fn(usize) -> String| {
        Vec::from_iter(cols.clone().map(|col| Cell::new(label(col + 1), DIM)))
    };
    if is_tight {
        let digits = cols.end.to_string().len();
        return (0..digits).map(|at| line(&|number| format!("{number:digits$}")[at..=at].into())).collect();
    }
    // Three digits fit over a cell, so past 999 the first column's number stands apart.
    let apart = (cols.end > 999).then(|| vec![Cell::new(format!("c{}…", cols.start + 1), DIM)]);
    apart.into_iter().chain([line(&|number| format!("{:>3} ", number % 1000))]).collect()
}
