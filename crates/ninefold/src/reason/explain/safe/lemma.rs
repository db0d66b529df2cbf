//! The steps that could be taken before any cell is known to be safe, each with the mines that it presumes.

use crate::base::Result;
use crate::engine::logic::{Deduction, Logic, Site, Source};
use crate::reason::explain::cases::{Case, Oracle};
use crate::reason::explain::reasoner::Reasoner;

/// What a lemma holds, with its lists and its share of the search for a proof.
const LEMMA_BYTES: usize = size_of::<Lemma>() + 256;
/// It takes a search to learn whether a case argument can do without a mine. Beyond so many, all are kept.
const MOST_TRIED: usize = 200;

pub(super) struct Lemma {
    pub(super) argument: Argument,
    /// The mines that must be proved first.
    pub(super) needs: Vec<Site>,
    /// The mines that it proves.
    pub(super) gives: Vec<Site>,
    /// The cells that it proves safe.
    pub(super) clears: Vec<Site>,
}

pub(super) enum Argument {
    Count(Deduction),
    Case(Case),
}

impl Lemma {
    /// Whether it decides the cell `goal`, or with none proves any cell safe.
    pub(super) fn reaches(&self, goal: Option<Site>) -> bool {
        goal.map_or(!self.clears.is_empty(), |goal| self.gives.contains(&goal) || self.clears.contains(&goal))
    }

    /// How hard it is to follow. Two clues together are a little harder than one after the other.
    pub(super) fn cost(&self) -> u64 {
        let sources = match &self.argument {
            Argument::Count(Deduction { more, fewer }) => {
                usize::from(*more != Source::Nothing) + usize::from(*fewer != Source::Nothing)
            }
            Argument::Case(case) => case.clues.len() + usize::from(case.total),
        };
        3 * sources as u64 - 1
    }
}

/// The lemmas of a position as it is given.
impl Oracle<'_> {
    pub(super) fn of_one_clue(&self, clues: &[Site]) -> Result<Vec<Lemma>> {
        let mut lemmas = Vec::new();
        for clue in clues.iter().copied().map(Source::Clue) {
            self.add_count(clue, Source::Nothing, &mut lemmas)?;
            self.add_count(Source::Nothing, clue, &mut lemmas)?;
        }
        Ok(lemmas)
    }

    pub(super) fn add_pairs(&self, clues: &[Site], lemmas: &mut Vec<Lemma>) -> Result<()> {
        for &clue in clues {
            for other in
                self.clues_over(self.logic.open_cells(clue)).into_iter().filter(|&other| other != clue)
            {
                self.add_count(Source::Clue(clue), Source::Clue(other), lemmas)?;
            }
        }
        Ok(())
    }

    /// Adds the steps with the total and the case arguments that `reasoner` takes up to its first safe cell.
    pub(super) fn add_harder(&self, mut reasoner: Reasoner, lemmas: &mut Vec<Lemma>) -> Result<()> {
        let mut known = self.logic.clone();
        while let Some(step) = reasoner.step(self.solution, self.budget)? {
            self.budget.check()?;
            match step.deduction(&known) {
                Some(Deduction { more, fewer }) if step.total => self.add_count(more, fewer, lemmas)?,
                Some(_) => {}
                None => {
                    let cells = if step.empty.is_empty() { &step.filled[..] } else { &step.empty[..1] };
                    for &cell in cells {
                        let clues = step.clues.iter().map(|&clue| known.clue_site(clue)).collect();
                        let case = Case { cell: self.logic.cell_site(cell), clues, total: step.total };
                        lemmas.push(self.case(&mut known, case)?);
                    }
                }
            }
            if !step.empty.is_empty() {
                break;
            }
            step.filled.iter().for_each(|&mine| known.set_cell(known.cell_site(mine), Some(true)));
        }
        Ok(())
    }

    /// Adds a case argument for a forced cell, from the mines that single clues prove.
    pub(super) fn add_case_for(&self, cell: Site, lemmas: &mut Vec<Lemma>) -> Result<()> {
        let mut known = self.logic.clone();
        let plain = self.of_one_clue(&Vec::from_iter(self.logic.open_clues()))?;
        plain.iter().flat_map(|lemma| &lemma.gives).for_each(|&mine| known.set_cell(mine, Some(true)));
        if let Some(case) = (Oracle { logic: &known, ..*self }).case_for(cell)? {
            lemmas.push(self.case(&mut known, case)?);
        }
        Ok(())
    }

    /// A deduction fills the cells that only `more` counts, and clears those that only `fewer` counts once the
    /// mines among these are known. No other mine bears on it. If it holds at all, it holds of any solution.
    fn add_count(&self, more: Source, fewer: Source, lemmas: &mut Vec<Lemma>) -> Result<()> {
        let gives = self.only(more, fewer);
        if gives.iter().all(|&cell| self.is_filled(cell)) {
            let (needs, safe): (Vec<Site>, Vec<Site>) =
                self.only(fewer, more).into_iter().partition(|&cell| self.is_filled(cell));
            if gives.len() + safe.len() > 0 {
                let argument = Argument::Count(Deduction { more, fewer });
                lemmas.push(Lemma { argument, needs, gives, clears: safe });
                self.budget.check_seldom(lemmas.len())?;
                self.budget.allow(lemmas.len().saturating_mul(LEMMA_BYTES))?;
            }
        }
        Ok(())
    }

    /// The lemma of a case, from as few of the `known` mines as will do.
    fn case(&self, known: &mut Logic, case: Case) -> Result<Lemma> {
        let counted =
            |&mine: &Site| case.total || known.clues_over(mine).any(|clue| case.clues.contains(&clue));
        let mines = self.logic.undecided_cells().filter(|&mine| known.cell(mine).is_some());
        let mines: Vec<Site> = mines.filter(counted).collect();
        let mut needs = Vec::new();
        for &mine in &mines {
            known.set_cell(mine, None);
            if mines.len() > MOST_TRIED || (Oracle { logic: known, ..*self }).counterexample(&case)?.is_some()
            {
                known.set_cell(mine, Some(true));
                needs.push(mine);
            }
        }
        mines.into_iter().for_each(|mine| known.set_cell(mine, Some(true)));
        let (gives, clears) = [case.cell].into_iter().partition(|&cell| self.is_filled(cell));
        Ok(Lemma { argument: Argument::Case(case), needs, gives, clears })
    }

    /// The undecided cells that `ours` counts and `theirs` does not.
    fn only(&self, ours: Source, theirs: Source) -> Vec<Site> {
        let is_ours_alone = |cell: &Site| match theirs {
            Source::Nothing => true,
            Source::Clue(clue) => !self.logic.around(clue).contains(cell),
            Source::Total => false,
        };
        match ours {
            Source::Nothing => Vec::new(),
            Source::Clue(clue) => self.logic.open_cells(clue).filter(is_ours_alone).collect(),
            Source::Total => self.logic.undecided_cells().filter(is_ours_alone).collect(),
        }
    }

    fn clues_over(&self, cells: impl Iterator<Item = Site>) -> Vec<Site> {
        let mut clues: Vec<Site> = cells.flat_map(|cell| self.logic.clues_over(cell)).collect();
        clues.sort_unstable();
        clues.dedup();
        clues
    }
}
