//! An order of the variables in which few counts are half finished at any time.
//!
//! Independent parts come one after another. Each is swept by rows, by columns, or by always finishing
//! the count that has the fewest variables left, which follows a winding frontier; the narrowest wins.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::check_seldom;
use super::sat::{Lit, Solver};
use crate::{Budget, Result};

/// The variables that are not fixed. They are numbered row by row, and `column` tells the rest.
pub(super) fn narrow_order(
    solver: &Solver,
    column: impl Fn(usize) -> usize,
    budget: &Budget,
) -> Result<Vec<usize>> {
    let graph = Graph(solver);
    let sizes: Vec<u8> = (0..solver.system().given).map(|count| graph.vars(count).count() as u8).collect();
    let mut left = sizes.clone();
    let mut placed = vec![false; solver.system().vars()];
    let mut order = Vec::new();
    for first in 0..placed.len() {
        check_seldom(budget, first)?;
        if placed[first] || solver.is_fixed(first) {
            continue;
        }
        let greedy = graph.follow(first, &mut placed, &mut left, budget)?;
        if greedy.len() < 24 {
            order.extend(greedy);
            continue;
        }
        let pause = || if greedy.len() > 4096 { budget.check() } else { Ok(()) };
        let mut by_rows = greedy.clone();
        by_rows.sort_unstable();
        pause()?;
        let mut by_columns = by_rows.clone();
        by_columns.sort_by_cached_key(|&var| column(var));
        pause()?;
        let orders = [greedy, by_rows, by_columns].into_iter();
        order.extend(orders.min_by_key(|order| graph.cost(order, &sizes, &mut left)).unwrap_or_default());
    }
    Ok(order)
}

struct Graph<'a>(&'a Solver);

impl Graph<'_> {
    fn vars(&self, count: usize) -> impl Iterator<Item = usize> {
        self.0.system().counts[count].lits().iter().map(|lit| lit.var()).filter(|&var| !self.0.is_fixed(var))
    }

    fn counts(&self, var: usize) -> impl Iterator<Item = usize> {
        self.0.system().given_over(Lit::new(var, true)).map(|(count, _)| count)
    }

    /// The part that holds `first`, in the greedy order. Its counts end with nothing `left`.
    fn follow(
        &self,
        first: usize,
        placed: &mut [bool],
        left: &mut [u8],
        budget: &Budget,
    ) -> Result<Vec<usize>> {
        let (mut order, mut begun) = (Vec::new(), BinaryHeap::new());
        let mut next = Some(first);
        while let Some(var) = next {
            check_seldom(budget, order.len())?;
            placed[var] = true;
            order.push(var);
            for count in self.counts(var) {
                left[count] -= 1;
                begun.push(Reverse((left[count], order.len(), count)));
            }
            let mut counts = std::iter::from_fn(|| begun.pop()).map(|Reverse((.., count))| count);
            next = counts
                .find(|&count| left[count] > 0)
                .and_then(|count| self.vars(count).find(|&var| !placed[var]));
        }
        Ok(order)
    }

    /// A guess at the nodes that a part takes in this order. Its counts start and end with no `progress`.
    fn cost(&self, order: &[usize], sizes: &[u8], progress: &mut [u8]) -> (u64, usize) {
        let (mut open, mut widest, mut nodes) = (0, 0, 0u64);
        for &var in order {
            for count in self.counts(var) {
                open += usize::from(progress[count] == 0);
                progress[count] = (progress[count] + 1) % sizes[count];
                open -= usize::from(progress[count] == 0);
            }
            widest = widest.max(open);
            nodes = nodes.saturating_add(if open < 64 { 1 << open } else { u64::MAX });
        }
        (nodes, widest)
    }
}
