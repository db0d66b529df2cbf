//! Spells out why a few clues decide a cell.
//!
//! The plainest argument is a sum: some of the clues need more than the others by just as much as their
//! own cells can give. Failing that, the cell is supposed to be otherwise, and one-clue and two-clue logic
//! runs on these clues alone until they clash. Where it stalls, a second supposition is refuted inside the
//! first. Lines that the contradiction does not rest on are then struck out.

use super::Step;
use super::cases::{Case, Oracle};
use super::evidence::{Count, Inference, Line, Naming};
use super::subpuzzle::Subpuzzle;
use crate::base::window::distance;
use crate::base::{Budget, Conflict, Error, Level, Pos, Result, Rules};
use crate::engine::logic::{Logic, Site, Source};

/// An argument of more lines than this is summed up in one.
const MOST_LINES: usize = 48;
/// Sums are tried with every choice of signs for up to this many terms, and fewer inside a supposition.
const MOST_SIGNED: [usize; 2] = [10, 6];
/// The most clues for which suppositions nest once, and twice.
const MOST_NESTED: [usize; 2] = [30, 10];

/// What a case argument is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// Any cells that its clues decide, where one-clue and two-clue logic is spent.
    Progress,
    /// Its own cell, where simpler logic may still say something of others.
    Cell,
}

/// The step that `case` makes.
pub(super) fn spell_out(Oracle { logic, solution, budget }: Oracle, case: &Case, aim: Aim) -> Result<Step> {
    let subpuzzle = Subpuzzle::new(logic, &case.clues, case.total)?;
    let mut start = Logic::new(&subpuzzle.puzzle).map_err(|_| Error::Impossible(Conflict::default()))?;
    let (naming, rules, target) = (subpuzzle.naming(), logic.rules(), logic.cell_pos(case.cell));
    let (chain, filled) = (Chain { naming, rules, budget }, solution[target]);
    let serves = |sum: &Inference| {
        aim == Aim::Progress || sum.filled.iter().chain(&sum.empty).any(|&cell| cell == target)
    };
    let mut sum = chain.sum(&start, false).filter(serves);
    if let Some(inference) = sum.take_if(|sum| sum.count.weights.is_none()) {
        return Ok(Step::counted(rules, inference));
    }
    if aim == Aim::Progress {
        // Nothing follows from one or two of the clues yet, so this only empties the queues.
        let _ = start.find(Level::Advanced);
    }
    let cell = start.cell_site(subpuzzle.place(case.cell));
    let deepest = MOST_NESTED.iter().filter(|&&most| case.clues.len() <= most).count();
    let mut lines = None;
    // A sum that counts cells twice is harder to follow than a chain, unless that nests or ends in one.
    for depth in 0..=if sum.is_some() { 0 } else { deepest } {
        if lines.is_none() {
            lines = chain.refute(&start, cell, !filled, depth)?.filter(|lines| lines.len() <= MOST_LINES);
        }
    }
    let is_unweighted =
        |lines: &Vec<Line>| !matches!(lines.last(), Some(Line::But(count)) if count.weights.is_some());
    if let Some(inference) = sum.filter(|_| !lines.as_ref().is_some_and(is_unweighted)) {
        return Ok(Step::counted(rules, inference));
    }
    let lines = lines.unwrap_or_else(|| {
        vec![Line::Suppose(target, !filled), Line::Exhausted(naming.terms(&start, &start.open_sources()))]
    });
    // Cells that the same clues count can trade places, so what holds for one holds for all.
    let alike = start.undecided_cells().filter(|&other| counted_alike(&start, cell, other));
    Ok(Step::argued(rules, lines, alike.map(|site| naming.cell(&start, site)).collect(), filled))
}

fn counted_alike(logic: &Logic, one: Site, other: Site) -> bool {
    logic.clues_over(one).eq(logic.clues_over(other))
}

fn overlap(logic: &Logic, one: Source, other: Source) -> bool {
    let (Source::Clue(one), Source::Clue(other)) = (one, other) else { return true };
    logic.open_cells(one).any(|cell| logic.around(other).contains(&cell))
}

struct Chain<'a> {
    naming: Naming,
    rules: Rules,
    budget: &'a Budget<'a>,
}

