//! All layouts of a component, as paths through a layered graph. Odds count the paths, and search
//! picks out those that meet the total.
//!
//! Groups are decided one at a time. All that the rest of the component can see of the choices so far is
//! what each open clue still needs, so choices that leave the same needs lead to one state. The needs are
//! packed four bits each into a key. Filling cells subtracts the same amount from every key, which keeps
//! their order: the next layer is a merge of sorted runs, and needs no hash table.

mod frontier;
mod order;

use arrayvec::ArrayVec;

use self::frontier::{Component, Few};
pub(crate) use self::frontier::{Frontier, Incidence};
pub(crate) use self::order::narrow_order;
use crate::budget::Meter;
use crate::{Error, Result};

const NO_STATE: u32 = u32::MAX;
/// Room for this many edges is not worth giving back.
const FEW_EDGES: usize = 64;
const SLOTS_PER_WORD: usize = 16;
/// The most states in a layer, which keeps a sort short enough for the stop signal to be heard.
const MOST_STATES: usize = 1 << 22;

/// The choice of how many cells of one group are filled.
pub(crate) struct Step {
    pub(crate) sites: Few,
    /// For each state before the step and each number filled, the state after it.
    edges: Vec<u32>,
    states: usize,
    pub(crate) states_after: usize,
}

impl Step {
    /// How many states stand before the step.
    pub(crate) fn states(&self) -> usize {
        self.states
    }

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

impl Diagram {
    /// The diagram that takes the groups in `order`, or `None` if no layout fits the clues. A layer of over
    /// `widest` states counts as out of memory.
    pub(crate) fn new(
        component: &Component,
        order: &[u32],
        widest: usize,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        let (slots, width) = assign_slots(component, order);
        let steps = match width.div_ceil(SLOTS_PER_WORD) {
            ..=1 => explore::<1>(component, order, &slots, widest, meter),
            2 => explore::<2>(component, order, &slots, widest, meter),
            3..=4 => explore::<4>(component, order, &slots, widest, meter),
            5..=16 => explore::<16>(component, order, &slots, widest, meter),
            _ => Err(Error::OutOfMemory),
        };
        let Some(mut steps) = steps? else { return Ok(None) };
        drop_dead_ends(&mut steps, meter)?;
        Ok(Some(Self { steps, clues: component.clues.iter().map(|clue| clue.site as u32).collect() }))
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

/// What deciding one group does to a key.
struct Change<const WORDS: usize> {
    /// The needs of the clues that open here.
    opening: [u64; WORDS],
    /// A one in the slot of each of the group's clues.
    ones: [u64; WORDS],
    /// For each of those clues: the word and shift of its slot, and its cells in later groups.
    clues: ArrayVec<(usize, usize, u8), 9>,
}

impl<const WORDS: usize> Change<WORDS> {
    /// The key after filling so many cells, unless that leaves a clue with too many or too few.
    #[inline]
    fn apply(&self, key: &[u64; WORDS], filled: u8) -> Option<[u64; WORDS]> {
        let key: [u64; WORDS] = std::array::from_fn(|word| key[word] + self.opening[word]);
        let fits = self.clues.iter().fold(true, |fits, &(word, shift, later)| {
            fits & (((key[word % WORDS] >> shift) as u8 & 15).wrapping_sub(filled) <= later)
        });
        fits.then(|| std::array::from_fn(|word| key[word] - self.ones[word] * u64::from(filled)))
    }
}

/// Every state that can be reached from the first, or `None` if the last cannot.
fn explore<const WORDS: usize>(
    component: &Component,
    order: &[u32],
    slots: &[usize],
    widest: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<Step>>> {
    let mut later: Vec<u8> = component.clues.iter().map(|clue| clue.cells).collect();
    let mut steps = Vec::with_capacity(order.len());
    let mut keys = vec![[0; WORDS]];
    let mut reached: Vec<([u64; WORDS], u32)> = Vec::new();
    for group in order.iter().map(|&group| &component.groups[group as usize]) {
        let mut change = Change { opening: [0; WORDS], ones: [0; WORDS], clues: ArrayVec::new() };
        for index in group.clues.iter().map(|&clue| clue as usize) {
            let clue = &component.clues[index];
            let (word, shift) = (slots[index] / SLOTS_PER_WORD, slots[index] % SLOTS_PER_WORD * 4);
            if later[index] == clue.cells {
                change.opening[word] |= u64::from(clue.need) << shift;
            }
            later[index] -= group.sites.len() as u8;
            change.ones[word] |= 1 << shift;
            change.clues.push((word, shift, later[index]));
        }

        let choices = group.sites.len() + 1;
        let edges = keys.len() * choices;
        // The keys, what they reach and the sort's copy of that.
        meter.fits(edges.max(reached.capacity()).saturating_mul(3 * (8 * WORDS + 8)))?;
        reached.clear();
        reached.reserve_exact(edges);
        for filled in 0..choices {
            meter.work(keys.len() * WORDS)?;
            reached.extend(keys.iter().enumerate().filter_map(|(state, key)| {
                Some((change.apply(key, filled as u8)?, (state * choices + filled) as u32))
            }));
        }
        reached.sort_by_key(|&(key, _)| key);

        let mut step = Step {
            sites: group.sites.clone(),
            edges: vec![NO_STATE; edges],
            states: keys.len(),
            states_after: 0,
        };
        keys.clear();
        for (key, edge) in &reached {
            if keys.last() != Some(key) {
                keys.push(*key);
            }
            step.edges[*edge as usize] = keys.len() as u32 - 1;
        }
        step.states_after = keys.len();
        if keys.is_empty() {
            return Ok(None);
        } else if keys.len() > widest.min(MOST_STATES) {
            return Err(Error::OutOfMemory);
        }
        meter.hold(step.bytes())?;
        steps.push(step);
    }
    Ok(Some(steps))
}

/// Removes the states that do not lead to the last, and numbers the rest afresh.
fn drop_dead_ends(steps: &mut [Step], meter: &mut Meter) -> Result<()> {
    let (mut numbers, mut earlier_numbers, mut alive) = (vec![0], Vec::new(), 1);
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
