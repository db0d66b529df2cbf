//! The empty columns at a table's sides, which may be cells, padding or an accident.

use super::MOST_CELLS_SOLVED;
use super::cut::Cut;
use super::rows::Table;
use super::shape::Shape;
use crate::base::sort::Sort;
use crate::base::{Grid, Pos};
use crate::io::format::costs::Bill;
use crate::io::format::costs::Habit::*;
use crate::io::format::symbols::Tokens;

impl<'a> Table<'a> {
    /// The tokens with and without those columns. There are none if the gaps at the right are more likely lost cells.
    pub(super) fn with_sides(&self, whole: Tokens<'a>, bill: Bill<'a>) -> Vec<Shape<'a>> {
        let (cut, stated, place, grid) = (self.form.cut, self.header.cols, self.first().cells, &whole.grid);
        let gap = whole.spellings.iter().position(|token| token.is_empty()).filter(|_| cut.has_gaps());
        let (is_gap, cols) = (|token: &u8| Some(usize::from(*token)) == gap, grid.cols());
        let filled = || grid.iter_rows().filter(|row| !row.iter().all(is_gap));
        let margin = |row: &mut dyn Iterator<Item = &u8>| row.take_while(|token| is_gap(token)).count();
        let left = filled().map(|row| margin(&mut row.iter())).min().unwrap_or(0);
        let right = cols - filled().map(|row| margin(&mut row.iter().rev())).min().unwrap_or(0);
        let has_gap_within = filled().any(|row| row[left..right].iter().any(is_gap));

        let (is_even, is_given) = (!bill.has(TrimmedRows), self.text.legend().given("").is_some());
        // The spaces of a first row may be those of a header.
        let has_gap_before_cell = (filled().skip(usize::from(cut == Cut::Columns)))
            .any(|row| row[left..right].windows(2).any(|pair| is_gap(&pair[0]) && !is_gap(&pair[1])));
        let is_ragged =
            !is_even && !is_given && (has_gap_within && !has_gap_before_cell || self.has_one_long_row());
        let is_walled = matches!(cut, Cut::Bars | Cut::Boxed) || place.trim_start().starts_with('|');
        let is_fixed = is_walled || self.text.is_vouched || is_given && cut == Cut::Columns;
        let has_wall = cut == Cut::Sheet('|')
            && self.rows.iter().all(|row| row.cells.is_empty() || row.cells.starts_with('|'));
        if is_ragged || has_wall || is_fixed && bill.has(EdgeLeftOut) {
            return Vec::new();
        }
        // A header may state that rows have lost a gap or two, all alike.
        let may_be_wider = !is_even || cut == Cut::Columns && right == cols && gap.is_some();
        let is_square_box = is_walled && self.header.rows == stated && cut != Cut::Columns;
        let ends = if is_square_box { cols } else { right }..=cols + if may_be_wider { 2 } else { 0 };
        let mut sides = Vec::new();
        for from in [0, left].into_iter().take(if is_fixed { 1 } else { 2 }) {
            for to in [cols, right.max(cols - 1), right].into_iter().take(if is_fixed { 1 } else { 3 }) {
                let to = stated.map_or(to, |stated| from.saturating_add(stated));
                sides.extend((ends.contains(&to) && !sides.contains(&(from, to))).then_some((from, to)));
            }
        }
        let (is_free, is_indent) =
            (stated.is_none(), cut == Cut::Columns && left > usize::from(is_even) && !is_fixed);
        let is_margin = !has_gap_within && cut.may_be_trimmed() && !is_fixed && is_free;
        let shape = |(from, to): (usize, usize)| {
            let mut bill = bill.clone();
            let keeps_indent = from == 0 && is_indent && to < cols + usize::from(is_free);
            let keeps_margin = keeps_indent || is_margin && (from < left || to > right);
            bill.suppose(EdgeLeftOut, place, from > 0 && !is_indent || to < cols && is_free);
            if !bill.has(EdgeLeftOut) {
                bill.suppose(MarginAsCells, place, keeps_margin);
                bill.suppose(MarginAsPadding, place, from > 0 && !keeps_margin);
                bill.suppose(EmptyEdge, place, to > right && is_free && !is_walled && !keeps_margin);
            } else if grid.cells().len() > MOST_CELLS_SOLVED {
                // Only a grid that is small enough to solve can be shown to be better without its edge.
                return None;
            }
            let is_closed = !has_gap_within && left == 0 && to == right + 1;
            bill.suppose(ClosingGap, place, is_closed && matches!(cut, Cut::Sheet(_)));
            bill.cost += SomeRowsTrimmed.when(is_even && to > cols)
                + MarginAsCells.when(keeps_margin && cut != Cut::Columns && to < right + 2);
            Some((cropped(&whole, Pos::new(0, from), Pos::new(grid.rows(), to)), bill))
        };
        sides.into_iter().filter_map(shape).collect()
    }

    /// Whether all rows but one would have lost equally many gaps. It is likelier that the one has gained cells.
    fn has_one_long_row(&self) -> bool {
        let mut lengths = Vec::from_iter(self.rows.iter().map(|row| row.measure.len));
        lengths.order();
        matches!(lengths[..], [least, _, .., most, longest] if least == most && most < longest)
    }
}

/// The tokens from one place up to another, which may lie past the last column.
pub(super) fn cropped<'a>(whole: &Tokens<'a>, from: Pos, to: Pos) -> Tokens<'a> {
    let (mut spellings, mut numbers) = (Vec::new(), [None; 257]);
    let gap = whole.spellings.iter().position(|token| token.is_empty()).unwrap_or(256);
    let grid = Grid::from_fn(to.row - from.row, to.col - from.col, |pos| {
        let token = whole
            .grid
            .get(Pos::new(from.row + pos.row, from.col + pos.col))
            .map_or(gap, |&token| token.into());
        *numbers[token].get_or_insert_with(|| {
            spellings.push(whole.spellings.get(token).copied().unwrap_or(&whole.spellings[0][..0]));
            (spellings.len() - 1) as u8
        })
    });
    Tokens { grid, spellings, gap: whole.gap }
}
