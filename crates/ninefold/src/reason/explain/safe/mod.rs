//! The shortest way to a safe click.
//!
//! Until a cell is proved safe, all that can be learnt is where mines are. So each possible step is a
//! `lemma`: given some mines, it proves others, or a safe cell. The `cheapest` set of them that ends in a
//! safe cell is chosen, and only then put into steps, which thus mention no mine that was left out. `knowledge` does
//! the same near each click of a game.

mod cheapest;
mod knowledge;
mod lemma;
mod pattern;

pub(crate) use self::knowledge::{Insight, Knowledge};
pub use self::knowledge::{Technique, Took};
pub use self::pattern::Pattern;

use self::lemma::{Argument, Lemma};
use super::cases::Oracle;
use super::evidence::Naming;
use super::reasoner::Reasoner;
use super::{Hint, Step, StepKind, chain, wrong_marks};
use crate::base::sort::Sort;
use crate::base::{Budget, Layout, Pos, Puzzle, Result};
use crate::engine::logic::{Logic, Site, Source};
use crate::engine::search::find_solution;

/// A hint for a player who wants a cell to open, and may not have flagged: [`Hint::Safe`] with the most easily
/// proved safe cell, and only the steps that it needs.
///
/// Steps of one clue are preferred to any of two, and those to the rest; and then fewer steps to more. All the mines
/// that single clues prove make one step. Marks
/// are believed unless they are provably [wrong](Hint::WrongMarks). The answer is [`Hint::Solved`] if only
/// mines are left, and [`Hint::Guess`] if no cell is certainly safe.
///
/// Given a `cell` of the grid, it has the steps that decide that one instead. Then [`Hint::Solved`] means that the puzzle
/// gives the cell, and [`Hint::Guess`] that it is not certain.
///
/// Fails as [`hint`](super::hint).
pub(crate) fn hint_for(puzzle: &Puzzle, cell: Option<Pos>, budget: &Budget) -> Result<Hint> {
    budget.check()?;
    let (Some(solution), Some(reasoner), Ok(mut logic)) =
        (find_solution(puzzle, budget)?, Reasoner::new(puzzle, budget)?, Logic::new(puzzle))
    else {
        return wrong_marks(puzzle, budget).map(Hint::WrongMarks);
    };
    let goal = cell.map(|cell| logic.cell_site(cell));
    if goal.is_some_and(|goal| logic.cell(goal).is_some()) {
        return Ok(Hint::Solved);
    }
    let oracle = Oracle { logic: &logic, solution: &solution, budget };
    let (mut lemmas, mut proof) = easy_proof(&oracle, &Vec::from_iter(logic.open_clues()), goal)?;
    if proof.is_none() {
        let forced = crate::engine::forced(puzzle, budget)?;
        let covered = || logic.undecided_cells().map(|site| forced[logic.cell_pos(site)]);
        match goal {
            Some(goal) if forced[logic.cell_pos(goal)].is_some() => oracle.add_case_for(goal, &mut lemmas)?,
            None if covered().all(|cell| cell == Some(true)) => return Ok(Hint::Solved),
            None if covered().any(|cell| cell == Some(false)) => oracle.add_harder(reasoner, &mut lemmas)?,
            _ => return Ok(Hint::Guess),
        }
        proof = cheapest::proof(&lemmas, goal, budget)?;
    }
    let Some(proof) = proof else { return Ok(Hint::Guess) };
    steps(&mut logic, &solution, proof.into_iter().map(|index| &lemmas[index]), goal, budget).map(Hint::Safe)
}

/// The lemmas of one of `clues` or, if these do not reach the goal, of two as well; and a proof from them.
fn easy_proof(
    oracle: &Oracle,
    clues: &[Site],
    goal: Option<Site>,
) -> Result<(Vec<Lemma>, Option<Vec<usize>>)> {
    let mut lemmas = oracle.of_one_clue(clues)?;
    let mut proof = cheapest::proof(&lemmas, goal, oracle.budget)?;
    if proof.is_none() {
        oracle.add_pairs(clues, &mut lemmas)?;
        proof = cheapest::proof(&lemmas, goal, oracle.budget)?;
    }
    Ok((lemmas, proof))
}

