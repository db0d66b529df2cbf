//! Splits what is left of a game into games of their own, and lists their layouts.
//!
//! Covered cells hang together if they touch or share a number. Where such a stretch holds the same number
//! of mines in every layout it is *walled off*: no click outside it says anything about it, nor the other
//! way round. All the others are tied by the total, and make one region together.

use super::view::{View, cells_of};
use crate::base::sort::Sort;
use crate::engine::diagram::Step;
use crate::engine::logic::{Site, Source};
use crate::reason::odds::Part;

const NOWHERE: u32 = u32::MAX;

/// Covered cells that can be played without regard to the others.
#[derive(Default)]
pub(super) struct Region<'a> {
    /// Those that are uncertain or safe, row by row.
    pub(super) cells: Vec<Site>,
    parts: Vec<&'a Part>,
    /// The uncertain cells that no number touches.
    free: Vec<Site>,
    mines: usize,
    /// To a float's precision.
    pub(super) layouts: f64,
}

/// The regions, fewest layouts first.
pub(super) fn regions(view: &View) -> Vec<Region<'_>> {
    let logic = view.logic();
    let mut cells: Vec<Site> = logic.undecided_cells().chain(view.safe.iter().copied()).collect();
    cells.sort_unstable();
    let (labels, count) = label(view, &cells);
    let mut regions: Vec<Region> = (0..count).map(|_| Region { layouts: 1.0, ..Region::default() }).collect();
    let mut frontier = vec![false; logic.sites()];
    let mut walled = vec![true; count];
    for part in view.tally.parts() {
        let label = labels[part.diagram.steps[0].sites[0] as Site] as usize;
        cells_of(part).for_each(|site| frontier[site] = true);
        regions[label].parts.push(part);
        match part.fixed() {
            Some((mines, layouts)) => {
                regions[label].mines += mines;
                regions[label].layouts *= layouts;
            }
            None => walled[label] = false,
        }
    }
    for site in cells {
        let label = labels[site] as usize;
        regions[label].cells.push(site);
        if !frontier[site] && logic.cell(site).is_none() {
            regions[label].free.push(site);
            walled[label] = false;
        }
    }

    let mines = logic.need(Source::Total) as usize;
    let mut rest = Region { mines, layouts: view.tally.layouts(), ..Region::default() };
    let mut apart = Vec::new();
    for (region, walled) in regions.into_iter().zip(walled) {
        if walled {
            rest.mines -= region.mines;
            rest.layouts /= region.layouts.min(f64::MAX);
            apart.push(region);
        } else {
            rest.cells.extend(region.cells);
            rest.parts.extend(region.parts);
            rest.free.extend(region.free);
        }
    }
    rest.cells.sort_unstable();
    apart.extend(Some(rest).filter(|rest| !rest.cells.is_empty()));
    apart.order_by(|a, b| a.layouts.total_cmp(&b.layouts));
    apart
}

/// By site, which stretch each of `cells` is in, and how many stretches there are.
fn label(view: &View, cells: &[Site]) -> (Vec<u32>, usize) {
    const WAITING: u32 = NOWHERE - 1;
    let logic = view.logic();
    let mut labels = vec![NOWHERE; logic.sites()];
    cells.iter().for_each(|&site| labels[site] = WAITING);
    let (mut count, mut stack) = (0, Vec::new());
    for &first in cells {
        if labels[first] != WAITING {
            continue;
        }
        labels[first] = count;
        stack.push(first);
        while let Some(site) = stack.pop() {
            let mut reach = |near: Site| {
                if labels[near] == WAITING {
                    labels[near] = count;
                    stack.push(near);
                }
            };
            for near in logic.around(site) {
                match logic.clue(near) {
                    Some(_) if logic.cell(site).is_none() => logic.open_cells(near).for_each(&mut reach),
                    _ => reach(near),
                }
            }
        }
        count += 1;
    }
    (labels, count as usize)
}

impl Region<'_> {
    /// Tells `found` the mines of each layout.
    pub(super) fn each_layout(&self, found: impl FnMut(&[Site])) {
        let steps: Vec<&Step> = self.parts.iter().flat_map(|part| &part.diagram.steps).collect();
        // A diagram ends in one state and starts from one, so that they join into a longer one.
        let mut onward = vec![vec![(0, self.free.len())]];
        for step in steps.iter().rev() {
            let after = &onward[onward.len() - 1];
            let widen = |(least, most): (usize, usize), (filled, state): (usize, usize)| {
                (least.min(filled + after[state].0), most.max(filled + after[state].1))
            };
            onward.push(step.choices().map(|choices| choices.fold((usize::MAX, 0), widen)).collect());
        }
        onward.reverse();
        Listing { region: self, steps, onward, mines: Vec::new(), found }.go_on(0, 0);
    }
}

/// A walk along every path through the diagrams that leaves the free cells a number they can hold.
struct Listing<'a, F> {
    region: &'a Region<'a>,
    steps: Vec<&'a Step>,
    /// Before each step and for each state, the least and the most mines that can follow.
    onward: Vec<Vec<(usize, usize)>>,
    mines: Vec<Site>,
    found: F,
}

impl<F: FnMut(&[Site])> Listing<'_, F> {
    fn go_on(&mut self, index: usize, state: usize) {
        let ((least, most), laid) = (self.onward[index][state], self.mines.len());
        if !(laid + least..=laid + most).contains(&self.region.mines) {
            return;
        }
        let Some(&step) = self.steps.get(index) else { return self.scatter(&self.region.free) };
        for chosen in 0..1u32 << step.sites.len() {
            if let Some(next) = step.next(state, chosen.count_ones() as usize) {
                let sites = step.sites.iter().enumerate().filter(|&(bit, _)| chosen >> bit & 1 == 1);
                self.mines.extend(sites.map(|(_, &site)| site as Site));
                self.go_on(index + 1, next);
                self.mines.truncate(laid);
            }
        }
    }

    /// Lays the mines that are left on these cells, in every way.
    fn scatter(&mut self, cells: &[Site]) {
        let left = self.region.mines - self.mines.len();
        if left == 0 {
            return (self.found)(&self.mines);
        }
        for first in 0..=cells.len() - left {
            self.mines.push(cells[first]);
            self.scatter(&cells[first + 1..]);
            self.mines.pop();
        }
    }
}
