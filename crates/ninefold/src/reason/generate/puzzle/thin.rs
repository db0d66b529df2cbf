//! Drops every clue that the reasoning can do without.

use std::cmp::Reverse;

use super::proof::Proof;
use super::solver::Goal;
use crate::base::random::Random;
use crate::base::sort::Sort;
use crate::base::{Budget, Clues, Layout, Level, Pos, Result, Rules};
use crate::engine::count;

/// A larger expert puzzle is first thinned as an advanced one, which drops most clues without a search for
/// case arguments.
const MOST_CELLS_IN_ONE_PASS: usize = 1024;

/// The proof from the clues of `layout` that are left when none can be spared. All of them together must be enough.
pub(super) fn thinned(goal: Goal, layout: &Layout, random: &mut Random, budget: &Budget) -> Result<Proof> {
    let is_large = goal.level() == Level::Expert && layout.cells().len() > MOST_CELLS_IN_ONE_PASS;
    Ok(by_way_of(if is_large { 2 } else { goal.most_clues }, goal, layout, random, budget)?.0)
}

/// The same, after a first pass with steps of `most_clues` if those are enough. It comes with the clues which that left.
pub(super) fn by_way_of(
    most_clues: usize,
    goal: Goal,
    layout: &Layout,
    random: &mut Random,
    budget: &Budget,
) -> Result<(Proof, Option<Clues>)> {
    if most_clues < goal.most_clues {
        let easier = Goal { most_clues, ..goal };
        let mut proof = Proof::new(easier, layout, budget)?;
        if proof.finishes(budget)? {
            thin(&mut proof, easier, layout, random, &budget.quiet())?;
            let left = proof.clues(layout);
            further(&mut proof, goal, layout, random, budget)?;
            return Ok((proof, Some(left)));
        }
    }
    let mut proof = Proof::new(goal, layout, budget)?;
    thin(&mut proof, goal, layout, random, budget)?;
    Ok((proof, None))
}

/// Goes on from a proof at an easier level.
pub(super) fn further(
    proof: &mut Proof,
    goal: Goal,
    layout: &Layout,
    random: &mut Random,
    budget: &Budget,
) -> Result<()> {
    proof.raise(goal.most_clues, layout, budget)?;
    thin(proof, goal, layout, random, budget)
}

/// Tries each clue that is left once.
fn thin(proof: &mut Proof, goal: Goal, layout: &Layout, random: &mut Random, budget: &Budget) -> Result<()> {
    let all = count(layout, goal.rules);
    let mut order: Vec<Pos> = all.iter().map(|(pos, _)| pos).filter(|&pos| proof.has_clue(pos)).collect();
    random.shuffle(&mut order);
    order.order_by_cached_key(|&pos| {
        // Little rests on what is deduced late, so trials there are cheap and stay so.
        let lateness = proof.rank(pos) / 8;
        let distance = distance_from_trivial(layout, goal.rules, pos, all[pos]);
        // Dropped row by row, those that are left hardly overlap, and so are few.
        let shunned = (goal.shuns_trivial && distance == 0).then_some(Reverse(pos));
        (Reverse(shunned), Reverse(lateness), if goal.level() == Level::Basic { 0 } else { distance })
    });
    for (done, &clue) in order.iter().enumerate() {
        if done % 256 == 0 {
            budget.check()?;
            budget.report(done, order.len());
        }
        proof.try_without(clue, budget)?;
    }
    Ok(())
}

/// How far a clue is from 0 or from full, up to 2. Dropping the trivial clues first leaves more hard steps.
pub(super) fn distance_from_trivial(layout: &Layout, rules: Rules, pos: Pos, clue: Option<u8>) -> u8 {
    let cells = layout.block(pos).count() as u8 - u8::from(rules.clue_cell_is_empty());
    clue.map_or(0, |filled| filled.min(cells - filled).min(2))
}
