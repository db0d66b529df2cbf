//! Every solution of a given weight at once, as the paths through a layered graph.
//!
//! The variables are taken in an order that keeps few counts half finished. Two partial assignments
//! that leave those counts with the same needs have the same completions, so they share a node. Each
//! node then gets the set of weights that its completions have, as bits. Between two independent parts
//! a layer has one node, so the subset sum over the parts needs no code of its own, and a total that
//! is out of reach costs one pass where clause learning would take exponentially many conflicts.

use std::ops::RangeInclusive;

use super::check_seldom;
use super::sat::{Lit, Solver};
use super::states::States;
use crate::{Budget, Error, Result};

const DEAD: u32 = u32::MAX;

struct Layer {
    /// For each node, where a false and a true variable lead in the next layer.
    edges: Vec<[u32; 2]>,
    /// The weights so far with which each node can still reach the goal.
    viable: Weights,
}

/// A set of weights for each node of a layer, as rows of bits that start at `least`.
#[derive(Clone, Default)]
struct Weights {
    least: usize,
    words: usize,
    bits: Vec<u64>,
}

impl Weights {
    fn new(least: usize, words: usize, nodes: usize) -> Self {
        Self { least, words, bits: vec![0; nodes * words] }
    }

    /// The 64 bits of a node from `weight` up.
    fn word(&self, node: u32, weight: isize) -> u64 {
        if node == DEAD {
            return 0;
        }
        let (row, at) =
            (&self.bits[node as usize * self.words..][..self.words], weight - self.least as isize);
        let word = |index: isize| u128::from(row.get(index as usize).copied().unwrap_or(0));
        ((word(at >> 6) | word((at >> 6) + 1) << 64) >> (at & 63)) as u64
    }

    fn has(&self, node: u32, weight: usize) -> bool {
        self.word(node, weight as isize) & 1 == 1
    }

    /// Adds to `node` the weights that `from` has in `other`, each raised by `shift`.
    fn merge(&mut self, node: usize, other: &Self, from: u32, shift: isize) {
        for (index, word) in self.bits[node * self.words..][..self.words].iter_mut().enumerate() {
            *word |= other.word(from, (self.least + 64 * index) as isize - shift);
        }
    }
}

pub(super) struct Diagram {
    order: Vec<usize>,
    /// One for each variable of `order`, and a last with one node.
    layers: Vec<Layer>,
    /// The weight of the variables that are fixed, and so left out.
    base: usize,
}

impl Diagram {
    /// The solutions whose weight is in `goal`. A layer of over `widest` nodes counts as out of memory.
    pub(super) fn new(
        solver: &Solver,
        order: Vec<usize>,
        goal: RangeInclusive<usize>,
        widest: usize,
        budget: &Budget,
    ) -> Result<Self> {
        let base = solver.weight() - order.iter().filter(|&&var| solver.draft()[var]).count();
        let mut diagram = Self { order, layers: Vec::new(), base };
        let bytes = diagram.link(solver, widest, budget)?;
        diagram.weigh(goal, bytes, budget)?;
        Ok(diagram)
    }

    /// Makes the nodes and edges, and returns their bytes.
    fn link(&mut self, solver: &Solver, widest: usize, budget: &Budget) -> Result<usize> {
        let mut frontier = Frontier::new(solver);
        let (mut states, mut next) = (States::default(), States::default());
        states.reset(1, 1);
        states.number(&[0]);
        let (mut child, mut bytes, mut work) = (Vec::new(), 0usize, 0);
        for &var in &self.order {
            frontier.take(solver, var);
            let (nodes, words) = (states.len(), frontier.slots.div_ceil(16).max(1));
            // Work is charged like memory, or long states in few nodes would escape the bound.
            bytes = bytes
                .saturating_add(nodes.saturating_mul(size_of::<[u32; 2]>() + words - 1) + size_of::<Layer>());
            budget.allow(bytes.saturating_add(nodes.saturating_mul(48 * (words + 1))))?;
            if nodes > widest.min(1 << 28) {
                return Err(Error::OutOfMemory);
            }
            next.reset(words, 2 * nodes);
            child.resize(words, 0);
            let mut edges = Vec::with_capacity(nodes);
            for state in states.iter() {
                work += 1;
                check_seldom(budget, work)?;
                edges.push([false, true].map(|value| {
                    child
                        .iter_mut()
                        .enumerate()
                        .for_each(|(at, word)| *word = state.get(at).copied().unwrap_or(0));
                    if frontier.advance(&mut child, value) { next.number(&child) } else { DEAD }
                }));
            }
            std::mem::swap(&mut states, &mut next);
            self.layers.push(Layer { edges, viable: Weights::default() });
        }
        self.layers.push(Layer { edges: vec![[DEAD; 2]], viable: Weights::default() });
        Ok(bytes)
    }

