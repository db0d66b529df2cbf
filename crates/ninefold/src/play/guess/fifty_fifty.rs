//! Finds the 50/50s that a position has, or may turn out to have.
//!
//! Two layouts are twins if swapping the mines and the safe cells of some shape turns one into the other,
//! and every cell whose number that would change is a mine: the shape's *walls*. No play wins both twins.
//! So a click in the shape risks nothing on them that is not lost anyway, and a click on a wall that proves
//! safe rules them out.

use super::view::{View, risks, rounded};
use crate::base::Result;
use crate::base::budget::Meter;
use crate::base::sort::Sort;
use crate::engine::logic::{Logic, Site, Source};

/// A shape whose walls are less likely than this is ignored.
const NEGLIGIBLE: f64 = 0.008;
/// A 50/50 that seems less likely than this is estimated, not counted.
const WORTH_COUNTING: f64 = 0.015;

/// By site, the share of all layouts that are lost to 50/50s which the cell is in, or is a wall of.
#[derive(Clone)]
pub(super) struct FiftyFifties {
    pub(super) within: Vec<f64>,
    pub(super) wall: Vec<f64>,
    /// How many more may be counted.
    counts: u64,
}

impl FiftyFifties {
    /// With no more than so many `counts`.
    pub(super) fn new(view: &View, counts: u64, meter: &mut Meter) -> Result<Self> {
        let logic = view.logic();
        let mut fifty_fifties =
            Self { within: vec![0.0; logic.sites()], wall: vec![0.0; logic.sites()], counts };
        // The chance that a place never shows a number.
        let no_number = |site: Site| {
            if logic.cell(site).is_none() { view.risks[site] } else { logic.clue(site).is_none().into() }
        };
        let no_number: Vec<f64> = (0..logic.sites()).map(no_number).collect();
        let mut add = |shape: &[(Site, bool)], walls: &[Site]| {
            let walled: f64 = walls.iter().map(|&site| no_number[site]).product();
            if walled < NEGLIGIBLE { Ok(()) } else { fifty_fifties.add(view, shape, walls, walled, meter) }
        };
        let (down, is_undecided) = (logic.stride(), |site: Site| logic.cell(site).is_none());
        for site in logic.undecided_cells() {
            for (along, across) in [(1, down), (down, 1)] {
                let (before, after) = (site - along, site + 2 * along);
                let walls = [before - across, before, before + across, after - across, after, after + across];
                if is_undecided(site + along) {
                    add(&[(site, true), (site + along, false)], &walls)?;
                }
            }
            let square = [(site, true), (site + 1, false), (site + down, false), (site + down + 1, true)];
            if square.iter().all(|&(site, _)| is_undecided(site)) {
                add(&square, &[site - down - 1, site - down + 2, site + 2 * down - 1, site + 2 * down + 2])?;
            }
        }
        for chain in chains(logic) {
            add(&chain, &walls(logic, &chain))?;
        }
        Ok(fifty_fifties)
    }

    /// `shape` is one twin, and `walled` the chance of its walls if they were independent.
    #[inline(never)]
    fn add(
        &mut self,
        view: &View,
        shape: &[(Site, bool)],
        walls: &[Site],
        walled: f64,
        meter: &mut Meter,
    ) -> Result<()> {
        let walls = walls.iter().copied().filter(|&site| view.logic().cell(site).is_none());
        let rarer = shape.iter().map(|&(site, _)| view.risks[site].min(1.0 - view.risks[site]));
        let lost = if walled * rarer.fold(1.0, f64::min) < WORTH_COUNTING || self.counts == 0 {
            let chance =
                |&(site, mine): &(Site, bool)| if mine { view.risks[site] } else { 1.0 - view.risks[site] };
            walled * shape.iter().map(chance).product::<f64>()
        } else {
            self.counts -= 1;
            let cells = Vec::from_iter(shape.iter().copied().chain(walls.clone().map(|site| (site, true))));
            let twin = meter.briefly(|meter| view.tally.suppose(&cells, None, meter, None))?;
            twin.map_or(0.0, |twin| twin.share_of(&view.tally))
        };
        shape.iter().for_each(|&(site, _)| self.within[site] += lost);
        walls.for_each(|site| self.wall[site] += lost);
        Ok(())
    }

