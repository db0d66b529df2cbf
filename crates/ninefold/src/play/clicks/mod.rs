//! Counting clicks: a game's figures, the shortest way to clear its board, and where the player spent more.

mod figures;
mod plan;
mod waste;

pub use figures::Figures;
pub(crate) use waste::{Waste, WasteKind};

use crate::base::budget::Meter;
use crate::base::random::Random;
use crate::base::{Action, Budget, Clues, Layout, Limit, Pos, Result, Rules};
use crate::engine::{Game, GameStatus};
use crate::play::Effort;
use plan::Plan;

/// For the plans, two games with their lists, and the actions that are returned.
const BYTES_PER_CELL: usize = 256;

/// What [`economy`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Economy {
    /// The shortest way found to clear the board, from any first click. It is no longer than a game that was won.
    pub(crate) shortest: Vec<Action>,
    /// Where the player spent more, in the order of play. In a game that was won it adds up to the difference.
    pub(crate) waste: Vec<Waste>,
}

/// The fewest opens, flags and chords found that clear a game's board for a player who knows its mines, and where its
/// own player spent more. The same call gives the same actions on every machine.
pub(crate) fn economy(game: &Game, effort: Effort, budget: &Budget) -> Result<Economy> {
    let numbers = numbers(&game.layout(), budget)?;
    let found = search(&numbers, effort, budget)?;
    let (waste, improved) = waste::find(game, &numbers, &found)?;
    let best = if game.status() == GameStatus::Won { &improved } else { &found };
    Ok(Economy { shortest: route(best, &numbers)?, waste })
}

fn numbers(layout: &Layout, budget: &Budget) -> Result<Clues> {
    Limit::SearchCells.check(layout.rows() as u64, layout.cols() as u64)?;
    budget.allow(layout.cells().len().saturating_mul(BYTES_PER_CELL))?;
    Ok(crate::engine::count(layout, Rules::Mines))
}

/// Simulated annealing in short rounds. Distant parts of a board hardly affect each other, so the best plan takes
/// over each area where a round did no worse, and need not wait for a round that is lucky everywhere.
fn search(numbers: &Clues, effort: Effort, budget: &Budget) -> Result<Plan> {
    /// For each sweep of a round: a flip is taken with chance 2^-n for each click that it adds.
    const COLDNESS: [(usize, u32); 3] = [(1, 2), (19, 5), (2, u32::MAX)];
    /// A board with fewer numbers gets more rounds, which make it all but sure of the optimum.
    const FEW_NUMBERS: usize = 128;

    let mut plan = Plan::new(numbers, |_| true);
    let cells: Vec<usize> =
        numbers.places_where(|&number| number > Some(0)).map(|pos| plan.index(pos)).collect();
    let rounds = match effort {
        Effort::Quick => 4,
        Effort::Normal => 20,
        Effort::Deep => 200,
    };
    let (mut best, mut random, mut meter) = (plan.clone(), Random::new(0), Meter::new(budget));
    for _ in 0..rounds * FEW_NUMBERS.div_ceil(cells.len().max(1)) {
        for coldness in COLDNESS.into_iter().flat_map(|(sweeps, n)| std::iter::repeat_n(n, sweeps)) {
            let allowed: [i32; 17] = std::array::from_fn(|zeros| (zeros as u32 / coldness) as i32);
            for some in cells.chunks(1024) {
                meter.work(16 * some.len())?;
                for &cell in some {
                    let zeros = (random.below(1 << 16) as u16).trailing_zeros();
                    if plan.flip_is_within(cell, allowed[zeros as usize]) {
                        plan.flip(cell);
                    }
                }
            }
        }
        for gap in [1, 2] {
            for area in best.differences(&plan, &cells, gap) {
                meter.work(64 * area.len())?;
                best.flip_to_save(&area, 0);
            }
        }
    }
    Ok(best)
}

/// The actions that carry out a plan: each opening and chord as far as it leads, then the numbers that are left.
fn route(plan: &Plan, numbers: &Clues) -> Result<Vec<Action>> {
    let mut game = Game::covered(&numbers.map(Option::is_none));
    let is_chorded = |cell: &Pos| numbers[*cell] != Some(0) && plan.is_active(plan.index(*cell));
    let is_left = |game: &Game, cell: Pos| game.clues()[cell] != numbers[cell];
    let cells = || numbers.iter().map(|(cell, _)| cell);
    let zeros = numbers.places_where(|&number| number == Some(0));
    for first in zeros.chain(cells().filter(is_chorded)).chain(cells()) {
        if !is_left(&game, first) {
            continue;
        }
        let mut waiting: Vec<Pos> = game.open(first)?.iter().copied().filter(is_chorded).collect();
        while let Some(cell) = waiting.pop() {
            if numbers.block(cell).any(|near| is_left(&game, near)) {
                for near in numbers.block(cell) {
                    if numbers[near].is_none() && !game.is_flagged(near) {
                        game.flag(near)?;
                    }
                }
                waiting.extend(game.chord(cell)?.iter().copied().filter(is_chorded));
            }
        }
    }
    Ok(game.actions().to_vec())
}
