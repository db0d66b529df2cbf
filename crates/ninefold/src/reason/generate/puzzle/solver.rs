//! One level's reasoning on the clues of a known layout, in a state that can forget cells again.

use std::collections::BTreeSet;

use crate::base::{Budget, Conflict, Error, Layout, Level, Result, Rules};
use crate::engine::count;
use crate::engine::logic::{Deduction, Logic, Site, Source};
use crate::reason::explain::{Case, SHORT_CASE, ShortCases};

/// What the player has to go on.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) rules: Rules,
    /// The most clues in one step.
    pub(super) most_clues: usize,
    pub(super) total: Option<usize>,
    /// Whether to keep as few as can be of the clues that are 0 or full. A picture's plain areas are rich in them.
    pub(super) shuns_trivial: bool,
}

impl Goal {
    pub(super) fn new(rules: Rules, level: Level, total: Option<usize>) -> Self {
        let most_clues = (1..=SHORT_CASE).rfind(|&clues| Level::of_step(clues) == level).unwrap_or(1);
        Self { rules, most_clues, total, shuns_trivial: false }
    }

    pub(super) fn level(self) -> Level {
        Level::of_step(self.most_clues)
    }
}

pub(super) enum Move {
    Plain(Deduction),
    Case(Case),
}

/// The total takes no part in moves. It rests on every cell of the grid, so a proof that used it would have
/// to be redone after every change; instead `finishes` asks whether it would settle what moves leave.
pub(super) struct Solver {
    pub(super) logic: Logic,
    pub(super) goal: Goal,
    /// The layout, by site.
    truth: Vec<bool>,
    cases: Option<ShortCases>,
    /// The undecided cells that are empty and that are filled. Kept only with a total.
    open: [BTreeSet<Site>; 2],
    moves: usize,
}

impl Solver {
    /// Every clue of `layout`, and nothing deduced yet.
    pub(super) fn new(goal: Goal, layout: &Layout, budget: &Budget) -> Result<Self> {
        let mut logic = Logic::undecided(goal.rules, layout.rows(), layout.cols());
        let mut truth = vec![false; logic.sites()];
        let mut open = [BTreeSet::new(), BTreeSet::new()];
        for (pos, &clue) in count(layout, goal.rules).iter() {
            let site = logic.cell_site(pos);
            logic.set_clue(site, clue);
            truth[site] = layout[pos];
            if clue.is_some() && goal.rules.clue_cell_is_empty() {
                logic.set_cell(site, Some(false));
            } else if goal.total.is_some() {
                open[usize::from(layout[pos])].insert(site);
            }
        }
        let mut solver = Self { logic, goal, truth, cases: None, open, moves: 0 };
        solver.allow(goal.most_clues, layout, budget)?;
        Ok(solver)
    }

    /// From now on a step may rest on so many clues.
    pub(super) fn allow(&mut self, most_clues: usize, layout: &Layout, budget: &Budget) -> Result<()> {
        self.goal.most_clues = most_clues;
        if self.goal.level() == Level::Expert {
            self.cases =
                Some(ShortCases::new(most_clues, &self.logic, layout, self.logic.undecided_cells(), budget)?);
        }
        Ok(())
    }

    /// Every clue of `layout`, and every move made.
    pub(super) fn closed(goal: Goal, layout: &Layout, budget: &Budget) -> Result<Self> {
        let mut solver = Self::new(goal, layout, budget)?;
        solver.close(&mut Vec::new(), budget)?;
        Ok(solver)
    }

    pub(super) fn is_filled(&self, cell: Site) -> bool {
        self.truth[cell]
    }

    pub(super) fn decide(&mut self, cell: Site) {
        self.logic.set_cell(cell, Some(self.truth[cell]));
        self.note_decided(cell);
    }

    fn note_decided(&mut self, cell: Site) {
        self.open[usize::from(self.truth[cell])].remove(&cell);
        if let Some(cases) = &mut self.cases {
            cases.settled(cell);
        }
    }

