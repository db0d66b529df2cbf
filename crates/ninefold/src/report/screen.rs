//! Text laid out for wherever it is shown: grids with rulers, and paragraphs.

use std::fmt::Write;
use std::ops::Range;

use crate::Pos;

/// The characters in one cell.
const CELL: usize = 4;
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

    /// Draws some rows and columns, in as many panels as the screen's width needs. `cell` gives the text
    /// and the style of each.
    pub(crate) fn draw(
        self,
        rows: Range<usize>,
        cols: Range<usize>,
        cell: impl Fn(Pos) -> (String, String),
    ) -> String {
        let margin = rows.end.to_string().len() + 1;
        let per_panel = (self.width.saturating_sub(margin + 1) / CELL).max(5);
        let mut text = String::new();
        for first in cols.clone().step_by(per_panel) {
            let panel = first..cols.end.min(first.saturating_add(per_panel));
            let mut line = |label: String, cell: &dyn Fn(usize) -> (String, String)| {
                self.paint(&mut text, &format!("{label:>margin$} "), DIM);
                panel.clone().map(cell).for_each(|(cell, style)| self.paint(&mut text, &cell, &style));
                text.truncate(text.trim_end_matches(' ').len());
                text.push('\n');
            };
            // Three digits fit over a cell, so past 999 the first column's number stands apart.
            if panel.end > 999 {
                line(String::new(), &|col| {
                    (if col == first { format!("c{}…", col + 1) } else { String::new() }, DIM.into())
                });
            }
            line(String::new(), &|col| (format!("{:>3} ", (col + 1) % 1000), DIM.into()));
            rows.clone().for_each(|row| line(format!("r{}", row + 1), &|col| cell(Pos::new(row, col))));
        }
        text
    }

    /// A sentence as a paragraph, broken between words to fit a terminal.
    pub(crate) fn paragraph(self, sentence: &str) -> String {
        let (mut text, mut column) = (String::new(), 0usize);
        for word in sentence.split(' ') {
            let len = word.chars().count();
            if column > 0 {
                let fits = column.saturating_add(len) < self.width;
                text.push(if fits { ' ' } else { '\n' });
                column = if fits { column + 1 } else { 0 };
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
