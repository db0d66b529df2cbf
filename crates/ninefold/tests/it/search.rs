//! Verdicts, forced cells, lists, conflicts and corrections, against brute force and a SAT solver.

use std::cell::Cell;
use std::collections::HashSet;

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use ninefold::{
    Budget, Conflict, Error, Grid, Layout, Marks, Pos, Puzzle, Rules, Verdict, corrections, forced,
    solutions, solve,
};

use crate::common::{Dice, brute_force, corpus, fits, grid_of, plain_count, puzzle_of};

fn with_clue(puzzle: &Puzzle, clue: Pos, value: Option<u8>) -> Puzzle {
    let mut clues = puzzle.clues().clone();
    clues[clue] = value;
    Puzzle::new(puzzle.rules(), clues)
        .unwrap()
        .with_marks(puzzle.marks().clone())
        .unwrap()
        .with_total(puzzle.total())
}

/// The puzzle that has only these parts.
fn only(puzzle: &Puzzle, parts: &Conflict) -> Puzzle {
    let (mut clues, mut marks) = (puzzle.clues().map(|_| None), puzzle.marks().map(|_| None));
    parts.clues.iter().for_each(|&pos| clues[pos] = Some(puzzle.clues()[pos].unwrap()));
    parts.marks.iter().for_each(|&pos| marks[pos] = Some(puzzle.marks()[pos].unwrap()));
    let total = parts.total.then(|| puzzle.total().unwrap());
    Puzzle::new(puzzle.rules(), clues).unwrap().with_marks(marks).unwrap().with_total(total)
}

fn assert_minimal(puzzle: &Puzzle, conflict: &Conflict, solvable: impl Fn(&Puzzle) -> bool) {
    assert!(conflict.minimal && conflict.clues.is_sorted() && conflict.marks.is_sorted());
    assert!(!solvable(&only(puzzle, conflict)), "{conflict:?} can hold in {puzzle:?}");
    for index in 0..conflict.clues.len() + conflict.marks.len() + usize::from(conflict.total) {
        let mut fewer = conflict.clone();
        match index.checked_sub(conflict.clues.len()) {
            None => drop(fewer.clues.remove(index)),
            Some(index) if index < conflict.marks.len() => drop(fewer.marks.remove(index)),
            Some(_) => fewer.total = false,
        }
        assert!(solvable(&only(puzzle, &fewer)), "part {index} of {conflict:?} is spare in {puzzle:?}");
    }
}

/// Checks the verdict against how many solutions there are, and gives the conflict if there are none.
fn assert_verdict(puzzle: &Puzzle, count: usize) -> Option<Conflict> {
    match (solve(puzzle, &Budget::default()), count) {
        (Verdict::Impossible(conflict), 0) => return Some(conflict),
        (Verdict::Unique(layout), 1) => assert!(fits(puzzle, &layout)),
        (Verdict::Multiple(one, other), 2..) => {
            assert!(one != other && fits(puzzle, &one) && fits(puzzle, &other))
        }
        (verdict, _) => panic!("{} with {count} solutions: {puzzle:?}", verdict.name()),
    }
    None
}

fn shared(all: &[Layout]) -> Marks {
    Grid::from_fn(all[0].rows(), all[0].cols(), |pos| {
        Some(all[0][pos]).filter(|&cell| all.iter().all(|other| other[pos] == cell))
    })
}

/// Checks the verdict, the list and the forced cells against `all` the solutions.
fn assert_answers(puzzle: &Puzzle, all: &[Layout]) -> Option<Conflict> {
    let listed: Vec<Layout> = solutions(puzzle, &Budget::default()).map(Result::unwrap).collect();
    assert_eq!(listed.len(), all.len(), "{puzzle:?}");
    assert_eq!(listed.iter().collect::<HashSet<_>>(), all.iter().collect(), "{puzzle:?}");
    match forced(puzzle, &Budget::default()) {
        Ok(marks) => assert_eq!(marks, shared(all), "{puzzle:?}"),
        Err(error) => assert!(matches!(error, Error::Impossible(_)) && all.is_empty(), "{puzzle:?}"),
    }
    assert_verdict(puzzle, all.len())
}

fn assert_corrections(puzzle: &Puzzle, conflict: &Conflict, count: impl Fn(&Puzzle) -> usize) {
    let clues = puzzle.clues().iter().filter(|(_, clue)| clue.is_some());
    let changes = clues.flat_map(|(clue, _)| (0..=9).map(move |value| (clue, value)));
    let counted = changes.map(|(clue, value)| (clue, value, count(&with_clue(puzzle, clue, Some(value)))));
    let expected: Vec<_> =
        counted.filter(|change| change.2 > 0).map(|(clue, value, count)| (clue, value, count == 1)).collect();
    let found = corrections(puzzle, conflict, &Budget::default()).unwrap();
    assert_eq!(
        found.iter().map(|found| (found.clue, found.value, found.unique)).collect::<Vec<_>>(),
        expected,
        "{puzzle:?}"
    );
}

#[test]
fn small_puzzles_agree_with_brute_force() {
    let (mut dice, mut kinds) = (Dice::new(1), [0; 3]);
    for round in 0..3000 {
        let puzzle = [(3, 4), (4, 3), (2, 5), (1, 9), (3, 3)].map(|(rows, cols)| dice.puzzle(rows, cols))
            [round % 5]
            .clone();
        let all = brute_force(&puzzle);
        kinds[all.len().min(2)] += 1;
        if let Some(conflict) = assert_answers(&puzzle, &all) {
            assert_minimal(&puzzle, &conflict, |part| !brute_force(part).is_empty());
            if puzzle.rows() * puzzle.cols() <= 8 {
                assert_corrections(&puzzle, &conflict, |changed| brute_force(changed).len());
            }
        }
    }
    assert!(kinds.iter().all(|&count| count > 300), "{kinds:?}");
}

#[test]
fn corpus_puzzles_get_their_verdicts() {
    let files = [
        "puzzles/janko-mosaic",
        "puzzles/janko-mines",
        "puzzles/sparse",
        "formats/puzzlink",
        "formats/tatham-mosaic",
    ];
    for record in files.iter().flat_map(|file| corpus(&format!("{file}.jsonl"))) {
        let (puzzle, expect) = (puzzle_of(&record), &record["expect"]);
        assert_verdict(&puzzle, if expect["verdict"] == "unique" { 1 } else { 2 });
        if let Some(rows) = expect.get("solution") {
            assert_eq!(solve(&puzzle, &Budget::default()).solution(), Some(&grid_of(rows)), "{record}");
        }
    }
}
