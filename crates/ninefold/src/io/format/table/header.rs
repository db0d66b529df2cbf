//! The labels and numbers above and below a table's rows, and what they say of it.

use super::cut::Cut;
use super::fault::Fault;
use super::kind::Kind;
use super::labels::{self, Labels};
use super::piece::Parting;
use super::rows::{Form, Table};
use crate::io::format::Format;
use crate::io::format::costs::Habit::{self, *};

/// The numbers of a header, a letter each: rows, columns, side, total, number of grids, or `_` for one that is skipped.
#[rustfmt::skip]
const HEADERS: [(&str, Habit); 16] = [
    ("", Usual), ("rc", Usual), ("rct", Usual), ("s", Usual),
    ("n", NumberOfGrids), ("nrc", NumberOfGrids), ("nrct", NumberOfGrids), ("ns", NumberOfGrids),
    ("cr", WidthFirst), ("crt", WidthFirst), ("st", SideAndTotal), ("t", LoneTotal), ("trc", TotalBeforeSize),
    ("_rc", NumberBeforeSize), ("__rc", NumbersBeforeSize), ("rc__", NumbersAfterSize),
];

/// What the lines around a table state.
#[derive(Clone, Default)]
pub(super) struct Header {
    pub(super) lines: Vec<usize>,
    pub(super) rows: Option<usize>,
    pub(super) cols: Option<usize>,
    pub(super) total: Option<usize>,
    pub(super) grids: Option<usize>,
}

