//! The roles that one line can take, after a way to account for the lines above it.

use super::{Form, HEADERS, Open, Parting, Role, State, Way};
use crate::io::format::Format;
use crate::io::format::costs::{self, Cost, Habit};
use crate::io::format::table::Text;
use crate::io::format::table::cut::{self, Cut, Measure};
use crate::io::format::table::labels::{self, Count, Labels};
use crate::io::format::table::piece::{self, Kind, Origin, Piece};

/// A line as a row of some form: its measure, and what its label counts.
type Measured = Option<(Measure, Option<i64>)>;

/// The roles that one line can take.
struct Step<'t, 'a> {
    text: &'t Text<'a>,
    piece: Piece<'a>,
    remarked: Option<(&'a str, bool)>,
    /// Whether any line has spaces that are not simply between its cells.
    has_loose_spaces: bool,
    measures: Vec<((Cut, Labels, Role), Measured)>,
    next: Vec<Way>,
}

/// Every way to go on from those of the `beam`, with the line at `at`.
pub(super) fn extended(beam: Vec<Way>, text: &Text<'_>, at: usize, has_loose_spaces: bool) -> Vec<Way> {
    let piece = text.pieces[at];
    let remarked = piece.before_remark(text.legend());
    let mut step = Step { text, piece, remarked, has_loose_spaces, measures: Vec::new(), next: Vec::new() };
    for mut way in beam {
        way.at = at;
        if let Some(open) = way.state.open {
            step.within_table(&way, open);
        }
        way.closed().inspect(|way| step.between_tables(way));
    }
    step.next
}

impl<'a> Step<'_, 'a> {
    fn cells(&self, role: Role) -> Option<&'a str> {
        if role == Role::Row { Some(self.piece.text) } else { self.remarked.map(|remarked| remarked.0) }
    }

    fn measure(&mut self, cut: Cut, labels: Labels, role: Role) -> Measured {
        if let Some(known) = self.measures.iter().find(|known| known.0 == (cut, labels, role)) {
            return known.1;
        }
        let row = self.cells(role).and_then(|cells| labels.strip(cells));
        let measured = row.and_then(|(cells, label)| Some((cut.measure(cells, self.text.legend())?, label)));
        self.measures.push(((cut, labels, role), measured));
        measured
    }

    /// The way on which the line is a row, with or without a remark.
    fn as_row(&self, way: &Way, role: Role, measure: Measure) -> Way {
        let mut way = if role == Role::Row { way.clone() } else { way.with(role, 0) };
        if let Some((_, is_signed)) = self.remarked.filter(|_| role == Role::RowWithRemark) {
            way.suppose(
                if is_signed || !measure.has_only_digits {
                    costs::REMARK
                } else {
                    costs::REMARK_AFTER_NUMBER
                },
                true,
            );
        }
        let new = measure.unknown & !way.state.open.map_or(0, |open| open.measure.unknown);
        way.cost += costs::WORD_IN_ROW.when(self.piece.kind == Kind::Words) * new.count_ones() as Cost;
        way.state.parting = Parting::Nothing;
        way
    }

    /// Skips the line, or takes it for a slip.
    fn skip(&mut self, way: &Way, could_be_row: bool) {
        let (role, cost, parting) = match self.piece.kind {
            Kind::Empty | Kind::Blank => (Role::Skipped, 0, Parting::Empty),
            Kind::Rule | Kind::Dashes => (Role::Skipped, 0, Parting::Rule),
            Kind::Break => (Role::Skipped, 0, Parting::Break),
            Kind::Signs if way.state.open.is_none() && self.is_above_numbers(way.at) => {
                (Role::Skipped, costs::ORNAMENT.cost, Parting::Text)
            }
            Kind::Words | Kind::Signs => (Role::Skipped, costs::TEXT.cost, Parting::Text),
            // Of two lines that differ, the later is blamed.
            Kind::Cells => {
                (Role::Slip, costs::SLIP.cost + Cost::from(way.state.open.is_none()), Parting::Nothing)
            }
        };
        let is_waiting =
            way.state.open.is_some() || !way.state.header.is_empty() || way.state.columns.is_some();
        let mut way = if role == Role::Skipped && way.state.open.is_none() {
            Way { cost: way.cost + cost, ..way.clone() }
        } else {
            way.with(role, cost)
        };
        way.suppose(costs::DASHES, could_be_row && self.piece.kind == Kind::Dashes);
        way.suppose(costs::TEXT_UNDER_HEADER, is_waiting && parting == Parting::Text);
        way.state.has_title |=
            parting == Parting::Text && way.state.last.is_none() && way.state.open.is_none();
        way.state.parting = way.state.parting.max(parting);
        if let Some(open) = way.state.open.as_mut().filter(|_| role == Role::Slip) {
            (open.rows, open.count) = (open.rows + 1, open.count.map(Count::past_slip));
            way.state.parting = Parting::Nothing;
        }
        self.next.push(way);
    }

    fn within_table(&mut self, way: &Way, open: Open) {
        let before = self.next.len();
        for role in [Role::Row, Role::RowWithRemark] {
            let row = self.next_row(way, open, role);
            self.next.extend(row);
        }
        let (fits, kind) = (self.next.len() > before, self.piece.kind);
        if !(kind == Kind::Break || fits && (kind == Kind::Cells || kind == Kind::Blank)) {
            self.skip(way, fits);
        }
    }

    fn next_row(&mut self, way: &Way, mut open: Open, role: Role) -> Option<Way> {
        let (Open { form, measure: first, .. }, kind, parting) = (open, self.piece.kind, way.state.parting);
        let is_blank = matches!(kind, Kind::Empty | Kind::Blank);
        if matches!(kind, Kind::Rule | Kind::Break)
            || self.piece.origin == Origin::Code
            || kind == Kind::Empty && (role != Role::Row || !form.cut.has_gaps() || parting == Parting::Empty)
        {
            return None;
        }
        let (measure, label) = match kind {
            Kind::Empty if form.labels == Labels::None => {
                (Measure { ends_in_gap: false, has_only_digits: false, ..first }, None)
            }
            _ => self.measure(form.cut, form.labels, role)?,
        };
        // A remark hides where the spaces of its row end.
        let is_hidden =
            if measure.len < first.len { role == Role::RowWithRemark } else { open.has_only_remarked };
        let is_uneven = measure.len != first.len && !(form.cut == Cut::Columns && is_hidden);
        if open.has_only_remarked && kind != Kind::Empty {
            (open.measure.len, open.has_only_remarked) =
                (measure.len.max(first.len), role == Role::RowWithRemark);
        }
        let has_closing_tab = form.cut != Cut::Columns && (first.ends_in_gap || measure.ends_in_gap);
        if is_uneven && !form.cut.may_be_trimmed() || (is_uneven || open.is_trimmed) && has_closing_tab {
            return None;
        }
        let mut way = self.as_row(way, role, measure);
        if kind == Kind::Empty && !(form.cut == Cut::Columns && self.piece.text.len() == first.len) {
            let habit = if form.cut.may_be_trimmed() {
                costs::EMPTY_LINE_AS_ROW
            } else {
                costs::EMPTY_LINE_AS_SHEET_ROW
            };
            way.suppose(habit, !open.ends_in_blank_row);
        }
        let (is_regrouped, has_uneven_gaps) = (measure.groups != first.groups, measure.gaps != first.gaps);
        way.suppose(costs::TRIMMED_ROWS, is_uneven && !open.is_trimmed);
        way.suppose(costs::REGROUPED, is_regrouped && !open.is_regrouped);
        way.suppose(costs::UNEVEN_GAPS, has_uneven_gaps && !is_regrouped && !open.has_uneven_gaps);

        let is_overfull = form.rows.is_some_and(|rows| open.rows == rows);
        let is_held_together = form.rows.is_some()
            || open.count.is_some()
            || parting < Parting::Text && first.is_grouped
            || parting == Parting::Rule && self.piece.text.contains('|');
        way.suppose(costs::SLIP, is_overfull && parting != Parting::Nothing);
        if parting != Parting::Nothing && !is_held_together {
            let has_gaps = form.cut.has_gaps() && (first.has_gap || measure.has_gap);
            way.suppose(costs::JOINED_OVER_TEXT, parting == Parting::Text);
            way.suppose(costs::JOINED_AND_PARTED, way.state.has_parted && !way.state.has_joined);
            way.suppose(costs::JOINED_OVER_GAPS, has_gaps && !way.state.has_joined);
            way.suppose(costs::JOINED_OVER_GAPS, has_gaps && open.has_paragraph);
            // Rows with a line between each two need no remark.
            if parting < Parting::Text && !std::mem::replace(&mut way.state.has_joined, true) {
                if open.has_paragraph {
                    way.suppose(costs::JOINED, true)
                } else {
                    way.cost += costs::JOINED.cost
                }
            }
        }
        if let Some(label) = label {
            open.count = Some(Count::then(open.count, label)?);
        }
        open.measure.unknown |= measure.unknown;
        open.measure.has_gap |= measure.has_gap;
        open.measure.ends_in_gap |= measure.ends_in_gap;
        open.measure.has_only_digits &= measure.has_only_digits;
        way.state.open = Some(Open {
            rows: open.rows + 1,
            has_paragraph: parting == Parting::Nothing,
            ends_in_blank_row: is_blank,
            has_filled_row: open.has_filled_row || !is_blank,
            is_trimmed: open.is_trimmed || is_uneven,
            is_regrouped: open.is_regrouped || is_regrouped,
            has_uneven_gaps: open.has_uneven_gaps || has_uneven_gaps && !is_regrouped,
            ..open
        });
        Some(way)
    }

    fn between_tables(&mut self, way: &Way) {
        let fits = |last: Open| last.form.cut.tokens(self.piece.text).len() == last.measure.len;
        self.skip(way, self.piece.kind == Kind::Dashes && way.state.last.is_none_or(fits));
        if matches!(self.piece.kind, Kind::Rule | Kind::Break) || self.piece.origin == Origin::Code {
            return;
        }
        if self.piece.origin != Origin::List {
            self.as_numbers(way);
            self.as_labels(way);
        }
        let State { last, parting, ref header, .. } = way.state;
        if last.is_some() && parting == Parting::Nothing && header.is_empty() {
            return;
        }
        for role in [Role::Row, Role::RowWithRemark] {
            for labels in Labels::ALL {
                let Some((cells, _)) = self.cells(role).and_then(|cells| labels.strip(cells)) else {
                    continue;
                };
                for cut in Cut::ALL {
                    if let Some(habit) = self.habit_of(cut, cells, labels)
                        && let Some((measure, label)) = self.measure(cut, labels, role)
                    {
                        let mut way = self.as_row(way, role, measure);
                        way.suppose(habit, true);
                        way.suppose(costs::BULLETS, labels == Labels::Bullet);
                        self.open_table(way, parting, (cut, labels, role), measure, label);
                    }
                }
            }
        }
    }

    /// What it takes to suppose that a table which starts with this row is cut so, if it can be.
    fn habit_of(&self, cut: Cut, row: &str, labels: Labels) -> Option<&'static Habit> {
        const USUAL: &Habit = &Habit { cost: 0, words: "" };
        let unless = |is_unlikely: bool| if is_unlikely { costs::UNLIKELY_CUT } else { USUAL };
        let (asked, is_list, legend) =
            (self.text.asked, self.piece.origin == Origin::List, self.text.legend());
        let (is_sheet, has_tab) = (asked == Some(Format::CSV), row.contains('\t'));
        let is_quoted_gap = row.trim() == "\"\"";
        let is_space_given = legend.given("").is_some();
        let skips_cells = is_sheet && has_tab || is_space_given && self.has_loose_spaces;
        let has_lone_cells = || cut::words(row).all(|word| cut::packed(word).nth(1).is_none());
        match cut {
            Cut::Listed if is_list => {
                Some(USUAL).filter(|_| row.contains([',', ';']) || !cut::is_spaced(row))
            }
            Cut::Spaced if is_list => Some(USUAL).filter(|_| cut::is_spaced(row)),
            _ if is_list => None,
            Cut::Packed if has_lone_cells() || is_quoted_gap => None,
            Cut::Packed => Some(if cut::is_spaced(row) { costs::GROUPED } else { unless(skips_cells) }),
            Cut::Spaced => {
                (cut::is_spaced(row) || has_lone_cells() || is_quoted_gap).then(|| unless(skips_cells))
            }
            Cut::Columns => Some(costs::SPACES_AS_CELLS).filter(|_| self.has_loose_spaces || is_space_given),
            Cut::Sheet('\t') if has_tab => Some(unless(asked.is_some() && !is_sheet)),
            // A first row that has lost its tabs, or the only column.
            Cut::Sheet('\t') => Some(USUAL).filter(|_| {
                cut::is_token(row, legend) && !row.contains(',') && (is_sheet || self.text.has_tabs)
            }),
            Cut::Sheet('|') => {
                Some(costs::UNLIKELY_CUT).filter(|_| row.contains('|') && labels == Labels::None)
            }
            Cut::Sheet(separator) => Some(USUAL).filter(|_| row.contains(separator)),
            Cut::Listed => Some(costs::CLOSING_SEPARATOR).filter(|_| row.trim_end().ends_with([',', ';'])),
            Cut::Bars => Some(unless(row.contains("||") && cut::boxes(row).is_some())),
            Cut::Boxed => Some(USUAL).filter(|_| row.contains("||") || row.contains('[')),
        }
    }

    /// Starts a table with this row, under each reading of the header that waits for it.
    fn open_table(
        &mut self,
        mut way: Way,
        parting: Parting,
        (cut, labels, role): (Cut, Labels, Role),
        measure: Measure,
        label: Option<i64>,
    ) {
        let (header, columns) = (std::mem::take(&mut way.state.header), way.state.columns.take());
        let (header_lines, is_in_sheet) =
            (std::mem::take(&mut way.state.header_lines), std::mem::take(&mut way.state.is_header_in_sheet));
        let is_in_sheet = is_in_sheet && matches!(cut, Cut::Sheet(_) | Cut::Listed);
        let is_loose = std::mem::take(&mut way.state.is_header_loose);
        let (is_blank, has_bare_labels) = (!self.piece.is_filled(), self.piece.kind == Kind::Cells);
        let fits =
            |cols: usize| cols == measure.len || cut.may_be_trimmed() || cut.has_gaps() && cols < measure.len;
        if columns.is_some_and(|cols| !fits(cols))
            || self.piece.kind == Kind::Empty && header.is_empty() && columns.is_none()
        {
            return;
        }
        if let Some(last) = way.state.last {
            way.suppose(costs::OTHER_CUT, last.form.cut != cut && last.measure.len > 1 && measure.len > 1);
            let is_first = !std::mem::replace(&mut way.state.has_several, true);
            way.suppose(costs::ONE_ROW_AMONG_GRIDS, is_first && last.rows == 1 && last.form.rows.is_none());
            if header.is_empty() && parting == Parting::Text {
                way.suppose(costs::PARTED_BY_REMARK, is_first && !way.state.has_title);
            } else if header.is_empty()
                && parting < Parting::Text
                && !std::mem::replace(&mut way.state.has_parted, true)
            {
                way.suppose(costs::PARTED, true);
                way.suppose(costs::JOINED_AND_PARTED, way.state.has_joined);
            }
        }
        way.table_at = way.at;
        let mut open = |mut way: Way, form: Form, is_exact: bool, is_misfit: bool| {
            let count = label.and_then(|label| Count::then(None, label));
            way.state.open = Some(Open {
                form,
                measure,
                rows: 1,
                count,
                is_exact,
                is_misfit,
                is_in_sheet,
                has_bare_labels,
                has_paragraph: false,
                has_only_remarked: role == Role::RowWithRemark,
                ends_in_blank_row: is_blank,
                has_filled_row: !is_blank,
                is_trimmed: false,
                is_regrouped: false,
                has_uneven_gaps: false,
            });
            self.next.push(way);
        };
        let form = Form { cut, labels, rows: None, cols: columns, total: None };
        if header.is_empty() {
            let is_asked =
                self.text.asked == Some(Format::PUZZLEKIT) && piece::numbers(self.piece.text).is_some();
            way.cost += costs::NO_HEADER_THOUGH_ASKED.when(is_asked)
                + costs::UNLIKELY_CUT.when(is_blank && columns.is_none());
            return open(way, form, false, false);
        } else if measure.len == 1
            && cut != Cut::Columns
            && !(cut == Cut::Sheet('\t') && self.text.has_tabs)
            && usize::from(header_lines) == header.len()
        {
            // Lone numbers above one column are more of it.
            return;
        }
        for (letters, habit) in HEADERS.into_iter().filter(|known| known.0.len() == header.len()) {
            let number = |wanted: &[char]| letters.find(wanted).map(|at| header[at]);
            let (rows, cols, total) = (number(&['r', 's']), number(&['c', 's']), number(&['t']));
            let is_usual = habit.words.is_empty();
            // The header of GCPC 2018 L leaves the frame out.
            let frame = 2
                * self.text.frame()
                * usize::from(cols.is_some_and(|cols| cols.saturating_add(2) == measure.len));
            let [rows, cols] = [rows, cols].map(|side| side.map(|side| side.saturating_add(frame)));
            let is_misfit =
                cols.is_some_and(|cols| !fits(cols) || columns.is_some_and(|labelled| labelled != cols));
            // A 1 before the size counts the grids.
            let is_no_total = |total| !self.text.context.may_be_mines() || letters == "trc" && total < 2;
            if !is_usual && (is_misfit || total.is_some_and(is_no_total)) {
                continue;
            }
            // A number on a line of its own that is too large for the total is a row.
            let area = rows.zip(cols).map(|(rows, cols)| rows.saturating_mul(cols));
            if header_lines > 1 && area.is_some() && total > area {
                continue;
            }
            let mut way = way.clone();
            let is_wider = letters == "s" && !cut.may_be_trimmed() && cols < Some(measure.len);
            way.cost += costs::SIDE_OF_WIDER_SHEET.when(is_wider && !is_misfit) + costs::SLIP.when(is_misfit)
                - Cost::from(is_misfit)
                + costs::LOOSE_HEADER.when(is_loose && cut.may_be_trimmed());
            // A usual header earns its due when the table ends where it says.
            if !is_usual {
                way.suppose_at(way.header_at, habit);
            }
            if is_in_sheet {
                way.suppose_at(way.header_at, costs::SIZE_IN_SHEET);
            }
            open(way, Form { rows, cols: cols.or(columns), total, ..form }, !is_usual, is_misfit);
        }
    }

    /// Takes the line for a header or a part of one, a total, the number of grids, or the `0 0` after the last.
    fn as_numbers(&mut self, way: &Way) {
        let remarked = self.remarked.and_then(|(cells, is_signed)| {
            piece::numbers(cells).filter(|numbers| is_signed || numbers.len() > 2)
        });
        let Some(numbers) = piece::numbers(self.piece.text).or(remarked) else { return };
        // A sheet pads its header to the width of its rows, and no other.
        if self.piece.text.matches([',', ';']).count() > numbers.len() && !self.is_as_wide_as_next(way.at) {
            return;
        }
        let State { last, parting, ref header, columns, .. } = way.state;
        let is_free = header.is_empty() && columns.is_none();
        let is_after_header = last.is_some_and(|last| last.form.rows.is_some());
        if is_free
            && last.is_some_and(|last| last.form.rows == Some(last.rows))
            && numbers.iter().all(|&number| number == 0)
        {
            return self.next.push(way.with(Role::Header, 0));
        }
        if let (&[number], true) = (&numbers[..], is_free && self.text.context.may_be_mines())
            && let Some(last) = last.filter(|last| last.form.total.is_none() && parting < Parting::Text)
        {
            // A row that has lost a cell must be refused.
            let is_like_row =
                self.piece.text.trim().len() + 1 >= last.measure.len && last.form.rows.is_none();
            let mut way = way.with(Role::Total(number), costs::SLIP.when(is_like_row));
            way.suppose(costs::LONE_TOTAL, true);
            way.state.last = Some(Open { form: Form { total: Some(number), ..last.form }, ..last });
            way.state.parting = Parting::Break;
            self.next.push(way);
        }
        if let (&[count], None, true) = (&numbers[..], last, is_free && parting != Parting::Break) {
            let mut way = way
                .with(Role::NumberOfGrids(count), costs::LOOSE_HEADER.when(self.piece.text.starts_with(' ')));
            way.suppose(costs::NUMBER_OF_GRIDS, true);
            way.state.parting = Parting::Break;
            self.next.push(way);
        }
        let may_start =
            last.is_none() || is_after_header || parting != Parting::Nothing || !header.is_empty();
        let mut way = way.with(
            Role::Header,
            costs::REMARK.when(self.piece.kind != Kind::Cells && self.remarked.is_some()),
        );
        way.header_at = if header.is_empty() { way.at } else { way.header_at };
        if may_start && columns.is_none() && way.state.header.try_extend_from_slice(&numbers).is_ok() {
            way.state.header_lines += 1;
            let text = self.piece.text;
            way.state.is_header_loose |=
                text.starts_with(' ') || text.trim().contains("  ") || text.ends_with("  ");
            way.state.is_header_in_sheet = text.contains([',', ';', '\t']) && self.is_as_wide_as_next(way.at);
            way.cost +=
                costs::LOOSE_HEADER.when(text.trim().contains("\t\t") || self.is_padded_like_a_row(way.at));
            self.next.push(way);
        }
    }

    fn is_above_numbers(&self, at: usize) -> bool {
        self.text
            .pieces
            .get(at + 1)
            .and_then(|piece| piece::numbers(piece.text))
            .is_some_and(|numbers| numbers.len() > 1)
    }

    /// Whether spaces of its own make the line just as long as one beside it, as where spaces are cells.
    fn is_padded_like_a_row(&self, at: usize) -> bool {
        let margins = |text: &str| {
            [text.trim_start_matches(' '), text.trim_end_matches(' ')].map(|rest| text.len() - rest.len())
        };
        let (text, beside) =
            (self.piece.text, [at.wrapping_sub(1), at + 1].map(|at| self.text.pieces.get(at)));
        margins(text) != [0, 0]
            && beside
                .into_iter()
                .flatten()
                .any(|line| line.text.len() == text.len() && margins(line.text) != margins(text))
    }

    /// Whether the line has as many separators as the one below.
    fn is_as_wide_as_next(&self, at: usize) -> bool {
        let separators = |piece: &Piece<'_>| piece.text.matches([',', ';', '\t']).count();
        self.text.pieces.get(at + 1).map(separators) == Some(separators(&self.piece))
    }

    /// Takes the line for column labels, above the next table or below the last.
    fn as_labels(&mut self, way: &Way) {
        let is_given = cut::packed(self.piece.text)
            .next()
            .is_some_and(|first| self.text.legend().given(first).is_some() && self.piece.kind == Kind::Words);
        let Some((count, is_sure)) =
            labels::of_columns(self.piece.text).filter(|_| way.state.columns.is_none() && !is_given)
        else {
            return;
        };
        let State { last, parting, ref header, .. } = way.state;
        let mut way = way.with(Role::Labels, 0);
        let is_repeated = last.is_some_and(|last| last.form.cols == Some(count) && last.form.rows.is_none());
        way.suppose(if is_sure { costs::LABELS } else { costs::FEW_COLUMN_LABELS }, true);
        let is_below = last.is_some_and(|last| last.form.cols.unwrap_or(last.measure.len) == count);
        if is_below && (is_sure || is_repeated) && parting < Parting::Empty && header.is_empty() {
            self.next.push(way.clone());
        }
        if last.is_none() || parting != Parting::Nothing || !header.is_empty() {
            (way.state.columns, way.state.parting) = (Some(count), Parting::Break);
            self.next.push(way);
        }
    }
}
