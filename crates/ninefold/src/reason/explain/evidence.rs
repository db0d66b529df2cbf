//! Why a step holds, as numbers and places. Words come later, and only on demand.

use crate::base::Pos;
use crate::base::sort::Sort;
use crate::engine::logic::{Deduction, Logic, Site, Source};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Evidence {
    Count(Count),
    /// A supposition, and what follows from it up to a contradiction.
    Refutation(Vec<Line>),
    /// Clues that each need all their undecided cells.
    Full(Vec<Term>),
    /// The numbers of a 1-2-1 or a 1-2-2-1, in order.
    InLine(Vec<Term>),
    /// All the terms that are left, whose solutions agree on the cells. Fewer may do.
    Searched(Vec<Term>),
}

/// A clue or the total, as it stands at one point of an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Term {
    /// `None` for the total.
    pub(super) clue: Option<Pos>,
    pub(super) value: i64,
    /// How many more filled cells it needs.
    pub(super) need: i64,
    /// How many of its cells are undecided.
    pub(super) open: i64,
}

/// The one shape of counting: some terms need more than some others, and only `room` can make up the
/// lead. If the lead equals the room, cells are decided; if it is greater, the terms cannot all hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Count {
    /// The first `leading` of them need more.
    pub(super) terms: Vec<Term>,
    pub(super) leading: usize,
    pub(super) room: i64,
    /// Two terms of one side may share an undecided cell, which then counts for each. Then these are the cells of the
    /// room, each with how many more of the leading terms count it than of the others.
    pub(super) weights: Option<Box<[(Pos, i8)]>>,
}

impl Count {
    /// The terms that need more, and the others.
    pub(super) fn sides(&self) -> (&[Term], &[Term]) {
        self.terms.split_at(self.leading)
    }
}

/// A count and the cells that it decides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Inference {
    pub(super) count: Count,
    pub(super) filled: Vec<Pos>,
    pub(super) empty: Vec<Pos>,
}

/// A line of a case argument. Each `Suppose` is closed by a `But` or an `Exhausted`, and they nest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Line {
    Suppose(Pos, bool),
    Then(Inference),
    But(Count),
    /// No way to go on meets all these terms, and showing that would take too many lines.
    Exhausted(Vec<Term>),
}

impl Line {
    pub(super) fn terms(&self) -> &[Term] {
        match self {
            Self::Suppose(..) => &[],
            Self::Then(Inference { count, .. }) | Self::But(count) => &count.terms,
            Self::Exhausted(terms) => terms,
        }
    }
}

impl Evidence {
    /// The clues that it rests on, row by row, and whether the total is among them.
    pub(super) fn sources(&self) -> (Vec<Pos>, bool) {
        let (mut clues, mut total) = (Vec::new(), false);
        let mut note = |terms: &[Term]| {
            clues.extend(terms.iter().filter_map(|term| term.clue));
            total |= terms.iter().any(|term| term.clue.is_none());
        };
        match self {
            Self::Count(count) => note(&count.terms),
            Self::Full(terms) | Self::InLine(terms) | Self::Searched(terms) => note(terms),
            Self::Refutation(lines) => lines.iter().for_each(|line| note(line.terms())),
        }
        clues.order();
        clues.dedup();
        (clues, total)
    }
}

/// Names the sites of a [`Logic`] to the player. The default is for that of a whole puzzle.
#[derive(Clone, Copy, Default)]
pub(super) struct Naming {
    /// Where its first cell is in the puzzle.
    pub(super) corner: Pos,
}

impl Naming {
    fn outer(self, pos: Pos) -> Pos {
        Pos::new(pos.row + self.corner.row, pos.col + self.corner.col)
    }

    pub(super) fn cell(self, logic: &Logic, site: Site) -> Pos {
        self.outer(logic.cell_pos(site))
    }

    pub(super) fn terms(self, logic: &Logic, sources: &[Source]) -> Vec<Term> {
        sources.iter().filter_map(|&source| self.term(logic, source)).collect()
    }

    fn term(self, logic: &Logic, source: Source) -> Option<Term> {
        let (clue, value) = match source {
            Source::Nothing => return None,
            Source::Clue(site) => (Some(self.outer(logic.clue_pos(site))), logic.clue(site)?.into()),
            Source::Total => (None, logic.total()? as i64),
        };
        Some(Term { clue, value, need: logic.need(source), open: logic.open_count(source) as i64 })
    }

    /// The count behind a deduction or a contradiction that `logic` has just found.
    pub(super) fn count(self, logic: &Logic, Deduction { more, fewer }: Deduction) -> Count {
        let room = match (more, fewer) {
            (_, Source::Total) => 0,
            (Source::Clue(ours), Source::Clue(theirs)) => {
                logic.open_cells(ours).filter(|cell| !logic.around(theirs).contains(cell)).count()
            }
            _ => logic.open_count(more).saturating_sub(logic.open_count(fewer)),
        };
        let terms = self.terms(logic, &[more, fewer]);
        Count { terms, leading: usize::from(more != Source::Nothing), room: room as i64, weights: None }
    }

    /// Makes a deduction that `logic` has just found.
    pub(super) fn infer(self, logic: &mut Logic, deduction: Deduction, decided: &mut Vec<Site>) -> Inference {
        let (count, first) = (self.count(logic, deduction), decided.len());
        logic.apply(deduction, |site, _| decided.push(site));
        let (filled, empty) = decided[first..].split_at(count.room as usize);
        let named = |sites: &[Site]| sites.iter().map(|&site| self.cell(logic, site)).collect();
        Inference { filled: named(filled), empty: named(empty), count }
    }
}
