//! Small puzzles that are hard for their size, within a bound on work or memory.

use std::collections::HashMap;

use ninefold::{Budget, Grid, Pos, Puzzle, Rules, count_layouts, explain, forced, odds};

use crate::it::common::{Dice, corpus, puzzle_of};
use crate::it::search::cases::{sparse, stop_after};

/// Counts the layouts of a Mosaic cell by cell, by the cells that clues still to be met can see.
fn plain_layouts(puzzle: &Puzzle) -> u128 {
    let (rows, cols) = (puzzle.rows(), puzzle.cols());
    let mut ways = HashMap::from([(0u64, 1u128)]);
    for at in 0..rows * cols {
        let index = |cell: Pos| cell.row * cols + cell.col;
        let clues = puzzle.clues().iter().filter_map(|(pos, clue)| Some((pos, (*clue)?)));
        let (mut ending, mut seen_later) = (Vec::new(), 0);
        for (pos, clue) in clues {
            let cells = || puzzle.cells_around(pos).map(index);
            let mask: u64 =
                cells().filter(|&cell| cell <= at && at - cell < 64).map(|cell| 1 << (at - cell)).sum();
            match cells().max().unwrap() {
                last if last == at => ending.push((mask, u32::from(clue))),
                last if last > at => seen_later |= mask,
                _ => {}
            }
        }
        for (before, count) in std::mem::take(&mut ways) {
            for recent in [before << 1, before << 1 | 1] {
                if ending.iter().all(|&(mask, clue)| (recent & mask).count_ones() == clue) {
                    *ways.entry(recent & seen_later).or_default() += count;
                }
            }
        }
    }
    ways.values().sum()
}

#[test]
fn wide_diagrams_count_what_a_plain_sweep_does() {
    let mut dice = Dice::new(5);
    for percent in [30, 35, 40, 45] {
        let layout = dice.layout(10, 10, 50);
        let puzzle = sparse(&mut dice, &layout, Rules::Mosaic, percent);
        assert_eq!(
            count_layouts(&puzzle, &Budget::default()).unwrap().to_string(),
            plain_layouts(&puzzle).to_string()
        );
    }
}

#[test]
fn pictures_of_period_three_are_explained_as_far_as_they_are_forced() {
    let mut dice = Dice::new(3);
    for percent in [60, 70, 80, 80] {
        let tile = dice.layout(3, 3, 50);
        let layout = Grid::from_fn(21, 21, |pos| tile[Pos::new(pos.row % 3, pos.col % 3)]);
        let puzzle = sparse(&mut dice, &layout, Rules::Mosaic, percent);
        let explanation = explain(&puzzle, &Budget::default().with_stop(&stop_after(100_000)));
        assert_eq!(explanation.known, forced(&puzzle, &Budget::default()).unwrap());
    }
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_stalls_are_answered() {
    let stalls = corpus("puzzles/stalls.jsonl");
    let stall = |id: &str| puzzle_of(stalls.iter().find(|record| record["id"] == id).unwrap());
    odds(&stall("odds-20x20"), &Budget::default().with_memory(128 << 20)).unwrap();
    for puzzle in ["explain-21x21", "explain-30x30"].map(stall) {
        let explanation = explain(&puzzle, &Budget::default().with_stop(&stop_after(100_000)));
        assert_eq!(explanation.known, forced(&puzzle, &Budget::default()).unwrap());
    }
}

#[test]
fn arguments_that_grow_too_dear_end_in_one_step_that_says_so() {
    let layout = Grid::from_fn(24, 24, |pos| [0, 1, 3, 8].contains(&(pos.row % 3 * 3 + pos.col % 3)));
    let (clues, is_kept) =
        (ninefold::count(&layout, Rules::Mosaic), |index: usize| !(index * index % 113).is_multiple_of(5));
    let kept = Grid::from_fn(24, 24, |pos| clues[pos].filter(|_| is_kept(24 * pos.row + pos.col)));
    let puzzle = Puzzle::new(Rules::Mosaic, kept).unwrap();
    let explanation = explain(&puzzle, &Budget::default());
    assert_eq!(explanation.known, forced(&puzzle, &Budget::default()).unwrap());
    let (last, others) = explanation.steps.split_last().unwrap();
    assert!(others.iter().all(ninefold::Step::is_minimal));
    assert!(!last.is_minimal() && last.to_string().contains("not minimal"), "{last}");
}
