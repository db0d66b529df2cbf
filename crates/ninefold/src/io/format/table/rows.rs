//! Which lines of a section may be the rows of its table, and what it costs that they are written as they are.

use std::ops::Range;
use std::rc::Rc;

use super::Text;
use super::cut::{self, Cut, Measure};
use super::fault::Fault;
use super::header::Header;
use super::kind::Kind;
use super::labels::{self, Labels};
use super::piece::{Origin, Parting, Piece};
use crate::base::sort::Sort;
use crate::io::format::Format;
use crate::io::format::costs::Habit::{self, *};
use crate::io::format::costs::{Bill, Cost};

/// A table starts at one of the first lines that could be rows, and ends near the last that is not blank.
const STARTS: usize = 8;
const ENDS: usize = 2;
/// What its symbols mean never makes up for so much.
const MOST_EXTRA_COST: Cost = 44;

/// One way to give every line of a section a role.
#[derive(Clone)]
pub(super) struct Table<'a> {
    pub(super) text: &'a Text<'a>,
    pub(super) section: Range<usize>,
    pub(super) form: Form,
    pub(super) rows: Rows<'a>,
    /// The `bit` of each token in its rows that is no digit.
    pub(super) signs: u128,
    pub(super) header: Header,
    pub(super) bill: Bill<'a>,
    /// The first line that has no role.
    pub(super) slip: Option<Fault<'a>>,
}

/// How rows are written.
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub(super) cut: Cut,
    pub(super) labels: Labels,
    has_remarks: bool,
    pub(super) width: usize,
    slack: Slack,
}

/// Which doubtful lines are rows. Each takes in more than the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Slack {
    None,
    Dashes,
    /// Those that have lost the gaps at their ends, as editors trim them.
    Trimmed,
    EmptyLines,
}

/// A section's tables share their rows.
type Rows<'a> = Rc<[Rc<Row<'a>>]>;

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub(super) at: usize,
    pub(super) piece: &'a Piece<'a>,
    pub(super) cells: &'a str,
    pub(super) measure: Measure,
    pub(super) label: Option<i64>,
}

