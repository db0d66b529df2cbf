//! Chooses the lemmas of a proof.
//!
//! Lemmas are ranked cheapest first, as in Dijkstra's algorithm, and one may rest only on those before it. Each
//! that proves a safe cell then has its mines covered greedily, since one lemma may give several.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::lemma::Lemma;
use crate::base::{Budget, Result};
use crate::engine::logic::Site;

/// The indices of some cheap lemmas, in order, of which only the last [reaches](Lemma::reaches) the goal, and
/// none can be left out. `None` if the goal does not follow.
pub(super) fn proof(lemmas: &[Lemma], goal: Option<Site>, budget: &Budget) -> Result<Option<Vec<usize>>> {
    let ranking = Ranking::new(lemmas, goal, budget)?;
    let mut best: Option<(u64, BTreeSet<Rank>)> = None;
    for last in (0..ranking.ranked.len()).filter(|&rank| ranking.lemma(rank).reaches(goal)) {
        let chosen = ranking.prune(ranking.cover(last), budget)?;
        let cost = chosen.iter().map(|&rank| ranking.lemma(rank).cost()).sum();
        if best.as_ref().is_none_or(|(least, _)| cost < *least) {
            best = Some((cost, chosen));
        }
    }
    Ok(best.map(|(_, chosen)| chosen.into_iter().map(|rank| ranking.ranked[rank].1).collect()))
}

type Rank = usize;

struct Ranking<'a> {
    lemmas: &'a [Lemma],
    /// The lemmas whose mines can all be proved: a bound on the cost of each with its proofs, and its index.
    ranked: Vec<(u64, usize)>,
    /// Those that give each mine and do not reach the goal, in order.
    givers: BTreeMap<Site, Vec<Rank>>,
}

impl<'a> Ranking<'a> {
    fn new(lemmas: &'a [Lemma], goal: Option<Site>, budget: &Budget) -> Result<Self> {
        let mut users: BTreeMap<Site, Vec<usize>> = BTreeMap::new();
        for (index, lemma) in lemmas.iter().enumerate() {
            lemma.needs.iter().for_each(|&mine| users.entry(mine).or_default().push(index));
        }
        let mut missing: Vec<usize> = lemmas.iter().map(|lemma| lemma.needs.len()).collect();
        let free = (0..lemmas.len()).filter(|&index| missing[index] == 0);
        let mut ready: BinaryHeap<_> = free.map(|index| Reverse((lemmas[index].cost(), index))).collect();
        let mut ranking = Self { lemmas, ranked: Vec::new(), givers: BTreeMap::new() };
        while let Some(Reverse((bound, index))) = ready.pop() {
            let rank = ranking.ranked.len();
            budget.check_seldom(rank)?;
            ranking.ranked.push((bound, index));
            for &mine in lemmas[index].gives.iter().filter(|_| !lemmas[index].reaches(goal)) {
                ranking.givers.entry(mine).or_default().push(rank);
                for user in users.get_mut(&mine).map(std::mem::take).unwrap_or_default() {
                    missing[user] -= 1;
                    if missing[user] == 0 {
                        ready.push(Reverse((ranking.bound(&lemmas[user]), user)));
                    }
                }
            }
        }
        Ok(ranking)
    }

    fn lemma(&self, rank: Rank) -> &Lemma {
        &self.lemmas[self.ranked[rank].1]
    }

    fn bound(&self, lemma: &Lemma) -> u64 {
        let mut firsts = Vec::from_iter(lemma.needs.iter().map(|mine| self.givers[mine][0]));
        firsts.sort_unstable();
        firsts.dedup();
        firsts.into_iter().map(|rank| self.ranked[rank].0).fold(lemma.cost(), u64::saturating_add)
    }

    fn givers_before(&self, mine: Site, user: Rank) -> impl Iterator<Item = Rank> {
        self.givers[&mine].iter().copied().take_while(move |&giver| giver < user)
    }

    fn lacks(&self, chosen: &BTreeSet<Rank>, user: Rank, mine: Site) -> bool {
        !self.givers_before(mine, user).any(|giver| chosen.contains(&giver))
    }

    /// `goal` with lemmas for its mines, and for theirs in turn.
    fn cover(&self, goal: Rank) -> BTreeSet<Rank> {
        let (mut chosen, mut next) = (BTreeSet::new(), Some(goal));
        chosen.insert(goal);
        while let Some(user) = next {
            let mut wanted = BTreeSet::<Site>::new();
            wanted.extend(self.lemma(user).needs.iter().filter(|&&mine| self.lacks(&chosen, user, mine)));
            while let Some(mine) = wanted.pop_first() {
                let price = |giver: &Rank| {
                    let others = self.lemma(*giver).gives.iter().filter(|mine| wanted.contains(mine)).count();
                    self.ranked[*giver].0 as f64 / (1 + others) as f64
                };
                if let Some(giver) =
                    self.givers_before(mine, user).min_by(|a, b| price(a).total_cmp(&price(b)))
                {
                    self.lemma(giver).gives.iter().for_each(|mine| _ = wanted.remove(mine));
                    chosen.insert(giver);
                }
            }
            next = chosen.range(..user).next_back().copied();
        }
        chosen
    }

    /// Leaves out, dearest first, each lemma that the rest can do without.
    fn prune(&self, mut chosen: BTreeSet<Rank>, budget: &Budget) -> Result<BTreeSet<Rank>> {
        for rank in Vec::from_iter(chosen.iter().rev().skip(1).copied()) {
            budget.check()?;
            chosen.remove(&rank);
            let misses =
                |&user: &Rank| self.lemma(user).needs.iter().any(|&mine| self.lacks(&chosen, user, mine));
            if chosen.range(rank..).any(misses) {
                chosen.insert(rank);
            }
        }
        Ok(chosen)
    }
}