/// Applies the lemmas to `logic` as steps, each worded for a player who knows only those before it.
fn steps<'a>(
    logic: &mut Logic,
    solution: &Layout,
    proof: impl Iterator<Item = &'a Lemma>,
    goal: Option<Site>,
    budget: &Budget,
) -> Result<Vec<Step>> {
    let mut steps: Vec<Step> = Vec::new();
    for lemma in proof {
        // An earlier step may have proved more than it was chosen for.
        if lemma.gives.iter().chain(&lemma.clears).any(|&cell| logic.cell(cell).is_none()) {
            steps.push(step(logic, solution, &lemma.argument, budget)?);
        }
        let has_safe_cell = steps.last().is_some_and(|step| !step.empty.is_empty());
        if goal.map_or(has_safe_cell, |goal| logic.cell(goal).is_some()) {
            break;
        }
    }
    // For the same reason a step may have become needless.
    for index in (0..steps.len().saturating_sub(1)).rev() {
        let cells = Vec::from_iter(
            steps[index].filled.iter().chain(&steps[index].empty).map(|&cell| logic.cell_site(cell)),
        );
        let counts =
            |&clue: &Pos| logic.around(logic.clue_site(clue)).iter().any(|cell| cells.contains(cell));
        if !steps[index + 1..].iter().any(|later| later.total || later.clues.iter().any(counts)) {
            cells.into_iter().for_each(|cell| logic.set_cell(cell, None));
            steps.remove(index);
        }
    }
    // Mines that one clue proves rest on nothing and are the cheapest lemmas, so they come first.
    let plain =
        steps.iter().take_while(|step| step.kind == StepKind::OneClue && step.empty.is_empty()).count();
    if plain > 1 {
        let folded = Step::folded(logic.rules(), steps.drain(..plain));
        steps.insert(0, folded);
    }
    Ok(steps)
}

fn step(logic: &mut Logic, solution: &Layout, argument: &Argument, budget: &Budget) -> Result<Step> {
    let named = match argument {
        _ if !logic.rules().clue_cell_is_empty() => None,
        Argument::Count(deduction) => {
            Pattern::of(logic, *deduction).map(|(pattern, clues)| (pattern, clues.to_vec()))
        }
        Argument::Case(case) if case.total => None,
        Argument::Case(case) => {
            Pattern::of_case(logic, &case.clues).map(|pattern| (pattern, case.clues.clone()))
        }
    };
    let is_reduced = named.as_ref().is_some_and(|(_, clues)| pattern::is_reduced(logic, clues));
    let naming = Naming::default();
    let mut step = match (argument, &named) {
        // These patterns decide every cell of their numbers.
        (_, Some((Pattern::OneTwoOne | Pattern::OneTwoTwoOne, clues))) => {
            let cells = clues.iter().flat_map(|&clue| logic.open_cells(clue));
            let mut cells = Vec::from_iter(cells.map(|cell| logic.cell_pos(cell)));
            cells.order();
            cells.dedup();
            let (filled, empty) = cells.into_iter().partition(|&cell| solution[cell]);
            let terms = naming.terms(logic, &Vec::from_iter(clues.iter().copied().map(Source::Clue)));
            Step::of_line(logic.rules(), terms, filled, empty)
        }
        (Argument::Count(deduction), _) => {
            Step::counted(logic.rules(), naming.infer(logic, *deduction, &mut Vec::new()))
        }
        (Argument::Case(case), _) => {
            chain::spell_out(Oracle { logic, solution, budget }, case, chain::Aim::Cell)?
        }
    };
    for &cell in step.filled.iter().chain(&step.empty) {
        logic.set_cell(logic.cell_site(cell), Some(solution[cell]));
    }
    (step.pattern, step.is_reduced) = (named.map(|(pattern, _)| pattern), is_reduced);
    Ok(step)
}