impl Table<'_> {
    /// The table under each reading of the numbers above it.
    pub(super) fn with_headers(mut self) -> Vec<Self> {
        let (pieces, first) = (&self.text.pieces, *self.first());
        let above = (self.section.start..first.at).rev().filter(|&at| pieces[at].parting() == Parting::Text);
        self.take_labels(above.clone().next());
        // Lone numbers above one column are more of it. A sheet pads its header to the width of its rows, and no other.
        let least = 1 + usize::from(self.rows.iter().all(|row| row.measure.len == 1));
        let separators = |text: &str| text.matches([',', ';']).count();
        let is_header = |&at: &usize| {
            let (count, own) = (pieces[at].numbers().len(), separators(pieces[at].text));
            count >= least && (own < count + usize::from(count > 1) || own == separators(first.piece.text))
        };
        let mut lines = Vec::from_iter(above.skip(self.header.lines.len()).filter(is_header).take(6));
        lines.reverse();
        let numbers = Vec::from_iter(lines.iter().flat_map(|&at| pieces[at].numbers()));
        let headed = |(letters, habit): (&str, Habit)| {
            let number = |wanted: &[char]| Some(numbers[letters.find(wanted)?]);
            let [rows, cols, total, grids] = [&['r', 's'][..], &['c', 's'], &['t'], &['n']].map(number);
            let lines = if letters.is_empty() { Vec::new() } else { lines.clone() };
            self.clone().headed(Header { lines, rows, cols, total, grids }, habit)
        };
        HEADERS
            .into_iter()
            .filter(|known| [0, numbers.len()].contains(&known.0.len()))
            .filter_map(headed)
            .collect()
    }

    /// Takes the line `above` the rows for their column labels if it can be, and pays for all the labels.
    fn take_labels(&mut self, above: Option<usize>) {
        let (pieces, first, Form { labels, width, .. }) = (&self.text.pieces, *self.first(), self.form);
        let fit = |&(count, is_sure): &(usize, bool)| {
            is_sure && self.has_width(count) || count == width && labels == Labels::Left
        };
        let columns = above.and_then(|at| Some((at, pieces[at].labels.filter(fit)?.0)));
        let is_few =
            self.rows.len() < labels::SURE && (first.piece.kind == Kind::Cells || labels == Labels::Right);
        let is_odd = labels == Labels::Right && first.label > self.last().label;
        let habit = match (labels > Labels::Bullet, columns) {
            (false, None) => Usual,
            (true, Some(_)) => LabelsOnTwoEdges,
            (true, None) if is_few && self.rows.len() == 2 => TwoLabels,
            (true, None) if is_few || is_odd => FewLabels,
            (true, None) if self.rows.iter().all(|row| row.label > Some(1)) => LabelsThatGoOn,
            _ => Labelled,
        };
        self.bill.suppose(habit, columns.map_or(first.cells, |(at, _)| pieces[at].text), true);
        self.bill.cost += Labelled.when(labels == Labels::BothEnds);
        self.header.lines.extend(columns.map(|(at, _)| at));
        self.header.cols = columns.map(|(_, count)| count);
    }

    fn has_width(&self, cols: usize) -> bool {
        let Form { cut, width, .. } = self.form;
        cols == width || cut.may_be_trimmed() || cut.has_gaps() && cols < width
    }

    fn longest(&self) -> usize {
        self.rows.iter().map(|row| row.measure.len).max().unwrap_or(0)
    }

    /// The table with this header if it can have it, and with a role for every other line.
    fn headed(mut self, Header { lines, rows, cols, total, grids }: Header, habit: Habit) -> Option<Self> {
        let (text, Form { cut, width, .. }) = (self.text, self.form);
        let top = lines.first().map_or(self.first().cells, |&at| text.pieces[at].text);
        // A number on a line of its own that is too large for the total is a row, and a 1 before the size counts the grids.
        let most = (self.rows.len() * self.longest()).saturating_sub(usize::from(rows.is_none()));
        let is_no_total = |total| {
            habit != Usual && !text.context.may_be_mines()
                || total > most && (lines.len() > 1 || rows.is_none())
                || total < 2 && habit == TotalBeforeSize
        };
        let is_no_count = |_| self.section.start > 0 || top.trim_end().parse::<u32>().is_err();
        if total.is_some_and(is_no_total) || grids.is_some_and(is_no_count) {
            return None;
        }
        // The header of GCPC 2018 L leaves the frame out.
        let frame = 2 * text.frame() * usize::from(cols.is_some_and(|cols| cols.saturating_add(2) == width));
        let size =
            rows.zip(cols).map(|(rows, cols)| (rows.saturating_add(frame), cols.saturating_add(frame)));
        let fits =
            |&cols: &usize| self.has_width(cols) && self.header.cols.is_none_or(|labelled| labelled == cols);
        let (rows, cols) =
            (size.map(|size| size.0), size.map(|size| size.1).filter(fits).or(self.header.cols));
        self.header = Header { lines: [&lines[..], &self.header.lines].concat(), rows, cols, total, grids };
        self.take_footer();
        let found = self.rows.len() + self.skip_the_rest()?;

        let is_row = |at| self.form.row(text, at).is_some_and(|row| row.measure.len == width && width > 1);
        let is_in_sheet =
            matches!(cut, Cut::Sheet(_) | Cut::Listed) && lines.last().copied().is_some_and(is_row);
        let is_rare = ![Usual, NumberOfGrids].contains(&habit);
        self.bill.cost += match self.habit_of_size(size, found) {
            Size | SizeAboveSigns if is_rare && found == 1 => return None,
            Size | SizeAboveSigns if is_rare || is_in_sheet => 0,
            WrongWidth | WrongHeight | Slip if habit != Usual => return None,
            other => other.cost(),
        };
        let numbers: usize = lines.iter().map(|&at| text.pieces[at].numbers().len()).sum();
        let is_side = size.is_some() && numbers == 1 + usize::from(grids.is_some());
        self.bill.suppose(
            SideOfWiderSheet,
            top,
            is_side && !cut.may_be_trimmed() && cols.is_some_and(|cols| cols < width),
        );
        self.bill.cost += LooseHeader.when(lines.iter().any(|&at| self.is_loose(text.pieces[at].text)));
        self.bill.suppose(habit, top, true);
        self.bill.suppose(SizeInSheet, top, is_in_sheet);
        let too_large = lines.iter().find_map(|&at| Fault::too_large(text.pieces[at].text));
        self.slip = too_large.or(self.slip.take()).or_else(|| Fault::misfit(top, size?, &self));
        Some(self)
    }

    /// What it takes to suppose that the table, with so many rows `found`, has this size stated, or none.
    fn habit_of_size(&self, size: Option<(usize, usize)>, found: usize) -> Habit {
        let (cut, longest) = (self.form.cut, self.longest());
        let (is_among_others, is_asked) =
            (self.section.len() < self.text.pieces.len(), self.text.asked == Some(Format::PUZZLEKIT));
        let is_as_wide =
            |cols| !cut.has_gaps() || cut == Cut::Columns && [longest, longest.div_ceil(2)].contains(&cols);
        match size {
            None if self.rows.len() == 1 && is_among_others => OneRowAmongGrids,
            None if is_asked && !self.first().piece.numbers().is_empty() => NoHeaderThoughAsked,
            None => Usual,
            Some((_, cols)) if self.header.cols != Some(cols) => WrongWidth,
            Some((rows, cols))
                if rows != found && self.signs != 0 && is_as_wide(cols) && found - 1 <= rows =>
            {
                WrongHeight
            }
            Some((rows, _)) if rows != found => Slip,
            Some((1, 1)) if is_among_others => Usual,
            Some(_) if self.signs != 0 && cut != Cut::Columns => SizeAboveSigns,
            Some(_) => Size,
        }
    }

    /// Whether a line has spare spaces or tabs that may be cells, so that it is more like a row than a header.
    fn is_loose(&self, line: &str) -> bool {
        let (row, has_spare) = (self.first().piece.text, line.starts_with(' ') || line.contains("  "));
        let is_as_long = line.len() == row.len() && line.trim().len() != row.trim().len();
        has_spare && self.form.cut.may_be_trimmed()
            || (has_spare || line.ends_with(' ')) && is_as_long
            || line.trim().contains("\t\t")
    }

    /// Takes what may follow the rows: their column labels, and then a total or the `0 0` that ends a file.
    fn take_footer(&mut self) {
        let (text, end, width, header) = (self.text, self.last().at + 1, self.form.width, &mut self.header);
        for at in (end..self.section.end).filter(|&at| text.pieces[at].parting() >= Parting::Text).take(3) {
            let (piece, is_sized) = (&text.pieces[at], header.rows.is_some());
            let are_labels = |(count, is_sure)| {
                count == header.cols.unwrap_or(width) && (is_sure || header.cols.is_some() && !is_sized)
            };
            // A row that has lost a cell must be refused.
            let may_be_total =
                text.context.may_be_mines() && (is_sized || piece.text.trim().len() + 1 < width);
            match piece.numbers()[..] {
                _ if piece.labels.is_some_and(are_labels) && text.parting(end..at) < Parting::Empty => {
                    self.bill.suppose(Labelled, piece.text, true);
                }
                [0] | [0, 0] | [0, 0, 0] if is_sized => return header.lines.push(at),
                [total] if may_be_total && header.total.is_none() && total < self.rows.len() * width => {
                    self.bill.suppose(LoneTotal, piece.text, true);
                    header.total = Some(total);
                }
                _ => return,
            }
            header.lines.push(at);
        }
    }
}
