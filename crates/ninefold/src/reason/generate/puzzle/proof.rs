//! Learns whether the reasoning can do without a clue, redoing only what rested on it.
//!
//! This is a truth maintenance system. Each known cell has its premises, and a rank above theirs. Dropping a clue
//! forgets the cells that cite it, and puts in doubt the cells that cite those. Doubts are settled lazily, lowest rank
//! first: a cell whose premise is still forgotten is forgotten too, and any other keeps its proof. So every cell ranked
//! below the lowest doubt is sound, and before a new deduction is made, doubts are settled up to the rank of its
//! premises. Cells in doubt still count as known, so if the reasoning stalls even with them, the clue is needed. Either
//! answer mostly comes before the doubt has spread far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use super::solver::{Goal, Move, Solver};
use crate::base::sort::Sort;
use crate::base::{Budget, Clues, Grid, Layout, Pos, Result};
use crate::engine::logic::{Deduction, Site, Source};

/// How many cells a trial changes before it first looks whether some are stuck.
const FIRST_REACH: usize = 8;

/// A cell or a clue as a premise: twice its site, and one more for a clue.
type Premise = u32;

fn cell_premise(cell: Site) -> Premise {
    2 * cell as u32
}

fn clue_premise(clue: Site) -> Premise {
    2 * clue as u32 + 1
}

/// The cells among `premises`.
fn cells_of(premises: &[Premise]) -> impl Iterator<Item = Site> {
    premises.iter().filter(|&&premise| premise % 2 == 0).map(|&premise| premise as usize / 2)
}

/// Why a cell is known.
#[derive(Clone, Default)]
struct Justification {
    /// 0 beyond the grid, and where a cell is undecided.
    rank: u32,
    premises: Rc<[Premise]>,
}

pub(super) struct Proof {
    solver: Solver,
    justifications: Vec<Justification>,
    /// For each premise, the cells that cited it when this trial began.
    dependents: Vec<Vec<u32>>,
    /// Cells that cite one whose justification has changed, each below its rank in one word.
    doubts: BinaryHeap<Reverse<u64>>,
    /// By site: the rank with which the cell was last put among the doubts, if it is still there.
    doubted: Vec<u32>,
    /// The first justification of each cell that this trial has changed.
    journal: Vec<(Site, Justification)>,
    in_journal: Vec<bool>,
}

impl Proof {
    /// From every clue of `layout`.
    pub(super) fn new(goal: Goal, layout: &Layout, budget: &Budget) -> Result<Self> {
        let solver = Solver::new(goal, layout, budget)?;
        let sites = solver.logic.sites();
        let mut proof = Self {
            solver,
            justifications: vec![Justification::default(); sites],
            dependents: vec![Vec::new(); 2 * sites],
            doubts: BinaryHeap::new(),
            doubted: vec![0; sites],
            journal: Vec::new(),
            in_journal: vec![false; sites],
        };
        (0..sites).for_each(|site| proof.clear_under(site));
        proof.close(budget)?;
        Ok(proof)
    }

    /// A Minesweeper clue is the justification for its own cell.
    fn clear_under(&mut self, site: Site) {
        if self.solver.goal.rules.clue_cell_is_empty() && self.solver.logic.clue(site).is_some() {
            self.justify(site, Justification { rank: 1, premises: [clue_premise(site)].into() });
        }
    }

    fn close(&mut self, budget: &Budget) -> Result<()> {
        self.deduce(usize::MAX, budget)?;
        self.commit();
        Ok(())
    }

    pub(super) fn finishes(&mut self, budget: &Budget) -> Result<bool> {
        self.solver.finishes(budget)
    }

    /// From now on a step may rest on so many clues.
    pub(super) fn raise(&mut self, most_clues: usize, layout: &Layout, budget: &Budget) -> Result<()> {
        self.solver.allow(most_clues, layout, budget)?;
        self.close(budget)
    }

    pub(super) fn has_clue(&self, pos: Pos) -> bool {
        self.solver.logic.clue(self.solver.logic.clue_site(pos)).is_some()
    }

    /// The clues that are left, on a grid the size of `like`.
    pub(super) fn clues<T>(&self, like: &Grid<T>) -> Clues {
        let logic = &self.solver.logic;
        Grid::from_fn(like.rows(), like.cols(), |pos| logic.clue(logic.clue_site(pos)))
    }

    /// The length of the longest chain of deductions behind a cell, or more.
    pub(super) fn rank(&self, cell: Pos) -> u32 {
        self.justifications[self.solver.logic.cell_site(cell)].rank
    }

    /// Puts back the clues `added`, from `all`, and then drops those of `tried` that can go, in their order.
    pub(super) fn trade(&mut self, all: &Clues, added: &[Pos], tried: &[Pos], budget: &Budget) -> Result<()> {
        for &pos in added {
            let site = self.solver.logic.clue_site(pos);
            self.solver.put_back(site, all[pos]);
            if self.solver.goal.rules.clue_cell_is_empty() {
                self.solver.decide(site);
            }
            self.clear_under(site);
        }
        self.close(budget)?;
        tried.iter().try_for_each(|&pos| self.try_without(pos, budget))
    }