/// The tables that a section may have, the cheapest first.
pub(super) fn tables<'a>(text: &'a Text<'a>, section: &Range<usize>) -> Vec<Table<'a>> {
    let (pieces, mut tables) = (&text.pieces[section.clone()], Vec::<Table<'a>>::new());
    let is_used = |cut: &Cut| pieces.iter().any(|piece| habit_of(*cut, piece.text, piece, text).is_some());
    let cuts = Vec::from_iter(Cut::ALL.into_iter().filter(is_used));
    let has_remarks = pieces.iter().any(|piece| piece.remark.is_some());
    for labels in Labels::ALL.into_iter().filter(|labels| labels.may_count(pieces.iter().map(Piece::cells))) {
        let plain = cuts.iter().map(|&cut| Form { cut, labels, has_remarks, width: 0, slack: Slack::None });
        for form in
            plain.clone().chain(plain.filter(|_| has_remarks).map(|form| Form { has_remarks: false, ..form }))
        {
            let lines = section.clone().skip(usize::from(section.start > 0));
            for (form, rows) in form.bodies(lines.filter_map(|at| form.row(text, at).map(Rc::new)).collect())
            {
                tables.extend(
                    Table::new(text, section.clone(), form, rows).into_iter().flat_map(Table::with_headers),
                );
                tables.order_by_key(|table| table.bill.cost);
                let least = tables.first().map_or(0, |table| table.bill.cost);
                tables.retain(|table| table.bill.cost < least + MOST_EXTRA_COST);
            }
        }
    }
    tables
}

/// What it takes to suppose that a table which starts with this `row` is cut so, if it can be.
fn habit_of(cut: Cut, row: &str, piece: &Piece<'_>, text: &Text<'_>) -> Option<Habit> {
    let unless = |is_unlikely: bool| if is_unlikely { UnlikelyCut } else { Usual };
    let (is_sheet, is_space_given) = (text.asked == Some(Format::CSV), text.legend().given("").is_some());
    let skips_cells = || is_sheet && row.contains('\t') || is_space_given && text.has_loose_spaces;
    let (habit, is_possible) = match cut {
        _ if piece.origin == Origin::List => (Usual, cut == Cut::of_list(row)),
        Cut::Spaced => (unless(skips_cells()), true),
        Cut::Grouped => (InGroups, cut::is_grouped(row)),
        Cut::Columns => (SpacesAsCells, text.has_loose_spaces || is_space_given),
        Cut::Sheet('\t') => (unless(text.asked.is_some() && !is_sheet), is_sheet || text.has_tabs),
        Cut::Sheet(separator) => (unless(separator == '|'), row.contains(separator)),
        Cut::Listed => (ClosingSeparator, row.trim_end().ends_with([',', ';'])),
        Cut::Bars => (unless(row.contains("||") && cut::boxes(row).is_some()), row.contains('|')),
        Cut::Boxed => (Usual, row.contains("||") || row.contains('[')),
    };
    is_possible.then_some(habit)
}

impl Form {
    /// The line at `at` as a row of any width.
    pub(super) fn row<'a>(self, text: &'a Text<'a>, at: usize) -> Option<Row<'a>> {
        let piece =
            text.pieces.get(at).filter(|piece| piece.origin != Origin::Code && piece.kind != Kind::Rule)?;
        let (cells, label) = self.labels.strip(if self.has_remarks { piece.cells() } else { piece.text })?;
        let measure = match piece.kind {
            Kind::Empty => self.cut.has_gaps().then(|| Measure {
                len: cells.len(),
                ends_in_gap: !cells.is_empty(),
                ..Measure::default()
            }),
            _ => self.cut.measure(cells, text.legend()),
        };
        Some(Row { at, piece, cells, measure: measure?, label })
    }

    fn is_remarked(self, row: &Row<'_>) -> bool {
        self.has_remarks && row.piece.remark.is_some()
    }

    /// Whether a row has all its places. A remark hides where the spaces of its row end.
    pub(super) fn is_whole(self, row: &Row<'_>) -> bool {
        match self.cut {
            Cut::Columns => {
                row.measure.len == self.width || self.is_remarked(row) && row.measure.len < self.width
            }
            _ => row.measure.len == self.width && row.piece.kind != Kind::Empty,
        }
    }

    fn fits(self, row: &Row<'_>) -> bool {
        match row.piece.kind {
            Kind::Dashes if self.slack == Slack::None => false,
            Kind::Empty if row.cells.is_empty() => self.slack == Slack::EmptyLines,
            _ => self.is_whole(row) || self.slack >= Slack::Trimmed && self.cut.may_be_trimmed(),
        }
    }

    /// Each choice among these lines that may be the rows of a table.
    fn bodies<'a>(self, mut all: Vec<Rc<Row<'a>>>) -> Vec<(Self, Rows<'a>)> {
        // Unknown words are cells only if another line has them too.
        let unknown = all.iter().map(|row| row.measure.unknown);
        let (_, twice) = unknown.fold((0, 0), |(once, twice), bits| (once | bits, twice | once & bits));
        all.retain(|row| row.piece.kind != Kind::Words || row.measure.unknown & !twice == 0);
        let is_start = |&index: &usize| {
            let is_like = |above: &Rc<Row<'_>>| {
                above.at + 1 == all[index].at && above.piece.parting() == all[index].piece.parting()
            };
            !all[index].piece.is_blank() || !all[..index].last().is_some_and(is_like)
        };
        let mut bodies = Vec::<(Self, Rows<'a>)>::new();
        for start in (0..all.len()).filter(is_start).take(STARTS) {
            let mut filled = all[start..].iter().filter(|row| row.piece.kind != Kind::Empty);
            let plain = filled.clone().find(|row| self.cut != Cut::Columns || !self.is_remarked(row));
            let Some(width) = plain.or(filled.next()).map(|row| row.measure.len) else { break };
            for slack in [Slack::None, Slack::Dashes, Slack::Trimmed, Slack::EmptyLines] {
                let form = Self { width, slack, ..self };
                let must_be_row = |row: &Rc<Row<'_>>| form.fits(row) && row.piece.can_only_be_row();
                if !form.fits(&all[start]) || all[..start].last().is_some_and(must_be_row) {
                    continue;
                }
                let rows = Vec::from_iter(all[start..].iter().filter(|row| form.fits(row)).cloned());
                let last = rows.iter().rposition(|row| !row.piece.is_blank()).unwrap_or(0);
                let is_end = |end: usize| {
                    rows.get(end).is_none_or(|next| end.abs_diff(last + 1) <= ENDS && !must_be_row(next))
                };
                for body in (1..=rows.len()).filter(|&end| is_end(end)).map(|end| &rows[..end]) {
                    let is_same =
                        |other: &Rows<'_>| other.iter().map(|row| row.at).eq(body.iter().map(|row| row.at));
                    if !bodies.iter().any(|other| is_same(&other.1)) {
                        bodies.push((form, body.into()));
                    }
                }
            }
        }
        bodies
    }
}

