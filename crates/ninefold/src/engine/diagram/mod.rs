//! All layouts of a component, as paths through a layered graph. Odds count the paths, and search
//! picks out those that meet the total.
//!
//! Groups are decided one at a time. All that the rest of the component can see of the choices so far is
//! what each open clue still needs, so choices that leave the same needs lead to one state. The needs are
//! packed four bits each into a key. Filling cells subtracts the same amount from every key, which keeps
//! their order: the next layer is a merge of sorted runs, and needs no hash table.

mod frontier;
mod layer;
mod order;

use self::frontier::{Component, Few};
pub(crate) use self::frontier::{Frontier, Incidence};
use self::layer::Change;
pub(crate) use self::order::narrow_order;
use crate::base::budget::Meter;
use crate::base::{Error, Result};

const NO_STATE: u32 = u32::MAX;
/// Room for this many edges is not worth giving back.
const FEW_EDGES: usize = 64;
const SLOTS_PER_WORD: usize = 16;
/// A layer of more states than this repays a look at pairs of clues.
const MANY_STATES: usize = 128;
/// Dead ends are dropped on the way once the edges have grown by this many, and by half of those kept before.
const MANY_EDGES: usize = 1 << 18;

/// The choice of how many cells of one group are filled.
pub(crate) struct Step {
    pub(crate) sites: Few,
    /// For each state before the step and each number filled, the state after it.
    edges: Vec<u32>,
    /// How many states stand before the step, and after it.
    pub(crate) states: usize,
    pub(crate) states_after: usize,
}

impl Step {
    /// For each state before the step, its choices: the number filled and the state that follows.
    #[inline]
    pub(crate) fn choices(&self) -> impl Iterator<Item = impl Iterator<Item = (usize, usize)>> {
        self.edges.chunks_exact(self.sites.len() + 1).map(|edges| {
            let edges = edges.iter().enumerate().filter(|&(_, &state)| state != NO_STATE);
            edges.map(|(filled, &state)| (filled, state as usize))
        })
    }

    /// The state that follows `state` when so many cells are filled, if that can be.
    pub(crate) fn next(&self, state: usize, filled: usize) -> Option<usize> {
        let next = self.edges[state * (self.sites.len() + 1) + filled];
        (next != NO_STATE).then_some(next as usize)
    }

    fn bytes(&self) -> usize {
        // Steps are kept in a vector that grows by doubling.
        2 * size_of::<Self>() + size_of_val(&self.edges[..])
    }
}

/// Steps from one first state to one last. Every state lies on a path between them.
pub(crate) struct Diagram {
    pub(crate) steps: Vec<Step>,
    /// The sites of the component's clues.
    pub(crate) clues: Vec<u32>,
}

/// Why there is no diagram.
pub(crate) enum Unbuilt {
    NoLayout,
    /// A layer has more states than the caller allowed.
    TooWide,
}

impl Diagram {
    /// The diagram that takes the groups in `order`, or `None` if no layout fits the clues.
    pub(crate) fn new(component: &Component, order: &[u32], meter: &mut Meter) -> Result<Option<Self>> {
        Ok(Self::within(component, order, usize::MAX, meter)?.ok())
    }

    /// The same in layers of at most `widest` states. With `usize::MAX` it is never too wide.
    pub(crate) fn within(
        component: &Component,
        order: &[u32],
        widest: usize,
        meter: &mut Meter,
    ) -> Result<Result<Self, Unbuilt>> {
        let (slots, width) = assign_slots(component, order);
        let steps = match width.div_ceil(SLOTS_PER_WORD) {
            ..=1 => explore::<1>(component, order, &slots, widest, meter)?,
            2 => explore::<2>(component, order, &slots, widest, meter)?,
            3..=4 => explore::<4>(component, order, &slots, widest, meter)?,
            5..=16 => explore::<16>(component, order, &slots, widest, meter)?,
            // No memory holds the states of hundreds of open clues.
            _ if widest == usize::MAX => return Err(Error::OutOfMemory),
            _ => Err(Unbuilt::TooWide),
        };
        Ok(steps.map(|steps| Self {
            steps,
            clues: component.clues.iter().map(|clue| clue.site as u32).collect(),
        }))
    }

