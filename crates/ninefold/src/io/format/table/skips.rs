//! What it costs to skip the lines that have no other role. One that is a row with a slip in it is the table's fault.

use super::cut::Cut;
use super::fault::{Fault, in_header};
use super::kind::Kind;
use super::labels::Labels;
use super::piece::{Origin, Parting, Piece};
use super::rows::Table;
use crate::io::format::costs::Habit::*;

const MOST_BLANKS_UNDER_TITLE: usize = 16;

/// Where a line stands from its table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    Within,
    Touching,
    PastSpace,
    PastCells,
    PastWords,
}

impl<'a> Table<'a> {
    /// Whether a header or labels say where it starts and ends.
    fn is_bounded(&self) -> bool {
        self.header.rows.is_some() || self.form.labels > Labels::Bullet
    }

    /// Skips every line that is no row or header, and says how many of them are slips.
    pub(super) fn skip_the_rest(&mut self) -> Option<usize> {
        let (text, rows, form, first, last) =
            (self.text, self.rows.clone(), self.form, *self.first(), *self.last());
        // Nothing else tells an empty row at the edge from an empty line around the table.
        if !self.is_bounded()
            && [first, last].iter().any(|row| row.piece.kind == Kind::Empty && !form.is_whole(row))
        {
            return None;
        }
        let is_double_spaced = rows.windows(2).all(|pair| pair[0].at + 1 < pair[1].at);
        let (mut slips, has_gaps) = (Vec::new(), form.cut.has_gaps() && self.uses(""));
        for pair in rows.windows(2).filter(|pair| pair[0].at + 1 < pair[1].at) {
            let (between, place, before) = (pair[0].at + 1..pair[1].at, pair[1].cells, slips.len());
            slips.extend(between.clone().filter(|&at| self.skip(at, Distance::Within)));
            let habit = match text.parting(between) {
                _ if self.is_bounded() || slips.len() > before => continue,
                Parting::Text => JoinedOverText,
                Parting::Rule if place.contains('|') => continue,
                _ if form.cut == Cut::Grouped => continue,
                _ if is_double_spaced => DoubleSpaced,
                _ => Joined,
            };
            self.bill.cost += JoinedOverGaps.when(has_gaps && !self.bill.has(DoubleSpaced));
            self.bill.suppose(habit, place, true);
        }
        let above = Vec::from_iter((self.section.start..first.at).rev());
        for lines in [above, Vec::from_iter(last.at + 1..self.section.end)] {
            let mut distance = Distance::Touching;
            for at in lines {
                slips.extend((!self.header.lines.contains(&at) && self.skip(at, distance)).then_some(at));
                distance = distance.max(match text.pieces[at].parting() {
                    _ if text.pieces[at].kind == Kind::Words => Distance::PastWords,
                    Parting::Text | Parting::Break => Distance::PastCells,
                    _ => Distance::PastSpace,
                });
            }
        }
        if !self.is_bounded() {
            self.bill.suppose(BlankUnderTitle, first.cells, first.piece.is_blank() && self.is_titled());
            self.bill.suppose(EmptyEdge, last.cells, last.piece.is_blank() && !last.cells.contains('|'));
        }
        self.slip = slips.iter().min().map(|&at| Fault::no_row(text.pieces[at].text, self));
        Some(slips.len())
    }

    /// Whether words stand above it in a cell of the same sheet.
    fn is_titled(&self) -> bool {
        let (cut, above) = (self.form.cut, &self.text.pieces[..self.first().at]);
        let title = above.iter().rev().take(MOST_BLANKS_UNDER_TITLE).find(|piece| piece.kind != Kind::Blank);
        matches!(cut, Cut::Sheet(_))
            && title.is_some_and(|title| {
                title.kind == Kind::Words && cut.tokens(title.text).len() == self.form.width
            })
    }

