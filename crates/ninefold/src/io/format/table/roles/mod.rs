//! A role for every line: a row, a header, labels, a total, or something to skip.
//!
//! A beam search takes the lines in order, and keeps the few cheapest ways to account for all of them so far. What the
//! symbols mean is not known yet, so it keeps ways that are a good deal dearer than the best.

mod line;

use std::ops::Range;
use std::rc::Rc;

use super::Text;
use super::cut::{self, Cut, Measure};
use super::labels::{self, Count, Labels};
use super::piece::{self, Kind, Numbers, Origin, Piece};
use crate::base::sort::Sort;
use crate::io::format::costs::{self, Cost, Habit};

/// The beam holds this many ways, within this cost of the best, and this many that differ only in their past.
const BEAM: usize = 32;
const BEAM_COST: Cost = 32;
const PASTS: usize = 3;

/// The numbers of a header, a letter each: rows, columns, side, total, or `_` for one that is skipped.
const HEADERS: [(&str, &Habit); 11] = [
    ("rc", costs::SIZE),
    ("rct", costs::SIZE),
    ("s", costs::SIZE),
    ("cr", costs::WIDTH_FIRST),
    ("crt", costs::WIDTH_FIRST),
    ("st", costs::SIDE_AND_TOTAL),
    ("t", costs::LONE_TOTAL),
    ("trc", costs::TOTAL_BEFORE_SIZE),
    ("_rc", costs::NUMBER_BEFORE_SIZE),
    ("__rc", costs::NUMBERS_BEFORE_SIZE),
    ("rc__", costs::NUMBERS_AFTER_SIZE),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Row,
    RowWithRemark,
    Header,
    Labels,
    /// A lone number below its table.
    Total(usize),
    NumberOfGrids(usize),
    Skipped,
    /// Cells that fit nowhere.
    Slip,
}

/// How a table is written, and what the lines above it say of it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Form {
    pub(super) cut: Cut,
    pub(super) labels: Labels,
    pub(super) rows: Option<usize>,
    pub(super) cols: Option<usize>,
    pub(super) total: Option<usize>,
}

/// One way to account for every line.
pub(super) struct Parse {
    pub(super) cost: Cost,
    pub(super) roles: Vec<Role>,
    /// The lines from each table's first row to its last.
    pub(super) tables: Vec<(Range<usize>, Form)>,
    /// The habits that have words, each with its line.
    pub(super) guesses: Vec<(usize, &'static Habit)>,
}

/// What stands between the latest row and here, the strongest parting last.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Parting {
    #[default]
    Nothing,
    Rule,
    Empty,
    Text,
    Break,
}

/// A table that may have more rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Open {
    form: Form,
    /// Its first row, with the gaps and symbols of the later ones.
    measure: Measure,
    rows: usize,
    count: Option<Count>,
    /// Whether its header is a rare kind, and so must fit exactly.
    is_exact: bool,
    /// Whether its header states another width.
    is_misfit: bool,
    /// Whether its header is as wide as a row of its sheet.
    is_in_sheet: bool,
    /// Whether its labels could be clues.
    has_bare_labels: bool,
    /// Whether it has had two rows in a row since the last parting.
    has_paragraph: bool,
    has_only_remarked: bool,
    ends_in_blank_row: bool,
    has_filled_row: bool,
    is_trimmed: bool,
    is_regrouped: bool,
    has_uneven_gaps: bool,
}

/// All that the cost of the lines to come depends on.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    open: Option<Open>,
    /// The numbers and the count of column labels that wait for their table.
    header: Numbers,
    header_lines: u8,
    is_header_in_sheet: bool,
    is_header_loose: bool,
    columns: Option<usize>,
    /// The latest table that was closed.
    last: Option<Open>,
    parting: Parting,
    has_title: bool,
    has_joined: bool,
    has_parted: bool,
    has_several: bool,
}

enum Event {
    Role(Role),
    Table(usize, Form),
    Guess(&'static Habit),
}

/// The events of a way, the latest first. Ways share their past.
struct Trail {
    at: usize,
    event: Event,
    before: Option<Rc<Trail>>,
}

impl Drop for Trail {
    // Without this, a long trail would be dropped by recursion.
    fn drop(&mut self) {
        let mut before = self.before.take();
        while let Some(mut trail) = before.and_then(Rc::into_inner) {
            before = trail.before.take();
        }
    }
}

#[derive(Clone, Default)]
struct Way {
    cost: Cost,
    state: State,
    /// The line at hand, and those on which the header and the open table start.
    at: usize,
    header_at: usize,
    table_at: usize,
    trail: Option<Rc<Trail>>,
}

impl Way {
    fn record(&mut self, at: usize, event: Event) {
        self.trail = Some(Rc::new(Trail { at, event, before: self.trail.take() }));
    }

    fn suppose_at(&mut self, at: usize, habit: &'static Habit) {
        self.cost += habit.cost;
        if !habit.words.is_empty() {
            self.record(at, Event::Guess(habit));
        }
    }

    fn suppose(&mut self, habit: &'static Habit, is_needed: bool) {
        if is_needed {
            self.suppose_at(self.at, habit);
        }
    }

    fn with(&self, role: Role, cost: Cost) -> Self {
        let mut way = Self { cost: self.cost + cost, ..self.clone() };
        way.record(self.at, Event::Role(role));
        way
    }

    /// What the labels beside the rows of its open table are worth. They count once in a text, or it would pay to cut
    /// a labelled table in two.
    fn row_labels(&self) -> Option<&'static Habit> {
        let Open { form, rows, has_bare_labels, .. } = self.state.open.filter(|open| open.count.is_some())?;
        Some(if form.cols.is_some() && form.rows.is_none() {
            costs::LABELS_ON_TWO_EDGES
        } else if rows < labels::SURE && (has_bare_labels || form.labels == Labels::Right) {
            costs::FEW_LABELS
        } else if self.state.has_several {
            costs::LABELS_AGAIN
        } else {
            costs::LABELS
        })
    }

