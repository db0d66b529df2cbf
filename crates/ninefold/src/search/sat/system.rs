//! Exact counts over numbered variables, and where each variable is used.

use std::ops::Not;

use crate::{Budget, Result};

/// The claim that a variable has a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lit(pub(super) u32);

impl Lit {
    pub(crate) fn new(var: usize, value: bool) -> Self {
        Self(2 * var as u32 + u32::from(value))
    }

    pub(crate) fn var(self) -> usize {
        self.index() / 2
    }

    pub(crate) fn value(self) -> bool {
        self.0 & 1 == 1
    }

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Exactly `need` of up to nine literals hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Count {
    lits: [Lit; 9],
    len: u8,
    pub(crate) need: i8,
}

impl Count {
    pub(crate) fn new(need: i8, lits: impl IntoIterator<Item = Lit>) -> Self {
        let mut count = Self { lits: [Lit::default(); 9], len: 0, need };
        lits.into_iter().for_each(|lit| count.push(lit));
        count
    }

    pub(crate) fn push(&mut self, lit: Lit) {
        self.lits[usize::from(self.len)] = lit;
        self.len += 1;
    }

    pub(crate) fn lits(&self) -> &[Lit] {
        &self.lits[..self.len.into()]
    }
}

/// A count is two bounds, on the literals that hold and on those that fail. As a [`Lit`], a bound has
/// the count as its variable and the truth that it limits as its value.
pub(super) type Bound = Lit;

pub(crate) struct System {
    pub(crate) counts: Vec<Count>,
    /// The counts after this many follow from those before, and only make propagation stronger.
    pub(crate) given: usize,
    starts: Vec<u32>,
    uses: Vec<Bound>,
}

impl System {
    pub(crate) fn new(vars: usize, counts: Vec<Count>, given: usize, budget: &Budget) -> Result<Self> {
        let mut starts = vec![0u32; vars + 1];
        counts.iter().flat_map(Count::lits).for_each(|lit| starts[lit.var()] += 1);
        (1..=vars).for_each(|var| starts[var] += starts[var - 1]);
        let mut uses = vec![Bound::default(); starts[vars] as usize];
        for (index, count) in counts.iter().enumerate().rev() {
            budget.check_seldom(index)?;
            for lit in count.lits() {
                starts[lit.var()] -= 1;
                uses[starts[lit.var()] as usize] = Bound::new(index, lit.value());
            }
        }
        Ok(Self { counts, given, starts, uses })
    }

    pub(crate) fn vars(&self) -> usize {
        self.starts.len() - 1
    }

    /// The bounds that `lit` draws on, in the order of their counts.
    #[inline]
    pub(super) fn bounds(&self, lit: Lit) -> impl Iterator<Item = Bound> {
        let uses = &self.uses[self.starts[lit.var()] as usize..self.starts[lit.var() + 1] as usize];
        uses.iter().map(move |bound| Lit(bound.0 ^ (!lit.0 & 1)))
    }

    /// The literals that draw on `bound`.
    #[inline]
    pub(super) fn members(&self, bound: Bound) -> impl Iterator<Item = Lit> + use<'_> {
        self.counts[bound.var()].lits().iter().map(move |lit| Lit(lit.0 ^ (!bound.0 & 1)))
    }

    /// The given counts over the variable of `lit`, each with whether `lit` adds to it.
    #[inline]
    pub(crate) fn given_over(&self, lit: Lit) -> impl Iterator<Item = (usize, bool)> {
        self.bounds(lit)
            .map(|bound| (bound.var(), bound.value()))
            .take_while(|&(count, _)| count < self.given)
    }
}