    /// Drops a clue, unless the reasoning needs it.
    pub(super) fn try_without(&mut self, pos: Pos, budget: &Budget) -> Result<()> {
        let site = self.solver.logic.clue_site(pos);
        let clue = self.solver.logic.clue(site);
        self.solver.logic.set_clue(site, None);
        for cell in self.dependents[clue_premise(site) as usize].clone() {
            self.forget(cell as usize);
        }
        let mut reach = FIRST_REACH;
        loop {
            let spent = self.deduce(reach, budget)?;
            // A few cells may be stuck for good while the doubt still spreads elsewhere.
            let hopeful =
                if spent { self.solver.finishes(budget)? } else { self.solver.would_finish(budget)? };
            if !hopeful {
                self.solver.put_back(site, clue);
                self.roll_back();
                return Ok(());
            } else if !spent {
                reach *= 4;
            } else if !self.settle_doubts(u32::MAX) {
                self.commit();
                return Ok(());
            }
        }
    }

    /// Makes every move that rests on sound cells, until none is left even with the doubtful ones.
    /// False if more than `reach` cells have changed before that.
    fn deduce(&mut self, reach: usize, budget: &Budget) -> Result<bool> {
        let (mut premises, mut decided) = (Vec::new(), Vec::new());
        while self.journal.len() <= reach {
            let Some(found) = self.solver.find(budget)? else { return Ok(true) };
            self.list_premises(&found, &mut premises);
            while let Some(rank) = self.rank_above(&premises) {
                if !self.settle_doubts(rank - 1) && self.rank_above(&premises) == Some(rank) {
                    let justification = Justification { rank, premises: premises[..].into() };
                    self.solver.make(&found, &mut decided);
                    decided.drain(..).for_each(|cell| self.justify(cell, justification.clone()));
                    break;
                }
            }
        }
        Ok(false)
    }

    /// What a move would not hold without. A count needs only the cells that narrow its room: the empty
    /// ones that the leading clue has alone, and the filled ones that the other has alone.
    fn list_premises(&self, found: &Move, premises: &mut Vec<Premise>) {
        let logic = &self.solver.logic;
        let known =
            |clue: Site| logic.around(clue).into_iter().filter(|&cell| self.justifications[cell].rank != 0);
        premises.clear();
        match *found {
            Move::Plain(Deduction { more, fewer }) => {
                for (source, other, filled) in [(more, fewer, false), (fewer, more, true)] {
                    let Source::Clue(clue) = source else { continue };
                    let shared =
                        |cell| matches!(other, Source::Clue(site) if logic.around(site).contains(&cell));
                    let needed =
                        known(clue).filter(|&cell| self.solver.is_filled(cell) == filled && !shared(cell));
                    premises.extend(needed.map(cell_premise).chain([clue_premise(clue)]));
                }
            }
            Move::Case(ref case) => {
                for &clue in &case.clues {
                    premises.extend(known(clue).map(cell_premise).chain([clue_premise(clue)]));
                }
                premises.order();
                premises.dedup();
            }
        }
    }

    /// The lowest rank that a cell with these premises can have, unless one of them is forgotten.
    fn rank_above(&self, premises: &[Premise]) -> Option<u32> {
        let mut ranks = cells_of(premises).map(|cell| self.justifications[cell].rank);
        ranks.try_fold(1, |above, rank| (rank != 0).then(|| above.max(rank + 1)))
    }

    /// Settles the doubts ranked up to `limit`, but stops and says so as soon as one forgets a cell.
    fn settle_doubts(&mut self, limit: u32) -> bool {
        while let Some(&Reverse(doubt)) = self.doubts.peek().filter(|doubt| doubt.0 >> 32 <= limit.into()) {
            self.doubts.pop();
            let (rank, cell) = ((doubt >> 32) as u32, doubt as u32 as Site);
            self.doubted[cell] = 0;
            let justification = &self.justifications[cell];
            if justification.rank != rank {
                continue;
            }
            match self.rank_above(&justification.premises) {
                None => {
                    self.forget(cell);
                    return true;
                }
                Some(needed) if needed > rank => {
                    self.justify(
                        cell,
                        Justification { rank: needed, premises: justification.premises.clone() },
                    );
                    self.doubt_dependents(cell, needed);
                }
                Some(_) => {}
            }
        }
        false
    }

    fn forget(&mut self, cell: Site) {
        self.solver.forget(cell);
        self.justify(cell, Justification::default());
        self.doubt_dependents(cell, u32::MAX);
    }

    /// Puts in doubt the cells that cite `cell` and are ranked up to `limit`.
    fn doubt_dependents(&mut self, cell: Site, limit: u32) {
        for &dependent in &self.dependents[cell_premise(cell) as usize] {
            let rank = self.justifications[dependent as usize].rank;
            if (1..=limit).contains(&rank)
                && std::mem::replace(&mut self.doubted[dependent as usize], rank) != rank
            {
                self.doubts.push(Reverse(u64::from(rank) << 32 | u64::from(dependent)));
            }
        }
    }

    fn justify(&mut self, cell: Site, justification: Justification) {
        let old = std::mem::replace(&mut self.justifications[cell], justification);
        if !std::mem::replace(&mut self.in_journal[cell], true) {
            self.journal.push((cell, old));
        }
    }

    fn commit(&mut self) {
        for (cell, old) in self.journal.drain(..) {
            self.in_journal[cell] = false;
            let new = &self.justifications[cell];
            if old.premises != new.premises {
                for &premise in old.premises.iter() {
                    self.dependents[premise as usize].retain(|&dependent| dependent as usize != cell);
                }
                new.premises.iter().for_each(|&premise| self.dependents[premise as usize].push(cell as u32));
            }
        }
    }

    fn roll_back(&mut self) {
        self.doubts.drain().for_each(|doubt| self.doubted[doubt.0 as u32 as Site] = 0);
        for (cell, old) in self.journal.drain(..) {
            self.in_journal[cell] = false;
            if std::mem::replace(&mut self.justifications[cell], old).rank == 0 {
                self.solver.decide(cell);
            }
        }
    }
}
