//! The input around a wrong cell, worked back from the right answer so that the input need not be kept.

use crate::io::format::Format;

/// The columns shown on each side of the cell, in characters.
const REACH: usize = 10;

/// One row of an answer, and the rows of its grid on either side.
pub(super) struct Band<'a> {
    /// From two rows above to two below, each empty if it is off the grid.
    rows: [&'a [u8]; 5],
    /// The middle one's place in its grid, from 0.
    row: usize,
}

impl<'a> Band<'a> {
    /// `row` of a grid, which is the line of `text` that starts at `offset`.
    pub(super) fn new(text: &'a [u8], offset: usize, row: usize) -> Self {
        let is_end = |&byte: &u8| byte == b'\n';
        let above = text[..offset].rsplit(is_end).skip(1).take(row.min(2));
        let below = text[offset..].split(is_end).take(3).take_while(|line| !line.is_empty());
        let mut rows = [&[][..]; 5];
        rows[..2].iter_mut().rev().zip(above).for_each(|(slot, line)| *slot = line);
        rows[2..].iter_mut().zip(below).for_each(|(slot, line)| *slot = line);
        Self { rows, row }
    }

    /// The mines around `col`, as the input spells them. The answer is in the dialect `to`.
    pub(super) fn mines(&self, col: usize, from: Format, to: Format) -> Option<String> {
        let (from, to) = (from.0.dialect?, to.0.dialect?);
        let cols = col.saturating_sub(REACH)..col + REACH + 1;
        let spell = |&symbol: &u8| match symbol {
            _ if symbol != to.mine && !to.filled[1..].contains(&symbol) => char::from(from.empty),
            _ if from.filled.contains(&symbol) => char::from(symbol),
            _ => char::from(from.filled[0]),
        };
        let mut rows = (1..4).filter(|&index| !self.rows[index].is_empty()).map(|index| {
            let cells = self.rows[index].iter().step_by(1 + usize::from(to.spaced));
            (self.row + index - 1, cells.skip(cols.start).take(cols.len()).map(spell).collect())
        });
        Some(drawn("the input", &mut rows, cols.start, (self.row + 1, col), from.spaced))
    }

    /// The framed clues that count the cell at `col`, and some to each side.
    pub(super) fn clues(&self, col: usize) -> String {
        let cols = (col + 1).saturating_sub(REACH / 2)..(col + 2 + REACH / 2).min(self.rows[2].len() + 2);
        // The clue in column `col` of the frame counts the picture's columns from `col - 2` to `col`.
        let clue = |rows: &[&[u8]], col: usize| {
            let block = rows.iter().flat_map(|row| row.iter().take(col + 1).skip(col.saturating_sub(2)));
            char::from(b'0' + block.filter(|&&cell| cell == b'X').count() as u8)
        };
        let rows = (self.row + 1..).zip(self.rows.windows(3));
        let mut rows = rows.map(|(number, rows)| (number, cols.clone().map(|col| clue(rows, col)).collect()));
        drawn("the clues, frame included,", &mut rows, cols.start, (self.row + 2, col + 1), true)
    }
}

/// Rows, each with its number from 1, whose cells start at column `first`. A caret stands under `marked`.
fn drawn(
    what: &str,
    rows: &mut dyn Iterator<Item = (usize, Vec<char>)>,
    first: usize,
    (row, col): (usize, usize),
    spaced: bool,
) -> String {
    let (gap, margin) = (if spaced { " " } else { "" }, (row + 1).to_string().len());
    let indent = (col - first) * (1 + gap.len());
    let mut text = format!("{what} around that cell, from column {}:", first + 1);
    for (number, cells) in rows {
        let cells: Vec<_> = cells.iter().map(char::to_string).collect();
        text += &format!(
            "\n    row {number:>margin$} | {}{}",
            cells.join(gap),
            if number == row { "  <" } else { "" }
        );
    }
    text + &format!("\n        {:margin$} | {:indent$}^", "", "")
}