    /// Fills in the viable weights, from the last layer back. A layer keeps only the weights between
    /// the least and the most that can arrive there and can leave, which are few if the goal is tight.
    fn weigh(&mut self, goal: RangeInclusive<usize>, mut bytes: usize, budget: &Budget) -> Result<()> {
        let mut arriving = vec![(self.base, self.base)];
        let mut spans = arriving.clone();
        for (at, pair) in self.layers.windows(2).enumerate() {
            self.pace(at, budget)?;
            let mut next = vec![(usize::MAX, 0); pair[1].edges.len()];
            for (edges, (least, most)) in pair[0].edges.iter().zip(arriving) {
                for (value, &to) in edges.iter().enumerate().filter(|&(_, &to)| to != DEAD) {
                    let span = &mut next[to as usize];
                    *span = (span.0.min(least + value), span.1.max(most + value));
                }
            }
            spans.push(next.iter().fold((usize::MAX, 0), |all, span| (all.0.min(span.0), all.1.max(span.1))));
            arriving = next;
        }
        let (mut least, mut most) = goal.clone().into_inner();
        for at in (0..self.layers.len()).rev() {
            self.pace(at, budget)?;
            (least, most) = (least.max(spans[at].0), most.min(spans[at].1));
            let (nodes, words) = (self.layers[at].edges.len(), (most + 1).saturating_sub(least).div_ceil(64));
            bytes = bytes.saturating_add(nodes.saturating_mul(8 * words));
            budget.allow(bytes)?;
            let mut viable = Weights::new(least, words, nodes);
            if let Some(next) = self.layers.get(at + 1) {
                for (node, edges) in self.layers[at].edges.iter().enumerate() {
                    viable.merge(node, &next.viable, edges[0], 0);
                    viable.merge(node, &next.viable, edges[1], -1);
                }
            } else {
                (0..(most + 1).saturating_sub(least))
                    .for_each(|bit| viable.bits[bit / 64] |= 1 << (bit % 64));
            }
            self.layers[at].viable = viable;
            least = least.saturating_sub(1);
        }
        Ok(())
    }

    /// Checks the budget at every wide layer, and now and then among narrow ones.
    fn pace(&self, at: usize, budget: &Budget) -> Result<()> {
        if at % 64 == 63 || self.layers[at].edges.len() > 1024 { budget.check() } else { Ok(()) }
    }

    /// Moves `values` to the next solution, or with `fresh` to the first. False if there is none.
    pub(super) fn advance(&self, values: &mut [bool], fresh: bool) -> bool {
        let step = |at: usize, (node, weight): (u32, usize), value: bool| {
            let next =
                (self.layers[at].edges[node as usize][usize::from(value)], weight + usize::from(value));
            self.layers[at + 1].viable.has(next.0, next.1).then_some(next)
        };
        let (mut place, mut start) = ((0, self.base), 0);
        if !fresh {
            let mut turn = None;
            for (at, &var) in self.order.iter().enumerate() {
                turn = step(at, place, true).filter(|_| !values[var]).map(|next| (at, next)).or(turn);
                place = step(at, place, values[var]).unwrap_or(place);
            }
            let Some((at, next)) = turn else { return false };
            (values[self.order[at]], place, start) = (true, next, at + 1);
        }
        for (at, &var) in self.order.iter().enumerate().skip(start) {
            values[var] = step(at, place, false).is_none();
            place = step(at, place, values[var]).unwrap_or(place);
        }
        self.layers[0].viable.has(0, self.base)
    }

