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
    Ok(json!({
        "odds": odds.grid().iter_rows().collect::<Vec<_>>(),
        "safe": odds.certainly_empty().len(),
        "certain": odds.certainly_filled().len(),
        "guess": odds.safest_guess().map(|cell| [cell.row, cell.col]),
    }))
}
