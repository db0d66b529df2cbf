//! Chooses the order in which a component's groups are counted.
//!
//! A clue is open while some of its groups are taken and some are not. The work at each step is at most
//! the product, over the open clues, of how many different needs each can have. Orders are proposed and
//! priced by that bound for as long as looking costs much less than the best order found would: straight
//! sweeps suit lattices, and greedy walks suit frontiers that wind and branch.

use super::frontier::{Clue, Component};
use crate::base::Result;
use crate::base::budget::Meter;
use crate::base::random::Random;
use crate::base::sort::Sort;

/// Sweeps, as the weights of row and column in a clue's rank.
const SWEEPS: [(i64, i64); 8] = {
    const FAR: i64 = 1 << 25;
    [
        (1, FAR),
        (FAR, 1),
        (1, -FAR),
        (-FAR, 1),
        (FAR + 1, FAR),
        (FAR + 1, -FAR),
        (-FAR, -FAR - 1),
        (-FAR, FAR + 1),
    ]
};

/// Another order is tried while the best costs this many states a group for each one tried so far.
const STATES_PER_TRY: f64 = 24.0;
/// Past the sweeps, walks are tried until they have taken this many groups.
const MOST_GROUPS_WALKED: usize = 200_000;
/// A greedy walk that has this many clues open is lost, and slow.
const MOST_OPEN: usize = 64;

/// The indices of the groups, in a good order, and a bound on the states that it meets. Less is
/// spent on it where the diagram may have only `widest` states in a layer.
pub(crate) fn narrow_order(
    component: &Component,
    widest: usize,
    meter: &mut Meter,
) -> Result<(Vec<u32>, f64)> {
    let (clues, groups) = (component.clues.len(), component.groups.len());
    let mut best = Walk::along(component, 0..clues as u32);
    let mut random = None;
    // The first four are the order as found, a greedy walk, and the sweeps by columns and by rows.
    let least = if widest < 16 * groups { 4 } else { 2 + SWEEPS.len() };
    for tried in 1..(MOST_GROUPS_WALKED.min(widest) / groups).clamp(least, 2 + SWEEPS.len() + 2 * clues) {
        if best.cost < STATES_PER_TRY * (tried * groups) as f64 {
            break;
        }
        meter.work(64 * groups)?;
        let walk = if tried == 1 {
            // The last clue of a breadth-first order is at a far end.
            Walk::greedy(component, clues - 1, best.cost, meter)?
        } else if let Some(&sweep) = SWEEPS.get(tried - 2) {
            Some(Walk::sweep(component, sweep))
        } else {
            let first = random.get_or_insert_with(|| Random::new(0)).below(clues);
            Walk::greedy(component, first, best.cost, meter)?
        };
        best = walk.filter(|walk| walk.cost < best.cost).unwrap_or(best);
    }
    Ok((best.order, best.cost))
}

/// How many different needs the clue can have once `taken` of its cells are decided.
fn needs(clue: &Clue, taken: u8) -> f64 {
    (clue.need.min(clue.cells - taken) + 1 - clue.need.saturating_sub(taken)).into()
}

/// An order in the making, which closes one clue after another.
struct Walk<'a> {
    component: &'a Component,
    order: Vec<u32>,
    group_taken: Vec<bool>,
    cells_taken: Vec<u8>,
    /// The clues opened so far; the greedy walk drops those that have closed.
    opened: Vec<u32>,
    /// The bound on the states at this step, and its sum over all steps. Either may be infinite.
    states: f64,
    cost: f64,
}

impl<'a> Walk<'a> {
    fn new(component: &'a Component) -> Self {
        Self {
            component,
            order: Vec::with_capacity(component.groups.len()),
            group_taken: vec![false; component.groups.len()],
            cells_taken: vec![0; component.clues.len()],
            opened: Vec::with_capacity(component.clues.len()),
            states: 1.0,
            cost: 0.0,
        }
    }

    fn along(component: &'a Component, clues: impl IntoIterator<Item = u32>) -> Self {
        let mut walk = Self::new(component);
        clues.into_iter().for_each(|clue| walk.close(clue));
        walk
    }

    fn sweep(component: &'a Component, (down, across): (i64, i64)) -> Self {
        let mut clues: Vec<u32> = (0..component.clues.len() as u32).collect();
        clues.order_by_cached_key(|&clue| {
            let pos = component.clues[clue as usize].pos;
            pos.row as i64 * down + pos.col as i64 * across
        });
        Self::along(component, clues)
    }

    /// Always closes the open clue that leaves the fewest states. It gives up at a cost of `limit`.
    fn greedy(component: &'a Component, first: usize, limit: f64, meter: &mut Meter) -> Result<Option<Self>> {
        let mut walk = Self::new(component);
        let mut next = Some(first as u32);
        while let Some(clue) = next {
            walk.close(clue);
            let mut open = std::mem::take(&mut walk.opened);
            open.retain(|&clue| walk.cells_taken[clue as usize] < component.clues[clue as usize].cells);
            if walk.cost >= limit || open.len() > MOST_OPEN {
                return Ok(None);
            }
            meter.work(32 * open.len())?;
            let priced = open.iter().map(|&clue| (walk.growth_on_closing(clue), clue));
            next = priced.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, clue)| clue);
            walk.opened = open;
        }
        Ok(Some(walk))
    }

    fn close(&mut self, clue: u32) {
        let Component { clues, groups } = self.component;
        for &index in &clues[clue as usize].groups {
            if std::mem::replace(&mut self.group_taken[index as usize], true) {
                continue;
            }
            let group = &groups[index as usize];
            self.opened.extend(group.clues.iter().filter(|&&clue| self.cells_taken[clue as usize] == 0));
            self.states *= self.take(index);
            self.cost += self.states;
            self.order.push(index);
        }
    }

    /// Counts the group's cells as taken, and returns the factor by which the states grow.
    fn take(&mut self, group: u32) -> f64 {
        let group = &self.component.groups[group as usize];
        let (mut before, mut after) = (1.0, 1.0);
        for &index in &group.clues {
            let (clue, taken) =
                (&self.component.clues[index as usize], &mut self.cells_taken[index as usize]);
            before *= needs(clue, *taken);
            *taken += group.sites.len() as u8;
            after *= needs(clue, *taken);
        }
        after / before
    }

    fn growth_on_closing(&mut self, clue: u32) -> f64 {
        let Component { clues, groups } = self.component;
        let mut left = clues[clue as usize].groups.clone();
        left.retain(|group| !self.group_taken[*group as usize]);
        let growth = left.iter().map(|&group| self.take(group)).product();
        for group in left.iter().map(|&group| &groups[group as usize]) {
            group.clues.iter().for_each(|&clue| self.cells_taken[clue as usize] -= group.sites.len() as u8);
        }
        growth
    }
}