    /// Tells `seen` each value that a variable has in some solution, and returns the least and the
    /// most weight of a solution.
    pub(super) fn survey(
        &self,
        mut seen: impl FnMut(Lit),
        budget: &Budget,
    ) -> Result<Option<(usize, usize)>> {
        let mut arriving = Weights { least: self.base, words: 1, bits: vec![1] };
        for (at, (pair, &var)) in self.layers.windows(2).zip(&self.order).enumerate() {
            self.pace(at, budget)?;
            let viable = &pair[1].viable;
            let mut reached = [false, true].map(|value| {
                let mut next = Weights::new(viable.least, viable.words, pair[1].edges.len());
                let targets = pair[0].edges.iter().map(|edges| edges[usize::from(value)]);
                for (node, to) in targets.enumerate().filter(|&(_, to)| to != DEAD) {
                    next.merge(to as usize, &arriving, node as u32, value.into());
                }
                next.bits.iter_mut().zip(&viable.bits).for_each(|(word, viable)| *word &= viable);
                if next.bits.iter().any(|&word| word != 0) {
                    seen(Lit::new(var, value));
                }
                next
            });
            arriving = std::mem::take(&mut reached[0]);
            arriving.bits.iter_mut().zip(&reached[1].bits).for_each(|(word, other)| *word |= other);
        }
        let goal = &self.layers[self.order.len()].viable;
        let mut weights = (goal.least..goal.least + 64 * goal.words)
            .filter(|&weight| goal.has(0, weight) && arriving.has(0, weight));
        Ok(weights.next().map(|least| (least, weights.next_back().unwrap_or(least))))
    }
}

/// The half-finished counts. Each has a slot of four bits in a node's state, for how many of its
/// literals hold so far.
struct Frontier {
    tallies: Vec<Tally>,
    slots: usize,
    spare: Vec<usize>,
    /// The counts over the latest variable, each with whether its being true adds to them.
    touched: Vec<(Tally, bool)>,
}

/// A count without its fixed variables.
#[derive(Clone, Copy)]
struct Tally {
    need: i8,
    left: i8,
    slot: Option<usize>,
}

impl Frontier {
    fn new(solver: &Solver) -> Self {
        let tallies = solver.system().counts[..solver.system().given].iter().map(|count| {
            let open = count.lits().iter().filter(|lit| !solver.is_fixed(lit.var()));
            let need = open.clone().filter(|lit| solver.draft()[lit.var()] == lit.value()).count() as i8;
            Tally { need, left: open.count() as i8, slot: None }
        });
        Self { tallies: tallies.collect(), slots: 0, spare: Vec::new(), touched: Vec::new() }
    }

    fn take(&mut self, solver: &Solver, var: usize) {
        let finished = self.touched.drain(..).filter(|(tally, _)| tally.left == 0);
        self.spare.extend(finished.filter_map(|(tally, _)| tally.slot));
        for (count, adds) in solver.system().given_over(Lit::new(var, true)) {
            let tally = &mut self.tallies[count];
            tally.slot = tally.slot.or_else(|| self.spare.pop());
            if tally.slot.is_none() {
                tally.slot = Some(self.slots);
                self.slots += 1;
            }
            tally.left -= 1;
            self.touched.push((*tally, adds));
        }
    }

    /// Gives the latest variable this value in `state`. False if a count can then no longer be met.
    #[inline]
    fn advance(&self, state: &mut [u64], value: bool) -> bool {
        self.touched.iter().fold(true, |fits, &(Tally { need, left, slot }, adds)| {
            let slot = slot.unwrap_or(0);
            let (word, shift) = (&mut state[slot / 16], slot % 16 * 4);
            let held = (*word >> shift & 15) as i8 + i8::from(adds == value);
            *word = *word & !(15 << shift) | (if left == 0 { 0 } else { held as u64 }) << shift;
            fits & (need - left <= held) & (held <= need)
        })
    }
}