    /// The share of all layouts that are lost to 50/50s which a click here would settle or rule out.
    pub(super) fn averted(&self, site: Site) -> f64 {
        self.within[site] + self.wall[site]
    }

    /// Whether the cell is a mine only in layouts that have a twin, so that to click it costs nothing.
    pub(super) fn is_unavoidable(&self, view: &View, site: Site) -> bool {
        self.within[site] > view.risks[site] * (1.0 - 1e-9)
    }
}

/// Whether every layout has a twin in which this cell is swapped, so that no other click can tell anything of it.
pub(super) fn is_fifty_fifty(view: &View, site: Site, meter: &mut Meter) -> Result<bool> {
    if rounded(view.risks[site]) != rounded(0.5) {
        return Ok(false);
    }
    let logic = view.logic();
    let mut certain_if = |mine: bool| -> Result<Vec<Option<bool>>> {
        let Some(tally) = view.tally.suppose(&[(site, mine)], None, meter, None)? else {
            return Ok(Vec::new());
        };
        let risks = risks(&tally, meter)?;
        let by_count = |cell: Site| [0.0, 1.0].contains(&risks[cell]).then_some(risks[cell] == 1.0);
        Ok(logic.undecided_cells().map(|cell| tally.logic().cell(cell).or_else(|| by_count(cell))).collect())
    };
    let twins = logic.undecided_cells().zip(certain_if(true)?.into_iter().zip(certain_if(false)?));
    let shape: Vec<(Site, bool)> =
        twins.filter_map(|(cell, (one, other))| other.and(one).map(|mine| (cell, mine))).collect();
    let is_mine_or_rim =
        |&wall: &Site| logic.cell(wall).is_some() && logic.clue(wall).is_none() && !view.safe.contains(&wall);
    Ok(is_half_mines(&shape) && walls(logic, &shape).iter().all(is_mine_or_rim))
}

/// Only then does a swap keep the total.
fn is_half_mines(shape: &[(Site, bool)]) -> bool {
    2 * shape.iter().filter(|&&(_, mine)| mine).count() == shape.len()
}

/// The shapes, other than a pair or a square, whose cells are tied to each other by numbers that need one
/// mine in two cells, and are half mines.
fn chains(logic: &Logic) -> Vec<Vec<(Site, bool)>> {
    let is_link = |&clue: &Site| logic.open_count(Source::Clue(clue)) == 2;
    let (mut chains, mut seen) = (Vec::new(), vec![false; logic.sites()]);
    for first in logic.open_clues().filter(is_link).flat_map(|clue| logic.open_cells(clue)) {
        if std::mem::replace(&mut seen[first], true) {
            continue;
        }
        let (mut chain, mut next) = (vec![(first, true)], 0);
        while let Some(&(site, mine)) = chain.get(next) {
            let tied = logic.clues_over(site).filter(is_link).flat_map(|clue| logic.open_cells(clue));
            chain.extend(
                tied.filter(|&other| !std::mem::replace(&mut seen[other], true)).map(|other| (other, !mine)),
            );
            next += 1;
        }
        chain.order();
        let (down, steps) = (logic.stride(), chain.iter().map(|&(site, _)| site - chain[0].0));
        let is_plain = [&[0, 1][..], &[0, down], &[0, 1, down, down + 1]]
            .iter()
            .any(|plain| steps.clone().eq(plain.iter().copied()));
        if !is_plain && is_half_mines(&chain) {
            chains.push(chain);
        }
    }
    chains
}

/// The places outside a sorted shape whose numbers a swap would change.
fn walls(logic: &Logic, shape: &[(Site, bool)]) -> Vec<Site> {
    let change = |site: Site| match shape.binary_search_by_key(&site, |&(site, _)| site) {
        Ok(index) => 2 * i32::from(shape[index].1) - 1,
        Err(_) => 0,
    };
    let mut walls: Vec<Site> = shape.iter().flat_map(|&(site, _)| logic.around(site)).collect();
    walls.sort_unstable();
    walls.dedup();
    walls.retain(|&site| change(site) == 0 && logic.around(site).into_iter().map(change).sum::<i32>() != 0);
    walls
}