impl Chain<'_> {
    /// The lines from supposing `cell` to be `filled` to a contradiction, if there is one with at most
    /// `depth` suppositions inside one another.
    fn refute(&self, start: &Logic, cell: Site, filled: bool, depth: usize) -> Result<Option<Vec<Line>>> {
        self.budget.check()?;
        let mut logic = start.clone();
        logic.set_cell(cell, Some(filled));
        // Each passage is one inference, or one inner refutation.
        let mut passages: Vec<Vec<Line>> = Vec::new();
        let clash = loop {
            match logic.find(Level::Advanced) {
                Err(clash) => break self.naming.count(&logic, clash),
                Ok(Some(deduction)) => {
                    passages.push(vec![Line::Then(self.naming.infer(
                        &mut logic,
                        deduction,
                        &mut Vec::new(),
                    ))]);
                }
                Ok(None) => {
                    if let Some(inference) = self.sum(&logic, true) {
                        break inference.count;
                    }
                    let Some((inner, value, lines)) = self.shortest_inner(&logic, depth)? else {
                        return Ok(None);
                    };
                    logic.set_cell(inner, Some(!value));
                    passages.push(lines);
                }
            }
        };
        let mut lines = vec![Line::Suppose(self.naming.cell(start, cell), filled)];
        lines.extend(self.trim(passages, clash));
        Ok(Some(lines))
    }

    fn shortest_inner(&self, logic: &Logic, depth: usize) -> Result<Option<(Site, bool, Vec<Line>)>> {
        if depth == 0 {
            return Ok(None);
        }
        let mut cells: Vec<Site> = Vec::new();
        for cell in logic.undecided_cells() {
            if !cells.iter().any(|&other| counted_alike(logic, cell, other)) {
                cells.push(cell);
            }
        }
        for depth in 0..depth {
            let mut found = Vec::new();
            for (cell, value) in cells.iter().flat_map(|&cell| [(cell, true), (cell, false)]) {
                found.extend(self.refute(logic, cell, value, depth)?.map(|lines| (cell, value, lines)));
            }
            if !found.is_empty() {
                return Ok(found.into_iter().min_by_key(|(_, _, lines)| lines.len()));
            }
        }
        Ok(None)
    }

    /// The lines that `clash` rests on, and then the clash. A line is kept, whole, if a later one cites a clue
    /// that counts one of its cells, so every number that a line states can be checked from the lines before.
    fn trim(&self, passages: Vec<Vec<Line>>, clash: Count) -> Vec<Line> {
        let frame = self.rules.frame();
        let mut kept = vec![Line::But(clash)];
        for passage in passages.into_iter().rev() {
            let needed = |cell: &Pos| {
                let near = |clue| distance(clue, Pos::new(cell.row + frame, cell.col + frame)) <= 1;
                kept.iter().flat_map(Line::terms).any(|term| term.clue.is_none_or(near))
            };
            let keep = match &passage[0] {
                Line::Then(Inference { filled, empty, .. }) => filled.iter().chain(empty).any(needed),
                Line::Suppose(cell, _) => needed(cell),
                Line::But(_) | Line::Exhausted(_) => true,
            };
            if keep {
                kept.extend(passage.into_iter().rev());
            }
        }
        kept.reverse();
        kept
    }

    /// A sum of all the open clues, each added or taken away, that decides cells or, with `clash`, that
    /// cannot hold.
    fn sum(&self, logic: &Logic, clash: bool) -> Option<Inference> {
        let sources = logic.open_sources();
        let total = sources.last() == Some(&Source::Total);
        let cells: Vec<Site> = logic.undecided_cells().collect();
        let count = sources.len();
        let signed = count <= MOST_SIGNED[usize::from(clash)];
        // Among many clues, only the plain tally against the total is worth telling.
        let choices = match count {
            ..=2 => 0..0,
            // With one sign for all, each clue would say as much alone.
            _ if signed => 1..(1 << count) - 1,
            _ => 0..2 * usize::from(total),
        };
        let mut weights = vec![0i8; logic.sites()];
        choices.into_iter().find_map(|choice| {
            let adds = |index: usize| {
                if signed { choice >> index & 1 == 1 } else { (index + 1 == count) == (choice == 1) }
            };
            let sign = |index: usize| if adds(index) { 1 } else { -1 };
            let base = if total { sign(count - 1) } else { 0 };
            cells.iter().for_each(|&cell| weights[cell] = base);
            let mut lead = 0;
            for (index, &source) in sources.iter().enumerate() {
                lead += i64::from(sign(index)) * logic.need(source);
                if let Source::Clue(clue) = source {
                    logic.open_cells(clue).for_each(|cell| weights[cell] += sign(index));
                }
            }
            let room: i64 = cells.iter().map(|&cell| i64::from(weights[cell].max(0))).sum();
            let decides = lead == room && cells.iter().any(|&cell| weights[cell] != 0);
            (if clash { lead > room } else { decides }).then(|| {
                let terms = |added: bool| {
                    let side = (0..count).filter(|&index| adds(index) == added);
                    self.naming.terms(logic, &Vec::from_iter(side.map(|index| sources[index])))
                };
                let named = |sign: i8| {
                    let side = cells.iter().filter(|&&cell| weights[cell].signum() == sign);
                    side.map(|&cell| self.naming.cell(logic, cell)).collect()
                };
                let leading = terms(true).len();
                let is_weighted = (0..count).any(|one| {
                    (0..one)
                        .any(|other| adds(one) == adds(other) && overlap(logic, sources[one], sources[other]))
                });
                let surplus = cells.iter().filter(|&&cell| weights[cell] > 0);
                let weights = is_weighted
                    .then(|| surplus.map(|&cell| (self.naming.cell(logic, cell), weights[cell])).collect());
                let count = Count { terms: [terms(true), terms(false)].concat(), leading, room, weights };
                Inference { count, filled: named(1), empty: named(-1) }
            })
        })
    }
}