    /// Its cost with what its open table has earned so far, by which it compares with ways that have closed theirs.
    fn prospect(&self) -> Cost {
        self.cost + self.row_labels().map_or(0, |habit| habit.cost.min(0))
    }

    /// The same way with its open table ended above the line at hand.
    fn closed(&self) -> Option<Self> {
        let Some(open) = self.state.open else { return Some(self.clone()) };
        let Open { form, rows, measure, .. } = open;
        let is_misfit = form.rows.is_some_and(|stated| stated != rows);
        // Blank rows at the edge of a table with no header are weighed with its shape.
        let ends_badly = open.ends_in_blank_row && open.has_filled_row && form.rows.is_none();
        if self.state.parting != Parting::Nothing
            || ends_badly
            || is_misfit && open.is_exact
            || open.count.is_some_and(|count| !count.is_whole())
        {
            return None;
        }
        let mut way = self.clone();
        if let Some(stated) = form.rows.filter(|_| !open.is_exact && !open.is_misfit) {
            let is_likely =
                !form.cut.has_gaps() && !measure.has_only_digits && rows <= stated.saturating_add(1);
            way.suppose(if is_likely { costs::WRONG_HEIGHT } else { costs::SLIP }, is_misfit);
            let is_telling =
                !is_misfit && !open.is_in_sheet && (rows * measure.len > 1 || !way.state.has_several);
            way.suppose(costs::SIZE, is_telling);
            way.suppose(costs::SIZE, is_telling && !measure.has_only_digits && form.cut != Cut::Columns);
        }
        way.cost += costs::SOME_ROWS_TRIMMED.when(open.is_trimmed && measure.ends_in_gap);
        way.cost +=
            costs::ONE_ROW_AMONG_GRIDS.when(way.state.has_several && rows == 1 && form.rows.is_none());
        if let Some(habit) = self.row_labels() {
            way.suppose_at(way.table_at, habit);
            let is_doubtful = habit.cost > 0 || form.cut.may_be_trimmed() || form.labels == Labels::Right;
            way.suppose(costs::ONLY_TWO_LABELS, rows == 2 && is_doubtful);
            way.cost += costs::LABELS.when(form.labels == Labels::BothEnds);
        }
        way.record(way.at, Event::Table(way.table_at, form));
        // Only its size and its header matter to what follows.
        let measure = Measure { groups: 0, gaps: 0, ..measure };
        (way.state.open, way.state.last) = (None, Some(Open { measure, count: None, ..open }));
        Some(way)
    }

    fn parse(&self, lines: usize) -> Parse {
        let mut parse = Parse {
            cost: self.cost,
            roles: vec![Role::Skipped; lines],
            tables: Vec::new(),
            guesses: Vec::new(),
        };
        for trail in std::iter::successors(self.trail.as_deref(), |trail| trail.before.as_deref()) {
            match trail.event {
                Event::Role(role) => parse.roles[trail.at] = role,
                Event::Guess(habit) => parse.guesses.push((trail.at, habit)),
                Event::Table(start, form) => {
                    parse.roles[start..trail.at].fill(Role::Row);
                    parse.tables.push((start..trail.at, form));
                }
            }
        }
        parse.tables.reverse();
        parse.guesses.reverse();
        parse
    }
}

/// The ways to account for the lines of a text with at least one table, the cheapest first.
pub(super) fn parses(text: &Text<'_>) -> impl Iterator<Item = Parse> + use<> {
    let is_loose = |piece: &Piece<'_>| {
        let row = cut::within_walls(piece.text);
        let is_grouped = || {
            piece::numbers(row).is_none()
                && cut::is_spaced(row)
                && cut::words(row).any(|word| !cut::is_token(word, text.legend()))
        };
        !matches!(piece.kind, Kind::Rule | Kind::Break)
            && piece.origin != Origin::Code
            && (row.starts_with(' ') || row.ends_with(' ') || row.contains("  ") || is_grouped())
    };
    let has_loose_spaces = text.pieces.iter().any(is_loose);
    let (mut beam, lines) = (vec![Way::default()], text.pieces.len());
    for at in 0..lines {
        beam = pruned(line::extended(beam, text, at, has_loose_spaces));
    }
    let is_whole =
        |way: &Way| way.state.last.is_some() && way.state.header.is_empty() && way.state.columns.is_none();
    let mut ways: Vec<_> =
        beam.into_iter().filter_map(|way| Way { at: lines, ..way }.closed()).filter(is_whole).collect();
    ways.order_by_key(|way| way.cost);
    ways.into_iter().map(move |way| way.parse(lines))
}

fn pruned(mut ways: Vec<Way>) -> Vec<Way> {
    ways.order_by_cached_key(Way::prospect);
    // A way that is within a table, or waits for one, may come to nothing. One that is between tables never does.
    let is_safe =
        |way: &Way| way.state.open.is_none() && way.state.header.is_empty() && way.state.columns.is_none();
    let (most, mut kept) = (ways.first().map_or(0, |best| best.prospect() + BEAM_COST), Vec::<Way>::new());
    for way in ways {
        let is_near = way.prospect() <= most && kept.len() < BEAM;
        if is_near && kept.iter().filter(|other| other.state == way.state).count() < PASTS
            || is_safe(&way)
                && !kept
                    .iter()
                    .any(|other| is_safe(other) && other.state.last.is_some() >= way.state.last.is_some())
        {
            kept.push(way);
        }
    }
    kept
}
