//! Row kernels.

use crate::{Clues, Grid, Layout, Rules};

/// Every clue that `layout` has under `rules`. A mine has none.
pub fn count(layout: &Layout, rules: Rules) -> Clues {
    let frame = rules.frame();
    let (rows, cols) = (layout.rows() + 2 * frame, layout.cols() + 2 * frame);
    let mut cells = Vec::with_capacity(rows * cols);
    let mut sums = vec![0u8; cols + 2];
    for row in 0..rows {
        sums.fill(0);
        for near in row.saturating_sub(1 + frame)..(row + 2 - frame).min(layout.rows()) {
            sums[1 + frame..]
                .iter_mut()
                .zip(layout.row(near))
                .for_each(|(sum, &cell)| *sum += u8::from(cell));
        }
        cells.extend(sums.windows(3).map(|three| Some(three[0] + three[1] + three[2])));
    }
    if rules.clue_cell_is_empty() {
        cells.iter_mut().zip(layout.cells()).filter(|(_, mine)| **mine).for_each(|(clue, _)| *clue = None);
    }
    Grid::from_cells(rows, cols, cells).unwrap_or_else(|_| Grid::filled(0, 0, None))
}
