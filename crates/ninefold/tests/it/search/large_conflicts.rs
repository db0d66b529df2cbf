//! Conflicts that reach across the grid: wrong totals, and typos in regular pictures.

use ninefold::generate::{self, PuzzleRequest};
use ninefold::report::Solvability;
use ninefold::{Budget, Conflict, Grid, Pos, Puzzle, Rules, Verdict, corrections, solutions, solve};

use super::cases::{showing, sparse, stop_after, with_clue};
use super::{assert_corrections, assert_minimal, oracle_solves, we_solve};
use crate::it::common::Dice;

fn conflict_within(puzzle: &Puzzle, checks: usize) -> Conflict {
    match solve(puzzle, &Budget::default().with_stop(&stop_after(checks))) {
        Verdict::Impossible(conflict) => conflict,
        verdict => panic!("{}: {puzzle:?}", Solvability::from(&verdict).name()),
    }
}

/// The grids are narrow, or the oracle could not refute a total.
#[test]
fn conflicts_with_a_total_agree_with_a_sat_solver() {
    let (mut dice, mut found) = (Dice::new(1), 0);
    for round in 0..36 {
        let layout = dice.layout(24, 4, 40);
        let marks = layout.map(|&cell| dice.chance(round % 2 * 10).then_some(cell));
        let total = layout.total().saturating_add_signed([1, -1, 3, -3, 11, -11][round / 6]);
        let puzzle = sparse(&mut dice, &layout, Rules::ALL[round % 3], 60);
        let puzzle = puzzle.with_marks(marks).unwrap().with_total(total);
        if let Verdict::Impossible(conflict) = solve(&puzzle, &Budget::default()) {
            found += 1;
            assert_minimal(&puzzle, &conflict, oracle_solves);
            assert_corrections(&puzzle, &conflict, |changed| {
                solutions(changed, &Budget::default()).take(2).count()
            });
        }
    }
    assert!(found > 20, "{found}");
}

#[test]
fn a_total_that_is_just_wrong_gets_a_minimal_conflict() {
    for (rules, side, error) in [(Rules::Mosaic, 66, 1), (Rules::Mines, 50, -2)] {
        let made = generate::puzzle(&PuzzleRequest::new(rules, side, side), 1, &Budget::default()).unwrap();
        let puzzle = made.puzzle.with_total(made.solution.total().saturating_add_signed(error));
        assert_minimal(&puzzle, &conflict_within(&puzzle, 50_000), we_solve);
    }
}

#[test]
fn a_total_well_beyond_dense_clues_gets_a_minimal_conflict() {
    let mut dice = Dice::new(11);
    let layout = dice.layout(100, 100, 50);
    let puzzle = sparse(&mut dice, &layout, Rules::Mosaic, 90).with_total(layout.total() + 40);
    assert_minimal(&puzzle, &conflict_within(&puzzle, 100_000), we_solve);
}

#[test]
fn a_total_beyond_tangled_clues_gets_a_minimal_conflict() {
    let mut dice = Dice::new(3);
    let layout = dice.layout(60, 60, 50);
    for (percent, total) in [(40, 1620), (50, 1980)] {
        let puzzle = sparse(&mut dice, &layout, Rules::Mosaic, percent).with_total(total);
        let conflict = conflict_within(&puzzle, 20_000);
        assert!(conflict.total && conflict.clues.len() > 400);
        assert_minimal(&puzzle, &conflict, we_solve);
        let found = corrections(&puzzle, &conflict, &Budget::default().with_stop(&stop_after(100_000)));
        assert_eq!(found.unwrap(), []);
    }
}

/// Fewer checks are allowed than a scan of the grid in tiles would take.
#[test]
fn a_typo_in_a_checkerboard_is_found_at_once() {
    let layout = Grid::from_fn(400, 400, |pos| (pos.row + pos.col) % 2 == 0);
    let puzzle = showing(&layout, Rules::Mosaic, |_| true);
    let clue = Pos::new(380, 211);
    for value in [3, 5] {
        let wrong = with_clue(&puzzle, clue, Some(value));
        assert_minimal(&wrong, &conflict_within(&wrong, 1000), oracle_solves);
    }
}

#[test]
fn a_typo_that_clashes_only_with_the_rim_is_found_along_its_line() {
    let layout = Grid::from_fn(200, 200, |pos| (pos.row + pos.col) % 3 == 0);
    let puzzle = showing(&layout, Rules::Mosaic, |_| true);
    let wrong = with_clue(&puzzle, Pos::new(100, 38), Some(4));
    assert_minimal(&wrong, &conflict_within(&wrong, 20_000), oracle_solves);
}