impl<'a> Table<'a> {
    /// These rows with what their own lines cost, if they can be a table.
    fn new(text: &'a Text<'a>, section: Range<usize>, form: Form, rows: Rows<'a>) -> Option<Self> {
        let (first, mut bill) = (rows.iter().find(|row| row.piece.kind != Kind::Empty)?, Bill::default());
        bill.suppose(habit_of(form.cut, first.cells, first.piece, text)?, first.cells, true);
        bill.suppose(Bullets, first.cells, form.labels == Labels::Bullet);
        // An editor that trims rows leaves none that ends in a gap.
        let is_untrimmed = !form.cut.may_be_trimmed() || rows.iter().any(|row| row.measure.ends_in_gap);
        for (index, row @ Row { piece, cells, measure, .. }) in rows.iter().map(Rc::as_ref).enumerate() {
            match piece.remark.filter(|_| form.has_remarks) {
                Some(remark) if remark.is_signed || measure.signs != 0 => bill.suppose(Remark, cells, true),
                Some(_) => bill.suppose(RemarkAfterNumber, cells, true),
                None => bill.suppose(WordsAsCells, cells, piece.kind == Kind::Words),
            }
            // So few cells before words are the bullet or the number of an item in a list.
            bill.cost += Prose.when(form.is_remarked(row) && form.width < 3);
            let is_short = measure.len != form.width && !(is_untrimmed && form.is_whole(row));
            if piece.kind != Kind::Empty {
                let is_regrouped = measure.groups != first.measure.groups;
                bill.suppose(TrimmedRows, cells, is_short);
                bill.suppose(Regrouped, cells, is_regrouped);
                bill.suppose(UnevenGaps, cells, !is_regrouped && measure.gaps != first.measure.gaps);
            } else if !form.is_whole(row) && rows[..index].last().is_none_or(|row| !row.piece.is_blank()) {
                bill.cost += EmptyLineAsRow.when(bill.has(EmptyLineAsRow));
                bill.suppose(EmptyLineAsRow, cells, true);
            }
        }
        bill.cost +=
            SomeRowsTrimmed.when(is_untrimmed && (bill.has(TrimmedRows) || bill.has(EmptyLineAsRow)));
        let has_lost_field = is_untrimmed && bill.has(TrimmedRows) && form.cut != Cut::Columns;
        // A row with a slip in it takes its label with it.
        let has_slip = rows.windows(2).any(|pair| text.parting(pair[0].at + 1..pair[1].at) == Parting::Text);
        let counts =
            first.label.is_none() || labels::count(rows.iter().map(|row| row.label), has_slip).is_some();
        let (signs, header) =
            (rows.iter().fold(0, |signs, row| signs | row.measure.signs), Header::default());
        (counts && !has_lost_field).then_some(Self {
            text,
            section,
            form,
            rows,
            signs,
            header,
            bill,
            slip: None,
        })
    }

    pub(super) fn first(&self) -> &Row<'a> {
        &self.rows[0]
    }

    pub(super) fn last(&self) -> &Row<'a> {
        &self.rows[self.rows.len() - 1]
    }

    pub(super) fn uses(&self, sign: &str) -> bool {
        self.signs & cut::bit(sign) != 0
    }
}
