//! One table of a parse, and the ways to read its tokens.

use std::ops::Range;
use std::rc::Rc;

use super::cut::Cut;
use super::fault::Fault;
use super::labels::Labels;
use super::piece::{Kind, Origin};
use super::roles::{Form, Parse, Role};
use super::shape::{self, Shape};
use super::slips::Sample;
use super::{Text, part};
use crate::base::sort::Sort;
use crate::io::format::costs::{self, Cost};
use crate::io::format::symbols::{self, Cell, Context, FLAG, Meaning};

pub(super) struct Found<'a> {
    /// Its lines, with any blank rows at its edges.
    pub(super) lines: Range<usize>,
    pub(super) form: Form,
    pub(super) origin: Origin,
    pub(super) rows: Vec<&'a str>,
    /// The ways to read it, the cheapest first.
    pub(super) ways: Vec<(Rc<Shape<'a>>, Meaning)>,
    pub(super) fault: Option<(Cost, Fault<'a>)>,
    spellings: Vec<&'a str>,
}

impl<'a> Found<'a> {
    pub(super) fn new(text: &Text<'a>, parse: &Parse, mut lines: Range<usize>, mut form: Form) -> Self {
        let (pieces, roles, legend) = (&text.pieces, &parse.roles, text.legend());
        let is_blank_row = |at: usize, beside: usize| {
            let width = |at: usize| {
                let remarked = pieces[at].before_remark(legend).filter(|_| roles[at] == Role::RowWithRemark);
                form.cut.tokens(remarked.map_or(pieces[at].text, |remarked| remarked.0)).len()
            };
            let is_blank =
                pieces.get(at).is_some_and(|piece| matches!(piece.kind, Kind::Empty | Kind::Blank));
            is_blank
                && form.cut.has_gaps()
                && form.rows.is_none()
                && form.labels == Labels::None
                && !pieces[at].text.is_empty()
                && roles[at] == Role::Skipped
                && (width(at) == width(beside)
                    || width(at) > width(beside) && roles[beside] == Role::RowWithRemark)
        };
        while is_blank_row(lines.start.wrapping_sub(1), lines.start) {
            lines.start -= 1;
        }
        while is_blank_row(lines.end, lines.end - 1) {
            lines.end += 1;
        }
        let is_edge = |at: usize| {
            at < lines.start + 1
                || !pieces[at].text.is_empty() && form.cut.has_gaps() && is_blank_row(at, at - 1)
        };
        let row = |at: usize| match roles[at] {
            Role::RowWithRemark => pieces[at].before_remark(legend).map(|remarked| remarked.0),
            Role::Skipped if !is_edge(at) => None,
            _ => Some(pieces[at].text),
        };
        let stripped = |row: &'a str| form.labels.strip(row).map_or(row, |stripped| stripped.0);
        let rows: Vec<_> = lines.clone().filter_map(row).map(stripped).collect();
        let sound: Vec<_> =
            lines.clone().filter(|&at| roles[at] != Role::Slip).filter_map(row).map(stripped).collect();

        let is_between = |at: &usize| matches!(roles[*at], Role::Skipped | Role::Labels | Role::Slip);
        if let Some(Role::Total(total)) =
            (lines.end..roles.len()).find(|at| !is_between(at)).map(|at| roles[at])
        {
            form.total = Some(total);
        }
        let above = (0..lines.start).rev().take_while(|&at| is_between(&at) || roles[at] == Role::Header);
        let mut header: Vec<_> =
            above.filter(|&at| roles[at] == Role::Header).map(|at| pieces[at].text).collect();
        header.reverse();
        let end = pieces
            .get(lines.end)
            .map_or(&text.document.text()[text.document.text().len()..], |piece| piece.text);
        let misfit = Fault::misfit(&header, form, &rows, end, text.frame());

        let separators = |row: &str| row.matches([',', ';', '\t']).count();
        let is_titled = lines.start > 0
            && matches!(form.cut, Cut::Sheet(_))
            && pieces[lines.start - 1].kind == Kind::Words
            && separators(pieces[lines.start - 1].text) == separators(rows[0]);
        let origin = pieces[lines.start].origin;
        let mut found = Self {
            lines: lines.clone(),
            form,
            origin,
            rows,
            ways: Vec::new(),
            fault: None,
            spellings: Vec::new(),
        };
        // A remark hides where the spaces of its row end.
        let lengths = |role: Role| {
            let lines = lines.clone().filter(move |&at| {
                roles[at] == role && !pieces[at].text.is_empty() && form.cut.may_be_trimmed()
            });
            lines.filter_map(row).map(|row| form.cut.tokens(stripped(row)).len())
        };
        let is_padded = form.cut == Cut::Columns && sound.iter().any(|row| row.ends_with(' '));
        let least = lengths(Role::Row).chain(lengths(Role::RowWithRemark).filter(|_| !is_padded)).min();
        let is_even = least >= lengths(Role::Row).chain(lengths(Role::RowWithRemark)).max();
        match shape::shapes(&sound, form, is_titled, is_even, text.context) {
            Ok(shapes) => {
                found.weigh(shapes, Context { total: form.total.or(text.context.total), ..text.context })
            }
            Err(fault) => found.fault = Some((0, fault)),
        }
        if found.ways.is_empty() && found.fault.is_none() {
            let cols = form.cols.unwrap_or(form.cut.tokens(sound[0]).len());
            let row = sound.iter().find(|row| form.cut.tokens(row).len() != cols).unwrap_or(&sound[0]);
            found.fault = Some((
                costs::SLIP.when(form.cut.has_gaps()) * 3 / 2,
                Fault::wrong_width(row, form.cut, cols),
            ));
        }
        if let Some(misfit) = misfit {
            // The parse has paid for it. What the symbols cost still tells the cuts apart.
            let cost = found.ways.first().map(|way| way.0.cost).or(found.fault.as_ref().map(|fault| fault.0));
            found.ways.clear();
            found.fault = Some((cost.unwrap_or(0).min(costs::SLIP.when(form.cut.has_gaps())), misfit));
        }
        found
    }

    fn weigh(&mut self, shapes: Vec<Shape<'a>>, context: Context<'_>) {
        let parts = Vec::from_iter(shapes.first().into_iter().flat_map(part::parts));
        for shape in shapes.into_iter().chain(parts) {
            let (meanings, stranger) = symbols::read(&shape.tokens, context);
            if let Some(stranger) = stranger.filter(|stranger| {
                self.fault.as_ref().is_none_or(|fault| shape.cost + stranger.cost < fault.0)
            }) {
                self.fault = Some((shape.cost + stranger.cost, Fault::stranger(stranger.text, context)));
            }
            if self.spellings.is_empty() {
                self.spellings.clone_from(&shape.tokens.spellings);
            }
            let shape = Rc::new(shape);
            self.ways.extend(meanings.into_iter().map(|meaning| {
                let cost = meaning.cost
                    + costs::CLOSING_GAP_AS_CELL.when(shape.has_closing_gap && meaning.is_guessed);
                (shape.clone(), Meaning { cost, ..meaning })
            }));
        }
        self.ways.order_by_key(|(shape, meaning)| shape.cost + meaning.cost);
        let (rows, cols) = self.size();
        let is_numbers = self.spellings.iter().all(|token| token.parse::<u16>().is_ok());
        let is_picture = self.ways.first().is_some_and(|way| way.1.is_layout);
        let is_flat = || {
            let side = |at: usize| self.form.cut.tokens(self.rows[0])[at].parse::<usize>().unwrap_or(0);
            cols.isqrt().pow(2) == cols || side(0).saturating_mul(side(1)) == cols - 2
        };
        const PLACES: &str = "a list of places";
        let (habit, what) = match (self.origin, cols, rows) {
            _ if is_picture || self.form.rows.is_some() || self.fault.is_some() => return,
            (_, 16.., 1) if is_flat() => (costs::ROWS_ON_ONE_LINE, "all its rows on one line"),
            _ if !is_numbers => return,
            (Origin::List, 2, 3..) => (costs::PAIRS_IN_SOURCE, PLACES),
            (Origin::List, 2..=3, 2..) => (costs::TRIPLES_IN_SOURCE, PLACES),
            (_, 2..=3, 3..) if self.form.cut == Cut::Spaced => (costs::PAIRS_OR_TRIPLES, PLACES),
            (_, 2..=3, 5..) if matches!(self.form.cut, Cut::Sheet(_)) => (costs::PAIRS_OR_TRIPLES, PLACES),
            _ => return,
        };
        self.fault = Some((
            habit.cost,
            Fault::new(self.rows[0], format!("expected a grid, found what may be {what}")),
        ));
    }

    pub(super) fn size(&self) -> (usize, usize) {
        self.ways
            .first()
            .map_or((self.rows.len(), 0), |(shape, _)| (shape.tokens.grid.rows(), shape.tokens.grid.cols()))
    }

    /// How much of the text it is.
    pub(super) fn weight(&self) -> usize {
        self.rows.len()
            * self.rows.iter().take(4).map(|row| self.form.cut.tokens(row).len()).max().unwrap_or(0)
    }

    pub(super) fn sample(&self) -> Sample<'_, 'a> {
        let row = self.rows.iter().find(|row| !row.is_empty()).unwrap_or(&self.rows[0]);
        Sample { form: self.form, row, spellings: &self.spellings }
    }

    /// Whether its likeliest reading has a cell of this kind.
    pub(super) fn has(&self, is_wanted: impl Fn(Cell) -> bool) -> bool {
        self.ways.first().is_some_and(|way| way.1.cells.iter().any(|&cell| is_wanted(cell)))
    }

    /// Whether it could be a solution: a layout, zeros and ones, or a board with nothing covered.
    pub(super) fn is_picture(&self) -> bool {
        // Zeros alone are more rows in a text, and a board that is not yet played in a program.
        let may_be_binary = self.spellings.len() == 2 || self.origin != Origin::Line;
        let is_binary = may_be_binary && self.spellings.iter().all(|token| ["0", "1"].contains(token));
        let has_two_symbols =
            self.spellings.len() == 2 && !self.spellings.iter().any(|token| token.parse::<u8>().is_ok());
        is_binary || has_two_symbols || self.has(|cell| cell == FLAG) && !self.has(|cell| cell == Cell::Blank)
    }

    /// Whether it is surely a puzzle, and neither a solution nor some other table of numbers.
    pub(super) fn is_puzzle(&self) -> bool {
        // A small table of numbers may have -1 in it, but not a plain blank.
        let is_large =
            self.size().0.min(self.size().1) >= 3 || self.ways.first().is_some_and(|way| !way.1.is_guessed);
        is_large && self.has(|cell| cell == Cell::Blank) && self.has(|cell| cell.clue().is_some())
    }
}