    pub(super) fn forget(&mut self, cell: Site) {
        self.logic.set_cell(cell, None);
        if self.goal.total.is_some() {
            self.open[usize::from(self.truth[cell])].insert(cell);
        }
        if let Some(cases) = &mut self.cases {
            cases.reopened(cell);
        }
    }

    pub(super) fn put_back(&mut self, site: Site, clue: Option<u8>) {
        self.logic.set_clue(site, clue);
        if let Some(cases) = &mut self.cases {
            self.logic.around(site).into_iter().for_each(|cell| cases.settled(cell));
        }
    }

    /// The simplest move, or `None` once none is left or a second solution shows that they cannot finish.
    /// The caller must make it, or forget a cell that it rests on.
    pub(super) fn find(&mut self, budget: &Budget) -> Result<Option<Move>> {
        self.moves += 1;
        budget.check_seldom(self.moves)?;
        // The clues come from a layout, so they cannot clash.
        let found = self.logic.find(self.goal.level()).map_err(|_| Error::Impossible(Conflict::default()))?;
        Ok(match (found, &mut self.cases) {
            (None, Some(cases)) => {
                let ambiguous = |gain| self.goal.total.is_none() || gain == 0;
                cases.find(&self.logic, &ambiguous, budget)?.map(Move::Case)
            }
            _ => found.map(Move::Plain),
        })
    }

    /// Makes a move, adding the cells that it decides to `decided`.
    pub(super) fn make(&mut self, found: &Move, decided: &mut Vec<Site>) {
        let first = decided.len();
        match found {
            Move::Plain(deduction) => self.logic.apply(*deduction, |cell, _| decided.push(cell)),
            Move::Case(case) => {
                self.logic.set_cell(case.cell, Some(self.truth[case.cell]));
                decided.push(case.cell);
            }
        }
        decided[first..].iter().for_each(|&cell| self.note_decided(cell));
    }

    fn close(&mut self, decided: &mut Vec<Site>, budget: &Budget) -> Result<()> {
        while let Some(found) = self.find(budget)? {
            self.make(&found, decided);
        }
        Ok(())
    }

    /// Whether moves and the total would solve the puzzle from here. It leaves all as it was.
    pub(super) fn would_finish(&mut self, budget: &Budget) -> Result<bool> {
        let mut decided = Vec::new();
        self.close(&mut decided, budget)?;
        let finished = self.finishes(budget)?;
        decided.into_iter().for_each(|cell| self.forget(cell));
        Ok(finished)
    }

    /// With no move left: whether the puzzle is solved, or the total solves it.
    pub(super) fn finishes(&mut self, budget: &Budget) -> Result<bool> {
        if self.goal.total.is_none() {
            return Ok(self.logic.is_decided());
        }
        if self.open.iter().any(BTreeSet::is_empty) {
            return Ok(true);
        }
        if self.goal.level() == Level::Basic {
            return Ok(false);
        }
        // The total and a clue decide something only if the clue has all the open cells of one colour.
        let holder = self.open.iter().find_map(|cells| {
            self.logic.clues_over(*cells.first()?).find(|&site| {
                let block = self.logic.around(site);
                cells.iter().all(|cell| block.contains(cell))
            })
        });
        holder.map_or(Ok(false), |clue| self.finishes_block(clue, budget))
    }

    /// Whether moves would decide the cells of `clue` if all others were known.
    fn finishes_block(&mut self, clue: Site, budget: &Budget) -> Result<bool> {
        let block = self.logic.around(clue);
        let mut decided = Vec::new();
        for inside in self.logic.open_cells(clue) {
            for other in self.logic.around(inside) {
                for cell in self.logic.open_cells(other).filter(|cell| !block.contains(cell)) {
                    self.decide(cell);
                    decided.push(cell);
                }
            }
        }
        self.close(&mut decided, budget)?;
        let finished = self.logic.open_count(Source::Clue(clue)) == 0;
        decided.into_iter().for_each(|cell| self.forget(cell));
        Ok(finished)
    }
}
