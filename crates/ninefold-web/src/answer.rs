//! Solutions and odds.

use ninefold::{Budget, Error, Puzzle, Verdict};
use serde_json::json;

use crate::Result;
use crate::wire::places;

pub(crate) fn solve(puzzle: &Puzzle, budget: &Budget) -> Result {
    let verdict = ninefold::solve(puzzle, budget);
    let mut answer = match &verdict {
        Verdict::Unique(solution) => json!({ "solution": solution.to_rows() }),
        Verdict::Multiple(one, other) => {
            json!({ "solution": one.to_rows(), "differences": places(&one.differences(other)) })
        }
        Verdict::Impossible(conflict) => json!({
            "conflict": { "clues": places(&conflict.clues), "marks": places(&conflict.marks), "total": conflict.total }
        }),
        // With no stop signal, only memory can run out.
        _ => return Err(Error::OutOfMemory.into()),
    };
    answer["verdict"] = verdict.name().into();
    Ok(answer)
}

/// The changes to one clue that would leave an impossible puzzle with exactly one solution.
pub(crate) fn corrections(puzzle: &Puzzle, budget: &Budget) -> Result {
    let Verdict::Impossible(conflict) = ninefold::solve(puzzle, budget) else { return Ok(json!([])) };
    let unique = ninefold::corrections(puzzle, &conflict, budget)?.into_iter().filter(|change| change.unique);
    Ok(unique
        .map(|change| json!({ "clue": [change.clue.row, change.clue.col], "value": change.value }))
        .collect())
}

pub(crate) fn odds(puzzle: &Puzzle, budget: &Budget) -> Result {
    let odds = ninefold::odds(puzzle, budget)?;
    let open = || odds.grid().iter().filter(|&(cell, _)| puzzle.known(cell).is_none());
    let exactly = |value: f64| open().filter(|&(_, &chance)| chance == value).count();
    let least = open().map(|(_, &chance)| chance).fold(1.0, f64::min);
    // Odds that differ by rounding alone count as equal.
    let guess = open().find(|&(_, &chance)| 0.0 < least && chance < 1.0 && chance <= least + 1e-12);
    Ok(json!({
        "odds": odds.grid().iter_rows().collect::<Vec<_>>(),
        "safe": exactly(0.0),
        "certain": exactly(1.0),
        "guess": guess.map(|(cell, _)| [cell.row, cell.col]),
    }))
}
