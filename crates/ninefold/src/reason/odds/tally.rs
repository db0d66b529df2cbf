//! A position with its layouts counted, from which others are supposed.

use std::rc::Rc;

use super::few;
use super::part::Part;
use super::position::Position;
use super::total::{self, Layouts, Shares, Undecided};
use super::weight::{Weight, Wide, dot};
use crate::base::budget::Meter;
use crate::base::{Budget, Grid, Level, Puzzle, Result};
use crate::engine::diagram::{Diagram, Frontier, narrow_order};
use crate::engine::logic::{Logic, Site, Source};

/// A position that some layout fits.
pub(crate) struct Tally {
    logic: Logic,
    parts: Vec<Rc<Part>>,
    /// `None` without a total, where nothing ties the parts together.
    shares: Option<Shares>,
    free: usize,
}

impl Tally {
    /// The count and the meter that holds its memory, or `None` if no layout fits. A caller that has made
    /// some of the puzzle's deductions passes them as `deduced`.
    pub(crate) fn new<'a>(
        puzzle: &Puzzle,
        deduced: Option<Logic>,
        budget: &Budget<'a>,
    ) -> Result<Option<(Self, Meter<'a>)>> {
        let Some((position, mut meter)) = Position::new(puzzle, deduced, budget)? else { return Ok(None) };
        let has_total = puzzle.total().is_some();
        let count = |diagram| Part::count(diagram, has_total, &mut meter).map(Rc::new);
        let parts = position.diagrams.into_iter().map(count).collect::<Result<_>>()?;
        Ok(Self::of(position.logic, parts, has_total, &mut meter)?.map(|tally| (tally, meter)))
    }

    fn of(logic: Logic, parts: Vec<Rc<Part>>, has_total: bool, meter: &mut Meter) -> Result<Option<Self>> {
        let rest = Undecided::of(&logic, parts.iter().map(|part| part.diagram.cells()).sum());
        if !has_total {
            return Ok(Some(Self { logic, parts, shares: None, free: rest.free }));
        }
        let mut plain = Vec::with_capacity(parts.len());
        plain.extend(parts.iter().map_while(|part| part.plain_layouts()));
        let shares = if plain.len() == parts.len() && few::suffices(&plain, rest) {
            few::share(&plain, rest)
        } else {
            total::share(&parts.iter().map(|part| part.layouts()).collect::<Vec<_>>(), rest, meter)?
        };
        Ok(shares.is_some().then_some(Self { logic, parts, shares, free: rest.free }))
    }

    /// The position in which these cells are filled or empty, and `clue` stands, or `None` if no layout
    /// fits that. Only the components that change are counted again. `safe` gets the further cells
    /// that deduction shows to be empty.
    pub(crate) fn suppose(
        &self,
        cells: &[(Site, bool)],
        clue: Option<(Site, u8)>,
        meter: &mut Meter,
        mut safe: Option<&mut Vec<Site>>,
    ) -> Result<Option<Self>> {
        meter.work(self.logic.sites())?;
        let mut logic = self.logic.clone();
        cells.iter().for_each(|&(site, filled)| logic.set_cell(site, Some(filled)));
        if let Some((site, number)) = clue {
            logic.set_clue(site, Some(number));
        }
        loop {
            match logic.find(Level::Advanced) {
                Ok(Some(deduction)) => logic.apply(deduction, |site, filled| {
                    safe.iter_mut().filter(|_| !filled).for_each(|safe| safe.push(site));
                }),
                Ok(None) => break,
                Err(_) => return Ok(None),
            }
        }

        let is_open = |&clue: &Site| logic.open_count(Source::Clue(clue)) > 0;
        let new_clue = clue.map(|(site, _)| site).filter(is_open);
        let counted = new_clue.map_or([0; 9], |site| logic.around(site));
        let is_changed = |&site: &u32| logic.cell(site as Site).is_some() | counted.contains(&(site as Site));
        let (mut parts, mut seeds) = (Vec::with_capacity(self.parts.len() + 2), Vec::with_capacity(64));
        for part in &self.parts {
            if part.diagram.steps.iter().any(|step| step.sites.iter().any(is_changed)) {
                seeds.extend(part.diagram.clues.iter().map(|&clue| clue as Site).filter(is_open));
            } else {
                parts.push(Rc::clone(part));
            }
        }
        seeds.extend(new_clue);

        let (mut frontier, has_total) = (Frontier::around(&logic, seeds), self.shares.is_some());
        while let Some(component) = frontier.next_component(meter)? {
            let (order, _) = narrow_order(component, usize::MAX, meter)?;
            let Some(diagram) = Diagram::new(component, &order, meter)? else { return Ok(None) };
            parts.push(Rc::new(Part::count(diagram, has_total, meter)?));
        }
        Self::of(logic, parts, has_total, meter)
    }

    /// What deduction has settled.
    pub(crate) fn logic(&self) -> &Logic {
        &self.logic
    }

    pub(crate) fn into_logic(self) -> Logic {
        self.logic
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = &Part> {
        self.parts.iter().map(|part| &**part)
    }

    /// How many undecided cells no clue touches.
    pub(crate) fn free_cells(&self) -> usize {
        self.free
    }

    /// The chance of each of those.
    pub(crate) fn free_chance(&self) -> f64 {
        self.shares.as_ref().map_or(0.5, |shares| shares.free_chance)
    }

    /// Tells `found` the chance of each undecided cell that a clue touches.
    pub(crate) fn chances(&self, meter: &mut Meter, mut found: impl FnMut(Site, f64)) -> Result<()> {
        let (mut room, alone) = ([Vec::with_capacity(64), Vec::with_capacity(64)], [Wide::of(1)]);
        let mut shared = self.shares.as_ref().map(|shares| (&shares.outside[..], shares.whole.weight));
        for part in &self.parts {
            let mut own = None;
            let (outside, whole) = match &mut shared {
                Some(shared) => shared,
                None => own.insert((&alone[..], dot(&part.layouts().weights, &alone))),
            };
            part.chances(outside, *whole, &mut room, meter, |step, chance| {
                step.sites.iter().for_each(|&site| found(site as Site, chance));
            })?;
        }
        Ok(())
    }

    /// The chance of every cell.
    pub(super) fn grid(&self, meter: &mut Meter) -> Result<Grid<f64>> {
        let mut grid = self.logic.marks().map(|mark| mark.map_or(self.free_chance(), f64::from));
        self.chances(meter, |site, chance| grid[self.logic.cell_pos(site)] = chance)?;
        Ok(grid)
    }

    /// How many layouts fit, to a float's precision. There must be a total.
    pub(crate) fn layouts(&self) -> f64 {
        self.whole().over(Layouts::of(Wide::of(1)))
    }

    /// The chance of this position in the one that it was supposed from. There must be a total.
    pub(crate) fn share_of(&self, before: &Self) -> f64 {
        self.whole().over(before.whole())
    }

    fn whole(&self) -> Layouts {
        self.shares.as_ref().map_or(Layouts::of(Wide::of(1)), |shares| shares.whole)
    }

    /// About what it costs to suppose something here, in a unit that is the same on every platform.
    pub(crate) fn work(&self) -> u64 {
        let entries = self.shares.as_ref().map_or(0, |shares| shares.outside.len()) as u64;
        let parts = self.parts.iter().map(|part| part.size() as u64 + 8 * part.diagram.steps.len() as u64);
        parts.sum::<u64>() + entries * entries.min(2000) / 8 + self.logic.sites() as u64 / 8
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Rules;
    use crate::base::random::Random;
    use crate::reason::{count_layouts, odds};

    #[test]
    fn a_supposed_number_has_the_weight_and_odds_of_a_fresh_count() {
        let (mut random, budget, mut possible) = (Random::new(1), Budget::default(), 0);
        for _ in 0..150 {
            let layout = Grid::from_fn(3 + random.below(6), 3 + random.below(10), |_| random.below(4) == 0);
            let clues =
                crate::engine::count(&layout, Rules::Mines).map(|clue| clue.filter(|_| random.below(4) == 0));
            let puzzle = Puzzle::new(Rules::Mines, clues).unwrap().with_total(layout.total());
            let (tally, mut meter) = Tally::new(&puzzle, None, &budget).unwrap().unwrap();
            let undecided: Vec<Site> = tally.logic.undecided_cells().collect();
            let Some(&site) = undecided.get(random.below(undecided.len())) else { continue };
            let layouts =
                |puzzle: &Puzzle| count_layouts(puzzle, &budget).unwrap().to_string().parse::<f64>().unwrap();
            for number in 0..=8 {
                let fresh = puzzle.clone().with_clue(tally.logic.cell_pos(site), number).unwrap();
                let supposed = tally.suppose(&[(site, false)], Some((site, number)), &mut meter, None);
                let Some(supposed) = supposed.unwrap() else {
                    assert_eq!(layouts(&fresh), 0.0, "{fresh:?}");
                    continue;
                };
                let share = layouts(&fresh) / layouts(&puzzle);
                assert!((supposed.share_of(&tally) / share - 1.0).abs() < 1e-9, "{fresh:?}");
                let (found, expected) = (supposed.grid(&mut meter).unwrap(), odds(&fresh, &budget).unwrap());
                assert!(found.iter().all(|(cell, chance)| (chance - expected.grid()[cell]).abs() < 1e-9));
                possible += 1;
            }
        }
        assert!(possible > 400, "only {possible} numbers could be shown");
    }
}