    /// Pays for a line that is skipped, and says whether it is a slip.
    fn skip(&mut self, at: usize, distance: Distance) -> bool {
        let (pieces, first, form) = (&self.text.pieces, self.first().at, self.form);
        let (piece, is_near, is_within) =
            (&pieces[at], distance <= Distance::PastSpace, distance == Distance::Within);
        let is_row = is_near && form.row(self.text, at).is_some_and(|row| form.is_whole(&row));
        // Lines of cells that stand together are a table, wherever they are.
        let beyond = pieces.get(if at < first { at.wrapping_sub(1) } else { at + 1 });
        let beyond =
            beyond.filter(|beyond| beyond.has_cells() && self.is_bare(beyond) && self.is_bare(piece));
        let is_like = match piece.kind {
            _ if piece.origin == Origin::Code => false,
            Kind::Rule | Kind::Break => false,
            Kind::Cells => {
                // Of two lines that differ, the later is blamed.
                self.bill.cost += Slip.cost() + i32::from(at < first);
                let is_data =
                    beyond.is_some() || piece.numbers().len() == 1 || piece.text.len() > 3 * form.width;
                return distance < Distance::PastWords || is_data || self.is_like(piece);
            }
            Kind::Empty if distance > Distance::Touching || piece.text.is_empty() => false,
            Kind::Empty | Kind::Blank if !is_within && self.is_bounded() && (is_row || at > first) => false,
            Kind::Empty | Kind::Blank => is_near && self.skip_blank(piece, is_row, at < first),
            Kind::Dashes => {
                let is_on_top = is_near && at < first && self.section.start == 0;
                self.bill.suppose(Border, piece.text, is_row || is_on_top);
                is_near && self.is_like(piece)
            }
            Kind::Words | Kind::Signs => {
                // A few signs right above a size, such as `#1`, are an ornament.
                let is_above_size =
                    self.header.lines.contains(&(at + 1)) && pieces[at + 1].numbers().len() > 1;
                let has_gaps = piece.text.starts_with(' ') || piece.text.contains("  ");
                let is_short = piece.kind == Kind::Signs && piece.text.len() < 8 && !has_gaps;
                self.bill.cost += Prose.when(!(is_short && is_above_size && self.header.rows.is_some()));
                let is_in_run = beyond.is_some_and(|beyond| beyond.text.len().abs_diff(piece.text.len()) < 3);
                let is_header = at + 1 == first && in_header(piece.text).is_some();
                // What passes for a header may be a row, and then so may the line above it.
                let is_as_long = distance < Distance::PastWords
                    && piece.text.len() == self.first().piece.text.len().max(3);
                let is_labelled = form.labels > Labels::Bullet && form.labels.strip(piece.cells()).is_some();
                piece.kind == Kind::Signs && (is_in_run || (is_within || is_as_long) && self.is_bare(piece))
                    || is_within && is_labelled
                    || is_within && form.cut.may_be_trimmed() && piece.text.starts_with(' ')
                    || is_near && (is_header || self.is_like(piece))
            }
        };
        self.bill.cost += LikeARow.when(is_like);
        is_like
    }

    /// The same for a line of nothing but spaces or separators, beside the rows or among them.
    fn skip_blank(&mut self, piece: &Piece<'a>, is_row: bool, is_above: bool) -> bool {
        let (cut, row) = (self.form.cut, self.first().cells);
        let walls = |text: &str| text.matches(['\t', '|']).count();
        // Under another cut, its gaps would be cells.
        let is_as_long = piece.text.len() == row.chars().count() || walls(piece.text).max(1) == walls(row);
        self.bill.cost += BlankRowSkipped.when(is_as_long && !is_row && !cut.has_gaps());
        let habit = if is_above && self.is_titled() { MarginAsPadding } else { EdgeLeftOut };
        self.bill.suppose(habit, piece.text, is_row);
        !is_row && piece.kind == Kind::Blank && cut.has_gaps() && cut.tokens(piece.text).len() > 1
    }
}
