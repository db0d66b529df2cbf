//! Help for a game in progress: a puzzle whose marks are the player's.

use ninefold::{Budget, Grid, Hint, Layout, Pos, Puzzle, count};
use serde_json::{Value, json};

use crate::Result;
use crate::wire::places;

/// The layout in which every undecided cell is `undecided`.
fn assuming(puzzle: &Puzzle, undecided: bool) -> Layout {
    Grid::from_fn(puzzle.rows(), puzzle.cols(), |cell| puzzle.known(cell).unwrap_or(undecided))
}

/// A clue can still be met if it lies between its counts with the undecided cells all empty and all filled.
pub(crate) fn review(puzzle: &Puzzle) -> Value {
    let (fewest, most) = (assuming(puzzle, false), assuming(puzzle, true));
    let (low, high) = (count(&fewest, puzzle.rules()), count(&most, puzzle.rules()));
    let states = Grid::from_fn(low.rows(), low.cols(), |pos| match puzzle.clues()[pos] {
        None => '.',
        clue if !(low[pos]..=high[pos]).contains(&clue) => 'b',
        _ if low[pos] == high[pos] => 'f',
        _ => '.',
    });
    json!({
        "clues": states.iter_rows().map(String::from_iter).collect::<Vec<_>>(),
        "filled": fewest.total(),
        "undecided": most.total() - fewest.total(),
        "solved": puzzle.is_solved_by(&fewest),
    })
}

/// The cells that this one clue decides.
pub(crate) fn complete(puzzle: &Puzzle, clue: Pos) -> Value {
    let marked =
        |mark| puzzle.cells_around(clue).filter(|&cell| puzzle.known(cell) == mark).collect::<Vec<_>>();
    let (open, filled) = (marked(None), marked(Some(true)).len());
    // The count leaves out a Minesweeper clue that is itself marked as a mine.
    let is_counted = count(&assuming(puzzle, false), puzzle.rules()).get(clue).is_some_and(Option::is_some);
    let number = is_counted.then(|| puzzle.clues()[clue]).flatten().map(usize::from);
    let if_number_is = |needed| places(if number == Some(needed) { &open } else { &[] });
    json!({ "filled": if_number_is(filled + open.len()), "empty": if_number_is(filled) })
}

pub(crate) fn hint(puzzle: &Puzzle, budget: &Budget) -> Result {
    let around =
        |centres: &[Pos]| centres.iter().flat_map(|&pos| puzzle.cells_around(pos)).collect::<Vec<_>>();
    Ok(match ninefold::hint(puzzle, budget)? {
        Hint::Step(step) => json!({
            "kind": "step",
            "clues": places(&step.clues),
            "total": step.total,
            "region": places(&[around(&step.clues), step.filled.clone(), step.empty.clone()].concat()),
            "filled": places(&step.filled),
            "empty": places(&step.empty),
            "text": step.to_string(),
        }),
        Hint::WrongMarks(cells) => {
            json!({ "kind": "mistake", "marks": places(&cells), "region": places(&around(&cells)) })
        }
        _ => json!({ "kind": "stuck" }),
    })
}