    pub(crate) fn cells(&self) -> usize {
        self.steps.iter().map(|step| step.sites.len()).sum()
    }
}

/// Gives each clue a place in the key that no other has while it is open. Also returns how many there are.
fn assign_slots(component: &Component, order: &[u32]) -> (Vec<usize>, usize) {
    let mut slots = vec![0; component.clues.len()];
    let mut taken = vec![0; component.clues.len()];
    let (mut free, mut width) = (Vec::new(), 0);
    for group in order.iter().map(|&group| &component.groups[group as usize]) {
        let clues = group.clues.iter().map(|&clue| clue as usize);
        for clue in clues.clone().filter(|&clue| taken[clue] == 0) {
            slots[clue] = free.pop().unwrap_or(width);
            width = width.max(slots[clue] + 1);
        }
        for clue in clues {
            taken[clue] += 1;
            if taken[clue] == component.clues[clue].groups.len() {
                free.push(slots[clue]);
            }
        }
    }
    (slots, width)
}

/// The steps between the first state and the last.
fn explore<const WORDS: usize>(
    component: &Component,
    order: &[u32],
    slots: &[usize],
    widest: usize,
    meter: &mut Meter,
) -> Result<Result<Vec<Step>, Unbuilt>> {
    let mut later: Vec<u8> = component.clues.iter().map(|clue| clue.cells).collect();
    let mut steps: Vec<Step> = Vec::with_capacity(order.len());
    let (mut keys, mut next) = (vec![[0; WORDS]], Vec::new());
    let (mut kept_edges, mut new_edges) = (0, 0);
    let mut taken = vec![false; order.len()];
    for &index in order {
        let group = &component.groups[index as usize];
        let mut change = Change::new(component, group, slots, &mut later);
        taken[index as usize] = true;
        if keys.len() > MANY_STATES {
            change.look_ahead(component, group, slots, &later, &taken);
        }
        let edges = change.advance(&keys, &mut next, meter)?;
        new_edges += edges.len();
        let step = Step { sites: group.sites.clone(), edges, states: keys.len(), states_after: next.len() };
        std::mem::swap(&mut keys, &mut next);
        if keys.is_empty() {
            return Ok(Err(Unbuilt::NoLayout));
        } else if keys.len() > widest {
            return Ok(Err(Unbuilt::TooWide));
        }
        meter.hold(step.bytes())?;
        steps.push(step);
        if new_edges > MANY_EDGES.max(kept_edges / 2) {
            drop_dead_ends(&mut steps, meter)?;
            (kept_edges, new_edges) = (steps.iter().map(|step| step.edges.len()).sum(), 0);
        }
    }
    drop((keys, next));
    drop_dead_ends(&mut steps, meter)?;
    Ok(Ok(steps))
}

/// Removes the states that do not lead to the last layer so far, and numbers the rest afresh.
fn drop_dead_ends(steps: &mut [Step], meter: &mut Meter) -> Result<()> {
    let mut alive = steps.last().map_or(1, |last| last.states_after);
    let (mut numbers, mut earlier_numbers) = (Vec::from_iter(0..alive as u32), Vec::new());
    for step in steps.iter_mut().rev() {
        meter.work(step.edges.len())?;
        meter.release(step.bytes());
        step.states_after = std::mem::take(&mut alive);
        let choices = step.sites.len() + 1;
        earlier_numbers.clear();
        for first in (0..step.edges.len()).step_by(choices) {
            let mut leads_on = false;
            for filled in 0..choices {
                let state = numbers.get(step.edges[first + filled] as usize).copied().unwrap_or(NO_STATE);
                step.edges[alive * choices + filled] = state;
                leads_on |= state != NO_STATE;
            }
            earlier_numbers.push(if leads_on { alive as u32 } else { NO_STATE });
            alive += usize::from(leads_on);
        }
        step.states = alive;
        step.edges.truncate(alive * choices);
        if step.edges.capacity() > FEW_EDGES {
            step.edges.shrink_to_fit();
        }
        meter.hold(step.bytes())?;
        std::mem::swap(&mut numbers, &mut earlier_numbers);
    }
    Ok(())
}
