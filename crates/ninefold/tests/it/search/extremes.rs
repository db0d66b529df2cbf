//! Every question, asked of thin grids, clues that cannot hold and totals past all sense.

use ninefold::report::Solvability;
use ninefold::{
    Budget, Error, Grid, Puzzle, Rules, Verdict, corrections, count_layouts, explain, forced, hint, odds,
    solutions, solve,
};

use crate::it::common::Dice;

/// All the answers must agree on whether there is a solution.
fn assert_agree(puzzle: &Puzzle) -> bool {
    let budget = &Budget::default();
    let verdict = solve(puzzle, budget);
    let solvable = verdict.solution().is_some();
    if let Verdict::Impossible(conflict) = &verdict {
        assert!(conflict.minimal && corrections(puzzle, conflict, budget).is_ok(), "{puzzle:?}");
    }
    let explanation = explain(puzzle, budget);
    assert!(explanation.steps.iter().all(|step| step.to_string().ends_with('.')));
    assert_eq!(
        Solvability::from(&explanation.verdict).name(),
        Solvability::from(&verdict).name(),
        "{puzzle:?}"
    );
    let answers = [
        forced(puzzle, budget).is_ok(),
        odds(puzzle, budget).is_ok(),
        hint(puzzle, budget).is_ok(),
        solutions(puzzle, budget).next().is_some(),
        count_layouts(puzzle, budget).unwrap().to_string() != "0",
    ];
    assert_eq!(answers, [solvable; 5], "{puzzle:?}");
    solvable
}

#[test]
fn all_questions_agree_at_the_extremes() {
    let (mut dice, mut kinds) = (Dice::new(1), [0; 2]);
    for &rules in Rules::ALL {
        for (rows, cols) in [(1, 1), (1, 2), (2, 1), (2, 2), (1, 70), (70, 1), (2, 35), (5, 5)] {
            let (cells, margin) = (rows * cols, 2 * rules.frame());
            let totals =
                [0, 1, cells / 3, cells - 1, cells, cells + 1, 1 << 30, usize::MAX / 2 + 1, usize::MAX];
            for (percent, least, most) in
                [(0, 0, 0), (15, 0, 2), (100, 0, 0), (100, 1, 1), (100, 9, 9), (50, 0, 9)]
            {
                let clue = |_| dice.chance(percent).then(|| (least + dice.below(most + 1 - least)) as u8);
                let puzzle = Puzzle::new(rules, Grid::from_fn(rows + margin, cols + margin, clue)).unwrap();
                for total in totals.map(Some).into_iter().chain([None]) {
                    kinds[usize::from(assert_agree(&puzzle.clone().with_total(total)))] += 1;
                }
            }
        }
    }
    assert!(kinds.iter().all(|&count| count > 100), "{kinds:?}");
}

#[test]
fn no_question_works_without_memory() {
    let puzzle = Puzzle::new(Rules::Mosaic, Grid::from_rows(["0"]).unwrap()).unwrap();
    let budget = &Budget::default().with_memory(0);
    assert_eq!(
        [solve(&puzzle, budget), explain(&puzzle, budget).verdict],
        [const { Verdict::Unknown(None, ninefold::ErrorKind::OutOfMemory) }; 2]
    );
    let errors = [forced(&puzzle, budget).err(), odds(&puzzle, budget).err(), hint(&puzzle, budget).err()];
    assert!(errors.iter().all(|error| matches!(error, Some(Error::OutOfMemory))));
}
